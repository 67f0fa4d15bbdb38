--- Makes the plan of a finished trace, and replays it.

local DType = require "luacl.graph.dtype"
local Module = require "luacl.codegen.fused"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local assign_slots = require "luacl.compiler.plan.slots"
local check = require "luacl.base.check"
local next = require "luacl.base.next"
local counted = require("luacl.base.text").counted
local fuse = require "luacl.compiler.fusion"
local internal = require("luacl.core").internal
local launches = require "luacl.compiler.plan.launches"
local write = require "luacl.engine.write"

--- A replay's buffers are those of the externals, then those of the outputs, and then the temporaries.
---@class luacl.Plan
---@field stream luacl.Stream
---@field core any
---@field externals luacl.External[]
---@field outputs luacl.Output[] the results, and then the new buffers of the externals that are `replaced`
---@field replaced luacl.External[]
---@field varying luacl.External[] those that each call must look at: the arguments', and the replaced ones
---@field captured table<luacl.Storage, boolean>
---@field has_writes boolean whether any external is written
---@field words luacl.HostNumber[]
---@field numbers integer[] the word for each number that a launch takes
---@field draws table<luacl.RandomState, integer>
---@field explanation string
local Plan = {}
Plan.__index = Plan

---@param spec { module: luacl.FusedModule }
---@return luacl.Description
local function describe(spec)
  return spec.module:describe()
end

