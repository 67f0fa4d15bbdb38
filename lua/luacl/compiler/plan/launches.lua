--- Turns the steps that fusion found into launches, and adds their kernels to a module. Pure.

local Hook = require "luacl.codegen.fused.hook"
local Kernel = require "luacl.codegen.kernel"
local REDUCTIONS = require("luacl.codegen.reduce").NAMES
local attention = require "luacl.codegen.attention"
local build_nest = require "luacl.compiler.fusion.nest"
local fft = require "luacl.codegen.fft"
local matmul = require "luacl.codegen.matmul"

---@class luacl.PlannedLaunch
---@field command? luacl.GraphNode for a kernel that was built already
---@field kernel? luacl.FusedKernel for one of the module's
---@field items? integer its work-items, if the kernel serves several sizes
---@field nests? luacl.Nest[] for one of loops
---@field arguments table<integer, any> for one of the module's: memories, words and constants, in order
---@field uses luacl.MemoryUse[]
---@field nodes luacl.GraphNode[] what it computes
---@field has_checks? boolean whether it checks indices or conversions
---@field writes_outside? boolean whether it changes what the user can see before the call returns

local launches = {}

--- A nest may join a launch that is so many before it, if that has fewer nests and arguments than these.
local MOST_PASSED, MOST_NESTS, MOST_ARGUMENTS = 8, 16, 96

---@param launch luacl.PlannedLaunch
---@param memory luacl.Memory
---@param is_written boolean
local function use_whole(launch, memory, is_written)
  table.insert(
    launch.uses,
    { memory = memory, least = -math.huge, greatest = math.huge, is_written = is_written }
  )
  launch.writes_outside = launch.writes_outside or is_written and memory.external ~= nil
end

--- Gives a launch the arguments of a nest.
---@param launch luacl.PlannedLaunch
---@param arguments luacl.NestArguments
local function append(launch, arguments)
  for _, list in ipairs { arguments.memories, arguments.words } do
    for _, argument in ipairs(list) do
      table.insert(launch.arguments, argument)
    end
  end
  for _, use in ipairs(arguments.uses) do
    table.insert(launch.uses, use)
    launch.writes_outside = launch.writes_outside or use.is_written and use.memory.external ~= nil
  end
  for _, node in ipairs(arguments.nodes) do
    table.insert(launch.nodes, node)
  end
end

---@param node? luacl.GraphNode
---@return luacl.PlannedLaunch
local function new_launch(node)
  return { arguments = {}, uses = {}, nodes = { node } }
end

--- Whether two launches must keep their order.
---@param a luacl.PlannedLaunch
---@param b luacl.PlannedLaunch
---@return boolean
local function conflict(a, b)
  if a.has_checks and b.writes_outside or b.has_checks and a.writes_outside then
    return true
  end
  local by_memory = {}
  for _, use in ipairs(b.uses) do
    by_memory[use.memory] = by_memory[use.memory] or {}
    table.insert(by_memory[use.memory], use)
  end
  for _, use in ipairs(a.uses) do
    for _, other in ipairs(by_memory[use.memory] or {}) do
      local overlap = use.least <= other.greatest and other.least <= use.greatest
      if
        overlap
        and (use.is_written or other.is_written)
        and not (use.family and use.family == other.family)
      then
        return true
      end
    end
  end
  return false
end

