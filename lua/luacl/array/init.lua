--- Arrays: puts the class together, and gives the functions that go into `cl`.

local Stream = require "luacl.engine.stream"
local View = require "luacl.engine.view"
local arithmetic = require "luacl.ops.elementwise"
local arity = require "luacl.base.arity"
local assign = require "luacl.ops.assign"
local check = require "luacl.base.check"
local create = require "luacl.ops.create"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local kernel_argument = require "luacl.array.kernel_argument"
local members = require "luacl.array.methods"
local reduce = require "luacl.ops.reduce"
local transfer = require "luacl.engine.transfer"

local metatable, methods, properties, wrap =
  handle.metatable, members.methods, members.properties, handle.wrap

---@type table<string, function>
local functions = { trim = Stream.trim }

for _, group in ipairs { arithmetic.functions, reduce } do
  for name, fn in pairs(group) do
    functions[name], methods[name] = fn, fn
  end
end
--- The functions that are loaded on first use, by module.
---@type table<string, string[]>
local LAZY = {
  ["luacl.ops.io"] = { "save" },
  ["luacl.ops.histogram"] = { "histogram" },
  ["luacl.ops.index.add"] = { "index_add" },
  ["luacl.ops.searchsorted"] = { "searchsorted" },
  ["luacl.ops.matmul"] = { "matmul" },
  ["luacl.ops.sort"] = { "sort", "argsort" },
  ["luacl.ops.scan"] = { "cumsum", "cumprod" },
  ["luacl.ops.index"] = { "nonzero" },
  ["luacl.ops.unique"] = { "unique" },
}

for _, name in ipairs { "elementwise", "reduction", "scan" } do
  functions[name] = function(...)
    return import("luacl.ops.snippet")[name](...)
  end
end

for module, names in pairs(LAZY) do
  for _, name in ipairs(names) do
    functions[name] = function(...)
      return import(module)[name](...)
    end
    methods[name] = functions[name]
  end
end

for event, fn in pairs(arithmetic.operators) do
  metatable[event] = fn
end
for _, name in ipairs { "array", "zeros", "ones", "empty", "full", "range", "linspace", "eye" } do
  functions[name] = function(...)
    return wrap(create[name](...))
  end
end

---@param seed? integer|string
---@return luacl.Random
function functions.random(seed)
  return import("luacl.ops.random").random(seed)
end

---@param path string
---@param options? table
---@return luacl.Array
function functions.load(path, options)
  return import("luacl.ops.io").load(path, options)
end

---@param list luacl.Array[]
---@param axis? integer
---@return luacl.Array
function functions.concat(list, axis)
  arity.not_in_list("cl.concat", list, "axis")
  return wrap(assign.concat(list, axis))
end

---@param ... luacl.Array
---@return luacl.Array ...
function functions.eval(...)
  for i = 1, select("#", ...) do
    eval.view(handle.view("cl.eval", (select(i, ...))))
  end
  return ...
end

---@param self luacl.Array
---@param name string
---@return any
local function get_property(self, name)
  if properties[name] then
    return properties[name](handle.view("Array", self))
  elseif name:sub(1, 1) ~= "_" then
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
  if key == whole.shape[1] + 1 then
    return nil
  elseif handle.peek(key) ~= nil then
    return wrap(import("luacl.ops.index").get("Array", whole, key))
  end
  local part, single = View.slice("Array", whole, key)
  if single then
    return transfer.read_element(part, part.offset)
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
  if handle.peek(key) ~= nil then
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
  return view and import "luacl.display.tostring"(view) or "Array (released)"
end

---@param self luacl.Array
---@param writes boolean
---@param queue any
function metatable.__cl_arg(self, writes, queue)
  return kernel_argument.argument(handle.view("kernel argument", self), writes, queue)
end

---@param self luacl.Array
---@param options? table
---@return any image
function methods.image(self, options)
  return (import("luacl.ops.image").image(self, options))
end

---@param self luacl.Array
---@return string
function methods.explain(self)
  local view = handle.view("array:explain", self)
  return (import "luacl.display.explain"(view))
end

---@param self luacl.Array
---@param options? luacl.ShowOptions
function methods.show(self, options)
  local view = handle.view("array:show", self)
  print((import "luacl.display.show"("array:show", view, options)))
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

return functions
