-- Keys with Arrays on any axis, and the functions built on them.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

local counting, fails, holds = support.counting, helpers.fails, support.holds

local function longs(values)
  return cl.array(values, "long")
end

--- Element {i, j, k} is the number with those digits.
local function cube()
  return cl.array(helpers.list(2, function(i)
    return helpers.list(3, function(j)
      return helpers.list(4, function(k)
        return 100 * i + 10 * j + k
      end)
    end)
  end))
end

describe("Arrays in a key #kernels", function()
  it("pick on any axis, beside numbers and ranges", function()
    local a = cube()
    holds(
      a[{ {}, longs { 3, -3 }, { 4, 1, -3 } }],
      { { { 134, 131 }, { 114, 111 } }, { { 234, 231 }, { 214, 211 } } }
    )
    holds(a[{ {}, 2, longs { 4, 1 } }], { { 124, 121 }, { 224, 221 } })
    assert.same({ 2, 0, 4 }, a[{ {}, cl.empty(0, "long") }].shape)
  end)

  it("are read in step, and broadcast", function()
    local a = cube()
    holds(a[{ {}, longs { 1, -1 }, longs { -1, 2 } }], { { 114, 132 }, { 214, 232 } })
    holds(a[{ 2, longs { { 1 }, { 3 } }, longs { 4, 2 } }], { { 214, 212 }, { 234, 232 } })
    local turned = a[{ { -1, 1, -1 }, { -1, 1, -2 } }]:transpose()
    holds(turned[{ longs { 4, 1 }, longs { 1, 2 }, longs { 2, 1 } }], { 134, 211 })
  end)

  it("put their axes first if a range parts them from each other, or from a number", function()
    local a = cube()
    holds(a[{ longs { 2, 1 }, {}, longs { 1, 4 } }], { { 211, 221, 231 }, { 114, 124, 134 } })
    holds(a[{ 1, {}, longs { 1, 4 } }], { { 111, 121, 131 }, { 114, 124, 134 } })
  end)

  it("stand beside new axes, which part them as a range does", function()
    local a, pair = cube(), longs { 3, 1 }
    holds(a[{ cl.newaxis, 2, pair, 4, cl.newaxis }], { { { 234 }, { 214 } } })
    holds(a[{ {}, pair, cl.newaxis, pair }], { { { 133 }, { 233 } }, { { 111 }, { 211 } } })
    holds(a[{ cl.newaxis, {}, a[1]:eq(113), cl.newaxis }], { { { { 113 } }, { { 213 } } } })
    local b = counting { 2, 3 }
    b[{ cl.newaxis, {}, b[1]:eq(2) }] = 0
    holds(b:index_add({ 1, cl.newaxis, pair }, cl.array { { 10 }, { 20 } }), { { 21, 0, 13 }, { 4, 0, 6 } })
    fails(function()
      return b[{ cl.newaxis, {}, longs { 4 } }]
    end, "index 4 is out of range 1 to 3, for axis 2 of shape {2, 3}")
  end)

  it("may be masks of several axes", function()
    local a = cube()
    holds(a[{ {}, a[1]:eq(113):bor(a[1]:eq(131)) }], { { 113, 131 }, { 213, 231 } })
    holds(a[{ cl.array { true, true }, 3, longs { 1, 4 } }], { 131, 234 })
  end)

  it("are assigned to, and the last of a repeated index wins", function()
    local a = counting { 2, 3 }
    local before = a[{ {}, longs { 3, 1 } }]
    a[{ {}, longs { 3, 1, 3 } }] = { { 7, 8, 9 }, { 10, 11, 12 } }
    holds(a, { { 8, 2, 9 }, { 11, 5, 12 } })
    holds(before, { { 3, 1 }, { 6, 4 } })
    a[{ longs { 1, 2 }, longs { 2, -1 } }] = a[{ {}, 1 }]
    holds(a, { { 8, 8, 9 }, { 11, 5, 11 } })
    a[{ 2, cl.array { true, false, true } }] = 0
    a[{ {}, cl.array { false, true, false } }] = { { 1 }, { 2 } }
    holds(a, { { 8, 1, 9 }, { 0, 2, 0 } })
  end)

  it("are added at, with repeats", function()
    local a = counting { 2, 3 }
    holds(
      a:index_add({ longs { 2, 2, 1 }, longs { 1, -3, 3 } }, cl.array { 10, 20, 30 }),
      { { 1, 2, 33 }, { 34, 5, 6 } }
    )
    holds(a:index_add({ {}, longs { 3, 3, 1 } }, a), { { 4, 2, 6 }, { 10, 5, 15 } })
    holds(a:index_add({ 1, longs { 2, 2 } }, 0.5), { { 1, 3, 3 }, { 4, 5, 6 } })
    holds(a, { { 1, 2, 3 }, { 4, 5, 6 } })
  end)

  it("are one kernel with what uses them when compiled, and are still checked", function()
    local picked = cl.compile(function(logp, rows, labels)
      return -logp[{ rows, labels }]
    end)
    local logp, rows = counting { 2, 3 }, longs { 1, 2 }
    holds(picked(logp, rows, longs { 3, -2 }), { -3, -5 })
    helpers.contains(picked:explain(logp, rows, longs { 3, 1 }), "1 kernel,")
    fails(function()
      picked(logp, rows, longs { 4, 1 }):totable()
    end, "index 4 is out of range 1 to 3, for axis 2")
  end)

  it("name a mistake, and write nothing", function()
    local a = counting { 2, 3 }
    for message, key in pairs {
      ["index 4 is out of range 1 to 3, for axis 2 of shape {2, 3}"] = { 1, longs { 1, 4 } },
      ["indices of shapes {2} and {3} do not broadcast"] = { longs { 1, 2 }, longs { 1, 2, 3 } },
      ["a mask of shape {2} does not match the axes from 2"] = { {}, cl.array { true, true } },
      ["3 indices are too many"] = { {}, {}, longs { 1 } },
      ["not float"] = { {}, a[1] },
      ["as a key"] = { longs { 1 }, axis = 2 },
    } do
      fails(function()
        a[key] = { 0 }
      end, message)
    end
    holds(a, { { 1, 2, 3 }, { 4, 5, 6 } })
  end)
end)

