--- What the Arrays of one queue share: facts about its device, and the kernels built for it.

local check = require "luacl.base.check"
local core = require "luacl.core"
local label = require "luacl.engine.kernel_name"
local Target = require "luacl.codegen.target"

local internal = core.internal

---@class luacl.Stream
---@field queue any a userdata of its own, so that Arrays outlive the script's `queue:release()`
---@field key lightuserdata what tells its queue from others
---@field device_name string
---@field has_double boolean
---@field max_allocation integer
---@field local_memory integer
---@field target luacl.Target
---@field options string
---@field forms table the root of a tree in which each kind of expression finds its kernels
---@field kernels table<string, any> by source
---@field paired table<luacl.Primitive, table<luacl.DType, luacl.PackedKernel>> for one step on two Arrays
---@field doubled table<luacl.Primitive, table<luacl.DType, luacl.PackedKernel>> for one step on one Array twice
---@field count integer how many kernels are kept
---@field scratch table<luacl.DType, any> a Host for reading one element of each type
---@field dry_run? function takes a stand-in's launches. That has no memory, and its kernels are sources.

local Stream = {}

--- How many kernels have been built.
Stream.builds = 0

--- A script that keeps making new kinds of expression starts afresh after this many.
local MAX_KERNELS = 1024

---@type table<lightuserdata, luacl.Stream>
local homes = setmetatable({}, { __mode = "v" })
--- Their queues. Lua 5.1 and LuaJIT drop a finalized userdata from here, but leave its home in `homes` for
--- one more cycle if another finalized object, such as a Kernel with an Array as its argument, leads to it.
---@type table<lightuserdata, any>
local queues = setmetatable({}, { __mode = "v" })
--- The last queue asked for, and its home, which keeps its kernels while it has no Arrays.
---@type { queue: any, home: luacl.Stream }?
local last

--- Forgets which kernel each kind of work has, but not the kernels.
---@param stream luacl.Stream
function Stream.forget_forms(stream)
  stream.forms, stream.scratch, stream.paired, stream.doubled = {}, {}, {}, {}
end

---@param stream luacl.Stream
local function forget_kernels(stream)
  Stream.forget_forms(stream)
  stream.kernels, stream.count = {}, 0
end

---@param caller string
---@param queue any a private userdata
---@return luacl.Stream
local function new(caller, queue)
  if queue.out_of_order then
    check.fail(caller, "Arrays live on in-order queues, and this one is out of order")
  end
  local device = queue.device
  local exact = table.concat(device.single_fp_config, " "):find "correctly_rounded_divide_sqrt"
  local made = {
    queue = queue,
    device_name = device.name,
    has_double = device:has "cl_khr_fp64",
    max_allocation = device.max_mem_alloc_size,
    local_memory = device.local_mem_size,
    target = Target(device),
    options = exact and "-w -cl-fp32-correctly-rounded-divide-sqrt" or "-w",
  }
  made.options = made.options .. (made.target.kind == "gpu" and " -DLUACL_GPU" or "")
  forget_kernels(made)
  return made
end

---@param caller string
---@param queue any
---@return luacl.Stream
function Stream.of(caller, queue)
  if last and queue == last.queue then
    return last.stream
  end
  local private, key = internal.private(queue)
  local found = queues[key] and homes[key] or new(caller, private)
  found.key = key
  homes[key] = found
  queues[key] = found.queue
  last = { queue = queue, stream = found }
  return found
end

---@param caller string
---@return luacl.Stream
function Stream.default(caller)
  return Stream.of(caller, check.within(caller, core.queue))
end

---@param caller string
---@param stream luacl.Stream
---@param dtype luacl.DType
function Stream.check_supports(caller, stream, dtype)
  if dtype.name == "double" and not stream.has_double then
    check.fail(caller, "%s does not support double (cl_khr_fp64)", stream.device_name)
  end
end

--- The kernels of `source` by name, built once.
---@param stream luacl.Stream
---@param source string
---@param verb? string what profiles call the work, by default after the caller's module
---@return table<string, any>
function Stream.build(stream, source, verb)
  local kernels = stream.kernels[source]
  if stream.dry_run then
    return { rows = source, tiles = source }
  elseif not kernels then
    if stream.count >= MAX_KERNELS then
      forget_kernels(stream)
    end
    local queue = stream.queue
    kernels = queue.context:program(source, { options = stream.options, devices = queue.device }):kernels()
    label(kernels, verb, debug.getinfo(2, "S").source)
    stream.kernels[source], stream.count, Stream.builds = kernels, stream.count + 1, Stream.builds + 1
  end
  return kernels
end

--- A Host for one element. On a GPU it is pinned, which makes reading it much quicker.
---@param stream luacl.Stream
---@param dtype luacl.DType
---@return any
function Stream.scratch(stream, dtype)
  if not stream.scratch[dtype] then
    local pinned, host = pcall(
      core.host,
      dtype.type,
      1,
      { pinned = stream.target.kind == "gpu" and stream.queue.context or nil }
    )
    stream.scratch[dtype] = pinned and host or core.host(dtype.type, 1)
  end
  return stream.scratch[dtype]
end

--- Frees the pools and the generated kernels.
function Stream.trim()
  for _, each in pairs(homes) do
    forget_kernels(each)
  end
  last = nil
  collectgarbage()
  internal.trim()
end

return Stream
