local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.graphics.support"

local checked, export, import, shim = support.checked, support.export, support.import, support.shim
local fails = helpers.fails

local NOT_ACQUIRED = "the external memory is not acquired; call queue:acquire_external first"
local SOURCE = [[
  kernel void twice(global int *x) { x[get_global_id(0)] *= 2; }
  kernel void paint(write_only image2d_t image) {
    int x = get_global_id(0), y = get_global_id(1);
    write_imageui(image, (int2)(x, y), (uint4)(x, y, 7, 9));
  }
]]
local PIXELS = { width = 2, height = 2, order = "rgba", type = "unsigned_int8" }

local queue = cl.queue()
local ctx = queue.context
local program = ctx:program(SOURCE)

local function twice(buffer, range)
  return queue:run(program:kernel "twice", range or buffer.size / 4, buffer)
end

describe("imported memory", function()
  it(
    "carries values both ways, through a handle of each kind",
    checked(function()
      local kinds = {
        "opaque_fd",
        "opaque_win32",
        "opaque_win32_kmt",
        "d3d11_texture",
        "d3d11_texture_kmt",
        "d3d12_heap",
        "d3d12_resource",
        "dma_buf",
      }
      assert.same(kinds, queue.device.external_memory_import_handle_types)
      for i, kind in ipairs(kinds) do
        local descriptor, seen = export("int", { i, 2, 3 })
        local buffer =
          ctx:import_buffer(kind, kind == "d3d12_heap" and shim.pointer(descriptor) or descriptor, 12)
        assert.is_false(buffer.acquired)
        assert.equal("acquire_external_mem_objects", queue:acquire_external(buffer).command)
        assert.is_true(buffer.acquired)
        twice(buffer)
        queue:release_external(buffer):wait()
        assert.same({ 2 * i, 4, 6 }, seen())
        assert.equal(("import 0x206%d;acquire 1;release 1;"):format(i - 1), shim.calls())
      end
      assert.is_nil(ctx:buffer(4).acquired)
      assert.equal("0123456789abcdef00000000000000ff", queue.device.uuid)
    end)
  )

  it(
    "takes a handle as the FFI gives it",
    checked(function()
      local descriptor = export("int", 1)
      local cast = jit and require("ffi").cast or function(_, number)
        return number
      end
      ctx:import_buffer("opaque_win32", cast("void *", descriptor), 4)
      ctx:import_buffer("opaque_win32", cast("uint64_t", descriptor), 4)
      ctx:import_buffer("opaque_fd", cast("int64_t", descriptor), cast("uint64_t", 4))
      assert.equal("import 0x2061;import 0x2061;import 0x2060;", shim.calls())
    end)
  )

  it(
    "makes an Image, whose rows may be padded",
    checked(function()
      local descriptor, seen = export("uint", { 1, 1, 1, 1, 1, 1 })
      local image = ctx:import_image(
        "opaque_fd",
        descriptor,
        { width = 2, height = 2, order = "rgba", type = "unsigned_int8", row_pitch = 12 }
      )
      queue:acquire_external(image)
      queue:run(program:kernel "paint", { 2, 2 }, image)
      queue:release_external(image):wait()
      assert.same({ 0x09070000, 0x09070001, 1, 0x09070100, 0x09070101, 1 }, seen())
    end)
  )

  it(
    "is refused by every command until it is acquired, and again once it is released",
    checked(function()
      local buffer, plain = import("int", helpers.list(64, math.abs)), ctx:buffer(256)
      local image, other = ctx:import_image("opaque_fd", (export("uint", 4)), PIXELS), ctx:image(PIXELS)
      local host, kernel, box = cl.host("int", 4), program:kernel "twice", { region = { 4, 1, 1 } }
      local part = buffer:sub(128)
      local uses = {
        { twice, buffer },
        { twice, part },
        { kernel.tune, kernel, 4, buffer },
        { queue.run, queue, program:kernel "paint", { 2, 2 }, image },
        { queue.read, queue, buffer, host },
        { queue.read, queue, image, host:as "uchar" },
        { queue.write, queue, part, host },
        { queue.write, queue, image, host:as "uchar" },
        { queue.copy, queue, buffer, plain },
        { queue.copy, queue, plain, buffer },
        { queue.copy, queue, image, plain },
        { queue.copy, queue, other, image },
        { queue.copy, queue, other, part },
        { queue.fill, queue, buffer, 0 },
        { queue.fill, queue, image, { 0, 0, 0, 0 } },
        { queue.read_rect, queue, buffer, host, box },
        { queue.write_rect, queue, buffer, host, box },
        { queue.copy_rect, queue, plain, buffer, box },
        { queue.map, queue, buffer },
        { queue.map, queue, image },
        { queue.migrate, queue, buffer },
        { queue.native, queue, helpers.load "return", buffer },
        { queue.release_external, queue, buffer },
      }
      for _ = 1, 2 do
        for _, use in ipairs(uses) do
          helpers.refuses(NOT_ACQUIRED, helpers.unpack(use))
        end
        queue:acquire_external { buffer, image }
        queue:run(kernel, 4, buffer)
        queue:release_external { image, buffer }
      end
      fails(function()
        queue:run(kernel, 4)
      end, "argument 1", NOT_ACQUIRED)
    end)
  )

  it(
    "is acquired once for all its views, and for a wrapped handle",
    checked(function()
      local buffer, seen = import("int", helpers.list(33, math.abs))
      local part, handle = buffer:sub(128), buffer.handle
      buffer:release()
      local wrapped = cl.wrap("buffer", handle)
      helpers.refuses(NOT_ACQUIRED, twice, wrapped)
      queue:acquire_external { part, wrapped, part }
      helpers.refuses("acquired already", queue.acquire_external, queue, wrapped)
      twice(part)
      queue:release_external(wrapped):wait()
      assert.equal(66, seen()[33])
      assert.equal("import 0x2060;acquire 1;release 1;", shim.calls())
    end)
  )

  it(
    "refuses an acquire or a release that makes no sense, and changes nothing",
    checked(function()
      local buffer = import("int", { 1 })
      fails(function()
        queue:acquire_external { buffer, ctx:buffer(4) }
      end, "queue:acquire_external", "not external")
      helpers.refuses(
        "item 2: expected a Buffer, an Image or an Array, got 5",
        queue.acquire_external,
        queue,
        { buffer, 5 }
      )
      helpers.refuses("another context", queue.acquire_external, helpers.queue(), buffer)
      shim.setenv("GRAPHICS_REFUSE", "acquire")
      helpers.refuses("CL_INVALID_COMMAND_QUEUE", queue.acquire_external, queue, buffer)
      assert.is_false(buffer.acquired)
      shim.setenv("GRAPHICS_REFUSE", "release")
      queue:acquire_external(buffer)
      helpers.refuses("CL_INVALID_COMMAND_QUEUE", queue.release_external, queue, buffer)
      shim.setenv("GRAPHICS_REFUSE", nil)
      local mapped = queue:map(buffer)
      helpers.refuses("still mapped", queue.release_external, queue, buffer)
      queue:unmap(mapped)
      helpers.refuses("queue:release_external gives memory back", queue.release, queue, buffer)
      assert.is_true(buffer.acquired)
      queue:release_external(buffer)
      assert.is_true(queue:acquire_external({}):wait())
    end)
  )

  it(
    "changes hands in order behind a user event, even if that fails",
    checked(function()
      for _, ending in ipairs { "complete", "fail" } do
        local buffer, seen = import("int", { 5 })
        local gate = ctx:user_event()
        queue:acquire_external(buffer, { wait = gate })
        twice(buffer, { 1, wait = gate })
        local released = queue:release_external(buffer)
        assert.equal("import 0x2060;", shim.calls())
        gate[ending](gate)
        assert.equal(ending == "complete", (pcall(queue.finish, queue)))
        assert.equal("complete", released.status)
        assert.equal("acquire 1;release 1;", shim.calls())
        assert.same({ ending == "complete" and 10 or 5 }, seen())
      end
    end)
  )

  it(
    "is not acquired after all, if the driver refuses a deferred acquire",
    checked(function()
      local buffer, gate = import("int", { 5 }), ctx:user_event()
      queue:acquire_external(buffer, { wait = gate })
      shim.setenv("GRAPHICS_REFUSE", "acquire")
      gate:complete()
      helpers.refuses("CL_INVALID_COMMAND_QUEUE", queue.finish, queue)
      helpers.refuses(NOT_ACQUIRED, twice, buffer)
    end)
  )

  it(
    "is given back if it is freed while it is acquired",
    checked(function()
      local buffer, seen = import("int", { 1 })
      queue:acquire_external(buffer)
      queue:fill(buffer, 8)
      buffer:release()
      queue:finish()
      assert.equal("import 0x2060;acquire 1;release 1;", shim.calls())
      assert.same({ 8 }, seen())
    end)
  )

  it(
    "names the cause when an import fails, and leaves the handle open",
    checked(function()
      local descriptor = export("int", 4)
      for text, call in pairs {
        ["the driver refused the handle"] = { "opaque_fd", descriptor, 17 },
        ["cannot use the file descriptor 999: Bad file"] = { "opaque_fd", 999, 16 },
        ["cannot use the file descriptor -1"] = { "dma_buf", -1, 16 },
        ["handle: expected a whole number, got a light userdata"] = {
          "dma_buf",
          shim.pointer(descriptor),
          16,
        },
        ["handle: it is NULL or"] = { "opaque_win32", 0, 16 },
        ["INVALID_HANDLE_VALUE, so the export has failed"] = { "d3d12_heap", -1, 16 },
        ["kind: expected one of 'opaque_fd'"] = { "fd", descriptor, 16 },
        ["a size of 0 bytes"] = { "opaque_fd", descriptor, 0 },
        ["not a whole number of int"] = { "opaque_fd", descriptor, 6, { type = "int" } },
      } do
        helpers.refuses(text, ctx.import_buffer, ctx, helpers.unpack(call))
      end
      helpers.refuses(
        "needs the options order and type",
        ctx.import_image,
        ctx,
        "opaque_fd",
        descriptor,
        { width = 1 }
      )
      shim.setenv("GRAPHICS_LACKS", "0x2061 0x2062 0x2063 0x2064 0x2065 0x2066")
      fails(function()
        ctx:import_buffer("d3d12_heap", descriptor, 16)
      end, "importing memory from a handle of kind 'd3d12_heap'; it takes 'opaque_fd', 'dma_buf'")
      shim.setenv("GRAPHICS_LACKS", "cl_khr_external_memory")
      fails(function()
        ctx:import_image("opaque_fd", descriptor, PIXELS)
      end, "does not support importing memory (cl_khr_external_memory)")
      assert.equal("", shim.calls())
    end)
  )
end)

