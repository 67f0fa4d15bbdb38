--- Shapes: checking, broadcasting and printing. A shape is never changed once made, so Arrays share it.
---
--- Equal shapes are usually one table, as are equal strides, so they can be the keys of caches. Nothing may
--- count on that for its result.

local check = require "luacl.base.check"
local pairs = require "luacl.base.pairs"
local follow = require("luacl.base.trie").follow
local printable = require "luacl.base.printable"

---@class luacl.Shape: { [integer]: integer }
---@field size integer the count of elements
---@field strides integer[] those of contiguous data
---@field is_too_large? boolean for an Array

--- What is reduced: one axis, or a list of several in order. Nil in its place stands for all of them.
---@alias luacl.Axes integer|integer[]

local Shape = {}

Shape.MAX_AXES = 8
local MAX_SIZE = 2 ^ 53

---@param shape integer[]
---@return string
function Shape.show(shape)
  local parts = {}
  for axis = 1, #shape do
    parts[axis] = ("%.0f"):format(shape[axis])
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

--- The lists that have been met, item by item, and what pairs of shapes broadcast to. They start afresh once
--- there are this many.
local MAX_KNOWN = 8192
local known, broadcasts, known_count = {}, {}, 0

local function count_known()
  known_count = known_count + 1
  if known_count > MAX_KNOWN then
    known, broadcasts, known_count = {}, {}, 0
  end
end

---@param list integer[]
---@return { shape?: luacl.Shape, strides?: integer[] }
local function find_known(list)
  local path = known
  for i = 1, #list do
    path = path[list[i]] or follow(path, list[i])
  end
  return path
end

--- The usual table for some strides, which it may take over.
---@param strides integer[]
---@return integer[]
function Shape.strides(strides)
  local entry = find_known(strides)
  if not entry.strides then
    count_known()
    entry.strides = strides
  end
  return entry.strides
end

--- The Shape for a list of lengths, which it may take over.
---@param shape integer[]
---@return luacl.Shape
function Shape.unchecked(shape)
  local entry = find_known(shape)
  if not entry.shape then
    local size, strides, reach = 1, {}, 1.0
    for axis = #shape, 1, -1 do
      shape[axis], strides[axis] = math.floor(shape[axis]), size
      -- A float cannot wrap around.
      size, reach = size * shape[axis], reach * math.max(shape[axis], 1)
    end
    ---@cast shape luacl.Shape
    shape.size, shape.strides, shape.is_too_large = size, Shape.strides(strides), reach > MAX_SIZE or nil
    count_known()
    entry.shape = shape
  end
  return entry.shape
end

