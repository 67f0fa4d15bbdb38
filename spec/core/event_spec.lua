local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails = helpers.fails

describe("an Event", function()
  local context, queue, timed

  setup(function()
    context, queue = helpers.context(), helpers.queue()
    timed = context:queue { profiling = true }
  end)

  local function fill(on)
    return on:fill(context:buffer(2 ^ 20), cl.type "int"(1))
  end

  it("describes its command", function()
    local event = fill(queue)
    assert.is_true(({ queued = true, submitted = true, running = true, complete = true })[event.status])
    assert.is_true(event:wait())
    assert.same({ "complete", "fill_buffer" }, { event.status, event.command })
    assert.is_nil(event.error)
    assert.equal(queue, event.queue)
    assert.equal(context, event.context)
    assert.is_true(event.reference_count >= 1)
    helpers.contains(tostring(event), "Event", "fill_buffer", "complete")
  end)

  it("completes for a loop that only reads its status", function()
    local event, deadline = fill(queue), os.time() + 60
    repeat
      local status = event.status
    until status == "complete" or os.time() > deadline
    assert.equal("complete", event.status)
  end)

  it("may be waited for again, and with a time-out", function()
    local event = fill(queue)
    assert.is_true(event:wait(60))
    assert.is_true(event:wait(0))
    assert.is_true(event:wait(math.huge))
    assert.is_true(event:wait())
  end)

  it("refuses a bad time-out", function()
    local event = queue:marker()
    fails(function()
      event:wait(-1)
    end, -1)
    fails(function()
      event:wait(0 / 0)
    end, "[CL_INVALID_VALUE]")
    fails(function()
      event:wait "1"
    end, "number")
  end)

  it("outlives its Queue", function()
    local own = context:queue()
    local event = fill(own)
    own:release()
    assert.is_true(event:wait())
    assert.equal(cl.device(), event.queue.device)
  end)

  describe("in cl.wait", function()
    it("is waited for with others, of any queue or context", function()
      local events = { fill(queue), fill(timed), cl.context():queue():marker() }
      assert.is_true(cl.wait(events))
      for _, event in ipairs(events) do
        assert.equal("complete", event.status)
      end
      assert.is_true(cl.wait(events, 0))
      assert.is_true(cl.wait {})
    end)

    it("must be an Event", function()
      fails(function()
        cl.wait { queue:marker(), queue }
      end, "cl.wait: ", "Event", "Queue")
      fails(function()
        cl.wait()
      end, "Event")
    end)
  end)

  describe("with profiling", function()
    it("has the driver's timestamps, and a duration in seconds", function()
      local event = fill(timed)
      event:wait()
      local profile = event.profile
      -- Nanoseconds since 1970 are past 2^53: strings before Lua 5.3, and near enough as doubles.
      local queued, submitted = tonumber(profile.queued), tonumber(profile.submitted)
      local started, ended = tonumber(profile.started), tonumber(profile.ended)
      assert.is_true(queued <= submitted and submitted <= started and started <= ended)
      assert.near((ended - started) / 1e9, event.duration, 1e-6)
    end)

    it("gives the seconds between two ends", function()
      local first, last = fill(timed), fill(timed)
      timed:finish()
      local between = tonumber(last.profile.ended) - tonumber(first.profile.ended)
      assert.near(between / 1e9, cl.elapsed(first, last), 1e-6)
      assert.equal(0, cl.elapsed(first, first))
    end)
  end)

  it("without profiling says how to turn it on", function()
    local event = fill(queue)
    event:wait()
    fails(function()
      return event.duration
    end, "profiling = true", "[CL_PROFILING_INFO_NOT_AVAILABLE]")
    fails(function()
      cl.elapsed(event, event)
    end, "profiling = true")
    assert.equal("complete", event:info().status)
  end)
end)
