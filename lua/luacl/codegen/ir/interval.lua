--- Arithmetic on the least and greatest values of a `long`. Pure.
---
--- Bounds are floats. One past 2^52 becomes infinite, which stands for the type's own limit, so a finite
--- bound is exact. An operation that may wrap gives the whole type. An interval may be empty, in code that is
--- not reached, and whatever follows from that is then true.

---@alias luacl.ir.Interval { low: number, high: number }

local abs, floor, max, min = math.abs, math.floor, math.max, math.min

local HUGE, LIMIT = math.huge, 2 ^ 52

--- No loop lives to take more turns than this.
local MOST_TURNS = 2 ^ 48

--- Each gives the two bounds of its result.
---@type table<string, fun(a: luacl.ir.Interval, ...: luacl.ir.Interval): number, number>
local interval = {}

---@param low number
---@param high number
---@return number, number
local function round(low, high)
  return low < -LIMIT and -HUGE or low > LIMIT and LIMIT or low,
    high > LIMIT and HUGE or high < -LIMIT and -LIMIT or high
end

---@param a luacl.ir.Interval
---@return boolean
local function is_finite(a)
  return a.low > -HUGE and a.high < HUGE
end

--- An interval that comes from outside, whose bounds may have been rounded.
function interval.given(a)
  return round(a.low + 0.0, a.high + 0.0)
end

function interval.add(a, b)
  local low, high = a.low + b.low, a.high + b.high
  if high == HUGE and a.high > 0 and b.high > 0 or low == -HUGE and a.low < 0 and b.low < 0 then
    return -HUGE, HUGE
  end
  return round(low, high)
end

function interval.sub(a, b)
  local low, high = a.low - b.high, a.high - b.low
  if high == HUGE and a.high >= 0 and b.low < 0 or low == -HUGE and a.low < 0 and b.high > 0 then
    return -HUGE, HUGE
  end
  return round(low, high)
end

function interval.neg(a)
  return a.low == -HUGE and -HUGE or -a.high, -a.low
end

function interval.abs(a)
  return a.low == -HUGE and -HUGE or max(a.low, -a.high, 0.0), max(a.high, -a.low)
end

function interval.mul(a, b)
  if not (is_finite(a) and is_finite(b)) then
    return -HUGE, HUGE
  end
  local p, q, r, s = a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high
  local low, high = min(p, q, r, s), max(p, q, r, s)
  if low < -2 ^ 62 or high > 2 ^ 62 then
    return -HUGE, HUGE
  end
  return round(low, high)
end

--- The floor of a bound over a positive one. Below 2^52 a rounded quotient never reaches the next integer.
---@param x number
---@param y number
---@return number
local function quotient(x, y)
  return abs(x) == HUGE and x or y == HUGE and (x < 0 and -1.0 or 0.0) or floor(x / y) + 0.0
end

function interval.idiv(a, b)
  if b.low >= 1 and b.high >= 1 then
    return quotient(a.low, a.low < 0 and b.low or b.high), quotient(a.high, a.high < 0 and b.high or b.low)
  end
  local most = max(abs(a.low), abs(a.high))
  return -most, most
end

function interval.mod(a, b)
  local high = max(b.high - 1, 0.0)
  return min(b.low + 1, 0.0), a.low >= 0 and min(high, a.high) or high
end

function interval.minimum(a, b)
  return min(a.low, b.low), min(a.high, b.high)
end

function interval.maximum(a, b)
  return max(a.low, b.low), max(a.high, b.high)
end

function interval.band(a, b)
  if a.low < 0 and b.low < 0 then
    return -HUGE, HUGE
  end
  return 0.0, min(a.low >= 0 and a.high or HUGE, b.low >= 0 and b.high or HUGE)
end

function interval.bor(a, b)
  if a.low < 0 or b.low < 0 then
    return -HUGE, HUGE
  end
  local most, power = max(a.high, b.high), 1.0
  while power <= most and power < HUGE do
    power = power > LIMIT and HUGE or 2 * power
  end
  return round(0.0, power - 1)
end
interval.bxor = interval.bor

function interval.bnot(a)
  return round(-a.high - 1, -a.low - 1)
end

function interval.shl(a, b)
  if a.low < 0 or b.low < 0 or b.high < b.low or b.high > 62 or a.high * 2 ^ b.high > 2 ^ 62 then
    return -HUGE, HUGE
  end
  return round(a.low * 2 ^ b.low, a.high * 2 ^ b.high)
end

function interval.shr(a, b)
  if b.low < (a.low < 0 and 1 or 0) then
    return -HUGE, HUGE
  end
  local high = a.low < 0 and 2 ^ 64 or min(a.high, 2 ^ 63)
  return round(0.0, quotient(high, 2 ^ min(b.low, 64)))
end

function interval.popcount()
  return 0.0, 64.0
end
interval.clz = interval.popcount

function interval.join(a, b)
  return min(a.low, b.low), max(a.high, b.high)
end

--- From the least of `a` to the greatest of `b`.
function interval.span(a, b)
  return a.low, b.high
end

--- How many turns a loop may have taken whose counter is in `a`.
function interval.turns(a)
  return 0.0, max(0.0, min(a.high - a.low + 1, MOST_TURNS))
end

-- The rest give what is left of `a` where it compares so with `b`.

function interval.eq(a, b)
  return max(a.low, b.low), min(a.high, b.high)
end

function interval.ne(a, b)
  local value = b.low == b.high and b.low
  return round(a.low == value and a.low + 1 or a.low, a.high == value and a.high - 1 or a.high)
end

function interval.le(a, b)
  return a.low, min(a.high, b.high)
end

function interval.lt(a, b)
  return round(a.low, min(a.high, b.high - 1))
end

function interval.ge(a, b)
  return max(a.low, b.low), a.high
end

function interval.gt(a, b)
  return round(max(a.low, b.low + 1), a.high)
end

function interval.below(a, b)
  return round(max(a.low, 0.0), min(a.high, b.high - 1))
end

return interval
