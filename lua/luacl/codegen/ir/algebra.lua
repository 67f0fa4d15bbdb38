--- Rules that find a simpler value for an operation. Each keeps every bit of the result. Pure.
---
--- Arithmetic on constant floats is left to the device's compiler, which rounds as the device does.

local ir = require "luacl.codegen.ir"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"

local BOOL, LONG = ir.BOOL, ir.LONG
local ADD, BAND, BNOT, BOR = primitives.add, primitives.band, primitives.bnot, primitives.bor

--- Gives nothing if it has no better. Equal constants are the same table.
---@alias luacl.ir.Rule fun(values: luacl.ir.Values, a: any, b: any, c: any): luacl.ir.Operand?

--- By the type of the last operand, and then by the name of the operation.
---@type table<string, luacl.ir.Rule>, table<string, luacl.ir.Rule>, table<string, luacl.ir.Rule>
local long, bool, float = {}, {}, {}

--- A constant as a float, so that no Lua's integers wrap. It is exact.
---@param operand luacl.ir.Operand
---@return number?
local function number(operand)
  local value = operand.value
  return type(value) == "number" and value + 0.0 or nil
end

--- A result as a constant, unless it may have been rounded.
---@param values luacl.ir.Values
---@param value number
---@return luacl.ir.Constant?
local function whole(values, value)
  return -2 ^ 53 < value and value < 2 ^ 53 and values:constant(LONG, math.floor(value)) or nil
end

--- An operand as a variable plus a constant.
---@param values luacl.ir.Values
---@param operand luacl.ir.Operand
---@return luacl.ir.Operand base
---@return number offset
local function split(values, operand)
  local definition = values.definitions[operand]
  local offset = definition and definition.op == ADD and number(definition.operands[2])
  return offset and definition.operands[1] or operand, offset or 0
end

--- Adds a constant to whichever term of a sum has one already, as in `row + (j + 1) - 1`.
---@param values luacl.ir.Values
---@param sum luacl.ir.Operand
---@param constant luacl.ir.Operand
---@return luacl.ir.Operand?
local function add_to_term(values, sum, constant)
  local definition = values.definitions[sum]
  for i = 1, definition and definition.op == ADD and 2 or 0 do
    local term, other = definition.operands[i], definition.operands[3 - i]
    if split(values, term) ~= term and not other.value then
      term = values:let(LONG, ADD, term, constant)
      return values:let(LONG, ADD, i == 1 and term or other, i == 1 and other or term)
    end
  end
end

function long.add(values, a, b)
  local x, y = number(a), number(b)
  if x then
    return y and whole(values, x + y) or not b.value and values:let(LONG, ADD, b, a) or nil
  elseif y == 0 then
    return a
  elseif y then
    local base, offset = split(values, a)
    local total = base ~= a and whole(values, offset + y)
    return total and values:let(LONG, ADD, base, total) or add_to_term(values, a, b)
  end
end

function long.sub(values, a, b)
  local opposite = number(b) and whole(values, -number(b))
  if opposite then
    return values:let(LONG, ADD, a, opposite)
  end
  local first, x = split(values, a)
  local second, y = split(values, b)
  if first == second then
    return whole(values, x - y)
  end
end

function long.mul(values, a, b)
  local x, y = number(a), number(b)
  if x then
    return y and whole(values, x * y) or not b.value and values:let(LONG, primitives.mul, b, a) or nil
  end
  return y == 1 and a or y == 0 and b or nil
end

function long.neg(values, a)
  return number(a) and whole(values, -number(a))
end

--- Whether floats divide these two exactly.
---@param x? number
---@param y? number
---@return boolean?
local function are_small(x, y)
  return x and y and y ~= 0 and math.abs(x) < 2 ^ 32 and math.abs(y) < 2 ^ 32
end

function long.idiv(values, a, b)
  local x, y = number(a), number(b)
  return y == 1 and a or are_small(x, y) and whole(values, x / y) or nil
end

function long.mod(values, a, b)
  local x, y = number(a), number(b)
  if are_small(x, y) then
    return whole(values, x - math.floor(x / y) * y)
  elseif y and y >= 1 and 2 ^ math.floor(math.log(y) / math.log(2) + 0.5) == y then
    return values:let(LONG, BAND, a, whole(values, y - 1))
  end
end

