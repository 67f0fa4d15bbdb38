--- Writes Lua values and Arrays into views.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local arity = require "luacl.base.arity"
local check = require "luacl.base.check"
local complex = require "luacl.engine.complex"
local core = require "luacl.core"
local create = require "luacl.ops.create"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local printable = require "luacl.base.printable"
local scalar = require "luacl.engine.scalar"
local tracing = require "luacl.engine.tracing"
local transfer = require "luacl.engine.transfer"
local write = require "luacl.engine.write"

local assign = {}

--- What a user gave, as an operand whose elements are to become those of `output`.
---@param caller string
---@param output luacl.View
---@param value any
---@return luacl.Operand
function assign.operand(caller, output, value)
  local dtype, stream = output.dtype, output.stream
  value = scalar.unwrap(value)
  if handle.peek(value) ~= nil or scalar.peek(value) then
    return handle.operand(caller, value)
  elseif dtype.kind == "opaque" then
    local fits, typed = pcall(dtype.type, value)
    if fits or type(value) ~= "table" or type(value[1]) ~= "table" then
      typed = fits and typed or check.within(caller, dtype.type, value)
      return transfer.upload(
        eval.allocate(stream, dtype, Shape.new(caller, { 1 })),
        core.host(dtype.type, { typed })
      )
    end
  elseif dtype.part and check.is(value, "Value") then
    return handle.operand(caller, value.value)
  elseif type(value) ~= "table" then
    return check.within(caller, (dtype.part or dtype).type, value).value
  elseif complex.is(value) then
    return handle.operand(caller, value)
  end
  return create.from_list(caller, stream, value, dtype)
end

--- Refuses an Array that does not broadcast to `shape`.
---@param caller string
---@param source luacl.Operand
---@param shape luacl.Shape
---@param format? string the message, which takes the two shapes
function assign.check_shape(caller, source, shape, format)
  if
    type(source) == "table" and not Shape.equal(Shape.broadcast(caller, shape, source.shape) or {}, shape)
  then
    format = format or "shape %s does not broadcast to shape %s"
    check.fail(caller, format, Shape.show(source.shape), Shape.show(shape))
  end
end

--- Overwrites `output` with an operand, broadcast to its shape.
---@param caller string
---@param output luacl.View
---@param source luacl.Operand
function assign.set(caller, output, source)
  assign.check_shape(caller, source, output.shape)
  -- The output is computed first, since the source may be that very expression.
  eval.view(output)
  write.assign(output, lazy.operand(caller, output.stream, source, output.dtype))
end

--- The views of a user's list of Arrays.
---@param caller string
---@param list any
---@return luacl.View[]
function assign.parts(caller, list)
  arity.not_in_list(caller, list, "axis")
  if not printable.is_plain(list) or #list == 0 then
    check.mismatch(caller, "a list of one or more Arrays", list)
  end
  local parts = {}
  for number = 1, #list do
    parts[number] = handle.view(caller .. ": item " .. number, list[number])
  end
  return parts
end

---@param caller string
---@param parts luacl.View[]
---@param axis? integer
---@return luacl.View
function assign.concat(caller, parts, axis)
  local first = parts[1]
  axis = Shape.axis(caller, first.shape, axis == nil and 1 or axis)
  local dtype, shape = first.dtype, Shape.copy(first.shape)
  local total = 0
  for _, part in ipairs(parts) do
    shape[axis] = part.shape[axis]
    if not Shape.equal(shape, part.shape) then
      local format = "shapes %s and %s differ in more than axis %d"
      check.fail(caller, format, Shape.show(first.shape), Shape.show(part.shape), axis)
    end
    dtype = (dtype.kind == "opaque" or part.dtype.kind == "opaque") and dtype
      or DType.promote(dtype, part.dtype)
    total = total + part.shape[axis]
  end
  shape[axis] = total
  first.stream:check_supports(caller, dtype)
  local joined = eval.allocate(first.stream, dtype, Shape.new(caller, shape))
  local filled, cell = 0, joined.stream.trace and joined.storage.buffer or {}
  cell.family = {}
  for _, part in ipairs(parts) do
    assign.set(caller, View.narrow(joined, axis, filled + 1, part.shape[axis]), part)
    filled = filled + part.shape[axis]
  end
  cell.family = nil
  return joined
end

assign.concat = tracing.differentiable("concat", assign.concat)

return assign
