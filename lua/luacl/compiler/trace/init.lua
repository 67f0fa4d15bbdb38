--- A stream that records. The operations on Arrays run on it as on any other, so views, aliases and checks of
--- arguments are eager code's own. Where they would send a command, it adds nodes to a graph.
---
--- An Array from outside is stood in for by a twin, so that a trace changes nothing real.

local Cache = require "luacl.engine.cache"
local Graph = require "luacl.compiler.graph"
local Stream = require "luacl.engine.stream"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local internal = require("luacl.core").internal
local merge = require "luacl.base.merge"
local primitives = require "luacl.graph.primitives"
local tracing = require "luacl.engine.tracing"
local writes = require "luacl.compiler.graph.writes"

--- What a twin's storage has in place of a Buffer: its contents so far. A window is instead a part of its
--- `base`, at a place that is known only when the function runs.
---@class luacl.TracedBuffer
---@field contents luacl.GraphNode
---@field external? luacl.External
---@field base? luacl.TracedBuffer
---@field origin integer where a window starts if each of its shifts' indices is 1
---@field shifts luacl.Shift[]
---@field dtype luacl.DType a window's
---@field size integer a window's elements
---@field family? table set while it gets writes that do not overlap, which can then share a launch
local Cell = {}
Cell.__index = Cell

--- Fusion and the plan find when memory is free.
function Cell.release() end

--- Storage from outside the function: a captured one, or that of some arguments, or both.
---@class luacl.External
---@field storage? luacl.Storage
---@field arguments integer[] their places among a call's Arrays
---@field input luacl.GraphNode
---@field twin luacl.Storage
---@field is_escaped boolean
---@field is_overwritten? boolean whether a kernel writes it in place
---@field is_replaced? boolean whether it gets a new buffer

---@class luacl.Trace: luacl.Stream
---@field real luacl.Stream
---@field graph luacl.Graph
---@field externals luacl.External[]
---@field effects luacl.GraphNode[] the commands that must run whatever becomes of their results
---@field words luacl.HostNumber[]
---@field samples any[] the words of the call that is traced
---@field draws table<luacl.RandomState, integer> how far a call advances each generator
---@field twins table<any, any> by view and by storage
---@field given table<any, integer> the slots of the arguments' twins
---@field captured table<any, any> the objects from outside, as keys
---@field foreign_hosts table<any, any> a Host over each FFI array or Data object that the function has copied
---@field is_closed? boolean
local Trace = { Cell = Cell }
Trace.__index = setmetatable(Trace, { __index = Stream })

--- A trace takes time and memory in proportion to its nodes, of which most operations make one.
Trace.MAX_NODES = 250000

local CALLER = "cl.compile"

---@param real luacl.Stream
---@return luacl.Trace
function Trace.new(real)
  local self = merge({}, real)
  self.trace, self.compiling, self.cache =
    self, self, merge(Cache.new(), { expressions = real.cache.expressions })
  merge(self, { real = real, externals = {}, effects = {}, words = {}, samples = {}, draws = {}, twins = {} })
  self.foreign_hosts = {}
  self.graph = Graph.new(real.target, function()
    self:check_open()
    if #self.graph.nodes >= Trace.MAX_NODES then
      local format =
        "the function does more than %d operations; compile the body of its loop, and call that in the loop"
      check.fail(CALLER, format, Trace.MAX_NODES)
    end
    return internal.user_line()
  end)
  return setmetatable(self, Trace)
end

function Trace:check_open()
  if tracing.trace ~= self and self.is_closed then
    check.fail(
      CALLER,
      "this value was made while a function was traced, and exists only there; return it from the function"
    )
  end
end

--- The trace, for Arrays on the queue of `stream`.
---@param stream luacl.Stream
---@return luacl.Trace
function Trace:on(stream)
  if stream.trace then
    stream.trace:check_open()
  elseif stream ~= self.real then
    local format = "all the Arrays of a compiled function must be on one queue, "
      .. "and here are two, on %s and on %s; move them with :to before the call"
    check.fail(CALLER, format, self.device_name, stream.device_name)
  end
  return self
end

---@param fields table<string, any>
---@return luacl.TracedBuffer
function Trace.cell(fields)
  return setmetatable(fields, Cell)
end

