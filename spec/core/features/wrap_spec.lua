local cl = require "luacl"
local helpers = require "spec.support.helpers"
local native = require "spec.support.native"

describe("cl.wrap", function()
  it("gives the script's own object for its handle", function()
    local ctx = helpers.context()
    local kernel = ctx:program("kernel void nothing(int n) {}"):kernel()
    for kind, object in pairs {
      platform = ctx.platform,
      device = ctx.devices[1],
      context = ctx,
      queue = helpers.queue(),
      buffer = ctx:buffer(4),
      program = kernel.program,
      kernel = kernel,
    } do
      assert.equal(object, cl.wrap(kind, object.handle))
    end
  end)

  it("finds a queue that only luacl still holds", function()
    local queue = helpers.context():queue()
    local handle, gate = queue.handle, helpers.context():user_event()
    local held = queue:marker { wait = gate }
    queue:release()
    assert.same({ nil, "timeout" }, { cl.wrap("queue", handle):finish(0) })
    gate:complete()
    assert.is_true(held:wait())
  end)

  it("refuses what is plainly no such handle", function()
    local buffer = helpers.context():buffer(6)
    for _, case in ipairs {
      { { "buffer", 12345 }, "handle", "light userdata" },
      { { "buffer", buffer }, "got a Buffer" },
      { { "mem", buffer.handle }, "kind", "'buffer'" },
      { { "buffer", buffer.handle, { type = "int" } }, 6, "int" },
      { { "buffer", buffer.handle, { type = "short" } }, "already has a Buffer", "short" },
    } do
      helpers.fails(function()
        cl.wrap(helpers.unpack(case[1]))
      end, helpers.unpack(case, 2))
    end
  end)

  it("refuses the handle of each of the script's objects as every other kind", function()
    local ctx = helpers.context()
    local kernel = ctx:program("kernel void nothing(int n) {}"):kernel()
    local objects = {
      platform = ctx.platform,
      device = ctx.devices[1],
      context = ctx,
      queue = helpers.queue(),
      buffer = ctx:buffer(4),
      event = helpers.queue():marker(),
      program = kernel.program,
      kernel = kernel,
      host = cl.host("int", 1),
    }
    for own, object in pairs(objects) do
      for kind in ("platform device context queue buffer image sampler event program kernel"):gmatch "%a+" do
        if kind ~= own then
          helpers.fails(function()
            cl.wrap(kind, object.handle)
          end, " " .. kind .. ", got that of", (own:gsub("^.", string.upper)))
        end
      end
    end
  end)

  it("refuses the FFI array that holds a handle", function()
    local found, ffi = pcall(require, "ffi")
    if not found then
      pending "this Lua has no FFI"
    end
    local handles = ffi.new("void *[1]", helpers.queue().handle)
    assert.equal(helpers.queue(), cl.wrap("queue", handles[0]))
    helpers.fails(function()
      cl.wrap("queue", handles)
    end, "FFI array", "[0]")
  end)

  it("takes another library's objects, which outlive that library's references", function()
    local path, reason = native.linked "foreign"
    if not path then
      pending(reason)
    end
    local said = helpers.child(([[
      local make, leave = package.loadlib(%q, "make"), package.loadlib(%q, "leave")
      local kinds = { "context", "queue", "buffer", "buffer", "image", "sampler", "event", "event",
        "program", "kernel" }
      local handles, made = { make(cl.device().handle) }, {}
      assert(select(2, pcall(cl.wrap, "image", handles[3])):find "not an image")
      assert(select(2, pcall(cl.wrap, "platform", handles[3])):find "any platform")
      for at = #kinds, 1, -1 do made[at] = cl.wrap(kinds[at], handles[at]) end
      local ctx, queue, buffer, part, image, sampler, filled, gate, program, kernel =
        (table.unpack or unpack)(made)
      say(select(2, pcall(cl.wrap, "program", handles[11])):match "not built")
      say(queue.context == ctx and part.parent == buffer and kernel.program == program
        and filled.queue == queue)
      say(queue.profiling, part.offset, part.access, image, sampler, filled.command, filled:wait())
      local added = queue:run(kernel:set_arg("n", 10), { 2, wait = gate })
      gate:release()
      say(added.status)
      leave()
      local host = cl.host("int", 3)
      queue:read(buffer, host)
      cl.use(queue)
      say(host, cl.array(host):sum())]]):format(path, path))
    assert.same({
      "not built",
      "true",
      "true",
      "4096",
      "read_only",
      "Image image2d_array 4 x 3 x 2, rgba float, write_only",
      "Sampler linear, repeat, normalized",
      "fill_buffer",
      "true",
      "queued",
      "Host int[3] {17, 17, 7}",
      "41",
    }, said)
  end)
end)
