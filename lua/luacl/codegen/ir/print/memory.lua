--- Declarations of memories, and their loads and stores. Pure.

local DType = require "luacl.graph.dtype"
local ir = require "luacl.codegen.ir"
local lanewise = require "luacl.codegen.ir.print.lanewise"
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

--- The call of one of `lanewise`'s functions that loads or stores a vector.
---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
---@param lanes integer
---@return luacl.print.Term
local function move_lanes(writer, statement, lanes)
  local printer, operands = writer.printer, statement.operands
  local subject = statement.memory --[[@as luacl.ir.Memory]]
  local dtype, index, is_store = element(subject), operands[1], statement.kind == "store"
  local mask, pointer = operands[is_store and 3 or 2], syntax.primary(printer:pointer(subject))
  local action, arguments
  if index.lanes then
    action = is_store and "scatter" or "gather"
    arguments = { pointer, writer:term(index) }
    mask = mask or ir.constant(ir.BOOL, 1)
  else
    action = (mask and "masked_" or "") .. statement.kind
    arguments = { syntax.binary(pointer, "+", writer:converted(index)) }
  end
  if is_store then
    arguments[#arguments + 1] = vector.to_elements(dtype, lanes, vector.widen(writer, operands[2], lanes))
  end
  arguments[#arguments + 1] = mask and vector.widen(writer, mask, lanes)
  printer:use(dtype, lanes)
  local move = { dtype = dtype, space = subject.space, lanes = lanes, index = index.dtype }
  return syntax.call(lanewise.move(printer, action, move), arguments)
end

--- Whether a statement takes `move_lanes`. A CPU's unaligned vectors do, to be moved whole.
---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
---@param lanes integer
---@return boolean
local function is_lanewise(writer, statement, lanes)
  local access = statement.access or "unit"
  return access == "lanes" or access == "unit" and lanes > 1 and writer.printer.target.kind == "cpu"
end

---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
function memory.load(writer, statement)
  local dtype, lanes = element(statement.memory), statement.variable.lanes or 1
  local term = is_lanewise(writer, statement, lanes) and move_lanes(writer, statement, lanes)
    or syntax.opaque(render.load(dtype, lanes, place_of(writer, statement, statement.operands[2])))
  writer:define(statement, vector.from_elements(dtype, lanes, term))
end

---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
function memory.store(writer, statement)
  local subject, value, stride = assert(statement.memory), statement.operands[2], statement.operands[3]
  local dtype, lanes = element(subject), statement.lanes or value.lanes or 1
  writer.printer.written[subject.base or subject] = true
  if is_lanewise(writer, statement, lanes) then
    return writer:effect(move_lanes(writer, statement, lanes).text .. ";")
  end
  local place = place_of(writer, statement, stride)
  writer.printer:use(dtype, lanes)
  local term = lanes == 1 and writer:converted(value)
    or vector.to_elements(dtype, lanes, vector.widen(writer, value, lanes))
  if lanes > 1 and stride then
    term = writer:temporary("const " .. render.type(dtype, lanes), term)
  end
  for line in render.store(dtype, lanes, place, term.text):gmatch "[^\n]+" do
    writer:effect(line)
  end
end

return memory
