--- Turns the rows of a column into lists of numbers for the device, and such lists back into Lua values.

local Value = require "luacl.frontend.value"
local cdata = require "luacl.base.cdata"
local keys = require "luacl.frontend.heap.keys"
local pairs = require "luacl.base.pairs"
local scan = require "luacl.frontend.heap.scan"

local type = type

local marshal = {}

--- One part of each row, or nil if the memory starts as zeros.
---@param memory luacl.HostMemory
---@param snapshot luacl.Snapshot
---@return number[]?
function marshal.encode(memory, snapshot)
  local column, part, list = memory.column, memory.part, {}
  local rows = snapshot[column]
  if not rows or part == "written" or part == "owner" then
    return nil
  elseif part == "start" then
    return rows.starts
  elseif part == Value.NUMBER then
    local overflow = memory.dtype.overflow or math.huge
    for row = 1, rows.count do
      local value = rows[row]
      list[row] = type(value) ~= "number" and (cdata.is_integer(value) and value or 0)
        or (value >= overflow or value <= -overflow) and value * math.huge
        or value
    end
    return list
  end
  local numbers = part.slot and scan.members(snapshot, part).numbers or { [true] = 1 }
  for row = 1, rows.count do
    local value = rows[row]
    list[row] = part ~= "tag" and (numbers[value] or 0)
      or (type(value) == "number" and Value.NUMBER or scan.type_of(column, value, snapshot)).tag
  end
  return list
end

--- Gives the list of a memory's contents after the launch, or nil if the kernel has no such memory.
---@alias luacl.Fetch fun(memory: luacl.ir.Memory?): any

--- What is needed to rebuild the values that a launch has stored.
---@class luacl.Decoder
---@field snapshot luacl.Snapshot
---@field fetch luacl.Fetch
---@field tables table<luacl.HostClass, table[]> the new tables so far, by class and number

---@param snapshot luacl.Snapshot
---@param fetch luacl.Fetch
---@return luacl.Decoder
function marshal.decoder(snapshot, fetch)
  return { snapshot = snapshot, fetch = fetch, tables = {} }
end

--- The value in a row of a column that the kernel writes.
---@param decoder luacl.Decoder
---@param column luacl.Column
---@param row integer
---@return any
local function decode(decoder, column, row)
  local types, class = column.types, column.types[1].type
  local tags = types[2] and decoder.fetch(column.memories.tag)
  for i = 2, tags and #types or 0 do
    class = types[i].type.tag == tags[row] and types[i].type or class
  end
  local parts = decoder.fetch(column.memories[class])
  if class == Value.NUMBER then
    return tonumber(parts[row])
  elseif class == Value.BOOLEAN then
    return parts[row] ~= 0
  elseif class.spawned then
    return marshal.spawn(decoder, class --[[@as luacl.HostClass]], parts[row] + 1)
  end
  local held = decoder.snapshot[class.slot]
  return class.is_many and held[parts[row] + 1] or held or class.text
end

--- The table that the kernel has made in a row of a class.
---@param decoder luacl.Decoder
---@param class luacl.HostClass
---@param row integer
---@return table
function marshal.spawn(decoder, class, row)
  local made = decoder.tables[class] or {}
  decoder.tables[class] = made
  if not made[row] then
    made[row] = {}
    for key, column in pairs(class.columns) do
      if key == keys.METATABLE then
        debug.setmetatable(made[row], decode(decoder, column, row))
      else
        rawset(made[row], key, decode(decoder, column, row))
      end
    end
  end
  return made[row]
end

--- Copies what the kernel has written in a column into the host's tables.
---@param decoder luacl.Decoder
---@param column luacl.Column
function marshal.write_back(decoder, column)
  local rows, written = decoder.snapshot[column], decoder.fetch(column.memories.written)
  local is_items = column.key == keys.ITEMS
  for number, member in ipairs(written and scan.members(decoder.snapshot, column.class) or {}) do
    local first = is_items and rows.starts[number] + 1 or number
    local last = is_items and (rows.starts[number + 1] or rows.count) or number
    local shift = (rows.irregular and keys.extent(member) or 1) - first
    for row = first, last do
      if written[row] ~= 0 then
        rawset(member, is_items and row + shift or column.key, decode(decoder, column, row))
      end
    end
  end
end

return marshal
