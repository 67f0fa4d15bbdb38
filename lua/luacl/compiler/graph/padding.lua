--- Records a padded copy as one elementwise step, which gathers. A GPU writes short rows sooner in one piece
--- than with their borders apart, and fusion may find that it need not write them at all. Pure.

local DType = require "luacl.graph.dtype"
local Graph = require "luacl.compiler.graph"
local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local compose = require "luacl.compiler.graph.compose"
local primitives = require "luacl.graph.primitives"

local INT, LONG = DType.named.int, DType.named.long

--- For each mode, the element that a place beyond an axis repeats. Both count from 0.
---@type table<string, fun(apply: function, places: luacl.Ref, length: integer): luacl.Ref>
local SOURCES = {}

function SOURCES.edge(apply, places, length)
  return apply("minimum", apply("maximum", places, 0), length - 1)
end

SOURCES.constant = SOURCES.edge

function SOURCES.wrap(apply, places, length)
  return apply("mod", places, length)
end

--- As `wrap`, for places that are less than one length before the axis.
function SOURCES.roll(apply, places, length)
  return apply("where", apply("lt", places, 0), apply("add", places, length), places)
end

function SOURCES.symmetric(apply, places, length)
  local forward = apply("mod", places, 2 * length)
  return apply("minimum", forward, apply("sub", 2 * length - 1, forward))
end

function SOURCES.reflect(apply, places, length)
  local period = math.max(2 * length - 2, 1)
  local forward = apply("mod", places, period)
  return apply("minimum", forward, apply("sub", period, forward))
end

--- An index takes less to compute than to load, however often it is needed.
---@param ref luacl.Ref
---@return luacl.Ref
local function forced(ref)
  ref.source.is_forced = true
  return ref
end

---@param graph luacl.Graph
---@param ref luacl.Ref
---@param axis integer
---@param side luacl.Margins
---@param mode string
---@param value? luacl.Ref
---@return luacl.Ref
local function pad_axis(graph, ref, axis, side, mode, value)
  local function apply(...)
    return forced(compose.apply(graph, ...))
  end
  local length, counts, strides = ref.shape[axis], Shape.copy(ref.shape), Shape.copy(ref.strides)
  counts[axis], strides[axis] = side.before + length + side.after, 0
  local lengths = { counts[axis] }
  for later = 2, #counts + 1 - axis do
    lengths[later] = 1
  end
  local line = Shape.unchecked(lengths)
  local positions =
    forced(graph:copy({ dtype = LONG, shape = line, offset = 0, strides = line.strides }, line))
  local places =
    apply("sub", forced(graph:copy(positions, line, line.size < 2 ^ 29 and INT or LONG)), side.before)
  local sources, shape = SOURCES[mode](apply, places, length), Shape.unchecked(counts)
  local picked = Graph.broadcast(Graph.restride(ref, shape, strides), shape)
  picked.shifts = { check.unpack(picked.shifts or {}) }
  table.insert(
    picked.shifts,
    { index = apply("add", sources, 1), stride = ref.strides[axis], count = length }
  )
  return value
      and graph:map(primitives.where, ref.dtype, shape, { apply("eq", sources, places), picked, value })
    or graph:copy(picked, shape)
end

---@param graph luacl.Graph
---@param ref luacl.Ref which is not empty
---@param sides luacl.Margins[] a negative one cuts elements off
---@param mode string
---@param value? luacl.Ref for the mode "constant", of the same type
---@return luacl.Ref
return function(graph, ref, sides, mode, value)
  for axis, side in ipairs(sides) do
    ref = (side.before ~= 0 or side.after ~= 0) and pad_axis(graph, ref, axis, side, mode, value) or ref
  end
  return ref
end
