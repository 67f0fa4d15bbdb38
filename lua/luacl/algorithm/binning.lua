--- Finds the bins of values, counts them, and adds into them.

local assign = require "luacl.array.assign"
local check = require "luacl.check"
local core = require "luacl.core"
local element = require "luacl.array.element"
local home = require "luacl.array.home"
local layout = require "luacl.array.layout"
local move = require "luacl.array.move"
local node = require "luacl.array.node"
local object = require "luacl.array.object"
local record = require "luacl.array.record"
local reduce = require "luacl.array.reduce"
local run = require "luacl.array.run"
local schedule = require "luacl.array.schedule"
local shape = require "luacl.array.shape"
local source = require "luacl.algorithm.binning_source"
local storage = require "luacl.array.storage"
local view = require "luacl.array.view"

---@class luacl.BinningTuning
---@field search_span integer values that a work-item searches for
---@field search_ways integer how many of them at once
---@field tally_bytes integer the local memory in which a group counts or adds
---@field chunk integer the fewest elements that are worth a group
---@field groups_per_unit integer

local named, launch, ceil, floor = element.named, core.internal.launch, math.ceil, math.floor
local ONE = shape.unchecked { 1 }
--- The most bins, and the most elements that one group counts: both are `int` in the kernel.
local MOST = 1073741824

local binning = {}

--- The kernel that `make` renders, kept under the keys that decide it.
---@param at luacl.Home
---@param keys any[]
---@param make fun(): string
---@return any
local function find(at, keys, make)
  local form = schedule.follow(at.forms, binning)
  for _, key in ipairs(keys) do
    form = schedule.follow(form, key)
  end
  form.kernel = form.kernel or home.build(at, make()).run
  return form.kernel
end

---@param what string
---@param of luacl.View
---@return luacl.View
local function scalars(what, of)
  if of.element.kind == "blob" then
    check.fail(what, "an Array of %s has no arithmetic; only scalar types have", of.element.name)
  end
  return of
end

---@param at luacl.Home
---@param of luacl.Element
---@param counts luacl.Shape
---@param value number|string
---@return luacl.View
local function filled(at, of, counts, value)
  local made = run.allocate(at, of, counts)
  run.into(at, node.constant(of, value), made)
  return made
end

--- Frees `used` if it is a copy that was made from `given`.
---@param used luacl.View
---@param given? luacl.Operand
local function release_copy(used, given)
  if type(given) ~= "table" or used.storage ~= given.storage then
    used.storage.buffer:release()
  end
end

--- How many items of `bytes` fit in a group's tally.
---@param at luacl.Home
---@param bytes integer
---@return integer
local function tally_room(at, bytes)
  return floor(math.min(at.tuning.binning.tally_bytes, at.local_memory / 2) / bytes)
end

--- How many groups share `count` elements, if each should have at least `least`.
---@param at luacl.Home
---@param count integer
---@param least integer
---@return integer
local function groups_for(at, count, least)
  local sizes = at.tuning.binning
  return math.min(ceil(count / math.max(sizes.chunk, least)), at.tuning.units * sizes.groups_per_unit)
end

--- The type in which a Lua value is compared with elements: theirs if they are floats, else a wide one.
---@param at luacl.Home
---@param of luacl.Element
---@param value number|boolean|string
---@return luacl.Element
local function compared_as(at, of, value)
  if of.kind == "float" then
    return of
  elseif type(value) == "number" and (value % 1 ~= 0 or math.abs(value + 0.0) > 2 ^ 63) then
    return at.has_double and named.double or named.float
  end
  return of == named.ulong and of or named.long
end

---@param array luacl.Array
---@param values luacl.Array|number|boolean|string
---@param options? { side?: "left"|"right" }
---@return luacl.Array|integer
function binning.searchsorted(array, values, options)
  local what = "array:searchsorted"
  local sorted, given = scalars(what, object.view(what, array)), object.operand(what .. ": values", values)
  local at, side = sorted.home, check.options(what, options, { side = "string" }).side or "left"
  if side ~= "left" and side ~= "right" then
    check.mismatch(what .. ": side", '"left" or "right"', side)
  elseif #sorted.shape ~= 1 then
    check.fail(what, "expected an Array of one axis, got shape %s", shape.show(sorted.shape))
  end
  local common, wanted
  if type(given) == "table" then
    common = element.promote(sorted.element, scalars(what, given).element)
    home.check_supports(what, at, common)
    wanted = run.packed(move.near(what, given, at))
  else
    common = compared_as(at, sorted.element, given --[[@as number]])
    wanted = filled(at, common, ONE, element.constant(what, common, given))
  end
  local places, count = run.allocate(at, named.long, wanted.shape), wanted.shape.size
  storage.sync(run.view(sorted), at, false)
  if count > 0 then
    local index, tuning = layout.index_type(0, { sorted }), at.tuning
    local kernel = find(at, { "search", sorted.element, wanted.element, common, side, index }, function()
      return source.search(sorted.element, wanted.element, common, side, index, tuning)
    end)
    local items = ceil(count / (tuning.group * tuning.binning.search_span)) * tuning.group
    -- stylua: ignore
    launch(at.queue, kernel, items, tuning.group,
      sorted.storage.buffer, sorted.offset, sorted.strides[1], sorted.shape[1],
      wanted.storage.buffer, wanted.offset, count, places.storage.buffer)
  end
  release_copy(wanted, given)
  return type(given) == "table" and object.wrap(places) or move.element(places, 0)