---@param storage luacl.Storage
---@return luacl.External
function Trace:external(storage)
  local external = self.twins[storage]
  if not external then
    external = { arguments = {}, is_escaped = storage.escaped or false }
    external.input =
      self.graph:add { kind = "input", memory = { bytes = storage.bytes, external = external } }
    external.twin =
      { buffer = Trace.cell { contents = external.input, external = external }, bytes = storage.bytes }
    self.twins[storage], self.externals[#self.externals + 1] = external, external
  end
  return external
end

--- The view that stands for a captured Array.
---@param view luacl.View
---@return luacl.View
function Trace:twin(view)
  if view.stream == self or self.twins[view] then
    return self.twins[view] or view
  end
  self:on(view.stream)
  local storage = view.storage or tracing.run(false, function()
    return eval.view(view)
  end)
  local external = self:external(storage)
  external.storage = storage
  self.twins[view] = {
    stream = self,
    dtype = view.dtype,
    shape = view.shape,
    storage = external.twin,
    offset = view.offset,
    strides = view.strides,
  }
  return self.twins[view]
end

--- The contents of a cell, for reading as `dtype`. What was computed as another type goes through memory.
---@param cell luacl.TracedBuffer
---@param dtype luacl.DType
---@return luacl.GraphNode
function Trace:contents_as(cell, dtype)
  if (cell.contents.dtype or dtype) ~= dtype then
    cell.contents = self.graph:add { kind = "bytes", base = cell.contents }
  end
  return cell.contents
end

--- A leaf, a constant or a view with storage, as it is now.
---@param node luacl.Node|luacl.View
---@return luacl.Ref
function Trace:read(node)
  local value = node.value
  if value ~= nil then
    return type(value) == "table" and { dtype = node.dtype, word = value }
      or { dtype = node.dtype, value = value }
  end
  local cell = node.storage and node.storage.buffer
  local ref = { dtype = node.dtype, shape = node.shape, offset = node.offset, strides = node.strides }
  if cell and cell.base then
    ref.source = self:contents_as(cell.base, ref.dtype)
    ref.offset, ref.shifts = ref.offset + cell.origin, cell.shifts
  elseif cell then
    self:check_open()
    ref.source = self:contents_as(cell, ref.dtype)
  end
  return ref
end

--- New storage with the elements of a node. It serves as a view and as a leaf.
---@param node luacl.GraphNode
---@param shape? luacl.Shape by default the node's
---@return any
function Trace:view_of(node, shape)
  shape = shape or node.shape
  return {
    stream = self,
    dtype = node.dtype,
    shape = shape,
    storage = { buffer = Trace.cell { contents = node }, bytes = shape.size * node.dtype.size },
    offset = 0,
    strides = shape.strides,
    packed = true,
  }
end

--- Records an elementwise step.
---@param op luacl.Primitive
---@param dtype luacl.DType
---@param shape luacl.Shape
---@param operands luacl.Node[]
---@param result? integer which of a call's results
---@return luacl.Node
function Trace:step(op, dtype, shape, operands, result)
  local refs = {}
  for i, operand in ipairs(operands) do
    refs[i] = self:read(operand)
  end
  -- `pow` takes many times as long as these products.
  local power = op == primitives.pow and refs[2].value
  if power == 3 or power == 4 then
    local square = self.graph:map(primitives.mul, dtype, shape, { refs[1], refs[1] })
    op, refs = primitives.mul, { square, power == 3 and refs[1] or square }
  end
  local node = self.graph:map(op, dtype, shape, refs).source --[[@as luacl.GraphNode]]
  node.result = result
  return self:view_of(node)
end

---@param output luacl.View|luacl.Node
---@param value luacl.Ref
function Trace:write(output, value)
  local cell = output.storage.buffer
  cell = cell.base or cell
  if output.shape.size > 0 then
    local can_move = not (cell.external and cell.external.is_escaped)
    cell.contents = writes.record(self.graph, self:read(output), value, can_move, cell.family)
  end
end

--- Overwrites a view with a leaf or a constant.
---@param output luacl.View|luacl.Node
---@param root luacl.Node
function Trace:assign(output, root)
  self:write(output, self:read(root))
end

--- A number that the host computes at each call, from the words before it.
---@param compute? fun(words: any[]): any
---@param sample? any its value in this call, if it is not to be computed now
---@return luacl.HostNumber
function Trace:word(compute, sample)
  self:check_open()
  local word = { index = #self.words + 1, compute = compute }
  self.samples[word.index] = sample or assert(compute)(self.samples)
  self.words[word.index] = word
  return word
end

--- Counts a draw from a generator, and gives the first of its two streams at each call.
---@param state luacl.RandomState
---@return luacl.HostNumber
function Trace:draw(state)
  local earlier = self.draws[state] or 0
  self.draws[state] = earlier + 1
  return self:word(function()
    if state.is_released then
      check.fail(CALLER, "the function draws from a Random that was released")
    end
    return 2 * (state.draws + earlier)
  end)
end

return Trace
