--- The `pairs` for luacl's own loops, which go by luacl.base.next.

local next = require "luacl.base.next"

local BUILT_IN = pairs {}

---@generic T: table, K, V
---@param subject T
---@return fun(subject: table<K, V>, key?: K): K, V
---@return T
---@return nil
return function(subject)
  -- A trace replaces the global with one that sorts.
  local step, state, first = pairs(subject)
  return step == BUILT_IN and next or step, state, first
end
