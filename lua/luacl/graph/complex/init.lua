--- The primitives on complex numbers, as formulas on their parts. Pure.
---
--- A formula has no branches, and computes with Lua's operators and the real primitives in `m`. So one text
--- serves Lua's numbers and the IR's operands, which may be vectors. The branch cuts and the signs of zeros
--- are those of C99 and NumPy. The inverse functions follow Kahan's "Branch Cuts for Complex Elementary
--- Functions".

local merge = require "luacl.base.merge"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"

--- The real primitives by name, and the `dtype` in which they compute.
---@alias luacl.RealArithmetic { dtype: luacl.DType, [string]: fun(...: any): any }

local complex = {}

local HUGE, PI, LN2 = math.huge, math.pi, math.log(2)

--- Each takes both parts of each operand, and gives both parts of the result, or one real value.
---@type table<string, fun(m: luacl.RealArithmetic, ...: any): any, any>
local formulas = {}

-- stylua: ignore start
function formulas.real(_, x) return x end
function formulas.imag(_, _, y) return y end
function formulas.conj(_, x, y) return x, -y end
function formulas.neg(_, x, y) return -x, -y end
function formulas.abs(m, x, y) return m.hypot(x, y) end
function formulas.angle(m, x, y) return m.atan2(y, x) end
function formulas.round(m, x, y) return m.round(x), m.round(y) end
function formulas.rint(m, x, y) return m.rint(x), m.rint(y) end
function formulas.isnan(m, x, y) return m.bor(m.isnan(x), m.isnan(y)) end
function formulas.isinf(m, x, y) return m.bor(m.isinf(x), m.isinf(y)) end
function formulas.isfinite(m, x, y) return m.band(m.isfinite(x), m.isfinite(y)) end
function formulas.eq(m, a, b, c, d) return m.band(m.eq(a, c), m.eq(b, d)) end
function formulas.ne(m, a, b, c, d) return m.bor(m.ne(a, c), m.ne(b, d)) end
function formulas.add(_, a, b, c, d) return a + c, b + d end
function formulas.sub(_, a, b, c, d) return a - c, b - d end
function formulas.mul(_, a, b, c, d) return a * c - b * d, a * d + b * c end
-- stylua: ignore end

--- The greater magnitude of two parts.
local function larger(m, x, y)
  return m.fmax(m.fabs(x), m.fabs(y))
end

--- Scales a number by a power of four, if it is so large that sums of its parts could overflow, or so small
--- that they lack digits. The third result gives any function `f` of that factor.
local function rescale(m, x, y)
  local size, up = larger(m, x, y), 4 ^ m.dtype.precision
  local is_huge = m.gt(size, m.dtype.max_finite / 4)
  local is_tiny = m.lt(size, 2 ^ (m.dtype.precision - m.dtype.max_exponent))
  local function of_factor(f)
    return m.where(is_huge, f(0.25), m.where(is_tiny, f(up), f(1.0)))
  end
  local factor = of_factor(math.abs)
  return x * factor, y * factor, of_factor
end

local function reciprocal(value)
  return 1 / value
end

--- Smith's method, which divides by the divisor's larger part.
function formulas.div(m, a, b, c, d)
  local above, below
  a, b, above = rescale(m, a, b)
  c, d, below = rescale(m, c, d)
  local turns = m.lt(m.fabs(c), m.fabs(d))
  a, b = m.where(turns, b, a), m.where(turns, -a, b)
  c, d = m.where(turns, d, c), m.where(turns, -c, d)
  local is_zero = m.band(m.eq(c, 0), m.eq(d, 0))
  local ratio = m.where(is_zero, 0, d / c)
  local divisor, factor = m.where(is_zero, 0, c + d * ratio), below(math.abs) * above(reciprocal)
  return (a + b * ratio) / divisor * factor, (b - a * ratio) / divisor * factor
end

function formulas.sign(m, x, y)
  x, y = rescale(m, x, y)
  local size = m.hypot(x, y)
  size = m.where(m.eq(size, 0), 1, size)
  return x / size, y / size
end

function formulas.sqrt(m, x, y)
  local u, v, of_factor = rescale(m, x, y)
  local major = m.sqrt((m.fabs(u) + m.hypot(u, v)) * 0.5)
    * of_factor(function(factor)
      return factor ^ -0.5
    end)
  local minor = m.where(m.eq(major, 0), 0, m.fabs(y) / (2 * major))
  major, minor = m.where(m.isinf(y), HUGE, major), m.where(m.isinf(y), HUGE, minor)
  local is_left = m.lt(x, 0)
  return m.where(is_left, minor, major), m.copysign(m.where(is_left, major, minor), y)
