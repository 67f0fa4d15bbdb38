local cl = require "luacl"
local helpers = require "spec.support.helpers"
local model = require "spec.support.array_model"
local operations = require "spec.ops.elementwise_cases"
local scalar = require "spec.support.scalar_model"
local support = require "spec.support.arrays"

local holds, unpack, TYPES = support.holds, helpers.unpack, scalar.TYPES
local NAN, INFINITY = 0 / 0, math.huge
local NAMES = helpers.keys(operations)

--- Values at which arithmetic goes wrong.
local function edges(name)
  local format = TYPES[name]
  if format.digits then
    return { 0, 1, -2, 0.1, 2.5, -3.5, -0.5, 7, 60000, INFINITY, -INFINITY, NAN }
  elseif format.bits then
    local low, high = math.max(format.low, -2 ^ 40), math.min(format.high, 2 ^ 40)
    return { 0, 1, 2, 7, format.bits - 1, format.bits, high, low, low < 0 and -1 or 3, low < 0 and -7 or 100 }
  end
  return { 0, 1 }
end

local function moderate(name)
  return TYPES[name].digits and { 0.3, -0.7, 1.25, 2, -2.6 } or { 2, 3, 5 }
end

--- Three Models. The first two hold every pair of the values.
local function operands(name, values)
  local count = #values
  return helpers.list(3, function(k)
    return model.new(name, { count * count }, function(i)
      local row = math.floor((i - 1) / count)
      return values[({ row, i, row + 3 * i })[k] % count + 1]
    end)
  end)
end

