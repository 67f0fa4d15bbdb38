--- Operations that compare two types of which neither holds the other's values. Pure.
---
--- Each gives a number with the sign of the exact `a - b`, or NaN, and so turns any comparison into one with
--- 0. None needs a type wider than its operands', which a device may lack.

local DType = require "luacl.graph.dtype"
local exact = require "luacl.graph.exact"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

local mixed_compare = {}

local FUNCTION = [[
$result $name($A a, $B b) {
  return $value;
}]]

local SIGNS = "(($x < ($X)0) | (as_$Y($x) < $y)) ? ($X)-1 : as_$Y($x) > $y ? ($X)1 : ($X)0"

--- An integer is cut into pieces of 24 bits, which a float holds, and they are added from the greatest down.
--- A sum is rounded only where it is so far from 0 that the remaining pieces cannot change its sign.
local PIECES = {
  [4] = "convert_$Y($x - $x % $unit) - $y + convert_$Y($x % $unit)",
  [8] = "convert_$Y(convert_int$n($x / $unit / $unit)) * ($Y)0x1p48f - $y"
    .. " + convert_$Y(convert_int$n($x / $unit % $unit)) * ($Y)0x1p24f"
    .. " + convert_$Y(convert_int$n($x % $unit))",
}

---@param a luacl.DType
---@param b luacl.DType
---@return luacl.Primitive
local function define(a, b)
  -- The formulas' `x` is the integer beside a float, or the signed one of two integers.
  local swapped = a.kind == "float" or a.kind == "uint" and b.kind == "int"
  local x, y = swapped and b or a, swapped and a or b
  local result = y.kind == "float" and y or x
  local function name(lanes)
    return ("compare_%s_%s"):format(render.type(a, lanes), render.type(b, lanes))
  end
  local function preamble(lanes)
    local value = template(y.kind == "float" and PIECES[x.size] or SIGNS, {
      x = swapped and "b" or "a",
      y = swapped and "a" or "b",
      X = render.type(x, lanes),
      Y = render.type(y, lanes),
      n = render.suffix(lanes),
      unit = ("(%s)0x1000000"):format(x.computed),
    })
    local source = template(FUNCTION, {
      result = render.type(result, lanes),
      name = name(lanes),
      A = render.type(a, lanes),
      B = render.type(b, lanes),
      value = swapped and "-(" .. value .. ")" or value,
    })
    return { source }
  end
  local function call(lanes, names)
    return ("%s(%s, %s)"):format(name(lanes), names[1], names[2])
  end
  return { name = "compare", arity = 2, takes = { a, b }, gives = result, preamble = preamble, render = call }
end

--- Kernels are kept under their operations, so each is made once.
---@type table<string, luacl.Primitive>
local defined = {}

---@param dtype luacl.DType
---@param other luacl.DType
---@return luacl.DType
local function widen(dtype, other)
  return dtype.kind == "int" and other.kind == "uint" and DType.named.long or DType.named[dtype.computed]
end

--- How elements of two types are compared exactly: by a type that holds both, or else by an operation.
---@param a luacl.DType
---@param b luacl.DType
---@return luacl.DType? common
---@return luacl.Primitive? op
function mixed_compare.between(a, b)
  local promoted = DType.promote(a, b)
  for _, common in ipairs { promoted, promoted.name == "half" and DType.named.float or nil } do
    if exact.converts(a, common) and exact.converts(b, common) then
      return common, nil
    end
  end
  local first, second = widen(a, b), widen(b, a)
  local key = first.name .. " " .. second.name
  defined[key] = defined[key] or define(first, second)
  return nil, defined[key]
end

return mixed_compare
