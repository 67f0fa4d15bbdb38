--- The elementwise functions, each of which is also a method.

local arity = require "luacl.base.arity"
local check = require "luacl.base.check"
local compare = require "luacl.ops.compare"
local complex = require "luacl.engine.complex"
local exact = require "luacl.graph.exact"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"

local peek, wrap, record = handle.peek, handle.wrap, lazy.record

---@type table<string, function>
local functions = {}

---@param caller string
---@param count integer
---@param ... any
---@return luacl.Operand[]? operands nil for one or two numbers of which some are complex
local function read_operands(caller, count, ...)
  local operands, has_array = { ... }, false
  if select("#", ...) > count then
    check.no_colon(caller, (...))
    arity.no_more(caller, select(count + 1, ...))
  end
  for i = 1, count do
    operands[i] = handle.operand(caller, operands[i])
    has_array = has_array or type(operands[i]) == "table" and not operands[i].number
  end
  if has_array then
    return operands
  elseif count > 2 or not (complex.is((...)) or count == 2 and complex.is((select(2, ...)))) then
    check.mismatch(caller, "an Array among the operands", (...))
  end
  return nil
end

for name, op in pairs(primitives) do
  local record_comparison = compare[name]
  functions[name] = function(...)
    local only = op.arity == 1 and select("#", ...) == 1 and peek(...)
    if only then
      return wrap(record(name, op, only))
    end
    local operands = read_operands(name, op.arity, ...)
    if not operands then
      return complex.apply(name, op, ...)
    end
    return wrap(record_comparison and record_comparison(name, operands) or lazy.apply(name, op, operands))
  end
end

---@param re luacl.Array|number
---@param im? luacl.Array|number
---@param ... nil
---@return luacl.Array|luacl.Complex
function functions.complex(re, im, ...)
  if select("#", ...) > 0 then
    check.no_colon("cl.complex", re)
    arity.no_more("cl.complex", ...)
  end
  im = im == nil and 0 or im
  if peek(re) == nil and peek(im) == nil then
    return complex.new(re, im)
  end
  return wrap(lazy.apply("cl.complex", primitives.complex, assert(read_operands("cl.complex", 2, re, im))))
end

--- `x` within the bounds, either of which may be left out.
---@param caller string
---@param x any an operand, as are the bounds. One of the three is a view.
---@param low any
---@param high any
---@return luacl.View
local function bound(caller, x, low, high)
  if tonumber(low) and tonumber(high) and exact.less(high, low) then
    check.fail(
      caller,
      "the low bound %s is above the high bound %s",
      check.describe(low),
      check.describe(high)
    )
  elseif type(x) ~= "table" and type(low) ~= "table" then
    -- Two Lua values make no step, so the bounds are applied in the other order.
    local lowered = compare.minimum(caller, { x, high })
    return compare.maximum(caller, { lowered, compare.minimum(caller, { low, high }) })
  end
  local raised = low ~= nil and compare.maximum(caller, { x, low }) or x
  return high ~= nil and compare.minimum(caller, { raised, high }) or raised
end

---@param ... luacl.Array|number the elements, and the low and high bounds
---@return luacl.Array
function functions.clamp(...)
  return wrap(bound("clamp", check.unpack(assert(read_operands("clamp", 3, ...)), 1, 3)))
end

--- Lua's operators, by metamethod.
---@type table<string, function>
local operators = {}

for name, symbol in pairs {
  add = "+",
  sub = "-",
  mul = "*",
  div = "/",
  mod = "%",
  pow = "^",
  idiv = "//",
  band = "&",
  bor = "|",
  bxor = "~",
  shl = "<<",
  shr = ">>",
} do
  local op, caller = primitives[name], "operator " .. symbol
  operators["__" .. name] = function(x, y)
    return wrap(
      record(caller, op, peek(x) or handle.operand(caller, x), peek(y) or handle.operand(caller, y))
    )
  end
end

for event, name in pairs { __unm = "neg", __bnot = "bnot" } do
  operators[event] = function(x)
    return wrap(record(name, primitives[name], handle.view(name, x)))
  end
end

for event, methods in pairs { __lt = ":lt or :gt", __le = ":le or :ge" } do
  operators[event] = function()
    check.fail("Array", "Lua's comparisons can only give true or false; use %s for an Array of bool", methods)
  end
end

return { functions = functions, operators = operators, read_operands = read_operands, bound = bound }
