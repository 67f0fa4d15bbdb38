--- The sums under means, variances and norms, which neither overflow nor underflow on the way to a result
--- that fits. Pure.
---
--- A fused kernel cannot go over its elements again, as an eager one does. So it adds them up at several
--- scales in the same loop, and then takes the total that stayed in range.

local compose = require "luacl.compiler.graph.compose"
local reductions = require "luacl.compiler.graph.reductions"

local moments = {}

local SUM = reductions.SUM

--- A sum of squares below `low` is taken from elements times `up`, and an infinite one from those above
--- `large` over `up`. The others would only underflow, which is slow on a CPU.
local RANGES = {
  float = { low = 2 ^ -80, large = 2 ^ 29, up = 2 ^ 92 },
  double = { low = 2 ^ -900, large = 2 ^ 100, up = 2 ^ 600 },
}

--- The sum of a view's elements, or of their squares, over `divisor`.
---@param graph luacl.Graph
---@param ref luacl.Ref
---@param axis? luacl.Axes
---@param divisor number
---@param squares boolean
---@return luacl.Ref
function moments.quotient(graph, ref, axis, divisor, squares)
  local function apply(...)
    return compose.apply(graph, ...)
  end
  local weight = 1
  while weight * divisor > 1 do
    weight = weight / 2
  end
  local plain = reductions.record(graph, SUM, { ref, squares and ref or nil }, axis)
  local scaled = reductions.record(graph, SUM, { apply("mul", ref, weight), squares and ref or nil }, axis)
  return apply(
    "where",
    apply("isfinite", plain),
    apply("div", plain, divisor),
    apply("div", scaled, divisor * weight)
  )
end

--- The root of the sum of the squares over `divisor`.
---@param graph luacl.Graph
---@param ref luacl.Ref
---@param axis? luacl.Axes
---@param divisor number
---@return luacl.Ref
function moments.root(graph, ref, axis, divisor)
  local function apply(...)
    return compose.apply(graph, ...)
  end
  local function squares(terms)
    return reductions.record(graph, SUM, { terms, terms }, axis)
  end
  local function root(total, scale)
    return apply("mul", apply("div", apply("sqrt", total), math.sqrt(divisor)), scale)
  end
  local range = RANGES[ref.dtype.name]
  local plain, tiny = squares(ref), squares(apply("mul", ref, range.up))
  local large = apply("where", apply("gt", apply("fabs", ref), range.large), ref, 0)
  local huge = squares(apply("mul", large, 1 / range.up))
  local usual = apply("sqrt", apply("div", plain, divisor))
  usual = apply("where", apply("lt", plain, range.low), root(tiny, 1 / range.up), usual)
  return apply("where", apply("isinf", plain), root(huge, range.up), usual)
end

return moments
