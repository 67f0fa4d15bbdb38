-- Estimates π from the share of random points that fall in a quarter of a circle. The points are made,
-- tested and counted in one kernel, and are never stored.
-- usage: lua pi.lua       LUACL_DEVICE=cpu picks another device

local random, n = require("luacl").random(), 2 ^ 24
local x, y = random:uniform(n), random:uniform(n)
local pi = 4 * (x ^ 2 + y ^ 2):lt(1):sum() / n

-- Chance strays six standard errors once in 500 million runs.
local spread = math.sqrt(math.pi * (4 - math.pi) / n)
assert(math.abs(pi - math.pi) < 6 * spread, ("%s gave %.5f"):format(tostring(random), pi))
print(("The results are right: %d points give %.4f, with a standard error of %.4f."):format(n, pi, spread))
