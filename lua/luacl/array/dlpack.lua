--- Lends Arrays and Hosts to other libraries through DLPack, and borrows theirs.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local Stream = require "luacl.engine.stream"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local core = require "luacl.core"
local create = require "luacl.ops.create"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local kernel_argument = require "luacl.array.kernel_argument"
local merge = require "luacl.base.merge"
local tracing = require "luacl.engine.tracing"
local transfer = require "luacl.engine.transfer"
local write = require "luacl.engine.write"

local internal = core.internal

--- A tensor that the core has taken over. Its deleter is called once its `host` or `buffer` is gone.
---@class luacl.Tensor
---@field type any
---@field shape integer[]
---@field strides integer[]
---@field host? any its elements in order, unless they are on a device. The other fields are for those.
---@field buffer any
---@field device integer its place among its platform's, from 0
---@field offset integer where the first element lies, in bytes
---@field start integer where the lowest does; in its storage, once one keeps it
---@field bytes integer from there to the end of the highest
---@field obstacle? string why an Array cannot share the memory

local dlpack = {}

local IMPORT = "cl.from_dlpack"

--- The stream of the Arrays that have come in each other context, by its handle and their device's number.
---@type table<string, luacl.Stream>
local streams = setmetatable({}, { __mode = "v" })

---@param caller string
local function check_not_tracing(caller)
  if tracing.trace then
    check.fail(caller, "memory cannot be shared while a function is traced; do that before or after the call")
  end
end

--- The options of an export, as the core takes them.
---@param caller string
---@param options table<string, any>
---@param is_read_only boolean whether the memory is, whatever they say
---@return table<string, any>
local function flags_of(caller, options, is_read_only)
  local read_only = is_read_only or options.read_only
  if read_only and options.legacy then
    check.fail(caller, "a legacy tensor cannot be marked read-only; export a copy, or a versioned tensor")
  end
  return { legacy = options.legacy, read_only = read_only }
end

---@param device any
---@return integer number DLPack's for it: its place among its platform's devices, from 0
local function number_of(device)
  for place, other in ipairs(device.platform.devices) do
    if other == device then
      return place - 1
    end
  end
  return device.parent_device and number_of(device.parent_device) or 0
end

---@param caller string
---@param host any
---@param shape luacl.Shape
---@param flags table<string, any>
---@return lightuserdata
local function export_host(caller, host, shape, flags)
  return check.naming(
    caller,
    internal.export_tensor,
    host,
    host.type,
    Shape.copy(shape),
    shape.strides,
    flags
  )
end

