--- Decides which kernel computes each node. docs/fusion.md describes the method. Pure.
---
--- It goes through the nodes once, from the last. So when it comes to one, it knows every address at which
--- every kernel needs it. The node is then computed in those kernels, or stored by one of them, or by one of
--- its own.

local Cluster = require "luacl.compiler.fusion.cluster"
local Graph = require "luacl.compiler.graph"
local Shape = require "luacl.graph.shape"
local affine = require "luacl.graph.affine"
local analysis = require "luacl.compiler.fusion.analysis"
local attention = require "luacl.compiler.graph.attention"
local can_chain = require("luacl.codegen.fft.plan").can_chain
local cost = require "luacl.compiler.fusion.cost"
local merge = require "luacl.base.merge"

--- One kernel: a cluster, a command, or a template's node with the clusters that are its hooks.
---@class luacl.FusedStep
---@field position integer
---@field node? luacl.GraphNode
---@field cluster? luacl.Cluster for a template, what it does with its result
---@field loads? (luacl.Cluster|false)[] what gives each operand of a template, or the input of each pass
---@field passes? luacl.GraphNode[] the nodes of a kernel for Fourier transforms, of which `node` is the last

---@class luacl.Fusion
---@field target luacl.Target
---@field steps luacl.FusedStep[]
---@field step_of table<luacl.Cluster, luacl.FusedStep>
---@field cluster_of table<luacl.GraphNode, luacl.Cluster> by write
local Fusion = {}
Fusion.__index = Fusion

--- The bounds of one kernel, which keep building quick, and its arguments within every driver's limit.
local MAX_WEIGHT, MAX_WIDTH, MAX_REDUCTIONS = 600, 32, 16
--- How many nodes under a stored one, and instances of each, are searched for a kernel that reads the same.
local MAX_SEARCHED = 48
--- How many interleaved writes may share a cluster.
local MAX_INTERLEAVED = 16

--- Notes that a node must be in memory for the step at `position`.
---@param node luacl.GraphNode
---@param position number
local function require_stored(node, position)
  node.needed_at = math.min(node.needed_at or position, position)
end

--- Whether what an operand reads is still there when `cluster` runs. In the kernel that overwrites it, each
--- work-item may read only what it writes itself.
---@param cluster luacl.Cluster
---@param ref luacl.Ref
---@param instance? luacl.Instance that of the node which reads it, if that is a map
---@return boolean
local function is_intact(cluster, ref, instance)
  local successor = ref.source.successor
  local writer = successor and (successor.command or successor)
  if not (writer and writer.uses) or cluster.position < writer.id then
    return true
  elseif writer ~= cluster.write then
    return false
  elseif not Graph.may_overlap(ref, writer.target) then
    return true
  end
  return instance ~= nil
    and cluster.reductions == 0
    and ref.dtype == writer.dtype
    and cluster:address(ref, cluster:locate(instance)).key == cluster.stores[1].address.key
end

--- Whether all that a node reads is intact, and all that the forced nodes among those read.
---@param cluster luacl.Cluster
---@param node luacl.GraphNode
---@param instance? luacl.Instance as for `is_intact`
---@return boolean
local function reads_intact(cluster, node, instance)
  local all = true
  Graph.each_read(node, function(ref)
    all = all
      and is_intact(cluster, ref, instance)
      and (not ref.source.is_forced or reads_intact(cluster, ref.source))
  end)
  return all
end

--- How many times its kernel's source has an instance. A reduction within one that is unrolled is unrolled
--- too.
---@param instance luacl.Instance
---@return integer
local function count_copies(instance)
  local node, free = instance.node, instance.address.free
  local is_nested = node.kind == "reduce" and Cluster.level_for(node.extent, free) > 2
  return affine.copies(free) * (node.copies or is_nested and node.extent or 1)
end

--- Whether a cluster has room for an instance, and can compute it rightly.
---@param instance luacl.Instance
---@param weight integer what the node's other instances add to that cluster
---@return boolean
local function can_expand(instance, weight)
  local cluster, node = instance.cluster, instance.node
  local fits = cluster.weight + weight + count_copies(instance) <= MAX_WEIGHT
    and cluster.width + #node.operands <= MAX_WIDTH
  if node.kind == "reduce" then
    -- One work-item does a reduction within another's loop alone, so that must be short.
    fits = fits
      and not (cluster.template or cluster.reads_in_place or cluster.reductions >= MAX_REDUCTIONS)
      and (Cluster.level_for(node.extent, instance.address.free) < 2 or node.extent <= Cluster.MAX_UNROLLED)
  elseif node.kind == "product" or node.kind == "transform" then
    fits = fits
      and not (cluster.template or cluster.has_checks or cluster.has_rows)
      and cluster.reductions == 0
  elseif node.op.site then
    -- A failed check must stop the replay before anything is overwritten.
    fits = fits and not (cluster.template or cluster.write) and cluster.position < node.deadline
  end
  return fits and reads_intact(cluster, node, node.kind == "map" and instance or nil)
