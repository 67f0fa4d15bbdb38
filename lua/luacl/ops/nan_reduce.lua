--- The reductions that skip NaNs.

local DType = require "luacl.graph.dtype"
local eval = require "luacl.engine.eval"
local lazy = require "luacl.engine.lazy"
local pairs = require "luacl.base.pairs"
local reduction = require "luacl.ops.reduction"

require "luacl.ops.reduce"

local plain = reduction.defined
local apply, reduce = reduction.apply, reduction.reduce

local BOOL, LONG = DType.named.bool, DType.named.long
local NAN = math.abs(0 / 0)

--- `values`, with `filler` wherever the source has a NaN.
---@param call luacl.ReduceCall
---@param values luacl.View
---@param filler number
---@return luacl.View
local function filled(call, values, filler)
  return apply(call, "where", apply(call, "isnan", call.source), filler, values)
end

--- How many elements of each result are not NaN.
---@param call luacl.ReduceCall
---@return luacl.View
local function count_numbers(call)
  return reduce(call, "sum", apply(call, "eq", call.source, call.source), LONG)
end

---@param call luacl.ReduceCall
---@param count luacl.View
---@return luacl.View
local function mean(call, count)
  local source = call.source
  return apply(call, "div", reduce(call, "sum", filled(call, source, 0), source.dtype.accumulator), count)
end

---@param call luacl.ReduceCall
---@return luacl.View
local function variance(call)
  local count = count_numbers(call)
  local distances = filled(call, apply(call, "abs", apply(call, "sub", call.source, mean(call, count))), 0)
  local squares = reduce(call, "sum", apply(call, "mul", distances, distances), distances.dtype)
  local freedom = apply(call, "sub", lazy.convert(call.caller, count, squares.dtype), call.options.ddof or 0)
  return apply(call, "where", apply(call, "gt", freedom, 0), apply(call, "div", squares, freedom), NAN)
end

--- Each takes a source that can hold NaNs.
---@type table<string, luacl.ReduceStep>
local REDUCTIONS = {}

function REDUCTIONS.mean(call)
  return mean(call, count_numbers(call)), call.source.dtype
end

function REDUCTIONS.var(call)
  return variance(call), call.source.dtype.part or call.source.dtype
end

function REDUCTIONS.std(call)
  return apply(call, "sqrt", variance(call)), call.source.dtype.part or call.source.dtype
end

for name, neutral in pairs { min = math.huge, max = -math.huge } do
  local function extreme(call)
    reduction.check_filled(call)
    return reduce(call, name, filled(call, call.source, neutral), call.source.dtype.accumulator)
  end

  REDUCTIONS[name] = function(call)
    local found = extreme(call)
    local has_number = reduce(call, "max", apply(call, "eq", call.source, call.source), BOOL)
    return apply(call, "where", has_number, found, NAN), call.source.dtype
  end

  REDUCTIONS["arg" .. name] = function(call)
    -- Both passes must see the same bits.
    eval.view(call.source)
    local none = call.count + 1
    local place = reduction.first_place(call, apply(call, "eq", call.source, extreme(call)), none)
    return apply(call, "where", apply(call, "eq", place, none), 0, place), LONG
  end
end

for name, neutral in pairs { sum = 0, prod = 1 } do
  REDUCTIONS[name] = function(call)
    call.source = filled(call, call.source, neutral)
    return plain[name].run(call)
  end
end

local TAKES_COMPLEX = { sum = true, prod = true, mean = true, var = true, std = true }

---@type table<string, function>
local functions = {}

for name, run in pairs(REDUCTIONS) do
  functions["nan" .. name] = reduction.define("nan" .. name, function(call)
    local dtype = call.source.dtype
    return (DType.floating(dtype) == dtype and run or plain[name].run)(call)
  end, plain[name].allowed, TAKES_COMPLEX[name] and run or nil)
end

return functions
