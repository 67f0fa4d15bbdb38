local helpers = require "spec.support.helpers"
local native = require "spec.support.native"

-- The figures of cl.memory() are the whole process's, so each spec has a process to itself.
local PRELUDE = [[
  local MIB = 2 ^ 20
  local function mib(name) return ("%d"):format(math.floor(cl.memory()[name] / MIB)) end
  local function block(count) return cl.empty(count * MIB, "uchar"):eval() end
]]

local function child(source, env)
  env = env or {}
  env.LUACL_POOL = env.LUACL_POOL or false
  return helpers.child(PRELUDE .. source, { env = env })
end

local function faulty(limits)
  helpers.context()
  local env, reason = native.faulty()
  for name, value in pairs(env and limits or {}) do
    env[name] = value
  end
  return env, reason
end

describe("the pool", function()
  it("keeps a freed block, hands it out again, and frees it at cl.trim", function()
    local said = child [[
      block(4):release()
      say(mib "live", mib "cached")
      local again = block(4)
      say(mib "live", mib "cached", mib "peak")
      again:release()
      cl.finish()
      cl.trim()
      say(mib "live", mib "cached")]]
    assert.same({ "0", "4", "4", "0", "4", "0", "0" }, said)
  end)

  it("gets the blocks of collected Arrays, but not while a view or an expression needs them", function()
    local said = child [[
      local function collect() for _ = 1, 3 do collectgarbage() end end
      local holders = {}
      local function hold() holders.view, holders.sum = block(4)[{ { 1, 2 } }], block(2) + 1 end
      hold()
      collect()
      say(mib "live")
      holders.view, holders.sum = nil, nil
      collect()
      say(mib "live")]]
    assert.same({ "6", "0" }, said)
  end)

  it("never gets a Buffer that was handed out", function()
    local said = child [[
      local a = cl.array { 1, 2 }
      local buffer, host = a.buffer, cl.host("float", 2)
      a:release()
      collectgarbage()
      local next_owner = cl.array { 7, 8 }
      cl.queue():read(buffer, host)
      say(host[1] == 1, next_owner.buffer == buffer)]]
    assert.same({ "true", "false" }, said)
  end)

  it("is off with LUACL_POOL=0, and Buffers are then exact", function()
    local source = [[block(4):release() say(mib "cached", cl.array({ 1, 2, 3 }).buffer.size)]]
    assert.same({ "0", "12" }, child(source, { LUACL_POOL = 0 }))
  end)

  it("holds a loop that drops its Arrays to flat memory", function()
    local said = child [[
      local a = cl.zeros(MIB / 4):eval()
      for _ = 1, 1000 do a = (a + 1):eval() end
      say(a[1] == 1000, mib "peak")]]
    assert.equal("true", said[1])
    assert.is_true(tonumber(said[2]) < 400, said[2])
  end)

  it("does not grow without end on blocks of ever new sizes", function()
    local said = child [[
      local device, total = cl.queue().device, 0
      for i = 1, 40 do
        local count = math.floor(device.max_mem_alloc_size / MIB * 0.9 ^ i)
        block(count):release()
        total = total + count
      end
      say(tonumber(mib "cached") < total / 2, cl.memory().cached < device.global_mem_size)]]
    assert.same({ "true", "true" }, said)
  end)

  it("gives its blocks back when the driver runs out, for an Array or a Buffer", function()
    local env, reason = faulty { FAULTY_BUFFERS = 3 }
    if not env then
      pending(reason)
    end
    local source = [[
      collectgarbage "stop"
      for i = 1, 12 do cl.empty(2 ^ i * 256):eval():release() end
      local context = cl.queue().context
      say(#{ context:buffer(64), context:buffer(64), context:buffer(64) })
      for i = 1, 12 do cl.empty(2 ^ i * 256):eval() end
      say "done"]]
    assert.same({ "3", "done" }, child(source, env))
  end)

  it("serves new Arrays after the last ones were collected with a kernel that had them", function()
    local said = child [[
      local function use()
        local Pair = cl.struct("Pair", { { "a", "int" }, { "b", "int" } })
        local kernel = cl.kernel(Pair.source .. "kernel void use(global Pair *x) {}")
        kernel(1, cl.full(1, { a = 1, b = 2 }, Pair))
      end
      for _ = 1, 2 do
        use()
        cl.finish()
        cl.trim()
      end
      say(cl.ones(4, "int")[4])]]
    assert.same({ "1" }, said)
  end)

  it("leaves an expression whole if there is no memory for its value", function()
    local env, reason = faulty { FAULTY_BUFFERS = 2 }
    if not env then
      pending(reason)
    end
    local said = child(
      [[
      local a, b = cl.array { 1, 2 }, cl.array { 3, 4 }
      local sum = a + 1
      say(select(2, pcall(function() sum:eval() end)))
      b:release()
      say(sum[2] == 3)]],
      env
    )
    assert.matches("child%.lua:%d+: .*CL_MEM_OBJECT_ALLOCATION_FAILURE", said[1])
    assert.equal("true", said[2])
  end)
end)
