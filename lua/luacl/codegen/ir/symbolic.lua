--- Runs the formulas of complex primitives on the IR's operands, which writes them as statements. Pure.

local complex = require "luacl.graph.complex"
local ir = require "luacl.codegen.ir"

--- Appends a `let` of the real primitive `name`.
---@alias luacl.Emit fun(name: string, ...: luacl.ir.Operand): luacl.ir.Operand

--- Both parts of the result of `op`, or its one real value.
---@param op luacl.Primitive
---@param dtype luacl.DType that of the parts
---@param parts luacl.ir.Operand[] the real and the imaginary one of each operand
---@param emit luacl.Emit
---@return luacl.ir.Operand
---@return luacl.ir.Operand?
return function(op, dtype, parts, emit)
  local Symbol = {}
  local function wrap(operand)
    return operand and setmetatable({ operand = operand }, Symbol)
  end
  local function unwrap(value)
    return type(value) == "number" and ir.constant(dtype, value) or value and value.operand
  end
  local m = setmetatable({ dtype = dtype }, {
    __index = function(_, name)
      return function(a, b, c)
        return wrap(emit(name, unwrap(a), unwrap(b), unwrap(c)))
      end
    end,
  })
  Symbol.__add, Symbol.__sub, Symbol.__mul, Symbol.__div = m.add, m.sub, m.mul, m.div
  function Symbol.__unm(a)
    return m.neg(a)
  end
  local re, im = complex.evaluate(op, m, wrap(parts[1]), wrap(parts[2]), wrap(parts[3]), wrap(parts[4]))
  return unwrap(re), unwrap(im)
end
