--- Makes Arrays.

local arity = require "luacl.base.arity"
local check = require "luacl.base.check"
local core = require "luacl.core"
local element = require "luacl.graph.dtype"
local home = require "luacl.engine.stream"
local import = require "luacl.base.import"
local move = require "luacl.engine.transfer"
local nested = require "luacl.ops.nested_list"
local object = require "luacl.engine.handle"
local ops = require "luacl.graph.primitives"
local record = require "luacl.engine.lazy"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"

local named = element.named

local make = {}

--- The default queue's home, and the element type that a user gave.
---@param what string
---@param wanted any
---@return luacl.Home
---@return luacl.Element
local function setting(what, wanted)
  local of = element.of(what, wanted == nil and "float" or wanted)
  local at = home.default(what)
  home.check_supports(what, at, of)
  return at, of
end

--- A view of the nested list `data`, whose elements must fit `of`.
---@param what string
---@param at luacl.Home
---@param data table
---@param of? luacl.Element by default float, or bool for booleans
---@return luacl.View
function make.from_list(what, at, data, of)
  local is_vector = of and of.kind == "blob" and not of.type.offsets
  local counts, first = nested.shape(what, data, is_vector and 1 or 0)
  of = of or type(first) == "boolean" and named.bool or named.float
  -- Lists that share their rows can be far larger than the memory that they take.
  local view = run.allocate(at, of, counts)
  local host, done = core.host(of.type, counts.size), 0
  nested.rows(what, data, counts, function(row, where)
    local part = #counts == 1 and host or host:sub(done + 1, done + #row)
    if not pcall(part.set, part, row) then
      check.within(#counts == 1 and what or what .. ": " .. where(), part.set, part, row)
    end
    done = done + #row
  end)
  return move.upload(view, host, true)
end

---@param data table|userdata|luacl.Array
---@param wanted? any
---@return luacl.View
function make.array(data, wanted)
  local what = "cl.array"
  local at, of = setting(what, wanted)
  local view
  if object.peek(data) ~= nil then
    view = object.view(what, data)
    view = view.home == at and view or move.to(what, view, at)
    return record.convert(what, view, wanted and of or view.element)
  elseif check.is(data, "Host") then
    local held = element.of(what, data.type)
    home.check_supports(what, at, held)
    view = move.upload(run.allocate(at, held, shape.new(what, { #data })), data, nil, what)
    return wanted and of ~= held and record.convert(what, view, of) or view
  elseif check.is(data, "Image") then
    view = import("luacl.ops.image").to_array(what, data, at)
    return wanted and of ~= view.element and record.convert(what, view, of) or view
  elseif type(data) ~= "table" then
    check.mismatch(what, "a list, a Host, an Image or an Array", data)
  end
  arity.not_in_list(what, data, "type")
  return make.from_list(what, at, data --[[@as table]], wanted and of)
end

---@param what string
---@param counts any
---@param wanted any
---@return luacl.View
local function allocate(what, counts, wanted)
  local parsed = shape.parse(what, counts)
  if type(counts) == "number" and type(wanted) == "number" then
    check.fail(what, "expected a type after the shape, got a number; several axes go in a list, as {2, 3}")
  end
  local at, of = setting(what, wanted)
  return run.allocate(at, of, parsed)
end

---@param view luacl.View
---@param value any a typed value
---@return luacl.View
local function fill(view, value)
  core.internal.fill(view.home.queue, view.storage.buffer, value, 0, view.shape.size * view.element.size)
  return view
end

---@param counts integer|integer[]
---@param wanted? any
---@return luacl.View
function make.empty(counts, wanted)
  return allocate("cl.empty", counts, wanted)
end

---@param counts integer|integer[]
---@param wanted? any
---@return luacl.View
function make.zeros(counts, wanted)
  local view = allocate("cl.zeros", counts, wanted)
  local word = ({ "uchar", "ushort", [4] = "uint" })[view.element.align] or "ulong"
  return fill(view, named[word].type(0))
end

---@param counts integer|integer[]
---@param wanted? any
---@return luacl.View
function make.ones(counts, wanted)
  local view = allocate("cl.ones", counts, wanted)
  return fill(view, check.within("cl.ones", view.element.type, 1))
end

---@param counts integer|integer[]
---@param value any
---@param wanted? any
---@return luacl.View
function make.full(counts, value, wanted)
  wanted = wanted or check.is(value, "Value") and value.type or type(value) == "boolean" and "bool" or nil
  local view = allocate("cl.full", counts, wanted)
  return fill(view, check.within("cl.full", view.element.type, value))
end

---@param what string
---@param name string
---@param value any
local function check_finite(what, name, value)
  if type(value) ~= "number" or value ~= value or math.abs(value) == math.huge then
    check.mismatch(what .. ": " .. name, "a finite number", value)
  end
end

--- Near the limits of the type in which progressions are computed, by whether the device has double.
local RANGES = { [true] = { tiny = 2 ^ -900, huge = 1e308 }, [false] = { tiny = 2 ^ -60, huge = 3e38 } }

--- What to divide the ends by, so that the distance between them does not overflow.
---@param at luacl.Home
---@param first number
---@param last number
---@return integer
local function scale_for(at, first, last)
  return math.abs(last + 0.0 - first) > RANGES[at.has_double].huge and 2 or 1
end

--- `(first + step * i) * scale` for each i from 0, computed more exactly than `of` where the device can.
---@param what string
---@param at luacl.Home
---@param of luacl.Element
---@param count integer
---@param first number
---@param step number
---@param scale number
---@return luacl.View steps
---@return luacl.View positions
local function progression(what, at, of, count, first, step, scale)
  local positions = record.positions(at, shape.new(what, { count }))
  local steps = positions
  if of.kind == "blob" then
    check.fail(what, "expected a scalar type, got %s", of.name)
  elseif check.whole(first) and check.whole(step) and math.abs(step * (count + 0.0)) < 2 ^ 62 then
    first, step = check.whole(first) or first, check.whole(step) or step
  elseif of.kind == "float" or not (check.is_integer(first) and check.is_integer(step)) then
    steps = record.convert(what, steps, at.has_double and named.double or named.float)
  end
  steps = record.apply(what, ops.add, { record.apply(what, ops.mul, { steps, step }), first })
  return scale == 1 and steps or record.apply(what, ops.mul, { steps, scale }), positions
end

---@param first number
---@param last number
---@param step? number
---@param wanted? any
---@return luacl.View
function make.range(first, last, step, wanted)
  local what = "cl.range"
  if wanted == nil and type(step) ~= "number" then
    step, wanted = nil, step
  end
  step = step or 1
  check_finite(what, "first", first)
  check_finite(what, "last", last)
  check_finite(what, "step", step)
  if step == 0 then
    check.fail(what, "the step is 0")
  end
  local at, of = setting(what, wanted)
  local scale = scale_for(at, first, last)
  if scale > 1 then
    first, last, step = first / scale, last / scale, step / scale
  end
  -- A step such as 0.1 is not exact, and must not lose the last value by that.
  local steps = math.abs(last + 0.0 - first) < 2 ^ 62 and (last - first) / step or (last + 0.0 - first) / step
  local count = math.max(0, math.floor(steps + (step % 1 == 0 and 0 or 1e-10)) + 1)
  if count <= 2 ^ 53 and check.is_integer(first) and check.is_integer(last) and check.is_integer(step) then
    -- The division rounds 64-bit integers, which can gain or lose the last value.
    local rest = last - (first + step * (count - 1))
    count = count > 0 and count + (rest / step < 0 and -1 or (rest - step) / step >= 0 and 1 or 0) or 0
  end
  if count > 2 ^ 53 then
    check.fail(what, "%.0f values are more than the limit of 2^53", count)
  elseif count > 0 and of.kind ~= "blob" then
    element.constant(what, of, first * scale)
    element.constant(what, of, (first + step * (count - 1)) * scale)
    if of.kind ~= "float" and step % 1 ~= 0 then
      check.fail(what, "a step of %s does not fit %s", check.describe(step), of.name)
    end
  end
  return record.convert(what, progression(what, at, of, count, first, step, scale), of)
end

---@param first number
---@param last number
---@param count integer
---@param wanted? any
---@return luacl.View
function make.linspace(first, last, count, wanted)
  local what = "cl.linspace"
  check_finite(what, "first", first)
  check_finite(what, "last", last)
  count = check.integer(what, "count", count, 0)
  local at, of = setting(what, wanted)
  if of.kind ~= "float" then
    check.fail(what, "expected a float type, got %s", of.name)
  end
  element.constant(what, of, first)
  element.constant(what, of, last)
  -- Tiny ends are scaled up, or the step would lose its digits.
  local reach, range = math.max(math.abs(first + 0.0), math.abs(last + 0.0)), RANGES[at.has_double]
  local scale = reach > 0 and reach < range.tiny and 2 ^ -60 or scale_for(at, first, last)
  local step = (last / scale - first / scale) / math.max(count - 1, 1)
  local values, positions = progression(what, at, of, count, first / scale, step, scale)
  if reach > range.huge then
    -- Rounding could carry a value near the end past the type's limit.
    values = record.apply(what, first < last and ops.minimum or ops.maximum, { values, last + 0.0 })
  end
  local is_last = record.apply(what, ops.eq, { positions, math.max(count - 1, 1) })
  return record.apply(what, ops.where, { is_last, last, record.convert(what, values, of) })
end

---@param rows integer
---@param columns? integer
---@param wanted? any
---@return luacl.View
function make.eye(rows, columns, wanted)
  local what = "cl.eye"
  if wanted == nil and type(columns) ~= "number" then
    columns, wanted = nil, columns
  end
  local counts = shape.new(
    what,
    { check.integer(what, "rows", rows, 0), check.integer(what, "columns", columns or rows, 0) }
  )
  local at, of = setting(what, wanted)
  return record.convert(what, record.apply(what, ops.eq, { record.positions(at, counts, { 1, -1 }), 0 }), of)
end

return make
