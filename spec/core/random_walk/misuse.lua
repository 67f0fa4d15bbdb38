-- The step of a walk that makes a right call with one argument, or one option, swapped for any value.
-- Such a call may succeed, so it gets objects of its own that the model knows nothing of.
local World = require "spec.core.random_walk.world"
local cl = require "luacl"
local errors = require "spec.core.random_walk.errors"
local random = require "spec.support.random"

local unpack = table.unpack or unpack

local HUGE = 2 ^ 53
local function nothing() end

local function props(world)
  local context = world.context
  local queue, buffer = context:queue { profiling = true }, context:buffer(cl.host("uchar", 64))
  local event = queue:marker()
  event:wait()
  return {
    context = context,
    program = world.program,
    device = context.devices[1],
    queue = queue,
    buffer = buffer,
    other = context:buffer(64),
    host = cl.host("uchar", 64),
    kernel = world.program:kernel "idle",
    event = event,
    -- Never given as a wait, which would then last for ever.
    gate = context:user_event(),
    scratch = cl.local_memory(16),
  }
end

local function any_value(p)
  local released, cycle, failed = p.context:buffer(1), {}, p.context:user_event()
  released:release()
  failed:fail()
  cycle[1] = cycle
  -- stylua: ignore
  local values = {
    true, false, -1, 0, 1, 3, 1.5, 256, HUGE, -HUGE, 2 ^ 63, 1 / 0, 0 / 0, "3", "float4", "\0\255",
    {}, { 1 }, { 1, 2, 3, 4 }, { [2] = 1 }, { ofset = 1 }, { {} }, { p.event, 1 }, cycle, nothing, os.clock,
    coroutine.create(nothing), io.stdout, setmetatable({}, { __cl_arg = nothing, __index = error }),
    p.queue, p.buffer, p.host, p.kernel, p.event, p.scratch, released, failed, cl.queue():marker(),
    cl.type "int", cl.type "float" (1), cl.host("int", 0),
  }
  return values[random.between(0, #values)]
end

--- Each call is a function and its arguments, or an object, a method's name and its arguments.
local function right_calls(p)
  local queue, buffer, host, event = p.queue, p.buffer, p.host, p.event
  local order = { wait = event, event = true }
  local transfer = { offset = 0, size = 8, async = false, wait = { event }, event = true }
  local range = { 2, group = 1, offset = 0, pad = false, wait = event, event = true }
  local meta = getmetatable(host)
  return {
    { cl.devices, "cpu" },
    { cl.device, 1 },
    { cl.context, { p.device } },
    { cl.host, "int", { 1, 2 }, { pinned = p.context } },
    { cl.type, "int" },
    { cl.type "int2", { 1, 2 } },
    { cl.struct, "Pair", { { "a", "int" }, { "b", "float", 2 } } },
    { cl.local_memory, 4 },
    { cl.wait, { event }, 1 },
    { cl.elapsed, event, event },
    { cl.queue, false },
    { cl.use, queue },
    { cl.finish, 1 },
    { cl.parse_error, "[CL_INVALID_VALUE]" },
    { cl.kernel_file, "no such file.cl", { name = "idle", defines = { A = 1 }, cache = true } },
    { p.device, "has", "cl_khr_fp64" },
    { p.device, "partition", { equally = 0 } },
    { p.context, "queue", { device = p.device, profiling = true, out_of_order = false } },
    { p.context, "buffer", 8, { access = "read_only", type = "int" } },
    { p.context, "program", {}, { include = ".", options = "-w", devices = { p.device } } },
    { p.context, "program_file", "no such file.cl", {} },
    { p.context, "program_binary", "", {} },
    { p.context, "user_event" },
    { p.program, "kernel", "idle" },
    { p.program, "kernels" },
    { p.program, "build_info", p.device },
    { p.kernel, "set_arg", 2, 1 },
    { p.kernel, "set_args", buffer, 1, { 1, 2 }, p.scratch },
    { p.kernel, "work_group_info", p.device },
    { p.kernel, 1, buffer, 1, { 1, 2 }, p.scratch },
    { queue, "run", p.kernel, range, buffer, 1, { 1, 2 }, p.scratch },
    { queue, "read", buffer, host, transfer },
    { queue, "write", buffer, host, transfer },
    { queue, "copy", buffer, p.other, { from_offset = 0, to_offset = 0, size = 8, wait = event } },
    { queue, "fill", buffer, 1, { offset = 0, size = 8, wait = event } },
    { queue, "map", buffer, "int", { access = "discard", offset = 0, size = 8, wait = event } },
    { queue, "unmap", host, order },
    { queue, "marker", order },
    { queue, "barrier", order },
    { queue, "call", nothing, order },
    { queue, "native", nothing, buffer, 1 },
    { queue, "flush" },
    { queue, "finish", 1 },
    { buffer, "sub", 0, 8 },
    { buffer, "info" },
    { buffer, "release" },
    { event, "wait", 1 },
    { event, "await" },
    { event, "on_complete", nothing },
    { p.gate, "complete" },
    { p.gate, "fail", -1 },
    { host, "as", "int" },
    { host, "sub", 1, 2 },
    { host, "set", host },
    { host, "fill", 1 },
    { host, "totable" },
    { host, "bytes" },
    { host, "ipairs" },
    { meta.__index, host, 1 },
    { meta.__newindex, host, 1, 1 },
    { getmetatable(event).__index, event, "status" },
    { getmetatable(event).__newindex, event, "status", 1 },
  }
end

--- Swaps one entry of `list`, from `first`, or one entry of a table in it.
local function spoil(list, first, value)
  local keys = {}
  for key in pairs(list) do
    keys[#keys + 1] = (type(key) == "string" or key >= first) and key or nil
  end
  table.sort(keys, function(a, b)
    return tostring(a) < tostring(b)
  end)
  local key = random.pick(keys) or first
  if type(list[key]) == "table" and not random.one_in(3) then
    return spoil(list[key], 1, value)
  end
  list[key] = value
end

return function(world)
  local p, default = props(world), cl.queue()
  local call, value = random.pick(right_calls(p)), any_value(p)
  local count = #call
  -- A huge range is no mistake, only a very long launch.
  if value == HUGE and (call[1] == p.kernel or call[2] == "run") then
    value = -HUGE
  end
  if type(call[1]) == "userdata" and type(call[2]) == "string" then
    call[1], call[2] = call[1][call[2]], call[1]
  end
  spoil(call, 2, value)
  errors.try(unpack(call, 1, count))
  cl.use(default)
  for _, queue in ipairs { p.queue, default } do
    World.wait({ may_fail = true }, queue.finish, queue)
  end
end
