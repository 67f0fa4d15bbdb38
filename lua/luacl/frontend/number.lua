--- Lua's arithmetic on integers and floats.
---
--- Programs for Lua 5.1 do integers' work with floats, as in `math.floor(a / b)` and `a % 2^31`. A `float`
--- would round those, so a number remembers how it was computed, and they are done with integers.

local Value = require "luacl.frontend.value"
local ir = require "luacl.codegen.ir"

local LONG, constant, scalar = ir.LONG, Value.constant, Value.scalar

local number = {}

--- Integers are folded below this, where every Lua is exact.
local EXACT = 2 ^ 52
--- Above this, a `float` skips integers.
local FLOAT_EXACT = 2 ^ 24
--- A power up to this is a few products.
local MAX_PRODUCT_POWER = 16

--- A number as a float's operand.
---@param compiler luacl.Compiler
---@param value luacl.Value
---@return luacl.ir.Operand
function number.real(compiler, value)
  local operand = value.floored or value.operand
  if operand.value and operand.dtype == LONG then
    return ir.constant(compiler.real, tonumber(operand.value) * 1.0)
  end
  return compiler:cast(operand, compiler.real)
end

local real = number.real

--- The integer that a whole float stands for.
---@param operand luacl.ir.Operand
---@return luacl.Value
function number.floored(operand)
  return { kind = "integer", type = Value.NUMBER, floored = operand }
end

--- An integer as a float that remembers it.
---@param compiler luacl.Compiler
---@param integer luacl.Value
---@return luacl.Value
function number.as_float(compiler, integer)
  local result = scalar(real(compiler, integer))
  result.whole = integer
  return result
end

--- Whether a float equals an integer of 64 bits.
---@param compiler luacl.Compiler
---@param operand luacl.ir.Operand
---@param is_whole? boolean whether it is known to have no fraction
---@return luacl.ir.Operand
function number.is_integral(compiler, operand, is_whole)
  local fits = compiler:apply("lt", compiler:apply("abs", operand), ir.constant(operand.dtype, 2 ^ 63))
  return is_whole and fits
    or compiler:apply("band", compiler:apply("eq", compiler:apply("floor", operand), operand), fits)
end

--- Converts a float, once it is checked to equal an integer.
---@param compiler luacl.Compiler
---@param operand luacl.ir.Operand
---@param message string
---@param is_whole? boolean
---@return luacl.ir.Operand
local function convert(compiler, operand, message, is_whole)
  compiler:check(number.is_integral(compiler, operand, is_whole), message)
  return compiler:emit {
    kind = "let",
    variable = { dtype = LONG },
    op = ir.CAST,
    operands = { operand },
    exact = true,
  }
end

local NO_INTEGER = "number has no integer representation"

--- An integer's operand.
---@param compiler luacl.Compiler
---@param value luacl.Value
---@return luacl.ir.Operand
function number.long(compiler, value)
  return value.operand or convert(compiler, value.floored, NO_INTEGER, true)
end

local long = number.long

--- The integer that a number is known to be: itself, or a whole constant.
---@param value luacl.Value
---@return luacl.Value?
function number.as_integer(value)
  local known = constant(value)
  if value.kind == "integer" then
    return value
  end
  return known and known % 1 == 0 and math.abs(known) < 2 ^ 63 and Value.integer(known) or nil
end

local as_integer = number.as_integer

--- Any number as an integer, which it must equal.
---@param compiler luacl.Compiler
---@param value luacl.Value
---@param message? string
---@return luacl.ir.Operand
function number.exact(compiler, value, message)
  local integer, operand = as_integer(value) or value.whole, value.operand
  if integer then
    return long(compiler, integer)
  elseif operand.value then
    compiler:fail(message or NO_INTEGER)
  end
  return convert(compiler, operand, message or NO_INTEGER)
end

---@param a number
---@param b number
---@return number
local function modulo(a, b)
  local remainder = math.fmod(a, b)
  return remainder ~= 0 and (remainder < 0) ~= (b < 0) and remainder + b or remainder
end

--- Each operation on two doubles.
---@type table<string, fun(a: number, b: number): any>
-- stylua: ignore
local FOLDS = {
  add = function(a, b) return a + b end,
  sub = function(a, b) return a - b end,
  mul = function(a, b) return a * b end,
  div = function(a, b) return a / b end,
  pow = function(a, b) return a ^ b end,
  idiv = function(a, b) return math.floor(a / b) end,
  mod = modulo,
  lt = function(a, b) return a < b end,
  le = function(a, b) return a <= b end,
  gt = function(a, b) return a > b end,
  ge = function(a, b) return a >= b end,
  eq = function(a, b) return a == b end,
}

