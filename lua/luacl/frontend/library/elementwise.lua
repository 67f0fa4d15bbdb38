--- The Arrays' elementwise functions, such as `cl.erf`, on numbers and booleans.

local Value = require "luacl.frontend.value"
local argument = require "luacl.frontend.library.argument"
local ir = require "luacl.codegen.ir"
local number = require "luacl.frontend.number"
local primitives = require "luacl.graph.primitives"

---@type table<string, luacl.Builtin>
local elementwise = {}

--- Applies a primitive in the type where its operands meet.
---@param compiler luacl.Compiler
---@param op luacl.Primitive
---@param ... luacl.Value
---@return luacl.Value
local function apply(compiler, op, ...)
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
    if op.selects and position == 1 then
      operands[1] = compiler:cast(value.floored or value.operand, ir.BOOL)
    else
      operands[position] = (kind == "float" and number.real or number.long)(compiler, value)
      operands[position] = kind == "int" and compiler:cast(operands[position], ir.LONG) or operands[position]
    end
  end
  return Value.scalar(compiler:apply(op.name, operands[1], operands[2], operands[3]))
end

for name, op in pairs(primitives) do
  elementwise["cl." .. name] = function(compiler, ...)
    return apply(compiler, op, ...)
  end
end

elementwise["cl.clamp"] = function(compiler, x, low, high)
  return apply(compiler, primitives.minimum, apply(compiler, primitives.maximum, x, low), high)
end

return elementwise
