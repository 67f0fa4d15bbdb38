--- Stores in the host's tables, and so makes tables for the host out of the kernel's own.
---
--- Such a table is copied when it is stored. Where the copy could be told from the original, as when either
--- changes afterwards, the table is published instead: it is one of the host's from when it is made.

local Cell = require "luacl.frontend.container.cell"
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

local LONG, ZERO = ir.LONG, Value.long(0)

local Spawn = {}

--- Takes the next of the tables that are made for the host. The second result says if there is one left.
---@param compiler luacl.Compiler
---@param class luacl.HostClass
---@return luacl.Value, luacl.ir.Operand
function Spawn.allocate(compiler, class)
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
function Spawn.initialize(compiler, object, key, value)
  union.apply(
    compiler,
    Spawn.store,
    value,
    nil,
    Cell.new(compiler.heap:column(object.type --[[@as luacl.HostClass]], key), object.operand)
  )
end

--- A new table of the host's, with the fields of one of the kernel's.
---@param compiler luacl.Compiler
---@param value luacl.Table
---@param class luacl.HostClass
---@return luacl.Value
function Spawn.copy(compiler, value, class)
  TypeSet.check_nesting(compiler, class.spawned.depth)
  local object, has_room = Spawn.allocate(compiler, class)
  branch.choose(compiler, union.negate(compiler, Value.scalar(has_room)), function()
    compiler:fail "the kernel makes too many tables for the host; store fewer, or change one in place"
  end)
  for _, key in ipairs(Table.keys(compiler, value)) do
    Spawn.initialize(compiler, object, key, storage.field(compiler, value, key))
  end
  return object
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
  local class, form = compiler.heap:spawned_class(column), TypeSet.find(value.form)
  local is_repeated = form.spawned_by == compiler or form.loops < compiler.region.loops
  form.class, form.spawned_by = form.class or class, compiler
  if is_repeated or class.spawned.is_changed or form.is_compared then
    Table.publish(compiler, form)
  end
  local object = Spawn.copy(compiler, value, class)
  value.stored = { object = object, region = compiler.region, epoch = compiler.epoch }
  return object
end

local STORABLE =
  { ["nil"] = true, boolean = true, integer = true, float = true, string = true, object = true }

---@param compiler luacl.Compiler
---@param value luacl.Value
---@param _ nil
---@param place luacl.Cell
function Spawn.store(compiler, value, _, place)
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

return Spawn
