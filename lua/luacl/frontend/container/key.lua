--- The keys by which a kernel indexes tables and Arrays, and the check that an index is in range.

local Value = require "luacl.frontend.value"
local diagnostics = require "luacl.frontend.diagnostics"
local number = require "luacl.frontend.number"

local key = {}

--- The name of what is being indexed, in `format`.
---@param compiler luacl.Compiler
---@param format string
---@return string
function key.subject(compiler, format)
  local node = compiler.node
  return diagnostics.naming(node.object or node.arguments and node.arguments[1], format)
end

--- A key as a string or an integer.
---@param compiler luacl.Compiler
---@param value luacl.Value which is no union
---@return luacl.Value
function key.normalize(compiler, value)
  if value.type == Value.NUMBER then
    local message = ("the index%s is not a whole number"):format(key.subject(compiler, " of '%s'"))
    return value.kind == "integer" and value.operand and value
      or Value.scalar(number.exact(compiler, value, message))
  elseif value.kind == "nil" then
    compiler:fail(("the index%s is nil"):format(key.subject(compiler, " of '%s'")))
  elseif value.kind ~= "string" then
    local what = value.kind == "text" and "string that is put together at run time" or Value.lua_type(value)
    compiler:refuse("a %s cannot be a key in a kernel; use an integer or a constant string", what)
  end
  return value
end

---@param compiler luacl.Compiler
---@param index luacl.ir.Operand
---@param first luacl.ir.Operand
---@param last luacl.ir.Operand
---@return luacl.ir.Operand
function key.is_within(compiler, index, first, last)
  return compiler:apply("band", compiler:apply("ge", index, first), compiler:apply("le", index, last))
end

---@param compiler luacl.Compiler
---@param index luacl.ir.Operand
---@param first luacl.ir.Operand
---@param last luacl.ir.Operand
function key.check(compiler, index, first, last)
  if compiler.options.checked ~= false then
    local range = first.value and (" (%d to $2)"):format(first.value) or ""
    local message = "index $1 is out of range" .. key.subject(compiler, " for '%s'") .. range
    compiler:check(key.is_within(compiler, index, first, last), message, index, last)
  end
end

return key
