--- The `next` for luacl's own loops.
---
--- LuaJIT runs a loop over the built-in one with a special instruction, and replaces that when the loop
--- resists its compiler or meets another iterator. Compiled code that relied on it then skips or repeats keys
--- (https://github.com/LuaJIT/LuaJIT/issues/827 and 1510). A loop over this function is replaced at its first
--- turn.

local next = next

---@generic K, V
---@param subject table<K, V>
---@param key? K
---@return K?
---@return V?
local function step(subject, key)
  return next(subject, key)
end

return jit and step or next
