--- Selection and assignment by mask and by index Array, and `nonzero`.

local DType = require "luacl.graph.dtype"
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
local transfer = require "luacl.engine.transfer"
local write = require "luacl.engine.write"

local indexing = {}

local BOOL = DType.named.bool

--- Checks that the Array `key` can pick from `array`, and gives it on that Array's queue.
---@param caller string
---@param array luacl.View
---@param key luacl.Array
---@return luacl.View
local function read_key(caller, array, key)
  local index = handle.view(caller .. ": index", key)
  local kind = index.dtype.kind
  if kind == "float" or kind == "complex" or kind == "opaque" then
    local format = "an Array as an index must be of bool or an integer type, not %s; convert with :astype"
    check.fail(caller, format, index.dtype.name)
  elseif kind == "bool" and not Shape.equal(index.shape, { check.unpack(array.shape, 1, #index.shape) }) then
    local format = "a mask of shape %s does not match the leading axes of shape %s"
    check.fail(caller, format, Shape.show(index.shape), Shape.show(array.shape))
  end
  return transfer.near(caller, index, array.stream)
end

--- The rows that a mask or indices pick, none of which is out of range.
---@param caller string
---@param array luacl.View
---@param index luacl.View
---@return luacl.Selection
local function select_rows(caller, array, index)
  local is_mask = index.dtype == BOOL
  local indices = is_mask and compact(index) or eval.packed(index, true)
  local leading = is_mask and #index.shape or 1
  if not is_mask and array.stream.trace then
    indices = array.stream.trace:checked_rows(caller, indices, array.shape)
  elseif not is_mask then
    gather.check_range(caller, indices, array.shape)
  end
  local shape = Shape.copy(indices.shape)
  for axis = leading + 1, #array.shape do
    shape[#shape + 1] = array.shape[axis]
  end
  return {
    array = array,
    indices = indices,
    leading = leading,
    shape = Shape.new(caller, shape),
    distinct = is_mask,
  }
end

--- `array[key]`.
---@param caller string
---@param array luacl.View
---@param key luacl.Array
---@return luacl.View
function indexing.get(caller, array, key)
  local index = read_key(caller, array, key)
  if index.dtype == BOOL and #index.shape == #array.shape then
    return compact(index, array)
  end
  return gather.read(select_rows(caller, array, index))
end

--- `array[mask] = value` for one value, which needs no count and so does not wait.
---@param caller string
---@param array luacl.View
---@param mask luacl.View
---@param value luacl.Operand
local function masked_fill(caller, array, mask, value)
  if #mask.shape < #array.shape then
    local shape = Shape.copy(mask.shape)
    for axis = #shape + 1, #array.shape do
      shape[axis] = 1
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

--- `array[key] = value`.
---@param caller string
---@param array luacl.View
---@param key luacl.Array
---@param value any
function indexing.set(caller, array, key, value)
  local stream, dtype = array.stream, array.dtype
  local index = read_key(caller, array, key)
  local source = assign.operand(caller, array, value)
  if index.dtype == BOOL and (type(source) ~= "table" or source.number) then
    masked_fill(caller, array, index, source)
    return
  end
  local selection = select_rows(caller, array, index)
  local shape = selection.shape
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

---@param array luacl.Array
---@return luacl.Array
function indexing.nonzero(array)
  local caller = "array:nonzero"
  local source = handle.numbers(caller, array)
  return handle.wrap(compact(source.dtype == BOOL and source or lazy.convert(caller, source, BOOL)))
end

return indexing
