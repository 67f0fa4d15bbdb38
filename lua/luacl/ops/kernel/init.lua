--- Kernels written in Lua: `cl.kernel` of a function, `cl.generate` and `cl.map`.

local Range = require "luacl.ops.kernel.range"
local Shape = require "luacl.graph.shape"
local Stream = require "luacl.engine.stream"
local check = require "luacl.base.check"
local class = require "luacl.base.class"
local core = require "luacl.core"
local elements = require "luacl.ops.kernel.elements"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local launch = require "luacl.ops.kernel.launch"
local merge = require "luacl.base.merge"
local printable = require "luacl.base.printable"
local settings = require "luacl.ops.kernel.settings"
local tracing = require "luacl.engine.tracing"
local tuned = require "luacl.ops.kernel.tuned"

---@class luacl.LuaKernel: luacl.Settings
---@field range? luacl.Range the last that was only a count
---@field tuning_keys table<luacl.Stream, string[]> by rank
---@field ways table<integer, luacl.Specializations> by a number for each way of calling it

local functions = {}

--- Chooses the form for a call.
---@param self luacl.LuaKernel
---@param range luacl.Range
---@param ... any
---@return luacl.Call
local function prepare(self, range, ...)
  local rank, count, has_origins = #range.counts, select("#", ...), range.origins ~= nil
  local way = count * 32 + rank * 2 + (has_origins and 1 or 0)
  local forms = self.ways[way]
  if not forms then
    forms = settings.specializations(self, { rank = rank, count = count, has_origins = has_origins })
    self.ways[way] = forms
  end
  local form, snapshot = forms:choose({ self.fn, ... }, range)
  return {
    caller = self.name,
    form = form,
    snapshot = snapshot,
    range = range,
    random = self.random,
    kernel = self,
  }
end

local wrap = class {
  name = "LuaKernel",

  call = function(self, given, ...)
    local range = self.range
    if not range or given ~= range.size then
      range = Range.read(self.name, given, Range.OPTIONS)
      self.range = type(given) == "number" and range or nil
    end
    local event = launch.run(prepare(self, range, ...))
    if event then
      return event
    end
  end,

  run = function(self, queue, range, ...)
    range = Range.read(self.name, range, Range.OPTIONS)
    range.on, range.event = queue, range.event ~= false
    return (launch.run(prepare(self, range, ...)))
  end,

  methods = {
    explain = function(self, _, range, ...)
      return launch.explain(prepare(self, Range.read(self.name, range, Range.OPTIONS), ...))
    end,

    tune = function(self, _, range, ...)
      return import "luacl.ops.kernel.tune"(self, prepare, range, ...)
    end,

    tuned_group = function(self, _, range, device)
      local caller = "kernel:tuned_group"
      if device ~= nil and not check.is(device, "Device") then
        check.mismatch(caller .. ": device", "a Device", device)
      end
      local stream = device and Stream.of(caller, core.context(device):queue()) or Stream.default(caller)
      local group = tuned.find(self, stream, (Range.read(caller, range, Range.OPTIONS)))
      return group and not group[2] and group[1] or printable.mark(group)
    end,

    forget_tuning = function(self)
      tuned.forget(self, Stream.default "kernel:forget_tuning")
    end,
  },

  properties = {
    name = function(self)
      return self.name
    end,
  },

  describe = function(self)
    return self.name
  end,

  release = function(self)
    self.fn, self.ways = nil, nil
  end,
}

---@param fn function
---@param options? table<string, any>
---@return any
function functions.kernel(fn, options)
  options = check.options("cl.kernel", options, settings.OPTIONS)
  local self = settings.read("cl.kernel", fn, options) --[[@as luacl.LuaKernel]]
  local kernel = wrap(self)
  self.ways, self.tuning_keys = {}, setmetatable({}, { __mode = "k" })
  settings.of_kernel[kernel], tracing.functions_of[kernel] = self, { self.fn }
  return kernel
end

---@param views any a list of views, which it takes over
---@return luacl.Array ...
local function wrap_all(views)
  for number, view in ipairs(views) do
    views[number] = handle.wrap(view)
  end
  return check.unpack(views)
end

local GENERATE_OPTIONS = merge({ group = "any" }, settings.OPTIONS)

--- Says why the second argument of `cl.generate` is no function, if the first shows that.
---@param caller string
---@param first any
---@param second any
local function refuse_order(caller, first, second)
  if type(first) == "function" or settings.of_kernel[first] then
    check.fail(caller, "the shape goes before the function, as in cl.generate(shape, fn)")
  elseif type(first) == "number" and type(second) == "number" then
    check.fail(caller, "expected a function after the shape, got a number; %s", Shape.IN_A_LIST)
  end
end

---@param shape integer|table
---@param fn function
---@param ... any
---@return luacl.Array ...
function functions.generate(shape, fn, ...)
  local caller = "cl.generate"
  if type(fn) ~= "function" and not settings.of_kernel[fn] then
    refuse_order(caller, shape, fn)
  end
  local range, options = Range.read(caller, shape, GENERATE_OPTIONS, "shape")
  local given = settings.read(caller, fn, options)
  local forms =
    settings.specializations(given, { rank = #range.counts, count = select("#", ...), returns = true })
  local form, snapshot = forms:choose({ given.fn, ... }, range)
  local _, results =
    launch.run { caller = caller, form = form, snapshot = snapshot, range = range, random = given.random }
  return wrap_all(elements.join_parts(caller, form, assert(results)))
end

---@param fn function
---@param ... any
---@return luacl.Array ...
function functions.map(fn, ...)
  return wrap_all(elements.map("cl.map", fn, { n = select("#", ...), ... }))
end

return functions
