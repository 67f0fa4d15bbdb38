local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

local counting, fails, holds = support.counting, helpers.fails, support.holds

local LENGTHS = { 0, 1, 255, 257, support.SIMULATED and 9001 or 1000003 }

local function axpy(...)
  return cl.elementwise("float *y, const float *x, float a", "y[i] += a * x[i]")(...)
end

--- The sum of a float Array, with some options changed.
local function reduction(changes)
  local options = { parameters = "const float *x", reduce = "a + b", neutral = 0 }
  for name, value in pairs(changes or {}) do
    options[name] = value
  end
  local made = cl.reduction(options)
  return made
end

describe("cl.elementwise #kernels", function()
  it("visits each element once, with its offset and the count", function()
    local number = cl.elementwise("int *y", "y[i] += n - i")
    for _, length in ipairs(LENGTHS) do
      local a = cl.zeros(length, "int")
      number(a)
      local values = a:totable()
      assert.equal(length, #values)
      for i = 1, length do
        if values[i] ~= length + 1 - i then
          error(("element %d of %d is %d"):format(i, length, values[i]))
        end
      end
    end
    number(cl.zeros({ 3, 0 }, "int"))
  end)

  it("reads views and expressions, and writes views back", function()
    local a = counting { 2, 3 }
    axpy(a[2], a[1] + 1, 10)
    holds(a, { { 1, 2, 3 }, { 24, 35, 46 } })
    a = counting { 2, 3 }
    axpy(a:transpose(), counting(6), 100)
    holds(a, { { 101, 302, 503 }, { 204, 405, 606 } })
    a = counting(4)
    axpy(a[{ { 2, 4 } }], a[{ { 1, 3 } }], 1)
    holds(a, { 1, 3, 5, 7 })
  end)

  it("does not change an earlier expression", function()
    local a = counting(3)
    local before = a + 1
    axpy(a, a, 1)
    holds(before, { 2, 3, 4 })
    holds(a, { 2, 4, 6 })
  end)

  it("runs on its Arrays' queue, in step with others", function()
    local a, b = counting(3):to(cl.queue().context:queue()), counting(3)
    axpy(a, b, 1)
    axpy(b, a, 1)
    holds(a, { 2, 4, 6 })
    holds(b, { 3, 6, 9 })
  end)

  it("takes a preamble, structs, and a Buffer of another size", function()
    local Pair = cl.struct("Pair", { { "key", "int" }, { "value", "float" } })
    local look_up = cl.elementwise(
      "Pair *pair /* in, out */, __constant float *list",
      "if (pair[i].key < 0) return;\npair[i].value = twice(list[pair[i].key]); // from 0",
      { preamble = Pair.source .. "\nfloat twice(float x) { return 2 * x; }" }
    )
    local items = cl.array({ { key = 2, value = 0 }, { key = -1, value = 9 } }, Pair)
    look_up(items, counting(3).buffer)
    assert.same({ 6, 9 }, { items[1].value, items[2].value })
  end)

  it("lets parameters have names that its loop could use", function()
    local a = counting(3)
    cl.elementwise("float *my_global, float min", "my_global[i] = fmax(my_global[i], min)")(a, 2)
    holds(a, { 2, 2, 3 })
  end)
end)

describe("cl.reduction #kernels", function()
  it("folds each element once, with its offset and the count", function()
    local weigh = reduction { parameters = "const int *x, int k", map = "x[i] * k + n - i", type = "long" }
    for _, length in ipairs(LENGTHS) do
      assert.equal(3 * length + length * (length + 1) / 2, weigh(cl.ones(length, "int"), 3))
    end
  end)

  it("maps to the first parameter by default, and reads views and expressions", function()
    local sum, a = reduction(), counting { 2, 3 }
    assert.same({ 21, 15, 21, 27 }, { sum(a), sum(a[2]), sum(a:transpose()), sum(a + 1) })
  end)

  it("takes a preamble, starts from the neutral value, and may write", function()
    local take = reduction {
      parameters = "float *out, float length",
      map = "out[i] -= length",
      reduce = "larger(a, b)",
      neutral = -math.huge,
      preamble = "float larger(float a, float b) { return a > b ? a : b; }",
    }
    local a = counting { 2, 3 }
    assert.equal(-7, take(a[1], 10))
    holds(a, { { -9, -8, -7 }, { 4, 5, 6 } })
    assert.equal(-math.huge, take(cl.zeros { 3, 0 }, 10))
  end)

  it("takes the neutral value as OpenCL C, as a scan does", function()
    local function lowest(type, neutral, preamble)
      local parameters = ("const %s *x"):format(type)
      local options = { parameters = parameters, type = type, neutral = neutral, preamble = preamble }
      options.reduce = "min(a, b)"
      return reduction(options)(cl.zeros(0, type))
    end
    assert.equal(6, reduction { neutral = "0" }(counting(3)))
    assert.equal(2147483647, lowest("int", "INT_MAX"))
    assert.equal(1.5, lowest("float", "HALF_OF(3)", "#define HALF_OF(x) (x / 2.0f)"))
    for _, neutral in ipairs { "ULONG_MAX", "18446744073709551615" } do
      assert.equal(cl.type "ulong"("18446744073709551615").value, lowest("ulong", neutral))
    end
    local options = { parameters = "const float *x", scan = "fmax(a, b)", exclusive = true }
    options.neutral = "-INFINITY"
    holds(cl.scan(options)(cl.array { -3, -5, 4 }), { -math.huge, -3, -3 })
  end)

  it("finds a neutral value without waiting for the Arrays' queue", function()
    local gate = cl.queue().context:user_event()
    cl.queue():barrier { wait = gate }
    local sum = reduction { neutral = "2 - 2" }
    gate:complete()
    assert.equal(6, sum(counting(3)))
  end)

  it("gives true or false for bool", function()
    local has_two = reduction { map = "x[i] == 2", reduce = "a | b", neutral = false, type = "bool" }
    assert.same({ true, false, false }, { has_two(counting(3)), has_two(counting(1)), has_two(cl.zeros(0)) })
  end)
end)

describe("a snippet's function", function()
  it("works after cl.trim", function()
    local sum = reduction()
    cl.trim()
    assert.equal(6, sum(counting(3)))
  end)

  it("builds and keeps nothing more when it is made again", function()
    local a = cl.ones(5000)
    local function kilobytes_after(turns)
      for _ = 1, turns do
        axpy(a, a, 0)
        reduction()(a)
      end
      helpers.collect()
      return collectgarbage "count"
    end
    local before, builds = kilobytes_after(50), support.builds()
    assert.is_true(kilobytes_after(300) - before < 400)
    assert.equal(builds, support.builds())
  end)
end)

describe("a mistake with snippets is refused:", function()
  local function refused(line, ...)
    local parts = { ... }
    it(line, function()
      local source = "local cl, a, axpy, reduction = ...; return function() " .. line .. " end"
      local a = counting(3)
      local fn = assert(helpers.load(source, "=user"))(cl, a, function()
        return cl.elementwise("float *y, const float *x, float a", "y[i] += a * x[i]")
      end, reduction)
      fails(fn, helpers.unpack(parts))
      holds(a, { 1, 2, 3 })
    end)
  end

  refused([[cl.elementwise("float *y", "y[i] = 1;\ny[i] = oops")]], "body:2:", "oops")
  refused([[cl.elementwise("flaot *y", "y[i] = 1")]], "parameters:1:", "flaot")
  refused([[cl.elementwise("float *y", "", { preamble = "\n\noops x;" })]], "preamble:3:")
  refused([[cl.elementwise("float *y", "", { preambel = "" })]], "preambel")
  refused([[cl.elementwise("float *y, z", "")]], "parameter 2")
  refused([[cl.elementwise("float *y, int n", "")]], "cannot be called n")
  refused([[cl.elementwise "float *y"]], "body")
  refused("cl.elementwise()", "parameters")
  refused("axpy()(a, a)", "expected 3 arguments", "y, x, a")
  refused("axpy()(a, cl.zeros(4), 1)", "argument 2", "{4}", "{3}")
  refused("axpy()(a, cl.zeros(3, 'int'), 1)", "argument 2", "float", "int")
  refused("axpy()(a, a, 'one')", "argument 3")
  refused("axpy()(1, 2, 3)", "must be an Array")
  refused("local b = cl.zeros(3); b:release(); axpy()(a, b, 1)", "released")

  local function refused_options(changes, ...)
    refused(
      ("cl.reduction { parameters = 'const float *x', reduce = 'a + b', neutral = 0, %s }"):format(changes),
      ...
    )
  end

  refused_options([[map = "x[i] +\noops"]], "map:2:", "oops")
  refused_options([[reduce = "a + oops"]], "reduce:1:", "oops")
  refused_options([[preamble = "\noops x;"]], "preamble:2:")
  refused_options([[neutral = "oops"]], "cl.reduction", "neutral:1:", "oops")
  refused_options("neutral = nil", "neutral", "missing")
  refused_options("reduce = nil", "reduce", "missing")
  refused_options("neutral = 0.5, type = 'int'", "neutral", 0.5)
  refused_options("type = 'float4'", "float4")
  refused_options("type = 'half'", "half")
  refused_options("mpa = 'x[i]'", "mpa")
  refused("reduction()(cl.zeros(3, 'int'))", "float *x)", "int")
end)
