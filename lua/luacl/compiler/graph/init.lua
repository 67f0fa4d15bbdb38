--- What a trace records: a list of nodes in the order of the program, each of which defines the contents of a
--- buffer. Pure.
---
--- A node's elements are packed, and are read through strides, so a view is no node. Fusion decides which
--- nodes are stored at all.

local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local ir = require "luacl.codegen.ir"
local next = require "luacl.base.next"

--- A buffer that nodes are stored in.
---@class luacl.Memory
---@field bytes integer
---@field external? any what stands for it in a replay, unless it is a temporary

--- A number that the host computes at each call.
---@class luacl.HostNumber
---@field index integer its place among a call's words
---@field compute? fun(words: any[]): any an argument has none

--- Adds `stride` for each step that an index is past 1. The index is at most `count`.
---@alias luacl.Shift { index: luacl.Ref, stride: integer, count: integer }

--- An operand: a view of a `source`, a constant `value`, a `word`, or else a position, whose value is the
--- place that it would read.
---@class luacl.Ref
---@field dtype luacl.DType
---@field source? luacl.GraphNode
---@field shape? integer[]
---@field offset? integer
---@field strides? integer[]
---@field shifts? luacl.Shift[]
---@field step? integer for a reduction, its stride along the reduced axis
---@field value? number|string
---@field word? luacl.HostNumber

--- | kind      | holds |
--- |-----------|-------|
--- | input     | what is in its memory before the call |
--- | empty     | nothing yet |
--- | map       | `op` of its operands |
--- | reduce    | `op` over `extent` elements of one operand, or of the product of two |
--- | write     | its `base`, in the same memory, with `target` replaced by its operand |
--- | bytes     | its `base`, in the same memory, where it may be read as any type |
--- | product   | the product of two matrices, by a template |
--- | attention | see `luacl.compiler.graph.attention` |
--- | transform | a `pass` of a Fourier transform of its first operand. The others are tables. |
--- | given     | what a template passes to its hook |
--- | command   | nothing: it is a launch that fusion cannot look into |
--- | output    | its `base`, in the same memory, once its `command` has run |
---@class luacl.GraphNode
---@field id integer
---@field kind string
---@field where string the user's line
---@field dtype luacl.DType
---@field shape luacl.Shape the elements that it computes. The operands' strides go by these axes.
---@field memory luacl.Memory
---@field operands luacl.Ref[]
---@field op luacl.Primitive
---@field result? integer which result of a call it is
---@field extent integer
---@field neutral number|string
---@field finds_index? boolean whether a reduction gives the index of the extreme, from 1
---@field base? luacl.GraphNode
---@field successor? luacl.GraphNode the node that has this one as its base
---@field target luacl.Ref
---@field family? table the same for writes that are known not to overlap
---@field command luacl.GraphNode
---@field is_stored? boolean whether it must be in memory
---@field is_forced? boolean whether it must be computed where it is used
---@field is_written_out? boolean whether a reduction is unrolled, however long it is
---@field copies? integer how many terms a kernel's source has for each of its elements
---@field is_flat boolean whether nothing under it is broadcast or strided
---@field seams? table<number, boolean> for one that is not flat, the strides between whose multiples what
--- is under it does not lie side by side. A walk across such a place has to divide.
---@field reach integer the elements in the largest buffer that it is computed from
---@field [string] any what its kind, and the analysis, add

---@class luacl.Graph
---@field target luacl.Target
---@field nodes luacl.GraphNode[]
---@field checks luacl.GraphNode[] which must be computed, whole, even if nothing uses them
---@field offers luacl.Offer[]
---@field locate fun(): string gives the user's line
local Graph = {}
Graph.__index = Graph

Graph.COPY = ir.CAST

local NO_SHAPE = Shape.unchecked { 0 }

---@param target luacl.Target
---@param locate fun(): string
---@return luacl.Graph
function Graph.new(target, locate)
  return setmetatable({ target = target, nodes = {}, offers = {}, checks = {}, locate = locate }, Graph)
end

--- The same view with other axes.
---@param ref luacl.Ref
---@param shape integer[]
---@param strides integer[]
---@param offset? integer
---@return luacl.Ref
function Graph.restride(ref, shape, strides, offset)
  return {
    dtype = ref.dtype,
    source = ref.source,
    shape = shape,
    offset = offset or ref.offset,
    strides = strides,
    shifts = ref.shifts,
  }
end

--- The operand with a stride for each axis of `shape`.
---@param ref luacl.Ref
---@param shape integer[]
---@return luacl.Ref
function Graph.broadcast(ref, shape)
  local own = ref.shape
  if not own or own == shape and not ref.shifts then
    return ref
  end
  local strides = {}
  for axis = 1, #shape do
    local number = axis - #shape + #own
    strides[axis] = (own[number] or 1) > 1 and ref.strides[number] or 0
  end
  local wide = Graph.restride(ref, shape, strides)
  wide.step, wide.shifts = ref.step, ref.shifts and {}
  for i, shift in ipairs(ref.shifts or {}) do
    wide.shifts[i] =
      { index = Graph.broadcast(shift.index, shape), stride = shift.stride, count = shift.count }
  end
  return wide
end

