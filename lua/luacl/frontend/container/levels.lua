--- The types of an Array's parts: its axes, then any structs and vectors, and last its scalars.

local DType = require "luacl.graph.dtype"
local Value = require "luacl.frontend.value"
local core = require "luacl.core"

---@alias luacl.Extent luacl.Parameter|luacl.ir.Constant

--- An Array as a kernel sees it.
---@class luacl.ArrayLayout
---@field dtype luacl.DType
---@field memory luacl.ir.Memory
---@field lengths luacl.Extent[]
---@field strides luacl.Extent[]
---@field offset luacl.Extent
---@field is_number? boolean whether its one element stands for a traced number
---@field window? luacl.Parameter[] the first and the last index in its memory, if that has only a part
---@field written? luacl.Compiler the last pass that did
---@field is_written? boolean whether the finished kernel does
---@field aliases? table<luacl.DType, luacl.ir.Memory> its bytes as each type of its structs' fields

--- An axis counts its offset in elements. Within an element, each part counts in units of its alignment.
---@class luacl.Level: luacl.ValueType
---@field array luacl.ArrayLayout
---@field name string
---@field axis? integer
---@field length? luacl.Extent for an axis or a list
---@field stride luacl.Extent in elements for an axis, and else in the units of the level below
---@field ctype any the core's Type of a part of an element
---@field memory? luacl.ir.Memory for a scalar
---@field parts? luacl.ir.Memory for a complex number, the memory of real ones in which it takes two places
---@field scale integer how many of its units one of the level above has
---@field offset integer where a struct's field starts
---@field inner table<any, luacl.Level>
---@field replaced? boolean whether a struct or a list may be replaced here while a reference to it is in use
---@field uses? luacl.Uses

--- What one pass has done at a level.
---@class luacl.Uses
---@field pass luacl.Compiler
---@field stores { time: integer, region: luacl.Region }[] those of whole structs or lists
---@field is_carried? boolean whether a reference has been used in a loop that it was made before

local levels = {}

--- The key of a list's items among the inner levels.
local ITEM = {}

---@param heap luacl.Heap
---@param array luacl.ArrayLayout
---@param scale integer
---@return luacl.Level
local function new(heap, array, scale)
  return heap:type { kind = "array", has_operand = true, array = array, scale = scale, inner = {} }
end

---@param heap luacl.Heap
---@param array luacl.ArrayLayout
---@param axis integer
---@return luacl.Level
function levels.axis(heap, array, axis)
  local level = new(heap, array, 1)
  level.name, level.axis = "list", axis
  level.length, level.stride = array.lengths[axis], array.strides[axis]
  return level
end

--- The type of the items of a vector or of a struct's array, and their count.
---@param compiler luacl.Compiler
---@param ctype any
---@return any, integer
local function items_of(compiler, ctype)
  local name, count = ctype.name:match "^(.-)%[?(%d+)%]?$"
  local is_known, item = pcall(core.type, name)
  if not is_known then
    compiler:refuse("a kernel cannot look into a field of the type %s", ctype.name)
  end
  return item, math.floor(tonumber(count) --[[@as number]])
end

--- An Array's memory as elements of a scalar type.
---@param array luacl.ArrayLayout
---@param dtype luacl.DType
---@return luacl.ir.Memory
local function memory_as(array, dtype)
  if dtype == array.dtype then
    return array.memory
  end
  local name = array.memory.name .. "_" .. dtype.name
  array.aliases = array.aliases or {}
  array.aliases[dtype] = array.aliases[dtype]
    or { dtype = dtype, name = name, space = array.memory.space, base = array.memory }
  return array.aliases[dtype]
end

---@param compiler luacl.Compiler
---@param array luacl.ArrayLayout
---@param ctype any
---@param unit integer the bytes in a unit of the level above
---@return luacl.Level
local function part(compiler, array, ctype, unit)
  local level, dtype = new(compiler.heap, array, math.floor(unit / ctype.align)), DType.of("", ctype)
  level.name, level.ctype = ctype.name, ctype
  if dtype.part then
    level.parts = memory_as(array, dtype.part)
  elseif dtype.kind ~= "opaque" then
    level.memory = memory_as(array, dtype)
  elseif not ctype.offsets then
    local item, count = items_of(compiler, ctype)
    level.length, level.stride = Value.long(count), Value.long(item.size / item.align)
  end
  return level
end

--- The level of a struct's field `name`, or of any item of an axis or a list.
---@param compiler luacl.Compiler
---@param level luacl.Level
---@param name any
---@return luacl.Level?
function levels.inner(compiler, level, name)
  local array, ctype, key = level.array, level.ctype, level.length and ITEM or name
  if level.length and type(name) == "string" or key == nil then
    return nil
  elseif level.inner[key] then
    return level.inner[key]
  elseif level.axis and level.axis < #array.lengths then
    level.inner[key] = levels.axis(compiler.heap, array, level.axis + 1)
  elseif level.axis then
    level.inner[key] = part(compiler, array, array.dtype.type, array.dtype.size)
  elseif level.length then
    level.inner[key] = part(compiler, array, items_of(compiler, ctype), ctype.align)
  else
    for _, field in ipairs(ctype.fields) do
      if field[1] == name then
        level.inner[key] = part(compiler, array, field[2], ctype.align)
        level.inner[key].offset = math.floor(ctype.offsets[name] / field[2].align)
      end
    end
  end
  return level.inner[key]
end

--- The keys of a struct, or of a list within an element.
---@param level luacl.Level
---@return any[]
function levels.keys(level)
  local keys, fields = {}, level.ctype.fields
  for i = 1, fields and #fields or level.length.value do
    keys[i] = fields and fields[i][1] or i
  end
  return keys
end

return levels
