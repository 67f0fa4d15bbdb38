-- Whole programs, as a user would write them. programs.py has the same ones for the peers.

local cl = require "luacl"

---@class bench.Program
---@field step function one call's work, which is what is compiled
---@field inputs any[] its arguments
---@field steps? integer how many calls one run makes
---@field carries? boolean whether a call's results replace the first of the next one's arguments
---@field at? integer[] the place of an element in the first result
---@field expected? fun(...: any): number that element, by plain Lua from the inputs

local KEEP = { keep = true }
local random = cl.random(1)

---@param shape number|number[]
---@return any
local function uniform(shape)
  return random:uniform(shape):eval()
end

---@param count integer
---@param term fun(i: integer): number
---@return number
local function sum(count, term)
  local total = 0
  for i = 1, count do
    total = total + term(i)
  end
  return total
end

---@param x any
---@return any
local function softmax(x)
  local e = (x - x:max(-1, KEEP)):exp()
  return e / e:sum(-1, KEEP)
end

---@param side integer
---@param steps integer
---@return bench.Program
local function jacobi(side, steps)
  local mid, low, high = { 2, -2 }, { 1, -3 }, { 3, -1 }
  return {
    inputs = { uniform { side, side } },
    steps = steps,
    step = function(a)
      a[{ mid, mid }] = 0.25 * (a[{ low, mid }] + a[{ high, mid }] + a[{ mid, low }] + a[{ mid, high }])
      return a
    end,
    at = { 2, 9 },
    expected = function(a)
      return 0.25 * (a[{ 1, 9 }] + a[{ 3, 9 }] + a[{ 2, 8 }] + a[{ 2, 10 }])
    end,
  }
end

--- Each takes what its long sides are divided by.
---@type table<string, fun(shrink: integer): bench.Program>
local programs = {}

function programs.expr(shrink)
  local n = 2 ^ 28 / shrink
  return {
    inputs = { uniform(n), uniform(n), uniform(n) },
    step = function(a, b, c)
      return a * b + 2 * cl.sin(c) - a / (b + 1)
    end,
    at = { n },
    expected = function(a, b, c)
      return a[n] * b[n] + 2 * math.sin(c[n]) - a[n] / (b[n] + 1)
    end,
  }
end

function programs.softmax(shrink)
  return {
    inputs = { uniform { 65536 / shrink, 1024 } },
    step = softmax,
    at = { -1, 5 },
    expected = function(x)
      local row = x[-1]:totable()
      return math.exp(row[5]) / sum(#row, function(j)
        return math.exp(row[j])
      end)
    end,
  }
end

function programs.layernorm(shrink)
  return {
    inputs = { uniform { 65536 / shrink, 1024 }, uniform(1024), uniform(1024) },
    step = function(x, g, b)
      return (x - x:mean(2, KEEP)) / (x:var(2, KEEP) + 1e-5):sqrt() * g + b
    end,
    at = { -1, 5 },
    expected = function(x, g, b)
      local row = x[-1]:totable()
      local mean = sum(#row, function(j)
        return row[j] / #row
      end)
      local variance = sum(#row, function(j)
        return (row[j] - mean) ^ 2 / #row
      end)
      return (row[5] - mean) / math.sqrt(variance + 1e-5) * g[5] + b[5]
    end,
  }
end

function programs.jacobi_large(shrink)
  return jacobi(math.floor(8192 / shrink ^ 0.5), 10)
end

function programs.jacobi_small()
  return jacobi(256, 200)
end

function programs.options(shrink)
  local function operand()
    return (uniform(2 ^ 26 / shrink) + 1):eval()
  end
  local function cdf(x)
    return 0.5 + 0.5 * (x * 0.70710678):erf()
  end
  return {
    inputs = { operand(), operand(), operand() },
    step = function(s, k, t)
      local v = 0.3 * t:sqrt()
      local d1 = ((s / k):log() + 0.065 * t) / v
      local cash = k * (-0.02 * t):exp()
      local call = s * cdf(d1) - cash * cdf(d1 - v)
      return call, call - s + cash
    end,
  }
