--- Reads a call's values for a compiled kernel, and finds out whether they are what it was compiled for.

local aliases = require "luacl.frontend.heap.aliases"
local keys = require "luacl.frontend.heap.keys"
local scan = require "luacl.frontend.heap.scan"
local species = require "luacl.frontend.heap.species"

local number_kind, rawequal, species_of, view_of = species.number_kind, rawequal, species.of, species.view

--- Tests a column's one value, and puts it where the kernel or a later step needs it.
---@alias luacl.Guard fun(value: any, snapshot: luacl.Snapshot, arguments: luacl.Arguments): boolean

--- Sets a kernel's parameters and gives the call's objects, or else nil.
---@alias luacl.Binder fun(values: any[], arguments: luacl.Arguments): luacl.Snapshot?

--- The guard for a column of one row, by the kind of its type.
---@type table<string, fun(column: luacl.Column, type: any): luacl.Guard>
local GUARDS = {}

--- Where a value goes that the kernel only needs the type of.
local UNUSED = "unused"

function GUARDS.number(column)
  local kind, parameter = column.number_kind, column.parameter
  local key, overflow = parameter and parameter.key or UNUSED, parameter and parameter.dtype.overflow or math.huge
  return function(value, _, arguments)
    if number_kind(value) ~= kind then
      return false
    end
    arguments[key] = (value >= overflow or value <= -overflow) and value * math.huge or value
    return true
  end
end

function GUARDS.boolean(column)
  local key = column.parameter and column.parameter.key or UNUSED
  return function(value, _, arguments)
    arguments[key] = value and 1 or 0
    return value == true or value == false
  end
end

function GUARDS.array(_, class)
  local slot, array, has_layout = class.slot, class.array, scan.has_layout
  return function(value, snapshot)
    if snapshot[slot] ~= nil then
      return rawequal(snapshot[slot], value)
    end
    local view = view_of(value)
    snapshot[slot], snapshot[slot + 1] = value, view
    return view ~= nil and has_layout(array, view)
  end
end

--- For any other kind.
---@param column luacl.Column
---@param class luacl.HostClass
---@return luacl.Guard
local function by_species(column, class)
  local expected, slot = next(column.by_species), class.slot
  return function(value, snapshot)
    if slot and snapshot[slot] ~= nil then
      return rawequal(snapshot[slot], value)
    elseif slot then
      snapshot[slot] = value
    end
    return species_of(value) == expected
  end
end

--- Scans a column whose class has all its members.
---@param column luacl.Column
---@return luacl.Guard
local function by_scan(column)
  return function(_, snapshot, arguments)
    local rows, first = scan.extend(column, snapshot)
    if first and not scan.admit(column, rows, first, snapshot) then
      return false
    elseif column:is_parameter() and column.parameter then
      local members = scan.members(snapshot, column.types[1].type --[[@as luacl.HostClass]])
      arguments[column.parameter.key] = members.numbers[rows[1]]
    end
    return scan.fits(column, snapshot)
  end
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

---@param array luacl.ArrayLayout
---@param view luacl.Indexed
---@param arguments luacl.Arguments
local function bind_layout(array, view, arguments)
  local lengths, strides, window = array.lengths, array.strides, array.window
  for axis = 1, #lengths do
    arguments[lengths[axis].key] = view.shape[axis]
    arguments[strides[axis].key or UNUSED] = view.strides[axis]
  end
  arguments[array.offset.key] = view.offset
  if window then
    arguments[window[1].key], arguments[window[2].key] = view.window[1], view.window[2]
  end
end

local function read_nothing() end

---@param heap luacl.Heap
---@param arrays luacl.HostClass[]
---@param rivals luacl.HostClass[][] pairs that must have no member in common
---@return luacl.Binder
return function(heap, arrays, rivals)
  local steps, linked = {}, {}
  for _, column in ipairs(heap.columns) do
    local type = column:is_parameter() and column.types[1].type
    local step = { slot = column.class.slot, key = column.key, read = read_nothing }
    if column.class.grows then
      linked[#linked + 1] = column
    elseif type and not type.is_many then
      step.read = keys.reader(column.key)
      step.guard = (GUARDS[type.kind] or by_species)(column, type)
    else
      step.guard = by_scan(column)
    end
    steps[#steps + 1] = step.guard and step or nil
  end
  return function(values, arguments)
    local snapshot = { values, nil, nil, nil, nil, nil, nil, nil }
    for i = 1, #steps do
      local step = steps[i]
      if not step.guard(step.read(snapshot[step.slot], step.key), snapshot, arguments) then
        return nil
      end
    end
    if linked[1] and not scan_linked(linked, snapshot) or rivals[1] and aliases.find(rivals, snapshot) then
      return nil
    end
    for i = 1, #arrays do
      bind_layout(arrays[i].array, snapshot[arrays[i].slot + 1], arguments)
    end
    return snapshot
  end
end
