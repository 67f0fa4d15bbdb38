--- The derivatives of the elementwise primitives, for `cl.grad`. Pure.
---
--- A row has a function for each operand, of the result `y` and the operands, or else a constant. Those
--- values have Lua's operators, and the primitives as methods. But for `y` and the operand in question, any
--- may be a Lua number. On complex numbers a row gives the complex derivative.

local pairs = require "luacl.base.pairs"

local PI, LN2, LN10 = math.pi, math.log(2), math.log(10)

---@alias luacl.Partial number|fun(y: any, a: any, b: any, c: any): any

local derivatives = {}

--- The product in the chain rule, which is 0 if either factor is. So a branch that was not taken adds
--- nothing, even where its own derivative is infinite or NaN.
---@type luacl.Primitive
derivatives.CHAIN = {
  name = "chain",
  arity = 2,
  code = { float = "(($a == ($T)0) | ($b == ($T)0)) ? ($T)0 : $a * $b" },
  plain = { float = true },
}

--- 1 where a condition holds, and else 0, in the type of `y`.
---@param condition any
---@param y any
---@return any
local function indicator(condition, y)
  return type(condition) == "number" and condition or condition:astype(y.type)
end

---@param x any
---@return any
local function log(x)
  return type(x) == "number" and math.log(x) or x:log()
end

--- The derivative of `lgamma`, by its asymptotic series ten places further on, and by reflection below 0.5.
---@param x any
---@return any
local function digamma(x)
  local is_reflected = x:lt(0.5)
  local z, sum = is_reflected:where(1 - x, x), 0
  for step = 0, 9 do
    sum = sum + 1 / (z + step)
  end
  z = z + 10
  local w = 1 / (z * z)
  local series = w
    * (1 / 12 - w * (1 / 120 - w * (1 / 252 - w * (1 / 240 - w * (1 / 132 - w * 691 / 32760)))))
  return z:log() - 0.5 / z - series - sum - is_reflected:where(PI * x:cospi() / x:sinpi(), 0)
end

--- An operand's share in the greater or the lesser of two. Equal ones have half each.
---@param y any
---@param own any
---@param other any
---@return any
local function share(y, own, other)
  return indicator(own:eq(y):bor(own:isnan():band(y:isnan())), y) * (1 - 0.5 * indicator(own:eq(other), y))
end

--- How far `x` is from the low edge to the high one, and the slope of `smoothstep` there.
---@param low any
---@param high any
---@param x any
---@return any
---@return any
local function ramp(low, high, x)
  local t = ((x - low) / (high - low)):maximum(0):minimum(1)
  return t, 6 * t * (1 - t) / (high - low)
end

