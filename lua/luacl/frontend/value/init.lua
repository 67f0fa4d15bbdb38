--- A Lua value as the compiler knows it: a type, which is known now, and operands, which are known at run
--- time.

local check = require "luacl.base.check"
local ir = require "luacl.codegen.ir"
local keys = require "luacl.frontend.heap.keys"

local BOOL, LONG = ir.BOOL, ir.LONG

--- All numbers have one type, and so have all the tables that a kernel makes. Each string and each function
--- has its own.
---@class luacl.ValueType
---@field kind string
---@field tag integer what tells it from the other types of a union
---@field has_operand? boolean whether its values differ in an integer, as the rows of an Array do
---@field [string] any

--- | kind     | has |
--- |----------|-----|
--- | nil      | |
--- | boolean  | `operand` |
--- | integer  | `operand`, or else `floored` |
--- | float    | `operand` |
--- | string   | `type.text` |
--- | text     | `parts`: a string with numbers in it, which can only be shown |
--- | builtin  | `type.name`: a function of Lua's library or of luacl's |
--- | closure  | a function that the kernel has made |
--- | function | a function of the host's, with an `operand` if its class has several |
--- | object   | a table of the host's, likewise |
--- | table    | a table that the kernel has made |
--- | array    | an Array or a part of one, with its offset as the `operand` |
--- | foreign  | anything else of the host's, which can only be passed on |
--- | union    | one of its `variants`, the one whose type has the `tag` |
---@class luacl.Value
---@field kind string
---@field type luacl.ValueType
---@field operand luacl.ir.Operand
---@field floored? luacl.ir.Operand a whole float, which is converted only where an integer is needed
---@field quotient? luacl.Value[] the two numbers that a float is the quotient of
---@field exponent? luacl.ir.Operand the integer that a float is 2 to the power of
---@field whole? luacl.Value the same number as a float, but computed with integers
---@field birth? { block: luacl.ir.Block, loops: integer, value: luacl.Value, time: integer } of a reference
---@field greatest? integer a bound that is known now
---@field facts? luacl.Facts what a boolean says of unions
---@field parts (string|luacl.TextPart)[]
---@field tag luacl.ir.Operand
---@field variants luacl.Value[]
---@field narrowings? luacl.Narrowing[]

--- Several values. If they are ragged, the last of them may be absent rather than nil.
---@alias luacl.Values { [integer]: luacl.Value, is_ragged?: boolean }

local Value = {}

--- The types that every kernel has. Memory starts as zeros, and so as nil.
---@type luacl.ValueType, luacl.ValueType, luacl.ValueType, luacl.ValueType
Value.NIL_TYPE, Value.BOOLEAN, Value.NUMBER, Value.TABLE =
  { kind = "nil", tag = 0 },
  { kind = "boolean", tag = 1 },
  { kind = "number", tag = 2 },
  { kind = "table", tag = 3 }
Value.LAST_TAG = 3

--- The key under which a table's metatable is one of its fields.
Value.METATABLE = keys.METATABLE

---@param type luacl.ValueType
---@param operand? luacl.ir.Operand
---@return luacl.Value
function Value.of(type, operand)
  return { kind = type.kind, type = type, operand = operand }
end

--- A boolean, an integer or a float, as the operand's type says.
---@param operand luacl.ir.Operand
---@return luacl.Value
function Value.scalar(operand)
  local dtype = operand.dtype
  if dtype == BOOL then
    return Value.of(Value.BOOLEAN, operand)
  end
  return { kind = dtype == LONG and "integer" or "float", type = Value.NUMBER, operand = operand }
end

Value.NIL = Value.of(Value.NIL_TYPE)
Value.TRUE = Value.scalar(ir.constant(BOOL, 1))
Value.FALSE = Value.scalar(ir.constant(BOOL, 0))

---@param truth any
---@return luacl.Value
function Value.boolean(truth)
  return truth and Value.TRUE or Value.FALSE
end

---@param number number|string a whole number, or its digits
---@return luacl.ir.Constant
function Value.long(number)
  if type(number) == "string" then
    return ir.constant(LONG, number)
  end
  local format = check.is_integer(number) and "%d" or "%.0f"
  return ir.constant(LONG, check.whole(number) or format:format(number))
end

---@param number number|string
---@return luacl.Value
function Value.integer(number)
  return Value.scalar(Value.long(number))
end

--- A constant keeps all of a double's digits until it is printed, so that folding rounds as Lua does.
---@param compiler luacl.Compiler
---@param number number
---@return luacl.Value
function Value.float(compiler, number)
  return Value.scalar(ir.constant(compiler.real, number * 1.0))
end

---@param compiler luacl.Compiler
---@param text string
---@return luacl.Value
function Value.string(compiler, text)
  return Value.of(compiler.heap:string(text))
end

--- A number or a string that the host has worked out.
---@param compiler luacl.Compiler
---@param value number|string
---@return luacl.Value
function Value.from_host(compiler, value)
  if type(value) == "string" then
    return Value.string(compiler, value)
  end
  return check.is_integer(value) and Value.integer(value) or Value.float(compiler, value)
end

--- The boolean, number or string that a value is known to be. An integer past 2^53 is not known.
---@param value luacl.Value
---@return any
function Value.constant(value)
  local constant = value.operand and value.operand.value
  if value.type == Value.NUMBER then
    return type(constant) == "number" and constant or nil
  elseif value.type == Value.BOOLEAN then
    return constant and constant == 1
  end
  return value.kind == "string" and value.type.text or nil
end

--- The values that a value may be.
---@param value luacl.Value
---@return luacl.Value[]
function Value.variants(value)
  return value.variants or { value }
end

---@param value luacl.Value
---@param kind string
---@return boolean
function Value.may_be(value, kind)
  for _, variant in ipairs(value.variants or {}) do
    if variant.kind == kind then
      return true
    end
  end
  return value.kind == kind
end

local LUA_TYPES = {
  integer = "number",
  float = "number",
  text = "string",
  builtin = "function",
  closure = "function",
  object = "table",
  array = "table",
}

--- What Lua's `type` gives.
---@param value luacl.Value which is no union
---@return string
function Value.lua_type(value)
  return value.kind == "foreign" and value.type.lua_type or LUA_TYPES[value.kind] or value.kind
end

return Value
