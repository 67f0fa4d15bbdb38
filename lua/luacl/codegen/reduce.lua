--- The generator of the reduction kernels of eager code, which take their sizes as arguments. Pure.
---
--- One kernel reduces each chunk of one axis to an element of its output, in a fixed order. Chunks are
--- short and their results are reduced again, which keeps float sums accurate and the same on each run.

local Builder = require "luacl.codegen.builder"
local DType = require "luacl.graph.dtype"
local Kernel = require "luacl.codegen.kernel"
local reduce_body = require "luacl.codegen.reduce_body"
local scaled_sum = require "luacl.codegen.scaled_sum"
local strided = require "luacl.codegen.strided"

---@class luacl.ReduceSpec
---@field reducer luacl.Reducer
---@field expression? luacl.Expression
---@field map? luacl.SnippetMap for a user's snippets, in place of an expression
---@field index "int"|"long"
---@field lanes integer
---@field axes integer how many are kept, and one more that counts the chunks
---@field accesses luacl.Access[] by operand, along the axis that vectors lie along
---@field across boolean whether that is a kept axis, and not the reduced one

--- A kernel while it is written. The lists are by operand.
---@class luacl.FoldKernel
---@field spec luacl.ReduceSpec
---@field target luacl.Target
---@field builder luacl.Builder
---@field body luacl.ReduceBody
---@field sum? luacl.ScaledSum
---@field out luacl.ir.Memory
---@field shared? luacl.ir.Memory
---@field neutral luacl.ir.Variable
---@field offsets luacl.ir.Operand[] where the unit's chunk starts
---@field length luacl.ir.Operand that chunk's
local Fold = {}
Fold.__index = Fold

local reduce = {}

--- The parameters for each operand's stride: along the reduced axis, and along a kept one that vectors lie
--- along.
reduce.ALONG, reduce.ACROSS = Kernel.numbered "along", Kernel.numbered "across"

--- What profiles call a reduction by each operation.
reduce.NAMES = { add = "sum", mul = "prod", minimum = "min", maximum = "max" }

