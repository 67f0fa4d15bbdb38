--- Makes Arrays.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Stream = require "luacl.engine.stream"
local View = require "luacl.engine.view"
local arity = require "luacl.base.arity"
local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local complex = require "luacl.engine.complex"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local lazy = require "luacl.engine.lazy"
local nested_list = require "luacl.ops.nested_list"
local primitives = require "luacl.graph.primitives"
local printable = require "luacl.base.printable"
local scalar = require "luacl.engine.scalar"
local transfer = require "luacl.engine.transfer"

local named, ONE = DType.named, Shape.unchecked { 1 }

local create = {}

local OPTIONS, NO_OPTIONS = { device = "any" }, {}

--- Reads the type and the options that end a call, either of which may be left out.
---@param caller string
---@param type_arg any
---@param options any
---@param allowed? table<string, string> the options, if `device` is not the only one
---@param current? luacl.Stream where the Array goes by default, if not on the default queue
---@return luacl.Stream
---@return luacl.DType? dtype
---@return table<string, any> options
function create.settings(caller, type_arg, options, allowed, current)
  local dtype = named[type_arg]
  if not dtype and type_arg ~= nil then
    if options == nil and printable.is_plain(type_arg) then
      type_arg, options = nil, type_arg
    else
      dtype = DType.of(caller, type_arg)
    end
  end
  local has_options = options ~= nil and arity.is_setting(type_arg, options)
  options = has_options and check.options(caller, options, allowed or OPTIONS) or NO_OPTIONS
  local stream = options.device ~= nil and Stream.at(caller, options.device, current)
    or current
    or Stream.default(caller)
  if dtype then
    stream:check_supports(caller, dtype)
  end
  return stream, dtype, options
end

--- Its arguments, after a nil if they leave out the optional number that comes before a type and options.
---@param caller string
---@param value any
---@param following any
---@param ... any
---@return any ...
local function optional_number(caller, value, following, ...)
  local is_number = type(value) == "number" or cdata.is_integer(value)
  if value ~= nil and not is_number and (following == nil or printable.is_plain(following)) then
    arity.no_more(caller, ...)
    return nil, value, following
  end
  return value, following, ...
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

--- The type in which the elements of a nested list meet, or nil if it has none.
---@param caller string
---@param list table
---@param dtype? luacl.DType that of an Array which they meet too
---@return luacl.DType?
function create.infer_dtype(caller, list, dtype)
  nested_list.rows(caller, list, (nested_list.shape(caller, list, 0)), function(row)
    for i = 1, #row do
      dtype = complex.is(row[i]) and DType.complex(dtype) or DType.with_value(dtype, row[i])
    end
  end)
  return dtype
end

--- Whether a value is a `cl.scalar` or a number of a trace, or has such a part. No Host can hold that.
---@param value any
---@return boolean
local function is_scalar(value)
  return scalar.peek(value) ~= nil or complex.is(value) and (is_scalar(value.re) or is_scalar(value.im))
end

