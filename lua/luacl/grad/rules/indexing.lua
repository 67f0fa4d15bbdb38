--- The gradients of gathers, scatters and sorts, and of joining and rolling Arrays.

local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local each = require "luacl.grad.rules.each"
local eval = require "luacl.engine.eval"
local gather = require "luacl.ops.index.gather"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local merge = require "luacl.base.merge"
local pairs = require "luacl.base.pairs"

---@class luacl.Tape
local Tape = require "luacl.grad.tape"

local CALLER = "cl.grad"
---@type fun(view: luacl.View): any
local wrap = handle.wrap

--- `indices` as all of their storage, and in range for an axis of `shape`.
---@param caller string
---@param indices luacl.View
---@param shape luacl.Shape
---@param axis integer
---@return luacl.View
function Tape:checked_indices(caller, indices, shape, axis)
  return self:apply({ indices }, function(lower)
    local checked = gather.checked(caller, lower, shape, axis)
    return checked == lower and lazy.convert(caller, lower, lower.dtype) or checked
  end, caller)
end

--- The product of the lengths from `first` to `last`.
---@param shape integer[]
---@param first integer
---@param last integer
---@return integer
local function count(shape, first, last)
  return first <= last and shape[first] * count(shape, first + 1, last) or 1
end

---@type table<string, luacl.Interception>
local interceptions = {}

function interceptions.gather(tape, operation, selection)
  local shape, last = selection.array.shape, selection.outer + selection.leading
  local outer, rows, width =
    count(shape, 1, selection.outer), count(shape, selection.outer + 1, last), count(shape, last + 1, #shape)
  return tape:apply(
    { selection.array, selection.indices },
    function(array, indices)
      return operation(merge(merge({}, selection), { array = array, indices = eval.packed(indices, true) }))
    end,
    each(function(g, _, array, indices)
      local zeros = wrap(
        lazy.constant(CALLER, tape.lower, selection.array.dtype, Shape.unchecked { rows, outer, width }, 0)
      )
      local sums =
        zeros:index_add(indices:reshape(indices.size), g:reshape(outer, indices.size, width):transpose(1, 2))
      return sums:transpose(1, 2):reshape(array.shape)
    end)
  )
end

--- Zeros like `array`, to which each element of `g` is added at its place along an axis.
---@param g any
---@param array any
---@param places any from 0, which broadcast to `g`
---@param axis integer
---@return any
local function spread_along(g, array, places, axis)
  local view, along, across = handle.view(CALLER, array), {}, {}
  for number, length in ipairs(view.shape) do
    along[number] = number == axis and length or 1
    across[number] = number ~= axis and length > 1 and view.shape.strides[number] or 0
  end
  if g.shape[axis] == 1 then
    -- One pick from each line, as of a label's logit, needs no scatter, and so fuses.
    return wrap(lazy.positions(view.stream, Shape.unchecked(along))):eq(places):where(g, 0)
  end
  local firsts = wrap(lazy.positions(view.stream, handle.view(CALLER, g).shape, across))
  local flat = firsts + places * view.shape.strides[axis] + 1
  return array:zeros_like():reshape(array.size):index_add(flat, g):reshape(array.shape)
end

function interceptions.gather_along(tape, operation, caller, source, places, axis)
  return tape:apply(
    { source, places },
    function(array, indices)
      return operation(caller, array, eval.packed(indices, true), axis)
    end,
    each(function(g, _, array, indices)
      local index = indices:astype "long"
      return spread_along(g, array, index:lt(0):where(index + source.shape[axis], index - 1), axis)
    end)
  )
end

function interceptions.index_add(tape, operation, caller, base, rows, operand, dtype)
  return tape:apply(
    { base, operand, rows },
    function(array, values, indices)
      return operation(caller, array, indices, values, dtype)
    end,
    each(function(g)
      return g
    end, function(g, _, _, _, indices)
      return g[indices]
    end)
  )
end

--- The scatter writes the number of each value in its place, which tells the one that stays where indices
--- repeat. Each element then chooses between that value and itself.
function interceptions.scatter(tape, operation, caller, selection, values)
  local array = selection.array
  if not (tape:is_active(array) or tape:is_active(values)) then
    return operation(caller, selection, values)
  end
  local function flat(view)
    local shape = Shape.unchecked { math.floor(view.storage.bytes / view.dtype.size) }
    return wrap(View.of(merge({ stream = tape }, view), shape, 0, shape.strides))
  end
  local elements, given = flat(array), flat(values)
  local owners = eval.packed(handle.view(CALLER, elements:zeros_like "long"), true)
  local numbers = eval.packed(handle.view(CALLER, wrap(lazy.positions(tape, values.shape)) + 1), true)
  local target = View.of(owners, array.shape, array.offset, array.strides)
  operation(caller, merge(merge({}, selection), { array = target }), numbers)
  elements:set(wrap(owners):gt(0):where(given[wrap(owners):maximum(1)], elements))
end

function interceptions.compact(tape, operation, mask, source)
  if not tape:is_active(source) then
    return operation(mask, source)
  end
  return handle.view(CALLER, wrap(source):reshape(-1)[wrap(operation(mask))])
end

function interceptions.sort(tape, operation, input, is_indexed, descending, is_owned)
  if is_indexed or not tape:is_active(input) then
    return operation(input, is_indexed, descending, is_owned and not tape:is_active(input))
  end
  return gather.along(
    CALLER,
    input,
    eval.packed(operation(input, true, descending, false), true),
    #input.shape
  )
end

function interceptions.first(tape, operation, caller, input, k, descending)
  local values, indices = operation(caller, tape:detach(input), k, descending)
  return tape:is_active(input) and gather.along(caller, input, eval.packed(indices, true), #input.shape)
    or values,
    indices
end

function interceptions.at_ranks(tape, operation, caller, input, ranks)
  if not tape:is_active(input) then
    return operation(caller, input, ranks)
  end
  return handle.view(CALLER, wrap(input):take_along_axis(wrap(input):argsort():take_along_axis(wrap(ranks))))
end

function interceptions.concat(tape, operation, caller, parts, axis)
  return tape:apply(parts, function(...)
    return operation(caller, { ... }, axis)
  end, function(needs, gradients)
    local gradient, shares, filled = handle.view(CALLER, gradients[1]), {}, 0
    local number = Shape.axis(caller, gradient.shape, axis or 1)
    eval.view(gradient)
    for i, part in ipairs(parts) do
      shares[i] = needs[i] and wrap(View.narrow(gradient, number, filled + 1, part.shape[number]))
      filled = filled + part.shape[number]
    end
    return shares
  end)
end

function interceptions.roll(tape, operation, source, shifts)
  local back = {}
  for axis, shift in pairs(shifts) do
    back[axis] = -shift % math.max(source.shape[axis], 1)
  end
  return tape:apply(
    { source },
    function(x)
      return operation(x, shifts)
    end,
    each(function(gradient)
      return wrap(operation(handle.view(CALLER, gradient), back))
    end)
  )
end

return interceptions
