--- The elementwise operations, as data: how each is typed, and its OpenCL C.
---
--- Code must hold for scalars and vectors alike. Its holes are the operands `$a`, `$b` and `$c`, their
--- type `$T`, the unsigned type of that size `$U`, the one that integers wrap in `$W`, `int` of as many
--- lanes `$I` and the size in `$bits`. On complex numbers, an operation is a formula of
--- luacl.graph.complex instead.

local pairs = require "luacl.base.pairs"

---@class luacl.Primitive
---@field name string
---@field arity integer
---@field floats? boolean whether it computes integers as floats
---@field gives_bool? boolean its code is then a comparison
---@field gives_real? boolean whether complex operands give the type of their parts
---@field gives_complex? boolean
---@field exponent? number for a power of complex numbers, the whole one that it always takes
---@field selects? boolean whether the first operand is a condition, which takes no part in the typing
---@field takes? luacl.DType[] the type of each operand, where they do not meet in one
---@field gives? luacl.DType the type of the result, with `takes`; a call's widest
---@field code? table<string, string> by kind of dtype; a conversion has none
---@field render? fun(lanes: integer, names: string[], access?: luacl.Access): string in place of `code`;
--- `access` is that of the first operand, if it is a position
---@field takes_pairs? boolean whether `render` takes and gives a complex number as a vector of two
---@field lane_bytes? integer it needs as many lanes as elements of this size get, even beside wider ones
---@field preamble? fun(lanes: integer): string[] the functions that its code calls
---@field plain? table<string, boolean> the kinds of dtype that it takes and gives unconverted
---@field program? luacl.ir.Program the function of elements that it calls, on its inputs and parameters
---@field dtypes? luacl.DType[] the types in which that computes
---@field vectorized? table<string, luacl.ir.Program|false> that function for each width of vector so far
---@field checks? boolean whether that has checks
---@field impure? boolean whether it does more than compute and check, as by using memory
---@field weight? integer how many nodes that call counts as
---@field costly? boolean whether that call takes much longer than storing its results
---@field gathers? luacl.Access for a gather, the best that its loads can have
---@field clamps? boolean for a gather, whether it forces its indices into range
---@field site? luacl.ir.Site for a check in a compiled function, what it reports
---@field picks? integer which result it takes of a call that has several

---@type table<string, luacl.Primitive>
local primitives = {}

---@param name string
---@param arity integer
---@param code table<string, string> by kind; `integer` serves `int` and `uint`, and `any` serves all
---@param traits? table<string, boolean>
local function define(name, arity, code, traits)
  traits = traits or {}
  local op = {
    name = name,
    arity = arity,
    floats = traits.floats,
    gives_bool = traits.gives_bool,
    selects = traits.selects,
    code = {},
    plain = {},
  }
  for _, kind in ipairs { "bool", "int", "uint", "float" } do
    op.code[kind] = code[kind] or (kind == "int" or kind == "uint") and code.integer or code.any
  end
  for kind in pairs(op.gives_bool and {} or op.code) do
    op.plain[kind] = kind == "float" or not op.floats
  end
  primitives[name] = op
end

--- Signed overflow is undefined in C, so integers are computed unsigned.
---@param operator string
---@return string
local function wrapping(operator)
  return "convert_$T(convert_$W($a) " .. operator .. " convert_$W($b))"
end

define("add", 2, { float = "$a + $b", integer = wrapping "+", bool = "$a | $b" })
define("sub", 2, { float = "$a - $b", integer = wrapping "-" })
define("mul", 2, { float = "$a * $b", integer = wrapping "*", bool = "$a & $b" })
define("neg", 1, { float = "-$a", integer = "convert_$T(-convert_$W($a))" })
define("div", 2, { float = "$a / $b" }, { floats = true })
define("pow", 2, { float = "pow($a, $b)" }, { floats = true })

-- Dividing by 0, or the least integer by -1, stops a CPU. So those divide by 1 instead.
local SIGNED_DIVISOR = "((($b == ($T)0) | ($b == ($T)-1)) ? ($T)1 : $b)"
local UNSIGNED_DIVISOR = "($b == ($T)0 ? ($T)1 : $b)"
local REMAINDER = "($T)($a % " .. SIGNED_DIVISOR .. ")"
local ROUNDED_UP = "((" .. REMAINDER .. " != ($T)0) & (($T)($a ^ $b) < ($T)0))"

define("idiv", 2, {
  float = "floor($a / $b)",
  uint = "$b == ($T)0 ? ($T)0 : ($T)($a / " .. UNSIGNED_DIVISOR .. ")",
  int = "$b == ($T)0 ? ($T)0 : $b == ($T)-1 ? convert_$T(-convert_$W($a)) : "
    .. ("($T)($a / %s - (%s ? ($T)1 : ($T)0))"):format(SIGNED_DIVISOR, ROUNDED_UP),
})
define("mod", 2, {
  float = "((fmod($a, $b) != ($T)0) & ((fmod($a, $b) < ($T)0) != ($b < ($T)0)))"
    .. " ? fmod($a, $b) + $b : fmod($a, $b)",
  uint = "$a % " .. UNSIGNED_DIVISOR,
  int = REMAINDER .. " + (" .. ROUNDED_UP .. " ? $b : ($T)0)",
})

