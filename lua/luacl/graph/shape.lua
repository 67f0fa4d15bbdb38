--- Shapes: checking, broadcasting and printing. A shape is never changed once made, so Arrays share it.

local answer = require "luacl.base.printable"
local check = require "luacl.base.check"

---@class luacl.Shape: { [integer]: integer }
---@field size integer the count of elements
---@field strides integer[] those of contiguous data

local shape = {}

shape.MAX_AXES = 8
local MAX_SIZE = 2 ^ 53

---@param counts integer[]
---@return string
function shape.show(counts)
  local parts = {}
  for axis = 1, #counts do
    parts[axis] = ("%.0f"):format(counts[axis])
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

--- Makes a shape of `counts`, which it takes over.
---@param counts integer[]
---@return luacl.Shape
function shape.unchecked(counts)
  local size, strides = 1, {}
  for axis = #counts, 1, -1 do
    strides[axis], size = size, size * counts[axis]
  end
  ---@cast counts luacl.Shape
  counts.size, counts.strides = size, strides
  return counts
end

--- As `unchecked`, within the limits of an Array.
---@param what string
---@param counts integer[]
---@return luacl.Shape
function shape.new(what, counts)
  if #counts < 1 or #counts > shape.MAX_AXES then
    check.fail(what, "an Array has 1 to %d axes, not %d", shape.MAX_AXES, #counts)
  end
  -- A float cannot wrap around.
  local size = 1.0
  for axis = 1, #counts do
    size = size * math.max(counts[axis], 1)
  end
  if size > MAX_SIZE then
    check.fail(what, "shape %s has more than 2^53 elements", shape.show(counts))
  end
  return shape.unchecked(counts)
end

--- The counts that a user gave, as one number or a list.
---@param what string
---@param value any
---@param least integer
---@return integer[]
function shape.counts(what, value, least)
  if type(value) == "number" then
    return { check.integer(what, "shape", value, least) }
  elseif not answer.is_plain(value) then
    check.mismatch(what .. ": shape", "a count or a list of counts", value)
  end
  local counts, keys = {}, 0
  for _ in pairs(value) do
    keys = keys + 1
    if keys > shape.MAX_AXES then
      check.fail(what, "an Array has at most %d axes", shape.MAX_AXES)
    end
    counts[keys] = check.integer(what, "shape", value[keys], least)
  end
  return counts
end

---@param what string
---@param value any
---@return luacl.Shape
function shape.parse(what, value)
  return shape.new(what, shape.counts(what, value, 0))
end

---@param counts integer[]
---@return integer[]
function shape.copy(counts)
  return { check.unpack(counts, 1, #counts) }
end

---@param a integer[]
---@param b integer[]
---@return boolean
function shape.equal(a, b)
  if #a ~= #b then
    return false
  end
  for axis = 1, #a do
    if a[axis] ~= b[axis] then
      return false
    end
  end
  return true
end

--- The shape that two broadcast to, or nil. It is one of the two where it can be.
---@param what string
---@param a luacl.Shape
---@param b luacl.Shape
---@return luacl.Shape?
function shape.broadcast(what, a, b)
  if shape.equal(a, b) then
    return a
  end
  local counts, axes = {}, math.max(#a, #b)
  for axis = 1, axes do
    local x, y = a[axis - axes + #a] or 1, b[axis - axes + #b] or 1
    if x ~= y and x ~= 1 and y ~= 1 then
      return nil
    end
    counts[axis] = x == 1 and y or x
  end
  return shape.equal(counts, a) and a or shape.equal(counts, b) and b or shape.new(what, counts)
end

--- Checks an axis of `of`, where -1 is the last.
---@param what string
---@param of integer[]
---@param value any
---@return integer
function shape.axis(what, of, value)
  local given = check.integer(what, "axis", value)
  local axis = given < 0 and #of + 1 + given or given
  if axis < 1 or axis > #of then
    check.fail(what, "axis %d is out of range for shape %s", given, shape.show(of))
  end
  return axis
end

--- Whether `strides` lay the elements of `of` side by side, in order.
---@param of luacl.Shape
---@param strides integer[]
---@return boolean
function shape.is_packed(of, strides)
  for axis = 1, strides == of.strides and 0 or #of do
    if of[axis] > 1 and strides[axis] ~= of.strides[axis] then
      return of.size == 0
    end
  end
  return true
end

return shape
