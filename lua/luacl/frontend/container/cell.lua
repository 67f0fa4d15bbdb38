--- One row of a column of the host's, as a place that a kernel reads and writes.

local Array = require "luacl.frontend.container.array"
local DType = require "luacl.graph.dtype"
local Key = require "luacl.frontend.container.key"
local TypeSet = require "luacl.frontend.value.typeset"
local Value = require "luacl.frontend.value"
local ir = require "luacl.codegen.ir"
local storage = require "luacl.frontend.value.storage"
local union = require "luacl.frontend.value.union"

local INT, LONG, ZERO = DType.named.int, ir.LONG, Value.long(0)

---@class luacl.Cell: luacl.value.Place
---@field column luacl.Column
---@field index luacl.ir.Operand
---@field is_own? boolean whether it is at the work-item's own index
local Cell = {}
Cell.__index = Cell

---@param column luacl.Column
---@param index? luacl.ir.Operand
---@return luacl.Cell
function Cell.new(column, index)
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
  compiler.stale = compiler.stale or self.column.written and not self.column.is_read
  self.column.is_read = true
  local value = storage.read(compiler, self.column.types, self)
  for _, each in ipairs(self.column.types) do
    value = each.type.array and each.type.array.is_number and union.apply(compiler, Array.unbox, value)
      or value
  end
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

return Cell
