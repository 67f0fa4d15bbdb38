--- Finds the places of values in a sorted Array.

local binning = require "luacl.ops.binning"
local check = require "luacl.base.check"
local core = require "luacl.core"
local element = require "luacl.graph.dtype"
local exact = require "luacl.graph.exact"
local home = require "luacl.engine.stream"
local layout = require "luacl.graph.layout"
local move = require "luacl.engine.transfer"
local object = require "luacl.engine.handle"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local source = require "luacl.codegen.binning"
local storage = require "luacl.engine.storage"

local named, launch, ceil, ONE = element.named, core.internal.launch, math.ceil, shape.unchecked { 1 }

---@param array luacl.Array
---@param values luacl.Array|number|boolean|string
---@param options? { side?: "left"|"right" }
---@return luacl.Array|integer
local function searchsorted(array, values, options)
  local what = "array:searchsorted"
  local sorted, given = object.scalars(what, array), object.operand(what .. ": values", values)
  local at, side = sorted.home, check.options(what, options, { side = "string" }).side or "left"
  if side ~= "left" and side ~= "right" then
    check.mismatch(what .. ": side", '"left" or "right"', side)
  elseif #sorted.shape ~= 1 then
    check.fail(what, "expected an Array of one axis, got shape %s", shape.show(sorted.shape))
  end
  local wanted
  if type(given) == "table" then
    element.check_scalar(what, given.element)
    wanted = run.packed(move.near(what, given, at))
    home.check_supports(what, at, wanted.element)
  else
    -- A value that the type lacks goes just before the next one that it holds.
    local value = given == true and 1 or given or 0 ---@cast value luacl.Number
    local _, above, holds = exact.bracket(sorted.element, value)
    if not above then
      return sorted.shape[1] + 1
    end
    side = holds and side or "left"
    wanted = binning.filled(at, sorted.element, ONE, above)
  end
  local places, count = run.allocate(at, named.long, wanted.shape), wanted.shape.size
  storage.sync(run.view(sorted), at, false)
  if count > 0 then
    local index, tuning = layout.index_type(0, { sorted }), at.tuning
    local kernel = binning.find(at, { "search", sorted.element, wanted.element, side, index }, function()
      return source.search(sorted.element, wanted.element, side, index, tuning)
    end)
    local items = ceil(count / (tuning.group * tuning.binning.search_span)) * tuning.group
    -- stylua: ignore
    launch(at.queue, kernel, items, tuning.group,
      sorted.storage.buffer, sorted.offset, sorted.strides[1], sorted.shape[1],
      wanted.storage.buffer, wanted.offset, count, places.storage.buffer)
  end
  binning.release_copy(wanted, given)
  return type(given) == "table" and object.wrap(places) or move.element(places, 0)
end

return { searchsorted = searchsorted }
