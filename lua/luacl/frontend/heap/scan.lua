--- Reads a column's values from the host's objects, and tests them against the column's types.

local Value = require "luacl.frontend.value"
local cdata = require "luacl.base.cdata"
local keys = require "luacl.frontend.heap.keys"
local pairs = require "luacl.base.pairs"
local species = require "luacl.frontend.heap.species"

local number_kind, rawequal, rawget, unwrap = species.number_kind, rawequal, rawget, species.unwrap

--- The objects of one call. A class's slot has its one member, or else its `luacl.Members`. The slot after an
--- Array's has its `luacl.Indexed`. A column that has been scanned is the key of its `luacl.Rows`.
---@alias luacl.Snapshot table<any, any>

--- A list of objects, with the number of each, from 0.
---@alias luacl.Members { [integer]: any, numbers: table<any, integer> }

--- A column's values, of which any may be nil.
---@class luacl.Rows: { [integer]: any }
---@field count integer
---@field members integer how many have been read
---@field starts integer[] where each member's items begin, from 0
---@field number_kind? string that of the numbers among them
---@field irregular? boolean whether the items of some member are not simply those from 1 to its length
---@field sparse? boolean whether some have holes
---@field scattered? boolean whether some have too many holes to be copied

local scan = {}

--- A table's indices may span this many times its count of items, or any range up to `ANY_SPAN`.
scan.MAX_SPREAD = 16
local ANY_SPAN = 2 ^ 20

local NO_MEMBERS = { numbers = {} }

---@param snapshot luacl.Snapshot
---@param class luacl.HostClass
---@return luacl.Members
function scan.members(snapshot, class)
  local held = snapshot[class.slot]
  if held == nil then
    return NO_MEMBERS
  end
  return class.is_many and held or { held, numbers = { [held] = 0 } }
end

---@param rows luacl.Rows
---@param list table
local function append_items(rows, list)
  local first, last, count = keys.extent(list)
  local span, start = last - (first - 1.0), rows.count
  rows.starts[#rows.starts + 1] = start
  rows.irregular = rows.irregular or first ~= 1 or count ~= last or nil
  rows.sparse = rows.sparse or count ~= span or nil
  if span > math.max(ANY_SPAN, scan.MAX_SPREAD * count) then
    rows.scattered = true
    return
  end
  local shift = start + 1 - first
  for index = first, last do
    rows[shift + index] = rawget(list, index)
  end
  for row = start + 1, jit and shift + last or 0 do
    rows[row] = cdata.signed(rows[row])
  end
  rows.count = shift + last
end

--- Reads the members that have not been read yet. Gives the first new row, if there were any such members.
---@param column luacl.Column
---@param snapshot luacl.Snapshot
---@return luacl.Rows
---@return integer? first
function scan.extend(column, snapshot)
  local rows = snapshot[column] or { count = 0, members = 0, starts = {} }
  local members, key, first = scan.members(snapshot, column.class), column.key, rows.count + 1
  snapshot[column] = rows
  if rows.members == #members then
    return rows, nil
  elseif key == keys.ITEMS then
    for number = rows.members + 1, #members do
      append_items(rows, members[number])
    end
  else
    local read = keys.reader(key)
    for number = first, #members do
      rows[number] = unwrap(read(members[number], key))
    end
    rows.count = #members
  end
  rows.members = #members
  return rows, first
end

--- Whether a view has the layout that an Array's type was compiled for.
---@param array luacl.ArrayLayout
---@param view luacl.Indexed
---@return boolean
function scan.has_layout(array, view)
  local rank = #view.shape
  return view.dtype == array.dtype
    and view.is_number == array.is_number
    and rank == #array.lengths
    and (view.strides[rank] == 1) == (array.strides[rank].value == 1)
    and not view.window == not array.window
end

--- Makes a value a member of a class, unless the class already has as its one member another.
---@param class luacl.HostClass
---@param value any
---@param snapshot luacl.Snapshot
---@return boolean
local function enrol(class, value, snapshot)
  local held = snapshot[class.slot]
  if class.is_many then
    held = held or { numbers = {} }
    snapshot[class.slot] = held
    if not held.numbers[value] then
      held.numbers[value] = #held
      held[#held + 1] = value
    end
    return true
  elseif held ~= nil then
    return rawequal(held, value)
  end
  local view = class.array and species.view(value)
  if view and not scan.has_layout(class.array, view) then
    return false
  elseif view then
    snapshot[class.slot + 1] = view
  end
  snapshot[class.slot] = value
  return true
end

--- The type that a column has for a value, if it has one. An object becomes a member of that class.
---@param column luacl.Column
---@param value any
---@param snapshot luacl.Snapshot
---@return luacl.ValueType?
function scan.type_of(column, value, snapshot)
  local candidates = column.by_species[species.of(value)]
  for i = 1, candidates and #candidates or 0 do
    local candidate = candidates[i]
    if
      not candidate.slot or enrol(candidate --[[@as luacl.HostClass]], value, snapshot)
    then
      return candidate
    end
  end
  return nil
end

--- Whether the column has a type for each row from `first` on. `fits` judges the numbers.
---@param column luacl.Column
---@param rows luacl.Rows
---@param first integer
---@param snapshot luacl.Snapshot
---@return boolean
function scan.admit(column, rows, first, snapshot)
  local found = rows.number_kind
  for row = first, rows.count do
    local kind = number_kind(rows[row])
    if kind then
      found = found == "float" and found or kind
    elseif not scan.type_of(column, rows[row], snapshot) then
      return false
    end
  end
  rows.number_kind = found
  return true
end

--- Whether each row is the member of `class` with the same number.
---@param rows luacl.Rows
---@param class luacl.HostClass
---@param snapshot luacl.Snapshot
---@return boolean
function scan.is_direct(rows, class, snapshot)
  return #scan.members(snapshot, class) == rows.count
end

---@param rows luacl.Rows
---@param value any
---@return boolean
function scan.all_are(rows, value)
  for row = 1, rows.count do
    if rows[row] ~= value then
      return false
    end
  end
  return true
end

--- Whether all of a column's rows together are as the kernel was compiled for.
---@param column luacl.Column
---@param snapshot luacl.Snapshot
---@return boolean
function scan.fits(column, snapshot)
  local rows, numbers = snapshot[column], column.types[Value.NUMBER]
  for _, candidates in pairs(column.by_species) do
    for _, class in ipairs(candidates) do
      if class.slot and not class.is_many and snapshot[class.slot] == nil then
        return false
      end
    end
  end
  local kind = rows.number_kind and column.takes_whole and "float" or rows.number_kind
  return (not kind or kind == column.number_kind or kind == "float" and numbers and numbers.kind == kind)
    and rows.irregular == column.irregular
    and rows.sparse == column.sparse
    and (rows.count == 0) == (column.count == 0)
    and not rows.scattered
    and (not column.common or scan.all_are(rows, column.common))
    and (not column.direct or scan.is_direct(rows, column.direct, snapshot))
end

return scan
