--- The reductions, each of which is both a function and a method.

local check = require "luacl.base.check"
local element = require "luacl.graph.dtype"
local exact = require "luacl.graph.exact"
local fold = require "luacl.engine.reduce"
local moments = require "luacl.ops.moments"
local move = require "luacl.engine.transfer"
local object = require "luacl.engine.handle"
local ops = require "luacl.graph.primitives"
local record = require "luacl.engine.lazy"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local view = require "luacl.engine.view"

local named = element.named

---@type table<string, luacl.Fold>
local FOLDS = {
  sum = {
    op = ops.add,
    neutral = function()
      return 0
    end,
  },
  prod = {
    op = ops.mul,
    neutral = function()
      return 1
    end,
  },
  min = {
    op = ops.minimum,
    neutral = function(of)
      return of.kind == "float" and math.huge or exact.LIMITS[of.name][2]
    end,
  },
  max = {
    op = ops.maximum,
    neutral = function(of)
      return of.kind == "float" and -math.huge or exact.LIMITS[of.name][1]
    end,
  },
}

--- One reduction under way. Results keep their axis, so that they broadcast against the source.
---@class luacl.Reduction
---@field what string
---@field source luacl.View
---@field axis? integer
---@field count integer the elements in each result
---@field options table<string, any>

---@param job luacl.Reduction
---@param name string
---@param ... luacl.Operand
---@return luacl.View
local function apply(job, name, ...)
  return record.apply(job.what, ops[name], { ... })
end

---@param job luacl.Reduction
---@param name string
---@param source luacl.View
---@param of luacl.Element
---@return luacl.View
local function run_fold(job, name, source, of)
  local at = source.home
  local result = fold.run(at, FOLDS[name], record.operand(job.what, at, source, of), job.axis)
  return job.axis and result or view.of(result, shape.unchecked { 1 }, 0, { 1 })
end

--- The type in which a type's elements are summed.
---@param of luacl.Element
---@return luacl.Element
local function wide(of)
  return of.kind == "uint" and named.ulong or of.kind ~= "float" and named.long or named[of.computed]
end

--- The source as floats that are exact enough for statistics.
---@param job luacl.Reduction
---@return luacl.Node
local function as_floats(job)
  local source = job.source
  local of = source.element.kind == "float" and wide(source.element)
    or source.home.has_double and named.double
    or named.float
  return record.operand(job.what, source.home, source, of)
end

--- Each gives its result, the type that this has as an Array, and its one element if it has read that.
---@type table<string, fun(job: luacl.Reduction): luacl.View, luacl.Element, number?>
local REDUCTIONS = {}

for _, name in ipairs { "sum", "prod" } do
  REDUCTIONS[name] = function(job)
    local of = job.source.element
    return run_fold(job, name, job.source, wide(of)), of.kind == "float" and of or wide(of)
  end
end

for name, by in pairs { any = "max", all = "min" } do
  REDUCTIONS[name] = function(job)
    return run_fold(job, by, job.source, named.bool), named.bool
  end
end

for _, name in ipairs { "min", "max" } do
  REDUCTIONS[name] = function(job)
    local of = job.source.element
    if job.count == 0 then
      check.fail(
        job.what,
        "there is nothing to choose from in the empty shape %s",
        shape.show(job.source.shape)
      )
    end
    return run_fold(job, name, job.source, of.kind == "float" and wide(of) or of), of
  end

  -- A second pass finds the first place that holds the extreme. If there is a NaN, that is the extreme.
  REDUCTIONS["arg" .. name] = function(job)
    local source, strides = job.source, job.axis and {}
    -- Both passes must see the same bits, which a driver's vector and scalar functions need not give.
    run.view(source)
    local found = apply(job, "eq", source, (REDUCTIONS[name](job)))
    if source.element.kind == "float" then
      found = apply(job, "bor", found, apply(job, "isnan", source))
    end
    for axis = 1, strides and #source.shape or 0 do
      strides[axis] = axis == job.axis and 1 or 0
    end
    local places = apply(job, "add", record.positions(source.home, source.shape, strides), 1)
    return run_fold(job, "min", apply(job, "where", found, places, job.count), named.long), named.long
  end
end

function REDUCTIONS.mean(job)
  local at, floats, of = job.source.home, as_floats(job), element.floating(job.source.element)
  local means = moments.mean(at, floats, job.axis)
  if job.axis or job.options.keep then
    return means, of
  end
  return means, of, moments.refine(at, floats, move.element(means, 0))
end

function REDUCTIONS.norm(job)
  return moments.norm(job.source.home, as_floats(job), job.axis), element.floating(job.source.element)
end

for _, name in ipairs { "var", "std" } do
  REDUCTIONS[name] = function(job)
    local floats, of = as_floats(job), job.source.element
    local options = { ddof = job.options.ddof or 0, root = name == "std", fills_range = floats.element == of }
    return moments.spread(job.source.home, floats, job.axis, options), element.floating(of)
  end
end

--- What to use where Lua and Torch give these two operands.
local PAIRWISE = { min = "cl.minimum", max = "cl.maximum" }

local OPTIONS, SPREAD_OPTIONS = { keep = "boolean" }, { keep = "boolean", ddof = "number" }

---@type table<string, function>
local reduce = {}

for name, reduction in pairs(REDUCTIONS) do
  local what, known = "array:" .. name, (name == "var" or name == "std") and SPREAD_OPTIONS or OPTIONS
  reduce[name] = function(array, axis, options)
    if PAIRWISE[name] and object.peek(axis) ~= nil then
      check.fail(what, "expected an axis, got an Array; %s(a, b) compares element by element", PAIRWISE[name])
    end
    local source = record.briefly(object.scalars(what, array))
    if type(axis) == "table" and options == nil then
      axis, options = nil, axis
    end
    options = check.options(what, options, known)
    axis = axis ~= nil and shape.axis(what, source.shape, axis) or nil
    local count = axis and source.shape[axis] or source.shape.size
    local result, of, value =
      reduction { what = what, source = source, axis = axis, count = count, options = options }
    if not axis and not options.keep then
      return value or move.element(result, 0)
    end
    local counts = {}
    for number, length in ipairs(source.shape) do
      local is_folded = not axis or number == axis
      counts[#counts + 1] = not is_folded and length or options.keep and 1 or nil
    end
    result = of == result.element and result or record.convert(what, result, of)
    return object.wrap(view.reshape(what, result, #counts > 0 and counts or { 1 }))
  end
end

---@param array luacl.Array
---@param other luacl.Array
---@return number|string
function reduce.dot(array, other)
  local what = "array:dot"
  local a, b = record.briefly(object.scalars(what, array)), record.briefly(object.scalars(what, other))
  if not shape.equal(a.shape, b.shape) then
    check.fail(what, "shapes %s and %s differ", shape.show(a.shape), shape.show(b.shape))
  end
  local job, of = { what = what }, wide(element.promote(a.element, b.element))
  local products = apply(job, "mul", record.convert(what, a, of), record.convert(what, b, of))
  return move.element(run_fold(job, "sum", products, of), 0)
end

return reduce
