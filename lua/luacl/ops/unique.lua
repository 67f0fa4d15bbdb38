--- The distinct elements of an Array, or its distinct slices along an axis.

local compact = require "luacl.ops.index.compact"
local element = require "luacl.graph.dtype"
local gather = require "luacl.ops.index.gather"
local node = require "luacl.graph.node"
local object = require "luacl.engine.handle"
local ops = require "luacl.graph.primitives"
local record = require "luacl.engine.lazy"
local reduce = require "luacl.ops.reduce"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local sort = require "luacl.ops.sort"
local view = require "luacl.engine.view"

local WHAT, BOOL = "array:unique", element.named.bool

--- A mask of the elements, or the rows of a matrix, that differ from the one before. NaNs count as equal.
---@param sorted luacl.View which is not empty
---@return luacl.View
local function find_firsts(sorted)
  local at, count = sorted.home, sorted.shape[1]
  local before = record.briefly(view.narrow(sorted, 1, 1, count - 1))
  local differs = record.apply(WHAT, ops.ne, { record.briefly(view.narrow(sorted, 1, 2, count - 1)), before })
  if sorted.element.kind == "float" then
    -- NaNs come last, so where all before it is the same, only a NaN follows one.
    differs = record.apply(WHAT, ops.band, { differs, record.apply(WHAT, ops.eq, { before, before }) })
  end
  if #sorted.shape > 1 then
    differs = object.view(WHAT, reduce.any(object.wrap(differs), 2))
  end
  local firsts = run.allocate(at, BOOL, shape.unchecked { count })
  run.into(at, node.constant(BOOL, 1), view.narrow(firsts, 1, 1, 1))
  run.into(at, record.node(differs), view.narrow(firsts, 1, 2, count - 1))
  return firsts
end

--- The rows of `array` at `places`, which are in range and all of their storage.
---@param array luacl.View
---@param places luacl.View
---@return luacl.View
local function take(array, places)
  local counts = shape.copy(array.shape)
  counts[1] = places.shape.size
  return gather.read { array = array, indices = places, leading = 1, shape = shape.new(WHAT, counts) }
end

--- The places of a matrix's distinct rows in sorted order, found by a stable sort for each column.
---@param matrix luacl.View which is not empty
---@return luacl.View
local function distinct_rows(matrix)
  local order
  for column = matrix.shape[2], 1, -1 do
    local keys = view.narrow(matrix, 2, column, 1)
    keys = view.reshape(WHAT, order and take(keys, order) or keys, { -1 })
    local moves = object.view(WHAT, sort.argsort(object.wrap(keys)))
    order = order and take(order, moves) or moves
  end
  return compact.run(find_firsts(take(matrix, order)), order)
end

---@param source luacl.View
---@param axis integer
---@return luacl.View
local function unique_slices(source, axis)
  if source.shape.size == 0 then
    local counts = shape.copy(source.shape)
    counts[axis] = math.min(counts[axis], 1)
    return run.allocate(source.home, source.element, shape.new(WHAT, counts))
  end
  local forth, back = { axis }, {}
  for number = 1, #source.shape do
    forth[#forth + 1] = number ~= axis and number or nil
    back[number] = number == axis and 1 or number < axis and number + 1 or number
  end
  local turned = view.permute(WHAT, source, forth)
  local slices = take(turned, distinct_rows(view.reshape(WHAT, turned, { turned.shape[1], -1 })))
  return run.packed(view.permute(WHAT, slices, back))
end

---@param array luacl.Array
---@param axis? integer
---@return luacl.Array
local function unique(array, axis)
  local source = object.scalars(WHAT, array)
  axis = axis ~= nil and shape.axis(WHAT, source.shape, axis) or nil
  if axis and #source.shape > 1 then
    return object.wrap(unique_slices(source, axis))
  elseif source.shape.size == 0 then
    return object.wrap(run.allocate(source.home, source.element, shape.unchecked { 0 }))
  end
  local sorted = object.view(WHAT, sort.sort(object.wrap(view.reshape(WHAT, source, { -1 }))))
  local firsts = find_firsts(sorted)
  local result = compact.run(firsts, sorted)
  firsts.storage.buffer:release()
  sorted.storage.buffer:release()
  return object.wrap(result)
end

return { unique = unique }
