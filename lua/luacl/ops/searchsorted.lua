--- Finds the positions of values in a sorted Array.

local DType = require "luacl.graph.dtype"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local exact = require "luacl.graph.exact"
local gather = require "luacl.ops.index.gather"
local generator = require "luacl.codegen.searchsorted"
local handle = require "luacl.engine.handle"
local layout = require "luacl.graph.layout"
local transfer = require "luacl.engine.transfer"

local ONE = Shape.unchecked { 1 }

--- The elements of `source` in the order of the indices `sorter`.
---@param caller string
---@param source luacl.View
---@param sorter any
---@return luacl.View
local function in_order(caller, source, sorter)
  local indices = gather.read_integers(caller, source.stream, sorter)
  if not Shape.equal(indices.shape, source.shape) then
    check.fail(caller, "expected shape %s, got %s", Shape.show(source.shape), Shape.show(indices.shape))
  end
  return gather.along(caller, source, gather.checked(caller, indices, source.shape, 1), 1)
end

---@param array luacl.Array
---@param values luacl.Array|number|boolean|string
---@param options? { side?: "left"|"right", sorter?: luacl.Array }
---@return luacl.Array|integer
local function searchsorted(array, values, options)
  local caller = "array:searchsorted"
  local sorted = handle.scalars(caller, array)
  local operand = handle.operand(caller .. ": values", values)
  options = check.options(caller, options, { side = "string", sorter = "any" })
  local stream, side = sorted.stream, options.side or "left"
  if side ~= "left" and side ~= "right" then
    check.mismatch(caller .. ": side", '"left" or "right"', side)
  elseif #sorted.shape ~= 1 then
    check.fail(caller, "expected an Array of one axis, got shape %s", Shape.show(sorted.shape))
  elseif options.sorter ~= nil then
    sorted = in_order(caller .. ": sorter", sorted, options.sorter)
  end
  local needles
  if type(operand) == "table" then
    DType.check_scalar(caller, operand.dtype)
    needles = eval.packed(transfer.near(caller, operand, stream))
    stream:check_supports(caller, needles.dtype)
  else
    -- A value that the type lacks goes just before the next one that it holds.
    local value = operand == true and 1 or operand or 0 ---@cast value luacl.Number
    local _, above, holds = exact.bracket(sorted.dtype, value)
    if not above then
      return sorted.shape[1] + 1
    end
    side = holds and side or "left"
    needles = eval.aside(stream, Node.constant(sorted.dtype, above), ONE)
  end
  local positions = eval.allocate(stream, DType.named.long, needles.shape)
  Storage.sync(eval.view(sorted), stream, false)
  if needles.shape.size > 0 then
    local index = layout.index_type(0, { sorted })
    local spec = { sorted = sorted.dtype, values = needles.dtype, side = side, index = index }
    stream:launch(stream:kernels(generator, spec).run, {
      sorted = sorted.storage.buffer,
      offset = sorted.offset,
      stride = sorted.strides[1],
      n = sorted.shape[1],
      values = needles.storage.buffer,
      start = needles.offset,
      count = needles.shape.size,
      out = positions.storage.buffer,
    })
  end
  eval.release_copy(needles, operand)
  return type(operand) == "table" and not operand.number and handle.wrap(positions)
    or transfer.element(positions, 0)
end

return { searchsorted = searchsorted }
