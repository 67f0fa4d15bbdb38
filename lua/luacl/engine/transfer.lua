--- Moves data between Arrays and the host, and between queues.

local check = require "luacl.base.check"
local core = require "luacl.core"
local Stream = require "luacl.engine.stream"
local eval = require "luacl.engine.eval"
local Storage = require "luacl.engine.storage"

local internal = core.internal

local transfer = {}

--- Calls a transfer of the core's, whose errors name no function, and names `caller` in them.
---@param caller? string
---@param fn function
---@param ... any
---@return any
local function call_as(caller, fn, ...)
  if not caller then
    return fn(...)
  end
  local ok, result = pcall(fn, ...)
  if ok then
    return result
  end
  local message = type(result) == "string"
    and result:match "%[CL_[%u_]+%]$"
    and result:gsub("^.-:%d+: ", "", 1)
  if message then
    check.fail(caller, "%s", message)
  end
  error(result, 0)
end

--- Fills the new `view` from `host`, which the caller may go on to change.
---@param view luacl.View
---@param host any
---@param given? boolean whether nobody else has the Host, so that there is no need to wait for the copy
---@param caller? string the function to name in errors, for a Host of the user's
---@return luacl.View
function transfer.upload(view, host, given, caller)
  if given then
    internal.upload(view.stream.queue, view.storage.buffer, host)
  else
    call_as(caller, internal.write, view.stream.queue, view.storage.buffer, host, { event = false })
  end
  return view
end

--- Reads all of `view` into `host`. With `async` it does not wait, and returns the Event.
---@param view luacl.View
---@param host any
---@param async? boolean
---@param caller? string the function to name in errors, for a Host of the user's
---@return any
function transfer.download(view, host, async, caller)
  local source, bytes = eval.packed(view), view.dtype.size
  local offset = view.shape.size > 0 and source.offset * bytes or 0
  local options = { offset = offset, async = async, event = async or false }
  return (call_as(caller, internal.read, view.stream.queue, source.storage.buffer, host, options))
end

--- The element at `offset` of a view's storage, as a Lua value.
---@param view luacl.View
---@param offset integer
---@return any
function transfer.read_element(view, offset)
  local stream, storage = view.stream, eval.view(view)
  local host = Stream.scratch(stream, view.dtype)
  Storage.sync(storage, stream, false)
  internal.read(stream.queue, storage.buffer, host, { offset = offset * view.dtype.size, event = false })
  return host[1]
end

---@param a luacl.Stream
---@param b luacl.Stream
---@return boolean
local function share_context(a, b)
  return a.queue.context == b.queue.context
end

--- A copy of `view` on the queue of `stream`, in any context.
---@param caller string
---@param view luacl.View
---@param stream luacl.Stream
---@return luacl.View
function transfer.to(caller, view, stream)
  Stream.check_supports(caller, stream, view.dtype)
  if not share_context(view.stream, stream) then
    local host = core.host(view.dtype.type, view.shape.size)
    transfer.download(view, host)
    return transfer.upload(eval.allocate(stream, view.dtype, view.shape), host, true)
  end
  local source, copy, bytes =
    eval.packed(view), eval.allocate(stream, view.dtype, view.shape), view.dtype.size
  if view.shape.size > 0 then
    local done = Storage.lend(source.storage, view.stream, stream.queue, false)
    local size = view.shape.size * bytes
    internal.copy(stream.queue, source.storage.buffer, source.offset * bytes, copy.storage.buffer, 0, size)
    done()
  end
  return copy
end

--- `view` where commands of `stream` can read it. Only `:to` crosses contexts.
---@param caller string
---@param view luacl.View
---@param stream luacl.Stream
---@return luacl.View
function transfer.near(caller, view, stream)
  if view.stream == stream then
    return view
  elseif not share_context(view.stream, stream) then
    local format =
      "the Arrays are in different contexts, on %s and on %s; move one with :to [CL_INVALID_CONTEXT]"
    check.fail(caller, format, stream.device_name, view.stream.device_name)
  end
  return transfer.to(caller, view, stream)
end

return transfer
