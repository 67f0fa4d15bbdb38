local pairs = require "luacl.base.pairs"

--- Sets each field of `from` in `into`, which it gives. With an empty `into`, that is a shallow copy.
---@param into table
---@param from table
---@return any
return function(into, from)
  for key, value in pairs(from) do
    into[key] = value
  end
  return into
end
