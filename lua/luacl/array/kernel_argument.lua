--- Hands Arrays' memory to users' kernels, and to users.

local check = require "luacl.base.check"
local pairs = require "luacl.base.pairs"
local internal = require("luacl.core").internal
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local eval = require "luacl.engine.eval"
local write = require "luacl.engine.write"

local kernel_argument = {}

--- The packed copies made for the coming launch, and the view that each stands for.
---@type table<luacl.View, luacl.View>
local copies = setmetatable({}, { __mode = "k" })

--- `source` as all of a buffer. Equal views share one copy, or writing back one would undo the other.
---@param source luacl.View
---@param writes boolean
---@return luacl.View
local function pack(source, writes)
  for copy, other in pairs(copies) do
    if
      other.storage == source.storage
      and other.dtype == source.dtype
      and other.offset == source.offset
      and Shape.equal(other.shape, source.shape)
      and Shape.equal(other.strides, source.strides)
    then
      -- It is stale if a launch that failed left it here.
      Storage.sync(source.storage, source.stream, false)
      eval.into(source.stream, Node.leaf(source), copy)
      return copy
    end
  end
  local packed
  if
    writes
    and not source.stream.trace
    and internal.is_undefined(eval.view(source).buffer)
    and not Node.is_whole(source)
  then
    -- A copy would count as values, and hide that the kernel was cancelled.
    packed = eval.allocate(source.stream, source.dtype, source.shape)
    internal.leave_undefined(packed.storage.buffer)
  else
    packed = eval.packed(source, true)
  end
  if packed ~= source then
    copies[packed] = source
  end
  return packed
end

--- Answers `__cl_arg`: the Buffer, its type, the Array's queue, and what to do after the launch.
---@param source luacl.View
---@param writes boolean
---@param queue any the launch's, if it has one yet
---@return any buffer
---@return any type
---@return any queue
---@return fun()? after
function kernel_argument.argument(source, writes, queue)
  local stream = source.stream
  if stream.lower then
    return (stream --[[@as luacl.Tape]]):kernel_argument(kernel_argument.argument, source, writes, queue)
  end
  local foreign = queue and select(2, internal.private(queue)) ~= stream.key
  if foreign and queue.context ~= stream.queue.context then
    local format = "the Array is in another context, on %s; move it with :to [CL_INVALID_CONTEXT]"
    check.fail("kernel argument", format, stream.device_name)
  end
  local packed = pack(source, writes)
  local storage = packed.storage ---@cast storage luacl.Storage
  if writes and packed == source then
    write.detach(source)
    if not foreign then
      Storage.sync(storage, stream, true)
    end
  end
  local done = foreign and Storage.lend(storage, stream, queue, writes)
  -- The function also keeps a packed copy out of the pool until the launch.
  local after = (done or packed ~= source)
    and function()
      copies[packed] = nil
      if done then
        done()
      end
      if writes and packed ~= source then
        Storage.sync(storage, stream, false)
        write.assign(source, Node.leaf(packed))
      end
    end
  return storage.buffer, source.dtype.type, stream.queue, after or nil
end

--- The Buffer under a view. The user may write to it at any time, so no expression may wait to read it.
---@param source luacl.View
---@return any
function kernel_argument.buffer(source)
  if source.stream.trace then
    check.fail(
      source.stream.lower and "cl.grad" or "cl.compile",
      "an Array has no Buffer while a function is traced; pass the Array itself to a kernel"
    )
  end
  local storage = eval.view(source)
  local buffer = internal.public(storage.buffer)
  if not storage.escaped then
    write.prepare_all(source.stream, storage)
    Storage.escape(storage, source.stream)
  end
  Storage.sync(storage, source.stream, true)
  return buffer
end

--- Answers `__cl_buffer`: the Buffer that `queue` is to acquire or release for an Array.
---@param source luacl.View
---@param queue any
---@return any
function kernel_argument.external_buffer(source, queue)
  if source.stream.trace then
    check.fail(
      "Array",
      "a traced function cannot acquire or release memory; do that before or after the call"
    )
  elseif select(2, internal.private(queue)) ~= source.stream.key then
    check.fail("Array", "its memory is acquired and released on its own queue, array.queue")
  end
  return kernel_argument.buffer(source)
end

return kernel_argument
