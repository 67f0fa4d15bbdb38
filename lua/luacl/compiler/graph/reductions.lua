--- Records reductions. One that is too long for a work-group, or that leaves the device idle, becomes two.
--- Pure.

local DType = require "luacl.graph.dtype"
local Graph = require "luacl.compiler.graph"
local Shape = require "luacl.graph.shape"
local apply = require("luacl.compiler.graph.compose").apply
local check = require "luacl.base.check"
local layout = require "luacl.graph.layout"
local merge = require "luacl.base.merge"
local primitives = require "luacl.graph.primitives"

--- What is done along an axis.
---@class luacl.Reduction
---@field op luacl.Primitive
---@field neutral number|string
---@field finds_index? boolean

local reductions = {}

---@type luacl.Reduction
reductions.SUM = { op = primitives.add, neutral = 0 }

local floor, insert = math.floor, table.insert
local BOOL, HALF, LONG, UCHAR = DType.named.bool, DType.named.half, DType.named.long, DType.named.uchar

--- Chunks are a whole number of the widest vectors.
local VECTOR = 16
--- Up to so many terms of a window are written out, and a longer row of it is cut into runs of the second.
local MOST_WRITTEN, RUN = 64, 16
--- With more elements than this, the results for rows of at least the second length are stored. Nested in the
--- next reduction, each row would be read by one work-item, and there might be too few of those.
local MOST_NESTED, LONG_ROW = 2 ^ 17, 8

---@param list integer[]
---@param position integer
---@return integer[]
local function without(list, position)
  local rest = Shape.copy(list)
  table.remove(rest, position)
  return rest
end

--- A node that reduces `extent` elements for each place of `shape`.
---@param graph luacl.Graph
---@param how luacl.Reduction
---@param shape luacl.Shape
---@param extent integer
---@param operands luacl.Ref[] with strides by `shape`, and steps
---@return luacl.Ref
local function add_node(graph, how, shape, extent, operands)
  local reach = 0
  for i, ref in ipairs(operands) do
    operands[i], reach = Graph.broadcast(ref, shape), math.max(reach, Graph.reach(ref))
  end
  return Graph.whole(graph:add {
    kind = "reduce",
    op = how.op,
    neutral = how.neutral,
    finds_index = how.finds_index,
    greatest_index = how.finds_index and extent or nil,
    dtype = how.finds_index and LONG or operands[1].dtype,
    shape = shape,
    extent = extent,
    operands = operands,
    reach = reach,
  })
end

--- Operands for `add_node`, which start `first` places along `axis`.
---@param refs luacl.Ref[]
---@param axis integer
---@param shape luacl.Shape
---@param first integer
---@param chunks? { axis: integer, apart: integer } a further axis of `shape`, which counts chunks
---@return luacl.Ref[]
local function lines(refs, axis, shape, first, chunks)
  local operands = {}
  for i, ref in ipairs(refs) do
    local step, strides = ref.strides[axis], without(ref.strides, axis)
    if chunks then
      insert(strides, chunks.axis, step * chunks.apart)
    end
    operands[i] = Graph.restride(ref, shape, strides, ref.offset + first * step)
    operands[i].step = step
  end
  return operands
end

--- The length near `chunk` that leaves the shortest rest of `extent`.
---@param chunk integer
---@param extent integer
---@return integer
local function fit_chunk(chunk, extent)
  local best = math.max(chunk - chunk % VECTOR, VECTOR)
  for length = best, math.max(floor(best / 2), VECTOR), -VECTOR do
    best = extent % length < extent % best and length or best
  end
  return best
end

