local cl = require "luacl"
local helpers = require "spec.support.helpers"
local numerical = require "spec.support.numerical"
local support = require "spec.support.arrays"

local at, counting, holds = numerical.at, support.counting, support.holds
local refused, tabulate = numerical.refused, numerical.tabulate

describe("a view #kernels", function()
  it("has the shape and strides that NumPy's has, in the same storage", function()
    local a = counting { 2, 1, 3 }
    for _, case in ipairs {
      { a:expand_dims(-1):squeeze { 2, 4 }, { 2, 3 }, { 3, 1 }, 0 },
      { a:squeeze(), { 2, 3 }, { 3, 1 }, 0 },
      { a:flip(), { 2, 1, 3 }, { -3, -3, -1 }, 5 },
      { a:flip(-1), { 2, 1, 3 }, { 3, 3, -1 }, 2 },
      { a:moveaxis(1, -1), { 1, 3, 2 }, { 3, 1, 3 }, 0 },
      { a:moveaxis({ 3, 1 }, { 1, 2 }), { 3, 2, 1 }, { 1, 3, 3 }, 0 },
      { a:permute_dims { 3, 1, 2 }, { 3, 2, 1 }, { 1, 3, 3 }, 0 },
      { a:matrix_transpose(), { 2, 3, 1 }, { 3, 1, 3 }, 0 },
      { a:unstack(3)[2], { 2, 1 }, { 3, 3 }, 1 },
      { a:broadcast_to { 4, 2, 5, 3 }, { 4, 2, 5, 3 }, { 0, 3, 0, 1 }, 0 },
      { select(2, cl.broadcast_arrays(cl.empty { 4, 1 }, a)), { 2, 4, 3 }, { 3, 0, 1 }, 0 },
      { a[{ cl.newaxis, 2, 1, {}, cl.newaxis }], { 1, 3, 1 }, { 6, 1, 1 }, 3 },
      { a:flip():reshape({ 3, 2 }, { copy = false }), { 3, 2 }, { -2, -1 }, 5 },
    } do
      local view = table.remove(case, 1)
      assert.same(case, { view.shape, view.strides, view.offset })
      assert.equal(a.handle, view.handle)
    end
  end)

  it("keeps one axis, and takes empty Arrays", function()
    assert.same({ 1 }, cl.empty({ 1, 1 }):squeeze().shape)
    holds(counting(2):unstack()[2], { 2 })
    assert.same({}, cl.empty({ 0, 2 }):unstack())
    holds(cl.empty({ 2, 0 }):flip(), { {}, {} })
  end)

  it("that is broadcast follows its base, and is read as any Array is", function()
    local v = counting(2)
    local rows = v:broadcast_to { 3, 2 }
    v:set { 5, 6 }
    holds(rows, { { 5, 6 }, { 5, 6 }, { 5, 6 } })
    holds(rows:sum(1), { 15, 18 })
  end)

  it("that is broadcast cannot be written by a Lua kernel", function()
    local rows = counting(2):broadcast_to { 3, 2 }
    local clear = cl.kernel(function(i)
      rows[i][1] = 0
    end)
    helpers.fails(function()
      clear(3)
    end, "broadcast view")
  end)

  refused("v:broadcast_to({ 2, 3 }):set(a)", "broadcast view")
  refused("v:broadcast_to({ 2, 3 })[cl.array({ 1 }, 'int')] = 0", "broadcast view")
  refused("v:broadcast_to({ 2, 3 })[{ 1, 1 }] = 0", "broadcast view")
  refused("local i = cl.arange(1, 3); v:broadcast_to({ 2, 3 })[{ i, i }] = 0", "broadcast view")
  refused("v:broadcast_to({ 2, 3 }):put_along_axis({ { 1 }, { 2 } }, 0)", "broadcast view")
  refused("cl.compile(function(x) x:broadcast_to({ 2, 3 }):set(1) end)(v)", "broadcast view")
  refused("a:broadcast_to(3)", "array:broadcast_to", "{2, 3}", "{3}")
  refused("cl.broadcast_arrays(a, cl.empty(2))", "cl.broadcast_arrays", "{2}")
  refused("a:expand_dims(4)", "array:expand_dims", "axis 4")
  refused("a:squeeze(1)", "array:squeeze", "length 1")
  refused("a:flip { 1, -2 }", "array:flip", "twice")
  refused("a:moveaxis({ 1, 2 }, 1)", "array:moveaxis")
  refused("a:permute_dims { 1 }", "array:permute_dims")
  refused("v:matrix_transpose()", "two or more axes")
  refused("_ = v[{ 1, 1, cl.newaxis }]", "too many")
  refused("a:transpose():reshape(6, { copy = false })", "array:reshape", "no view")
end)

