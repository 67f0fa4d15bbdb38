--- Writes the loops and the index arithmetic of a generated kernel as IR. Pure.
---
--- Indices never overflow, and none that is divided is negative, so all of it is exact. A Lua number stands
--- for a constant.

local DType = require "luacl.graph.dtype"
local ir = require "luacl.codegen.ir"
local primitives = require "luacl.graph.primitives"

---@alias luacl.Index luacl.ir.Operand|integer
---@alias luacl.IndexOperation
---| fun(self: luacl.Builder, a: luacl.Index, b: luacl.Index, name?: string): luacl.ir.Operand

---@class luacl.Builder
---@field printer luacl.Printer
---@field dtype luacl.DType that of offsets
---@field block luacl.ir.Block where statements go
---@field sizes luacl.ir.Variable[] the parameters that it has made, in order and by name
---@field add luacl.IndexOperation
---@field sub luacl.IndexOperation
---@field mul luacl.IndexOperation
---@field idiv luacl.IndexOperation
---@field mod luacl.IndexOperation
---@field minimum luacl.IndexOperation
---@field maximum luacl.IndexOperation
---@field band luacl.IndexOperation
---@field lt luacl.IndexOperation
---@field le luacl.IndexOperation
---@field eq luacl.IndexOperation
local Builder = {}
Builder.__index = Builder

---@param printer luacl.Printer
---@param index "int"|"long"
---@return luacl.Builder
function Builder.new(printer, index)
  return setmetatable({ printer = printer, dtype = DType.named[index], block = {}, sizes = {} }, Builder)
end

---@param statement table<string, any>
---@return luacl.ir.Variable
function Builder:emit(statement)
  statement.operands = statement.operands or {}
  self.block[#self.block + 1] = statement
  return statement.variable
end

--- The kernel's parameter of this name, which comes next if it is new.
---@param name string
---@return luacl.ir.Variable
function Builder:size(name)
  if not self.sizes[name] then
    self.sizes[name] = self.printer:external(self.dtype, name)
    table.insert(self.sizes, self.sizes[name])
  end
  return self.sizes[name]
end

---@param action string
---@param name? string
---@param dtype? luacl.DType
---@return luacl.ir.Variable
function Builder:id(action, name, dtype)
  local variable = { dtype = dtype or self.dtype, name = name }
  return self:emit { kind = "id", action = action, dimension = 0, variable = variable }
end

---@param value luacl.Index
---@param dtype luacl.DType
---@param name? string
---@return luacl.ir.Operand
function Builder:cast(value, dtype, name)
  if type(value) == "number" then
    return ir.constant(dtype, value)
  elseif value.dtype == dtype then
    return value --[[@as luacl.ir.Operand]]
  end
  local variable = { dtype = dtype, name = name, lanes = value.lanes }
  return self:emit { kind = "let", op = ir.CAST, operands = { value }, variable = variable }
end

--- The type in which two indices meet.
---@param a luacl.Index
---@param b luacl.Index
---@return luacl.DType
local function common_dtype(a, b)
  local first = type(a) == "table" and a.dtype or DType.named.int
  return type(b) == "table" and (type(a) == "number" or b.dtype.size > first.size) and b.dtype or first
end

--- The second operand that leaves the first as it is.
local IDENTITIES = { add = 0, sub = 0, mul = 1, idiv = 1 }

for operation in ("add sub mul idiv mod minimum maximum band lt le eq"):gmatch "%a+" do
  local op = primitives[operation]
  Builder[operation] = function(self, a, b, name)
    local dtype = common_dtype(a, b)
    if b == IDENTITIES[operation] then
      return self:cast(a, dtype)
    end
    local operands = { self:cast(a, dtype), self:cast(b, dtype) }
    local variable = { dtype = op.gives_bool and ir.BOOL or dtype, name = name }
    return self:emit { kind = "let", op = op, operands = operands, variable = variable, exact = true }
  end
end

--- Any operation, with the type of its last operand and the lanes of its widest.
---@param op luacl.Primitive
---@param ... luacl.ir.Operand
---@return luacl.ir.Variable
function Builder:apply(op, ...)
  local variable = ir.let(self.block, op.gives_bool and ir.BOOL or select(-1, ...).dtype, op, ...)
  for _, operand in ipairs { ... } do
    variable.lanes = variable.lanes or operand.lanes
  end
  return variable
end

--- Combines the lanes of a value, by halves.
---@param op luacl.Primitive
---@param value luacl.ir.Operand
---@return luacl.ir.Operand
function Builder:fold_lanes(op, value)
  while value.lanes do
    local low, high = self:apply(ir.LOW, value), self:apply(ir.HIGH, value)
    low.lanes = value.lanes > 2 and math.floor(value.lanes / 2) or nil
    high.lanes = low.lanes
    value = self:apply(op, low, high)
  end
  return value
end

--- A variable that can be assigned.
---@param name string
---@param initial luacl.ir.Operand
---@param lanes? integer
---@return luacl.ir.Variable
function Builder:variable(name, initial, lanes)
  local variable = { dtype = initial.dtype, name = name, lanes = lanes ~= 1 and lanes or nil, mutable = true }
  return self:emit { kind = "declare", variable = variable, operands = { initial } }
end

---@param variable luacl.ir.Variable
---@param value luacl.ir.Operand
function Builder:assign(variable, value)
  self:emit { kind = "assign", variable = variable, operands = { value } }
end

--- The block of the statements that `write` emits.
---@param write function
---@param ... any for `write`
---@return luacl.ir.Block
function Builder:nest(write, ...)
  local outer, inner = self.block, {}
  self.block = inner
  write(...)
  self.block = outer
  return inner
end

---@param condition luacl.ir.Operand
---@param body fun()
---@param otherwise? fun()
function Builder:when(condition, body, otherwise)
  local statement = { kind = "if", operands = { condition }, body = self:nest(body) }
  statement.otherwise = otherwise and self:nest(otherwise)
  self:emit(statement)
end

--- Repeats `body` until it calls `leave`.
---@param body fun()
function Builder:loop(body)
  self:emit { kind = "loop", body = self:nest(body) }
end

--- Leaves the loop if `condition` holds, after what `last` emits.
---@param condition luacl.ir.Operand
---@param last? fun()
function Builder:leave(condition, last)
  self:when(condition, function()
    if last then
      last()
    end
    self:emit { kind = "break" }
  end)
end

--- Counts up from the first index of `range` to the second, by the third or else by 1.
---@param name string
---@param range { [integer]: luacl.Index, unroll?: boolean|integer }
---@param body fun(counter: luacl.ir.Variable)
function Builder:count(name, range, body)
  local dtype = common_dtype(range[1], range[2])
  local counter = { dtype = dtype, name = name }
  self:emit {
    kind = "for",
    variable = counter,
    operands = { self:cast(range[1], dtype), self:cast(range[2], dtype), self:cast(range[3] or 1, dtype) },
    body = self:nest(body, counter),
    unroll = range.unroll,
    exact = true,
    rises = true,
  }
end

return Builder
