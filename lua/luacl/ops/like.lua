--- Makes Arrays that take their shape and type from something else: `asarray`, `zeros_like` and its kin.

local DType = require "luacl.graph.dtype"
local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local complex = require "luacl.engine.complex"
local create = require "luacl.ops.create"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local printable = require "luacl.base.printable"
local scalar = require "luacl.engine.scalar"

local functions = {}

---@param name string
---@param array luacl.Array
---@param value any
---@param type_arg any
---@param options any
---@return luacl.Array
local function make_like(name, array, value, type_arg, options)
  local caller = "cl." .. name .. "_like"
  local model = handle.view(caller, array)
  local stream, dtype = create.settings(caller, type_arg, options, nil, model.stream)
  dtype = dtype or model.dtype
  stream:check_supports(caller, dtype)
  local view = eval.allocate(stream, dtype, model.shape)
  create.FILLS[name](caller, view, value)
  return handle.wrap(view)
end

for _, name in ipairs { "empty", "zeros", "ones" } do
  functions[name .. "_like"] = function(array, type_arg, options)
    return make_like(name, array, nil, type_arg, options)
  end
end

---@param array luacl.Array
---@param value any
---@param type_arg? any
---@param options? table
---@return luacl.Array
function functions.full_like(array, value, type_arg, options)
  return make_like("full", array, value, type_arg, options)
end

---@param data any
---@param type_arg? any
---@param settings? { copy: boolean?, device: any }
---@return luacl.Array
function functions.asarray(data, type_arg, settings)
  local caller = "cl.asarray"
  local given = handle.peek(data) ~= nil and handle.view(caller, data) or nil
  if not given then
    check.no_colon(caller, data)
  end
  local stream, dtype, options =
    create.settings(caller, type_arg, settings, { copy = "boolean", device = "any" }, given and given.stream)
  if given and given.stream == stream and (dtype or given.dtype) == given.dtype and not options.copy then
    return data
  elseif options.copy == false then
    local format = "the option copy is false, but only an Array of that type on that queue needs no copy"
    check.fail(caller, format)
  elseif scalar.peek(data) then
    dtype = dtype or DType.with_value(nil, scalar.peek(data).is_integer and 1 or 0.5)
    return handle.wrap(create.full(1, data, dtype.name, { device = options.device }))
  elseif type(data) == "number" or type(data) == "boolean" or cdata.is_integer(data) or complex.is(data) then
    data = { data }
  end
  dtype = dtype or printable.is_plain(data) and create.infer_dtype(caller, data) or nil
  return handle.wrap(create.from_data(caller, stream, data, dtype))
end

return functions
