--- The loops within a work-item of a fused kernel: its reductions, and the stores along its row. Pure.
---
--- A loop of level 1 is shared by the work-item's team and by the lanes of its vectors. A short one is
--- written out turn by turn, so that what it loads and computes stays in registers for the loops after it.

local Emitter = require "luacl.codegen.fused.emitter"
local access = require "luacl.codegen.fused.access"
local affine = require "luacl.graph.affine"
local ir = require "luacl.codegen.ir"
local multiply_add = require "luacl.codegen.fused.multiply_add"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"
local teams = require "luacl.codegen.fused.team"

--- A reduction at one point. Its state is the total so far, and after that its index if that is wanted.
---@class luacl.ReduceJob
---@field term luacl.NestTerm
---@field point luacl.Point
---@field lanes integer
---@field state luacl.ir.Operand[]
---@field result luacl.ir.Operand

--- The values of a variable from `first` to below `limit`, in turns of `team` vectors.
---@class luacl.Segment
---@field first integer
---@field limit integer
---@field lanes integer
---@field team integer
---@field turns integer
---@field is_inline boolean
---@field overlap? integer how many of its lanes the segment before it has had

---@alias luacl.Turn fun(binding: luacl.LoopValue, is_valid?: luacl.ir.Operand)

local loops = {}

local ceil = math.ceil

--- A sum of floats with more turns than this goes in blocks, which keeps it accurate.
local LONGEST_RUN = 128
--- A CPU keeps a row of a term this costly for its later loops, if the row is no longer than the second.
local WORTH_KEEPING, LONGEST_KEPT = 12, 8192

