--- Acts on a verdict: drops the checks that hold, computes in `int` what fits one, and marks what C's own
--- operators get right. Pure.

local Bounds = require "luacl.codegen.ir.bounds"
local DType = require "luacl.graph.dtype"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"

local CAST, INT, LONG = ir.CAST, DType.named.int, ir.LONG
local apply, holds = ir.apply, Bounds.holds

---@class luacl.ir.Narrower
---@field ranges luacl.ir.Ranges
---@field verdict luacl.ir.Verdict
---@field renamed table<luacl.ir.Operand, luacl.ir.Operand> what stands for a `long`, which may be an `int`

--- An operand as `dtype`, if it was a `long`. It is known to fit.
---@param self luacl.ir.Narrower
---@param block luacl.ir.Block
---@param operand luacl.ir.Operand
---@param dtype luacl.DType
---@return luacl.ir.Operand
local function convert(self, block, operand, dtype)
  local was_long = operand.dtype == LONG
  operand = self.renamed[operand] or operand
  if operand.dtype == dtype or not was_long then
    return operand
  elseif type(operand.value) == "number" and math.abs(operand.value + 0.0) < 2 ^ 31 then
    return ir.constant(dtype, operand.value)
  end
  local variable = ir.let(block, dtype, CAST, operand)
  block[#block].exact = true
  return variable
end

--- Whether all the operands are `int`s by now.
---@param self luacl.ir.Narrower
---@param operands luacl.ir.Operand[]
---@return boolean
local function are_narrow(self, operands)
  for i = 1, #operands do
    local operand = self.renamed[operands[i]] or operands[i]
    if
      operand.dtype ~= INT
      and not (type(operand.value) == "number" and math.abs(operand.value + 0.0) < 2 ^ 31)
    then
      return false
    end
  end
  return true
end

--- The variable to define in place of one, with this type if it was a `long`.
---@param self luacl.ir.Narrower
---@param variable luacl.ir.Variable
---@param dtype luacl.DType
---@return luacl.ir.Variable
local function retype(self, variable, dtype)
  if variable.dtype ~= LONG or dtype == LONG then
    return variable
  end
  local narrow = { dtype = dtype, name = variable.name, mutable = variable.mutable, key = variable.key }
  self.renamed[variable] = narrow
  return narrow
end

--- Appends a copy of a statement whose `long` operands, from `first` on, have this type.
---@param self luacl.ir.Narrower
---@param block luacl.ir.Block
---@param statement luacl.ir.Statement
---@param dtype luacl.DType
---@param first integer the operands before it may have either
---@return luacl.ir.Statement
local function append(self, block, statement, dtype, first)
  local copy, operands = merge({}, statement), {}
  for i, operand in ipairs(statement.operands) do
    operands[i] = i < first and (self.renamed[operand] or operand) or convert(self, block, operand, dtype)
  end
  copy.operands = operands
  block[#block + 1] = copy
  return copy
end

--- A negative number is a huge one without its sign, so one comparison tests both ends.
---@param block luacl.ir.Block
---@param a luacl.ir.Operand
---@param limit luacl.ir.Operand
---@param is_natural boolean whether the limit is known not to be negative
local function test_below(block, a, limit, is_natural)
  if is_natural then
    local unsigned = DType.unsigned[a.dtype.size]
    local function without_sign(value)
      return tonumber(value.value or -1) >= 0 and ir.constant(unsigned, value.value)
        or ir.let(block, unsigned, CAST, value)
    end
    apply(block, "lt", without_sign(a), without_sign(limit))
  else
    apply(block, "band", apply(block, "ge", a, ir.constant(a.dtype, 0)), apply(block, "lt", a, limit))
  end
end

--- A `mod` that needs no division, as that of a neighbour on a torus.
---@param block luacl.ir.Block
---@param a luacl.ir.Operand
---@param b luacl.ir.Operand
---@param is_natural? boolean
local function wrap_once(block, a, b, is_natural)
  local zero = ir.constant(a.dtype, 0)
  local excess = apply(block, "where", apply(block, "ge", a, b), b, zero)
  if not is_natural then
    local opposite = apply(block, "neg", b)
    block[#block].exact = true
    excess = apply(block, "where", apply(block, "lt", a, zero), opposite, excess)
  end
  apply(block, "sub", a, excess)
  block[#block].exact = true
end

---@type table<string, fun(self: luacl.ir.Narrower, block: luacl.ir.Block, statement: luacl.ir.Statement)>
local VISIT = {}

--- A conversion or a copy, which is dropped if its operand has the type already.
---@param self luacl.ir.Narrower
---@param block luacl.ir.Block
---@param statement luacl.ir.Statement
---@param fits boolean
local function visit_cast(self, block, statement, fits)
  local variable, source = statement.variable, statement.operands[1]
  ---@cast variable luacl.ir.Variable
  local value, previous = self.renamed[source] or source, block[#block]
  local dtype = variable.dtype == LONG and (fits or value.dtype == INT) and INT or variable.dtype
  if statement.op == ir.WITHIN and previous and previous.kind == "id" and previous.variable == value then
    block[#block + 1] = merge(merge({}, previous), { variable = retype(self, variable, dtype) })
  elseif value.dtype == dtype and not value.mutable and (value.name or not variable.name) then
    self.renamed[variable] = value
  else
    value = fits and dtype.kind == "float" and convert(self, block, source, INT) or value
    block[#block + 1] = {
      kind = "let",
      variable = retype(self, variable, dtype),
      op = CAST,
      operands = { value },
      exact = statement.exact or fits and dtype == INT or nil,
    }
  end
end

---@param self luacl.ir.Narrower
function VISIT.let(self, block, statement)
  local ranges, verdict, op, operands = self.ranges, self.verdict, statement.op, statement.operands
  local variable, fits = statement.variable, holds(ranges.fits[statement], verdict)
  ---@cast variable luacl.ir.Variable
  ---@cast op luacl.Primitive
  if op == CAST or op == ir.WITHIN then
    return visit_cast(self, block, statement, fits)
  end
  fits = fits or ranges.fits[statement] ~= nil and op.gives_bool == true and are_narrow(self, operands)
  local dtype, exact = fits and INT or LONG, holds(ranges.exact[statement], verdict) or statement.exact
  local converted = {}
  for i = 1, #operands do
    converted[i] = convert(self, block, operands[i], op.selects and i == 1 and LONG or dtype)
  end
  if op == ir.BELOW then
    test_below(block, converted[1], converted[2], holds(ranges.proved[statement], verdict))
  elseif holds(ranges.near[statement], verdict) then
    wrap_once(block, converted[1], converted[2], exact)
  else
    block[#block + 1] = { kind = "let", variable = variable, op = op, operands = converted, exact = exact }
  end
  block[#block].variable = retype(self, variable, dtype)
end

---@param self luacl.ir.Narrower
function VISIT.declare(self, block, statement)
  local variable = statement.variable --[[@as luacl.ir.Variable]]
  retype(self, variable, holds(self.ranges.fits[variable], self.verdict) and INT or LONG)
  VISIT.assign(self, block, statement)
end

---@param self luacl.ir.Narrower
function VISIT.assign(self, block, statement)
  local variable = self.renamed[statement.variable] or statement.variable --[[@as luacl.ir.Variable]]
  append(self, block, statement, variable.dtype, 1).variable = variable
end

---@param self luacl.ir.Narrower
function VISIT.check(self, block, statement)
  if not holds(self.ranges.proved[statement], self.verdict) then
    append(self, block, statement, LONG, math.huge)
  end
end

---@param self luacl.ir.Narrower
---@param source luacl.ir.Block
---@return luacl.ir.Block
local function visit(self, source)
  local block = {}
  for i = 1, #source do
    local statement = source[i]
    local rule = VISIT[statement.kind]
    if rule then
      rule(self, block, statement)
    else
      local copy = append(self, block, statement, LONG, statement.memory and 2 or 1)
      copy.body = statement.body and visit(self, statement.body)
      copy.otherwise = statement.otherwise and visit(self, statement.otherwise)
    end
  end
  return block
end

VISIT["for"] = function(self, block, statement)
  local ranges, verdict = self.ranges, self.verdict
  local dtype = holds(ranges.fits[statement], verdict) and INT or LONG
  local first, last, step = statement.operands[1], statement.operands[2], statement.operands[3]
  if dtype == INT and step.value and not are_narrow(self, statement.operands) then
    -- Its bounds are known to fit only if it takes a turn.
    local runs = apply(
      block,
      tonumber(step.value) > 0 and "le" or "ge",
      convert(self, block, first, LONG),
      convert(self, block, last, LONG)
    )
    block = ir.append(block, "if", { operands = { runs }, body = {} }).body
  end
  local loop = append(self, block, statement, dtype, 1)
  loop.variable = retype(self, statement.variable, dtype)
  loop.exact = holds(ranges.exact[statement], verdict) or statement.exact
  loop.rises = holds(ranges.near[statement], verdict) or nil
  loop.body = visit(self, statement.body)
end

---@param program luacl.ir.Program
---@param ranges luacl.ir.Ranges
---@param verdict luacl.ir.Verdict
---@return luacl.ir.Program
return function(program, ranges, verdict)
  local self, parameters = { ranges = ranges, verdict = verdict, renamed = {} }, {}
  for i, parameter in ipairs(program.parameters) do
    parameters[i] = retype(self, parameter, holds(ranges.fits[parameter], verdict) and INT or LONG)
  end
  local narrowed = ir.with_body(program, visit(self, program.body))
  narrowed.parameters = parameters
  return narrowed
end
