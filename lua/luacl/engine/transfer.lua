--- Moves data between Arrays and the host, and between queues.

local Storage = require "luacl.engine.storage"
local check = require "luacl.base.check"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"

local transfer = {}

--- Fills the new `view` from `host`.
---@param view luacl.View
---@param host any
---@param caller? string for a Host that the user has and may go on to change, the function to name in errors
---@return luacl.View
function transfer.upload(view, host, caller)
  view.stream:upload(view.storage, host, caller)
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
  return view.stream:download(source.storage, offset, host, async, caller)
end

--- The element at `offset` of a view's storage, as a Lua value.
---@param view luacl.View
---@param offset integer
---@return any
function transfer.read_element(view, offset)
  local stream, storage = view.stream, eval.view(view)
  local host = stream:element_host(view.dtype)
  Storage.sync(storage, stream, false)
  stream:download(storage, offset * view.dtype.size, host)
  return host[1]
end

--- As `read_element`, for the user. In a trace it is a traced number.
---@param view luacl.View
---@param offset integer
---@return any
function transfer.element(view, offset)
  return view.stream.trace and view.stream.trace:element(view, offset) or transfer.read_element(view, offset)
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
  stream:check_supports(caller, view.dtype)
  for _, each in ipairs { view.stream, stream } do
    if each.trace then
      each.trace:check_open()
    end
  end
  if not share_context(view.stream, stream) then
    local host = core.host(view.dtype.type, view.shape.size)
    transfer.download(view, host)
    return transfer.upload(eval.allocate(stream, view.dtype, view.shape), host)
  end
  local source, copy = eval.packed(view), eval.allocate(stream, view.dtype, view.shape)
  if view.shape.size > 0 then
    local done = Storage.lend(source.storage, view.stream, stream.queue, false)
    stream:copy(view.dtype, source.storage, source.offset, copy.storage, 0, view.shape.size)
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