end

---@param instances luacl.Instance[]
---@return boolean
local function can_expand_all(instances)
  local weights = {}
  for _, instance in ipairs(instances) do
    local weight = weights[instance.cluster] or 0
    if not can_expand(instance, weight) then
      return false
    end
    weights[instance.cluster] = weight + count_copies(instance)
  end
  return true
end

--- Gives an instance's kernel rows, if it is the same for all their elements and is reduced from as many.
---@param instance luacl.Instance
function Fusion:consider_rows(instance)
  local cluster = instance.cluster
  local _, others = cluster:spread(instance.address)
  local can = others[1]
    and not (cluster.has_rows or cluster.template or cluster.reads_in_place)
    and Cluster.level_for(math.huge --[[@as integer]], instance.address.free) == 1
  for _, variable in ipairs(others) do
    can = can and not cluster.pinned[variable]
  end
  if can and cost.rows_pay(instance, others, self.target) then
    cluster:make_rows(others)
  end
end

--- The instance by which the first kernel that needs a node could store it for the others.
---@param node luacl.Analysed
---@return luacl.Instance?
local function find_first_user(node)
  local first, second = nil, node.needed_at or math.huge
  for _, instance in ipairs(node.instances or {}) do
    if not first or instance.cluster.position < first.cluster.position then
      instance, first = first, instance
    end
    second = math.min(second, instance and instance.cluster.position or second)
  end
  local cluster = first and first.cluster
  local can = cluster and cluster.position < second and not cluster.result and cluster:covers(first)
  return can and first and can_expand(first, 0) and first or nil
end