--- Finds the chunk of the row with this number.
---@param row luacl.ir.Operand
function Fold:locate(row)
  local builder, spec = self.builder, self.spec
  local offsets, indices = strided.row_offsets(builder, row, #spec.accesses, spec.axes)
  local rest = builder:sub(builder:size "n", builder:mul(indices[spec.axes], builder:size "chunk"))
  self.offsets, self.length = offsets, builder:minimum(builder:size "chunk", rest, "length")
end

--- An operand's elements at place `i` of the reduced axis, and at place `j` of a kept one if vectors lie
--- along that.
---@param operand integer
---@param i? luacl.ir.Operand
---@param j? luacl.ir.Operand
---@return luacl.ir.Place
function Fold:place(operand, i, j)
  local builder, access, index = self.builder, self.spec.accesses[operand], self.offsets[operand]
  local stride = access == "strided" and builder:size((j and reduce.ACROSS or reduce.ALONG)[operand]) or nil
  if i and j then
    index = builder:add(index, builder:mul(i, builder:size(reduce.ALONG[operand])))
  end
  index = access ~= "same" and builder:add(index, builder:mul(assert(j or i), stride or 1)) or index
  return { index = index, access = access, stride = stride }
end

---@param total luacl.ir.Variable
---@param value luacl.ir.Operand
function Fold:join(total, value)
  self.builder:assign(total, self.builder:apply(self.body.op, total, value))
end

--- Takes as many elements as `total` has lanes into it. The other parameters are those of `place`.
---@param total luacl.ir.Variable
---@param i luacl.ir.Operand
---@param j? luacl.ir.Operand
function Fold:take(total, i, j)
  local value = self.body.compute(self.builder.block, total.lanes or 1, function(leaf)
    return self:place(leaf + 1, i, j)
  end)
  self:join(total, self.sum and self.sum:term(value) or value)
end

--- Sets `total` to the partial result of what `add_up` puts there.
---@param total luacl.ir.Variable
---@param add_up fun()
function Fold:accumulate(total, add_up)
  if self.sum then
    self.sum:accumulate(total, add_up)
  else
    add_up()
  end
end

--- Takes the elements of the chunk from `first` on, one by one.
---@param total luacl.ir.Variable
---@param first luacl.ir.Operand
function Fold:take_rest(total, first)
  self.builder:count("i", { first, self.builder:sub(self.length, 1), unroll = 1 }, function(i)
    self:take(total, i)
  end)
end

---@param total luacl.ir.Variable
---@param place luacl.ir.Place
function Fold:store(total, place)
  if self.sum then
    self.sum:finish(total)
  end
  local operands = { place.index, total, total.lanes and place.stride }
  self.builder:emit { kind = "store", memory = self.out, operands = operands, access = place.access }
end

--- Vectors lie along a kept axis of length `m`, and each work-item goes down its own columns.
---@param unit luacl.ir.Operand
function Fold:across(unit)
  local builder, lanes, m = self.builder, self.spec.lanes, self.builder:size "m"
  local row = builder:idiv(unit, builder:size "spans", "row")
  local first = builder:mul(builder:sub(unit, builder:mul(row, builder:size "spans")), lanes, "first")
  local function go_down(j, width)
    local total = builder:variable("total", self.neutral, width)
    self:accumulate(total, function()
      builder:count("i", { 0, builder:sub(self.length, 1), unroll = width == lanes and 4 or nil }, function(i)
        self:take(total, i, j)
      end)
    end)
    self:store(total, self:place(1, nil, j))
  end
  self:locate(row)
  builder:when(builder:le(builder:add(first, lanes), m), function()
    go_down(first, lanes)
  end, lanes > 1 and function()
    builder:count("j", { first, builder:sub(m, 1), unroll = 1 }, function(j)
      go_down(j, 1)
    end)
  end or nil)
end

--- Vectors lie along the reduced axis. A CPU reads several parts of a chunk at once, which keeps more of
--- memory busy.
---@param unit luacl.ir.Operand
function Fold:along_alone(unit)
  local builder, lanes, streams = self.builder, self.spec.lanes, self.target.reduce_streams
  local block, total =
    lanes * math.ceil(self.target.reduce_block / streams), builder:variable("total", self.neutral)
  self:locate(unit)
  local whole = builder:band(self.length, -lanes, "whole")
  local apart =
    builder:mul(builder:idiv(builder:add(builder:idiv(whole, lanes), streams - 1), streams), lanes, "apart")
  self:accumulate(total, function()
    local blocks = builder:variable("blocks", self.neutral, lanes)
    builder:count("first", { 0, builder:sub(apart, 1), block }, function(first)
      local totals = builder:variable("totals", self.neutral, lanes)
      local last = builder:sub(builder:minimum(builder:add(first, block), apart), 1)
      builder:count("start", { first, last, lanes }, function(start)
        builder:count("i", { start, builder:sub(whole, 1), apart }, function(i)
          self:take(totals, i)
        end)
      end)
      self:join(blocks, totals)
    end)
    builder:assign(total, builder:fold_lanes(self.body.op, blocks))
    self:take_rest(total, whole)
  end)
  self:store(total, { index = self.offsets[1], access = "unit" })
end

--- Leaves the total of each team of `batch` neighbours with its first. Every work-item of the group comes
--- here.
---@param total luacl.ir.Variable
---@param item luacl.ir.Operand
---@param part luacl.ir.Operand
function Fold:join_team(total, item, part)
  local builder = self.builder
  local function share()
    builder:emit { kind = "store", memory = self.shared, operands = { item, total } }
  end
  self.shared = { dtype = total.dtype, name = "shared", space = "local", length = self.target.group }
  share()
  local half = builder:variable("half_way", builder:idiv(builder:size "batch", 2))
  builder:loop(function()
    builder:leave(builder:eq(half, 0))
    builder:emit { kind = "barrier", action = "local" }
    builder:when(builder:lt(part, half), function()
      local operands, variable = { builder:add(item, half) }, { dtype = total.dtype }
      local other =
        builder:emit { kind = "load", memory = self.shared, operands = operands, variable = variable }
      builder:assign(total, builder:apply(self.sum and self.sum.ops.join or self.body.op, total, other))
      share()
    end)
    builder:assign(half, builder:idiv(half, 2))
  end)
end

--- Vectors lie along the reduced axis, and `batch` work-items of a GPU share a chunk.
function Fold:along_in_teams()
  local builder, lanes, batch = self.builder, self.spec.lanes, self.builder:size "batch"
  local item, members = builder:id("local_id", "item"), builder:sub(batch, 1)
  local part, teams = builder:band(item, members, "part"), builder:idiv(self.target.group, batch)
  local unit = builder:add(builder:mul(builder:id "group_id", teams), builder:idiv(item, batch), "unit")
  local total, is_live = builder:variable("total", self.neutral), builder:lt(unit, builder:size "units")
  local destination = builder:variable("destination", builder:cast(0, builder.dtype))
  builder:when(is_live, function()
    self:locate(unit)
    self:accumulate(total, function()
      local totals = builder:variable("totals", self.neutral, lanes)
      local range =
        { builder:mul(part, lanes), builder:sub(self.length, lanes), builder:mul(batch, lanes), unroll = 4 }
      builder:count("i", range, function(i)
        self:take(totals, i)
      end)
      builder:assign(total, builder:fold_lanes(self.body.op, totals))
      -- What is too short for a vector goes to the work-item whose turn it is.
      builder:when(builder:eq(builder:band(builder:idiv(self.length, lanes), members), part), function()
        self:take_rest(total, builder:band(self.length, -lanes))
      end)
    end)
    builder:assign(destination, self.offsets[1])
  end)
  self:join_team(total, item, part)
  builder:when(builder:band(is_live, builder:eq(part, 0)), function()
    self:store(total, { index = destination, access = "unit" })
  end)
end

function Fold:write()
  local builder, take_unit = self.builder, self.spec.across and self.across or self.along_alone
  local units, batch = builder:size "units", builder:size "batch"
  if self.target.kind == "cpu" then
    local first = builder:mul(builder:id "global_id", batch, "first")
    builder:count(
      "unit",
      { first, builder:sub(builder:minimum(builder:add(first, batch), units), 1) },
      function(unit)
        take_unit(self, unit)
      end
    )
  elseif self.spec.across then
    local unit = builder:id("global_id", "unit")
    builder:when(builder:lt(unit, units), function()
      self:across(unit)
    end)
  else
    self:along_in_teams()
  end
end

--- The kernel's `chunk` and `batch` for an axis of `length`.
---@param target luacl.Target
---@param length integer
---@param lanes integer
---@param across boolean
---@return integer chunk
---@return integer batch
function reduce.split(target, length, lanes, across)
  if across then
    return target.reduce_rows, target:batch(lanes)
  end
  return target:split(length, lanes, 4 * lanes, lanes * target.reduce_block)
end

--- The kernel `fold`. It takes the `neutral` value, the parameters of any scaled sum, the reduced axis's
--- length `n`, `reduce.split`, `strided.bind_rows` and `ALONG`. To go across, it also takes that axis's
--- length `m` and `ACROSS`.
---@param spec luacl.ReduceSpec
---@param target luacl.Target
---@return luacl.Description
function reduce.generate(spec, target)
  local body, lanes, across, scaling =
    reduce_body(spec, target), spec.lanes, spec.across, spec.reducer.scaling
  local printer, dtype = body.printer, body.dtype.kind == "bool" and DType.named.uchar or body.dtype
  local builder = Builder.new(printer, spec.index)
  local self = setmetatable({ spec = spec, target = target, builder = builder, body = body }, Fold)
  self.out, self.neutral =
    { dtype = dtype, name = "out", space = "global" }, printer:external(dtype, "neutral")
  self.sum = scaling and scaled_sum.new(scaling, builder, dtype)
  printer:bind(self.out, "out")
  self:write()
  local text, sizes = printer:block(builder.block), {}
  for i, size in ipairs(builder.sizes) do
    sizes[i] = printer.terms[size].text
  end
  local others = printer:declare(self.neutral) .. (scaling and ", " .. scaled_sum.parameters(dtype) or "")
  text = self.shared and printer:declare(self.shared) .. "\n" .. text or text
  local definition =
    Kernel.define("fold", target.group, strided.parameters(body, spec.index, sizes, others), text)
  local function geometry(arguments)
    arguments.spans = across and math.ceil(arguments.m / lanes) or 1
    arguments.units = arguments.rows * arguments.spans
    return (target:items(arguments.units, arguments.batch))
  end
  return Kernel.describe {
    name = spec.expression
      and (not spec.reducer.op.program and reduce.NAMES[spec.reducer.op.name] or "reduce"),
    expression = spec.expression,
    source = body.preamble() .. "\n" .. definition,
    kernels = { fold = { group = target.group, geometry = geometry, sites = body.sites } },
  }
end

return reduce
