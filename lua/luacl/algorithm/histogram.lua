--- Counts values in even bins.

local binning = require "luacl.algorithm.binning"
local check = require "luacl.check"
local core = require "luacl.core"
local element = require "luacl.array.element"
local move = require "luacl.array.move"
local object = require "luacl.array.object"
local reduce = require "luacl.array.reduce"
local run = require "luacl.array.run"
local shape = require "luacl.array.shape"
local source = require "luacl.algorithm.binning_source"

local named, launch, ceil = element.named, core.internal.launch, math.ceil

--- The most bins, and the most elements that one group counts: both are `int` in the kernel.
local MOST = 1073741824

---@param value number|boolean|string an element
---@return number
local function as_float(value)
  return (value == true and 1 or tonumber(value) or 0) + 0.0
end

--- The ends of a histogram, where those that are not given are the data's.
---@param what string
---@param data luacl.View
---@param options table<string, any>
---@return number
---@return number
local function ends(what, data, options)
  local found = {}
  for _, name in ipairs { "min", "max" } do
    local value = options[name] or data.shape.size > 0 and reduce[name](object.wrap(data))
    found[name] = (options[name] or data.shape.size > 0) and as_float(value) or nil
    if found[name] and found[name] - found[name] ~= 0 then
      local format = options[name] and "%s must be finite, not %s"
        or "the Array's %s is %s; give finite ends with the options min and max"
      check.fail(what, format, name, check.describe(value))
    end
  end
  local least = found.min or (found.max or 1) - 1
  local greatest = found.max or least + 1
  if least > greatest then
    check.fail(what, "min (%s) is above max (%s)", check.describe(least), check.describe(greatest))
  end
  return least, greatest
end

--- The edges of `bins` even bins, and how many bins there are to a unit.
---@param what string
---@param edges luacl.View to be filled
---@param least number
---@param greatest number
---@return number
local function fill_edges(what, edges, least, greatest)
  local of, bins = edges.element, edges.shape.size - 1
  if least == greatest then
    -- A half may be lost on a large number.
    local reach = math.max(0.5, math.abs(least) * bins * (of == named.float and 2 ^ -22 or 2 ^ -51))
    least, greatest = least - reach, greatest + reach
  end
  element.constant(what .. ": min", of, least)
  element.constant(what .. ": max", of, greatest)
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

---@param array luacl.Array
---@param bins? integer|table
---@param options? { min?: number, max?: number }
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
  local checked = check.options(what, options, { min = "number", max = "number" })
  local at, of, data = given.home, given.element, run.packed(given)
  local edge = of.kind == "float" and named[of.computed] or at.has_double and named.double or named.float
  local counts = binning.filled(at, named.long, shape.new(what, { bins }), 0)
  local edges = run.allocate(at, edge, shape.new(what, { bins + 1 }))
  local scale, count = fill_edges(what, edges, ends(what, data, checked)), data.shape.size
  if count > 0 then
    local room, group = binning.tally_room(at, 4), at.tuning.group
    room = bins <= room and room or 0
    local kernel = binning.find(at, { "histogram", of, room }, function()
      return source.histogram(of, edge, room, at.tuning)
    end)
    local chunk = ceil(count / binning.groups_for(at, count, room > 0 and bins or 0) / group) * group
    chunk = math.min(chunk, MOST)
    -- stylua: ignore
    launch(at.queue, kernel, ceil(count / chunk) * group, group,
      data.storage.buffer, data.offset, count, chunk, edges.storage.buffer, bins, scale,
      counts.storage.buffer)
  end
  binning.release_copy(data, given)
  return object.wrap(counts), object.wrap(edges)
end

return { histogram = histogram }
