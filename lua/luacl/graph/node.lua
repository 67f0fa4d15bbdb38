--- The nodes of expressions. A node's value never changes, though computing it turns it into a leaf.
---
--- An error can come between any two instructions, even those of one assignment. So wherever a node or a view
--- changes its kind, the field that tells the kind is set last, by itself.

local element = require "luacl.graph.dtype"
local shape = require "luacl.graph.shape"

--- One of four things:
--- - a step, with an `op` and the operands `a`, `b` and `c`;
--- - a leaf, which reads `storage`;
--- - a position, a leaf without storage, whose value is the place that it would read;
--- - a constant, with a `value` and no shape.
---@class luacl.Node
---@field element luacl.Element
---@field shape luacl.Shape
---@field op? luacl.Op
---@field a? luacl.Node
---@field b? luacl.Node
---@field c? luacl.Node
---@field weight? integer for a step, at least its count of nodes
---@field leaves? integer for a step, at least its count of leaves
---@field runs? integer how many kernels have computed this step without storing it
---@field shared? boolean whether it has been used as an operand
---@field storage? luacl.Storage
---@field offset? integer
---@field strides? integer[]
---@field packed? boolean whether a leaf is all of its storage, in order
---@field value? number|string
---@field walk? integer the last walk that met this node
---@field slot? integer its number in that walk

--- The state of an Array: a view of storage, or a `node` that has not been computed.
---@class luacl.View
---@field home luacl.Home
---@field element luacl.Element
---@field shape luacl.Shape
---@field storage? luacl.Storage
---@field offset? integer
---@field strides? integer[]
---@field op? luacl.Op with `a` and `b`, stands for the node: see luacl.engine.binary_fast_path
---@field a? luacl.Node
---@field b? luacl.Node
---@field node? luacl.Node for a view of storage, its leaf, until a write moves that elsewhere

local node = {}

local WEAK_KEYS = { __mode = "k" }

--- Whether a view or leaf is all of its storage, in order.
---@param view luacl.View|luacl.Node
---@return boolean
function node.is_whole(view)
  return view.offset == 0
    and view.shape.size == view.storage.size
    and shape.is_packed(view.shape, view.strides)
end

--- Notes that `leaf` must keep its value when `held`, its storage, is written to.
---@param leaf luacl.Node
---@param held luacl.Storage
function node.protect(leaf, held)
  held.readers = held.readers or setmetatable({}, WEAK_KEYS)
  held.readers[leaf] = true
end

--- The protected leaves that read the buffer of `held`. After a write that was cut short, not all do.
---@param held luacl.Storage
---@return luacl.Node[]
function node.readers(held)
  local leaves = {}
  for leaf in pairs(held.readers or {}) do
    if leaf.storage.buffer == held.buffer and leaf.shape.size > 0 then
      leaves[#leaves + 1] = leaf
    end
  end
  return leaves
end

--- Protects only `leaves` from now on. They get a new table, since an old one never shrinks.
---@param held luacl.Storage
---@param leaves luacl.Node[]
function node.set_readers(held, leaves)
  local readers = {}
  for _, leaf in ipairs(leaves) do
    readers[leaf] = true
  end
  held.readers = #leaves > 0 and setmetatable(readers, WEAK_KEYS) or nil
end

--- A leaf on what `view` sees, not yet protected.
---@param view luacl.View|luacl.Node
---@return luacl.Node
function node.leaf(view)
  return {
    element = view.element,
    shape = view.shape,
    storage = view.storage,
    offset = view.offset,
    strides = view.strides,
    packed = node.is_whole(view),
    walk = 0,
    slot = 0,
  }
end

---@param of luacl.Element
---@param value number|string which fits that type
---@return luacl.Node
function node.constant(of, value)
  return { element = of, value = value, walk = 0, slot = 0 }
end

--- A position, whose value at each index is the sum of the index times `strides`.
---@param counts luacl.Shape
---@param strides? integer[] by default those that count the elements in order, from 0
---@return luacl.Node
function node.position(counts, strides)
  local of = element.named.long
  return {
    element = of,
    shape = counts,
    offset = 0,
    strides = strides or counts.strides,
    packed = not strides,
  }
end

--- Turns a step into a leaf on all of `held`, which has its value.
---@param step luacl.Node
---@param held luacl.Storage
function node.store(step, held)
  step.offset, step.strides, step.packed = 0, step.shape.strides, true
  step.storage = held
  if step.shared then
    node.protect(step, held)
  end
  step.op = nil
  step.a, step.b, step.c = nil, nil, nil
end

--- The least and greatest places of its storage that a view or leaf touches.
---@param view luacl.View|luacl.Node
---@return integer
---@return integer
function node.extent(view)
  local least, greatest = view.offset, view.offset
  for axis, stride in ipairs(view.strides) do
    local reach = (view.shape[axis] - 1) * stride
    least, greatest = least + math.min(reach, 0), greatest + math.max(reach, 0)
  end
  return least, greatest
end

return node
