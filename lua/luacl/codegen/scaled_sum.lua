--- Sums that neither overflow nor underflow on the way to a mean, for the kernels of eager code. Pure.
---
--- A work-item adds up its terms as they are. Only if its total comes out of range does it go over them
--- again, times a `scale`. It then multiplies the total by a `weight`, which keeps later passes in range.
--- Both are powers of two, and so round nothing. The last pass's `divisor` also undoes the weights.

local DType = require "luacl.graph.dtype"
local ir = require "luacl.codegen.ir"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"
local template = require "luacl.base.template"

--- The code of some operations, as a primitive has it. It may name the `RANGES` too.
---@class luacl.Scaling
---@field term string what an element `$a` adds to the total, at the scale `$b`
---@field rescale string the scale for a second try after the total `$a`, or 1; `$b` is the weight
---@field weigh string the partial result for the total `$a` of a second try at the scale `$b`; `$c` is the
--- weight
---@field join string the partial result of two work-items
---@field averages? boolean whether `join` also halves
---@field divide string the quotient of the partial result `$a` and the divisor `$b`
---@field finish? string the result for that quotient `$b`, and the value `$c` of the parameter `finish`

--- A scaled sum in one kernel.
---@class luacl.ScaledSum
---@field builder luacl.Builder
---@field ops table<string, luacl.Primitive>
---@field scale luacl.ir.Variable that of the total that is being added up
local Sum = {}
Sum.__index = Sum

local scaled_sum = {}

--- The values of the parameter `finish`.
scaled_sum.PARTIAL, scaled_sum.QUOTIENT, scaled_sum.ROOT = 0, 1, 2

--- A sum of squares between `low` and `high` has lost nothing, even where subnormals are flushed, and can be
--- added to others. Multiplying the elements by `up` or `down` brings any other sum within range.
local RANGES = {
  float = { low = "0x1p-80f", high = "0x1p100f", up = "0x1p92f", down = "0x1p-92f" },
  double = { low = "0x1p-900", high = "0x1p900", up = "0x1p600", down = "0x1p-600" },
}

---@type luacl.Scaling
scaled_sum.mean = {
  term = "$a * $b",
  rescale = "isfinite($a) ? ($T)1 : $b",
  weigh = "$b == ($T)1 ? $a * $c : $a",
  join = "$a * ($T)0.5f + $b * ($T)0.5f",
  averages = true,
  divide = "$a / $b",
}

local SQUARE = "($a * $b) * ($a * $b)"

--- A partial result is a sum of squares, or if that is out of range, minus its root.
---@param term string
---@return luacl.Scaling
local function sum_of_squares(term)
  return {
    term = term,
    rescale = "$a > ($T)$high ? ($T)$down : $a < ($T)$low ? ($T)$up : ($T)1",
    weigh = "$b == ($T)1 ? $a * $c : -sqrt($a * $c) / $b",
    join = "($a >= 0 && $b >= 0) || isnan($a + $b) ? $a + $b"
      .. " : -hypot($a < 0 ? $a : sqrt($a), $b < 0 ? $b : sqrt($b))",
    divide = "fabs($a) / ($a < ($T)0 ? sqrt($b) : $b)",
    finish = ("$c == ($T)%d ? ($a < ($T)0 ? $b : sqrt($b)) : $a < ($T)0 ? $b * $b : $b"):format(
      scaled_sum.ROOT
    ),
  }
end

scaled_sum.squares = sum_of_squares(SQUARE)
scaled_sum.partial_squares = sum_of_squares("$a < ($T)0 ? " .. SQUARE .. " : $a * $b * $b")

---@param scaling luacl.Scaling
---@param builder luacl.Builder
---@param dtype luacl.DType
---@return luacl.ScaledSum
function scaled_sum.new(scaling, builder, dtype)
  local ops = {}
  for name, code in pairs(scaling) do
    ops[name] = type(code) == "string"
      and { name = name, code = { float = (code:gsub("%$(%l%l+)", RANGES[dtype.name])) } }
  end
  return setmetatable({ builder = builder, ops = ops }, Sum)
end

--- What an element adds to the total.
---@param value luacl.ir.Operand
---@return luacl.ir.Operand
function Sum:term(value)
  return self.builder:apply(self.ops.term, value, self.scale)
end

--- Sets `total` to a partial result. `add_up` adds the terms to it.
---@param total luacl.ir.Variable
---@param add_up fun()
function Sum:accumulate(total, add_up)
  local builder, one = self.builder, ir.constant(total.dtype, 1)
  local weight = builder.printer:external(total.dtype, "weight")
  local is_scaled = builder:variable("is_scaled", ir.constant(ir.BOOL, 0))
  self.scale = builder:variable("scale", one, total.lanes)
  builder:loop(function()
    builder:assign(total, ir.constant(total.dtype, 0))
    add_up()
    builder:leave(is_scaled, function()
      builder:assign(total, builder:apply(self.ops.weigh, total, self.scale, weight))
    end)
    builder:assign(self.scale, builder:apply(self.ops.rescale, total, weight))
    -- Some drivers' `any` branches on each lane.
    local differs = builder:cast(builder:apply(primitives.ne, self.scale, one), DType.named.int)
    builder:leave(builder:eq(builder:fold_lanes(primitives.bor, differs), 0), function()
      builder:assign(total, builder:apply(primitives.mul, total, weight))
    end)
    builder:assign(is_scaled, ir.constant(ir.BOOL, 1))
  end)
end

--- Turns a partial result into the result, if the pass is the last.
---@param total luacl.ir.Variable
function Sum:finish(total)
  local builder, printer = self.builder, self.builder.printer
  local ending = printer:external(DType.named.int, "finish")
  builder:when(builder:lt(scaled_sum.PARTIAL, ending), function()
    local result = builder:apply(self.ops.divide, total, printer:external(total.dtype, "divisor"))
    builder:assign(
      total,
      self.ops.finish and builder:apply(self.ops.finish, total, result, builder:cast(ending, total.dtype))
        or result
    )
  end)
end

--- The parameters that such a kernel takes after its neutral value.
---@param dtype luacl.DType
---@return string
function scaled_sum.parameters(dtype)
  return template("$T weight, $T divisor, int finish", { T = dtype.computed })
end

return scaled_sum
