--- The matrix product, with NumPy's rules for shapes and types.

local check = require "luacl.base.check"
local element = require "luacl.graph.dtype"
local home = require "luacl.engine.stream"
local move = require "luacl.engine.transfer"
local node = require "luacl.graph.node"
local object = require "luacl.engine.handle"
local product = require "luacl.ops.matmul.launch"
local record = require "luacl.engine.lazy"
local reduce = require "luacl.ops.reduce"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local storage = require "luacl.engine.storage"
local view = require "luacl.engine.view"

local WHAT = "array:matmul"

local named = element.named

--- Types that have no kernels of their own. A sum of floats that are 0 or 1 never wraps back to false.
local WIDENED = {
  bool = named.float,
  half = named.float,
  char = named.int,
  uchar = named.int,
  short = named.int,
  ushort = named.int,
}

--- The shape of the product, in which a vector's axis is left out, and the part of it that counts matrices.
---@param a luacl.Shape
---@param b luacl.Shape
---@return luacl.Shape
---@return luacl.Shape
local function result_shape(a, b)
  local depth = b[math.max(#b - 1, 1)]
  if a[#a] ~= depth then
    local format = "shapes %s and %s do not match: rows of length %d meet columns of length %d"
    check.fail(WHAT, format, shape.show(a), shape.show(b), a[#a], depth)
  end
  local a_batch, b_batch = { check.unpack(a, 1, #a - 2) }, { check.unpack(b, 1, #b - 2) }
  local batch = shape.broadcast(WHAT, shape.unchecked(a_batch), shape.unchecked(b_batch))
  if not batch then
    local format = "shapes %s and %s do not broadcast before their last two axes"
    check.fail(WHAT, format, shape.show(a), shape.show(b))
  end
  ---@cast batch luacl.Shape
  local counts = shape.copy(batch)
  counts[#counts + 1] = a[#a - 1]
  counts[#counts + 1] = #b > 1 and b[#b] or nil
  return shape.new(WHAT, #counts > 0 and counts or { 1 }), batch
end

--- `source` as type `of`, ready to be read.
---@param source luacl.View
---@param of luacl.Element
---@return luacl.View
local function stored_as(source, of)
  if source.element ~= of then
    source = record.convert(WHAT, record.briefly(source), of)
  end
  storage.sync(run.view(source), source.home, false)
  return source
end

---@param a luacl.View
---@param b luacl.View
---@param of luacl.Element
---@param counts luacl.Shape
---@param batch luacl.Shape
---@return luacl.View
local function multiply(a, b, of, counts, batch)
  if counts.size == 0 or a.shape[#a.shape] == 0 then
    local zeros = run.allocate(a.home, of, counts)
    run.into(a.home, node.constant(of, 0), zeros)
    return zeros
  end
  local wide = WIDENED[of.name] or of
  local left, right = stored_as(a, wide), stored_as(b, wide)
  local result = product(left, right, counts, batch)
  if left ~= a then
    left.storage.buffer:release()
  end
  if right ~= b then
    right.storage.buffer:release()
  end
  result = view.of(result, counts, 0, counts.strides)
  return wide == of and result or record.convert(WHAT, result, of)
end

local functions = {}

---@param left luacl.Array
---@param right luacl.Array
---@return luacl.Array|number|boolean|string product a Lua value for two vectors
function functions.matmul(left, right)
  local a, b = object.scalars(WHAT, left), object.scalars(WHAT, right)
  local counts, batch = result_shape(a.shape, b.shape)
  local of = element.promote(a.element, b.element)
  home.check_supports(WHAT, a.home, of)
  b = move.near(WHAT, b, a.home)
  if #a.shape > 1 or #b.shape > 1 then
    return object.wrap(multiply(a, b, of, counts, batch))
  elseif of == named.float or of == named.double then
    -- A reduction takes in expressions without storing them.
    return reduce.dot(left, object.wrap(b))
  end
  return move.element(multiply(a, b, of, counts, batch), 0)
end

return functions
