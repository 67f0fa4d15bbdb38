local async = require "spec.support.async"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local native = require "spec.support.native"
local support = require "spec.multi.action.support"

local fails, start, check, statuses = helpers.fails, support.start, support.check, support.statuses

describe("a Task", function()
  local action, worker, warnings

  local function open(options)
    local workers
    action, workers, warnings = support.open(options)
    worker = workers[1]
  end

  local function batch(count)
    return helpers.list(count, function(i)
      return start(action, i)
    end)
  end

  --- Stalls the device, and starts tasks that seem so long that it holds only two.
  local function held(count)
    support.rate(worker, 1)
    return support.hold(worker), batch(count)
  end

  before_each(open)

  after_each(function()
    action:release()
  end)

  it("waits on the host until the device has room", function()
    local gate, tasks = held(3)
    assert.equal("running submitted queued", statuses(tasks))
    assert.same({ status = "queued" }, tasks[3]:info())
    assert.equal("Task 3 of weigh (queued)", tostring(tasks[3]))
    assert.same({ nil, "timeout" }, { tasks[1]:wait(0) })
    assert.same({ nil, "timeout" }, { tasks[3]:wait(0.01) })
    assert.same({ nil, "timeout" }, { action:finish(0.01) })
    assert.equal(3, action.unfinished)
    gate:complete()
    local result = tasks[3]:wait(60)
    check(result, 3)
    assert.equal(result, tasks[3]:wait())
    assert.same({ status = "complete", result = result, device = cl.device() }, tasks[3]:info())
  end)

  it("can be cancelled until it starts", function()
    local gate, tasks = held(5)
    assert.same({ false, true, true }, { tasks[1]:cancel(), tasks[2]:cancel(), tasks[4]:cancel() })
    assert.is_false(tasks[4]:cancel())
    gate:complete()
    assert.is_true(action:finish())
    assert.equal("complete cancelled complete cancelled complete", statuses(tasks))
    check(tasks[3].result, 3)
    assert.is_false(tasks[5]:cancel())
    assert.is_nil(tasks[2].result)
    fails(function()
      tasks[2]:wait()
    end, "task:wait: task 2 of weigh was cancelled")
  end)

  it("is cancelled with all the others by action:cancel, or by its release", function()
    local gate, tasks = held(5)
    tasks[5]:release()
    assert.equal(3, action:cancel())
    gate:complete()
    check(tasks[1]:wait(), 1)
    assert.equal(0, action.unfinished)
    fails(function()
      local _ = tasks[5].status
    end, "the Task has been released")
  end)

  it("moves on in a loop that only reads its status, which runs no callback", function()
    local tasks, called = batch(300), 0
    tasks[1]:on_complete(function()
      called = called + 1
    end)
    local deadline = cl.clock() + 60
    repeat
    until tasks[300].status == "complete" or cl.clock() > deadline
    check(tasks[300].result, 300)
    assert.equal(0, called)
    assert.is_true(cl.poll() <= 2)
    assert.equal(1, called)
  end)

  it("moves on by cl.poll alone, also when it and its action have been dropped", function()
    local dropped, results, count = support.open(), {}, 0
    for i = 1, 100 do
      start(dropped, i):on_complete(function(task)
        results[i], count = task.result, count + 1
      end)
    end
    dropped = nil -- luacheck: ignore 311
    helpers.collect()
    async.poll_until(function()
      return count == 100
    end)
    for i = 1, 100 do
      check(results[i], i)
    end
  end)

  it("calls each callback once, however it ended, and lets their errors through", function()
    local gate, tasks = held(3)
    local heard, problem = {}, {}
    local function note(task)
      heard[#heard + 1] = task.status
    end
    assert.equal(tasks[3], tasks[3]:on_complete(note))
    tasks[1]:on_complete(function()
      error(problem)
    end)
    tasks[1]:on_complete(note)
    tasks[3]:cancel()
    gate:complete()
    assert.equal(problem, select(2, pcall(action.finish, action)))
    action:finish()
    action:release()
    tasks[2]:on_complete(note)
    assert.same({ "cancelled", "complete" }, heard)
    tasks[2]:wait()
    assert.same({ "cancelled", "complete", "complete" }, heard)
    fails(function()
      tasks[1]:on_complete(1)
    end, "expected a function, got 1")
    fails(function()
      tasks[1]:wait(-1)
    end, "task:wait: seconds: expected a number, 0 or more, got -1")
  end)

  it("may be started and waited for inside any number of callbacks", function()
    local results = {}
    for i, task in ipairs(batch(60)) do
      task:on_complete(function()
        results[i] = start(action, 100 + i):wait()
      end)
    end
    async.poll_until(function()
      return results[60]
    end)
    for i = 1, 60 do
      check(results[i], 100 + i)
    end
  end)

  it("yields no values in await, and waits outside a coroutine", function()
    local gate, tasks = held(3)
    local thread = coroutine.create(function()
      check(tasks[2]:await(), 2)
    end)
    assert.same({ true }, { coroutine.resume(thread) })
    assert.equal("suspended", coroutine.status(thread))
    gate:complete()
    while coroutine.status(thread) ~= "dead" do
      assert(coroutine.resume(thread))
    end
    check(tasks[3]:await(), 3)
  end)

  it("that fails on the device spoils no other", function()
    local gate, tasks = held(4)
    gate:fail(-5)
    fails(function()
      tasks[1]:wait()
    end, "task 1 of weigh failed: on ", "CL_")
    for i = 2, 4 do
      check(tasks[i]:wait(), i)
    end
    assert.equal("failed", tasks[1].status)
    helpers.contains(tasks[1].error, cl.device().name)
    assert.same({}, action.errors)
  end)

  it("that gets no memory fails alone, and one that lacks only another's waits for it", function()
    local env, reason = native.faulty()
    if not env or cl.device().platform.name == "Oclgrind" then
      return pending(reason or "needs an ICD loader for faulty.c to stand before")
    end
    local source = [[
      local support = require "spec.multi.action.support"
      local action, workers = support.open()
      workers[1].staged = false
      local hog = workers[1].queue.context:buffer(1)
      local failed = support.start(action, 1)
      say(failed.status, cl.parse_error(failed.error).name)
      hog:release()
      support.rate(workers[1], 1)
      local gate, tasks = support.hold(workers[1]), {}
      for i = 1, 3 do tasks[i] = support.start(action, i) end
      say(support.statuses(tasks))
      gate:complete()
      for i = 1, 3 do support.check(tasks[i]:wait(), i) end]]
    -- The data and one task, and on a remote device the beacon.
    env.FAULTY_BUFFERS = worker.device.remote and "4" or "3"
    local expected = { "failed", "CL_MEM_OBJECT_ALLOCATION_FAILURE", "running queued queued" }
    assert.same(expected, helpers.child(source, { env = env }))
  end)

  it("fails at the timeout, seen by cl.poll alone, and its device is out until it answers", function()
    open { timeout = 0.05 }
    local gate, tasks = held(3)
    local ended
    tasks[1]:on_complete(function()
      ended = true
    end)
    async.poll_until(function()
      return ended
    end)
    helpers.contains(tasks[1].error, "timeout of 0.05 s")
    cl.poll()
    helpers.contains(warnings[1], "weigh: leaving out ", "for now")
    assert.same({}, action.devices)
    helpers.contains(action.errors[cl.device()], "timeout")
    -- A device that stays silent for another timeout has no claim on the tasks.
    assert.is_true(action:finish())
    assert.equal("failed failed failed", statuses(tasks))
    assert.equal("failed", start(action, 4).status)
    gate:complete()
    async.poll_until(function()
      return action.devices[1]
    end)
    assert.same({}, action.errors)
  end)

  it("gives way to Ctrl-C in a wait, and goes on", function()
    local source = [[
      local support = require "spec.multi.action.support"
      local action, workers = support.open()
      local gate = support.hold(workers[1])
      local first, second = support.start(action, 1), support.start(action, 2)
      local ok, err = pcall(function()
        os.execute("(sleep 0.2; kill -INT $PPID) &")
        second:wait(60)
      end)
      say(ok, err:match "interrupted!")
      gate:complete()
      support.check(second:wait(), 2)
      support.check(first:wait(), 1)]]
    assert.same({ "false", "interrupted!" }, helpers.child(source))
  end)
end)
