--- The tables that a kernel makes: records and short lists, whose fields are variables.
---
--- Most never change once they are filled in, and are then only a list of values. One that does change has a
--- cell of variables, and an identity. Each variable that holds it has a copy, and a store goes to every copy
--- of that identity, of which later passes remove nearly all.

local Key = require "luacl.frontend.container.key"
local Region = require "luacl.frontend.region"
local TypeSet = require "luacl.frontend.value.typeset"
local Value = require "luacl.frontend.value"
local branch = require "luacl.frontend.branch"
local ir = require "luacl.codegen.ir"
local number = require "luacl.frontend.number"
local storage = require "luacl.frontend.value.storage"
local union = require "luacl.frontend.value.union"

local LONG, find = ir.LONG, TypeSet.find

---@class luacl.Table: luacl.Value
---@field form luacl.Form
---@field keys any[]
---@field fields table<any, luacl.Value> unless it has a cell
---@field cell? luacl.Variables
---@field shared? boolean whether it has been copied
---@field origin? { form: luacl.Form, static_updates?: integer } the state of its constructor
---@field updates integer how often it has been changed at compile time
---@field region luacl.Region where it was made
---@field epoch integer
---@field stored? { object: luacl.Value, region: luacl.Region, epoch: integer } its twin among the host's

local Table = {}

--- The items of a list that is indexed at run time, or filled by a loop.
Table.MAX_ITEMS = 256

--- Gives a table its cell, once the changes that are known at compile time are over.
---@param compiler luacl.Compiler
---@param value luacl.Table
local function settle(compiler, value)
  if value.updates == value.origin.static_updates then
    TypeSet.widen(compiler, {}, value)
    local cell = storage.cell(compiler, value.form, value.region)
    storage.write_fields(compiler, cell, value, 1)
    cell:set(compiler, "id", compiler:count "tables")
    value.cell = cell
  end
end

---@param compiler luacl.Compiler
---@param keys any[]
---@param fields table<any, luacl.Value>
---@return luacl.Table
function Table.new(compiler, keys, fields)
  local origin, region = compiler:state(compiler.node), compiler.region
  origin.form = origin.form or { keys = {}, fields = {}, loops = region.loops }
  local value = {
    kind = "table",
    type = Value.TABLE,
    form = origin.form,
    keys = keys,
    fields = fields,
    origin = origin,
    updates = 0,
    region = region,
    epoch = compiler.epoch,
  }
  settle(compiler, value)
  local form = find(value.form)
  return form.is_published and compiler:spawn(value, form.class) --[[@as luacl.Table]] or value
end

--- Has the next pass make a form's tables as the host's. Once that is so, none reaches the code that asks.
---@param compiler luacl.Compiler
---@param form luacl.Form
function Table.publish(compiler, form)
  if not form.is_published then
    form.is_published = true
    compiler:retry()
  end
end

--- A new list of values.
---@param compiler luacl.Compiler
---@param values luacl.Value[]
---@return luacl.Table
function Table.list(compiler, values)
  local keys, fields = {}, {}
  for i, value in ipairs(values) do
    keys[i], fields[i] = i, value
  end
  return Table.new(compiler, keys, fields)
end

---@param compiler luacl.Compiler
---@param value luacl.Table
---@return any[]
function Table.keys(compiler, value)
  if not value.cell then
    return value.keys
  end
  find(value.form).used = compiler
  return find(value.form).keys
end

---@param compiler luacl.Compiler
local function refuse_length(compiler)
  compiler:refuse(
    "a list that a kernel makes is limited to %d items; "
      .. "pass a longer one as an argument, with a row for each work-item",
    Table.MAX_ITEMS
  )
end

--- The least and the greatest integer key, and whether they are those of a list, from 0 or 1.
---@param compiler luacl.Compiler
---@param value luacl.Table
---@return integer, integer, boolean
local function span(compiler, value)
  local first, last, count = 1, 0, 0
  for _, key in ipairs(Table.keys(compiler, value)) do
    if type(key) == "number" then
      first, last, count = math.min(first, key), math.max(last, key), count + 1
    end
  end
  if last - first >= Table.MAX_ITEMS then
    refuse_length(compiler)
  end
  return first, last, first >= 0 and count == last - first + 1
