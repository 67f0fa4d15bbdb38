--- Views of an Array's storage: slices, other shapes and other orders of axes.

local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local layout = require "luacl.graph.layout"
local next = require "luacl.base.next"
local printable = require "luacl.base.printable"
local scalar = require "luacl.engine.scalar"

local View = {}

local floor, is_plain, type, whole = math.floor, printable.is_plain, type, check.whole
local ONE = Shape.unchecked { 1 }

--- In a list of indices, it adds an axis of length 1.
local NEWAXIS = setmetatable({}, {
  __tostring = function()
    return "cl.newaxis"
  end,
})
View.NEWAXIS = NEWAXIS

---@param caller string
---@param name string
---@param value any a number, or a `cl.scalar`
---@return integer
local function read_integer(caller, name, value)
  return whole(value) or check.integer(caller, name, scalar.unwrap(value))
end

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
    strides = strides == shape.strides and strides or Shape.strides(strides),
    node = nil,
  }
end

--- As `View.of`, with elements of another type, which `offset` and `strides` count.
---@param caller string
---@param base luacl.View
---@param dtype luacl.DType
---@param shape luacl.Shape
---@param offset integer
---@param strides integer[]
---@return luacl.View
function View.as_type(caller, base, dtype, shape, offset, strides)
  local view, trace = View.of(base, shape, offset, strides), base.stream.trace
  view.dtype = dtype
  view.storage = trace and trace:storage_as(caller, base, dtype) or base.storage
  return view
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
  local given, length = read_integer(caller, "index", item), base.shape[axis]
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
  for key in next, range do
    if key ~= 1 and key ~= 2 and key ~= 3 then
      check.fail(caller, "a range is {first, last, step}, but one has %s as a key", check.describe(key))
    end
  end
  local given_first = read_integer(caller, "first", range[1])
  local given_last = range[2] == nil and given_first or read_integer(caller, "last", range[2])
  local step = range[3] == nil and 1 or read_integer(caller, "step", range[3])
  if step == 0 then
    check.fail(caller, "the step is 0")
  end
  local first = given_first < 0 and length + 1 + given_first or given_first
  local last = given_last < 0 and length + 1 + given_last or given_last
  local count = step == 1 and last - first + 1 or floor((last - first) / step) + 1
  count = count > 0 and count or 0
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
---@return boolean
local function is_traced(value)
  local state = scalar.peek(value)
  return state ~= nil and state.trace ~= nil
end

--- As `View.slice`, for a key that holds `NEWAXIS`.
---@param caller string
---@param base luacl.View
---@param key any[]
---@return luacl.View
---@return boolean
local function slice_with_new_axes(caller, base, key)
  local expanded, rest = base, {}
  for position = 1, #key do
    local is_new = key[position] == NEWAXIS
    if is_new and position > #expanded.shape + 1 then
      check.fail(caller, "there are too many indices for shape %s", Shape.show(base.shape))
    end
    expanded = is_new and View.expand(caller, expanded, position) or expanded
    rest[position] = is_new and {} or key[position]
  end
  return View.slice(caller, expanded, rest)
end

