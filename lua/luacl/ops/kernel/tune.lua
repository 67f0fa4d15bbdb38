--- The method `tune` of Lua kernels.

local Range = require "luacl.ops.kernel.range"
local candidates = require "luacl.tune.candidates"
local check = require "luacl.base.check"
local core = require "luacl.core"
local launch = require "luacl.ops.kernel.launch"
local pairs = require "luacl.base.pairs"
local printable = require "luacl.base.printable"
local request = require "luacl.tune.request"
local search = require "luacl.tune.search"
local survey = require "luacl.codegen.ir.survey"
local tuned = require "luacl.ops.kernel.tuned"

local CALLER = request.CALLER

--- Copies the buffers that a call writes, and gives the function that puts their bytes back.
---@param call luacl.Call
---@param stream luacl.Stream
---@return fun()
local function save_memory(call, stream)
  local queue, copies = stream.queue, {}
  launch.lend(call, function()
    for _, class in ipairs(call.form.arrays) do
      local storage = class.array.is_written and call.snapshot[class.slot + 1].storage
      if storage then
        copies[storage] = queue.context:buffer(storage.buffer.size)
        queue:copy(storage.buffer, copies[storage], { event = false })
      end
    end
  end)
  return function()
    launch.lend(call, function()
      for storage, copy in pairs(copies) do
        queue:copy(copy, storage.buffer, { event = false })
      end
    end)
    queue:finish()
  end
end

--- What to time. An entry without a group is the untuned launch.
---@param call luacl.Call
---@param stream luacl.Stream
---@param groups? any[]
---@param uses_groups boolean
---@return { group?: integer|integer[] }[]
local function list_entries(call, stream, groups, uses_groups)
  local entries, counts, target = { not groups and {} or nil }, call.range.counts, stream.target
  if not groups and (uses_groups or #counts > tuned.MAX_RANK) then
    check.fail(
      CALLER,
      "%s may not suit every group; list those that it suits, as in {n, groups = {64, 128}}",
      call.caller
    )
  elseif not groups and target.kind == "gpu" then
    -- The candidates are in OpenCL's order, in which the first axis runs along memory.
    local function reversed(list)
      return type(list) == "table" and { list[#list], list[#list - 1], list[#list - 2] } or list
    end
    groups = candidates(reversed(counts), target.max_group, target.max_group_sizes, true)
    for position, group in ipairs(groups) do
      groups[position] = reversed(group)
    end
  end
  for _, group in ipairs(groups or {}) do
    entries[#entries + 1] = { group = group }
  end
  return entries
end

---@param kernel luacl.LuaKernel
---@param prepare fun(kernel: luacl.LuaKernel, range: luacl.Range, ...: any): luacl.Call
---@param given any a launch's range, which may also have `groups`, `seconds` and `queue`
---@param ... any the kernel's arguments
---@return integer|integer[]|nil group
---@return luacl.Timing[] timings
return function(kernel, prepare, given, ...)
  local values, counts, options = { n = select("#", ...), ... }, request.split(given)
  counts = type(counts) == "number" and { counts } or counts
  local function trial(group)
    if printable.is_plain(counts) then
      counts.group = group
    end
    local range = Range.read(CALLER, counts, Range.OPTIONS)
    range.on = options.queue
    local call = prepare(kernel, range, check.unpack(values, 1, values.n))
    call.random, call.kernel, call.is_trial = nil, nil, true
    return call
  end
  local first = trial(options.groups and options.groups[1])
  local stream, uses_groups =
    launch.stream_of(first),
    survey(first.form.program).uses_groups or first.range.group ~= nil and not options.groups
  local entries, restore =
    list_entries(first, stream, options.groups, uses_groups), save_memory(first, stream)
  local ok, best, timings = pcall(search, entries, options.seconds, function(group)
    local call = trial(group)
    restore()
    local start = core.clock()
    launch.run(call)
    stream.queue:finish()
    return core.clock() - start
  end, core.clock)
  restore()
  if not ok then
    error(best, 0)
  elseif not uses_groups and #first.range.counts <= tuned.MAX_RANK then
    tuned.remember(
      kernel,
      stream,
      first.range,
      type(best) == "number" and { best } or best --[[@as integer[] ]]
    )
  end
  return printable.mark(best), printable.mark(timings)
end
