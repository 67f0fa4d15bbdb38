local async = require "spec.support.async"
local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails, show = helpers.fails, async.show

describe("a user event", function()
  local context, queue, buffer, add

  before_each(function()
    local bench = async.bench(helpers.context())
    context, queue, buffer, add = bench.context, bench.queue, bench.buffer, bench.add
  end)

  it("belongs to no queue, and is open until it is completed", function()
    local gate = context:user_event()
    assert.is_nil(gate.queue)
    assert.equal(context, gate.context)
    assert.equal("submitted", gate.status)
    gate:complete()
    assert.equal("complete", gate.status)
    assert.is_nil(gate.error)
    assert.is_true(gate:wait())
  end)

  it("ends only once", function()
    local gate = context:user_event()
    gate:complete()
    fails(function()
      gate:complete()
    end, "[CL_INVALID_OPERATION]")
    fails(function()
      gate:fail()
    end, "[CL_INVALID_OPERATION]")
  end)

  it("is the only kind that a script may end", function()
    fails(function()
      queue:marker():complete()
    end, "user event")
  end)

  it("holds back its commands and those behind them", function()
    local gate = context:user_event()
    local first = queue:run(add, { 4, wait = gate }, buffer, 10)
    local second = queue:run(add, 4, buffer, 100)
    assert.same({ nil, "timeout" }, { second:wait(0.02) })
    assert.equal("queued", first.status)
    assert.equal("1 2 3 4", show(context:queue(), buffer))
    gate:complete()
    assert.equal("111 112 113 114", show(queue, buffer))
    assert.same({ "complete", "complete" }, { first.status, second.status })
  end)

  it("lets a held launch keep the arguments that it was given", function()
    local gate, other = context:user_event(), helpers.buffer("int", 4)
    queue:run(add, { 4, wait = gate }, buffer, 10)
    context:queue():run(add, 4, other, 7):wait()
    gate:complete()
    assert.same({ "11 12 13 14", "7 7 7 7" }, { show(queue, buffer), show(queue, other) })
  end)

  it("makes every kind of wait time out", function()
    local gate, default = context:user_event(), cl.queue()
    local event = queue:marker { wait = gate }
    assert.same({ nil, "timeout" }, { gate:wait(0) })
    assert.same({ nil, "timeout" }, { cl.wait({ event, gate }, 0.01) })
    assert.same({ nil, "timeout" }, { queue:finish(0.01) })
    cl.use(queue)
    assert.same({ nil, "timeout" }, { cl.finish(0.01) })
    cl.use(default)
    gate:complete()
    assert.is_true(queue:finish(60))
  end)

  it("must be of the queue's context", function()
    fails(function()
      queue:marker { wait = cl.context():user_event() }
    end, "[CL_INVALID_CONTEXT]")
  end)

  describe("that fails", function()
    it("takes a negative code, and shows it", function()
      local gate = context:user_event()
      fails(function()
        gate:fail(0)
      end, "negative", 0)
      gate:fail(-5)
      assert.equal("failed", gate.status)
      assert.same({ name = "CL_OUT_OF_RESOURCES", code = -5 }, cl.parse_error(gate.error))
    end)

    it("tells each command, callback and waiter once, and leaves the queue usable", function()
      local gate, heard = context:user_event(), {}
      local events = {
        gate,
        queue:run(add, { 4, wait = gate }, buffer, 10),
        queue:read(buffer, cl.host("int", 4), { async = true }),
      }
      queue:run(add, { 4, event = false }, buffer, 100)
      events[4] = context:queue():marker { wait = events[2] }
      for i, event in ipairs(events) do
        event:on_complete(function(ended)
          heard[i] = (heard[i] or "") .. ended.status
        end)
      end
      gate:fail(-5)
      fails(function()
        events[3]:wait()
      end, "[CL_OUT_OF_RESOURCES]")
      assert.is_true(queue:finish())
      assert.equal(0, cl.poll())
      assert.same({ "failed", "failed", "failed", "failed" }, heard)
      queue:run(add, 4, buffer, 1)
      assert.equal("2 3 4 5", show(queue, buffer))
    end)

    it("ends a wait that has already begun", function()
      local gate = context:user_event()
      local event = queue:marker { wait = gate }
      context:queue():call(function()
        gate:fail(-5)
      end)
      fails(function()
        event:wait(60)
      end, "[CL_OUT_OF_RESOURCES]")
    end)

    it("ends a wait on a list whose other events never end", function()
      local open, gate = context:user_event(), context:user_event()
      gate:fail(-5)
      fails(function()
        cl.wait({ open, gate }, 60)
      end, "[CL_OUT_OF_RESOURCES]")
    end)

    it("ends a wait on such a list that has already begun", function()
      local open, gate = context:user_event(), context:user_event()
      queue:marker():on_complete(function()
        gate:fail(-5)
      end)
      fails(function()
        cl.wait { open, gate }
      end, "[CL_OUT_OF_RESOURCES]")
    end)

    it("is not heard of by printing the event", function()
      local gate = context:user_event()
      local event = queue:fill(buffer, 7, { wait = gate })
      gate:fail(-5)
      helpers.contains(tostring(event), "failed")
      fails(function()
        queue:finish()
      end, "[CL_OUT_OF_RESOURCES]")
    end)

    it("fails a command that is given it later", function()
      local gate = context:user_event()
      gate:fail()
      assert.equal("failed", queue:run(add, { 4, wait = gate }, buffer, 10).status)
      assert.equal("1 2 3 4", show(queue, buffer))
    end)

    for name, wait in pairs {
      finish = function()
        queue:finish()
      end,
      ["blocking read"] = function()
        queue:read(buffer, cl.host("int", 4))
      end,
    } do
      it("unheard is raised once, by the next " .. name, function()
        local gate = context:user_event()
        queue:run(add, { 4, wait = gate, event = false }, buffer, 10)
        gate:fail(-5)
        fails(wait, "[CL_OUT_OF_RESOURCES]")
        wait()
      end)
    end
  end)

  it("fails if it is released while open", function()
    local gate = context:user_event()
    local event = queue:marker { wait = gate }
    gate:release()
    assert.equal("failed", event.status)
  end)

  it("is collected though it has a callback, which hears of that", function()
    local status
    context:user_event():on_complete(function(gate)
      status = gate.status
    end)
    helpers.collect()
    cl.poll()
    assert.equal("failed", status)
  end)

  it("fails if it is collected while open", function()
    local event = queue:marker { wait = context:user_event() }
    helpers.collect()
    assert.equal("failed", event.status)
    assert.is_string(event.error)
  end)
end)
