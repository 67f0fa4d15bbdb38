local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails, list = helpers.fails, helpers.list

local function counting(count)
  return list(count, function(i)
    return i
  end)
end

describe("a rectangular transfer", function()
  local queue = helpers.queue()

  --- Moves a box between two lists, as OpenCL defines it.
  local function model(from, source, to, target, region)
    local function place(at, x, y, z)
      return (at[1][3] + z) * at[3] + (at[1][2] + y) * at[2] + at[1][1] + x + 1
    end
    for z = 0, region[3] - 1 do
      for y = 0, region[2] - 1 do
        for x = 0, region[1] - 1 do
          to[place(target, x, y, z)] = from[place(source, x, y, z)]
        end
      end
    end
    return to
  end

  it("moves the same bytes as plain Lua", function()
    local region, a, b = { 3, 2, 2 }, { { 1, 2, 1 }, 5, 25 }, { { 2, 1, 0 }, 6, 24 }
    local function options(first, second)
      local all = { region = region }
      for prefix, at in pairs { [first] = a, [second] = b } do
        all[prefix .. "origin"], all[prefix .. "row_pitch"], all[prefix .. "slice_pitch"] = helpers.unpack(at)
      end
      return all
    end
    local expected = model(counting(75), a, cl.host("uchar", 48):totable(), b, region)
    local source, host = helpers.buffer("uchar", counting(75)), cl.host("uchar", 48)
    assert.equal("read_buffer_rect", queue:read_rect(source, host, options("", "host_")).command)
    assert.same(expected, host:totable())
    local written, copied = helpers.buffer("uchar", 48), helpers.buffer("uchar", 48)
    queue:write_rect(written, cl.host("uchar", counting(75)), options("host_", ""))
    queue:copy_rect(source, copied, options("from_", "to_"))
    assert.same({ expected, expected }, { helpers.read(written), helpers.read(copied) })
  end)

  it("reaches the last byte of a buffer that ends short of the padding", function()
    local region, inside, tight = { 2, 3, 2 }, { { 1, 1, 0 }, 4, 20 }, { { 0, 0, 0 }, 2, 6 }
    local options = { region = region, origin = inside[1], row_pitch = 4, slice_pitch = 20 }
    local buffer, host = helpers.buffer("uchar", counting(35)), cl.host("uchar", 12)
    queue:read_rect(buffer, host, options)
    assert.same(model(counting(35), inside, {}, tight, region), host:totable())
    local written, copied = helpers.buffer("uchar", 35), helpers.buffer("uchar", 12)
    options.async = true
    queue:write_rect(written, host, options):wait()
    assert.same(model(host, tight, cl.host("uchar", 35):totable(), inside, region), helpers.read(written))
    queue:copy_rect(
      buffer,
      copied,
      { region = region, from_origin = inside[1], from_row_pitch = 4, from_slice_pitch = 20 }
    )
    assert.same(host:totable(), helpers.read(copied))
  end)

  it("copies between the columns of one buffer, but not over itself", function()
    local buffer = helpers.buffer("uchar", counting(8))
    local options = { region = { 2, 2 }, to_origin = { 2, 0 }, from_row_pitch = 4, to_row_pitch = 4 }
    queue:copy_rect(buffer, buffer, options)
    assert.same({ 1, 2, 1, 2, 5, 6, 5, 6 }, helpers.read(buffer))
    options.to_origin = 1
    fails(function()
      queue:copy_rect(buffer, buffer, options)
    end, "overlap")
  end)

  it("refuses a box that passes either end", function()
    local buffer, host = helpers.buffer("uchar", 16), cl.host("uchar", 8)
    for _, case in ipairs {
      { {}, "region is needed" },
      { { region = { 2, 3 }, row_pitch = 8 }, 18, 16 },
      { { region = { 3, 3 } }, 9, 8 },
      { { region = { 4, 2 }, row_pitch = 3 }, 3, 4 },
      { { region = { 2, 2, 2 }, slice_pitch = 5 }, "slice pitch of 5" },
      { { region = { 2 ^ 40, 2 ^ 40 } }, "too large" },
      { { region = { 1, 1, 1, 1 } }, "1 to 3 numbers" },
    } do
      fails(function()
        queue:read_rect(buffer, host, case[1])
      end, helpers.unpack(case, 2))
    end
    assert.is_true(queue:read_rect(buffer, host, { region = { 4, 0 } }):wait())
  end)
end)

