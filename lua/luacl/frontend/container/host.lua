--- The host's tables, and the upvalues of its functions: see `luacl.frontend.heap`.

local Cell = require "luacl.frontend.container.cell"
local Key = require "luacl.frontend.container.key"
local Spawn = require "luacl.frontend.container.spawn"
local Value = require "luacl.frontend.value"
local branch = require "luacl.frontend.branch"
local ir = require "luacl.codegen.ir"
local keys = require "luacl.frontend.heap.keys"
local race = require "luacl.frontend.race"
local union = require "luacl.frontend.value.union"

local LONG, ONE, cell = ir.LONG, Value.long(1), Cell.new

local Host = {}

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
  local place = cell(column, compiler:apply("sub", index, first))
  if object.operand then
    place.index =
      compiler:apply("add", cell(column, object.operand):get(compiler, "start", LONG), place.index)
  end
  place.is_own = not object.operand
    and index == compiler.program.axes[1].index
    and not compiler.program.axes[2]
  return place, lenient and Value.scalar(Key.is_within(compiler, index, first, last)) or Value.TRUE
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
  if class.spawned and not class.spawned.is_changed then
    class.spawned.is_changed, compiler.stale = true, true
  end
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

---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key luacl.Value
---@param value luacl.Value
function Host.set(compiler, object, key, value)
  local place = target(compiler, object, key)
  race.guard_cell(compiler, place, value)
  union.apply(compiler, Spawn.store, value, nil, place)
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
