--- Arrays that are one operation on stored Arrays and numbers, as most are in code that computes as it goes.
---
--- Such an Array only notes its operands, and gets a node if more is done with it. Its launch is found by
--- those operands alone, with no expression to list.

local Storage = require "luacl.engine.storage"
local elementwise = require "luacl.engine.elementwise"
local linearize = require "luacl.graph.linearize"
local prepared = require "luacl.engine.prepared"

local single_step = {}

--- The view of `op` on one or two operands, which are protected leaves or constants.
---@param stream luacl.Stream
---@param op luacl.Primitive
---@param dtype luacl.DType that of the result, and of the operands
---@param shape luacl.Shape which is not empty
---@param a luacl.Node
---@param b? luacl.Node
---@return luacl.View
function single_step.view(stream, op, dtype, shape, a, b)
  -- Every field that computing sets is here already, so that the table never grows.
  return {
    stream = stream,
    dtype = dtype,
    shape = shape,
    op = op,
    a = a,
    b = b,
    storage = nil,
    offset = 0,
    strides = shape.strides,
  }
end

--- The node for such a view.
---@param view luacl.View
---@return luacl.Node
function single_step.node(view)
  local op, dtype, shape, a, b = view.op, view.dtype, view.shape, view.a, view.b
  return { op = op, dtype = dtype, shape = shape, a = a, b = b, weight = 3, leaves = 2, visit = 0, slot = 0 }
end

---@param launch luacl.Prepared
---@param view luacl.View
local function prepare(launch, view)
  local linear = linearize.start(single_step.node(view), view.stream.cache.expressions, true)
  elementwise.prepare(launch, view.stream, linear, view, true)
  linearize.finish(false)
end

--- Computes such a view.
---@param view luacl.View
function single_step.run(view)
  local stream, dtype, shape, a, b = view.stream, view.dtype, view.shape, view.a, view.b
  local storage = Storage.new(stream, dtype, shape)
  ---@cast a -?
  b = b ~= a and b or nil
  local launch = prepared.of_pair(stream, view.op, dtype, shape, a, b)
  if not launch.kernel then
    prepare(launch, view)
  end
  local arguments = launch.arguments
  if a.value then
    ---@cast b -?
    a, b = b, a
  end
  arguments.out, arguments.in1, arguments.offset2 = storage.buffer, a.storage.buffer, a.offset
  if b and b.value then
    arguments.k1 = b.value
  elseif b then
    arguments.in2, arguments.offset3 = b.storage.buffer, b.offset
  end
  stream:launch(launch.kernel, arguments)
  view.storage = storage
  view.op = nil
  view.a, view.b = nil, nil
end

return single_step
