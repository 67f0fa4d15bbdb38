local cl = require "luacl"
local helpers = require "spec.support.helpers"
local random = require "spec.support.random"
local support = require "spec.support.arrays"

local fails, holds, list = helpers.fails, support.holds, helpers.list

local LENGTHS = { 1, 255, 257, support.SIMULATED and 4099 or 1000003 }

local function add(a, b)
  return a + b
end

local function digits(count, high)
  return list(count, function()
    return random.between(0, high or 9)
  end)
end

--- The scan of a flat list, along an axis of `length` whose elements are `stride` apart.
local function scanned(values, join, length, stride)
  length, stride = length or #values, stride or 1
  local results = {}
  for i, value in ipairs(values) do
    local is_first = math.floor((i - 1) / stride) % length == 0
    results[i] = is_first and value or join(results[i - stride], value)
  end
  return results
end

local function check(array, expected, label)
  local actual = array:host():totable()
  assert.equal(#expected, #actual, label)
  for i, value in ipairs(expected) do
    if actual[i] ~= value then
      error(("%s: element %d of %d is %s, not %s"):format(label or "scan", i, #actual, actual[i], value), 2)
    end
  end
end

describe("cumsum and cumprod #kernels", function()
  before_each(function()
    random.seed(5)
  end)

  it("match plain Lua at any length", function()
    for _, length in ipairs(LENGTHS) do
      local values = digits(length)
      check(cl.array(values):cumsum(), scanned(values, add))
    end
    holds(cl.cumsum(cl.array { 2, 2, 2 }), { 2, 4, 6 }, "float")
    holds(cl.array({ { 1, 2 }, { 3, 4 } }):cumprod(), { 1, 2, 6, 24 }, "float")
  end)

  it("keep an empty shape", function()
    assert.same({ 0 }, cl.empty({ 3, 0 }):cumsum().shape)
    assert.same({ 3, 0 }, cl.empty({ 3, 0 }):cumsum(1).shape)
    assert.same({ 3, 0 }, cl.empty({ 3, 0 }):cumprod(2).shape)
    assert.equal("long", cl.empty(0, "int"):cumsum().type)
  end)

  it("go along each axis", function()
    local shapes = { { 3, 70, 20 }, { 2, 4100 }, { 5, 1, 3 } }
    shapes[4] = not support.SIMULATED and { 2, 20001, 2 } or nil
    shapes[5] = not support.SIMULATED and { 3, 20001 } or nil
    for _, shape in ipairs(shapes) do
      local values = digits(cl.empty(shape).size)
      local a, stride = cl.array(values):reshape(shape), 1
      for axis = #shape, 1, -1 do
        local result = a:cumsum(axis == #shape and -1 or axis)
        assert.same(shape, result.shape)
        check(result, scanned(values, add, shape[axis], stride), "axis " .. axis)
        stride = stride * shape[axis]
      end
    end
  end)

  it("take views and expressions, and leave them as they were", function()
    local a = support.counting { 2, 3 }
    holds(a[2]:cumsum(), { 4, 9, 15 })
    holds(a:transpose():cumsum(), { 1, 5, 7, 12, 15, 21 })
    local square = a * a
    holds(square:cumsum(2), { { 1, 5, 14 }, { 16, 41, 77 } })
    holds(a, { { 1, 2, 3 }, { 4, 5, 6 } })
    if support.WIDE then
      holds(square, { { 1, 4, 9 }, { 16, 25, 36 } })
      holds(a[{ {}, { -1, 1, -1 } }]:cumsum(1), { { 3, 2, 1 }, { 9, 7, 5 } })
      holds((a + a[1]):cumsum(), { 2, 6, 12, 17, 24, 33 })
      holds(cl.range(1, 4):cumsum(), { 1, 3, 6, 10 })
    end
  end)

  it("give the types of sum", function()
    for _, name in ipairs(support.choose({ "bool" }, support.ALL_TYPES)) do
      if support.has_type(name) then
        local values = digits(300, name == "bool" and 1 or 3)
        local a = cl.array(name ~= "bool" and values or list(300, function(i)
          return values[i] == 1
        end), name)
        local wide = (name == "half" or name == "float" or name == "double") and name
          or name:find "^u" and "ulong"
          or "long"
        local result = a:cumsum()
        assert.equal(wide, result.type)
        check(result, scanned(values, add), name)
        if support.WIDE then
          check(a:reshape(15, 20):cumsum(1), scanned(values, add, 15, 20), name)
        end
      end
    end
    if support.WIDE then
      holds(cl.array({ 255, 255, 255 }, "uchar"):cumprod(), { 255, 65025, 16581375 }, "ulong")
      holds(cl.array({ -100, -100, 3 }, "char"):cumprod(), { -100, 10000, 30000 }, "long")
    end
  end)

  it("carry a NaN forwards only", function()
    local a = cl.array(digits(300))
    a[200] = 0 / 0
    for i, value in ipairs(a:cumsum():totable()) do
      assert.equal(i >= 200, value ~= value)
    end
  end)

  it("keep the sign of a sum of negative zeros", function()
    local sums = cl.full(300, -1 / math.huge):cumsum()
    assert.same({ -math.huge, -math.huge }, { 1 / sums[1], 1 / sums[300] })
  end)

  it("stay accurate, with the same bits on each run", function()
    local length = support.SIMULATED and 2 ^ 9 or 2 ^ 25
    local tenths = cl.empty(length):set(0.1)
    local first, second = tenths:cumsum(), tenths:cumsum()
    for _ = 1, 50 do
      local i = random.between(1, length)
      assert.near(1, first[i] / (i * tenths[1]), 2e-6)
      assert.equal(first[i], second[i])
    end
    assert.equal(length, tenths:set(1):cumsum()[-1])
  end)

  it("name a mistake", function()
    fails(function()
      cl.empty({ 2, 3 }):cumsum(3)
    end, "array:cumsum: axis 3 is out of range for shape {2, 3}")
    fails(function()
      cl.empty(2, "float4"):cumprod()
    end, "array:cumprod", "float4")
    fails(function()
      cl.empty(2):cumsum(1, { exclusive = true })
    end, "array:cumsum: unknown option 'exclusive'")
    fails(function()
      cl.cumsum { 1, 2 }
    end, "expected an Array")
  end)
end)

describe("cl.scan #kernels", function()
  local function latest(a, b)
    return b ~= 0 and b or a
  end

  for _, exclusive in ipairs(support.choose({ true }, { false, true })) do
    it("keeps its operands in order, " .. (exclusive and "exclusive" or "inclusive"), function()
      local fill = cl.scan {
        parameters = "const int *x, int least",
        preamble = "int latest(int a, int b) { return b != 0 ? b : a; }",
        map = "x[i] >= least ? n - i : 0",
        scan = "latest(a, b)",
        neutral = 0,
        type = "int",
        exclusive = exclusive,
      }
      random.seed(7)
      for _, length in ipairs { 1, 255, 257, support.SIMULATED and 4099 or 100003 } do
        local values, least = digits(length, 999), length > 1000 and 999 or 950
        local marks = list(length, function(i)
          return values[i] >= least and length - i + 1 or 0
        end)
        local expected = scanned(marks, latest)
        if exclusive then
          table.insert(expected, 1, 0)
          table.remove(expected)
        end
        check(fill(cl.array(values, "int"), least), expected)
      end
      holds(fill(cl.empty({ 3, 0 }, "int"), 1), {}, "int")
    end)
  end

  it("scans its first parameter as floats by default, into a flat Array", function()
    local highest = cl.scan { parameters = "const float *x", scan = "fmax(a, b)", neutral = -math.huge }
    holds(highest(cl.array { { -3, -5 }, { 4, 1 } }), { -3, -3, 4, 4 }, "float")
    fails(function()
      highest(cl.empty(2, "int"))
    end, "scan: argument 1", "float")
    fails(function()
      highest()
    end, "scan: expected 1 arguments (x), got 0")
  end)

  it("names a mistake in its options", function()
    fails(function()
      cl.scan { parameters = "const float *x", neutral = 0 }
    end, "cl.scan: the option scan is missing")
    fails(function()
      cl.scan { parameters = "const float *x", scan = "a + b", neutral = 0, exclusiv = true }
    end, "unknown option", "exclusive")
    if not support.SIMULATED then
      fails(function()
        cl.scan { parameters = "const float *x", scan = "a + c", neutral = 0 }
      end, "cl.scan", "scan:1:")
    end
  end)
end)
