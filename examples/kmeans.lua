-- Finds the centres of four overlapping clouds of points with Lloyd's k-means algorithm.
-- usage: lua kmeans.lua       LUACL_DEVICE=cpu picks another device

local cl = require "luacl"

local TRUTH = { { -4, -3 }, { 5, -2 }, { -3, 4 }, { 2, 5 } }
local CLUSTERS, EACH = #TRUTH, 50000
local COUNT = CLUSTERS * EACH

local noise = cl.random(1):normal { EACH, CLUSTERS, 2 }
local points = (cl.array(TRUTH) + noise):reshape(COUNT, 2)

---Moves each centre to the mean of the points that are nearest to it.
local function improve(centres)
  local nearest = ((points:reshape(COUNT, 1, 2) - centres) ^ 2):sum(3):argmin(2)
  local sums = cl.zeros({ CLUSTERS, 2 }):index_add(nearest, points)
  local counts = cl.zeros({ CLUSTERS, 1 }):index_add(nearest, 1)
  return cl.where(counts:gt(0), sums / counts, centres):eval()
end

-- A poor first guess, close to the origin.
local centres = cl.array { { -1, -1 }, { 1, -1 }, { -1, 1 }, { 0, 1 } }
local rounds = 0
repeat
  local before = centres
  centres, rounds = improve(centres), rounds + 1
until (centres - before):abs():max() < 1e-3 or rounds == 50
print(centres)

local worst = (centres - cl.array(TRUTH)):abs():max()
assert(worst < 0.03, "a centre is off by " .. worst)
print(
  ("The results are right: after %d rounds each centre is within %.3f of its cloud's."):format(rounds, worst)
)
