--- Operands of the IR as values with Lua's operators, and with the primitives as methods, which is what the
--- table of derivatives computes with. Each operation appends its statements to a block. Pure.

local DType = require "luacl.graph.dtype"
local import = require "luacl.base.import"
local ir = require "luacl.codegen.ir"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"

---@class luacl.ir.Symbol
---@field block luacl.ir.Block
---@field re luacl.ir.Operand the value, or its real part
---@field im? luacl.ir.Operand
---@field type string the name of the type of those
---@field [string] any the primitives
local Symbol = {}
Symbol.__index = Symbol

---@param block luacl.ir.Block
---@param re luacl.ir.Operand
---@param im? luacl.ir.Operand
---@return luacl.ir.Symbol
function Symbol.new(block, re, im)
  return setmetatable({ block = block, re = re, im = im, type = re.dtype.name }, Symbol)
end

--- Both parts of a symbol or of a Lua number.
---@param value luacl.ir.Symbol|number
---@param dtype luacl.DType
---@return luacl.ir.Operand re
---@return luacl.ir.Operand im
function Symbol.parts(value, dtype)
  if type(value) == "number" then
    return ir.constant(dtype, value), ir.constant(dtype, 0)
  end
  return value.re, value.im or ir.constant(dtype, 0)
end

---@param block luacl.ir.Block
---@param op luacl.Primitive
---@param a luacl.ir.Operand
---@param b? luacl.ir.Operand
---@param c? luacl.ir.Operand
---@return luacl.ir.Operand
local function append(block, op, a, b, c)
  return ir.let(block, op.gives_bool and ir.BOOL or (c or b or a).dtype, op, a, b, c)
end

--- Applies a primitive to symbols and Lua numbers, as complex numbers.
---@param block luacl.ir.Block
---@param op luacl.Primitive
---@param dtype luacl.DType that of the parts
---@param values any[]
---@return luacl.ir.Symbol
local function apply_complex(block, op, dtype, values)
  local parts = {}
  for number, value in ipairs(values) do
    parts[2 * number - 1], parts[2 * number] = Symbol.parts(value, dtype)
  end
  local function emit(name, a, b, c)
    return append(block, primitives[name], a, b, c)
  end
  if op.selects then
    local re = emit("where", parts[1], parts[3], parts[5])
    return Symbol.new(block, re, emit("where", parts[1], parts[4], parts[6]))
  end
  op = import("luacl.graph.complex").specialize(op, values[2])
  local re, im = import "luacl.codegen.ir.symbolic"(op, dtype, parts, emit)
  return Symbol.new(block, ir.mark_formula(block, op, parts, re, im))
end

for name, op in pairs(primitives) do
  Symbol[name] = function(...)
    local values, operands, last, is_complex = { ... }, {}, nil, false
    for _, value in ipairs(values) do
      if type(value) == "table" then
        last, is_complex = value, is_complex or value.im ~= nil
      end
    end
    ---@cast last luacl.ir.Symbol
    if is_complex then
      return apply_complex(last.block, op, last.re.dtype, values)
    end
    for number, value in ipairs(values) do
      operands[number] = Symbol.parts(value, last.re.dtype)
    end
    return Symbol.new(last.block, append(last.block, op, operands[1], operands[2], operands[3]))
  end
end

Symbol.__add, Symbol.__sub, Symbol.__mul = Symbol.add, Symbol.sub, Symbol.mul
Symbol.__div, Symbol.__pow = Symbol.div, Symbol.pow

function Symbol.__unm(value)
  return value:neg()
end

--- Converts a real value.
---@param name string
---@return luacl.ir.Symbol
function Symbol:astype(name)
  return Symbol.new(self.block, ir.let(self.block, DType.named[name], ir.CAST, self.re))
end

return Symbol
