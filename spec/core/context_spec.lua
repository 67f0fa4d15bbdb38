local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails = helpers.fails

describe("a Context", function()
  it("is made on the default device", function()
    local context, device = cl.context(), cl.device()
    assert.equal(1, context.num_devices)
    assert.equal(device, context.devices[1])
    assert.equal(device.platform, context.platform)
    helpers.contains(tostring(context), "Context", device.name)
  end)

  it("is made from a Device, a list or a selector", function()
    local device = cl.device()
    for _, from in ipairs { device, { device }, device.name } do
      local context = cl.context(from)
      assert.equal(1, #context.devices)
      assert.equal(device.name, context.devices[1].name)
      context:release()
    end
    assert.equal(cl.devices()[1], cl.context(1).devices[1])
  end)

  it("is new each time", function()
    assert.is_false(cl.context() == helpers.context())
  end)

  it("refuses what gives no device", function()
    fails(function()
      cl.context {}
    end, "[CL_INVALID_VALUE]")
    fails(function()
      cl.context { cl.device(), true }
    end, "Device")
    fails(function()
      cl.context(helpers.queue())
    end, "Queue")
    fails(function()
      cl.context "no such thing"
    end, "no such thing", cl.device().name)
  end)

  it("spans two devices, each with its own queue", function()
    local said = helpers.child(
      [=[
      for _, platform in ipairs(cl.platforms()) do
        local a, b = platform.devices[1], platform.devices[2]
        if b then
          local context = cl.context { a, b }
          local source = "kernel void add(global int *x, int n) { x[0] += n; }"
          local program = context:program(source)
          local kernel, host = program:kernel(), cl.host("int", 1)
          local buffer = context:buffer(host)
          local first, second = context:queue(), context:queue { device = b }
          second:run(kernel, { 1, wait = first:run(kernel, 1, buffer, 1) }, buffer, 10)
          second:read(buffer, host)
          say(host[1], first.device == a, second.device == b, #program.binaries)
          say(#context:program(source, { devices = { b } }).binaries)
          say(select(2, pcall(function() cl.context(a):queue { device = b } end)))
          break
        end
      end]=],
      { env = { POCL_DEVICES = "pthread basic" } }
    )
    if #said == 0 then
      pending "no platform has two devices"
    end
    helpers.contains(table.remove(said), "[CL_INVALID_DEVICE]")
    assert.same({ "11", "true", "true", "2", "1" }, said)
  end)

  it("leaves its children working when released", function()
    local context = cl.context()
    local queue, buffer = context:queue(), context:buffer "\1\2"
    context:release()
    assert.same({ 1, 2 }, helpers.read(buffer, "uchar", queue))
    assert.same({ 3 }, helpers.read(queue.context:buffer "\3", "uchar", queue))
    assert.equal(queue.context, buffer.context)
    fails(function()
      context:buffer(4)
    end, "released")
  end)
end)