describe("indexing along one axis #kernels", function()
  it("takes slices, or elements of the flattened Array", function()
    local a = counting { 2, 3 }
    holds(a:take({ 3, 1 }, -1), { { 3, 1 }, { 6, 4 } })
    holds(cl.take(a:transpose(), longs { 2, -2 }), { 4, 3 })
  end)

  it("takes and puts each line at its own indices", function()
    local a = counting { 2, 3 }
    holds(a:take_along_axis { { 3, 1 }, { 2, 2 } }, { { 3, 1 }, { 5, 5 } })
    holds(a:take_along_axis({ { 2, 1, -1 } }, 1), { { 4, 2, 6 } })
    holds(a:take_along_axis { { 3, 1 } }, { { 3, 1 }, { 6, 4 } })
    assert.equal(a, a:put_along_axis({ { 3 }, { -3 } }, { { 7 }, { 8 } }))
    holds(a, { { 1, 2, 7 }, { 8, 5, 6 } })
  end)

  it("names a mistake", function()
    local a = counting { 2, 3 }
    fails(function()
      a:take_along_axis { 1, 2 }
    end, "array:take_along_axis: indices of shape {2} must have the axes of shape {2, 3}")
    fails(function()
      a:put_along_axis({ { 3 } }, 0, 1)
    end, "array:put_along_axis: index 3 is out of range 1 to 2, for axis 1")
    fails(function()
      a:take(a:gt(1))
    end, "array:take: indices must be integers, not bool")
  end)

  it("finds what is not zero, on each axis", function()
    local rows, columns = cl.array({ { false, true, false }, { true, false, true } })
      :nonzero { per_axis = true }
    holds(rows, { 1, 2, 2 }, "long")
    holds(columns, { 2, 1, 3 }, "long")
  end)

  it("searches in the order of a sorter", function()
    local a = cl.array { 30, 10, 20 }
    holds(a:searchsorted(cl.array { 25, 5, 10 }, { sorter = a:argsort { stable = true } }), { 3, 1, 1 })
    fails(function()
      a:searchsorted(1, { sorter = longs { 1 } })
    end, "sorter: expected shape {3}, got {1}")
  end)
end)

describe("the standard's sets #kernels", function()
  it("give the values, their first places, the inverse and the counts", function()
    local a = cl.array { { 7, 2, 7 }, { 5, 2, 7 } }
    local values, indices, inverse, counts = a:unique_all()
    holds(values, { 2, 5, 7 }, "float")
    holds(indices, { 2, 4, 1 }, "long")
    holds(inverse, { { 3, 1, 3 }, { 2, 1, 3 } }, "long")
    holds(counts, { 2, 1, 3 }, "long")
    holds(a:unique_values(), { 2, 5, 7 })
    holds(select(2, a:unique_counts()), { 2, 1, 3 })
    holds(select(2, a:unique_inverse()), inverse:totable())
  end)

  it("keep NaNs apart, and the zeros together", function()
    holds(select(2, cl.array({ 0 / 0, 0, -1 / math.huge, 0 / 0 }):unique_counts()), { 2, 1, 1 })
  end)

  it("take an empty Array", function()
    local values, indices, inverse, counts = cl.empty({ 2, 0 }):unique_all()
    assert.same(
      { { 0 }, { 0 }, { 2, 0 }, { 0 } },
      { values.shape, indices.shape, inverse.shape, counts.shape }
    )
  end)
end)
