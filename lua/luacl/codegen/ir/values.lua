--- Builds a body in which no value is computed twice, and no operand is a mutable variable. Pure.
---
--- A mutable variable is read by a copy, which then stands for it until it may have changed.

local Flow = require "luacl.codegen.ir.flow"
local algebra = require "luacl.codegen.ir.algebra"
local ir = require "luacl.codegen.ir"

local CAST = ir.CAST

--- Its flow has the value of a variable, the version of a memory, and for a definition or a version the
--- statements that use it as their newest operand.
---@class luacl.ir.Values
---@field block luacl.ir.Block where the next statements go
---@field flow luacl.ir.Flow
---@field definitions table<luacl.ir.Operand, luacl.ir.Statement>
---@field private ages table<luacl.ir.Operand, integer> the order in which the variables were defined
---@field private count integer
---@field private constants table<luacl.DType, table<number|string, luacl.ir.Constant>>
local Values = {}
Values.__index = Values

--- How many of the uses of one operand are searched, which keeps the time linear.
local LONGEST_SEARCH = 32

--- A variable from one path may be out of scope where the paths meet.
local function join(a, b)
  return a == b and a.value and a
end

---@return luacl.ir.Values
function Values.new()
  local values = { block = {}, flow = Flow.new(join), definitions = {}, ages = {}, count = 0, constants = {} }
  return setmetatable(values, Values)
end

---@param dtype luacl.DType
---@param value number|string
---@return luacl.ir.Constant
function Values:constant(dtype, value)
  local pool = self.constants[dtype] or {}
  self.constants[dtype] = pool
  local key = value ~= value and "nan"
    or value == 0 and 1 / value < 0 and dtype.kind == "float" and "-0"
    or value
  pool[key] = pool[key] or ir.constant(dtype, value)
  return pool[key]
end

--- Appends a statement that defines an immutable variable.
---@param statement luacl.ir.Statement
---@return luacl.ir.Variable
function Values:define(statement)
  local variable, block, count = statement.variable, self.block, self.count + 1
  ---@cast variable luacl.ir.Variable
  block[#block + 1] = statement
  self.count = count
  self.ages[variable] = count
  -- A reduction has an operation too, but no rule about that holds for it.
  self.definitions[variable] = statement.kind == "reduce" and { operands = {} } or statement
  return variable
end

--- The value that a mutable variable has here.
---@param variable luacl.ir.Variable
---@return luacl.ir.Operand
function Values:read(variable)
  local value = self.flow.facts[variable]
  if not value then
    value =
      self:define { kind = "let", variable = { dtype = variable.dtype }, op = CAST, operands = { variable } }
    self.flow:set(variable, value)
  end
  return value
end

--- The result of an operation with up to three operands.
---@param dtype luacl.DType
---@param op luacl.Primitive
---@param a luacl.ir.Operand
---@param b? luacl.ir.Operand
---@param c? luacl.ir.Operand
---@param exact? boolean
---@return luacl.ir.Operand
function Values:let(dtype, op, a, b, c, exact)
  local simpler = algebra(self, dtype, op, a, b, c)
  if simpler then
    return simpler
  end
  local ages, flow, newest = self.ages, self.flow, a
  if b and (ages[b] or 0) > (ages[a] or 0) then
    newest = b
  end
  if c and (ages[c] or 0) > (ages[newest] or 0) then
    newest = c
  end
  local key = self.definitions[newest] or op
  local uses = flow.facts[key]
  local use, left = uses, LONGEST_SEARCH
  while use and left > 0 do
    local statement = use[1]
    local operands, variable = statement.operands, statement.variable
    if
      statement.op == op
      and operands[1] == a
      and operands[2] == b
      and operands[3] == c
      and variable.dtype == dtype
    then
      return flow.facts[variable] or variable
    end
    use = use[2]
    left = left - 1
  end
  local operands = c and { a, b, c } or { a, b }
  local statement =
    { kind = "let", variable = { dtype = dtype }, op = op, operands = operands, exact = exact }
  flow:set(key, { statement, uses })
  return self:define(statement)
end

--- An element of memory.
---@param memory luacl.ir.Memory
---@param region luacl.ir.Memory all that a store to it may change
---@param index luacl.ir.Operand
---@return luacl.ir.Operand
function Values:load(memory, region, index)
  local flow = self.flow
  local version = flow.facts[region]
  if not version then
    version = {}
    flow:set(region, version)
  end
  local key = self.definitions[index] or version
  local uses = flow.facts[key]
  local use, left = uses, LONGEST_SEARCH
  while use and left > 0 do
    local statement = use[1]
    if use[3] == version and statement.memory == memory and statement.operands[1] == index then
      return statement.variable
    end
    use = use[2]
    left = left - 1
  end
  local statement =
    { kind = "load", variable = { dtype = memory.dtype }, memory = memory, operands = { index } }
  flow:set(key, { statement, uses, version })
  return self:define(statement)
end

return Values
