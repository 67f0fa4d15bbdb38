--- Builds programs of the kernel IR by hand. Lua's numbers and booleans stand for constants.

local DType = require "luacl.graph.dtype"
local ir = require "luacl.codegen.ir"
local primitives = require "luacl.graph.primitives"

local unpack = table.unpack or unpack
local named = DType.named

local support = {}

local Builder = {}
Builder.__index = Builder

local function operand(value, dtype)
  if type(value) == "boolean" then
    return ir.constant(ir.BOOL, value and 1 or 0)
  end
  return type(value) == "table" and value or ir.constant(dtype or ir.LONG, value)
end

local function append(list, item)
  list[#list + 1] = item
  return item
end

function support.builder(name)
  local program = { name = name or "test", body = {}, parameters = {}, memories = {} }
  return setmetatable({ program = program, block = program.body, site_count = 0 }, Builder)
end

function Builder:emit(statement)
  statement.operands = statement.operands or {}
  return append(self.block, statement).variable
end

function Builder:nested(fill, ...)
  local outer, block = self.block, {}
  self.block = block
  fill(...)
  self.block = outer
  return block
end

function Builder:site()
  self.site_count = self.site_count + 1
  return { where = "test.lua:" .. self.site_count, message = "failed with $1 and $2" }
end

function Builder:parameter(key, dtype)
  return append(self.program.parameters, { dtype = named[dtype or "long"], name = key, key = key })
end

function Builder:axis(name, has_origin)
  local axes = self.program.axes or {}
  self.program.axes = axes
  return append(axes, {
    index = { dtype = ir.LONG, name = name },
    count = self:parameter("count" .. #axes + 1),
    origin = has_origin and self:parameter("origin" .. #axes + 1) or nil,
  }).index
end

function Builder:memory(name, dtype, space, length)
  local memory = { dtype = named[dtype], name = name, space = space or "global", length = length }
  memory.key = memory.space == "global" and name or nil
  return append(self.program.memories, memory)
end

for name, op in pairs(primitives) do
  Builder[name] = function(self, ...)
    local operands, dtype = { ... }, nil
    for i = op.selects and 2 or 1, #operands do
      dtype = dtype or type(operands[i]) == "table" and operands[i].dtype or nil
    end
    for i = 1, #operands do
      operands[i] = operand(operands[i], dtype)
    end
    return ir.apply(self.block, name, unpack(operands))
  end
end

function Builder:cast(dtype, value)
  return ir.let(self.block, named[dtype], ir.CAST, operand(value))
end

function Builder:declare(dtype, value, name)
  local variable = { dtype = named[dtype], name = name, mutable = true }
  local operands = value ~= nil and { operand(value, variable.dtype) } or {}
  return self:emit { kind = "declare", variable = variable, operands = operands }
end

function Builder:assign(variable, value)
  self:emit { kind = "assign", variable = variable, operands = { operand(value, variable.dtype) } }
end

function Builder:load(memory, index)
  local variable = { dtype = memory.dtype }
  return self:emit { kind = "load", variable = variable, memory = memory, operands = { operand(index) } }
end

function Builder:store(memory, index, value)
  self:emit { kind = "store", memory = memory, operands = { operand(index), operand(value, memory.dtype) } }
end

function Builder:atomic(action, memory, index, first, second)
  return self:emit {
    kind = "atomic",
    action = action,
    variable = { dtype = memory.dtype },
    memory = memory,
    operands = { operand(index), operand(first, memory.dtype), second and operand(second, memory.dtype) },
    site = self:site(),
  }
end

function Builder:check(condition, first, second)
  local operands = { operand(condition), first and operand(first), second and operand(second) }
  self:emit { kind = "check", operands = operands, site = self:site() }
end

--- Checks an index from 1 as the frontend does, and gives it from 0.
function Builder:index(index, length)
  self:check(self:band(self:ge(index, 1), self:le(index, length)), index, length)
  return self:sub(index, 1)
end

function Builder:when(condition, body, otherwise)
  self:emit {
    kind = "if",
    operands = { operand(condition) },
    body = self:nested(body),
    otherwise = otherwise and self:nested(otherwise),
  }
end

function Builder:count(first, last, step, body)
  local variable = { dtype = ir.LONG, name = "k" }
  local operands = { operand(first), operand(last), operand(step) }
  self:emit { kind = "for", variable = variable, operands = operands, body = self:nested(body, variable) }
end

function Builder:loop(body)
  self:emit { kind = "loop", body = self:nested(body) }
end

function Builder:leave()
  self:emit { kind = "break" }
end

function Builder:jump(label)
  self:emit { kind = "goto", label = label }
end

function Builder:place(label)
  self:emit { kind = "label", label = label }
end

function Builder:id(action, axis)
  return self:emit { kind = "id", variable = { dtype = ir.LONG }, action = action, axis = axis or 1 }
end

function Builder:barrier()
  self:emit { kind = "barrier", site = self:site() }
end

function Builder:reduce(name, value)
  value = operand(value)
  local variable = { dtype = value.dtype }
  return self:emit {
    kind = "reduce",
    variable = variable,
    op = primitives[name],
    operands = { value },
    site = self:site(),
  }
end

return support
