--- Reads a call's values for a compiled kernel, and finds out whether they are what it was compiled for.
---
--- Every launch does this, so it is a function that is written for the kernel, with a few lines for each
--- column.

local aliases = require "luacl.frontend.heap.aliases"
local keys = require "luacl.frontend.heap.keys"
local pairs = require "luacl.base.pairs"
local peek = require("luacl.engine.handle").peek
local scan = require "luacl.frontend.heap.scan"
local species = require "luacl.frontend.heap.species"
local template = require "luacl.base.template"

local load = rawget(_G, "loadstring") or load

--- Sets a kernel's parameters and gives the call's objects, or else nil.
---@alias luacl.Binder fun(values: any[], arguments: luacl.Arguments): luacl.Snapshot?

local FRAME = [[
local K, getupvalue, type, rawget, rawequal, number_kind, species_of, peek, unwrap,
  bind_array, bind_column, finish = ...
return function(values, arguments)
  local snapshot, value, view, _ = { values$slots }
  $steps
  if $finished then return snapshot end
end]]

--- What is done with the `value` of a column of one row, by the kind of its type. `$expected` is a species.
local GUARDS = {
  number = [[
    if number_kind(value) ~= "$number_kind" then
      value = unwrap(value)
      local stands_in = $takes_whole and type(value) == "number"
      if number_kind(value) ~= "$number_kind" and not stands_in then return end
    end
    arguments.$parameter = $is_float and (value >= $overflow or value <= -$overflow) and value * (1 / 0)
      or value]],
  divisor = [[
    if (value % 1 == 0 and value ~= 0 and value < 2 ^ 63 and value > -2 ^ 63) ~= $is_whole then return end
    arguments.$whole = value]],
  boolean = [[
    if value ~= true and value ~= false then return end
    arguments.$parameter = value and 1 or 0]],
  ["nil"] = "if value ~= nil then return end",
  builtin = "if not rawequal(value, $sample) then return end",
  -- An Array that has been computed, and lies as the last one did, needs only its offset.
  array = [[
    view, snapshot[$slot] = peek(value), value
    if view and view.storage and view.strides == $type.strides and view.shape == $type.shape
      and view.dtype == $type.array.dtype then
      snapshot[$slot + 1], arguments.$offset = view, view.offset
    elseif not bind_array($type, snapshot, arguments) then return end]],
  object = "if species_of(value) ~= $expected then return end snapshot[$slot] = value",
  other = "if species_of(value) ~= $expected then return end",
  -- For a class whose one member an earlier column has given.
  known = "if not rawequal(value, snapshot[$slot]) then return end",
}
GUARDS["function"] = GUARDS.object

--- Where a value goes that the kernel only needs the type of.
local UNUSED = "unused"

--- Sets the parameters of the Array that is the member of a class, unless it has another layout.
---@param class luacl.HostClass
---@param snapshot luacl.Snapshot
---@param arguments luacl.Arguments
---@return boolean
local function bind_array(class, snapshot, arguments)
  local array, view = assert(class.array), species.view(snapshot[class.slot])
  if not view or not scan.has_layout(array, view) then
    return false
  end
  snapshot[class.slot + 1], class.strides = view, false
  for axis, length in ipairs(array.lengths) do
    arguments[length.key] = view.shape[axis]
    arguments[array.strides[axis].key or UNUSED] = view.strides[axis]
  end
  arguments[array.offset.key] = view.offset
  if array.window then
    arguments[array.window[1].key], arguments[array.window[2].key] = view.window[1], view.window[2]
  end
  class.shape, class.strides = view.shape, not view.is_number and view.strides
  return true
end

--- Scans a column whose class has all its members.
---@param column luacl.Column
---@param snapshot luacl.Snapshot
---@param arguments luacl.Arguments
---@return boolean
local function bind_column(column, snapshot, arguments)
  local rows, first = scan.extend(column, snapshot)
  if first and not scan.admit(column, rows, first, snapshot) then
    return false
  elseif column:is_parameter() and column.parameter then
    local members = scan.members(snapshot, column.types[1].type --[[@as luacl.HostClass]])
    arguments[column.parameter.key] = members.numbers[rows[1]]
  end
  return scan.fits(column, snapshot)
end

