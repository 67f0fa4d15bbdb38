--- The properties of Arrays, and their basic methods.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Stream = require "luacl.engine.stream"
local View = require "luacl.engine.view"
local arity = require "luacl.base.arity"
local assign = require "luacl.ops.assign"
local check = require "luacl.base.check"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local kernel_argument = require "luacl.array.kernel_argument"
local lazy = require "luacl.engine.lazy"
local nested_list = require "luacl.ops.nested_list"
local pairs = require "luacl.base.pairs"
local printable = require "luacl.base.printable"
local transfer = require "luacl.engine.transfer"

local peek, wrap = handle.peek, handle.wrap

--- What `info` gives. The other properties compute the Array.
---@type table<string, fun(view: luacl.View): any>
local facts = {
  shape = function(view)
    return printable.mark(Shape.copy(view.shape))
  end,
  size = function(view)
    return view.shape.size
  end,
  nbytes = function(view)
    return view.shape.size * view.dtype.size
  end,
  type = function(view)
    return view.dtype.name
  end,
  device = function(view)
    return view.stream.queue.device
  end,
  queue = function(view)
    return core.internal.public(view.stream.queue)
  end,
}

---@type table<string, fun(view: luacl.View): any>
local properties = {
  buffer = kernel_argument.buffer,
  handle = function(view)
    return kernel_argument.buffer(view).handle
  end,
  offset = function(view)
    local storage = eval.view(view)
    if view.stream.trace and storage.buffer.base then
      check.fail("cl.compile", "this view's offset is known only when the function runs")
    end
    return view.offset
  end,
  strides = function(view)
    eval.view(view)
    return printable.mark(Shape.copy(view.strides))
  end,
}
for name, get in pairs(facts) do
  properties[name] = get
end

---@type table<string, function>
local methods = {}

---@param self luacl.Array
---@return table<string, any>
function methods.info(self)
  local view, info = handle.view("array:info", self), {}
  for name, get in pairs(facts) do
    info[name] = get(view)
  end
  return printable.mark(info)
end

--- It looks for a setting itself, since a wrapper would show in the time of a small step.
---@param self luacl.Array
---@param extra nil
---@return luacl.Array
function methods.eval(self, extra)
  if extra ~= nil then
    arity.no_settings("array:eval", self, extra)
  end
  eval.view(peek(self) or handle.view("array:eval", self))
  return self
end

---@param self luacl.Array
function methods.release(self)
  local view = peek(self) ~= false and handle.view("array:release", self)
  if view then
    handle.release(self)
    -- Only the collector knows whether views or expressions share the memory. It is asked when that pays.
    local bytes = view.storage and view.storage.bytes or 0
    view = false -- luacheck: ignore 311
    if bytes > 1024 * collectgarbage "count" then
      collectgarbage()
    end
  end
end