end

function programs.nbody(shrink)
  local n = math.floor(8192 / shrink ^ 0.5)
  return {
    inputs = { uniform { n, 3 }, uniform { 1, n, 1 } },
    step = function(p, m)
      local d = p:reshape(1, n, 3) - p:reshape(n, 1, 3)
      local r = ((d * d):sum(3, KEEP) + 0.01):rsqrt()
      return (d * m * r * r * r):sum(2)
    end,
    at = { n, 1 },
    expected = function(p, m)
      p, m = p:totable(), m:reshape(n):totable()
      return sum(n, function(j)
        local x, y, z = p[j][1] - p[n][1], p[j][2] - p[n][2], p[j][3] - p[n][3]
        return x * m[j] / (x * x + y * y + z * z + 0.01) ^ 1.5
      end)
    end,
  }
end

function programs.kmeans(shrink)
  local n = 2 ^ 20 / shrink
  return {
    inputs = { uniform { n, 16 }, uniform { 64, 16 } },
    step = function(x, c)
      local d = x:reshape(n, 1, 16) - c:reshape(1, 64, 16)
      local label = (d * d):sum(3):argmin(2)
      return cl.zeros({ 64, 16 }):index_add(label, x) / cl.zeros(64):index_add(label, 1):reshape(64, 1)
    end,
  }
end

function programs.mlp()
  local function weights(shape)
    return (uniform(shape) * 0.01):eval()
  end
  return {
    inputs = {
      weights { 784, 256 },
      uniform(256),
      weights { 256, 10 },
      uniform(10),
      uniform { 128, 784 },
      uniform { 128, 10 },
    },
    steps = 20,
    carries = true,
    step = function(w1, b1, w2, b2, x, y)
      local h = (x:matmul(w1) + b1):maximum(0)
      local g = (softmax(h:matmul(w2) + b2) - y) / 128
      local gh = g:matmul(w2:transpose()) * h:gt(0)
      return w1 - 1e-4 * x:transpose():matmul(gh),
        b1 - 1e-4 * gh:sum(1),
        w2 - 1e-4 * h:transpose():matmul(g),
        b2 - 1e-4 * g:sum(1)
    end,
  }
end

function programs.attention(shrink)
  local shape = { 64 / shrink, 1024, 64 }
  return {
    inputs = { uniform(shape), uniform(shape), uniform(shape) },
    step = function(q, k, v)
      return softmax(q:matmul(k:transpose(2, 3)) * 0.125):matmul(v)
    end,
    at = { -1, -1, 5 },
    expected = function(q, k, v)
      q, k, v = q[{ -1, -1 }]:totable(), k[-1]:totable(), v[{ -1, {}, 5 }]:totable()
      local function weight(j)
        return math.exp(sum(#q, function(i)
          return q[i] * k[j][i] * 0.125
        end))
      end
      return sum(#v, function(j)
        return weight(j) * v[j]
      end) / sum(#v, weight)
    end,
  }
end

function programs.blur(shrink)
  local side = math.floor(4096 / shrink ^ 0.5)
  local function blur(pick)
    local total = 0
    for i = 1, 5 do
      for j = 1, 5 do
        total = total + pick(i, j) * (i * j / 225)
      end
    end
    return total
  end
  return {
    inputs = { uniform { side, side, 3 } },
    step = function(a)
      return blur(function(i, j)
        return a[{ { i, i - 6 }, { j, j - 6 } }]
      end)
    end,
    at = { -1, -1, 2 },
    expected = function(a)
      return blur(function(i, j)
        return a[{ i - 6, j - 6, 2 }]
      end)
    end,
  }
end

function programs.gather(shrink)
  return {
    inputs = { uniform { 50000, 256 }, random:integers(1, 50000, 2 ^ 18 / shrink):eval() },
    step = function(rows, at)
      return (rows[at] * 2):sum(2)
    end,
    at = { -1 },
    expected = function(rows, at)
      local row = rows[at[-1]]:totable()
      return sum(#row, function(j)
        return row[j] * 2
      end)
    end,
  }
end

return programs
