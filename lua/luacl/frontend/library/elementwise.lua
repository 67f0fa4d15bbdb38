--- The Arrays' elementwise functions, such as `cl.erf`, on numbers and booleans, and on complex numbers.

local Value = require "luacl.frontend.value"
local argument = require "luacl.frontend.library.argument"
local branch = require "luacl.frontend.branch"
local complex = require "luacl.frontend.complex"
local formulas = require "luacl.graph.formulas"
local index = require "luacl.frontend.index"
local ir = require "luacl.codegen.ir"
local number = require "luacl.frontend.number"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"
local text = require "luacl.frontend.value.text"
local union = require "luacl.frontend.value.union"

---@type table<string, luacl.Builtin>
local elementwise = {}

--- The arguments of an operation, in the type where they meet.
---@param compiler luacl.Compiler
---@param op luacl.Primitive|luacl.Formula
---@param ... luacl.Value
---@return luacl.ir.Operand[]
local function read_operands(compiler, op, ...)
  local values, operands, kind = { ... }, {}, op.floats and "float" or "bool"
  for position = 1, op.arity do
    local value = values[position]
    values[position] = value and value.kind == "boolean" and value
      or argument.number(compiler, value, position)
    if not (op.selects and position == 1) then
      local own = values[position].kind
      kind = (kind == "float" or own == "float") and "float" or own == "integer" and "int" or kind
    end
  end
  if not op.code[kind] then
    compiler:fail(
      ("%s is not defined for %s"):format(compiler.builtin, kind == "bool" and "booleans" or "floats")
    )
  end
  for position = 1, op.arity do
    local value = values[position]
    if op.is_logical or op.selects and position == 1 then
      operands[position] = compiler:cast(value.floored or value.operand, ir.BOOL)
    else
      operands[position] = (kind == "float" and number.real or number.long)(compiler, value)
      operands[position] = kind == "int" and compiler:cast(operands[position], ir.LONG) or operands[position]
    end
  end
  return operands
end

---@param compiler luacl.Compiler
---@param op luacl.Primitive
---@param ... luacl.Value
---@return luacl.Value
local function apply(compiler, op, ...)
  local operands = read_operands(compiler, op, ...)
  return Value.scalar(compiler:apply(op.name, operands[1], operands[2], operands[3]))
end

---@param value? luacl.Value
---@return boolean
local function may_be_table(value)
  return value ~= nil and (Value.may_be(value, "table") or Value.may_be(value, "object"))
end

--- As `apply`, for operands that may be complex.
---@param compiler luacl.Compiler
---@param op luacl.Primitive
---@param a luacl.Value
---@param b? luacl.Value
---@param c? luacl.Value
---@return luacl.Value
local function apply_any(compiler, op, a, b, c)
  if op.selects and (may_be_table(b) or may_be_table(c)) then
    return branch.choose(compiler, apply(compiler, primitives.ne, a, Value.FALSE), function()
      return b
    end, function()
      return c
    end)
  elseif op.arity == 3 or not (may_be_table(a) or op.arity == 2 and may_be_table(b)) then
    return apply(compiler, op, a, b, c)
  end
  return union.apply(compiler, function(_, x, y)
    local is_complex = complex.is(compiler, x) or y and complex.is(compiler, y)
    return (is_complex and complex.apply or apply)(compiler, op, x, y)
  end, a, op.arity == 2 and (b or Value.NIL) or nil)
end

for name, op in pairs(primitives) do
  elementwise["cl." .. name] = function(compiler, a, b, c)
    return apply_any(compiler, op, a, b, c)
  end
end

elementwise["cl.complex"] = function(compiler, re, im)
  im = im and im.kind ~= "nil" and im or Value.integer(0)
  re, im = argument.number(compiler, re, 1), argument.number(compiler, im, 2)
  return complex.new(compiler, number.real(compiler, re), number.real(compiler, im))
end

--- The `__tostring` of complex numbers.
elementwise["cl.complex_tostring"] = function(compiler, value)
  local re, im = complex.parts(compiler, value)
  local format = compiler.real.name == "float" and ".7g" or ".14g"
  return text.join(compiler, text.parts(re, "%" .. format), text.parts(im, "%+" .. format), { "i" })
end

elementwise["cl.clamp"] = function(compiler, x, low, high)
  return apply(compiler, primitives.minimum, apply(compiler, primitives.maximum, x, low), high)
end

elementwise["cl.clip"] = function(compiler, x, low, high)
  x = argument.is_given(low) and apply(compiler, primitives.maximum, x, low)
    or argument.number(compiler, x, 1)
  return argument.is_given(high) and apply(compiler, primitives.minimum, x, high) or x
end

---@param compiler luacl.Compiler
---@param dtype luacl.DType
---@return luacl.Arithmetic
local function arithmetic_in(compiler, dtype)
  local function record(op, ...)
    local operands = { ... }
    for i, operand in ipairs(operands) do
      operands[i] = type(operand) == "number" and ir.constant(dtype, operand) or operand
    end
    if op.gives then
      return compiler:let(
        op.gives,
        op,
        compiler:cast(operands[1], op.gives),
        compiler:cast(operands[2], op.gives)
      )
    end
    return compiler:apply(op.name, operands[1], operands[2], operands[3])
  end
  return formulas.arithmetic(dtype, record, function(operand, wanted)
    return compiler:cast(operand, wanted.kind == "int" and ir.LONG or wanted)
  end)
end

--- The options of a formula, from the table that is its last argument.
---@param compiler luacl.Compiler
---@param formula luacl.Formula
---@param given? luacl.Value
---@return table<string, luacl.ir.Operand|number>
local function read_options(compiler, formula, given)
  local options, position = {}, formula.arity + 1
  local table_value = argument.is_given(given) and argument.of_type(compiler, given, position, "table")
  for _, option in ipairs(formula.options) do
    local value = table_value and index.get(compiler, table_value, Value.string(compiler, option.name)) or nil
    if type(option.default) == "boolean" then
      value = argument.is_given(value) and value or Value.boolean(option.default)
      options[option.name] = argument.of_type(compiler, value, position, "boolean").operand
    else
      value = argument.is_given(value) and value or Value.float(compiler, option.default)
      options[option.name] = number.real(compiler, argument.number(compiler, value, position))
    end
  end
  return options
end

for name, formula in pairs(formulas.named) do
  elementwise["cl." .. name] = function(compiler, ...)
    local operands = read_operands(compiler, formula, ...)
    local options = formula.options and read_options(compiler, formula, (select(formula.arity + 1, ...)))
    local first, second =
      formula.compute(arithmetic_in(compiler, operands[1].dtype), operands[1], operands[2], options)
    if second then
      return Value.scalar(first), Value.scalar(second)
    end
    return Value.scalar(first)
  end
end

return elementwise
