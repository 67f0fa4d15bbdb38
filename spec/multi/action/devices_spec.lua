local cl = require "luacl"
local helpers = require "spec.support.helpers"

--- Runs `source` in a child, where `open` makes an action on the two `devices`.
local function on_two(source)
  local pocl = cl.devices "portable"
  if not pocl[1] then
    return pending "needs PoCL"
  end
  local setup = [[
    local support = require "spec.multi.action.support"
    local start, check = support.start, support.check
    local all = cl.devices "portable"
    local devices = { all[1], assert(all[2]) }
    local function open(options, source)
      options = options or {}
      options.devices = options.devices or devices
      return support.open(options, source)
    end
    local function places(tasks)
      local list = {}
      for i, task in ipairs(tasks) do
        list[i] = task.device == devices[1] and "a" or task.device and "b" or "-"
      end
      return table.concat(list)
    end
    local function batch(action, count)
      local tasks = {}
      for i = 1, count do tasks[i] = start(action, i) end
      return tasks
    end
    local function check_all(tasks)
      for i, task in ipairs(tasks) do check(task:wait(), i) end
    end
  ]]
  return helpers.child(setup .. source, { env = { POCL_DEVICES = not pocl[2] and "pthread basic" or nil } })
end

describe("an Action on two devices", function()
  it("uses both, and gives what one device gives", function()
    local said = on_two [=[
      local both, one = open(), open { devices = devices[1] }
      local tasks, alone, same = batch(both, 200), batch(one, 200), true
      check_all(tasks)
      for i = 1, 200 do same = same and tasks[i].result:bytes() == alone[i]:wait():bytes() end
      say(same, #both.devices, places(tasks):find "a" ~= nil, places(tasks):find "b" ~= nil)]=]
    assert.same({ "true", "2", "true", "true" }, said)
  end)

  it("places a task where it will finish first, even if another device is idle", function()
    local said = on_two [=[
      local action, workers = open()
      support.rate(workers[1], 350)
      support.rate(workers[2], 100)
      local gates = { support.hold(workers[1]), support.hold(workers[2]) }
      local tasks = batch(action, 3)
      say(places(tasks))
      tasks[4] = start(action, 4)
      say(places(tasks))
      -- Task 3 had not been sent, so it can follow a change of speed.
      support.rate(workers[1], 1e-3)
      support.rate(workers[2], 1000)
      repeat cl.poll() until tasks[3].device
      say(places(tasks))
      gates[1]:complete()
      gates[2]:complete()
      check_all(tasks)]=]
    assert.same({ "bb-", "bb-a", "bbaa" }, said)
  end)

  it("moves the tasks of a device that is lost or times out", function()
    local said = on_two [=[
      for _, timeout in ipairs { false, 60 } do
        local action, workers, warnings = open { timeout = timeout }
        support.rate(workers[1], 1)
        support.rate(workers[2], 1)
        local gate = support.hold(workers[1])
        local tasks = batch(action, 6)
        say(places(tasks):find "a" ~= nil)
        if timeout then
          workers[1].since = workers[1].since - timeout
        else
          gate:fail(-2)
        end
        check_all(tasks)
        say(places(tasks), #action.devices, action.errors[devices[1]]:match "timeout" or "lost", #warnings)
        if timeout then
          gate:complete()
          repeat until #action.devices == 2
        end
      end]=]
    assert.same({ "true", "bbbbbb", "1", "lost", "1", "true", "bbbbbb", "1", "timeout", "1" }, said)
  end)

  it("fails a task that times out twice, and keeps the rest for a device that comes back", function()
    local said = on_two [=[
      local action, workers = open { timeout = 60 }
      local gates = { support.hold(workers[1]), support.hold(workers[2]) }
      local first = start(action, 1)
      for i = 1, 2 do
        local each = workers[1].in_flight[1] and workers[1] or workers[2]
        each.since = each.since - 60
        say(first.status)
      end
      local second = start(action, 2)
      say(second.status)
      gates[1]:complete()
      gates[2]:complete()
      check(second:wait(), 2)]=]
    assert.same({ "running", "failed", "queued" }, said)
  end)

  it("leaves out a device that cannot take the action", function()
    local said = on_two [=[
      local worker = require "luacl.multi.action.worker"
      local plain = worker.open
      function worker.open(built, data, group)
        return plain(built, data, built.device.handle == devices[1] and 2 ^ 30 or group)
      end
      local action = open()
      local tasks = batch(action, 3)
      check_all(tasks)
      say(places(tasks), #action.devices, action.errors[devices[2]], action.errors[all[1]]:match "group")]=]
    assert.same({ "bbb", "1", "nil", "group" }, said)
  end)
end)
