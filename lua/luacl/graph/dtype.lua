--- The types of Arrays' elements: the facts about each, and the type that two of them give together.

local check = require "luacl.base.check"
local core = require "luacl.core"
local pairs = require "luacl.base.pairs"

--- A Lua number, or the digits of an integer that Lua may not hold.
---@alias luacl.Number number|string

---@class luacl.DType
---@field name string
---@field type any the core's Type
---@field size integer
---@field align integer
---@field kind "bool"|"int"|"uint"|"float"|"complex"|"opaque" vectors and structs are opaque: they only move
---@field part? luacl.DType the type of a complex number's two parts
---@field stored string its OpenCL C type in memory
---@field computed string its OpenCL C type in an expression
---@field extension? string the OpenCL extension that it needs
---@field bits luacl.DType the type as which it is moved, which keeps the payload of a NaN
---@field accumulator luacl.DType the type of its sums and products
---@field least luacl.Number
---@field greatest luacl.Number
---@field safe_least number from here to `safe_greatest`, a Lua number fits without a closer look
---@field safe_greatest number
---@field precision integer the bits in a float's significand
---@field max_finite number a float's greatest finite value
---@field overflow number the least number that a float rounds to infinity
---@field max_exponent integer a float's finite values are below 2 to this power
---@field digits? integer the significant digits that are printed of a float
---@field white? integer a picture's white, as in `a:save`, if the type has one
---@field infinity_bits string a float's infinity as an integer of OpenCL C

local DType = {}

local HUGE = math.huge

--- A scalar type is one row here. The loop below derives its other fields. No number is safe for a half,
--- since kernels take it as a float, which must already be rounded.
---@type table<string, table<string, any>>
-- stylua: ignore
local SCALARS = {
  bool = { kind = "bool", least = 0, greatest = 1, white = 1, stored = "uchar" },
  char = { kind = "int", least = -128, greatest = 127 },
  uchar = { kind = "uint", least = 0, greatest = 255, white = 255 },
  short = { kind = "int", least = -32768, greatest = 32767 },
  ushort = { kind = "uint", least = 0, greatest = 65535, white = 65535 },
  int = { kind = "int", least = -2147483648, greatest = 2147483647 },
  uint = { kind = "uint", least = 0, greatest = 4294967295 },
  long = { kind = "int", least = "-9223372036854775808", greatest = "9223372036854775807" },
  ulong = { kind = "uint", least = 0, greatest = "18446744073709551615" },
  half = { kind = "float", precision = 11, max_finite = 65504, overflow = 65520,
    max_exponent = 16, digits = 3, safe_greatest = -1, infinity_bits = "0x7c00", computed = "float" },
  float = { kind = "float", precision = 24, max_finite = 2 ^ 128 - 2 ^ 104, overflow = 2 ^ 128 - 2 ^ 103,
    max_exponent = 128, digits = 6, safe_greatest = 3e38, infinity_bits = "0x7f800000" },
  double = { kind = "float", precision = 53, max_finite = 1.7976931348623157e308, overflow = HUGE,
    max_exponent = 1024, digits = 10, safe_greatest = HUGE, infinity_bits = "0x7ff0000000000000",
    extension = "cl_khr_fp64" },
}

---@type table<string, luacl.DType>
local named = SCALARS
DType.named = named

--- The unsigned type of each size in bytes.
---@type table<integer, luacl.DType>
DType.unsigned = { named.uchar, named.ushort, [4] = named.uint, [8] = named.ulong }

for name, dtype in pairs(named) do
  dtype.name, dtype.type = name, core.type(name)
  dtype.size, dtype.align = dtype.type.size, dtype.type.align
  dtype.stored = dtype.stored or name
  dtype.computed = dtype.computed or dtype.stored
  dtype.bits = DType.unsigned[dtype.size]
  if dtype.kind == "float" then
    dtype.accumulator = named[dtype.computed]
    dtype.least, dtype.greatest = -HUGE, HUGE
    dtype.safe_least = -dtype.safe_greatest
    dtype.white = 1
  else
    dtype.accumulator = dtype.kind == "uint" and named.ulong or named.long
    dtype.safe_least = math.max(tonumber(dtype.least) + 0.0, -2 ^ 53)
    dtype.safe_greatest = math.min(tonumber(dtype.greatest) + 0.0, 2 ^ 53)
  end
end

-- A complex constant is a real number, so what fits is as for the parts.
for name, part in pairs { cfloat = named.float, cdouble = named.double } do
  ---@type table<string, any>
  local dtype = { name = name, type = core.type(name), kind = "complex", part = part, size = 2 * part.size }
  dtype.align, dtype.extension, dtype.digits = 8, part.extension, part.digits
  dtype.stored, dtype.computed = part.name .. "2", part.name .. "2"
  dtype.safe_least, dtype.safe_greatest = part.safe_least, part.safe_greatest
  dtype.bits, dtype.accumulator = dtype, dtype
  named[name] = dtype
