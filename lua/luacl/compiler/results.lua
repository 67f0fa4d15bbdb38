--- What a traced function returned, as a recipe for the results of each call.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local complex = require "luacl.engine.complex"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local scalar = require "luacl.engine.scalar"
local tracing = require "luacl.engine.tracing"
local transfer = require "luacl.engine.transfer"
local values = require "luacl.compiler.values"

--- A call, once its kernels are on their way.
---@class luacl.Replayed: luacl.Bound
---@field storages table<luacl.External|luacl.Output, luacl.Storage>
---@field made table<any, any> its results so far, by their twins' recipes

--- New storage that a call gives back.
---@alias luacl.Output { node: luacl.GraphNode, dtype: luacl.DType, shape: luacl.Shape }

---@alias luacl.Recipe fun(call: luacl.Replayed): any

---@class luacl.Results
---@field trace luacl.Trace
---@field outputs luacl.Output[]
---@field known table<any, any> recipes by twin, and outputs by cell
local Results = {}
Results.__index = Results

local PRINTABLE = getmetatable(require("luacl.base.printable").mark {})
local MAX_DEPTH, ONE = 64, Shape.unchecked { 1 }

---@param cell luacl.TracedBuffer
---@param dtype luacl.DType
---@return luacl.Output
function Results:output(cell, dtype)
  if not self.known[cell] then
    local bytes = cell.contents.memory.bytes
    dtype = bytes % dtype.size == 0 and dtype or DType.named.uchar
    local shape = Shape.unchecked { math.floor(bytes / dtype.size) }
    self.known[cell] = { node = cell.contents, dtype = dtype, shape = shape }
    table.insert(self.outputs, self.known[cell])
  end
  return self.known[cell]
end

--- A view of what came from outside stays one, and views that shared new storage share it still.
---@param view luacl.View
---@return luacl.Recipe
function Results:array(view)
  local cell, stream = eval.view(view).buffer, self.trace.real
  local base, shifts, start = cell.base or cell, cell.shifts or {}, view.offset + (cell.origin or 0)
  local owner, dtype, shape, strides =
    base.external or self:output(base, view.dtype), view.dtype, view.shape, view.strides
  local base_storage = base.external and base.external.storage
  for _, shift in ipairs(shifts) do
    if not shift.index.word then
      check.fail(
        "cl.compile",
        "a result is a view at an index that only the device knows; return its :copy()"
      )
    end
  end
  return function(call)
    local offset = start
    for _, shift in ipairs(shifts) do
      offset = offset + (call.words[shift.index.word.index] - 1) * shift.stride
    end
    local storage = base_storage or call.storages[owner]
    return handle.wrap {
      stream = stream,
      dtype = dtype,
      shape = shape,
      storage = storage,
      offset = offset,
      strides = strides,
    }
  end
end

---@param state luacl.Scalar
---@return luacl.Recipe
function Results:number(state)
  local trace, word = self.trace:on(state.trace), state.word
  if word then
    return function(call)
      return call.words[word.index]
    end
  end
  local dtype, stream = state.ref.dtype, trace.real
  local output = self:output(trace.cell { contents = trace.graph:copy(state.ref, ONE).source }, dtype)
  return function(call)
    return transfer.read_element(
      { stream = stream, dtype = dtype, shape = ONE, storage = call.storages[output] },
      0
    )
  end
end

---@param subject table
---@param depth integer
---@return luacl.Recipe
function Results:table(subject, depth)
  if depth > MAX_DEPTH then
    check.fail("cl.compile", "a result is nested more than %d tables deep", MAX_DEPTH)
  end
  local keys, fields, metatable = {}, {}, nil
  local function build(call)
    if not call.made[build] then
      local result = {}
      call.made[build] = result
      for i, key in ipairs(keys) do
        result[key(call)] = fields[i](call)
      end
      debug.setmetatable(result, assert(metatable)(call))
    end
    return call.made[build]
  end
  self.known[subject] = build
  metatable = self:recipe(debug.getmetatable(subject), depth + 1)
  for i, key in ipairs(values.sorted_keys(subject)) do
    keys[i], fields[i] = self:recipe(key, depth + 1), self:recipe(rawget(subject, key), depth + 1)
  end
  return build
end

--- An Array's view as the script has it, which in a trace is not what `handle.peek` gives.
---@param array luacl.Array
---@return luacl.View
local function own_view(array)
  return tracing.run(false, function()
    return handle.view("cl.compile: result", array)
  end)
end

--- The classes whose objects calls can share. A real Array here was captured past the guard's limit.
local CONSTANT =
  { Array = true, Context = true, Device = true, Queue = true, Scalar = true, Type = true, Value = true }

---@param value any an object
---@return boolean
local function is_constant(value)
  return CONSTANT[check.class_of(value)]
    or rawequal(value, PRINTABLE)
    or rawequal(value, complex.metatable)
    or type(value) == "function" and (tracing.stands_for[value] ~= nil or not values.is_users(value))
end

---@param value any
---@param depth integer
---@return luacl.Recipe
function Results:recipe(value, depth)
  local slot, state = values.is_object(value) and self.trace.given[value], scalar.peek(value)
  if slot then
    return function(call)
      return call.objects[slot]
    end
  elseif values.is_object(value) and self.known[value] then
    return self.known[value]
  elseif state and state.trace then
    return self:number(state)
  elseif handle.peek(value) ~= nil and own_view(value).stream.trace then
    local make = self:array(handle.view("cl.compile: result", value))
    self.known[value] = function(call)
      call.made[make] = call.made[make] or make(call)
      return call.made[make]
    end
    return self.known[value]
  elseif values.is_object(value) and not (self.trace.captured[value] or is_constant(value)) then
    if not values.is_table(value) then
      local format =
        "the function returns %s that it has made, which every call would share; make that outside it"
      check.fail("cl.compile", format, check.class_of(value) and check.describe(value) or "a " .. type(value))
    end
    return self:table(value, depth)
  end
  return function()
    return value
  end
end

--- Call it while the trace is open.
---@param trace luacl.Trace
---@param returned { n: integer }
---@return luacl.Recipe[]
---@return luacl.Output[]
return function(trace, returned)
  local self = setmetatable({ trace = trace, outputs = {}, known = {} }, Results)
  local recipes = {}
  for i = 1, returned.n do
    recipes[i] = self:recipe(returned[i], 1)
  end
  return recipes, self.outputs
end
