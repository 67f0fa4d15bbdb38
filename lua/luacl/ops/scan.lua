--- `cumsum` and `cumprod`.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local reducers = require "luacl.graph.reducers"
local scan = require "luacl.engine.scan"

local functions = {}

---@param caller string
---@param reducer luacl.Reducer
---@param array luacl.Array
---@param axis? integer
---@param options? table there are none
---@return luacl.Array
local function accumulate(caller, reducer, array, axis, options)
  check.options(caller, options, {})
  local source = handle.view(caller, array)
  local stream, dtype = source.stream, source.dtype
  DType.check_scalar(caller, dtype)
  local shape = axis == nil and Shape.unchecked { source.shape.size } or source.shape
  axis = axis == nil and 1 or Shape.axis(caller, shape, axis)
  local function try_scan(input)
    local root = lazy.operand(caller, stream, lazy.borrow(input), dtype.accumulator)
    return scan.run(stream, reducer, root, shape, axis)
  end
  local result = try_scan(source) or assert(try_scan(eval.packed(source)))
  return handle.wrap(dtype == DType.named.half and lazy.convert(caller, result, dtype) or result)
end

---@param array luacl.Array
---@param axis? integer
---@param options? table there are none
---@return luacl.Array
function functions.cumsum(array, axis, options)
  return (accumulate("array:cumsum", reducers.running_sum, array, axis, options))
end

---@param array luacl.Array
---@param axis? integer
---@param options? table there are none
---@return luacl.Array
function functions.cumprod(array, axis, options)
  return (accumulate("array:cumprod", reducers.prod, array, axis, options))
end

return functions
