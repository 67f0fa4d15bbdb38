--- Reads and writes a value in parts: a tag if it may have several types, and an operand for each type.
---
--- A table that the kernel makes is copied field by field. If it is mutable, its copies share an identity,
--- and a store to one of them goes to all: see `luacl.frontend.container.table`.

local DType = require "luacl.graph.dtype"
local TypeSet = require "luacl.frontend.value.typeset"
local Value = require "luacl.frontend.value"
local ir = require "luacl.codegen.ir"
local number = require "luacl.frontend.number"

local BOOL, LONG, find = ir.BOOL, ir.LONG, TypeSet.find

--- Where the parts are kept. A part is named by its type, or else by a string.
---@class luacl.value.Place
---@field get fun(self: any, compiler: luacl.Compiler, part: any, dtype: luacl.DType): luacl.ir.Operand
---@field set fun(self: any, compiler: luacl.Compiler, part: any, operand: luacl.ir.Operand)

--- Variables that may hold a copy of a mutable table.
---@class luacl.Holder
---@field set luacl.TypeSet
---@field place luacl.Variables
---@field region luacl.Region

local storage = {}

storage.TAG = DType.named.int

--- A place in variables, each of which is declared when it is first needed.
---@class luacl.Variables: luacl.value.Place
---@field declarations luacl.ir.Block
---@field name? string
---@field parts table<any, luacl.ir.Variable>
---@field fields table<any, luacl.Variables>
local Variables = {}
Variables.__index = Variables

---@param declarations luacl.ir.Block
---@param name? string
---@return luacl.Variables
function storage.variables(declarations, name)
  return setmetatable({ declarations = declarations, name = name, parts = {} }, Variables)
end

---@param part any
---@param dtype luacl.DType
---@return luacl.ir.Variable
function Variables:variable(part, dtype)
  if not self.parts[part] then
    local name = self.name and type(part) == "string" and self.name .. "_" .. part or self.name
    self.parts[part] = { dtype = dtype, name = name, mutable = true }
    table.insert(self.declarations, { kind = "declare", variable = self.parts[part], operands = {} })
  end
  return self.parts[part]
end

function Variables:get(compiler, part, dtype)
  return compiler:let(dtype, ir.CAST, self:variable(part, dtype))
end

function Variables:set(compiler, part, operand)
  compiler:emit { kind = "assign", variable = self:variable(part, operand.dtype), operands = { operand } }
end

---@param key any
---@return luacl.Variables
function Variables:field(key)
  self.fields = self.fields or {}
  if not self.fields[key] then
    local name = self.name and type(key) ~= "table" and self.name .. "_" .. key or nil
    self.fields[key] = storage.variables(self.declarations, name)
  end
  return self.fields[key]
end

--- Makes variables for one copy of a mutable table.
---@param compiler luacl.Compiler
---@param form luacl.Form
---@param region luacl.Region
---@return luacl.Variables
function storage.cell(compiler, form, region)
  local cell, variant = storage.variables(compiler:reserve()), { type = Value.TABLE, form = form }
  table.insert(compiler.holders, { set = { [Value.TABLE] = variant }, place = cell, region = region })
  return cell
end

--- A field of a table that the kernel has made.
---@param compiler luacl.Compiler
---@param value luacl.Table
---@param key any
---@param depth? integer
---@return luacl.Value
function storage.field(compiler, value, key, depth)
  if not value.cell then
    return value.fields[key] or Value.NIL
  end
  local form = find(value.form)
  form.used = compiler
  return form.fields[key] and storage.read(compiler, form.fields[key], value.cell:field(key), depth)
    or Value.NIL
end

--- Has the next pass keep a table in variables, from the last change that was known at compile time.
---@param compiler luacl.Compiler
---@param value luacl.Table
function storage.make_mutable(compiler, value)
  find(value.form).mutable = true
  if value.origin then
    value.origin.static_updates = math.min(value.origin.static_updates or value.updates, value.updates)
  end
  compiler.stale = true
end

