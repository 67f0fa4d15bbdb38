local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

local counting, holds = support.counting, support.holds

local negate = helpers.once(function()
  return cl.kernel "kernel void negate(global float *x) { x[get_global_id(0)] *= -1; }"
end)

describe("an expression keeps the values that it read #kernels", function()
  -- stylua: ignore
  local WRITES = {
    ["an element"] = function(a) a[2] = 0 end,
    ["a view"] = function(a) a[{ { 2, 3 } }]:set(0) end,
    ["a reshaped, transposed view"] = function(a) a:reshape(2, 2):transpose()[1] = { 0, 0 } end,
    ["the whole Array"] = function(a) a:set(0) end,
    ["the whole Array, from itself"] = function(a) a:set(a + 1) end,
    ["a kernel"] = function(a) negate()(4, a) end,
    ["a kernel on a view"] = function(a) negate()(2, a[{ { 1, 4, 2 } }]) end,
    ["the Buffer"] = function(a) a.queue:fill(a.buffer, cl.type "float" (0)) end,
    ["the next owner of its memory"] = function(a) a:release() helpers.collect() cl.full(4, 9):eval() end,
  }

  for _, name in ipairs(helpers.keys(WRITES)) do
    it("after a write by way of " .. name, function()
      local a = counting(4)
      local whole, part, copy = a + 1, a[{ { 2, 3 } }] + 1, a:copy()
      local deeper, picked = whole + 1, a[cl.array({ 4, 2 }, "int")]
      WRITES[name](a)
      holds(deeper, { 3, 4, 5, 6 })
      holds(whole, { 2, 3, 4, 5 })
      holds(part, { 3, 4 })
      holds(picked, { 4, 2 })
      holds(copy, { 1, 2, 3, 4 })
    end)
  end

  it("after a write to an expression that it was made from", function()
    local inner = counting(2) + 1
    local outer = inner + 1
    inner[1] = 0
    holds(outer, { 3, 4 })
    holds(inner, { 0, 3 })
  end)

  it("after a write to the indices that picked them", function()
    local at = cl.array({ 3, 1 }, "int")
    local picked = counting(3)[at]
    at[1] = 99
    holds(picked, { 3, 1 })
  end)

  it("between one write and the next", function()
    local a, sums = counting(2), {}
    for i = 1, 3 do
      sums[i] = a + 1
      a[1] = 10 * i
    end
    holds(cl.concat(sums), { 2, 3, 11, 3, 21, 3 })
  end)

  it("after a write to a Buffer that was handed out earlier", function()
    local a = counting(2)
    local buffer = a.buffer
    local sum, copy = a + 1, a:copy()
    a.queue:fill(buffer, cl.type "float"(7))
    holds(sum, { 2, 3 })
    holds(copy, { 1, 2 })
    holds(a, { 7, 7 })
  end)

  it("after the Array that it read is collected", function()
    local sum = counting(2) + 1
    helpers.collect()
    cl.full(2, 9):eval()
    holds(sum, { 2, 3 })
  end)
end)

describe("an Array's Buffer #kernels", function()
  it("is addressed by offset and strides", function()
    local view = (counting { 3, 4 } + 1)[{ { 3, 1, -2 }, { 2, 4 } }]
    assert.same({ 9, { -8, 1 } }, { view.offset, view.strides })
    assert.equal(11, helpers.read(view.buffer, "float", view.queue)[view.offset + 1])
  end)

  it("stays the Array's storage when the whole Array is assigned", function()
    local a = counting(2)
    local buffer = a.buffer
    local before = a + 1
    a:set(before)
    assert.equal(buffer, a.buffer)
    assert.equal(2, helpers.read(buffer, "float", a.queue)[1])
  end)
end)

