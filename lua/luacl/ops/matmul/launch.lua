--- Enqueues the kernels of one product.

local Kernel = require "luacl.codegen.kernel"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local dimensions = require "luacl.codegen.matmul.dimensions"
local eval = require "luacl.engine.eval"
local generator = require "luacl.codegen.matmul"
local merge = require "luacl.base.merge"
local plan_matmul = require "luacl.codegen.matmul.plan"
local prepared = require "luacl.engine.prepared"
local reduce = require "luacl.engine.reduce"
local reducers = require "luacl.graph.reducers"

--- How a factor is read, and the shape of the memory that it is copied to.
---@alias luacl.Repacking { shape: luacl.Shape, strides: integer[], padded: luacl.Shape }

--- Lays the right factor out anew, so that its lines run along memory and start aligned.
---@param dims luacl.MatmulDimensions
---@param lanes integer
---@return luacl.Repacking
local function plan_repacking(dims, lanes)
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
  padded = Shape.unchecked(padded)
  b.line_stride, b.depth_stride = padded.strides[axes + 1], 1
  for axis = 1, axes do
    b.batch_strides[axis] = b.batch_strides[axis] == 0 and 0 or padded.strides[axes + 1 - axis]
  end
  return { shape = Shape.unchecked(shape), strides = strides, padded = padded }
end

---@param factor luacl.View
---@param repacking luacl.Repacking
---@return luacl.View copy
local function repack(factor, repacking)
  local copy = eval.allocate(factor.stream, factor.dtype, repacking.padded)
  copy.shape = repacking.shape
  eval.into(
    factor.stream,
    Node.leaf(View.of(factor, repacking.shape, factor.offset, repacking.strides)),
    copy
  )
  return copy
end

--- Works out a product. The launch gets the `shape` of its parts, and is told if its factors are `swapped`.
---@param launch luacl.Prepared
---@param left luacl.View
---@param right luacl.View
---@param shape luacl.Shape
---@param batch luacl.Shape
local function prepare(launch, left, right, shape, batch)
  local stream, dims = left.stream, dimensions.of(left, right, batch)
  local first = dims.a
  local plan = plan_matmul(dims, stream.target, left.dtype)
  local kernel = stream:kernels(generator.generate, plan.spec).matmul
  launch.parts, launch.swapped = math.ceil(dims.depth / plan.chunk), dims.a ~= first
  launch.shape = launch.parts > 1 and Shape.unchecked { launch.parts, shape.size } or shape
  launch.repacking = plan.repacks and plan_repacking(dims, plan.spec.lanes)
  local arguments = generator.arguments(dims, plan)
  -- The arguments keep no buffer alive, and so no list either.
  launch.lists = { arguments.batch, arguments.a_leaps, arguments.b_leaps }
  prepared.keep(launch, stream, kernel, merge(Kernel.reusable_arguments(), arguments))
end

--- The elements, in any shape, of the product of two stored views of one type. Neither is empty.
---@param left luacl.View
---@param right luacl.View
---@param shape luacl.Shape of the result
---@param batch luacl.Shape
---@return luacl.View
return function(left, right, shape, batch)
  local stream, dtype = left.stream, left.dtype
  if stream.trace then
    return stream.trace:multiply(left, right, shape, batch)
  end
  local launch = prepared.of_pair(stream, generator, dtype, shape, left, right)
  if not launch.kernel then
    prepare(launch, left, right, shape, batch)
  end
  local result, a, b = eval.allocate(stream, dtype, launch.shape), left, right
  if launch.swapped then
    a, b = b, a
  end
  b = launch.repacking and repack(b, launch.repacking) or b
  local arguments = launch.arguments
  arguments.out, arguments.a, arguments.b = result.storage.buffer, a.storage.buffer, b.storage.buffer
  arguments.a_first, arguments.b_first = a.offset, b.offset
  stream:launch(launch.kernel, arguments)
  if launch.repacking then
    b.storage.buffer:release()
  end
  return launch.parts > 1 and reduce.rest(reducers.sum, result, 1) or result
end
