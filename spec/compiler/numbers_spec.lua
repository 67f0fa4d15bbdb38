-- cl.scalar, and the numbers that come out of Arrays in a trace.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local holds = require("spec.support.arrays").holds

local fails = helpers.fails

--- Asserts that a compiled `fn` raises an error that has each part, by the time that its results are read.
local function refuses(fn, arguments, ...)
  local ok, problem = pcall(function()
    cl.compile(fn)(helpers.unpack(arguments))
    cl.finish()
  end)
  assert.is_false(ok)
  helpers.contains(problem, "numbers_spec.lua", ...)
end

describe("cl.scalar", function()
  it("is a number to eager code", function()
    local a, two = cl.array { 1, 2, 3 }, cl.scalar(2)
    holds(a * (two + 1) - two, { 1, 4, 7 })
    holds(a[{ { two, two + 1 } }], { 2, 3 })
    a[two] = cl.scalar(0.5)
    assert.same({ 0.5, 2, "Scalar (2)" }, { a[two], two.value, tostring(two) })
    fails(function()
      cl.scalar "2"
    end, "cl.scalar: expected a number")
    fails(function()
      cl.scalar(300, "uchar")
    end, "cl.scalar", 300)
  end)

  it("changes without a new trace", function()
    local f = cl.compile(function(x, rate)
      return x * (1 - rate / 2), rate * 2
    end)
    for _, rate in ipairs { 0.5, 1.5, -2.5 } do
      local scaled, twice = f(cl.array { 4 }, cl.scalar(rate))
      holds(scaled, { 4 - 2 * rate }, "float")
      assert.equal(2 * rate, twice)
    end
    assert.equal(1, f.traces)
  end)

  it("is an index, which each call checks before it writes", function()
    local cache = cl.zeros { 2, 3 }
    local f = cl.compile(function(t, k)
      cache[{ {}, t }] = k
      return cache[{ 1, { t - 1, t } }]:copy()
    end)
    holds(f(cl.scalar(2), cl.array { 1, 2 }), { 0, 1 })
    holds(f(cl.scalar(-1), cl.array { 3, 4 }), { 1, 3 })
    fails(function()
      f(cl.scalar(4), cl.array { 5, 6 })
    end, "index 4 is out of range 1 to 3")
    holds(cache, { { 0, 1, 3 }, { 0, 2, 4 } })
    assert.equal(1, f.traces)
  end)

  it("cannot change a shape", function()
    refuses(function(x, t)
      return x[{ { 1, t } }]
    end, { cl.array { 1, 2 }, cl.scalar(1) }, "fixed shapes", "mask")
    refuses(function(n)
      return cl.zeros(n)
    end, { cl.scalar(1) }, "shape")
  end)

  it("must fit the type that it meets", function()
    local f = cl.compile(function(x, k)
      return x + k
    end)
    holds(f(cl.array({ 1 }, "uchar"), cl.scalar(200)), { 201 }, "uchar")
    fails(function()
      f(cl.array({ 1 }, "uchar"), cl.scalar(300))
    end, 300, "uchar")
  end)

  it("is an argument of kernels of both kinds", function()
    local in_c = cl.kernel "kernel void add(global float *a, float k) { a[get_global_id(0)] += k; }"
    local in_lua = cl.kernel(function(i, a, k, at)
      a[i] = i == at and a[i] * k or a[i]
    end)
    local function fn(a, k, at)
      in_c(2, a, k)
      in_lua(2, a, k, at)
      return cl.map(function(v, by)
        return v + by
      end, a, k)
    end
    local f = cl.compile(fn)
    for _, run in ipairs { f, fn } do
      holds(run(cl.array { 1, 2 }, cl.scalar(0.5), cl.scalar(1)), { 1.25, 3 })
      holds(run(cl.array { 1, 2 }, cl.scalar(2.5), cl.scalar(2)), { 6, 13.75 })
    end
    assert.equal(1, f.traces)
  end)
end)

describe("a traced number", function()
  it("does a Lua number's arithmetic, and is one when it is returned", function()
    local function fn(x, n)
      local total, count = x:sum(), n:sum()
      return total / count, -count % 4, 2 ^ n[1], x:max() - x[1], { x:argmax() + 1, x:dot(x) }
    end
    local f = cl.compile(fn)
    for _, values in ipairs { { 1, 2, 6 }, { 8, -3, 1 } } do
      local x, n = cl.array(values), cl.array({ 1, 2, 3 }, "int")
      assert.same({ fn(x, n) }, { f(x, n) })
    end
    assert.equal(1, f.traces)
  end)

  it("takes the type of an Array as a Lua number does", function()
    local half, byte, mixed = cl.compile(function(x, n)
      return x:astype "half" * x:sum(), n - n:min(), n * x:mean()
    end)(cl.array { 1, 2 }, cl.array({ 3, 5 }, "uchar"))
    holds(half, { 3, 6 }, "half")
    holds(byte, { 0, 2 }, "uchar")
    holds(mixed, { 4.5, 7.5 }, "float")
  end)

  it("keeps all the bits of a ulong, or raises", function()
    local x = cl.array({ "18446744073709551615", 1 }, "ulong")
    local top, is_top = cl.compile(function(a)
      return a:max(), a:eq(a:max())
    end)(x)
    assert.equal("18446744073709551615", top)
    holds(is_top, { true, false })
    refuses(function(a)
      return a:max() + 1
    end, { x }, "does not fit long")
  end)

  it("is an index that the device checks", function()
    local function pick(rows, at)
      rows[1] = rows[at[1]]
    end
    local rows = cl.array { { 1, 2 }, { 3, 4 }, { 5, 6 } }
    cl.compile(pick)(rows, cl.array({ -2 }, "int"))
    refuses(pick, { rows, cl.array({ 4 }, "int") }, "index 4 is out of range 1 to 3")
    holds(rows, { { 3, 4 }, { 3, 4 }, { 5, 6 } })
  end)

  it("can be captured by a kernel's function", function()
    local f = cl.compile(function(x)
      local top = { value = x:max(), at = x:argmax() }
      return cl.generate(3, function(i)
        return i == top.at and 0 or x[i] / top.value
      end)
    end)
    holds(f(cl.array { 1, 4, 2 }), { 0.25, 0, 0.5 }, "float")
    holds(f(cl.array { 8, 4, 2 }), { 0, 0.5, 0.25 })
  end)

  it("has no value to decide on", function()
    local x = { cl.array { 1, 2 } }
    for _, fn in ipairs {
      function(a)
        return a:sum() < 1
      end,
      function(a)
        return a:sum() <= a:max()
      end,
      function(a)
        return (math.sqrt(a:sum()))
      end,
      function(a)
        return "sum: " .. a:sum()
      end,
      function(a)
        for _ = 1, a:argmax() do
          a = a + 1
        end
      end,
      function(a)
        return (a:gt(1):any())
      end,
      function(a)
        return a:gt(1)[1]
      end,
      function(a)
        return (a:totable())
      end,
      function(a)
        return a[a:gt(1)]
      end,
    } do
      refuses(fn, x, "cl.where")
    end
  end)
end)
