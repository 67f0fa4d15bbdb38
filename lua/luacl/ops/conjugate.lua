local handle = require "luacl.engine.handle"

--- The complex conjugate of an Array. A real one is its own, and is not copied.
---@param array any
---@return any
return function(array)
  return handle.view("conj", array).dtype.kind == "complex" and array:conj() or array
end
