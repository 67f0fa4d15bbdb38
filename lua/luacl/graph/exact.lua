--- Exact order among Lua values, and where they fall among the values of a type. Pure.

local exact = {}

local abs, HUGE = math.abs, math.huge

--- The digits of a whole number's magnitude.
---@param value luacl.Number
---@return string
local function digits(value)
  return tostring(value):match "^%-?0*(%d+)$" or ("%.0f"):format(abs(value --[[@as number]]))
end

--- Whether `a < b`.
---@param a luacl.Number
---@param b luacl.Number
---@return boolean
function exact.less(a, b)
  local x, y = tonumber(a) + 0.0, tonumber(b) + 0.0
  if x ~= y or abs(x) < 2 ^ 53 or abs(x) == HUGE then
    return x < y
  end
  local first, second = digits(x < 0 and b or a), digits(x < 0 and a or b)
  return #first < #second or #first == #second and first < second
end

--- A whole number, written so that it counts as an integer on every Lua.
---@param value luacl.Number
---@return luacl.Number
local function as_integer(value)
  local number = tonumber(value) --[[@as number]]
  if -2 ^ 53 < number and number < 2 ^ 53 then
    return math.floor(number)
  end
  return (number < 0 and "-" or "") .. digits(value)
end

---@param dtype luacl.DType
---@param value number
---@return number below
---@return number above
---@return boolean holds
local function bracket_float(dtype, value)
  if value >= dtype.overflow and value < HUGE then
    return dtype.max_finite, HUGE, false
  elseif value <= -dtype.overflow and value > -HUGE then
    return -HUGE, -dtype.max_finite, false
  end
  return value, value, true
end

--- The values of a type that are nearest to `value` on each side, and whether the type holds `value`
--- itself. A float type holds all that it can round, and no integer is on either side of NaN.
---@param dtype luacl.DType
---@param value luacl.Number
---@return luacl.Number? below
---@return luacl.Number? above
---@return boolean holds
function exact.bracket(dtype, value)
  if dtype.kind == "float" then
    return bracket_float(dtype, tonumber(value) --[[@as number]])
  end
  local least, greatest = dtype.least, dtype.greatest
  if value ~= value then
    return nil, nil, false
  elseif exact.less(value, least) then
    return nil, least, false
  elseif exact.less(greatest, value) then
    return greatest, nil, false
  elseif type(value) == "number" and value % 1 ~= 0 then
    return math.floor(value), math.ceil(value), false
  end
  local whole = as_integer(value)
  return whole, whole, true
end

--- Whether converting each value of the type `from` to the type `to`, which is no narrower, keeps it.
---@param from luacl.DType
---@param to luacl.DType
---@return boolean
function exact.converts(from, to)
  return from.kind == "float" or to.kind ~= "float" or 8 * from.size <= to.precision
end

return exact
