--- The distinct elements of an Array, or its distinct slices along an axis.

local DType = require "luacl.graph.dtype"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local compact = require "luacl.ops.index.compact"
local eval = require "luacl.engine.eval"
local gather = require "luacl.ops.index.gather"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local primitives = require "luacl.graph.primitives"
local reduce = require "luacl.ops.reduce"
local sort = require "luacl.ops.sort"

local WHAT, BOOL = "array:unique", DType.named.bool

--- A mask of the elements, or the rows of a matrix, that differ from the one before. NaNs count as equal.
---@param sorted luacl.View which is not empty
---@return luacl.View
local function find_firsts(sorted)
  local stream, count = sorted.stream, sorted.shape[1]
  local before = lazy.borrow(View.narrow(sorted, 1, 1, count - 1))
  local differs =
    lazy.apply(WHAT, primitives.ne, { lazy.borrow(View.narrow(sorted, 1, 2, count - 1)), before })
  if sorted.dtype.kind == "float" then
    -- NaNs come last, so where all before it is the same, only a NaN follows one.
    differs =
      lazy.apply(WHAT, primitives.band, { differs, lazy.apply(WHAT, primitives.eq, { before, before }) })
  end
  if #sorted.shape > 1 then
    differs = handle.view(WHAT, reduce.any(handle.wrap(differs), 2))
  end
  local firsts = eval.allocate(stream, BOOL, Shape.unchecked { count })
  eval.into(stream, Node.constant(BOOL, 1), View.narrow(firsts, 1, 1, 1))
  eval.into(stream, lazy.node(differs), View.narrow(firsts, 1, 2, count - 1))
  return firsts
end

--- The rows of `array` at `places`, which are in range and all of their storage.
---@param array luacl.View
---@param places luacl.View
---@return luacl.View
local function take(array, places)
  local shape = Shape.copy(array.shape)
  shape[1] = places.shape.size
  return gather.read { array = array, indices = places, leading = 1, shape = Shape.new(WHAT, shape) }
end

--- The places of a matrix's distinct rows in sorted order, found by a stable sort for each column.
---@param matrix luacl.View which is not empty
---@return luacl.View
local function distinct_rows(matrix)
  local order
  for column = matrix.shape[2], 1, -1 do
    local keys = View.narrow(matrix, 2, column, 1)
    keys = View.reshape(WHAT, order and take(keys, order) or keys, { -1 })
    local moves = handle.view(WHAT, sort.argsort(handle.wrap(keys)))
    order = order and take(order, moves) or moves
  end
  return compact.run(find_firsts(take(matrix, order)), order)
end

---@param source luacl.View
---@param axis integer
---@return luacl.View
local function unique_slices(source, axis)
  if source.shape.size == 0 then
    local shape = Shape.copy(source.shape)
    shape[axis] = math.min(shape[axis], 1)
    return eval.allocate(source.stream, source.dtype, Shape.new(WHAT, shape))
  end
  local forth, back = { axis }, {}
  for number = 1, #source.shape do
    forth[#forth + 1] = number ~= axis and number or nil
    back[number] = number == axis and 1 or number < axis and number + 1 or number
  end
  local turned = View.permute(WHAT, source, forth)
  local slices = take(turned, distinct_rows(View.reshape(WHAT, turned, { turned.shape[1], -1 })))
  return eval.packed(View.permute(WHAT, slices, back))
end

---@param array luacl.Array
---@param axis? integer
---@return luacl.Array
local function unique(array, axis)
  local source = handle.scalars(WHAT, array)
  axis = axis ~= nil and Shape.axis(WHAT, source.shape, axis) or nil
  if axis and #source.shape > 1 then
    return handle.wrap(unique_slices(source, axis))
  elseif source.shape.size == 0 then
    return handle.wrap(eval.allocate(source.stream, source.dtype, Shape.unchecked { 0 }))
  end
  local sorted = handle.view(WHAT, sort.sort(handle.wrap(View.reshape(WHAT, source, { -1 }))))
  local firsts = find_firsts(sorted)
  local result = compact.run(firsts, sorted)
  firsts.storage.buffer:release()
  sorted.storage.buffer:release()
  return handle.wrap(result)
end

return { unique = unique }
