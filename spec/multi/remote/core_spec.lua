local async = require "spec.support.async"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"
local support = require "spec.multi.remote.support"

describe("#remote devices", function()
  it("are two, and each runs kernels", function()
    assert.equal(2, #cl.devices())
    for _, device in ipairs(cl.devices()) do
      helpers.contains(device.version, "pocl-remote")
      local bench = async.bench(cl.context(device))
      bench.queue:run(bench.add, 4, bench.buffer, 10)
      assert.equal("11 12 13 14", async.show(bench.queue, bench.buffer))
    end
  end)

  it("run Arrays", function()
    assert.equal(1001000, (cl.range(1, 1000) * 2):sum())
  end)

  it("refuse sub-buffers, which the driver gets wrong", function()
    local whole = helpers.buffer("int", 1024)
    helpers.fails(function()
      whole:sub(1024, 8)
    end, "does not support sub-buffers over PoCL-Remote")
  end)

  it("get plain memory for a pinned Host", function()
    assert.is_false(cl.host("int", 4, { pinned = helpers.context() }).pinned)
  end)

  it("are never served outside a network namespace", function()
    local here = shell.run("readlink", "/proc/self/ns/net")
    for _, outer in ipairs { "", here } do
      local output, status =
        shell.try("env", "LUACL_TEST_OUTER_NET=" .. outer, "scripts/remote", "--serve", 13000)
      assert.equal(1, status)
      helpers.contains(output, "pocld is not started")
    end
  end)
end)

describe("#remote servers that stop", function()
  --- Leaves `event`, a long kernel, running on the second device.
  local BUSY = [[
    local async = require "spec.support.async"
    local good, bad = async.bench(cl.context(devices[1])), async.bench(cl.context(devices[2]))
    local idle = bad.context:buffer(cl.host("int", 4))
    bad.queue:run(bad.add, 4, idle, 1):wait()
    local event = bad.queue:run(bad.spin, 1, bad.buffer, 1e8)
    local read = bad.queue:read(bad.buffer, cl.host("int", 4), { async = true })
    assert(not event:wait(0.1))
  ]]
  local GO_ON = [[
    idle:release()
    bad.add:release()
    bad, event, read = nil
    collectgarbage()
    collectgarbage()
    for _ = 1, 20 do good.queue:run(good.add, 4, good.buffer, 1):wait() end
    say(async.show(good.queue, good.buffer))
  ]]

  it("fail their commands if killed, and hold up no wait, release, other server or exit", function()
    local said = support.with_servers(BUSY .. [[
      local heard
      read:on_complete(function() heard = read.status end)
      signal(2, "KILL")
      say(select(2, pcall(event.wait, event)):match "the connection to the device was lost.*", heard)
      say((pcall(bad.queue.run, bad.queue, bad.add, 4, bad.buffer, 1)))
      pcall(bad.queue.finish, bad.queue)
    ]] .. GO_ON)
    local lost = "the connection to the device was lost [CL_DEVICE_NOT_AVAILABLE]"
    assert.same({ lost, "failed", "false", "21 22 23 24" }, said)
  end)

  it("hold up no release or exit if frozen while idle", function()
    local said = support.with_servers [[
      local async = require "spec.support.async"
      local bench = async.bench(cl.context(devices[2]))
      say(async.show(bench.queue, bench.buffer))
      signal(2, "STOP")
      bench.buffer:release()]]
    assert.same({ "1 2 3 4" }, said)
  end)

  it("let Ctrl-C end a build if frozen, and hold up no exit", function()
    local said = support.with_servers [[
      local context = cl.context(devices[2])
      signal(2, "STOP")
      os.execute "(sleep 0.5; kill -INT $PPID) &"
      local _, err = pcall(context.program, context, "kernel void k(global int *out) { *out = 1; }")
      say(err:match "interrupted!$")]]
    assert.same({ "interrupted!" }, said)
  end)

  it("time out if frozen, and hold up no release, other server or exit", function()
    local said = support.with_servers(BUSY .. [[
      signal(2, "STOP")
      say(read:wait(0.1))
    ]] .. GO_ON)
    assert.same({ "nil", "timeout", "21 22 23 24" }, said)
  end)
end)