---@param compiler luacl.Compiler
---@param name string
---@param a luacl.Value
---@param b luacl.Value
---@return luacl.Value
local function on_integers(compiler, name, a, b)
  local x, y = constant(a), constant(b)
  if (name == "idiv" or name == "mod") and (y or 0) == 0 then
    local message = name == "mod" and "attempt to perform 'n%%0'" or "attempt to perform 'n//0'"
    if y then
      compiler:fail(message)
    end
    b = scalar(long(compiler, b))
    compiler:check(compiler:apply("ne", b.operand, Value.long(0)), message)
  elseif x and y and math.abs(x) < EXACT and math.abs(y) < EXACT then
    local folded = FOLDS[name](x * 1.0, y * 1.0)
    if math.abs(folded) < EXACT then
      return Value.integer(folded)
    end
  end
  return scalar(compiler:apply(name, long(compiler, a), long(compiler, b)))
end

--- `floor(a / b)` or `ceil(a / b)` of floats. A device's division may miss a whole quotient by a little.
---@param compiler luacl.Compiler
---@param name "floor"|"ceil"
---@param a luacl.ir.Operand
---@param b luacl.ir.Operand
---@return luacl.ir.Operand
local function round_quotient(compiler, name, a, b)
  local quotient = compiler:apply("div", a, b)
  local nearest = compiler:apply("rint", quotient)
  local is_whole = compiler:apply("eq", compiler:apply("mul", nearest, b), a)
  return compiler:apply("where", is_whole, nearest, compiler:apply(name, quotient))
end

---@param compiler luacl.Compiler
---@param base luacl.Value
---@param exponent integer
---@return luacl.Value
local function multiply_out(compiler, base, exponent)
  if exponent == 1 then
    return base
  end
  local half = multiply_out(compiler, base, math.floor(exponent / 2))
  local square = number.arithmetic(compiler, "mul", half, half)
  return exponent % 2 == 1 and number.arithmetic(compiler, "mul", square, base) or square
end

