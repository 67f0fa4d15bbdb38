--- The matrix product, with NumPy's rules for shapes and types.

local DType = require "luacl.graph.dtype"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local launch_matmul = require "luacl.ops.matmul.launch"
local lazy = require "luacl.engine.lazy"
local reduce = require "luacl.ops.reduce"
local transfer = require "luacl.engine.transfer"

--- What a product is, apart from its factors.
---@class luacl.Product
---@field shape luacl.Shape of the result
---@field batch luacl.Shape the part of that which counts matrices
---@field precision "full"|"tf32"

local CALLER = "array:matmul"

local OPTIONS = { precision = "string" }

local named = DType.named

--- The type in which elements are multiplied, as those under 4 bytes have no kernels of their own. A sum of
--- floats that are 0 or 1 never wraps back to false.
---@param dtype luacl.DType
---@return luacl.DType
local function widen(dtype)
  return dtype.size >= 4 and dtype
    or (dtype.kind == "int" or dtype.kind == "uint") and named.int
    or named.float
end

local NO_BATCH = Shape.unchecked {}

--- The axes of a factor that count its matrices.
---@param shape luacl.Shape
---@return luacl.Shape
local function batch_shape(shape)
  return #shape > 2 and Shape.unchecked { check.unpack(shape, 1, #shape - 2) } or NO_BATCH
end

--- The shape of the product, in which a vector's axis is left out, and the part of it that counts matrices.
---@param a luacl.Shape
---@param b luacl.Shape
---@return luacl.Shape
---@return luacl.Shape
local function result_shape(a, b)
  local depth = b[math.max(#b - 1, 1)]
  if a[#a] ~= depth then
    local format = "shapes %s and %s do not match: rows of length %d meet columns of length %d"
    check.fail(CALLER, format, Shape.show(a), Shape.show(b), a[#a], depth)
  end
  local batch = Shape.broadcast(CALLER, batch_shape(a), batch_shape(b))
  if not batch then
    local format = "shapes %s and %s do not broadcast before their last two axes"
    check.fail(CALLER, format, Shape.show(a), Shape.show(b))
  end
  ---@cast batch luacl.Shape
  local shape = Shape.copy(batch)
  shape[#shape + 1] = a[#a - 1]
  shape[#shape + 1] = #b > 1 and b[#b] or nil
  return Shape.new(CALLER, #shape > 0 and shape or { 1 }), batch
end

--- `source` ready to be read as type `dtype`. Kernels read a `half` as a `float` themselves.
---@param source luacl.View
---@param dtype luacl.DType
---@return luacl.View
local function readable_as(source, dtype)
  if source.dtype ~= dtype and not (source.dtype == named.half and dtype == named.float) then
    source = lazy.convert(CALLER, lazy.borrow(source), dtype)
  end
  Storage.sync(eval.view(source), source.stream, false)
  return source
end

---@param a luacl.View
---@param b luacl.View
---@param dtype luacl.DType
---@param product luacl.Product
---@return luacl.View
local function multiply(a, b, dtype, product)
  local shape = product.shape
  if shape.size == 0 or a.shape[#a.shape] == 0 then
    return eval.aside(a.stream, Node.constant(dtype, 0), shape)
  elseif dtype.part then
    return import "luacl.ops.matmul.complex"(a, b, shape, function(left, right)
      local real_shape, batch = result_shape(left.shape, right.shape)
      return multiply(
        left,
        right,
        dtype.part,
        { shape = real_shape, batch = batch, precision = product.precision }
      )
    end)
  end
  local wide = widen(dtype)
  local left, right = readable_as(a, wide), readable_as(b, wide)
  local result = launch_matmul(left, right, product)
  eval.release_copy(left, a)
  eval.release_copy(right, b)
  result = View.of(result, shape, 0, shape.strides)
  return lazy.coerce(CALLER, result, dtype)
end

--- The precision that the options allow. Only `float` and `cfloat` have a lesser one.
---@param options any
---@param dtype luacl.DType
---@return "full"|"tf32"
local function precision_of(options, dtype)
  local precision = options ~= nil and check.options(CALLER, options, OPTIONS).precision or "full"
  if precision ~= "full" and precision ~= "tf32" then
    check.mismatch(CALLER .. ": precision", '"full" or "tf32"', precision)
  end
  return (dtype.part or dtype) == named.float and precision or "full"
end

local functions = {}

---@param left luacl.Array
---@param right luacl.Array
---@param options? { precision?: string }
---@return luacl.Array|number|boolean|string product a Lua value for two vectors
function functions.matmul(left, right, options)
  local a, b = handle.numbers(CALLER, left), handle.numbers(CALLER, right)
  local shape, batch = result_shape(a.shape, b.shape)
  local dtype = DType.promote(a.dtype, b.dtype)
  local product = { shape = shape, batch = batch, precision = precision_of(options, dtype) }
  a.stream:check_supports(CALLER, dtype)
  b = transfer.near(CALLER, b, a.stream)
  if #a.shape > 1 or #b.shape > 1 then
    return handle.wrap(multiply(a, b, dtype, product))
  elseif dtype == named.float or dtype == named.double or dtype.part then
    -- A reduction takes in expressions without storing them.
    return reduce.dot(left, handle.wrap(b))
  end
  return transfer.element(multiply(a, b, dtype, product), 0)
end

return functions
