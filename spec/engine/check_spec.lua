-- How a check that fails in a generated kernel becomes a Lua error.
local async = require "spec.support.async"
local checked = require "spec.support.checked"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

local fails, holds, result, run = helpers.fails, support.holds, checked.result, checked.run

local function ints(count)
  return cl.zeros(count or 4, "int"):eval()
end

local function message(item, count)
  local format = "sim.lua:12: index %.0f is out of range for 'x' (1 to %d), in work-item %d"
  return format:format(0 - item * 4294967297, count or 4, item + 1)
end

--- The end of the error for a launch on `count` elements.
local function error_of(count, how)
  run(ints(count), ints(count), how)
  return fails(function()
    cl.finish()
  end):match "%a+%.lua:%d+: [i$].*"
end

local function is_lost(array, item)
  for _ = 1, 2 do
    fails(function()
      array:host()
    end, message(item))
  end
end

describe("a failed check", function()
  it("names the lowest work-item that failed, with its own details", function()
    assert.equal(message(0), error_of(4, { first = 0 }))
    assert.equal(message(777, 4096), error_of(4096, { first = 777, step = 1 }))
    assert.equal(message(1, 4096), error_of(4096, { first = 1, step = 1000 }))
    helpers.contains(error_of(4, { first = 2, base = 2 ^ 40 }), "work-item 1099511627779")
  end)

  it("fills in the message, and names the work-item by its indices", function()
    local function with(how)
      how.site, how.first = 2, 3
      return (error_of(4, how):gsub("^lib.lua:3: $1 is not 4%$(.*)\n  in f\n  in g$", "%1"))
    end
    assert.equal(", in work-item 4", with { counts = { 4 } })
    assert.equal(", in work-item 14", with { origins = { 10 } })
    assert.equal(", in work-item (2, 1)", with { counts = { 2, 3 } })
    assert.equal(", in work-item (1, 7, 1, -1)", with { counts = { 1, 2, 1, 2 }, origins = { 0, 5, 0, -3 } })
    assert.equal("", with { counts = {} })
  end)

  it("is raised once by each kind of wait, and keeps what the other work-items wrote", function()
    local queue, host, other = cl.queue(), cl.host("int", 4), ints()
    local buffer = queue.context:buffer(host)
    local function await(event)
      local resume = coroutine.wrap(event.await)
      while not resume(event) do
        cl.poll()
      end
    end
    -- stylua: ignore
    for name, wait in pairs {
      finish = function() queue:finish(60) end,
      event = function(event) event:wait() end,
      list = function(event) cl.wait { event, queue:marker() } end,
      await = await,
      ["a later event"] = function() queue:fill(buffer, 1):wait() end,
      ["an event with more behind it"] = function(event) run(other, other) event:wait() end,
      call = function() queue:call(function() end):wait() end,
      read = function() queue:read(buffer, host) end,
      write = function() queue:write(buffer, host) end,
      map = function() queue:map(buffer) end,
      element = function() return other[1] end,
    } do
      local y = ints()
      local ok, problem = pcall(wait, run(y, ints(), { first = 1, event = true }))
      assert.is_false(ok, name)
      helpers.contains(problem, message(1))
      assert.is_true(cl.finish(), name)
      holds(y, { 1, 0, 1, 1 })
    end
  end)

  it("is that of the earliest launch, also thousands of launches before the wait", function()
    local y = ints()
    for round = 1, 2 do
      for launch = 1, 1500 do
        run(y, y, { first = launch == 700 and round or launch > 700 and 0 or nil })
      end
      fails(function()
        cl.finish()
      end, message(round))
    end
    for _ = 1, 3000 do
      run(y, y)
    end
    holds(y, { 4400, 5999, 5999, 6000 })
  end)

  it("is not raised by a wait for an earlier event", function()
    local y = ints()
    local earlier, later = run(y, y, { event = true }), run(y, y, { first = 2, event = true })
    assert.is_true(earlier:wait())
    fails(function()
      later:wait()
    end, message(2))
  end)

  it("is raised by the queue that ran the launch, in order or not", function()
    local context, y = cl.queue().context, ints()
    cl.finish()
    for _, out_of_order in ipairs { false, true } do
      local made, queue = pcall(context.queue, context, { out_of_order = out_of_order })
      if made then
        local event = run(y, y, { first = 3, queue = queue, event = true })
        assert.is_true(cl.finish())
        fails(function()
          event:wait()
        end, message(3))
        assert.is_true(queue:finish())
      end
    end
  end)

  it("is printed at exit if nothing waited for it #anylua", function()
    local output = require("spec.support.shell").lua(helpers.PRELUDE .. [[
      local checked, y = require "spec.support.checked", cl.zeros(4, "int")
      checked.run(y, y)
      cl.finish()
      local event = checked.run(y, y, { first = 1, event = true })
      repeat until event.status == "complete"
    ]]).output
    helpers.contains(output, "luacl: a kernel failed, and nothing waited for it: " .. message(1))
  end)
end)