---@param host any
---@param options? { shape?: integer|integer[], legacy?: boolean, read_only?: boolean }
---@return lightuserdata
function dlpack.from_host(host, options)
  local caller = "host:to_dlpack"
  options = check.options(caller, options, { shape = "any", legacy = "boolean", read_only = "boolean" })
  if not check.is(host, "Host") then
    check.mismatch(caller, "a Host as self", host)
  end
  local shape = Shape.parse(caller, options.shape or #host)
  if shape.size ~= #host then
    check.fail(caller, "shape %s has %d elements, and the Host %d", Shape.show(shape), shape.size, #host)
  end
  return export_host(caller, host, shape, flags_of(caller, options, host.read_only))
end

---@param array luacl.Array
---@param options? { cpu?: boolean, legacy?: boolean, read_only?: boolean }
---@return lightuserdata
function dlpack.to_dlpack(array, options)
  local caller = "array:to_dlpack"
  local view = handle.view(caller, array)
  options = check.options(caller, options, { cpu = "boolean", legacy = "boolean", read_only = "boolean" })
  check_not_tracing(caller)
  if options.cpu then
    local host, flags = core.host(view.dtype.type, view.shape.size), flags_of(caller, options, false)
    transfer.download(view, host)
    return export_host(caller, host, view.shape, merge(flags, { copied = true }))
  end
  local storage, queue = eval.view(view), view.stream.queue
  local flags = flags_of(caller, options, write.repeats_elements(view))
  kernel_argument.buffer(view)
  -- DLPack has no way to order two libraries' OpenCL queues.
  queue:finish()
  flags.lenders = {}
  for i, tensor in ipairs(storage.tensors or {}) do
    flags.lenders[i] = tensor.buffer
  end
  flags.offset, flags.device =
    view.shape.size > 0 and view.offset * view.dtype.size or 0, number_of(queue.device)
  local shape = Shape.copy(view.shape)
  return check.naming(
    caller,
    internal.export_tensor,
    storage.buffer,
    view.dtype.type,
    shape,
    view.strides,
    flags
  )
end

--- The stream of the Arrays that a tensor's buffer has already, or else one in its context, `wanted` if it
--- is.
---@param tensor luacl.Tensor
---@param wanted luacl.Stream
---@return luacl.Stream
local function stream_for(tensor, wanted)
  local context, known = tensor.buffer.context, Storage.find(tensor.buffer)
  if known then
    return known.home --[[@as luacl.Stream]]
  elseif wanted.queue.context == context then
    return wanted
  end
  local key, device = ("%s %d"):format(tostring(context.handle), tensor.device), context.devices[1]
  for _, other in ipairs(context.devices) do
    device = number_of(other) == tensor.device and other or device
  end
  local stream = streams[key] or Stream.of(IMPORT, context:queue { device = device })
  streams[key] = stream
  return stream
end

--- Makes a storage keep a tensor, unless its bytes are kept already. So a loop that imports the same memory
--- again and again does not pile tensors up.
---@param storage luacl.Storage
---@param tensor luacl.Tensor
---@param base integer where the tensor's buffer starts in the storage
local function keep(storage, tensor, base)
  tensor.start = base + tensor.start
  local is_kept = not storage.tensors
  for _, other in ipairs(storage.tensors or {}) do
    is_kept = is_kept
      or other.start <= tensor.start and tensor.start + tensor.bytes <= other.start + other.bytes
  end
  if is_kept then
    tensor.buffer:release()
  else
    table.insert(storage.tensors, tensor)
  end
end

--- A storage with a copy of the bytes that a tensor spans, and where the tensor's buffer would start in it.
---@param tensor luacl.Tensor
---@param stream luacl.Stream
---@return luacl.Storage
---@return integer base
local function copy_span(tensor, stream)
  local known, base = Storage.find(tensor.buffer)
  local source = known or { buffer = tensor.buffer, bytes = tensor.buffer.size }
  local copy = Storage.new(stream, DType.named.uchar, Shape.unchecked { tensor.bytes })
  Storage.sync(source, stream, false)
  stream:copy(DType.named.uchar, source, (known and base or 0) + tensor.start, copy, 0, tensor.bytes)
  stream.queue:finish()
  tensor.buffer:release()
  return copy, -tensor.start
end

--- A view of a tensor on a device. All Arrays over one buffer get one storage, which is how a write sees
--- that they overlap.
---@param tensor luacl.Tensor
---@param stream luacl.Stream
---@param shape luacl.Shape
---@param must_copy boolean
---@return luacl.View
local function view_buffer(tensor, stream, shape, must_copy)
  local dtype = DType.of(IMPORT, tensor.type)
  stream:check_supports(IMPORT, dtype)
  local storage, base
  if must_copy then
    storage, base = copy_span(tensor, stream)
  else
    storage, base = Storage.of_buffer(IMPORT, stream, tensor.buffer)
    keep(storage, tensor, base)
  end
  local whole = { stream = stream, dtype = dtype, storage = storage }
  local view = View.of(
    whole --[[@as luacl.View]],
    shape,
    math.floor((base + tensor.offset) / dtype.size),
    tensor.strides
  )
  return must_copy and eval.packed(view, true) or view
end

---@param reason string
local function refuse_copy(reason)
  check.fail(IMPORT, "the option copy is false, but the tensor cannot be shared: %s", reason)
end

--- A view of a tensor, as the options ask.
---@param tensor luacl.Tensor
---@param stream luacl.Stream
---@param options table<string, any>
---@return luacl.View
local function view_tensor(tensor, stream, options)
  if not tensor.shape[1] then
    tensor.shape, tensor.strides = { 1 }, { 1 }
  end
  local shape = Shape.new(IMPORT, tensor.shape)
  if tensor.host then
    if options.copy == false and shape.size > 0 then
      refuse_copy "it is in the CPU's memory, and an Array is on an OpenCL device"
    end
    local view = create.from_host(IMPORT, stream, tensor.host, shape)
    tensor.host:release()
    return view
  end
  local home = stream_for(tensor, stream)
  local must_move = options.device ~= nil and home ~= stream
  local obstacle = tensor.obstacle
    or must_move and "it is in another context, or on another queue, than the option device names"
  if obstacle and options.copy == false then
    refuse_copy(obstacle)
  end
  local view = view_buffer(tensor, home, shape, obstacle and true or options.copy)
  return must_move and transfer.to(IMPORT, view, stream) or view
end

---@param pointer any a managed tensor, or an Array
---@param options? { copy?: boolean, device?: any, legacy?: boolean }
---@return luacl.Array
function dlpack.from_dlpack(pointer, options)
  options = check.options(IMPORT, options, { copy = "boolean", device = "any", legacy = "boolean" })
  check_not_tracing(IMPORT)
  local stream = options.device ~= nil and Stream.at(IMPORT, options.device) or Stream.default(IMPORT)
  local is_array = handle.peek(pointer) ~= nil
  pointer = is_array and dlpack.to_dlpack(pointer, { legacy = options.legacy }) or pointer
  local tensor = check.naming(IMPORT, internal.import_tensor, pointer, options.legacy)
  local ok, view = pcall(view_tensor, tensor, stream, options)
  if not ok then
    (tensor.host or tensor.buffer):release()
    error(view, 0)
  end
  return handle.wrap(view)
end

return dlpack
