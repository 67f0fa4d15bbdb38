--- Scans packed data along an axis: the totals of its chunks, their scan, and then the chunks themselves.

local DType = require "luacl.graph.dtype"
local Lowering = require "luacl.codegen.lowering"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local generator = require "luacl.codegen.scan"
local handle = require "luacl.engine.handle"
local layout = require "luacl.graph.layout"
local linearize = require "luacl.graph.linearize"
local strided = require "luacl.codegen.strided"
local transfer = require "luacl.engine.transfer"

local scan = {}

--- Runs the passes of a scan that is not empty.
---@param spec luacl.ScanSpec
---@param arguments luacl.Arguments the input's, its `rows`, `n` and `m`, and any `starts`
---@param result luacl.View new storage
---@param launch fun(stream: luacl.Stream, kernel: luacl.Kernel, arguments: luacl.Arguments)
function scan.launch_passes(spec, arguments, result, launch)
  local stream, dtype, out = result.stream, result.dtype, result.storage.buffer
  local kernels = stream:kernels(generator.generate, spec)
  arguments.chunk, arguments.batch = generator.split(stream.target, dtype, arguments.n, spec)
  arguments.chunks = math.ceil(arguments.n / arguments.chunk)
  arguments.neutral = DType.argument(dtype, spec.reducer.neutral(dtype))
  -- A kernel that reads no carries is given its output in their place.
  if arguments.chunks == 1 then
    arguments.out, arguments.carries, arguments.started = out, out, out
    launch(stream, kernels.luacl_scan, arguments)
    return
  end
  local totals =
    eval.allocate(stream, dtype, Shape.unchecked { arguments.rows, arguments.chunks, arguments.m })
  arguments.out, arguments.carries = totals.storage.buffer, totals.storage.buffer
  local started = spec.segmented and eval.allocate(stream, DType.named.bool, totals.shape) or nil
  arguments.started = started and started.storage.buffer
  launch(stream, kernels.luacl_totals, arguments)
  local carries = assert(scan.run(stream, spec.reducer, Node.leaf(totals), totals.shape, 2, false, started))
  totals.storage.buffer:release()
  arguments.out, arguments.carries = out, carries.storage.buffer
  launch(stream, kernels.luacl_scan, arguments)
  carries.storage.buffer:release()
end

--- The kernels' spec, or nil unless every leaf is packed.
---@param target luacl.Target
---@param reducer luacl.Reducer
---@param linear luacl.Linearized
---@param shape luacl.Shape
---@param axis integer
---@return luacl.ScanSpec?
local function choose_spec(target, reducer, linear, shape, axis)
  local expression, length, columns = linear.expression, shape[axis], shape.strides[axis]
  local leaves = { check.unpack(linear.leaves, 1, linear.leaf_count) }
  -- The templates hold a complex number in a vector of its own.
  local lanes = expression.dtype.part and 1 or Lowering.lanes(expression, target, reducer)
  local is_even = columns % lanes == 0 or columns == 1 and (length == shape.size or length % lanes == 0)
  local is_aligned = is_even
  for _, leaf in ipairs(leaves) do
    if leaf.shape.size ~= shape.size or not Shape.is_packed(leaf.shape, leaf.strides) then
      return nil
    end
    is_aligned = is_aligned and leaf.offset % lanes == 0
  end
  return {
    expression = expression,
    reducer = reducer,
    index = layout.index_type(shape.size, leaves),
    lanes = (is_aligned or not target.aligns) and lanes or 1,
    across = columns > 1,
    streamed = is_even and shape.size * expression.dtype.size >= target.streamed_bytes,
  }
end

--- A user's mask of where segments start, broadcast to `shape` and as all of its storage.
---@param caller string
---@param stream luacl.Stream
---@param given any
---@param shape luacl.Shape
---@return luacl.View
function scan.read_starts(caller, stream, given, shape)
  caller = caller .. ": starts"
  local mask = transfer.near(caller, handle.view(caller, given), stream)
  if mask.dtype ~= DType.named.bool then
    check.fail(caller, "expected an Array of bool, got one of %s", mask.dtype.name)
  elseif not Shape.equal(Shape.broadcast(caller, shape, mask.shape) or {}, shape) then
    check.fail(caller, "shape %s does not broadcast to shape %s", Shape.show(mask.shape), Shape.show(shape))
  end
  local packed = eval.packed(mask, true)
  return packed.shape.size == shape.size and packed or eval.aside(stream, Node.leaf(packed), shape)
end

--- The scan of `root`, seen as having `shape`, along `axis`.
---@param stream luacl.Stream
---@param reducer luacl.Reducer which need not be commutative
---@param root luacl.Node which is not half
---@param shape luacl.Shape
---@param axis integer
---@param exclusive? boolean for a `shape` of one axis, whether each result leaves out its own element
---@param starts? luacl.View from `scan.read_starts`, for a scan that starts afresh wherever it is true
---@return luacl.View? result nil if a leaf is not packed, or is broadcast
function scan.run(stream, reducer, root, shape, axis, exclusive, starts)
  if shape.size == 0 then
    return eval.allocate(stream, root.dtype, shape)
  end
  local linear = eval.linearize(stream, root)
  local spec = choose_spec(stream.target, reducer, linear, shape, axis)
  if not spec then
    linearize.finish(false)
    return nil
  elseif exclusive or starts then
    spec.exclusive, spec.segmented = exclusive or nil, starts and true
    spec.lanes, spec.streamed = 1, spec.streamed and not starts
  end
  local result = eval.allocate(stream, root.dtype, shape)
  local arguments = { starts = starts and starts.storage.buffer }
  strided.bind_inputs(arguments, linear, result.storage.buffer)
  linearize.finish(true)
  arguments.n, arguments.m = shape[axis], shape.strides[axis]
  arguments.rows = math.floor(shape.size / (arguments.n * arguments.m))
  scan.launch_passes(spec, arguments, result, reducer.launch or stream.launch)
  return result
end

return scan
