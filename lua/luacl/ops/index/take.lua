--- Indexing along one axis by name: `take`, `take_along_axis` and `put_along_axis`.

local DType = require "luacl.graph.dtype"
local Key = require "luacl.ops.index.key"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local assign = require "luacl.ops.assign"
local create = require "luacl.ops.create"
local eval = require "luacl.engine.eval"
local gather = require "luacl.ops.index.gather"
local handle = require "luacl.engine.handle"
local indexing = require "luacl.ops.index"
local lazy = require "luacl.engine.lazy"
local primitives = require "luacl.graph.primitives"
local printable = require "luacl.base.printable"
local write = require "luacl.engine.write"

local functions = {}

--- An Array or a nested list, as indices that are in range for an axis of `array`.
---@param caller string
---@param array luacl.View
---@param given any
---@param axis integer
---@return luacl.View
local function read_indices(caller, array, given, axis)
  local indices = printable.is_plain(given)
      and create.from_list(caller .. ": indices", array.stream, given, DType.named.long)
    or gather.read_integers(caller, array.stream, given)
  return gather.checked(caller, indices, array.shape, axis)
end

---@param array luacl.Array
---@param indices luacl.Array|table
---@param axis? integer
---@return luacl.Array
function functions.take(array, indices, axis)
  local caller = "array:take"
  local source = handle.view(caller, array)
  if axis == nil then
    source, axis = View.reshape(caller, source, { source.shape.size }), 1
  end
  axis = Shape.axis(caller, source.shape, axis)
  local checked = read_indices(caller, source, indices, axis)
  return handle.wrap(gather.read(gather.selection(caller, source, checked, axis - 1, 1)))
end

---@param array luacl.Array
---@param indices luacl.Array|table
---@param axis? integer
---@return luacl.Array
function functions.take_along_axis(array, indices, axis)
  local caller = "array:take_along_axis"
  local source = handle.view(caller, array)
  axis = Shape.axis(caller, source.shape, axis == nil and -1 or axis)
  return handle.wrap(gather.along(caller, source, read_indices(caller, source, indices, axis), axis))
end

--- The pick of every place on one axis of `array`, which broadcasts along the others.
---@param caller string
---@param array luacl.View
---@param axis integer
---@return luacl.Pick
local function pick_all(caller, array, axis)
  local shape = {}
  for number = axis, #array.shape do
    shape[#shape + 1] = number == axis and array.shape[axis] or 1
  end
  local indices =
    lazy.apply(caller, primitives.add, { lazy.positions(array.stream, Shape.unchecked(shape)), 1 })
  return { axis = axis, indices = indices, is_wrapped = true }
end

---@param array luacl.Array
---@param indices luacl.Array|table
---@param values any
---@param axis? integer
---@return luacl.Array array
function functions.put_along_axis(array, indices, values, axis)
  local caller = "array:put_along_axis"
  local target = handle.view(caller, array)
  write.check_writable(target)
  axis = Shape.axis(caller, target.shape, axis == nil and -1 or axis)
  local source, checked = assign.operand(caller, target, values), read_indices(caller, target, indices, axis)
  gather.shape_along(caller, target, checked, axis)
  local picks = {}
  for number = 1, #target.shape do
    picks[number] = number == axis and { axis = axis, indices = checked } or pick_all(caller, target, number)
  end
  eval.view(target)
  indexing.assign(caller, Key.select(caller, target, picks, 0), source)
  return array
end

return functions
