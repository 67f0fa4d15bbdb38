--- What the compiler needs to know of any Lua value.

local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local next = require "luacl.base.next"
local source_root = require "luacl.base.source_root"

local values = {}

local number_type, rawequal, type = rawget(math, "type") or type, rawequal, type

--- Whether a function could not tell two values apart. That is so for two NaNs, but not for 1 and 1.0, or 0
--- and -0.
---@param a any
---@param b any
---@return boolean
function values.same(a, b)
  if type(a) ~= "number" then
    -- LuaJIT boxes each 64-bit integer anew.
    return rawequal(a, b) or cdata.is_integer(a) and cdata.is_integer(b) and tostring(a) == tostring(b)
  elseif a == b then
    return number_type(a) == number_type(b) and (a ~= 0 or 1 / a == 1 / b)
  end
  return a ~= a and b ~= b
end

---@param value any
---@return boolean
function values.is_object(value)
  local kind = type(value)
  return kind == "table" or kind == "function" or kind == "userdata" or kind == "thread"
end

--- Whether a value is a table of the user's.
---@param value any
---@return boolean
function values.is_table(value)
  return type(value) == "table" and not check.class_of(value)
end

--- Whether a function is one of the user's in Lua, and not built in or luacl's.
---@param fn function
---@return boolean
function values.is_users(fn)
  local info = debug.getinfo(fn, "S")
  return info.what ~= "C"
    and not (jit and info.linedefined < 0)
    and info.source:sub(1, #source_root) ~= source_root
end

local RANKS = { number = 1, string = 2, boolean = 3 }

--- A table's keys, in an order that is the same in every process unless they are objects.
---@param subject table
---@return any[]
function values.sorted_keys(subject)
  local keys, places = {}, {}
  for key in next, subject do
    keys[#keys + 1], places[key] = key, #keys
  end
  table.sort(keys, function(a, b)
    local first, second = RANKS[type(a)] or 4, RANKS[type(b)] or 4
    if first ~= second then
      return first < second
    elseif first <= 2 then
      return a < b
    end
    return first == 3 and b and not a or first == 4 and places[a] < places[b]
  end)
  return keys
end

--- How a program would name a field of the table `name`.
---@param name string
---@param key any
---@return string
function values.path(name, key)
  name = #name > 200 and "..." .. name:sub(-100) or name
  if type(key) == "string" then
    return key:find "^[%a_][%w_]*$" and name .. "." .. key or ("%s[%q]"):format(name, key)
  end
  return ("%s[%s]"):format(name, values.is_object(key) and "..." or tostring(key))
end

return values
