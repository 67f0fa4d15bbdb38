--- Shapes and views of batches of matrices. All of these take Arrays and give Arrays.

local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local conjugate = require "luacl.ops.conjugate"
local eval = require "luacl.engine.eval"
local finfo = require("luacl.ops.types").finfo
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"

local CALLER = "cl.linalg"

local matrices = {}

--- The axes that count the matrices, of which there may be none, and then the rows and the columns.
---@param a any
---@return luacl.Shape batch
---@return integer rows
---@return integer columns
function matrices.dimensions(a)
  local shape = handle.view(CALLER, a).shape
  return Shape.unchecked { check.unpack(shape, 1, #shape - 2) }, shape[#shape - 1], shape[#shape]
end

---@param batch integer[]
---@param ... integer further lengths
---@return luacl.Shape
function matrices.shape(batch, ...)
  local lengths = Shape.copy(batch)
  for _, length in ipairs { ... } do
    lengths[#lengths + 1] = length
  end
  return Shape.new(CALLER, lengths)
end

--- A matrix of `long` whose element at each index is the sum of that, from 0, times `strides`.
---@param like any an Array on its queue
---@param shape integer[]
---@param strides integer[]
---@return any
function matrices.positions(like, shape, strides)
  return handle.wrap(lazy.positions(handle.view(CALLER, like).stream, Shape.new(CALLER, shape), strides))
end

--- Matrices with ones on their diagonals, in the type and on the queue of `like`.
---@param like any
---@param shape integer[]
---@return any
function matrices.identity(like, shape)
  local strides = {}
  for axis = 1, #shape do
    strides[axis] = axis == #shape and 1 or axis == #shape - 1 and -1 or 0
  end
  return matrices.positions(like, Shape.copy(shape), strides):eq(0):astype(like.type)
end

--- The conjugate transposes.
---@param a any
---@return any
function matrices.adjoint(a)
  return conjugate(a):matrix_transpose()
end

--- Scales down the matrices whose norms or singular values might overflow.
---@param a any
---@return any scaled
---@return any factors the powers of 2 that did it, which broadcast to `a`, and are 1 for the other matrices
function matrices.shrink(a)
  local _, rows, columns = matrices.dimensions(a)
  local factor = 0.5 ^ math.ceil(math.log(2 * math.max(rows, columns, 1)) / math.log(2))
  local is_huge = a:abs():gt(finfo(a.type).max * factor):any({ -2, -1 }, { keep = true })
  local factors = is_huge:where(factor, 1)
  return a * factors, factors
end

--- A view of each diagonal, or of the one `offset` places above it.
---@param a any
---@param offset? integer
---@return any
function matrices.diagonal(a, offset)
  local view, batch, rows, columns = handle.view(CALLER, a), matrices.dimensions(a)
  eval.view(view)
  local down, across, strides =
    math.max(-(offset or 0), 0), math.max(offset or 0, 0), Shape.copy(view.strides)
  local length, column_stride = math.max(math.min(rows - down, columns - across), 0), table.remove(strides)
  local start = view.offset --[[@as integer]]
    + (length > 0 and down * strides[#strides] + across * column_stride or 0)
  strides[#strides] = strides[#strides] + column_stride
  return handle.wrap(View.of(view, matrices.shape(batch, length), start, strides))
end

--- A view of `count` places of an axis, from `first`.
---@param a any
---@param axis integer which counts from the end
---@param first integer
---@param count integer
---@return any
function matrices.narrow(a, axis, first, count)
  local view = handle.view(CALLER, a)
  eval.view(view)
  return handle.wrap(View.narrow(view, #view.shape + 1 + axis, first, count))
end

return matrices