describe("a rearranged copy #kernels", function()
  local a
  before_each(function()
    a = counting { 2, 3 }
  end)

  it("from stack", function()
    holds(cl.stack { a[1], a[2] }, { { 1, 2, 3 }, { 4, 5, 6 } })
    holds(cl.stack({ a[1], a[2] }, -1), { { 1, 4 }, { 2, 5 }, { 3, 6 } })
  end)

  it("from roll", function()
    holds(a:roll(1), { { 6, 1, 2 }, { 3, 4, 5 } })
    holds(a:roll(-4, 2), { { 2, 3, 1 }, { 5, 6, 4 } })
    holds(a:roll(1, { 1, 2 }), { { 6, 4, 5 }, { 3, 1, 2 } })
    holds(a:roll({ 1, 1 }, { 2, 2 }), { { 2, 3, 1 }, { 5, 6, 4 } })
    holds(cl.empty(0):roll(3), {})
  end)

  it("from tile", function()
    holds(a[1]:tile { 2, 2 }, { { 1, 2, 3, 1, 2, 3 }, { 1, 2, 3, 1, 2, 3 } })
    holds(a:tile(2), { { 1, 2, 3, 1, 2, 3 }, { 4, 5, 6, 4, 5, 6 } })
    holds(a:tile(0), { {}, {} })
    a:tile(1):set(0)
    assert.equal(1, a[{ 1, 1 }])
  end)

  it("from repeat_interleave", function()
    holds(a[1]:repeat_interleave(2), { 1, 1, 2, 2, 3, 3 })
    holds(a:repeat_interleave(2, 1), { { 1, 2, 3 }, { 1, 2, 3 }, { 4, 5, 6 }, { 4, 5, 6 } })
    for _, repeats in ipairs { { 2, 0, 1 }, cl.array({ 2, 0, 1 }, "long") } do
      holds(a:repeat_interleave(repeats, 2), { { 1, 1, 3 }, { 4, 4, 6 } })
    end
  end)

  it("from tril and triu, which drop infinities too", function()
    holds(a:tril(), { { 1, 0, 0 }, { 4, 5, 0 } })
    holds(cl.full({ 2, 3 }, cl.inf):tril { k = -1 }, { { 0, 0, 0 }, { cl.inf, 0, 0 } })
    holds(cl.ones({ 1, 2, 2 }, "bool"):triu { k = 1 }, { { { false, true }, { false, false } } }, "bool")
  end)

  it("from meshgrid", function()
    local x, y = cl.meshgrid(a[1], counting(2))
    a:set(0)
    holds(x, { { 1, 2, 3 }, { 1, 2, 3 } })
    holds(y, { { 1, 1, 1 }, { 2, 2, 2 } })
    assert.same({ 2, 3, 4 }, cl.meshgrid(cl.empty(2), cl.empty(3), cl.empty(4), { indexing = "ij" }).shape)
  end)

  --- The place, from 0, that each mode takes for the place `i` beside `n` elements.
  local PLACES = {
    constant = function(i, n)
      return i >= 0 and i < n and i or nil
    end,
    edge = function(i, n)
      return math.max(0, math.min(i, n - 1))
    end,
    wrap = function(i, n)
      return i % n
    end,
    symmetric = function(i, n)
      return math.min(i % (2 * n), (-1 - i) % (2 * n))
    end,
    reflect = function(i, n)
      return n == 1 and 0 or math.min(i % (2 * n - 2), -i % (2 * n - 2))
    end,
  }

  for mode, place in pairs(PLACES) do
    it("from pad, in the mode " .. mode .. ", with borders wider than the Array", function()
      for _, rows in ipairs(support.choose({ 2 }, { 1, 2, 5 })) do
        local source = counting { rows, 3 }
        local values = source:totable()
        local expected = tabulate({ 3 + rows + 1, 2 + 3 + 11 }, function(index)
          local row, column = place(index[1] - 4, rows), place(index[2] - 3, 3)
          return row and column and at(values, { row + 1, column + 1 }) or -1
        end)
        local options = { mode = mode, value = mode == "constant" and -1 or nil }
        holds(source:pad({ { 3, 1 }, { 2, 11 } }, options), expected)
      end
    end)
  end

  it("from pad, with a statistic of each line, which is rounded for integers", function()
    local grid = cl.array({ { 1, 2, 8 }, { 4, 3, 0 } }, "int")
    holds(grid:pad({ 0, 1 }, { mode = "maximum" }), { { 1, 2, 8, 8 }, { 4, 3, 0, 4 }, { 4, 3, 8, 8 } })
    holds(grid:pad({ 1, 0 }, { mode = "mean" }), { { 3, 2, 2, 4 }, { 4, 1, 2, 8 }, { 2, 4, 3, 0 } }, "int")
    holds(grid[1]:pad(1, { mode = "minimum" }), { 1, 1, 2, 8, 1 })
    holds(grid[1]:pad(1, { mode = "median" }), { 2, 1, 2, 8, 2 })
  end)

  it("from pad, with one width or one pair", function()
    holds(a[1]:pad(1), { 0, 1, 2, 3, 0 })
    holds(cl.empty(0):pad { 0, 2 }, { 0, 0 })
  end)

  it("is the same when it is compiled", function()
    numerical.agrees(function(x)
      local grid = cl.meshgrid(x[1], x[{ {}, 1 }])
      local stacked = cl.stack { x:roll(1, 2), x:flip():tril(), grid }
      return stacked:tile(2), x:pad(2, { mode = "reflect" }), x:repeat_interleave({ 1, 2 }, 1)
    end, a)
  end)

  it("is rolled the same when it is compiled, in any type and layout", function()
    local block = cl.range(1, 48):reshape(2, 3, 2, 4)
    for _, x in ipairs {
      block:flip(2):transpose(),
      block:gt(20),
      cl.complex(block, -block),
      block:astype "half",
    } do
      local function rolled(y)
        local moved = y:roll({ 1, -1 }, { 1, 4 })
        y[1] = y[2]
        return cl.stack { moved, y:roll(5), y:roll(0, 2), y }
      end
      assert.same(rolled(x:copy()):totable(), cl.compile(rolled)(x:copy()):totable())
    end
  end)

  it("is gathered rightly by indices that are consecutive only in places", function()
    local length = 53
    local row = cl.range(1, length)
    for _, x in ipairs { row:copy(), row:gt(20):eval(), cl.complex(row, -row):eval(), row:astype "half" } do
      local given = x:totable()
      local rolled, swapped = cl.compile(function(y)
        -- The first and last of 16 of these indices are as far apart as consecutive ones.
        local places = cl.range(0, 47, 1, "int")
        return y:roll(19), y[(places % 16 - 7.5):abs():lt(1):where(places:bxor(15), places) + 1]
      end)(x)
      assert.same(
        helpers.list(length, function(i)
          return given[(i - 20) % length + 1]
        end),
        rolled:totable()
      )
      assert.same(
        helpers.list(48, function(i)
          return given[i % 16 == 8 and i + 1 or i % 16 == 9 and i - 1 or i]
        end),
        swapped:totable()
      )
    end
  end)

  refused("cl.stack { a, v }", "cl.stack", "{2, 3}", "{3}")
  refused("cl.stack { a, a, axis = 2 }", "cl.stack", "after the list")
  refused("a:roll({ 1, 2, 3 }, { 1, 2 })", "array:roll", "3 shifts")
  refused("a:roll(0.5)", "array:roll", "shift")
  refused("a:tile(-1)", "array:tile")
  refused("a:repeat_interleave({ 1, 2 }, 2)", "array:repeat_interleave", "1 or 3")
  refused("v:repeat_interleave { 1, -1, 1 }", "negative")
  refused("v:repeat_interleave(v)", "integer type")
  refused("cl.compile(cl.repeat_interleave)(v, cl.ones(3, 'int'))", "fixed shapes")
  refused("v:tril()", "array:tril", "two or more axes")
  refused("cl.meshgrid(a, v)", "cl.meshgrid", "one axis")
  refused("cl.meshgrid(v, { indexing = 'yx' })", "indexing")
  refused("a:pad(-1)", "array:pad", "widths")
  refused("a:pad { { 1, 1 } }", "array:pad", "2 axes")
  refused("a:pad(1, { mode = 'mirror' })", "array:pad", "reflect")
  refused("a:pad(1, { mode = 'edge', value = 1 })", "array:pad", "constant")
  refused("a:pad(1, { value = v })", "array:pad", "one value")
  refused("cl.empty(0):pad(1, { mode = 'wrap' })", "array:pad", "empty")
end)
