--- The gradients of reductions.

local Shape = require "luacl.graph.shape"
local apply = require "luacl.grad.rules.apply"
local chain = require "luacl.grad.rules.elementwise"
local check = require "luacl.base.check"
local conjugate = require "luacl.ops.conjugate"
local each = require "luacl.grad.rules.each"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local pairs = require "luacl.base.pairs"
local reduce = require "luacl.engine.reduce"

---@class luacl.Tape
local Tape = require "luacl.grad.tape"

local CALLER, KEEP = "cl.grad", { keep = true }
---@type fun(view: luacl.View): any
local wrap = handle.wrap

--- For each element, the product of the others that are reduced with it. Unlike a quotient, it holds beside
--- zeros.
---@param x any
---@param axes? luacl.Axes
---@return any
local function product_of_others(x, axes)
  local reduced, last = Shape.list_axes(x.shape, axes), {}
  for i = 1, #reduced do
    last[i] = i - #reduced - 1
  end
  local moved = x:moveaxis(reduced, last)
  local rows = moved:reshape(-1, Shape.count(handle.view(CALLER, x).shape, axes))
  local function before(values)
    return values:cumulative_prod(2, { include_initial = true })[{ {}, { 1, -2 } }]
  end
  return (before(rows) * before(rows:flip(2)):flip(2)):reshape(moved.shape):moveaxis(last, reduced)
end

--- Equal extremes share the gradient.
---@param g any
---@param y any
---@param x any
---@param axes? luacl.Axes
---@return any
local function of_extreme(g, y, x, axes)
  local is_extreme = x:eq(y):bor(x:isnan())
  return is_extreme:where(g / is_extreme:astype(x.type):sum(axes, KEEP), 0)
end

--- By the name of the primitive that reduces.
---@type table<string, fun(g: any, y: any, x: any, axes: luacl.Axes?): any>
local RULES = { minimum = of_extreme, maximum = of_extreme }

function RULES.add(g, _, x)
  return g:broadcast_to(x.shape)
end

function RULES.mul(g, _, x, axes)
  return g * conjugate(product_of_others(x, axes))
end

---@param reducer luacl.Reducer
---@param root luacl.Node
---@param axes? luacl.Axes
---@param finds_index? boolean
---@return luacl.View
function Tape:reduce(reducer, root, axes, finds_index)
  local rule = RULES[reducer.op.name]
  return self:apply(
    { root },
    function(x)
      if finds_index then
        local array = wrap(x)
        return handle.view(
          CALLER,
          array[reducer.op.name == "maximum" and "argmax" or "argmin"](array, axes, KEEP)
        )
      end
      -- The rule looks for the very bits of the extreme, which an expression need not give twice.
      x = rule == of_extreme and self:is_active(root) and handle.view(CALLER, wrap(x):eval()) or x
      return reduce.run(self.lower, reducer, lazy.node(x), axes)
    end,
    each(function(g, y, x)
      return rule(g, y, x, axes)
    end)
  )
end

---@type table<string, luacl.Interception>
local interceptions = {}

--- Makes the interception of one of `luacl.ops.moments`.
---@param rule fun(g: any, y: any, x: any, axes: luacl.Axes?, options: any): any
---@return luacl.Interception
local function moment(rule)
  return function(tape, operation, _, root, axes, options)
    return tape:apply(
      { root },
      function(x)
        return operation(tape.lower, lazy.node(x), axes, options)
      end,
      each(function(g, y, x)
        return rule(g, y, x, axes, options)
      end)
    )
  end
end

--- `g / y`, but 0 where `y` is, at the tip of a norm's cone.
---@param g any
---@param y any
---@return any
local function over_root(g, y)
  return y:eq(0):where(0, g / y)
end

interceptions.mean = moment(function(g, _, x, axes)
  return (g / Shape.count(handle.view(CALLER, x).shape, axes)):broadcast_to(x.shape)
end)

interceptions.norm = moment(function(g, y, x)
  return x * over_root(g, y)
end)

interceptions.variance = moment(function(g, y, x, axes, options)
  local count = math.max(Shape.count(handle.view(CALLER, x).shape, axes) - options.ddof, 0)
  return (x - x:mean(axes, KEEP)) * ((options.root and over_root(g, y) or 2 * g) / count)
end)

--- These need only their result, where their steps would keep three Arrays of its size.
---@type table<string, fun(g: any, y: any, axes: integer[]): any>
local SOFTMAXES = {}

function SOFTMAXES.softmax(g, y, axes)
  return chain(y, g - chain(g, y):sum(axes, KEEP))
end

function SOFTMAXES.log_softmax(g, y, axes)
  return g - chain(g:sum(axes, KEEP), y:exp())
end

for name, rule in pairs(SOFTMAXES) do
  interceptions[name] = function(tape, operation, x, axes)
    return apply(
      tape,
      { x },
      function(lower)
        return operation(lower, axes)
      end,
      each(function(g, y)
        return rule(g, y, axes)
      end)
    )
  end
end

--- Edges that come from the values depend on them, and are computed on the host.
function interceptions.histogram(tape, operation, array, ...)
  local counts, edges = operation(array, ...)
  local _, options = check.shift_options(...)
  if tape:is_active(handle.view(CALLER, array)) and not (options and options.min and options.max) then
    tape:note_opaque(assert(tape:cell_of(handle.view(CALLER, edges))), "an edge of array:histogram")
  end
  return counts, edges
end

return interceptions