---@param self luacl.Array
---@param options? { into: any, async: boolean? }
---@return any host
---@return any? event
function methods.host(self, options)
  local caller = "array:host"
  local view = handle.view(caller, self)
  options = check.options(caller, options, { into = "any", async = "boolean" })
  local host = options.into
  local borrowed
  if type(host) == "nil" then
    host = core.host(view.dtype.type, view.shape.size)
  elseif not check.is(host, "Host") then
    borrowed = import("luacl.ops.foreign").target(caller .. ": into", host, view)
  elseif host.type.name ~= view.dtype.name or host.nbytes ~= facts.nbytes(view) then
    local format = "into: expected a Host of %s[%d], got one of %s[%d]"
    check.fail(caller, format, view.dtype.name, view.shape.size, host.type.name, #host)
  end
  local event = transfer.download(view, borrowed or host, options.async, caller)
  if borrowed then
    borrowed:release()
  end
  if event then
    return host, event
  end
  return host
end

---@param self luacl.Array
---@return table
function methods.totable(self)
  local view = handle.view("array:totable", self)
  return nested_list.build(methods.host(self), view.shape)
end

---@param self luacl.Array
---@return fun(array: luacl.Array, done: integer): integer?, any
---@return luacl.Array
---@return integer
function methods.ipairs(self)
  local length = handle.view("array:ipairs", self).shape[1]
  return function(array, done)
    if done < length then
      return done + 1, array[done + 1]
    end
    return nil
  end,
    self,
    0
end

---@param self luacl.Array
---@param ... integer|integer[]|{ copy: boolean? }
---@return luacl.Array
function methods.reshape(self, ...)
  local caller, count = "array:reshape", select("#", ...)
  local view, counts, copy = handle.view(caller, self), count > 1 and { ... } or ..., nil
  if count > 1 and (counts[count] == nil or type(counts[count]) == "table") then
    copy = check.options(caller, counts[count], { copy = "boolean" }).copy
    counts[count] = nil
    counts = count > 2 and counts or counts[1]
  end
  counts = Shape.counts(caller, counts, -1)
  if copy ~= false then
    return wrap(View.reshape(caller, copy and lazy.convert(caller, view, view.dtype) or view, counts))
  end
  local shape = View.fit_shape(caller, view, counts)
  local reshaped = View.try_reshape(view, shape)
  if not reshaped then
    local format = "shape %s with strides %s has no view of shape %s, and the option copy is false"
    check.fail(caller, format, Shape.show(view.shape), Shape.show(view.strides), Shape.show(shape))
  end
  return wrap(reshaped --[[@as luacl.View]])
end

---@param self luacl.Array
---@param first? integer|integer[]
---@param second? integer
---@param third? integer
---@param ... integer
---@return luacl.Array
function methods.transpose(self, first, second, third, ...)
  local caller = "array:transpose"
  local view, order = handle.view(caller, self), {}
  if type(first) == "table" then
    arity.no_more(caller, second, third, ...)
    return wrap(View.permute(caller, view, first))
  elseif third ~= nil then
    return wrap(View.permute(caller, view, { first, second, third, ... }))
  end
  arity.no_more(caller, first == nil and second or nil, ...)
  for axis = 1, #view.shape do
    order[axis] = first == nil and #view.shape + 1 - axis or axis
  end
  if first ~= nil then
    first, second = Shape.axis(caller, view.shape, first), Shape.axis(caller, view.shape, second)
    order[first], order[second] = second, first
  end
  return wrap(View.permute(caller, view, order))
end

---@param self luacl.Array
---@param wanted any
---@param options? { copy: boolean?, device: any }
---@return luacl.Array
function methods.astype(self, wanted, options)
  local caller = "array:astype"
  local view = handle.view(caller, self)
  if options ~= nil and arity.is_setting(wanted, options) then
    options = check.options(caller, options, { copy = "boolean", device = "any" })
    local stream = options.device ~= nil and Stream.at(caller, options.device, view.stream) or view.stream
    local dtype = DType.of(caller, wanted)
    if stream ~= view.stream then
      return wrap(transfer.to(caller, lazy.convert(caller, view, dtype), stream))
    elseif options.copy == false and dtype == view.dtype then
      return self
    end
  end
  return wrap(lazy.convert(caller, view, DType.of(caller, wanted)))
end

---@param self luacl.Array
---@param extra nil
---@return luacl.Array
function methods.copy(self, extra)
  local view = handle.view("array:copy", self)
  if extra ~= nil then
    local format = "too many arguments: did not expect %s; it gives a new Array, and a:set(b) writes b into a"
    check.fail("array:copy", format, check.describe(extra))
  end
  return wrap(lazy.convert("array:copy", view, view.dtype))
end

---@param self luacl.Array
---@return luacl.Array
function methods.detach(self)
  local view = handle.view("array:detach", self)
  local tape = view.stream.lower and view.stream --[[@as luacl.Tape]]
  return wrap(tape and tape:detach(view) or lazy.convert("array:detach", view, view.dtype))
end

---@param self luacl.Array
---@param value any
---@return luacl.Array
function methods.set(self, value)
  local caller = "array:set"
  local view = handle.view(caller, self)
  assign.set(caller, view, assign.operand(caller, view, value))
  return self
end

---@param self luacl.Array
---@param place any a Queue, a Device or a selector
---@return luacl.Array
function methods.to(self, place)
  local caller = "array:to"
  local view = handle.view(caller, self)
  if place == nil then
    check.mismatch(caller, "a Queue, a Device or a selector", place)
  end
  local stream = Stream.at(caller, place, view.stream)
  return stream == view.stream and self or wrap(transfer.to(caller, view, stream))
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

return { properties = properties, methods = methods }
