--- LuaJIT's 64-bit integers, as the plain values that the rest of luacl works with. Other Luas have no cdata,
--- so there every value stays as it is.

local pairs = require "luacl.base.pairs"

local tonumber, type = tonumber, type

local cdata = {}

--- Only a script that has cdata gets as far as needing the FFI.
---@type any
local ffi = setmetatable({}, {
  __index = function(self, name)
    self[name] = require("ffi")[name]
    return self[name]
  end,
})
cdata.ffi = ffi

local EXACT = 2 ^ 53

--- Whether some cdata is a type, which most of the FFI takes for a value of that type.
---@param value any
---@return boolean
function cdata.is_ctype(value)
  return tonumber(value) == tonumber(ffi.typeof(value)) and tostring(value):sub(1, 6) == "ctype<"
end

---@param value any
---@return boolean
local function is_integer(value)
  return type(value) == "cdata"
    and (ffi.istype("int64_t", value) or ffi.istype("uint64_t", value))
    and not cdata.is_ctype(value)
end
cdata.is_integer = is_integer

--- A 64-bit integer as a Lua number, if that holds it exactly. Any other value stays as it is.
---@param value any
---@return any
function cdata.narrow(value)
  local number = is_integer(value) and tonumber(value)
  return number and -EXACT <= number and number <= EXACT and value == number and number or value
end

--- A copy of a list, with `narrow` applied to each item.
---@param list any[]
---@return any[]
function cdata.narrow_list(list)
  local copy = {}
  for key, item in pairs(list) do
    copy[key] = cdata.narrow(item)
  end
  return copy
end

--- As `narrow`, and a larger integer as its digits.
---@param value any
---@return any
function cdata.plain(value)
  value = cdata.narrow(value)
  return is_integer(value) and tostring(value):match "^%-?%d+" or value
end

--- As `narrow`, for the `int64_t` with the same bits, which is what Lua kernels compute with.
---@param value any
---@return any
function cdata.signed(value)
  return is_integer(value) and cdata.narrow(ffi.cast("int64_t", value)) or value
end

--- Whether a value is an `int64_t` that a Lua number would round.
---@param value any
---@return boolean
function cdata.is_wide(value)
  return type(value) == "cdata" and ffi.istype("int64_t", value) and is_integer(cdata.narrow(value))
end

--- Any cdata, in a few words.
---@param value any
---@return string
function cdata.describe(value)
  if is_integer(value) then
    local plain = cdata.plain(value)
    return type(plain) == "number" and ("%.0f"):format(plain) or plain
  end
  local ctype = tostring(ffi.typeof(value))
  return ("an FFI %s"):format(cdata.is_ctype(value) and ctype or ctype:match "<(.*)>")
end

return cdata
