--- Divides vectors of integers, for which no CPU has an instruction. Pure.
---
--- The quotient of two doubles truncates to the right integer if both are below 2^53, and it cannot trap.

local DType = require "luacl.graph.dtype"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"

local DOUBLE = DType.named.double

---@param gang luacl.vectorize.Gang
---@param statement luacl.ir.Statement
---@return luacl.ir.Variable
local function through_doubles(gang, statement)
  local a, b = statement.operands[1], statement.operands[2]
  local dtype = a.dtype
  local function exactly(variable)
    gang.block[#gang.block].exact = true
    return variable
  end
  local ratio = gang:apply("div", gang:let(DOUBLE, ir.CAST, a), gang:let(DOUBLE, ir.CAST, b))
  local quotient = exactly(gang:let(dtype, ir.CAST, ratio))
  local remainder = exactly(gang:apply("sub", a, exactly(gang:apply("mul", quotient, b))))
  local is_mod = statement.op.name == "mod"
  local result = is_mod and remainder or quotient
  if statement.exact or dtype.kind == "uint" then
    return result
  end
  local floored = exactly(gang:apply("add", result, is_mod and b or ir.constant(dtype, -1)))
  return gang:apply("where", gang:apply("lt", remainder, ir.constant(dtype, 0)), floored, result)
end

--- The lanes for which doubles will not do, if there can be any.
---@param gang luacl.vectorize.Gang
---@param statement luacl.ir.Statement
---@return luacl.ir.Variable?
local function misfits(gang, statement)
  local a, b = statement.operands[1], statement.operands[2]
  local dtype, found = a.dtype, nil
  local function add(name, operand, bound)
    local test = gang:apply(name, operand, ir.constant(dtype, bound))
    found = found and gang:apply("bor", found, test) or test
  end
  if not (statement.exact or b.value) then
    add("le", b, 0)
  end
  if dtype.size == 8 then
    -- A divisor that is too large to be exact gives a quotient of 0 all the same.
    add("gt", a, 2 ^ 52)
    if dtype.kind == "int" and not statement.exact then
      add("lt", a, -2 ^ 52)
    end
  end
  return found and gang:restrict(found)
end

--- A compiler shifts or multiplies in place of dividing by a constant, but it multiplies `long`s lane by
--- lane. Only the widest vectors convert those to doubles in one step.
---@param target luacl.Target
---@param dtype luacl.DType
---@param divisor? number|string
---@return boolean
local function needs_doubles(target, dtype, divisor)
  if not target.has_double or dtype.size < 4 then
    return false
  elseif type(divisor) ~= "number" then
    return not divisor
  end
  local is_shift = divisor <= 0 or math.fmod(2 ^ 62, divisor) == 0
  return not is_shift and dtype.size == 8 and target.register_bytes >= 64
end

--- Emits a vector's `idiv` or `mod`.
---@param gang luacl.vectorize.Gang
---@param statement luacl.ir.Statement
return function(gang, statement)
  local result = assert(statement.variable)
  local divisor = statement.operands[2].value
  local guarded = merge({}, statement)
  guarded.exact = divisor and statement.exact
  if not needs_doubles(gang.target, result.dtype, divisor) then
    gang:emit(guarded)
    return
  end
  local function assign(value)
    gang:emit { kind = "assign", variable = result, operands = { value } }
  end
  local hard, quick = misfits(gang, statement), through_doubles(gang, statement)
  if not hard then
    gang:emit { kind = "let", variable = result, op = ir.CAST, operands = { quick } }
    return
  end
  result.mutable = true
  gang:emit { kind = "declare", variable = result, operands = { quick } }
  gang:if_any(hard, function()
    guarded.variable = { dtype = result.dtype, lanes = gang.lanes }
    assign(gang:emit(guarded))
  end).is_rare =
    true
end
