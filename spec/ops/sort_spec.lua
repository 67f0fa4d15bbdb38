local DType = require "luacl.graph.dtype"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

local NAN, INF, MINUS_ZERO = 0 / 0, math.huge, -1 / math.huge
local DESCENDING = { descending = true }

--- Long enough for radix passes with either shape of kernel.
local LONG = 2100

--- The bytes for each element that the tables of counts may take. A GPU needs most, for small Arrays.
local COUNTS = 0.6

--- The least and greatest values tried. Those of 64 bits are ones that every Lua holds.
local RANGES = {
  char = { -128, 127 },
  uchar = { 0, 255 },
  short = { -32768, 32767 },
  ushort = { 0, 65535 },
  int = { -2 ^ 31, 2 ^ 31 - 1 },
  uint = { 0, 2 ^ 32 - 1 },
  long = { -2 ^ 52, 2 ^ 52 },
  ulong = { 0, 2 ^ 52 },
}
local SPECIALS = { NAN, -NAN, INF, -INF, 0, MINUS_ZERO }
local SCALES = { half = 2 ^ 8, float = 2 ^ 100, double = 2 ^ 900 }

--- Numbers from 0 up to 1, the same on every Lua.
local function generator(seed)
  return function()
    seed = seed * 16807 % 2147483647
    return seed / 2147483647
  end
end

--- Random values, of which about a quarter repeat an earlier one.
local function random_values(name, count)
  local random, range, values = generator(count + 12345), RANGES[name], {}
  for i = 1, count do
    if i > 1 and random() < 0.25 then
      values[i] = values[math.floor(random() * (i - 1)) + 1]
    elseif name == "bool" then
      values[i] = random() < 0.5
    elseif range then
      values[i] = range[1] + math.floor(random() * (range[2] - range[1] + 1))
    else
      local special = SPECIALS[math.floor(random() * 24) + 1]
      values[i] = special or (random() - 0.5) * SCALES[name] ^ (2 * random() - 1)
    end
  end
  return values
end

