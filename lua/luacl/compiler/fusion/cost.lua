--- The cost model: the seconds that it takes to compute a node where it is used, and to store it. Pure.

local Cluster = require "luacl.compiler.fusion.cluster"

local cost = {}

--- How often a kernel computes an instance, and how many times longer that takes for its lack of work-groups.
---@param instance luacl.Instance
---@param target luacl.Target
---@return number count
---@return number slowdown
local function evaluations(instance, target)
  local cluster = instance.cluster
  local spread = cluster:spread(instance.address)
  local count, levels, deepest = spread * cluster.repeats, {}, 0
  for _, variable in ipairs(instance.address.free) do
    if variable.level > 0 or variable.is_unrolled then
      count, levels[variable.level] = count * variable.extent, true
      deepest = variable.is_unrolled and deepest or math.max(deepest, variable.level)
    end
  end
  -- Nothing is hoisted out of a loop together with a loop that is within it.
  local longest = {}
  for _, variable in ipairs(deepest > 1 and cluster.variables or {}) do
    longest[variable.level] = math.max(longest[variable.level] or 1, variable.extent)
  end
  for level = 1, deepest - 1 do
    count = count * (not levels[level] and longest[level] or 1)
  end
  return count, deepest > 0 and math.max(1, target.compute_units / spread) or 1
end

--- What computing these instances adds to computing their node once, and whether any element is computed
--- twice.
---@param node luacl.Analysed
---@param instances luacl.Instance[]
---@param target luacl.Target
---@return number seconds
---@return boolean repeats
function cost.of_inlining(node, instances, target)
  local size, computed, shares, passes = node.shape.size, 0, {}, 0
  for _, instance in ipairs(instances) do
    local count, slowdown = evaluations(instance, target)
    local cluster = instance.cluster
    local share = math.min(1, (shares[cluster] or 0) + count / size)
    computed, passes, shares[cluster] =
      computed + count * slowdown, passes + share - (shares[cluster] or 0), share
  end
  local seconds = math.max(computed / size - 1, 0) * node.work / target.operation_rate
    + math.max(passes - 1, 0) * node.traffic / target.byte_rate
  return seconds, #instances > 1
end

--- What storing a node takes, and loading it in so many kernels.
---@param node luacl.Analysed
---@param readers integer
---@param launches integer 0 if it can be stored by a kernel that computes it anyway
---@param target luacl.Target
---@return number
function cost.of_storing(node, readers, launches, target)
  return launches * target.launch_seconds + node.memory.bytes * (1 + readers) / target.byte_rate
end

--- Whether it pays to give each work-group whole rows along `others`, so that it reduces them once for all
--- their elements. With few rows, that leaves most of a device idle.
---@param instance luacl.Instance
---@param others luacl.LoopVariable[]
---@param target luacl.Target
---@return boolean
function cost.rows_pay(instance, others, target)
  local cluster, node, length = instance.cluster, instance.node, 1
  for _, variable in ipairs(others) do
    length = length * variable.extent
  end
  local size = cluster.shape.size
  local is_along = cluster.identity.scales[others[#others]] <= Cluster.SHORT
  local groups = size / length / (is_along and 1 or target.max_lanes)
  local seconds = 8 * size / target.byte_rate + (8 * size + node.work) / target.operation_rate
  local slowdown = math.max(1, target.compute_units / math.max(groups, 1))
  return seconds * slowdown < target.launch_seconds
    or length == node.row
      and seconds * (slowdown - 1) < target.launch_seconds + node.traffic / target.byte_rate
end

return cost
