local support = require "spec.multi.remote.support"

--- `run(range)` has a team of both devices fill 40,000 ints, and checks them.
local TEAM = [=[
  local team = cl.team(devices, { on_warning = function() end })
  local scale = team:kernel [[
    kernel void scale(global int *out, global const int *in, ulong first, int by) {
      size_t i = get_global_id(0);
      int x = in[i];
      for (int round = 0; round < 2000; round++) x = (x * 5 + 1) & 1023;
      out[i] = x * by + first + i;
    }]]
  local COUNT, after = 40000, {}
  local input, output = cl.host("int", COUNT), cl.host("int", COUNT)
  for x = 0, 1023 do
    after[x] = x
    for _ = 1, 2000 do after[x] = (after[x] * 5 + 1) % 1024 end
  end
  for i = 1, COUNT do input[i] = i % 1024 end
  local by = 0
  local function run(timeout, progress)
    by = by + 1
    local range = { COUNT, group = 16, timeout = timeout, progress = progress }
    scale(range, cl.share(output), cl.share(input), cl.share_offset, by)
    for i = 1, COUNT do assert(output[i] == after[i % 1024] * by + i - 1, i) end
    return "right"
  end
  local used = {}
  for _ = 1, 4 do
    run()
    for n = 1, 2 do used[n] = used[n] or scale.shares[devices[n]] > 0 end
  end
]=]

describe("#remote a team", function()
  it("shares a kernel between two servers", function()
    assert.same({ "true", "true" }, support.with_servers(TEAM .. "say(used[1], used[2])"))
  end)

  it("gives the result when a server is killed mid-run, and afterwards", function()
    local said = support.with_servers(TEAM .. [[
      local killed
      say(run(20, function()
        if not killed then signal(2, "KILL") end
        killed = true
      end), killed, run(20))
      team:release()]])
    assert.same({ "right", "true", "right" }, said)
  end)

  it("gives the result when a server freezes", function()
    assert.same(
      { "right", "right" },
      support.with_servers(TEAM .. [[signal(2, "STOP") say(run(20), run(20))]])
    )
  end)

  it("keeps to its timeout when it needs new buffers of frozen servers", function()
    local said = support.with_servers(TEAM .. [[
      local function larger(count, timeout)
        local zeros, out = cl.host("int", count), cl.host("int", count)
        scale({ count, group = 16, timeout = timeout }, cl.share(out), cl.share(zeros), cl.share_offset, 1)
        return out[count] == after[0] + count - 1
      end
      signal(2, "STOP")
      say(larger(2 * COUNT, 20))
      signal(1, "STOP")
      say(select(2, pcall(larger, 4 * COUNT, 0.5)):match "timed out")]])
    assert.same({ "true", "timed out" }, said)
  end)

  it("raises an error when all servers are killed", function()
    local said = support.with_servers(TEAM .. [[
      signal(1, "KILL")
      signal(2, "KILL")
      repeat until not (devices[1].available or devices[2].available)
      say(select(2, pcall(run, 20)):match "CL_DEVICE_NOT_AVAILABLE")]])
    assert.same({ "CL_DEVICE_NOT_AVAILABLE" }, said)
  end)
end)
