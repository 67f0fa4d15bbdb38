-- The rows, written as a user of luacl would write them.

local arrays = require "bench.worker.arrays"
local cl = require "luacl"
local worker = require "bench.worker.worker"

local SAMPLED_LINES = 6

---@param size integer
---@param expected fun(index: integer): number
---@param samples? integer
---@return fun(result: any): boolean check
local function elements(size, expected, samples)
  return function(result)
    local function holds(i)
      return arrays.close(result[i], expected(i))
    end
    return result.type == "float" and result.size == size and arrays.sampled(size, holds, samples)
  end
end

---@param result number
---@param terms any an Array
---@param mean number the terms' expected value, which does not rest on luacl's arithmetic
---@return boolean
local function is_total(result, terms, mean)
  return arrays.close(result, arrays.total(terms)) and math.abs(result / terms.size - mean) < 1e-3
end

---@param axis 1|2
---@return fun(size: integer): bench.Case
local function sum_along(axis)
  return function(size)
    local a = arrays.random_square(size)
    local function line_total(i)
      local line = axis == 2 and a[i] or a[{ {}, i }]
      return arrays.list_total(line:totable())
    end
    return arrays.case(function()
      return a:sum(axis):eval()
    end, elements(#a, line_total, SAMPLED_LINES))
  end
end

local cases = { sum_rows = sum_along(2), sum_columns = sum_along(1) }

function cases.add(size)
  local a, b = arrays.random(size), arrays.random(size)
  local check = elements(size, function(i)
    return a[i] + b[i]
  end)
  return arrays.case(function()
    return (a + b):eval()
  end, check)
end

function cases.expression(size)
  local a, b, c = arrays.random(size), arrays.random(size), arrays.random(size)
  local check = elements(size, function(i)
    return a[i] * b[i] + 2 * math.sin(c[i]) - a[i] / (b[i] + 1)
  end)
  return arrays.case(function()
    return (a * b + 2 * cl.sin(c) - a / (b + 1)):eval()
  end, check)
end

function cases.small(size)
  local v = arrays.random(size)
  local check = elements(size, function(i)
    return v[i] + v[i]
  end)
  return arrays.case(function()
    return (v + v):eval()
  end, check, true)
end

function cases.transpose(size)
  local a = arrays.random_square(size)
  return arrays.case(function()
    return a:transpose():copy():eval()
  end, function(result)
    -- The strides show that the elements have moved, and that the result is no view.
    return result.strides[2] == 1
      and arrays.sampled(size, function(place)
        local i, j = math.floor((place - 1) / #a) + 1, (place - 1) % #a + 1
        return result[{ i, j }] == a[{ j, i }]
      end)
  end)
end

function cases.sum(size)
  local a = arrays.random(size)
  return arrays.case(function()
    return a:sum()
  end, function(result)
    return is_total(result, a, 1 / 2)
  end)
end

function cases.distance(size)
  local a, b = arrays.random(size), arrays.random(size)
  return arrays.case(function()
    return ((a - b) * (a - b)):sum()
  end, function(result)
    return is_total(result, (a - b) * (a - b), 1 / 6)
  end)
end

worker.serve(cases)
