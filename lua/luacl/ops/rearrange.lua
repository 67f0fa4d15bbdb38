--- The functions that copy an Array's elements into another arrangement.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local assign = require "luacl.ops.assign"
local check = require "luacl.base.check"
local create = require "luacl.ops.create"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"
local printable = require "luacl.base.printable"
local scalar = require "luacl.engine.scalar"
local tracing = require "luacl.engine.tracing"
local transfer = require "luacl.engine.transfer"

local wrap = handle.wrap

local LONG = DType.named.long

local functions = {}

---@param list luacl.Array[]
---@param axis? integer
---@return luacl.Array
function functions.stack(list, axis)
  local caller = "cl.stack"
  local parts = assign.parts(caller, list)
  local shape = parts[1].shape
  axis = Shape.new_axis(caller, shape, axis == nil and 1 or axis)
  for number, part in ipairs(parts) do
    if not Shape.equal(part.shape, shape) then
      check.fail(caller, "shapes %s and %s differ", Shape.show(shape), Shape.show(part.shape))
    end
    parts[number] = View.expand(caller, part, axis)
  end
  return wrap(assign.concat(caller, parts, axis))
end

--- Copies `source` to `output`, rolled along each axis from `axis` on.
---@param source luacl.View
---@param output luacl.View
---@param shifts integer[] by axis, each less than its length
---@param axis integer
local function copy_rolled(source, output, shifts, axis)
  local length, shift = source.shape[axis], shifts[axis] or 0
  if source.shape.size == 0 or not length then
    return eval.into(source.stream, lazy.node(lazy.borrow(source)), output)
  end
  local rest = length - shift
  copy_rolled(
    View.narrow(source, axis, 1, rest),
    View.narrow(output, axis, shift + 1, rest),
    shifts,
    axis + 1
  )
  copy_rolled(
    View.narrow(source, axis, rest + 1, shift),
    View.narrow(output, axis, 1, shift),
    shifts,
    axis + 1
  )
end

--- A packed copy, rolled. A trace records it as a gather, which fusion can do where the elements are needed.
---@param source luacl.View
---@param shifts table<integer, integer> by axis, each less than its length
---@return luacl.View
local roll = tracing.differentiable("roll", function(source, shifts)
  eval.view(source)
  local sides, moves = {}, false
  for axis = 1, #source.shape do
    local shift = shifts[axis] or 0
    sides[axis], moves = { before = shift, after = -shift }, moves or shift > 0
  end
  if moves and source.stream.trace and source.shape.size > 0 then
    return source.stream.trace:pad(source, sides, "roll", nil, false)
  end
  local rolled = eval.allocate(source.stream, source.dtype, source.shape)
  copy_rolled(source, rolled, shifts, 1)
  return rolled
end)

