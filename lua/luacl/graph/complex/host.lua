--- The real primitives that the complex formulas use, on Lua's numbers. Pure.

local DType = require "luacl.graph.dtype"

local abs, exp, floor, log, sqrt, HUGE = math.abs, math.exp, math.floor, math.log, math.sqrt, math.huge

---@type table<string, any>
local m = { dtype = DType.named.double, fabs = abs, exp = exp, log = log, sqrt = sqrt }
m.sin, m.cos, m.tan, m.atan2 = math.sin, math.cos, math.tan, rawget(math, "atan2") or math.atan

-- stylua: ignore start
function m.lt(a, b) return a < b end
function m.gt(a, b) return a > b end
function m.eq(a, b) return a == b end
function m.ne(a, b) return a ~= b end
function m.band(a, b) return a and b end
function m.bor(a, b) return a or b end
function m.bnot(a) return not a end
function m.where(condition, a, b) return condition and a or b end
function m.isnan(x) return x ~= x end
function m.isinf(x) return abs(x) == HUGE end
function m.isfinite(x) return abs(x) < HUGE end
function m.fmax(a, b) return (a > b or b ~= b) and a or b end
function m.fmin(a, b) return (a < b or b ~= b) and a or b end
-- stylua: ignore end

function m.copysign(x, sign)
  return abs(x) * ((sign < 0 or 1 / sign < 0) and -1.0 or 1.0)
end

function m.round(x)
  local whole = floor(abs(x))
  return m.copysign(abs(x) - whole >= 0.5 and whole + 1 or whole, x)
end

function m.rint(x)
  return abs(x) % 1 == 0.5 and 2 * m.round(x / 2) or m.round(x)
end

--- A power of two scales the squares into range without rounding them.
function m.hypot(x, y)
  local size = m.fmax(abs(x), abs(y))
  local factor = size > 2 ^ 500 and 2 ^ -600 or size < 2 ^ -500 and 2 ^ 600 or 1
  x, y = x * factor, y * factor
  return size == HUGE and size or sqrt(x * x + y * y) / factor
end

--- Here and in `expm1`, the quotient makes up for the rounding of a sum with 1.
function m.log1p(x)
  local sum = 1 + x
  return (sum == 1 or sum == HUGE) and x or log(sum) * (x / (sum - 1))
end

function m.expm1(x)
  local power = exp(x)
  return power == 1 and x or abs(x) > 1 and power - 1 or (power - 1) * (x / log(power))
end

function m.sinh(x)
  return (m.expm1(x) - m.expm1(-x)) / 2
end

function m.cosh(x)
  return (exp(x) + exp(-x)) / 2
end

--- For an `x` that is not negative, and whose square is finite.
function m.asinh(x)
  return m.log1p(x + x * x / (1 + sqrt(1 + x * x)))
end

return m
