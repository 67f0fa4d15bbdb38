--- Selection and assignment by mask and by index Array, and `nonzero`.

local assign = require "luacl.ops.assign"
local check = require "luacl.base.check"
local compact = require "luacl.ops.index.compact"
local element = require "luacl.graph.dtype"
local gather = require "luacl.ops.index.gather"
local move = require "luacl.engine.transfer"
local node = require "luacl.graph.node"
local object = require "luacl.engine.handle"
local ops = require "luacl.graph.primitives"
local record = require "luacl.engine.lazy"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local view = require "luacl.engine.view"
local write = require "luacl.engine.write"

local selecting = {}

local BOOL, unpack = element.named.bool, check.unpack

--- Checks that the Array `key` can pick from `array`, and gives it on that Array's queue.
---@param what string
---@param array luacl.View
---@param key luacl.Array
---@return luacl.View
local function read_key(what, array, key)
  local picker = object.view(what .. ": index", key)
  local kind = picker.element.kind
  if kind == "float" or kind == "blob" then
    local format = "an Array as an index must be of bool or an integer type, not %s; convert with :astype"
    check.fail(what, format, picker.element.name)
  elseif kind == "bool" and not shape.equal(picker.shape, { unpack(array.shape, 1, #picker.shape) }) then
    local format = "a mask of shape %s does not match the leading axes of shape %s"
    check.fail(what, format, shape.show(picker.shape), shape.show(array.shape))
  end
  return move.near(what, picker, array.home)
end

--- The rows that a mask or indices pick, none of which is out of range.
---@param what string
---@param array luacl.View
---@param picker luacl.View
---@return luacl.Selection
local function select_rows(what, array, picker)
  local is_mask = picker.element == BOOL
  local indices, leading =
    is_mask and compact.run(picker) or run.packed(picker, true), is_mask and #picker.shape or 1
  if not is_mask then
    gather.check(what, indices, array.shape)
  end
  local counts = shape.copy(indices.shape)
  for axis = leading + 1, #array.shape do
    counts[#counts + 1] = array.shape[axis]
  end
  return {
    array = array,
    indices = indices,
    leading = leading,
    shape = shape.new(what, counts),
    distinct = is_mask,
  }
end

--- `array[key]`.
---@param what string
---@param array luacl.View
---@param key luacl.Array
---@return luacl.View
function selecting.get(what, array, key)
  local picker = read_key(what, array, key)
  if picker.element == BOOL and #picker.shape == #array.shape then
    return compact.run(picker, array)
  end
  return gather.read(select_rows(what, array, picker))
end

--- `array[mask] = value` for one value, which needs no count and so does not wait.
---@param what string
---@param array luacl.View
---@param mask luacl.View
---@param value luacl.Operand
local function blend(what, array, mask, value)
  if #mask.shape < #array.shape then
    local counts = shape.copy(mask.shape)
    for axis = #counts + 1, #array.shape do
      counts[axis] = 1
    end
    mask = view.reshape(what, mask, counts)
  end
  local at, of = array.home, array.element
  run.view(array)
  local condition, chosen = record.operand(what, at, mask, BOOL), record.operand(what, at, value, of)
  write.assign(array, record.step(at, ops.where, of, array.shape, condition, chosen, record.node(array)))
end

--- `array[key] = value`.
---@param what string
---@param array luacl.View
---@param key luacl.Array
---@param value any
function selecting.set(what, array, key, value)
  local at, of = array.home, array.element
  local picker, source = read_key(what, array, key), assign.operand(what, array, value)
  if picker.element == BOOL and type(source) ~= "table" then
    blend(what, array, picker, source)
    return
  end
  local selection = select_rows(what, array, picker)
  local counts = selection.shape
  if
    type(source) == "table" and not shape.equal(shape.broadcast(what, counts, source.shape) or {}, counts)
  then
    check.fail(what, "shape %s does not broadcast to shape %s", shape.show(source.shape), shape.show(counts))
  end
  local root, held = record.operand(what, at, source, of), run.view(array)
  if counts.size == 0 then
    return
  elseif selection.indices.storage == held then
    selection.indices = run.aside(at, node.leaf(selection.indices), selection.indices.shape)
  end
  if root.storage and root.storage ~= held and root.packed and root.shape.size == counts.size then
    gather.write(what, selection, root)
    return
  end
  local is_single = not root.shape or root.shape.size == 1
  local values = run.aside(at, root, is_single and (root.shape or shape.unchecked { 1 }) or counts)
  gather.write(what, selection, values)
  values.storage.buffer:release()
end

---@param array luacl.Array
---@return luacl.Array
function selecting.nonzero(array)
  local what = "array:nonzero"
  local source = object.scalars(what, array)
  return object.wrap(compact.run(source.element == BOOL and source or record.convert(what, source, BOOL)))
end

return selecting
