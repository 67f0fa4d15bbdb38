--- Constants as literals of exactly their type and value, on every Lua and in every locale. Pure.

local DType = require "luacl.graph.dtype"
local syntax = require "luacl.codegen.ir.print.syntax"

local literal = {}

local FLOAT, DOUBLE = DType.named.float, DType.named.double
local SUFFIXES = { int = "", uint = "u", long = "L", ulong = "UL" }

--- C reads these as the negation of a number that is too large for the type.
local LEAST = { int = { ["-2147483648"] = "INT_MIN" }, long = { ["-9223372036854775808"] = "LONG_MIN" } }

---@param text string
---@return luacl.print.Term
local function signed(text)
  return text:find "^%-" and syntax.unary("-", syntax.primary(text:sub(2))) or syntax.primary(text)
end

---@param value number|string a whole number
---@return string
local function digits_of(value)
  local digits = tostring(value):match "^%-?[0-9]+$" or ("%.0f"):format(value)
  return digits == "-0" and "0" or digits
end

--- The distance between the floats of a narrow type around `magnitude`.
---@param dtype luacl.DType
---@param magnitude number
---@return number
local function spacing(dtype, magnitude)
  local exponent = math.max(math.floor(math.log(magnitude) / math.log(2)) - 1, 2 - dtype.max_exponent)
  while 2 ^ (exponent + 1) <= magnitude do
    exponent = exponent + 1
  end
  return 2 ^ (exponent + 1 - dtype.precision)
end

---@param dtype luacl.DType
---@param magnitude number
---@return number
local function round(dtype, magnitude)
  if magnitude >= dtype.overflow then
    return math.huge
  elseif dtype == DOUBLE or magnitude == 0 then
    return magnitude
  end
  local shift = 2 ^ 52 * spacing(dtype, magnitude)
  return magnitude + shift - shift
end

--- The fewest digits that are read as `magnitude`, and the power of ten of the first.
---@param dtype luacl.DType
---@param magnitude number
---@return string digits
---@return integer exponent
local function shortest(dtype, magnitude)
  -- A tie is no proof, since `tonumber` has rounded once already.
  local tie = dtype == FLOAT and spacing(dtype, magnitude) / 2
  -- So many digits survive a round trip, unless the number is subnormal.
  for places = dtype == FLOAT and 5 or 14, math.huge do
    local mantissa, power = ("%." .. ("%d"):format(places) .. "e"):format(magnitude):match "^(.*)e(.*)$"
    local digits, exponent = mantissa:gsub("[^0-9]", ""), tonumber(power) --[[@as integer]]
    local read = tonumber(("%se%d"):format(digits, exponent - places))
    if read and round(dtype, read) == magnitude and math.abs(read - magnitude) ~= tie then
      return (digits:gsub("0+$", "")), exponent
    end
  end ---@diagnostic disable-line: missing-return
end

---@param digits string
---@param exponent integer
---@return string
local function decimal(digits, exponent)
  if exponent < -5 or exponent > 9 then
    return ("%s%s%se%d"):format(digits:sub(1, 1), #digits > 1 and "." or "", digits:sub(2), exponent)
  elseif exponent < 0 then
    return "0." .. ("0"):rep(-exponent - 1) .. digits
  end
  local padded = digits .. ("0"):rep(exponent + 2 - #digits)
  return padded:sub(1, exponent + 1) .. "." .. padded:sub(exponent + 2)
end

---@param dtype luacl.DType
---@param value number
---@return luacl.print.Term
local function float(dtype, value)
  local computed, sign = DType.named[dtype.computed], (value < 0 or 1 / value < 0) and "-" or ""
  local magnitude = value == value and round(dtype, math.abs(value))
  if not magnitude or magnitude == math.huge then
    local term = signed(magnitude and sign .. "INFINITY" or "NAN")
    return computed == FLOAT and term or syntax.cast("double", term)
  end
  local text = magnitude == 0 and "0.0" or decimal(shortest(computed, magnitude))
  return signed(sign .. text .. (computed == FLOAT and "f" or ""))
end

---@param constant luacl.ir.Constant
---@return luacl.print.Term
function literal.typed(constant)
  local dtype = constant.dtype
  if dtype.kind == "float" then
    return float(dtype, tonumber(constant.value) * 1.0)
  elseif dtype.kind == "bool" then
    return syntax.primary(constant.value == 0 and "false" or "true")
  end
  local digits, suffix = digits_of(constant.value), SUFFIXES[dtype.name]
  local macro = LEAST[dtype.name] and LEAST[dtype.name][digits]
  return suffix and signed(macro or digits .. suffix) or syntax.cast(dtype.name, signed(digits))
end

--- A literal for a place where C converts it to its type, so that a small integer needs no suffix.
---@param constant luacl.ir.Constant
---@return luacl.print.Term
function literal.converted(constant)
  local dtype, value = constant.dtype, constant.value
  local is_small = dtype.kind == "int" and type(value) == "number" and -2 ^ 31 < value and value < 2 ^ 31
  return is_small and dtype.size >= 4 and signed(digits_of(value)) or literal.typed(constant)
end

return literal
