--- The properties and methods of Arrays, apart from arithmetic and reductions.

local answer = require "luacl.base.printable"
local arity = require "luacl.base.arity"
local assign = require "luacl.ops.assign"
local check = require "luacl.base.check"
local core = require "luacl.core"
local element = require "luacl.graph.dtype"
local home = require "luacl.engine.stream"
local move = require "luacl.engine.transfer"
local nested = require "luacl.ops.nested_list"
local object = require "luacl.engine.handle"
local record = require "luacl.engine.lazy"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local share = require "luacl.array.kernel_argument"
local view = require "luacl.engine.view"

local peek, wrap = object.peek, object.wrap

--- What `info` gives. The other properties compute the Array.
---@type table<string, fun(of: luacl.View): any>
local facts = {
  shape = function(of)
    return answer.mark(shape.copy(of.shape))
  end,
  size = function(of)
    return of.shape.size
  end,
  nbytes = function(of)
    return of.shape.size * of.element.size
  end,
  type = function(of)
    return of.element.name
  end,
  device = function(of)
    return of.home.queue.device
  end,
  queue = function(of)
    return core.internal.public(of.home.queue)
  end,
}

---@type table<string, fun(of: luacl.View): any>
local properties = {
  buffer = share.buffer,
  handle = function(of)
    return share.buffer(of).handle
  end,
  offset = function(of)
    run.view(of)
    return of.offset
  end,
  strides = function(of)
    run.view(of)
    return answer.mark(shape.copy(of.strides))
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
  local of, info = object.view("array:info", self), {}
  for name, get in pairs(facts) do
    info[name] = get(of)
  end
  return answer.mark(info)
end

---@param self luacl.Array
---@return luacl.Array
function methods.eval(self)
  run.view(peek(self) or object.view("array:eval", self))
  return self
end

---@param self luacl.Array
function methods.release(self)
  local of = peek(self) ~= false and object.view("array:release", self)
  if of then
    object.release(self)
    -- Only the collector knows whether views or expressions share the memory. It is asked when that pays.
    local bytes = of.storage and of.storage.size * of.element.size or 0
    of = false -- luacheck: ignore 311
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
  local what = "array:host"
  local of = object.view(what, self)
  options = check.options(what, options, { into = "any", async = "boolean" })
  local host = options.into
  if host == nil then
    host = core.host(of.element.type, of.shape.size)
  elseif not check.is(host, "Host") then
    check.mismatch(what .. ": into", "a Host", host)
  elseif host.type.name ~= of.element.name or host.nbytes ~= facts.nbytes(of) then
    local format = "into: expected a Host of %s[%d], got one of %s[%d]"
    check.fail(what, format, of.element.name, of.shape.size, host.type.name, #host)
  end
  local event = move.download(of, host, options.async, what)
  if event then
    return host, event
  end
  return host
end

---@param self luacl.Array
---@return table
function methods.totable(self)
  local of = object.view("array:totable", self)
  return nested.build(methods.host(self), of.shape)
end

---@param self luacl.Array
---@return fun(array: luacl.Array, done: integer): integer?, any
---@return luacl.Array
---@return integer
function methods.ipairs(self)
  local length = object.view("array:ipairs", self).shape[1]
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
---@param ... integer|integer[]
---@return luacl.Array
function methods.reshape(self, ...)
  local what = "array:reshape"
  return wrap(
    view.reshape(
      what,
      object.view(what, self),
      shape.counts(what, select("#", ...) > 1 and { ... } or ..., -1)
    )
  )
end

---@param self luacl.Array
---@param first? integer|integer[]
---@param second? integer
---@param third? integer
---@param ... integer
---@return luacl.Array
function methods.transpose(self, first, second, third, ...)
  local what = "array:transpose"
  local of, order = object.view(what, self), {}
  if type(first) == "table" then
    arity.no_more(what, second, third, ...)
    return wrap(view.permute(what, of, first))
  elseif third ~= nil then
    return wrap(view.permute(what, of, { first, second, third, ... }))
  end
  arity.no_more(what, first == nil and second or nil, ...)
  for axis = 1, #of.shape do
    order[axis] = first == nil and #of.shape + 1 - axis or axis
  end
  if first ~= nil then
    first, second = shape.axis(what, of.shape, first), shape.axis(what, of.shape, second)
    order[first], order[second] = second, first
  end
  return wrap(view.permute(what, of, order))
end

---@param self luacl.Array
---@param wanted any
---@return luacl.Array
function methods.astype(self, wanted)
  local what = "array:astype"
  return wrap(record.convert(what, object.view(what, self), element.of(what, wanted)))
end

---@param self luacl.Array
---@param extra nil
---@return luacl.Array
function methods.copy(self, extra)
  local of = object.view("array:copy", self)
  if extra ~= nil then
    local format = "too many arguments: did not expect %s; it gives a new Array, and a:set(b) writes b into a"
    check.fail("array:copy", format, check.describe(extra))
  end
  return wrap(record.convert("array:copy", of, of.element))
end

---@param self luacl.Array
---@param value any
---@return luacl.Array
function methods.set(self, value)
  local what = "array:set"
  local of = object.view(what, self)
  assign.set(what, of, assign.operand(what, of, value))
  return self
end

---@param self luacl.Array
---@param place any a Queue, a Device or a selector
---@return luacl.Array
function methods.to(self, place)
  local what = "array:to"
  local of = object.view(what, self)
  if place == nil then
    check.mismatch(what, "a Queue, a Device or a selector", place)
  elseif not check.is(place, "Queue") then
    local device = check.within(what, core.device, place)
    if device == of.home.queue.device then
      return self
    end
    place = device == core.queue().device and core.queue() or core.internal.queue_for(device)
  end
  local at = home.of(what, place)
  return at == of.home and self or wrap(move.to(what, of, at))
end

return { properties = properties, methods = methods }
