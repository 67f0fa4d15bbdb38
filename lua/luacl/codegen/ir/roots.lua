--- Gives a kernel NVIDIA's quick square roots of a `float`, which any kernel in OpenCL C has there. Pure.
---
--- They may be two units off in the last place. A root that is marked `exact` stays correctly rounded.

local DType = require "luacl.graph.dtype"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local primitives = require "luacl.graph.primitives"

local FLOAT = DType.named.float

---@type luacl.Primitive
local NATIVE_SQRT = { name = "native_sqrt", arity = 1, floats = true, code = { float = "native_sqrt($a)" } }

---@param program luacl.ir.Program
---@return luacl.ir.Program
return function(program)
  local squares = {}
  local body = ir.rewrite(program.body, function(statement, block)
    local op, operands = statement.op, statement.operands
    if op == primitives.sqrt and statement.variable.dtype == FLOAT and not statement.exact then
      squares[statement.variable] = operands[1]
      statement = merge(merge({}, statement), { op = NATIVE_SQRT })
    elseif op == primitives.div and squares[operands[2]] then
      local inverse = ir.apply(block, "rsqrt", squares[operands[2]])
      statement = merge(merge({}, statement), { op = primitives.mul, operands = { operands[1], inverse } })
    end
    block[#block + 1] = statement
  end)
  return ir.with_body(program, body)
end
