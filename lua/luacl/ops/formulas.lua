--- The elementwise functions that are made of others: `clip`, and those of `luacl.graph.formulas`.

local DType = require "luacl.graph.dtype"
local arity = require "luacl.base.arity"
local check = require "luacl.base.check"
local elementwise = require "luacl.ops.elementwise"
local formulas = require "luacl.graph.formulas"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local pairs = require "luacl.base.pairs"
local reduce = require "luacl.ops.reduce"

local BOOL = DType.named.bool

---@type table<string, function>
local functions = {}

---@param caller string
---@param formula luacl.Formula
---@param given any
---@return table<string, any>
local function read_options(caller, formula, given)
  local kinds, options = {}, {}
  for _, option in ipairs(formula.options) do
    kinds[option.name], options[option.name] = type(option.default), option.default
  end
  for name, value in pairs(check.options(caller, given, kinds)) do
    options[name] = value
  end
  return options
end

--- The type in which a formula computes, of which `common` is where its operands meet.
---@param formula luacl.Formula
---@param common luacl.DType
---@param operands luacl.Operand[]
---@param stream luacl.Stream
---@return luacl.DType
local function working_dtype(formula, common, operands, stream)
  if not formula.is_precise then
    return formula.is_logical and BOOL or common
  end
  for _, operand in ipairs(operands) do
    if type(operand) == "table" and not operand.number then
      common = DType.promote(common, DType.precise(operand.dtype, stream.has_double))
    end
  end
  return common
end

--- Records the steps of a formula.
---@param caller string
---@param formula luacl.Formula
---@param operands luacl.Operand[]
---@param options? table<string, any>
---@return luacl.View
---@return luacl.View?
local function record(caller, formula, operands, options)
  local stream, shape = lazy.broadcast(caller, operands)
  local common = lazy.common_dtype(caller, formula, operands)
  local dtype = working_dtype(formula, common, operands, stream)
  for i, operand in ipairs(operands) do
    if type(operand) == "table" then
      if operand.number then
        operand = lazy.constant(caller, stream, formula.is_logical and operand.dtype or dtype, shape, operand)
      end
      operands[i] = lazy.coerce(caller, operand, dtype)
    elseif formula.is_logical then
      operands[i] = operand and tonumber(operand) ~= 0
    else
      operands[i] = DType.constant(caller, common, operand)
    end
  end
  local function apply(op, first, ...)
    if type(first) ~= "table" and op.arity == 1 then
      first = lazy.constant(caller, stream, dtype, shape, first)
    end
    return lazy.apply(caller, op, { first, ... })
  end
  local function convert(view, wanted)
    return lazy.convert(caller, view, wanted)
  end
  return formula.compute(formulas.arithmetic(dtype, apply, convert), operands[1], operands[2], options)
end

--- Makes the function `caller`.
---@param caller string
---@param formula luacl.Formula
---@return fun(...: any): luacl.Array, luacl.Array?
local function define(caller, formula)
  return function(...)
    local count, options = formula.arity, nil
    arity.no_more(caller, select(count + (formula.options and 2 or 1), ...))
    if formula.options then
      options = read_options(caller, formula, (select(count + 1, ...)))
    end
    local operands = elementwise.read_operands(caller, count, check.unpack({ ... }, 1, count))
    if not operands then
      check.mismatch(caller, "an Array among the operands", (...))
    end
    local first, second = record(caller, formula, assert(operands), options)
    if second then
      return handle.wrap(first), handle.wrap(second)
    end
    return handle.wrap(first)
  end
end

for name, formula in pairs(formulas.named) do
  functions[name] = define(name, formula)
end

local all_places_close = define("allclose", formulas.named.isclose)

---@param ... any
---@return boolean
function functions.allclose(...)
  return reduce.all((all_places_close(...)))
end

---@param array luacl.Array
---@param low? luacl.Array|number
---@param high? luacl.Array|number
---@param ... nil
---@return luacl.Array
function functions.clip(array, low, high, ...)
  local caller = "clip"
  arity.no_more(caller, ...)
  local source = handle.scalars(caller, array)
  local clipped = elementwise.bound(
    caller,
    source,
    low ~= nil and handle.operand(caller, low) or nil,
    high ~= nil and handle.operand(caller, high) or nil
  )
  -- Only bounds that are floats make integers floats.
  local keeps_type = (clipped.dtype.kind == "float") == (source.dtype.kind == "float")
    and source.dtype ~= BOOL
  local is_done = clipped ~= source and (clipped.dtype == source.dtype or not keeps_type)
  return handle.wrap(is_done and clipped or lazy.convert(caller, clipped, source.dtype))
end

return functions