describe("fusion #kernels", function()
  --- How many kernels `run` generates.
  local function builds(run)
    local before = support.builds()
    run()
    return support.builds() - before
  end

  it("builds nothing to record, and one kernel for a whole expression", function()
    cl.trim()
    local a, b = counting(3), counting(3)
    local result
    assert.equal(
      0,
      builds(function()
        result = (a * b - a):abs() + 0.5
      end)
    )
    assert.equal(
      1,
      builds(function()
        holds(result, { 0.5, 2.5, 6.5 })
      end)
    )
  end)

  it("compiles a loop once, whatever its numbers and lengths", function()
    local function turn(i)
      assert.equal(i + 1, (counting(i + 4) + i)[1])
    end
    turn(0)
    assert.equal(
      0,
      builds(function()
        helpers.list(30, turn)
      end)
    )
  end)

  it("compiles a stencil on slices only in its first steps", function()
    local u, expected = support.sample({ 12 }, "int")
    expected = support.values(expected)
    local function step()
      u[{ { 2, -2 } }] = u[{ { 1, -3 } }] - u[{ { 3, -1 } }]
      local old = { helpers.unpack(expected) }
      for i = 2, 11 do
        expected[i] = old[i - 1] - old[i + 1]
      end
    end
    helpers.list(3, step)
    assert.equal(
      0,
      builds(function()
        helpers.list(17, step)
      end)
    )
    holds(u, expected)
  end)

  it("cuts a long chain into few kernels", function()
    local sum = counting(2)
    local count = builds(function()
      for _ = 1, 5000 do
        sum = sum + 1
      end
      holds(sum, { 5001, 5002 })
    end)
    assert.is_true(count <= 3, count)
  end)

  it("cuts an expression of more Arrays than a kernel takes", function()
    local sum = counting(2)
    for _ = 2, 200 do
      sum = sum + counting(2)
    end
    holds(sum, { 200, 400 })
  end)

  it("does not unfold a value that each step uses twice", function()
    local value = counting(2)
    for _ = 1, 100 do
      value = value + value
    end
    holds(value, { 2 ^ 100, 2 ^ 101 })
  end)

  it("gives the same result however often a value is used", function()
    local shared = counting(2) + 1
    for i = 1, 5 do
      holds(shared + i, { 2 + i, 3 + i })
    end
  end)
end)

describe("eager code sends no more commands than it needs #kernels", function()
  local function commands(run)
    run()
    return cl.profile(run).count
  end

  it("for Arrays that share work and are computed together", function()
    local a, sum, twice, other = counting(3), nil, nil, nil
    assert.equal(
      2,
      commands(function()
        local shared = a * a
        sum, other, twice = cl.eval(shared + 1, a[{ { 1, 2 } }] + 1, (shared * 2):astype "long")
      end)
    )
    holds(sum, { 2, 5, 10 }, "float")
    holds(twice, { 2, 8, 18 }, "long")
    holds(other, { 2, 3 })
  end)

  it("for a value that is used three times", function()
    local a, last = counting(3), nil
    assert.equal(
      4,
      commands(function()
        local value = ((a + 1) * 2 - 1) * 3
        for i = 1, 3 do
          last = (value + i):eval()
        end
      end)
    )
    holds(last, { 12, 18, 24 })
  end)

  it("for a gather that feeds a sum", function()
    local rows, at, sums = counting { 3, 4 }, cl.array({ 3, -3 }, "int"), nil
    -- The indices are checked at once, which takes a kernel and a read.
    assert.equal(
      3,
      commands(function()
        sums = (rows[at] * 2):sum(2)
      end)
    )
    holds(sums, { 84, 20 })
  end)

  it("and keeps no large Array alive for a few of its rows", function()
    local large = cl.empty(2 ^ 16):set(1)
    local picked = large[cl.array({ 1, 2 }, "int")]
    local live = cl.memory().live
    large:release()
    helpers.collect()
    assert.is_true(cl.memory().live <= live - 2 ^ 18)
    holds(picked, { 1, 1 })
  end)

  it("for a mean or a variance", function()
    local rows = counting { 3, 4 }
    assert.equal(
      3,
      commands(function()
        return rows:mean(2), rows:var(2)
      end)
    )
  end)
end)

describe("a finalizer that computes an Array", function()
  it("gets the right value or an error, and spoils nothing", function()
    local said = require("spec.support.helpers").child [[
      local x, wrong, calls = cl.ones(64), 0, 0
      local function finalize()
        local ok, sum = pcall(function() return (x + x):sum() end)
        calls = calls + 1
        wrong = wrong + ((ok and sum == 128 or not ok and sum:find "a finalizer cannot") and 0 or 1)
      end
      for _ = 1, 3000 do
        local guard = newproxy and newproxy(true) or setmetatable({}, { __gc = finalize })
        getmetatable(guard).__gc = finalize
        wrong = wrong + ((x + x):sum() == 128 and 0 or 1)
      end
      say(wrong, calls > 0)
      os.exit(0)
    ]]
    assert.same({ "0", "true" }, said)
  end)

  it("spoils nothing, whichever call of a reduction it interrupts", function()
    local said = require("spec.support.helpers").child [[
      local x, wrong, calls = cl.ones(64), 0, math.huge
      local function sum() return (x + x):sum() end
      local _ = jit and jit.off(), sum()
      for turn = 1, 1000 do
        if turn > calls then break end
        calls = 0
        debug.sethook(function()
          calls = calls + 1
          if calls == turn then
            local ok, inner = pcall(sum)
            wrong = wrong + ((ok and inner == 128 or not ok and inner:find "a finalizer cannot") and 0 or 1)
          end
        end, "c")
        local outer = sum()
        debug.sethook()
        wrong = wrong + (outer == 128 and 0 or 1)
      end
      say(wrong, calls > 20)
    ]]
    assert.same({ "0", "true" }, said)
  end)
end)
