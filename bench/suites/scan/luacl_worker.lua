-- The rows, written as a user of luacl would write them.

local arrays = require "bench.worker.arrays"
local worker = require "bench.worker.worker"

local SAMPLES = 8
local WINDOW = 1000

local cases = {}

function cases.cumsum(size)
  local a = arrays.random(size)
  return arrays.case(function()
    return a:cumsum()
  end, function(result)
    return result.type == "float"
      and result.size == size
      and arrays.sampled(size, function(i)
        return arrays.close(result[i], a[{ { 1, i } }]:sum())
      end, SAMPLES)
  end)
end

function cases.mask(size)
  local a = arrays.random(size)
  return arrays.case(function()
    return a[a:gt(0.5)]
  end, function(result)
    local found = 0
    for _, value in ipairs(a[{ { -1, -WINDOW, -1 } }]:totable()) do
      found = found + (value > 0.5 and 1 or 0)
      if value > 0.5 and result[-found] ~= value then
        return false
      end
    end
    return #result == a:gt(0.5):sum() and result:min() > 0.5
  end)
end

worker.serve(cases)
