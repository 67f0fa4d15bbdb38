--- The standard's running sums and products, and `diff`, which undoes the first.

local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local assign = require "luacl.ops.assign"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"
local reducers = require "luacl.graph.reducers"
local scan = require "luacl.ops.scan"

local functions = {}

--- A slice of `view` across `axis`, as a Lua value or a traced number fills it.
---@param caller string
---@param view luacl.View
---@param axis integer
---@param value luacl.Operand
---@return luacl.View
local function filled_slice(caller, view, axis, value)
  local dtype = lazy.common_dtype(caller, primitives.add, { view, value })
  return lazy.constant(caller, view.stream, dtype, Shape.reduced(view.shape, axis), value)
end

for name, running in pairs {
  cumulative_sum = { reducer = reducers.running_sum, initial = false },
  cumulative_prod = { reducer = reducers.prod, initial = true },
} do
  local caller = "array:" .. name
  functions[name] = function(array, axis, options)
    local source = handle.numbers(caller, array)
    axis, options = check.shift_options(axis, options)
    options = check.options(caller, options, { starts = "any", type = "any", include_initial = "boolean" })
    if options.include_initial and options.starts ~= nil then
      check.fail(caller, "include_initial cannot go with starts, since only the first segment would get it")
    elseif axis == nil and #source.shape > 1 then
      check.fail(caller, "shape %s has several axes, so one must be given", Shape.show(source.shape))
    end
    axis = Shape.axis(caller, source.shape, axis == nil and 1 or axis)
    local totals = scan.accumulate(caller, running.reducer, source, axis, options)
    if options.include_initial then
      totals = assign.concat(caller, { filled_slice(caller, totals, axis, running.initial), totals }, axis)
    end
    return handle.wrap(totals)
  end
end

--- `source` between the options `prepend` and `append`.
---@param caller string
---@param source luacl.View
---@param axis integer
---@param options table<string, any>
---@return luacl.View
local function with_ends(caller, source, axis, options)
  local parts = { source }
  for position, name in ipairs { "prepend", "append" } do
    if options[name] ~= nil then
      local part = handle.operand(caller .. ": " .. name, options[name])
      part = type(part) == "table" and not part.number and part or filled_slice(caller, source, axis, part)
      table.insert(parts, position == 1 and 1 or #parts + 1, part)
    end
  end
  return parts[2] and assign.concat(caller, parts, axis) or source
end

---@param array luacl.Array
---@param axis? any
---@param options? table
---@return luacl.Array
function functions.diff(array, axis, options)
  local caller = "array:diff"
  local source = handle.numbers(caller, array)
  axis, options = check.shift_options(axis, options)
  options = check.options(caller, options, { n = "number", prepend = "any", append = "any" })
  axis = Shape.axis(caller, source.shape, axis == nil and -1 or axis)
  local order, result =
    check.integer(caller, "n", options.n or 1, 0), with_ends(caller, source, axis, options)
  local difference = result.dtype.kind == "bool" and primitives.ne or primitives.sub
  for _ = 1, math.min(order, result.shape[axis]) do
    eval.view(result)
    local count = result.shape[axis] - 1
    result = lazy.apply(
      caller,
      difference,
      { View.narrow(result, axis, 2, count), View.narrow(result, axis, 1, count) }
    )
  end
  return handle.wrap(result == source and lazy.convert(caller, source, source.dtype) or result)
end

return functions
