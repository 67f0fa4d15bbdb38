--- `cumsum` and `cumprod`.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local reducers = require "luacl.graph.reducers"
local scan = require "luacl.engine.scan"

--- Makes one of the two functions. They have no options, and refuse any.
---@param caller string
---@param reducer luacl.Reducer
---@return fun(array: luacl.Array, axis?: integer, options?: table): luacl.Array
local function scanner(caller, reducer)
  return function(array, axis, options)
    check.options(caller, options, {})
    local source = handle.numbers(caller, array)
    local stream, dtype = source.stream, source.dtype
    local shape = axis == nil and Shape.unchecked { source.shape.size } or source.shape
    axis = axis == nil and 1 or Shape.axis(caller, shape, axis)
    local function try_scan(input)
      local root = lazy.operand(caller, stream, lazy.borrow(input), dtype.accumulator)
      return scan.run(stream, reducer, root, shape, axis)
    end
    local result = try_scan(source) or assert(try_scan(eval.packed(source)))
    return handle.wrap(dtype == DType.named.half and lazy.convert(caller, result, dtype) or result)
  end
end

return {
  cumsum = scanner("array:cumsum", reducers.running_sum),
  cumprod = scanner("array:cumprod", reducers.prod),
}
