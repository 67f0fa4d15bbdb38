--- The functions for kernels, as plain Lua has them. The atomics work on its tables, and the rest raise.

local arity = require "luacl.base.arity"
local check = require "luacl.base.check"
local pairs = require "luacl.base.pairs"

local intrinsics = {}

for name in ("local_id group_id group_size local_array barrier group_sum group_min group_max"):gmatch "%S+" do
  intrinsics[name] = function(...)
    -- The others' arguments are counted where they go into `cl`.
    if name == "barrier" then
      arity.no_more("cl.barrier", ...)
    end
    check.fail("cl." .. name, "only a kernel has work-groups; call this from a function that cl.kernel runs")
  end
end

--- What each operation makes of the old value.
---@type table<string, fun(old: number, value: number, new: number): number>
local ATOMICS = {
  add = function(old, value)
    return old + value
  end,
  min = function(old, value)
    return value < old and value or old
  end,
  max = function(old, value)
    return value > old and value or old
  end,
  exchange = function(_, value)
    return value
  end,
  compare_exchange = function(old, expected, new)
    return old == expected and new or old
  end,
}

for action, update in pairs(ATOMICS) do
  local caller = "cl.atomic_" .. action
  intrinsics["atomic_" .. action] = function(list, key, value, new)
    local indices = type(key) == "table" and key or { key }
    for axis = 1, #indices - 1 do
      list = list[indices[axis]]
    end
    local old = list[indices[#indices]]
    if type(old) ~= "number" then
      check.mismatch(caller, "a number at " .. check.describe(indices[#indices]), old)
    elseif type(value) ~= "number" or action == "compare_exchange" and type(new) ~= "number" then
      check.mismatch(caller, "a number", type(value) == "number" and new or value)
    end
    list[indices[#indices]] = update(old, value, new)
    return old
  end
end

return intrinsics
