-- Functions of elements as steps of expressions. They are written as IR here, and as plain Lua to check.
local Cache = require "luacl.engine.cache"
local cl = require "luacl"
local handle = require "luacl.engine.handle"
local helpers = require "spec.support.helpers"
local map = require "luacl.engine.map"
local named = require("luacl.graph.dtype").named
local support = require "spec.codegen.ir.support"

local contains, unpack = helpers.contains, helpers.unpack

local function define(name, types, write)
  local builder, inputs = support.builder(name), {}
  for number, type in ipairs(types) do
    inputs[number] = { dtype = named[type] }
  end
  builder.program.inputs = inputs
  builder.program.results = { write(builder, unpack(inputs)) }
  return builder.program
end

local function apply(program, values, ...)
  local views = {}
  for number, array in ipairs { ... } do
    views[number] = handle.peek(array)
  end
  local results = map.apply("cl.map", program, views, values)
  for number, view in ipairs(results) do
    results[number] = handle.wrap(view)
  end
  return unpack(results)
end

local function list(count, element)
  local items = {}
  for i = 1, count do
    items[i] = element(i)
  end
  return items
end

--- The names of the kernels that `run` launches, once for each launch.
local function launches(run)
  local names = {}
  for _, row in ipairs(cl.profile(run).rows) do
    for _ = 1, row.generated and row.count or 0 do
      names[#names + 1] = row.name
    end
  end
  table.sort(names)
  return names
end

local leaky = define("leaky", { "float" }, function(b, v)
  local result, done = b:declare("float", v), { name = "done" }
  b:when(b:gt(v, 0), function()
    b:jump(done)
  end)
  b:assign(result, b:mul(v, b:parameter("slope", "float")))
  b:place(done)
  return result
end)

local function plain_leaky(v, slope)
  return v > 0 and v or v * slope
end

--- How many steps take a number to 1, and whether it gets above 100 on the way.
local collatz = define("collatz", { "int" }, function(b, start)
  local n, steps, is_high = b:declare("long", b:cast("long", start)), b:declare "long", b:declare "bool"
  b:loop(function()
    b:when(b:le(n, 1), function()
      b:leave()
    end)
    b:assign(n, b:where(b:eq(b:mod(n, 2), 0), b:idiv(n, 2), b:add(b:mul(n, 3), 1)))
    b:assign(steps, b:add(steps, 1))
    b:assign(is_high, b:bor(is_high, b:gt(n, 100)))
  end)
  return steps, is_high
end)

local function plain_collatz(n)
  local steps, is_high = 0, false
  while n > 1 do
    n = n % 2 == 0 and math.floor(n / 2) or 3 * n + 1
    steps, is_high = steps + 1, is_high or n > 100
  end
  return steps, is_high
end

describe("a function of elements #kernels", function()
  local COUNT = 77
  local numbers = list(COUNT, function(i)
    return i - 40
  end)

  it("fuses with the steps around it, also twice in one kernel", function()
    local x = cl.array(numbers, "float")
    local y = apply(leaky, { slope = 0.5 }, apply(leaky, { slope = 0.25 }, x + 1) - 3) * 2
    contains(y:explain(), "// out = leaky(leaky(in1 + k1, k2) - k3, k4) * k5")
    assert.same(
      { "leaky(leaky(a + k, k) - k, k) * k" },
      launches(function()
        y:eval()
      end)
    )
    assert.same(
      list(COUNT, function(i)
        return plain_leaky(plain_leaky(numbers[i] + 1, 0.25) - 3, 0.5) * 2
      end),
      y:totable()
    )
  end)

  it("keeps its operands and parameters as they were, and builds nothing for new values", function()
    local x, values = cl.array(numbers, "float"), { slope = 2 }
    apply(leaky, values, x):eval()
    local builds = Cache.builds
    values.slope = 3
    local y = apply(leaky, values, x)
    values.slope = 1e300
    assert.equal(-math.huge, apply(leaky, values, x)[1])
    x:set(0)
    assert.equal(-117, y[1])
    assert.equal(builds, Cache.builds)
  end)

  it("goes into the kernel of a reduction", function()
    local x, sum, expected = cl.array(numbers, "float"), nil, 0
    assert.same(
      { "sum(leaky(a, k))" },
      launches(function()
        sum = apply(leaky, { slope = 0.5 }, x):sum()
      end)
    )
    for _, v in ipairs(numbers) do
      expected = expected + plain_leaky(v, 0.5)
    end
    assert.equal(expected, sum)
  end)

  it("broadcasts any number of operands, and may give one of them or a constant", function()
    local program = define("four", { "int", "int", "int", "bool" }, function(b, p, q, r, s)
      return b:where(s, b:mul(p, q), r), q, { dtype = named.float, value = 1.5 }
    end)
    local column, row = cl.range(1, 3, 1, "int"):reshape(3, 1), cl.range(1, 20, 1, "int")
    local chosen, second, constant = apply(program, {}, column, row, cl.full(1, -1, "int"), row:gt(5))
    assert.same({ 3, 20 }, constant.shape)
    for i = 1, 3 do
      assert.same(
        list(20, function(j)
          return j > 5 and i * j or -1
        end),
        chosen[i]:totable()
      )
      assert.same(row:totable(), second[i]:totable())
      assert.equal(1.5, constant[i][20])
    end
  end)

  it("computes all its results in one kernel, and a loop only once", function()
    local starts = cl.range(1, COUNT, 1, "int"):eval()
    local steps, is_high = apply(collatz, {}, starts)
    contains(is_high:explain(), "// out, out2 = collatz(in1)", "out2: bool {77}")
    local total, expected = nil, 0
    assert.same(
      { "collatz(a)", "sum(a)" },
      launches(function()
        total = steps:sum()
        cl.eval(steps, is_high)
      end)
    )
    for i, value in ipairs(is_high:totable()) do
      expected = expected + plain_collatz(i)
      assert.equal(select(2, plain_collatz(i)), value)
    end
    assert.equal(expected, total)
  end)

  it("keeps its results apart when one is written to", function()
    local steps, is_high = apply(collatz, {}, cl.range(1, COUNT, 1, "int"):eval())
    local later = steps + 0
    is_high:eval()
    steps:set(0)
    assert.equal(111, later[27])
    assert.equal(0, steps[27])
    assert.is_true(is_high[27])
  end)

  it("is cut into several kernels in a long chain", function()
    local y, expected = cl.array(numbers, "float"), numbers[1]
    for _ = 1, 60 do
      y, expected = apply(leaky, { slope = -1 }, y - 1), plain_leaky(expected - 1, -1)
    end
    contains(y:explain(), "leaky")
    assert.is_true(handle.peek(y).node.weight <= 96)
    assert.equal(expected, y[1])
  end)

  it("takes empty Arrays, and refuses shapes that do not broadcast", function()
    assert.same({}, select(2, apply(collatz, {}, cl.zeros(0, "int"))):totable())
    local add = define("add", { "float", "float" }, function(b, p, q)
      return b:add(p, q)
    end)
    contains(select(2, pcall(apply, add, {}, cl.zeros(2), cl.zeros(3))), "cl.map: shapes {2} and {3}")
  end)
end)

describe("map.fuses #anylua", function()
  it("takes what only computes", function()
    assert.is_true(map.fuses(leaky))
    assert.is_true(map.fuses(collatz))
  end)

  it("refuses checks, memory, and more inputs than a kernel has room for", function()
    assert.is_false(map.fuses(define("checked", { "float" }, function(b, v)
      b:check(b:gt(v, 0))
      return v
    end)))
    assert.is_false(map.fuses(define("lookup", { "long" }, function(b, i)
      return b:load(b:memory("table", "float"), i)
    end)))
    local types = list(13, function()
      return "float"
    end)
    assert.is_false(map.fuses(define("wide", types, function(_, v)
      return v
    end)))
  end)
end)