---@param compiler luacl.Compiler
---@param place luacl.Variables
---@param value luacl.Table
---@param depth integer
function storage.write_fields(compiler, place, value, depth)
  local form = find(value.form)
  TypeSet.check_nesting(compiler, depth)
  form.used = compiler
  for _, key in ipairs(form.keys) do
    local field = storage.field(compiler, value, key, depth + 1)
    storage.write(compiler, form.fields[key], place:field(key), field, depth + 1)
  end
end

---@param compiler luacl.Compiler
---@param place luacl.Variables
---@param value luacl.Table
---@param depth integer
local function write_table(compiler, place, value, depth)
  storage.write_fields(compiler, place, value, depth)
  if value.cell then
    place:set(compiler, "id", value.cell:get(compiler, "id", LONG))
  elseif find(value.form).mutable then
    storage.make_mutable(compiler, value)
  end
end

---@param compiler luacl.Compiler
---@param form luacl.Form
---@param place luacl.Variables
---@param depth integer
---@return luacl.Table
local function read_table(compiler, form, place, depth)
  TypeSet.check_nesting(compiler, depth)
  local source = { form = form, cell = place }
  local value = { kind = "table", type = Value.TABLE, form = form, shared = true }
  if form.mutable then
    value.cell = storage.cell(compiler, form, compiler.region)
    write_table(compiler, value.cell, source, depth)
    return value
  end
  form.used = compiler
  value.keys, value.fields = {}, {}
  for i, key in ipairs(form.keys) do
    value.keys[i] = key
    value.fields[key] = storage.field(compiler, source, key, depth + 1)
  end
  return value
end

---@param compiler luacl.Compiler
---@param variant luacl.value.Variant
---@param place luacl.value.Place
---@param depth integer
---@return luacl.Value
local function read_variant(compiler, variant, place, depth)
  local type, kind = variant.type, variant.kind
  if kind == "table" then
    return read_table(compiler, find(variant.form), place --[[@as luacl.Variables]], depth)
  elseif variant.constant then
    return Value.integer(variant.constant)
  end
  local dtype = kind == "integer" and LONG or kind == "float" and compiler.real or kind == "boolean" and BOOL
  if dtype then
    return Value.scalar(place:get(compiler, type, dtype))
  end
  return Value.of(type, type.has_operand and place:get(compiler, type, LONG) or nil)
end

--- The value that is in a place now.
---@param compiler luacl.Compiler
---@param set luacl.TypeSet
---@param place luacl.value.Place
---@param depth? integer
---@return luacl.Value
function storage.read(compiler, set, place, depth)
  set.used = compiler
  if #set == 1 then
    return read_variant(compiler, set[1], place, depth or 1)
  end
  local variants = {}
  for i, variant in ipairs(set) do
    variants[i] = read_variant(compiler, variant, place, depth or 1)
  end
  return { kind = "union", tag = place:get(compiler, "tag", storage.TAG), variants = variants }
end

---@param compiler luacl.Compiler
---@param set luacl.TypeSet
---@param place luacl.value.Place
---@param value luacl.Value
---@param depth integer
local function write_variant(compiler, set, place, value, depth)
  local type, variant = value.type, set[value.type]
  if not variant then
    compiler.stale = true
  elseif type == Value.TABLE then
    write_table(compiler, place --[[@as luacl.Variables]], value --[[@as luacl.Table]], depth)
  elseif type == Value.NUMBER then
    place:set(compiler, type, (variant.kind == "float" and number.real or number.long)(compiler, value))
  elseif value.operand then
    place:set(compiler, type, value.operand)
  end
end

--- Puts a value into a place whose set has been widened to it.
---@param compiler luacl.Compiler
---@param set luacl.TypeSet
---@param place luacl.value.Place
---@param value luacl.Value
---@param depth? integer
function storage.write(compiler, set, place, value, depth)
  set.used = compiler
  for _, variant in ipairs(Value.variants(value)) do
    write_variant(compiler, set, place, variant, depth or 1)
  end
  if #set > 1 then
    place:set(compiler, "tag", value.tag or ir.constant(storage.TAG, value.type.tag))
  end
end

return storage
