-- Clones, sub-groups, timers, sub-devices and the error callback.
local helpers = require "spec.support.helpers"
local native = require "spec.support.native"

local fails = helpers.fails
local context = helpers.context()
local device = context.devices[1]

local SOURCE = "kernel void put(global int *out, int value) { out[0] = value; }"
local program = helpers.once(function()
  return context:program(SOURCE)
end)

--- Runs `source` in a child that has faulty.c as its loader, and `context`, `queue` and `kernel`.
local function on_faulty(variables, source)
  local env, reason = native.faulty()
  if not env or device.platform.name == "Oclgrind" then
    return nil, reason or "faulty.c does not work over Oclgrind"
  end
  for name, value in pairs(variables) do
    env[name] = value
  end
  local prelude = [[
    local context = cl.context()
    local queue, kernel = context:queue(), context:program(%q):kernel()
    local function try(...) say((select(2, pcall(...)))) end
  ]]
  return helpers.child(prelude:format(SOURCE) .. source, { env = env })
end

describe("kernel:clone", function()
  for _, shared in ipairs { false, true } do
    it("keeps the arguments, and then goes its own way" .. (shared and ", after `handle`" or ""), function()
      local first, second = helpers.buffer("int", 1), helpers.buffer("int", 1)
      local kernel = program():kernel():set_args(first, 5)
      assert.is_truthy(not shared or kernel.handle)
      local copy = kernel:clone()
      helpers.queue():run(kernel, 1, second, 6)
      kernel:release()
      helpers.queue():run(copy, 1)
      assert.same({ { 5 }, { 6 } }, { helpers.read(first), helpers.read(second) })
      assert.equal(program(), copy.program)
    end)
  end

  it("keeps an argument that has __cl_arg, and leaves unset ones unset", function()
    local target, other = helpers.buffer("int", 1), helpers.buffer("int", 1)
    local kernel = program():kernel()
    local function ask()
      return target
    end
    local copy = kernel:set_arg("out", setmetatable({}, { __cl_arg = ask })):clone()
    kernel:set_args(other, 1)
    fails(function()
      helpers.queue():run(copy, 1)
    end, "argument 2 (int value) is not set")
    helpers.queue():run(copy:set_arg("value", 9), 1)
    assert.same({ { 9 }, { 0 } }, { helpers.read(target), helpers.read(other) })
  end)
end)

describe("kernel:sub_group_info", function()
  if (device.max_num_sub_groups or 0) == 0 then
    it("names the device that has no sub-groups", function()
      fails(function()
        program():kernel():sub_group_info()
      end, device.name, "sub-groups")
    end)
    return
  end

  it("agrees with what the kernel sees", function()
    local source =
      "kernel void k(global int *out) { out[0] = get_max_sub_group_size(); out[1] = get_num_sub_groups(); }"
    local kernel, out =
      context:program(source, { options = "-cl-std=CL3.0" }):kernel(), helpers.buffer("int", 2)
    local function seen(group)
      helpers.queue():run(kernel, { group[1], group[2], group[3], group = group }, out)
      return helpers.read(out)
    end
    local info = kernel:sub_group_info { device = device, group = { 32, 2 }, count = 3 }
    assert.same(seen { 32, 2 }, { info.max_sub_group_size, info.sub_group_count })
    assert.equal(3, seen(info.group)[2])
    assert.same({ "compile_num_sub_groups", "max_num_sub_groups" }, helpers.keys(kernel:sub_group_info()))
    assert.is_nil(kernel:sub_group_info({ count = 2 ^ 40 }).group)
    for _, options in ipairs { { group = 0 }, { group = {} }, { group = 2 ^ 40 }, { count = 0 } } do
      fails(function()
        kernel:sub_group_info(options)
      end, (next(options)))
    end
  end)
end)

describe("a device's timers", function()
  if (device.platform.host_timer_resolution or 0) == 0 then
    it("name the device that has none", function()
      for _, method in ipairs { "timers", "host_timer" } do
        fails(function()
          device[method](device)
        end, device.name, "timers")
      end
    end)
    return
  end

  it("are the clock of its events, and the host's", function()
    local queue, kernel = context:queue { profiling = true }, program():kernel()
    local device_before, host_before = device:timers()
    local event = queue:run(kernel, 1, helpers.buffer("int", 1), 1)
    event:wait()
    local host_between = device:host_timer()
    local device_after, host_after = device:timers()
    for _, times in ipairs {
      { device_before, event.profile.started, device_after },
      { host_before, host_between, host_after },
    } do
      assert.is_true(tonumber(times[1]) < tonumber(times[2]) and tonumber(times[2]) <= tonumber(times[3]))
    end
  end)
end)