-- stylua: ignore
---@type table<string, luacl.Partial[]>
local ROWS = {
  ["astype real conj"] = { 1 },
  ["floor ceil trunc round rint sign logb imag angle"] = { 0 },
  ["idiv step"] = { 0, 0 },
  add = { 1, 1 },
  sub = { 1, -1 },
  neg = { -1 },
  degrees = { 180 / PI },
  radians = { PI / 180 },
  nextafter = { 1, 0 },
  ["mul chain"] = { function(_, _, b) return b end, function(_, a) return a end },
  div = { function(_, _, b) return 1 / b end, function(y, _, b) return -y / b end },
  fma = { function(_, _, b) return b end, function(_, a) return a end, 1 },
  mix = {
    function(_, _, _, t) return 1 - t end,
    function(_, _, _, t) return t end,
    function(_, a, b) return b - a end,
  },
  where = { 0, function(y, c) return indicator(c, y) end, function(y, c) return 1 - indicator(c, y) end },
  ["minimum maximum fmin fmax"] = { share, function(y, a, b) return share(y, b, a) end },
  ["abs fabs"] = { function(_, x) return x:sign() end },
  copysign = { function(y, a) return a:sign() * y:sign() end, 0 },
  fdim = { function(y) return y:sign() end, function(y) return -y:sign() end },
  ["mod fmod remainder"] = { 1, function(y, a, b) return ((y - a) / b):rint() end },
  ldexp = { function(y, _, b) return (0 * y:sign() + 1):ldexp(b) end, 0 },
  ["pow powr"] = {
    function(_, a, b)
      if type(b) == "number" then
        return b == 0 and 0 or b == 1 and 1 or b * (b == 2 and a or a ^ (b - 1))
      end
      return b * a ^ (b - indicator(b:ne(0):bor(a:ne(0)), b))
    end,
    function(y, a) return y:eq(0):where(0, y * log(a)) end,
  },

  sqrt = { function(y) return 0.5 / y end },
  rsqrt = { function(y) return -0.5 * y * y * y end },
  cbrt = { function(y) return 1 / (3 * y * y) end },
  hypot = {
    function(y, a) return y:eq(0):where(0, a / y) end,
    function(y, _, b) return y:eq(0):where(0, b / y) end,
  },
  exp = { function(y) return y end },
  exp2 = { function(y) return y * LN2 end },
  exp10 = { function(y) return y * LN10 end },
  expm1 = { function(_, x) return x:exp() end },
  log = { function(_, x) return 1 / x end },
  log2 = { function(_, x) return 1 / LN2 / x end },
  log10 = { function(_, x) return 1 / LN10 / x end },
  log1p = { function(_, x) return 1 / (1 + x) end },
  sigmoid = { function(y, x) return y * x:neg():sigmoid() end },
  logaddexp = {
    function(_, a, b) return a:eq(b):band(a:isinf()):where(0, a - b):sigmoid() end,
    function(_, a, b) return b:eq(a):band(b:isinf()):where(0, b - a):sigmoid() end,
  },

  sin = { function(_, x) return x:cos() end },
  cos = { function(_, x) return -x:sin() end },
  tan = { function(y) return 1 + y * y end },
  sinpi = { function(_, x) return PI * x:cospi() end },
  cospi = { function(_, x) return -PI * x:sinpi() end },
  tanpi = { function(y) return PI * (1 + y * y) end },
  asin = { function(_, x) return 1 / ((1 - x) * (1 + x)):sqrt() end },
  acos = { function(_, x) return -1 / ((1 - x) * (1 + x)):sqrt() end },
  atan = { function(_, x) return 1 / (1 + x * x) end },
  asinpi = { function(_, x) return 1 / PI / ((1 - x) * (1 + x)):sqrt() end },
  acospi = { function(_, x) return -1 / PI / ((1 - x) * (1 + x)):sqrt() end },
  atanpi = { function(_, x) return 1 / PI / (1 + x * x) end },
  atan2 = {
    function(_, a, b) return b / a:hypot(b) / a:hypot(b) end,
    function(_, a, b) return -a / b:hypot(a) / b:hypot(a) end,
  },
  atan2pi = {
    function(_, a, b) return b / PI / a:hypot(b) / a:hypot(b) end,
    function(_, a, b) return -a / PI / b:hypot(a) / b:hypot(a) end,
  },
  sinh = { function(_, x) return x:cosh() end },
  cosh = { function(_, x) return x:sinh() end },
  tanh = { function(y) return (1 - y) * (1 + y) end },
  asinh = { function(y) return 1 / y:cosh() end },
  acosh = { function(_, x) return 1 / ((x - 1):sqrt() * (x + 1):sqrt()) end },
  atanh = { function(_, x) return 1 / ((1 - x) * (1 + x)) end },

  erf = { function(_, x) return 2 / math.sqrt(PI) * (-x * x):exp() end },
  erfc = { function(_, x) return -2 / math.sqrt(PI) * (-x * x):exp() end },
  lgamma = { function(_, x) return digamma(x) end },
  tgamma = { function(y, x) return y * digamma(x) end },
  smoothstep = {
    function(_, ...) local t, slope = ramp(...) return slope * (t - 1) end,
    function(_, ...) local t, slope = ramp(...) return -slope * t end,
    function(_, ...) return (select(2, ramp(...))) end,
  },
}

--- The rows by the name of each primitive.
---@type table<string, luacl.Partial[]>
derivatives.partials = {}

for names, row in pairs(ROWS) do
  for name in names:gmatch "%S+" do
    derivatives.partials[name] = row
  end
end

return derivatives
