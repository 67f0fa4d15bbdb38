--- Elementary functions of floats that a CPU does not take as its driver gives them. Pure.
---
--- PoCL's `erf`, `log2`, `pow` and `tanh` take two to ten times as long as these, which are within two units
--- in the last place. Scalars use them too, so that no result depends on where its element lies in a row.
--- Its `sin`, `cos` and `tan` need a guard, but only for vectors.

local DType = require "luacl.graph.dtype"
local lanewise = require "luacl.codegen.ir.print.lanewise"
local merge = require "luacl.base.merge"
local primitives = require "luacl.graph.primitives"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

local elementary = {}

--- A polynomial by Horner's rule. Those below are minimax fits for the range on which each is used.
---@param variable string
---@param coefficients string from the constant term up
---@return string
local function polynomial(variable, coefficients)
  local first, rest = coefficients:match "^(%S+) ?(.*)$"
  return rest == "" and first .. "f"
    or ("(%sf + %s * %s)"):format(first, variable, polynomial(variable, rest))
end

---@class luacl.print.Elementary
---@field body string statements in terms of `a` and `b`, of the type `$T`
---@field holes? table<string, string>
---@field needs_double? boolean
---@field needs_lanes? boolean

--- If one lane is so large, PoCL reduces all of them in a way that is wrong for small ones.
---@type luacl.print.Elementary
local PERIODIC = {
  needs_lanes = true,
  body = [[
const int$n is_large = fabs(a) >= 0x1p23f;
const $T small = $builtin(select(a, ($T)0, is_large));
return $any(is_large) ? select(small, $builtin(a), is_large) : small;]],
}

---@type table<luacl.Primitive, luacl.print.Elementary>
local FUNCTIONS = { [primitives.sin] = PERIODIC, [primitives.cos] = PERIODIC, [primitives.tan] = PERIODIC }

-- From 1 on, the fit is to the logarithm of 1 - erf. From 4 on, that is too small to show.
FUNCTIONS[primitives.erf] = {
  body = [[
#pragma OPENCL FP_CONTRACT ON
const $T x = fabs(a), square = x * x, past = x > 4.0f ? ($T)3 : x - 1.0f;
const $T near = x + x * $near;
const $T far = 1.0f - exp($far);
return copysign(x < 1.0f ? near : far, a);]],
  holes = {
    near = polynomial(
      "square",
      "0.12837917 -0.37612626 0.11283579 -0.026853347 0.005187162 -0.0007997853 7.806903e-05"
    ),
    far = polynomial("past", "-1.8496056 -2.63896 -0.8432181 -0.04104715 0.009046319 -0.0011569681"),
  },
}

FUNCTIONS[primitives.tanh] = {
  body = [[
#pragma OPENCL FP_CONTRACT ON
const $T x = fabs(a), square = x * x;
const $T near = x + x * square * $near;
const $T far = 1.0f - 2.0f / (exp(x + x) + 1.0f);
return copysign(x < 0.625f ? near : far, a);]],
  holes = { near = polynomial("square", "-0.33333284 0.13331485 -0.05374299 0.02064901 -0.005715355") },
}

-- `a` is 2^exponent * (1 + m), where 1 + m is within a factor of sqrt(2) of 1. So a power of two is exact.
FUNCTIONS[primitives.log2] = {
  body = [[
#pragma OPENCL FP_CONTRACT ON
const int$n is_subnormal = a < FLT_MIN;
const int$n bits = as_int$n(fabs(is_subnormal ? a * 0x1p23f : a));
const int$n exponent = (bits - as_int(M_SQRT1_2_F)) >> 23;
const $T m = as_$T(as_uint$n(bits) - (as_uint$n(exponent) << 23)) - 1.0f;
const $T fraction = m + m * $fraction;
const $T usual = convert_$T(is_subnormal ? exponent - 23 : exponent) + fraction;
return a == 0.0f ? ($T)-INFINITY : a < 0.0f ? ($T)NAN : a < INFINITY ? usual : a;]],
  holes = {
    fraction = polynomial(
      "m",
      "0.44269505 -0.7213475 0.4808965 -0.36068258 0.2886188 -0.23995215 0.20415677 -0.18825443 0.18686533"
        .. " -0.11639452"
    ),
  },
}

-- Doubles leave so many digits to spare that a power which a float can hold comes out exactly.
FUNCTIONS[primitives.pow] = {
  needs_double = true,
  body = [[
const $T magnitude = convert_$T(exp(convert_double$n(b) * log(convert_double$n(fabs(a)))));
const int$n is_whole = b == rint(b), is_odd = is_whole & (0.5f * b != rint(0.5f * b));
const int$n is_one = (b == 0.0f) | (a == 1.0f) | ((a == -1.0f) & isinf(b));
const int$n is_complex = (a < 0.0f) & (a > -INFINITY) & !is_whole;
return is_one ? ($T)1 : is_complex ? ($T)NAN : is_odd ? copysign(magnitude, a) : magnitude;]],
}

--- Whether `elementary.define` has a function for an operation on floats.
---@param op luacl.Primitive
---@param lanes integer
---@param target luacl.Target
---@return boolean
function elementary.has(op, lanes, target)
  local own = target.kind == "cpu" and FUNCTIONS[op]
  return own and (lanes > 1 or not own.needs_lanes) and (target.has_double or not own.needs_double) or false
end

--- Defines that function, and gives its name.
---@param printer luacl.Printer
---@param op luacl.Primitive
---@param lanes integer
---@return string
function elementary.define(printer, op, lanes)
  local own, name, n = FUNCTIONS[op], ("%s_of%d"):format(op.name, lanes), render.suffix(lanes)
  printer:helper(name, function()
    local holes = merge({ n = n, T = "float" .. n, name = name, builtin = op.name }, own.holes or {})
    holes.any = own.needs_lanes and lanewise.test(printer, "any", lanes) or nil
    if own.needs_double then
      printer:use(DType.named.double)
    end
    local signature = op.arity == 1 and "$T $name($T a)" or "$T $name($T a, $T b)"
    return template(signature, holes), template(own.body, holes)
  end)
  return name
end

return elementary
