-- What luacl's workers share in the suites about Arrays: data, the timed loop and checks.

local cl = require "luacl"
local worker = require "bench.worker.worker"

local KERNELS = "bench/worker/arrays.cl"
local RUN = 4096
local SAMPLES = 64
local TOLERANCE = 1e-5

cl.use(worker.queue())
local fill_random = cl.kernel_file(KERNELS, { name = "fill_random" })
local partial_sums = fill_random.program:kernel "partial_sums"

local arrays = {}

local seed = 0

---@param shape integer|integer[]
---@return any array floats, uniform in [0, 1)
function arrays.random(shape)
  local array = cl.empty(shape)
  seed = seed + 1
  fill_random(array.size, array, seed)
  cl.finish()
  return array
end

---@param size integer a square number
---@return any matrix
function arrays.random_square(size)
  local side = math.floor(math.sqrt(size))
  return arrays.random { side, side }
end

---@param found number
---@param expected number
---@return boolean
function arrays.close(found, expected)
  return math.abs(found - expected) <= TOLERANCE * math.max(1, math.abs(expected))
end

---@param list number[]
---@return number
function arrays.list_total(list)
  local total = 0
  for _, value in ipairs(list) do
    total = total + value
  end
  return total
end

---@param array any floats, a multiple of RUN in number
---@return number total found without luacl's reductions
function arrays.total(array)
  local sums = cl.empty(math.floor(array.size / RUN))
  partial_sums(sums.size, sums, array, RUN)
  return arrays.list_total(sums:totable())
end

---@param length integer
---@param holds fun(index: integer): boolean
---@param samples? integer
---@return boolean holds at both ends, and at random places
function arrays.sampled(length, holds, samples)
  for _ = 1, samples or SAMPLES do
    if not holds(math.random(length)) then
      return false
    end
  end
  return holds(1) and holds(length)
end

---@param work fun(): any gives a Lua value, or an Array that it has evaluated
---@param check fun(result: any): boolean
---@param collect? boolean count the freeing of the results, where they are so many that it matters
---@return bench.Case
function arrays.case(work, check, collect)
  local result
  return {
    run = function(repeats)
      for _ = 1, repeats do
        result = work()
      end
      if collect then
        collectgarbage()
      end
      cl.finish()
    end,
    check = function()
      return check(result)
    end,
  }
end

return arrays