describe("a Buffer", function()
  local ctx, queue = helpers.context(), helpers.queue()

  it("is written with what an earlier, unfinished read brings", function()
    local from, to, host = ctx:buffer(2 ^ 24, { type = "int" }), helpers.buffer("int", 4), cl.host("int", 4)
    for value = 1, 5 do
      queue:fill(from, value)
      queue:read(from, host, { async = true })
      queue:write(to, host, { async = true })
      assert.same({ value, value, value, value }, helpers.read(to))
    end
  end)

  it("keeps its data through migration", function()
    local a, b = helpers.buffer("int", { 1, 2 }), helpers.buffer("int", { 3 })
    assert.equal("migrate_mem_objects", queue:migrate({ a, b }).command)
    queue:migrate(a, { to_host = true })
    queue:migrate(b, { discard = true })
    assert.is_true(queue:migrate({}):wait())
    assert.same({ 1, 2 }, helpers.read(a))
    fails(function()
      queue:migrate { a, cl.context():buffer(4) }
    end, "another context")
  end)

  it("with use_host has a Host's memory, and keeps it", function()
    local host = cl.host("int", { 1, 2, 3 })
    local buffer = ctx:buffer(host, { use_host = true })
    queue:fill(buffer, 7, { size = 4 })
    local mapped = queue:map(buffer)
    assert.same({ host.address, { 7, 2, 3 } }, { mapped.address, host:totable() })
    fails(function()
      ctx:buffer(mapped, { use_host = true })
    end, "mapped")
    queue:unmap(mapped)
    host:release()
    helpers.collect()
    assert.same({ 7, 2, 3 }, helpers.read(buffer))
  end)
end)