--- A square root. That of an integer is correctly rounded, so that a perfect square's is whole.
---@param compiler luacl.Compiler
---@param value luacl.Value
---@return luacl.Value
function number.root(compiler, value)
  if constant(value) then
    return Value.float(compiler, math.sqrt(constant(value)))
  end
  local root = compiler:apply("sqrt", real(compiler, value))
  compiler.block[#compiler.block].exact = (value.kind == "integer" or value.whole) and true or nil
  return scalar(root)
end

--- The integer that a divisor equals, if that is known and is not 0. A power of two below 1 counts as 1, and
--- the second result then says what to multiply the dividend by.
---@param compiler luacl.Compiler
---@param value luacl.Value
---@return luacl.Value?
---@return luacl.Value? factor
local function as_divisor(compiler, value)
  local function power(exponent)
    local least = compiler:apply("maximum", exponent, Value.long(0))
    return scalar(compiler:apply("shl", Value.long(1), compiler:apply("minimum", least, Value.long(62))))
  end
  if value.exponent then
    return power(value.exponent), power(compiler:apply("neg", value.exponent))
  elseif value.kind == "float" and value.operand.key then
    local whole = compiler.heap:as_integer(value.operand --[[@as luacl.Parameter]])
    return whole and scalar(compiler:parameter(whole)) or nil
  end
  return (value.kind == "integer" or constant(value) ~= 0) and as_integer(value) or nil
end

--- `floor(a / b)`, if both are integers.
---@param compiler luacl.Compiler
---@param a? luacl.Value
---@param b luacl.Value
---@return luacl.Value?
local function floor_divide(compiler, a, b)
  if not a then
    return nil
  end
  local divisor, factor = as_divisor(compiler, b)
  return divisor
    and on_integers(compiler, "idiv", factor and on_integers(compiler, "mul", a, factor) or a, divisor)
end

--- The operations on floats that are not simply a primitive.
---@type table<string, fun(compiler: luacl.Compiler, a: luacl.Value, b: luacl.Value): luacl.Value?>
local ON_FLOATS = {}

function ON_FLOATS.pow(compiler, a, b)
  local exponent, base = constant(b), scalar(real(compiler, a))
  base.whole = as_integer(a) or a.whole
  if exponent == 0.5 then
    return number.root(compiler, a)
  elseif exponent and exponent % 1 == 0 and exponent ~= 0 and math.abs(exponent) <= MAX_PRODUCT_POWER then
    local product = multiply_out(compiler, base, math.abs(exponent))
    return exponent > 0 and product or number.arithmetic(compiler, "div", Value.integer(1), product)
  elseif constant(a) == 2 then
    local power = scalar(compiler:apply("exp2", real(compiler, b)))
    power.exponent = b.kind == "integer" and b.operand or nil
    return power
  end
  return nil
end

function ON_FLOATS.div(compiler, a, b)
  local result = scalar(compiler:apply("div", real(compiler, a), real(compiler, b)))
  result.quotient = { a, b }
  return result
end

function ON_FLOATS.idiv(compiler, a, b)
  return floor_divide(compiler, a.kind == "integer" and a or nil, b)
    or scalar(round_quotient(compiler, "floor", real(compiler, a), real(compiler, b)))
end

function ON_FLOATS.mod(compiler, a, b)
  local dividend, known = as_integer(a) or a.whole, constant(b)
  local divisor = dividend and (known or b.kind == "float") and known ~= 0 and as_divisor(compiler, b)
  if dividend and divisor then
    local remainder = on_integers(compiler, "mod", dividend, divisor)
    if a.kind == "integer" or math.abs(known or math.huge) > FLOAT_EXACT then
      return remainder
    end
    return number.as_float(compiler, remainder)
  elseif known == 1 then
    local operand = real(compiler, a)
    return scalar(compiler:apply("sub", operand, compiler:apply("floor", operand)))
  end
  return nil
end

local KEEPS_WHOLE = { add = true, sub = true, mul = true }

---@param value luacl.Value
---@return luacl.Value?
local function twin(value)
  local integer = as_integer(value) or value.whole
  return integer and integer.operand and integer
end

---@param compiler luacl.Compiler
---@param name string add, sub, mul, div, idiv, mod or pow
---@param a luacl.Value
---@param b luacl.Value
---@return luacl.Value
function number.arithmetic(compiler, name, a, b)
  if a.kind == "integer" and b.kind == "integer" and name ~= "div" and name ~= "pow" then
    return on_integers(compiler, name, a, b)
  end
  local x, y = constant(a), constant(b)
  if x and y and not (a.kind == "integer" and (name == "mod" or name == "idiv")) then
    return Value.float(compiler, FOLDS[name](x * 1.0, y * 1.0))
  end
  local is_offset = (name == "add" or name == "sub")
    and math.abs(x or y or 0) > FLOAT_EXACT
    and math.abs(x or y or 0) <= EXACT
  if is_offset and (x and b or a).kind == "integer" and twin(a) and twin(b) then
    -- As in `x + 2^32`, by which Lua 5.1 makes an integer unsigned.
    return on_integers(compiler, name, assert(twin(a)), assert(twin(b)))
  end
  local result = ON_FLOATS[name] and ON_FLOATS[name](compiler, a, b)
    or scalar(compiler:apply(name, real(compiler, a), real(compiler, b)))
  local left, right = twin(a), twin(b)
  if KEEPS_WHOLE[name] and left and right then
    result.whole = on_integers(compiler, name, left, right)
  end
  return result
end

---@param compiler luacl.Compiler
---@param value luacl.Value
---@return luacl.Value
function number.negate(compiler, value)
  if value.kind == "integer" then
    return on_integers(compiler, "sub", Value.integer(0), value)
  end
  local known = constant(value)
  return known and Value.float(compiler, -known) or scalar(compiler:apply("neg", value.operand))
end

--- `math.floor` or `math.ceil`.
---@param compiler luacl.Compiler
---@param name "floor"|"ceil"
---@param value luacl.Value
---@return luacl.Value
function number.round(compiler, name, value)
  local known, quotient = constant(value), value.quotient
  if value.kind == "integer" then
    return value
  elseif known then
    return math.abs(known) < 2 ^ 63 and Value.integer(math[name](known)) or value
  elseif not quotient then
    return number.floored(compiler:apply(name, value.operand))
  end
  -- A ceiling is the opposite of the floor of the opposite.
  local a, b, is_floor = as_integer(quotient[1]), quotient[2], name == "floor"
  local floor = floor_divide(compiler, a and (is_floor and a or number.negate(compiler, a)), b)
  return floor and (is_floor and floor or number.negate(compiler, floor))
    or number.floored(round_quotient(compiler, name, real(compiler, quotient[1]), real(compiler, b)))
end

--- How a constant is rounded so that an integer on its left compares with it as before.
local ROUNDINGS = { lt = math.ceil, ge = math.ceil, le = math.floor, gt = math.floor }
local MIRRORS = { lt = "gt", le = "ge", gt = "lt", ge = "le", eq = "eq" }

---@param compiler luacl.Compiler
---@param name string lt, le, gt, ge or eq
---@param a luacl.Value
---@param b luacl.Value
---@return luacl.Value
function number.compare(compiler, name, a, b)
  local x, y = constant(a), constant(b)
  if x and y then
    return Value.boolean(FOLDS[name](x, y))
  elseif x then
    return number.compare(compiler, MIRRORS[name], b, a)
  elseif a.kind == "integer" and a.operand and b.kind == "float" and y and math.abs(y) < 2 ^ 63 then
    if name == "eq" and y % 1 ~= 0 then
      return Value.FALSE
    end
    b = Value.integer(name == "eq" and y or ROUNDINGS[name](y))
  end
  local are_integers = a.kind == "integer" and b.kind == "integer" and (a.operand or b.operand and not y)
  local operand = are_integers and long or real
  return scalar(compiler:apply(name, operand(compiler, a), operand(compiler, b)))
end

return number
