--- Scans packed data along an axis: the totals of its chunks, their scan, and then the chunks themselves.

local check = require "luacl.base.check"
local Stream = require "luacl.engine.stream"
local internal = require("luacl.core").internal
local launch = require "luacl.engine.elementwise"
local layout = require "luacl.graph.layout"
local Node = require "luacl.graph.node"
local primitives = require "luacl.graph.primitives"
local render = require "luacl.codegen.render"
local eval = require "luacl.engine.eval"
local scans = require "luacl.codegen.scan"
local linearize = require "luacl.graph.linearize"
local Shape = require "luacl.graph.shape"

--- One scan of `rows` × `length` × `columns` elements, along the middle.
---@class luacl.Scan
---@field stream luacl.Stream
---@field reducer luacl.Reducer which need not be commutative
---@field dtype luacl.DType
---@field rows integer
---@field length integer
---@field columns integer

local prefix = {}

local ceil, follow, unpack = math.ceil, linearize.follow, check.unpack

---@type luacl.Reducer
prefix.SUM = {
  op = primitives.add,
  -- Only -0 leaves every float as it is: 0 + -0 is 0.
  neutral = function(dtype)
    return dtype.kind == "float" and -1 / math.huge or 0
  end,
}

---@type luacl.Reducer
prefix.PRODUCT = {
  op = primitives.mul,
  neutral = function()
    return 1
  end,
}

--- The length of a chunk, and the kernels' `batch`.
---@param job luacl.Scan
---@param lanes integer
---@return integer
---@return integer
local function share(job, lanes)
  local target = job.stream.target
  if job.columns > 1 then
    return target.fold_run, target.kind == "cpu" and ceil(target.span / lanes) or 1
  elseif target.kind == "cpu" then
    local chunk = lanes * target.fold_block * target.fold_block
    return chunk, ceil(target.span / math.min(chunk, job.length))
  end
  local width, each = 1, scans.run(job.dtype, target)
  while width < target.group and width * each < job.length do
    width = width * 2
  end
  return width * each, width
end

--- Runs the passes of a scan that is not empty. `send` launches the kernel `name`, given the arguments that
--- come after the input's own and before its offsets.
---@param job luacl.Scan
---@param lanes integer
---@param result luacl.View new storage
---@param send fun(name: string, items: integer, ...: any)
function prefix.passes(job, lanes, result, send)
  local stream, dtype, rows, length, columns = job.stream, job.dtype, job.rows, job.length, job.columns
  local chunk, batch = share(job, lanes)
  local chunks, spans = ceil(length / chunk), ceil(columns / lanes)
  local units, neutral = rows * chunks * spans, job.reducer.neutral(dtype)
  local items = stream.target.kind == "cpu" and ceil(units / batch) or units * batch
  local function pass(name, out, carries)
    send(name, items, out, carries, neutral, units, batch, length, chunk, chunks, columns, spans)
  end
  -- A kernel that reads no carries is given its output in their place.
  local out = result.storage.buffer
  if chunks == 1 then
    pass("luacl_scan", out, out)
    return
  end
  local totals = eval.allocate(stream, dtype, Shape.unchecked { rows, chunks, columns })
  pass("luacl_totals", totals.storage.buffer, totals.storage.buffer)
  local carries = assert(prefix.run(stream, job.reducer, Node.leaf(totals), totals.shape, 2))
  totals.storage.buffer:release()
  pass("luacl_scan", out, carries.storage.buffer)
  carries.storage.buffer:release()
end

--- The loop for a walk, or nil unless every leaf is packed.
---@param job luacl.Scan
---@param walk luacl.Walk
---@param leaves luacl.Node[]
---@return luacl.ScanLoop?
local function choose_loop(job, walk, leaves)
  local target, size = job.stream.target, job.rows * job.length * job.columns
  local lanes = job.reducer.preamble and 1 or launch.facts(job.stream, walk).lanes
  local even = job.columns % lanes == 0 or job.columns == 1 and (job.rows == 1 or job.length % lanes == 0)
  local aligned = even
  for _, leaf in ipairs(leaves) do
    if leaf.shape.size ~= size or not Shape.is_packed(leaf.shape, leaf.strides) then
      return nil
    end
    aligned = aligned and leaf.offset % lanes == 0
  end
  return {
    index = layout.index_type(size, leaves),
    lanes = (aligned or target.kind == "cpu") and lanes or 1,
    leaves = #leaves,
    across = job.columns > 1,
    streamed = even and size * job.dtype.size >= target.streamed_bytes,
  }
end

---@param job luacl.Scan
---@param walk luacl.Walk
---@param loop luacl.ScanLoop
---@return table<string, any>
local function find(job, walk, loop)
  local stream, reducer, dtype = job.stream, job.reducer, job.dtype
  local form = follow(follow(walk.form, prefix), reducer.preamble or reducer)
  form = follow(follow(follow(follow(form, loop.across), loop.index), loop.lanes), loop.streamed)
  if not form.kernels then
    local expression = launch.facts(stream, walk).program
    local folding = {
      dtype = dtype,
      parameters = render.parameters(expression),
      preamble = render.preamble(expression, loop.lanes) .. "\n" .. (reducer.preamble or ""),
      combine = function(a, b, lanes)
        return render.apply(reducer.op, dtype, lanes, a, b)
      end,
      values = function(lanes, place)
        return render.values(expression, lanes, place)
      end,
    }
    form.kernels = Stream.build(stream, scans.source(folding, loop, stream.target))
  end
  return form.kernels
end

--- The inclusive scan of `root`, seen as having the shape `shape`, along `axis`.
---@param stream luacl.Stream
---@param reducer luacl.Reducer
---@param root luacl.Node which is not half
---@param shape luacl.Shape
---@param axis integer
---@return luacl.View? result nil if a leaf is not packed, or is broadcast
function prefix.run(stream, reducer, root, shape, axis)
  if shape.size == 0 then
    return eval.allocate(stream, root.dtype, shape)
  end
  local length, columns = shape[axis], shape.strides[axis]
  local rows = math.floor(shape.size / (length * columns))
  local job = {
    stream = stream,
    reducer = reducer,
    dtype = root.dtype,
    rows = rows,
    length = length,
    columns = columns,
  }
  local walk = eval.walk(stream, root)
  local leaves = { unpack(walk.leaves, 1, walk.leaf_count) }
  local loop = choose_loop(job, walk, leaves)
  if not loop then
    linearize.done(false)
    return nil
  end
  local kernels, list, result = find(job, walk, loop), {}, eval.allocate(stream, root.dtype, shape)
  local own = launch.gather(walk, list, result) - 1
  linearize.done(true)
  prefix.passes(job, loop.lanes, result, function(name, items, ...)
    local sizes = { ... }
    for number, size in ipairs(sizes) do
      list[own + number] = size
    end
    for number, leaf in ipairs(leaves) do
      list[own + #sizes + number] = leaf.offset
    end
    internal.launch(stream.queue, kernels[name], items, stream.target.group, unpack(list))
  end)
  return result
end

return prefix