---@param emitter luacl.Emitter
---@param variable luacl.LoopVariable
---@return luacl.Segment[]
local function segments_of(emitter, variable)
  local mapping, extent, segments = emitter.mapping, variable.extent, {}
  local is_shared = variable.level == 1
  local lanes, team = is_shared and mapping.row_lanes or 1, is_shared and mapping.team or 1
  local function add(first, limit, width, overlap)
    local turns = ceil((limit - first) / (width * team))
    local is_inline = variable.is_unrolled or is_shared and turns <= mapping.inline_turns
    local segment = { first = first, limit = limit, lanes = width, team = team, turns = turns }
    segment.is_inline, segment.overlap = is_inline, overlap
    segments[#segments + 1] = turns > 0 and segment or nil
  end
  local rest = extent % lanes
  add(0, extent - rest, lanes)
  if mapping.overlaps and rest > 0 and extent > lanes then
    add(extent - lanes, extent, lanes, lanes - rest)
  else
    add(extent - rest, extent, 1)
  end
  return segments
end

--- Where the work-item starts in a segment, past its `first`.
---@param emitter luacl.Emitter
---@param segment luacl.Segment
---@return luacl.ir.Operand?
local function start_of(emitter, segment)
  local key = "start " .. segment.lanes
  if segment.team > 1 and not emitter.scope[key] then
    emitter.scope[key] = emitter.builder:mul(emitter.team.member, segment.lanes)
  end
  return segment.team > 1 and emitter.scope[key] or nil
end

--- A member that has nothing in the last turn repeats the last vector, and is told that it is not valid.
---@param emitter luacl.Emitter
---@param segment luacl.Segment
---@param turn luacl.Turn
local function write_out(emitter, segment, turn)
  local builder, lanes, start = emitter.builder, segment.lanes, start_of(emitter, segment)
  for offset = segment.first, segment.limit - 1, lanes * segment.team do
    if offset + lanes * segment.team <= segment.limit then
      turn(emitter:binding(start, offset, lanes, lanes))
    else
      local key = ("last turn %d %d"):format(offset, segment.limit)
      if not emitter.scope[key] then
        local index = builder:add(assert(start), offset)
        emitter.scope[key] =
          { builder:minimum(index, segment.limit - lanes), builder:lt(index, segment.limit) }
      end
      turn(emitter:binding(emitter.scope[key][1], 0, lanes, lanes), emitter.scope[key][2])
    end
  end
end

--- Writes a loop, in which `body` changes the states of some jobs.
---@param emitter luacl.Emitter
---@param jobs luacl.ReduceJob[]
---@param range table as for `Builder:count`
---@param body fun(counter: luacl.ir.Variable)
local function carry(emitter, jobs, range, body)
  local builder, cells = emitter.builder, {}
  for number, job in ipairs(jobs) do
    cells[number] = {}
    for i, initial in ipairs(job.state) do
      cells[number][i] = builder:variable("total", initial, job.lanes)
    end
    job.state = cells[number]
  end
  builder:count(
    "k",
    range,
    emitter:scoped(function(counter)
      body(counter)
      for number, job in ipairs(jobs) do
        for i, cell in ipairs(cells[number]) do
          builder:assign(cell, job.state[i])
        end
        job.state = cells[number]
      end
    end)
  )
end

--- The terms that a CPU stores while it goes along a row, as it would otherwise compute them again.
---@param emitter luacl.Emitter
---@param variable luacl.LoopVariable
---@param segment luacl.Segment
---@return luacl.NestTerm[]
local function worth_keeping(emitter, variable, segment)
  local nest, terms = emitter.nest, {}
  local may = emitter.target.kind == "cpu" and segment.lanes > 1 and segment.limit <= LONGEST_KEPT
  for _, term in ipairs(may and not nest.unrolled[1] and nest.terms or {}) do
    local is_wanted = term.uses > 1 and term.cost >= WORTH_KEEPING and term.free[#term.free]
    for _, free in ipairs(term.free) do
      is_wanted = is_wanted and (free == variable or affine.has(nest.outer, free))
    end
    is_wanted = is_wanted and affine.has(term.free, variable) and not (term.op and term.op.program)
    terms[#terms + 1] = is_wanted
        and term.dtype.kind ~= "bool"
        and not emitter.scope["kept " .. term.id]
        and term
      or nil
  end
  return terms
end

---@param emitter luacl.Emitter
---@param job luacl.ReduceJob
---@return luacl.ir.Operand[]
local function neutral_state(emitter, job)
  local term = job.term
  return {
    ir.constant(term.operands[1].dtype, term.neutral),
    term.finds_index and ir.constant(emitter.builder.dtype, 0) or nil,
  }
end

--- Whether `value` is further towards the job's extreme than `best`. The first NaN is the extreme.
---@param emitter luacl.Emitter
---@param job luacl.ReduceJob
---@param value luacl.ir.Operand
---@param best luacl.ir.Operand
---@return luacl.ir.Operand
local function beats(emitter, job, value, best)
  local lanes, is_least = job.lanes, job.term.op == primitives.minimum
  local yields = emitter:let(ir.BOOL, lanes, is_least and primitives.ge or primitives.le, value, best)
  if value.dtype.kind == "float" then
    yields = emitter:let(
      ir.BOOL,
      lanes,
      primitives.bor,
      yields,
      emitter:let(ir.BOOL, lanes, primitives.ne, best, best)
    )
  end
  return emitter:let(ir.BOOL, lanes, primitives.bnot, yields)
end

---@param emitter luacl.Emitter
---@param job luacl.ReduceJob
---@param condition luacl.ir.Operand
---@param yes luacl.ir.Operand[]
---@param no luacl.ir.Operand[]
---@return luacl.ir.Operand[]
local function choose(emitter, job, condition, yes, no)
  local state = {}
  for i = 1, #no do
    state[i] = emitter:let(no[i].dtype, job.lanes, primitives.where, condition, yes[i], no[i])
  end
  return state
end

--- The state for two parts of a reduction together. Of equal extremes, the first counts.
---@param emitter luacl.Emitter
---@param job luacl.ReduceJob
---@param a luacl.ir.Operand[]
---@param b luacl.ir.Operand[]
---@return luacl.ir.Operand[]
local function join(emitter, job, a, b)
  local lanes = job.lanes
  if not job.term.finds_index then
    return { emitter:let(a[1].dtype, lanes, job.term.op, a[1], b[1]) }
  end
  local function logic(name, ...)
    return emitter:let(ir.BOOL, lanes, primitives[name], ...)
  end
  local ties_first = logic("band", logic("bnot", beats(emitter, job, a[1], b[1])), logic("lt", b[2], a[2]))
  return choose(emitter, job, logic("bor", beats(emitter, job, b[1], a[1]), ties_first), b, a)
end

--- Takes a job's element at one value of its variable into its state.
---@param emitter luacl.Emitter
---@param job luacl.ReduceJob
---@param binding luacl.LoopValue
---@param is_valid? luacl.ir.Operand
local function accumulate(emitter, job, binding, is_valid)
  local term, state, lanes = job.term, job.state, job.lanes
  local element, point = term.operands[1], Emitter.bind(job.point, term.variable, binding)
  local dtype = element.dtype
  local after
  if term.finds_index then
    local value, index_dtype = emitter:value(element, point), emitter.builder.dtype
    local index = emitter:index { base = binding.operand, constant = binding.offset, multiple = 1 }
    index = binding.lanes > 1 and emitter:let(index_dtype, lanes, ir.RAMP, index, ir.constant(index_dtype, 1))
      or index
    after = choose(emitter, job, beats(emitter, job, value, state[1]), { value, index }, state)
  elseif element.contracts and term.op == primitives.add then
    local a, b = emitter:value(element.operands[1], point), emitter:value(element.operands[2], point)
    after = { emitter:let(dtype, lanes, multiply_add[dtype.name], a, b, state[1]) }
  else
    after = { emitter:let(dtype, lanes, term.op, state[1], emitter:value(element, point)) }
  end
  job.state = is_valid and choose(emitter, job, is_valid, after, state) or after
end

--- Calls `turn` for the values of a segment that fall to the work-item.
---@param emitter luacl.Emitter
---@param variable luacl.LoopVariable
---@param segment luacl.Segment
---@param jobs luacl.ReduceJob[] whose states the turns change
---@param turn luacl.Turn
local function sweep(emitter, variable, segment, jobs, turn)
  if segment.is_inline then
    return write_out(emitter, segment, turn)
  end
  local builder, lanes, stride = emitter.builder, segment.lanes, segment.lanes * segment.team
  local candidates, kept = worth_keeping(emitter, variable, segment), {}
  local function run(first, last)
    carry(emitter, jobs, { first, last, stride, unroll = emitter.mapping.unroll }, function(counter)
      local binding = emitter:binding(counter, 0, segment.first == 0 and lanes or 1, lanes)
      binding.segment = segment
      turn(binding)
      for _, term in ipairs(jobs[1] and candidates or {}) do
        local value =
          emitter.scope[term.id .. Emitter.key_at(term.free, Emitter.bind(jobs[1].point, variable, binding))]
        if value then
          kept[term] = { dtype = term.dtype, name = "row", space = "private", length = segment.limit }
          table.insert(emitter.locals, kept[term])
          builder:emit { kind = "store", memory = kept[term], operands = { counter, value }, lanes = lanes }
        end
      end
    end)
  end
  local first, last =
    start_of(emitter, segment) or builder:cast(segment.first, builder.dtype), segment.limit - 1
  local sums = {}
  for _, job in ipairs(segment.turns > LONGEST_RUN and jobs or {}) do
    local dtype = job.term.dtype.part or job.term.dtype
    sums[#sums + 1] = job.term.op == primitives.add and dtype.kind == "float" and job or nil
  end
  if sums[1] then
    local span = stride * math.max(LONGEST_RUN / 2, 8 * ceil(math.sqrt(segment.turns) / 8))
    span = math.floor(span)
    carry(emitter, jobs, { first, last, span, unroll = 1 }, function(block)
      local earlier = {}
      for i, job in ipairs(sums) do
        earlier[i], job.state = job.state, neutral_state(emitter, job)
      end
      run(block, builder:minimum(builder:add(block, span - 1), last))
      for i, job in ipairs(sums) do
        job.state = join(emitter, job, earlier[i], job.state)
      end
    end)
  else
    run(first, last)
  end
  for term, memory in pairs(kept) do
    emitter.scope["kept " .. term.id] = memory
  end
end

--- Joins the lanes of a job's state, by halves.
---@param emitter luacl.Emitter
---@param job luacl.ReduceJob
local function join_lanes(emitter, job)
  while job.lanes > 1 do
    local low, high, half = {}, {}, math.floor(job.lanes / 2)
    for i, operand in ipairs(job.state) do
      low[i], high[i] =
        emitter:let(operand.dtype, half, ir.LOW, operand), emitter:let(operand.dtype, half, ir.HIGH, operand)
    end
    job.lanes = half
    job.state = join(emitter, job, low, high)
  end
end

--- The mask of the lanes that a segment is the first to have, or nil if that is all of them.
---@param emitter luacl.Emitter
---@param segment luacl.Segment
---@return luacl.ir.Operand?
local function new_lanes(emitter, segment)
  return segment.overlap
    and emitter:pack(ir.BOOL, segment.lanes, function(lane)
      return ir.constant(ir.BOOL, lane < segment.overlap and 0 or 1)
    end)
end

--- Computes reductions that share their variable, in one loop.
---@param emitter luacl.Emitter
---@param jobs luacl.ReduceJob[]
function loops.reduce(emitter, jobs)
  local variable = jobs[1].term.variable
  for _, job in ipairs(jobs) do
    if not variable.is_unrolled then
      emitter:hoist(job.term.operands[1], job.point)
    end
    job.state = neutral_state(emitter, job)
  end
  local segments = segments_of(emitter, variable)
  for number, segment in ipairs(segments) do
    local is_new, following = new_lanes(emitter, segment), segments[number + 1]
    for _, job in ipairs(jobs) do
      job.lanes = math.max(segment.lanes, (select(2, Emitter.key_at(job.term.free, job.point))))
    end
    sweep(emitter, variable, segment, jobs, function(binding, is_valid)
      for _, job in ipairs(jobs) do
        accumulate(emitter, job, binding, is_valid or is_new)
      end
    end)
    for _, job in ipairs(segment.lanes > 1 and not (following and following.overlap) and jobs or {}) do
      join_lanes(emitter, job)
    end
  end
  if variable.level == 1 and emitter.mapping.team > 1 then
    teams.combine(emitter, jobs, join)
  end
  for _, job in ipairs(jobs) do
    local index = job.state[2] and emitter:let(ir.LONG, job.lanes, ir.CAST, job.state[2])
    job.result = index and emitter:let(ir.LONG, job.lanes, primitives.add, index, ir.constant(ir.LONG, 1))
      or job.state[1]
    emitter.scope[job.term.id .. Emitter.key_at(job.term.free, job.point)] = job.result
  end
end

--- Starts the loads of a reduction that is written out, so that they arrive while an earlier one is joined.
---@param emitter luacl.Emitter
---@param job luacl.ReduceJob
local function fetch_early(emitter, job)
  local variable, loads, seen = job.term.variable, {}, {}
  local function find(term)
    for _, input in ipairs(not (seen[term] or term.variable) and term.inputs or {}) do
      find(input)
    end
    loads[#loads + 1], seen[term] =
      not seen[term] and term.kind == "load" and term.stage == 0 and term or nil, true
  end
  find(job.term.operands[1])
  for _, segment in ipairs(segments_of(emitter, variable)) do
    if segment.is_inline then
      write_out(emitter, segment, function(binding)
        for _, load in ipairs(loads) do
          emitter:value(load, Emitter.bind(job.point, variable, binding))
        end
      end)
    end
  end
end

--- Computes the long reductions at some points. Those that do not wait for each other share a loop.
---@param emitter luacl.Emitter
---@param points luacl.Point[]
local function reduce_by_stages(emitter, points)
  local batches, by_key = {}, {}
  for _, term in ipairs(emitter.nest.terms) do
    for _, point in ipairs(term.variable and term.variable.level == 1 and points or {}) do
      local place, stage =
        Emitter.key_at(term.free, point), ("stage %d %d"):format(term.stage, term.variable.id)
      if place and not (by_key[term.id .. place] or emitter.scope[term.id .. place]) then
        if not by_key[stage] then
          by_key[stage] = { stage = term.stage, number = #batches }
          batches[#batches + 1] = by_key[stage]
        end
        by_key[term.id .. place] = true
        table.insert(by_key[stage], { term = term, point = point })
      end
    end
  end
  table.sort(batches, function(a, b)
    return a.stage < b.stage or a.stage == b.stage and a.number < b.number
  end)
  for number = 2, emitter.mapping.fetches_early and #batches or 0 do
    for _, job in ipairs(batches[number]) do
      fetch_early(emitter, job)
    end
  end
  for _, jobs in ipairs(batches) do
    loops.reduce(emitter, jobs)
  end
end

--- All that a work-item does at some values of the nest's outer variables.
---@param emitter luacl.Emitter
---@param points luacl.Point[]
function loops.body(emitter, points)
  local nest, team, builder, once, along = emitter.nest, emitter.team, emitter.builder, {}, {}
  for _, variable in ipairs(nest.unrolled) do
    points = emitter:unroll(points, variable, variable.extent)
  end
  reduce_by_stages(emitter, points)
  for _, store in ipairs(nest.stores) do
    table.insert(affine.has(store.address.free, nest.row) and along or once, store)
  end
  access.store(emitter, once, points, team and team.is_leader)
  for _, store in ipairs(along) do
    for _, point in ipairs(points) do
      emitter:hoist(store.value, point)
    end
  end
  for _, segment in ipairs(along[1] and segments_of(emitter, nest.row) or {}) do
    sweep(emitter, nest.row, segment, {}, function(binding, is_valid)
      local within, is_live = {}, team and team.is_live
      for i, point in ipairs(points) do
        within[i] = Emitter.bind(point, nest.row, binding)
      end
      access.store(
        emitter,
        along,
        within,
        is_live and is_valid and builder:band(is_live, is_valid) or is_live or is_valid
      )
    end)
  end
end

return loops