--- A new instance in a kernel of the same shape that reads what `node` reads, and runs before any that needs
--- it.
---@param node luacl.Analysed
---@return luacl.Instance?
local function find_sibling(node)
  local before, pending, seen = node.needed_at or math.huge, { node }, {}
  for _, instance in ipairs(node.instances or {}) do
    before = math.min(before, instance.cluster.position)
  end
  local function visit(ref)
    pending[#pending + 1] = not seen[ref.source] and ref.source.memory.bytes >= node.shape.size and ref.source
      or nil
    seen[ref.source] = true
  end
  for number = 1, MAX_SEARCHED do
    local source = pending[number]
    if not source then
      break
    end
    local instances = number > 1 and source.instances or {}
    for position = math.max(1, #instances - MAX_SEARCHED), #instances do
      local cluster = instances[position].cluster
      if
        not seen[cluster]
        and cluster.position < before
        and not (cluster.result or cluster.has_rows and node.row)
      then
        local trial = { cluster = cluster, node = node, address = cluster.identity }
        if Shape.equal(cluster.shape, node.shape) and can_expand(trial, 0) then
          return cluster:instance(node, node.dtype, cluster.identity)
        end
      end
      seen[cluster] = true
    end
    if source.kind == "map" or source.kind == "reduce" then
      Graph.each_read(source, visit)
    end
  end
  return nil
end

---@param step luacl.FusedStep
---@return luacl.FusedStep
function Fusion:add(step)
  self.steps[#self.steps + 1] = step
  if step.cluster then
    self.step_of[step.cluster] = step
  end
  return step
end

--- The instance of a node in a new kernel.
---@param node luacl.GraphNode
---@return luacl.Instance
function Fusion:start_cluster(node)
  local cluster = Cluster.new(node.shape, node.id)
  self:add { position = node.id, cluster = cluster }
  return cluster:instance(node, node.dtype, cluster.identity)
end

---@param instance luacl.Instance
local function add_store(instance)
  local stores = instance.cluster.stores
  stores[#stores + 1] = { node = instance.node, address = instance.address, value = instance }
end

---@param node luacl.Analysed
---@return integer clusters how many need it
local function count_users(node)
  local seen, count = {}, 0
  for _, instance in ipairs(node.instances or {}) do
    count = count + (seen[instance.cluster] and 0 or 1)
    seen[instance.cluster] = true
  end
  return count
end

--- Whether to compute a node wherever it is needed.
---@param node luacl.Analysed
---@param user? luacl.Instance the one that could store it
---@return boolean
function Fusion:inlines(node, user)
  if node.is_forced then
    return true
  elseif node.needed_at or node.is_stored or not can_expand_all(node.instances) then
    return false
  end
  local seconds, repeats = cost.of_inlining(node, node.instances, self.target)
  local readers = count_users(node) - (user and 1 or 0)
  return not (repeats and node.is_compared and node.is_inexact)
    and seconds <= cost.of_storing(node, readers, user and 0 or 1, self.target)
end

--- Lets the writes that copy parts of a node compute those parts, if all its other users need only another
--- part. That is then stored by a kernel of its own, which can share a launch with theirs. Says whether it
--- was so.
---@param node luacl.Analysed
---@return boolean
function Fusion:splits(node)
  local copied, least, greatest, count = {}, math.huge, -math.huge, 0
  for _, instance in ipairs(not (node.needed_at or node.is_stored) and node.instances or {}) do
    local cluster, address = instance.cluster, instance.address
    if cluster.write and cluster.reductions == 0 and not select(2, cluster:spread(address))[1] then
      copied[#copied + 1], count = instance, count + cluster.shape.size
    else
      least, greatest = math.min(least, address.least), math.max(greatest, address.greatest)
    end
  end
  local can = copied[1] and least >= 0 and least <= greatest and greatest < node.shape.size
  for _, instance in ipairs(copied) do
    can = can and (instance.address.greatest < least or instance.address.least > greatest)
  end
  if not (can and count + greatest - least < node.shape.size and can_expand_all(copied)) then
    return false
  end
  local cluster = Cluster.new(Shape.unchecked { greatest + 1 - least }, node.id)
  self:add { position = node.id, cluster = cluster }
  copied[#copied + 1] = cluster:instance(node, node.dtype, affine.sum(least, { cluster.identity }, { 1 }))
  add_store(copied[#copied])
  for _, instance in ipairs(copied) do
    instance.cluster:expand(instance)
  end
  return true
end

---@param node luacl.Analysed
function Fusion:map(node)
  local has_long_row = (node.row or 0) > Cluster.SHORT and not node.is_stored
  for _, instance in ipairs(has_long_row and node.instances or {}) do
    self:consider_rows(instance)
  end
  local user = find_first_user(node)
  -- A kernel that computes each element once, and alone, can only gain.
  local is_sole = user and #node.instances == 1 and not node.needed_at
  if self:inlines(node, not is_sole and user or nil) then
    for _, instance in ipairs(node.instances) do
      instance.cluster:expand(instance)
      instance.cluster.width = instance.cluster.width - (instance.cluster.known[node] and 1 or 0)
      instance.cluster.known[node] = nil
    end
    return
  elseif self:splits(node) then
    return
  end
  if user and (is_sole or cost.of_inlining(node, { user }, self.target) > self.target.launch_seconds) then
    user = nil
  end
  local instance = user or find_sibling(node) or self:start_cluster(node)
  instance.cluster:expand(instance)
  add_store(instance)
end

Fusion.reduce = Fusion.map

--- The cluster of the next write to a buffer, if that goes to the neighbours of this one's elements, and
--- nothing reads the buffer in between. So it is with Arrays that are stacked along a last axis.
---@param node luacl.Analysed
---@return luacl.Cluster?
function Fusion:find_interleaved(node)
  local later = node.successor
  local cluster = later and self.cluster_of[later]
  local can = later
    and cluster
    and node.uses == 1
    and node.family
    and node.family == later.family
    and Shape.equal(node.shape, later.shape)
    and later.target.offset == node.target.offset + 1
    and #cluster.stores < MAX_INTERLEAVED
    and not cluster.template
  return can and cluster or nil
end

---@param node luacl.Analysed
function Fusion:write(node)
  local cluster = self:find_interleaved(node)
  if not cluster then
    cluster = Cluster.new(node.shape, node.id)
    cluster.write = node
    self:add { position = node.id, cluster = cluster }
  end
  local address = cluster:address(node.target, cluster.indices)
  local value = cluster:use(node.operands[1], cluster.indices)
  table.insert(cluster.stores, 1, { node = node, address = address, value = value })
  self.cluster_of[node] = cluster
  require_stored(node.base, node.id)
end

---@param node luacl.Analysed
function Fusion.bytes(_, node)
  require_stored(node.base, node.id)
end

---@param node luacl.Analysed
function Fusion:command(node)
  for _, ref in ipairs(node.operands) do
    require_stored(ref.source, node.id)
  end
  self:add { position = node.id, node = node }
end

--- A hook that gives a template the elements of `source`.
---@param step luacl.FusedStep
---@param source luacl.GraphNode
---@param shape luacl.Shape
---@return luacl.Cluster
local function load_hook(step, source, shape)
  local hook = Cluster.new(shape, step.position)
  hook.template, hook.result = step.node, hook:instance(source, source.dtype, hook.identity)
  hook.step = step
  return hook
end

--- Whether a kernel that needs each element of a template's result once takes them in order. The rows of a
--- product may come in any order.
---@param user luacl.Instance
---@return boolean
local function follows_rows(user)
  local address, identity = user.address, user.cluster.identity
  return address.key == identity.key
    or user.node.kind == "product"
      and #address.atoms == #identity.atoms
      and address.scales[identity.atoms[#identity.atoms]] == 1
end

--- The step for a template, whose result goes through a hook to its first user if that can take it.
---@param node luacl.Analysed
---@param is_whole boolean whether the template computes each element in one place
---@return luacl.FusedStep
function Fusion:template(node, is_whole)
  local user = is_whole and find_first_user(node)
  local is_taken = user and follows_rows(user)
  local instance = is_taken and user or self:start_cluster(node)
  local cluster = instance.cluster
  local step = self.step_of[cluster]
  step.node, step.loads, cluster.template, instance.is_given = node, {}, node, true
  if node.needed_at or #node.instances > 1 or not is_taken then
    add_store(instance)
  end
  return step
end

---@param node luacl.Analysed
function Fusion:product(node)
  local step, dims, plan = self:template(node, node.parts == 1), node.dimensions, node.plan
  local passes = { math.ceil(dims.b.lines / plan.width), math.ceil(dims.a.lines / plan.height) }
  for i, ref in ipairs(node.operands) do
    local source = ref.source --[[@as luacl.Analysed]]
    local pays = (plan.hook_seconds or 0) < cost.of_storing(source, 1, 1, self.target)
    step.loads[i] = source.kind == "map" and pays and load_hook(step, source, source.shape)
    if step.loads[i] then
      step.loads[i].repeats = passes[i] * (ref.shape --[[@as luacl.Shape]]).size / source.shape.size
    else
      require_stored(source, step.position)
    end
  end
end

--- The step of the pass that is a pass's only user, if one kernel can do both. Its hook then takes the
--- elements that the first one leaves in registers.
---@param node luacl.Analysed
---@return luacl.FusedStep?
local function find_next_pass(node)
  if node.needed_at or #node.instances ~= 1 then
    return nil
  end
  local instance = node.instances[1]
  local hook, step = instance.cluster, instance.cluster.step
  local can = step
    and step.passes
    and #step.passes == 1
    and instance.address.key == hook.identity.key
    and hook.shape.size == node.shape.size
    and can_chain(node.pass, step.node.pass)
    -- The hook is given each term of a half spectrum twice, and the two may round differently.
    and not (node.pass.to == "half" and node.is_compared)
    and is_intact(hook, node.operands[1])
  return can and step or nil
end

---@param node luacl.Analysed
function Fusion:transform(node)
  local step, source = find_next_pass(node), assert(node.operands[1].source)
  if step then
    node.instances[1].is_given = true
  else
    step = self:template(node, true)
    step.passes = {}
  end
  table.insert(step.passes, 1, node)
  table.insert(step.loads, 1, source.kind == "map" and load_hook(step, source, source.shape))
  for i = step.loads[1] and 2 or 1, #node.operands do
    require_stored(node.operands[i].source, step.position)
  end
end

---@param node luacl.Analysed
function Fusion:attention(node)
  local step, scores = self:add { position = node.id, node = node }, node.operands[4]
  for i = 1, 3 do
    require_stored(node.operands[i].source, node.id)
  end
  step.loads = {
    load_hook(step, scores.source, scores.shape --[[@as luacl.Shape]]),
  }
end

---@param node luacl.Analysed
function Fusion.given(_, node)
  for _, instance in ipairs(node.instances) do
    instance.is_given = true
  end
end

--- Makes sure that a check is made of every element, and before the write at `deadline`.
---@param node luacl.Analysed
---@param deadline number
local function prepare_check(node, deadline)
  local is_whole = false
  for _, instance in ipairs(node.instances or {}) do
    is_whole = is_whole or affine.covers(instance.address, node.shape.size)
  end
  node.deadline = deadline
  if not is_whole then
    require_stored(node, deadline)
  end
end

--- The kernels that compute and store `roots`, in order.
---@param graph luacl.Graph
---@param roots luacl.GraphNode[]
---@return luacl.FusedStep[]
return function(graph, roots)
  local needed = merge({}, roots)
  for _, check in ipairs(graph.checks) do
    needed[#needed + 1] = check
  end
  attention.settle(graph, function()
    return analysis.find_live(graph, needed)
  end)
  local self = setmetatable({ target = graph.target, steps = {}, step_of = {}, cluster_of = {} }, Fusion)
  local nodes, deadline = analysis.run(graph, needed), math.huge
  for _, root in ipairs(roots) do
    require_stored(root, math.huge)
  end
  for number = #nodes, 1, -1 do
    local node = nodes[number]
    local writer = node.command or node
    if node.base and node.memory.external or writer.has_objects then
      deadline = math.min(deadline, writer.id)
    elseif node.kind == "map" and node.op.site then
      prepare_check(node, deadline)
    end
    if Fusion[node.kind] then
      self[node.kind](self, node)
    end
  end
  table.sort(self.steps, function(a, b)
    return a.position < b.position
  end)
  return self.steps
end
