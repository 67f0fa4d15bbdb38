--- A queue as Arrays see it: facts about its device, its generated kernels, and the commands that it takes.

local Cache = require "luacl.engine.cache"
local Dispatch = require "luacl.engine.dispatch"
local Target = require "luacl.codegen.target"
local check = require "luacl.base.check"
local core = require "luacl.core"
local import = require "luacl.base.import"
local pairs = require "luacl.base.pairs"
local tracing = require "luacl.engine.tracing"

local internal = core.internal

---@class luacl.Stream: luacl.Dispatch
---@field key lightuserdata what tells its queue from others
---@field device_name string
---@field has_double boolean
---@field max_allocation integer
---@field target luacl.Target
---@field cache luacl.Cache
---@field trace? luacl.Trace the stream itself, if it only records: see luacl.compiler.trace
---@field compiling? luacl.Trace the trace that it is or passes its work to, in which no values are known
---@field real? luacl.Stream for a trace or a tape, the stream that runs its work in the end
---@field lower? luacl.Stream only a tape has this: the stream beneath it. See luacl.grad.tape.
---@field depth? integer how many tapes it is above a trace or a real stream
---@field arrays? table<luacl.Array, boolean> for a tape, those that are on it
---@field hosts table<luacl.DType, any> for reading one element of each type
---@field verdicts table<string, boolean> see luacl.engine.proof
local Stream = { kernels = Cache.kernels }
Stream.__index = Stream

for name, command in pairs(Dispatch) do
  Stream[name] = command
end

---@type table<lightuserdata, luacl.Stream>
local streams = setmetatable({}, { __mode = "v" })
--- Their queues. Lua 5.1 and LuaJIT drop a finalized userdata from here, but leave its stream in `streams`
--- for one more cycle if another finalized object, such as a Kernel with an Array as its argument, leads to
--- it.
---@type table<lightuserdata, any>
local queues = setmetatable({}, { __mode = "v" })
--- The last queue asked for, and its stream, which keeps its kernels while it has no Arrays.
---@type { queue: any, stream: luacl.Stream }?
local last

---@param caller string
---@param queue any a private userdata
---@param key lightuserdata
---@return luacl.Stream
local function new(caller, queue, key)
  if queue.out_of_order then
    check.fail(caller, "Arrays live on in-order queues, and this one is out of order")
  end
  local device = queue.device
  local self = setmetatable({
    queue = queue,
    key = key,
    device_name = device.name,
    has_double = device:has "cl_khr_fp64",
    max_allocation = device.max_mem_alloc_size,
    target = Target(device),
    cache = Cache.new(),
    hosts = {},
    verdicts = {},
  }, Stream)
  function self.target.proves(spec)
    return import "luacl.engine.proof"(self, spec)
  end
  return self
end

---@param caller string
---@param queue any
---@return luacl.Stream
function Stream.of(caller, queue)
  if not (last and queue == last.queue) then
    local private, key = internal.private(queue)
    local stream = queues[key] and streams[key] or new(caller, private, key)
    streams[key] = stream
    queues[key] = stream.queue
    last = { queue = queue, stream = stream }
  end
  return tracing.trace and tracing.trace:on(last.stream) or last.stream
end

--- The stream for a place that a user gave. For its own device, that is `current`.
---@param caller string
---@param place any a Queue, a Device or a selector
---@param current? luacl.Stream
---@return luacl.Stream
function Stream.at(caller, place, current)
  if not check.is(place, "Queue") then
    local device = check.within(caller, core.device, place)
    if current and device == current.queue.device then
      return current
    end
    place = device == core.queue().device and core.queue() or internal.queue_for(device)
  end
  return Stream.of(caller, place)
end

---@param caller string
---@return luacl.Stream
function Stream.default(caller)
  return tracing.trace or Stream.of(caller, check.within(caller, core.queue))
end

---@param caller string
---@param dtype luacl.DType
function Stream:check_supports(caller, dtype)
  if dtype.extension and not self.has_double then
    check.fail(caller, "%s does not support double (cl_khr_fp64)", self.device_name)
  end
end

--- A Host for one element, which is pinned if that makes reading it quicker.
---@param dtype luacl.DType
---@return any
function Stream:element_host(dtype)
  if not self.hosts[dtype] then
    local pinned, host =
      pcall(core.host, dtype.type, 1, { pinned = self.target.pins and self.queue.context or nil })
    self.hosts[dtype] = pinned and host or core.host(dtype.type, 1)
  end
  return self.hosts[dtype]
end

--- Frees the pools and the generated kernels.
function Stream.trim()
  for _, stream in pairs(streams) do
    stream.cache, stream.hosts = Cache.new(), {}
  end
  last = nil
  collectgarbage()
  internal.trim()
end

return Stream
