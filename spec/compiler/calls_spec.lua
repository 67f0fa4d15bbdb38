-- Arguments, results and writes.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local holds = require("spec.support.arrays").holds

local function double(x)
  return x * 2
end

describe("a compiled function", function()
  it("runs its Lua once for each signature", function()
    local f = cl.compile(function(x, k)
      return x * k
    end)
    holds(f(cl.array { 1, 2 }, 2), { 2, 4 })
    holds(f(cl.array { 3, 4 }, 2), { 6, 8 })
    assert.equal(1, f.traces)
    holds(f(cl.array { 3, 4 }, 3), { 9, 12 })
    holds(f(cl.array { 3, 4, 5 }, 3), { 9, 12, 15 })
    holds(f(cl.array({ 3, 4 }, "int"), 3), { 9, 12 }, "int")
    holds(f(cl.array({ 3, 4, 5 })[{ { 1, 3, 2 } }], 3), { 9, 15 })
    assert.equal(5, f.traces)
    holds(f(cl.array { 1, 2 }, 2), { 2, 4 })
    assert.equal(5, f.traces)
  end)

  it("never overwrites an earlier result", function()
    local f = cl.compile(double)
    local first = f(cl.array { 1, 2 })
    local second = f(first)
    f(second)
    holds(first, { 2, 4 })
    holds(second, { 4, 8 })
  end)

  it("gives results that share no memory unless they did", function()
    local f = cl.compile(function(x)
      local y = x * 2
      return y, y:copy(), y[{ { 2, 2 } }], x:copy(), y
    end)
    local x = cl.array { 1, 2 }
    local y, copy, part, own, again = f(x)
    y:set(7)
    own:set(0)
    holds(copy, { 2, 4 })
    holds(part, { 7 })
    holds(x, { 1, 2 })
    assert.is_true(rawequal(y, again))
  end)

  it("gives a view of its argument as a view", function()
    local x = cl.array { { 1, 2 }, { 3, 4 } }
    local same, column = cl.compile(function(a)
      return a, a[{ {}, 2 }]
    end)(x)
    column:set(9)
    assert.is_true(rawequal(x, same))
    holds(x, { { 1, 9 }, { 3, 9 } })
  end)

  it("takes and gives nested tables, nil and other Lua values", function()
    local Point = {}
    local f = cl.compile(function(p, _, label)
      return setmetatable({ sum = p.layers[1].w + p.layers[2].w * p.rate, label = label }, Point), nil, true
    end)
    for i = 1, 2 do
      local results =
        { f({ rate = 10, layers = { { w = cl.array { i } }, { w = cl.array { 2 } } } }, nil, "x") }
      holds(results[1].sum, { 20 + i })
      assert.same({ "x", nil, true }, { results[1].label, results[2], results[3] })
      assert.equal(Point, getmetatable(results[1]))
    end
    assert.equal(1, f.traces)
  end)

  it("shares one trace among the rows of a batch", function()
    local f, rows = cl.compile(double), cl.range(1, 12):reshape(3, 4)
    for i = 1, 3 do
      holds(f(rows[i]), { 8 * i - 6, 8 * i - 4, 8 * i - 2, 8 * i })
    end
    assert.equal(1, f.traces)
  end)

  it("takes expressions that are not computed yet, and empty Arrays", function()
    local f = cl.compile(function(x)
      return x * 2, x:sum()
    end)
    holds(f(cl.array { 1, 2 } + 1), { 4, 6 })
    local empty, total = f(cl.zeros { 0, 3 })
    assert.same({ { 0, 3 }, 0 }, { empty.shape, total })
  end)

  it("writes to its arguments, through their views", function()
    local f = cl.compile(function(a)
      a[{ { 2, -1 } }] = a[{ { 1, -2 } }] + 10
    end)
    local whole = cl.array { 1, 2, 3, 4, 5, 6 }
    local part = whole[{ { 2, 5 } }]
    f(part)
    holds(whole, { 1, 2, 12, 13, 14, 6 })
    f(whole)
    holds(whole, { 1, 11, 12, 22, 23, 24 })
    holds(part, { 11, 12, 22, 23 })
  end)

  it("leaves the expressions that were recorded before a write as they were", function()
    for _, key in ipairs { { {} }, { { 1, 1 } } } do
      local a = cl.array { 1, 2 }
      local before = a + 100
      cl.compile(function(x)
        x[key] = x[key] * 5
      end)(a)
      holds(before, { 101, 102 })
      assert.equal(5, a[1])
    end
  end)

  it("sees a write through an alias", function()
    local captured = cl.array { 1, 2 }
    local function fn(a, b)
      a:set(a + 1)
      return b + captured
    end
    local f, other = cl.compile(fn), cl.array { 10, 20 }
    holds(f(cl.array { 0, 0 }, other), { 11, 22 })
    holds(f(other, other), { 12, 23 })
    holds(f(other, other:reshape(2)), { 13, 24 })
    holds(f(captured, other), { 14, 25 })
    holds(f(cl.array { 0, 0 }, other), { 14, 25 })
    local both = cl.array { 1, 2, 3, 4 }
    holds(f(both[{ { 1, 2 } }], both[{ { 3, 4 } }]), { 5, 7 })
    holds(f(both[{ { 1, 2 } }], both[{ { 2, 3 } }]), { 6, 6 })
  end)

  it("keeps the identity of an argument that is captured too, or is a key", function()
    local TRAIN, w, v = {}, cl.array { 1 }, cl.array { 1 }
    local f = cl.compile(function(x, mode, rates)
      return x * (mode == TRAIN and 2 or 1) * (rates[x] or 1)
    end)
    local rates = { [w] = 10 }
    holds(f(v, {}, rates), { 1 })
    holds(f(v, TRAIN, rates), { 2 })
    holds(f(w, TRAIN, rates), { 20 })
    holds(f(w, {}, rates), { 10 })
    local is_captured = cl.compile(function(x)
      return x == v
    end)
    helpers.contains(select(2, pcall(is_captured, v)), "whether an argument is a captured Array")
  end)

  it("finalizes no argument", function()
    local finalized = 0
    local model = setmetatable({ w = cl.array { 1 } }, {
      __gc = function()
        finalized = finalized + 1
      end,
    })
    cl.compile(function(_) end)(model)
    helpers.collect()
    assert.same({ 0, 1 }, { finalized, model.w[1] })
  end)

  it("shares no object that it has made among its calls", function()
    local ok, problem = pcall(cl.compile(function()
      return cl.random(1)
    end))
    assert.is_false(ok)
    helpers.contains(problem, "every call would share")
    local f = cl.compile(function(x)
      return setmetatable({}, { __index = { total = x:sum(), shape = x.shape } })
    end)
    assert.same(
      { 3, 4, 2 },
      { f(cl.array { 1, 2 }).total, f(cl.array { 2, 2 }).total, f(cl.zeros(2)).shape[1] }
    )
  end)

  it("keeps the Buffer that a script has", function()
    local a = cl.array { 1, 2 }
    local f = cl.compile(function(x)
      x:set(x * 3)
    end)
    f(a)
    local buffer = a.buffer
    f(a)
    assert.same({ 9, 18 }, { helpers.unpack(helpers.read(buffer, "float", a.queue), 1, 2) })
  end)

  it("advances a generator as eager code does", function()
    local inside, outside = cl.random(7), cl.random(7)
    local f = cl.compile(function()
      return inside:uniform(3), inside:integers(1, 1000, 3)
    end)
    for _ = 1, 3 do
      local floats, integers = f()
      holds(floats, outside:uniform(3):totable())
      holds(integers, outside:integers(1, 1000, 3):totable())
    end
    holds(inside:uniform(2), outside:uniform(2):totable())
    assert.equal(1, f.traces)
    inside:release()
    helpers.contains(select(2, pcall(f)), "a Random that was released")
  end)

  it("makes its constants anew for each call", function()
    local f = cl.compile(function(x)
      local total = cl.array { 1, 2 }
      total[1] = total[1] + x[1]
      return total
    end)
    local first = f(cl.array { 10 })
    holds(f(cl.array { 20 }), { 21, 2 })
    holds(first, { 11, 2 })
  end)

  it("may call another", function()
    local inner = cl.compile(double)
    local outer = cl.compile(function(x)
      return inner(x) + inner(x + 1)
    end)
    holds(outer(cl.array { 1, 2 }), { 6, 10 })
    helpers.contains(outer:explain(cl.array { 1, 2 }), "1 kernel")
  end)

  it("runs on the queue of its Arrays, in order with other work", function()
    local f, queue = cl.compile(double), cl.queue().context:queue()
    local result = f(cl.array({ 1, 2 }):to(queue))
    assert.equal(queue, result.queue)
    holds(result + f(cl.array { 1, 1 }), { 4, 6 })
    local add = cl.compile(function(a, b)
      return a + b
    end)
    helpers.fails(function()
      add(result, cl.array { 1, 2 })
    end, "one queue")
  end)

  it("explains its kernels by their lines, and shows them in a profile", function()
    local line = debug.getinfo(1, "l").currentline + 2
    local f, x = cl.compile(function(a)
      return a:exp():sum(1)
    end), cl.array { 1, 2 }
    helpers.contains(f:explain(x), "1 kernel", "fused(sum, exp)", "calls_spec.lua:" .. line)
    local report = cl.profile(function()
      for _ = 1, 2 do
        f(x)
      end
    end)
    assert.same({ 1, "fused(sum, exp)", 2 }, { #report.rows, report.rows[1].name, report.rows[1].count })
  end)

  it("keeps a bounded number of traces, and warns once about what changes", function()
    local result = require("spec.support.shell").start_lua([[
      local cl = require "luacl"
      local f, x = cl.compile(function(a, _) return a end, { name = "step" }), cl.array { 1 }
      for i = 1, 100 do f(x, i) end
      f(x, 100) print(f.traces)
      f(x, 1) print(f.traces)]])()
    assert.equal(1, select(2, result.output:gsub("warning", "")))
    helpers.contains(
      result.output,
      "step has been traced 8 times, since argument 2 keeps changing",
      "100\n101"
    )
  end)

  it("is the function itself under LUACL_COMPILE=0", function()
    local said = helpers.child(
      [[local f = cl.compile(function(x) return x:sum() > 1 end) say(f(cl.array { 1, 2 }), f.traces)]],
      { env = { LUACL_COMPILE = "0" } }
    )
    assert.same({ "true", "0" }, said)
  end)
end)
