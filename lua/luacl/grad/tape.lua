--- A stream that notes what is done to the Arrays that depend on a parameter, for `cl.grad`. It passes all
--- work on to the stream beneath it: a real one, a trace, or another tape. docs/autodiff.md describes the
--- method.
---
--- As in a trace, each Array is stood in for by a twin, so every way in which values can flow leads through
--- here.

local Cache = require "luacl.engine.cache"
local DType = require "luacl.graph.dtype"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local Stream = require "luacl.engine.stream"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local pairs = require "luacl.base.pairs"
local internal = require("luacl.core").internal
local lazy = require "luacl.engine.lazy"
local merge = require "luacl.base.merge"
local tracing = require "luacl.engine.tracing"

--- What a twin's storage has in place of a Buffer. A window is a part of its `base`, as in a trace.
---@class luacl.TapedBuffer
---@field tape luacl.Tape
---@field bytes integer
---@field value? luacl.View the lower view that has all its elements in order, once it has been used
---@field is_external? boolean whether that is of an Array from outside, which must see what is written
---@field original? luacl.View the parameter of which that is a packed copy
---@field is_active? boolean whether it may depend on a parameter
---@field saved luacl.Array[] the lower Arrays on it that the backward pass will read
---@field written? table<luacl.TapedBuffer, integer[]> for each cell on the same memory from outside, the
--- first
--- and the last byte that have been written through it
---@field extent? integer[] those of a parameter in that memory
---@field gradient? any an Array with an element for each of its own, in order
---@field owns_gradient? boolean whether that may be written
---@field base? luacl.TapedBuffer
---@field origin integer
---@field shifts luacl.Shift[]
---@field dtype luacl.DType a window's
---@field size integer a window's elements
local Cell = {}
Cell.__index = Cell

--- The backward pass may still need the memory.
function Cell.release() end

--- Gives a gradient for each input that `needs` one, from the gradients of the results, the results and the
--- inputs. It runs on the lower stream, and all of those are lists of its Arrays. Only an input can be a Lua
--- value.
---@alias luacl.Backward fun(needs: boolean[], gradients: any[], results: any[], inputs: any[]): any[]

---@class luacl.Tape: luacl.Stream
---@field lower luacl.Stream
---@field real luacl.Stream
---@field compiling? luacl.Trace the trace at the bottom, if there is one
---@field entries fun()[] the steps of the backward pass, from the last
---@field twins table<any, any> by lower view, and storage by lower storage
---@field arrays table<luacl.Array, boolean> those that have a twin as their own view, weakly
---@field is_closed? boolean
local Tape = { Cell = Cell }
Tape.__index = setmetatable(Tape, { __index = Stream })

local CALLER, NONE = "cl.grad", {}

---@param lower luacl.Stream
---@return luacl.Tape
function Tape.new(lower)
  local under = lower.trace
  local self = merge({}, under and under.real or lower)
  self.trace, self.lower, self.real = self, lower, under and under.real or lower
  self.compiling, self.depth = under and under.compiling, (under and under.depth or 0) + 1
  self.cache = merge(Cache.new(), { expressions = self.real.cache.expressions })
  self.entries, self.twins, self.arrays = {}, {}, setmetatable({}, { __mode = "k" })
  return setmetatable(self, Tape)
end

function Tape:check_open()
  if self.is_closed then
    check.fail(
      CALLER,
      "this number was computed in the function, and exists only there; return it from the function"
    )
  end
end

--- The tape, for Arrays on the queue of `stream`.
---@param stream luacl.Stream
---@return luacl.Tape
function Tape:on(stream)
  if stream.trace then
    stream.trace:check_open()
  elseif stream ~= self.real then
    local format = "all the Arrays of the function must be on one queue, "
      .. "and here are two, on %s and on %s; move them with :to before the call"
    check.fail(CALLER, format, self.device_name, stream.device_name)
  end
  return self
end

--- Calls `fn` while Arrays are those of the lower stream, and gives its first result.
---@param fn function
---@return any
function Tape:beneath(fn)
  return tracing.run(self.lower.trace or false, fn)
end

---@param fields table<string, any>
---@return luacl.TapedBuffer
function Tape:cell(fields)
  fields.tape, fields.saved = self, fields.saved or {}
  return setmetatable(fields, Cell)
end

--- A twin with storage of its own for a lower view. It serves as a view and as a leaf.
---@param value luacl.View
---@return any
function Tape:view_of(value)
  local shape, dtype = value.shape, value.dtype
  local bytes = shape.size * dtype.size
  local storage = { buffer = self:cell { value = value, bytes = bytes }, bytes = bytes }
  return {
    stream = self,
    dtype = dtype,
    shape = shape,
    storage = storage,
    offset = 0,
    strides = shape.strides,
    packed = true,
  }
end

--- The twin of a lower storage.
---@param view luacl.View one of its views
---@return luacl.Storage
function Tape:twin_storage(view)
  local storage = view.storage ---@cast storage -?
  if not self.twins[storage] then
    local flat = Shape.unchecked { math.floor(storage.bytes / view.dtype.size) }
    local value = Node.is_whole(view) and view or View.of(view, flat, 0, flat.strides)
    local cell = self:cell { value = value, bytes = storage.bytes, is_external = true, written = {} }
    self.twins[storage] = { buffer = cell, bytes = storage.bytes }
  end
  return self.twins[storage]