--- A copy of a row with zeros for its scalars, which are added to `scalars` with their offsets.
---@param caller string
---@param row any[]
---@param offset integer that of the row
---@param scalars { offset: integer, value: any }[]
---@return any[]
local function set_aside(caller, row, offset, scalars)
  local plain = {}
  for i = 1, #row do
    plain[i] = row[i]
    if type(row[i]) == "nil" then
      check.fail(caller, "the list has a hole: element %d is nil", i)
    elseif is_scalar(row[i]) then
      plain[i], scalars[#scalars + 1] = 0, { offset = offset + i - 1, value = row[i] }
    end
  end
  return plain
end

--- Refuses a list of records or of Arrays, and says what takes each.
---@param caller string
---@param first any the list's first element
local function check_first(caller, first)
  if handle.peek(first) then
    check.fail(caller, "expected a list of numbers, got one of Arrays; join those with cl.stack or cl.concat")
  elseif printable.is_plain(first) then
    check.fail(caller, "expected a list of numbers, got one of records; give those a type from cl.struct")
  end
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
  if not given then
    check_first(caller, first)
  end
  local dtype = given or type(first) == "boolean" and named.bool or named.float
  -- Lists that share their rows can be far larger than the memory that they take.
  local view = eval.allocate(stream, dtype, shape)
  local host, filled, is_complex = core.host(dtype.type, shape.size), 0, false
  local scalars = {}
  nested_list.rows(caller, data, shape, function(row, where)
    local part = #shape == 1 and host or host:sub(filled + 1, filled + #row)
    if not (is_complex or pcall(part.set, part, row)) then
      is_complex = not given and has_complex(row)
      if not is_complex then
        local place = #shape == 1 and caller or caller .. ": " .. where()
        check.within(place, part.set, part, set_aside(place, row, filled, scalars))
      end
    end
    filled = filled + #row
  end)
  if is_complex then
    return create.from_list(caller, stream, data, named.cfloat)
  end
  transfer.upload(view, host)
  for _, item in ipairs(scalars) do
    create.FILLS.full(caller, View.of(view, ONE, item.offset, ONE.strides), item.value)
  end
  return view
end

--- A copy of a Host that the user may go on to change.
---@param caller string
---@param stream luacl.Stream
---@param host any
---@param shape? luacl.Shape
---@return luacl.View
function create.from_host(caller, stream, host, shape)
  local dtype = DType.of(caller, host.type)
  stream:check_supports(caller, dtype)
  return transfer.upload(eval.allocate(stream, dtype, shape or Shape.new(caller, { #host })), host, caller)
end

--- A copy of a list, a Host, foreign memory, an Image or an Array.
---@param caller string
---@param stream luacl.Stream
---@param data any
---@param dtype? luacl.DType
---@return luacl.View
function create.from_data(caller, stream, data, dtype)
  local view
  if handle.peek(data) ~= nil then
    view = handle.view(caller, data)
    view = view.stream == stream and view or transfer.to(caller, view, stream)
    return lazy.convert(caller, view, dtype or view.dtype)
  elseif check.is(data, "Host") then
    view = create.from_host(caller, stream, data)
    return lazy.coerce(caller, view, dtype or view.dtype)
  elseif check.is(data, "Image") then
    view = import("luacl.ops.image").to_array(caller, data, stream)
    return lazy.coerce(caller, view, dtype or view.dtype)
  elseif type(data) ~= "table" then
    local host, shape = import("luacl.ops.foreign").source(caller, data, dtype)
    if not host then
      check.mismatch(caller, "a list, a Host, an Image or an Array", data)
    end
    view = create.from_host(caller, stream, host, shape)
    if stream.compiling then
      stream.compiling.foreign_hosts[data] = host
    else
      host:release()
    end
    return lazy.coerce(caller, view, dtype or view.dtype)
  end
  arity.not_in_list(caller, data, "type")
  return create.from_list(caller, stream, data, dtype)
end

---@param data table|userdata|luacl.Array
---@param type_arg? any
---@param options? table
---@return luacl.View
function create.array(data, type_arg, options)
  if type_arg ~= nil and not named[type_arg] then
    check.no_colon("cl.array", data)
    if type(type_arg) == "number" or printable.is_plain(type_arg) and type_arg[1] ~= nil then
      check.fail("cl.array", "the elements go in one list, as {1, 2}, or {{1, 2}, {3, 4}} for two rows")
    end
  end
  local stream, dtype = create.settings("cl.array", type_arg, options)
  return create.from_data("cl.array", stream, data, dtype)
end

--- What each kind of new Array starts with. Only `full` takes the value.
---@type table<string, fun(caller: string, view: luacl.View, value: any)>
local FILLS = {}
create.FILLS = FILLS

function FILLS.empty(_, view)
  if not view.stream.trace then
    core.internal.leave_undefined(view.storage.buffer)
  end
end

function FILLS.zeros(_, view)
  view.stream:fill(view, DType.unsigned[view.dtype.align].type(0))
end

function FILLS.ones(caller, view)
  view.stream:fill(view, check.within(caller, view.dtype.type, 1))
end

function FILLS.full(caller, view, value)
  local stream = view.stream
  if scalar.peek(value) or complex.is(value) and view.dtype.kind ~= "opaque" then
    eval.into(stream, lazy.operand(caller, stream, handle.operand(caller, value), view.dtype), view)
  else
    stream:fill(view, check.within(caller, view.dtype.type, value))
  end
end

---@param caller string
---@param shape any
---@param type_arg any
---@param options any
---@param default? any the type, if that is not float
---@return luacl.View
local function allocate(caller, shape, type_arg, options, default)
  local parsed = Shape.parse(caller, shape)
  if type(shape) == "number" and type(type_arg) == "number" then
    check.fail(caller, "expected a type after the shape, got a number; %s", Shape.IN_A_LIST)
  end
  local stream, dtype = create.settings(caller, type_arg, options)
  if default and not dtype then
    dtype = DType.of(caller, default)
    stream:check_supports(caller, dtype)
  end
  return eval.allocate(stream, dtype or named.float, parsed)
end

for _, name in ipairs { "empty", "zeros", "ones" } do
  local caller, fill = "cl." .. name, FILLS[name]
  create[name] = function(shape, type_arg, options)
    local view = allocate(caller, shape, type_arg, options)
    fill(caller, view)
    return view
  end
end

---@param shape integer|integer[]
---@param value any
---@param type_arg? any
---@param options? table
---@return luacl.View
function create.full(shape, value, type_arg, options)
  local own_type = check.is(value, "Value") and value.type
    or type(value) == "boolean" and "bool"
    or complex.is(value) and "cfloat"
    or nil
  local view = allocate("cl.full", shape, type_arg or nil, options, own_type)
  FILLS.full("cl.full", view, value)
  return view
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

--- How many values there are from `first` up to and including `last`.
---@param first number
---@param last number
---@param step number
---@return number
local function count_through(first, last, step)
  -- A step such as 0.1 is not exact, and must not lose the last value by that.
  local steps = math.abs(last + 0.0 - first) < 2 ^ 62 and (last - first) / step or (last + 0.0 - first) / step
  local count = math.max(0, math.floor(steps + (step % 1 == 0 and 0 or 1e-10)) + 1)
  if count <= 2 ^ 53 and check.is_integer(first) and check.is_integer(last) and check.is_integer(step) then
    -- The division rounds 64-bit integers, which can gain or lose the last value.
    local remainder = last - (first + step * (count - 1))
    count = count > 0 and count + (remainder / step < 0 and -1 or (remainder - step) / step >= 0 and 1 or 0)
      or 0
  end
  return count
end

--- How many values there are from `start` up to, but without, `stop`.
---@param start number
---@param stop number
---@param step number
---@return number
local function count_before(start, stop, step)
  if not (check.is_integer(start) and check.is_integer(stop) and check.is_integer(step)) then
    return math.max(0, math.ceil((stop + 0.0 - start) / step))
  end
  local count = count_through(start, stop, step)
  return count > 0 and start + step * (count - 1) == stop and count - 1 or count
end

--- Values from `first` towards `last`.
---@param caller string
---@param stream luacl.Stream
---@param dtype luacl.DType
---@param first number
---@param last number
---@param step number
---@param count_of fun(first: number, last: number, step: number): number
---@return luacl.View
local function stepped(caller, stream, dtype, first, last, step, count_of)
  check.finite(caller, "step", step)
  if step == 0 then
    check.fail(caller, "the step is 0")
  end
  local scale = scale_for(stream, first, last)
  if scale > 1 then
    first, last, step = first / scale, last / scale, step / scale
  end
  local count = count_of(first, last, step)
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
---@param ... any the step, the type and the options
---@return luacl.View
function create.range(first, last, ...)
  local caller = "cl.range"
  check.finite(caller, "first", first)
  check.finite(caller, "last", last)
  local step, type_arg, options = optional_number(caller, ...)
  local stream, dtype = create.settings(caller, type_arg, options)
  return stepped(caller, stream, dtype or named.float, first, last, step or 1, count_through)
end

---@param start number the stop, if it is the only number
---@param stop? any
---@param ... any the step, the type and the options
---@return luacl.View
function create.arange(start, stop, ...)
  local caller = "cl.arange"
  local rest = check.pack(optional_number(caller, stop, ...))
  local step, type_arg, options = optional_number(caller, check.unpack(rest, 2, rest.n))
  start, stop, step = rest[1] and start or 0, rest[1] or start, step or 1
  check.finite(caller, "start", start)
  check.finite(caller, "stop", stop)
  local stream, dtype = create.settings(caller, type_arg, options)
  dtype = dtype or DType.with_value(DType.with_value(DType.with_value(nil, start), stop), step)
  return stepped(caller, stream, dtype, start, stop, step, count_before)
end

--- `count` values from `first` on, which reach `last` after so many `intervals`.
---@param stream luacl.Stream
---@param dtype luacl.DType
---@param first number
---@param last number
---@param count integer
---@param intervals integer
---@return luacl.View
local function evenly_spaced(stream, dtype, first, last, count, intervals)
  local caller = "cl.linspace"
  check.finite(caller, "first", first)
  check.finite(caller, "last", last)
  if DType.floating(dtype) ~= dtype then
    check.fail(caller, "expected a float type, got %s", dtype.name)
  end
  DType.constant(caller, dtype, first)
  DType.constant(caller, dtype, last)
  -- Tiny ends are scaled up, or the step would lose its digits.
  local magnitude, range = math.max(math.abs(first + 0.0), math.abs(last + 0.0)), RANGES[stream.has_double]
  local scale = magnitude > 0 and magnitude < range.tiny and 2 ^ -60 or scale_for(stream, first, last)
  local step = (last / scale - first / scale) / intervals
  local values, positions = progression(caller, stream, dtype, count, first / scale, step, scale)
  if magnitude > range.huge then
    -- Rounding could carry a value near the end past the type's limit.
    values =
      lazy.apply(caller, first < last and primitives.minimum or primitives.maximum, { values, last + 0.0 })
  end
  local is_last = lazy.apply(caller, primitives.eq, { positions, intervals })
  return lazy.apply(caller, primitives.where, { is_last, last, lazy.convert(caller, values, dtype) })
end

---@param first any a real or a complex number
---@param last any
---@param count integer
---@param type_arg? any
---@param settings? table
---@return luacl.View
function create.linspace(first, last, count, type_arg, settings)
  local caller = "cl.linspace"
  if type(type_arg) == "number" then
    check.no_colon(caller, first)
  end
  local stream, dtype, options =
    create.settings(caller, type_arg, settings, { device = "any", endpoint = "boolean" })
  count = check.integer(caller, "count", count, 0)
  local intervals = math.max(options.endpoint == false and count or count - 1, 1)
  if not (complex.is(first) or complex.is(last)) then
    return evenly_spaced(stream, dtype or named.float, first, last, count, intervals)
  end
  dtype = dtype or named.cfloat
  if not dtype.part then
    check.fail(caller, "expected a complex type for complex ends, got %s", dtype.name)
  end
  first = complex.is(first) and first or { re = first, im = 0 }
  last = complex.is(last) and last or { re = last, im = 0 }
  return lazy.apply(caller, primitives.complex, {
    evenly_spaced(stream, dtype.part, first.re, last.re, count, intervals),
    evenly_spaced(stream, dtype.part, first.im, last.im, count, intervals),
  })
end

---@param rows integer
---@param ... any the columns, the type and the options
---@return luacl.View
function create.eye(rows, ...)
  local caller = "cl.eye"
  rows = check.integer(caller, "rows", rows, 0)
  local columns, type_arg, settings = optional_number(caller, ...)
  local stream, dtype, options = create.settings(caller, type_arg, settings, { device = "any", k = "number" })
  local shape = Shape.new(caller, { rows, check.integer(caller, "columns", columns or rows, 0) })
  local diagonals, k = lazy.positions(stream, shape, { 1, -1 }), check.integer(caller, "k", options.k or 0)
  return lazy.convert(caller, lazy.apply(caller, primitives.eq, { diagonals, -k }), dtype or named.float)
end

return create
