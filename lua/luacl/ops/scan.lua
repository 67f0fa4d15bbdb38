--- `cumsum`, `cumprod` and `cl.scan`.

local check = require "luacl.base.check"
local custom = require "luacl.ops.snippet"
local DType = require "luacl.graph.dtype"
local Stream = require "luacl.engine.stream"
local layout = require "luacl.graph.layout"
local handle = require "luacl.engine.handle"
local prefix = require "luacl.engine.scan"
local lazy = require "luacl.engine.lazy"
local eval = require "luacl.engine.eval"
local scans = require "luacl.codegen.scan"
local Shape = require "luacl.graph.shape"

local scan = {}

local named = DType.named

---@param caller string
---@param reducer luacl.Reducer
---@param array luacl.Array
---@param axis? integer
---@param options? table there are none
---@return luacl.Array
local function accumulate(caller, reducer, array, axis, options)
  local source = handle.view(caller, array)
  local stream, dtype = source.stream, source.dtype
  DType.check_scalar(caller, dtype)
  check.options(caller, options, {})
  local shape = axis == nil and Shape.unchecked { source.shape.size } or source.shape
  axis = axis == nil and 1 or Shape.axis(caller, shape, axis)
  local wide = dtype.kind == "float" and named[dtype.computed]
    or dtype.kind == "uint" and named.ulong
    or named.long
  local function attempt(input)
    return prefix.run(stream, reducer, lazy.operand(caller, stream, lazy.borrow(input), wide), shape, axis)
  end
  local result = attempt(source) or assert(attempt(eval.packed(source)))
  return handle.wrap(dtype == named.half and lazy.convert(caller, result, dtype) or result)
end

---@param array luacl.Array
---@param axis? integer
---@param options? table there are none
---@return luacl.Array
function scan.cumsum(array, axis, options)
  return (accumulate("array:cumsum", prefix.SUM, array, axis, options))
end

---@param array luacl.Array
---@param axis? integer
---@param options? table there are none
---@return luacl.Array
function scan.cumprod(array, axis, options)
  return (accumulate("array:cumprod", prefix.PRODUCT, array, axis, options))
end

local OPTIONS = {
  parameters = "string",
  map = "string",
  scan = "string",
  neutral = "any",
  type = "any",
  exclusive = "boolean",
  preamble = "string",
}

---@param options table<string, any>
---@return fun(...): luacl.Array
function scan.scan(options)
  local caller = "cl.scan"
  options = check.options(caller, options, OPTIONS)
  local dtype, exclusive = DType.of(caller, options.type or "float"), options.exclusive
  local reducer, parsed =
    custom.fold(caller, dtype, "scan", options), custom.parameters(caller, options.parameters)
  local folding = custom.folding(dtype, reducer, parsed, options.map)
  local function source(stream, index)
    Stream.check_supports(caller, stream, dtype)
    return scans.source(
      folding,
      { index = index, lanes = 1, leaves = 0, exclusive = exclusive },
      stream.target
    )
  end
  local finders = {}
  for _, name in ipairs { "luacl_totals", "luacl_scan" } do
    finders[name] = custom.builder(caller, name, source)
  end
  return function(...)
    local stream, size = custom.survey("scan", parsed, ...)
    local result, arguments = eval.allocate(stream, dtype, Shape.unchecked { size }), custom.pack(...)
    if size > 0 then
      local job = { stream = stream, reducer = reducer, dtype = dtype, rows = 1, length = size, columns = 1 }
      prefix.passes(job, 1, result, function(name, items, ...)
        local kernel = finders[name](stream, layout.index_type(size, {}))
        custom.launch("scan", stream, kernel, items, arguments, custom.pack(...))
      end)
    end
    return handle.wrap(result)
  end
end

return scan
