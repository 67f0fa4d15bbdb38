-- Rows that are shorter than a vector or end within one, and transposed ones that end within a tile.
local arrays = require "spec.support.arrays"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.compiler.support"

local list, NAN = helpers.list, 0 / 0

--- Row `i` has its extremes at `i` and at its end, and the last row has two NaNs.
local function rows_of(length, has_nan)
  return list(length + 17, function(i)
    return list(length, function(j)
      local is_extreme = j == i or j == length
      return has_nan and i == length + 17 and j >= length - 1 and NAN or is_extreme and 2 or (i + j) % 3 - 1
    end)
  end)
end

local function reduce(x)
  return x:sum(2), x:argmax(2), (x:gt(1) + 1):prod(2), x:gt(1):any(2), x - x:max(2, support.KEEP)
end

local function plain_reduce(rows)
  local sums, places, products, found, lowered = {}, {}, {}, {}, {}
  for i, row in ipairs(rows) do
    sums[i], places[i], products[i] = 0, 1, 1
    for j, value in ipairs(row) do
      local best = row[places[i]]
      places[i] = best == best and (value > best or value ~= value) and j or places[i]
      sums[i], products[i] = sums[i] + value, products[i] * (value > 1 and 2 or 1)
    end
    found[i], lowered[i] =
      products[i] > 1, list(#row, function(j)
        return row[j] - row[places[i]]
      end)
  end
  return { sums, places, products, found, lowered }
end

describe("a compiled function #anylua", function()
  local WIDE = { 5, 6, 7, 8, 9, 11, 12, 13, 15, 16, 17, 31, 33, 47, 100 }
  for _, name in ipairs(arrays.choose({ "float" }, { "float", "double", "half", "int", "char", "long" })) do
    it("takes each element of a short row once, in " .. name, function()
      arrays.need_type(name, pending)
      for _, length in ipairs(arrays.choose({ 7, 13, 53 }, WIDE)) do
        local rows = rows_of(length, name == "float" or name == "double")
        local results = { cl.compile(reduce)(cl.array(rows, name)) }
        for i, expected in ipairs(plain_reduce(rows)) do
          support.near(expected, results[i]:totable(), 0)
        end
      end
    end)
  end

  it("changes each element of a short row once, in place", function()
    local function centre(x)
      local part = x[{ { 1, 2 } }]
      x[{ { 1, 2 } }] = part - part:sum(2, support.KEEP)
    end
    local x = cl.ones { 9, 21 }
    cl.compile(centre)(x)
    assert.same(
      list(9 * 21, function(i)
        return i <= 2 * 21 and -20 or 1
      end),
      x:reshape(9 * 21):totable()
    )
  end)

  it("transposes rows that are longer than a tile", function()
    local rows, columns = 35, 530
    local x = cl.array(list(rows * columns, function(i)
      return i
    end))
    local turned = cl.compile(function(a)
      return (a:reshape(rows, columns):transpose() + 1):reshape(rows * columns)
    end)
    assert.same(
      list(rows * columns, function(i)
        return (i - 1) % rows * columns + math.floor((i - 1) / rows) + 2
      end),
      turned(x):totable()
    )
  end)
end)