--- Adds a cluster's loops to an earlier launch if nothing between needs to come first, or else as a new one.
---@param list luacl.PlannedLaunch[]
---@param cluster luacl.Cluster
---@param target luacl.Target
local function add_loops(list, cluster, target)
  local nest, arguments = build_nest(cluster, false, target.shuffled_stride > 0)
  local own, host = new_launch(cluster.write), nil
  own.nests, own.has_checks = { nest }, nest.has_checks
  append(own, arguments)
  local room = math.min(MOST_ARGUMENTS, target.max_parameter_bytes / 8 - 2) - #own.arguments
  for number = #list, math.max(1, #list - MOST_PASSED + 1), -1 do
    local earlier = list[number]
    if conflict(earlier, own) then
      break
    elseif earlier.nests and #earlier.nests < MOST_NESTS and #earlier.arguments <= room then
      host = earlier
      break
    end
  end
  if not host then
    list[#list + 1] = own
    return
  end
  table.insert(host.nests, nest)
  host.nodes[#host.nodes + 1], host.has_checks = cluster.write, host.has_checks or nest.has_checks
  append(host, arguments)
end

---@param command luacl.GraphNode
---@return luacl.PlannedLaunch
local function of_command(command)
  local launch = new_launch(command)
  for _, ref in ipairs(command.operands) do
    use_whole(launch, ref.source.memory, false)
  end
  for _, output in ipairs(command.outputs) do
    use_whole(launch, output.memory, true)
  end
  launch.command, launch.writes_outside = command, launch.writes_outside or command.has_objects
  launch.has_checks = command.may_fail
  return launch
end

--- The length of a factor's contiguous lines, if its memory is cut into such.
---@param factor luacl.Factor
---@param depth integer
---@return integer?
local function run_of(factor, depth)
  local is_along = factor.depth_stride == 1
  local run, apart =
    is_along and depth or factor.lines, is_along and factor.line_stride or factor.depth_stride
  local is_cut = factor.offset % run == 0 and apart % run == 0
  for _, stride in ipairs(factor.batch_strides) do
    is_cut = is_cut and stride % run == 0
  end
  return is_cut and run or nil
end

--- The cluster that gives a template an operand, unless it would only load that.
---@param cluster luacl.Cluster|false|nil
---@return luacl.Cluster?
local function load_hook(cluster)
  return cluster and (cluster.result.operands or cluster.result.is_given) and cluster or nil
end

--- The cluster that takes a template's result, unless it would only store that.
---@param step luacl.FusedStep
---@return luacl.Cluster?
local function store_hook(step)
  local stores = assert(step.cluster).stores
  return (#stores > 1 or stores[1].node ~= step.node) and step.cluster or nil
end

--- The clusters that are a product's hooks, by port.
---@param step luacl.FusedStep
---@return table<string, luacl.Cluster>
local function hooks_of(step)
  local node, cluster = step.node, step.cluster
  ---@cast node -?
  ---@cast cluster -?
  local hooks = { a = load_hook(step.loads[1]), b = load_hook(step.loads[2]), out = store_hook(step) }
  for number = hooks.out and node.plan.spec.accumulates and #cluster.stores or 0, 1, -1 do
    if cluster.stores[number].node == node then
      table.remove(cluster.stores, number)
    end
  end
  return hooks
end

---@param step luacl.FusedStep
---@param module luacl.FusedModule
---@return luacl.PlannedLaunch
local function of_product(step, module)
  local node, clusters = step.node, hooks_of(step) ---@cast node -?
  local launch, spec, dims = new_launch(node), node.plan.spec, node.dimensions
  local named, keys, nests, extras = matmul.arguments(dims, node.plan), {}, {}, {}
  local runs = { a = run_of(dims.a, dims.depth), b = run_of(dims.b, dims.depth), out = dims.b.lines }
  for i, port in ipairs { "a", "b", "out" } do
    local memory = (node.operands[i] and node.operands[i].source or node).memory
    local is_direct = not clusters[port] or port == "out" and spec.accumulates
    if clusters[port] then
      nests[port], extras[#extras + 1] = build_nest(clusters[port])
    end
    if is_direct then
      use_whole(launch, memory, port == "out")
    end
    named[port], keys[i] =
      is_direct and memory or false, nests[port] and nests[port].key .. " run " .. tostring(runs[port]) or ""
  end
  local kernel = module:kernel(matmul.key(spec) .. table.concat(keys, "\n\n"), function(name)
    local hooks = {}
    for _, port in ipairs { "a", "b", "out" } do
      local dtype = spec[port .. "_dtype"] or spec.dtype
      module.printer:use(dtype, spec.lanes)
      hooks[port] = nests[port] and { hook = Hook.new(module, nests[port], dtype), run = runs[port] }
    end
    module.rewrite = module.rewrite or matmul.rewrite(spec)
    local source = matmul.define(name, spec, hooks, module.printer.target)
    module:add(source)
    return { group = spec.group, names = Kernel.parameter_names(source, name) }
  end)
  for _, name in ipairs(kernel.names) do
    launch.arguments[#launch.arguments + 1] = named[name]
  end
  for _, arguments in ipairs(extras) do
    append(launch, arguments)
  end
  launch.kernel, launch.items = kernel, named.down * named.across * named.parts * named.matrices * spec.team
  return launch
end

---@param step luacl.FusedStep
---@param module luacl.FusedModule
---@return luacl.PlannedLaunch
local function of_transform(step, module)
  local nodes, last = assert(step.passes), assert(step.node)
  local launch, first, passes, nests, extras, keys = new_launch(last), nodes[1], {}, {}, {}, {}
  for i = 1, #nodes + 1 do
    local cluster = nodes[i] and load_hook(step.loads[i]) or not nodes[i] and store_hook(step)
    if cluster then
      nests[i], extras[#extras + 1] = build_nest(cluster)
    end
    passes[i] = nodes[i] and nodes[i].pass
    keys[i] = (nests[i] and nests[i].key or "") .. (passes[i] and "\n" .. fft.key(passes[i]) or "")
  end
  local lines = math.floor(last.shape.size / last.pass.keep / last.pass.inner) * last.pass.in_stride
  ---@type table<string, any>
  local named = { out = not nests[#nodes + 1] and last.memory, in_first = 0, lines = lines }
  named["in"] = not nests[1] and first.operands[1].source.memory
  for i, name in ipairs(fft.TABLES) do
    named[name] = first.operands[i + 1] and first.operands[i + 1].source.memory or false
  end
  launch.kernel = module:kernel(table.concat(keys, "\n\n"), function(name)
    local hooks = {}
    for i = 1, #nodes + 1 do
      local dtype = nodes[i] and nodes[i].operands[1].dtype or last.dtype
      hooks[i] = nests[i] and Hook.new(module, nests[i], dtype) or false
    end
    local source, group = fft.define(name, passes, hooks, module.printer)
    module:add(source)
    return { group = group.items, lines = group.lines, names = Kernel.parameter_names(source, name) }
  end)
  for _, name in ipairs(launch.kernel.names) do
    launch.arguments[#launch.arguments + 1] = named[name]
    if type(named[name]) == "table" then
      use_whole(launch, named[name], name == "out")
    end
  end
  for _, arguments in ipairs(extras) do
    append(launch, arguments)
  end
  launch.items = math.ceil(lines / launch.kernel.lines) * launch.kernel.group
  return launch
end

---@param step luacl.FusedStep
---@param module luacl.FusedModule
---@return luacl.PlannedLaunch
local function of_attention(step, module)
  local node, nest, arguments = step.node, build_nest(step.loads[1], true) ---@cast node -?
  local launch, keys = new_launch(node), { nest.key, tostring(node.sizes.is_shifted), node.sizes.dtype.name }
  for i = 0, 3 do
    local ref = node.operands[i]
    launch.arguments[i + 1] = (ref and ref.source or node).memory
    use_whole(launch, launch.arguments[i + 1], not ref)
    keys[#keys + 1] = ref
      and ("%d %s %s"):format(ref.offset, table.concat(ref.shape, " "), table.concat(ref.strides, " "))
  end
  append(launch, arguments)
  launch.kernel = module:kernel(table.concat(keys, "\n\n"), function(name)
    return attention.define(name, node.sizes, node.operands, Hook.new(module, nest, node.dtype))
  end)
  return launch
end

local TEMPLATES = { product = of_product, transform = of_transform, attention = of_attention }

local MOST_NAMED = 6

--- What a profile calls a kernel: its operations, the weightiest first.
---@param launch luacl.PlannedLaunch
---@return string
local function label_of(launch)
  local names, seen = {}, { astype = true }
  for pass = 1, 3 do
    for _, node in ipairs(launch.nodes) do
      local name = node.kind == "reduce"
          and (node.operands[2] and "dot" or (node.finds_index and "arg" or "") .. REDUCTIONS[node.op.name])
        or node.kind == "map" and node.op.name
        or node.kind == "product" and "matmul"
        or node.kind == "transform" and "fft"
        or node.kind
      local rank = node.kind ~= "map" and 1 or (node.op.floats or node.op.program) and 2 or 3
      if rank == pass and not seen[name] then
        names[#names + 1], seen[name] = name, true
      end
    end
  end
  local listed = table.concat(names, ", ", 1, math.min(#names, MOST_NAMED))
    .. (#names > MOST_NAMED and ", ..." or "")
  return ("fused(%s)"):format(names[1] and listed or "copy")
end

---@param steps luacl.FusedStep[]
---@param module luacl.FusedModule
---@return luacl.PlannedLaunch[]
function launches.of(steps, module)
  local list = {}
  for _, step in ipairs(steps) do
    local kind = step.node and step.node.kind
    if kind then
      list[#list + 1] = kind == "command" and of_command(step.node) or TEMPLATES[kind](step, module)
    else
      add_loops(list, step.cluster, module.printer.target)
    end
  end
  for _, launch in ipairs(list) do
    launch.kernel = launch.kernel or launch.nests and module:loops(launch.nests)
    if launch.kernel then
      launch.kernel.label = launch.kernel.label or label_of(launch)
    end
  end
  return list
end

return launches
