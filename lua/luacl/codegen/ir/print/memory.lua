--- Declarations of memories, and their loads and stores. Pure.

local DType = require "luacl.graph.dtype"
local render = require "luacl.codegen.render"
local syntax = require "luacl.codegen.ir.print.syntax"
local vector = require "luacl.codegen.ir.print.vector"

local memory = {}

--- The type of a memory's elements. OpenCL C cannot declare an array of `half`, so a kernel's own has floats.
---@param subject luacl.ir.Memory
---@return luacl.DType
local function element(subject)
  local dtype = subject.dtype
  return dtype.name == "half" and subject.space ~= "global" and not subject.base and DType.named.float
    or dtype
end

--- A parameter for a global memory of its own, and a statement for any other.
---@param printer luacl.Printer
---@param subject luacl.ir.Memory
---@return string
function memory.declare(printer, subject)
  local name, type, base = printer:pointer(subject), element(subject).stored, subject.base
  local constness = (printer.written[base or subject] or subject.space ~= "global") and "" or "const "
  local pointer = ("%s%s %s *"):format(constness, subject.space, type)
  if base then
    return ("%s%s = (%s)%s;"):format(pointer, name, pointer, printer:pointer(base))
  elseif subject.space == "global" then
    return pointer .. (printer.options.aliased and "" or "restrict ") .. name
  end
  local format = subject.space == "local" and "local %s %s[%d];" or "%s %s[%d] = { 0 };"
  return format:format(type, name, math.max(subject.length, 1))
end

---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
---@param stride? luacl.ir.Operand
---@return luacl.Place
local function place_of(writer, statement, stride)
  local index = statement.operands[1]
  return {
    pointer = writer.printer:pointer(statement.memory),
    offset = stride and syntax.tight(writer:shared(index)) or writer:converted(index).text,
    access = statement.access or "unit",
    stride = stride and syntax.tight(writer:shared(stride)),
  }
end

---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
---@param lanes integer
---@return luacl.print.Term
local function gather(writer, statement, lanes)
  local dtype, indices = element(statement.memory), syntax.tight(writer:shared(statement.operands[1]))
  local place, items = { pointer = writer.printer:pointer(statement.memory) }, {}
  for lane = 1, lanes do
    place.offset = render.lane(indices, lane - 1, lanes)
    items[lane] = syntax.primary(render.load(dtype, 1, place))
  end
  return syntax.vector(render.type(dtype, lanes), items)
end

---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
function memory.load(writer, statement)
  local dtype, lanes = element(statement.memory), statement.variable.lanes or 1
  local term = (statement.operands[1].lanes or 1) > 1 and gather(writer, statement, lanes)
    or syntax.opaque(render.load(dtype, lanes, place_of(writer, statement, statement.operands[2])))
  writer:define(statement, vector.from_elements(dtype, lanes, term))
end

---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
function memory.store(writer, statement)
  local subject, value, stride =
    statement.memory, --[[@as luacl.ir.Memory]]
    statement.operands[2],
    statement.operands[3]
  local dtype, lanes = element(subject), statement.lanes or value.lanes or 1
  local place = place_of(writer, statement, stride)
  local term = lanes == 1 and writer:converted(value)
    or vector.to_elements(dtype, lanes, vector.widen(writer, value, lanes))
  if lanes > 1 and stride then
    term = writer:temporary("const " .. render.type(dtype, lanes), term)
  end
  writer.printer.written[subject.base or subject] = true
  for line in render.store(dtype, lanes, place, term.text):gmatch "[^\n]+" do
    writer:effect(line)
  end
end

return memory
