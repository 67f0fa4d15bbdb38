--- The reductions, each of which is both a function and a method.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local lazy = require "luacl.engine.lazy"
local merge = require "luacl.base.merge"
local moments = require "luacl.ops.moments"
local primitives = require "luacl.graph.primitives"
local reduce = require "luacl.engine.reduce"
local reducers = require "luacl.graph.reducers"
local transfer = require "luacl.engine.transfer"

local named = DType.named

--- One call's arguments, checked. Results keep their axis, so that they broadcast against the source.
---@class luacl.ReduceCall
---@field caller string
---@field source luacl.View
---@field axis? integer
---@field count integer the elements in each result
---@field options table<string, any>

---@param call luacl.ReduceCall
---@param name string
---@param ... luacl.Operand
---@return luacl.View
local function apply(call, name, ...)
  return lazy.apply(call.caller, primitives[name], { ... })
end

---@param call luacl.ReduceCall
---@param name string
---@param source luacl.View
---@param dtype luacl.DType
---@return luacl.View
local function reduce_by(call, name, source, dtype)
  local stream = source.stream
  local result =
    reduce.run(stream, reducers[name], lazy.operand(call.caller, stream, source, dtype), call.axis)
  return call.axis and result or View.of(result, Shape.unchecked { 1 }, 0, { 1 })
end

--- The source as floats that are exact enough for statistics.
---@param call luacl.ReduceCall
---@return luacl.Node
local function as_floats(call)
  local source = call.source
  local dtype = source.dtype.kind == "float" and source.dtype.accumulator
    or source.stream.has_double and named.double
    or named.float
  return lazy.operand(call.caller, source.stream, source, dtype)
end

--- Each gives its result, the type that this has as an Array, and its one element if it has read that.
---@type table<string, fun(call: luacl.ReduceCall): luacl.View, luacl.DType, number?>
local REDUCTIONS = {}

for _, name in ipairs { "sum", "prod" } do
  REDUCTIONS[name] = function(call)
    local dtype = call.source.dtype
    return reduce_by(call, name, call.source, dtype.accumulator),
      dtype.kind == "float" and dtype or dtype.accumulator
  end
end

for name, reducer in pairs { any = "max", all = "min" } do
  REDUCTIONS[name] = function(call)
    return reduce_by(call, reducer, call.source, named.bool), named.bool
  end
end

for _, name in ipairs { "min", "max" } do
  REDUCTIONS[name] = function(call)
    local dtype = call.source.dtype
    if call.count == 0 then
      check.fail(
        call.caller,
        "there is nothing to choose from in the empty shape %s",
        Shape.show(call.source.shape)
      )
    end
    return reduce_by(call, name, call.source, dtype.kind == "float" and dtype.accumulator or dtype), dtype
  end

  -- A second pass finds the first index that holds the extreme. If there is a NaN, that is the extreme.
  REDUCTIONS["arg" .. name] = function(call)
    local source = call.source
    local strides = call.axis and {}
    if source.stream.trace and call.count > 0 then
      local dtype = source.dtype.kind == "float" and source.dtype.accumulator or source.dtype
      local root = lazy.operand(call.caller, source.stream, source, dtype)
      return source.stream.trace:reduce(reducers[name], root, call.axis, true), named.long
    end
    -- Both passes must see the same bits, which a driver's vector and scalar functions need not give.
    eval.view(source)
    local is_extreme = apply(call, "eq", source, (REDUCTIONS[name](call)))
    if source.dtype.kind == "float" then
      is_extreme = apply(call, "bor", is_extreme, apply(call, "isnan", source))
    end
    for axis = 1, strides and #source.shape or 0 do
      strides[axis] = axis == call.axis and 1 or 0
    end
    local indices = apply(call, "add", lazy.positions(source.stream, source.shape, strides), 1)
    local candidates = apply(call, "where", is_extreme, indices, call.count)
    return reduce_by(call, "min", candidates, named.long), named.long
  end
