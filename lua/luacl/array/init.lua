--- Arrays: puts the class together, and gives the functions that go into `cl`.

local Shape = require "luacl.graph.shape"
local Stream = require "luacl.engine.stream"
local View = require "luacl.engine.view"
local arity = require "luacl.base.arity"
local assign = require "luacl.ops.assign"
local check = require "luacl.base.check"
local create = require "luacl.ops.create"
local elementwise = require "luacl.ops.elementwise"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local kernel_argument = require "luacl.array.kernel_argument"
local lazy = require "luacl.engine.lazy"
local members = require "luacl.array.methods"
local merge = require "luacl.base.merge"
local pairs = require "luacl.base.pairs"
local reduce = require "luacl.ops.reduce"
local scalar = require "luacl.engine.scalar"
local standard = require "luacl.array.standard"
local transfer = require "luacl.engine.transfer"
local write = require "luacl.engine.write"

local metatable, methods, properties, wrap =
  handle.metatable, members.methods, members.properties, handle.wrap

---@type table<string, function>
local functions = {
  scalar = scalar.new,
  trim = Stream.trim,
  astype = methods.astype,
  reshape = methods.reshape,
  detach = methods.detach,
}

for _, group in ipairs { elementwise.functions, reduce } do
  for name, fn in pairs(group) do
    functions[name], methods[name] = fn, fn
  end
end

--- The functions that are loaded on first use, by module. Those that take an Array first are methods too.
---@type table<string, { methods?: string, functions?: string }>
local LAZY = {
  ["luacl.array.dlpack"] = { methods = "to_dlpack", functions = "from_dlpack" },
  ["luacl.ops.convolution"] = {
    methods = [[avg_pool1d avg_pool2d avg_pool3d conv1d conv2d conv3d conv_transpose1d conv_transpose2d
      conv_transpose3d convolve correlate max_pool1d max_pool2d max_pool3d]],
  },
  ["luacl.ops.covariance"] = { methods = "cov corrcoef" },
  ["luacl.ops.cumulative"] = { methods = "cumulative_sum cumulative_prod diff" },
  ["luacl.ops.einsum"] = { methods = "tensordot vecdot", functions = "einsum" },
  ["luacl.ops.formulas"] = {
    methods = [[allclose clip frexp isclose logical_and logical_not logical_or logical_xor modf positive power
      reciprocal square]],
  },
  ["luacl.ops.from_buffer"] = { functions = "from_buffer" },
  ["luacl.ops.histogram"] = { methods = "histogram" },
  ["luacl.ops.index"] = { methods = "nonzero" },
  ["luacl.ops.index.add"] = { methods = "index_add" },
  ["luacl.ops.index.take"] = { methods = "take take_along_axis put_along_axis" },
  ["luacl.ops.io"] = { methods = "save", functions = "load load_bytes" },
  ["luacl.ops.kernel"] = { functions = "generate map" },
  ["luacl.ops.like"] = { methods = "empty_like full_like ones_like zeros_like", functions = "asarray" },
  ["luacl.ops.matmul"] = { methods = "matmul" },
  ["luacl.ops.nan_reduce"] = {
    methods = "nanargmax nanargmin nanmax nanmean nanmin nanprod nanstd nansum nanvar",
  },
  ["luacl.ops.pad"] = { methods = "pad" },
  ["luacl.ops.random"] = { functions = "random" },
  ["luacl.ops.rearrange"] = {
    methods = "meshgrid repeat_interleave roll tile tril triu",
    functions = "stack",
  },
  ["luacl.ops.reinterpret"] = { methods = "view field" },
  ["luacl.ops.scan"] = { methods = "cumsum cumprod" },
  ["luacl.ops.searchsorted"] = { methods = "searchsorted" },
  ["luacl.ops.snippet"] = { functions = "elementwise reduction scan" },
  ["luacl.ops.softmax"] = { methods = "softmax log_softmax logsumexp" },
  ["luacl.ops.sort"] = { methods = "sort argsort" },
  ["luacl.ops.sort.quantile"] = { methods = "median nanmedian quantile nanquantile" },
  ["luacl.ops.sort.topk"] = { methods = "topk" },
  ["luacl.ops.types"] = { methods = "can_cast finfo iinfo isdtype result_type" },
  ["luacl.ops.unique"] = { methods = "unique unique_all unique_counts unique_inverse unique_values" },
  ["luacl.ops.views"] = {
    methods = [[broadcast_arrays broadcast_to expand_dims flip matrix_transpose moveaxis permute_dims squeeze
      unstack]],
  },
}