--- Reduces each of some chunks, and then their results.
---@param graph luacl.Graph
---@param how luacl.Reduction
---@param refs luacl.Ref[]
---@param axis integer
---@param chunk integer
---@param is_along boolean
---@return luacl.Ref
local function reduce_in_chunks(graph, how, refs, axis, chunk, is_along)
  local extent, kept = refs[1].shape[axis], Shape.unchecked(without(refs[1].shape, axis))
  local count, rest = floor(extent / chunk), extent % chunk
  local chunks, counts = { axis = is_along and #kept + 1 or 1, apart = chunk }, Shape.copy(kept)
  insert(counts, chunks.axis, count)
  local shape = Shape.unchecked(counts)
  -- An extreme is not changed by chunks that overlap, which can take the rest too.
  local overlaps = how.op == primitives.minimum or how.op == primitives.maximum
  local function partial(each)
    local ref =
      add_node(graph, each, shape, chunk + (overlaps and rest or 0), lines(refs, axis, shape, 0, chunks))
    ref.source.is_stored = true
    return ref
  end
  local total = reductions.along(graph, how, { partial { op = how.op, neutral = how.neutral } }, chunks.axis)
  if how.finds_index then
    local found = Graph.restride(partial(how), kept, without(shape.strides, chunks.axis))
    found.shifts = { { index = total, stride = shape.strides[chunks.axis], count = count } }
    local index =
      apply(graph, "add", graph:copy(found, kept), apply(graph, "mul", apply(graph, "sub", total, 1), chunk))
    index.source.greatest_index = extent
    return index
  elseif overlaps or rest == 0 then
    return total
  end
  return apply(
    graph,
    how.op.name,
    total,
    add_node(graph, how, kept, rest, lines(refs, axis, kept, count * chunk))
  )
end

--- Reduces one axis of a view, or of the product of two that have one shape. The result lacks that axis.
---@param graph luacl.Graph
---@param how luacl.Reduction
---@param refs luacl.Ref[]
---@param axis integer
---@return luacl.Ref
function reductions.along(graph, how, refs, axis)
  local extent, kept = refs[1].shape[axis], Shape.unchecked(without(refs[1].shape, axis))
  if refs[1].dtype == BOOL then
    local bytes = graph:copy(refs[1], Shape.unchecked(Shape.copy(refs[1].shape)), UCHAR)
    local found = reductions.along(graph, how, { bytes }, axis)
    return how.finds_index and found or graph:copy(found, kept, BOOL)
  end
  local largest = refs[2] and Graph.reach(refs[2]) > Graph.reach(refs[1]) and refs[2] or refs[1]
  local is_along = math.abs(largest.strides[axis]) == 1 or kept.size < 8
  local is_streamed = 4 * Graph.reach(largest) >= (kept.size + 0.0) * extent
  local chunk = graph.target:reduce_chunk(kept.size, extent, is_along, is_streamed)
  if chunk and 2 * math.max(chunk, VECTOR) <= extent then
    return reduce_in_chunks(graph, how, refs, axis, fit_chunk(chunk, extent), is_along)
  end
  return add_node(graph, how, kept, extent, lines(refs, axis, kept, 0))
end

--- The views with `axis` joined to the one before it, or nil unless that is a plain walk through memory.
---@param refs luacl.Ref[]
---@param axis integer
---@return luacl.Ref[]?
local function join_with_previous(refs, axis)
  local joined = {}
  for i, ref in ipairs(refs) do
    local length, stride = ref.shape[axis], ref.strides[axis - 1]
    if stride ~= ref.strides[axis] * length or (ref.source.seams or {})[math.abs(stride)] then
      return nil
    end
    local shape = without(ref.shape, axis)
    shape[axis - 1] = shape[axis - 1] * length
    joined[i] = Graph.restride(ref, shape, without(ref.strides, axis - 1))
  end
  return joined
end

--- Reduces some axes, from the last. Neighbours are reduced together where they can be joined.
---@param graph luacl.Graph
---@param how luacl.Reduction which finds no index
---@param refs luacl.Ref[]
---@param axes integer[]
---@return luacl.Ref
local function along_several(graph, how, refs, axes)
  local is_large = Shape.unchecked(Shape.copy(refs[1].shape)).size > MOST_NESTED
  for i = #axes, 2, -1 do
    local joined = axes[i - 1] == axes[i] - 1 and join_with_previous(refs, axes[i])
    local is_long = refs[1].shape[axes[i]] >= LONG_ROW
    refs = joined or { reductions.along(graph, how, refs, axes[i]) }
    if is_large and is_long and not joined then
      refs[1].source.is_stored = true
    end
  end
  return reductions.along(graph, how, refs, axes[1])
end

--- The views with their last `count` axes replaced by others.
---@param refs luacl.Ref[]
---@param count integer
---@param axes luacl.Axis[] with a stride for each view
---@param skipped? integer how many places of the last axis they start past
---@return luacl.Ref[]
local function with_last_axes(refs, count, axes, skipped)
  local changed = {}
  for i, ref in ipairs(refs) do
    local kept, shape, strides = #ref.shape - count, {}, {}
    for axis = 1, kept + #axes do
      shape[axis] = axis <= kept and ref.shape[axis] or axes[axis - kept].count
      strides[axis] = axis <= kept and ref.strides[axis] or axes[axis - kept][i]
    end
    changed[i] = Graph.restride(ref, shape, strides, ref.offset + (skipped or 0) * axes[#axes][i])
  end
  return changed
end

--- Writes out the last of some axes, within one loop over any others. Neighbouring windows then share their
--- loads, and no partial result is stored.
---@param graph luacl.Graph
---@param how luacl.Reduction
---@param refs luacl.Ref[]
---@param count integer how many axes are reduced
---@return luacl.Ref
local function written_out(graph, how, refs, count)
  local shape, copies = assert(refs[1].shape), 1
  while count > 0 and copies * shape[#shape] <= MOST_WRITTEN do
    copies, count = copies * shape[#shape], count - 1
    refs = { reductions.along(graph, how, refs, #shape) }
    merge(refs[1].source, { is_written_out = true, is_forced = count > 0, copies = copies })
    shape = assert(refs[1].shape)
  end
  if count == 0 then
    return refs[1]
  end
  local outer = { 1, count = Shape.unchecked({ check.unpack(shape, #shape - count + 1) }).size }
  local result = reductions.along(graph, how, with_last_axes(refs, count, { outer }), #shape - count + 1)
  result.source.copies = copies
  return result
end

--- As `written_out`, but the last axis is too long for that, and is cut into runs.
---@param graph luacl.Graph
---@param how luacl.Reduction
---@param refs luacl.Ref[]
---@param count integer
---@return luacl.Ref
local function in_runs(graph, how, refs, count)
  local rank = #refs[1].shape
  local runs, run = { count = floor(refs[1].shape[rank] / RUN) }, { count = RUN }
  for i, ref in ipairs(refs) do
    runs[i], run[i] = RUN * ref.strides[rank], ref.strides[rank]
  end
  local total = written_out(graph, how, with_last_axes(refs, 1, { runs, run }), count + 1)
  run.count = refs[1].shape[rank] % RUN
  if run.count == 0 then
    return total
  end
  local rest = written_out(graph, how, with_last_axes(refs, 1, { run }, runs.count * RUN), count)
  return apply(graph, how.op.name, total, rest)
end

--- Reduces the last `count` axes of a view, or of the product of two, whose windows may overlap many times
--- over. It stores nothing much larger than what it reads or gives. Halves are reduced as floats.
---@param graph luacl.Graph
---@param how luacl.Reduction
---@param refs luacl.Ref[]
---@param count integer
---@return luacl.Ref
function reductions.of_windows(graph, how, refs, count)
  local all, reach = layout.axes(refs[1].shape, refs), 0
  local axes = layout.order({ check.unpack(all, #all - count + 1) }, #refs)
  -- A small window keeps its axes, since a computed operand would have to divide to find them again.
  local is_small = Shape.unchecked({ check.unpack(refs[1].shape, #all - count + 1) }).size <= RUN
  axes = is_small and not refs[1].source.is_flat and axes or layout.collapse(axes)
  refs = with_last_axes(refs, count, axes)
  for i, ref in ipairs(refs) do
    reach = math.max(reach, Graph.reach(ref))
    if ref.dtype == HALF then
      refs[i] = graph:convert(ref, HALF.accumulator)
      refs[i].source.is_forced = true
    end
  end
  local rank, length = #refs[1].shape, axes[#axes].count
  local rows = Shape.unchecked({ check.unpack(refs[1].shape, 1, rank - 1) }).size
  -- Work-items share the windows' rows if those are long, and few.
  if length > RUN and (rows <= reach / 2 or #axes == 1 and length > rows) then
    local partial = reductions.along(graph, how, refs, rank)
    if #axes == 1 then
      return partial
    end
    partial.source.is_stored = true
    return reductions.of_windows(graph, how, { partial }, #axes - 1)
  end
  return (length > MOST_WRITTEN and in_runs or written_out)(graph, how, refs, #axes)
end

--- As `along`, or along several axes, or for no axis to one element.
---@param graph luacl.Graph
---@param how luacl.Reduction
---@param refs luacl.Ref[] which are not empty
---@param axis? luacl.Axes
---@return luacl.Ref
function reductions.record(graph, how, refs, axis)
  if type(axis) == "table" then
    return along_several(graph, how, refs, axis)
  elseif axis or #refs[1].shape == 1 then
    return reductions.along(graph, how, refs, axis or 1)
  end
  local shape, flat = Shape.unchecked(Shape.copy(refs[1].shape)), {}
  for i, ref in ipairs(refs) do
    if not (Shape.is_packed(shape, ref.strides) and ref.source.is_flat) then
      if not how.finds_index then
        local rows = join_with_previous(refs, #shape) or { reductions.along(graph, how, refs, #shape) }
        return reductions.record(graph, how, rows)
      end
      ref = graph:copy(ref, shape)
    end
    flat[i] = Graph.restride(ref, { shape.size }, { 1 })
  end
  return reductions.along(graph, how, flat, 1)
end

return reductions
