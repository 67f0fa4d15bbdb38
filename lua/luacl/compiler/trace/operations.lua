--- How a trace records the operations that fusion can look into, other than elementwise steps.

local DType = require "luacl.graph.dtype"
local Graph = require "luacl.compiler.graph"
local Shape = require "luacl.graph.shape"
local attention = require "luacl.compiler.graph.attention"
local check = require "luacl.base.check"
local compose = require "luacl.compiler.graph.compose"
local eval = require "luacl.engine.eval"
local follow = require("luacl.base.trie").follow
local moments = require "luacl.compiler.graph.moments"
local multiply = require "luacl.compiler.graph.products"
local reductions = require "luacl.compiler.graph.reductions"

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
  return self:view_of(multiply(self.graph, self:read(left), self:read(right), product), product.shape)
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

--- As `check_indices` for the first axis, as a view of its own.
---@param caller string
---@param indices luacl.View
---@param shape luacl.Shape
---@return luacl.View
function Trace:checked_rows(caller, indices, shape)
  eval.view(indices)
  local ref, dtype = self:read(indices), shape[1] < 2 ^ 31 and DType.named.int or DType.named.long
  local known = Graph.is_whole(ref, indices.shape) and follow(ref.source --[[@as table]], "checked") or {}
  known[shape[1]] = known[shape[1]]
    or self.graph:copy(self:check_indices(caller, ref, shape, 1), indices.shape, dtype).source
  return self:view_of(known[shape[1]], indices.shape)
end

--- The rows that checked indices pick.
---@param selection luacl.Selection
---@return luacl.View
function Trace:gather(selection)
  local array, shape = selection.array, selection.shape
  eval.view(array)
  local rows, index = self:read(array), self:read(selection.indices)
  local count, row_strides, index_strides = #index.shape, {}, {}
  for axis = 1, #shape do
    row_strides[axis] = axis > count and array.strides[axis - count + 1] or 0
    index_strides[axis] = index.strides[axis] or 0
  end
  local picked = Graph.restride(rows, shape, row_strides)
  picked.shifts = { check.unpack(rows.shifts or {}) }
  table.insert(picked.shifts, {
    index = Graph.restride(index, shape, index_strides),
    stride = array.strides[1],
    count = array.shape[1],
  })
  return self:view_of(self.graph:copy(picked, shape).source)
end
