--- Elementwise kernels that go along rows, a vector at a time. A unit of work is a span of a row. Pure.

local Frame = require "luacl.codegen.elementwise.frame"
local Kernel = require "luacl.codegen.kernel"
local Lowering = require "luacl.codegen.lowering"
local strided = require "luacl.codegen.strided"

local ceil = math.ceil

local rows = {}

--- The parameters for each operand's stride along a row.
rows.STEP = Kernel.numbered "step"

--- A row of `n` elements. The lists are by operand.
---@class luacl.Row
---@field n luacl.ir.Operand
---@field lanes integer
---@field accesses luacl.Access[]
---@field strides luacl.ir.Operand[] for the operands that are strided
---@field offsets? luacl.ir.Operand[] where the row starts, unless that is 0 for all

--- Computes `lanes` elements from place `i` of a row.
---@param frame luacl.ElementwiseFrame
---@param row luacl.Row
---@param i luacl.ir.Operand
---@param lanes integer
local function compute_at(frame, row, i, lanes)
  local builder = frame.builder
  frame:compute(lanes, function(operand)
    local access, stride = row.accesses[operand], row.strides[operand]
    local along = stride and builder:mul(i, stride) or access == "same" and 0 or i
    local index = row.offsets and builder:add(row.offsets[operand], along) or i
    return { index = index, access = access, stride = stride }
  end)
end

--- Computes the elements of a row from `first` to before `limit`, which are too few for a vector.
---@param frame luacl.ElementwiseFrame
---@param row luacl.Row
---@param first luacl.ir.Operand
---@param limit luacl.ir.Operand
local function compute_rest(frame, row, first, limit)
  if row.lanes > 1 then
    frame.builder:count("j", { first, frame.builder:sub(limit, 1), unroll = 1 }, function(j)
      compute_at(frame, row, j, 1)
    end)
  end
end

---@alias luacl.Spans { units: luacl.ir.Operand, batch: luacl.Index, span: integer }
--- Gives a unit's row, and the place of its first element there.
---@alias luacl.LocateUnit fun(unit: luacl.ir.Operand): luacl.Row, luacl.ir.Operand

--- The loops over the units of a work-item, by the kind of target.
---@type table<string, fun(frame: luacl.ElementwiseFrame, spans: luacl.Spans, locate: luacl.LocateUnit)>
local each_span = {}

function each_span.gpu(frame, spans, locate)
  local builder = frame.builder
  local unit = builder:id("global_id", "unit")
  builder:when(builder:lt(unit, spans.units), function()
    local row, i = locate(unit)
    builder:when(builder:le(builder:add(i, row.lanes), row.n), function()
      compute_at(frame, row, i, row.lanes)
    end, function()
      compute_rest(frame, row, i, row.n)
    end)
  end)
end

function each_span.cpu(frame, spans, locate)
  local builder = frame.builder
  local first = builder:mul(builder:id "global_id", spans.batch, "first")
  local last = builder:sub(builder:minimum(builder:add(first, spans.batch), spans.units), 1, "last")
  builder:count("unit", { first, last }, function(unit)
    local row, from = locate(unit)
    local limit = builder:minimum(builder:add(from, spans.span), row.n, "limit")
    builder:count("i", { from, builder:sub(limit, row.lanes), row.lanes }, function(i)
      compute_at(frame, row, i, row.lanes)
    end)
    -- A span is a whole number of vectors.
    compute_rest(frame, row, builder:band(limit, -row.lanes), limit)
  end)
end

--- The loop in which a work-item takes several vectors of a packed row. With the last, partial vector outside
--- it, random numbers come a tenth sooner. That goes to the last work-item, which has the least to do.
---@param frame luacl.ElementwiseFrame
---@param row luacl.Row
---@param target luacl.Target
local function each_turn(frame, row, target)
  local builder, lanes, reach = frame.builder, row.lanes, target.turns * target.group
  local first = builder:add(builder:mul(builder:id "group_id", reach), builder:id "local_id", "first")
  local whole = builder:idiv(row.n, lanes, "whole")
  local last = builder:sub(builder:minimum(builder:add(first, reach), whole), 1, "last")
  builder:count("unit", { first, last, target.group }, function(unit)
    compute_at(frame, row, builder:mul(unit, lanes, "i"), lanes)
  end)
  builder:when(builder:eq(builder:add(builder:id "global_id", 1), builder:id "global_size"), function()
    compute_rest(frame, row, builder:mul(whole, lanes), row.n)
  end)
end

--- The elements in a vector and in a span.
---@param expression luacl.Expression
---@param target luacl.Target
---@return integer lanes
---@return integer span
local function choose_sizes(expression, target)
  local lanes = Lowering.lanes(expression, target)
  return lanes, math.max(expression.costly and target.costly_span or target.span, lanes)
end

--- The kernel `rows` for operands that are all packed, and have `n` elements.
---@param spec { expression: luacl.Expression, output: "aligned"|"streamed" }
---@param target luacl.Target
---@return luacl.Description
function rows.packed(spec, target)
  local expression, group = spec.expression, target.group
  local frame = Frame.new(expression, target, "int")
  local builder = frame.builder
  local lanes, span = choose_sizes(expression, target)
  local units = builder:size "units"
  local row = { n = builder:size "n", lanes = lanes, accesses = { spec.output }, strides = {} }
  local turns = not expression.costly and target.turns
  for number, leaf in ipairs(expression.leaves) do
    row.accesses[number + 1] = "aligned"
    turns = leaf.position and turns
  end
  if turns then
    each_turn(frame, row, target)
  else
    each_span[target.kind](frame, { units = units, batch = 1, span = span }, function(unit)
      return row, builder:mul(unit, span, "from")
    end)
  end
  local function geometry(arguments)
    local count = ceil(arguments.n / span)
    arguments.units = count
    return turns and ceil(count / (turns * group)) * group or count
  end
  return frame:describe("rows", { group = group, geometry = geometry })
end

--- The kernel `rows` for any strides. It takes `strided.bind_rows`, the length `n` of a row, and `STEP`.
---@param spec luacl.ElementwiseSpec
---@param target luacl.Target
---@return luacl.Description
function rows.strided(spec, target)
  local frame = Frame.new(spec.expression, target, spec.index)
  local builder = frame.builder
  local lanes, span = choose_sizes(spec.expression, target)
  local units = builder:size "units"
  local row = { n = builder:size "n", lanes = lanes, accesses = spec.accesses, strides = {} }
  local spans = builder:size "spans"
  each_span[target.kind](frame, { units = units, batch = builder:size "batch", span = span }, function(unit)
    local number = spec.axes > 1 and builder:idiv(unit, spans, "row") or nil
    local part = number and builder:sub(unit, builder:mul(number, spans)) or unit
    local from = builder:mul(part, span, "from")
    row.offsets = strided.row_offsets(builder, number, #spec.accesses, spec.axes - 1)
    for operand, access in ipairs(spec.accesses) do
      row.strides[operand] = access == "strided" and builder:size(rows.STEP[operand]) or nil
    end
    return row, from
  end)
  local is_batched = target.span > 0
  local function geometry(arguments)
    arguments.spans = ceil(arguments.n / span)
    arguments.batch = is_batched and ceil(span / arguments.n) or 1
    arguments.units = arguments.rows * arguments.spans
    return ceil(arguments.units / arguments.batch)
  end
  return frame:describe("rows", { group = target.group, geometry = geometry })
end

return rows
