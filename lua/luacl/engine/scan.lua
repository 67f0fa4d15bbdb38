--- Scans packed data along an axis: the totals of its chunks, their scan, and then the chunks themselves.

local check = require "luacl.base.check"
local home = require "luacl.engine.stream"
local internal = require("luacl.core").internal
local launch = require "luacl.engine.elementwise"
local layout = require "luacl.graph.layout"
local node = require "luacl.graph.node"
local ops = require "luacl.graph.primitives"
local render = require "luacl.codegen.render"
local run = require "luacl.engine.eval"
local scans = require "luacl.codegen.scan"
local schedule = require "luacl.graph.linearize"
local shape = require "luacl.graph.shape"

--- One scan of `rows` × `length` × `columns` elements, along the middle.
---@class luacl.Scan
---@field home luacl.Home
---@field how luacl.Fold which need not be commutative
---@field element luacl.Element
---@field rows integer
---@field length integer
---@field columns integer

local prefix = {}

local ceil, follow, unpack = math.ceil, schedule.follow, check.unpack

---@type luacl.Fold
prefix.SUM = {
  op = ops.add,
  -- Only -0 leaves every float as it is: 0 + -0 is 0.
  neutral = function(of)
    return of.kind == "float" and -1 / math.huge or 0
  end,
}

---@type luacl.Fold
prefix.PRODUCT = {
  op = ops.mul,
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
  local tuning = job.home.tuning
  if job.columns > 1 then
    return tuning.fold_run, tuning.kind == "cpu" and ceil(tuning.span / lanes) or 1
  elseif tuning.kind == "cpu" then
    local chunk = lanes * tuning.fold_block * tuning.fold_block
    return chunk, ceil(tuning.span / math.min(chunk, job.length))
  end
  local width, each = 1, scans.run(job.element, tuning)
  while width < tuning.group and width * each < job.length do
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
  local at, of, rows, length, columns = job.home, job.element, job.rows, job.length, job.columns
  local chunk, batch = share(job, lanes)
  local chunks, spans = ceil(length / chunk), ceil(columns / lanes)
  local units, neutral = rows * chunks * spans, job.how.neutral(of)
  local items = at.tuning.kind == "cpu" and ceil(units / batch) or units * batch
  local function pass(name, out, carries)
    send(name, items, out, carries, neutral, units, batch, length, chunk, chunks, columns, spans)
  end
  -- A kernel that reads no carries is given its output in their place.
  local out = result.storage.buffer
  if chunks == 1 then
    pass("luacl_scan", out, out)
    return
  end
  local totals = run.allocate(at, of, shape.unchecked { rows, chunks, columns })
  pass("luacl_totals", totals.storage.buffer, totals.storage.buffer)
  local carries = assert(prefix.run(at, job.how, node.leaf(totals), totals.shape, 2))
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
  local tuning, size = job.home.tuning, job.rows * job.length * job.columns
  local lanes = job.how.preamble and 1 or launch.facts(job.home, walk).lanes
  local even = job.columns % lanes == 0 or job.columns == 1 and (job.rows == 1 or job.length % lanes == 0)
  local aligned = even
  for _, leaf in ipairs(leaves) do
    if leaf.shape.size ~= size or not shape.is_packed(leaf.shape, leaf.strides) then
      return nil
    end
    aligned = aligned and leaf.offset % lanes == 0
  end
  return {
    index = layout.index_type(size, leaves),
    lanes = (aligned or tuning.kind == "cpu") and lanes or 1,
    leaves = #leaves,
    across = job.columns > 1,
    streamed = even and size * job.element.size >= tuning.streamed_bytes,
  }
end

---@param job luacl.Scan
---@param walk luacl.Walk
---@param loop luacl.ScanLoop
---@return table<string, any>
local function find(job, walk, loop)
  local at, how, of = job.home, job.how, job.element
  local form = follow(follow(walk.form, prefix), how.preamble or how)
  form = follow(follow(follow(follow(form, loop.across), loop.index), loop.lanes), loop.streamed)
  if not form.kernels then
    local program = launch.facts(at, walk).program
    local folding = {
      element = of,
      parameters = render.parameters(program),
      preamble = render.preamble(program, loop.lanes) .. "\n" .. (how.preamble or ""),
      combine = function(a, b, lanes)
        return render.apply(how.op, of, lanes, a, b)
      end,
      values = function(lanes, place)
        return render.values(program, lanes, place)
      end,
    }
    form.kernels = home.build(at, scans.source(folding, loop, at.tuning))
  end
  return form.kernels
end

--- The inclusive scan of `root`, seen as having the shape `counts`, along `axis`.
---@param at luacl.Home
---@param how luacl.Fold
---@param root luacl.Node which is not half
---@param counts luacl.Shape
---@param axis integer
---@return luacl.View? result nil if a leaf is not packed, or is broadcast
function prefix.run(at, how, root, counts, axis)
  if counts.size == 0 then
    return run.allocate(at, root.element, counts)
  end
  local length, columns = counts[axis], counts.strides[axis]
  local rows = math.floor(counts.size / (length * columns))
  local job =
    { home = at, how = how, element = root.element, rows = rows, length = length, columns = columns }
  local walk = run.walk(at, root)
  local leaves = { unpack(walk.leaves, 1, walk.leaf_count) }
  local loop = choose_loop(job, walk, leaves)
  if not loop then
    schedule.done(false)
    return nil
  end
  local kernels, list, result = find(job, walk, loop), {}, run.allocate(at, root.element, counts)
  local own = launch.gather(walk, list, result) - 1
  schedule.done(true)
  prefix.passes(job, loop.lanes, result, function(name, items, ...)
    local sizes = { ... }
    for number, size in ipairs(sizes) do
      list[own + number] = size
    end
    for number, leaf in ipairs(leaves) do
      list[own + #sizes + number] = leaf.offset
    end
    internal.launch(at.queue, kernels[name], items, at.tuning.group, unpack(list))
  end)
  return result
end

return prefix