--- The part of `base` that `key` picks, and whether that is one element. Then its shape is {1}.
---@param caller string
---@param base luacl.View
---@param key any an index, or a list of indices and ranges
---@return luacl.View
---@return boolean
function View.slice(caller, base, key)
  if not is_plain(key) then
    if not (type(key) == "number" or whole(key) or scalar.peek(key) or key == NEWAXIS) then
      check.mismatch(caller, "an index, or a list of indices and ranges", key)
    end
    key = { key }
  end
  local given, lengths = #key, base.shape
  for position, item in next, key do
    if type(position) ~= "number" or position < 1 or position > given then
      check.fail(
        caller,
        "expected a list of indices and ranges, got a table with %s as a key",
        check.describe(position)
      )
    elseif item == NEWAXIS then
      return slice_with_new_axes(caller, base, key)
    end
  end
  if given > #lengths then
    check.fail(caller, "%d indices are too many for shape %s", given, Shape.show(lengths))
  end
  eval.view(base)
  local trace = base.stream.trace
  local shape, strides, rank, offset, shifts = { nil, nil }, { nil, nil }, 0, base.offset, trace and {}
  for axis = 1, #lengths do
    local item, stride, first, count, step, shift = key[axis], base.strides[axis], 1, nil, 1, nil
    if axis > given then
      count = lengths[axis]
    elseif not is_plain(item) then
      shift = trace and is_traced(item) and trace:pick_index(caller, base, axis, item)
      first = shift and 1 or View.read_index(caller, base, axis, item)
    elseif trace and (is_traced(item[1]) or is_traced(item[2]) or is_traced(item[3])) then
      first, count, step, shift = trace:pick_range(caller, base, axis, item)
    else
      first, count, step = View.read_range(caller, base, axis, item)
    end
    offset = offset + (first - 1) * stride
    if count then
      rank = rank + 1
      shape[rank], strides[rank] = count, stride * step
    end
    if shift then
      shifts[#shifts + 1] = shift
    end
  end
  local part = rank == 0 and View.of(base, ONE, offset, ONE.strides)
    or View.of(base, Shape.unchecked(shape), offset, strides)
  return trace and shifts and shifts[1] and trace:window(part, shifts) or part, rank == 0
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

--- `base` with the order of an axis reversed.
---@param base luacl.View which has storage
---@param axis integer
---@return luacl.View
function View.flip(base, axis)
  local strides, steps = Shape.copy(base.strides), math.max(base.shape[axis] - 1, 0)
  strides[axis] = -strides[axis]
  return View.of(base, base.shape, base.offset + steps * base.strides[axis], strides)
end

--- `base` with a new axis of length 1, which gets the number `axis`.
---@param caller string
---@param base luacl.View
---@param axis integer
---@return luacl.View
function View.expand(caller, base, axis)
  eval.view(base)
  local shape, strides = Shape.copy(base.shape), Shape.copy(base.strides)
  table.insert(strides, axis, shape[axis] and shape[axis] * strides[axis] or 1)
  table.insert(shape, axis, 1)
  return View.of(base, Shape.new(caller, shape), base.offset, strides)
end

--- `base` repeated to fill `shape`, to which it broadcasts.
---@param base luacl.View
---@param shape luacl.Shape
---@return luacl.View
function View.broadcast(base, shape)
  eval.view(base)
  local strides = {}
  for number, axis in ipairs(layout.axes(shape, { base })) do
    strides[number] = axis[1]
  end
  return View.of(base, shape, base.offset, strides)
end

--- The shape that a user asks for the elements of `base`.
---@param caller string
---@param base luacl.View
---@param shape integer[] of which one may be -1
---@return luacl.Shape
function View.fit_shape(caller, base, shape)
  local asked, free, known = Shape.copy(shape), nil, 1.0
  for axis = 1, #shape do
    local count = shape[axis]
    if count == -1 and free then
      check.fail(caller, "only one count may be -1, in %s", Shape.show(asked))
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
      Shape.show(asked)
    )
  end
  return Shape.new(caller, shape)
end

--- A view of `base` if it is contiguous, and else of a copy.
---@param caller string
---@param base luacl.View
---@param shape integer[] of which one may be -1
---@return luacl.View
function View.reshape(caller, base, shape)
  local made = View.fit_shape(caller, base, shape)
  local packed = eval.packed(base)
  return View.of(packed, made, packed.offset, made.strides)
end

--- A view of `base` in another shape of its size, or nil if no strides describe that.
---@param base luacl.View
---@param shape luacl.Shape
---@return luacl.View?
function View.try_reshape(base, shape)
  eval.view(base)
  if Shape.is_packed(base.shape, base.strides) then
    return View.of(base, shape, base.offset, shape.strides)
  end
  -- Each run of evenly spaced elements must split into whole axes.
  local runs, strides = layout.collapse(layout.axes(base.shape, { base })), {}
  local run, covered = table.remove(runs), 1
  for axis = #shape, 1, -1 do
    if covered == run.count and runs[1] then
      run, covered = table.remove(runs), 1
    end
    strides[axis] = run[1] * covered
    covered = covered * shape[axis]
    if run.count % covered ~= 0 then
      return nil
    end
  end
  return View.of(base, shape, base.offset, strides)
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

--- `base` with two axes exchanged, or itself if they are one.
---@param caller string
---@param base luacl.View
---@param first integer
---@param second integer
---@return luacl.View
function View.swap(caller, base, first, second)
  if first == second then
    return base
  end
  local order = Shape.list_axes(base.shape)
  order[first], order[second] = second, first
  return View.permute(caller, base, order)
end

return View
