-- Large transfers of plain memory, on a device that spec/support/discrete.c makes a discrete GPU.
local cl = require "luacl"
local native = require "spec.support.native"
local shell = require "spec.support.shell"

local SETUP = [[
  local cl, staging = require "luacl", require "spec.support.staging"
  local MIB, SIZE, contents = staging.MIB, %d * staging.MIB + 12345, staging.contents
  local staged, unstaged, traffic = staging.staged, staging.unstaged, staging.traffic
  local queue = cl.queue()
  local context, data = queue.context, staging.random_bytes(SIZE)
  local buffer, host, back = context:buffer(SIZE), cl.host("uchar", data), cl.host("uchar", SIZE)
]]
local WARM = "staging.warm_up(queue) "
local PROMPT = { DISCRETE_PROMPT = 1 }
--- This driver blocks in an `async` transfer of LARGE MiB.
local NVIDIA, LARGE = { DISCRETE_VENDOR = "NVIDIA Corporation", DISCRETE_PROMPT = 1 }, 128

--- Runs a child that must end well, and gives what its driver noted last. Its data is just over `mib` MiB.
local function child(source, pose, mib)
  local device = cl.device()
  if device.platform.name == "Oclgrind" or device.version:find "remote" then
    pending "needs a local driver that threads can share"
  end
  local env, reason = native.faulty "discrete"
  if not env then
    pending(reason)
  end
  local folder = shell.folder()
  env.DISCRETE_LOG, env.DISCRETE_FAULT = folder .. "/log", folder .. "/fault"
  for name, value in pairs(pose or {}) do
    env[name] = value
  end
  local result = shell.start_lua(SETUP:format(mib or 19) .. source, { env = env })()
  assert.message(result.output).equal(0, result.status)
  return shell.read(env.DISCRETE_LOG)
end