--- The indices that sort a list, by plain Lua.
local function order_of(values, descending)
  local keys = helpers.list(#values, function(i)
    local value = values[i] == true and 1 or values[i] or 0
    return descending and -value or value
  end)
  local order = helpers.list(#values, tonumber)
  table.sort(order, function(i, j)
    local a, b = keys[i], keys[j]
    if a == b or a ~= a and b ~= b then
      return i < j
    end
    return a < b or b ~= b
  end)
  return order
end

local function is_same(a, b)
  return a == b and (a ~= 0 or 1 / a == 1 / b) or a ~= a and b ~= b
end

--- Checks `method` of an Array along an axis against plain Lua, and that the Array stays as it was.
local function check(method, array, axis, descending)
  local result = array[method](array, axis, { descending = descending })
  assert.same({ method == "sort" and array.type or "long", array.shape }, { result.type, result.shape })
  local values, actual, counts = array:host():totable(), result:host():totable(), array.shape
  local length, stride = counts[axis or #counts], 1
  for later = (axis or #counts) + 1, #counts do
    stride = stride * counts[later]
  end
  for line = 0, array.size / length - 1 do
    local first = math.floor(line / stride) * stride * length + line % stride + 1
    local given = helpers.list(length, function(i)
      return values[first + (i - 1) * stride]
    end)
    for i, index in ipairs(order_of(given, descending)) do
      local found, wanted = actual[first + (i - 1) * stride], method == "argsort" and index or given[index]
      if not is_same(found, wanted) then
        local text = "%s of %s {%s}: line %d has %s at %d, not %s"
        local shown = table.concat(counts, ", ")
        error(text:format(method, array.type, shown, line + 1, tostring(found), i, tostring(wanted)), 2)
      end
    end
  end
end

local function random_array(name, counts)
  local size = 1
  for _, count in ipairs(counts) do
    size = size * count
  end
  return cl.array(random_values(name, size), name):reshape(counts)
end

--- The most device memory that a call takes beyond what was there, and then its result.
local function with_peak(fn, ...)
  helpers.collect()
  require("luacl.core").internal.reset_peak()
  local before = cl.memory().live
  local result = fn(...)
  return cl.memory().peak - before, result
end

describe("sorting agrees with plain Lua #kernels", function()
  -- Oclgrind takes a second for a few thousand keys, so there the rows are shorter and the keys narrower.
  local target = require("luacl.engine.stream").default("spec").target
  local usual, long = target.sort, support.SIMULATED and 300 or LONG
  local real = support.SIMULATED and "half" or "float"
  setup(function()
    if support.SIMULATED then
      local short = math.min(usual.short, 256)
      local small = { short = short, batch = 256, tile = 256, most_tiles = 2, groups_per_unit = 8 }
      target.sort = setmetatable(small, { __index = usual })
    end
  end)
  teardown(function()
    if support.SIMULATED then
      target.sort = usual
      cl.trim()
    end
  end)

  local cases = { { "sort", "uint" }, { "sort", "float" }, { "argsort", "float" }, { "argsort", "char" } }
  -- Each size of key goes from pass to pass in its own form.
  cases[5], cases[6] = { "argsort", "short" }, { "argsort", "long" }
  if support.SIMULATED then
    cases = { { "sort", "bool" }, { "sort", "short" }, { "argsort", "uint" }, { "sort", "double" } }
  elseif support.WIDE then
    cases = {}
    for _, name in ipairs(support.ALL_TYPES) do
      cases[#cases + 1] = { "sort", name }
      cases[#cases + 1] = { "argsort", name }
    end
  end
  for _, case in ipairs(cases) do
    local method, name = case[1], case[2]
    it(("for %s of %s"):format(method, name), function()
      support.need_type(name, pending)
      for _, descending in ipairs(support.SIMULATED and { method == "argsort" } or { false, true }) do
        check(method, random_array(name, { 3, 21 }), nil, descending)
        check(method, random_array(name, { long }), nil, descending)
      end
    end)
  end

  it("for rows of many lengths", function()
    local shapes = { { 1 }, { 5, 1 }, { 150, 2 }, { 2, 96 }, { 255 }, { 257 } }
    if not support.SIMULATED then
      for _, length in ipairs { 3, 8, 9, 160, 161, 1000, 2048, 2049, 6144, 6145 } do
        shapes[#shapes + 1] = { math.ceil(9000 / length), length }
      end
      shapes[#shapes + 1] = { 2, 33000 }
    end
    for number, counts in ipairs(shapes) do
      check(number % 2 == 0 and "argsort" or "sort", random_array(real, counts))
    end
  end)

  it("for sorted, reversed and constant input", function()
    for _, step in ipairs(support.SIMULATED and { 0 } or { 1, -1, 0 }) do
      local values = helpers.list(long, function(i)
        return step * i
      end)
      check("argsort", cl.array(values, real), nil, step == 0)
    end
  end)

  it("for a row of many chunks", function()
    check("argsort", random_array("char", { support.SIMULATED and 2400 or 70001 }))
  end)

  it("with the wide indices of a row longer than 2^31", function()
    local index_type = stub(require "luacl.codegen.sort", "index_type", DType.named.ulong)
    finally(function()
      index_type:revert()
    end)
    check("argsort", random_array("int", { 2, long }), nil, true)
    assert.stub(index_type).was.called()
  end)

  it("along any axis", function()
    local cube = random_array(real, { 3, 4, 5 })
    for axis = 1, 3 do
      check("sort", cube, axis, axis == 2)
    end
    check("argsort", cube, 2)
    for _, method in ipairs { "sort", "argsort" } do
      check(method, random_array(real, { long, 2 }), 1)
    end
  end)

  it("for views and expressions", function()
    local a = random_array(real, { long + 3 })
    check("sort", a[{ { 4, -1 } }])
    check("argsort", a[{ { 4, -1 } }])
    check("sort", a[{ { 4, 20 } }])
    check("sort", a[{ { -1, 1, -1 } }])
    support.holds((-cl.array { 1, 3, 2 }):sort(), { -3, -2, -1 })
  end)
end)

describe("sorting #anylua", function()
  it("keeps equal elements in order when descending", function()
    support.holds(cl.array({ 5, 7, 5, 7 }):argsort(DESCENDING), { 2, 4, 1, 3 }, "long")
  end)

  it("puts NaN last in both directions, and takes -0 as 0", function()
    local a = cl.array { NAN, 0, -INF, MINUS_ZERO, -NAN, INF, 0 }
    support.holds(a:argsort(), { 3, 2, 4, 7, 6, 1, 5 })
    support.holds(cl.argsort(a, -1, DESCENDING), { 6, 2, 4, 7, 3, 1, 5 })
  end)

  it("gives a new Array, and leaves its input alone", function()
    for _, length in ipairs { 1, 3, LONG } do
      local values = random_values("uint", length)
      local a = cl.array(values, "uint")
      cl.sort(a):set(0)
      support.holds(a, values)
    end
  end)

  it("takes empty Arrays", function()
    support.holds(cl.empty(0):sort(), {}, "float")
    support.holds(cl.empty({ 3, 0 }):argsort(), { {}, {}, {} }, "long")
    assert.same({ 3, 0 }, cl.empty({ 3, 0 }):sort(1).shape)
  end)

  it("orders 1000003 keys, within 2.5 times their memory", function()
    local count = 1000003
    local a = cl.array(
      helpers.list(count, function(i)
        return i * 618034 % count
      end),
      "uint"
    )
    local peak, sorted = with_peak(cl.sort, a)
    assert.is_true(peak <= 2.5 * a.nbytes)
    for i, value in ipairs(sorted:totable()) do
      if value ~= i - 1 then
        error(("element %d is %d"):format(i, value))
      end
    end
  end)

  for name, bytes in pairs { uchar = 8, short = 13, float = 16, long = 24 } do
    it(("takes %d bytes an element for argsort of %s, beside its counts"):format(bytes, name), function()
      local a = cl.zeros(2 ^ 18, name):eval()
      assert.near(bytes, with_peak(cl.argsort, a) / a.size, COUNTS)
    end)
  end

  it("takes no more for argsort along another axis", function()
    local a = cl.zeros({ 2 ^ 17, 2 }):eval()
    assert.near(16, with_peak(cl.argsort, a, 1) / a.size, COUNTS)
  end)

  it("orders integers that differ only beyond 53 bits", function()
    local a = cl.array({ "9223372036854775807", "-9223372036854775808", "9223372036854775806", -1 }, "long")
    support.holds(a:argsort(), { 2, 4, 3, 1 })
  end)

  it("names what is wrong with its arguments", function()
    local a = cl.array { 2, 1 }
    local function fails(message, fn, ...)
      local arguments = { ... }
      helpers.fails(function()
        fn(helpers.unpack(arguments))
      end, message)
    end
    fails("array:sort: axis 2 is out of range for shape {2}", cl.sort, a, 2)
    fails("array:sort: axis: expected a whole number", cl.sort, a, true)
    fails("descending", cl.argsort, a, { decending = true })
    fails("array:argsort: descending: expected a boolean", cl.argsort, a, { descending = 1 })
    fails("array:sort: expected an Array", cl.sort, { 2, 1 })
    fails("an Array of float4 has no arithmetic and no order", cl.sort, cl.empty(2, "float4"))
  end)
end)
