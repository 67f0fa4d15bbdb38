--- Moves data between Arrays and the host, and between queues.

local check = require "luacl.base.check"
local core = require "luacl.core"
local home = require "luacl.engine.stream"
local run = require "luacl.engine.eval"
local storage = require "luacl.engine.storage"

local internal = core.internal

local move = {}

--- Calls a transfer of the core's, whose errors name no function, and names `what` in them.
---@param what? string
---@param fn function
---@param ... any
---@return any
local function transfer(what, fn, ...)
  if not what then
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
    check.fail(what, "%s", message)
  end
  error(result, 0)
end

--- Fills the new `view` from `host`, which the caller may go on to change.
---@param view luacl.View
---@param host any
---@param given? boolean whether nobody else has the Host, so that there is no need to wait for the copy
---@param what? string the function to name in errors, for a Host of the user's
---@return luacl.View
function move.upload(view, host, given, what)
  if given then
    internal.upload(view.home.queue, view.storage.buffer, host)
  else
    transfer(what, internal.write, view.home.queue, view.storage.buffer, host, { event = false })
  end
  return view
end

--- Reads all of `view` into `host`. With `async` it does not wait, and returns the Event.
---@param view luacl.View
---@param host any
---@param async? boolean
---@param what? string the function to name in errors, for a Host of the user's
---@return any
function move.download(view, host, async, what)
  local source, bytes = run.packed(view), view.element.size
  local offset = view.shape.size > 0 and source.offset * bytes or 0
  local options = { offset = offset, async = async, event = async or false }
  return (transfer(what, internal.read, view.home.queue, source.storage.buffer, host, options))
end

--- The element at `offset` of a view's storage, as a Lua value.
---@param view luacl.View
---@param offset integer
---@return any
function move.element(view, offset)
  local at, held = view.home, run.view(view)
  local host = home.scratch(at, view.element)
  storage.sync(held, at, false)
  internal.read(at.queue, held.buffer, host, { offset = offset * view.element.size, event = false })
  return host[1]
end

---@param a luacl.Home
---@param b luacl.Home
---@return boolean
local function share_context(a, b)
  return a.queue.context == b.queue.context
end

--- A copy of `view` on the queue of `at`, in any context.
---@param what string
---@param view luacl.View
---@param at luacl.Home
---@return luacl.View
function move.to(what, view, at)
  home.check_supports(what, at, view.element)
  if not share_context(view.home, at) then
    local host = core.host(view.element.type, view.shape.size)
    move.download(view, host)
    return move.upload(run.allocate(at, view.element, view.shape), host, true)
  end
  local source, copy, bytes = run.packed(view), run.allocate(at, view.element, view.shape), view.element.size
  if view.shape.size > 0 then
    local done = storage.lend(source.storage, view.home, at.queue, false)
    local size = view.shape.size * bytes
    internal.copy(at.queue, source.storage.buffer, source.offset * bytes, copy.storage.buffer, 0, size)
    done()
  end
  return copy
end

--- `view` where commands of `at` can read it. Only `:to` crosses contexts.
---@param what string
---@param view luacl.View
---@param at luacl.Home
---@return luacl.View
function move.near(what, view, at)
  if view.home == at then
    return view
  elseif not share_context(view.home, at) then
    local format =
      "the Arrays are in different contexts, on %s and on %s; move one with :to [CL_INVALID_CONTEXT]"
    check.fail(what, format, at.device_name, view.home.device_name)
  end
  return move.to(what, view, at)
end

return move