--- The core's step for a launch. The words that it takes are added to `numbers`.
---@param launch luacl.PlannedLaunch
---@param slots table<luacl.Memory, integer>
---@param numbers integer[]
---@param built { kernels: table<string, luacl.Kernel>, sites: any }
---@return table
local function step_for(launch, slots, numbers, built)
  local command, kernel, step, holes = launch.command, launch.kernel, { buffers = {}, results = {} }, {}
  for _, list in ipairs(command and { command.memories, command.words } or { launch.arguments }) do
    for i, argument in ipairs(list) do
      if type(argument) == "table" and argument.bytes then
        holes[i], step.buffers[#step.buffers + 1] = true, slots[argument]
      elseif type(argument) == "table" and argument.index then
        holes[i], numbers[#numbers + 1] = "number", argument.index
      end
    end
  end
  for i, memory in ipairs(command and command.results or {}) do
    step.results[i] = slots[memory]
  end
  for _, use in ipairs(launch.has_checks and launch.uses or {}) do
    step.results[#step.results + 1] = use.is_written and slots[use.memory] or nil
  end
  if command then
    step.launch, step.host = command.launch, command.host
    return step
  end
  ---@cast kernel -?
  local handle, sites = built.kernels[kernel.name].handle, launch.has_checks and built.sites
  local range = { launch.items or kernel.items, group = kernel.group, pad = true }
  step.launch = internal.record(handle, range, holes, sites, {}, nil, check.unpack(launch.arguments))
  return step
end

--- The lines of a program that some nodes came from, with those of one file together.
---@param nodes luacl.GraphNode[]
---@return string
local function lines_of(nodes)
  local files, lines, seen = {}, {}, {}
  for _, node in ipairs(nodes) do
    local file, line = node.where:match "^(.*):(%d+)$"
    if file and not seen[node.where] then
      files[#files + 1] = not lines[file] and file or nil
      seen[node.where], lines[file] = true, lines[file] or {}
      table.insert(lines[file], tonumber(line))
    end
  end
  for i, file in ipairs(files) do
    table.sort(lines[file])
    files[i] = file .. ":" .. table.concat(lines[file], ", ")
  end
  return table.concat(files, "; ")
end

---@param list luacl.PlannedLaunch[]
---@param temporaries integer[]
---@return string
local function explain(list, temporaries)
  local bytes, lines = 0, {}
  for _, size in ipairs(temporaries) do
    bytes = bytes + size
  end
  for number, launch in ipairs(list) do
    lines[number] = ("\n%3d  %s  %s"):format(
      number,
      (launch.command or launch.kernel).label,
      lines_of(launch.nodes)
    )
  end
  return ("%s, with %s of temporaries%s"):format(
    counted(#list, "kernel"),
    counted(bytes, "byte"),
    table.concat(lines)
  )
end

--- The nodes that a call must leave in memory. An external whose contents have moved gets an output.
---@param trace luacl.Trace
---@return luacl.GraphNode[]
function Plan:find_roots(trace)
  local roots = {}
  for _, external in ipairs(self.externals) do
    local contents = external.twin.buffer.contents
    if contents.memory ~= external.input.memory then
      local shape = Shape.unchecked { external.twin.bytes }
      table.insert(self.outputs, { node = contents, dtype = DType.named.uchar, shape = shape })
      table.insert(self.replaced, external)
      external.is_replaced = true
    elseif contents ~= external.input then
      roots[#roots + 1] = contents
    end
  end
  for _, output in ipairs(self.outputs) do
    roots[#roots + 1] = output.node
  end
  for _, effect in ipairs(trace.effects) do
    roots[#roots + 1] = effect
  end
  return roots
end

--- The core's steps. A failed check must stop the call before it changes an Array of the user's.
---@param list luacl.PlannedLaunch[]
---@param slots table<luacl.Memory, integer>
---@param module luacl.FusedModule
---@return table[]
function Plan:steps_for(list, slots, module)
  local built, steps, is_in_doubt = { sites = internal.sites(module.printer.sites) }, {}, false
  built.kernels = module.kernels[1] and self.stream:kernels(describe, { module = module })
  for _, launch in ipairs(list) do
    if is_in_doubt and launch.writes_outside then
      steps[#steps + 1], is_in_doubt = "settle", false
    end
    steps[#steps + 1] = step_for(launch, slots, self.numbers, built)
    -- A host step waits for the checks before it, and raises its own failure at once.
    is_in_doubt = not steps[#steps].host and (is_in_doubt or launch.has_checks == true)
    for _, use in ipairs(launch.uses) do
      local external = use.is_written and use.memory.external
      if external then
        external.is_overwritten, self.has_writes = true, true
      end
    end
  end
  steps[#steps + 1] = is_in_doubt and self.replaced[1] and "settle" or nil
  return steps
end

---@param trace luacl.Trace
---@param outputs luacl.Output[]
---@return luacl.Plan
function Plan.new(trace, outputs)
  local self =
    { stream = trace.real, externals = trace.externals, outputs = outputs, replaced = {}, numbers = {} }
  self.words, self.draws, self.varying, self.captured = trace.words, trace.draws, {}, {}
  setmetatable(self, Plan)
  local module = Module.new(trace.target)
  local list, slots = launches.of(fuse(trace.graph, self:find_roots(trace)), module), {}
  for i, external in ipairs(self.externals) do
    slots[external.input.memory], self.captured[external.storage or false] = i, true
    self.varying[#self.varying + 1] = (external.arguments[1] or external.is_replaced) and external or nil
  end
  for i, output in ipairs(outputs) do
    slots[output.node.memory] = #self.externals + i
  end
  local temporaries = assign_slots(list, slots, #self.externals + #outputs)
  for _, bytes in ipairs(temporaries) do
    if bytes > trace.max_allocation then
      local format = "a step takes %.0f bytes, and the largest allocation of %s is %.0f"
      check.fail("cl.compile", format, bytes, trace.device_name, trace.max_allocation)
    end
  end
  self.has_writes = self.replaced[1] ~= nil
  self.core = internal.plan(self.stream.queue, self:steps_for(list, slots, module), temporaries)
  self.explanation = explain(list, temporaries)
  -- The graph is no longer needed.
  for _, external in ipairs(self.externals) do
    external.input, external.twin = nil, nil
  end
  for _, output in ipairs(outputs) do
    output.node = nil
  end
  return self
end

--- Counts calls, so that each can mark the storage that it has met.
local turn = 0

--- The storage for each external that is an argument, or nil unless the arguments share theirs as they did in
--- the trace. Sharing more matters only to a plan that writes.
---@param views table<integer, luacl.View>
---@return table<any, luacl.Storage>?
function Plan:find_storages(views)
  local storages, externals, has_writes = {}, self.varying, self.has_writes
  turn = turn + 1
  for i = 1, #externals do
    local external = externals[i]
    local arguments = external.arguments
    local storage = external.storage or views[arguments[1]].storage --[[@as luacl.Storage]]
    for j = 1, #arguments do
      if views[arguments[j]].storage ~= storage then
        return nil
      end
    end
    if has_writes then
      local is_shared = storage.call == turn or self.captured[storage] and not external.storage
      if is_shared or (storage.escaped or false) ~= external.is_escaped then
        return nil
      end
      storage.call = turn
    end
    storages[external] = storage
  end
  return storages
end

--- Sends a call's kernels, and adds its outputs to its storages.
---@param call luacl.Replayed
function Plan:replay(call)
  local stream, storages, words, buffers, numbers = self.stream, call.storages, call.words, {}, {}
  for i = 1, #self.words do
    local compute = self.words[i].compute
    words[i] = compute and compute(words) or words[i]
  end
  for i = 1, #self.numbers do
    numbers[i] = words[self.numbers[i]]
  end
  local externals, outputs, replaced = self.externals, self.outputs, self.replaced
  for i = 1, #externals do
    local external = externals[i]
    local storage = external.storage or storages[external]
    if external.is_overwritten then
      write.prepare_all(stream, storage)
    elseif storage.visits then
      Storage.sync(storage, stream, false)
    end
    buffers[i] = storage.buffer
  end
  for i = 1, #outputs do
    local output = outputs[i]
    storages[output] = Storage.new(stream, output.dtype, output.shape)
    buffers[#externals + i] = storages[output].buffer
  end
  local swaps, is_read = replaced[1] and {}, replaced[1] and {}
  for i = 1, #replaced do
    swaps[2 * i - 1], swaps[2 * i] = storages[replaced[i]], storages[outputs[#outputs - #replaced + i]]
    is_read[i] = write.leave_buffer(stream, swaps[2 * i - 1])
  end
  internal.replay(self.core, buffers, numbers, swaps)
  for state, count in next, self.draws do
    state.draws = state.draws + count
  end
  for i = 1, #replaced do
    swaps[2 * i - 1].readers, swaps[2 * i - 1].visits = nil, nil
    if not is_read[i] then
      swaps[2 * i].buffer:release()
    end
  end
end

return Plan
