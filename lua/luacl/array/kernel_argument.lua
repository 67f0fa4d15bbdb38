--- Hands Arrays' memory to users' kernels, and to users.

local check = require "luacl.base.check"
local internal = require("luacl.core").internal
local node = require "luacl.graph.node"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local storage = require "luacl.engine.storage"
local view = require "luacl.engine.view"
local write = require "luacl.engine.write"

local share = {}

--- The packed copies made for the coming launch, and the view that each stands for.
---@type table<luacl.View, luacl.View>
local copies = setmetatable({}, { __mode = "k" })

--- `source` as all of a buffer. Equal views share one copy, or writing back one would undo the other.
---@param source luacl.View
---@return luacl.View
local function pack(source)
  for copy, other in pairs(copies) do
    if
      other.storage == source.storage
      and other.offset == source.offset
      and shape.equal(other.shape, source.shape)
      and shape.equal(other.strides, source.strides)
    then
      -- It is stale if a launch that failed left it here.
      storage.sync(source.storage, source.home, false)
      run.into(source.home, node.leaf(source), copy)
      return copy
    end
  end
  local packed = run.packed(source, true)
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
function share.argument(source, writes, queue)
  local at = source.home
  local foreign = queue and select(2, internal.private(queue)) ~= at.key
  if foreign and queue.context ~= at.queue.context then
    local format = "the Array is in another context, on %s; move it with :to [CL_INVALID_CONTEXT]"
    check.fail("kernel argument", format, at.device_name)
  end
  local packed = pack(source)
  local held = packed.storage ---@cast held luacl.Storage
  if writes and packed == source then
    write.detach(source)
    if not foreign then
      storage.sync(held, at, true)
    end
  end
  local done = foreign and storage.lend(held, at, queue, writes)
  -- The function also keeps a packed copy out of the pool until the launch.
  local after = (done or packed ~= source)
    and function()
      copies[packed] = nil
      if done then
        done()
      end
      if writes and packed ~= source then
        storage.sync(held, at, false)
        write.assign(source, node.leaf(packed))
      end
    end
  return held.buffer, source.element.type, at.queue, after or nil
end

--- The Buffer under a view. The user may write to it at any time, so no expression may wait to read it.
---@param source luacl.View
---@return any
function share.buffer(source)
  local held = run.view(source)
  local buffer = internal.public(held.buffer)
  if not held.exposed then
    write.detach(view.of(source, shape.unchecked { held.size }, 0, { 1 }))
    held.exposed = true
  end
  storage.sync(held, source.home, true)
  return buffer
end

return share
