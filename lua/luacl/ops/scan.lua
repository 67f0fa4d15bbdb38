--- `cumsum` and `cumprod`.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local printable = require "luacl.base.printable"
local reducers = require "luacl.graph.reducers"
local scan = require "luacl.engine.scan"

--- Makes one of the two functions.
---@param caller string
---@param reducer luacl.Reducer
---@return fun(array: luacl.Array, axis?: integer|table, options?: table): luacl.Array
local function scanner(caller, reducer)
  return function(array, axis, options)
    if printable.is_plain(axis) and options == nil then
      axis, options = nil, axis --[[@as table]]
    end
    local mask = check.options(caller, options, { starts = "any" }).starts
    local source = handle.numbers(caller, array)
    local stream, dtype = source.stream, source.dtype
    local shape = axis == nil and Shape.unchecked { source.shape.size } or source.shape
    axis = axis == nil and 1 or Shape.axis(caller, shape, axis)
    local starts = mask ~= nil and scan.read_starts(caller, stream, mask, source.shape) or nil
    local function try_scan(input)
      local root = lazy.operand(caller, stream, lazy.borrow(input), dtype.accumulator)
      return scan.run(stream, reducer, root, shape, axis, false, starts)
    end
    local result = try_scan(source) or assert(try_scan(eval.packed(source)))
    return handle.wrap(dtype == DType.named.half and lazy.convert(caller, result, dtype) or result)
  end
end

return {
  cumsum = scanner("array:cumsum", reducers.running_sum),
  cumprod = scanner("array:cumprod", reducers.prod),
}
