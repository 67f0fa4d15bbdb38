--- The reductions, each of which is both a function and a method.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local lazy = require "luacl.engine.lazy"
local merge = require "luacl.base.merge"
local moments = require "luacl.ops.moments"
local pairs = require "luacl.base.pairs"
local reducers = require "luacl.graph.reducers"
local reduction = require "luacl.ops.reduction"
local transfer = require "luacl.engine.transfer"

local named = DType.named

local apply, reduce_by = reduction.apply, reduction.reduce

--- The source as floats that are exact enough for statistics.
---@param call luacl.ReduceCall
---@return luacl.Node
local function as_floats(call)
  local source = call.source
  return lazy.operand(
    call.caller,
    source.stream,
    source,
    DType.precise(source.dtype, source.stream.has_double)
  )
end

---@type table<string, luacl.ReduceStep>
local REDUCTIONS = {}

for _, name in ipairs { "sum", "prod" } do
  REDUCTIONS[name] = function(call)
    local caller, source = call.caller, call.source
    if call.options.type == nil then
      local dtype = source.dtype
      return reduce_by(call, name, source, dtype.accumulator),
        dtype.kind == "float" and dtype or dtype.accumulator
    end
    local dtype = DType.of(caller, call.options.type)
    local total = reduce_by(call, name, lazy.convert(caller, source, dtype), dtype.accumulator)
    return lazy.coerce(caller, total, dtype), dtype
  end
end

function REDUCTIONS.count_nonzero(call)
  return reduce_by(call, "sum", lazy.convert(call.caller, call.source, named.bool), named.long), named.long
end

for name, reducer in pairs { any = "max", all = "min" } do
  REDUCTIONS[name] = function(call)
    return reduce_by(call, reducer, call.source, named.bool), named.bool
  end
end

for _, name in ipairs { "min", "max" } do
  REDUCTIONS[name] = function(call)
    local dtype = call.source.dtype
    reduction.check_filled(call)
    return reduce_by(call, name, call.source, dtype.kind == "float" and dtype.accumulator or dtype), dtype
  end

  -- A second pass finds the first index that holds the extreme. If there is a NaN, that is the extreme.
  REDUCTIONS["arg" .. name] = function(call)
    local source = call.source
    if source.stream.trace and call.count > 0 and type(call.axis) ~= "table" then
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
    return reduction.first_place(call, is_extreme, call.count), named.long
  end
end

function REDUCTIONS.mean(call)
  local stream, floats = call.source.stream, as_floats(call)
  local dtype = DType.floating(call.source.dtype)
  local means = moments.mean(stream, floats, call.axis)
  if call.gives_array or stream.trace then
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
---@type table<string, luacl.ReduceStep>
local COMPLEX = {}

for name in ("sum prod any all count_nonzero"):gmatch "%S+" do
  COMPLEX[name] = REDUCTIONS[name]
end

for name, join in pairs(FROM_PARTS) do
  COMPLEX[name] = function(call)
    local results = { import("luacl.ops.complex").parts(call.caller, call.source) }
    for number, part in ipairs(results) do
      local of_part = merge({}, call)
      of_part.source, of_part.gives_array = part, true
      results[number] = REDUCTIONS[name](of_part)
    end
    local result = apply(call, join, results[1], results[2])
    return result, result.dtype
  end
end

local TOTAL_OPTIONS, SPREAD_OPTIONS =
  { keep = "boolean", type = "any" }, { keep = "boolean", ddof = "number" }
local OPTIONS = { sum = TOTAL_OPTIONS, prod = TOTAL_OPTIONS, var = SPREAD_OPTIONS, std = SPREAD_OPTIONS }

---@type table<string, function>
local functions = {}

for name, run in pairs(REDUCTIONS) do
  functions[name] = reduction.define(name, run, OPTIONS[name], COMPLEX[name])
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
