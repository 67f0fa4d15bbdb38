-- What spec/fault/ finds by search, one case at a time and with the messages.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

local counting, holds = support.counting, support.holds

local store = helpers.once(function()
  return cl.kernel "kernel void store(global float *x) { x[get_global_id(0)] = 7; }"
end)

--- Calls `work` behind a command that then fails.
local function behind_failure(work)
  cl.queue():call(function()
    error "no luck"
  end)
  work()
  assert.has_error(cl.finish)
end

describe("behind a failed command", function()
  it("Arrays are still made and written", function()
    local a, fives, zeros, before = counting(2), nil, nil, nil
    behind_failure(function()
      fives, zeros, before = cl.array({ 5, 5 }, "int"), cl.zeros(2), a + 1
      a:set(a + 1)
      a[1] = 9
    end)
    holds(fives, { 5, 5 })
    holds(zeros, { 0, 0 })
    holds(before, { 2, 3 })
    holds(a, { 9, 3 })
  end)

  it("the user's kernel does not run, and leaves an Array its old values", function()
    local a = counting(2)
    behind_failure(function()
      store()(2, a)
    end)
    holds(a, { 1, 2 })
  end)

  it("an Array that the kernel was to fill raises at every read, until it is written", function()
    local a, sum = cl.empty(2), nil
    behind_failure(function()
      store()(2, a)
      sum = (a + 1):eval()
    end)
    -- stylua: ignore
    for _, read in ipairs {
      function() a:host() end,
      function() a:host() end,
      function() local _ = a[1] end,
      function() local _ = a.buffer end,
      function() a:sum() end,
      function() sum:host() end,
      function() sum[1] = 0 end,
    } do
      helpers.fails(read, "the Array's values were never produced", "no luck")
    end
    store()(2, a)
    holds(a, { 7, 7 })
    sum:set(a + 1)
    holds(sum, { 8, 8 })
  end)

  it("so does one that the kernel was to fill through views", function()
    local a = cl.empty { 2, 2 }
    local function fill()
      store()(2, a[1])
      store()(2, a[2])
    end
    behind_failure(fill)
    helpers.fails(function()
      a:host()
    end, "never produced")
    fill()
    holds(a, { { 7, 7 }, { 7, 7 } })
  end)

  it("a new Array keeps its first values if the kernel that follows does not run", function()
    local a, sum = counting(2), nil
    behind_failure(function()
      sum = a + 1
      store()(2, sum)
    end)
    holds(sum, { 2, 3 })
  end)

  it("the result of a user's scan is lost to every kernel and to a write of a part", function()
    local running, sums = cl.scan { parameters = "const float *x", scan = "a + b", neutral = 0 }, nil
    behind_failure(function()
      sums = running(counting(2))
    end)
    -- stylua: ignore
    for _, use in ipairs {
      function() store()(2, sums) end,
      function() sums[1] = 0 end,
      function() sums:host() end,
    } do
      helpers.fails(use, "never produced")
    end
  end)

  it("the next owner of that Array's memory is not affected", function()
    local next_owner
    behind_failure(function()
      store()(2, cl.empty(2))
      store():set_args(false)
      helpers.collect()
      next_owner = cl.array { 1, 2 }
    end)
    holds(next_owner, { 1, 2 })
  end)
end)

describe("a write", function()
  it("of one value takes one command, however long and uneven", function()
    if support.SIMULATED then
      pending "too large for a simulator"
    end
    local a = cl.zeros(2 ^ 18 + 3)
    local report = cl.profile(function()
      a[{ { 2, -1 } }] = 1
    end)
    assert.equal(1, report.count)
    assert.equal(2 ^ 18 + 2, a:sum())
  end)
end)

describe("after an interrupt", function()
  it("a module that was loading loads at its next use", function()
    local said = helpers.child [[
      local a = cl.array { 2, 1 }
      debug.sethook(function()
        if debug.getinfo(2, "S").source:find "philox" then
          debug.sethook()
          error "interrupted!"
        end
      end, "c")
      say((pcall(cl.random, 1)), cl.random(1).seed == 1, #a)]]
    assert.same({ "false", "true", "2" }, said)
  end)

  it("Arrays are computed inside a function that luacl calls", function()
    local said = helpers.child [[
      local a, launch = cl.array { 2, 1 }, require("luacl.core").internal.launch
      debug.sethook(function()
        if debug.getinfo(2, "f").func == launch then
          debug.sethook()
          error "interrupted!"
        end
      end, "c")
      say((pcall(cl.eval, a + 1)))
      cl.profile(function() say((a + 1)[1] == 3) end)]]
    assert.same({ "false", "true" }, said)
  end)
end)