end

--- The view that stands for one of any stream beneath.
---@param view luacl.View
---@return luacl.View
function Tape:twin(view)
  if view.stream == self or self.twins[view] then
    return self.twins[view] or view
  end
  self:on(view.stream)
  local lower = self.lower.trace and self.lower.trace:twin(view) or view
  local twin = self:view_of(lower)
  twin.storage.buffer.is_external = true
  if lower.storage then
    twin.storage, twin.offset, twin.strides, twin.packed =
      self:twin_storage(lower), lower.offset, lower.strides, nil
  end
  self.twins[view] = twin
  return twin
end

--- A twin that the gradient is taken for. Any other way to the same memory counts as a constant.
---@param value luacl.View of the lower stream
---@return luacl.View
function Tape:parameter(value)
  eval.view(value)
  local twin, memory = self:view_of(value), self:twin_storage(value).buffer
  merge(twin.storage.buffer, {
    is_active = true,
    is_external = true,
    saved = memory.saved,
    written = memory.written,
    extent = { Node.byte_extent(value) },
  })
  return twin
end

--- The cell that has the elements of an operand, if that is a twin or a leaf on one.
---@param operand any
---@return luacl.TapedBuffer?
function Tape:cell_of(operand)
  local storage = type(operand) == "table" and (operand.storage or operand.node and operand.node.storage)
  local cell = storage and storage.buffer --[[@as any]]
  return getmetatable(cell) == Cell and cell.tape == self and (cell.base or cell) or nil
end

--- Whether an operand has floats that may depend on a parameter.
---@param operand any
---@return boolean
function Tape:is_active(operand)
  local cell = self:cell_of(operand)
  return cell ~= nil and cell.is_active == true and (operand.dtype.part or operand.dtype).kind == "float"
end

--- Whether an operand has structs or vectors that may depend on a parameter. No gradient goes through those.
---@param operand any
---@return boolean
function Tape:is_opaque(operand)
  local cell = self:cell_of(operand)
  return cell ~= nil and cell.is_active == true and operand.dtype.kind == "opaque"
end

--- The lower storage that has the elements of a cell.
---@param cell luacl.TapedBuffer which is no window
---@return luacl.Storage
function Tape:storage_of(cell)
  local value = cell.value
  if not value then
    value = eval.allocate(self.lower, DType.named.uchar, Shape.unchecked { cell.bytes })
  elseif
    eval.view(value).bytes ~= cell.bytes
    or value.offset ~= 0
    or not Shape.is_packed(value.shape, value.strides)
  then
    cell.original, value =
      cell.is_external and value or nil, eval.aside(self.lower, Node.leaf(value), value.shape)
  end
  cell.value = value
  return value.storage
end

--- The elements of a lower storage that lie where those of a twin do in its cell.
---@param twin luacl.View|luacl.Node
---@param storage luacl.Storage
---@return luacl.View
function Tape:place(twin, storage)
  local cell = twin.storage.buffer
  local whole = { stream = self.lower, dtype = twin.dtype, storage = storage }
  local view = View.of(whole --[[@as luacl.View]], twin.shape, twin.offset + (cell.origin or 0), twin.strides)
  return cell.base and self.lower.trace:window(view, cell.shifts) or view
end

--- Whether a twin is all of its cell, in order.
---@param twin luacl.View|luacl.Node
---@return boolean
function Tape.is_whole(twin)
  return not twin.storage.buffer.base and Node.is_whole(twin)
end

--- The first and the last byte that a twin may touch, of the memory from outside that its cell is on.
---@param cell luacl.TapedBuffer
---@param twin luacl.View|luacl.Node
---@return integer[]
local function extent_of(cell, twin)
  return cell.extent or twin.storage.buffer.base and { 0, cell.bytes - 1 } or { Node.byte_extent(twin) }
end

--- Refuses to read what was written through another cell. A parameter has a cell of its own, so the gradient
--- would miss that write.
---@param twin luacl.View|luacl.Node
function Tape:check_readable(twin)
  local cell = assert(self:cell_of(twin))
  for other, span in pairs(not self.is_closed and twin.shape.size > 0 and cell.written or NONE) do
    local own = other ~= cell and extent_of(cell, twin)
    if own and own[1] <= span[2] and span[1] <= own[2] then
      check.fail(
        CALLER,
        "a parameter shares its memory with another Array, and the function reads one after writing the "
          .. "other; use only one of them, or pass a :copy()"
      )
    end
  end
end

--- The lower view that a twin or a leaf stands for. Call it beneath the tape.
---@param twin luacl.View|luacl.Node
---@return luacl.View
function Tape:lower_view(twin)
  local cell = assert(self:cell_of(twin))
  twin = twin.storage and twin or twin.node --[[@as luacl.Node]]
  self:check_readable(twin)
  local value = cell.value
  local is_same = value
    and value.dtype == twin.dtype
    and Shape.equal(value.shape, twin.shape)
    and Tape.is_whole(twin)
  return is_same and value or self:place(twin, self:storage_of(cell))
