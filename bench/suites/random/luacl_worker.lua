-- The rows, written as a user of luacl would write them.

local arrays = require "bench.worker.arrays"
local cl = require "luacl"
local worker = require "bench.worker.worker"

local CHECKED = 65536

---@param values number[]
---@param mean number
---@param variance number
---@return boolean
local function has_moments(values, mean, variance)
  local found, squares = arrays.list_total(values) / #values, 0
  for _, value in ipairs(values) do
    squares = squares + (value - found) ^ 2
  end
  return math.abs(found - mean) < 0.03 and math.abs(squares / #values / variance - 1) < 0.04
end

---@param kind "uniform"|"normal"
---@param mean number
---@param variance number
---@return fun(size: integer): bench.Case
local function drawing(kind, mean, variance)
  return function(size)
    local random = cl.random(1)
    return arrays.case(function()
      return random[kind](random, size):eval()
    end, function(result)
      return result.type == "float"
        and result.size == size
        and has_moments(result[{ { 1, CHECKED } }]:totable(), mean, variance)
        and has_moments(result[{ { -CHECKED, -1 } }]:totable(), mean, variance)
    end)
  end
end

worker.serve { uniform = drawing("uniform", 1 / 2, 1 / 12), normal = drawing("normal", 0, 1) }