describe("a Semaphore", function()
  it(
    "shows a frame to the other API with no wait on the host",
    checked(function()
      local buffer, seen = import("int", { 4 })
      for kind, code in pairs { opaque_fd = 5, opaque_win32 = 6, opaque_win32_kmt = 7 } do
        local before = seen()[1]
        shim.calls()
        local semaphore = ctx:import_semaphore(kind, (export("int", 1)))
        assert.same(
          { kind, "Semaphore " .. kind, ctx },
          { semaphore.kind, tostring(semaphore), semaphore.context }
        )
        assert.equal("semaphore_wait", queue:wait_semaphore(semaphore).command)
        queue:acquire_external(buffer)
        twice(buffer)
        queue:release_external(buffer)
        assert.is_nil(queue:signal_semaphore(semaphore, { event = false }))
        assert.same({ 2 * before }, seen())
        assert.equal(("import 0x205%d;wait;acquire 1;release 1;signal;"):format(code), shim.calls())
      end
    end)
  )

  it(
    "is signalled even if the work before it was cancelled",
    checked(function()
      local semaphore, gate = ctx:import_semaphore("opaque_fd", (export("int", 1))), ctx:user_event()
      queue:marker { wait = gate }
      queue:signal_semaphore(semaphore)
      semaphore:release()
      gate:fail()
      assert.is_false((pcall(queue.finish, queue)))
      assert.equal("import 0x2055;signal;", shim.calls())
    end)
  )

  it(
    "takes a value if it is a Direct3D fence, and only then",
    checked(function()
      local descriptor = export("int", 1)
      local fence, binary =
        ctx:import_semaphore("d3d12_fence", descriptor), ctx:import_semaphore("opaque_fd", descriptor)
      shim.calls()
      helpers.refuses("needs the option value", queue.wait_semaphore, queue, fence)
      helpers.refuses(
        "only a 'd3d12_fence' takes a value",
        queue.signal_semaphore,
        queue,
        binary,
        { value = 1 }
      )
      queue:wait_semaphore(fence, { value = 2 ^ 40 })
      queue:signal_semaphore(fence, { value = 3 })
      assert.equal("wait 1099511627776;signal 3;", shim.calls())
    end)
  )

  it(
    "is good for one wait if it is a sync file",
    checked(function()
      for _, descriptor in ipairs { -1, (export("int", 1)) } do
        local semaphore = ctx:import_semaphore("sync_fd", descriptor)
        helpers.refuses("for no signal", queue.signal_semaphore, queue, semaphore)
        queue:wait_semaphore(semaphore):wait()
        helpers.refuses("good for one wait", queue.wait_semaphore, queue, semaphore)
      end
    end)
  )

  it(
    "is collected before the process runs out of descriptors",
    checked(function()
      local descriptor, before = export("int", 1), shim.descriptors()
      collectgarbage "stop"
      for _ = 1, 400 do
        queue:wait_semaphore(ctx:import_semaphore("sync_fd", descriptor), { event = false })
      end
      collectgarbage "restart"
      assert.is_true(shim.descriptors() - before < 200)
    end)
  )

  it(
    "is refused in a warm-up, as is an acquire, since that would repeat them",
    checked(function()
      local semaphore, buffer = ctx:import_semaphore("opaque_fd", (export("int", 1))), import("int", { 1 })
      assert.is_true(cl.warm_up(function()
        helpers.refuses("cannot take turns", queue.wait_semaphore, queue, semaphore)
        helpers.refuses("cannot take turns", queue.acquire_external, queue, buffer)
      end):wait())
    end)
  )

  it(
    "names the cause when it cannot be imported or used",
    checked(function()
      local descriptor = export("int", 1)
      local semaphore = ctx:import_semaphore("opaque_fd", descriptor)
      helpers.refuses(
        "the Semaphore belongs to another context",
        queue.wait_semaphore,
        helpers.queue(),
        semaphore
      )
      helpers.refuses("expected a Semaphore, got 3", queue.wait_semaphore, queue, 3)
      shim.setenv("GRAPHICS_REFUSE", "create_semaphore")
      helpers.refuses("the driver refused the handle", ctx.import_semaphore, ctx, "opaque_fd", descriptor)
      shim.setenv("GRAPHICS_LACKS", "cl_khr_external_semaphore")
      helpers.refuses(
        "does not support importing semaphores",
        ctx.import_semaphore,
        ctx,
        "opaque_fd",
        descriptor
      )
    end)
  )
end)
