--- A gang is the work-items that run in the lanes of one vector. This builds their statements, and knows what
--- stands for each of their values. Pure.

local DType = require "luacl.graph.dtype"
local ir = require "luacl.codegen.ir"
local primitives = require "luacl.graph.primitives"

--- The lanes' values are `base + lane * stride`. Both are `long`, where a masked lane's base cannot wrap.
---@class luacl.vectorize.Line
---@field base luacl.ir.Operand
---@field stride luacl.ir.Operand

---@class luacl.vectorize.Gang
---@field lanes integer
---@field target luacl.Target
---@field facts luacl.ir.Uniformity
---@field block luacl.ir.Block where the next statements go
---@field mask? luacl.ir.Variable the lanes that run them, unless all do
---@field vectors table<luacl.ir.Variable, luacl.ir.Variable> for those that vary
---@field lines table<luacl.ir.Variable, luacl.vectorize.Line> for those that are linear
---@field memories table<luacl.ir.Memory, luacl.ir.Memory> the private ones that have an element for each lane
---@field parked table<luacl.ir.Label, luacl.ir.Variable> the lanes that wait at each
local Gang = {}
Gang.__index = Gang

local INT = DType.named.int
local ZERO = ir.constant(ir.LONG, 0)

---@param facts luacl.ir.Uniformity
---@param lanes integer
---@param target luacl.Target
---@return luacl.vectorize.Gang
function Gang.new(facts, lanes, target)
  return setmetatable({
    lanes = lanes,
    target = target,
    facts = facts,
    block = {},
    vectors = {},
    lines = {},
    memories = {},
    parked = {},
  }, Gang)
end

---@param statement table<string, any>
---@return luacl.ir.Variable its variable, if it has one
function Gang:emit(statement)
  statement.operands = statement.operands or {}
  self.block[#self.block + 1] = statement
  return statement.variable
end

--- The block of what `fill` emits.
---@param fill fun()
---@return luacl.ir.Block
function Gang:nested(fill)
  local outer, block = self.block, {}
  self.block = block
  fill()
  self.block = outer
  return block
end

--- Emits a `let` of a vector.
---@param dtype luacl.DType
---@param op luacl.Primitive
---@param ... luacl.ir.Operand
---@return luacl.ir.Variable
function Gang:let(dtype, op, ...)
  local variable = ir.let(self.block, dtype, op, ...)
  variable.lanes = self.lanes
  return variable
end

--- As `ir.apply`, for a vector.
---@param name string
---@param ... luacl.ir.Operand
---@return luacl.ir.Variable
function Gang:apply(name, ...)
  local variable = ir.apply(self.block, name, ...)
  variable.lanes = self.lanes
  return variable
end

--- Emits an `if` that runs what `fill` emits if any lane of `mask` holds.
---@param mask luacl.ir.Variable
---@param fill fun()
---@return luacl.ir.Statement
function Gang:if_any(mask, fill)
  local condition = ir.let(self.block, ir.BOOL, ir.ANY, mask)
  self:emit { kind = "if", operands = { condition }, body = self:nested(fill) }
  return self.block[#self.block]
end

--- The running lanes for which a vector of bool holds.
---@param condition luacl.ir.Variable
---@return luacl.ir.Variable
function Gang:restrict(condition)
  return self.mask and self:apply("band", self.mask, condition)
    or condition.mutable and self:let(ir.BOOL, ir.CAST, condition)
    or condition
end

--- A scalar as another integer type, as it is now.
---@param dtype luacl.DType
---@param operand luacl.ir.Operand
---@return luacl.ir.Operand
function Gang:scalar(dtype, operand)
  local value = operand.value
  if operand.dtype == dtype and not operand.mutable then
    return operand
  elseif type(value) == "number" and dtype.safe_least <= value and value <= dtype.safe_greatest then
    return ir.constant(dtype, value)
  end
  return ir.let(self.block, dtype, ir.CAST, operand)
end

local FOLD = {
  add = function(a, b)
    return a + b
  end,
  sub = function(a, b)
    return a - b
  end,
  mul = function(a, b)
    return a * b
  end,
}

--- Adds, subtracts or multiplies `long` scalars. It folds constants, so that a stride of 1 is seen as that.
---@param name "add"|"sub"|"mul"
---@param a luacl.ir.Operand
---@param b luacl.ir.Operand
---@param exact? boolean
---@return luacl.ir.Operand
function Gang:compute(name, a, b, exact)
  local x, y, identity = a.value, b.value, name == "mul" and 1 or 0
  if y == identity then
    return a
  elseif x == identity and name ~= "sub" then
    return b
  elseif type(x) == "number" and type(y) == "number" and math.abs(FOLD[name](x + 0.0, y)) < 2 ^ 53 then
    return ir.constant(ir.LONG, FOLD[name](x, y))
  end
  local variable = { dtype = ir.LONG }
  return self:emit {
    kind = "let",
    variable = variable,
    op = primitives[name],
    operands = { a, b },
    exact = exact,
  }
end

--- An integer that is linear or uniform.
---@param operand luacl.ir.Operand
---@return luacl.vectorize.Line
function Gang:line(operand)
  return self.lines[operand] or { base = self:scalar(ir.LONG, operand), stride = ZERO }
end

---@param dtype luacl.DType
---@param line luacl.vectorize.Line
---@return luacl.ir.Variable
function Gang:ramp(dtype, line)
  return self:let(dtype, ir.RAMP, self:scalar(dtype, line.base), self:scalar(dtype, line.stride))
end

--- The vector of 0, 1, 2 and so on.
---@return luacl.ir.Variable
function Gang:lane_numbers()
  return self:let(INT, ir.RAMP, ir.constant(INT, 0), ir.constant(INT, 1))
end

--- The vector for an operand, or the operand itself if it is uniform.
---@param operand luacl.ir.Operand
---@return luacl.ir.Operand
function Gang:value(operand)
  local line = self.lines[operand]
  return line and self:ramp(operand.dtype, line) or self.vectors[operand] or operand
end

--- The variable that stands for one that a statement defines.
---@param variable luacl.ir.Variable
---@return luacl.ir.Variable
function Gang:define(variable)
  if self.facts.forms[variable] then
    self.vectors[variable] =
      { dtype = variable.dtype, name = variable.name, mutable = variable.mutable, lanes = self.lanes }
  end
  return self.vectors[variable] or variable
end

return Gang
