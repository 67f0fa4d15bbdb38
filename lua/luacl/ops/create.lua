--- Makes Arrays.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Stream = require "luacl.engine.stream"
local arity = require "luacl.base.arity"
local check = require "luacl.base.check"
local complex = require "luacl.engine.complex"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local lazy = require "luacl.engine.lazy"
local nested_list = require "luacl.ops.nested_list"
local primitives = require "luacl.graph.primitives"
local scalar = require "luacl.engine.scalar"
local transfer = require "luacl.engine.transfer"

local named = DType.named

local create = {}

--- The default stream, and the dtype that a user gave.
---@param caller string
---@param type_arg any
---@return luacl.Stream
---@return luacl.DType
local function stream_and_dtype(caller, type_arg)
  local dtype = DType.of(caller, type_arg == nil and "float" or type_arg)
  local stream = Stream.default(caller)
  stream:check_supports(caller, dtype)
  return stream, dtype
end

---@param row any[]
---@return boolean
local function has_complex(row)
  for _, item in ipairs(row) do
    if complex.is(item) then
      return true
    end
  end
  return false
end

--- A view of the nested list `data`, whose elements must fit `dtype`.
---@param caller string
---@param stream luacl.Stream
---@param data table
---@param given? luacl.DType by default float, or bool for booleans, or cfloat if any element is complex
---@return luacl.View
function create.from_list(caller, stream, data, given)
  local is_vector = given and given.kind == "opaque" and not given.type.offsets
  local shape, first = nested_list.shape(caller, data, is_vector and 1 or 0)
  local dtype = given or type(first) == "boolean" and named.bool or named.float
  -- Lists that share their rows can be far larger than the memory that they take.
  local view = eval.allocate(stream, dtype, shape)
  local host, filled, is_complex = core.host(dtype.type, shape.size), 0, false
  nested_list.rows(caller, data, shape, function(row, where)
    local part = #shape == 1 and host or host:sub(filled + 1, filled + #row)
    if not (is_complex or pcall(part.set, part, row)) then
      is_complex = not given and has_complex(row)
      if not is_complex then
        check.within(#shape == 1 and caller or caller .. ": " .. where(), part.set, part, row)
      end
    end
    filled = filled + #row
  end)
  return is_complex and create.from_list(caller, stream, data, named.cfloat) or transfer.upload(view, host)
end

---@param data table|userdata|luacl.Array
---@param type_arg? any
---@return luacl.View
function create.array(data, type_arg)
  local caller = "cl.array"
  local stream, dtype = stream_and_dtype(caller, type_arg)
  local view
  if handle.peek(data) ~= nil then
    view = handle.view(caller, data)
    view = view.stream == stream and view or transfer.to(caller, view, stream)
    return lazy.convert(caller, view, type_arg and dtype or view.dtype)
  elseif check.is(data, "Host") then
    local host_dtype = DType.of(caller, data.type)
    stream:check_supports(caller, host_dtype)
    view = transfer.upload(eval.allocate(stream, host_dtype, Shape.new(caller, { #data })), data, caller)
    return type_arg and dtype ~= host_dtype and lazy.convert(caller, view, dtype) or view
  elseif check.is(data, "Image") then
    view = import("luacl.ops.image").to_array(caller, data, stream)
    return type_arg and dtype ~= view.dtype and lazy.convert(caller, view, dtype) or view
  elseif type(data) ~= "table" then
    check.mismatch(caller, "a list, a Host, an Image or an Array", data)
  end
  arity.not_in_list(caller, data, "type")
  return create.from_list(caller, stream, data --[[@as table]], type_arg and dtype)
end

---@param caller string
---@param shape any
---@param type_arg any
---@return luacl.View
local function allocate(caller, shape, type_arg)
  local parsed = Shape.parse(caller, shape)
  if type(shape) == "number" and type(type_arg) == "number" then
    check.fail(caller, "expected a type after the shape, got a number; several axes go in a list, as {2, 3}")
  end
  local stream, dtype = stream_and_dtype(caller, type_arg)
  return eval.allocate(stream, dtype, parsed)
end

---@param view luacl.View
---@param value any a typed value
---@return luacl.View
local function fill(view, value)
  view.stream:fill(view, value)
  return view
end

---@param shape integer|integer[]
---@param type_arg? any
---@return luacl.View
function create.empty(shape, type_arg)
  local view = allocate("cl.empty", shape, type_arg)
  if not view.stream.trace then
    core.internal.leave_undefined(view.storage.buffer)
  end
  return view
end

---@param shape integer|integer[]
---@param type_arg? any
---@return luacl.View
function create.zeros(shape, type_arg)
  local view = allocate("cl.zeros", shape, type_arg)
  return fill(view, DType.unsigned[view.dtype.align].type(0))
end

---@param shape integer|integer[]
---@param type_arg? any
---@return luacl.View
function create.ones(shape, type_arg)
  local view = allocate("cl.ones", shape, type_arg)
  return fill(view, check.within("cl.ones", view.dtype.type, 1))
end

---@param shape integer|integer[]
---@param value any
---@param type_arg? any
---@return luacl.View
function create.full(shape, value, type_arg)
  type_arg = type_arg or check.is(value, "Value") and value.type or type(value) == "boolean" and "bool" or nil
  local view = allocate("cl.full", shape, type_arg or complex.is(value) and "cfloat" or nil)
  if scalar.peek(value) or complex.is(value) and view.dtype.kind ~= "opaque" then
    eval.into(
      view.stream,
      lazy.operand("cl.full", view.stream, handle.operand("cl.full", value), view.dtype),
      view
    )
    return view
  end
  return fill(view, check.within("cl.full", view.dtype.type, value))
end

--- Near the limits of the type in which progressions are computed, by whether the device has double.
local RANGES = { [true] = { tiny = 2 ^ -900, huge = 1e308 }, [false] = { tiny = 2 ^ -60, huge = 3e38 } }

--- What to divide the ends by, so that the distance between them does not overflow.
---@param stream luacl.Stream
---@param first number
---@param last number
---@return integer
local function scale_for(stream, first, last)
  return math.abs(last + 0.0 - first) > RANGES[stream.has_double].huge and 2 or 1
end

--- `(first + step * i) * scale` for each i from 0, computed more exactly than `dtype` where the device can.
---@param caller string
---@param stream luacl.Stream
---@param dtype luacl.DType
---@param count integer
---@param first number
---@param step number
---@param scale number
---@return luacl.View steps
---@return luacl.View positions
local function progression(caller, stream, dtype, count, first, step, scale)
  local positions = lazy.positions(stream, Shape.new(caller, { count }))
  local steps = positions
  if dtype.kind == "opaque" then
    check.fail(caller, "expected a scalar type, got %s", dtype.name)
  elseif check.whole(first) and check.whole(step) and math.abs(step * (count + 0.0)) < 2 ^ 62 then
    first, step = check.whole(first) or first, check.whole(step) or step
  elseif DType.floating(dtype) == dtype or not (check.is_integer(first) and check.is_integer(step)) then
    steps = lazy.convert(caller, steps, stream.has_double and named.double or named.float)
  end
  steps = lazy.apply(caller, primitives.add, { lazy.apply(caller, primitives.mul, { steps, step }), first })
  return scale == 1 and steps or lazy.apply(caller, primitives.mul, { steps, scale }), positions
end

---@param first number
---@param last number
---@param step? number
---@param type_arg? any
---@return luacl.View
function create.range(first, last, step, type_arg)
  local caller = "cl.range"
  if type_arg == nil and type(step) ~= "number" then
    step, type_arg = nil, step
  end
  step = step or 1
  check.finite(caller, "first", first)
  check.finite(caller, "last", last)
  check.finite(caller, "step", step)
  if step == 0 then
    check.fail(caller, "the step is 0")
  end
  local stream, dtype = stream_and_dtype(caller, type_arg)
  local scale = scale_for(stream, first, last)
  if scale > 1 then
    first, last, step = first / scale, last / scale, step / scale
  end
  -- A step such as 0.1 is not exact, and must not lose the last value by that.
  local steps = math.abs(last + 0.0 - first) < 2 ^ 62 and (last - first) / step or (last + 0.0 - first) / step
  local count = math.max(0, math.floor(steps + (step % 1 == 0 and 0 or 1e-10)) + 1)
  if count <= 2 ^ 53 and check.is_integer(first) and check.is_integer(last) and check.is_integer(step) then
    -- The division rounds 64-bit integers, which can gain or lose the last value.
    local remainder = last - (first + step * (count - 1))
    count = count > 0 and count + (remainder / step < 0 and -1 or (remainder - step) / step >= 0 and 1 or 0)
      or 0
  end
  if count > 2 ^ 53 then
    check.fail(caller, "%.0f values are more than the limit of 2^53", count)
  elseif count > 0 and dtype.kind ~= "opaque" then
    DType.constant(caller, dtype, first * scale)
    DType.constant(caller, dtype, (first + step * (count - 1)) * scale)
    if DType.floating(dtype) ~= dtype and step % 1 ~= 0 then
      check.fail(caller, "a step of %s does not fit %s", check.describe(step), dtype.name)
    end
  end
  return lazy.convert(caller, progression(caller, stream, dtype, count, first, step, scale), dtype)
end

---@param first number
---@param last number
---@param count integer
---@param type_arg? any
---@return luacl.View
function create.linspace(first, last, count, type_arg)
  local caller = "cl.linspace"
  check.finite(caller, "first", first)
  check.finite(caller, "last", last)
  count = check.integer(caller, "count", count, 0)
  local stream, dtype = stream_and_dtype(caller, type_arg)
  if DType.floating(dtype) ~= dtype then
    check.fail(caller, "expected a float type, got %s", dtype.name)
  end
  DType.constant(caller, dtype, first)
  DType.constant(caller, dtype, last)
  -- Tiny ends are scaled up, or the step would lose its digits.
  local magnitude, range = math.max(math.abs(first + 0.0), math.abs(last + 0.0)), RANGES[stream.has_double]
  local scale = magnitude > 0 and magnitude < range.tiny and 2 ^ -60 or scale_for(stream, first, last)
  local step = (last / scale - first / scale) / math.max(count - 1, 1)
  local values, positions = progression(caller, stream, dtype, count, first / scale, step, scale)
  if magnitude > range.huge then
    -- Rounding could carry a value near the end past the type's limit.
    values =
      lazy.apply(caller, first < last and primitives.minimum or primitives.maximum, { values, last + 0.0 })
  end
  local is_last = lazy.apply(caller, primitives.eq, { positions, math.max(count - 1, 1) })
  return lazy.apply(caller, primitives.where, { is_last, last, lazy.convert(caller, values, dtype) })
end

---@param rows integer
---@param columns? integer
---@param type_arg? any
---@return luacl.View
function create.eye(rows, columns, type_arg)
  local caller = "cl.eye"
  if type_arg == nil and type(columns) ~= "number" then
    columns, type_arg = nil, columns
  end
  local shape = Shape.new(
    caller,
    { check.integer(caller, "rows", rows, 0), check.integer(caller, "columns", columns or rows, 0) }
  )
  local stream, dtype = stream_and_dtype(caller, type_arg)
  return lazy.convert(
    caller,
    lazy.apply(caller, primitives.eq, { lazy.positions(stream, shape, { 1, -1 }), 0 }),
    dtype
  )
end

return create
