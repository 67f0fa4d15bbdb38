-- Prices a million European options by the Black-Scholes formula. It is written as ordinary functions,
-- and each kind of price still takes one kernel.
-- usage: lua black_scholes.lua       LUACL_DEVICE=cpu picks another device

local cl = require "luacl"

local SPOT, INTEREST, VOLATILITY = 100, 0.05, 0.2
local COUNT = 1000

---The standard normal distribution function.
---@param x cl.Array
---@return cl.Array
local function normal(x)
  return 0.5 * cl.erfc(-x / math.sqrt(2))
end

---@param side 1|-1 a call or a put
local function price(side, strike, years)
  local spread = VOLATILITY * years:sqrt()
  local present_strike = strike * cl.exp(-INTEREST * years)
  local d = cl.log(SPOT / present_strike) / spread + spread / 2
  return side * (SPOT * normal(side * d) - present_strike * normal(side * (d - spread)))
end

-- A column of strikes and a row of expiries broadcast to every pair.
local strikes = cl.linspace(50.1, 150, COUNT):reshape(COUNT, 1)
local years = cl.linspace(0.002, 2, COUNT)
local calls, puts = cl.eval(price(1, strikes, years), price(-1, strikes, years))

print "Calls struck at 80, 90 ... 120 (down), that expire in 0.5, 1, 1.5 and 2 years (across):"
print(calls[{ { 300, 700, 100 }, { 250, -1, 250 } }])

-- The textbook's case: struck at the spot price, with a year to run.
assert(math.abs(calls[{ 500, 500 }] - 10.4506) < 1e-3, "the call's price is wrong")
assert(math.abs(puts[{ 500, 500 }] - 5.5735) < 1e-3, "the put's price is wrong")

-- Holding a call and owing a put is the same as a contract to buy at the strike.
local forward = SPOT - strikes * cl.exp(-INTEREST * years)
local worst = (calls - puts - forward):abs():max()
assert(worst < 1e-3, "put-call parity fails by " .. worst)
print(("The results are right: %d pairs keep put-call parity to within %.0e."):format(calls.size, worst))
