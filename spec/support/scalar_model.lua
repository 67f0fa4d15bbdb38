-- What docs/arrays.md says of types and single elements, in plain Lua. It loads no part of luacl.
--
-- Numbers are held as doubles, so that every Lua agrees. Two kinds of table stand in for a value:
-- UNKNOWN, for one that a double cannot hold or OpenCL leaves open, and `{near = x}`, for an inexact one.
local scalar = {}

local UNKNOWN = {}
scalar.UNKNOWN = UNKNOWN

scalar.INTEGERS = { "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong" }
scalar.FLOATS = { "half", "float", "double" }

local TYPES = {
  bool = {},
  half = { digits = 11, least = -14, most = 15, tolerance = 2e-3 },
  float = { digits = 24, least = -126, most = 127, tolerance = 4e-6 },
  double = { digits = 53, tolerance = 1e-11 },
}
for i, name in ipairs(scalar.INTEGERS) do
  local bits = 2 ^ (math.ceil(i / 2) + 2)
  local low = i % 2 == 1 and -2 ^ (bits - 1) or 0
  TYPES[name] = { place = i, bits = bits, low = low, high = low + 2 ^ bits - 1 }
end
scalar.TYPES = TYPES

-- stylua: ignore
local PROMOTION = {
  { "char",   "short",  "short",  "int",    "int",    "long",  "long",   "double" },
  { "short",  "uchar",  "short",  "ushort", "int",    "uint",  "long",   "ulong" },
  { "short",  "short",  "short",  "int",    "int",    "long",  "long",   "double" },
  { "int",    "ushort", "int",    "ushort", "int",    "uint",  "long",   "ulong" },
  { "int",    "int",    "int",    "int",    "int",    "long",  "long",   "double" },
  { "long",   "uint",   "long",   "uint",   "long",   "uint",  "long",   "ulong" },
  { "long",   "long",   "long",   "long",   "long",   "long",  "long",   "double" },
  { "double", "ulong",  "double", "ulong",  "double", "ulong", "double", "ulong" },
}

--- The type in which Arrays of two types meet.
function scalar.promote(a, b)
  local x, y = TYPES[a], TYPES[b]
  if x.bits and y.bits then
    return PROMOTION[x.place][y.place]
  elseif x.digits or y.digits then
    return (x.digits or 0) > (y.digits or 0) and a or b
  end
  return a == "bool" and b or a
end

--- The type in which an Array's type meets a Lua value.
function scalar.meet(name, value)
  if type(value) == "boolean" or TYPES[name].digits then
    return name
  elseif value % 1 ~= 0 then
    return "float"
  end
  return name == "bool" and "long" or name
end

function scalar.is_finite(x)
  return x - x == 0
end

--- Unlike math.floor, this keeps floats as floats, and the sign of zero.
function scalar.floor(x)
  return math.abs(x) < 2 ^ 52 and x ~= 0 and math.floor(x) + 0.0 or x
end

function scalar.trunc(x)
  return x < 0 and -scalar.floor(-x) or scalar.floor(x)
end

function scalar.rint(x)
  if x < 0 then
    return -scalar.rint(-x)
  end
  local below = scalar.floor(x)
  return (x - below > 0.5 or x - below == 0.5 and below % 2 == 1) and below + 1 or below
end

--- The power of two at or below a positive number, as an exponent.
function scalar.exponent(x)
  local guess = math.floor(math.log(x) / math.log(2) + 0.5)
  return 2 ^ guess > x and guess - 1 or guess
end

local function round(x, format)
  if x == 0 or not scalar.is_finite(x) or not format.least then
    return x
  end
  local exponent = scalar.exponent(math.abs(x))
  if exponent < format.least and format == TYPES.float then
    return UNKNOWN -- a device may flush subnormal floats
  end
  local unit = 2 ^ (math.max(exponent, format.least) - format.digits + 1)
  local rounded = scalar.rint(x / unit) * unit
  return math.abs(rounded) < 2 ^ (format.most + 1) and rounded or rounded * math.huge
end

local function wrap(x, format)
  if math.abs(x) >= 2 ^ 53 then
    return UNKNOWN
  elseif format.bits == 64 then
    return x < format.low and UNKNOWN or x + 0.0
  end
  local rest = x % 2 ^ format.bits
  return (rest > format.high and rest - 2 ^ format.bits or rest) + 0.0
end

--- An exact result, as the type holds it: rounded, wrapped, or tested against zero.
function scalar.narrow(x, name)
  if type(x) == "table" then
    return x
  elseif type(x) == "boolean" then
    x = x and 1 or 0
  end
  local format = TYPES[name]
  if name == "bool" then
    return x ~= 0 and 1.0 or 0.0
  end
  return (format.bits and wrap or round)(x * 1.0, format)
end

--- What `astype` makes of a value.
function scalar.cast(x, from, to)
  if from == to then
    return x
  elseif type(x) == "table" then
    return UNKNOWN
  elseif TYPES[from].digits and TYPES[to].bits then
    x = x ~= x and 0 or math.max(TYPES[to].low, math.min(TYPES[to].high, scalar.trunc(x)))
  end
  return scalar.narrow(x, to)
end

--- A held value as a user would write it.
function scalar.plain(x, name)
  if name == "bool" then
    return x ~= 0
  end
  return TYPES[name].bits and math.floor(x) or x
end

--- Whether a value that luacl gave is the expected one.
function scalar.agrees(actual, expected, name)
  if expected == UNKNOWN then
    return true
  elseif type(expected) == "table" then
    local error = math.abs(actual - expected.near)
    return scalar.agrees(actual, scalar.narrow(expected.near, name), name)
      or scalar.is_finite(error)
        and error <= TYPES[name].tolerance * math.max(math.abs(expected.near), expected.scale or 1)
  elseif expected ~= expected then
    return actual ~= actual
  end
  return actual == scalar.plain(expected, name)
end

return scalar
