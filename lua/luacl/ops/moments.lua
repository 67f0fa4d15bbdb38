--- Means, variances and norms of floats, which neither overflow nor underflow on the way to a result that
--- fits.

local DType = require "luacl.graph.dtype"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local eval = require "luacl.engine.eval"
local lazy = require "luacl.engine.lazy"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"
local reduce = require "luacl.engine.reduce"
local reducers = require "luacl.graph.reducers"
local scaled_sum = require "luacl.codegen.scaled_sum"
local tracing = require "luacl.engine.tracing"
local transfer = require "luacl.engine.transfer"

local moments = {}

local zero = reducers.sum.neutral

---@type luacl.Reducer
local MEAN = { op = primitives.add, neutral = zero, scaling = scaled_sum.mean }

---@type luacl.Reducer
local SQUARES = {
  op = primitives.add,
  neutral = zero,
  scaling = scaled_sum.squares,
  rest = { op = primitives.add, neutral = zero, scaling = scaled_sum.partial_squares },
}

--- What a scaled sum gives: the sum over `divisor`, or the root of that.
---@class luacl.SumEnding
---@field divisor number
---@field finish integer
---@field unweighted? boolean whether partial results fit without weights, as they cannot exceed the result

--- The scaling of each pass of a sum.
---@param scaling luacl.Scaling
---@param ending luacl.SumEnding
---@return luacl.PassScaling
local function scaling_for(scaling, ending)
  local divisor = ending.divisor
  return function(terms, items, is_last)
    local weight = 1
    if not ending.unweighted then
      while weight * terms > 1 do
        weight = weight / 2
      end
      divisor = divisor * weight / items
      weight = scaling.averages and weight or weight / items
    end
    return weight, divisor, is_last and ending.finish or scaled_sum.PARTIAL
  end
end

---@param stream luacl.Stream
---@param reducer luacl.Reducer
---@param root luacl.Node
---@param axis? luacl.Axes
---@param ending luacl.SumEnding
---@return luacl.View
local function sum(stream, reducer, root, axis, ending)
  if stream.trace and root.shape.size > 0 then
    local how =
      { divisor = ending.divisor, squares = reducer == SQUARES, is_root = ending.finish == scaled_sum.ROOT }
    return stream.trace:scaled_sum(root, axis, how)
  end
  local result = reduce.run(stream, reducer, root, axis, scaling_for(reducer.scaling, ending))
  -- No pass has divided an empty sum, which gives NaN for a divisor of 0.
  return root.shape.size > 0 and result or lazy.apply("mean", primitives.div, { result, ending.divisor })
end

---@param stream luacl.Stream
---@param root luacl.Node of float or double
---@param axis? luacl.Axes
---@return luacl.View
function moments.mean(stream, root, axis)
  return sum(
    stream,
    MEAN,
    root,
    axis,
    { divisor = Shape.count(root.shape, axis), finish = scaled_sum.QUOTIENT }
  )
end

---@param stream luacl.Stream
---@param root luacl.Node of float or double
---@param axis? luacl.Axes
---@return luacl.View
function moments.norm(stream, root, axis)
  return sum(stream, SQUARES, root, axis, { divisor = 1, finish = scaled_sum.ROOT, unweighted = true })
end

---@param name string
---@param code string
---@return luacl.Primitive
local function define(name, code)
  return { name = name, arity = 2, code = { float = code } }
end

--- Beyond `large`, the square of a mean's rounding error could overflow, even among equal elements. So such
--- elements are measured from one of them, their origin `$b`. All are halved, so that no difference
--- overflows. `offset` is that of an element from the origin, and `centre` what a mean offset stands for.
---@type table<luacl.DType, { large: number, offset: luacl.Primitive, centre: luacl.Primitive }>
local CENTRINGS = {}

for name, dtype in pairs(DType.named) do
  if dtype.kind == "float" then
    local exponent, suffix = dtype.max_exponent / 2, name == "double" and "" or "f"
    local origin = ("(fabs($b) > ($T)0x1p%d%s ? $b * ($T)0.5f : ($T)0)"):format(exponent, suffix)
    CENTRINGS[dtype] = {
      large = 2 ^ exponent,
      offset = define("offset", "$a * ($T)0.5f - " .. origin),
      centre = define("centre", "$a + " .. origin),
    }
  end
end

local DEVIATION = define("deviation", "$a * ($T)0.5f - $b")

--- For this many elements, storing their centres costs less than working them out for each.
local MANY = 2 ^ 16

--- Corrects the rounding of a whole `mean`, whose value has been read, if its error could overflow when
--- squared. The mean of equal elements is then exact.
---@param stream luacl.Stream
---@param root luacl.Node
---@param mean number
---@return number
function moments.refine(stream, root, mean)
  local dtype, magnitude = root.dtype, math.abs(mean)
  if not (magnitude > CENTRINGS[dtype].large and magnitude < math.huge) then
    return mean
  end
  local offsets =
    lazy.step(stream, CENTRINGS[dtype].offset, dtype, root.shape, root, Node.constant(dtype, mean))
  return transfer.read_element(
    lazy.apply("mean", primitives.fma, { moments.mean(stream, offsets), 2, mean }),
    0
  )
end

--- The elements less their mean, and the factor by which that is too small.
---@param stream luacl.Stream
---@param root luacl.Node
---@param axis? luacl.Axes
---@param fills_range boolean false for converted elements, which are far from their new type's limits
---@return luacl.Node
---@return integer
local function deviations(stream, root, axis, fills_range)
  local dtype, shape = root.dtype, root.shape
  if not fills_range or shape.size == 0 then
    return lazy.step(stream, primitives.sub, dtype, shape, root, lazy.node(moments.mean(stream, root, axis))),
      1
  end
  local ops, first = CENTRINGS[dtype], reduce.first(stream, root, axis)
  local mean = moments.mean(stream, lazy.step(stream, ops.offset, dtype, shape, root, first), axis)
  local centre = lazy.step(stream, ops.centre, dtype, first.shape, lazy.node(mean), first)
  if shape.size >= MANY and centre.op then
    eval.node(stream, centre)
  end
  return lazy.step(stream, DEVIATION, dtype, shape, root, centre), 2
end

--- The variance or its root. It takes two passes, since a sum of squares less a squared mean loses every
--- digit when the mean is large.
---@param stream luacl.Stream
---@param root luacl.Node of float or double
---@param axis? luacl.Axes
---@param options { ddof: number, root: boolean, fills_range: boolean }
---@return luacl.View
function moments.variance(stream, root, axis, options)
  local centred, factor = deviations(stream, root, axis, options.fills_range)
  local divisor = math.max(Shape.count(root.shape, axis) - options.ddof, 0) / factor ^ 2
  local finish = options.root and scaled_sum.ROOT or scaled_sum.QUOTIENT
  return sum(stream, SQUARES, centred, axis, { divisor = divisor, finish = finish })
end

for _, name in ipairs { "mean", "norm", "variance" } do
  moments[name] = tracing.differentiable(name, moments[name])
end

return moments
