-- Reductions along several axes, those that skip NaNs, and the functions that are made of reductions.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local numerical = require "spec.support.numerical"
local support = require "spec.support.arrays"

local at, near, refused, tabulate = numerical.at, numerical.near, numerical.refused, numerical.tabulate
local counting, holds, total, wavy = support.counting, support.holds, support.total, numerical.wavy
local INFINITY, NAN = math.huge, 0 / 0

local function variance(list, ddof)
  local mean = total(list) / #list
  return total(list, function(x)
    return (x - mean) ^ 2
  end) / (#list - (ddof or 0))
end

--- Each reduction, of a list.
local PLAIN = {
  sum = total,
  var = variance,
  mean = function(list)
    return total(list) / #list
  end,
  min = function(list)
    return math.min(helpers.unpack(list))
  end,
  argmax = function(list)
    local best = 1
    for i, x in ipairs(list) do
      best = x > list[best] and i or best
    end
    return best
  end,
  logsumexp = function(list)
    return math.log(total(list, math.exp))
  end,
}

--- What reducing all of an Array's axes but `kept` gives.
local function reduce_to_axis(reduce, array, kept)
  local values = array:totable()
  local lists = helpers.list(array.shape[kept], function()
    return {}
  end)
  tabulate(array.shape, function(index)
    table.insert(lists[index[kept]], at(values, index))
  end)
  return helpers.list(#lists, function(i)
    return reduce(lists[i])
  end)
end

describe("a reduction along several axes #kernels", function()
  for name, reduce in pairs(PLAIN) do
    it("agrees with plain Lua for " .. name, function()
      local a = wavy { 3, 4, 5 }
      for kept, axes in pairs(support.choose({ [2] = { -1, 1 } }, { { 2, 3 }, { -1, 1 }, { 1, 2 } })) do
        near(reduce_to_axis(reduce, a, kept), a[name](a, axes))
      end
    end)
  end

  it("takes neighbours in memory in one pass, whatever their order, and copies nothing", function()
    local a = wavy({ 3, 4, 5 }):transpose()
    local found
    local report = cl.profile(function()
      found = a:sum { 1, 2 }
    end)
    near(reduce_to_axis(total, a, 3), found)
    assert.same({ 1, 1 }, { #report.rows, report.rows[1].count })
  end)

  it("takes several passes over long axes", function()
    near({ 1, 1 }, cl.ones({ support.SIMULATED and 9 or 70, 2, 5000 }):mean { 1, 3 })
  end)

  it("keeps axes, and takes all or none", function()
    local a = counting { 2, 1, 3 }
    holds(a:sum({ 1, 3 }, { keep = true }), { { { 21 } } })
    holds(a:sum { 1, 2, 3 }, { 21 })
    holds(a:sum({}, {}), a:totable())
    assert.equal(21, a:sum {})
    holds(cl.empty({ 2, 0, 3 }):sum { 2, 3 }, { 0, 0 })
  end)

  it("is the same when it is compiled", function()
    numerical.agrees(function(x)
      return x:sum { 2, 3 }, x:std { 1, 3 }, (x * x):argmin { 1, 3 }, x:gt(0):count_nonzero { 1, 2 }
    end, wavy { 3, 4, 5 })
  end)

  refused("a:sum { 1, -2 }", "array:sum", "axis 1", "twice")
  refused("a:sum { 1, 3 }", "axis 3")
  refused("a:sum { 1, keep = true }", "options go after the list")
  refused("cl.empty({ 2, 0, 3 }):max { 1, 2 }", "array:max", "empty")
end)

describe("a sum #kernels", function()
  it("converts to the option type first, and gives that type", function()
    holds(cl.array({ 100.9, 100.9 }):sum(1, { type = "char" }), { -56 }, "char")
  end)

  it("counts what is not zero, NaN included", function()
    assert.equal(2, cl.array({ 0, NAN, -1 / INFINITY, 0.5 }):count_nonzero())
  end)
end)

describe("a reduction that skips NaNs #kernels", function()
  local ROWS = { { NAN, 4, 1, NAN, 7 }, { NAN, NAN, NAN, NAN, NAN }, { NAN, INFINITY, NAN, NAN, NAN } }
  local EXPECTED = {
    nansum = { 12, 0, INFINITY },
    nanmean = { 4, NAN, INFINITY },
    nanmin = { 1, NAN, INFINITY },
    nanargmin = { 3, 0, 2 },
    nanstd = { math.sqrt(6), NAN, NAN },
    nanprod = support.WIDE and { 28, 1, INFINITY } or nil,
    nanmax = support.WIDE and { 7, NAN, INFINITY } or nil,
    nanargmax = support.WIDE and { 5, 0, 2 } or nil,
  }

  for name, expected in pairs(EXPECTED) do
    it("gives NumPy's " .. name, function()
      near(expected, cl[name](cl.array(ROWS), 2))
    end)
  end

  it("takes ddof from the count of the numbers", function()
    near({ 9, NAN, NAN }, cl.array(ROWS):nanvar(2, { ddof = 1 }))
    near({ NAN, NAN, NAN }, cl.array(ROWS):nanvar(2, { ddof = 3 }))
  end)

  it("is the plain one on integers", function()
    holds(counting({ 2, 2 }, "int"):nansum(2), { 3, 7 }, "long")
  end)

  it("is the same when it is compiled", function()
    numerical.agrees(function(x)
      return x:nanvar(2), x:nanmax(), x:nanargmax(2), x:nanprod(1)
    end, cl.array(ROWS))
  end)

  refused("cl.empty(0):nanmax()", "array:nanmax", "empty")
  refused("a:nanmean { ddof = 1 }", "array:nanmean", "ddof")
end)

describe("softmax and its kin #kernels", function()
  local ROWS = { { 1000, 1000 + math.log(3) }, { -1000, -INFINITY }, { 0, -200 } }

  it("neither overflow nor underflow", function()
    local a = cl.array(ROWS)
    near({ { 0.25, 0.75 }, { 1, 0 }, { 1, 0 } }, a:softmax(), 1e-4)
    near({ { math.log(0.25), math.log(0.75) }, { 0, -INFINITY }, { 0, -200 } }, a:log_softmax(2), 1e-4)
    near({ 1000 + math.log(4), -1000, 0 }, a:logsumexp(2))
  end)

  it("take infinities, and empty Arrays", function()
    local a = cl.array { { -INFINITY, -INFINITY }, { INFINITY, 1 }, { NAN, 1 } }
    near({ -INFINITY, INFINITY, NAN }, a:logsumexp(2))
    assert.equal(-INFINITY, cl.empty(0):logsumexp())
    holds(cl.empty({ 1, 0 }):softmax(), { {} })
  end)

  refused("a:softmax(3)", "array:softmax", "axis 3")
end)

describe("running totals and differences #kernels", function()
  it("may start with the empty total", function()
    local a = counting { 2, 3 }
    holds(a:cumulative_sum(2, { include_initial = true }), { { 0, 1, 3, 6 }, { 0, 4, 9, 15 } }, "float")
    holds(a[2]:cumulative_prod { include_initial = true, type = "uchar" }, { 1, 4, 20, 120 }, "uchar")
  end)

  it("are taken repeatedly, between other values", function()
    local squares = cl.array { 1, 4, 9, 16 }
    holds(squares:diff(), { 3, 5, 7 })
    holds(squares:diff { n = 2, prepend = 0, append = cl.array { 25 } }, { 2, 2, 2, 2 })
    holds(squares:diff { n = 9 }, {})
    holds(counting({ 2, 3 }):diff(1), { { 3, 3, 3 } })
    holds(cl.array({ true, true, false }):diff(), { false, true }, "bool")
  end)

  refused("a:cumulative_sum()", "array:cumulative_sum", "several axes")
  refused("a:diff { n = -1 }", "array:diff", "n")
  refused("a:diff { prepend = v }", "array:diff", "{3}")
end)

describe("cov and corrcoef #kernels", function()
  local X, Y = { 1001, 1002, 1004, 1009 }, { 3, 1, 0, -2 }
  local XX, XY, YY = variance(X, 1), -7, variance(Y, 1)

  it("take rows, columns or two vectors, far from 0", function()
    local expected, both = { { XX, XY }, { XY, YY } }, cl.array { X, Y }
    near(expected, both:cov())
    near(expected, cl.cov(cl.array(X), cl.array(Y)))
    near(expected, both:transpose():cov { rowvar = false })
    near(variance(X), cl.array(X):cov { ddof = 0 })
    local r = XY / math.sqrt(XX * YY)
    near({ { { 1, r }, { r, 1 } } }, both:expand_dims():corrcoef())
  end)

  it("take weights", function()
    local weights = cl.array { 2, 1, 0, 1 }
    near(variance({ 3, 3, 1, -2 }, 1), cl.array(Y):cov { fweights = weights })
    -- The weights sum to 4 and their squares to 6.
    near(variance({ 3, 3, 1, -2 }, 6 / 4), cl.array(Y):cov { aweights = weights })
  end)

  it("are the same when they are compiled, as are the functions above", function()
    numerical.agrees(function(x)
      return x:corrcoef(), x:log_softmax(), x:logsumexp(), x:diff { prepend = x:min() }
    end, wavy { 3, 5 })
  end)

  refused("a:cov(cl.empty(4))", "array:cov", "{1, 4}")
  refused("a:cov { fweights = a }", "array:cov", "fweights", "3 observations")
end)
