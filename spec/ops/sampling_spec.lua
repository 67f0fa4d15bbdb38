-- Permutations and choices, against the promises of docs/random.md.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local philox = require "spec.ops.philox"
local support = require "spec.support.arrays"

local fails, holds, list = helpers.fails, support.holds, helpers.list

local SEED, COUNT = 11, 40
local WEIGHTS = list(COUNT, function(i)
  return i % 7 * 1.25
end)

--- The 64 bits of each element of a first draw, as a fraction. None is near enough to a tie to mind rounding.
local FRACTIONS = list(COUNT, function(i)
  return philox.word({ SEED, 0 }, 0, 2 * i - 1) / 2 ^ 32 + philox.word({ SEED, 0 }, 0, 2 * i - 2) / 2 ^ 64
end)

--- The first `count` items in the order of their keys.
local function ordered(count, key)
  local order = list(COUNT, tonumber)
  table.sort(order, function(i, j)
    return key(i) < key(j)
  end)
  return { helpers.unpack(order, 1, count) }
end

local function fraction(i)
  return FRACTIONS[i]
end

describe("permutations and choices #kernels", function()
  it("put the items in the order of their bits, in one draw", function()
    local random = cl.random(SEED)
    holds(random:permutation(COUNT), ordered(COUNT, fraction), "long")
    holds(cl.random(SEED):choice(COUNT, 5, { replace = false }), ordered(5, fraction), "long")
    assert.equal(1, random.draws)
  end)

  it("draw from an Array's slices", function()
    local a = cl.array { list(COUNT, tonumber) }
    holds(cl.random(SEED):permutation(a, 2), { ordered(COUNT, fraction) }, "float")
    local expected = cl.random(SEED):integers(1, COUNT, { 1, 2, 3 }):totable()
    holds(cl.random(SEED):choice(a, { 2, 3 }, { axis = -1 }), expected, "float")
  end)

  it("pick by the running sums of weights, however those are scaled", function()
    local sums = {}
    for i, weight in ipairs(WEIGHTS) do
      sums[i] = (sums[i - 1] or 0) + weight
    end
    local expected = list(COUNT, function(i)
      local item = 1
      while sums[item] <= FRACTIONS[i] * sums[COUNT] do
        item = item + 1
      end
      return item
    end)
    for _, scale in ipairs { 1, 2 ^ 120, 2 ^ -140 } do
      local weights = list(COUNT, function(i)
        return WEIGHTS[i] * scale
      end)
      holds(cl.random(SEED):choice(COUNT, COUNT, { weights = weights }), expected, "long")
    end
  end)

  it("pick by times of arrival without replacement", function()
    local expected = ordered(35, function(i)
      return -math.log(FRACTIONS[i]) / WEIGHTS[i]
    end)
    for _, name in ipairs(support.choose({ "float" }, { "float", "half", "double" })) do
      local options =
        { replace = false, weights = support.has_type(name) and cl.array(WEIGHTS, name) or WEIGHTS }
      holds(cl.random(SEED):choice(COUNT, 35, options), expected)
    end
  end)

  it("draw the same when compiled, and the device checks the weights", function()
    local eager, captured, weights = cl.random(SEED), cl.random(SEED), cl.array(WEIGHTS)
    local pick = cl.compile(function(given)
      return captured:choice(COUNT, COUNT, { weights = given })
    end)
    for _ = 1, 2 do
      holds(pick(weights), eager:choice(COUNT, COUNT, { weights = weights }):totable())
    end
    fails(function()
      pick(cl.zeros(COUNT)):totable()
    end, "random:choice: weights: at least 1 must be above 0")
  end)

  it("may draw nothing", function()
    assert.same({ 0 }, cl.random(1):permutation(0).shape)
    assert.same({ 2, 0 }, cl.random(1):choice(0, { 2, 0 }).shape)
    assert.same({ 0 }, cl.random(1):choice(0, 0, { replace = false, weights = {} }).shape)
  end)

  it("name a mistake, and count no draw", function()
    local random = cl.random(1)
    for message, arguments in pairs {
      ["expected a count or an Array"] = { -1, 1 },
      ["cannot choose 1 of 0 items"] = { 0, 1 },
      ["cannot choose 4 of 3 items without replacement"] = { 3, { 2, 2 }, { replace = false } },
      ["expected one for each of 3 items, got shape {2}"] = { 3, 1, { weights = { 1, 2 } } },
      ["must be finite"] = { 2, 1, { weights = { 1, 0 / 0 } } },
      ["not negative"] = { 2, 1, { weights = { 1, -1 } } },
      ["at least 2 must be above 0"] = { 2, 2, { weights = { 1, 0 }, replace = false } },
    } do
      fails(function()
        random:choice(helpers.unpack(arguments))
      end, "random:choice", message)
    end
    assert.equal(0, random.draws)
  end)
end)