--- How far each axis rolls. One shift serves all the axes that are named, and one axis all the shifts.
---@param caller string
---@param shape luacl.Shape
---@param shift any
---@param axis any
---@return table<integer, integer>
local function read_shifts(caller, shape, shift, axis)
  local has_shifts, has_axes, shifts = printable.is_plain(shift), printable.is_plain(axis), {}
  if has_shifts and has_axes and #shift ~= #axis then
    check.fail(caller, "%d shifts do not match %d axes", #shift, #axis)
  end
  for i = 1, has_shifts and #shift or has_axes and #axis or 1 do
    local number = Shape.axis(caller, shape, has_axes and axis[i] or axis)
    local count = check.integer(caller, "shift", scalar.unwrap(has_shifts and shift[i] or shift))
    shifts[number] = ((shifts[number] or 0) + count) % math.max(shape[number], 1)
  end
  return shifts
end

---@param array luacl.Array
---@param shift integer|integer[]
---@param axis? integer|integer[]
---@return luacl.Array
function functions.roll(array, shift, axis)
  local caller = "array:roll"
  local given = handle.view(caller, array)
  local source = axis == nil and View.reshape(caller, given, { given.shape.size }) or given
  local shifts = read_shifts(caller, source.shape, shift, axis == nil and 1 or axis)
  return wrap(View.of(roll(source, shifts), given.shape, 0, given.shape.strides))
end

--- A copy that is `times` as long in `axis`, in which each block of the axes from `first` on is repeated.
---@param caller string
---@param source luacl.View
---@param axis integer
---@param first integer `axis` to repeat the whole axis, and the next to repeat each of its places
---@param times integer
---@return luacl.View
local function repeat_blocks(caller, source, axis, first, times)
  local lengths, blocks, block = Shape.copy(source.shape), 1, 1
  for number, length in ipairs(lengths) do
    blocks, block = blocks * (number < first and length or 1), block * (number < first and 1 or length)
  end
  lengths[axis] = lengths[axis] * (times + 0.0)
  local shape = Shape.new(caller, lengths)
  local rows = View.reshape(caller, source, { blocks, 1, block })
  local repeated = View.broadcast(rows, Shape.unchecked { blocks, times, block })
  return View.of(
    eval.aside(source.stream, lazy.node(lazy.borrow(repeated)), repeated.shape),
    shape,
    0,
    shape.strides
  )
end

---@param array luacl.Array
---@param repetitions integer|integer[]
---@return luacl.Array
function functions.tile(array, repetitions)
  local caller = "array:tile"
  local source, counts = handle.view(caller, array), Shape.counts(caller, repetitions, 0)
  while #source.shape < #counts do
    source = View.expand(caller, source, 1)
  end
  local tiled = source
  for axis = #source.shape, 1, -1 do
    local times = counts[axis - #source.shape + #counts] or 1
    tiled = times ~= 1 and repeat_blocks(caller, tiled, axis, axis, times) or tiled
  end
  return wrap(tiled == source and lazy.convert(caller, source, source.dtype) or tiled)
end

--- The counts for each of `length` places, as an Array of `long`, and their sum.
---@param caller string
---@param stream luacl.Stream
---@param repeats any
---@param length integer
---@return any counts
---@return integer total
local function read_repeats(caller, stream, repeats, length)
  local counts
  if printable.is_plain(repeats) then
    counts = create.from_list(caller .. ": repeats", stream, repeats, LONG)
  else
    counts = transfer.near(caller, handle.view(caller .. ": repeats", repeats), stream)
  end
  if #counts.shape > 1 or counts.shape[1] ~= length and counts.shape[1] ~= 1 then
    check.fail(caller, "expected 1 or %d repeats, got shape %s", length, Shape.show(counts.shape))
  elseif counts.dtype.kind ~= "int" and counts.dtype.kind ~= "uint" then
    check.fail(caller, "expected repeats of an integer type, got %s", counts.dtype.name)
  end
  ---@type any
  local array = wrap(lazy.convert(caller, View.broadcast(counts, Shape.unchecked { length }), LONG))
  local least, total = 0, 0
  if printable.is_plain(repeats) then
    for i = 1, length do
      local count = tonumber(repeats[i] or repeats[1]) --[[@as integer]]
      least, total = math.min(least, count), total + count
    end
  elseif stream.compiling then
    check.fail(caller, "a compiled function has fixed shapes, so the repeats must be a number or a list")
  elseif length > 0 then
    least, total = array:min(), array:sum()
  end
  if tonumber(least) < 0 then
    check.fail(caller, "a count of repeats is negative")
  end
  return array, check.integer(caller, "the sum of the repeats", total, 0)
end

---@param array luacl.Array
---@param repeats integer|integer[]|luacl.Array
---@param axis? integer
---@return luacl.Array
function functions.repeat_interleave(array, repeats, axis)
  local caller = "array:repeat_interleave"
  local source = handle.view(caller, array)
  source = axis == nil and View.reshape(caller, source, { source.shape.size }) or source
  axis = Shape.axis(caller, source.shape, axis == nil and 1 or axis)
  if handle.peek(repeats) == nil and not printable.is_plain(repeats) then
    local times = check.integer(caller, "repeats", scalar.unwrap(repeats), 0)
    return wrap(repeat_blocks(caller, source, axis, axis + 1, times))
  end
  local counts, total = read_repeats(caller, source.stream, repeats, source.shape[axis])
  local places = wrap(lazy.positions(source.stream, Shape.new(caller, { total })))
  local indices = counts:cumsum():searchsorted(places, { side = "right" })
  return (wrap(source) --[[@as any]]):take(indices, axis)
end

for name, keeps in pairs { tril = primitives.le, triu = primitives.ge } do
  local caller = "array:" .. name
  functions[name] = function(array, options)
    local k = check.integer(caller, "k", check.options(caller, options, { k = "number" }).k or 0)
    local source = handle.matrices(caller, array)
    local shape = Shape.unchecked { check.unpack(source.shape, #source.shape - 1) }
    local is_kept = lazy.apply(caller, keeps, { lazy.positions(source.stream, shape, { -1, 1 }), k })
    -- Unlike 0, false leaves every type as it is.
    return wrap(lazy.apply(caller, primitives.where, { is_kept, source, false }))
  end
end

---@param ... any Arrays of one axis, and then perhaps the options
---@return luacl.Array ...
function functions.meshgrid(...)
  local caller = "cl.meshgrid"
  local arrays, count, options = { ... }, select("#", ...), nil
  if printable.is_plain(arrays[count]) and arrays[count][1] == nil then
    options, count = arrays[count], count - 1
  end
  local indexing = check.options(caller, options, { indexing = "string" }).indexing or "xy"
  if indexing ~= "xy" and indexing ~= "ij" then
    check.mismatch(caller .. ": indexing", '"xy" or "ij"', indexing)
  end
  local lines, axes, lengths, grids = {}, {}, {}, {}
  for i = 1, count do
    lines[i] = handle.view(caller, arrays[i])
    if #lines[i].shape > 1 then
      check.fail(caller, "expected Arrays of one axis, got shape %s", Shape.show(lines[i].shape))
    end
    axes[i] = indexing == "xy" and count > 1 and i <= 2 and 3 - i or i
    lengths[axes[i]] = lines[i].shape[1]
  end
  for i, line in ipairs(lines) do
    for _ = axes[i] + 1, count do
      line = View.expand(caller, line, 2)
    end
    -- The copy takes no memory in the expressions that use it.
    grids[i] =
      wrap(lazy.convert(caller, View.broadcast(line, Shape.new(caller, Shape.copy(lengths))), line.dtype))
  end
  return check.unpack(grids)
end

return functions
