--- Selection and assignment by mask and by index Array, and `nonzero`.

local DType = require "luacl.graph.dtype"
local Key = require "luacl.ops.index.key"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local assign = require "luacl.ops.assign"
local check = require "luacl.base.check"
local compact = require "luacl.ops.index.compact"
local eval = require "luacl.engine.eval"
local gather = require "luacl.ops.index.gather"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local primitives = require "luacl.graph.primitives"
local write = require "luacl.engine.write"

local indexing = {}

local BOOL = DType.named.bool

--- The rows that a mask or indices pick from the leading axes.
---@param caller string
---@param array luacl.View
---@param index luacl.View
---@return luacl.Selection
local function select_rows(caller, array, index)
  local is_mask = index.dtype == BOOL
  local indices = is_mask and compact(index) or gather.checked(caller, index, array.shape, 1)
  local selection = gather.selection(caller, array, indices, 0, is_mask and #index.shape or 1)
  selection.distinct = is_mask
  return selection
end

--- What a list with Arrays in it picks.
---@param caller string
---@param array luacl.View
---@param key luacl.IndexKey
---@return luacl.Selection
local function select_by(caller, array, key)
  local slice = View.slice(caller, array, key.slices)
  local selection = Key.select(caller, slice, Key.picks(caller, key, array.shape), key.outer)
  selection.distinct = #key.arrays == 1 and key.arrays[1].view.dtype == BOOL
  return selection
end

--- `array[key]`.
---@param caller string
---@param array luacl.View
---@param key luacl.Array|table an Array, or a list that has one
---@return luacl.View
function indexing.get(caller, array, key)
  if handle.peek(key) == nil then
    return gather.read(select_by(caller, array, Key.parse(caller, array, key)))
  end
  local index = Key.read_array(caller, array, key, 1)
  if index.dtype == BOOL and #index.shape == #array.shape then
    return compact(index, array)
  end
  return gather.read(select_rows(caller, array, index))
end

--- `array[mask] = value` for one value, which needs no count and so does not wait.
---@param caller string
---@param array luacl.View
---@param mask luacl.View
---@param axis integer the first that the mask takes
---@param value luacl.Operand
local function masked_fill(caller, array, mask, axis, value)
  local rank = #array.shape - axis + 1
  if #mask.shape < rank then
    local shape = Shape.copy(mask.shape)
    for number = #shape + 1, rank do
      shape[number] = 1
    end
    mask = View.reshape(caller, mask, shape)
  end
  local stream, dtype = array.stream, array.dtype
  eval.view(array)
  local condition = lazy.operand(caller, stream, mask, BOOL)
  local chosen = lazy.operand(caller, stream, value, dtype)
  local root = lazy.step(stream, primitives.where, dtype, array.shape, condition, chosen, lazy.node(array))
  write.assign(array, root)
end

--- Overwrites a selection with an operand, broadcast to its shape.
---@param caller string
---@param selection luacl.Selection
---@param source luacl.Operand
function indexing.assign(caller, selection, source)
  local array, shape = selection.array, selection.shape
  local stream, dtype = array.stream, array.dtype
  assign.check_shape(caller, source, shape)
  local root = lazy.operand(caller, stream, source, dtype)
  local storage = eval.view(array)
  if shape.size == 0 then
    return
  elseif selection.indices.storage == storage then
    selection.indices = eval.aside(stream, Node.leaf(selection.indices), selection.indices.shape)
  end
  if root.storage and root.storage ~= storage and root.packed and root.shape.size == shape.size then
    gather.write(caller, selection, root)
    return
  end
  local is_single = not root.shape or root.shape.size == 1
  local values = eval.aside(stream, root, is_single and (root.shape or Shape.unchecked { 1 }) or shape)
  gather.write(caller, selection, values)
  values.storage.buffer:release()
end

--- `array[key] = value`.
---@param caller string
---@param array luacl.View
---@param key luacl.Array|table an Array, or a list that has one
---@param value any
function indexing.set(caller, array, key, value)
  local is_list = handle.peek(key) == nil
  local parsed = Key.parse(caller, array, is_list and key or { key })
  local first, source = parsed.arrays[1], assign.operand(caller, array, value)
  if first.view.dtype == BOOL and #parsed.arrays == 1 and (type(source) ~= "table" or source.number) then
    local slice = is_list and View.slice(caller, array, parsed.slices) or array
    masked_fill(caller, slice, first.view, first.sliced_axis, source)
  else
    local selection = is_list and select_by(caller, array, parsed) or select_rows(caller, array, first.view)
    indexing.assign(caller, selection, source)
  end
end

---@param array luacl.Array
---@param options? { per_axis?: boolean }
---@return luacl.Array ...
function indexing.nonzero(array, options)
  local caller = "array:nonzero"
  local source = handle.numbers(caller, array)
  local per_axis = check.options(caller, options, { per_axis = "boolean" }).per_axis
  local places = compact(lazy.coerce(caller, source, BOOL))
  local results = {}
  for axis, indices in ipairs(per_axis and Key.unravel(caller, places, source.shape) or { places }) do
    results[axis] = handle.wrap(indices)
  end
  return check.unpack(results)
end

return indexing