end

function REDUCTIONS.mean(call)
  local stream, floats = call.source.stream, as_floats(call)
  local dtype = DType.floating(call.source.dtype)
  local means = moments.mean(stream, floats, call.axis)
  if call.axis or call.options.keep or stream.trace then
    return means, dtype
  end
  return means, dtype, moments.refine(stream, floats, transfer.read_element(means, 0))
end

function REDUCTIONS.norm(call)
  return moments.norm(call.source.stream, as_floats(call), call.axis), DType.floating(call.source.dtype)
end

for _, name in ipairs { "var", "std" } do
  REDUCTIONS[name] = function(call)
    local floats, dtype = as_floats(call), call.source.dtype
    local options =
      { ddof = call.options.ddof or 0, root = name == "std", fills_range = floats.dtype == dtype }
    return moments.variance(call.source.stream, floats, call.axis, options), DType.floating(dtype)
  end
end

--- The primitive that makes each statistic of complex numbers from those of their two parts.
local FROM_PARTS = { mean = "complex", var = "add", std = "hypot", norm = "hypot" }

--- The reductions that take complex numbers.
---@type table<string, fun(call: luacl.ReduceCall): luacl.View, luacl.DType>
local COMPLEX = { sum = REDUCTIONS.sum, prod = REDUCTIONS.prod, any = REDUCTIONS.any, all = REDUCTIONS.all }

for name, join in pairs(FROM_PARTS) do
  COMPLEX[name] = function(call)
    local results = { import("luacl.ops.complex").parts(call.caller, call.source) }
    for number, part in ipairs(results) do
      local of_part = merge({}, call)
      of_part.source, of_part.options = part, { keep = true, ddof = call.options.ddof }
      results[number] = REDUCTIONS[name](of_part)
    end
    local result = apply(call, join, results[1], results[2])
    return result, result.dtype
  end
end

--- What to use where Lua and Torch give these two operands.
local PAIRWISE = { min = "cl.minimum", max = "cl.maximum" }

local OPTIONS, VARIANCE_OPTIONS = { keep = "boolean" }, { keep = "boolean", ddof = "number" }

---@type table<string, function>
local functions = {}

for name, run in pairs(REDUCTIONS) do
  local caller, allowed = "array:" .. name, (name == "var" or name == "std") and VARIANCE_OPTIONS or OPTIONS
  local read_array = COMPLEX[name] and handle.numbers or handle.scalars
  functions[name] = function(array, axis, options)
    if PAIRWISE[name] and handle.peek(axis) ~= nil then
      check.fail(
        caller,
        "expected an axis, got an Array; %s(a, b) compares element by element",
        PAIRWISE[name]
      )
    end
    local source = lazy.borrow(read_array(caller, array))
    if type(axis) == "table" and options == nil then
      axis, options = nil, axis
    end
    options = check.options(caller, options, allowed)
    axis = axis ~= nil and Shape.axis(caller, source.shape, axis) or nil
    local count = axis and source.shape[axis] or source.shape.size
    local call = { caller = caller, source = source, axis = axis, count = count, options = options }
    local result, dtype, value = (source.dtype.part and COMPLEX[name] or run)(call)
    if not axis and not options.keep then
      return value or transfer.element(result, 0)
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
  local a, b = lazy.borrow(handle.numbers(caller, array)), lazy.borrow(handle.numbers(caller, other))
  if not Shape.equal(a.shape, b.shape) then
    check.fail(caller, "shapes %s and %s differ", Shape.show(a.shape), Shape.show(b.shape))
  end
  local call, dtype = { caller = caller }, DType.promote(a.dtype, b.dtype).accumulator
  local products = apply(call, "mul", lazy.convert(caller, a, dtype), lazy.convert(caller, b, dtype))
  return transfer.element(reduce_by(call, "sum", products, dtype), 0)
end

return functions
