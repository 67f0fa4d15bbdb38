--- Medians and quantiles, as NumPy defines them.

local DType = require "luacl.graph.dtype"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local create = require "luacl.ops.create"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local printable = require "luacl.base.printable"
local scalar = require "luacl.engine.scalar"
local selection = require "luacl.ops.sort.select"
local transfer = require "luacl.engine.transfer"

local named = DType.named
---@type fun(view: luacl.View): any
local wrap = handle.wrap
local NAN = 0 / 0

--- A quantile lies a `fraction` of the way from the sorted element at `place`, from 0, to the next. A method
--- either says whether it `rounds_up` to that next one, or `blends` the two. They all work on Arrays.
---@class luacl.QuantileMethod
---@field rounds_up? fun(place: any, fraction: any): any
---@field blends? fun(low: any, high: any, fraction: any): any

---@type table<string, luacl.QuantileMethod>
local METHODS = { lower = {}, higher = {}, nearest = {}, midpoint = {}, linear = {} }

function METHODS.higher.rounds_up(_, fraction)
  return fraction:gt(0)
end

function METHODS.nearest.rounds_up(place, fraction)
  return fraction:eq(0.5):where(place:band(1):eq(1), fraction:gt(0.5))
end

function METHODS.midpoint.blends(low, high)
  local sum = low + high
  return sum:isfinite():where(sum * 0.5, low * 0.5 + high * 0.5)
end

--- Starting from the nearer end keeps the result between the two. The weighted sum cannot overflow.
function METHODS.linear.blends(low, high, fraction)
  local gap, rest = high - low, 1 - fraction
  local stepped = fraction:lt(0.5):where(low + gap * fraction, high - gap * rest)
  return gap:isfinite():where(stepped, low:eq(high):where(low, low * rest + high * fraction))
end

--- One call's arguments, checked.
---@class luacl.QuantileCall
---@field caller string
---@field method luacl.QuantileMethod
---@field levels number[]
---@field skips_nan boolean
---@field rows luacl.View a packed matrix, with a row for each result

