--- Records elementwise operations as expressions, checking shapes and types at once.

local check = require "luacl.base.check"
local element = require "luacl.graph.dtype"
local home = require "luacl.engine.stream"
local move = require "luacl.engine.transfer"
local node = require "luacl.graph.node"
local ops = require "luacl.graph.primitives"
local pair = require "luacl.engine.binary_fast_path"
local run = require "luacl.engine.eval"
local schedule = require "luacl.graph.linearize"
local shape = require "luacl.graph.shape"
local storage = require "luacl.engine.storage"

--- An Array's view, or a Lua value.
---@alias luacl.Operand luacl.View|number|boolean|string

local record = {}

local BOOL, LONG = element.named.bool, element.named.long
local MAX_NODES, MAX_LEAVES = schedule.MAX_NODES, schedule.MAX_LEAVES
local CAST = { name = "astype", arity = 1 }
--- A step that broadcasting would repeat this often, in a result this large, is computed first.
local REPEATS, LARGE = 16, 2 ^ 16

--- The node for a view's value as it is now.
---@param view luacl.View
---@return luacl.Node
function record.node(view)
  if view.op then
    pair.expand(view)
  end
  local found, held = view.node, view.storage
  if found and found.shared and (not held or found.storage == held) then
    return found
  elseif held then
    storage.sync(held, view.home, false)
    found = node.leaf(view)
    view.node = not held.exposed and found or nil
  end
  ---@cast found luacl.Node
  if found.storage then
    node.protect(found, found.storage)
  end
  found.shared = true
  return found
end

--- `view` for expressions that are computed before anything else happens, and so need no protection.
---@param view luacl.View
---@return luacl.View
function record.briefly(view)
  if not view.storage then
    return view
  end
  storage.sync(view.storage, view.home, false)
  local leaf = node.leaf(view)
  leaf.shared = true
  return { home = view.home, element = view.element, shape = view.shape, node = leaf }
end

--- Counts the distinct nodes and leaves under `root`.
---@param root luacl.Node?
---@param seen table<luacl.Node, boolean>
---@return integer
---@return integer
local function measure(root, seen)
  if not root or seen[root] then
    return 0, 0
  end
  seen[root] = true
  if not root.op then
    return 1, root.strides and 1 or 0
  end
  local a, a_leaves = measure(root.a, seen)
  local b, b_leaves = measure(root.b, seen)
  local c, c_leaves = measure(root.c, seen)
  return 1 + a + b + c, a_leaves + b_leaves + c_leaves
end

--- Computes the largest operands of `step` until it fits one kernel.
---@param at luacl.Home
---@param step luacl.Node
local function bound(at, step)
  step.weight, step.leaves = measure(step, {})
  if step.weight > MAX_NODES or step.leaves > MAX_LEAVES then
    local largest, most = nil, 0
    for _, operand in ipairs { step.a, step.b, step.c } do
      local count = operand.op and measure(operand, {}) or 0
      if count > most then
        largest, most = operand, count
      end
    end
    run.node(at, assert(largest))
    bound(at, step)
  end
end

--- A step on nodes that have the types that `op` needs.
---@param at luacl.Home
---@param op luacl.Op
---@param of luacl.Element
---@param counts luacl.Shape
---@param a luacl.Node
---@param b? luacl.Node
---@param c? luacl.Node
---@return luacl.Node
function record.step(at, op, of, counts, a, b, c)
  -- Shared operands count twice here, so `bound` looks closer before it cuts.
  local weight = 1 + (a.op and a.weight or 1) + (b and (b.op and b.weight or 1) or 0)
  local leaves = (a.op and a.leaves or 1) + (b and (b.op and b.leaves or b.value and 0 or 1) or 0)
  local step = {
    op = op,
    element = of,
    shape = counts,
    a = a,
    b = b,
    weight = weight,
    leaves = leaves,
    walk = 0,
    slot = 0,
  }
  if c then
    weight, leaves = weight + (c.op and c.weight or 1), leaves + (c.op and c.leaves or 1)
    step.c, step.weight, step.leaves = c, weight, leaves
  end
  if weight > MAX_NODES or leaves > MAX_LEAVES then
    bound(at, step)
  end
  return step
end

