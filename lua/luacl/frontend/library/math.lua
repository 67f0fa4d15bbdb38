--- Lua's `math`, but for its random numbers.

local Value = require "luacl.frontend.value"
local argument = require "luacl.frontend.library.argument"
local branch = require "luacl.frontend.branch"
local ir = require "luacl.codegen.ir"
local number = require "luacl.frontend.number"
local pairs = require "luacl.base.pairs"
local union = require "luacl.frontend.value.union"

local LONG, ZERO, constant, real, scalar = ir.LONG, Value.long(0), Value.constant, number.real, Value.scalar

--- By their names in `math`.
---@type table<string, luacl.Builtin>
local functions = {}

--- Applies a primitive to floats. With a function of the host's that does the same, it folds constants.
---@param compiler luacl.Compiler
---@param primitive string
---@param fold? function
---@param a luacl.Value
---@param b? luacl.Value
---@return luacl.Value
local function on_floats(compiler, primitive, fold, a, b)
  if fold and constant(a) and (not b or constant(b)) then
    return Value.float(compiler, b and fold(constant(a), constant(b)) or fold(constant(a)))
  end
  return scalar(compiler:apply(primitive, real(compiler, a), b and real(compiler, b)))
end

for name in ("exp sin cos tan asin acos sinh cosh tanh log10 deg rad"):gmatch "%w+" do
  local primitive = ({ deg = "degrees", rad = "radians" })[name] or name
  functions[name] = function(compiler, x)
    return on_floats(compiler, primitive, math[name], argument.number(compiler, x, 1))
  end
end

for _, name in ipairs { "floor", "ceil" } do
  functions[name] = function(compiler, x)
    return number.round(compiler, name, argument.number(compiler, x, 1))
  end
end

function functions.sqrt(compiler, x)
  return number.root(compiler, argument.number(compiler, x, 1))
end

function functions.atan(compiler, y, x)
  y = argument.number(compiler, y, 1)
  if not argument.is_given(x) then
    return on_floats(compiler, "atan", math.atan, y)
  end
  return on_floats(compiler, "atan2", rawget(math, "atan2") or math.atan, y, argument.number(compiler, x, 2))
end
functions.atan2 = functions.atan

local LOGARITHMS = { [2] = "log2", [10] = "log10" }

function functions.log(compiler, x, base)
  x = argument.number(compiler, x, 1)
  if not argument.is_given(base) then
    return on_floats(compiler, "log", math.log, x)
  elseif LOGARITHMS[constant(base)] then
    return on_floats(compiler, LOGARITHMS[constant(base)], nil, x)
  end
  local divisor = on_floats(compiler, "log", math.log, argument.number(compiler, base, 2))
  return number.arithmetic(compiler, "div", on_floats(compiler, "log", math.log, x), divisor)
end

function functions.pow(compiler, x, y)
  return number.arithmetic(compiler, "pow", argument.number(compiler, x, 1), argument.number(compiler, y, 2))
end

function functions.abs(compiler, x)
  x = argument.number(compiler, x, 1)
  if constant(x) then
    return x.kind == "float" and Value.float(compiler, math.abs(constant(x)))
      or Value.integer(math.abs(constant(x)))
  end
  local magnitude = compiler:apply("abs", x.floored or x.operand)
  return x.floored and number.floored(magnitude) or scalar(magnitude)
end

--- Whether an integer is as well held in a float as in a `long`.
---@param value luacl.Value
---@return boolean
local function suits_float(value)
  return value.floored ~= nil or math.abs(constant(value) or math.huge) <= 2 ^ 24
end

--- The better of two numbers, or the first if neither is, as happens with a NaN.
---@param compiler luacl.Compiler
---@param comparison "lt"|"gt"
---@param best luacl.Value
---@param other luacl.Value
---@return luacl.Value
local function better(compiler, comparison, best, other)
  if constant(best) and constant(other) then
    return constant(number.compare(compiler, comparison, other, best)) and other or best
  end
  local are_integers = best.kind == "integer" and other.kind == "integer"
  if are_integers and not (suits_float(best) and suits_float(other)) then
    local a, b =
      compiler:cast(best.floored or best.operand, LONG), compiler:cast(other.floored or other.operand, LONG)
    return scalar(compiler:apply(comparison == "lt" and "minimum" or "maximum", a, b))
  end
  local a, b = real(compiler, best), real(compiler, other)
  local chosen = compiler:apply("where", compiler:apply(comparison, b, a), b, a)
  return are_integers and number.floored(chosen) or scalar(chosen)
