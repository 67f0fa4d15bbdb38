--- Enqueues the kernels of one product.

local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local dimensions = require "luacl.codegen.matmul.dimensions"
local eval = require "luacl.engine.eval"
local generator = require "luacl.codegen.matmul"
local plan_matmul = require "luacl.codegen.matmul.plan"
local reduce = require "luacl.engine.reduce"
local reducers = require "luacl.graph.reducers"

--- Moves the right factor to scratch memory, in which its lines run along memory and start aligned.
---@param stream luacl.Stream
---@param dtype luacl.DType
---@param dims luacl.MatmulDimensions
---@param lanes integer
local function repack(stream, dtype, dims, lanes)
  local b, axes = dims.b, #dims.batch
  local shape, strides = {}, {}
  for axis = 1, axes do
    strides[axis] = b.batch_strides[axes + 1 - axis]
    shape[axis] = strides[axis] == 0 and 1 or dims.batch[axes + 1 - axis]
  end
  shape[axes + 1], shape[axes + 2] = b.lines, dims.depth
  strides[axes + 1], strides[axes + 2] = b.line_stride, b.depth_stride
  local padded = Shape.copy(shape)
  padded[axes + 2] = dims.depth + -dims.depth % lanes
  local copy = eval.allocate(stream, dtype, Shape.unchecked(padded))
  copy.shape = Shape.unchecked(shape)
  local from =
    { dtype = dtype, shape = copy.shape, storage = b.storage, offset = b.offset, strides = strides }
  eval.into(stream, Node.leaf(from), copy)
  b.storage, b.offset = copy.storage, 0
  b.line_stride, b.depth_stride = copy.strides[axes + 1], 1
  for axis = 1, axes do
    b.batch_strides[axis] = b.batch_strides[axis] == 0 and 0 or copy.strides[axes + 1 - axis]
  end
end

--- The elements, in any shape, of the product of two stored views of one type. Neither is empty.
---@param left luacl.View
---@param right luacl.View
---@param shape luacl.Shape of the result
---@param batch luacl.Shape
---@return luacl.View
return function(left, right, shape, batch)
  local stream, dtype = left.stream, left.dtype
  if stream.is_trace then
    return stream:multiply(left, right, shape, batch)
  end
  local dims = dimensions.of(left, right, batch)
  local plan = plan_matmul(dims, stream.target, dtype)
  local kernel = stream:kernels(generator.generate, plan.spec).matmul
  local parts = math.ceil(dims.depth / plan.chunk)
  local result = eval.allocate(stream, dtype, parts > 1 and Shape.unchecked { parts, shape.size } or shape)
  if plan.repacks then
    repack(stream, dtype, dims, plan.spec.lanes)
  end
  local arguments = generator.arguments(dims, plan)
  arguments.out, arguments.a, arguments.b =
    result.storage.buffer, dims.a.storage.buffer, dims.b.storage.buffer
  stream:launch(kernel, arguments)
  if plan.repacks then
    dims.b.storage.buffer:release()
  end
  return parts > 1 and reduce.rest(reducers.sum, result, 1) or result
end