end

--- A product in which a zero wins against an infinity or a NaN.
local function times(m, a, b)
  local product = a * b
  return m.where(m.band(m.isnan(product), m.bor(m.eq(a, 0), m.eq(b, 0))), m.where(m.eq(a, 0), a, b), product)
end

--- Whether `e ^ x` comes near to overflowing.
local function is_steep(m, x)
  return m.gt(x, (m.dtype.max_exponent - 2) * LN2)
end

--- The cosine and the sine of `y`. Beside an infinite `x`, a result is infinite whatever its direction.
local function direction(m, x, y)
  return m.where(m.band(m.isinf(x), m.bnot(m.isfinite(y))), 1, m.cos(y)), m.sin(y)
end

function formulas.exp(m, x, y)
  local cos, sin = direction(m, x, y)
  local steep = is_steep(m, x)
  local first = m.exp(m.where(steep, x * 0.5, x))
  local second = m.where(steep, first, 1)
  sin = m.where(m.band(m.eq(x, -HUGE), m.isnan(sin)), 0, sin)
  return first * cos * second, m.where(m.eq(y, 0), y, first * sin * second)
end

function formulas.expm1(m, x, y)
  local re, im = formulas.exp(m, x, y)
  local sin = m.sin(y * 0.5)
  return m.where(m.lt(m.fabs(x), 1), m.expm1(x) * m.cos(y) - 2 * sin * sin, re - 1), im
end

function formulas.log(m, x, y)
  local u, v, of_factor = rescale(m, x, y)
  local size, major, minor = m.hypot(u, v), larger(m, x, y), m.fmin(m.fabs(x), m.fabs(y))
  local near_one = m.log1p((major - 1) * (major + 1) + minor * minor) * 0.5
  local is_near = m.band(m.gt(size, 0.75), m.lt(size, 1.5))
  return m.where(is_near, near_one, m.log(size) - of_factor(math.log)), m.atan2(y, x)
end

for name, base in pairs { log2 = 2, log10 = 10 } do
  formulas[name] = function(m, x, y)
    local re, im = formulas.log(m, x, y)
    return re * (1 / math.log(base)), im * (1 / math.log(base))
  end
end

function formulas.log1p(m, x, y)
  local re, im = formulas.log(m, 1 + x, y)
  return m.where(m.lt(larger(m, x, y), 0.5), m.log1p(x * (2 + x) + y * y) * 0.5, re), im
end

function formulas.pow(m, a, b, c, d)
  local re, im = formulas.exp(m, formulas.mul(m, c, d, formulas.log(m, a, b)))
  local is_one = formulas.eq(m, c, d, 0, 0)
  local is_zero = m.band(formulas.eq(m, a, b, 0, 0), m.gt(c, 0))
  return m.where(is_one, 1, m.where(is_zero, 0, re)), m.where(m.bor(is_one, is_zero), 0, im)
end

--- `cosh x` and `sinh x`, each over the third result, so that they overflow no sooner than their products.
local function hyperbolic(m, x)
  local steep, root = is_steep(m, m.fabs(x)), m.exp(m.fabs(x) * 0.5)
  return m.where(steep, root * 0.5, m.cosh(x)),
    m.where(steep, m.copysign(root * 0.5, x), m.sinh(x)),
    m.where(steep, root, 1)
end

function formulas.sinh(m, x, y)
  local cos, sin = direction(m, x, y)
  local cosh, sinh, rest = hyperbolic(m, x)
  return times(m, sinh, cos) * rest, times(m, times(m, cosh, sin), rest)
end

function formulas.cosh(m, x, y)
  local cos, sin = direction(m, x, y)
  local cosh, sinh, rest = hyperbolic(m, x)
  return cosh * cos * rest, times(m, times(m, sinh, sin), rest)
end

function formulas.tanh(m, x, y)
  local tan, sinh = m.tan(y), m.sinh(x)
  local sec2 = 1 + tan * tan
  local divisor = 1 + sec2 * sinh * sinh
  local is_large = m.gt(m.fabs(x), m.dtype.precision * LN2 / 2 + 1)
  local is_flat = m.bor(m.isinf(x), m.band(is_large, m.isfinite(y)))
  local re = m.where(is_flat, m.copysign(1, x), sec2 * m.sqrt(1 + sinh * sinh) * sinh / divisor)
  local im = m.where(is_flat, 4 * tan / sec2 * m.exp(-2 * m.fabs(x)), tan / divisor)
  local is_real = m.bor(m.eq(y, 0), m.band(m.isinf(x), m.isnan(im)))
  return m.where(m.eq(x, 0), x, re), m.where(is_real, m.copysign(0, y), im)
