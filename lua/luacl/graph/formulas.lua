--- The elementwise functions that are a few primitives. Arrays and Lua kernels share them. Pure.

local DType = require "luacl.graph.dtype"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"
local template = require "luacl.base.template"

--- What a formula computes with. It also has each primitive, as a function of operands and Lua numbers.
---@class luacl.Arithmetic
---@field dtype luacl.DType that of the formula's operands
---@field apply fun(op: luacl.Primitive, ...: any): any
---@field convert fun(operand: any, dtype: luacl.DType): any
---@field [string] fun(...: any): any

--- Its operands meet in one type, as those of a primitive do.
---@class luacl.Formula: luacl.Primitive
---@field is_logical? boolean whether it takes each operand as a bool
---@field is_precise? boolean whether it computes in `DType.precise`
---@field options? { name: string, default: any }[] each a number or a boolean
---@field compute fun(f: luacl.Arithmetic, a: any, b: any, options: any): any, any

local formulas = {}

---@type table<string, luacl.Formula>
formulas.named = {}

---@param dtype luacl.DType
---@param apply fun(op: luacl.Primitive, ...: any): any
---@param convert fun(operand: any, dtype: luacl.DType): any
---@return luacl.Arithmetic
function formulas.arithmetic(dtype, apply, convert)
  return setmetatable({ dtype = dtype, apply = apply, convert = convert }, {
    __index = function(_, name)
      return function(...)
        return apply(primitives[name], ...)
      end
    end,
  })
end

---@param name string
---@param traits table<string, any>
---@param compute fun(f: luacl.Arithmetic, a: any, b: any, options: any): any, any
local function define(name, traits, compute)
  -- Any type may come in, since each step refuses those that it lacks.
  traits.name, traits.code, traits.compute = name, primitives.add.code, compute
  formulas.named[name] = traits
end

define("positive", { arity = 1 }, function(f, x)
  return f.convert(x, f.dtype)
end)

define("square", { arity = 1 }, function(f, x)
  return f.mul(x, x)
end)

define("reciprocal", { arity = 1, floats = true }, function(f, x)
  return f.div(1, x)
end)

for name, bitwise in pairs { logical_and = "band", logical_or = "bor", logical_xor = "bxor" } do
  define(name, { arity = 2, is_logical = true }, function(f, a, b)
    return f[bitwise](a, b)
  end)
end

define("logical_not", { arity = 1, is_logical = true }, function(f, x)
  return f.bnot(x)
end)

define("modf", { arity = 1, floats = true }, function(f, x)
  local whole = f.trunc(x)
  return f.copysign(f.where(f.isinf(x), 0, f.sub(x, whole)), x), whole
end)

define("frexp", { arity = 1, floats = true }, function(f, x)
  local exponent = f.add(f.logb(x), 1)
  exponent = f.where(f.isfinite(exponent), exponent, 0)
  return f.ldexp(x, f.neg(exponent)), f.convert(exponent, DType.named.int)
end)

local TOLERANCES = {
  { name = "rtol", default = 1e-5 },
  { name = "atol", default = 1e-8 },
  { name = "equal_nan", default = false },
}

define(
  "isclose",
  { arity = 2, floats = true, is_precise = true, options = TOLERANCES },
  function(f, a, b, options)
    local tolerance = f.add(f.mul(f.abs(b), options.rtol), options.atol)
    local is_near = f.band(f.le(f.abs(f.sub(a, b)), tolerance), f.isfinite(b))
    local are_nans = f.band(f.band(f.isnan(a), f.isnan(b)), options.equal_nan)
    return f.bor(f.bor(is_near, f.eq(a, b)), are_nans)
  end
)

--- A negative power is the whole part of its fraction, which is 0 unless the base is 1 or -1.
local POWER_BY_SQUARING = [[
long$n power_long$n(long$n base, long$n exponent) {
  ulong$n result = (ulong$n)1, factor = as_ulong$n(base);
  for (ulong$n rest = abs(exponent); $remains; rest >>= 1) {
    result *= (rest & (ulong$n)1) != (ulong$n)0 ? factor : (ulong$n)1;
    factor *= factor;
  }
  return ((exponent < (long$n)0) & (abs(base) != (ulong$n)1)) ? (long$n)0 : as_long$n(result);
}]]

local LONG = DType.named.long

---@type luacl.Primitive
local INTEGER_POWER = {
  name = "power",
  arity = 2,
  takes = { LONG, LONG },
  gives = LONG,
  preamble = function(lanes)
    local remains = lanes > 1 and ("any(rest != (ulong%d)0)"):format(lanes) or "rest != 0"
    return { template(POWER_BY_SQUARING, { n = DType.suffix(lanes), remains = remains }) }
  end,
  render = function(lanes, names)
    return ("power_long%s(%s, %s)"):format(DType.suffix(lanes), names[1], names[2])
  end,
}

define("power", { arity = 2 }, function(f, base, exponent)
  if DType.floating(f.dtype) == f.dtype then
    return f.pow(base, exponent)
  end
  return f.convert(f.apply(INTEGER_POWER, base, exponent), f.dtype)
end)

return formulas
