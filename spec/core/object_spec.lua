local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails = helpers.fails

local SOURCE = "kernel void one(global int *out, int n) { out[0] = n; }"

-- For each kind of object: a maker, and one of its properties.
local KINDS = {
  {
    "Context",
    "devices",
    function()
      return cl.context()
    end,
  },
  {
    "Queue",
    "device",
    function()
      return helpers.context():queue()
    end,
  },
  {
    "Program",
    "log",
    function()
      return helpers.context():program(SOURCE)
    end,
  },
  {
    "Kernel",
    "name",
    function()
      return helpers.context():program(SOURCE):kernel()
    end,
  },
  {
    "Buffer",
    "size",
    function()
      return helpers.context():buffer(4)
    end,
  },
  {
    "Event",
    "status",
    function()
      local event = helpers.queue():marker()
      event:wait()
      return event
    end,
  },
  {
    "Host",
    "nbytes",
    function()
      return cl.host("int", 4)
    end,
  },
  {
    "Platform",
    "name",
    function()
      return cl.device().platform
    end,
    lasting = true,
  },
  {
    "Device",
    "name",
    function()
      return cl.device()
    end,
    lasting = true,
  },
}

for _, kind in ipairs(KINDS) do
  local name, property, make = helpers.unpack(kind)

  describe("every " .. name, function()
    it("prints as what it is", function()
      helpers.contains(tostring(make()), name)
    end)

    it("gives its properties as a table", function()
      local object = make()
      local info = object:info()
      assert.is_not_nil(info[property])
      for key, value in pairs(info) do
        assert.matches("^[%l%d_]+$", key)
        if key ~= "reference_count" then
          assert.same({ [key] = value }, { [key] = object[key] })
        end
      end
    end)

    it("answers an unknown property with the nearest", function()
      local object = make()
      fails(function()
        return object[property .. "x"]
      end, property .. "x", "'" .. property .. "'")
    end)

    it("does not let a property be assigned", function()
      local object = make()
      fails(function()
        object[property] = 1
      end, property)
    end)

    if name ~= "Host" then
      it("has a raw handle", function()
        local object = make()
        assert.equal("userdata", type(object.handle))
        assert.equal(object.handle, object.handle)
        assert.is_nil(getmetatable(object.handle))
      end)
    end

    if not kind.lasting then
      it("may be released twice, and is then an error to use", function()
        local object = make()
        object:release()
        object:release()
        fails(function()
          return object[property]
        end, name, "released")
        fails(function()
          object:info()
        end, "released")
        helpers.contains(tostring(object), name, "released")
      end)
    end

    if not kind.lasting and _VERSION >= "Lua 5.4" then
      it("is released by <close>", function()
        local object = make()
        assert(helpers.load "local object <close> = ...")(object)
        fails(function()
          return object[property]
        end, "released")
      end)
    end
  end)
end

describe("a handle", function()
  it("has one userdata, which works as a table key", function()
    local context, queue = helpers.context(), helpers.queue()
    local program = context:program(SOURCE)
    local names =
      { [context] = "context", [queue] = "queue", [program] = "program", [cl.device()] = "device" }
    collectgarbage()
    local event, kernel = queue:marker(), program:kernel()
    assert.same(
      { "queue", "context", "device" },
      { names[event.queue], names[event.context], names[queue.device] }
    )
    assert.same({ "program", "context" }, { names[kernel.program], names[kernel.context] })
    assert.equal("context", names[context:buffer(4).context])
  end)

  it("is reached again after its userdata was collected", function()
    local event = cl.context():queue():marker()
    collectgarbage()
    collectgarbage()
    assert.equal(event.context, event.queue.context)
    assert.is_true(event.queue:marker():wait())
  end)

  it("of a Platform or a Device is found again after a release", function()
    local said = helpers.child [[
      local queue = cl.queue()
      for _, object in ipairs { cl.device().platform, cl.device() } do
        object:release()
        object:release()
      end
      say(cl.device().name, queue.device.platform.name)]]
    assert.same({ cl.device().name, cl.device().platform.name }, said)
  end)

  it("is freed by :release(), by the collector, and when its maker fails", function()
    local said = helpers.child(("local source = %q"):format(SOURCE) .. [[
      local handles = require("luacl.core").internal.handles
      local function work()
        local context = cl.context()
        local queue, program, buffer = context:queue(), context:program(source), context:buffer(4)
        local kernel, pinned = program:kernel(), cl.host("int", 1, { pinned = context })
        local event = queue:run(kernel, 1, buffer, 1)
        queue:finish()
        pcall(context.program, context, "not OpenCL C")
        pcall(program.kernel, program, "absent")
        return { context, queue, program, buffer, kernel, pinned, event }
      end
      cl.device()
      local before = handles()
      local objects = work()
      say(handles() - before >= 6)
      for _, object in ipairs(objects) do object:release() end
      say(handles() - before)
      work()
      for _ = 1, 4 do collectgarbage() end
      say(handles() - before)]])
    assert.same({ "true", "0", "0" }, said)
  end)
end)