--- As `unchecked`, within the limits of an Array.
---@param caller string
---@param lengths integer[]
---@return luacl.Shape
function Shape.new(caller, lengths)
  if #lengths < 1 or #lengths > Shape.MAX_AXES then
    check.fail(caller, "an Array has 1 to %d axes, not %d", Shape.MAX_AXES, #lengths)
  end
  local shape = Shape.unchecked(lengths)
  if shape.is_too_large then
    check.fail(caller, "shape %s has more than 2^53 elements", Shape.show(shape))
  end
  return shape
end

--- The lengths that a user gave, as one number or a list.
---@param caller string
---@param value any
---@param least integer
---@return integer[]
function Shape.counts(caller, value, least)
  if type(value) == "number" or check.whole(value) then
    return { check.integer(caller, "shape", value, least) }
  elseif not printable.is_plain(value) then
    check.mismatch(caller .. ": shape", "a count or a list of counts", value)
  end
  local shape, axes = {}, 0
  for _ in pairs(value) do
    axes = axes + 1
    if axes > Shape.MAX_AXES then
      check.fail(caller, "an Array has at most %d axes", Shape.MAX_AXES)
    elseif value[axes] == nil then
      check.fail(caller, "shape: the list has a hole or a named item; a type and options go after the list")
    end
    shape[axes] = check.integer(caller, "shape", value[axes], least)
  end
  return shape
end

---@param caller string
---@param value any
---@return luacl.Shape
function Shape.parse(caller, value)
  return Shape.new(caller, Shape.counts(caller, value, 0))
end

--- The advice for a shape that was given as several arguments.
Shape.IN_A_LIST = "several axes go in a list, as {2, 3}"

---@param shape integer[]
---@return integer[]
function Shape.copy(shape)
  return { check.unpack(shape, 1, #shape) }
end

---@param a integer[]
---@param b integer[]
---@return boolean
function Shape.equal(a, b)
  if a == b or #a ~= #b then
    return a == b
  end
  for axis = 1, #a do
    if a[axis] ~= b[axis] then
      return false
    end
  end
  return true
end

--- The shape that two broadcast to, or nil. It is one of the two where it can be.
---@param caller string
---@param a luacl.Shape
---@param b luacl.Shape
---@return luacl.Shape?
function Shape.broadcast(caller, a, b)
  local both = a == b and a or broadcasts[a] and broadcasts[a][b]
  if both then
    return both
  end
  local shape, axes = {}, math.max(#a, #b)
  for axis = 1, axes do
    local x, y = a[axis - axes + #a] or 1, b[axis - axes + #b] or 1
    if x ~= y and x ~= 1 and y ~= 1 then
      return nil
    end
    shape[axis] = x == 1 and y or x
  end
  both = Shape.equal(shape, a) and a or Shape.equal(shape, b) and b or Shape.new(caller, shape)
  count_known()
  follow(broadcasts, a)[b] = both
  return both
end

---@param caller string
---@param axis integer
---@param what string
---@param shape integer[]
local function refuse_axis(caller, axis, what, shape)
  local hint = axis == 0 and "; axes count from 1" or ""
  check.fail(caller, "axis %d is out of range for %s %s%s", axis, what, Shape.show(shape), hint)
end

--- Checks an axis of `shape`, where -1 is the last.
---@param caller string
---@param shape integer[]
---@param value any
---@return integer
function Shape.axis(caller, shape, value)
  local signed = check.integer(caller, "axis", value)
  local axis = signed < 0 and #shape + 1 + signed or signed
  if axis < 1 or axis > #shape then
    refuse_axis(caller, signed, "shape", shape)
  end
  return axis
end

--- Checks the place of an axis that is to be added to `shape`, where -1 is after the last.
---@param caller string
---@param shape integer[]
---@param value any
---@return integer
function Shape.new_axis(caller, shape, value)
  local signed = check.integer(caller, "axis", value)
  if signed == 0 or math.abs(signed) > #shape + 1 then
    refuse_axis(caller, signed, "a new axis of shape", shape)
  end
  return signed < 0 and #shape + 2 + signed or signed
end

--- Checks one axis or a list of them, in which none may come twice. Gives a new list, in the same order.
---@param caller string
---@param shape integer[]
---@param value any
---@return integer[]
function Shape.axes(caller, shape, value)
  if not printable.is_plain(value) then
    return { Shape.axis(caller, shape, value) }
  end
  local axes, is_named = {}, {}
  for key in pairs(value) do
    if type(key) ~= "number" then
      local format = "expected a list of axes, got a table with %s as a key; options go after the list"
      check.fail(caller, format, check.describe(key))
    end
  end
  for _ in pairs(value) do
    local axis = Shape.axis(caller, shape, value[#axes + 1])
    if is_named[axis] then
      check.fail(caller, "axis %d is named twice", axis)
    end
    axes[#axes + 1], is_named[axis] = axis, true
  end
  return axes
end

--- The numbers of the axes that a reduction takes.
---@param shape integer[]
---@param axes? luacl.Axes
---@return integer[]
function Shape.list_axes(shape, axes)
  if axes then
    return type(axes) == "table" and axes or { axes }
  end
  local all = {}
  for axis = 1, #shape do
    all[axis] = axis
  end
  return all
end

--- As `Shape.axes`, where nil stands for all of them.
---@param caller string
---@param shape luacl.Shape
---@param value any
---@return integer[]
function Shape.axes_or_all(caller, shape, value)
  return value == nil and Shape.list_axes(shape) or Shape.axes(caller, shape, value)
end

--- How many elements a reduction puts into each result.
---@param shape luacl.Shape
---@param axes? luacl.Axes
---@return integer
function Shape.count(shape, axes)
  if type(axes) ~= "table" then
    return axes and shape[axes] or shape.size
  end
  local count = 1
  for _, axis in ipairs(axes) do
    count = count * shape[axis]
  end
  return count
end

--- `shape` with the reduced axes left at length 1.
---@param shape integer[]
---@param axes? luacl.Axes
---@return luacl.Shape
function Shape.reduced(shape, axes)
  local lengths = Shape.copy(shape)
  for _, axis in ipairs(Shape.list_axes(shape, axes)) do
    lengths[axis] = 1
  end
  return Shape.unchecked(lengths)
end

--- Whether `strides` lay the elements of `shape` side by side, in order.
---@param shape luacl.Shape
---@param strides integer[]
---@return boolean
function Shape.is_packed(shape, strides)
  for axis = 1, strides == shape.strides and 0 or #shape do
    if shape[axis] > 1 and strides[axis] ~= shape.strides[axis] then
      return shape.size == 0
    end
  end
  return true
end

return Shape
