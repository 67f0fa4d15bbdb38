--- The host's tables, and the upvalues of its functions: see `luacl.frontend.heap`.

local DType = require "luacl.graph.dtype"
local Key = require "luacl.frontend.container.key"
local Region = require "luacl.frontend.region"
local Table = require "luacl.frontend.container.table"
local TypeSet = require "luacl.frontend.value.typeset"
local Value = require "luacl.frontend.value"
local branch = require "luacl.frontend.branch"
local ir = require "luacl.codegen.ir"
local keys = require "luacl.frontend.heap.keys"
local storage = require "luacl.frontend.value.storage"
local union = require "luacl.frontend.value.union"

local INT, LONG, ZERO, ONE = DType.named.int, ir.LONG, Value.long(0), Value.long(1)

local Host = {}

--- A place in the memories of a column.
---@class luacl.Cell: luacl.value.Place
---@field column luacl.Column
---@field index luacl.ir.Operand
local Cell = {}
Cell.__index = Cell

---@param column luacl.Column
---@param index? luacl.ir.Operand
---@return luacl.Cell
local function cell(column, index)
  return setmetatable({ column = column, index = index or ZERO }, Cell)
end

--- The memory for one part. Numbers of objects and places of items are below 2^31.
---@param compiler luacl.Compiler
---@param part any
---@param dtype luacl.DType
---@return luacl.ir.Memory
function Cell:memory(compiler, part, dtype)
  return compiler.heap:memory(self.column, part, dtype == LONG and part ~= Value.NUMBER and INT or dtype)
end

function Cell:get(compiler, part, dtype)
  local column = self.column
  if part.kind == "array" then
    return compiler:parameter(part.array.offset)
  elseif part == column.direct then
    return self.index
  elseif column:is_parameter() then
    return compiler:parameter(compiler.heap:column_parameter(column, dtype))
  end
  return compiler:cast(compiler:load(self:memory(compiler, part, dtype), self.index), dtype)
end

function Cell:set(compiler, part, operand)
  compiler:store(self:memory(compiler, part, operand.dtype), self.index, operand)
end

---@param compiler luacl.Compiler
---@return luacl.Value
function Cell:read(compiler)
  if #self.column.types == 0 then
    -- No table has an item here, so a check has stopped the work-item.
    self.column.types.used, compiler.raises = compiler, true
    compiler:fail(("the list%s is empty"):format(Key.subject(compiler, " '%s'")))
  end
  local value = storage.read(compiler, self.column.types, self)
  return value.kind == "object" and value.operand and compiler:note_birth(value) or value
end

--- Readies the column for a write of `value`, and marks the place to be copied back.
---@param compiler luacl.Compiler
---@param value luacl.Value
function Cell:prepare(compiler, value)
  local column = self.column
  if not column.written then
    column.written, column.direct = true, nil
    compiler.stale = compiler.stale or column.types.used == compiler
  end
  TypeSet.widen(compiler, column.types, value)
  if not column.class.spawned then
    self:set(compiler, "written", Value.TRUE.operand)
  end
end

--- A raw field, an upvalue or a fact of an object, by a key of `luacl.frontend.heap.keys` or a constant.
---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key any
---@return luacl.Value
function Host.field(compiler, object, key)
  local column = compiler.heap:column(object.type --[[@as luacl.HostClass]], key)
  if column.reader == compiler and not column.written then
    return column.value
  end
  local value = compiler:read_field(object, function(each)
    return cell(column, each.operand):read(compiler)
  end)
  if column:is_parameter() and not value.birth then
    column.reader, column.value = compiler, value
  end
  return value
end

--- The place of an item, whose index is checked unless `lenient`. The second result says if it is in range.
---@param compiler luacl.Compiler
---@param object luacl.Value
---@param index luacl.ir.Operand
---@param lenient? boolean
---@return luacl.Cell, luacl.Value
local function locate(compiler, object, index, lenient)
  local column = compiler.heap:column(object.type --[[@as luacl.HostClass]], keys.ITEMS)
  local first = column.irregular and Host.field(compiler, object, keys.FIRST).operand or ONE
  local last = Host.field(compiler, object, column.irregular and keys.LAST or keys.LENGTH).operand
  if not lenient then
    Key.check(compiler, index, first, last)
  end
  local place = compiler:apply("sub", index, first)
  if object.operand then
    place = compiler:apply("add", cell(column, object.operand):get(compiler, "start", LONG), place)
  end
  return cell(column, place),
    lenient and Value.scalar(Key.is_within(compiler, index, first, last)) or Value.TRUE
end

--- Whether a key has a column of its own. An integer has one where it is like the name of a field.
---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key any
---@return boolean
local function is_field(compiler, object, key)
  local class = object.type --[[@as luacl.HostClass]]
  return type(key) == "string" or key and not class.is_list and compiler.heap:all_have(class, key)
end

---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key luacl.Value
---@param lenient? boolean whether an index out of range gives nil, as it also does in a table with holes
---@return luacl.Value
function Host.get(compiler, object, key, lenient)
  key = Key.normalize(compiler, key)
  if is_field(compiler, object, Value.constant(key)) then
    return Host.field(compiler, object, Value.constant(key))
  end
  local items = compiler.heap:column(object.type --[[@as luacl.HostClass]], keys.ITEMS)
  if lenient and items.count == 0 then
    return Value.NIL
  end
  local place, is_within = locate(compiler, object, key.operand, lenient or items.sparse)
  return branch.choose(compiler, is_within, function()
    return place:read(compiler)
  end)
