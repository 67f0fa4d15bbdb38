--- Runs several work-items at once, in the lanes of a CPU's vectors, as ISPC does. Pure.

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

local ONE = ir.constant(ir.LONG, 1)

--- Whether to keep the vector code of a gang. If so, its private memories are added to `memories`.
---@param gang luacl.vectorize.Gang
---@param scalar luacl.ir.Block
---@param program luacl.ir.Program
---@param memories luacl.ir.Memory[]
---@param least_gain number
---@return boolean
local function accept(gang, scalar, program, memories, least_gain)
  local bytes, target = 0, gang.target
  for _, memory in pairs(gang.memories) do
    bytes = bytes + memory.length * memory.dtype.size
  end
  if
    bytes > MAX_PRIVATE_BYTES
    or gang.lanes * cost.estimate(scalar, target) < least_gain * cost.estimate(gang.block, target)
  then
    return false
  end
  for _, memory in ipairs(program.memories) do
    memories[#memories + 1] = gang.memories[memory]
  end
  return true
end

--- Appends the loops that share the turns of a parallel `for`: whole vectors for as long as there are any,
--- and single items for the rest, or for a vector that has jumped to `retry`.
---@param block luacl.ir.Block
---@param loop luacl.ir.Statement
---@param next_item luacl.ir.Variable the first item that is not done
---@param gang luacl.vectorize.Gang
---@param retry luacl.ir.Label
local function share_turns(block, loop, next_item, gang, retry)
  local vector_body, outer = gang.block, {}
  local function leave_unless(name, a, b)
    local leave = { kind = "break", operands = {} }
    gang:emit { kind = "if", operands = { ir.apply(gang.block, name, a, b) }, body = { leave } }
  end
  local function plus(count)
    return gang:compute("add", next_item, ir.constant(ir.LONG, count), true)
  end
  gang.block = block
  local last = gang:scalar(ir.LONG, loop.operands[2])
  gang:emit { kind = "declare", variable = next_item, operands = { gang:scalar(ir.LONG, loop.operands[1]) } }
  gang:emit { kind = "loop", body = outer }

  gang.block = outer
  leave_unless("gt", next_item, last)
  local inner = gang:nested(function()
    leave_unless("gt", plus(gang.lanes - 1), last)
    for _, statement in ipairs(vector_body) do
      gang:emit(statement)
    end
    gang:emit { kind = "assign", variable = next_item, operands = { plus(gang.lanes) } }
  end)
  gang:emit { kind = "loop", body = inner }
  gang:emit { kind = "label", label = retry }
  local scalar, dtype = merge({}, loop), loop.variable.dtype
  local stop = ir.apply(outer, "minimum", plus(gang.lanes - 1), last)
  scalar.operands = { gang:scalar(dtype, next_item), gang:scalar(dtype, stop), loop.operands[3] }
  scalar.parallel = nil
  scalar.unroll = 1
  gang:emit(scalar)
  gang:emit { kind = "assign", variable = next_item, operands = { plus(gang.lanes) } }
end

--- Rewrites those parallel loops of a mapped program that gain from vectors. They count up by 1.
---@param program luacl.ir.Program
---@param target luacl.Target
---@param least_gain? number 0 takes vectors wherever they are right
---@return luacl.ir.Program
function vectorize.loops(program, target, least_gain)
  local lanes = math.min(target.max_lanes, math.floor(target.register_bytes / 4))
  local result = merge({}, program)
  result.memories = merge({}, program.memories)

  local function rewrite_loop(block, loop)
    local retry, next_item = { name = "scalar" }, { dtype = ir.LONG, name = "first", mutable = true }
    local body = prepare(loop.body, { [loop.variable] = "linear" }, {}, retry)
    if not body then
      return false
    end
    local gang = Gang.new(body.facts, lanes, target)
    gang.lines[loop.variable] = { base = next_item, stride = ONE }
    emit_block(gang, body.block)
    if accept(gang, loop.body, program, result.memories, least_gain or LEAST_GAIN) then
      share_turns(block, loop, next_item, gang, retry)
      return true
    end
  end

  local function rewrite(source)
    local block = {}
    for _, statement in ipairs(source) do
      if not statement.body or statement.parallel and not rewrite_loop(block, statement) then
        block[#block + 1] = statement
      elseif not statement.parallel then
        local copy = merge({}, statement)
        copy.body = rewrite(statement.body)
        copy.otherwise = statement.otherwise and rewrite(statement.otherwise)
        block[#block + 1] = copy
      end
    end
    return block
  end

  result.body = rewrite(program.body)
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
  result.memories = merge({}, program.memories)
  return accept(gang, program.body, program, result.memories, least_gain or LEAST_GAIN) and result or nil
end

return vectorize
