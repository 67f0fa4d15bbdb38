--- The tables that luacl returns are plain, but print their contents.

local METATABLE = require("luacl.core").internal.printable_metatable()

local printable = {}

--- Makes a new table of luacl's printable, and passes any other value on.
---@generic T
---@param value T
---@return T
function printable.mark(value)
  return type(value) == "table" and getmetatable(value) == nil and setmetatable(value, METATABLE) or value
end

--- Whether a value is a table of data, not an object.
---@param value any
---@return boolean
function printable.is_plain(value)
  return type(value) == "table" and (getmetatable(value) or METATABLE) == METATABLE
end

return printable
