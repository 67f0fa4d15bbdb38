--- Scans packed data along an axis: the totals of its chunks, their scan, and then the chunks themselves.

local DType = require "luacl.graph.dtype"
local Lowering = require "luacl.codegen.lowering"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local eval = require "luacl.engine.eval"
local generator = require "luacl.codegen.scan"
local layout = require "luacl.graph.layout"
local linearize = require "luacl.graph.linearize"
local strided = require "luacl.codegen.strided"
local unpack = require("luacl.base.check").unpack

local scan = {}

--- Runs the passes of a scan that is not empty.
---@param spec luacl.ScanSpec
---@param arguments luacl.Arguments the input's, and its `rows`, `n` and `m`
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
    arguments.out, arguments.carries = out, out
    launch(stream, kernels.luacl_scan, arguments)
    return
  end
  local totals =
    eval.allocate(stream, dtype, Shape.unchecked { arguments.rows, arguments.chunks, arguments.m })
  arguments.out, arguments.carries = totals.storage.buffer, totals.storage.buffer
  launch(stream, kernels.luacl_totals, arguments)
  local carries = assert(scan.run(stream, spec.reducer, Node.leaf(totals), totals.shape, 2))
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
  local leaves = { unpack(linear.leaves, 1, linear.leaf_count) }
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

--- The scan of `root`, seen as having `shape`, along `axis`.
---@param stream luacl.Stream
---@param reducer luacl.Reducer which need not be commutative
---@param root luacl.Node which is not half
---@param shape luacl.Shape
---@param axis integer
---@param exclusive? boolean for a `shape` of one axis, whether each result leaves out its own element
---@return luacl.View? result nil if a leaf is not packed, or is broadcast
function scan.run(stream, reducer, root, shape, axis, exclusive)
  if shape.size == 0 then
    return eval.allocate(stream, root.dtype, shape)
  end
  local linear = eval.linearize(stream, root)
  local spec = choose_spec(stream.target, reducer, linear, shape, axis)
  if not spec then
    linearize.finish(false)
    return nil
  elseif exclusive then
    spec.exclusive = true
    spec.lanes = 1
  end
  local result = eval.allocate(stream, root.dtype, shape)
  local arguments = {}
  strided.bind_inputs(arguments, linear, result.storage.buffer)
  linearize.finish(true)
  arguments.n, arguments.m = shape[axis], shape.strides[axis]
  arguments.rows = math.floor(shape.size / (arguments.n * arguments.m))
  scan.launch_passes(spec, arguments, result, reducer.launch or stream.launch)
  return result
end

return scan