end

--- The place that is about to be written.
---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key luacl.Value
---@return luacl.Cell
local function target(compiler, object, key)
  key = Key.normalize(compiler, key)
  local class = object.type --[[@as luacl.HostClass]]
  local name = Value.constant(key)
  if is_field(compiler, object, name) then
    return cell(compiler.heap:column(class, name), object.operand)
  elseif class.spawned then
    compiler:refuse "a list that a kernel has made and stored can only be indexed by constants"
  elseif compiler.heap:column(class, keys.ITEMS).count == 0 then
    local format = "the table%s is empty, and a kernel cannot make it grow; "
      .. "fill it with zeros first, or return the values to cl.generate"
    compiler:refuse(format, Key.subject(compiler, " '%s'"))
  end
  return (locate(compiler, object, key.operand))
end

local store

--- Takes the next of the tables that are made for the host. The second result says if there is one left.
---@param compiler luacl.Compiler
---@param class luacl.HostClass
---@return luacl.Value, luacl.ir.Operand
function Host.allocate(compiler, class)
  local spawned = class.spawned ---@cast spawned -?
  spawned.sites = (spawned.pass == compiler and spawned.sites or 0) + 1
  spawned.repeats = spawned.pass == compiler and spawned.repeats or compiler.region.loops > 0
  spawned.pass = compiler
  local taken = compiler:atomic("add", spawned.counter, { ZERO, ir.constant(spawned.counter.dtype, 1) })
  local number = compiler:cast(taken, LONG)
  return Value.of(class, number), compiler:apply("lt", number, compiler:parameter(spawned.capacity))
end

--- Sets a field of a table that has just been allocated.
---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key any
---@param value luacl.Value
function Host.initialize(compiler, object, key, value)
  union.apply(
    compiler,
    store,
    value,
    nil,
    cell(compiler.heap:column(object.type --[[@as luacl.HostClass]], key), object.operand)
  )
end

--- The table of the host's that one of the kernel's becomes when it is stored in a column.
---@param compiler luacl.Compiler
---@param value luacl.Table
---@param column luacl.Column
---@return luacl.Value
local function spawn(compiler, value, column)
  if value.stored and value.stored.epoch == compiler.epoch and Region.is_open(value.stored.region) then
    return value.stored.object
  end
  local class = compiler.heap:spawned_class(column)
  TypeSet.check_nesting(compiler, class.spawned.depth)
  Table.note_copy(compiler, value)
  local object, has_room = Host.allocate(compiler, class)
  branch.choose(compiler, union.negate(compiler, Value.scalar(has_room)), function()
    compiler:fail(
      "the kernel stores too many new tables; " .. "keep the table in a local, and store it after the loop"
    )
  end)
  for _, key in ipairs(Table.keys(compiler, value)) do
    Host.initialize(compiler, object, key, storage.field(compiler, value, key))
  end
  value.stored = { object = object, region = compiler.region, epoch = compiler.epoch }
  return object
end

local STORABLE =
  { ["nil"] = true, boolean = true, integer = true, float = true, string = true, object = true }

---@param compiler luacl.Compiler
---@param value luacl.Value
---@param _ nil
---@param place luacl.Cell
function store(compiler, value, _, place)
  local column = place.column
  if value.kind == "table" then
    value = spawn(compiler, value --[[@as luacl.Table]], column)
  elseif value.kind == "nil" and column.key == keys.ITEMS and not column.sparse then
    compiler:fail(
      ("attempt to store nil%s, which would leave a hole in that list"):format(
        Key.subject(compiler, " in '%s'")
      )
    )
  elseif not STORABLE[value.kind] then
    local what = value.kind == "array" and "part of an Array"
      or value.kind == "text" and "new string"
      or Value.lua_type(value)
    compiler:refuse("a kernel cannot store a %s in a table of the host's", what)
  end
  place:prepare(compiler, value)
  storage.write(compiler, column.types, place, value)
end

---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key luacl.Value
---@param value luacl.Value
function Host.set(compiler, object, key, value)
  union.apply(compiler, store, value, nil, target(compiler, object, key))
end

--- The memory and the index of one number, for an atomic operation with `operand`.
---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key luacl.Value
---@param operand luacl.Value
---@return luacl.ir.Memory?, luacl.ir.Operand
function Host.address(compiler, object, key, operand)
  local place = target(compiler, object, key)
  local types = place.column.types
  place:prepare(compiler, operand)
  types.used = compiler
  return #types == 1 and place:memory(
    compiler,
    Value.NUMBER,
    types[1].kind == "float" and compiler.real or LONG
  ) or nil,
    place.index
end

--- A word that goes with a place, and starts as 0 in each launch.
---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key luacl.Value
---@param part string
---@param dtype luacl.DType
---@return luacl.ir.Memory, luacl.ir.Operand
function Host.word(compiler, object, key, part, dtype)
  local place = target(compiler, object, key)
  return place:memory(compiler, part, dtype), place.index
end

---@param compiler luacl.Compiler
---@param object luacl.Value
---@return luacl.Value
function Host.length(compiler, object)
  if object.type.spawned then
    compiler:refuse "a list that a kernel has made and stored has no length until the kernel ends"
  end
  return Host.field(compiler, object, keys.LENGTH)
end

---@param compiler luacl.Compiler
---@param object luacl.Value
---@return luacl.Value
function Host.metatable(compiler, object)
  return Host.field(compiler, object, Value.METATABLE)
end

return Host
