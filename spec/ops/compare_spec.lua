-- Comparisons, against the order in which LADDER lists its numbers.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

local choose, holds, list = support.choose, support.holds, helpers.list

local NAN, HUGE = 0 / 0, math.huge
local SIGNED, UNSIGNED = "char short int long", "uchar ushort uint ulong"
local FLOATS = "half float double"

--- Rising numbers, each with the types that hold it exactly. A string is an integer that a double lacks.
local LADDER = {
  { -HUGE, FLOATS },
  { -1e300, "double" },
  { -2 ^ 64, "float double" },
  { "-9223372036854775809", "" },
  { -2 ^ 63, "long float double" },
  { "-9223372036854775807", "long" },
  { "-9007199254740993", "long" },
  { -2 ^ 53, "long float double" },
  { -2147483649, "long double" },
  { -2147483648, "int long float double" },
  { -2147483647, "int long double" },
  { -16777217, "int long double" },
  { -16777216, "int long float double" },
  { -2049, "short int long float double" },
  { -2048, "short int long " .. FLOATS },
  { -1, SIGNED .. " " .. FLOATS },
  { -1 + 2 ^ -24, "float double" },
  { -2 ^ -100, "float double" },
  { 0, "bool " .. SIGNED .. " " .. UNSIGNED .. " " .. FLOATS },
  { 0.5, FLOATS },
  { 1, "bool " .. SIGNED .. " " .. UNSIGNED .. " " .. FLOATS },
  { 1 + 2 ^ -40, "double" },
  { 200, "short int long " .. UNSIGNED .. " " .. FLOATS },
  { 300, "short int long ushort uint ulong " .. FLOATS },
  { 2048, "short int long ushort uint ulong " .. FLOATS },
  { 2049, "short int long ushort uint ulong float double" },
  { 16777216, "int long uint ulong float double" },
  { 16777217, "int long uint ulong double" },
  { 1.7e9, "int long uint ulong float double" },
  { 1700000001, "int long uint ulong double" },
  { 2147483647, "int long uint ulong double" },
  { 2 ^ 31, "long uint ulong float double" },
  { 4294967295, "long uint ulong double" },
  { 2 ^ 32, "long ulong float double" },
  { 281474976710655, "long ulong double" },
  { 2 ^ 48, "long ulong float double" },
  { 2 ^ 53, "long ulong float double" },
  { "9007199254740993", "long ulong" },
  { 2 ^ 62, "long ulong float double" },
  { "4611686018427387929", "long ulong" },
  { "9223372036854775807", "long ulong" },
  { 2 ^ 63, "ulong float double" },
  { "9223372036854775809", "ulong" },
  { "18446744073709551615", "ulong" },
  { 2 ^ 64, "float double" },
  { "18446744073709551617", "" },
  { 1e300, "double" },
  { HUGE, FLOATS },
  { NAN, FLOATS },
}

-- stylua: ignore
local RELATIONS = {
  lt = function(a, b) return a < b end,
  le = function(a, b) return a <= b end,
  gt = function(a, b) return a > b end,
  ge = function(a, b) return a >= b end,
  eq = function(a, b) return a == b end,
  ne = function(a, b) return a ~= b end,
}

--- A number with the order of the ladder's at `place`.
local function rank(place)
  return place == #LADDER and NAN or place
end

