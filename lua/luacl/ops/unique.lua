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

local CALLER = "array:unique"
local BOOL = DType.named.bool

--- A mask of the elements, or the rows of a matrix, that differ from the one before. NaNs count as equal.
---@param sorted luacl.View which is not empty
---@return luacl.View
local function run_heads(sorted)
  local stream, count = sorted.stream, sorted.shape[1]
  local before = lazy.borrow(View.narrow(sorted, 1, 1, count - 1))
  local after = lazy.borrow(View.narrow(sorted, 1, 2, count - 1))
  local differs = lazy.apply(CALLER, primitives.ne, { after, before })
  if sorted.dtype.kind == "float" then
    -- NaNs come last, so where all before it is the same, only a NaN follows one.
    local is_number = lazy.apply(CALLER, primitives.eq, { before, before })
    differs = lazy.apply(CALLER, primitives.band, { differs, is_number })
  end
  if #sorted.shape > 1 then
    differs = handle.view(CALLER, reduce.any(handle.wrap(differs), 2))
  end
  local heads = eval.allocate(stream, BOOL, Shape.unchecked { count })
  eval.into(stream, Node.constant(BOOL, 1), View.narrow(heads, 1, 1, 1))
  eval.into(stream, lazy.node(differs), View.narrow(heads, 1, 2, count - 1))
  return heads
end

--- The rows of `array` at `indices`, which are in range and all of their storage.
---@param array luacl.View
---@param indices luacl.View
---@return luacl.View
local function take(array, indices)
  local shape = Shape.copy(array.shape)
  shape[1] = indices.shape.size
  return eval.packed(
    gather.read { array = array, indices = indices, leading = 1, shape = Shape.new(CALLER, shape) }
  )
end

--- The indices of a matrix's distinct rows in sorted order, found by a stable sort for each column.
---@param matrix luacl.View which is not empty
---@return luacl.View
local function distinct_rows(matrix)
  local order
  for column = matrix.shape[2], 1, -1 do
    local keys = View.narrow(matrix, 2, column, 1)
    keys = View.reshape(CALLER, order and take(keys, order) or keys, { -1 })
    local permutation = handle.view(CALLER, sort.argsort(handle.wrap(keys)))
    order = order and take(order, permutation) or permutation
  end
  return compact(run_heads(take(matrix, order)), order)
end

---@param source luacl.View
---@param axis integer
---@return luacl.View
local function unique_slices(source, axis)
  if source.shape.size == 0 then
    local shape = Shape.copy(source.shape)
    shape[axis] = math.min(shape[axis], 1)
    return eval.allocate(source.stream, source.dtype, Shape.new(CALLER, shape))
  end
  local to_front, from_front = { axis }, {}
  for number = 1, #source.shape do
    to_front[#to_front + 1] = number ~= axis and number or nil
    from_front[number] = number == axis and 1 or number < axis and number + 1 or number
  end
  local transposed = View.permute(CALLER, source, to_front)
  local slices =
    take(transposed, distinct_rows(View.reshape(CALLER, transposed, { transposed.shape[1], -1 })))
  return eval.packed(View.permute(CALLER, slices, from_front))
end

---@param array luacl.Array
---@param axis? integer
---@return luacl.Array
local function unique(array, axis)
  local source = handle.scalars(CALLER, array)
  axis = axis ~= nil and Shape.axis(CALLER, source.shape, axis) or nil
  if axis and #source.shape > 1 then
    return handle.wrap(unique_slices(source, axis))
  elseif source.shape.size == 0 then
    return handle.wrap(eval.allocate(source.stream, source.dtype, Shape.unchecked { 0 }))
  end
  local sorted = handle.view(CALLER, sort.sort(handle.wrap(View.reshape(CALLER, source, { -1 }))))
  local heads = run_heads(sorted)
  local result = compact(heads, sorted)
  heads.storage.buffer:release()
  sorted.storage.buffer:release()
  return handle.wrap(result)
end

return { unique = unique }
