--- Computes expressions.

local fills_at_once = require("luacl.core").internal.fills_at_once
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local launch_elementwise = require("luacl.engine.elementwise").launch
local linearize = require "luacl.graph.linearize"
local single_step = require "luacl.engine.single_step"

local eval = {}

--- Lists the nodes under `root`, after storing the steps among them that have been computed often enough.
---@param stream luacl.Stream
---@param root luacl.Node
---@param stores? boolean whether the root is about to be stored
---@return luacl.Linearized
function eval.linearize(stream, root, stores)
  local linear = linearize.start(root, stream.cache.expressions, stores)
  while linear.overdue do
    local overdue = linear.overdue ---@cast overdue luacl.Node
    linearize.finish(false)
    if overdue.shape.size <= stream.max_allocation / overdue.dtype.size then
      eval.node(stream, overdue)
    else
      overdue.runs = -math.huge
    end
    linear = linearize.start(root, stream.cache.expressions, stores)
  end
  return linear
end

--- Computes `root` into `output`, broadcast to its shape. No leaf may overlap the output.
---@param stream luacl.Stream
---@param root luacl.Node
---@param output luacl.View|luacl.Node
---@param atomic? boolean whether it must take one command, as the output holds an Array's values
function eval.into(stream, root, output, atomic)
  local size, bytes = output.shape.size, root.dtype.size
  if size == 0 then
    return
  elseif stream.trace then
    return stream.trace:assign(output, root)
  end
  local same_size = root.shape == nil or root.shape.size == size
  local packed = Shape.is_packed(output.shape, output.strides)
  if packed and same_size and root.storage and Shape.is_packed(root.shape, root.strides) then
    stream:copy(root.dtype, root.storage, root.offset, output.storage, output.offset, size)
  elseif
    packed
    and root.value
    and (not atomic or fills_at_once(bytes, output.offset * bytes, size * bytes))
  then
    stream:fill(output, root.dtype.type(root.value))
  else
    local linear = eval.linearize(stream, root)
    launch_elementwise(stream, linear, output, packed and same_size and output.offset == 0)
    linearize.finish(true)
  end
end

local fresh = { offset = 0 }

--- Computes all the results of a call, or of `Node.TOGETHER`, in one kernel, each into storage of its own.
---@param stream luacl.Stream
---@param call luacl.Node
function eval.results(stream, call)
  local shape, results, storages = call.shape, assert(call.siblings), {}
  for number, result in ipairs(results) do
    storages[number] = Storage.new(stream, result.dtype, shape)
  end
  if shape.size > 0 then
    local linear = eval.linearize(stream, call, true)
    local output =
      { storage = storages[1], dtype = results[1].dtype, shape = shape, offset = 0, strides = shape.strides }
    launch_elementwise(stream, linear, output, true, storages)
    linearize.finish(true)
  end
  for number, result in ipairs(results) do
    -- An error may have stopped an earlier try in this loop.
    if result.op then
      Node.store(result, storages[number])
    end
  end
end

--- Computes a step into storage of its own.
---@param stream luacl.Stream
---@param root luacl.Node
function eval.node(stream, root)
  if root.siblings then
    eval.results(stream, root.a or root)
    return
  end
  local shape = root.shape
  local storage = Storage.new(stream, root.dtype, shape)
  if shape.size > 0 then
    local linear = eval.linearize(stream, root, true)
    fresh.storage, fresh.dtype, fresh.shape, fresh.strides = storage, root.dtype, shape, shape.strides
    launch_elementwise(stream, linear, fresh, true)
    fresh.storage = false
    linearize.finish(true)
  end
  Node.store(root, storage)
end

--- Makes sure that `view` has storage.
---@param view luacl.View
---@return luacl.Storage
function eval.view(view)
  if view.op and not view.storage then
    single_step.run(view)
  elseif not view.storage then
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

--- Frees `view` if it is a copy that was made from `original`, as by `eval.packed`.
---@param view luacl.View
---@param original luacl.Operand
function eval.release_copy(view, original)
  if type(original) ~= "table" or view.storage ~= original.storage then
    view.storage.buffer:release()
  end
end

return eval