describe("an Svm", function()
  local ctx, queue = helpers.context(), helpers.queue()
  local able = table.concat(queue.device.svm_capabilities or {}, " ")
  local program = helpers.once(function()
    return ctx:program [[
      kernel void twice(global int *x) { x[get_global_id(0)] *= 2; }
      kernel void follow(global const ulong *links) { *(global int *)links[get_global_id(0)] += 1; }]]
  end)

  local function needs(capability)
    if not able:find(capability, 1, true) then
      pending("the device has no SVM with " .. capability)
    end
  end

  local function values(svm)
    local host = cl.host(svm.type, #svm)
    queue:read(svm, host)
    return host:totable()
  end

  it("names the device and the grain that it lacks", function()
    local lacking = false
    for grain, capability in pairs {
      coarse = "coarse_grain_buffer",
      fine = "fine_grain_buffer",
      atomic = "atomics",
    } do
      if not able:find(capability, 1, true) then
        lacking = fails(function()
          ctx:svm("int", 1, { grain = grain })
        end, queue.device.name, "does not support")
      end
    end
    if not lacking then
      pending "the device has every grain"
    end
  end)

  it("if coarse belongs to the host or the device, never both", function()
    needs "coarse"
    local svm, twice = ctx:svm("int", { 1, 2, 3 }), program():kernel "twice"
    local tail = svm:sub(2)
    fails(function()
      return tostring(tail[1])
    end, "not mapped")
    queue:run(twice, 3, svm)
    queue:run(twice, 2, tail)
    assert.equal(svm, (queue:map(svm)))
    assert.same({ 2, 8, 12 }, svm:totable())
    assert.equal("Svm int[2] coarse mapped {8, 12}", tostring(tail))
    tail[1] = 5
    local uses = { { "run", twice, 1, tail }, { "fill", svm, 0 }, { "migrate", svm }, { "map", svm } }
    for _, use in ipairs(uses) do
      fails(function()
        queue[use[1]](queue, helpers.unpack(use, 2))
      end, "mapped")
    end
    queue:unmap(svm)
    fails(function()
      queue:unmap(svm)
    end, "not mapped")
    queue:map(svm, { access = "read_only" })
    fails(function()
      svm[1] = 0
    end, "reading only")
    queue:unmap(tail)
    assert.same({ 2, 5, 12 }, values(svm))
  end)

  it("if fine is indexed without a map", function()
    needs "fine_grain_buffer"
    local svm = ctx:svm("int", 2, { grain = able:find "atomics" and "atomic" or "fine" })
    svm[2] = 21
    queue:run(program():kernel "twice", 2, svm):wait()
    assert.same({ 0, 42 }, svm:totable())
    queue:unmap((queue:map(svm)))
    assert.equal(42, svm[2])
  end)

  it("is written, filled, copied and migrated", function()
    needs "coarse"
    local a, b = ctx:svm("int", 6), ctx:svm("int", 4)
    queue:fill(a, 7, { offset = 4 })
    queue:write(a, cl.host("int", { 1, 2 }), { offset = 12 })
    queue:copy(a, b, { from_offset = 12, to_offset = 4 })
    queue:migrate { a, helpers.buffer("int", 1) }
    assert.same({ { 0, 7, 7, 1, 2, 7 }, { 0, 1, 2, 7 } }, { values(a), values(b) })
    local Triple = cl.struct("SvmTriple", { { "x", "int" }, { "y", "int" }, { "z", "int" } })
    queue:fill(a, Triple { x = 1, y = 2, z = 3 })
    queue:fill(b:sub(2, 3), cl.type "int2" { 8, 9 })
    assert.same({ { 1, 2, 3, 1, 2, 3 }, { 0, 8, 9, 7 } }, { values(a), values(b) })
    for _, case in ipairs {
      { { "copy", a, b }, 24, 16 },
      { { "copy", a, a, { to_offset = 4, size = 8 } }, "overlap" },
      { { "copy", a, helpers.buffer("int", 6) }, "queue:read" },
      { { "run", program():kernel "follow", 1, a }, "ulong", "int" },
      { { "run", program():kernel "twice", 1, cl.context():svm("int", 1) }, "another context" },
    } do
      fails(function()
        queue[case[1][1]](queue, helpers.unpack(case[1], 2))
      end, helpers.unpack(case, 2))
    end
  end)

  it("is reached through addresses, and lives until its commands end", function()
    needs "coarse"
    local target, gate, host = ctx:svm("int", { 10, 20, 30 }), ctx:user_event(), cl.host("int", 3)
    local links = ctx:svm("ulong", { target:sub(3).address, target.address })
    local follow = program():kernel("follow"):set_svm { target }
    queue:run(follow, { 2, wait = gate }, links)
    queue:read(target, host, { async = true })
    for _, object in ipairs { target, links, follow } do
      object:release()
    end
    helpers.collect()
    gate:complete()
    queue:finish()
    assert.same({ 11, 20, 31 }, host:totable())
  end)
end)

describe("OpenCL C 2.0", function()
  local ctx, queue = helpers.context(), helpers.queue()
  local device = queue.device

  it("passes packets through a Pipe", function()
    if (device.max_pipe_args or 0) == 0 then
      fails(function()
        ctx:pipe("int", 4)
      end, device.name, "does not support pipes")
      pending "the device has no pipes"
    end
    local kernels = ctx
      :program(
        [[
      kernel void put(write_only pipe int to) { for (int i = 1; i <= 4; i++) write_pipe(to, &i); }
      typedef struct { int items[16]; } Batch;
      kernel void send(write_only pipe Batch to) { Batch batch = { { 1 } }; write_pipe(to, &batch); }
      kernel void take(read_only pipe int from, global int *out) {
        for (int x, i = 0; read_pipe(from, &x) == 0; i++) out[i] = x;
      }]],
        { options = "-cl-std=CL2.0" }
      )
      :kernels()
    local pipe, out = ctx:pipe("int", 8), helpers.buffer("int", 5)
    assert.same({ "Pipe int[8]", 4 }, { tostring(pipe), pipe.packet_size })
    queue:run(kernels.put, 1, pipe)
    queue:run(kernels.take, 1, pipe, out)
    assert.same({ 1, 2, 3, 4, 0 }, helpers.read(out))
    fails(function()
      queue:run(kernels.put, 1, ctx:pipe("float4", 1))
    end, "packets of int", "float4")
    fails(function()
      queue:run(kernels.send, 1, pipe)
    end, "packets of Batch", "got int")
    queue:run(kernels.send, 1, ctx:pipe(cl.struct("Batch", { { "items", "int", 16 } }), 1)):wait()
    fails(function()
      ctx:pipe("int", 0)
    end, "not 0")
  end)

  it("lets a kernel launch another on a DeviceQueue", function()
    if (device.max_on_device_queues or 0) == 0 then
      fails(function()
        ctx:device_queue()
      end, device.name, "does not support queues on the device")
      pending "the device has no queues of its own"
    end
    local kernel = ctx
      :program(
        [[
      kernel void parent(global int *out, queue_t named) {
        enqueue_kernel(named, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(2), ^{ out[get_global_id(0)] = 1; });
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ out[2] = 2; });
      }]],
        { options = "-cl-std=CL2.0" }
      )
      :kernel "parent"
    local default, out = ctx:device_queue { default = true }, helpers.buffer("int", 3)
    queue:run(kernel, 1, out, default)
    assert.same({ 1, 1, 2 }, helpers.read(out))
    assert.equal(device, default.device)
  end)
end)
