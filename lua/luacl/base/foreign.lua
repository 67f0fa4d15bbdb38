--- Memory that is not luacl's: FFI data and LÖVE's Data objects.

local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local core = require "luacl.core"
local import = require "luacl.base.import"
local layout_of = require "luacl.base.ctype"
local pairs = require "luacl.base.pairs"

local ffi = cdata.ffi

local foreign = {}

--- The type of a channel, by how the name of one of LÖVE's pixel formats ends.
local CHANNELS = { ["8"] = "uchar", ["16"] = "ushort", ["16f"] = "half", ["32f"] = "float" }

---@param value any
---@return boolean
local function is_data(value)
  local methods = type(value) == "userdata" and getmetatable(value)
  return type(methods) == "table"
    and rawget(methods, "typeOf") ~= nil
    and rawget(methods, "getPointer") ~= nil
    and value:typeOf "Data"
end

--- The type of a Data object's elements and its shape, if it has more than bytes.
---@param data any
---@return string? type
---@return integer[]? shape
local function elements_of(data)
  if data:typeOf "ImageData" then
    local channels, ending = data:getFormat():match "^(rg?b?a?)(%d+f?)$"
    local name = CHANNELS[ending]
    return name, name and { data:getHeight(), data:getWidth(), #channels > 1 and #channels or nil }
  elseif data:typeOf "SoundData" then
    local channels = data:getChannelCount()
    return data:getBitDepth() == 8 and "uchar" or "short",
      { data:getSampleCount(), channels > 1 and channels or nil }
  end
  return nil, nil
end

--- The holder of each DataView that has not been released.
local holders = setmetatable({}, { __mode = "kv" })

--- A holder of a DataView, which keeps the bytes even if the game releases its Data object. The collector
--- cannot see how large they are, so the views that the core has let go of are released here.
---@param data any
---@param size integer
---@return any[]
local function retain(data, size)
  for view, holder in pairs(holders) do
    if holder[1] == nil then
      holders[view] = nil
      view:release()
    end
  end
  if size == 0 then
    return { data }
  end
  local holder = { import("love.data").newDataView(data, 0, size) }
  holders[holder[1]] = holder
  return holder
end

--- What the core needs for a Host over a value. It gives nothing for a value that is no such memory, and nil
--- and the reason for one that cannot be used.
---@param value any
---@return any[]? holder whose first item keeps the memory alive, until the core clears it
---@return any address a light userdata or a `uint64_t`
---@return integer? size in bytes, unless it is a pointer
---@return any type that of the elements, unless they are only bytes
---@return boolean? is_const
function foreign.inspect(value)
  if is_data(value) then
    local size = check.attempt(value.getSize, value)
    if not size then
      return nil, ("the %s was released"):format(value:type())
    end
    -- On some processors, LuaJIT's light userdata cannot hold every address.
    local pointer, name = jit and value.getFFIPointer and value:getFFIPointer(), elements_of(value)
    local address = pointer and ffi.cast("uint64_t", pointer) or value:getPointer()
    return retain(value, size), address, size, name and core.type(name), false
  elseif type(value) ~= "cdata" then
    return nil
  elseif not ffi.typeinfo then
    return nil, "FFI data needs LuaJIT 2.1"
  end
  local layout = not cdata.is_ctype(value) and layout_of(value)
  if not layout then
    return nil
  end
  local address = ffi.cast("uint64_t", ffi.cast("const void *", value))
  return { value }, address, layout.is_sized and ffi.sizeof(value) or nil, layout.type, layout.is_const
end

--- Whether a value is an FFI array or struct itself, and not a pointer or a reference, which may dangle.
---@param value any
---@return boolean
function foreign.owns_memory(value)
  local layout = type(value) == "cdata" and ffi.typeinfo and not cdata.is_ctype(value) and layout_of(value)
  return layout and layout.is_owner or false
end

--- A new Host over an FFI array or a Data object, or nil for any other value. It has the type `wanted` if the
--- memory has the same scalars or only bytes, and else the memory's own.
---@param caller string
---@param value any
---@param wanted? any a Type
---@return any
function foreign.host(caller, value, wanted)
  if type(value) == "cdata" or type(value) == "userdata" and not check.class_of(value) then
    return check.naming(caller, core.internal.foreign_host, value, wanted)
  end
  return nil
end

--- The lengths of the axes of what `foreign.host` takes, or nil if it has only bytes. The first may be -1.
---@param value any
---@return integer[]?
function foreign.lengths(value)
  if is_data(value) then
    return (select(2, elements_of(value)))
  end
  local layout = layout_of(value) --[[@as luacl.CLayout]]
  return layout.type and { check.unpack(layout.lengths) }
end

return foreign