end

--- The real parts of the arc sine and the arc cosine, and the magnitude of their imaginary part.
local function arcs(m, x, y)
  local a, b = formulas.sqrt(m, 1 - x, -y)
  local c, d = formulas.sqrt(m, 1 + x, y)
  local is_far = m.gt(larger(m, x, y), 2 ^ m.dtype.precision)
  return m.where(is_far, m.atan2(x, m.fabs(y)), m.atan2(x, a * c - b * d)),
    m.where(is_far, m.atan2(m.fabs(y), x), 2 * m.atan2(a, c)),
    m.where(is_far, formulas.log(m, x, y) + LN2, m.asinh(m.fabs(a * d - b * c)))
end

function formulas.asin(m, x, y)
  local asin, _, height = arcs(m, x, y)
  return m.where(m.eq(x, 0), x, asin), m.copysign(height, y)
end

function formulas.acos(m, x, y)
  local _, acos, height = arcs(m, x, y)
  return m.where(m.eq(x, 0), PI / 2, acos), -m.copysign(height, y)
end

function formulas.acosh(m, x, y)
  local re, im = formulas.acos(m, x, y)
  return m.fabs(im), m.copysign(re, y)
end

function formulas.atanh(m, x, y)
  local u, v = m.fabs(x), m.fabs(y)
  local is_far = m.gt(larger(m, x, y), 2 ^ m.dtype.precision)
  local is_at_pole = m.band(m.eq(u, 1), m.lt(v, 2 ^ -m.dtype.precision))
  local size = m.hypot(u * 0.5, v * 0.5)
  local re = m.where(is_at_pole, (LN2 - m.log(v)) * 0.5, m.log1p(4 * u / ((1 - u) * (1 - u) + v * v)) * 0.25)
  re = m.where(is_far, m.where(m.isinf(size), 0, u * 0.25 / size / size), re)
  local im = m.atan2(2 * v, (1 - u) * (1 + u) - v * v) * 0.5
  im = m.where(m.band(is_far, m.bnot(m.isnan(size))), PI / 2, im)
  return m.copysign(m.where(m.eq(x, 0), 0, re), x), m.where(m.isnan(y), y, m.copysign(im, y))
end

function formulas.cos(m, x, y)
  return formulas.cosh(m, -y, x)
end

-- Each of these is `-i * f(i * z)`, and as `f` is odd, that is `f` with the parts exchanged.
for name, f in pairs { sin = "sinh", tan = "tanh", asinh = "asin", atan = "atanh" } do
  formulas[name] = function(m, x, y)
    local im, re = formulas[f](m, y, x)
    return re, im
  end
end

--- Raises to a whole power by squaring.
local function whole_power(m, x, y, exponent)
  if exponent < 0 then
    return formulas.div(m, 1.0, 0.0, whole_power(m, x, y, -exponent))
  elseif exponent <= 1 then
    return exponent == 0 and 1.0 or x, exponent == 0 and 0.0 or y
  elseif exponent % 2 == 1 then
    return formulas.mul(m, x, y, whole_power(m, x, y, exponent - 1))
  end
  x, y = whole_power(m, x, y, exponent / 2)
  return formulas.mul(m, x, y, x, y)
end

--- As in NumPy, whole powers below this are products, so that `i ^ 3` is exact.
local MAX_EXPONENT = 100

---@type table<number, luacl.Primitive>
local powers = {}

--- The primitive `op` for a second operand that is known, which makes a difference to `pow`.
---@param op luacl.Primitive
---@param second any
---@return luacl.Primitive
function complex.specialize(op, second)
  if
    op ~= primitives.pow
    or type(second) ~= "number"
    or second % 1 ~= 0
    or math.abs(second) >= MAX_EXPONENT
  then
    return op
  end
  powers[second] = powers[second] or merge({ exponent = second }, op)
  return powers[second]
end

--- Both parts of the result of `op`, or its one real value.
---@param op luacl.Primitive
---@param m luacl.RealArithmetic
---@param x any
---@param y any
---@param ... any the parts of a second operand
---@return any
---@return any
function complex.evaluate(op, m, x, y, ...)
  if op.exponent then
    return whole_power(m, x, y, op.exponent)
  end
  return formulas[op.name](m, x, y, ...)
end

return complex