end

--- Readies a twin for a write in place, by giving the backward pass copies of what it is to read in its cell.
---@param twin luacl.View|luacl.Node
function Tape:prepare_write(twin)
  local cell = assert(self:cell_of(twin))
  if cell.written then
    local own, span = extent_of(cell, twin), cell.written[cell]
    cell.written[cell] = span and { math.min(own[1], span[1]), math.max(own[2], span[2]) } or own
  end
  for number = #cell.saved, 1, -1 do
    local view = handle.view(CALLER, cell.saved[number])
    handle.rebind(cell.saved[number], lazy.convert(CALLER, view, view.dtype))
    cell.saved[number] = nil
  end
end

--- An operand as the backward pass is given it: a lower Array that keeps its values, or a Lua value.
---@param operand any
---@param lower any what it is beneath the tape
---@return any
function Tape:save(operand, lower)
  if type(lower) ~= "table" then
    return lower
  elseif not lower.shape then
    return lower.value
  end
  local array, cell = handle.wrap(lower), self:cell_of(operand)
  table.insert(cell and cell.saved or {}, array)
  return array
end

--- The most steps in an expression that is left for later, where nothing is compiled.
local MAX_STEPS = 8

--- Computes a lower view at once if it is a single number or a long expression. A loop then reuses a few
--- kernels, where its ever longer expressions would each need a new one.
---@param view luacl.View
---@return luacl.View
function Tape:cut(view)
  local steps = (view.node or view).weight or 0
  if not self.lower.trace and (view.shape.size == 1 or steps > MAX_STEPS) then
    eval.view(view)
  end
  return view
end

--- A step of the backward pass for an operation that has no gradient.
---@param name string
---@return fun(): any
function Tape.refusal(name)
  local where = internal.user_line()
  name = name:find(where, 1, true) and name or ("%s, at %s,"):format(name, where)
  return function()
    local format = "%s has no gradient; give it one with cl.custom_grad, or pass it a:detach()"
    return check.fail(CALLER, format, name)
  end
end

--- Refuses to let values that depend on a parameter go where the tape cannot see what becomes of them.
---@param destination string
function Tape.refuse_escape(destination)
  local format = "the gradient cannot follow an Array's values %s; "
    .. "to use them as constants, take them from a:detach()"
  check.fail(CALLER, format, destination)
end

--- Does an operation beneath the tape, and notes it if its results depend on a parameter.
---@param inputs any[] twins, leaves, other nodes and Lua values
---@param forward fun(...: any): luacl.View ... takes lower views in place of twins and leaves
---@param backward luacl.Backward|string or the name of an operation that has none
---@return any ... twins of the results
function Tape:apply(inputs, forward, backward)
  local twins, needs, is_active, is_opaque = {}, {}, false, false
  self:beneath(function()
    local lowers = {}
    for i, input in ipairs(inputs) do
      lowers[i] = type(input) == "table" and (input.storage or input.node) and self:lower_view(input) or input
      needs[i] = self:is_active(input)
      is_active, is_opaque = is_active or needs[i], is_opaque or self:is_opaque(input)
    end
    local results, has_floats = { forward(check.unpack(lowers)) }, false
    for i, result in ipairs(results) do
      twins[i] = self:view_of(result)
      twins[i].storage.buffer.is_active = is_active and (result.dtype.part or result.dtype).kind == "float"
      has_floats = has_floats or twins[i].storage.buffer.is_active
      if is_opaque or is_active and result.dtype.kind == "opaque" then
        self:note_opaque(twins[i].storage.buffer, "an operation on whole structs or vectors")
      end
    end
    if has_floats then
      for _, pair in ipairs { { inputs, lowers }, { twins, results } } do
        for i, operand in ipairs(pair[1]) do
          pair[2][i] = self:save(operand, pair[2][i])
        end
      end
      self:note(inputs, needs, twins, function(gradients)
        return backward(needs, gradients, results, lowers)
      end)
      backward = type(backward) == "string" and Tape.refusal(backward) or backward
    end
  end)
  return check.unpack(twins)
end

--- A copy of a twin that depends on no parameter, of this tape or of one beneath.
---@param twin luacl.View
---@return luacl.View
function Tape:detach(twin)
  return self:view_of(self:beneath(function()
    return handle.view(CALLER, (handle.wrap(self:lower_view(twin)) --[[@as any]]):detach())
  end))
end

--- What printing a twin gives.
---@param twin luacl.View
---@return string
function Tape:show(twin)
  return self:beneath(function()
    return tostring(handle.wrap(self:lower_view(twin)))
  end)
end

--- Gives the Arrays that were made on the tape their lower views, so that they outlive it.
function Tape:close()
  self.is_closed = true
  tracing.run(self, function()
    local twins = {}
    for array in pairs(self.arrays) do
      twins[array] = handle.peek(array) or nil
    end
    self:beneath(function()
      for array, twin in pairs(twins) do
        handle.rebind(array, self:lower_view(twin))
      end
    end)
  end)
end

return Tape
