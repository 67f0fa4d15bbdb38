--- Counts values in even bins.

local binning = require "luacl.ops.binning"
local check = require "luacl.base.check"
local core = require "luacl.core"
local element = require "luacl.graph.dtype"
local exact = require "luacl.graph.exact"
local move = require "luacl.engine.transfer"
local object = require "luacl.engine.handle"
local reduce = require "luacl.ops.reduce"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local source = require "luacl.codegen.binning"

local named, launch, ceil = element.named, core.internal.launch, math.ceil

--- The most bins, and the most elements that one group counts: both are `int` in the kernel.
local MOST = 1073741824

--- The end `name` of a histogram: the option, or else the data's if it has any.
---@param what string
---@param data luacl.View
---@param options table<string, any>
---@param name "min"|"max"
---@return luacl.Number?
local function find_end(what, data, options, name)
  local value = options[name]
  if value ~= nil and type(value) ~= "number" and not (type(value) == "string" and value:find "^%-?%d+$") then
    check.mismatch(what .. ": " .. name, "a number", value)
  elseif value == nil and data.shape.size == 0 then
    return nil
  end
  value = value or reduce[name](object.wrap(data))
  value = value == true and 1 or value or 0
  if tonumber(value) * 0 ~= 0 then
    local format = options[name] and "%s must be finite, not %s"
      or "the Array's %s is %s; give finite ends with the options min and max"
    check.fail(what, format, name, check.describe(value))
  end
  return value
end

---@param what string
---@param data luacl.View
---@param options table<string, any>
---@return luacl.Number
---@return luacl.Number
local function ends(what, data, options)
  local least, greatest = find_end(what, data, options, "min"), find_end(what, data, options, "max")
  if least and greatest and exact.less(greatest, least) then
    check.fail(what, "min (%s) is above max (%s)", check.describe(least), check.describe(greatest))
  end
  least = least or tonumber(greatest or 1) - 1.0
  return least, greatest or tonumber(least) + 1.0
end

--- Whether the type of the edges holds an end, and each integer near it.
---@param edge luacl.Element
---@param value luacl.Number
---@return boolean
local function is_precise(edge, value)
  local number = tonumber(value) + 0.0
  return math.abs(number) < 2 ^ exact.PRECISION[edge.name] and edge.type(number).value == number
end

--- The value of the edges' type that is nearest to `value` among those not on its inner side.
---@param edge luacl.Element
---@param value luacl.Number
---@param outwards integer -1 for the lower end, and 1 for the upper
---@return number
local function round_outwards(edge, value, outwards)
  local nearest = edge.type(tonumber(value)).value
  local is_inside = outwards < 0 and exact.less(value, nearest) or outwards > 0 and exact.less(nearest, value)
  -- This is more than half of the gap to the next value, and less than one and a half.
  local gap = math.abs(nearest) * 1.25 * 2 ^ -exact.PRECISION[edge.name]
  return is_inside and edge.type(nearest + outwards * gap).value or nearest
end

--- The outer edges for two ends. Those for integers leave out none that lies between the ends.
---@param what string
---@param of luacl.Element
---@param edges luacl.View
---@param least luacl.Number
---@param greatest luacl.Number
---@return number first
---@return number last
local function outer_edges(what, of, edges, least, greatest)
  local edge, bins = edges.element, edges.shape.size - 1
  local first, last = tonumber(least) + 0.0, tonumber(greatest) + 0.0
  local are_equal = first == last
  if are_equal then
    -- A half may be lost on a large number.
    local reach = math.max(0.5, math.abs(first) * bins * 2 ^ (2 - exact.PRECISION[edge.name]))
    first, last = first - reach, last + reach
  end
  element.constant(what .. ": min", edge, first)
  element.constant(what .. ": max", edge, last)
  if are_equal or of.kind == "float" then
    return first, last
  end
  return round_outwards(edge, least, -1), round_outwards(edge, greatest, 1)
end

--- The edges of `bins` even bins, and how many bins there are to a unit.
---@param what string
---@param edges luacl.View to be filled
---@param least number
---@param greatest number
---@return number
local function fill_edges(what, edges, least, greatest)
  local of, bins = edges.element, edges.shape.size - 1
  local scale = greatest - least == math.huge and 2 or 1
  local host, step = core.host(of.type, bins + 1), (greatest / scale - least / scale) / bins
  host[1] = least
  for bin = 1, bins do
    host[bin + 1] = bin < bins and (least / scale + bin * step) * scale or greatest
    if host[bin + 1] <= host[bin] then
      local format = "%s cannot hold the edges of %d even bins from %s to %s"
      check.fail(what, format, of.name, bins, check.describe(least), check.describe(greatest))
    end
  end
  move.upload(edges, host, true)
  return math.min(1 / step / scale, of == named.float and 3e38 or 1e308)
end

--- The least and greatest integer to count, where the outer edges cannot tell: an empty list if they can,
--- and nil if there is none to count.
---@param of luacl.Element
---@param edge luacl.Element
---@param least luacl.Number
---@param greatest luacl.Number
---@return luacl.Number[]?
local function integer_bounds(of, edge, least, greatest)
  if of.kind == "float" or is_precise(edge, least) and is_precise(edge, greatest) then
    return {}
  end
  local _, low = exact.bracket(of, least)
  local high = exact.bracket(of, greatest)
  return low and high and { low, high }
end

---@param array luacl.Array
---@param bins? integer|table
---@param options? { min?: number|string, max?: number|string }
---@return luacl.Array counts
---@return luacl.Array edges
local function histogram(array, bins, options)
  local what = "array:histogram"
  local given = object.scalars(what, array)
  if type(bins) == "table" and options == nil and object.peek(bins) == nil and rawget(bins, 1) == nil then
    bins, options = nil, bins
  end
  bins = check.integer(what, "bins", bins == nil and 10 or bins, 1)
  if bins > MOST then
    check.fail(what, "%d bins are more than the limit of 2^30", bins)
  elseif type(options) == "table" and rawget(options, 1) ~= nil then
    check.fail(what, "the ends go by name, as in {min = 0, max = 1}")
  end
  local checked = check.options(what, options, { min = "any", max = "any" })
  local at, of, data = given.home, given.element, run.packed(given)
  local edge = of.kind == "float" and named[of.computed] or at.has_double and named.double or named.float
  local counts = binning.filled(at, named.long, shape.new(what, { bins }), 0)
  local edges = run.allocate(at, edge, shape.new(what, { bins + 1 }))
  local least, greatest = ends(what, data, checked)
  local first, last = outer_edges(what, of, edges, least, greatest)
  local scale, count = fill_edges(what, edges, first, last), data.shape.size
  if not exact.less(least, greatest) then
    least, greatest = first, last
  end
  local bounds = integer_bounds(of, edge, least, greatest)
  if count > 0 and bounds then
    local room, group = binning.tally_room(at, 4), at.tuning.group
    room = bins <= room and room or 0
    local kernel = binning.find(at, { "histogram", of, room, #bounds }, function()
      return source.histogram(of, edge, room, #bounds > 0, at.tuning)
    end)
    local chunk = ceil(count / binning.groups_for(at, count, room > 0 and bins or 0) / group) * group
    chunk = math.min(chunk, MOST)
    -- stylua: ignore
    launch(at.queue, kernel, ceil(count / chunk) * group, group,
      data.storage.buffer, data.offset, count, chunk, edges.storage.buffer, bins, scale,
      counts.storage.buffer, check.unpack(bounds))
  end
  binning.release_copy(data, given)
  return object.wrap(counts), object.wrap(edges)
end

return { histogram = histogram }
