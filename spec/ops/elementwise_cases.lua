-- Each elementwise operation on single elements, in plain Lua. An entry has:
--   arity    how many operands it takes
--   on       the types that it is tried on: "any", "numbers", "integers", or "bits" (integers and bool)
--   floats   whether integers are computed as "float"
--   test     whether it gives "bool"
--   compares whether it takes its operands as they are, and not in their common type
--   inexact  whether a device may be some units in the last place off
--   fn       the exact result, given the operands and then the type's entry in scalar.TYPES
local scalar = require "spec.support.scalar_model"

local UNKNOWN, floor, abs, exp, log, pi = scalar.UNKNOWN, scalar.floor, math.abs, math.exp, math.log, math.pi
local NAN = 0 / 0

local operations = {}

local function define(traits, functions)
  for name, fn in pairs(functions) do
    operations[name] = setmetatable({ name = name, fn = fn }, { __index = traits })
  end
end

local function is_negative(x)
  return x < 0 or 1 / x < 0
end

local function to_bits(x, width)
  local bits = {}
  for i = 1, width do
    bits[i], x = x % 2, floor(x / 2)
  end
  return bits
end

--- The integer whose i-th bit, from the least, is `bit(i)`.
local function from_bits(format, bit)
  local width = format.bits or 1
  local x = format.low and format.low < 0 and -bit(width) or bit(width)
  for i = width - 1, 1, -1 do
    x = x * 2.0 + bit(i)
  end
  return x
end

local function bitwise(combine)
  return function(a, b, format)
    local x, y = to_bits(a, format.bits or 1), to_bits(b, format.bits or 1)
    return from_bits(format, function(i)
      return combine(x[i], y[i])
    end)
  end
end

local function shift(x, by, format)
  local bits = to_bits(x, format.bits)
  return from_bits(format, function(i)
    return bits[i - by] or 0
  end)
end

local function multiply(a, b, format)
  if format.bits == 32 then
    -- The whole product would not fit a double.
    return a * (b % 65536) + a * floor(b / 65536) % 65536 * 65536
  end
  return a * b
end

local function modulo(a, b, format)
  if format.bits and b == 0 then
    return 0
  end
  local rest = math.fmod(a, b)
  return rest ~= 0 and (rest < 0) ~= (b < 0) and rest + b or rest
end

local function floor_divide(a, b, format)
  if format.bits then
    return b == 0 and 0 or (a - modulo(a, b, format)) / b
  end
  -- The last place of the quotient would decide.
  local quotient = a / b
  local gap = abs(quotient - scalar.rint(quotient))
  return gap > 0 and gap < abs(quotient) * 2 ^ -20 and UNKNOWN or floor(quotient)
end

local function extreme(choose)
  return function(a, b)
    if a ~= a or b ~= b then
      return NAN
    end
    return a == b and 1 / a ~= 1 / b and UNKNOWN or choose(a, b)
  end
end

local minimum, maximum = extreme(math.min), extreme(math.max)

local function ignoring_nan(choose)
  return function(a, b)
    return a ~= a and b or b ~= b and a or choose(a, b)
  end
end

local function clamp(x, low, high)
  local raised = maximum(x, low)
  return (raised == UNKNOWN or low > high) and UNKNOWN or minimum(raised, high)
end

local function erf(x)
  local term, sum = x, x
  for k = 1, 200 do
    term = term * 2 * x * x / (2 * k + 1)
    sum = sum + term
  end
  return 2 / math.sqrt(pi) * exp(-x * x) * sum
end

--- Stirling's series, taken far enough out to be exact.
local function gamma(x)
  local product = 1
  while x < 30 do
    product, x = product * x, x + 1
  end
  local series = 1 / (12 * x) - 1 / (360 * x ^ 3) + 1 / (1260 * x ^ 5)
  return exp((x - 0.5) * log(x) - x + series) * math.sqrt(2 * pi) / product
end

local function next_after(x, towards, format)
  if format == scalar.TYPES.half then
    return x -- computed as float, and rounded back
  end
  local size, outwards = abs(x), (towards > x) == (x > 0)
  local exponent = scalar.exponent(size)
  local unit = 2 ^ (exponent - format.digits + (size == 2 ^ exponent and not outwards and 0 or 1))
  return x == towards and x or towards > x and x + unit or x - unit
end

local function remainder(a, b)
  local rest = math.fmod(a, 2 * b)
  return rest - scalar.rint(rest / b) * b
end

local function atan2(y, x)
  return math.atan(y / x) + (x > 0 and 0 or y < 0 and -pi or pi)
end

local function smoothstep(low, high, x)
  local t = math.max(0, math.min(1, (x - low) / (high - low)))
  return low < high and t * t * (3 - 2 * t) or UNKNOWN
end

