-- The rows, written as a user of luacl would write them.

local Stream = require "luacl.engine.stream"
local arrays = require "bench.worker.arrays"
local cl = require "luacl"

local KEEP, SAMPLES = { keep = true }, 4

--- For each kind of row: its type, the share by which a sum may be off, and the product's options.
local KINDS = {
  half = { "half", 2 ^ -10 },
  mma = { "half", 2 ^ -10 },
  double = { "double", 2 ^ -40 },
  tf32 = { "float", 2 ^ -10, { precision = "tf32" } },
}

---@param shape integer[]
---@param type string
---@return any
local function random(shape, type)
  return arrays.random(shape):astype(type):eval()
end

---@param row number[]
---@param column number[]
---@return number
local function dot(row, column)
  local total = 0
  for k, value in ipairs(row) do
    total = total + value * column[k]
  end
  return total
end

--- Gives the Arrays that follow a queue of their own, on which no kernel but those of `mma.sync` proves to
--- work.
local function leave_only_mma()
  local target = Stream.of("bench", cl.use(cl.queue().context:queue())).target
  local proves = target.proves
  function target.proves(spec)
    return spec.tile.engine == require "luacl.codegen.tensor.mma" and proves(spec)
  end
end

---@param kind string
---@param rows integer
---@param depth integer
---@param columns integer
---@return bench.Case
local function product(kind, rows, depth, columns)
  local type, tolerance, options = KINDS[kind][1], KINDS[kind][2], KINDS[kind][3]
  local a, b = random({ rows, depth }, type), random({ depth, columns }, type)
  return arrays.case(function()
    return a:matmul(b, options):eval()
  end, function(result)
    return result.type == type
      and arrays.sampled(rows, function(i)
        local j = math.random(columns)
        local expected = dot(a[i]:totable(), b[{ {}, j }]:totable())
        return math.abs(result[{ i, j }] - expected) <= tolerance * expected
      end, SAMPLES)
  end)
end

---@return bench.Case
local function attention()
  local shape = { 64, 1024, 64 }
  local q, k, v = random(shape, "half"), random(shape, "half"), random(shape, "half")
  local attend = cl.compile(function()
    local scores = q:matmul(k:transpose(2, 3)) * 0.125
    local weights = (scores - scores:max(3, KEEP)):exp()
    return (weights / weights:sum(3, KEEP)):matmul(v)
  end)
  return arrays.case(attend, function(result)
    local query, weights = q[{ -1, -1 }]:totable(), {}
    for j, key in ipairs(k[-1]:totable()) do
      weights[j] = math.exp(dot(query, key) * 0.125)
    end
    local expected = dot(weights, v[{ -1, {}, 5 }]:totable()) / arrays.list_total(weights)
    return math.abs(result[{ -1, -1, 5 }] - expected) <= 2 ^ -9 * expected
  end)
end

local usual = cl.queue()

return setmetatable({}, {
  __index = function(_, name)
    local kind, rows, depth, columns = name:match "^(%w+):(%d+)x(%d+)x(%d+)$"
    return function()
      cl.use(usual)
      if kind == "mma" then
        leave_only_mma()
      end
      return kind and product(kind, tonumber(rows), tonumber(depth), tonumber(columns)) or attention()
    end
  end,
})
