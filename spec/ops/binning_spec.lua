local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

local fails, holds, list = helpers.fails, support.holds, helpers.list

local NAN, HUGE = 0 / 0, math.huge
local LENGTHS = { 0, 1, 255, 257 }
local TYPES = support.choose({ "float" }, { "float", "half", "double", "char", "uint", "long" })

--- Lists of whole numbers from 1 to `most`: random, sorted and constant.
local function inputs(length, most)
  local state = length + most
  local function draw()
    state = state * 16807 % 2147483647
    return state % most + 1
  end
  local sorted = list(length, draw)
  table.sort(sorted)
  return {
    list(length, draw),
    sorted,
    list(length, function()
      return most
    end),
  }
end

local function array(values, type)
  return #values > 0 and cl.array(values, type) or cl.empty(0, type)
end

--- The total of `weights`, or else the count, at each of `size` places.
local function tally(size, places, weights)
  local totals = list(size, function()
    return 0
  end)
  for i, place in ipairs(places) do
    totals[place] = totals[place] + (weights and weights[i] or 1)
  end
  return totals
end

describe("searchsorted #kernels", function()
  for _, type in ipairs(TYPES) do
    it("agrees with counting, for " .. type, function()
      support.need_type(type, pending)
      local wanted = inputs(21, 52)[1]
      for _, length in ipairs(LENGTHS) do
        for kind = 2, 3 do
          local sorted, side = inputs(length, 50)[kind], kind == 3 and type == "float" and "right" or "left"
          local expected = list(#wanted, function(i)
            local place = 1
            while
              sorted[place] and (sorted[place] < wanted[i] or side == "right" and sorted[place] == wanted[i])
            do
              place = place + 1
            end
            return place
          end)
          holds(array(sorted, type):searchsorted(array(wanted, type), { side = side }), expected, "long")
        end
      end
    end)
  end

  it("sorts NaN last", function()
    local sorted, wanted = cl.array { -HUGE, 0, 0, HUGE, NAN, NAN }, cl.array { NAN, HUGE, -1 / HUGE, -HUGE }
    holds(sorted:searchsorted(wanted), { 5, 4, 2, 1 })
    holds(sorted:searchsorted(wanted, { side = "right" }), { 7, 5, 4, 2 })
  end)

  it("takes views, and keeps the values' shape", function()
    local sorted = cl.array({ 9, 0, 7, 0, 5, 0, 3 })[{ { -1, 1, -2 } }]
    holds(
      sorted:searchsorted(cl.array({ { 0, 0 }, { 4, 9 }, { 10, 3 } })[{ { 2, 3 } }]),
      { { 2, 4 }, { 5, 1 } }
    )
    assert.same({ 3, 0 }, cl.searchsorted(sorted, cl.empty { 3, 0 }).shape)
  end)

  it("gives a number for a number, which need not fit an integer Array", function()
    assert.equal(2, cl.array({ 0, 0.1, 0.1 }):searchsorted(0.1))
    local bytes = cl.array({ 1, 2, 255 }, "uchar")
    assert.same({ 1, 4, 3 }, { bytes:searchsorted(-1), bytes:searchsorted(300), bytes:searchsorted(2.5) })
    assert.equal(3, bytes:searchsorted(254.5, { side = "right" }))
  end)

  it("places a number that lies beyond every type's range, or a float's", function()
    local bytes, floats = cl.array({ 1, 2 }, "uchar"), cl.array { -HUGE, 0, HUGE, NAN }
    for _, high in ipairs { 2 ^ 63, "18446744073709551615", 1e300, HUGE, NAN } do
      assert.equal(3, bytes:searchsorted(high))
    end
    assert.same({ 1, 1 }, { bytes:searchsorted(-HUGE), cl.array({ 0 }, "ulong"):searchsorted(-1) })
    for _, side in ipairs { "left", "right" } do
      local options = { side = side }
      assert.same({ 2, 3 }, { floats:searchsorted(-1e300, options), floats:searchsorted(1e300, options) })
    end
  end)
end)

describe("histogram #kernels", function()
  for _, type in ipairs(TYPES) do
    it("agrees with counting, for " .. type, function()
      support.need_type(type, pending)
      for _, length in ipairs(type == "float" and LENGTHS or { 257 }) do
        for _, values in ipairs(inputs(length, 7)) do
          local counts, edges = array(values, type):histogram(7, { min = 1, max = 8 })
          holds(counts, tally(7, values), "long")
          holds(edges, { 1, 2, 3, 4, 5, 6, 7, 8 })
        end
      end
    end)
  end

  it("closes the last bin, and leaves out NaN and what lies outside", function()
    holds(cl.array({ -1, 0, 1, 2, 2.5, NAN, HUGE }):histogram(2, { min = 0, max = 2 }), { 1, 2 })
  end)

  it("takes its ends without a count of bins", function()
    holds(cl.array({ 0, 9.5 }):histogram { min = 0, max = 10 }, { 1, 0, 0, 0, 0, 0, 0, 0, 0, 1 })
  end)

  it("spans more than the greatest double", function()
    if not (support.WIDE and support.has_type "double") then
      pending "needs LUACL_TEST_WIDE and a device with double precision"
    end
    local counts, edges = cl.array({ -1e308, 0, 1e308 }, "double"):histogram(2)
    holds(counts, { 1, 2 })
    holds(edges, { -1e308, 0, 1e308 })
  end)

  it("puts each edge in the bin that it opens", function()
    local ends = { min = -0.3, max = 1.7 }
    local _, edges = cl.empty(0):histogram(97, ends)
    local expected = tally(97, list(97, tonumber))
    expected[97] = 2
    holds(edges:histogram(97, ends), expected)
  end)

  it("counts in more bins than local memory holds", function()
    local values = inputs(257, 70000)[1]
    holds(cl.array(values):histogram(70000, { min = 1, max = 70001 }), tally(70000, values))
  end)
end)