--- The node for `operand` as type `of`.
---@param what string
---@param at luacl.Home
---@param operand luacl.Operand
---@param of luacl.Element
---@return luacl.Node
function record.operand(what, at, operand, of)
  if type(operand) ~= "table" then
    return { element = of, value = element.constant(what, of, operand), walk = 0, slot = 0 }
  end
  local found = record.node(move.near(what, operand, at))
  if found.element == of then
    return found
  elseif of.kind == "blob" or found.element.kind == "blob" then
    if of.name == found.element.name and of.size == found.element.size then
      return record.step(at, CAST, found.element, found.shape, found)
    end
    check.fail(what, "cannot convert %s to %s", found.element.name, of.name)
  end
  home.check_supports(what, at, of)
  return record.step(at, CAST, of, found.shape, found)
end

---@param operand? luacl.Operand
---@return boolean
local function is_exposed(operand)
  return type(operand) == "table" and operand.storage and operand.storage.exposed or false
end

--- A view of `step`. It is computed now if it reads memory that the user can write behind luacl's back.
---@param at luacl.Home
---@param step luacl.Node
---@param eager? boolean
---@return luacl.View
function record.view(at, step, eager)
  local view = { home = at, element = step.element, shape = step.shape, node = step }
  if eager then
    run.view(view)
  end
  return view
end

--- A new Array with the value of `view` as type `of`.
---@param what string
---@param view luacl.View
---@param of luacl.Element
---@return luacl.View
function record.convert(what, view, of)
  local at, found = view.home, record.operand(what, view.home, view, of)
  return record.view(
    at,
    view.element == of and record.step(at, CAST, of, view.shape, found) or found,
    is_exposed(view)
  )
end

--- An Array of `long` whose element at each index is the sum of the index times `strides`.
---@param at luacl.Home
---@param counts luacl.Shape
---@param strides? integer[] by default those that count the elements in order, from 0
---@return luacl.View
function record.positions(at, counts, strides)
  return record.view(at, record.step(at, CAST, LONG, counts, node.position(counts, strides)))
end

--- The type in which `op` computes its operands, apart from a condition.
---@param what string
---@param op luacl.Op
---@param operands luacl.Operand[]
---@return luacl.Element
function record.common_element(what, op, operands)
  local first = op.selects and 2 or 1
  local of
  for at = first, op.arity do
    local operand = operands[at]
    if type(operand) == "table" then
      element.check_scalar(what, operand.element)
      of = of and element.promote(of, operand.element) or operand.element
    end
  end
  for at = first, op.arity do
    local operand = operands[at]
    if type(operand) ~= "table" then
      of = element.with_value(of, operand --[[@as number|boolean|string]])
    end
  end
  of = op.floats and element.floating(of) or of
  if not op.code[of.kind] then
    check.fail(what, "not defined for %s; convert with :astype", of.name)
  end
  return of
end

--- Records `op` on any operands, of which at least one is a view.
---@param what string
---@param op luacl.Op
---@param operands luacl.Operand[]
---@return luacl.View
function record.apply(what, op, operands)
  local at, counts, eager
  for _, operand in ipairs(operands) do
    if type(operand) == "table" then
      local both = shape.broadcast(what, counts or operand.shape, operand.shape)
      if not both then
        check.fail(what, "shapes %s and %s do not broadcast", shape.show(counts), shape.show(operand.shape))
      end
      at, counts, eager = at or operand.home, both, eager or is_exposed(operand)
    end
  end
  ---@cast counts luacl.Shape
  local of, nodes = op.gives or record.common_element(what, op, operands), {}
  home.check_supports(what, at, of)
  for number, operand in ipairs(operands) do
    local taken = op.takes and op.takes[number] or op.selects and number == 1 and BOOL or of
    local found = record.operand(what, at, operand, taken)
    if found.op and counts.size >= LARGE and found.shape.size * REPEATS <= counts.size then
      run.node(at, found)
    end
    nodes[number] = found
  end
  -- `pow` is slow and, on some drivers, inexact even here.
  if op == ops.pow and operands[2] == 2 then
    op, nodes[2] = ops.mul, nodes[1]
  end
  return record.view(
    at,
    record.step(at, op, op.gives_bool and BOOL or of, counts, nodes[1], nodes[2], nodes[3]),
    eager
  )
end

--- As `apply` for two views, and quicker when they are alike.
---@param what string
---@param op luacl.Op
---@param x luacl.View
---@param y luacl.View
---@return luacl.View
function record.binary(what, op, x, y)
  local at, of, counts = x.home, x.element, x.shape
  local exposed = x.storage and x.storage.exposed or y.storage and y.storage.exposed
  if not exposed and y.home == at and y.element == of and y.shape == counts and op.plain[of.kind] then
    local step = record.step(at, op, of, counts, record.node(x), record.node(y))
    return { home = at, element = of, shape = counts, node = step }
  end
  return record.apply(what, op, { x, y })
end

return record
