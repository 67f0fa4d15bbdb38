--- `einsum`, and `tensordot` and `vecdot`, which are special cases of it.

local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local conjugate = require "luacl.ops.conjugate"
local contract = require "luacl.ops.einsum.contract"
local handle = require "luacl.engine.handle"
local printable = require "luacl.base.printable"
local read_subscripts = require "luacl.ops.einsum.subscripts"

local functions = {}

---@param subscripts string
---@param ... luacl.Array
---@return any
function functions.einsum(subscripts, ...)
  local caller = "cl.einsum"
  local views, shapes = {}, {}
  for i = 1, select("#", ...) do
    views[i] = handle.numbers(caller .. ": operand " .. i, (select(i, ...)))
    shapes[i] = views[i].shape
  end
  return contract(caller, views, read_subscripts(subscripts, shapes))
end

--- Refuses a pair of axes that are summed together, unless their lengths are equal.
---@param caller string
---@param a luacl.Shape
---@param a_axis integer
---@param b luacl.Shape
---@param b_axis integer
local function check_pair(caller, a, a_axis, b, b_axis)
  if a[a_axis] ~= b[b_axis] then
    local format = "axis %d of shape %s and axis %d of shape %s differ in length"
    check.fail(caller, format, a_axis, Shape.show(a), b_axis, Shape.show(b))
  end
end

--- The axes of each shape that `tensordot` sums over.
---@param caller string
---@param a luacl.Shape
---@param b luacl.Shape
---@param axes any a count, or a list of the axes of each
---@return integer[]
---@return integer[]
local function read_pairs(caller, a, b, axes)
  if printable.is_plain(axes) then
    if #axes ~= 2 then
      check.mismatch(caller .. ": axes", "a count, or a list of two lists of axes", axes)
    end
    return Shape.axes(caller, a, axes[1]), Shape.axes(caller, b, axes[2])
  end
  local count = check.integer(caller, "axes", axes, 0)
  if count > math.min(#a, #b) then
    check.fail(caller, "shapes %s and %s do not both have %d axes", Shape.show(a), Shape.show(b), count)
  end
  return { check.unpack(Shape.list_axes(a), #a - count + 1) }, { check.unpack(Shape.list_axes(b), 1, count) }
end

---@param left luacl.Array
---@param right luacl.Array
---@param axes? any
---@return any
function functions.tensordot(left, right, axes)
  local caller = "array:tensordot"
  local a, b = handle.numbers(caller, left), handle.numbers(caller, right)
  local a_axes, b_axes = read_pairs(caller, a.shape, b.shape, axes == nil and 2 or axes)
  if #a_axes ~= #b_axes then
    check.fail(caller, "%d axes cannot be paired with %d", #a_axes, #b_axes)
  end
  local labels, output = { {}, {} }, {}
  for i = 1, #a_axes do
    check_pair(caller, a.shape, a_axes[i], b.shape, b_axes[i])
    labels[1][a_axes[i]], labels[2][b_axes[i]] = -i, -i
  end
  for side, view in ipairs { a, b } do
    for axis = 1, #view.shape do
      if not labels[side][axis] then
        output[#output + 1] = #output + 1
        labels[side][axis] = #output
      end
    end
  end
  return contract(caller, { a, b }, labels, output)
end

---@param left luacl.Array
---@param right luacl.Array
---@param axis? integer
---@return any
function functions.vecdot(left, right, axis)
  local caller = "array:vecdot"
  local views = { handle.numbers(caller, left), handle.numbers(caller, right) }
  local axes, others, labels, output = {}, {}, {}, {}
  for side, view in ipairs(views) do
    local lengths = Shape.copy(view.shape)
    axes[side] = Shape.axis(caller, view.shape, axis == nil and -1 or axis)
    table.remove(lengths, axes[side])
    others[side], labels[side] = Shape.unchecked(lengths), {}
    for place = #lengths, 1, -1 do
      table.insert(labels[side], place)
    end
    output = #labels[side] > #output and Shape.copy(labels[side]) or output
    table.insert(labels[side], axes[side], "summed")
  end
  local a, b = views[1].shape, views[2].shape
  check_pair(caller, a, axes[1], b, axes[2])
  if not Shape.broadcast(caller, others[1], others[2]) then
    check.fail(caller, "shapes %s and %s do not broadcast", Shape.show(a), Shape.show(b))
  end
  views[1] = handle.view(caller, conjugate(left))
  return contract(caller, views, labels, output)
end

return functions
