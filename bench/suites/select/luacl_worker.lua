-- The rows, written as a user of luacl would write them. Their results are checked by counting.

local arrays = require "bench.worker.arrays"
local worker = require "bench.worker.worker"

local K = 100

local cases = {}

function cases.topk(size)
  local a, indices = arrays.random(size), nil
  return arrays.case(function()
    local values
    values, indices = a:topk(K)
    return values
  end, function(values)
    local falls = values[{ { 2, -1 } }]:le(values[{ { 1, -2 } }]):all()
    local holds_all = a:gt(values[K]):sum() == values:gt(values[K]):sum()
    return falls and holds_all and #indices:unique() == K and a[indices]:eq(values):all()
  end)
end

function cases.median(size)
  local a = arrays.random(size)
  return arrays.case(function()
    return a:median()
  end, function(median)
    return a:lt(median):sum() <= size / 2 and a:gt(median):sum() <= size / 2
  end)
end

worker.serve(cases)