end

for name, comparison in pairs { min = "lt", max = "gt" } do
  functions[name] = function(compiler, ...)
    local best
    for _, value in ipairs(argument.numbers(compiler, 1, ...)) do
      best = best and better(compiler, comparison, best, value) or value
    end
    return best
  end
end

function functions.fmod(compiler, x, y)
  x, y = argument.number(compiler, x, 1), argument.number(compiler, y, 2)
  local dividend, divisor = number.as_integer(x) or x.whole, number.as_integer(y)
  if not (dividend and divisor) or y.kind == "float" and constant(y) == 0 then
    return on_floats(compiler, "fmod", math.fmod, x, y)
  end
  local a, b = number.long(compiler, dividend), number.long(compiler, divisor)
  compiler:check(compiler:apply("ne", b, ZERO), argument.message(compiler, 2, "zero"))
  local modulo = compiler:apply("mod", a, b)
  local is_off = compiler:apply(
    "band",
    compiler:apply("ne", modulo, ZERO),
    compiler:apply("lt", compiler:apply("bxor", a, b), ZERO)
  )
  local remainder = scalar(compiler:apply("where", is_off, compiler:apply("sub", modulo, b), modulo))
  return x.kind == "integer" and remainder or number.as_float(compiler, remainder)
end

function functions.modf(compiler, x)
  x = argument.number(compiler, x, 1)
  local zero = Value.float(compiler, 0)
  if x.kind == "integer" then
    return x, zero
  end
  local whole = compiler:apply("trunc", x.operand)
  local fraction = compiler:apply("sub", x.operand, whole)
  return number.floored(whole),
    scalar(compiler:apply("where", compiler:apply("eq", x.operand, whole), zero.operand, fraction))
end

--- `x * 2^exponent`, in two halves so that neither power overflows alone.
---@param compiler luacl.Compiler
---@param x luacl.ir.Operand
---@param exponent luacl.ir.Operand a whole float
---@return luacl.Value
local function scale(compiler, x, exponent)
  local half = compiler:apply("floor", compiler:apply("mul", exponent, ir.constant(x.dtype, 0.5)))
  local part = compiler:apply("mul", x, compiler:apply("exp2", half))
  return scalar(compiler:apply("mul", part, compiler:apply("exp2", compiler:apply("sub", exponent, half))))
end

function functions.ldexp(compiler, x, exponent)
  local operand = real(compiler, argument.number(compiler, x, 1))
  return scale(compiler, operand, real(compiler, scalar(argument.integer(compiler, exponent, 2))))
end

function functions.frexp(compiler, value)
  local x = real(compiler, argument.number(compiler, value, 1))
  local exponent = compiler:apply("add", compiler:apply("logb", x), ir.constant(x.dtype, 1))
  exponent = compiler:apply("where", compiler:apply("isfinite", exponent), exponent, ir.constant(x.dtype, 0))
  return scale(compiler, x, compiler:apply("neg", exponent)), number.floored(exponent)
end

function functions.tointeger(compiler, x)
  return union.apply(compiler, function(_, value)
    if value.kind ~= "float" then
      return value.kind == "integer" and value or Value.NIL
    end
    return branch.choose(compiler, scalar(number.is_integral(compiler, value.operand)), function()
      return value.whole or number.floored(value.operand)
    end, function()
      return Value.NIL
    end)
  end, x or Value.NIL)
end

function functions.type(compiler, x)
  return union.apply(compiler, function(_, value)
    return value.type == Value.NUMBER and Value.string(compiler, value.kind) or Value.NIL
  end, x or Value.NIL)
end

function functions.ult(compiler, a, b)
  local x, y = argument.integer(compiler, a, 1), argument.integer(compiler, b, 2)
  return scalar(compiler:apply("lt", compiler:cast(x, LONG.bits), compiler:cast(y, LONG.bits)))
end

local named = {}
for name, builtin in pairs(functions) do
  named["math." .. name] = builtin
end
return named
