--- Checks the arguments of a library function, with Lua's own messages.

local Value = require "luacl.frontend.value"
local number = require "luacl.frontend.number"
local union = require "luacl.frontend.value.union"

local argument = {}

--- The message for a bad argument of the function that is being called.
---@param compiler luacl.Compiler
---@param position integer
---@param reason string
---@return string
function argument.message(compiler, position, reason)
  return ("bad argument #%d to '%s' (%s)"):format(position, compiler.builtin:match "[^.]*$", reason)
end

--- An argument that must have this type of Lua's.
---@param compiler luacl.Compiler
---@param value? luacl.Value
---@param position integer
---@param expected string
---@return luacl.Value
function argument.of_type(compiler, value, position, expected)
  return union.apply(compiler, function(_, variant)
    local found = Value.lua_type(variant)
    if found == "string" and expected == "number" then
      compiler:refuse "a kernel does no arithmetic on strings; convert them with tonumber beforehand"
    elseif found ~= expected then
      compiler:fail(
        argument.message(
          compiler,
          position,
          ("%s expected, got %s"):format(expected, value and found or "no value")
        )
      )
    end
    return variant
  end, value or Value.NIL)
end

---@param compiler luacl.Compiler
---@param value? luacl.Value
---@param position integer
---@return luacl.Value
function argument.number(compiler, value, position)
  return argument.of_type(compiler, value, position, "number")
end

--- All the arguments as numbers, of which there must be at least `least`.
---@param compiler luacl.Compiler
---@param least integer
---@param ... luacl.Value
---@return luacl.Value[]
function argument.numbers(compiler, least, ...)
  local values = { ... }
  for position = 1, math.max(least, #values) do
    values[position] = argument.number(compiler, values[position], position)
  end
  return values
end

---@param compiler luacl.Compiler
---@param value? luacl.Value
---@param position integer
---@return luacl.ir.Operand
function argument.integer(compiler, value, position)
  local message = argument.message(compiler, position, "number has no integer representation")
  return number.exact(compiler, argument.number(compiler, value, position), message)
end

--- An integer that must be known when the kernel is compiled.
---@param compiler luacl.Compiler
---@param value? luacl.Value
---@param position integer
---@return integer
function argument.constant(compiler, value, position)
  local known = argument.integer(compiler, value, position).value
  if type(known) ~= "number" then
    compiler:refuse(
      "argument #%d to %s must be the same for all work-items, and known before they start",
      position,
      compiler.builtin
    )
  end
  return known --[[@as integer]]
end

--- Whether an optional argument was given.
---@param value? luacl.Value
---@return boolean
function argument.is_given(value)
  return value ~= nil and value.kind ~= "nil"
end

return argument
