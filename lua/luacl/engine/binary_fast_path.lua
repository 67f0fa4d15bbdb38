--- A short way for one operation on two stored Arrays that are alike.
---
--- For small Arrays, recording and scheduling cost more than the launch. So such an Array only notes its
--- operands, and gets a node if more is done with it. Computing it repeats an earlier launch of its kind.

local internal = require("luacl.core").internal

local lease, send = internal.lease, internal.launch

local pair = {}

--- Larger Arrays take the general way, which also checks their size.
local LARGEST = 2 ^ 20

--- A view of `op` on `x` and `y`, or nil if they do not qualify.
---@param op luacl.Op
---@param x luacl.View
---@param y luacl.View
---@return luacl.View?
function pair.record(op, x, y)
  local a, b, at, of, counts = x.node, y.node, x.home, x.element, x.shape
  -- Each leaf must be protected, and still on its view's storage.
  if not (a and b and a.packed and b.packed and a.shared and b.shared) then
    return nil
  elseif a.storage ~= x.storage or b.storage ~= y.storage or y.home ~= at or y.element ~= of then
    return nil
  end
  local size = counts.size
  local alike = y.shape == counts or #counts == 1 and #y.shape == 1 and y.shape.size == size
  if alike and size > 0 and size <= LARGEST and op.plain[of.kind] then
    -- Every field that computing sets is here already, so that the table never grows.
    return {
      home = at,
      element = of,
      shape = counts,
      op = op,
      a = a,
      b = b,
      storage = false,
      offset = 0,
      strides = counts.strides,
    }
  end
  return nil
end

--- Gives a view from `pair.record` a node like any other.
---@param view luacl.View
function pair.expand(view)
  view.node = {
    op = view.op,
    element = view.element,
    shape = view.shape,
    a = view.a,
    b = view.b,
    weight = 3,
    leaves = 2,
  }
  view.op = nil
  view.a, view.b = nil, nil
end

--- Notes the kernel that computed a step, if a pair could use it.
---@param at luacl.Home
---@param step luacl.Node
---@param found luacl.PackedKernel
function pair.learn(at, step, found)
  local a, b, of = step.a, step.b, step.element
  if a and b and not step.c and a.storage and b.storage and a.element == of then
    local known = a == b and at.doubled or at.paired
    known[step.op] = known[step.op] or {}
    known[step.op][of] = found
  end
end

--- Computes a view from `pair.record`, unless its kind is new.
---@param view luacl.View
---@return luacl.Storage?
function pair.run(view)
  local at, of, a, b = view.home, view.element, view.a, view.b
  local known = (a == b and at.doubled or at.paired)[view.op]
  local found = known and known[of]
  if not found then
    return nil
  end
  ---@cast a luacl.Node
  ---@cast b luacl.Node
  local queue, size = at.queue, view.shape.size
  local buffer, units = lease(queue, size * of.size), (size + -size % found.span) / found.span
  if a == b then
    send(queue, found.kernel, units, found.group, a.storage.buffer, buffer, units, size)
  else
    send(queue, found.kernel, units, found.group, a.storage.buffer, b.storage.buffer, buffer, units, size)
  end
  local held = { buffer = buffer, size = size }
  view.storage = held
  view.op = nil
  view.a, view.b = nil, nil
  return held
end

return pair
