local cl = require "luacl"
local model = require "spec.support.array_model"
local support = require "spec.support.arrays"

local check, counting, holds = support.check, support.counting, support.holds

describe("indexing #kernels", function()
  it("gives an element as a Lua value, counting from either end", function()
    local a = counting { 2, 3 }
    assert.same({ 2, 6, 4, 5 }, { a[{ 1, 2 }], a[{ -1, -1 }], a[2][1], a[-1][-2] })
  end)

  it("gives nil just past the end", function()
    assert.is_nil(counting(3)[4])
    assert.is_nil(counting({ 2, 3 })[3])
    assert.is_nil(cl.empty(0)[1])
  end)

  it("takes inclusive ranges with steps", function()
    local a = counting(6)
    holds(a[{ { 2, 5 } }], { 2, 3, 4, 5 })
    holds(a[{ { 1, -1, 2 } }], { 1, 3, 5 })
    holds(a[{ { -1, 1, -2 } }], { 6, 4, 2 })
    holds(a[{ { 2, 6, 9 } }], { 2 })
    holds(a[{ { 3 } }], { 3 })
    holds(a[{ { 5, 2 } }], {})
    holds(a[{ { 2, 5, -1 } }], {})
    holds(a[{ { -1, 1, -1 } }][{ { 2, -1, 2 } }], { 5, 3, 1 })
  end)

  it("drops an axis for an index, and keeps it for a range", function()
    local a, expected = support.sample { 3, 4, 5 }
    for _, key in ipairs {
      { 2 },
      { {}, 2 },
      { { 2 }, {}, -1 },
      { { 2, 3 }, { 1, -1, 2 } },
      { -1, { 4, 1, -1 }, { 2, 4 } },
      { {}, { 3, 2 } },
    } do
      check(a[key], model.index(expected, key))
    end
  end)

  it("gives views, which see and make writes", function()
    local a = counting { 2, 3 }
    local row, column = a[2], a[{ {}, 2 }]
    column[2] = 0
    a[{ 1, 2 }] = -1
    holds(row, { 4, 0, 6 })
    holds(column, { -1, 0 })
  end)

  it("makes an expression a value that can be written", function()
    local a = counting(3)
    local sum = a + 1
    sum[{ { 2, 3 } }][1] = 0
    holds(sum, { 2, 0, 4 })
    holds(a, { 1, 2, 3 })
  end)
end)

describe("assignment #kernels", function()
  it("broadcasts a Lua value, a nested list or an Array", function()
    local a = counting { 2, 3 }
    a[1] = 0
    holds(a, { { 0, 0, 0 }, { 4, 5, 6 } })
    a[{ {}, { 2, 3 } }] = { { 7 }, { 8 } }
    holds(a, { { 0, 7, 7 }, { 4, 8, 8 } })
    a:set(counting(3))
    holds(a, { { 1, 2, 3 }, { 1, 2, 3 } })
    a[{ { 2, 1 } }] = 9
    holds(a, { { 1, 2, 3 }, { 1, 2, 3 } })
  end)

  it("converts an Array as astype does", function()
    local a = cl.empty(3, "int")
    a:set(cl.array { -1.9, 1e20, 0 / 0 })
    holds(a, { -1, 2 ^ 31 - 1, 0 }, "int")
  end)

  it("of a whole Array reaches its views, and shares nothing with the value", function()
    local a, b = counting(3), cl.array { 7, 8, 9 }
    local view = a[{ { 2, 3 } }]
    a:set(b)
    b[2] = 0
    a[3] = 1
    holds(view, { 8, 1 })
    holds(b, { 7, 0, 9 })
  end)

  it("acts as through a copy when the two sides overlap", function()
    local count = support.SIMULATED and 600 or 2 ^ 20
    local a = cl.range(1, count)
    a[{ { 2, count } }] = a[{ { 1, count - 1 } }]
    local host = a:host()
    for i = 1, count do
      if host[i] ~= math.max(i - 1, 1) then
        error(("element %d is %g"):format(i, host[i]))
      end
    end
  end)

  it("reverses, transposes and spreads an Array onto itself", function()
    local a, expected = support.sample { 20, 20 }
    a:set(a[{ { -1, 1, -1 } }])
    model.assign(expected, model.index(expected, { { -1, 1, -1 } }))
    a:set(a + a:transpose())
    model.assign(expected, model.apply("add", expected, model.transpose(expected, { 2, 1 })))
    a:set(a + a[1])
    model.assign(expected, model.apply("add", expected, model.index(expected, { 1 })))
    check(a, expected)
  end)

  for _, name in ipairs(support.choose({ "uchar" }, support.ALL_TYPES)) do
    it("moves " .. name .. " elements between views with steps", function()
      support.need_type(name, pending)
      local a, expected = support.sample({ 5, 7 }, name)
      local to, from = { { 1, 5, 2 }, { 7, 2, -1 } }, { { 2, 4 }, { 1, 6 } }
      a[to] = a[from]
      model.assign(model.index(expected, to), model.index(expected, from))
      check(a, expected)
    end)
  end
end)

describe("changes of shape #kernels", function()
  it("reshape takes a list or counts, one of which may be -1", function()
    local a = counting(6)
    holds(a:reshape { 2, 3 }, { { 1, 2, 3 }, { 4, 5, 6 } })
    holds(a:reshape(-1, 2), { { 1, 2 }, { 3, 4 }, { 5, 6 } })
    assert.same({ 0, 5 }, cl.empty({ 3, 0 }):reshape(0, 5).shape)
  end)

  it("reshape gives a view of contiguous data, and a copy of the rest", function()
    local a = counting { 3, 2 }
    a[{ { 2, 3 } }]:reshape(4)[1] = 0
    local copy = a:transpose():reshape(-1)
    copy[1] = 9
    holds(a, { { 1, 2 }, { 0, 4 }, { 5, 6 } })
    holds(copy, { 9, 0, 5, 2, 4, 6 })
  end)

  it("transpose reverses, orders or swaps the axes of a view", function()
    local a, expected = support.sample { 2, 3, 4 }
    check(a:transpose(), model.transpose(expected, { 3, 2, 1 }))
    check(a:transpose { 2, -1, 1 }, model.transpose(expected, { 2, 3, 1 }))
    check(a:transpose(1, -2), model.transpose(expected, { 2, 1, 3 }))
    a:transpose()[{ 4, 1, 2 }] = -1
    assert.equal(-1, a[{ 2, 1, 4 }])
  end)

  it("a matrix adds to its transpose", function()
    local a = cl.array { { 1, 2 }, { 3, 4 } }
    holds(a + a:transpose(), { { 2, 5 }, { 5, 8 } })
  end)

  it("copy and astype share nothing with their source", function()
    local a = counting(2)
    local copy, same = a:copy(), a:astype "float"
    a[1], copy[2], same[2] = 7, 8, 9
    assert.same({ { 7, 2 }, { 1, 8 }, { 1, 9 } }, { a:totable(), copy:totable(), same:totable() })
  end)
end)