define("band", 2, { integer = "$a & $b", bool = "$a & $b" })
define("bor", 2, { integer = "$a | $b", bool = "$a | $b" })
define("bxor", 2, { integer = "$a ^ $b", bool = "$a ^ $b" })
define("bnot", 1, { integer = "~$a", bool = "$a ^ ($T)1" })

--- As in Lua, a shift is logical, a long one gives 0, and a negative one goes the other way.
---@param usual string
---@param reverse string
---@return table<string, string>
local function shift(usual, reverse)
  local function by(operator)
    return "convert_$T(convert_$W(convert_$U($a)) " .. operator .. " convert_$W(abs($b)))"
  end
  local format = "abs($b) >= ($U)$bits ? ($T)0 : $b < ($T)0 ? %s : %s"
  return { integer = format:format(by(reverse), by(usual)) }
end

define("shl", 2, shift("<<", ">>"))
define("shr", 2, shift(">>", "<<"))
-- This one keeps the sign. As in NumPy, a negative count is a long one.
define("bitwise_right_shift", 2, {
  int = "$a >> convert_$T(min(convert_$U($b), ($U)($bits - 1)))",
  uint = "$b >= ($T)$bits ? ($T)0 : ($T)($a >> $b)",
})
define("popcount", 1, { integer = "popcount($a)" })
define("clz", 1, { integer = "clz($a)" })

for name, operator in pairs { lt = "<", le = "<=", gt = ">", ge = ">=", eq = "==", ne = "!=" } do
  define(name, 2, { any = "$a " .. operator .. " $b" }, { gives_bool = true })
end
for _, name in ipairs { "isnan", "isinf", "isfinite", "signbit" } do
  define(name, 1, { float = name .. "($a)" }, { floats = true, gives_bool = true })
end

define("where", 3, { any = "convert_$U($a) != ($U)0 ? $b : $c" }, { selects = true })
define("minimum", 2, { float = "(($a < $b) | isnan($a)) ? $a : $b", any = "min($a, $b)" })
define("maximum", 2, { float = "(($a > $b) | isnan($a)) ? $a : $b", any = "max($a, $b)" })

define("abs", 1, { float = "fabs($a)", int = "convert_$T(abs($a))", any = "$a" })
define(
  "sign",
  1,
  { float = "isnan($a) ? $a : sign($a)", int = "clamp($a, ($T)-1, ($T)1)", any = "min($a, ($T)1)" }
)
for _, name in ipairs { "floor", "ceil", "trunc", "round", "rint" } do
  define(name, 1, { float = name .. "($a)", any = "$a" })
end

-- NVIDIA's own has only a float's precision, also for doubles.
local RAMP = "clamp(($c - $a) / ($b - $a), ($T)0, ($T)1)"
define(
  "smoothstep",
  3,
  { float = ("%s * %s * (($T)3 - ($T)2 * %s)"):format(RAMP, RAMP, RAMP) },
  { floats = true }
)

define("sigmoid", 1, { float = "($T)1 / (($T)1 + exp(-$a))" }, { floats = true })
-- Two equal infinities have no difference.
local GAP = "($a == $b ? ($T)0 : fabs($a - $b))"
define("logaddexp", 2, { float = "fmax($a, $b) + log1p(exp(-" .. GAP .. "))" }, { floats = true })
-- Past this exponent, every double overflows or underflows.
local EXPONENT = "convert_$I(clamp($b, ($T)-2200, ($T)2200))"
define("ldexp", 2, { float = "isnan($b) ? $b : ldexp($a, " .. EXPONENT .. ")" }, { floats = true })

local MATH = {
  [[sqrt rsqrt cbrt exp exp2 exp10 expm1 log log2 log10 log1p logb sin cos tan sinpi cospi tanpi asin acos
    atan asinpi acospi atanpi sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma degrees radians fabs]],
  "atan2 atan2pi hypot fmod remainder copysign fdim fmin fmax nextafter powr step",
  "fma mix",
}
for arity, names in ipairs(MATH) do
  for name in names:gmatch "%S+" do
    define(
      name,
      arity,
      { float = name .. "(" .. ("$a, $b, $c"):sub(1, 4 * arity - 2) .. ")" },
      { floats = true }
    )
  end
end

define("real", 1, { any = "$a" })
define("imag", 1, { any = "($T)0" })
define("conj", 1, { any = "$a" })
define("angle", 1, { float = "atan2(($T)0, $a)" }, { floats = true })

local FORMULA = "a formula"
define("complex", 2, { float = FORMULA }, { floats = true })
primitives.complex.gives_complex, primitives.complex.plain = true, {}

for name in ("real imag abs angle"):gmatch "%S+" do
  primitives[name].gives_real = true
end

local COMPLEX = [[add sub mul div neg pow eq ne where isnan isinf isfinite real imag conj abs angle sign round
  rint sqrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh]]
for name in COMPLEX:gmatch "%S+" do
  local op = primitives[name]
  op.code.complex = FORMULA
  op.plain.complex = not (op.gives_bool or op.gives_real)
end

return primitives
