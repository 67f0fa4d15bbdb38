local cl = require "luacl"
local helpers = require "spec.support.helpers"
local model = require "spec.support.array_model"
local scalar = require "spec.support.scalar_model"
local support = require "spec.support.arrays"

local choose, counting, holds, sample = support.choose, support.counting, support.holds, support.sample
local total = support.total

local NAN, INFINITY = 0 / 0, math.huge
local LONG = support.SIMULATED and 20011 or 1000003

--- The first place of the greatest value, or with a `sign` of -1 the least.
local function best(values, sign)
  local place = 1
  for i, value in ipairs(values) do
    place = sign * value > sign * values[place] and i or place
  end
  return place
end

--- Each reduction of a list of numbers, in plain Lua.
local PLAIN = { sum = total }

function PLAIN.prod(values)
  local product = 1
  for _, value in ipairs(values) do
    product = product * value
  end
  return product
end

function PLAIN.mean(values)
  return total(values) / #values
end

function PLAIN.var(values)
  local mean = PLAIN.mean(values)
  return total(values, function(value)
    return (value - mean) ^ 2 / #values
  end)
end

function PLAIN.std(values)
  return math.sqrt(PLAIN.var(values))
end

function PLAIN.norm(values)
  return math.sqrt(total(values, function(value)
    return value ^ 2
  end))
end

for name, sign in pairs { min = -1, max = 1 } do
  PLAIN[name] = function(values)
    return values[best(values, sign)]
  end
  PLAIN["arg" .. name] = function(values)
    return best(values, sign)
  end
end