for module, groups in pairs(LAZY) do
  for group, names in pairs(groups) do
    for name in names:gmatch "%S+" do
      functions[name] = function(...)
        return import(module)[name](...)
      end
      methods[name] = group == "methods" and functions[name] or nil
    end
  end
end

for alias, name in pairs(standard.ALIASES) do
  functions[alias], methods[alias] = functions[name], functions[name]
end

for event, fn in pairs(elementwise.operators) do
  metatable[event] = fn
end
for _, name in ipairs { "array", "zeros", "ones", "empty", "full", "range", "arange", "linspace", "eye" } do
  functions[name] = function(...)
    return wrap(create[name](...))
  end
end

---@param list luacl.Array[]
---@param axis? integer
---@return luacl.Array
function functions.concat(list, axis)
  return wrap(assign.concat("cl.concat", assign.parts("cl.concat", list), axis))
end

---@param ... luacl.Array
---@return luacl.Array ...
function functions.eval(...)
  local arrays, views = { ... }, {}
  for i = 1, select("#", ...) do
    views[i] = handle.view("cl.eval", arrays[i])
  end
  lazy.eval_all(views)
  return ...
end

---@param self luacl.Array
---@param name string
---@return any
local function get_property(self, name)
  if properties[name] then
    return properties[name](handle.view("Array", self))
  elseif name:sub(1, 1) ~= "_" then
    local element = handle.view("Array", self).dtype.type
    if element and (element.offsets or {})[name] then
      check.fail("Array", "'%s' is a field of each %s; write a:field %q", name, element.name, name)
    end
    local known = {}
    for _, group in ipairs { methods, properties } do
      for each in pairs(group) do
        known[each] = true
      end
    end
    check.fail("Array", "there is no property or method %s", import("luacl.api.hints").member(name, known))
  end
  return nil
end

---@param self luacl.Array
---@param key any
---@return any
function metatable.__index(self, key)
  local method = methods[key]
  if method then
    return method
  elseif type(key) == "string" then
    return get_property(self, key)
  end
  local whole = handle.view("Array", self)
  if scalar.unwrap(key) == whole.shape[1] + 1 then
    return nil
  elseif handle.peek(key) ~= nil or handle.is_among(key) then
    return wrap(import("luacl.ops.index").get("Array", whole, key))
  end
  local part, single = View.slice("Array", whole, key)
  if single then
    return transfer.element(part, part.offset)
  end
  return wrap(part)
end

---@param self luacl.Array
---@param key any
---@param value any
function metatable.__newindex(self, key, value)
  local caller = "Array"
  if type(key) == "string" then
    check.fail(caller, "cannot assign to %s: properties are read-only", check.describe(key))
  end
  local whole = handle.view(caller, self)
  -- The part that the key picks may no longer show that its elements are repeated.
  write.check_writable(whole)
  if handle.peek(key) ~= nil or handle.is_among(key) then
    import("luacl.ops.index").set(caller, whole, key, value)
  else
    local part = View.slice(caller, whole, key)
    assign.set(caller, part, assign.operand(caller, part, value))
  end
  -- Its leaf may have moved to a copy, which should not be kept alive from here.
  whole.node = whole.node and whole.node.storage == whole.storage and whole.node or nil
end

---@param self luacl.Array
---@return integer
function metatable.__len(self)
  return handle.view("Array", self).shape[1]
end

---@param self luacl.Array
---@return string
function metatable.__tostring(self)
  local view = handle.peek(self)
  if view and view.stream.lower then
    return (view.stream --[[@as luacl.Tape]]):show(view)
  elseif view and view.stream.trace then
    return ("Array of %s, shape %s (traced)"):format(view.dtype.name, Shape.show(view.shape))
  end
  return view and import "luacl.display.tostring"(view) or "Array (released)"
end

---@param self luacl.Array
---@param writes boolean
---@param queue any
function metatable.__cl_arg(self, writes, queue)
  return kernel_argument.argument(handle.view("kernel argument", self), writes, queue)
end

---@param self luacl.Array
---@param queue any
---@return any buffer
function metatable.__cl_buffer(self, queue)
  return kernel_argument.external_buffer(handle.view("Array", self), queue)
end

---@param self luacl.Array
---@param context any
---@param options table
---@return any image
function metatable.__cl_image(self, context, options)
  return (import("luacl.ops.image").from_data(self, context, options))
end

metatable.__ipairs, metatable.__pairs, metatable.__close = methods.ipairs, methods.ipairs, methods.release

arity.limit_all("array:", methods)
arity.limit_all("cl.", functions)

return merge(functions, standard.CONSTANTS)
