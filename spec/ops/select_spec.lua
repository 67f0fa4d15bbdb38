-- topk, medians and quantiles, against sorts in plain Lua.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local random = require "spec.support.random"
local support = require "spec.support.arrays"

local fails, holds, list = helpers.fails, support.holds, helpers.list

local NAN, HUGE = 0 / 0, math.huge
--- Long enough for a radix select, and on a GPU for two tiles.
local LONG = 8300

local ROWS = {
  function()
    return random.between(-2 ^ 20, 2 ^ 20) / 8
  end,
  function()
    return random.between(-1, 1)
  end,
  function(i)
    return 1 + i % 300 * 2 ^ -23
  end,
}

local function sample(length)
  random.seed(length)
  return list(#ROWS, function(row)
    return list(length, ROWS[row])
  end)
end

--- The first `k` of a stable sort, and their indices.
local function first(row, k, largest)
  local order = list(#row, tonumber)
  table.sort(order, function(i, j)
    return row[i] == row[j] and i < j or row[i] ~= row[j] and (row[i] > row[j]) == largest
  end)
  return list(k, function(i)
    return row[order[i]]
  end), list(k, function(i)
    return order[i]
  end)
end

local function check_topk(rows, k, largest, values, indices)
  for number, row in ipairs(rows) do
    assert.same({ first(row, k, largest) }, { values[number]:totable(), indices[number]:totable() })
  end
end

local function is_nan(value)
  return value ~= value
end

describe("topk #kernels", function()
  it("is the start of a stable sort, on spread, tied and clustered rows", function()
    for length, k in pairs { [9] = 4, [LONG] = 100 } do
      local rows = sample(length)
      local a = cl.array(rows)
      check_topk(rows, k, true, a:topk(k))
      check_topk(rows, k, false, a:topk(k, { largest = false }))
    end
  end)

  it("orders every type", function()
    for _, name in ipairs(support.choose({ "short" }, { "char", "short", "half", "int", "long" })) do
      local row = list(2100, function(i)
        return i * i % 251 - 125
      end)
      check_topk({ row }, 30, true, cl.array({ row }, name):topk(30))
    end
  end)

  it("picks NaN last", function()
    local a = cl.full(LONG, NAN)
    a[5], a[LONG] = -HUGE, 1
    holds(select(2, a:topk(3)), { LONG, 5, 1 })
    holds(select(2, a:topk(3, { largest = false })), { 5, LONG, 1 })
  end)

  it("takes any axis, and nothing", function()
    local a = cl.array { { 1, 9 }, { 8, 2 }, { 3, 4 } }
    local values, indices = a:topk(2, 1)
    holds(values, { { 8, 9 }, { 3, 4 } })
    holds(indices, { { 2, 1 }, { 3, 3 } }, "long")
    assert.same({ 3, 0 }, a:topk(0).shape)
    fails(function()
      a:topk(3)
    end, "array:topk: k is 3, but axis 2 of shape {3, 2} has only 2")
  end)
end)

describe("quantiles #kernels", function()
  it("follow each of NumPy's methods", function()
    local a = cl.array { 40, 10, 80, 20, 160 }
    for method, expected in pairs {
      linear = { 10, 15, 30, 50, 160 },
      lower = { 10, 10, 20, 40, 160 },
      higher = { 10, 20, 40, 80, 160 },
      nearest = { 10, 10, 40, 40, 160 },
      midpoint = { 10, 15, 30, 60, 160 },
    } do
      holds(a:quantile({ 0, 0.125, 0.375, 0.5625, 1 }, { method = method }), expected)
    end
  end)

  it("are found in long rows without a sort", function()
    local rows, levels = sample(LONG), { 0.5, 0, 0.5001, 1 }
    local found = cl.array(rows):quantile(levels, 2, { method = "lower" }):totable()
    for number, row in ipairs(rows) do
      table.sort(row)
      for i, level in ipairs(levels) do
        assert.equal(row[math.floor(level * (LONG - 1)) + 1], found[i][number])
      end
    end
    assert.equal((rows[1][LONG / 2] + rows[1][LONG / 2 + 1]) / 2, cl.array(rows[1]):median())
  end)

  it("are NaN with a NaN, unless they skip it", function()
    local a = cl.array { { 1, NAN, 4 }, { 3, 1, 2 }, { NAN, NAN, NAN } }
    local plain, skipping = a:median(2):totable(), a:nanmedian(2):totable()
    assert.same({ true, 2, true }, { is_nan(plain[1]), plain[2], is_nan(plain[3]) })
    assert.same({ 2.5, 2, true }, { skipping[1], skipping[2], is_nan(skipping[3]) })
    assert.equal(4, a:nanquantile(1, { method = "lower" }))
  end)

  it("stay in range between huge and infinite elements", function()
    assert.equal(0, cl.array({ -2 ^ 127, 2 ^ 127 }):quantile(0.5))
    assert.equal(2 ^ 127, cl.array({ 2 ^ 127, 2 ^ 127 }):median())
    assert.equal(HUGE, cl.array({ 1, HUGE }):quantile(0.25))
    assert.equal(HUGE, cl.array({ 1, HUGE }):quantile(1))
  end)

  it("have the shapes and types of reductions", function()
    local a = support.counting({ 2, 2, 2 }, "int")
    holds(a:median({ 1, -1 }, { keep = true }), { { { 3.5 }, { 5.5 } } }, "float")
    assert.same({ 0, 2, 2 }, a:quantile({}, 2).shape)
    assert.is_true(is_nan(cl.empty(0):median()))
    assert.same({ 0 }, cl.empty({ 0, 3 }):median(2).shape)
  end)

  it("compile, as topk does", function()
    local summarize = cl.compile(function(a)
      return a:nanmedian(), a:topk(2)
    end)
    local median, values, indices = summarize(cl.array(list(LONG, tonumber)))
    assert.equal((LONG + 1) / 2, median)
    holds(values, { LONG, LONG - 1 })
    holds(indices, { LONG, LONG - 1 })
  end)

  it("name a mistake", function()
    local a = cl.array({ { 1, 2 } }, "int")
    for message, arguments in pairs {
      ["q: expected a number from 0 to 1"] = { a, 50 },
      ["or a list of them, got"] = { a, { 0.5, NAN } },
      ['method: expected "linear"'] = { a, 0.5, { method = "cubic" } },
      ["axis 2 is named twice"] = { a, 0.5, { 2, -1 } },
      ["options go after the list"] = { a, 0.5, { 1, keep = true } },
      ["int has no NaN"] = { cl.empty(0, "int"), 0.5, { method = "lower" } },
    } do
      fails(function()
        cl.quantile(helpers.unpack(arguments))
      end, "array:quantile", message)
    end
  end)
end)
