--- What operations on complex Arrays are put together from: their parts, and their memory as real numbers.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local View = require "luacl.engine.view"
local eval = require "luacl.engine.eval"
local lazy = require "luacl.engine.lazy"
local primitives = require "luacl.graph.primitives"

local complex = {}

--- The real part and the imaginary one, as expressions.
---@param caller string
---@param view luacl.View
---@return luacl.View
---@return luacl.View
function complex.parts(caller, view)
  return lazy.apply(caller, primitives.real, { view }), lazy.apply(caller, primitives.imag, { view })
end

---@param caller string
---@param re luacl.Operand
---@param im luacl.Operand
---@return luacl.View
function complex.join(caller, re, im)
  return lazy.apply(caller, primitives.complex, { re, im })
end

--- A stored view with one more axis, before the axis `before`, along which it repeats its elements.
---@param view luacl.View
---@param before integer
---@param length integer
---@return luacl.View
function complex.repeated(view, before, length)
  local shape, strides = Shape.copy(view.shape), Shape.copy(view.strides)
  table.insert(shape, before, length)
  table.insert(strides, before, 0)
  return View.of(view, Shape.unchecked(shape), view.offset, strides)
end

--- `first` and `second` of a view's elements, side by side along a new axis before the axis `before`. The
--- result must be computed before anything is written.
---@param caller string
---@param view luacl.View
---@param before integer
---@param both fun(view: luacl.View): luacl.View, luacl.View gives those two
---@return luacl.View
function complex.stack(caller, view, before, both)
  eval.view(view)
  local wide, strides = complex.repeated(view, before, 2), {}
  for axis = 1, #wide.shape do
    strides[axis] = axis == before and 1 or 0
  end
  local first, second = both(lazy.borrow(wide))
  return lazy.apply(
    caller,
    primitives.where,
    { lazy.positions(view.stream, wide.shape, strides), second, first }
  )
end

--- The parts of a view's elements along a last axis of length 2, to be read before anything is written.
--- Outside a trace that is the same memory. Within one, a node has one type, so it is a copy, which may fuse.
---@param caller string
---@param view luacl.View
---@return luacl.View
function complex.as_reals(caller, view)
  local storage, rank = eval.view(view), #view.shape
  if view.stream.trace then
    return complex.stack(caller, view, rank + 1, function(wide)
      return complex.parts(caller, wide)
    end)
  end
  Storage.sync(storage, view.stream, false)
  local reals, strides = complex.repeated(view, rank + 1, 2), { [rank + 1] = 1 }
  for axis = 1, rank do
    strides[axis] = 2 * view.strides[axis]
  end
  reals.dtype = view.dtype.part
  return View.of(reals, reals.shape, 2 * view.offset, strides)
end

--- The complex Array whose parts alternate in `reals`, which nothing else may use.
---@param caller string
---@param reals luacl.View
---@param shape luacl.Shape that of the result
---@return luacl.View
function complex.from_reals(caller, reals, shape)
  reals = eval.packed(reals, true)
  if reals.stream.trace then
    local strides = {}
    for axis = 1, #shape do
      strides[axis] = 2 * shape.strides[axis]
    end
    return complex.join(caller, View.of(reals, shape, 0, strides), View.of(reals, shape, 1, strides))
  end
  local view = View.of(reals, shape, 0, shape.strides)
  view.dtype = DType.complex(reals.dtype)
  return view
end

return complex
