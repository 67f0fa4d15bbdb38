--- `cumsum`, `cumprod` and `cl.scan`.

local check = require "luacl.base.check"
local custom = require "luacl.ops.snippet"
local element = require "luacl.graph.dtype"
local home = require "luacl.engine.stream"
local layout = require "luacl.graph.layout"
local object = require "luacl.engine.handle"
local prefix = require "luacl.engine.scan"
local record = require "luacl.engine.lazy"
local run = require "luacl.engine.eval"
local scans = require "luacl.codegen.scan"
local shape = require "luacl.graph.shape"

local scan = {}

local named = element.named

---@param what string
---@param how luacl.Fold
---@param array luacl.Array
---@param axis? integer
---@param options? table there are none
---@return luacl.Array
local function accumulate(what, how, array, axis, options)
  local source = object.view(what, array)
  local at, of = source.home, source.element
  element.check_scalar(what, of)
  check.options(what, options, {})
  local counts = axis == nil and shape.unchecked { source.shape.size } or source.shape
  axis = axis == nil and 1 or shape.axis(what, counts, axis)
  local wide = of.kind == "float" and named[of.computed] or of.kind == "uint" and named.ulong or named.long
  local function attempt(input)
    return prefix.run(at, how, record.operand(what, at, record.briefly(input), wide), counts, axis)
  end
  local result = attempt(source) or assert(attempt(run.packed(source)))
  return object.wrap(of == named.half and record.convert(what, result, of) or result)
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
  local what = "cl.scan"
  options = check.options(what, options, OPTIONS)
  local of, exclusive = element.of(what, options.type or "float"), options.exclusive
  local how, parsed = custom.fold(what, of, "scan", options), custom.parameters(what, options.parameters)
  local folding = custom.folding(of, how, parsed, options.map)
  local function source(at, index)
    home.check_supports(what, at, of)
    return scans.source(folding, { index = index, lanes = 1, leaves = 0, exclusive = exclusive }, at.tuning)
  end
  local finders = {}
  for _, name in ipairs { "luacl_totals", "luacl_scan" } do
    finders[name] = custom.builder(what, name, source)
  end
  return function(...)
    local at, size = custom.survey("scan", parsed, ...)
    local result, arguments = run.allocate(at, of, shape.unchecked { size }), custom.pack(...)
    if size > 0 then
      local job = { home = at, how = how, element = of, rows = 1, length = size, columns = 1 }
      prefix.passes(job, 1, result, function(name, items, ...)
        local kernel = finders[name](at, layout.index_type(size, {}))
        custom.launch("scan", at, kernel, items, arguments, custom.pack(...))
      end)
    end
    return object.wrap(result)
  end
end

return scan