--- All of a node, in its own shape or in another of the same size.
---@param node luacl.GraphNode
---@param shape? luacl.Shape
---@return luacl.Ref
function Graph.whole(node, shape)
  shape = shape or node.shape
  return { dtype = node.dtype, source = node, shape = shape, offset = 0, strides = shape.strides }
end

--- Whether an operand, whose strides go by `shape`, is all of its source in order.
---@param ref luacl.Ref
---@param shape luacl.Shape
---@return boolean
function Graph.is_whole(ref, shape)
  return ref.source ~= nil
    and ref.offset == 0
    and not ref.shifts
    and ref.source.memory.bytes == shape.size * ref.dtype.size
    and Shape.is_packed(shape, ref.strides)
end

--- Whether two views of one buffer may share an element.
---@param a luacl.Ref
---@param b luacl.Ref
---@return boolean
function Graph.may_overlap(a, b)
  if a.shifts or b.shifts or a.step or b.step then
    return true
  end
  local least, greatest = Node.byte_extent(a --[[@as luacl.View]])
  local first, last = Node.byte_extent(b --[[@as luacl.View]])
  return first <= greatest and least <= last
end

--- Calls `visit` on each operand of a node that reads another, the indices of shifts included.
---@param node luacl.GraphNode
---@param visit fun(ref: luacl.Ref, node: luacl.GraphNode)
function Graph.each_read(node, visit)
  for number = node.target and 0 or 1, #node.operands do
    local ref = node.operands[number] or node.target
    for i = 1, ref.shifts and #ref.shifts or 0 do
      if ref.shifts[i].index.source then
        visit(ref.shifts[i].index, node)
      end
    end
    if ref.source and number > 0 then
      visit(ref, node)
    end
  end
end

---@param node table<string, any>
---@return luacl.GraphNode
function Graph:add(node)
  node.id, node.where = #self.nodes + 1, self.locate()
  node.shape, node.operands = node.shape or NO_SHAPE, node.operands or {}
  node.memory = node.memory
    or node.base and node.base.memory
    or { bytes = node.dtype and node.shape.size * node.dtype.size or 0 }
  node.is_flat, node.reach = node.is_flat ~= false, node.reach or math.huge
  if node.base then
    node.base.successor = node
  end
  self.nodes[node.id] = node
  return node
end

--- The elements in the largest buffer that a view is computed from.
---@param ref luacl.Ref
---@return integer
function Graph.reach(ref)
  return ref.source and math.min(ref.source.reach, ref.source.memory.bytes / ref.dtype.size) or 0
end

--- Adds the seams that an operand gives to a node of `shape`: its own, and those of its source.
---@param seams table<number, boolean>
---@param shape luacl.Shape
---@param ref luacl.Ref
local function add_seams(seams, shape, ref)
  local span
  for axis = ref.strides and #shape or 0, 1, -1 do
    local length, stride, place = shape[axis], ref.strides[axis], shape.strides[axis]
    if length > 1 then
      seams[place] = span and (ref.shifts or stride ~= span) and true or seams[place]
      span = stride * length
      for seam in next, ref.source and ref.source.seams or {} do
        if math.abs(stride) <= seam and seam < math.abs(span) then
          seams[place * math.floor(seam / math.abs(stride))] = true
        end
      end
    end
  end
end

---@param op luacl.Primitive
---@param dtype luacl.DType
---@param shape luacl.Shape
---@param operands luacl.Ref[] which it takes over
---@return luacl.Ref
function Graph:map(op, dtype, shape, operands)
  if shape.size == 0 then
    return Graph.whole(self:add { kind = "empty", dtype = dtype, shape = shape })
  end
  local is_flat, reach = true, 0
  for i, ref in ipairs(operands) do
    operands[i] = Graph.broadcast(ref, shape)
    if ref.shape and not (#ref.shape == 1 and ref.shape[1] == 1) then
      local is_packed = not ref.shifts and Shape.is_packed(shape, operands[i].strides)
      is_flat = is_flat and is_packed and (not ref.source or ref.source.is_flat)
      reach = math.max(reach, Graph.reach(ref))
    end
  end
  local node = { kind = "map", op = op, dtype = dtype, shape = shape, operands = operands }
  node.is_flat, node.reach, node.seams = is_flat, reach, not is_flat and {} or nil
  for _, ref in ipairs(node.seams and operands or {}) do
    add_seams(node.seams, shape, ref)
  end
  return Graph.whole(self:add(node))
end

--- The view as a node of its own.
---@param ref luacl.Ref
---@param shape luacl.Shape
---@param dtype? luacl.DType to convert it to
---@return luacl.Ref
function Graph:copy(ref, shape, dtype)
  return self:map(Graph.COPY, dtype or ref.dtype, shape, { ref })
end

--- A view's elements as another type. Those that it repeats are converted once.
---@param ref luacl.Ref
---@param dtype luacl.DType
---@return luacl.Ref
function Graph:convert(ref, dtype)
  if ref.dtype == dtype then
    return ref
  end
  local counts = Shape.copy(ref.shape)
  for axis = 1, ref.shifts and 0 or #counts do
    counts[axis] = ref.strides[axis] == 0 and 1 or counts[axis]
  end
  local shape = Shape.unchecked(counts)
  return Graph.broadcast(self:copy(Graph.restride(ref, shape, ref.strides), shape, dtype), ref.shape)
end

return Graph
