--- Records the operations that compare, so that no integer is rounded on the way.

local DType = require "luacl.graph.dtype"
local exact = require "luacl.graph.exact"
local lazy = require "luacl.engine.lazy"
local mixed_compare = require "luacl.codegen.mixed_compare"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"

local compare = {}

--- The comparison that gives the same with its operands swapped.
local MIRRORED = { lt = "gt", le = "ge", gt = "lt", ge = "le", eq = "eq", ne = "ne" }

--- For a value that a type lacks, the comparisons that give the same with its neighbour below, and above.
local WITH_BELOW = { lt = "le", le = "le", gt = "gt", ge = "gt" }
local WITH_ABOVE = { lt = "lt", le = "lt", gt = "ge", ge = "ge" }

---@param caller string
---@param name string
---@param a luacl.View
---@param b luacl.View
---@return luacl.View
local function compare_arrays(caller, name, a, b)
  if a.dtype == b.dtype or a.dtype.kind == "opaque" or b.dtype.kind == "opaque" then
    return lazy.apply(caller, primitives[name], { a, b })
  end
  local common, op = mixed_compare.between(a.dtype, b.dtype)
  if op then
    return lazy.apply(caller, primitives[name], { lazy.apply(caller, op, { a, b }), 0 })
  elseif common ~= DType.promote(a.dtype, b.dtype) then
    a = lazy.convert(caller, a, common --[[@as luacl.DType]])
  end
  return lazy.apply(caller, primitives[name], { a, b })
end

--- Whether a Lua value can be a constant of the type just as it is. Most can.
---@param dtype luacl.DType
---@param value number|boolean|string
---@return boolean
local function is_plain(dtype, value)
  return type(value) == "boolean"
    or dtype.kind == "opaque"
    or DType.surely_fits(dtype, value) and DType.with_value(dtype, value) == dtype
    or dtype.part ~= nil
end

--- Compares with a value that is not plain, by way of one that the Array's type holds.
---@param caller string
---@param name string
---@param array luacl.View
---@param value luacl.Number
---@return luacl.View
local function compare_with_neighbour(caller, name, array, value)
  local below, above, holds = exact.bracket(DType.with_value(array.dtype, 0), value)
  if holds then
    return lazy.apply(caller, primitives[name], { array, below })
  elseif WITH_BELOW[name] and below then
    return lazy.apply(caller, primitives[WITH_BELOW[name]], { array, below })
  elseif WITH_ABOVE[name] and above then
    return lazy.apply(caller, primitives[WITH_ABOVE[name]], { array, above })
  end
  local never = lazy.apply(caller, primitives.lt, { array, array })
  return name == "ne" and lazy.apply(caller, primitives.bnot, { never }) or never
end

--- Records one of `lt le gt ge eq ne`.
---@param caller string
---@param name string
---@param operands luacl.Operand[]
---@return luacl.View
local function relation(caller, name, operands)
  local a, b = operands[1], operands[2]
  if type(a) == "table" and type(b) == "table" then
    local array = a.number and b or b.number and a
    if array and array.dtype.kind == "float" or a.dtype.part or b.dtype.part then
      return lazy.apply(caller, primitives[name], operands)
    end
    -- Beside integers, a traced number is compared exactly, as an Array of its own type is.
    a.number, b.number = nil, nil
    return compare_arrays(caller, name, a, b)
  elseif
    type(a) == "table" and not is_plain(a.dtype, b --[[@as number]])
  then
    return compare_with_neighbour(caller, name, a, b --[[@as number]])
  elseif
    type(b) == "table" and not is_plain(b.dtype, a --[[@as number]])
  then
    return compare_with_neighbour(caller, MIRRORED[name], b, a --[[@as number]])
  end
  return lazy.apply(caller, primitives[name], operands)
end

for name in pairs(MIRRORED) do
  compare[name] = function(caller, operands)
    return relation(caller, name, operands)
  end
end

--- Whether `operand` is compared in the float type `dtype` as it should be. Beside integers, a number is
--- exact.
---@param operand luacl.Operand
---@param other luacl.Operand
---@param dtype luacl.DType
---@return boolean
local function converts_exactly(operand, other, dtype)
  if type(operand) == "table" then
    return exact.converts(operand.dtype, dtype)
  elseif type(operand) ~= "number" then
    return type(operand) == "boolean"
  end
  local _, _, holds = exact.bracket(dtype, operand)
  return holds and (other.dtype == dtype or dtype.type(operand).value == operand)
end

--- OpenCL's `step(edge, x)`, which is 0 where `x < edge` and else 1.
---@param caller string
---@param operands luacl.Operand[]
---@return luacl.View
function compare.step(caller, operands)
  local edge, x = operands[1], operands[2]
  local dtype = lazy.common_dtype(caller, primitives.step, operands)
  if converts_exactly(edge, x, dtype) and converts_exactly(x, edge, dtype) then
    return lazy.apply(caller, primitives.step, operands)
  end
  local reached = lazy.apply(caller, primitives.bnot, { relation(caller, "gt", operands) })
  reached.stream:check_supports(caller, dtype)
  return lazy.convert(caller, reached, dtype)
end

-- Rounding keeps order, so these are right in the result's type. But a bound that lies beyond that type,
-- on the side where it never wins, need not fit it.
for _, name in ipairs { "minimum", "maximum" } do
  local op, sign = primitives[name], name == "minimum" and 1 or -1
  compare[name] = function(caller, operands)
    local bound_index = type(operands[1]) == "table" and 2 or 1
    local bound, array = operands[bound_index], operands[3 - bound_index]
    if type(bound) ~= "table" and not is_plain(array.dtype, bound) then
      local dtype = lazy.common_dtype(caller, op, operands)
      local below, above, holds = exact.bracket(dtype, bound --[[@as luacl.Number]])
      if holds then
        operands[bound_index] = dtype.kind == "float" and tonumber(bound) or bound
      elseif sign * tonumber(bound) > 0 then
        operands[bound_index] = dtype.kind == "float" and sign * math.huge or below or above
      end
    end
    return lazy.apply(caller, op, operands)
  end
end

return compare
