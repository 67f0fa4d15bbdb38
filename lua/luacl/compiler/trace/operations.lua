--- How a trace records the operations that fusion can look into, other than elementwise steps.

local DType = require "luacl.graph.dtype"
local Graph = require "luacl.compiler.graph"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local attention = require "luacl.compiler.graph.attention"
local check = require "luacl.base.check"
local compose = require "luacl.compiler.graph.compose"
local eval = require "luacl.engine.eval"
local follow = require("luacl.base.trie").follow
local moments = require "luacl.compiler.graph.moments"
local pad = require "luacl.compiler.graph.padding"
local products = require "luacl.compiler.graph.products"
local reductions = require "luacl.compiler.graph.reductions"
local stored_as = require("luacl.codegen.fft.plan").stored_as

---@class luacl.Trace
local Trace = require "luacl.compiler.trace"

--- The shape of a reduction's result, in which `axis` is left with length 1.
---@param shape luacl.Shape
---@param axis? luacl.Axes
---@return luacl.Shape
local function reduced_shape(shape, axis)
  return Shape.reduced(axis and shape or { 1 }, axis)
end

--- Reduces a leaf that is not empty.
---@param reducer luacl.Reducer
---@param root luacl.Node
---@param axis? luacl.Axes
---@param finds_index? boolean
---@return luacl.View
function Trace:reduce(reducer, root, axis, finds_index)
  local how = { op = reducer.op, neutral = reducer.neutral(root.dtype), finds_index = finds_index }
  local node = reductions.record(self.graph, how, { self:read(root) }, axis).source --[[@as luacl.GraphNode]]
  attention.offer_sums(self.graph, node)
  return self:view_of(node, reduced_shape(root.shape, axis))
end

--- The sum of a leaf's elements, or of their squares, over `divisor`, or the root of that.
---@param root luacl.Node which is not empty
---@param axis? luacl.Axes
---@param how { divisor: number, squares: boolean, is_root: boolean }
---@return luacl.View
function Trace:scaled_sum(root, axis, how)
  local graph, ref = self.graph, self:read(root)
  local result = how.is_root and moments.root(graph, ref, axis, how.divisor)
    or moments.quotient(graph, ref, axis, how.divisor, how.squares)
  return self:view_of(result.source, reduced_shape(root.shape, axis))
end

---@param left luacl.View
---@param right luacl.View
---@param product luacl.Product
---@return luacl.View
function Trace:multiply(left, right, product)
  return self:view_of(
    products.multiply(self.graph, self:read(left), self:read(right), product),
    product.shape
  )
end

--- A view with a border, in one of the modes of luacl.compiler.graph.padding, or with a constant `value`.
---@param view luacl.View
---@param sides luacl.Margins[]
---@param mode string
---@param value? luacl.Node
---@param is_stored boolean
---@return luacl.View
function Trace:pad(view, sides, mode, value, is_stored)
  local padded = pad(self.graph, self:read(view), sides, mode, value and self:read(value))
  padded.source.is_stored = is_stored
  return self:view_of(padded.source)
end

--- Makes fusion store a view's elements, however cheap they seem.
---@param view luacl.View which has storage
function Trace:store(view)
  self:read(view).source.is_stored = true
end

--- Makes fusion compute a view wherever it is needed.
---@param view luacl.View which depends only on positions and constants
function Trace:inline(view)
  local function force(ref)
    ref.source.is_forced = true
    Graph.each_read(ref.source, force)
  end
  eval.view(view)
  force(self:read(view))
end

--- Reduces the windows of one view, or the products of those of two. The result's axes may lie in any order.
---@param views luacl.View[] of one shape, which is not empty
---@param how luacl.WindowReduction
---@return luacl.View
function Trace:reduce_windows(views, how)
  local graph, left = self.graph, self:read(views[1])
  local neutral = not views[2] and how.reducer.neutral(left.dtype) --[[@as any]]
  local result = views[2] and products.contract(graph, left, self:read(views[2]), how)
    or reductions.of_windows(graph, { op = how.reducer.op, neutral = neutral }, { left }, how.axes)
  return View.of(self:view_of(result.source), Shape.unchecked(Shape.copy(result.shape)), 0, result.strides)
end

--- Records a pass of a Fourier transform.
---@param input luacl.View
---@param pass luacl.FftPass
---@param tables luacl.View[]
---@param shape luacl.Shape
---@return luacl.View
function Trace:transform(input, pass, tables, shape)
  local ref = self:read(input)
  local operands = { Graph.is_whole(ref, input.shape) and ref or self.graph:copy(ref, input.shape) }
  for i, view in ipairs(tables) do
    operands[i + 1] = self:read(view)
  end
  local dtype = stored_as(pass.dtype, pass.to)
  return self:view_of(
    self.graph:add { kind = "transform", dtype = dtype, shape = shape, operands = operands, pass = pass }
  )
end

--- Indices into `axis` of `shape`, from 1. The device checks them.
---@param caller string
---@param indices luacl.Ref
---@param shape luacl.Shape
---@param axis integer
---@return luacl.Ref
function Trace:check_indices(caller, indices, shape, axis)
  local where = ("1 to %d, for axis %d of shape %s"):format(shape[axis], axis, Shape.show(shape))
  local own = indices.shape --[[@as luacl.Shape]]
  if shape[axis] == 0 and own.size > 0 then
    check.fail(caller, "any index is out of range %s", where)
  end
  return compose.index(
    self.graph,
    indices,
    own,
    shape[axis],
    caller .. ": index $1 is out of range " .. where
  )
end

--- As `check_indices`, as a view of its own.
---@param caller string
---@param indices luacl.View
---@param shape luacl.Shape
---@param axis integer
---@return luacl.View
function Trace:checked_indices(caller, indices, shape, axis)
  eval.view(indices)
  local ref, count = self:read(indices), shape[axis]
  local dtype = count < 2 ^ 31 and DType.named.int or DType.named.long
  local known = Graph.is_whole(ref, indices.shape) and follow(ref.source --[[@as table]], "checked") or {}
  known = follow(known, ref.dtype)
  known[count] = known[count]
    or self.graph:copy(self:check_indices(caller, ref, shape, axis), indices.shape, dtype).source
  return self:view_of(known[count], indices.shape)
end

--- Makes the device raise `message` unless the one element of `condition` is true.
---@param message string
---@param condition luacl.View
function Trace:require(message, condition)
  eval.view(condition)
  local ref = self:read(condition)
  compose.checked(self.graph, message, ref, self.graph:convert(ref, DType.named.long), ref)
end

--- The elements of `first`, each moved by `stride` for every step that its checked index is past 1.
---@param first luacl.View
---@param indices luacl.View which broadcasts to that
---@param count integer the greatest index
---@param stride integer
---@return luacl.View
function Trace:gather(first, indices, count, stride)
  local picked, index = self:read(first), Graph.broadcast(self:read(indices), first.shape)
  picked.shifts = { check.unpack(picked.shifts or {}) }
  table.insert(picked.shifts, { index = index, stride = stride, count = count })
  return self:view_of(self.graph:copy(picked, first.shape).source)
end
