--- Element types, and the type that two of them give together.

local check = require "luacl.base.check"
local core = require "luacl.core"

---@class luacl.DType
---@field name string
---@field type any the core's Type
---@field size integer
---@field kind "bool"|"int"|"uint"|"float"|"opaque" a blob is a vector or a struct, which is only moved
---@field stored string its OpenCL C type in memory
---@field computed string its OpenCL C type in an expression
---@field align integer

local DType = {}

---@type table<string, luacl.DType>
DType.named = {}

for name, kind in pairs {
  bool = "bool",
  char = "int",
  uchar = "uint",
  short = "int",
  ushort = "uint",
  int = "int",
  uint = "uint",
  long = "int",
  ulong = "uint",
  half = "float",
  float = "float",
  double = "float",
} do
  local type, stored = core.type(name), name == "bool" and "uchar" or name
  DType.named[name] = {
    name = name,
    type = type,
    size = type.size,
    align = type.align,
    kind = kind,
    stored = stored,
    computed = name == "half" and "float" or stored,
  }
end

local named = DType.named

---@type table<any, luacl.DType>
local blobs = setmetatable({}, { __mode = "v" })

--- The element type for a Type or its name.
---@param caller string
---@param value any
---@return luacl.DType
function DType.of(caller, value)
  if named[value] then
    return named[value]
  end
  local type = check.within(caller .. ": type", core.type, value)
  local known = check.is(type, "Type") and type == (named[type.name] or {}).type and named[type.name]
    or blobs[type]
  if not known then
    local align = math.min(type.align, 8)
    local stored = ("blob%d_%d"):format(type.size, align)
    known = {
      name = type.name,
      type = type,
      size = type.size,
      align = align,
      kind = "opaque",
      stored = stored,
      computed = stored,
    }
    blobs[type] = known
  end
  return known
end

--- Refuses vectors and structs.
---@param caller string
---@param dtype luacl.DType
function DType.check_scalar(caller, dtype)
  if dtype.kind == "opaque" then
    check.fail(caller, "an Array of %s has no arithmetic and no order; only scalar types have", dtype.name)
  end
end

local SIGNED = { [2] = named.short, [4] = named.int, [8] = named.long, [16] = named.double }

--- The type in which two Arrays' elements meet.
---@param a luacl.DType
---@param b luacl.DType
---@return luacl.DType
function DType.promote(a, b)
  if a.kind == b.kind then
    return a.size >= b.size and a or b
  elseif a.kind == "float" or b.kind == "bool" then
    return a
  elseif b.kind == "float" or a.kind == "bool" then
    return b
  end
  local signed, unsigned = a, b
  if a.kind == "uint" then
    signed, unsigned = b, a
  end
  return signed.size > unsigned.size and signed or SIGNED[2 * unsigned.size]
end

--- The type in which elements meet a Lua value. Without elements, it is the value's own default.
---@param dtype luacl.DType?
---@param value number|boolean|string
---@return luacl.DType
function DType.with_value(dtype, value)
  if type(value) == "boolean" then
    return dtype or named.bool
  elseif dtype and dtype.kind == "float" then
    return dtype
  elseif type(value) == "number" and not check.is_integer(value) then
    return named.float
  end
  return dtype and dtype.kind ~= "bool" and dtype or named.long
end

--- The type in which elements are computed where a float is needed.
---@param dtype luacl.DType
---@return luacl.DType
function DType.floating(dtype)
  return dtype.kind == "float" and dtype or named.float
end

--- The finite values that surely fit each type, which need no closer look.
local LEAST = { bool = 0, char = -128, short = -32768, int = -2 ^ 31, long = -2 ^ 53, float = -3e38 }
local GREATEST = { bool = 1, char = 127, uchar = 255, short = 32767, ushort = 65535, int = 2 ^ 31 - 1 }
GREATEST.uint, GREATEST.long, GREATEST.ulong, GREATEST.float = 2 ^ 32 - 1, 2 ^ 53, 2 ^ 53, 3e38
LEAST.double, GREATEST.double, GREATEST.half = -math.huge, math.huge, -1

---@param dtype luacl.DType a scalar type
---@param value any
---@return boolean
function DType.surely_fits(dtype, value)
  return type(value) == "number"
    and value >= (LEAST[dtype.name] or 0)
    and value <= GREATEST[dtype.name]
    and (dtype.kind == "float" or value % 1 == 0)
end

--- Checks that a Lua value fits a scalar type, and gives it as a kernel argument of the computed type.
---@param caller string
---@param dtype luacl.DType
---@param value any
---@return number|string
function DType.constant(caller, dtype, value)
  if type(value) == "boolean" then
    return value and 1 or 0
  elseif DType.surely_fits(dtype, value) then
    return value
  end
  return check.within(caller, dtype.type, value).value
end

return DType
