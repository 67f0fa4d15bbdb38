--- Views of an Array's storage: slices, other shapes and other orders of axes.

local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local printable = require "luacl.base.printable"
local scalar = require "luacl.engine.scalar"

local View = {}

--- Another view of the storage of `base`.
---@param base luacl.View
---@param shape luacl.Shape
---@param offset integer
---@param strides integer[]
---@return luacl.View
function View.of(base, shape, offset, strides)
  return {
    stream = base.stream,
    dtype = base.dtype,
    shape = shape,
    storage = base.storage,
    offset = offset,
    strides = strides,
  }
end

---@param caller string
---@param base luacl.View
---@param axis integer
---@param given integer
local function out_of_range(caller, base, axis, given)
  local format = "index %d is out of range 1 to %d, for axis %d of shape %s"
  check.fail(caller, format, given, base.shape[axis], axis, Shape.show(base.shape))
end

--- The place that an index names, from 1.
---@param caller string
---@param base luacl.View
---@param axis integer
---@param item any
---@return integer
function View.read_index(caller, base, axis, item)
  local given, length = check.integer(caller, "index", scalar.unwrap(item)), base.shape[axis]
  local index = given < 0 and length + 1 + given or given
  if index < 1 or index > length then
    out_of_range(caller, base, axis, given)
  end
  return index
end

--- The first place, the count and the step of the range `{first, last, step}`.
---@param caller string
---@param base luacl.View
---@param axis integer
---@param range table
---@return integer
---@return integer
---@return integer
function View.read_range(caller, base, axis, range)
  local length = base.shape[axis]
  if next(range) == nil then
    return 1, length, 1
  end
  for key in pairs(range) do
    if key ~= 1 and key ~= 2 and key ~= 3 then
      check.fail(caller, "a range is {first, last, step}, but one has %s as a key", check.describe(key))
    end
  end
  local given_first = check.integer(caller, "first", scalar.unwrap(range[1]))
  local given_last = check.integer(caller, "last", range[2] == nil and given_first or scalar.unwrap(range[2]))
  local step = check.integer(caller, "step", range[3] == nil and 1 or scalar.unwrap(range[3]))
  if step == 0 then
    check.fail(caller, "the step is 0")
  end
  local first = given_first < 0 and length + 1 + given_first or given_first
  local last = given_last < 0 and length + 1 + given_last or given_last
  local count = math.max(0, math.floor((last - first) / step) + 1)
  -- An empty range may lie just outside, as {n + 1, n} and {1, 0} do.
  local slack = count == 0 and 1 or 0
  if first < 1 - slack or first > length + slack then
    out_of_range(caller, base, axis, given_first)
  elseif last < 1 - slack or last > length + slack then
    out_of_range(caller, base, axis, given_last)
  end
  return count > 0 and first or 1, count, count > 1 and step or 1
end

---@param value any
---@return luacl.Trace?
local function trace_of(value)
  local state = type(value) == "table" and scalar.peek(value)
  return state and state.trace or nil
end

--- The part of `base` that `key` picks, and whether that is one element. Then its shape is {1}.
---@param caller string
---@param base luacl.View
---@param key any an index, or a list of indices and ranges
---@return luacl.View
---@return boolean
function View.slice(caller, base, key)
  if type(key) == "number" or scalar.peek(key) then
    key = { key }
  elseif not printable.is_plain(key) then
    check.mismatch(caller, "an index, or a list of indices and ranges", key)
  end
  for position in pairs(key) do
    if type(position) ~= "number" or position < 1 or position > #key then
      check.fail(
        caller,
        "expected a list of indices and ranges, got a table with %s as a key",
        check.describe(position)
      )
    end
  end
  if #key > #base.shape then
    check.fail(caller, "%d indices are too many for shape %s", #key, Shape.show(base.shape))
  end
  eval.view(base)
  local shape, strides, offset, shifts = {}, {}, assert(base.offset), nil
  for axis, stride in ipairs(base.strides) do
    local item, length, shift = key[axis], base.shape[axis], nil
    if axis > #key then
      shape[#shape + 1], strides[#strides + 1] = length, stride
    elseif printable.is_plain(item) then
      local trace, first, count, step =
        trace_of(item[1]) or trace_of(item[2]) or trace_of(item[3]), nil, nil, nil
      if trace then
        first, count, step, shift = trace:pick_range(caller, base, axis, item)
      else
        first, count, step = View.read_range(caller, base, axis, item)
      end
      shape[#shape + 1], strides[#strides + 1], offset = count, stride * step, offset + (first - 1) * stride
    elseif trace_of(item) then
      shift = trace_of(item):pick_index(caller, base, axis, item)
    else
      offset = offset + (View.read_index(caller, base, axis, item) - 1) * stride
    end
    if shift then
      shifts = shifts or {}
      shifts[#shifts + 1] = shift
    end
  end
  local single = #shape == 0
  local part =
    View.of(base, Shape.new(caller, single and { 1 } or shape), offset, single and { 1 } or strides)
  return shifts and base.stream:window(part, shifts) or part, single
end

--- `count` places of an axis, from `first`.
---@param base luacl.View which has storage
---@param axis integer
---@param first integer
---@param count integer
---@return luacl.View
function View.narrow(base, axis, first, count)
  local shape = Shape.copy(base.shape)
  shape[axis] = count
  return View.of(base, Shape.unchecked(shape), base.offset + (first - 1) * base.strides[axis], base.strides)
end

---@param caller string
---@param base luacl.View
---@param shape integer[] of which one may be -1
---@return luacl.View
function View.reshape(caller, base, shape)
  local asked, free, known = Shape.show(shape), nil, 1.0
  for axis, count in ipairs(shape) do
    if count == -1 and free then
      check.fail(caller, "only one count may be -1, in %s", asked)
    end
    free, known = count == -1 and axis or free, known * math.abs(count)
  end
  if free and known > 0 then
    shape[free] = math.floor(base.shape.size / known)
    known = known * shape[free]
  end
  if known ~= base.shape.size or free and shape[free] < 0 then
    check.fail(
      caller,
      "shape %s has %d elements, which do not make shape %s",
      Shape.show(base.shape),
      base.shape.size,
      asked
    )
  end
  local packed, made = eval.packed(base), Shape.new(caller, shape)
  return View.of(packed, made, packed.offset, made.strides)
end

--- `base` with its axes in the given `order`.
---@param caller string
---@param base luacl.View
---@param order any[]
---@return luacl.View
function View.permute(caller, base, order)
  local shape, axes, used = {}, {}, {}
  for i = 1, #base.shape do
    local axis = #order == #base.shape and Shape.axis(caller, base.shape, order[i])
    if not axis or used[axis] then
      check.fail(caller, "the list must name each axis of shape %s once", Shape.show(base.shape))
    end
    ---@cast axis integer
    shape[i], axes[i], used[axis] = base.shape[axis], axis, true
  end
  eval.view(base)
  local strides = {}
  for i, axis in ipairs(axes) do
    strides[i] = base.strides[axis]
  end
  return View.of(base, Shape.new(caller, shape), base.offset, strides)
end

return View
