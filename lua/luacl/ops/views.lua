--- The functions that give other views of an Array's elements, and copy none.

local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local assign = require "luacl.ops.assign"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local printable = require "luacl.base.printable"

local wrap = handle.wrap

local functions = {}

---@param array luacl.Array
---@param shape integer|integer[]
---@return luacl.Array
function functions.broadcast_to(array, shape)
  local caller = "array:broadcast_to"
  local source, wanted = handle.view(caller, array), Shape.parse(caller, shape)
  assign.check_shape(caller, source, wanted)
  return wrap(View.broadcast(source, wanted))
end

---@param ... luacl.Array
---@return luacl.Array ...
function functions.broadcast_arrays(...)
  local caller = "cl.broadcast_arrays"
  local views, results = {}, {}
  for i = 1, select("#", ...) do
    views[i] = handle.view(caller, (select(i, ...)))
  end
  local _, shape = lazy.broadcast(caller, views)
  for i, view in ipairs(views) do
    results[i] = wrap(View.broadcast(view, shape))
  end
  return check.unpack(results)
end

---@param array luacl.Array
---@param axis? integer
---@return luacl.Array
function functions.expand_dims(array, axis)
  local caller = "array:expand_dims"
  local source = handle.view(caller, array)
  return wrap(View.expand(caller, source, Shape.new_axis(caller, source.shape, axis == nil and 1 or axis)))
end

--- `source` without some axes of length 1. One is left if there is no other.
---@param source luacl.View which has storage
---@param is_dropped table<integer, boolean>
---@return luacl.Array
local function drop_axes(source, is_dropped)
  local shape, strides = {}, {}
  for axis, length in ipairs(source.shape) do
    if not is_dropped[axis] then
      shape[#shape + 1], strides[#strides + 1] = length, source.strides[axis]
    end
  end
  shape[1], strides[1] = shape[1] or 1, strides[1] or 1
  return wrap(View.of(source, Shape.unchecked(shape), source.offset, strides))
end

---@param array luacl.Array
---@param axes? integer|integer[]
---@return luacl.Array
function functions.squeeze(array, axes)
  local caller = "array:squeeze"
  local source, is_dropped = handle.view(caller, array), {}
  local shape = source.shape
  for _, axis in ipairs(Shape.axes_or_all(caller, shape, axes)) do
    is_dropped[axis] = shape[axis] == 1
    if axes ~= nil and not is_dropped[axis] then
      check.fail(caller, "axis %d of shape %s does not have length 1", axis, Shape.show(shape))
    end
  end
  eval.view(source)
  return drop_axes(source, is_dropped)
end

---@param array luacl.Array
---@param axis? integer
---@return luacl.Array[]
function functions.unstack(array, axis)
  local caller = "array:unstack"
  local source, slices = handle.view(caller, array), {}
  axis = Shape.axis(caller, source.shape, axis == nil and 1 or axis)
  eval.view(source)
  for index = 1, source.shape[axis] do
    slices[index] = drop_axes(View.narrow(source, axis, index, 1), { [axis] = true })
  end
  return slices
end

---@param array luacl.Array
---@param axes? integer|integer[]
---@return luacl.Array
function functions.flip(array, axes)
  local caller = "array:flip"
  local source = handle.view(caller, array)
  local shape = source.shape
  local flipped = View.permute(caller, source, Shape.list_axes(shape))
  for _, axis in ipairs(Shape.axes_or_all(caller, shape, axes)) do
    flipped = View.flip(flipped, axis)
  end
  return wrap(flipped)
end

---@param array luacl.Array
---@param axes integer[]
---@return luacl.Array
function functions.permute_dims(array, axes)
  local caller = "array:permute_dims"
  local source = handle.view(caller, array)
  if not printable.is_plain(axes) then
    check.mismatch(caller, "a list of axes", axes)
  end
  return wrap(View.permute(caller, source, axes))
end

---@param array luacl.Array
---@param from integer|integer[]
---@param to integer|integer[]
---@return luacl.Array
function functions.moveaxis(array, from, to)
  local caller = "array:moveaxis"
  local source = handle.view(caller, array)
  from, to = Shape.axes(caller, source.shape, from), Shape.axes(caller, source.shape, to)
  if #from ~= #to then
    check.fail(caller, "%d axes cannot move to %d places", #from, #to)
  end
  local order, is_moved, place = {}, {}, 1
  for i, axis in ipairs(from) do
    order[to[i]], is_moved[axis] = axis, true
  end
  for axis = 1, #source.shape do
    while order[place] do
      place = place + 1
    end
    order[place] = not is_moved[axis] and axis or nil
  end
  return wrap(View.permute(caller, source, { check.unpack(order, 1, #source.shape) }))
end

---@param array luacl.Array
---@return luacl.Array
function functions.matrix_transpose(array)
  local caller = "array:matrix_transpose"
  local source = handle.matrices(caller, array)
  return wrap(View.swap(caller, source, #source.shape - 1, #source.shape))
end

return functions
