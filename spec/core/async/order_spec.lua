local async = require "spec.support.async"
local cl = require "luacl"
local helpers = require "spec.support.helpers"

local show = async.show

describe("the order of commands", function()
  local context, queue, buffer, add

  before_each(function()
    local bench = async.bench(helpers.context())
    context, queue, buffer, add = bench.context, bench.queue, bench.buffer, bench.add
  end)

  it("puts an async read after an async write and a launch", function()
    local host = cl.host("int", 4)
    queue:write(buffer, cl.host("int", { 5, 6, 7, 8 }), { async = true })
    queue:run(add, 4, buffer, 1)
    queue:read(buffer, host, { async = true }):wait()
    assert.same({ 6, 7, 8, 9 }, host:totable())
  end)

  it("follows events from queue to queue", function()
    local queues, last = { queue, context:queue(), context:queue() }, nil
    for i = 1, 60 do
      last = queues[i % 3 + 1]:run(add, { 4, wait = last }, buffer, 1)
    end
    last:wait()
    assert.equal("61 62 63 64", show(queue, buffer))
  end)

  it("waits for every event of a list", function()
    local first, second = context:user_event(), context:user_event()
    local event = queue:marker { wait = { first, context:queue():marker(), second } }
    second:complete()
    assert.is_nil(event:wait(0.01))
    first:complete()
    assert.is_true(event:wait(60))
  end)

  describe("on an out-of-order queue", function()
    local gate, gated

    before_each(function()
      queue, gate = context:queue { out_of_order = true }, context:user_event()
      gated = queue:run(add, { 4, wait = gate }, buffer, 10)
    end)

    it("lets a command pass one that is gated", function()
      assert.is_true(queue:run(add, 4, buffer, 1):wait(60))
      assert.equal("queued", gated.status)
      gate:complete()
      queue:finish()
      assert.equal("12 13 14 15", show(queue, buffer))
    end)

    it("puts a marker after all before it, and holds nothing for it", function()
      local marker = queue:marker()
      assert.is_true(queue:run(add, 4, buffer, 1):wait(60))
      assert.is_nil(marker:wait(0.01))
      gate:complete()
      marker:wait()
      assert.equal("complete", gated.status)
    end)

    it("lets nothing pass a barrier", function()
      queue:barrier()
      local later = queue:run(add, 4, buffer, 1)
      assert.is_nil(later:wait(0.01))
      gate:complete()
      later:wait()
      assert.equal("12 13 14 15", show(queue, buffer))
    end)

    it("maps without waiting for a gated command", function()
      local said = helpers.child(async.SETUP .. [[
        local gate, unordered = context:user_event(), context:queue { out_of_order = true }
        unordered:fill(context:buffer(cl.host("int", 4)), 1, { wait = gate })
        say(unordered:map(buffer)[4])
      ]])
      assert.same({ "4" }, said)
      gate:complete()
    end)

    it("does not run a call whose wait has already failed", function()
      gate:fail()
      local event = queue:call(error, { wait = gate })
      cl.poll()
      helpers.contains(event.error, "the user event failed")
    end)

    it("fails only the commands that wait for a failure", function()
      local other = context:user_event()
      local spared = queue:run(add, { 4, wait = other }, buffer, 1)
      gate:fail()
      other:complete()
      assert.is_true(spared:wait(60))
      assert.equal("failed", gated.status)
      assert.equal("2 3 4 5", show(queue, buffer))
    end)
  end)

  it("shows in cl.elapsed, gated or not", function()
    local timed, gate = context:queue { profiling = true }, context:user_event()
    local first = timed:run(add, 4, buffer, 1)
    local last = timed:run(add, { 4, wait = gate }, buffer, 1)
    first:wait()
    gate:complete()
    last:wait()
    assert.is_true(cl.elapsed(first, last) > 0)
  end)
end)

describe("a wait for a long kernel", function()
  it("can time out, and be made again", function()
    local bench = async.bench(helpers.context())
    local event = bench.queue:run(bench.spin, 1, bench.buffer, async.rounds(0.5))
    assert.same({ nil, "timeout" }, { event:wait(0.01) })
    assert.is_true(event:wait())
  end)
end)
