local async = require "spec.support.async"
local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails, show = helpers.fails, async.show

--- A function that raises `value`.
local function raising(value)
  return function()
    error(value)
  end
end

describe("a script's function", function()
  local context, queue, buffer, add

  before_each(function()
    local bench = async.bench(helpers.context())
    context, queue, buffer, add = bench.context, bench.queue, bench.buffer, bench.add
  end)

  describe("given to on_complete", function()
    for name, wait in pairs {
      ["event:wait"] = function(event)
        event:wait()
      end,
      ["cl.wait"] = function(event)
        cl.wait { event }
      end,
      ["queue:finish"] = function()
        queue:finish()
      end,
      ["a blocking read"] = function()
        show(queue, buffer)
      end,
      ["a map"] = function()
        queue:unmap((queue:map(buffer)))
      end,
    } do
      it("runs once, with its event, from " .. name, function()
        local event, got = queue:run(add, 4, buffer, 1), {}
        event:on_complete(function(ended)
          got[#got + 1] = ended
        end)
        wait(event)
        assert.equal(event, got[1])
        wait(event)
        assert.equal(1, #got)
      end)
    end

    it("runs from a poll, which counts it, and from nothing that does not wait", function()
      local event, calls = queue:marker(), 0
      event:wait()
      for _ = 1, 3 do
        event:on_complete(function()
          calls = calls + 1
        end)
      end
      queue:run(add, 4, buffer, 1)
      queue:flush()
      helpers.contains(tostring(event), event.status)
      helpers.collect()
      assert.equal(0, calls)
      assert.equal(3, cl.poll())
      assert.same({ 3, 0 }, { calls, cl.poll() })
    end)

    it("is not waited for by a poll", function()
      local gate, called = context:user_event(), false
      queue:marker({ wait = gate }):on_complete(function()
        called = true
      end)
      assert.equal(0, cl.poll())
      gate:complete()
      async.poll_until(function()
        return called
      end)
    end)

    it("runs though its event was dropped or released", function()
      local gate, got = context:user_event(), {}
      local function note(event)
        got[#got + 1] = event.status
      end
      queue:marker({ wait = gate }):on_complete(note)
      queue:marker():on_complete(note):release()
      helpers.collect()
      gate:complete()
      queue:finish()
      assert.same({ "complete", "complete" }, got)
    end)

    it("has its error raised by the wait, and the next function still runs", function()
      local event, problem, called = queue:marker(), {}, false
      event:on_complete(raising(problem))
      event:on_complete(function()
        called = true
      end)
      assert.equal(problem, select(2, pcall(event.wait, event)))
      event:wait()
      assert.is_true(called)
    end)

    it("may wait, and no other runs inside it", function()
      local depth, deepest, calls = 0, 0, 0
      for _ = 1, 300 do
        queue:marker():on_complete(function()
          depth, calls = depth + 1, calls + 1
          deepest = math.max(deepest, depth)
          show(queue, buffer)
          depth = depth - 1
        end)
      end
      queue:finish()
      assert.same({ 300, 1 }, { calls, deepest })
    end)

    it("lets another run inside it while it waits for a held command", function()
      local gate, opened = context:user_event(), nil
      queue:marker():on_complete(function()
        opened = queue:marker({ wait = gate }):wait(60)
      end)
      queue:marker():on_complete(function()
        gate:complete()
      end)
      queue:finish()
      assert.is_true(opened)
    end)

    it("gets an error from a wait that is nested more than 32 deep", function()
      local gate, depth, refusal = context:user_event(), 0, nil
      local function nest()
        if not refusal then
          depth = depth + 1
          queue:marker():on_complete(nest)
          local ok, err = pcall(gate.wait, gate, 60)
          if not ok then
            refusal = err
            gate:complete()
          end
        end
      end
      queue:marker():on_complete(nest)
      queue:finish()
      queue:finish()
      assert.equal(32, depth)
      helpers.contains(refusal, 32, "deep")
    end)

    it("may start the next command of a chain", function()
      local left = 50
      local function step()
        left = left - 1
        if left >= 0 then
          queue:run(add, 4, buffer, 1):on_complete(step)
        end
      end
      step()
      async.poll_until(function()
        return left < 0
      end)
      assert.equal("51 52 53 54", show(queue, buffer))
    end)

    it("must be a function", function()
      fails(function()
        queue:marker():on_complete "later"
      end, "function", "later")
    end)
  end)

  describe("given to queue:call", function()
    it("runs after earlier commands and before later ones", function()
      local host, seen = cl.host("int", 4), nil
      queue:run(add, 4, buffer, 10)
      queue:read(buffer, host, { async = true })
      local event = queue:call(function()
        seen = host:totable()
        host[1] = 0
      end)
      queue:write(buffer, host, { async = true })
      assert.is_nil(seen)
      assert.equal("0 12 13 14", show(queue, buffer))
      assert.same({ 11, 12, 13, 14 }, seen)
      assert.equal("complete", event.status)
    end)

    it("runs from polls alone, in order, after its wait list", function()
      local gate, order = context:user_event(), {}
      for i = 1, 3 do
        queue:call(function()
          order[#order + 1] = i
        end, { wait = gate })
      end
      assert.equal(0, cl.poll())
      gate:complete()
      async.poll_until(function()
        return #order == 3
      end)
      assert.same({ 1, 2, 3 }, order)
    end)

    it("has its error raised as it is, and fails the commands behind it", function()
      local problem = {}
      local event = queue:call(raising(problem))
      local behind = queue:run(add, 4, buffer, 10)
      assert.equal(problem, select(2, pcall(queue.finish, queue)))
      assert.same({ "failed", "failed" }, { event.status, behind.status })
      assert.equal("1 2 3 4", show(queue, buffer))
    end)

    it("does not run behind a failure", function()
      local gate = context:user_event()
      local event = queue:call(raising "ran", { wait = gate })
      gate:fail()
      assert.equal("failed", event.status)
      assert.is_true(queue:finish())
    end)

    it("may wait for a gate that a callback opens", function()
      local gate, opened = context:user_event(), nil
      queue:call(function()
        context:queue():marker():on_complete(function()
          gate:complete()
        end)
        opened = gate:wait(60)
      end)
      queue:finish()
      assert.is_true(opened)
    end)

    it("has no other run inside it while it waits for the device", function()
      local depth, deepest = 0, 0
      local calls = helpers.list(40, function()
        return context:queue():call(function()
          depth = depth + 1
          deepest = math.max(deepest, depth)
          show(queue, buffer)
          depth = depth - 1
        end)
      end)
      cl.wait(calls)
      assert.equal(1, deepest)
    end)

    it("may block on another queue, but is refused its own", function()
      local said = helpers.child(async.SETUP .. [[
        queue:call(function()
          say(show(context:queue(), buffer))
          say(select(2, pcall(queue.finish, queue)))
          say(select(2, pcall(show, queue, buffer)))
          say(select(2, pcall(cl.wait, { context:queue():marker { wait = queue:marker() } })))
        end)
        say(queue:finish())
      ]])
      assert.same({ "1 2 3 4", "true" }, { said[1], said[5] })
      for i = 2, 4 do
        helpers.contains(said[i], "queue:call", "[CL_INVALID_OPERATION]")
      end
    end)
  end)

  describe("that awaits", function()
    it("yields nothing until the event has ended", function()
      local gate = context:user_event()
      local event = queue:run(add, { 4, wait = gate }, buffer, 1)
      local task = coroutine.create(function()
        event:await()
      end)
      for _ = 1, 3 do
        assert.same({ true }, { coroutine.resume(task) })
        assert.equal("suspended", coroutine.status(task))
      end
      gate:complete()
      async.poll_until(function()
        assert(coroutine.resume(task))
        return coroutine.status(task) == "dead"
      end)
      assert.equal("complete", event.status)
    end)

    it("gets a failure as an error", function()
      local gate = context:user_event()
      local task = coroutine.create(function()
        gate:await()
      end)
      coroutine.resume(task)
      gate:fail(-5)
      local ok, err = coroutine.resume(task)
      assert.is_false(ok)
      helpers.contains(err, "callback_spec.lua:", "[CL_OUT_OF_RESOURCES]")
    end)

    it("waits outside a coroutine", function()
      local event = queue:run(add, 4, buffer, 1)
      assert.is_true(event:await())
      assert.equal("complete", event.status)
    end)

    it("waits inside a callback, which cannot yield", function()
      local status
      coroutine.wrap(function()
        queue:marker():on_complete(function()
          local event = queue:run(add, 4, buffer, 1)
          event:await()
          status = event.status
        end)
        queue:finish()
      end)()
      assert.equal("complete", status)
    end)
  end)
end)