describe("a GPU with memory of its own #anylua", function()
  it("has the operands of a host step copied, from any offset", function()
    child [[
      local a = cl.array { { { 9, 9 }, { 9, 9 } }, { { 0, -3 }, { 4, 0 } } }
      local values
      local bytes = traffic(function() values = cl.linalg.svdvals(a[2]) cl.finish() end)
      assert(bytes.plain == 16 + 8, bytes.plain)
      assert(math.abs(values[1] - 4) + math.abs(values[2] - 3) < 1e-6)
    ]]
  end)

  it("gets more than 128 MiB of large results between two collections", function()
    if cl.device().global_mem_size < 2 ^ 31 then
      pending "needs a device with 2 GiB"
    end
    child [[
      queue:read(buffer, back)
      buffer, host, back, data = nil
      local heap, internal = ("x"):rep(16 * MIB), require("luacl.core").internal
      collectgarbage "stop"
      for _ = 1, 2 do
        internal.reset_peak()
        for _ = 1, 40 do cl.empty(32 * MIB, "uchar"):eval() end
      end
      local peak, most = cl.memory().peak, cl.device().global_mem_size / 8
      assert(#heap > 0 and peak > 200 * MIB and peak <= most + 128 * MIB, peak)
    ]]
  end)
end)

describe("a staged transfer #anylua", function()
  it("moves just its own bytes, at any size and offsets", function()
    child(WARM .. [[
      local cases = { { SIZE, 0, 0 }, { 8 * MIB, 1, 3 }, { 9 * MIB + 1, 4097, 0 }, { 18 * MIB - 1, 0, MIB } }
      for _, case in ipairs(cases) do
        local size, offset, start = case[1], case[2], case[3]
        local part = data:sub(start + 1, start + size)
        local function padded(before) return ("."):rep(before) .. part .. ("."):rep(SIZE - before - size) end
        queue:fill(buffer, cl.type "uchar"(46))
        staged(size, function()
          queue:write(buffer, host:sub(start + 1, start + size), { offset = offset })
        end)
        assert(contents(queue, buffer) == padded(offset))
        back:fill(46)
        staged(size, function()
          queue:read(buffer, back:sub(start + 1, SIZE), { offset = offset, size = size })
        end)
        assert(back:bytes() == padded(start))
      end
      staged(SIZE - MIB, function() queue:write(buffer:sub(MIB), data:sub(1, -MIB - 1)) end)
      assert(contents(queue, buffer):sub(MIB + 1) == data:sub(1, -MIB - 1))
    ]])
  end)

  it("serves Buffers made from Hosts, Arrays, files and moves between contexts", function()
    child(WARM .. [[
      local a, other, path = nil, cl.context():queue(), os.getenv "DISCRETE_LOG" .. ".npy"
      staging.warm_up(other)
      staged(SIZE, function() buffer = context:buffer(host, { access = "read_only" }) end)
      assert(contents(queue, buffer) == data and buffer.access == "read_only" and buffer.type == host.type)
      assert(table.concat(buffer.flags, " ") == "read_only copy_host_ptr")
      staged(SIZE, function() a = cl.array(host) end)
      staged(SIZE, function() a:save(path) end)
      staged(SIZE, function() a = cl.load(path) end)
      staged(2 * SIZE, function() a = a:to(other) end)
      staged(SIZE, function() back = a:host() end)
      assert(back:bytes() == data and contents(other, a.buffer):sub(1, SIZE) == data)
    ]], PROMPT)
  end)

  it("serves a team from its first calls, by which it judges the device", function()
    child(
      [[
      local invert = cl.team { cl.device() }:kernel [=[
        kernel void invert(global uchar *y, global const uchar *x) {
          y[get_global_id(0)] = ~x[get_global_id(0)];
        }]=]
      local function call() invert(SIZE, cl.share(back), cl.share(host)) end
      call()
      back:fill(0)
      -- Two shares go to the device, and one comes back into the team's own pinned memory.
      staged(3 * SIZE, call)
      for i = SIZE, 1, -1009 do
        assert(back[i] == 255 - host[i])
      end
    ]],
      PROMPT
    )
  end)

  it("follows earlier commands and its wait list, on queues of either order", function()
    child(WARM .. [[
      local async = require "spec.support.async"
      local spin, rounds = async.bench(context).spin, async.rounds(0.05)
      local queues = { queue, context:queue(), context:queue { out_of_order = true } }
      for _, reader in ipairs(queues) do
        queue:write(buffer, host)
        local event = queue:run(spin, 1, buffer, rounds)
        staged(SIZE, function() reader:read(buffer, back, { wait = reader ~= queue and event or nil }) end)
        assert(back:sub(1, 4):as "int"[1] == 42 and back:bytes():sub(9) == data:sub(9))
        reader:finish()
        event = queue:run(spin, 1, buffer, rounds)
        staged(SIZE, function() reader:write(buffer, host, { wait = reader ~= queue and event or nil }) end)
        assert(contents(queue, buffer) == data)
      end
    ]], NVIDIA, LARGE)
  end)

  it("stays behind a gate, and keeps a Host that is released meanwhile", function()
    child(WARM .. [[
      local gate, written, read = context:user_event(), nil, nil
      unstaged(0, function()
        written = queue:write(buffer, host, { async = true, wait = gate })
        read = queue:read(buffer, back, { async = true })
        assert(select(2, read:wait(0.01)) == "timeout")
      end)
      host:release()
      staged(2 * SIZE, function()
        gate:complete()
        coroutine.wrap(function() read:wait() end)()
      end)
      assert(written.status == "complete" and back:bytes() == data)

      gate = context:user_event()
      unstaged(0, function()
        read = queue:read(buffer, back:fill(0), { async = true, wait = gate })
        gate:fail()
      end)
      assert(read.status == "failed" and back:bytes() == ("\0"):rep(SIZE))
    ]], NVIDIA, LARGE)
  end)

  it("is one command, whose times cover all its parts", function()
    child(WARM .. [[
      local timed, event = context:queue { profiling = true }, nil
      -- The parts are then enqueued a millisecond apart, and one alone takes far less.
      staging.set_fault "slow"
      local before = timed:fill(buffer, cl.type "uchar"(0), { size = 1 })
      staged(SIZE, function() event = timed:write(buffer, host) end)
      local times = event.profile
      assert(event.command == "write_buffer" and event.duration >= 0.002)
      assert(times.queued <= times.submitted and times.submitted <= times.started)
      assert(before.profile.ended <= times.started)

      local report
      staged(SIZE, function() report = cl.profile(function() queue:read(buffer, back) end) end)
      local row = report.rows[1]
      assert(report.count == 1 and row.name == "read_buffer" and row.bytes == SIZE and row.time >= 0.002)
      assert(back:bytes() == data)
    ]])
  end)

  it("is done again by the driver if a part fails, and fails if that does", function()
    child(WARM .. [[
      staging.set_fault "part"
      for _, transfer in ipairs {
        function() queue:write(buffer, host) end,
        function() queue:read(buffer, back) end,
      } do
        local bytes = traffic(transfer)
        assert(bytes.refused > 0 and bytes.plain == SIZE)
      end
      assert(back:bytes() == data)
      assert(traffic(function() buffer = context:buffer(host) end).refused > 0)
      staging.set_fault "all"
      local ok, problem = pcall(queue.read, queue, buffer, back)
      assert(not ok and problem:find "CL_OUT_OF_RESOURCES", problem)
      staging.set_fault(nil)
      staging.warm_up(queue)
      assert(contents(queue, buffer) == data)
      staged(SIZE, function() queue:read(buffer, back) end)
      assert(back:bytes() == data)
    ]])
  end)

  it("is refused in a forked child, and the parent goes on", function()
    local functions, reason = native.host()
    if not functions then
      pending(reason)
    end
    child(WARM .. "local source = host " .. functions .. [[
      if host.fork() == 0 then
        assert(select(2, pcall(queue.write, queue, buffer, source)):find "fork")
        assert(select(2, pcall(context.buffer, context, source)):find "fork")
        return
      end
      assert(host.wait() == 0)
      staged(SIZE, function() queue:write(buffer, source) end)
      assert(contents(queue, buffer) == data)
    ]])
  end)
end)

describe("the driver gets the whole transfer #anylua", function()
  for name, what in pairs { ["on a CPU"] = "gpu", ["with unified memory"] = "separate" } do
    it(name, function()
      local source = "unstaged(256 * MIB, function() staging.warm_up(queue) end) "
        .. "unstaged(SIZE, function() queue:read(buffer, back) end)"
      child(source, { DISCRETE_NOT = what })
    end)
  end

  it("if it is small, pinned, or of a Buffer whose memory is a Host", function()
    child(WARM .. [[
      unstaged(MIB, function() queue:write(buffer, host, { size = MIB }) end)
      local pinned = cl.host("uchar", data, { pinned = context })
      local over = context:buffer(host, { use_host = true })
      local bytes = traffic(function() queue:write(buffer, pinned) end)
      assert(bytes.pinned == SIZE and bytes.plain == 0)
      unstaged(SIZE, function() queue:read(over, host) end)
    ]])
  end)

  it("if it must not block, and the driver would not", function()
    local source = WARM
      .. [[
      unstaged(SIZE, function() queue:write(buffer, host, { async = true }):wait() end)
      assert(contents(queue, buffer) == data)
    ]]
    child(source, NVIDIA)
    child(source, { DISCRETE_VENDOR = "Another vendor", DISCRETE_PROMPT = 1 }, LARGE)
  end)

  it("if it is an Array's upload that a gate held back", function()
    child(WARM .. [[
      local gate, path = context:user_event(), os.getenv "DISCRETE_LOG" .. ".npy"
      cl.array(host):save(path)
      queue:barrier { wait = gate }
      local a = cl.load(path)
      unstaged(SIZE, function() gate:complete() end)
      assert(a:host():bytes() == data)
    ]], { DISCRETE_VENDOR = "Another vendor", DISCRETE_PROMPT = 1 })
  end)

  it("if it must not block, and its queue is busy", function()
    if cl.device().type ~= "cpu" then
      pending "a GPU's driver may block behind the kernel"
    end
    child(WARM .. [[
      local signal = os.getenv "DISCRETE_LOG" .. ".go"
      queue:native(function(path) repeat until io.open(path) end, signal)
      queue:flush()
      -- Nothing but this command's return lets the kernel end.
      unstaged(SIZE, function() queue:write(buffer, host, { async = true }) end)
      assert(io.open(signal, "w")):close()
      assert(contents(queue, buffer) == data)
    ]], { DISCRETE_VENDOR = NVIDIA.DISCRETE_VENDOR }, LARGE)
  end)
end)

describe("the stages #anylua", function()
  it("are made once enough has been moved, shared by queues, and freed by cl.trim", function()
    child [[
      for _ = 1, 2 do
        unstaged(SIZE, function() queue:write(buffer, host) end)
        local pinned = traffic(function()
          staging.warm_up(queue)
          staging.warm_up(context:queue())
        end).pin
        assert(pinned > 0 and pinned <= 16 * MIB)
        assert(traffic(cl.trim).unpin == pinned)
      end
    ]]
  end)

  it("go with their context's last queue", function()
    child [[
      local other = cl.context():queue()
      local pinned = traffic(function() staging.warm_up(other) end).pin
      assert(pinned > 0 and traffic(function()
        other:release()
        collectgarbage()
      end).unpin == pinned)
    ]]
  end)

  it("are freed at exit", function()
    assert.matches("\npin (%d+)\n.*\nunpin %1\n$", child(WARM))
  end)

  it("are not needed, and are not asked for at every transfer, if they cannot be had", function()
    child [[
      staging.set_fault "pin"
      local bytes = traffic(function() staging.warm_up(queue) end)
      assert(bytes.refused > 0 and bytes.plain == 256 * MIB)
      assert(traffic(function() queue:write(buffer, host) end).refused == 0)
      staging.set_fault(nil)
      staging.warm_up(queue)
      staged(SIZE, function() queue:read(buffer, back) end)
      assert(back:bytes() == data)
    ]]
  end)
end)