-- stylua: ignore start
define({ arity = 2, on = "any" }, {
  add = function(a, b) return a + b end,
  mul = multiply,
  minimum = minimum,
  maximum = maximum,
})
define({ arity = 2, on = "numbers" }, {
  sub = function(a, b) return a - b end,
  mod = modulo,
  idiv = floor_divide,
})
define({ arity = 2, on = "any", floats = true, inexact = true }, {
  div = function(a, b) return a / b end,
  pow = function(a, b) return a ^ b end,
})
define({ arity = 3, on = "numbers" }, { clamp = clamp })
define({ arity = 1, on = "numbers" }, {
  neg = function(x) return -x end,
  abs = function(x) return abs(x) end,
  sign = function(x) return x > 0 and 1 or x < 0 and -1 or x end,
  floor = floor,
  real = function(x) return x end,
  imag = function() return 0 end,
  conj = function(x) return x end,
  ceil = function(x) return -floor(-x) end,
  trunc = scalar.trunc,
  rint = scalar.rint,
  round = function(x) return abs(x) % 1 == 0.5 and x + (x < 0 and -0.5 or 0.5) or scalar.rint(x) end,
})
define({ arity = 2, on = "any", test = true, compares = true }, {
  lt = function(a, b) return a < b end,
  le = function(a, b) return a <= b end,
  gt = function(a, b) return a > b end,
  ge = function(a, b) return a >= b end,
  eq = function(a, b) return a == b end,
  ne = function(a, b) return a ~= b end,
})
define({ arity = 1, on = "numbers", test = true }, {
  isnan = function(x) return x ~= x end,
  isinf = function(x) return abs(x) == math.huge end,
  isfinite = scalar.is_finite,
  signbit = function(x) return x ~= x and UNKNOWN or is_negative(x) end,
})
define({ arity = 2, on = "bits" }, {
  band = bitwise(math.min),
  bor = bitwise(math.max),
  bxor = bitwise(function(a, b) return (a + b) % 2 end),
})
define({ arity = 1, on = "bits" }, {
  bnot = function(x, format) return format.bits and -1 - x or 1 - x end,
})
define({ arity = 2, on = "integers" }, {
  shl = shift,
  shr = function(x, by, format) return shift(x, -by, format) end,
  bitwise_right_shift = function(x, by, format)
    return floor(x / 2 ^ (by < 0 and format.bits or math.min(by, format.bits)))
  end,
})
define({ arity = 1, on = "integers" }, {
  popcount = function(x, format)
    local count = 0
    for _, bit in ipairs(to_bits(x, format.bits)) do count = count + bit end
    return count
  end,
  clz = function(x, format) return x < 0 and 0 or format.bits - (x == 0 and 0 or scalar.exponent(x) + 1) end,
})

-- The rest are OpenCL's own. These references hold for moderate operands other than 0.
define({ arity = 1, on = "numbers", floats = true, library = true }, {
  fabs = function(x) return abs(x) end,
  logb = function(x) return scalar.exponent(abs(x)) end,
})
define({ arity = 2, on = "numbers", floats = true, library = true }, {
  fmod = function(a, b) return math.fmod(a, b) end,
  remainder = remainder,
  copysign = function(a, b) return is_negative(b) and -abs(a) or abs(a) end,
  fdim = function(a, b) return math.max(a - b, 0) end,
  fmin = ignoring_nan(math.min),
  fmax = ignoring_nan(math.max),
  nextafter = next_after,
  ldexp = function(x, exponent) return x * 2 ^ scalar.trunc(exponent) end,
})
define({ arity = 2, on = "numbers", floats = true, library = true, compares = true }, {
  step = function(edge, x) return x >= edge end,
})
define({ arity = 1, on = "numbers", floats = true, library = true, inexact = true }, {
  sqrt = function(x) return math.sqrt(x) end,
  rsqrt = function(x) return 1 / math.sqrt(x) end,
  cbrt = function(x) return x / abs(x) ^ (2 / 3) end,
  exp = function(x) return exp(x) end,
  exp2 = function(x) return 2 ^ x end,
  exp10 = function(x) return 10 ^ x end,
  expm1 = function(x) return exp(x) - 1 end,
  log = function(x) return log(x) end,
  log2 = function(x) return log(x) / log(2) end,
  log10 = function(x) return log(x) / log(10) end,
  log1p = function(x) return log(1 + x) end,
  sin = function(x) return math.sin(x) end,
  cos = function(x) return math.cos(x) end,
  tan = function(x) return math.tan(x) end,
  sinpi = function(x) return math.sin(pi * x) end,
  cospi = function(x) return math.cos(pi * x) end,
  tanpi = function(x) return math.tan(pi * x) end,
  asin = function(x) return math.asin(x) end,
  acos = function(x) return math.acos(x) end,
  atan = function(x) return math.atan(x) end,
  asinpi = function(x) return math.asin(x) / pi end,
  acospi = function(x) return math.acos(x) / pi end,
  atanpi = function(x) return math.atan(x) / pi end,
  sinh = function(x) return (exp(x) - exp(-x)) / 2 end,
  cosh = function(x) return (exp(x) + exp(-x)) / 2 end,
  tanh = function(x) return 1 - 2 / (exp(2 * x) + 1) end,
  asinh = function(x) return log(x + math.sqrt(x * x + 1)) end,
  acosh = function(x) return log(x + math.sqrt(x * x - 1)) end,
  atanh = function(x) return log((1 + x) / (1 - x)) / 2 end,
  sigmoid = function(x) return exp(x) / (1 + exp(x)) end,
  erf = erf,
  erfc = function(x) return 1 - erf(x) end,
  tgamma = gamma,
  lgamma = function(x) return log(abs(gamma(x))) end,
  angle = function(x) return x < 0 and pi or 0 end,
  degrees = function(x) return x * 180 / pi end,
  radians = function(x) return x * pi / 180 end,
})
define({ arity = 2, on = "numbers", floats = true, library = true, inexact = true }, {
  logaddexp = function(a, b) return log(exp(a) + exp(b)) end,
  atan2 = atan2,
  atan2pi = function(y, x) return atan2(y, x) / pi end,
  hypot = function(a, b) return math.sqrt(a * a + b * b) end,
  powr = function(a, b) return a < 0 and NAN or a ^ b end,
})
define({ arity = 3, on = "numbers", floats = true, library = true, inexact = true }, {
  fma = function(a, b, c) return a * b + c end,
  mix = function(a, b, t) return a + (b - a) * t end,
  smoothstep = smoothstep,
})
-- stylua: ignore end

return operations
