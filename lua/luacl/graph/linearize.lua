--- Lists the nodes of an expression in the order in which a kernel computes them.

local Node = require "luacl.graph.node"
local check = require "luacl.base.check"
local follow = require("luacl.base.trie").follow

--- The lists are reused for the next expression.
---@class luacl.Linearized
---@field expression luacl.Expression the same table for all that need the same code
---@field nodes luacl.Node[] operands before the steps that use them
---@field count integer
---@field leaves luacl.Node[] positions too
---@field leaf_count integer
---@field constants (number|string)[]
---@field constant_count integer
---@field flat boolean whether each leaf is packed, and as large as the root
---@field overdue? luacl.Node a step that has been computed often enough to be worth storing

--- An expression as plain data, which is all that generators see.
---@class luacl.Expression
---@field steps luacl.Step[] the last is the result
---@field leaves luacl.Step[]
---@field constants luacl.Step[]
---@field dtype luacl.DType the result's, or the widest if the last step is a call that has several
---@field calls? luacl.Primitive[] its operations that call a function, if there are any
---@field costly? boolean whether one of those is
---@field wasteful? integer the place of a costly call of which it uses only some results
---@field aligned? luacl.Kernel its kernel for packed operands, once there is one
---@field streamed? luacl.Kernel the same for a large output
---@field lane_bytes number the size of the elements that decide how many make a vector

---@class luacl.Step
---@field dtype luacl.DType
---@field op? luacl.Primitive
---@field operands? integer[] places in `steps`
---@field leaf? integer its place in `leaves`
---@field position? boolean whether the leaf has no memory
---@field constant? integer its place in `constants`

local linearize = {}

--- The bounds of one kernel. They keep compiling quick, and the arguments within every driver's limit.
linearize.MAX_NODES, linearize.MAX_LEAVES = 96, 12
--- How many kernels may compute a step before it is stored.
local MAX_RUNS = 2

local LEAF, POSITION, CONSTANT = {}, {}, {}

local nodes, leaves, constants = {}, {}, {}
--- The expression that is being worked on.
linearize.current = { nodes = nodes, leaves = leaves, constants = constants }
local number, count, leaf_count, constant_count = 0, 0, 0, 0
local size, flat, overdue, most_runs, active

---@param node luacl.Node
---@param path luacl.Trie
---@return luacl.Trie
local function visit(node, path)
  if node.visit == number then
    return path[node.slot] or follow(path, node.slot)
  end
  local token = node.op
  if token then
    if not overdue and node.runs and node.runs >= most_runs then
      overdue = node
    end
    if node.a then
      path = visit(node.a, path)
      if node.b then
        path = visit(node.b, path)
        if node.c then
          path = visit(node.c, path)
        end
      end
    else
      for _, operand in ipairs(node.operands) do
        path = visit(operand, path)
      end
    end
  elseif node.strides then
    token = node.storage and LEAF or POSITION
    flat = flat and node.packed and node.shape.size == size
    leaf_count = leaf_count + 1
    leaves[leaf_count] = node
  else
    token = CONSTANT
    constant_count = constant_count + 1
    constants[constant_count] = node.value
  end
  count = count + 1
  nodes[count], node.visit, node.slot = node, number, count
  path = path[token] or follow(path, token)
  return path[node.dtype] or follow(path, node.dtype)
end

