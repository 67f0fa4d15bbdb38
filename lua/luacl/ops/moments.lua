--- Means, variances and norms of floats, which are right whenever the result fits their type.

local fold = require "luacl.engine.reduce"
local move = require "luacl.engine.transfer"
local node = require "luacl.graph.node"
local ops = require "luacl.graph.primitives"
local record = require "luacl.engine.lazy"
local run = require "luacl.engine.eval"
local scaling = require "luacl.codegen.scaled_sum"

local moments = {}

---@return integer
local function zero()
  return 0
end

---@type luacl.Fold
local MEAN = { op = ops.add, neutral = zero, scaling = scaling.mean }

---@type luacl.Fold
local SQUARES = {
  op = ops.add,
  neutral = zero,
  scaling = scaling.squares,
  rest = { op = ops.add, neutral = zero, scaling = scaling.partial_squares },
}

--- What a scaled fold gives: the sum over `divisor`, or the root of that.
---@class luacl.Goal
---@field divisor number
---@field finish integer
---@field unweighted? boolean whether partial results fit without weights, as they cannot exceed the result

--- The arguments for each pass of a fold towards `goal`.
---@param rules luacl.Scaling
---@param goal luacl.Goal
---@return luacl.PassArguments
local function arguments_for(rules, goal)
  local divisor = goal.divisor
  return function(terms, items, is_last)
    local weight = 1
    if not goal.unweighted then
      while weight * terms > 1 do
        weight = weight / 2
      end
      divisor = divisor * weight / items
      weight = rules.averages and weight or weight / items
    end
    return weight, divisor, is_last and goal.finish or scaling.PARTIAL
  end
end

---@param at luacl.Home
---@param how luacl.Fold
---@param root luacl.Node
---@param axis? integer
---@param goal luacl.Goal
---@return luacl.View
local function fold_to(at, how, root, axis, goal)
  local result = fold.run(at, how, root, axis, arguments_for(how.scaling, goal))
  -- No pass has divided an empty sum, which gives NaN for a divisor of 0.
  return root.shape.size > 0 and result or record.apply("mean", ops.div, { result, goal.divisor })
end

---@param root luacl.Node
---@param axis? integer
---@return integer
local function count(root, axis)
  return axis and root.shape[axis] or root.shape.size
end

---@param at luacl.Home
---@param root luacl.Node of float or double
---@param axis? integer
---@return luacl.View
function moments.mean(at, root, axis)
  return fold_to(at, MEAN, root, axis, { divisor = count(root, axis), finish = scaling.QUOTIENT })
end

---@param at luacl.Home
---@param root luacl.Node of float or double
---@param axis? integer
---@return luacl.View
function moments.norm(at, root, axis)
  return fold_to(at, SQUARES, root, axis, { divisor = 1, finish = scaling.ROOT, unweighted = true })
end

--- Beyond this, the square of a mean's rounding error could overflow, even among equal elements. So such
--- elements are measured from one of them, their origin. All are halved, so that no difference overflows.
local LARGE = { float = 2 ^ 64, double = 2 ^ 512 }

---@param name string
---@param code string
---@return luacl.Op
local function define(name, code)
  return { name = name, arity = 2, code = { float = code } }
end

---@param large string `LARGE` in OpenCL C
---@return { offset: luacl.Op, centre: luacl.Op } of an element, and of the mean offset, from the origin `$b`
local function centring(large)
  local origin = ("(fabs($b) > ($T)%s ? $b * ($T)0.5f : ($T)0)"):format(large)
  return {
    offset = define("offset", "$a * ($T)0.5f - " .. origin),
    centre = define("centre", "$a + " .. origin),
  }
end

local CENTRINGS = { float = centring "0x1p64f", double = centring "0x1p512" }
local DEVIATION = define("deviation", "$a * ($T)0.5f - $b")

--- For this many elements, storing their centres costs less than working them out for each.
local MANY = 2 ^ 16

--- Corrects the rounding of a whole `mean`, whose value has been read, if its error could overflow when
--- squared. The mean of equal elements is then exact.
---@param at luacl.Home
---@param root luacl.Node
---@param mean number
---@return number
function moments.refine(at, root, mean)
  local of, size = root.element, math.abs(mean)
  if not (size > LARGE[of.name] and size < math.huge) then
    return mean
  end
  local offsets = record.step(at, CENTRINGS[of.name].offset, of, root.shape, root, node.constant(of, mean))
  return move.element(record.apply("mean", ops.fma, { moments.mean(at, offsets), 2, mean }), 0)
end

--- The elements less their mean, and the factor by which that is too small.
---@param at luacl.Home
---@param root luacl.Node
---@param axis? integer
---@param fills_range boolean false for converted elements, which are far from their new type's limits
---@return luacl.Node
---@return integer
local function deviations(at, root, axis, fills_range)
  local of, counts = root.element, root.shape
  if not fills_range or counts.size == 0 then
    return record.step(at, ops.sub, of, counts, root, record.node(moments.mean(at, root, axis))), 1
  end
  local steps, first = CENTRINGS[of.name], fold.first(at, root, axis)
  local mean = moments.mean(at, record.step(at, steps.offset, of, counts, root, first), axis)
  local centre = record.step(at, steps.centre, of, first.shape, record.node(mean), first)
  if counts.size >= MANY then
    run.node(at, centre)
  end
  return record.step(at, DEVIATION, of, counts, root, centre), 2
end

--- The variance or its root. It takes two passes, since a sum of squares less a squared mean loses every
--- digit when the mean is large.
---@param at luacl.Home
---@param root luacl.Node of float or double
---@param axis? integer
---@param options { ddof: number, root: boolean, fills_range: boolean }
---@return luacl.View
function moments.spread(at, root, axis, options)
  local centred, factor = deviations(at, root, axis, options.fills_range)
  local divisor = math.max(count(root, axis) - options.ddof, 0) / factor ^ 2
  local finish = options.root and scaling.ROOT or scaling.QUOTIENT
  return fold_to(at, SQUARES, centred, axis, { divisor = divisor, finish = finish })
end

return moments
