--- Finds the positions of values in a sorted Array.

local DType = require "luacl.graph.dtype"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local exact = require "luacl.graph.exact"
local generator = require "luacl.codegen.searchsorted"
local handle = require "luacl.engine.handle"
local layout = require "luacl.graph.layout"
local transfer = require "luacl.engine.transfer"

local ONE = Shape.unchecked { 1 }

---@param array luacl.Array
---@param values luacl.Array|number|boolean|string
---@param options? { side?: "left"|"right" }
---@return luacl.Array|integer
local function searchsorted(array, values, options)
  local caller = "array:searchsorted"
  local sorted = handle.scalars(caller, array)
  local operand = handle.operand(caller .. ": values", values)
  local side = check.options(caller, options, { side = "string" }).side or "left"
  local stream = sorted.stream
  if side ~= "left" and side ~= "right" then
    check.mismatch(caller .. ": side", '"left" or "right"', side)
  elseif #sorted.shape ~= 1 then
    check.fail(caller, "expected an Array of one axis, got shape %s", Shape.show(sorted.shape))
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