end

--- Whether the code here runs exactly once for each time that the table is made, with no copy in between.
---@param compiler luacl.Compiler
---@param value luacl.Table
---@return boolean
local function is_fresh(compiler, value)
  return not value.shared
    and value.epoch == compiler.epoch
    and Region.resolve(value.region) == Region.resolve(compiler.region)
end

--- Has the next pass unroll the loops that fill a list, if their bounds are known.
---@param compiler luacl.Compiler
---@param value luacl.Table
local function try_unrolling(compiler, value)
  local region, turns, states = compiler.region, 1, {}
  -- Where a table has come through a variable, the innermost loop is the likeliest to be filling it.
  local outer = value.region and value.region.loops or math.max(region.loops - 1, 0)
  while region.loops > outer do
    local loop = region.loop.breaks
    turns = turns * (loop and loop.turns or math.huge)
    states[#states + 1] = loop and loop.state
    region = region.loop.parent --[[@as luacl.Region]]
  end
  if #states > 0 and turns <= Table.MAX_ITEMS then
    for _, state in ipairs(states) do
      state.unrolled = true
    end
    compiler:retry()
  elseif turns < math.huge and turns > Table.MAX_ITEMS and #Table.keys(compiler, value) < 2 then
    refuse_length(compiler)
  end
end

---@param compiler luacl.Compiler
local function refuse_growth(compiler)
  compiler:refuse(
    "a table%s cannot grow at run time; make it at its full length, as {0, 0, 0}, and count the items in use",
    Key.subject(compiler, " ('%s')")
  )
end

--- Calls `visit` with each place under a holder that may have a copy of a table of `form`.
---@param set luacl.TypeSet
---@param place luacl.Variables
---@param form luacl.Form
---@param visit fun(place: luacl.Variables)
---@param depth integer
local function each_copy(set, place, form, visit, depth)
  local held = set[Value.TABLE] and find(set[Value.TABLE].form)
  if held == form then
    visit(place)
  elseif held and depth < TypeSet.MAX_NESTING then
    for _, key in ipairs(held.keys) do
      each_copy(held.fields[key], place:field(key), form, visit, depth + 1)
    end
  end
end

--- Stores in a table's cell, and in all of its copies.
---@param compiler luacl.Compiler
---@param value luacl.Table
---@param key any
---@param field luacl.Value
local function store(compiler, value, key, field)
  local set = TypeSet.field(compiler, find(value.form), key)
  TypeSet.widen(compiler, set, field)
  local function visit(place)
    local is_same = place == value.cell and Value.TRUE
      or Value.scalar(
        compiler:apply("eq", place:get(compiler, "id", LONG), value.cell:get(compiler, "id", LONG))
      )
    branch.choose(compiler, is_same, function()
      storage.write(compiler, set, place:field(key), field)
    end)
  end
  for i = 1, #compiler.holders do
    local holder = compiler.holders[i]
    if Region.is_open(holder.region) then
      each_copy(holder.set, holder.place, find(value.form), visit, 1)
    end
  end
end

---@param compiler luacl.Compiler
---@param value luacl.Table
local function require_cell(compiler, value)
  if not value.cell then
    storage.make_mutable(compiler, value)
    compiler.unreachable()
  end
end

--- Sets the field of a key that is known now.
---@param compiler luacl.Compiler
---@param value luacl.Table
---@param key any
---@param field luacl.Value
function Table.set_field(compiler, value, key, field)
  local is_new = not (value.cell and find(value.form) or value).fields[key]
  if is_fresh(compiler, value) then
    value.keys[#value.keys + 1] = is_new and key or nil
    value.fields[key] = field
    value.updates = value.updates + 1
    return settle(compiler, value)
  elseif is_new and type(key) == "number" and find(value.form).measured then
    try_unrolling(compiler, value)
    refuse_growth(compiler)
  end
  require_cell(compiler, value)
  store(compiler, value, key, field)
end

---@param compiler luacl.Compiler
---@param index luacl.Value
---@param position integer
---@return luacl.Value
local function is_at(compiler, index, position)
  return number.compare(compiler, "eq", index, Value.integer(position))
end

---@param compiler luacl.Compiler
---@param value luacl.Table
---@param key luacl.Value
---@param field luacl.Value
function Table.set(compiler, value, key, field)
  key = Key.normalize(compiler, key)
  local form = find(value.form)
  if form.spawned_by == compiler then
    Table.publish(compiler, form)
  end
  if form.frozen then
    compiler:refuse("%s", form.frozen)
  elseif form.copied == compiler then
    compiler:refuse("this table has been copied into an Array; change it before that")
  elseif Value.constant(key) then
    return Table.set_field(compiler, value, Value.constant(key), field)
  end
  local first, last = span(compiler, value)
  if last <= first or (key.greatest or last) > last then
    try_unrolling(compiler, value)
  end
  if last <= first then
    refuse_growth(compiler)
  end
  require_cell(compiler, value)
  Key.check(compiler, key.operand, Value.long(first), Value.long(last))
  for position = first, last do
    branch.choose(compiler, is_at(compiler, key, position), function()
      store(compiler, value, position, field)
    end)
  end
end

--- The item that an index picks from a list of values.
---@param compiler luacl.Compiler
---@param index luacl.Value
---@param first integer the index of the first
---@param items luacl.Value[]
---@return luacl.Value
local function pick(compiler, index, first, items)
  return branch.chain(compiler, #items, function(case)
    return is_at(compiler, index, first + case - 1)
  end, function(case)
    return { items[case] }
  end)[1]
end

---@param compiler luacl.Compiler
---@param value luacl.Table
---@param key luacl.Value
---@param lenient? boolean whether an index out of range gives nil
---@return luacl.Value
function Table.get(compiler, value, key, lenient)
  key = Key.normalize(compiler, key)
  if Value.constant(key) then
    return storage.field(compiler, value, Value.constant(key))
  end
  local items, first, last, is_list = {}, span(compiler, value)
  for position = first, last do
    items[#items + 1] = storage.field(compiler, value, position)
  end
  if lenient or not is_list or last < first then
    items[#items + 1] = Value.NIL
  else
    Key.check(compiler, key.operand, Value.long(first), Value.long(last))
  end
  return pick(compiler, key, first, items)
end

---@param compiler luacl.Compiler
---@param value luacl.Table
---@return luacl.Value
function Table.length(compiler, value)
  local _, last = span(compiler, value)
  find(value.form).measured = true
  return branch.chain(compiler, last + 1, function(case)
    return union.negate(compiler, union.is_nil(compiler, storage.field(compiler, value, last + 1 - case)))
  end, function(case)
    return { Value.integer(last + 1 - case) }
  end)[1]
end

---@param compiler luacl.Compiler
---@param value luacl.Table
---@return luacl.Value
function Table.metatable(compiler, value)
  return storage.field(compiler, value, Value.METATABLE)
end

--- Whether two values are the same table.
---@param compiler luacl.Compiler
---@param a luacl.Table
---@param b luacl.Table
---@return luacl.Value
function Table.equal(compiler, a, b)
  if a == b or a.origin and b.origin then
    return Value.boolean(a == b)
  end
  require_cell(compiler, a)
  require_cell(compiler, b)
  return Value.scalar(
    compiler:apply("eq", a.cell:get(compiler, "id", LONG), b.cell:get(compiler, "id", LONG))
  )
end

--- Notes that a table is being copied to an Array, where later changes to it would not arrive.
---@param compiler luacl.Compiler
---@param value luacl.Table
function Table.note_copy(compiler, value)
  local form = find(value.form)
  if form.mutable and form.loops < compiler.region.loops then
    compiler:refuse "a table that changes cannot be stored on each turn of a loop; make a new one on each"
  end
  form.copied = compiler
end

return Table
