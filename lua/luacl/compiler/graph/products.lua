--- Records matrix products. A large one is a node for the template. A small or a thin one is a sum like any
--- other, which fuses more freely. Pure.

local DType = require "luacl.graph.dtype"
local Graph = require "luacl.compiler.graph"
local Shape = require "luacl.graph.shape"
local attention = require "luacl.compiler.graph.attention"
local dimensions = require "luacl.codegen.matmul.dimensions"
local merge = require "luacl.base.merge"
local plan_matmul = require "luacl.codegen.matmul.plan"
local reductions = require "luacl.compiler.graph.reductions"
local writes = require "luacl.compiler.graph.writes"

local SUM = reductions.SUM

--- A factor as matrices, with all the axes of the batch.
---@param ref luacl.Ref
---@param batch luacl.Shape
---@param unit_axis integer where a vector gets an axis of length 1
---@return luacl.Ref
local function as_matrices(ref, batch, unit_axis)
  local shape, strides = Shape.copy(ref.shape), Shape.copy(ref.strides)
  if #shape == 1 then
    table.insert(shape, unit_axis, 1)
    table.insert(strides, unit_axis, 0)
  end
  local full = Shape.copy(batch)
  full[#batch + 1], full[#batch + 2] = shape[#shape - 1], shape[#shape]
  return Graph.broadcast(Graph.restride(ref, shape, strides), Shape.unchecked(full))
end

---@param graph luacl.Graph
---@param left luacl.Ref
---@param right luacl.Ref
---@return luacl.Ref
local function as_sum(graph, left, right)
  local dtype = DType.named[left.dtype.computed]
  left, right = graph:convert(left, dtype), graph:convert(right, dtype)
  local shape, a, b = Shape.copy(left.shape), Shape.copy(left.strides), Shape.copy(right.strides)
  local rank = #shape
  table.insert(shape, rank, right.shape[rank])
  table.insert(a, rank, 0)
  b[rank - 1], b[rank + 1] = 0, b[rank - 1]
  local factors = { Graph.restride(left, shape, a), Graph.restride(right, shape, b) }
  return reductions.along(graph, SUM, factors, rank + 1)
end

--- A template reads memory at offsets that are known.
---@param graph luacl.Graph
---@param ref luacl.Ref
---@return luacl.Ref
local function unshifted(graph, ref)
  return ref.shifts and graph:copy(ref, Shape.unchecked(Shape.copy(ref.shape))) or ref
end

--- The factor, or the copy of it that the template is to read.
---@param graph luacl.Graph
---@param ref luacl.Ref
---@param repacking? luacl.Repacking
---@return luacl.Ref
local function repacked(graph, ref, repacking)
  if not repacking then
    return ref
  end
  local memory = Graph.whole(graph:add { kind = "empty", dtype = ref.dtype, shape = repacking.padded })
  local copy = Graph.restride(memory, repacking.shape, memory.strides)
  local elements = Graph.restride(ref, repacking.shape, repacking.strides)
  if repacking.op then
    elements = graph:map(repacking.op, ref.dtype, repacking.shape, { elements })
  end
  return merge(merge({}, copy), { source = writes.record(graph, copy, elements, false) })
end

---@param graph luacl.Graph
---@param left luacl.Ref
---@param right luacl.Ref
---@param product luacl.Product
---@return luacl.Ref?
local function by_template(graph, left, right, product)
  local dims = dimensions.of(left --[[@as luacl.View]], right --[[@as luacl.View]], product.batch)
  local plan = plan_matmul(dims, graph.target, product.precision)
  if not plan.spec.takes_hooks then
    return nil
  end
  local parts, shape = math.ceil(dims.depth / plan.chunk), product.shape
  local sums = Graph.whole(graph:add {
    kind = "product",
    dtype = plan.spec.out_dtype or plan.spec.dtype,
    shape = parts > 1 and Shape.unchecked { parts, shape.size } or shape,
    operands = { repacked(graph, left, dims.a.repacking), repacked(graph, right, dims.b.repacking) },
    factors = { left, right },
    dimensions = dims,
    plan = plan,
    parts = parts,
  })
  return parts > 1 and reductions.along(graph, SUM, { sums }, 1) or sums
end

--- The product of two views, as `luacl.ops.matmul.launch` takes them.
---@param graph luacl.Graph
---@param left luacl.Ref
---@param right luacl.Ref
---@param product luacl.Product
---@return luacl.GraphNode
return function(graph, left, right, product)
  local is_large = (product.shape.size + 0.0) * left.shape[#left.shape] > graph.target.small_product
    and #left.shape > 1
    and #right.shape > 1
    and right.shape[#right.shape] > graph.target.matmul.skinny
  if is_large and left.shape[#left.shape - 1] > graph.target.matmul.skinny then
    left, right = unshifted(graph, left), unshifted(graph, right)
  end
  left, right = as_matrices(left, product.batch, 1), as_matrices(right, product.batch, 2)
  is_large = is_large and not (left.shifts or right.shifts)
  local fused = is_large and attention.record(graph, left, right)
  local result = is_large and by_template(graph, left, right, product) or as_sum(graph, left, right)
  if fused then
    attention.offer(graph, result.source, fused)
  end
  return result.source
end
