--- Views of an Array's storage: slices, other shapes and other orders of axes.

local answer = require "luacl.base.printable"
local check = require "luacl.base.check"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"

local view = {}

--- Another view of the storage of `base`.
---@param base luacl.View
---@param counts luacl.Shape
---@param offset integer
---@param strides integer[]
---@return luacl.View
function view.of(base, counts, offset, strides)
  return {
    home = base.home,
    element = base.element,
    shape = counts,
    storage = base.storage,
    offset = offset,
    strides = strides,
  }
end

---@param what string
---@param base luacl.View
---@param axis integer
---@param given integer
local function out_of_range(what, base, axis, given)
  local format = "index %d is out of range 1 to %d, for axis %d of shape %s"
  check.fail(what, format, given, base.shape[axis], axis, shape.show(base.shape))
end

--- The first place, the count and the step of the range `{first, last, step}`.
---@param what string
---@param base luacl.View
---@param axis integer
---@param range table
---@return integer
---@return integer
---@return integer
local function read_range(what, base, axis, range)
  local length = base.shape[axis]
  if next(range) == nil then
    return 1, length, 1
  end
  for key in pairs(range) do
    if key ~= 1 and key ~= 2 and key ~= 3 then
      check.fail(what, "a range is {first, last, step}, but one has %s as a key", check.describe(key))
    end
  end
  local given_first = check.integer(what, "first", range[1])
  local given_last = check.integer(what, "last", range[2] == nil and given_first or range[2])
  local step = check.integer(what, "step", range[3] == nil and 1 or range[3])
  if step == 0 then
    check.fail(what, "the step is 0")
  end
  local first = given_first < 0 and length + 1 + given_first or given_first
  local last = given_last < 0 and length + 1 + given_last or given_last
  local count = math.max(0, math.floor((last - first) / step) + 1)
  -- An empty range may lie just outside, as {n + 1, n} and {1, 0} do.
  local slack = count == 0 and 1 or 0
  if first < 1 - slack or first > length + slack then
    out_of_range(what, base, axis, given_first)
  elseif last < 1 - slack or last > length + slack then
    out_of_range(what, base, axis, given_last)
  end
  return count > 0 and first or 1, count, count > 1 and step or 1
end

--- The part of `base` that `key` picks, and whether that is one element. Then its shape is {1}.
---@param what string
---@param base luacl.View
---@param key any an index, or a list of indices and ranges
---@return luacl.View
---@return boolean
function view.slice(what, base, key)
  if type(key) == "number" then
    key = { key }
  elseif not answer.is_plain(key) then
    check.mismatch(what, "an index, or a list of indices and ranges", key)
  end
  for position in pairs(key) do
    if type(position) ~= "number" or position < 1 or position > #key then
      check.fail(
        what,
        "expected a list of indices and ranges, got a table with %s as a key",
        check.describe(position)
      )
    end
  end
  if #key > #base.shape then
    check.fail(what, "%d indices are too many for shape %s", #key, shape.show(base.shape))
  end
  run.view(base)
  local counts, strides, offset = {}, {}, assert(base.offset)
  for axis, stride in ipairs(base.strides) do
    local item, length = key[axis], base.shape[axis]
    if axis > #key then
      counts[#counts + 1], strides[#strides + 1] = length, stride
    elseif answer.is_plain(item) then
      local first, count, step = read_range(what, base, axis, item)
      counts[#counts + 1], strides[#strides + 1], offset = count, stride * step, offset + (first - 1) * stride
    else
      local given = check.integer(what, "index", item)
      local index = given < 0 and length + 1 + given or given
      if index < 1 or index > length then
        out_of_range(what, base, axis, given)
      end
      offset = offset + (index - 1) * stride
    end
  end
  local single = #counts == 0
  return view.of(base, shape.new(what, single and { 1 } or counts), offset, single and { 1 } or strides),
    single
end

--- `count` places of an axis, from `first`.
---@param base luacl.View which has storage
---@param axis integer
---@param first integer
---@param count integer
---@return luacl.View
function view.narrow(base, axis, first, count)
  local counts = shape.copy(base.shape)
  counts[axis] = count
  return view.of(base, shape.unchecked(counts), base.offset + (first - 1) * base.strides[axis], base.strides)
end

---@param what string
---@param base luacl.View
---@param counts integer[] of which one may be -1
---@return luacl.View
function view.reshape(what, base, counts)
  local asked, free, known = shape.show(counts), nil, 1.0
  for axis, count in ipairs(counts) do
    if count == -1 and free then
      check.fail(what, "only one count may be -1, in %s", asked)
    end
    free, known = count == -1 and axis or free, known * math.abs(count)
  end
  if free and known > 0 then
    counts[free] = math.floor(base.shape.size / known)
    known = known * counts[free]
  end
  if known ~= base.shape.size or free and counts[free] < 0 then
    check.fail(
      what,
      "shape %s has %d elements, which do not make shape %s",
      shape.show(base.shape),
      base.shape.size,
      asked
    )
  end
  local packed, made = run.packed(base), shape.new(what, counts)
  return view.of(packed, made, packed.offset, made.strides)
end

--- `base` with its axes in the given `order`.
---@param what string
---@param base luacl.View
---@param order any[]
---@return luacl.View
function view.permute(what, base, order)
  local counts, axes, used = {}, {}, {}
  for at = 1, #base.shape do
    local axis = #order == #base.shape and shape.axis(what, base.shape, order[at])
    if not axis or used[axis] then
      check.fail(what, "the list must name each axis of shape %s once", shape.show(base.shape))
    end
    ---@cast axis integer
    counts[at], axes[at], used[axis] = base.shape[axis], axis, true
  end
  run.view(base)
  local strides = {}
  for at, axis in ipairs(axes) do
    strides[at] = base.strides[axis]
  end
  return view.of(base, shape.new(what, counts), base.offset, strides)
end

return view
