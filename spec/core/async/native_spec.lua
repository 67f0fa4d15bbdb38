local async = require "spec.support.async"
local helpers = require "spec.support.helpers"
local native = require "spec.support.native"

local WAYS = { ["as the device prefers"] = false, ["by mapping"] = "1" }

for _, way in ipairs(helpers.keys(WAYS)) do
  local function child(source)
    return helpers.child(
      async.SETUP .. source,
      { env = { LUACL_NO_NATIVE_KERNELS = WAYS[way] }, timeout = 60 }
    )
  end

  describe("a native kernel, run " .. way .. ",", function()
    it("works on Buffers in queue order", function()
      local said = child [[
        local gate, other = context:user_event(), context:buffer(16)
        queue:run(add, { 4, wait = gate }, buffer, 10)
        local event = queue:native(function(from, to, factor)
          assert(from.type.name == "uchar" and #from == 16)
          from, to = from:as "int", to:as "int"
          for i = 1, #from do to[i] = from[i] * factor end
        end, buffer, other, 2)
        queue:run(add, 4, other, 1)
        collectgarbage()
        say(event:wait(0.01))
        gate:complete()
        say(show(queue, other), event.status)
        queue:native(function(a, b) a:as "int"[1] = b:as "int"[4] end, buffer, buffer)
        say(show(queue, buffer))
      ]]
      assert.same({ "nil", "timeout", "23 25 27 29", "complete", "14 12 13 14" }, said)
    end)

    it("gets its Buffers in the order given, whichever was made first", function()
      local said = child [[
        local a, b, c = context:buffer "a", context:buffer "bb", context:buffer "ccc"
        say(queue:native(function(...)
          local texts = {}
          for i, bytes in ipairs { ... } do texts[i] = bytes:bytes() end
          assert(table.concat(texts, " ") == "ccc a bb c")
        end, c, a, b, c:sub(0, 1)):wait())
      ]]
      assert.same({ "true" }, said)
    end)

    it("has a Lua state of its own, and gets plain values", function()
      local said = child [[
        SECRET = 1
        say(queue:native(function(...)
          local number, text, yes, nothing, no = ...
          assert(select("#", ...) == 6 and number == 1.5 and text == "a\0b")
          assert(yes == true and nothing == nil and no == false)
          assert(SECRET == nil and math.floor(number) == 1)
          assert(require("luacl.core").host("int", 3)[3] == 0)
          SECRET = 2
        end, 1.5, "a\0b", true, nil, false, nil):wait(), SECRET)
      ]]
      assert.same({ "true", "1" }, said)
    end)

    it("has its error raised by the next wait, and leaves the queue usable", function()
      local said = child [[
        local event = queue:native(function() error "first mishap" end)
        say(select(2, pcall(event.wait, event)), event.status)
        queue:native(function(bytes) bytes[17] = 0 end, buffer)
        say(select(2, pcall(queue.finish, queue)))
        queue:run(add, 4, buffer, 1)
        say(show(queue, buffer))
      ]]
      helpers.contains(said[1], "first mishap")
      helpers.contains(said[3], 17, 16)
      assert.same({ "failed", "2 3 4 5" }, { said[2], said[4] })
    end)

    it("lets objects be released while it waits its turn", function()
      local said = child [[
        local other = context:buffer(cl.host("int", 4))
        queue:native(function() local stop = os.clock() + 0.05 repeat until os.clock() > stop end, other)
        queue:run(add, { 4, event = false }, buffer, 1)
        queue:native(function(from, to) to[1] = from[1] end, other, buffer)
        for _, object in ipairs { add, spin, other } do object:release() end
        collectgarbage()
        say(show(queue, buffer))
      ]]
      assert.same({ "0 3 4 5" }, said)
    end)

    it("cannot use a device", function()
      local said = child [[
        queue:native(function() require("luacl.core").context() end)
        say(select(2, pcall(queue.finish, queue)))
      ]]
      helpers.contains(said[1], "a native kernel cannot use a device")
    end)

    it("runs for a loop that only polls", function()
      local said = child [[
        local done
        queue:native(function(bytes) bytes[1] = 9 end, buffer):on_complete(function() done = true end)
        async.poll_until(function() return done end)
        say(show(queue, buffer))
      ]]
      assert.same({ "9 2 3 4" }, said)
    end)

    it("does not run behind a failure", function()
      local said = child [[
        local gate = context:user_event()
        queue:marker { wait = gate }
        local event = queue:native(function(bytes) bytes[1] = 9 end, buffer)
        gate:fail()
        say(event.status, show(queue, buffer))
      ]]
      assert.same({ "failed", "1 2 3 4" }, said)
    end)

    it("that never ends does not keep the process from exiting", function()
      if helpers.queue().device.name:find "Oclgrind" then
        pending "Oclgrind runs commands on the thread that waits for them, so no wait can time out"
      end
      local said = child [[
        say(queue:native(function(bytes) while true do bytes[1] = 1 end end, buffer):wait(0.05))
      ]]
      assert.same({ "nil", "timeout" }, said)
    end)

    it("may be a C function", function()
      local host, reason = native.host()
      if not host then
        pending(reason)
      end
      local said = child(host .. [[
        local int = cl.type "int"
        queue:native(host.scale(), buffer, int(4), int(3))
        local pointer = jit and require("ffi").cast("void (*)(void **)", host.scale()) or host.scale()
        queue:native(pointer, buffer, int(2), int(-1))
        say(show(queue, buffer))
      ]])
      assert.same({ "-3 -6 9 12" }, said)
    end)
  end)
end

describe("queue:native", function()
  it("refuses an upvalue by name", function()
    local stowaway = 1
    helpers.fails(function()
      helpers.queue():native(function()
        return stowaway
      end)
    end, "upvalue", "stowaway")
  end)

  it("refuses what cannot go to another Lua state", function()
    helpers.fails(function()
      helpers.queue():native(function() end, {})
    end, "table")
    helpers.fails(function()
      helpers.queue():native "return"
    end, "function")
  end)
end)