--- An Array of the ladder's numbers that a type holds, and their places.
local function rungs(name)
  local values, places = {}, {}
  for place, rung in ipairs(LADDER) do
    if (" " .. rung[2] .. " "):find(" " .. name .. " ") then
      values[#values + 1], places[#places + 1] = rung[1], place
    end
  end
  return cl.array(values, name), places
end

--- The forms in which a script can give the ladder's number at `place`.
local function forms(place)
  local value = LADDER[place][1]
  local integer = type(value) == "string" and tonumber(value)
  return { value, integer and tostring(integer) == value and integer or nil }
end

local function check_arrays(first, second, names)
  local a, a_places = rungs(first)
  local b, b_places = rungs(second)
  for _, name in ipairs(names) do
    local expected = list(#a, function(i)
      return list(#b, function(j)
        return RELATIONS[name](rank(a_places[i]), rank(b_places[j]))
      end)
    end)
    assert.same(expected, cl[name](a:reshape(-1, 1), b):totable(), table.concat({ first, name, second }, " "))
  end
end

--- Where the ladder's number at `wanted` goes among those at `places`.
local function insertion(places, wanted, side)
  local at = 1
  while places[at] and (places[at] < wanted or side == "right" and places[at] == wanted) do
    at = at + 1
  end
  return at
end

local function check_search(first, second, side)
  local sorted, places = rungs(first)
  local values, wanted = rungs(second)
  local expected = list(#wanted, function(i)
    return insertion(places, wanted[i], side)
  end)
  assert.same(expected, sorted:searchsorted(values, { side = side }):totable(), first .. " " .. second)
end

--- Lua values are placed on the host, so a simulator, which is slow, has nothing to find in more types.
local INTEGERS = support.WIDE
    and not support.SIMULATED
    and { "bool", "char", "uchar", "int", "uint", "long", "ulong" }
  or { "long" }
local PAIRS = choose({ "long ulong", "float long", "int float" }, {
  "long ulong",
  "ulong char",
  "float long",
  "ulong float",
  "int float",
  "half uint",
  "short half",
  "long double",
  "double ulong",
  "uint int",
})

describe("an exact comparison #kernels", function()
  for _, pair in ipairs(PAIRS) do
    local first, second = pair:match "(%a+) (%a+)"
    it("orders " .. pair, function()
      support.need_type(pair:match "double", pending)
      check_arrays(first, second, choose({ "le" }, helpers.keys(RELATIONS)))
    end)

    it("searches " .. pair, function()
      support.need_type(pair:match "double", pending)
      for _, side in ipairs(choose({ first == "float" and "right" or "left" }, { "left", "right" })) do
        check_search(first, second, side)
      end
    end)
  end

  for _, name in ipairs(INTEGERS) do
    it(("orders %s and any Lua value, on either side"):format(name), function()
      local array, places = rungs(name)
      for place = 1, #LADDER do
        for _, value in ipairs(forms(place)) do
          for relation, holds_for in pairs(RELATIONS) do
            local label = ("%s %s %s"):format(name, relation, tostring(value))
            local forth, back = {}, {}
            for i, own in ipairs(places) do
              forth[i], back[i] = holds_for(own, rank(place)), holds_for(rank(place), own)
            end
            assert.same(forth, cl[relation](array, value):totable(), label)
            if relation == "lt" or support.WIDE and not support.SIMULATED then
              assert.same(back, cl[relation](value, array):totable(), label)
            end
          end
          for _, side in ipairs { "left", "right" } do
            assert.equal(insertion(places, place, side), array:searchsorted(value, { side = side }))
          end
        end
      end
    end)
  end

  it("takes a number that does not fit a narrow type", function()
    holds(cl.array({ 1, 200 }, "uchar"):lt(300), { true, true })
  end)

  it("rounds a number to a float Array's type, unless it is beyond that", function()
    holds(cl.array({ 0.1, 2 ^ 62 }):eq(0.1), { true, false })
    holds(cl.array({ 0.1, 2 ^ 62 }):eq "4611686018427387929", { false, true })
    for _, name in ipairs(choose({ "float" }, { "float", "half" })) do
      local a = cl.array({ -HUGE, 0, HUGE, NAN }, name)
      holds(a:le(1e300), { true, true, false, false })
      holds(a:lt(-1e300), { true, false, false, false })
      holds(a:ne(1e300), { true, true, true, true })
    end
  end)

  it("decides a step", function()
    local x = cl.array({ 16777216, 16777217 }, "long")
    holds(cl.step(16777217, x), { 0, 1 }, "float")
    holds(cl.step(x, cl.array { 16777216, 16777216 }), { 1, 0 }, "float")
  end)

  it("lets a bound that never wins lie beyond the type", function()
    local bytes = cl.array({ 0, 200, 255 }, "uchar")
    holds(bytes:clamp(-5, 300), { 0, 200, 255 }, "uchar")
    holds(cl.array({ 1, HUGE }):minimum(1e300), { 1, HUGE })
    assert.equal("long", cl.maximum("-99999999999999999999", cl.empty(1, "long")).type)
    helpers.fails(function()
      bytes:maximum(300)
    end, "300 does not fit uchar")
    helpers.fails(function()
      cl.empty(1, "long"):clamp("9007199254740993", "9007199254740992")
    end, "above the high bound")
  end)

  it("adds nothing to the kernels of those that a common type decides", function()
    local ints, bytes, floats = cl.empty(4, "int"), cl.empty(4, "uchar"), cl.empty(4)
    for _, result in ipairs { ints:lt(bytes), bytes:lt(floats), ints:lt(3), floats:lt(0.1), bytes:step(3) } do
      assert.is_nil(result:explain():find "compare")
    end
    assert.is_not_nil(ints:lt(floats):explain():find "compare")
  end)
end)

describe("a histogram of large integers #kernels", function()
  local function near(offsets)
    return cl.array(offsets, "long") + "4611686018427387904"
  end

  it("compares each with the edges, and with the ends as they are given", function()
    support.need_type("double", pending)
    local data = near { -1, 0, 1, 2047, 2048, 4095, 4096, 4097 }
    holds(data:histogram(2, { min = 2 ^ 62, max = 2 ^ 62 + 4096 }), { 3, 3 })
    holds(data:histogram(2, { min = "4611686018427387905", max = "4611686018427391999" }), { 2, 2 })
    holds(data:histogram(2, { min = 2 ^ 63, max = 2 ^ 64 }), { 0, 0 })
  end)

  it("has edges around all of the data", function()
    support.need_type("double", pending)
    local counts, edges = near({ 1000, 2047, 2048, 3100 }):histogram(2)
    holds(counts, { 2, 2 })
    holds(edges, { 2 ^ 62, 2 ^ 62 + 2048, 2 ^ 62 + 4096 })
    holds(near({ 1, 1, 2 }):histogram(1), { 3 })
  end)
end)

describe("on a device without double precision, a comparison #kernels", function()
  local programs = support.without_double()

  it("is as exact", function()
    check_arrays("long", "ulong", { "le" })
    check_search("long", "ulong", "left")
    local ints = cl.array({ 16777215, 16777219, 16777220, 16777224, 16777225 }, "int")
    holds(ints:histogram(2, { min = 16777216, max = 16777224 }), { 1, 2 })
    for source in pairs(programs()) do
      assert.is_nil(source:find "double", source)
    end
  end)
end)
