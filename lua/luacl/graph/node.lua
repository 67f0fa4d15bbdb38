--- The nodes of expressions. A node's value never changes, though computing it turns it into a leaf.
---
--- An error can come between any two instructions, even those of one assignment. So wherever a node or a view
--- changes its kind, the field that tells the kind is set last, by itself.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local pairs = require "luacl.base.pairs"

--- One of four things:
--- - a step, with an `op` and the operands `a`, `b` and `c`, or for a call of a function the list `operands`;
--- - a leaf, which reads `storage`;
--- - a position, a leaf without storage, whose value is the place that it would read;
--- - a constant, with a `value` and no shape.
---@class luacl.Node
---@field dtype luacl.DType
---@field shape luacl.Shape
---@field op? luacl.Primitive
---@field a? luacl.Node
---@field b? luacl.Node
---@field c? luacl.Node
---@field operands? luacl.Node[]
---@field siblings? luacl.Node[] the steps that pick the results of a call, in the call and in each of them
---@field weight? integer for a step, at least its count of nodes, with a call's weight for each call
---@field leaves? integer for a step, at least its count of leaves
---@field runs? integer how many kernels have computed this step without storing it
---@field shared? boolean whether it has been used as an operand
---@field storage? luacl.Storage
---@field offset? integer
---@field strides? integer[]
---@field is_number? boolean whether the step only makes a complex number of two constants
---@field packed? boolean whether a leaf is all of its storage, in order
---@field gather? luacl.Node the step that reads a leaf at other rows too
---@field reach? integer how far from the first of those rows the last one is
---@field value? number|string
---@field visit? integer the last linearization that met this node
---@field slot? integer its place in that

--- The state of an Array: a view of storage, or a `node` that has not been computed.
---@class luacl.View
---@field stream luacl.Stream
---@field dtype luacl.DType
---@field shape luacl.Shape
---@field storage? luacl.Storage
---@field offset? integer
---@field strides? integer[]
---@field op? luacl.Primitive with `a` and `b`, stands for the node: see luacl.engine.single_step
---@field a? luacl.Node
---@field b? luacl.Node
---@field number? luacl.Scalar for a traced number, which takes the type of the Arrays that it meets
---@field parts? luacl.Operand[] those of a complex number, which is such a number too, but has no stream
---@field turn? integer the last call of a compiled function that met it
---@field node? luacl.Node for a view of storage, its leaf, until a write moves that elsewhere

local Node = {}

--- Reads a leaf at other rows. Its operands are that leaf, a leaf of indices that are in range, the count of
--- rows, and their stride. The second kind is for a stride that keeps vectors aligned.
---@type luacl.Primitive, luacl.Primitive
Node.GATHER, Node.ALIGNED_GATHER =
  { name = "gather", arity = 4, weight = 1, gathers = "unit" },
  { name = "gather", arity = 4, weight = 1, gathers = "aligned" }

--- A gather that stays inside its leaf whatever its indices are. Those that the host has not checked are
--- garbage if the device failed the command that was to make them.
---@type luacl.Primitive
Node.CLAMPED_GATHER = { name = "gather", arity = 4, weight = 1, gathers = "unit", clamps = true }

--- Stands for its operands, which one kernel then stores.
---@type luacl.Primitive
Node.TOGETHER = { name = "together", arity = 0, weight = 0 }

local WEAK_KEYS = { __mode = "k" }

--- Whether a view or leaf is all of its storage, in order.
---@param view luacl.View|luacl.Node
---@return boolean
function Node.is_whole(view)
  return view.offset == 0
    and view.shape.size * view.dtype.size == view.storage.bytes
    and Shape.is_packed(view.shape, view.strides)
end

--- Notes that `leaf` must keep its value when `storage`, its storage, is written to.
---@param leaf luacl.Node
---@param storage luacl.Storage
function Node.protect(leaf, storage)
  storage.readers = storage.readers or setmetatable({}, WEAK_KEYS)
  storage.readers[leaf] = true
end

--- The protected leaves that read the buffer of `storage`. After a write that was cut short, not all do.
---@param storage luacl.Storage
---@return luacl.Node[]
function Node.readers(storage)
  local leaves = {}
  for leaf in pairs(storage.readers or {}) do
    if leaf.storage.buffer == storage.buffer and leaf.shape.size > 0 then
      leaves[#leaves + 1] = leaf
    end
  end
  return leaves
end

--- A leaf on what `view` sees, not yet protected.
---@param view luacl.View|luacl.Node
---@return luacl.Node
function Node.leaf(view)
  return {
    dtype = view.dtype,
    shape = view.shape,
    storage = view.storage,
    offset = view.offset,
    strides = view.strides,
    packed = Node.is_whole(view),
    visit = 0,
    slot = 0,
  }
end

---@param dtype luacl.DType
---@param value number|string which fits that type
---@return luacl.Node
function Node.constant(dtype, value)
  return { dtype = dtype, value = value, visit = 0, slot = 0 }
end

--- A position, whose value at each index is the sum of the index times `strides`.
---@param shape luacl.Shape
---@param strides? integer[] by default those that count the elements in order, from 0
---@return luacl.Node
function Node.position(shape, strides)
  local dtype = DType.named.long
  return {
    dtype = dtype,
    shape = shape,
    offset = 0,
    strides = strides or shape.strides,
    packed = not strides,
  }
end

---@param step luacl.Node
---@return luacl.Node[]
function Node.operands(step)
  return step.operands or { step.a, step.b, step.c }
end

--- Turns a step into a leaf on all of `storage`, which has its value.
---@param step luacl.Node
---@param storage luacl.Storage
function Node.store(step, storage)
  step.offset, step.strides, step.packed = 0, step.shape.strides, true
  step.storage = storage
  if step.shared then
    Node.protect(step, storage)
  end
  step.op = nil
  step.a, step.b, step.c = nil, nil, nil
  if step.operands or step.siblings then
    step.operands, step.siblings = nil, nil
  end
end

--- The least and greatest places of its storage that a view or leaf touches.
---@param view luacl.View|luacl.Node
---@return integer
---@return integer
function Node.extent(view)
  local shape, strides, least = view.shape, view.strides, view.offset --[[@as integer]]
  ---@cast strides integer[]
  local greatest = least
  for axis = view.reach and 0 or 1, #shape do
    local reach = axis == 0 and view.reach or (shape[axis] - 1) * strides[axis]
    if reach < 0 then
      least = least + reach
    else
      greatest = greatest + reach
    end
  end
  return least, greatest
end

--- The first and last bytes of its storage that a view or leaf touches.
---@param view luacl.View|luacl.Node
---@return integer
---@return integer
function Node.byte_extent(view)
  local least, greatest = Node.extent(view)
  return least * view.dtype.size, (greatest + 1) * view.dtype.size - 1
end

return Node