end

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
  local host, step = core.host(of.type, bins + 1), (greatest - least) / bins
  host[1] = least
  for bin = 1, bins do
    host[bin + 1] = bin < bins and least + bin * step or greatest
    if host[bin + 1] <= host[bin] or step == math.huge then
      local format = "%s cannot hold the edges of %d even bins from %s to %s"
      check.fail(what, format, of.name, bins, check.describe(least), check.describe(greatest))
    end
  end
  move.upload(edges, host, true)
  return math.min(1 / step, of == named.float and 3e38 or 1e308)
end

---@param array luacl.Array
---@param bins? integer
---@param options? { min?: number, max?: number }
---@return luacl.Array counts
---@return luacl.Array edges
function binning.histogram(array, bins, options)
  local what = "array:histogram"
  local given = scalars(what, object.view(what, array))
  bins = check.integer(what, "bins", bins == nil and 10 or bins, 1)
  if bins > MOST then
    check.fail(what, "%d bins are more than the limit of 2^30", bins)
  elseif type(options) == "table" and rawget(options, 1) ~= nil then
    check.fail(what, "the ends go by name, as in {min = 0, max = 1}")
  end
  local checked = check.options(what, options, { min = "number", max = "number" })
  local at, of, data = given.home, given.element, run.packed(given)
  local edge = of.kind == "float" and named[of.computed] or at.has_double and named.double or named.float
  local counts = filled(at, named.long, shape.new(what, { bins }), 0)
  local edges = run.allocate(at, edge, shape.new(what, { bins + 1 }))
  local scale, count = fill_edges(what, edges, ends(what, data, checked)), data.shape.size
  if count > 0 then
    local room, group = tally_room(at, 4), at.tuning.group
    room = bins <= room and room or 0
    local kernel = find(at, { "histogram", of, room }, function()
      return source.histogram(of, edge, room, at.tuning)
    end)
    local chunk = ceil(count / groups_for(at, count, room > 0 and bins or 0) / group) * group
    chunk = math.min(chunk, MOST)
    -- stylua: ignore
    launch(at.queue, kernel, ceil(count / chunk) * group, group,
      data.storage.buffer, data.offset, count, chunk, edges.storage.buffer, bins, scale,
      counts.storage.buffer)
  end
  release_copy(data, given)
  return object.wrap(counts), object.wrap(edges)
end

--- Raises if an index names no row of `counts`.
---@param what string
---@param indices luacl.View which is not empty
---@param counts luacl.Shape
local function check_indices(what, indices, counts)
  local array = object.wrap(indices)
  local least, greatest = reduce.min(array), reduce.max(array)
  local stray = tonumber(greatest) > counts[1] and greatest
    or tonumber(least) < -counts[1] and least
    or not reduce.all(array) and 0
  if stray then
    stray = type(stray) == "number" and ("%d"):format(stray) or stray
    check.fail(
      what,
      "index %s is out of range 1 to %d, for axis 1 of shape %s",
      stray,
      counts[1],
      shape.show(counts)
    )
  end
end

--- What an `index_add` adds, as packed data of type `of`: one value for all, or one for each of `counts`.
---@param what string
---@param at luacl.Home
---@param given luacl.Operand
---@param of luacl.Element
---@param counts luacl.Shape
---@return luacl.View
local function addends(what, at, given, of, counts)
  if type(given) ~= "table" then
    return filled(at, of, ONE, element.constant(what, of, given))
  elseif not shape.equal(shape.broadcast(what, counts, given.shape) or {}, counts) then
    local format = "values of shape %s do not broadcast to shape %s, which is a row for each index"
    check.fail(what, format, shape.show(given.shape), shape.show(counts))
  elseif given.element == of and (given.shape.size == counts.size or given.shape.size == 1) then
    return run.packed(move.near(what, given, at))
  end
  local spread = run.allocate(at, of, given.shape.size == 1 and given.shape or counts)
  assign.set(what, spread, record.briefly(given))
  return spread
end

