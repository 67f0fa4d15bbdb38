--- A short way for one operation on two stored Arrays that are alike.
---
--- For small Arrays, recording and scheduling cost more than the launch. So such an Array only notes its
--- operands, and gets a node if more is done with it. Computing it repeats an earlier launch of its kind.

local fast_path = {}

--- Larger Arrays take the general way, which also checks their size.
local LARGEST = 2 ^ 20

--- A view of `op` on `x` and `y`, or nil if they do not qualify.
---@param op luacl.Primitive
---@param x luacl.View
---@param y luacl.View
---@return luacl.View?
function fast_path.record(op, x, y)
  local a, b, stream, dtype, shape = x.node, y.node, x.stream, x.dtype, x.shape
  -- Each leaf must be protected, and still on its view's storage.
  if not (a and b and a.packed and b.packed and a.shared and b.shared) or stream.is_trace then
    return nil
  elseif a.storage ~= x.storage or b.storage ~= y.storage or y.stream ~= stream or y.dtype ~= dtype then
    return nil
  end
  local size = shape.size
  local alike = y.shape == shape or #shape == 1 and #y.shape == 1 and y.shape.size == size
  if alike and size > 0 and size <= LARGEST and op.plain[dtype.kind] then
    -- Every field that computing sets is here already, so that the table never grows.
    return {
      stream = stream,
      dtype = dtype,
      shape = shape,
      op = op,
      a = a,
      b = b,
      storage = false,
      offset = 0,
      strides = shape.strides,
    }
  end
  return nil
end

--- Gives a view from `fast_path.record` a node like any other.
---@param view luacl.View
function fast_path.expand(view)
  view.node = {
    op = view.op,
    dtype = view.dtype,
    shape = view.shape,
    a = view.a,
    b = view.b,
    weight = 3,
    leaves = 2,
  }
  view.op = nil
  view.a, view.b = nil, nil
end

--- Notes the packed kernel that computed a step, if this way could use it.
---@param stream luacl.Stream
---@param step luacl.Node
---@param kernel luacl.Kernel
function fast_path.learn(stream, step, kernel)
  local a, b = step.a, step.b
  if a and b and not step.c and a.storage and b.storage and a.dtype == step.dtype then
    local known = stream.cache.binary[a == b and 1 or 2]
    known[step.op] = known[step.op] or {}
    known[step.op][step.dtype] = kernel
  end
end

--- Computes a view from `fast_path.record`, unless its kind is new.
---@param view luacl.View
---@return luacl.Storage?
function fast_path.run(view)
  local stream, dtype, a, b = view.stream, view.dtype, view.a, view.b
  local known = stream.cache.binary[a == b and 1 or 2][view.op]
  local kernel = known and known[dtype]
  if not kernel then
    return nil
  end
  ---@cast a luacl.Node
  ---@cast b luacl.Node
  local size = view.shape.size
  local storage = {
    buffer = stream:launch_binary(kernel, a.storage, a ~= b and b.storage or nil, size, dtype),
    size = size,
  }
  view.storage = storage
  view.op = nil
  view.a, view.b = nil, nil
  return storage
end

return fast_path
