-- Hosts over memory that is not luacl's, and FFI arrays in place of Hosts.
local async = require "spec.support.async"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"
local support = require "spec.support.ffi"

local fails, ffi, list = helpers.fails, support.ffi, support.list
local describe_ffi = support.describe(describe, pending)

--- A function that says whether `value` has been collected.
local function watch(value)
  local weak = setmetatable({ value }, { __mode = "v" })
  return function()
    helpers.handles()
    helpers.collect()
    return weak[1] == nil
  end
end

describe("a Host over a light userdata", function()
  it("shares its memory, in both directions of a transfer", function()
    local memory, buffer = cl.host("int", { 1, 2, 3, 4 }), helpers.buffer("int", { 5, 6, 7, 8 })
    local host = cl.host_over(memory.pointer, { type = "int", count = 2 })
    host[2] = 20
    helpers.queue():write(buffer, host, { offset = 8 })
    helpers.queue():read(buffer, host)
    assert.same({ 5, 6, 1, 20 }, helpers.read(buffer))
    assert.same({ 5, 6, 3, 4 }, memory:totable())
    fails(function()
      host[3] = 0
    end, "out of range 1 to 2")
  end)

  it("takes its bounds from an owner that it lies in", function()
    local memory = cl.host("int", { 1, 2, 3, 4 })
    local third = memory:sub(3).pointer
    local host = cl.host_over(third, { type = "int", owner = memory })
    fails(function()
      cl.host_over(third, { type = "int", count = 3, owner = memory })
    end, "count", 12, 8)
    memory:release()
    helpers.collect()
    assert.same({ 3, 4 }, host:totable())
  end)

  it("keeps its owner for as long as a view, a transfer or a Buffer uses the memory", function()
    local context, queue, buffer = helpers.context(), helpers.queue(), helpers.buffer("int", { 7, 8 })
    local gate = context:user_event()
    for _, use in ipairs {
      function(host)
        local view = host:as "uchar"
        return function()
          view:release()
        end
      end,
      function(host)
        queue:read(buffer, host, { async = true, wait = gate })
        return function()
          gate:complete()
          queue:finish()
        end
      end,
      function(host)
        local shared = context:buffer(host, { use_host = true })
        local mapping = queue:map(shared)
        shared:release()
        return function()
          queue:unmap(mapping)
          mapping:release()
          queue:finish()
        end
      end,
    } do
      local is_collected, finish = (function()
        local owner = { memory = cl.host("int", 2) }
        return watch(owner),
          use(cl.host_over(owner.memory.pointer, { type = "int", count = 2, owner = owner }))
      end)()
      assert.is_false(is_collected())
      finish()
      assert.is_true(is_collected())
    end
  end)

  it("refuses every write if it is read-only", function()
    local memory, buffer = cl.host("int", { 1, 2 }), helpers.buffer("int", 2)
    local host = cl.host_over(memory.pointer, { type = "int", owner = memory, read_only = true })
    assert.same({ true, true, false }, { host.read_only, host:sub(2).read_only, memory.read_only })
    for _, call in ipairs {
      { host.fill, host, 0 },
      { host.set, host:as "uchar", "12345678" },
      { helpers.queue().read, helpers.queue(), buffer, host },
      { helpers.context().buffer, helpers.context(), host, { use_host = true } },
    } do
      helpers.refuses("read-only", helpers.unpack(call))
    end
    helpers.queue():write(buffer, host)
    assert.same({ 1, 2 }, helpers.read(buffer))
  end)

  it("says what is missing or wrong", function()
    local memory = cl.host("int", 2)
    local pointer = memory.pointer
    helpers.refuses("the option type is needed", cl.host_over, pointer, { count = 1 })
    helpers.refuses("the option count is needed", cl.host_over, pointer, { type = "int" })
    helpers.refuses("no memory has", cl.host_over, pointer, { type = "int", count = 2 ^ 61 })
    helpers.refuses("got a table", cl.host_over, {})
    helpers.refuses("expected an FFI pointer or array", cl.host_over, io.stdout)
    fails(function()
      helpers.queue():read(helpers.buffer("int", 2), pointer)
    end, "has no size", "cl.host_over")
  end)

  it("is done with before a closing state finalizes its owner", function()
    local result = shell.lua(helpers.PRELUDE .. async.SETUP .. ([[
      local memory = cl.host("int", 4)
      local function report() say(memory[1]) end
      local owner = newproxy and newproxy(true) or setmetatable({}, { __gc = report })
      getmetatable(owner).__gc = report
      local host = cl.host_over(memory.pointer, { type = "int", count = 4, owner = owner })
      queue:run(spin, 1, buffer, %d)
      queue:read(buffer, host, { async = true })
      GATE = context:user_event()
      queue:read(buffer, host, { async = true, wait = GATE })
    ]]):format(async.rounds(0.3)))
    assert.same({ 0, "42" }, { result.status, helpers.said(result.output)[1] })
  end)
end)

