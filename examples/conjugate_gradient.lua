-- Solves A x = b by conjugate gradients. Each step is one product of the matrix with a vector, two dot
-- products and three updates, and only the dot products come back to Lua.
-- usage: lua conjugate_gradient.lua [SIZE]       LUACL_DEVICE=cpu picks another device

local cl = require "luacl"

local SIZE = tonumber(arg[1]) or 2000
local TOLERANCE = 1e-6
local MAX_STEPS = 500

-- The covariance of noisy samples of a random process is symmetric and positive definite.
local times = cl.range(1, SIZE)
local A = (-(times:reshape(SIZE, 1) - times):abs() / 20):exp() + 0.1 * cl.eye(SIZE)

-- The answer is chosen first, so that it can be checked.
local answer = (times * times / 1000):sin()
local b = A:matmul(answer)

local began = cl.clock()
local x, residual, direction = cl.zeros(SIZE), b, b
local squared = residual:dot(residual)
local first, steps = squared, 0
while squared > TOLERANCE ^ 2 * first do
  steps = steps + 1
  assert(steps <= MAX_STEPS, "the method does not converge")
  local image = A:matmul(direction)
  local length = squared / direction:dot(image)
  x, residual = cl.eval(x + length * direction, residual - length * image)
  local before = squared
  squared = residual:dot(residual)
  direction = residual + squared / before * direction
  if steps % 20 == 0 then
    print(("step %3d: the residual is %.1e of b"):format(steps, math.sqrt(squared / first)))
  end
end
print(("%d unknowns in %d steps and %.2f s, on %s"):format(SIZE, steps, cl.clock() - began, x.device.name))

local worst = (x - answer):abs():max()
assert(worst < 1e-3, "the solution differs from the answer by " .. worst)
print(("The results are right, to within %.0e."):format(worst))