describe("a platform", function()
  it("gives the address of an extension's function, or nil", function()
    assert.is_nil(device.platform:extension_function "clNoSuchFunctionEXT")
    assert.is_nil(device.platform:extension_function "clIcdGetPlatformIDsKHR\0")
    if not os.getenv "OPENCL_DYLIB_PATH" then
      assert.is_userdata(device.platform:extension_function "clIcdGetPlatformIDsKHR")
    end
  end)

  it("builds and runs after unload_compiler", function()
    local kernel, out = program():kernel(), helpers.buffer("int", 1)
    device.platform:unload_compiler()
    helpers.queue():run(kernel, 1, out, 2)
    assert.same({ 2 }, helpers.read(out))
    helpers.queue():run(context:program(SOURCE, { cache = false }):kernel(), 1, out, 3)
    assert.same({ 3 }, helpers.read(out))
  end)

  it("of OpenCL 1.2 gets no later call", function()
    local said, reason = on_faulty(
      { FAULTY_OLD = 1 },
      [[
      local device, out = queue.device, cl.host("int", 1)
      local buffer = context:buffer(out)
      assert(kernel:set_args(buffer, 4).handle)
      queue:run(kernel:clone(), 1)
      queue:read(buffer, out)
      say(out[1])
      try(device.timers, device)
      try(device.host_timer, device)
      local il = require("spec.support.shell").read "spec/core/programs/spirv/kernels.spv"
      try(context.program_il, context, il, { constants = { 1 } })
      pcall(context.program_il, context, il)
      pcall(kernel.sub_group_info, kernel, { group = 1 })]]
    )
    if not said then
      pending(reason)
    end
    assert.equal("4", said[1])
    for i = 2, 4 do
      helpers.contains(said[i], device.name .. " does not support")
    end
  end)
end)

describe("device:partition", function()
  local divisible = device.partition_max_sub_devices > 1

  it("by counts gives sub-devices that run kernels", function()
    if not divisible then
      pending "the device cannot be partitioned"
    end
    local said = helpers.child(([[
      local device = cl.device()
      local parts = device:partition { counts = { 1, device.max_compute_units - 1 } }
      local context, out = cl.context(parts[1]), cl.host("int", 1)
      local queue, buffer = context:queue(), context:buffer(out)
      queue:run(context:program(%q):kernel(), 1, buffer, 8)
      queue:read(buffer, out)
      say(#parts, parts[1].max_compute_units, parts[2].max_compute_units, out[1])]]):format(SOURCE))
    assert.same({ "2", "1", tostring(device.max_compute_units - 1), "8" }, said)
    fails(function()
      device:partition { counts = { 1, device.max_compute_units } }
    end, device.name, device.max_compute_units)
  end)

  it("by affinity passes the domain on, or names the one that the device lacks", function()
    local source = [[
      say(#queue.device:partition { affinity = "numa" })
      try(queue.device.partition, queue.device, { affinity = "l1_cache" })]]
    local said, reason = nil, "the device cannot be partitioned"
    if divisible then
      said, reason = on_faulty({ FAULTY_NUMA = 1 }, source)
    end
    if not said then
      pending(reason)
    end
    assert.equal(tostring(device.max_compute_units), said[1])
    helpers.contains(said[2], device.name, "affinity to 'l1_cache'")
  end)
end)

describe("a context's error callback", function()
  it("explains the call or event that failed, and no other", function()
    local said, reason = on_faulty(
      { FAULTY_NOTICES = 1, FAULTY_BUFFERS = 1, FAULTY_KERNELS = 1 },
      [[
      local buffer = context:buffer(4)
      try(kernel.clone, kernel)
      try(context.buffer, context, 4)
      for _, count in ipairs { 13, 14 } do
        local event = queue:run(kernel, count, buffer, 1)
        try(event.wait, event)
      end
      cl.context():release()
      local until_then = cl.clock() + 0.1
      while cl.clock() < until_then do assert(queue.device.name) end
      try(kernel.clone, kernel)]]
    )
    if not said then
      pending(reason)
    end
    local function told(index)
      return said[index]:match "the driver says: (.*) %[CL_[%u_]+%]$"
    end
    assert.same({ "no room", "page fault" }, { told(2), told(3) })
    for index, status in pairs { [1] = "HOST_MEMORY", [4] = "RESOURCES", [5] = "HOST_MEMORY" } do
      helpers.contains(said[index], status)
      assert.is_nil(told(index))
    end
  end)
end)
