--- A generator's permutations and choices. They use no float arithmetic, so every device gives the same.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Stream = require "luacl.engine.stream"
local arrival = require("luacl.codegen.weights").arrival
local check = require "luacl.base.check"
local create = require "luacl.ops.create"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local printable = require "luacl.base.printable"
local random = require "luacl.ops.random"
local transfer = require "luacl.engine.transfer"

local named, wrap = DType.named, handle.wrap

local sampling = {}

--- How many items there are to draw from, and what gives those at some indices.
---@param caller string
---@param items any a count, or an Array
---@param axis any
---@return integer count
---@return fun(indices: any): luacl.Array
local function read_items(caller, items, axis)
  if handle.peek(items) == nil then
    local count = check.whole(items)
    if not count or count < 0 then
      check.mismatch(caller, "a count or an Array", items)
    end
    Shape.axis(caller, { count }, axis == nil and 1 or axis)
    ---@cast count integer
    return count, function(indices)
      return indices
    end
  end
  local source = handle.view(caller, items)
  axis = Shape.axis(caller, source.shape, axis == nil and 1 or axis)
  return source.shape[axis], function(indices)
    return items:take(indices, axis)
  end
end

--- Raises unless the one element of `condition` is true. In a trace the device does.
---@param caller string
---@param condition any
---@param message string
local function require_that(caller, condition, message)
  local view = handle.view(caller, condition)
  if view.stream.trace then
    view.stream.trace:require(caller .. ": " .. message, view)
  elseif not condition[1] then
    check.fail(caller, "%s", message)
  end
end

--- Weights as Arrays of integers: each is its `significand` times two to its `exponent`, and a common factor.
---@class luacl.Weights
---@field significand any
---@field exponent any

---@param caller string
---@param given any
---@param count integer
---@param needed integer how many must be above 0
---@return luacl.Weights
local function read_weights(caller, given, count, needed)
  local stream, label = Stream.default(caller), caller .. ": weights"
  local view = printable.is_plain(given) and create.from_list(label, stream, given, named.float)
    or transfer.near(caller, handle.scalars(label, given), stream)
  if #view.shape ~= 1 or view.shape[1] ~= count then
    check.fail(label, "expected one for each of %d items, got shape %s", count, Shape.show(view.shape))
  end
  local dtype = view.dtype == named.double and named.double or named.float
  local floats = wrap(lazy.coerce(label, view, dtype)) ---@type any
  local bits = floats:view(dtype.size == 8 and "long" or "int"):astype "long"
  local digits, infinite = dtype.precision - 1, 2 * dtype.max_exponent - 1
  local exponent, fraction = bits:shr(digits):band(infinite), bits:band(math.floor(2 ^ digits) - 1)
  local significand = fraction + exponent:minimum(1):shl(digits)
  local is_positive = significand:gt(0)
  local is_bad = exponent:eq(infinite):bor(bits:lt(0):band(is_positive))
  require_that(label, is_bad:any(1):bnot(), "they must be finite, and not negative")
  require_that(label, is_positive:sum(1):ge(needed), ("at least %d must be above 0"):format(needed))
  return { significand = significand, exponent = exponent:maximum(1) }
end

--- Each draw is an integer below the sum of the weights, which are scaled so that this fits a `long`.
---@param caller string
---@param generator luacl.Random
---@param weights luacl.Weights
---@param shape luacl.Shape
---@return any indices
local function weighted_with_replacement(caller, generator, weights, shape)
  local significand, exponent, bits = weights.significand, weights.exponent, 62
  while 2 ^ (62 - bits) < #significand do
    bits = bits - 1
  end
  local highest = (exponent - significand:clz()):max(1) + 64
  local sums = significand:shl(exponent - highest + bits):cumsum()
  local points = random.up_to(caller, generator, shape, handle.view(caller, sums[{ { -1 } }] - 1))
  return sums:searchsorted(points, { side = "right" })
end

---@param caller string
---@param generator luacl.Random
---@param count integer
---@param weights? luacl.Weights
---@return any keys whose order is that in which the items are drawn
local function draw_keys(caller, generator, count, weights)
  local keys = random.bits(caller, generator, count)
  if not weights then
    return keys
  end
  local operands = {}
  for number, operand in ipairs { keys, weights.significand, weights.exponent } do
    operands[number] = handle.view(caller, operand)
  end
  return wrap(lazy.apply(caller, arrival, operands))
end

---@param generator luacl.Random
---@param items integer|luacl.Array
---@param axis? integer
---@return luacl.Array
function sampling.permutation(generator, items, axis)
  local caller = "random:permutation"
  random.check(caller, generator)
  local count, take = read_items(caller, items, axis)
  return take(draw_keys(caller, generator, count):argsort())
end

---@param generator any
---@param items integer|luacl.Array
---@param lengths integer|integer[]
---@param options? { replace?: boolean, weights?: any, axis?: integer }
---@return luacl.Array
function sampling.choice(generator, items, lengths, options)
  local caller = "random:choice"
  random.check(caller, generator)
  options = check.options(caller, options, { replace = "boolean", weights = "any", axis = "number" })
  local count, take = read_items(caller, items, options.axis)
  local shape, replaces = Shape.parse(caller, lengths), options.replace ~= false
  local needed = replaces and math.min(shape.size, 1) or shape.size
  if needed > count then
    local format = replaces and "cannot choose %d of %d items"
      or "cannot choose %d of %d items without replacement"
    check.fail(caller, format, shape.size, count)
  end
  local weights = options.weights ~= nil and read_weights(caller, options.weights, count, needed) or nil
  if not replaces then
    local _, indices = draw_keys(caller, generator, count, weights):topk(shape.size, { largest = false })
    return take(indices:reshape(lengths))
  elseif weights and needed > 0 then
    return take(weighted_with_replacement(caller, generator, weights, shape))
  end
  return take(generator:integers(1, math.max(count, 1), lengths))
end

return sampling
