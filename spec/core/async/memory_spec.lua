local async = require "spec.support.async"
local helpers = require "spec.support.helpers"
local native = require "spec.support.native"

describe("memory", function()
  it("is counted by cl.memory, a sub-buffer's only once", function()
    local said = helpers.child [[
      local function report() local m = cl.memory() say(("%d %d %d"):format(m.live, m.cached, m.peak)) end
      report()
      local buffer = cl.context():buffer(4096)
      local part = buffer:sub(0, 1024)
      report()
      buffer:release()
      report()
      part:release()
      report()
    ]]
    assert.same({ "0 0 0", "4096 0 4096", "4096 0 4096", "0 0 4096" }, said)
  end)

  it("stays bounded over 2,000 temporary buffers of 64 MiB", function()
    -- Filling them all writes 125 GiB, so a quick run fills a hundredth of them, and a page of the rest.
    local said = helpers.child(async.SETUP .. [[
        local size, one = 64 * 2 ^ 20, cl.type "int16" { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 }
        local before = async.process_size "VmRSS"
        local most = before
        for i = 1, 2000 do
          queue:fill(context:buffer(size), one, { size = (async.THOROUGH or i <= 20) and size or 4096 })
          most = math.max(most, async.process_size "VmRSS")
        end
        queue:finish()
        say(cl.memory().peak / 2 ^ 20, most - before)
      ]], { timeout = 600 })
    assert.message("peak MiB on the device: " .. said[1]).is_true(tonumber(said[1]) <= 512)
    assert.message("growth of the process in MiB: " .. said[2]).is_true(tonumber(said[2]) <= 2048)
  end)

  it("stays bounded over temporary Hosts", function()
    local said = helpers.child [[
      local async = require "spec.support.async"
      local before = async.process_size "VmSize"
      for _ = 1, 200 do cl.host("uchar", 64 * 2 ^ 20)[1] = 1 end
      say(async.process_size "VmSize" - before)
    ]]
    assert.message("growth in MiB: " .. said[1]).is_true(tonumber(said[1]) <= 1024)
  end)

  it("stays flat over launches whose events are dropped", function()
    local said = helpers.child(async.SETUP .. [[
        local stretch, sizes = async.THOROUGH and 100000 or 10000, {}
        local most = 0
        for i = 1, 10 do
          for _ = 1, stretch do queue:run(add, 1, buffer, 1) end
          sizes[i] = async.process_size "VmRSS"
          most = math.max(most, require("luacl.core").internal.handles())
        end
        say(show(queue, buffer) == ("%d 2 3 4"):format(10 * stretch + 1), most, sizes[10] - sizes[3])
      ]], { timeout = 600 })
    assert.equal("true", said[1])
    assert.message("most handles: " .. said[2]).is_true(tonumber(said[2]) < 80000)
    assert.message("growth in MiB: " .. said[3]).is_true(tonumber(said[3]) < 64)
  end)

  it("may be allocated by finalizers, whose collections do not nest", function()
    local said = helpers.child [[
      local context, count = cl.context(), 0
      local function allocate()
        context:buffer(2 ^ 27 + 1)
        count = count + 1
      end
      collectgarbage "stop"
      for _ = 1, 400 do
        if newproxy then
          getmetatable(newproxy(true)).__gc = allocate
        else
          setmetatable({}, { __gc = allocate })
        end
      end
      collectgarbage()
      say(count)
    ]]
    assert.same({ "400" }, said)
  end)

  it("is given back by a build that fails", function()
    local context = helpers.context()
    local before = helpers.handles()
    helpers.fails(function()
      context:program "kernel void broken(global int *x) { x[0] = missing; }"
    end, "missing")
    assert.is_false(pcall(context.program_binary, context, "no binary"))
    assert.equal(before, helpers.handles())
  end)
end)

describe("when the driver runs out of memory", function()
  local faulty, reason

  setup(function()
    helpers.context()
    faulty, reason = native.faulty()
  end)

  --- Runs `source` in a child that has a context, no automatic collection, and at most `count` of `kind`.
  local function limited(kind, count, source)
    if not faulty then
      pending(reason)
    end
    local env = { ["FAULTY_" .. kind] = count }
    for name, value in pairs(faulty) do
      env[name] = value
    end
    local prelude = [[
      local context = cl.context()
      local function handles()
        collectgarbage()
        collectgarbage()
        return require("luacl.core").internal.handles()
      end
      collectgarbage "stop"
    ]]
    return helpers.child(prelude .. source, { env = env })
  end

  it("luacl collects, waits for the commands that hold garbage, and tries again", function()
    local said = limited(
      "BUFFERS",
      4,
      [[
      local queue = context:queue()
      for i = 1, 50 do queue:fill(context:buffer(64), cl.type "int" (i)) end
      say(queue:finish())
    ]]
    )
    assert.same({ "true" }, said)
  end)

  it("and nothing is garbage, the error gives the size, and a release makes room", function()
    local said = limited(
      "BUFFERS",
      1,
      [[
      local kept = context:buffer(64)
      say(select(2, pcall(context.buffer, context, 12345)), cl.memory().live)
      kept:release()
      say(context:buffer(12345).size)
    ]]
    )
    helpers.contains(said[1], 12345, "[CL_MEM_OBJECT_ALLOCATION_FAILURE]")
    assert.same({ "64", "12345" }, { said[2], said[3] })
  end)

  it("half-way through a program's kernels, those made are released", function()
    local said = limited(
      "KERNELS",
      2,
      [[
      local before = handles()
      say((pcall(function()
        return context:program("kernel void a() {} kernel void b() {} kernel void c() {}"):kernels()
      end)))
      say(handles() - before)
      say(context:program("kernel void d() {}"):kernel().name)
    ]]
    )
    assert.same({ "false", "0", "d" }, said)
  end)

  it("half-way through the default queue, its context is released", function()
    local said = limited(
      "QUEUES",
      0,
      [[
      local before = handles()
      say(select(2, pcall(cl.queue)))
      say(handles() - before)
    ]]
    )
    helpers.contains(said[1], "[CL_OUT_OF_HOST_MEMORY]")
    assert.equal("0", said[2])
  end)

  it("half-way through a pinned Host, nothing is left", function()
    local said = limited(
      "BUFFERS",
      0,
      [[
      local function pin() return cl.host("int", 2 ^ 20, { pinned = context }) end
      pcall(pin)
      local before = handles()
      pcall(pin)
      say(handles() - before, cl.memory().live)
    ]]
    )
    assert.same({ "0", "0" }, said)
  end)
end)
