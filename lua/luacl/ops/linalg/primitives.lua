--- The few operations that all of `cl.linalg` is made from. They take Arrays of one floating or complex type,
--- with any batch axes, and hand them to a backend as one batch.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local host = require "luacl.ops.linalg.host"
local import = require "luacl.base.import"
local matrices = require "luacl.ops.linalg.matrices"
local pairs = require "luacl.base.pairs"
local tracing = require "luacl.engine.tracing"

local dimensions, identity, shape_of = matrices.dimensions, matrices.identity, matrices.shape

local primitives = {}

--- The device's kernels if it has some for this work, and else the host.
---@param name string
---@param a luacl.View
---@param b? luacl.View
---@return table
local function backend_for(name, a, b)
  local device = a.stream.target.linalg and import "luacl.ops.linalg.device"
  return device and device.takes(name, a, b) and device or host
end

--- A view in another shape, which is a copy only if no strides describe it.
---@param caller string
---@param view luacl.View
---@param shape luacl.Shape
---@return luacl.View
local function reshape(caller, view, shape)
  eval.view(view)
  return View.try_reshape(view, shape) or View.reshape(caller, view, Shape.copy(shape))
end

--- Matrices that broadcast to `batch`, along one axis.
---@param caller string
---@param a any
---@param batch luacl.Shape
---@return luacl.View
local function flatten(caller, a, batch)
  local view = handle.view(caller, a)
  if #view.shape == 3 and view.shape[1] == batch.size then
    eval.view(view)
    return view
  end
  local _, rows, columns = dimensions(a)
  view = View.broadcast(view, shape_of(batch, rows, columns))
  return reshape(caller, view, Shape.new(caller, { batch.size, rows, columns }))
end

--- A backend's result, with the axes of `batch` and then the given ones.
---@param caller string
---@param view? luacl.View
---@param batch luacl.Shape
---@param ... integer
---@return any
local function unflatten(caller, view, batch, ...)
  return view and handle.wrap(reshape(caller, view, shape_of(batch, ...)))
end

--- What a backend gives as matrices, with the axes of `batch`.
---@param caller string
---@param view? luacl.View
---@param batch luacl.Shape
---@return any
local function as_matrices(caller, view, batch)
  if view and #batch == 1 then
    return handle.wrap(view)
  end
  return view and unflatten(caller, view, batch, view.shape[2], view.shape[3])
end

---@param a any
---@param dtype luacl.DType
---@param shape luacl.Shape which has no elements
---@return any
local function empty(a, dtype, shape)
  return handle.wrap(eval.allocate(handle.view("cl.linalg", a).stream, dtype, shape))
end

---@param a any
---@return luacl.DType
local function real_type(a)
  local dtype = DType.named[a.type]
  return dtype.part or dtype
end

---@param name string
---@param caller string
---@param a any
---@param b any
---@param triangle? luacl.Triangle
---@return any
local function solve_by(name, caller, a, b, triangle)
  local own, n = dimensions(a)
  local sides, _, count = dimensions(b)
  local batch = Shape.broadcast(caller, own, sides) --[[@as luacl.Shape]]
  if batch.size * n * count == 0 then
    return empty(a, DType.named[a.type], shape_of(batch, n, count))
  end
  local is_shared = own.size == 1 and batch.size > 1
  local left, right = flatten(caller, a, is_shared and own or batch), flatten(caller, b, batch)
  if is_shared then
    -- One matrix is factored once, with all the right-hand sides as its columns.
    right = reshape(caller, View.swap(caller, right, 1, 2), Shape.new(caller, { 1, n, batch.size * count }))
  end
  local x = backend_for(name, left, right)[name](caller, left, right, triangle)
  if is_shared then
    x = eval.packed(View.swap(caller, reshape(caller, x, Shape.new(caller, { n, batch.size, count })), 1, 2))
  end
  return as_matrices(caller, x, batch)
end

---@param caller string
---@param a any
---@param b any
---@return any
function primitives.solve(caller, a, b)
  return solve_by("solve", caller, a, b)
end

---@param caller string
---@param a any
---@param b any
---@param triangle luacl.Triangle
---@return any
function primitives.solve_triangular(caller, a, b, triangle)
  return solve_by("solve_triangular", caller, a, b, triangle)
end

---@param caller string
---@param a any of which the lower triangles are read
---@return any lower
function primitives.cholesky(caller, a)
  if a.size == 0 then
    return a:copy()
  end
  local batch = dimensions(a)
  local flat = flatten(caller, a, batch)
  return as_matrices(caller, backend_for("cholesky", flat).cholesky(caller, flat), batch)
end

---@param caller string
---@param a any
---@return any factors U, with L below its diagonal
---@return any rows row i of L times U is row `rows[i]` of `a`
---@return any signs of those permutations, along a last axis of length 1
function primitives.lu(caller, a)
  local batch, m = dimensions(a)
  if a.size == 0 then
    local rows = (matrices.positions(a, { m }, { 1 }) + 1):astype "int"
    return a:copy(),
      rows:broadcast_to(Shape.copy(shape_of(batch, m))),
      identity(rows, shape_of(batch, 1, 1)):squeeze(-1)
  end
  local flat = flatten(caller, a, batch)
  local factors, rows, signs = backend_for("lu", flat).lu(caller, flat)
  return as_matrices(caller, factors, batch),
    unflatten(caller, rows, batch, m),
    unflatten(caller, signs, batch, 1)
end

---@param caller string
---@param a any
---@param mode "reduced"|"complete"|"r"
---@return any q
---@return any r
function primitives.qr(caller, a, mode)
  local batch, m, n = dimensions(a)
  if a.size == 0 then
    local inner = mode == "complete" and m or math.min(m, n)
    return identity(a, shape_of(batch, m, inner)), identity(a, shape_of(batch, inner, n))
  end
  local flat = flatten(caller, a, batch)
  local q, r = backend_for("qr", flat).qr(caller, flat, mode)
  return as_matrices(caller, q, batch), as_matrices(caller, r, batch)
end

---@param caller string
---@param name "eig"|"eigh"
---@param a any
---@param has_vectors boolean
---@return any values
---@return any vectors
function primitives.eigen(caller, name, a, has_vectors)
  local batch, n = dimensions(a)
  if a.size == 0 then
    local complex = name == "eig" and DType.complex(real_type(a))
    return empty(a, complex or real_type(a), shape_of(batch, n)), a:astype(complex and complex.name or a.type)
  end
  local values, vectors = host[name](caller, flatten(caller, a, batch), has_vectors)
  return unflatten(caller, values, batch, n), as_matrices(caller, vectors, batch)
end

---@param caller string
---@param a any
---@param mode "reduced"|"complete"|"values"
---@return any values
---@return any u
---@return any vh
function primitives.svd(caller, a, mode)
  local batch, m, n = dimensions(a)
  local least, is_complete = math.min(m, n), mode == "complete"
  if a.size == 0 then
    return empty(a, real_type(a), shape_of(batch, least)),
      identity(a, shape_of(batch, m, is_complete and m or least)),
      identity(a, shape_of(batch, is_complete and n or least, n))
  end
  local values, u, vh = host.svd(caller, flatten(caller, a, batch), mode)
  return unflatten(caller, values, batch, least),
    as_matrices(caller, u, batch),
    as_matrices(caller, vh, batch)
end

for name, fn in pairs(primitives) do
  primitives[name] = tracing.differentiable(name, fn)
end

return primitives
