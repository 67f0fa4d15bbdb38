--- Finds the places of values in a sorted Array.

local binning = require "luacl.algorithm.binning"
local check = require "luacl.check"
local core = require "luacl.core"
local element = require "luacl.array.element"
local home = require "luacl.array.home"
local layout = require "luacl.array.layout"
local move = require "luacl.array.move"
local object = require "luacl.array.object"
local run = require "luacl.array.run"
local shape = require "luacl.array.shape"
local source = require "luacl.algorithm.binning_source"
local storage = require "luacl.array.storage"

local named, launch, ceil, ONE = element.named, core.internal.launch, math.ceil, shape.unchecked { 1 }

--- Restates the search for a Lua value as one with the same answer, for a value that a type holds.
---@param what string
---@param of luacl.Element of the sorted Array
---@param value number|boolean|string
---@param side string
---@return luacl.Element common
---@return number|string|nil value nil if it lies beyond every element
---@return string side then the end at which it lies
local function restate(what, of, value, side)
  local common = (of.kind == "float" or of == named.ulong) and of or named.long
  if of.kind ~= "float" and type(value) == "number" and value % 1 > 0 then
    value, side = math.ceil(value), "left"
  end
  local fits, constant = pcall(element.constant, what, common, value)
  if fits then
    return common, constant, side
  end
  local is_low = tonumber(value) < 0
  if of.kind == "float" then
    return common, is_low and -math.huge or math.huge, is_low and "right" or "left"
  end
  return common, nil, is_low and "left" or "right"
end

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
  local common, wanted
  if type(given) == "table" then
    element.check_scalar(what, given.element)
    common = element.promote(sorted.element, given.element)
    home.check_supports(what, at, common)
    wanted = run.packed(move.near(what, given, at))
  else
    local value
    common, value, side = restate(what, sorted.element, given --[[@as number]], side)
    if not value then
      return side == "left" and 1 or sorted.shape[1] + 1
    end
    wanted = binning.filled(at, common, ONE, value)
  end
  local places, count = run.allocate(at, named.long, wanted.shape), wanted.shape.size
  storage.sync(run.view(sorted), at, false)
  if count > 0 then
    local index, tuning = layout.index_type(0, { sorted }), at.tuning
    local kernel = binning.find(
      at,
      { "search", sorted.element, wanted.element, common, side, index },
      function()
        return source.search(sorted.element, wanted.element, common, side, index, tuning)
      end
    )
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
