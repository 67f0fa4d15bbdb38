--- The statements of a gang that compute, load and store. Pure.

local DType = require "luacl.graph.dtype"
local divide = require "luacl.codegen.ir.vectorize.divide"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local primitives = require "luacl.graph.primitives"

local INT = DType.named.int
local ZERO, ONE = ir.constant(ir.LONG, 0), ir.constant(ir.LONG, 1)

---@type table<string, fun(gang: luacl.vectorize.Gang, statement: luacl.ir.Statement)>
local EMIT = {}

---@param gang luacl.vectorize.Gang
---@param statement luacl.ir.Statement
---@return luacl.ir.Operand[]
local function values_of(gang, statement)
  local values = {}
  for i, operand in ipairs(statement.operands) do
    values[i] = gang:value(operand)
  end
  return values
end

---@param gang luacl.vectorize.Gang
---@param statement luacl.ir.Statement
---@return luacl.vectorize.Line
local function line_of(gang, statement)
  local name, operands = statement.op.name, statement.operands
  local a, b = gang:line(operands[1]), operands[2] and gang:line(operands[2])
  -- The first lane may be masked, and then nothing is known of its value.
  local exact = statement.exact and (not gang.mask or statement.variable.dtype.size < 8 and name ~= "mul")
  if statement.op == ir.CAST then
    return a
  elseif name == "neg" then
    name, a, b = "sub", gang:line(ZERO), a
  end
  local stride = name ~= "mul" and gang:compute(name, a.stride, b.stride)
    or gang.lines[operands[1]] and gang:compute(name, a.stride, b.base)
    or gang:compute(name, a.base, b.stride)
  local count = #gang.block
  local base = gang:compute(name, a.base, b.base, exact)
  if #gang.block > count then
    base.name = statement.variable.name
  end
  return { base = base, stride = stride }
end

function EMIT.let(gang, statement)
  local variable, op = assert(statement.variable), statement.op
  local form = gang.facts.forms[variable]
  if form == "linear" then
    gang.lines[variable] = line_of(gang, statement)
    return
  end
  local vector = merge({}, statement)
  vector.operands = values_of(gang, statement)
  vector.variable = gang:define(variable)
  if form and (op == primitives.idiv or op == primitives.mod) and variable.dtype.kind ~= "float" then
    return divide(gang, vector)
  end
  gang:emit(vector)
end

function EMIT.declare(gang, statement)
  gang:emit {
    kind = "declare",
    operands = values_of(gang, statement),
    variable = gang:define(statement.variable),
  }
end

function EMIT.assign(gang, statement)
  local variable, value = gang:value(statement.variable), gang:value(statement.operands[1])
  if gang.facts.blends[statement] and gang.mask then
    value = gang:apply("where", gang.mask, value, variable)
  end
  gang:emit { kind = "assign", variable = variable, operands = { value } }
end

--- The lanes' elements of a private memory are interleaved, so that a uniform index finds a whole vector.
---@param gang luacl.vectorize.Gang
---@param memory luacl.ir.Memory
---@param index luacl.ir.Operand
---@return luacl.ir.Memory
---@return luacl.vectorize.Line|luacl.ir.Variable
local function interleave(gang, memory, index)
  local lanes = gang.lanes
  gang.memories[memory] = gang.memories[memory]
    or merge(merge({}, memory), { length = memory.length * lanes })
  if not gang.facts.forms[index] then
    local base = gang:compute("mul", gang:line(index).base, ir.constant(ir.LONG, lanes), true)
    return gang.memories[memory], { base = base, stride = ONE }
  end
  local row = gang:apply("mul", gang:let(INT, ir.CAST, gang:value(index)), ir.constant(INT, lanes))
  return gang.memories[memory], gang:apply("add", row, gang:lane_numbers())
end

--- Emits a load, or the store of a `value`.
---@param gang luacl.vectorize.Gang
---@param statement luacl.ir.Statement
---@param value? luacl.ir.Operand
local function move(gang, statement, value)
  local memory, index, access, last = assert(statement.memory), statement.operands[1], "lanes", gang.mask
  ---@type any a line or a vector
  local place = gang.vectors[index]
  if gang.facts.forms[memory] then
    memory, place = interleave(gang, memory, index)
  end
  place = place or gang:line(index)
  if place.stride and place.stride.value ~= 1 then
    if gang.mask then
      place = gang:ramp(index.dtype, place)
    else
      access, last = "strided", place.stride --[[@as luacl.ir.Variable]]
    end
  end
  local operands = { place.base or place, value }
  operands[#operands + 1] = last
  gang:emit {
    kind = statement.kind,
    memory = memory,
    access = access,
    operands = operands,
    lanes = value and gang.lanes,
    variable = statement.variable and gang:define(statement.variable),
  }
end

function EMIT.load(gang, statement)
  if gang.facts.forms[statement.variable] then
    return move(gang, statement)
  end
  gang:emit(statement)
end

function EMIT.store(gang, statement)
  local forms, index, value = gang.facts.forms, statement.operands[1], statement.operands[2]
  if forms[index] or forms[value] or forms[statement.memory] then
    return move(gang, statement, gang:value(value))
  end
  gang:emit(statement)
end

--- Does a scalar statement for one running lane after another.
---@param gang luacl.vectorize.Gang
---@param statement luacl.ir.Statement
local function serialize(gang, statement)
  local lane, values = { dtype = INT, name = "lane" }, values_of(gang, statement)
  local first, last = ir.constant(INT, 0), ir.constant(INT, gang.lanes - 1)
  local result = statement.variable and gang:define(statement.variable)
  if result then
    result.mutable = true
    gang:emit { kind = "declare", variable = result }
  end
  local body = gang:nested(function()
    local scalar = merge({}, statement)
    scalar.variable = result and { dtype = result.dtype }
    scalar.operands = {}
    for i, value in ipairs(values) do
      scalar.operands[i] = value.lanes and ir.let(gang.block, value.dtype, ir.LANE, value, lane) or value
    end
    gang:emit(scalar)
    if result then
      local is_own = gang:apply("eq", gang:lane_numbers(), lane)
      local merged = gang:apply("where", is_own, scalar.variable, result)
      gang:emit { kind = "assign", variable = result, operands = { merged } }
    end
  end)
  if gang.mask then
    body = gang:nested(function()
      gang:emit {
        kind = "if",
        operands = { ir.let(gang.block, ir.BOOL, ir.LANE, gang.mask, lane) },
        body = body,
      }
    end)
  end
  local operands = { first, last, ir.constant(INT, 1) }
  gang:emit { kind = "for", variable = lane, operands = operands, body = body, unroll = 1 }
end

EMIT.atomic, EMIT.check = serialize, serialize

return EMIT