describe("index_add #kernels", function()
  for _, type in ipairs(TYPES) do
    it("agrees with a loop, for " .. type, function()
      support.need_type(type, pending)
      for _, length in ipairs(type == "float" and LENGTHS or { 40 }) do
        local weights = inputs(length, 3)[1]
        for _, places in ipairs(inputs(length, 9)) do
          local sums = cl.zeros(9, type):index_add(array(places, "int"), array(weights, type))
          holds(sums, tally(9, places, weights), type)
        end
      end
    end)
  end

  it("adds rows to a copy, and counts negative indices from the end", function()
    local base, indices =
      cl.array { { 1, 2, 3 }, { 4, 5, 6 } }, cl.array({ 9, 2, -1, -2 }, "int")[{ { 2, 4 } }]
    holds(base:index_add(indices, support.counting { 3, 3 }), { { 8, 10, 12 }, { 9, 12, 15 } })
    holds(base:index_add(indices, cl.array { 1, 0, -1 }), { { 2, 2, 2 }, { 6, 5, 4 } })
    holds(base:index_add(indices, 0.5), { { 1.5, 2.5, 3.5 }, { 5, 6, 7 } })
    holds(base, { { 1, 2, 3 }, { 4, 5, 6 } })
  end)

  it("adds to more rows than local memory holds", function()
    local places = inputs(257, 5000)[1]
    holds(cl.zeros(5000):index_add(cl.array(places, "int"), 1), tally(5000, places))
  end)

  it("refuses an index out of range", function()
    for _, stray in ipairs { 0, 4, -4, 2147483647, -2147483648 } do
      fails(function()
        cl.zeros({ 3, 2 }):index_add(cl.array({ 1, stray, 3 }, "int"), 1)
      end, ("index %d is out of range 1 to 3, for axis 1 of shape {3, 2}"):format(stray))
    end
    fails(function()
      cl.zeros({ 3, 2 }):index_add(cl.array({ 7, 1, 5, 0, 9 }, "int")[{ { 2, 5 } }], 1)
    end, "index 5 is out of range")
    fails(function()
      cl.zeros(0):index_add(cl.array({ 1 }, "int"), 1)
    end, "index 1 is out of range 1 to 0")
    assert.same({ 3, 0 }, cl.zeros({ 3, 0 }):index_add(cl.array({ 1 }, "int"), 1).shape)
  end)
end)

describe("binning #anylua", function()
  it("takes long Arrays", function()
    local places = inputs(1000003, 1000)[1]
    local floats, expected = cl.array(places), tally(1000, places)
    holds(floats:histogram(1000, { min = 1, max = 1001 }), expected)
    holds(cl.zeros(1000):index_add(cl.array(places, "int"), 1), expected)
    assert.same(expected, cl.zeros(500000):index_add(cl.array(places, "int"), 1)[{ { 1, 1000 } }]:totable())
    local found = support.counting(1000):searchsorted(floats):totable()
    assert.equal(table.concat(places, " "), table.concat(found, " "))
  end)

  it("takes a histogram's ends from the data", function()
    local counts, edges = (cl.array { { 1, 2 }, { 2, 5 } } * 2):histogram(2)
    holds(counts, { 3, 1 })
    holds(edges, { 2, 6, 10 }, "float")
    holds(select(2, cl.array({ 3, 3 }):histogram(2)), { 2.5, 3, 3.5 })
    holds(cl.array({ 1e10 }):histogram(3), { 0, 1, 0 })
    holds(select(2, cl.empty(0):histogram(2)), { 0, 0.5, 1 })
    assert.equal(10, #cl.array({ 1, 2 }):histogram())
  end)

  it("gives index_add the type of a sum #kernels", function()
    local twice = cl.array({ 1, 1 }, "int")
    holds(cl.zeros(2, "int"):index_add(twice, 0.25), { 0.5, 0 }, "float")
    if support.WIDE then
      holds(cl.zeros(2, "uchar"):index_add(twice, 200), { 144, 0 }, "uchar")
      holds(cl.zeros(2, "bool"):index_add(twice, true), { true, false }, "bool")
    end
  end)

  it("refuses bad arguments", function()
    local a, indices = cl.array { 1, 2, 3 }, cl.array({ 1, 2 }, "int")
    for _, case in ipairs {
      { "one axis, got shape {1, 3}", cl.searchsorted, a:reshape(1, 3), 1 },
      { 'side: expected "left" or "right"', cl.searchsorted, a, 1, { side = "up" } },
      { "values: expected an Array", cl.searchsorted, a, { 1 } },
      { "float4 has no arithmetic", cl.histogram, cl.zeros(1, "float4") },
      { "bins: expected a whole number, 1 or more", cl.histogram, a, 0 },
      { "more than the limit", cl.histogram, a, 2 ^ 31 },
      { "the ends go by name", cl.histogram, a, 2, { 0, 1 } },
      { "is above max", cl.histogram, a, 2, { min = 5 } },
      { "max must be finite", cl.histogram, a, 2, { max = HUGE } },
      { "give finite ends", cl.histogram, cl.array { 1, NAN } },
      { "float cannot hold the edges of 100 even bins", cl.histogram, a, 100, { min = 1e8, max = 1e8 + 8 } },
      { "indices must be integers, not float", cl.index_add, a, a, 1 },
      { "shape {3} do not broadcast to shape {2}", cl.index_add, a, indices, a },
    } do
      fails(function()
        case[2](helpers.unpack(case, 3))
      end, case[1])
    end
  end)
end)
