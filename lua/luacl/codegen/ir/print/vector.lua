--- Broadcasts, masks, and the operations that move values between lanes and scalars. Pure.

local ir = require "luacl.codegen.ir"
local lanewise = require "luacl.codegen.ir.print.lanewise"
local render = require "luacl.codegen.render"
local syntax = require "luacl.codegen.ir.print.syntax"

local vector = {}

local ZERO, ALL_ONES = syntax.primary "0", syntax.unary("-", syntax.primary "1")

--- The signed type of each size, of which a comparison gives vectors.
local SIGNED = { "char", "short", [4] = "int", [8] = "long" }

---@param type string
---@param lanes integer
---@param term luacl.print.Term
---@return luacl.print.Term
function vector.convert(type, lanes, term)
  return syntax.call("convert_" .. type .. render.suffix(lanes), { term })
end

---@param dtype luacl.DType
---@return integer
local function computed_size(dtype)
  return dtype.kind == "float" and math.max(dtype.size, 4) or dtype.size
end

--- The mask for a comparison of values of `dtype`.
---@param dtype luacl.DType
---@param lanes integer
---@param comparison luacl.print.Term
---@return luacl.print.Term
function vector.mask(dtype, lanes, comparison)
  if lanes == 1 or computed_size(dtype) == 4 then
    return comparison
  end
  local mask = vector.convert("int", lanes, comparison)
  mask.sized = { [computed_size(dtype)] = comparison }
  return mask
end

--- A mask as the condition that chooses between vectors of `dtype`, whose lanes must have the same size.
---@param dtype luacl.DType
---@param lanes integer
---@param mask luacl.print.Term
---@return luacl.print.Term
function vector.selector(dtype, lanes, mask)
  local size = dtype.kind == "bool" and 4 or computed_size(dtype)
  return size == 4 and mask or mask.sized and mask.sized[size] or vector.convert(SIGNED[size], lanes, mask)
end

--- A variable's value in the type that `render.type` gives, where a bool is a `uchar` of 0 or 1.
---@param dtype luacl.DType
---@param lanes integer
---@param term luacl.print.Term
---@return luacl.print.Term
function vector.to_elements(dtype, lanes, term)
  if dtype.kind ~= "bool" then
    return term
  elseif lanes == 1 then
    return syntax.cast("uchar", term)
  end
  return syntax.binary(vector.convert("uchar", lanes, term), "&", syntax.cast("uchar", syntax.primary "1"))
end

--- The reverse of `to_elements`.
---@param dtype luacl.DType
---@param lanes integer
---@param term luacl.print.Term
---@return luacl.print.Term
function vector.from_elements(dtype, lanes, term)
  if dtype.kind ~= "bool" or lanes == 1 then
    return term
  end
  local mask = syntax.binary(vector.convert("int", lanes, term), "!=", ZERO)
  mask.sized = { syntax.binary(term, "!=", syntax.cast("uchar", ZERO)) }
  return mask
end

--- What a scalar puts in a lane.
---@param operand luacl.ir.Operand
---@param term luacl.print.Term
---@return luacl.print.Term
local function as_lane(operand, term)
  if operand.dtype.kind ~= "bool" then
    return term
  elseif operand.value then
    return operand.value == 0 and ZERO or ALL_ONES
  end
  return syntax.choice(term, ALL_ONES, ZERO)
end

--- An operand at the width `lanes`.
---@param writer luacl.print.Writer
---@param operand luacl.ir.Operand
---@param lanes integer
---@param term? luacl.print.Term the operand's, if it has been taken
---@return luacl.print.Term
function vector.widen(writer, operand, lanes, term)
  term = term or writer:term(operand)
  if lanes == 1 or (operand.lanes or 1) > 1 then
    return term
  end
  return syntax.vector(writer:type(operand.dtype, lanes), { as_lane(operand, term) })
end

---@type table<luacl.Primitive, luacl.print.Operation>
vector.OPERATIONS = {}

vector.OPERATIONS[ir.RAMP] = function(writer, statement, lanes)
  local first, stride = statement.operands[1], statement.operands[2]
  if lanes == 1 then
    return writer:term(first)
  end
  local ramp = lanewise.ramp(writer:type(first.dtype, lanes), lanes)
  ramp = stride.value == 1 and ramp or syntax.binary(writer:term(stride), "*", ramp)
  return first.value == 0 and ramp or syntax.binary(writer:term(first), "+", ramp)
end

vector.OPERATIONS[ir.PACK] = function(writer, statement, lanes)
  local items = {}
  for lane, operand in ipairs(statement.operands) do
    items[lane] = as_lane(operand, writer:term(operand))
  end
  return syntax.vector(writer:type(statement.variable.dtype, lanes), items)
end

vector.OPERATIONS[ir.LANE] = function(writer, statement)
  local source, lane = statement.operands[1], statement.operands[2]
  local term, lanes = writer:term(source), source.lanes or 1
  local item
  if lane.value then
    item = syntax.primary(render.lane(syntax.tight(term), lane.value --[[@as integer]], lanes))
  else
    local type = source.dtype.kind == "bool" and "int" or source.dtype.computed
    item = syntax.call(lanewise.extract(writer.printer, type, lanes), { term, writer:term(lane) })
  end
  return source.dtype.kind == "bool" and syntax.binary(item, "!=", ZERO) or item
end

for _, op in ipairs { ir.ANY, ir.ALL } do
  vector.OPERATIONS[op] = function(writer, statement)
    local mask = statement.operands[1]
    return syntax.call(lanewise.test(writer.printer, op.name, mask.lanes), { writer:term(mask) })
  end
end

return vector
