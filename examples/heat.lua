-- Heat spreads through a square plate whose edges are kept cold. Each step is one expression on slices,
-- and so one kernel, which is compiled once.
-- usage: lua heat.lua [STEPS]       LUACL_DEVICE=cpu picks another device

local cl = require "luacl"

local STEPS = tonumber(arg[1]) or 10000
local SIDE = 129
local RATE = 0.2 -- above 0.25 the method is unstable
local REPORTS = 5

-- One smooth hill of heat. It keeps its shape as it cools, so the answer is known.
local arch = cl.linspace(0, 1, SIDE):sinpi():eval()
local start = arch:reshape(SIDE, 1) * arch
local plate = start:copy()

-- Slices are views: these follow the plate as it changes.
local INNER, BEFORE, AFTER = { 2, -2 }, { 1, -3 }, { 3, -1 }
local inside = plate[{ INNER, INNER }]
local north, south = plate[{ BEFORE, INNER }], plate[{ AFTER, INNER }]
local west, east = plate[{ INNER, BEFORE }], plate[{ INNER, AFTER }]

local middle = (SIDE + 1) / 2
local began = cl.clock()
for step = 1, STEPS do
  inside:set(inside + RATE * (north + south + west + east - 4 * inside))
  if step % math.ceil(STEPS / REPORTS) == 0 then
    print(("step %5d: %.4f in the middle"):format(step, plate[{ middle, middle }]))
  end
end
cl.finish()
print(("%d steps in %.2f s, on %s"):format(STEPS, cl.clock() - began, plate.device.name))

local cooling = 1 - 8 * RATE * math.sin(math.pi / (2 * (SIDE - 1))) ^ 2
local worst = (plate - start * cooling ^ STEPS):abs():max()
assert(worst < 1e-4, "the plate differs from the exact solution by " .. worst)
print(("The results are right, to within %.0e."):format(worst))
