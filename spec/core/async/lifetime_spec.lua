local async = require "spec.support.async"
local cl = require "luacl"
local helpers = require "spec.support.helpers"

--- Runs `source` in a child that has a bench, and `collect` for a full collection.
local function child(source)
  return helpers.child(
    async.SETUP .. "local function collect() collectgarbage() collectgarbage() end " .. source
  )
end

describe("what a command uses stays alive:", function()
  it("a Buffer collected or released while set as an argument", function()
    local said = child [[
      local copy = context:program("kernel void copy(global int *to, global const int *from) "
        .. "{ to[get_global_id(0)] = from[get_global_id(0)]; }"):kernel()
      for _, release in ipairs { false, true } do
        local from = context:buffer(cl.host("int", release and { 5, 6, 7, 8 } or { 9, 8, 7, 6 }))
        copy:set_args(buffer, from)
        if release then from:release() end
        from = nil
        collect()
        for _ = 1, 20 do context:buffer(cl.host("int", { -1, -1, -1, -1 })) end
        queue:run(copy, 4)
        say(show(queue, buffer))
      end
    ]]
    assert.same({ "9 8 7 6", "5 6 7 8" }, said)
  end)

  for kind, options in pairs { Host = "nil", ["pinned Host"] = "{ pinned = context }" } do
    it(("the %s of a gated write or read, dropped with its Event"):format(kind), function()
      -- Blocks this large go back to the system when freed, so a late use would crash.
      local said = child(([[
        local count, options = 2 ^ 20, %s
        local gate, big = context:user_event(), context:buffer(4 * count)
        local source, target = cl.host("int", count, options), cl.host("int", count, options)
        source[1], source[count] = 11, 22
        queue:write(big, source, { async = true, wait = gate })
        queue:read(big, cl.host("int", count, options), { async = true })
        queue:read(big, target:sub(1, count), { async = true })
        source = nil
        collect()
        for _ = 1, 4 do cl.host("int", count)[1] = -1 end
        gate:complete()
        collect()
        queue:finish()
        say(target[1], target[count])
      ]]):format(options))
      assert.same({ "11", "22" }, said)
    end)
  end

  it("the string of a gated write, and a released Host", function()
    local said = child [[
      local gate, host = context:user_event(), cl.host("int", { 7 })
      queue:write(buffer, ("\0"):rep(16), { async = true, wait = gate })
      queue:write(buffer, host, { async = true, offset = 4 })
      host:release()
      collect()
      gate:complete()
      say(show(queue, buffer))
    ]]
    assert.same({ "0 7 0 0" }, said)
  end)

  it("the Kernel, Buffer and Queue of a gated launch", function()
    local said = child [[
      local gate, host = context:user_event(), cl.host("int", 4)
      queue:run(add, { 4, wait = gate }, buffer, 1)
      local event = queue:read(buffer, host, { async = true })
      for _, object in ipairs { add.program, add, buffer, queue, context } do object:release() end
      collect()
      gate:complete()
      event:wait()
      say(table.concat(host:totable(), " "))
    ]]
    assert.same({ "2 3 4 5" }, said)
  end)

  it("all that a running kernel uses, and the collector does not wait for it", function()
    local said = child(([[
      local host = cl.host("int", 4)
      queue:run(spin, 1, buffer, %d)
      local event = queue:read(buffer, host, { async = true })
      context:buffer(1024)
      queue:flush()
      context, queue, buffer, add, spin = nil
      collect()
      say(event.status ~= "complete")
      event:wait()
      say(host[1])
    ]]):format(async.rounds(0.7)))
    assert.same({ "true", "42" }, said)
  end)

  it("a Queue whose handle was read, but only until it is idle", function()
    local before = helpers.handles()
    for _ = 1, 20 do
      local shared = helpers.context():queue()
      assert.is_userdata(shared.handle)
      shared:marker { event = false }
      shared:release()
    end
    async.poll_until(function()
      return helpers.handles() <= before
    end)
  end)

  it("a Context released before its children", function()
    local said = child [[
      local program, gate = add.program, context:user_event()
      local pinned = cl.host("int", 4, { pinned = context })
      context:release()
      collect()
      queue:run(program:kernel "add", { 4, wait = gate }, buffer, 1)
      gate:complete()
      queue:read(buffer, pinned)
      say(pinned[4], (pcall(function() return context:queue() end)))
    ]]
    assert.same({ "5", "false" }, said)
  end)
end)

describe("an async read", function()
  it("past a Buffer's end, or into too small a Host, is an error with both sizes", function()
    local queue, buffer = helpers.queue(), helpers.buffer("int", 4)
    local host = cl.host("int", 3)
    for _, is_async in ipairs { true, false } do
      helpers.fails(function()
        queue:read(buffer, host, { offset = 8, async = is_async })
      end, 12, 16)
      helpers.fails(function()
        queue:read(buffer, host, { size = 16, async = is_async })
      end, 12, 16)
    end
  end)
end)
