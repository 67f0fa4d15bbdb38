--- Runs several work-items at once, in the lanes of a CPU's vectors, as ISPC does. Pure.

local DType = require "luacl.graph.dtype"
local Gang = require "luacl.codegen.ir.vectorize.gang"
local cost = require "luacl.codegen.ir.vectorize.cost"
local emit_block = require "luacl.codegen.ir.vectorize.control"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local prepare = require "luacl.codegen.ir.vectorize.prepare"

local vectorize = {}

--- Vectors take longer to build, so they must promise to be this much faster.
local LEAST_GAIN = 1.3
--- Private memories are on a thread's stack.
local MAX_PRIVATE_BYTES = 2 ^ 18

--- Items that take this long run under a mask throughout, which costs them little, so that none is left over.
local HEAVY = 50

local INT = DType.named.int
local ONE = ir.constant(ir.LONG, 1)

--- Gives a program the private memories of a gang, unless they are too large.
---@param program luacl.ir.Program
---@param gang luacl.vectorize.Gang
---@return boolean fit
local function add_memories(program, gang)
  local memories, bytes = merge({}, program.memories), 0
  for _, memory in ipairs(program.memories) do
    local wide = gang.memories[memory]
    memories[#memories + 1] = wide
    bytes = bytes + (wide and wide.length * wide.dtype.size or 0)
  end
  program.memories = bytes <= MAX_PRIVATE_BYTES and memories or program.memories
  return bytes <= MAX_PRIVATE_BYTES
end

---@param gang luacl.vectorize.Gang
---@param item luacl.ir.Operand
---@param last luacl.ir.Operand
local function leave_past(gang, item, last)
  local leave = { kind = "break", operands = {} }
  gang:emit { kind = "if", operands = { ir.apply(gang.block, "gt", item, last) }, body = { leave } }
end

--- The body of the loop over gangs. With `masks_rest`, the last gang may lack some lanes.
---@param gang luacl.vectorize.Gang
---@param body luacl.ir.Block
---@param first luacl.ir.Variable the first item that is not done
---@param last luacl.ir.Operand
---@param masks_rest boolean
---@return luacl.ir.Block
local function gang_turn(gang, body, first, last, masks_rest)
  local lanes, last_lane = ir.constant(ir.LONG, gang.lanes), ir.constant(ir.LONG, gang.lanes - 1)
  return gang:nested(function()
    leave_past(gang, masks_rest and first or gang:compute("add", first, last_lane, true), last)
    if masks_rest then
      local rest = ir.apply(gang.block, "minimum", gang:compute("sub", last, first, true), last_lane)
      gang.mask = gang:apply("le", gang:lane_numbers(), gang:scalar(INT, rest))
      gang.mask.name = "active"
    end
    emit_block(gang, body)
    gang:emit { kind = "assign", variable = first, operands = { gang:compute("add", first, lanes, true) } }
  end)
end

--- Emits the scalar loop over the items of one gang.
---@param gang luacl.vectorize.Gang
---@param loop luacl.ir.Statement
---@param first luacl.ir.Variable
---@param last luacl.ir.Operand
local function scalar_turn(gang, loop, first, last)
  local dtype, scalar = loop.variable.dtype, merge({}, loop)
  leave_past(gang, first, last)
  local after = gang:compute("add", first, ir.constant(ir.LONG, gang.lanes), true)
  local stop = ir.apply(gang.block, "minimum", gang:compute("sub", after, ONE, true), last)
  scalar.operands = { gang:scalar(dtype, first), gang:scalar(dtype, stop), loop.operands[3] }
  scalar.parallel = nil
  scalar.unroll = 1
  gang:emit(scalar)
  gang:emit { kind = "assign", variable = first, operands = { after } }
end

--- What stands for a parallel `for`, if vectors are right for it. Scalar code takes the items that are left
--- over, and those of a gang that gives up.
---@param loop luacl.ir.Statement
---@param target luacl.Target
---@return luacl.vectorize.Gang?
---@return number gain
local function share_turns(loop, target)
  local retry, first = { name = "scalar" }, { dtype = ir.LONG, name = "first", mutable = true }
  local body = prepare(loop.body, { [loop.variable] = "linear" }, {}, retry)
  if not body then
    return nil, 0
  end
  local gang = Gang.new(body.facts, math.min(target.max_lanes, math.floor(target.register_bytes / 4)), target)
  local last, scalar_time = gang:scalar(ir.LONG, loop.operands[2]), cost.estimate(loop.body, target)
  gang:emit { kind = "declare", variable = first, operands = { gang:scalar(ir.LONG, loop.operands[1]) } }
  gang.lines[loop.variable] = { base = first, stride = ONE }
  local masks_rest = scalar_time >= HEAVY
  local turn = gang_turn(gang, body.block, first, last, masks_rest)
  local rounds = masks_rest and not body.retries and turn
    or gang:nested(function()
      gang:emit { kind = "loop", body = turn }
      gang:emit { kind = "label", label = retry }
      scalar_turn(gang, loop, first, last)
    end)
  gang:emit { kind = "loop", body = rounds }
  return gang, gang.lanes * scalar_time / cost.estimate(turn, target)
end

--- Rewrites those parallel loops of a mapped program that gain from vectors. They count up by 1.
---@param program luacl.ir.Program
---@param target luacl.Target
---@param least_gain? number 0 takes vectors wherever they are right
---@return luacl.ir.Program
function vectorize.loops(program, target, least_gain)
  local result = merge({}, program)
  result.body = ir.rewrite(program.body, function(statement, block)
    local parts = { statement }
    if statement.parallel then
      local gang, gain = share_turns(statement, target)
      parts = gang and gain >= (least_gain or LEAST_GAIN) and add_memories(result, gang) and gang.block
        or parts
    end
    for _, part in ipairs(parts) do
      block[#block + 1] = part
    end
  end)
  return result
end

--- A function of elements whose inputs and results are vectors, or nothing if it is better left scalar.
---@param program luacl.ir.Program
---@param lanes integer
---@param target luacl.Target
---@param least_gain? number
---@return luacl.ir.Program?
function vectorize.elements(program, lanes, target, least_gain)
  local forms = {}
  for _, input in ipairs(program.inputs) do
    forms[input] = "varying"
  end
  local body = target.kind == "cpu" and prepare(program.body, forms, program.results)
  if not body then
    return nil
  end
  local gang = Gang.new(body.facts, lanes, target)
  local result = merge(merge({}, program), { inputs = {}, results = {}, body = gang.block })
  for i, input in ipairs(program.inputs) do
    result.inputs[i] = gang:define(input)
  end
  emit_block(gang, body.block)
  for i, value in ipairs(body.results) do
    result.results[i] = gang:let(value.dtype, ir.CAST, gang:value(value))
  end
  local gains = lanes * cost.estimate(program.body, target)
    >= (least_gain or LEAST_GAIN) * cost.estimate(gang.block, target)
  return gains and add_memories(result, gang) and result or nil
end

return vectorize