for name, least in pairs { any = 1, all = false } do
  PLAIN[name] = function(values)
    return total(values, function(value)
      return value ~= 0 and 1 or 0
    end) >= (least or #values)
  end
end

local NAMES = helpers.keys(PLAIN)
local INEXACT = { mean = true, var = true, std = true, norm = true }

--- The type of the Array that a reduction gives.
local function result_type(reduction, name)
  local format = scalar.TYPES[name]
  if reduction == "any" or reduction == "all" then
    return "bool"
  elseif reduction:find "^arg" then
    return "long"
  elseif format.digits or reduction == "min" or reduction == "max" then
    return name
  end
  return INEXACT[reduction] and "float" or format.low == 0 and "ulong" or "long"
end

--- A reduction of a Model, whole or along an axis.
local function reduce(reduction, source, axis)
  local shape, order, length = {}, {}, axis and source.shape[axis] or #source.cells
  if axis then
    for other, count in ipairs(source.shape) do
      if other ~= axis then
        shape[#shape + 1], order[#order + 1] = count, other
      end
    end
    shape[1], order[#order + 1] = shape[1] or 1, axis
    source = model.transpose(source, order)
  end
  return model.new(result_type(reduction, source.type), shape, function(i)
    local value = PLAIN[reduction](helpers.list(length, function(k)
      return source.cells[(i - 1) * length + k].value
    end))
    local rounds = INEXACT[reduction] or reduction == "sum" and source.type == "half"
    return rounds and { near = value } or value
  end)
end

local function check(reduction, array, expected, axis)
  local label = ("%s(%s) of {%s}"):format(reduction, axis or "", table.concat(expected.shape, ", "))
  local result, wanted = array[reduction](array, axis), reduce(reduction, expected, axis)
  if axis then
    support.check(result, wanted, label)
  else
    support.check_value(result, wanted, 1, label)
  end
end

local function check_each_way(reduction, array, expected)
  check(reduction, array, expected)
  for axis = 1, #expected.shape do
    check(reduction, array, expected, axis)
  end
end

--- An Array of ones with a few zeros, twos and, if the type has it, -1s, so that products stay exact.
local function sparse(shape, name)
  local negative = name ~= "bool" and scalar.TYPES[name].low ~= 0
  local expected = model.new(name, shape, function(i)
    return i == 40 and 0 or i % 53 == 0 and 2 or negative and i % 7 == 0 and -1 or 1
  end)
  return support.array(expected), expected
end

local function is_nan(value)
  return value ~= value
end

describe("a reduction agrees with plain Lua #kernels", function()
  for _, name in ipairs(choose({ "float" }, support.ALL_TYPES)) do
    for _, reduction in ipairs(NAMES) do
      it(("for %s of %s"):format(reduction, name), function()
        support.need_type(name, pending)
        local make = (reduction == "prod" or reduction == "all") and sparse or sample
        local array, expected = make({ 19, 18 }, name)
        check(reduction, array, expected)
        for _, axis in ipairs(choose({}, { 1, 2 })) do
          check(reduction, array, expected, axis)
        end
      end)
    end
  end

  it("at each length", function()
    for _, length in ipairs { 1, 255, 257, LONG } do
      local values = helpers.list(length, function(i)
        return i == length and 20 or i * 37 % 11 - 5
      end)
      local a = cl.array(values)
      assert.same({ total(values), 20, length }, { a:sum(), a:max(), a:argmax() })
    end
  end)

  for _, reduction in ipairs(choose({ "sum" }, { "sum", "argmax", "var" })) do
    it(reduction .. " along short and long axes", function()
      local shapes = { { 1, 1 }, { 257, 3 }, { 3, 257 }, { 70, 33 }, { 1, 255 } }
      for _, shape in ipairs(choose({ { 70, 33 }, { 3, 257 } }, shapes)) do
        check_each_way(reduction, sample(shape))
      end
      for _, shape in ipairs(choose({}, { { 5 }, { 3, 4, 17 }, { 17, 1, 2, 3 } })) do
        check_each_way(reduction, sample(shape))
      end
    end)

    it(reduction .. " of transposes and slices", function()
      local array, expected = sample { 20, 35 }
      check_each_way(reduction, array:transpose(), model.transpose(expected, { 2, 1 }))
      local keys = { { { 2, -2 }, { 2, -1 } }, { { -1, 1, -1 }, { 1, -1, 2 } }, { {}, 3 }, { 4 } }
      for _, key in ipairs(choose({ keys[2] }, keys)) do
        check_each_way(reduction, array[key], model.index(expected, key))
      end
    end)

    it(reduction .. " of an expression that broadcasts", function()
      local column, plain_column = sample { 18, 1 }
      local row, plain_row = sample({ 21 }, "int")
      local expected = model.apply("sub", model.apply("mul", plain_column, 2), plain_row)
      for _, axis in ipairs(choose({ false, 1 }, { false, 1, 2 })) do
        check(reduction, column * 2 - row, expected, axis or nil)
      end
    end)
  end

  it("along an axis that takes several passes", function()
    local rows = cl.ones { 2, LONG }
    holds(rows:sum(2), { LONG, LONG })
    assert.same({ 1100, 1100 }, cl.ones({ 1100, 17 }):sum(1)[{ { 16, 17 } }]:totable())
  end)

  it("for dot", function()
    for _, name in ipairs(choose({ "float" }, { "float", "half", "char", "uint" })) do
      local a = cl.array({ { 100, 2 }, { 3, 4 } }, name)
      assert.equal(10029, a:dot(a))
      if support.WIDE then
        assert.equal(10028, cl.dot(a, a:transpose()))
      end
    end
  end)
end)

describe("a reduction #kernels", function()
  it("keeps axes on request, and counts them from either end", function()
    local a = counting { 2, 3 }
    holds(a:sum(-1), { 6, 15 })
    holds(cl.sum(a, 2, { keep = true }), { { 6 }, { 15 } })
    holds(a:sum(-2, { keep = true }), { { 5, 7, 9 } })
    holds(a:sum { keep = true }, { { 21 } })
    holds(counting(3):sum(1), { 6 })
  end)

  it("does not follow a later write, nor share memory with its source", function()
    local a = counting { 1, 3 }
    local sums = a:sum(1)
    a:set(0)
    holds(sums, { 1, 2, 3 })
    sums:set(7)
    holds(a, { { 0, 0, 0 } })
  end)

  it("of nothing is the neutral value", function()
    for _, a in ipairs { cl.zeros(0), cl.zeros { 3, 0 } } do
      assert.same({ 0, 1, false, true, 0 }, { a:sum(), a:prod(), a:any(), a:all(), a:dot(a) })
      assert.is_true(is_nan(a:mean()))
    end
    local a = cl.zeros { 3, 0 }
    holds(a:sum(2), { 0, 0, 0 })
    holds(a:prod(2), { 1, 1, 1 })
    holds(a:sum(1), {})
    holds(a:max(1), {})
    holds(a:argmin(1), {}, "long")
  end)

  it("lets a NaN win, wherever it is", function()
    for _, place in ipairs { 1, 100, 256, 257 } do
      local a = counting(257)
      a[place], a[257] = NAN, NAN
      assert.is_true(is_nan(a:max()) and is_nan(a:min()) and is_nan(a:sum()))
      assert.same({ place, place }, { a:argmax(), a:argmin() })
    end
  end)

  it("finds infinite extremes, and the first of equals", function()
    local low, high, ties = cl.full(2, -INFINITY), cl.full(2, INFINITY), cl.array { 5, 7, 5, 7 }
    assert.same({ -INFINITY, 1, INFINITY, 1 }, { low:max(), low:argmax(), high:min(), high:argmin() })
    assert.same({ 2, 1 }, { ties:argmax(), ties:argmin() })
  end)

  it("finds the limits of integer types", function()
    for _, name in ipairs(choose({}, { "char", "uchar", "short", "ushort", "int", "uint" })) do
      local format = scalar.TYPES[name]
      assert.equal(format.low, cl.full(3, format.low, name):max())
      assert.equal(format.high, cl.full(3, format.high, name):min())
    end
    local greatest = cl.full(3, "9223372036854775807", "long")
    assert.equal(greatest[1], greatest:min())
  end)

  it("sums integers and booleans in 64 bits", function()
    assert.equal(255000, cl.full(1000, 255, "uchar"):sum())
    assert.equal(-2 ^ 31 * 300, cl.full(300, -2 ^ 31, "int"):sum())
    local count = support.SIMULATED and 10000 or 1000000
    assert.equal(count - 10, cl.range(1, count):gt(10):sum())
  end)

  it("gives the variance of values far from zero, with ddof", function()
    local a = cl.array { 1000001, 1000002, 1000003 }
    assert.near(2 / 3, a:var(), 1e-6)
    assert.near(1, a:std { ddof = 1 }, 1e-6)
    assert.is_true(is_nan(counting(1):var { ddof = 1 }))
  end)
end)

describe("a float sum #anylua", function()
  it("counts 2^25 ones", function()
    assert.equal(33554432, cl.ones(2 ^ 25):sum())
  end)

  it("stays accurate, whole and down columns", function()
    local tenths = cl.full({ 2 ^ 18, 16 }, 0.1)
    local tenth = tenths[{ 1, 1 }]
    assert.near(1, tenths:sum() / (tenth * 2 ^ 22), 2e-6)
    assert.near(1, tenths:sum(1)[16] / (tenth * 2 ^ 18), 2e-6)
  end)

  it("has the same bits on each run, and builds nothing more", function()
    local a = cl.array(helpers.list(100003, function(i)
      return math.sin(i) * 10 ^ (i % 7)
    end))
    local first, builds = a:sum(), support.builds()
    for _ = 1, 20 do
      assert.equal(first, a:sum())
    end
    assert.equal(builds, support.builds())
  end)
end)

describe("norm #kernels", function()
  for name, powers in pairs { float = { 125, 64, -70, -120 }, double = { 1021, 512, -530, -1020 } } do
    it("is right where the squares of a " .. name .. " overflow or underflow", function()
      if name == "double" and not (support.WIDE and support.has_type(name)) then
        pending "needs LUACL_TEST_WIDE and a device with double precision"
      end
      local rows = { { 3, 4 }, { 0, 0 }, { -INFINITY, 1 }, { NAN, INFINITY } }
      for i, power in ipairs(powers) do
        rows[4 + i] = { 3 * 2 ^ power, -4 * 2 ^ power }
      end
      local along = cl.array(rows, name):norm(2):totable()
      local each = helpers.list(#rows, function(i)
        return cl.array(rows[i], name):norm()
      end)
      for _, norms in ipairs { along, each } do
        assert.near(5, norms[1], 1e-5)
        assert.same({ 0, INFINITY, true }, { norms[2], norms[3], norms[4] ~= norms[4] })
        for i, power in ipairs(powers) do
          assert.near(5, norms[4 + i] / 2 ^ power, 1e-5)
        end
      end
    end)
  end
end)

describe("a bad reduction is refused:", function()
  local function refused(line, ...)
    local parts = { ... }
    it(line, function()
      local source = "local cl, a = ...; return function() " .. line .. " end"
      helpers.fails(assert(helpers.load(source, "=user"))(cl, counting { 2, 3 }), helpers.unpack(parts))
    end)
  end

  for _, name in ipairs { "min", "max", "argmin", "argmax" } do
    refused(("cl.zeros(0):%s()"):format(name), "array:" .. name, "empty")
    refused(("cl.zeros({ 3, 0 }):%s(2)"):format(name), "{3, 0}")
  end
  refused("a:sum(3)", "axis 3", "{2, 3}")
  refused("a:sum(0)", "axis 0")
  refused("a:sum(1.5)", 1.5)
  refused("a:sum(1, true)", "options")
  refused("a:sum(1, { keepdims = true })", "keepdims")
  refused("a:sum { ddof = 1 }", "ddof")
  refused("a:dot(a:transpose())", "{2, 3}", "{3, 2}")
  refused("a:dot(2)", "an Array")
  refused("cl.sum { 1, 2 }", "an Array")
  refused("cl.zeros(2, 'float4'):sum()", "float4")
end)