---@param caller string
---@param given any
---@return number[] levels
---@return boolean is_list
local function read_levels(caller, given)
  given = handle.peek(given) ~= nil and given:totable() or scalar.unwrap(given)
  local is_list = printable.is_plain(given)
  local levels = is_list and cdata.narrow_list(given) or { given }
  for number = 1, math.max(#levels, is_list and not next(levels) and 0 or 1) do
    local level = levels[number]
    if type(level) ~= "number" or not (level >= 0 and level <= 1) then
      check.mismatch(caller .. ": q", "a number from 0 to 1, or a list of them", level)
    end
  end
  return levels, is_list
end

--- The source as a matrix whose rows run over `axes`, and the shape of one result for each row.
---@param caller string
---@param source luacl.View
---@param axes any one, a list, or nil for all
---@param keep? boolean
---@return luacl.View
---@return integer[]
local function as_rows(caller, source, axes, keep)
  local is_reduced, order, reduced, shape, rows, length = {}, {}, {}, {}, 1, 1
  for _, axis in ipairs(Shape.axes_or_all(caller, source.shape, axes)) do
    is_reduced[axis] = true
  end
  for axis, count in ipairs(source.shape) do
    if is_reduced[axis] then
      reduced[#reduced + 1], length = axis, length * count
      shape[#shape + 1] = keep and 1 or nil
    else
      order[#order + 1], rows = axis, rows * count
      shape[#shape + 1] = count
    end
  end
  for _, axis in ipairs(reduced) do
    order[#order + 1] = axis
  end
  return View.reshape(caller, View.permute(caller, source, order), { rows, length }), shape
end

--- Where each level lies in the sorted rows, as Arrays with axes for the rows, the levels, and one more.
---@param call luacl.QuantileCall
---@return any place
---@return any fraction
local function locate(call)
  local stream, length = call.rows.stream, call.rows.shape[2]
  local real = stream.has_double and named.double or named.float
  local function upload(list, dtype)
    return wrap(create.from_list(call.caller, stream, list, dtype)):reshape(1, -1, 1)
  end
  if call.skips_nan then
    local last = (length - 1 - wrap(call.rows):isnan():sum(2):reshape(-1, 1, 1)):maximum(0)
    local position = last:astype(real.name) * upload(call.levels, real)
    return position:astype("long"):minimum(last), position:lt(last):where(position - position:floor(), 0)
  end
  -- The host has doubles even if the device does not.
  local places, fractions = {}, {}
  for number, level in ipairs(call.levels) do
    places[number] = math.floor((length - 1) * level)
    fractions[number] = (length - 1) * level - places[number]
  end
  return upload(places, named.long), upload(fractions, real)
end

--- The quantiles of rows that are not empty, as a matrix with a column for each level.
---@param call luacl.QuantileCall
---@return any
local function compute(call)
  local caller, method, rows = call.caller, call.method, call.rows
  local place, fraction = locate(call)
  local ranks = place + 1
  if method.blends then
    ranks = ranks + fraction:gt(0) * wrap(lazy.positions(rows.stream, Shape.unchecked { 2 }))
  elseif method.rounds_up then
    ranks = ranks + method.rounds_up(place, fraction)
  end
  local found = wrap(selection.at_ranks(caller, rows, handle.view(caller, ranks:reshape(#ranks, -1))))
  if method.blends then
    local real = rows.dtype.kind == "float" and rows.dtype.computed or fraction.type
    local low, high = found[{ {}, { 1, -1, 2 } }], found[{ {}, { 2, -1, 2 } }]
    found = method.blends(low:astype(real), high:astype(real), fraction:reshape(#fraction, -1):astype(real))
  end
  if rows.dtype.kind == "float" and not call.skips_nan then
    return wrap(rows):isnan():any(2, { keep = true }):where(NAN, found)
  end
  return found
end

--- The quantiles with a row for each level, in a type at least as wide as `dtype`.
---@param call luacl.QuantileCall
---@param dtype luacl.DType
---@return luacl.View
local function quantiles(call, dtype)
  local rows = call.rows
  local shape = Shape.unchecked { #call.levels, rows.shape[1] }
  if shape.size == 0 then
    return eval.allocate(rows.stream, dtype, shape)
  elseif rows.shape[2] > 0 then
    return handle.view(call.caller, compute(call):transpose())
  elseif dtype.kind ~= "float" then
    check.fail(call.caller, "there is nothing to choose from, and %s has no NaN", dtype.name)
  end
  return eval.aside(rows.stream, Node.constant(dtype, NAN), shape)
end

---@param caller string
---@param allowed table<string, string> its options
---@param method string unless they have one
---@return fun(array: luacl.Array, levels: any, axes?: any, options?: table): any
local function define(caller, allowed, method)
  return function(array, given, axes, options)
    local source = handle.scalars(caller, array)
    axes, options = check.shift_options(axes, options)
    options = check.options(caller, options, allowed)
    local call = { caller = caller, method = METHODS[options.method or method] }
    if not call.method then
      local expected = '"linear", "lower", "higher", "nearest" or "midpoint"'
      check.mismatch(caller .. ": method", expected, options.method)
    end
    local levels, is_list = read_levels(caller, given)
    local rows, shape = as_rows(caller, source, axes, options.keep)
    call.levels, call.rows = levels, rows
    call.skips_nan = caller:find ":nan" ~= nil and source.dtype.kind == "float"
    local dtype = call.method.blends and DType.floating(source.dtype) or source.dtype
    local result = quantiles(call, dtype)
    if is_list then
      table.insert(shape, 1, #levels)
    elseif axes == nil and not options.keep then
      return transfer.element(result, result.offset)
    end
    result = lazy.coerce(caller, result, dtype)
    return wrap(View.reshape(caller, result, shape[1] and shape or { 1 }))
  end
end

local functions = {}

for _, prefix in ipairs { "", "nan" } do
  local median = define("array:" .. prefix .. "median", { keep = "boolean" }, "midpoint")
  functions[prefix .. "median"] = function(array, axes, options)
    return median(array, 0.5, axes, options)
  end
  functions[prefix .. "quantile"] =
    define("array:" .. prefix .. "quantile", { keep = "boolean", method = "string" }, "linear")
end

return functions