describe_ffi("FFI arrays", function()
  lazy_setup(function()
    ffi.cdef [[
      typedef struct { float x, y; } spec_point;
      typedef struct { float position[4]; int id; int padding[3]; } spec_body;
      typedef struct spec_record { char tag; double value; } spec_record;
      typedef struct __attribute__((packed)) { char tag; double value; } spec_packed;
      typedef struct { uint8_t r, g, b, a; } spec_pixel;
      enum spec_color { SPEC_RED, SPEC_GREEN };
    ]]
  end)

  it("have the type and the size of their C declaration", function()
    for declaration, expected in pairs {
      ["int8_t[3]"] = "char[3]",
      ["uint8_t[2][3]"] = "uchar[6]",
      ["const int16_t[2]"] = "short[2]",
      ["unsigned[1]"] = "uint[1]",
      ["int64_t[2]"] = "long[2]",
      ["uint64_t[2]"] = "ulong[2]",
      ["float[0]"] = "float[0]",
      ["double[2][1][2]"] = "double[4]",
      ["bool[2]"] = "bool[2]",
      ["complex float[2]"] = "cfloat[2]",
      ["enum spec_color[2]"] = "uint[2]",
      ["float __attribute__((vector_size(16)))[2]"] = "float4[2]",
      ["spec_record[3]"] = "spec_record[3]",
      ["spec_record"] = "spec_record[1]",
    } do
      local host = cl.host_over(ffi.new(declaration))
      assert.equal(expected, ("%s[%d]"):format(host.type.name, #host))
    end
    assert.equal(5, #cl.host_over(ffi.new("float[?]", 5)))
    local records = ffi.new("spec_record[2]", { { 1, 2.5 }, { 3, 4.5 } })
    assert.same({ tag = 3, value = 4.5 }, cl.host_over(records)[2])
    local rows = ffi.new("int[2][2]", { { 1, 2 }, { 3, 4 } })
    assert.same({ 3, 4 }, cl.host_over(rows[1], { owner = rows }):totable())
  end)

  it("go to and from Buffers, rectangles, Hosts and Svms", function()
    local context, queue = helpers.context(), helpers.queue()
    local source, target = ffi.new("int[4]", 1, 2, 3, 4), ffi.new "int[4]"
    local buffer = context:buffer(source)
    assert.equal("int", buffer.type.name)
    queue:write(buffer, ffi.new("const int[1]", 9))
    queue:read(buffer, target, { async = true }):wait()
    assert.same({ 9, 2, 3, 4 }, list(target, 4))
    queue:write_rect(buffer, source, { region = { 4, 2 }, row_pitch = 8, origin = { 4 } })
    queue:read_rect(buffer, target, { region = { 8, 2 } })
    assert.same({ 9, 1, 3, 2 }, list(target, 4))
    local copy = cl.host("int", source)
    source[0] = 5
    assert.same({ 1, 2, 3, 4 }, copy:totable())
    assert.same({ 5, 2, 3, 4 }, copy:set(source):totable())
    local has_svm, svm = pcall(context.svm, context, "int", source)
    if has_svm then
      queue:read(svm, target)
      assert.same({ 5, 2, 3, 4 }, list(target, 4))
    end
  end)

  it("hold the pixels of Images, as channels or as structs", function()
    if not helpers.queue().device.image_support then
      return pending "the device has no images"
    end
    local pixels, bytes = ffi.new("spec_pixel[2]", { { 1, 2, 3, 4 }, { 5, 6, 7, 8 } }), ffi.new "uint8_t[8]"
    local image = helpers.context():image { width = 2, height = 1, data = pixels }
    helpers.queue():read(image, bytes)
    assert.same({ 1, 2, 3, 4, 5, 6, 7, 8 }, list(bytes, 8))
    bytes[7] = 80
    helpers.queue():write(image, bytes)
    helpers.queue():read(image, pixels)
    assert.equal(80, pixels[1].a)
    fails(function()
      helpers.queue():read(image, ffi.new "float[2]")
    end, "uchar", "float")
  end)

  it("match a Buffer by their scalars, however those are grouped", function()
    local queue, Body = helpers.queue(), cl.struct("Body", { { "position", "float4" }, { "id", "int4" } })
    local points, bodies = ffi.new "spec_point[2]", ffi.new "spec_body[1]"
    queue:read(helpers.buffer("float4", { { 1, 2, 3, 4 } }), points)
    queue:read(helpers.buffer(Body, { { position = { 1, 2, 3, 4 }, id = { 7, 0, 0, 0 } } }), bodies)
    assert.same({ 3, 4, 7 }, { points[1].x, bodies[0].position[3], bodies[0].id })
    local Record = cl.struct("Record", { { "tag", "char" }, { "value", "double" } })
    for declaration, type in pairs {
      ["double[2]"] = "float",
      ["spec_point[2]"] = "int",
      ["spec_body[1]"] = "float",
      ["spec_packed[2]"] = Record,
    } do
      fails(function()
        queue:write(helpers.buffer(type, 8), ffi.new(declaration))
      end, "bytes are never converted")
    end
    helpers.refuses("holds double, not float", cl.host_over, ffi.new "double[2]", { type = "float" })
    assert.equal(2, #cl.host_over(ffi.new "uint8_t[8]", { type = "float" }))
  end)

  it("are checked for their bounds, and for const", function()
    local queue, buffer = helpers.queue(), helpers.buffer("int", 4)
    fails(function()
      queue:read(buffer, ffi.new "int[2]", { size = 12 })
    end, 12, 8)
    fails(function()
      queue:read_rect(buffer, ffi.new "int[3]", { region = { 8, 2 } })
    end, 12)
    helpers.refuses("count", cl.host_over, ffi.new "int[2]", { count = 3 })
    local memory = ffi.new "spec_point[2]"
    for _, pointer in ipairs { "const int *", "const spec_point *", "const void *", "const int (*)[2]" } do
      assert.is_true(cl.host_over(ffi.cast(pointer, memory), { type = "uchar", count = 1 }).read_only)
    end
    assert.is_false(cl.host_over(ffi.cast("int *const", memory), { count = 1 }).read_only)
    for _, declaration in ipairs { "const int[4]", "const spec_point[2]" } do
      fails(function()
        queue:read(helpers.context():buffer(16), ffi.new(declaration))
      end, "const")
    end
  end)

  it("are not mistaken for pointers, numbers, types or functions", function()
    local queue, buffer, memory = helpers.queue(), helpers.buffer("int", 4), ffi.new "int[4]"
    fails(function()
      queue:read(buffer, memory + 0)
    end, "an FFI int * has no size")
    for _, value in ipairs { ffi.typeof "int[4]", ffi.new "int", ffi.cast("void (*)(void)", 1) } do
      fails(function()
        queue:read(buffer, value)
      end, "expected a Host, got an FFI")
    end
    local open_ended = ffi.cast("struct { int count; float items[?]; } *", memory)[0]
    helpers.refuses("the option count is needed", cl.host_over, open_ended, { type = "int" })
    helpers.refuses("null", cl.host_over, ffi.new "int *", { count = 1 })
    assert.equal(3, #cl.host_over(memory + 1, { owner = memory }))
    helpers.refuses("count", cl.host_over, memory + 4, { owner = memory, count = 1 })
  end)

  it("are a Buffer's memory only where they are aligned for the kernel", function()
    local context, memory = helpers.context(), ffi.new "int[64]"
    local kernel = context:program("kernel void set(global int4 *x) { *x = (int4)(1, 2, 3, 4); }"):kernel()
    local aligned = memory + tonumber(-ffi.cast("uintptr_t", memory) % 128) / 4
    local function over(pointer)
      return context:buffer(cl.host_over(pointer, { count = 4, owner = memory }), { use_host = true })
    end
    local buffer = over(aligned)
    helpers.queue():run(kernel, 1, buffer)
    helpers.queue():unmap((helpers.queue():map(buffer)))
    assert.same({ 1, 2, 3, 4 }, list(aligned, 4))
    fails(function()
      helpers.queue():run(kernel, 1, over(aligned + 1))
    end, "multiple of 16")
  end)

  -- busted's own `ffi.typeof` keeps all that it is given, so this needs a child.
  it("last until an asynchronous read has ended, and a pointer's finalizer waits too", function()
    local said = helpers.child(async.SETUP .. [[
      local ffi, gate, weak = require "ffi", context:user_event(), setmetatable({}, { __mode = "v" })
      local memory = ffi.new "int[2]"
      local function start()
        local pointer, array = ffi.gc(memory + 0, function(dead) say(dead[1]) end), ffi.new "int[2]"
        queue:read(buffer, cl.host_over(pointer, { count = 2 }), { async = true, wait = gate })
        queue:read(buffer, array, { async = true, wait = gate })
        weak[1] = array
      end
      local function look()
        for _ = 1, 3 do collectgarbage() end
        say(weak[1] and "kept" or "gone")
      end
      start()
      look()
      gate:complete()
      queue:finish()
      look()
    ]])
    assert.same({ "kept", "2", "gone" }, said)
  end)
end)

describe_ffi("64-bit integers", function()
  local integer = support.integer

  it("are exact as elements, fills and kernels' arguments", function()
    local context, queue = helpers.context(), helpers.queue()
    local least, greatest = integer "-9223372036854775807LL" - 1, integer "18446744073709551615ULL"
    local host = cl.host("long", { least, integer "9007199254740993LL", 0 })
    host[integer "3ULL"] = integer "-5LL"
    assert.same({ "-9223372036854775808", "9007199254740993", -5 }, host:totable())
    local buffer, result = helpers.buffer("ulong", 3), ffi.new "uint64_t[3]"
    local kernel = context
      :program([[kernel void set(global ulong *x, ulong a, int b, float c) {
      x[0] = a - 1; x[1] = b * c; }]])
      :kernel()
    queue:fill(buffer, greatest)
    queue:run(kernel, integer "1LL", buffer, greatest, integer "3LL", integer "4ULL")
    queue:read(buffer, result)
    assert.is_true(result[0] == greatest - 1 and result[1] == 12 and result[2] == greatest)
    fails(function()
      host[1] = greatest
    end, "18446744073709551615 does not fit long")
    fails(function()
      queue:run(kernel, 1, buffer, 0, least, 0)
    end, "-9223372036854775808 does not fit int")
  end)

  it("are counts, sizes and offsets", function()
    local two, eight = integer "2LL", integer "8ULL"
    local buffer, host = helpers.context():buffer(eight * 2, { type = "int" }), cl.host("int", two)
    helpers.queue():fill(buffer, two, { offset = eight, size = eight })
    helpers.queue():read(buffer, host, { offset = eight })
    assert.same({ 16, 2, 2 }, { buffer.size, host:sub(two)[1], #host })
    helpers.refuses("got -2", cl.host, "int", -two)
    helpers.refuses("got an FFI ctype<int64_t>", cl.host, "int", ffi.typeof "int64_t")
  end)
end)
