--- Hands Arrays' memory to users' kernels, and to users.

local check = require "luacl.check"
local internal = require("luacl.core").internal
local node = require "luacl.array.node"
local run = require "luacl.array.run"
local shape = require "luacl.array.shape"
local storage = require "luacl.array.storage"
local view = require "luacl.array.view"

local share = {}

--- Answers `__cl_arg`: the Buffer, its type, the Array's queue, and what to do after the launch.
---@param source luacl.View
---@param writes boolean
---@param queue any the launch's, if it has one yet
---@return any buffer
---@return any type
---@return any queue
---@return fun()? after
function share.argument(source, writes, queue)
  local at = source.home
  local foreign = queue and select(2, internal.private(queue)) ~= at.key
  if foreign and queue.context ~= at.queue.context then
    local format = "the Array is in another context, on %s; move it with :to [CL_INVALID_CONTEXT]"
    check.fail("kernel argument", format, at.device_name)
  end
  local packed = run.packed(source, true)
  local held = packed.storage ---@cast held luacl.Storage
  if writes and packed == source then
    run.detach(source)
    if not foreign then
      storage.sync(held, at, true)
    end
  end
  local done = foreign and storage.lend(held, at, queue, writes)
  -- The function also keeps a packed copy out of the pool until the launch.
  local after = (done or packed ~= source)
    and function()
      if done then
        done()
      end
      if writes and packed ~= source then
        storage.sync(held, at, false)
        run.assign(source, node.leaf(packed))
      end
    end
  return held.buffer, source.element.type, at.queue, after or nil
end

--- The Buffer under a view. The user may write to it at any time, so no expression may wait to read it.
---@param source luacl.View
---@return any
function share.buffer(source)
  local held = run.view(source)
  if not held.exposed then
    run.detach(view.of(source, shape.unchecked { held.size }, 0, { 1 }))
    held.exposed = true
  end
  storage.sync(held, source.home, true)
  return internal.public(held.buffer)
end

return share