--- Scans columns that add members to each other's classes, until there are no more.
---@param columns luacl.Column[]
---@param snapshot luacl.Snapshot
---@return boolean
local function scan_linked(columns, snapshot)
  repeat
    local has_grown = false
    for _, column in ipairs(columns) do
      local rows, first = scan.extend(column, snapshot)
      if first and not scan.admit(column, rows, first, snapshot) then
        return false
      end
      has_grown = has_grown or first ~= nil
    end
  until not has_grown
  for _, column in ipairs(columns) do
    if not scan.fits(column, snapshot) then
      return false
    end
  end
  return true
end

--- The lines for a column of one row.
---@param heap luacl.Heap
---@param column luacl.Column
---@param guard string
---@param constant fun(value: any): string
---@return string
local function write_step(heap, column, guard, constant)
  local type, key, parameter = column.types[1].type, column.key, column.parameter
  if parameter and parameter.whole ~= nil then
    guard = guard .. "\n" .. GUARDS.divisor
  end
  local object = ("snapshot[%d]"):format(column.class.slot)
  local read = column.class == heap.root and tonumber(key) and ("value = values[%d]"):format(key)
    or keys.reader(key) == rawget and ("value = rawget(%s, %s)"):format(object, constant(key))
    or key.index and ("_, value = getupvalue(%s, %d)"):format(object, key.index)
    or ("value = %s(%s)"):format(constant(key.read), object)
  return read
    .. "\n"
    .. template(guard, {
      takes_whole = tostring(column.takes_whole),
      number_kind = column.number_kind,
      is_float = tostring(column.number_kind == "float"),
      is_whole = tostring(parameter and parameter.whole ~= false),
      whole = parameter and parameter.whole and parameter.whole.key or UNUSED,
      parameter = parameter and parameter.key or UNUSED,
      overflow = parameter and parameter.dtype.name == "float" and ("%.17g"):format(parameter.dtype.overflow)
        or "(1 / 0)",
      sample = type.kind == "builtin" and constant(heap.snapshot[column][1]) or "",
      expected = constant((next(column.by_species))),
      type = constant(type),
      slot = type.slot,
      offset = type.array and type.array.offset.key,
    })
end

---@param heap luacl.Heap
---@param rivals luacl.HostClass[][] pairs that must have no member in common
---@return luacl.Binder
return function(heap, rivals)
  local constants, steps, linked, listed, is_bound = {}, {}, {}, {}, {}
  local function constant(value)
    constants[#constants + 1] = value or false
    return ("K[%d]"):format(#constants)
  end
  for _, column in ipairs(heap.columns) do
    local type = column:is_parameter() and column.types[1].type
    if column.class.grows then
      linked[#linked + 1] = column
    elseif type and not type.is_many then
      steps[#steps + 1] =
        write_step(heap, column, GUARDS[is_bound[type] and "known" or type.kind] or GUARDS.other, constant)
      is_bound[type] = type.slot and (is_bound[type] or "alone")
    else
      steps[#steps + 1] = ("if not bind_column(%s, snapshot, arguments) then return end"):format(
        constant(column)
      )
      for _, candidates in pairs(column.by_species) do
        for _, class in ipairs(candidates) do
          is_bound[class] = class.slot and (is_bound[class] or "listed")
        end
      end
    end
  end
  for _, class in ipairs(heap.classes) do
    listed[#listed + 1] = class.array and is_bound[class] ~= "alone" and class or nil
  end
  local function finish(snapshot, arguments)
    local holds = scan_linked(linked, snapshot) and not aliases.find(rivals, snapshot)
    for _, class in ipairs(listed) do
      holds = holds and bind_array(class, snapshot, arguments)
    end
    return holds
  end
  local source = template(FRAME, {
    slots = (", nil"):rep(math.min(heap.slots - 1, 48)),
    steps = table.concat(steps, "\n"),
    finished = (linked[1] or rivals[1] or listed[1]) and "finish(snapshot, arguments)" or "true",
  })
  local make = assert(load(source, "=luacl's binder"))
  return make(
    constants,
    debug.getupvalue,
    type,
    rawget,
    rawequal,
    species.number_kind,
    species.of,
    peek,
    species.unwrap,
    bind_array,
    bind_column,
    finish
  )
end
