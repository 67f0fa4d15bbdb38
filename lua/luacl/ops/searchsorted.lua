--- Finds the places of values in a sorted Array.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local binning = require "luacl.ops.binning"
local check = require "luacl.base.check"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"
local exact = require "luacl.graph.exact"
local handle = require "luacl.engine.handle"
local layout = require "luacl.graph.layout"
local source = require "luacl.codegen.binning"
local transfer = require "luacl.engine.transfer"

local named, launch, ceil, ONE = DType.named, core.internal.launch, math.ceil, Shape.unchecked { 1 }

---@param array luacl.Array
---@param values luacl.Array|number|boolean|string
---@param options? { side?: "left"|"right" }
---@return luacl.Array|integer
local function searchsorted(array, values, options)
  local caller = "array:searchsorted"
  local sorted, given = handle.scalars(caller, array), handle.operand(caller .. ": values", values)
  local stream, side = sorted.stream, check.options(caller, options, { side = "string" }).side or "left"
  if side ~= "left" and side ~= "right" then
    check.mismatch(caller .. ": side", '"left" or "right"', side)
  elseif #sorted.shape ~= 1 then
    check.fail(caller, "expected an Array of one axis, got shape %s", Shape.show(sorted.shape))
  end
  local wanted
  if type(given) == "table" then
    DType.check_scalar(caller, given.dtype)
    wanted = eval.packed(transfer.near(caller, given, stream))
    stream:check_supports(caller, wanted.dtype)
  else
    -- A value that the type lacks goes just before the next one that it holds.
    local value = given == true and 1 or given or 0 ---@cast value luacl.Number
    local _, above, holds = exact.bracket(sorted.dtype, value)
    if not above then
      return sorted.shape[1] + 1
    end
    side = holds and side or "left"
    wanted = binning.filled(stream, sorted.dtype, ONE, above)
  end
  local places, count = eval.allocate(stream, named.long, wanted.shape), wanted.shape.size
  Storage.sync(eval.view(sorted), stream, false)
  if count > 0 then
    local index, target = layout.index_type(0, { sorted }), stream.target
    local kernel = binning.find(stream, { "search", sorted.dtype, wanted.dtype, side, index }, function()
      return source.search(sorted.dtype, wanted.dtype, side, index, target)
    end)
    local items = ceil(count / (target.group * target.binning.search_span)) * target.group
    -- stylua: ignore
    launch(stream.queue, kernel, items, target.group,
      sorted.storage.buffer, sorted.offset, sorted.strides[1], sorted.shape[1],
      wanted.storage.buffer, wanted.offset, count, places.storage.buffer)
  end
  binning.release_copy(wanted, given)
  return type(given) == "table" and handle.wrap(places) or transfer.read_element(places, 0)
end

return { searchsorted = searchsorted }
