--- Enqueues the kernels of one product.

local Kernel = require "luacl.codegen.kernel"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local dimensions = require "luacl.codegen.matmul.dimensions"
local eval = require "luacl.engine.eval"
local generator = require "luacl.codegen.matmul"
local lazy = require "luacl.engine.lazy"
local merge = require "luacl.base.merge"
local plan_matmul = require "luacl.codegen.matmul.plan"
local prepared = require "luacl.engine.prepared"
local reduce = require "luacl.engine.reduce"
local reducers = require "luacl.graph.reducers"

---@param factor luacl.View
---@param repacking? luacl.Repacking
---@return luacl.View copy or without a repacking the factor itself
local function repack(factor, repacking)
  if not repacking then
    return factor
  end
  local copy = eval.allocate(factor.stream, factor.dtype, repacking.padded)
  copy.shape = repacking.shape
  local elements = Node.leaf(View.of(factor, repacking.shape, factor.offset, repacking.strides))
  if repacking.op then
    elements = lazy.step(factor.stream, repacking.op, factor.dtype, repacking.shape, elements)
  end
  eval.into(factor.stream, elements, copy)
  return copy
end

--- Works out a product. The launch gets the `dtype` and `shape` of its parts, and is told if its factors are
--- `swapped`.
---@param launch luacl.Prepared
---@param left luacl.View
---@param right luacl.View
---@param product luacl.Product
local function prepare(launch, left, right, product)
  local stream, dims = left.stream, dimensions.of(left, right, product.batch)
  local plan = plan_matmul(dims, stream.target, product.precision)
  local kernel = stream:kernels(generator.generate, plan.spec).matmul
  launch.parts, launch.swapped = math.ceil(dims.depth / plan.chunk), dims.swapped
  launch.dtype = plan.spec.out_dtype or plan.spec.dtype
  launch.shape = launch.parts > 1 and Shape.unchecked { launch.parts, product.shape.size } or product.shape
  launch.a_repacking, launch.b_repacking = dims.a.repacking, dims.b.repacking
  local arguments = generator.arguments(dims, plan)
  -- The arguments keep no buffer alive, and so no list either.
  launch.lists = { arguments.batch, arguments.a_leaps, arguments.b_leaps }
  prepared.keep(launch, stream, kernel, merge(Kernel.reusable_arguments(), arguments))
end

--- The elements, in any shape, of the product of two stored views that are not empty. They have one type, but
--- that a `float` may meet a `half`. The product of two halves may be either.
---@param left luacl.View
---@param right luacl.View
---@param product luacl.Product
---@return luacl.View
return function(left, right, product)
  local stream = left.stream
  if stream.trace then
    return stream.trace:multiply(left, right, product)
  end
  local how = left.dtype.name .. right.dtype.name .. product.precision
  local launch = prepared.of_pair(stream, generator, how, product.shape, left, right)
  if not launch.kernel then
    prepare(launch, left, right, product)
  end
  if launch.swapped then
    left, right = right, left
  end
  local result, arguments = eval.allocate(stream, launch.dtype, launch.shape), launch.arguments
  local a, b = repack(left, launch.a_repacking), repack(right, launch.b_repacking)
  arguments.out, arguments.a, arguments.b = result.storage.buffer, a.storage.buffer, b.storage.buffer
  arguments.a_first, arguments.b_first = a.offset, b.offset
  stream:launch(launch.kernel, arguments)
  eval.release_copy(a, left)
  eval.release_copy(b, right)
  return launch.parts > 1 and reduce.rest(reducers.sum, result, 1) or result
end