--- How an `index_add` runs.
---@class luacl.AddPlan: luacl.Adding
---@field parts? integer how many copies of the result are added into
---@field items? integer
---@field group? integer
---@field sizes? integer[] the kernel's last arguments

--- Without atomics, the work is shared out by chunks of indices, and by rows where that gives too few parts.
---@param at luacl.Home
---@param plan luacl.AddPlan
---@param size integer the result's
---@param width integer a row's
---@param count integer of indices
local function plan_owned(at, plan, size, width, count)
  local least = at.tuning.binning.chunk
  local chunk = ceil(math.max(least, 16 * size) / width)
  local parts = ceil(count / chunk)
  local owners = math.min(ceil(at.tuning.units / parts), ceil(count * width / least), floor(size / width))
  plan.parts, plan.items, plan.group, plan.sizes = parts, parts * owners, 1, { chunk, owners }
end

--- With atomics, a small result is first added up in each group, in as many copies as fit.
---@param at luacl.Home
---@param plan luacl.AddPlan
---@param size integer
---@param work integer
local function plan_atomic(at, plan, size, work)
  local room, copies, group = tally_room(at, plan.total.size), 1, at.tuning.group
  while 2 * copies <= group and 2 * copies * size <= room do
    copies = 2 * copies
  end
  plan.room, plan.native = size <= room and room or 0, at.tuning.ptx
  plan.parts, plan.items, plan.group, plan.sizes = 1, groups_for(at, work, 0) * group, group, { copies }
end

--- `base` with `values` added at `indices`, in a type of at least 4 bytes.
---@param what string
---@param base luacl.View which is not empty
---@param indices luacl.View packed, and not empty
---@param values luacl.View packed
---@return luacl.View
local function add_rows(what, base, indices, values)
  local at, of, size, rows, count =
    base.home, values.element, base.shape.size, base.shape[1], indices.shape.size
  local total, width =
    of.size >= 4 and of or of.kind == "float" and named.float or named.int, floor(size / rows)
  local plan = { total = total, indices = indices.element, values = of } ---@type luacl.AddPlan
  if at.tuning.kind == "gpu" and (total.size == 4 or at.queue.device:has "cl_khr_int64_base_atomics") then
    plan_atomic(at, plan, size, count * width)
  else
    plan_owned(at, plan, size, width, count)
  end
  local kernel = find(at, { "add", of, indices.element, plan.room or "owned" }, function()
    return source.add(plan, at.tuning)
  end)
  local counts = shape.unchecked { plan.parts, size }
  local sums = plan.parts > 1 and filled(at, total, counts, 0) or run.allocate(at, total, counts)
  local first, strayed = view.of(sums, base.shape, 0, base.shape.strides), filled(at, named.int, ONE, 0)
  assign.set(what, first, record.briefly(base))
  -- stylua: ignore
  launch(at.queue, kernel, plan.items, plan.group,
    sums.storage.buffer, rows, width, indices.storage.buffer, indices.offset, count,
    values.storage.buffer, values.offset, values.shape.size > 1 and 1 or 0, strayed.storage.buffer,
    check.unpack(plan.sizes))
  if move.element(strayed, 0) ~= 0 then
    check_indices(what, indices, base.shape)
  end
  release_copy(strayed)
  if plan.parts == 1 then
    return first
  end
  local joined = object.view(what, reduce.sum(object.wrap(sums), 1))
  release_copy(sums)
  return view.reshape(what, joined, shape.copy(base.shape))
end

---@param array luacl.Array
---@param indices luacl.Array
---@param values luacl.Array|number|boolean|string
---@return luacl.Array
function binning.index_add(array, indices, values)
  local what = "array:index_add"
  local base, places = scalars(what, object.view(what, array)), object.view(what .. ": indices", indices)
  local at, given = base.home, object.operand(what .. ": values", values)
  if places.element.kind ~= "int" and places.element.kind ~= "uint" then
    check.fail(what, "indices must be integers, not %s; convert with :astype", places.element.name)
  end
  local of = type(given) == "table" and element.promote(base.element, scalars(what, given).element)
    or element.with_value(base.element, given --[[@as number]])
  home.check_supports(what, at, of)
  local counts = shape.copy(places.shape)
  for axis = 2, #base.shape do
    counts[#counts + 1] = base.shape[axis]
  end
  local added = addends(what, at, given, of, shape.new(what, counts))
  local packed, result = run.packed(move.near(what, places, at)), nil
  if packed.shape.size > 0 and base.shape.size > 0 then
    result = add_rows(what, base, packed, added)
  elseif packed.shape.size > 0 then
    check_indices(what, packed, base.shape)
  end
  release_copy(added, given)
  release_copy(packed, places)
  return object.wrap(result and result.element == of and result or record.convert(what, result or base, of))
end

return binning
