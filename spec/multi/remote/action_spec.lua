-- The specs in spec/multi/action run on the remote devices too.
local support = require "spec.multi.remote.support"

--- `stall(n, ...)` freezes servers, and starts 40 `tasks`, of which some go to the first of those.
local BUSY = [[
  local support = require "spec.multi.action.support"
  local action, workers, warnings = support.open { devices = devices, timeout = 3 }
  local tasks = {}
  local function batch()
    for i = 1, 40 do tasks[i] = support.start(action, i) end
  end
  -- A first launch compiles, which may outlast the timeout.
  for _, device in ipairs(devices) do support.start(support.open { devices = device }, 1):wait() end
  -- Each device first gets the buffers for two tasks.
  local gates = {}
  for i, each in ipairs(workers) do
    support.rate(each, 1000)
    gates[i] = support.hold(each)
  end
  batch()
  for _, gate in ipairs(gates) do gate:complete() end
  action:finish()
  local function stall(...)
    for _, n in ipairs { ... } do signal(n, "STOP") end
    for _, each in ipairs(workers) do support.rate(each, 1000) end
    batch()
    assert(workers[select(1, ...)].in_flight[1])
  end
]]

describe("#remote an Action", function()
  local CHECK = [[
    for i, task in ipairs(tasks) do support.check(task:wait(), i) end
    say(#action.devices, action.errors[devices[2] ]:match "CL_DEVICE_NOT_AVAILABLE" or "timeout", #warnings)
    support.check(support.start(action, 1):wait(), 1)
    action:release()
  ]]

  it("gives every result when a server is killed mid-run", function()
    local said = support.with_servers(BUSY .. [[stall(2) signal(2, "KILL")]] .. CHECK)
    assert.same({ "1", "CL_DEVICE_NOT_AVAILABLE", "1" }, said)
  end)

  it("gives every result when a server freezes", function()
    assert.same({ "1", "timeout", "1" }, support.with_servers(BUSY .. "stall(2)" .. CHECK))
  end)

  it("asks no frozen server for a buffer, and takes the server back when it thaws", function()
    local said = support.with_servers [[
      local support = require "spec.multi.action.support"
      local action, workers = support.open { devices = devices[2], timeout = 0.5 }
      workers[1].device.last_seen = -math.huge
      signal(2, "STOP")
      local task = support.start(action, 1)
      say(task.status, select(2, pcall(task.wait, task)):match "did not answer", #action.devices)
      signal(2, "CONT")
      repeat until action.devices[1]
      say(next(action.errors))]]
    assert.same({ "queued", "did not answer", "0", "nil" }, said)
  end)

  it("fails its tasks when all servers are killed", function()
    local said = support.with_servers(BUSY .. [[
      stall(1, 2)
      signal(1, "KILL")
      signal(2, "KILL")
      action:finish()
      for _, task in ipairs(tasks) do assert(task.error:find "CL_DEVICE_NOT_AVAILABLE") end
      say(#action.devices, support.start(action, 1).status)
      action:release()]])
    assert.same({ "0", "failed" }, said)
  end)
end)
