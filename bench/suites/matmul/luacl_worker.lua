-- The rows, written as a user of luacl would write them.

local arrays = require "bench.worker.arrays"
local worker = require "bench.worker.worker"

local SAMPLES = 6

---@param found number
---@param row any an Array
---@param column any an Array
---@return boolean
local function is_dot(found, row, column)
  local total, others = 0, column:totable()
  for k, value in ipairs(row:totable()) do
    total = total + value * others[k]
  end
  return arrays.close(found, total)
end

---@param a any
---@param b any
---@param holds fun(result: any, index: integer): boolean
---@return bench.Case
local function product(a, b, holds)
  return arrays.case(function()
    return a:matmul(b)
  end, function(result)
    local function holds_at(index)
      return holds(result, index)
    end
    return result.type == "float" and #result == #a and arrays.sampled(#a, holds_at, SAMPLES)
  end)
end

local cases = {}

function cases.square(side)
  local a, b = arrays.random { side, side }, arrays.random { side, side }
  return product(a, b, function(result, i)
    local j = math.random(side)
    return is_dot(result[{ i, j }], a[i], b[{ {}, j }]) and is_dot(result[{ i, i }], a[i], b[{ {}, i }])
  end)
end

function cases.matrix_vector(side)
  local a, x = arrays.random { side, side }, arrays.random(side)
  return product(a, x, function(result, i)
    return is_dot(result[i], a[i], x)
  end)
end

function cases.vector_matrix(side)
  local x, a = arrays.random(side), arrays.random { side, side }
  return product(x, a, function(result, j)
    return is_dot(result[j], x, a[{ {}, j }])
  end)
end

worker.serve(cases)