describe("the result of a launch that failed a check", function()
  it("raises at every read, as does all that is computed from it, and no other does", function()
    local before = result(ints())
    local lost, also_lost, after = result(before, 1), result(before, 2), result(before)
    local derived, written = result((lost + after):eval()), ints()
    written[{ { 1, 2 } }] = also_lost[{ { 1, 2 } }]
    is_lost(lost, 1)
    is_lost(derived, 1)
    is_lost(also_lost, 2)
    is_lost(written, 2)
    holds(before, { 1, 1, 1, 1 })
    holds(after, { 2, 2, 2, 2 })
  end)

  it("is lost to each kind of read that comes before the failure is known", function()
    local second = cl.queue().context:queue()
    -- stylua: ignore
    for _, read in ipairs {
      function(a) return a[1] end,
      function(a) return a.buffer end,
      function(a) return a:to(second):host() end,
      function(a) return (a + a):totable() end,
    } do
      local ok, problem = pcall(read, result(ints(), 3))
      assert.is_false(ok)
      helpers.contains(problem, message(3))
      pcall(cl.finish)
    end
  end)

  it("fails the Event of a read that does not wait", function()
    local queue, host = cl.queue(), cl.host("int", 4)
    for first, status in pairs { [0] = "failed", [4] = "complete" } do
      local event = queue:read(checked.storage(result(ints(), first)).buffer, host, { async = true })
      async.poll_until(function()
        return event.status == "complete" or event.status == "failed"
      end)
      assert.equal(status, event.status)
      assert.equal(status == "complete", (pcall(cl.finish)))
    end
  end)

  it("is lost at the end of a long chain, from the failed launch on", function()
    local a, kept = ints(), nil
    for launch = 1, 1200 do
      kept = launch == 1100 and a or kept
      -- A launch is refused once its input is known to be lost.
      local ok, next = pcall(result, a, launch == 1100 and 2 or nil)
      a = ok and next or a
    end
    is_lost(a, 2)
    holds(kept, { 1099, 1099, 1099, 1099 })
  end)

  it("is whole again once all of it is written, even before the failure is known", function()
    local filled, computed = result(ints(), 0), result(ints(), 0)
    filled:set(7)
    computed:set(ints() + 8)
    assert.has_error(cl.finish)
    holds(filled, { 7, 7, 7, 7 })
    holds(computed, { 8, 8, 8, 8 })
  end)

  it("is lost when the launch was held behind a gate", function()
    local gate, x = cl.queue().context:user_event(), ints()
    local lost = result(x, 1, { wait = gate })
    local sound, derived = result(x), (lost + x):eval()
    gate:complete()
    is_lost(derived, 1)
    holds(sound, { 1, 1, 1, 1 })
  end)
end)

describe("stream:run", function()
  it("launches up to three dimensions, in whole groups, or nothing", function()
    local y = ints()
    local ranges = { { sizes = { 2, 2 } }, { sizes = { 1, 2, 2 } }, { group = 3 }, { sizes = { 0 } } }
    for _, how in ipairs(ranges) do
      assert.is_nil((run(y, y, how)))
    end
    holds(y, { 3, 3, 3, 3 })
  end)

  it("is seen by a profile, which lists nothing else for it", function()
    local y = ints()
    local report = cl.profile(function()
      for first = 3, 4 do
        run(y, y, { first = first })
      end
    end)
    assert.equal(1, #report.rows)
    assert.equal(2, report.rows[1].count)
    assert.has_error(cl.finish)
  end)
end)

describe("queue:run", function()
  it("leaves a table that has __cl_run to that, with all its arguments, results and errors", function()
    local queue, problem = cl.queue(), {}
    local kernel = setmetatable({}, {
      __cl_run = function(self, on, range, ...)
        assert(range, "no range")
        return range == problem and error(problem) or self, on, range, select("#", ...), ...
      end,
    })
    assert.same({ kernel, queue, 5, 2, nil, "b" }, { queue:run(kernel, 5, nil, "b") })
    assert.equal(problem, select(2, pcall(queue.run, queue, kernel, problem)))
    fails(function()
      queue:run({}, 5)
    end, "expected a Kernel, got a table")
  end)
end)