function long.band(_, a, b)
  return (a == b or b.value == -1 or a.value == 0) and a or (a.value == -1 or b.value == 0) and b or nil
end

function long.bor(_, a, b)
  return (a == b or b.value == 0) and a or a.value == 0 and b or nil
end

function long.minimum(_, a, b)
  return a == b and a or number(a) and number(b) and (a.value < b.value and a or b) or nil
end

function long.maximum(_, a, b)
  return a == b and a or number(a) and number(b) and (a.value > b.value and a or b) or nil
end

--- What each comparison gives if its first operand is less, equal and greater.
local ORDERS = {
  lt = { 1, 0, 0 },
  le = { 1, 1, 0 },
  gt = { 0, 0, 1 },
  ge = { 0, 1, 1 },
  eq = { 0, 1, 0 },
  ne = { 1, 0, 1 },
}

for name, results in pairs(ORDERS) do
  long[name] = function(values, a, b)
    local x, y = number(a), number(b)
    local order = a == b and 2 or x and y and (x < y and 1 or 3)
    return order and values:constant(BOOL, results[order])
  end
end

--- `1 <= i and i <= n` is one test of `i - 1`, which is what an index needs anyway.
---@type luacl.ir.Rule
local function as_below(values, a, b)
  local low, high = values.definitions[a], values.definitions[b]
  if not (high and high.op == primitives.le and high.operands[1].dtype == LONG) then
    return nil
  end
  local index = high.operands[1]
  if low and low.op == primitives.ge and low.operands[1] == index and low.operands[2].value == 1 then
    return values:let(BOOL, ir.BELOW, values:let(LONG, ADD, index, whole(values, -1)), high.operands[2])
  end
end

function bool.band(values, a, b)
  return (a == b or a.value == 0 or b.value == 1) and a
    or (a.value or b.value) and b
    or as_below(values, a, b)
end

function bool.bor(_, a, b)
  return (a == b or a.value == 1 or b.value == 0) and a or (a.value or b.value) and b or nil
end

function bool.bnot(values, a)
  local definition = values.definitions[a]
  return a.value and values:constant(BOOL, 1 - a.value)
    or definition and definition.op == BNOT and definition.operands[1]
    or nil
end

function bool.where(values, condition, yes, no)
  if condition.dtype ~= BOOL then
    return nil
  elseif no.value == 0 or no == condition then
    return values:let(BOOL, BAND, condition, yes)
  elseif yes.value == 1 or yes == condition then
    return values:let(BOOL, BOR, condition, no)
  elseif yes.value or no.value then
    return values:let(
      BOOL,
      yes.value and BAND or BOR,
      values:let(BOOL, BNOT, condition),
      yes.value and no or yes
    )
  end
end

function float.mul(_, a, b)
  return b.value == 1 and a or a.value == 1 and b or nil
end

function float.div(_, a, b)
  return b.value == 1 and a or nil
end

---@param values luacl.ir.Values
---@param to luacl.DType
---@param a luacl.ir.Operand
---@return luacl.ir.Operand?
local function cast(values, to, a)
  local from, value = a.dtype, number(a)
  if from == to then
    return a
  elseif from.kind == "float" then
    return nil
  elseif value then
    local fits = to.kind == "float" or to.safe_least <= value and value <= to.safe_greatest
    return fits and values:constant(to, a.value) or nil
  end
  local definition = from == LONG and values.definitions[a]
  local source = definition and definition.op == ir.CAST and definition.operands[1]
  if source and source.dtype.kind ~= "float" and source.dtype.size < 8 then
    return values:let(to, ir.CAST, source)
  end
end

local RULES = {}
for name, op in pairs(primitives) do
  RULES[op] = { long = long[name], bool = bool[name], float = float[name], double = float[name] }
end

---@param values luacl.ir.Values
---@param dtype luacl.DType
---@param op luacl.Primitive
---@param a luacl.ir.Operand
---@param b? luacl.ir.Operand
---@param c? luacl.ir.Operand
---@return luacl.ir.Operand?
return function(values, dtype, op, a, b, c)
  if op == ir.CAST then
    return cast(values, dtype, a)
  elseif op.selects and (b == c or a.dtype == BOOL and a.value) then
    return a.value == 0 and c or b
  end
  local rules = RULES[op]
  local rule = rules and rules[(c or a).dtype.name]
  return rule and rule(values, a, b, c)
end
