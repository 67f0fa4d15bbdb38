-- Means, deviations and norms near the limits of their types. The reference is plain Lua on small whole
-- numbers, times the power of two by which the Array's elements are scaled.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local internal = require("luacl.core").internal
local support = require "spec.support.arrays"

local choose, list = support.choose, helpers.list

local NAN, HUGE = 0 / 0, math.huge

--- For each type: its tolerance, the exponents of its range, and scales from tiny to nearly too large.
local FORMATS = {
  half = { tolerance = 1e-3, least = -14, most = 15, powers = { -10, 0, 9 } },
  float = { tolerance = 2e-6, least = -126, most = 127, powers = { -120, -68, -45, 0, 44, 57, 64, 121 } },
  double = { tolerance = 1e-14, least = -1022, most = 1023, powers = { -1016, -500, 0, 505, 512, 1017 } },
}

--- Each statistic of a list, and the power of the elements' scale that it grows by.
local function statistics(values)
  local sum, squares, deviations = 0, 0, 0
  for _, value in ipairs(values) do
    sum, squares = sum + value, squares + value ^ 2
  end
  for _, value in ipairs(values) do
    deviations = deviations + (value * #values - sum) ^ 2
  end
  local variance = deviations / (#values) ^ 3
  return {
    mean = { sum / #values, 1 },
    var = { variance, 2 },
    std = { math.sqrt(variance), 1 },
    norm = { math.sqrt(squares), 1 },
  }
end

--- Asserts a statistic of elements that were scaled by `2 ^ power`, if the type holds it in full.
local function check_value(actual, statistic, power, format, label)
  local expected = statistic[1] * 2 ^ power * 2 ^ (power * (statistic[2] - 1))
  if expected >= 2 ^ format.least and expected / 2 < 2 ^ format.most then
    assert
      .message(("%s at 2^%d: %s"):format(label, power, actual))
      .near(1, actual / expected, format.tolerance)
  end
end

local function check_type(name, length)
  local format = FORMATS[name]
  local values = list(length, function(i)
    return i % 5 == 0 and -120 or 127 - i * 37 % 23
  end)
  local expected, powers = statistics(values), format.powers
  -- Enough columns for a vector of them, and some more.
  local columns = cl.array(
    list(length, function(i)
      return list(19, function(j)
        return values[i] * 2 ^ powers[(j - 1) % #powers + 1]
      end)
    end),
    name
  )
  local rows = cl.array(columns:transpose():totable(), name)
  for reduction, statistic in pairs(expected) do
    local down, along = cl[reduction](columns, 1):totable(), cl[reduction](rows, 2):totable()
    for j = 1, #down do
      local power = powers[(j - 1) % #powers + 1]
      check_value(down[j], statistic, power, format, reduction .. " down")
      check_value(along[j], statistic, power, format, reduction .. " along")
      if j <= #powers then
        check_value(cl[reduction](rows[j], 1)[1], statistic, power, format, reduction)
      end
    end
  end
end

describe("a mean, a deviation or a norm that fits #kernels", function()
  for _, name in ipairs(choose({ "float" }, { "float", "half", "double" })) do
    it("is right at every scale of " .. name, function()
      support.need_type(name, pending)
      for _, length in ipairs(choose({ 70 }, { 5, 150 })) do
        check_type(name, length)
      end
    end)
  end

  it("is exact for equal elements", function()
    for _, length in ipairs { 3, 1001, support.SIMULATED and 2 or 100003 } do
      local a = cl.full(length, 3e38)
      assert.same({ a[1], 0, 0 }, { a:mean(), a:var(), a:std() })
    end
    assert.equal(0, (cl.full(7, 1e38) * 3):var())
  end)

  it("is right for elements that are further apart than the greatest float", function()
    assert.near(1, cl.array({ -1e20, 1e20 }):std() / 1e20, 1e-6)
    assert.near(1, cl.array({ -3e38, 3e38, 3e38, 3e38 }):std() / (1.5e38 * math.sqrt(3)), 1e-6)
  end)

  it("is right where one element among many is large or tiny", function()
    local length = support.SIMULATED and 20000 or 2 ^ 20
    local a = cl.zeros(length)
    a[7] = 2 ^ 70
    assert.near(1, a:var() / (2 ^ 140 / length * (1 - 1 / length)), 2e-6)
    a[7] = 2 ^ -125
    assert.near(1, a:norm() / 2 ^ -125, 2e-6)
  end)

  it("keeps infinities and NaN", function()
    assert.same({ HUGE, -HUGE }, { cl.array({ HUGE, -3e38, -3e38 }):mean(), cl.array({ 1, -HUGE }):mean() })
    for _, value in ipairs {
      cl.array({ HUGE, -HUGE }):mean(),
      cl.array({ 1, HUGE }):std(),
      cl.array({ NAN }):var(),
    } do
      assert.is_true(value ~= value)
    end
    assert.equal(HUGE, cl.array({ -1e20, 1e20 }):var())
  end)

  it("reads nothing back along an axis", function()
    local a, read = cl.full({ 2, 3 }, 3e38), spy.on(internal, "read")
    finally(function()
      read:revert()
    end)
    for _, reduction in ipairs { "mean", "var", "std", "norm" } do
      cl[reduction](a, 2)
    end
    assert.spy(read).was_not_called()
  end)
end)

describe("on a device without double precision #kernels", function()
  support.without_double()

  it("the squares of longs do not overflow", function()
    local a = cl.array({ -2 ^ 63, 2 ^ 62, -2 ^ 63, 2 ^ 62, -2 ^ 63, 2 ^ 62, -2 ^ 63, 2 ^ 62 }, "long")
    assert.near(1, a:std() / (3 * 2 ^ 61), 1e-6)
  end)

  it("linspace stays within its ends, and keeps a tiny step", function()
    local greatest, count = 2 ^ 128 - 2 ^ 104, 5e7
    if not support.SIMULATED then
      assert.equal(greatest, cl.linspace(-greatest, greatest, count):max())
    end
    assert.near(1, cl.linspace(0, 2 ^ -124, 30001)[15001] / 2 ^ -125, 1e-6)
  end)
end)
