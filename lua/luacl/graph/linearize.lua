--- Decides what goes into one kernel: walks an expression, and names its form.

local check = require "luacl.base.check"

--- What a walk found. The lists are reused by the next walk.
---@class luacl.Walk
---@field form table the same for all expressions that need the same code; kernels are kept in it
---@field nodes luacl.Node[] operands before the steps that use them
---@field count integer
---@field leaves luacl.Node[] positions too
---@field leaf_count integer
---@field constants (number|string)[]
---@field constant_count integer
---@field flat boolean whether each leaf is packed, and as large as the root
---@field overdue? luacl.Node a step that has been computed often enough to be worth storing

--- An expression as plain data, which is all that rendering sees.
---@class luacl.Expression
---@field steps luacl.Step[] the last is the result
---@field leaves luacl.Step[]
---@field constants luacl.Step[]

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
--- The walk under way.
linearize.current = { nodes = nodes, leaves = leaves, constants = constants }
local number, count, leaf_count, constant_count = 0, 0, 0, 0
local size, flat, overdue, exempt, active

--- The form that follows `form` by `token`. Forms make a tree, so that no key needs to be built.
---@param form table
---@param token any
---@return table
local function follow(form, token)
  local following = form[token]
  if not following then
    following = {}
    form[token] = following
  end
  return following
end

linearize.follow = follow

---@param node luacl.Node
---@param form table
---@return table form
local function visit(node, form)
  if node.walk == number then
    return form[node.slot] or follow(form, node.slot)
  end
  local token = node.op
  if token then
    if not overdue and (node.runs or 0) >= MAX_RUNS and node ~= exempt then
      overdue = node
    end
    form = visit(node.a, form)
    if node.b then
      form = visit(node.b, form)
      if node.c then
        form = visit(node.c, form)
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
  nodes[count], node.walk, node.slot = node, number, count
  form = form[token] or follow(form, token)
  return form[node.dtype] or follow(form, node.dtype)
end

--- Whether a function further up the call stack has the walk in a variable.
---@return boolean
local function is_in_use()
  local level = 2
  while debug.getinfo(level, "l") do
    local slot, name, value = 0, "", nil ---@type integer, string?, any
    while name do
      if name == "walk" and rawequal(value, linearize.current) then
        return true
      end
      slot = slot + 1
      name, value = debug.getlocal(level, slot)
    end
    level = level + 1
  end
  return false
end

--- Walks the expression under `root`. Keep the result in a variable called `walk` while its lists are needed,
--- and then call `linearize.done`.
---@param root luacl.Node
---@param forms table
---@param stores? boolean whether the root is about to be stored
---@return luacl.Walk
function linearize.walk(root, forms, stores)
  -- A finalizer can run in the middle of a walk, whose lists another would spoil. An error can leave a walk
  -- unfinished too, so the call stack has to tell the two apart.
  if active then
    if is_in_use() then
      check.fail("Array", "a finalizer cannot compute an Array while it interrupts the computing of another")
    end
    linearize.done(false)
  end
  local walk = linearize.current
  active, exempt = true, stores and root
  number, count, leaf_count, constant_count = number + 1, 0, 0, 0
  size, flat, overdue = root.shape and root.shape.size, true, nil
  walk.form = visit(root, forms)
  walk.count, walk.leaf_count, walk.constant_count = count, leaf_count, constant_count
  walk.flat, walk.overdue = flat, overdue
  return walk
end

--- Lets go of the last walk's nodes and form, and counts a run for its steps if a kernel `ran`.
---@param ran boolean
function linearize.done(ran)
  local walk = linearize.current
  for slot = 1, count do
    local node = nodes[slot]
    if ran and node.shared then
      node.runs = (node.runs or 0) + 1
    end
    nodes[slot], leaves[slot] = false, false
  end
  count, overdue, exempt, walk.overdue, walk.form = 0, nil, nil, nil, nil
  active = false
end

--- The last walk as a program.
---@return luacl.Expression
function linearize.program()
  local program = { steps = {}, leaves = {}, constants = {} }
  for slot = 1, count do
    local node = nodes[slot]
    local step = { dtype = node.dtype, op = node.op }
    if node.op then
      step.operands = { node.a.slot, node.b and node.b.slot, node.c and node.c.slot }
    elseif node.strides then
      step.leaf, step.position = #program.leaves + 1, not node.storage
      program.leaves[step.leaf] = step
    else
      step.constant = #program.constants + 1
      program.constants[step.constant] = step
    end
    program.steps[slot] = step
  end
  return program
end

return linearize
