--- `pad`, with NumPy's modes.

local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local assign = require "luacl.ops.assign"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local printable = require "luacl.base.printable"

local CALLER = "array:pad"

--- Each gives the elements that come after those `known` along an axis. It need not give all that are
--- `wanted`, as it is then asked again with more that are known.
---@type table<string, fun(known: luacl.View, axis: integer, wanted: luacl.Shape): luacl.View>
local MODES = {}

function MODES.edge(known, axis, wanted)
  return View.broadcast(View.narrow(known, axis, known.shape[axis], 1), wanted)
end

function MODES.wrap(known)
  return known
end

function MODES.symmetric(known, axis)
  return View.flip(known, axis)
end

function MODES.reflect(known, axis, wanted)
  local length = known.shape[axis]
  return length == 1 and MODES.edge(known, axis, wanted)
    or View.flip(View.narrow(known, axis, 1, length - 1), axis)
end

--- Fills `line` past its first `known` places along `axis`.
---@param line luacl.View
---@param axis integer
---@param known integer
---@param mode string
---@param value? luacl.Operand for the mode "constant"
local function extend(line, axis, known, mode, value)
  while known < line.shape[axis] and line.shape.size > 0 do
    local rest = View.narrow(line, axis, known + 1, line.shape[axis] - known)
    if mode == "constant" then
      return assign.set(CALLER, rest, value --[[@as luacl.Operand]])
    end
    local source = MODES[mode](View.narrow(line, axis, 1, known), axis, rest.shape)
    local count = math.min(source.shape[axis], rest.shape[axis])
    eval.into(line.stream, Node.leaf(View.narrow(source, axis, 1, count)), View.narrow(rest, axis, 1, count))
    known = known + count
  end
end

--- The widths before and after each axis.
---@param widths any a count, a pair, or a list of a pair for each axis
---@param rank integer
---@return { before: integer, after: integer }[]
local function read_widths(widths, rank)
  local is_by_axis, sides = printable.is_plain(widths) and printable.is_plain(widths[1]), {}
  if is_by_axis and #widths ~= rank then
    check.fail(CALLER, "expected a pair of widths for each of %d axes, got %d", rank, #widths)
  end
  for axis = 1, rank do
    local pair = is_by_axis and widths[axis] or type(widths) == "number" and { widths, widths } or widths
    if not printable.is_plain(pair) or #pair ~= 2 then
      check.mismatch(CALLER .. ": widths", "a count, {before, after}, or such a pair for each axis", pair)
    end
    sides[axis] = {
      before = check.integer(CALLER, "widths", pair[1], 0),
      after = check.integer(CALLER, "widths", pair[2], 0),
    }
  end
  return sides
end

--- The mode, and the value of the mode "constant".
---@param source luacl.View
---@param options any
---@return string
---@return luacl.Operand?
local function read_options(source, options)
  options = check.options(CALLER, options, { mode = "string", value = "any" })
  local mode = options.mode or "constant"
  if mode == "constant" then
    local value = assign.operand(CALLER .. ": value", source, options.value == nil and 0 or options.value)
    assign.check_shape(CALLER, value, Shape.unchecked { 1 }, "expected one value, got shape %s, not %s")
    return mode, value
  elseif not MODES[mode] then
    check.mismatch(CALLER .. ": mode", '"constant", "edge", "reflect", "symmetric" or "wrap"', mode)
  elseif options.value ~= nil then
    check.fail(CALLER, 'only the mode "constant" takes a value')
  end
  return mode, nil
end

---@param array luacl.Array
---@param widths any
---@param options? { mode: string?, value: any }
---@return luacl.Array
local function pad(array, widths, options)
  local source = handle.view(CALLER, array)
  local mode, value = read_options(source, options)
  local shape, sides, lengths = source.shape, read_widths(widths, #source.shape), {}
  for axis, side in ipairs(sides) do
    lengths[axis] = side.before + shape[axis] + side.after
    if shape[axis] == 0 and lengths[axis] > 0 and mode ~= "constant" then
      check.fail(CALLER, 'axis %d is empty, so only the mode "constant" can extend it', axis)
    end
  end
  -- Each region is whole in the axes up to its own, and only the source's part of the others.
  local regions = { [#shape] = eval.allocate(source.stream, source.dtype, Shape.new(CALLER, lengths)) }
  for axis = #shape, 1, -1 do
    regions[axis - 1] = View.narrow(regions[axis], axis, sides[axis].before + 1, shape[axis])
  end
  assign.set(CALLER, regions[0], source)
  for axis, side in ipairs(sides) do
    local region, length = regions[axis], shape[axis]
    extend(View.narrow(region, axis, side.before + 1, length + side.after), axis, length, mode, value)
    extend(View.flip(View.narrow(region, axis, 1, side.before + length), axis), axis, length, mode, value)
  end
  return handle.wrap(regions[#shape])
end

return { pad = pad }
