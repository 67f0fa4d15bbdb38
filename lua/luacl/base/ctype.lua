--- The element type and the shape of LuaJIT's FFI data, as `ffi.typeinfo` tells them.

local check = require "luacl.base.check"
local core = require "luacl.core"
local pairs = require "luacl.base.pairs"
local ffi = require("luacl.base.cdata").ffi

--- One entry of LuaJIT's table of C types.
---@class luacl.CType
---@field id integer
---@field kind? string
---@field info integer its flags
---@field size? integer in bytes; a field's offset
---@field child integer the id of what it points to, holds or qualifies
---@field sib? integer the id of a struct's first field, or of a field's next
---@field name? string
---@field is_const boolean

--- What a C type says of the memory that its values are, or point to.
---@class luacl.CLayout
---@field type? any the elements' Type, unless they are only bytes
---@field lengths integer[] those of the arrays around an element, with -1 for one that is not fixed
---@field is_const boolean
---@field is_sized boolean whether `ffi.sizeof` measures that memory
---@field is_owner boolean whether the values are that memory, and so keep it alive

local KINDS = { [0] = "number", "struct", "pointer", "array", "void", "enum", "function", [8] = "attribute" }
KINDS[9] = "field"

--- The numbers of the flags' bits. Each kind has its own meanings for them.
local BOOL, FLOAT, CONST, UNSIGNED, VARIABLE = 27, 26, 25, 23, 20
local VECTOR, COMPLEX, REFERENCE, UNION = BOOL, FLOAT, UNSIGNED, UNSIGNED
--- The attribute whose size holds the flags of a qualified struct or enum.
local QUALIFIER = 1

local INTEGERS = { "char", "short", [4] = "int", [8] = "long" }
local FLOATS = { [4] = "float", [8] = "double" }

---@param word integer
---@param first integer
---@param count integer
---@return integer
local function bits(word, first, count)
  return math.floor(word / 2 ^ first) % 2 ^ count --[[@as integer]]
end

---@param ctype luacl.CType
---@param flag integer
---@return boolean
local function has(ctype, flag)
  return bits(ctype.info, flag, 1) == 1
end

---@param id integer
---@return luacl.CType
local function entry(id)
  local ctype = ffi.typeinfo(id)
  ctype.id, ctype.kind, ctype.child = id, KINDS[bits(ctype.info, 28, 4)], bits(ctype.info, 0, 16)
  ctype.is_const = has(ctype, CONST)
  return ctype
end

--- The type under any attributes, and the integer type of an enum.
---@param id integer
---@return luacl.CType
local function resolve(id)
  local ctype = entry(id)
  if ctype.kind ~= "attribute" and ctype.kind ~= "enum" then
    return ctype
  end
  local inner = resolve(ctype.child)
  local is_qualifier = ctype.kind == "attribute" and bits(ctype.info, 16, 8) == QUALIFIER
  inner.is_const = inner.is_const or is_qualifier and bits(ctype.size or 0, CONST, 1) == 1
  return inner
end

--- The element of a C array of any depth, and the length of each level.
---@param ctype luacl.CType
---@return luacl.CType
---@return integer[]
local function peel(ctype)
  local lengths = {}
  while ctype.kind == "array" and not has(ctype, VECTOR) and not has(ctype, COMPLEX) do
    local inner = resolve(ctype.child)
    lengths[#lengths + 1] = ctype.size and (inner.size or 0) > 0 and ctype.size / inner.size or -1
    inner.is_const = inner.is_const or ctype.is_const
    ctype = inner
  end
  return ctype, lengths
end

--- OpenCL C's name for a number, a complex number or a vector.
---@param ctype luacl.CType
---@return string?
local function name_of(ctype)
  if ctype.kind == "array" then
    local part = resolve(ctype.child)
    local name = name_of(part)
    return name and (has(ctype, COMPLEX) and "c" .. name or name .. ctype.size / part.size)
  elseif ctype.kind ~= "number" then
    return nil
  elseif has(ctype, FLOAT) then
    return FLOATS[ctype.size]
  end
  local name = INTEGERS[ctype.size]
  return has(ctype, BOOL) and name == "char" and "bool"
    or name and (has(ctype, UNSIGNED) and "u" or "") .. name
end

local type_of

--- The struct that OpenCL C lays out as C does this one, if there is such.
---@param ctype luacl.CType
---@param name string
---@return any
local function struct_of(ctype, name)
  local fields, offsets, member = {}, {}, ctype
  while member.sib do
    member = entry(member.sib)
    if member.kind ~= "field" or not member.name then
      return nil
    end
    local whole = resolve(member.child)
    local element, lengths = peel(whole)
    local type = type_of(element)
    if not (type and whole.size) then
      return nil
    end
    fields[#fields + 1], offsets[member.name] =
      { member.name, type, lengths[1] and whole.size / type.size }, member.size
  end
  local struct = check.attempt(core.struct, name, fields)
  for field, offset in pairs(offsets) do
    struct = struct and struct.offsets[field] == offset and struct
  end
  return struct and struct.size == ctype.size and struct or nil
end

--- Types by id, so that the Arrays of one C struct have one type.
local types = {}

--- The Type of an element, or nil if it has no fixed size. Of one that OpenCL C lacks, only the size is kept.
---@param ctype luacl.CType
---@return any
function type_of(ctype)
  local is_struct = ctype.kind == "struct"
  if not types[ctype.id] and (ctype.size or 0) > 0 and not (is_struct and has(ctype, VARIABLE)) then
    local name = is_struct and ctype.name or ("ctype%d"):format(ctype.id)
    types[ctype.id] = check.attempt(core.type, name_of(ctype))
      or is_struct and not has(ctype, UNION) and struct_of(ctype, name)
      or core.internal.opaque_type(name, ctype.size, 2 ^ bits(ctype.info, 16, 4))
  end
  return types[ctype.id]
end

---@param id integer
---@return luacl.CLayout|false
local function layout_of(id)
  local outer = resolve(id)
  local is_pointer = outer.kind == "pointer"
  local target = is_pointer and resolve(outer.child) or outer
  local element, lengths = peel(target)
  if element.kind == "function" or not (is_pointer or lengths[1] or element.kind == "struct") then
    return false
  end
  -- A reference to an array of no length is C's way to end a struct with one of any length.
  local is_sized = not is_pointer
    or has(outer, REFERENCE) and (target.size or 0) > 0 and not has(target, VARIABLE)
  return {
    type = type_of(element),
    lengths = lengths,
    is_const = element.is_const,
    is_sized = is_sized,
    is_owner = not is_pointer,
  }
end

---@type table<integer, luacl.CLayout|false>
local layouts = {}

--- The layout of an array, a struct, or a pointer or reference to data. Other cdata gives false.
---@param value any
---@return luacl.CLayout|false
return function(value)
  local id = tonumber(ffi.typeof(value)) --[[@as integer]]
  layouts[id] = layouts[id] or layout_of(id)
  return layouts[id]
end
