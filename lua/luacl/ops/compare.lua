--- Records the operations that compare, so that no integer is rounded on the way.

local difference = require "luacl.codegen.difference"
local element = require "luacl.graph.dtype"
local exact = require "luacl.graph.exact"
local home = require "luacl.engine.stream"
local ops = require "luacl.graph.primitives"
local record = require "luacl.engine.lazy"

local compare = {}

--- The comparison that gives the same with its operands swapped.
local MIRRORED = { lt = "gt", le = "ge", gt = "lt", ge = "le", eq = "eq", ne = "ne" }

--- For a value that a type lacks, the comparisons that give the same with its neighbour below, and above.
local WITH_BELOW = { lt = "le", le = "le", gt = "gt", ge = "gt" }
local WITH_ABOVE = { lt = "lt", le = "lt", gt = "ge", ge = "ge" }

---@param what string
---@param name string
---@param a luacl.View
---@param b luacl.View
---@return luacl.View
local function compare_arrays(what, name, a, b)
  if a.element == b.element or a.element.kind == "blob" or b.element.kind == "blob" then
    return record.apply(what, ops[name], { a, b })
  end
  local common, op = difference.between(a.element, b.element)
  if op then
    return record.apply(what, ops[name], { record.apply(what, op, { a, b }), 0 })
  elseif common ~= element.promote(a.element, b.element) then
    a = record.convert(what, a, common --[[@as luacl.Element]])
  end
  return record.apply(what, ops[name], { a, b })
end

--- Whether a Lua value can be a constant of the type just as it is. Most can.
---@param of luacl.Element
---@param value number|boolean|string
---@return boolean
local function is_plain(of, value)
  return type(value) == "boolean"
    or of.kind == "blob"
    or element.surely_fits(of, value) and element.with_value(of, value) == of
end

--- Compares with a value that is not plain, by way of one that the Array's type holds.
---@param what string
---@param name string
---@param array luacl.View
---@param value luacl.Number
---@return luacl.View
local function compare_with_neighbour(what, name, array, value)
  local below, above, holds = exact.bracket(element.with_value(array.element, 0), value)
  if holds then
    return record.apply(what, ops[name], { array, below })
  elseif WITH_BELOW[name] and below then
    return record.apply(what, ops[WITH_BELOW[name]], { array, below })
  elseif WITH_ABOVE[name] and above then
    return record.apply(what, ops[WITH_ABOVE[name]], { array, above })
  end
  local never = record.apply(what, ops.lt, { array, array })
  return name == "ne" and record.apply(what, ops.bnot, { never }) or never
end

--- Records one of `lt le gt ge eq ne`.
---@param what string
---@param name string
---@param operands luacl.Operand[]
---@return luacl.View
local function relation(what, name, operands)
  local a, b = operands[1], operands[2]
  if type(a) == "table" and type(b) == "table" then
    return compare_arrays(what, name, a, b)
  elseif
    type(a) == "table" and not is_plain(a.element, b --[[@as number]])
  then
    return compare_with_neighbour(what, name, a, b --[[@as number]])
  elseif
    type(b) == "table" and not is_plain(b.element, a --[[@as number]])
  then
    return compare_with_neighbour(what, MIRRORED[name], b, a --[[@as number]])
  end
  return record.apply(what, ops[name], operands)
end

for name in pairs(MIRRORED) do
  compare[name] = function(what, operands)
    return relation(what, name, operands)
  end
end

--- Whether `operand` is compared in the float type `of` as it should be. Beside integers, a number is exact.
---@param operand luacl.Operand
---@param other luacl.Operand
---@param of luacl.Element
---@return boolean
local function survives(operand, other, of)
  if type(operand) == "table" then
    return exact.converts(operand.element, of)
  elseif type(operand) ~= "number" then
    return type(operand) == "boolean"
  end
  local _, _, holds = exact.bracket(of, operand)
  return holds and (other.element == of or of.type(operand).value == operand)
end

--- OpenCL's `step(edge, x)`, which is 0 where `x < edge` and else 1.
---@param what string
---@param operands luacl.Operand[]
---@return luacl.View
function compare.step(what, operands)
  local edge, x = operands[1], operands[2]
  local of = record.common_element(what, ops.step, operands)
  if survives(edge, x, of) and survives(x, edge, of) then
    return record.apply(what, ops.step, operands)
  end
  local reached = record.apply(what, ops.bnot, { relation(what, "gt", operands) })
  home.check_supports(what, reached.home, of)
  return record.convert(what, reached, of)
end

-- Rounding keeps order, so these are right in the result's type. But a bound that lies beyond that type,
-- on the side where it never wins, need not fit it.
for _, name in ipairs { "minimum", "maximum" } do
  local op, sign = ops[name], name == "minimum" and 1 or -1
  compare[name] = function(what, operands)
    local place = type(operands[1]) == "table" and 2 or 1
    local bound, array = operands[place], operands[3 - place]
    if type(bound) ~= "table" and not is_plain(array.element, bound) then
      local of = record.common_element(what, op, operands)
      local below, above, holds = exact.bracket(of, bound --[[@as luacl.Number]])
      if holds then
        operands[place] = of.kind == "float" and tonumber(bound) or bound
      elseif sign * tonumber(bound) > 0 then
        operands[place] = of.kind == "float" and sign * math.huge or below or above
      end
    end
    return record.apply(what, op, operands)
  end
end

return compare
