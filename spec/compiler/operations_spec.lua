-- Every kind of operation gives the same compiled as it does eagerly.
local arrays = require "spec.support.arrays"
local cl = require "luacl"
local support = require "spec.compiler.support"

local KEEP, agrees, wavy = support.KEEP, support.agrees, support.wavy

local function collatz(n)
  local steps = 0
  while n > 1 do
    n, steps = n % 2 == 0 and math.floor(n / 2) or 3 * n + 1, steps + 1
  end
  return steps, n
end

local add_rows = cl.kernel(function(i, j, a, b)
  a[i][j] = a[i][j] + b[j]
end)
local negate = cl.kernel "kernel void negate(global float *a) { a[get_global_id(0)] *= -1; }"
local largest = cl.reduction { reduce = math.max, neutral = -math.huge }
local squares =
  cl.reduction { parameters = "const float *x", map = "x[i] * x[i]", reduce = "a + b", neutral = 0 }
local running = cl.scan { parameters = "const float *x", scan = "max(a, b)", neutral = -1 }
local halve = cl.elementwise("float *x", "x[i] /= 2")

-- Each takes a matrix of floats and a list of its row numbers. The first few run in every test.
-- stylua: ignore
local CASES = {
  { "statistics", function(x)
    return x:mean(1), x:var(2, { ddof = 1 }), x:std(), x:norm(2, KEEP), x:prod(1), x:argmin(1), x:gt(0):any(2)
  end },
  { "gathers, scatters and index_add", function(x, at)
    x[at[{ { 1, 3 } }]] = x[{ { 1, 3 } }] * 2
    x[x:lt(-0.5)] = 0
    return x[at]:sum(2), x:transpose()[at], x:index_add(at, 1)
  end },
  { "kernels of both kinds", function(x, at)
    local y = x + 1
    add_rows(y.shape, y, x[1])
    negate(5, x[{ {}, 2 }])
    return y * x, cl.map(collatz, at)
  end },
  { "sorts and scans", function(x)
    return x:sort(2), x[1]:argsort(), (x * 2):cumsum(1), x[1]:sort():searchsorted(x[2])
  end },
  { "histograms", function(x) return x:histogram(4, { min = -1, max = 1 }) end },
  { "folds and snippets", function(x)
    halve(x)
    return largest(x), squares(x + 1), running(x[1])
  end },
  { "new Arrays", function(x)
    return cl.eye(5):matmul(x), cl.linspace(0, 1, 7) + x,
      cl.range(1, 7) * cl.full(7, x:max()), cl.concat { x, x }
  end },
  { "products", function(x)
    return x:matmul(x[1]), x[{ {}, 1 }]:matmul(x), x[1]:matmul(x[2]),
      x:reshape(5, 7, 1):matmul(x:reshape(5, 1, 7))
  end },
  { "every type", function(x, at)
    local results = {}
    for _, name in ipairs(arrays.ALL_TYPES) do
      local y = arrays.has_type(name) and (x:abs() * 9):floor():astype(name) or x
      table.insert(results, y:sum(1))
      table.insert(results, y:max(2))
      table.insert(results, y:argmax(2))
      table.insert(results, y[at]:matmul(y:transpose()))
      table.insert(results, y:mean(2))
    end
    return require("spec.support.helpers").unpack(results)
  end },
  { "vectors and structs", function(x, at)
    local points = cl.array({ { 1, 2 }, { 3, 4 }, { 5, 6 }, { 7, 8 }, { 9, 10 } }, "float2")
    points[1] = { 0, -1 }
    return points[at], cl.zeros(2, "float2"), x
  end },
  { "values that are not finite", function(x)
    x[{ 1, 2 }], x[{ 2, 3 }], x[{ 3, {} }] = 0 / 0, math.huge, -math.huge
    return x:max(2), x:argmax(2), x:argmin(1), x:sum(2), x:mean(2), x:argmax()
  end },
  { "moments near the limits of float", function(x)
    local large, small = x * 1e38, x * 1e-30
    return large:abs():mean(2) / 1e38, large:std(2) / 1e38, small:norm(2) * 1e30, (x * 1e18):var(2) / 1e36
  end },
}

describe("compiled operations #kernels agree with eager ones:", function()
  for number = 1, arrays.choose(3, #CASES) do
    it(CASES[number][1], function()
      assert.is_true(agrees(CASES[number][2], wavy { 5, 7 }, cl.array({ 3, 1, 5, 3 }, "int")) > 0)
    end)
  end
end)