end

---@type table<any, luacl.DType>
local opaque_dtypes = setmetatable({}, { __mode = "v" })

---@param type any the core's Type of a vector or a struct
---@return luacl.DType
local function new_opaque(type)
  local align = math.min(type.align, 8)
  local stored = ("blob%d_%d"):format(type.size, align)
  ---@type table<string, any>
  local dtype = { name = type.name, type = type, size = type.size, align = align, kind = "opaque" }
  dtype.stored, dtype.computed = stored, stored
  dtype.bits = dtype
  opaque_dtypes[type] = dtype
  return dtype
end

--- The dtype for a Type or its name.
---@param caller string
---@param value any
---@return luacl.DType
function DType.of(caller, value)
  if named[value] then
    return named[value]
  end
  local type = check.within(caller .. ": type", core.type, value)
  local scalar = check.is(type, "Type") and named[type.name]
  return scalar and scalar.type == type and scalar or opaque_dtypes[type] or new_opaque(type)
end

--- What follows a type's name in OpenCL C for a vector of so many lanes.
---@param lanes integer
---@return string
function DType.suffix(lanes)
  return lanes > 1 and ("%d"):format(lanes) or ""
end

--- Refuses vectors and structs.
---@param caller string
---@param dtype luacl.DType
function DType.check_number(caller, dtype)
  if dtype.kind == "opaque" then
    check.fail(caller, "an Array of %s has no arithmetic and no order; only scalar types have", dtype.name)
  end
end

--- Refuses complex numbers too.
---@param caller string
---@param dtype luacl.DType
function DType.check_scalar(caller, dtype)
  if dtype.part then
    check.fail(caller, check.NOT_COMPLEX)
  elseif dtype.kind == "opaque" then
    DType.check_number(caller, dtype)
  end
end

--- The complex type that holds the elements of `dtype`.
---@param dtype? luacl.DType
---@return luacl.DType
function DType.complex(dtype)
  return (dtype == named.double or dtype == named.cdouble) and named.cdouble or named.cfloat
end

--- The signed type of each size. Only a double comes near the range of both `long` and `ulong`.
local SIGNED = { [2] = named.short, [4] = named.int, [8] = named.long, [16] = named.double }

--- The type in which two Arrays' elements meet.
---@param a luacl.DType
---@param b luacl.DType
---@return luacl.DType
function DType.promote(a, b)
  if a.kind == b.kind then
    return a.size >= b.size and a or b
  elseif a.part or b.part then
    return DType.complex(DType.promote(a.part or a, b.part or b))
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
  elseif dtype and (dtype.kind == "float" or dtype.part) then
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
  return (dtype.kind == "float" or dtype.part) and dtype or named.float
end

--- The type of what `op` gives for operands that meet in `dtype`.
---@param op luacl.Primitive
---@param dtype luacl.DType
---@return luacl.DType
function DType.result(op, dtype)
  return op.gives_bool and named.bool
    or op.gives_real and dtype.part
    or op.gives_complex and DType.complex(dtype)
    or dtype
end

--- The floating type that is exact enough for statistics of such elements.
---@param dtype luacl.DType
---@param has_double boolean
---@return luacl.DType
function DType.precise(dtype, has_double)
  return DType.floating(dtype) == dtype and dtype.accumulator or has_double and named.double or named.float
end

---@param dtype luacl.DType a scalar type
---@param value any
---@return boolean
function DType.surely_fits(dtype, value)
  return type(value) == "number"
    and value >= dtype.safe_least
    and value <= dtype.safe_greatest
    and (dtype.kind == "float" or value % 1 == 0 or dtype.part ~= nil)
end

--- Checks that a Lua value fits a scalar type, and gives it as a kernel argument of the computed type, or
--- of a complex type's parts.
---@param caller string
---@param dtype luacl.DType
---@param value any
---@return number|string
function DType.constant(caller, dtype, value)
  if type(value) == "boolean" then
    return value and 1 or 0
  elseif DType.surely_fits(dtype, value) then
    return value
  elseif type(value) == "string" and #value >= 16 and dtype ~= named.long and dtype ~= named.ulong then
    -- Only those two types take digits. A float rounds such an integer, and the others refuse it by its
    -- value.
    value = tonumber(value) or value
  end
  return check.within(caller, (dtype.part or dtype).type, value).value
end

--- A constant as a kernel argument of the computed type, even if that is complex.
---@param dtype luacl.DType
---@param value luacl.Number|table which may be a complex number itself
---@return any
function DType.argument(dtype, value)
  return dtype.part and type(value) ~= "table" and { value, 0 } or value
end

return DType