--- The size of the widest elements in memory, or less if an operation needs more lanes than that gives.
---@param steps luacl.Step[]
---@return number
local function lane_bytes(steps)
  local widest, most = steps[#steps].dtype.size, 8
  for _, step in ipairs(steps) do
    if step.dtype.kind == "opaque" then
      return math.huge
    end
    most = math.min(most, step.op and step.op.lane_bytes or 8)
    widest = math.max(widest, step.leaf and not step.position and step.dtype.size or 1)
  end
  return math.min(widest, most)
end

--- The place of a costly call of which some results are not used, and would have to be computed again.
---@param steps luacl.Step[]
---@return integer?
local function find_wasteful(steps)
  local unused = {}
  for slot, step in ipairs(steps) do
    local op = step.op
    if op and op.picks then
      unused[step.operands[1]] = unused[step.operands[1]] - 1
    elseif op and op.program then
      unused[slot] = op.costly and #op.program.results > 1 and #op.program.results or 0
    end
  end
  for slot = 1, #steps - 1 do
    if (unused[slot] or 0) > 0 then
      return slot
    end
  end
  return nil
end

--- The nodes that were just listed, as plain data.
---@return luacl.Expression
local function describe()
  local expression = { steps = {}, leaves = {}, constants = {} }
  for slot = 1, count do
    local node = nodes[slot]
    local step = { dtype = node.dtype, op = node.op }
    if node.op then
      step.operands = {}
      for i, operand in ipairs(Node.operands(node)) do
        step.operands[i] = operand.slot
      end
      if node.op.program then
        expression.calls = expression.calls or {}
        table.insert(expression.calls, node.op)
        expression.costly = expression.costly or node.op.costly
      end
    elseif node.strides then
      step.leaf, step.position = #expression.leaves + 1, not node.storage
      expression.leaves[step.leaf] = step
    else
      step.constant = #expression.constants + 1
      expression.constants[step.constant] = step
    end
    expression.steps[slot] = step
  end
  expression.dtype, expression.lane_bytes = nodes[count].dtype, lane_bytes(expression.steps)
  expression.wasteful = expression.costly and find_wasteful(expression.steps) or nil
  return expression
end

--- Whether a function further up the call stack has the lists in a variable.
---@return boolean
local function is_in_use()
  local level = 2
  while debug.getinfo(level, "l") do
    local slot, name, value = 0, "(", nil ---@type integer, string?, any
    while name do
      if name:find "^[%a_]" and rawequal(value, linearize.current) then
        return true
      end
      slot = slot + 1
      name, value = debug.getlocal(level, slot)
    end
    level = level + 1
  end
  return false
end

--- Lists the nodes under `root`. Keep the result in a variable while its lists are needed, and then call
--- `linearize.finish`.
---@param root luacl.Node
---@param expressions luacl.Trie those that have been met, by the nodes in order
---@param stores? boolean whether the root is about to be stored
---@return luacl.Linearized
function linearize.start(root, expressions, stores)
  -- A finalizer can run while the lists are in use, and would spoil them. An error can leave them
  -- unfinished too, so the call stack has to tell the two apart.
  if active then
    if is_in_use() then
      check.fail("Array", "a finalizer cannot compute an Array while it interrupts the computing of another")
    end
    linearize.finish(false)
  end
  local linear = linearize.current
  -- The runs of a step that is about to be stored are also those of all under it, which will need no more.
  active, most_runs = true, MAX_RUNS + (stores and root.runs and math.max(root.runs, 0) or 0)
  number, count, leaf_count, constant_count = number + 1, 0, 0, 0
  size, flat, overdue = root.shape and root.shape.size, true, nil
  local known = visit(root, expressions)
  known.expression = known.expression or describe()
  linear.expression = known.expression
  local wasteful = known.expression.wasteful
  -- A step that is too large to store has a negative count of runs.
  if wasteful and not overdue and nodes[wasteful].runs >= 0 then
    overdue = nodes[wasteful]
  end
  linear.count, linear.leaf_count, linear.constant_count = count, leaf_count, constant_count
  linear.flat, linear.overdue = flat, overdue
  return linear
end

--- Lets go of the nodes, and counts a run for the steps if a kernel `ran`.
---@param ran boolean
function linearize.finish(ran)
  local linear = linearize.current
  for slot = 1, count do
    local node = nodes[slot]
    if ran and node.shared then
      node.runs = (node.runs or 0) + 1
    end
    nodes[slot], leaves[slot] = false, false
  end
  count, overdue, linear.overdue, linear.expression = 0, nil, nil, nil
  active = false
end

return linearize