--- Checks cases `{label, Array, Model}` of one type and length. Each takes one stretch of a single
--- expression, so that they share a kernel.
local function check_together(inputs, names, make)
  local length = #inputs[1].cells
  local function repeated(name, value)
    return support.array(model.new(name, { length * #names }, value))
  end
  local turn = repeated("uchar", function(i)
    return math.ceil(i / length)
  end)
  local arrays = helpers.list(#inputs, function(k)
    return repeated(inputs[k].type, function(i)
      return inputs[k].cells[(i - 1) % length + 1].value
    end)
  end)
  local all, results = nil, {}
  for k, name in ipairs(names) do
    results[k] = make(name, inputs)
    local result = cl[name](unpack(arrays, 1, operations[name].arity))
    assert.equal(results[k].type, result.type, name)
    all = all and cl.where(turn:eq(k), result, all) or result
  end
  local actual = all:totable()
  for k, name in ipairs(names) do
    for i = 1, length do
      local values = helpers.list(operations[name].arity, function(n)
        return tostring(inputs[n].cells[i].value)
      end)
      local label = ("%s(%s)"):format(name, table.concat(values, ", "))
      support.check_value(actual[(k - 1) * length + i], results[k], i, label)
    end
  end
end

--- Checks each operation of a type that is, or is not, from OpenCL's library.
local function check_operations(name, library, values)
  local inputs, groups = operands(name, values), {}
  local function apply(operation)
    return model.apply(operation, unpack(inputs, 1, operations[operation].arity))
  end
  for _, operation in ipairs(NAMES) do
    if operations[operation].library == library and model.accepts(operation, name) then
      local result = apply(operation).type
      groups[result] = groups[result] or {}
      table.insert(groups[result], operation)
    end
  end
  for _, result in ipairs(helpers.keys(groups)) do
    check_together(inputs, groups[result], apply)
  end
end

describe("each elementwise operation #kernels", function()
  for _, name in ipairs(support.choose({ "float", "int" }, support.ALL_TYPES)) do
    it("agrees with plain Lua at the edges of " .. name, function()
      support.need_type(name, pending)
      check_operations(name, nil, edges(name))
    end)
  end

  for _, name in ipairs(support.choose({ "float" }, { "float", "half", "double", "short" })) do
    it("of OpenCL's library agrees with plain Lua on " .. name, function()
      support.need_type(name, pending)
      check_operations(name, true, moderate(name))
    end)
  end
end)

describe("astype #kernels", function()
  for _, from in ipairs(support.choose({ "float" }, support.ALL_TYPES)) do
    it("converts from " .. from, function()
      support.need_type(from, pending)
      local values = edges(from)
      for _, extra in ipairs {
        127.9,
        -128.9,
        255.5,
        2049,
        65520,
        2 ^ 24 + 1,
        2 ^ 31,
        -2 ^ 31,
        2 ^ 32,
        2049.0001,
      } do
        values[#values + 1] = TYPES[from].digits and extra or scalar.trunc(extra)
      end
      local expected = model.new(from, { #values }, function(i)
        return TYPES[from].low == 0 and math.abs(values[i]) or values[i]
      end)
      local array = support.array(expected)
      for _, to in ipairs(support.choose({ "int", "half" }, support.ALL_TYPES)) do
        if support.has_type(to) then
          support.check(array:astype(to), model.astype(expected, to), "to " .. to)
        end
      end
    end)
  end
end)

describe("the type of a result", function()
  local function each_type(visit)
    for _, name in ipairs(support.ALL_TYPES) do
      if support.has_type(name) then
        visit(cl.empty(1, name), name)
      end
    end
  end

  it("follows the table, for two Arrays", function()
    each_type(function(a, left)
      each_type(function(b, right)
        local name, label = scalar.promote(left, right), left .. " with " .. right
        if support.has_type(name) then
          local float = TYPES[name].digits and name or "float"
          local results = { a + b, a * b, a:maximum(b), cl.where(a:eq(b), a, b), a / b, a ^ b, a:lt(b) }
          assert.same(
            { name, name, name, name, float, float, "bool" },
            helpers.list(#results, function(i)
              return results[i].type
            end),
            label
          )
        end
      end)
    end)
  end)

  it("is not widened by a Lua number", function()
    each_type(function(a, name)
      for _, number in ipairs { 2, 0.5 } do
        assert.equal(scalar.meet(name, number), (a * number).type)
        assert.equal(scalar.meet(name, number), (number + a).type)
      end
    end)
  end)

  it("is float for a whole float, where Lua tells that from an integer", function()
    assert.equal(helpers.integers and "float" or "int", (cl.empty(1, "int") * 2.0).type)
  end)
end)

describe("arithmetic #kernels", function()
  it("on integers is Lua's, and survives a division by zero", function()
    local a, b = cl.array({ 7, -7, 7, 5, -2 ^ 31 }, "int"), cl.array({ 2, 2, -2, 0, -1 }, "int")
    holds(a / b, { 3.5, -3.5, -3.5, INFINITY, 2 ^ 31 }, "float")
    holds(a:idiv(b), { 3, -4, -4, 0, -2 ^ 31 }, "int")
    holds(a % b, { 1, 1, -1, 0, 0 }, "int")
  end)

  it("uses all 64 bits", function()
    local LEAST, MOST, ODD = "-9223372036854775808", "9223372036854775807", "9007199254740993"
    local a, b = cl.array({ MOST, LEAST, ODD }, "long"), cl.array({ 1, -1, 2 }, "long")
    local function gives(array, list)
      holds(array, cl.host(array.type, list):totable())
    end
    gives(a:idiv(b) + b, { LEAST, MOST, "4503599627370498" })
    if support.WIDE then
      gives(a * b, { MOST, LEAST, "18014398509481986" })
      gives(a % b, { 0, 0, 1 })
      gives(a:shr(1), { "4611686018427387903", "4611686018427387904", "4503599627370496" })
      gives(a:abs():floor(), { MOST, LEAST, ODD })
      gives(b:astype "ulong" - 2, { "18446744073709551615", "18446744073709551613", 0 })
      gives(cl.array({ 1e30, -1e30, NAN }):astype "long", { MOST, LEAST, 0 })
      gives(cl.array({ 1e30, -1e30, NAN }):astype "ulong", { "18446744073709551615", 0, 0 })
    end
  end)

  it("takes a Lua value on either side of each operator", function()
    local a, expected = support.sample({ 9 }, "int")
    local symbols = { add = "+", sub = "-", mul = "*", div = "/", mod = "%", pow = "^" }
    if helpers.integers then
      symbols.idiv, symbols.band, symbols.bor, symbols.bxor = "//", "&", "|", "~"
      symbols.shl, symbols.shr = "<<", ">>"
    end
    for _, name in ipairs(support.choose({ "sub" }, helpers.keys(symbols))) do
      local operator = helpers.load("local a, b = ...; return a " .. symbols[name] .. " b")
      support.check(operator(a, 3), model.apply(name, expected, 3), name)
      support.check(operator(2, a), model.apply(name, 2, expected), name)
    end
    support.check(-a, model.apply("neg", expected))
    if helpers.integers and support.WIDE then
      support.check(helpers.load "return ~..."(a), model.apply("bnot", expected))
    end
  end)

  it("has each operation as a function and as a method", function()
    local a = cl.empty(1, "int")
    for _, name in ipairs(NAMES) do
      local rest = { unpack({ a, a }, 1, operations[name].arity - 1) }
      assert.equal(cl[name](a, unpack(rest)).type, a[name](a, unpack(rest)).type)
    end
  end)

  it("picks with where, from Arrays or Lua values", function()
    local condition = cl.array { true, false }
    holds(cl.where(condition, cl.array { { 1 }, { 2 } }, -1), { { 1, -1 }, { 2, -1 } }, "float")
    holds(condition:where(1.5, 2), { 1.5, 2 }, "float")
  end)

  it("says with == whether two Arrays are one object", function()
    local a = cl.ones(2)
    assert.is_true(a == a:eval())
    assert.is_false(a == cl.ones(2))
  end)

  it("gives sin, cos and tan of a small number beside a huge one", function()
    local angles = cl.array(helpers.list(64, function(i)
      return i % 2 == 1 and 2 ^ -16 or i == 64 and math.huge or 2 ^ 33
    end))
    local results = { cl.eval(angles:sin(), angles:cos(), angles:tan()) }
    for i, name in ipairs { "sin", "cos", "tan" } do
      for _, place in ipairs { 1, 2, 63 } do
        local expected = math[name](angles[place])
        assert.near(expected, results[i][place], 1e-6 * math.abs(expected))
      end
    end
  end)

  for _, type_name in ipairs(support.choose({ "double" }, { "double", "float" })) do
    it("gives the same for a " .. type_name .. " whatever its neighbours are", function()
      support.need_type(type_name, pending)
      local specials = { 0, INFINITY, NAN, type_name == "double" and 1e-310 or 1e-42, -2, 1e30 }
      local function is_special(i)
        return i % 9 == 0
      end
      local plain, mixed =
        cl.full(432, 0.75, type_name), cl.array(
          helpers.list(432, function(i)
            return is_special(i) and specials[i / 9 % #specials + 1] or 0.75
          end),
          type_name
        )
      for _, name in ipairs(support.choose({ "pow", "powr" }, NAMES)) do
        local arity = operations[name].arity
        if operations[name].floats and not operations[name].test then
          local expected = cl[name](unpack({ plain, plain, plain }, 1, arity)):totable()
          for i, found in ipairs(cl[name](unpack({ mixed, plain, plain }, 1, arity)):totable()) do
            assert.is_true(is_special(i) or tostring(found) == tostring(expected[i]), name)
          end
        end
      end
    end)
  end

  -- PoCL's own function takes 5 s over each such vector, so that this would never end.
  it("gives the remainders of doubles beside a zero", function()
    support.need_type("double", pending)
    local values = helpers.list(16, function(i)
      return i / 7 - 2
    end)
    local x = cl.array(values, "double"):tile(support.SIMULATED and 1 or 1000):eval()
    local results = { cl.eval(x:fmod(0.75), x % 0.75, x:remainder(0.75)) }
    for i, value in ipairs(values) do
      local nearest = value - 0.75 * math.floor(value / 0.75 + 0.5)
      for position, expected in ipairs { math.fmod(value, 0.75), value % 0.75, nearest } do
        assert.near(expected, results[position][i], 1e-15)
      end
    end
  end)

  it("contracts no multiply and add", function()
    local near_one = 1 + 2 ^ -12
    local a, b = cl.array { near_one }, cl.array { -(1 + 2 ^ -11) }
    holds(a * a + b, { 0 })
    holds(cl.fma(a, a, b), { 2 ^ -24 })
  end)

  it("narrows each step to its type", function()
    holds((cl.array({ 200 }, "uchar") + 100):idiv(2), { 22 })
    holds(cl.array({ 2048 }, "half") + 1 + 1, { 2048 })
  end)
end)

describe("clamp whose only Array is the high bound #kernels", function()
  it("takes booleans, and lets a NaN win", function()
    local high = cl.array { 0.5, 5 }
    support.holds(cl.clamp(true, 0, high), { 0.5, 1 })
    support.holds(cl.clamp(-3, 2, high), { 0.5, 2 })
    local value = cl.clamp(1, 0 / 0, high)[1]
    assert.is_true(value ~= value)
  end)
end)
