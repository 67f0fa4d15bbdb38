--- The reductions, each of which is both a function and a method.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local moments = require "luacl.ops.moments"
local primitives = require "luacl.graph.primitives"
local reduce = require "luacl.engine.reduce"
local reducers = require "luacl.graph.reducers"
local transfer = require "luacl.engine.transfer"

local named = DType.named

--- One reduction under way. Results keep their axis, so that they broadcast against the source.
---@class luacl.Reduction
---@field caller string
---@field source luacl.View
---@field axis? integer
---@field count integer the elements in each result
---@field options table<string, any>

---@param job luacl.Reduction
---@param name string
---@param ... luacl.Operand
---@return luacl.View
local function apply(job, name, ...)
  return lazy.apply(job.caller, primitives[name], { ... })
end

---@param job luacl.Reduction
---@param name string
---@param source luacl.View
---@param dtype luacl.DType
---@return luacl.View
local function reduce_by(job, name, source, dtype)
  local stream = source.stream
  local result = reduce.run(stream, reducers[name], lazy.operand(job.caller, stream, source, dtype), job.axis)
  return job.axis and result or View.of(result, Shape.unchecked { 1 }, 0, { 1 })
end

--- The source as floats that are exact enough for statistics.
---@param job luacl.Reduction
---@return luacl.Node
local function as_floats(job)
  local source = job.source
  local dtype = source.dtype.kind == "float" and source.dtype.accumulator
    or source.stream.has_double and named.double
    or named.float
  return lazy.operand(job.caller, source.stream, source, dtype)
end

--- Each gives its result, the type that this has as an Array, and its one element if it has read that.
---@type table<string, fun(job: luacl.Reduction): luacl.View, luacl.DType, number?>
local REDUCTIONS = {}

for _, name in ipairs { "sum", "prod" } do
  REDUCTIONS[name] = function(job)
    local dtype = job.source.dtype
    return reduce_by(job, name, job.source, dtype.accumulator),
      dtype.kind == "float" and dtype or dtype.accumulator
  end
end

for name, by in pairs { any = "max", all = "min" } do
  REDUCTIONS[name] = function(job)
    return reduce_by(job, by, job.source, named.bool), named.bool
  end
end

for _, name in ipairs { "min", "max" } do
  REDUCTIONS[name] = function(job)
    local dtype = job.source.dtype
    if job.count == 0 then
      check.fail(
        job.caller,
        "there is nothing to choose from in the empty shape %s",
        Shape.show(job.source.shape)
      )
    end
    return reduce_by(job, name, job.source, dtype.kind == "float" and dtype.accumulator or dtype), dtype
  end

  -- A second pass finds the first place that holds the extreme. If there is a NaN, that is the extreme.
  REDUCTIONS["arg" .. name] = function(job)
    local source, strides = job.source, job.axis and {}
    -- Both passes must see the same bits, which a driver's vector and scalar functions need not give.
    eval.view(source)
    local found = apply(job, "eq", source, (REDUCTIONS[name](job)))
    if source.dtype.kind == "float" then
      found = apply(job, "bor", found, apply(job, "isnan", source))
    end
    for axis = 1, strides and #source.shape or 0 do
      strides[axis] = axis == job.axis and 1 or 0
    end
    local places = apply(job, "add", lazy.positions(source.stream, source.shape, strides), 1)
    return reduce_by(job, "min", apply(job, "where", found, places, job.count), named.long), named.long
  end
end

function REDUCTIONS.mean(job)
  local stream, floats, dtype = job.source.stream, as_floats(job), DType.floating(job.source.dtype)
  local means = moments.mean(stream, floats, job.axis)
  if job.axis or job.options.keep then
    return means, dtype
  end
  return means, dtype, moments.refine(stream, floats, transfer.read_element(means, 0))
end

function REDUCTIONS.norm(job)
  return moments.norm(job.source.stream, as_floats(job), job.axis), DType.floating(job.source.dtype)
end

for _, name in ipairs { "var", "std" } do
  REDUCTIONS[name] = function(job)
    local floats, dtype = as_floats(job), job.source.dtype
    local options =
      { ddof = job.options.ddof or 0, root = name == "std", fills_range = floats.dtype == dtype }
    return moments.spread(job.source.stream, floats, job.axis, options), DType.floating(dtype)
  end
end

--- What to use where Lua and Torch give these two operands.
local PAIRWISE = { min = "cl.minimum", max = "cl.maximum" }

local OPTIONS, SPREAD_OPTIONS = { keep = "boolean" }, { keep = "boolean", ddof = "number" }

---@type table<string, function>
local functions = {}

for name, reduction in pairs(REDUCTIONS) do
  local caller, known = "array:" .. name, (name == "var" or name == "std") and SPREAD_OPTIONS or OPTIONS
  functions[name] = function(array, axis, options)
    if PAIRWISE[name] and handle.peek(axis) ~= nil then
      check.fail(
        caller,
        "expected an axis, got an Array; %s(a, b) compares element by element",
        PAIRWISE[name]
      )
    end
    local source = lazy.borrow(handle.scalars(caller, array))
    if type(axis) == "table" and options == nil then
      axis, options = nil, axis
    end
    options = check.options(caller, options, known)
    axis = axis ~= nil and Shape.axis(caller, source.shape, axis) or nil
    local count = axis and source.shape[axis] or source.shape.size
    local result, dtype, value =
      reduction { caller = caller, source = source, axis = axis, count = count, options = options }
    if not axis and not options.keep then
      return value or transfer.read_element(result, 0)
    end
    local shape = {}
    for number, length in ipairs(source.shape) do
      local is_reduced = not axis or number == axis
      shape[#shape + 1] = not is_reduced and length or options.keep and 1 or nil
    end
    result = dtype == result.dtype and result or lazy.convert(caller, result, dtype)
    return handle.wrap(View.reshape(caller, result, #shape > 0 and shape or { 1 }))
  end
end

---@param array luacl.Array
---@param other luacl.Array
---@return number|string
function functions.dot(array, other)
  local caller = "array:dot"
  local a, b = lazy.borrow(handle.scalars(caller, array)), lazy.borrow(handle.scalars(caller, other))
  if not Shape.equal(a.shape, b.shape) then
    check.fail(caller, "shapes %s and %s differ", Shape.show(a.shape), Shape.show(b.shape))
  end
  local job, dtype = { caller = caller }, DType.promote(a.dtype, b.dtype).accumulator
  local products = apply(job, "mul", lazy.convert(caller, a, dtype), lazy.convert(caller, b, dtype))
  return transfer.read_element(reduce_by(job, "sum", products, dtype), 0)
end

return functions
