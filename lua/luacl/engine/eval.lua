--- Computes expressions.

local internal = require("luacl.core").internal
local launch = require "luacl.engine.elementwise"
local Node = require "luacl.graph.node"
local fast_path = require "luacl.engine.binary_fast_path"
local linearize = require "luacl.graph.linearize"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"

local eval = {}

--- Walks `root`, after storing the steps under it that have been computed often enough.
---@param stream luacl.Stream
---@param root luacl.Node
---@param stores? boolean whether the root is about to be stored
---@return luacl.Walk
function eval.walk(stream, root, stores)
  local walk = linearize.walk(root, stream.forms, stores)
  while walk.overdue do
    local overdue = walk.overdue ---@cast overdue luacl.Node
    linearize.done(false)
    if overdue.shape.size <= stream.max_allocation / overdue.dtype.size then
      eval.node(stream, overdue)
    else
      overdue.runs = -math.huge
    end
    walk = linearize.walk(root, stream.forms, stores)
  end
  return walk
end

--- Computes `root` into `output`, broadcast to its shape. No leaf may overlap the target.
---@param stream luacl.Stream
---@param root luacl.Node
---@param output luacl.View|luacl.Node
---@param atomic? boolean whether it must take one command, as the target holds an Array's values
function eval.into(stream, root, output, atomic)
  local shape, bytes = output.shape, root.dtype.size
  if shape.size == 0 then
    return
  end
  local same_size = root.shape == nil or root.shape.size == shape.size
  local packed = Shape.is_packed(shape, output.strides)
  local buffer, offset, size = output.storage.buffer, output.offset * bytes, shape.size * bytes
  if packed and same_size and root.storage and Shape.is_packed(root.shape, root.strides) then
    internal.copy(stream.queue, root.storage.buffer, root.offset * bytes, buffer, offset, size)
  elseif packed and root.value and (not atomic or internal.fills_at_once(bytes, offset, size)) then
    internal.fill(stream.queue, buffer, root.dtype.type(root.value), offset, size)
  else
    local walk = eval.walk(stream, root)
    launch.elementwise(stream, walk, output, packed and same_size and output.offset == 0)
    linearize.done(true)
  end
end

local fresh = { offset = 0 }

--- Computes a step into storage of its own.
---@param stream luacl.Stream
---@param root luacl.Node
function eval.node(stream, root)
  local shape = root.shape
  local storage = Storage.new(stream, root.dtype, shape)
  if shape.size > 0 then
    local walk = eval.walk(stream, root, true)
    fresh.storage, fresh.shape, fresh.strides = storage, shape, shape.strides
    launch.elementwise(stream, walk, fresh, true)
    fresh.storage = false
    linearize.done(true)
  end
  Node.store(root, storage)
end

--- Makes sure that `view` has storage.
---@param view luacl.View
---@return luacl.Storage
function eval.view(view)
  if view.op and not fast_path.run(view) then
    fast_path.expand(view)
  end
  if not view.storage then
    local root = view.node ---@cast root luacl.Node
    if root.op then
      eval.node(view.stream, root)
    end
    view.offset, view.strides = root.offset, root.strides
    view.storage = root.storage
  end
  return view.storage
end

--- A view of new storage, whose contents are undefined.
---@param stream luacl.Stream
---@param dtype luacl.DType
---@param shape luacl.Shape
---@return luacl.View
function eval.allocate(stream, dtype, shape)
  local storage = Storage.new(stream, dtype, shape)
  return {
    stream = stream,
    dtype = dtype,
    shape = shape,
    storage = storage,
    offset = 0,
    strides = shape.strides,
  }
end

--- The value of `root`, broadcast to `shape`, in new storage. The node stays as it is.
---@param stream luacl.Stream
---@param root luacl.Node
---@param shape luacl.Shape
---@return luacl.View
function eval.aside(stream, root, shape)
  local values = eval.allocate(stream, root.dtype, shape)
  eval.into(stream, root, values)
  return values
end

--- `view` if its elements lie side by side in order, else a copy in which they do, ready to be read.
---@param view luacl.View
---@param whole? boolean whether they must also be all of their storage
---@return luacl.View
function eval.packed(view, whole)
  Storage.sync(eval.view(view), view.stream, false)
  if whole and Node.is_whole(view) or not whole and Shape.is_packed(view.shape, view.strides) then
    return view
  end
  return eval.aside(view.stream, Node.leaf(view), view.shape)
end

return eval
