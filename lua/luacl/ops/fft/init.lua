--- `cl.fft`: the arguments of the transforms, and the functions for their frequencies.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local arity = require "luacl.base.arity"
local check = require "luacl.base.check"
local conjugate = require "luacl.ops.conjugate"
local create = require "luacl.ops.create"
local eval = require "luacl.engine.eval"
local factors = require "luacl.codegen.fft.factors"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local pairs = require "luacl.base.pairs"
local printable = require "luacl.base.printable"
local transform_axis = require "luacl.ops.fft.axis"

--- What a family of functions does along the last of its axes. Along any others it is a complex transform.
---@class luacl.FftKind
---@field from luacl.FftForm
---@field to luacl.FftForm
---@field is_inverse boolean

---@type table<string, luacl.FftKind>
local KINDS = {
  fft = { from = "complex", to = "complex", is_inverse = false },
  ifft = { from = "complex", to = "complex", is_inverse = true },
  rfft = { from = "real", to = "half", is_inverse = false },
  irfft = { from = "half", to = "real", is_inverse = true },
}

local OPTIONS, SEVERAL_OPTIONS = { n = "any", norm = "string" }, { s = "any", norm = "string" }
local FREQUENCY_OPTIONS = { d = "number", device = "any" }

--- The power of its length by which a forward transform divides. An inverse divides by the rest.
local NORMS = { backward = 0, ortho = 0.5, forward = 1 }

--- No device holds a longer axis, and a greater square would overflow.
local MAX_LENGTH = 2 ^ 31

local fft = {}

--- The axes, if the options have not taken their place, and the options.
---@param caller string
---@param axes any
---@param options any
---@param kinds table<string, string>
---@return any axes
---@return table<string, any> options
local function read_arguments(caller, axes, options, kinds)
  if printable.is_plain(axes) and axes[1] == nil and (options == nil or next(axes) ~= nil) then
    arity.no_more(caller, options)
    axes, options = nil, axes
  end
  return axes, check.options(caller, options, kinds)
end

---@param caller string
---@param name string
---@param value any
---@return integer
local function read_length(caller, name, value)
  local length = check.integer(caller, name, value, 1)
  if length > MAX_LENGTH then
    check.fail(caller, "%s: a transform may have at most %.0f terms, not %.0f", name, MAX_LENGTH, length)
  end
  return length
end

--- The length of the transform along an axis, where the options give none.
---@param caller string
---@param have integer
---@param from luacl.FftForm
---@return integer
local function default_length(caller, have, from)
  if from == "half" and have == 1 then
    check.fail(caller, "one term does not tell the length of the result; give it in the options")
  end
  return from == "half" and math.max(2 * have - 2, 0) or have
end

--- The power of the length by which a transform divides.
---@param caller string
---@param norm? string
---@param is_inverse boolean
---@return number
local function read_norm(caller, norm, is_inverse)
  local power = NORMS[norm or "backward"]
  if not power then
    check.mismatch(caller .. ": norm", '"backward", "ortho" or "forward"', norm)
  end
  return is_inverse and 1 - power or power
end

--- Transforms along each axis. An inverse takes them in the opposite order, so that under `cl.compile` it can
--- start in the kernel in which a forward transform ends.
---@param caller string
---@param view luacl.View
---@param kind luacl.FftKind
---@param axes integer[]
---@param lengths table<integer, integer> for some of those
---@param power number
---@return luacl.Array
local function transform(caller, view, kind, axes, lengths, power)
  if kind.from == "real" and view.dtype.part then
    check.fail(caller, "expected real numbers, got %s; use cl.fft.fft, or pass a:real()", view.dtype.name)
  end
  local values = view
  for turn = 1, #axes do
    local number = kind.is_inverse and turn or #axes + 1 - turn
    local own = number == #axes and kind or KINDS.fft
    local n = lengths[number] or default_length(caller, view.shape[axes[number]], own.from)
    local scale = power == 0.5 and 1 / math.sqrt(n) or power == 1 and 1 / n or 1
    local request = { n = n, from = own.from, to = own.to, is_inverse = kind.is_inverse, scale = scale }
    local result = transform_axis(caller, values, axes[number], request)
    if turn > 1 and values.storage then
      eval.release_copy(values, view)
    end
    values = result
  end
  return handle.wrap(values)
end

--- The axis, the lengths and the norm of a transform along one axis.
---@param caller string
---@param view luacl.View
---@param axis any
---@param options any
---@return integer[] axes
---@return table<integer, integer> lengths
---@return string? norm
local function read_one(caller, view, axis, options)
  axis, options = read_arguments(caller, axis, options, OPTIONS)
  if type(axis) == "number" and axis > #view.shape then
    local format = "shape %s has no axis %s; a length goes in the options, as {n = %s}"
    check.fail(caller, format, Shape.show(view.shape), tostring(axis), tostring(axis))
  end
  local n = options.n ~= nil and read_length(caller, "n", options.n) or nil
  return { Shape.axis(caller, view.shape, axis == nil and -1 or axis) }, { n }, options.norm
end

--- As `read_one`. Unless the axes are named, they are the last `count`, or one for each length, or all.
---@param caller string
---@param view luacl.View
---@param axes any
---@param options any
---@param count? integer
---@return integer[] axes
---@return table<integer, integer> lengths
---@return string? norm
local function read_several(caller, view, axes, options, count)
  axes, options = read_arguments(caller, axes, options, SEVERAL_OPTIONS)
  local given, rank, lengths =
    options.s ~= nil and Shape.counts(caller .. ": s", options.s, -1), #view.shape, {}
  if axes == nil then
    axes, count = {}, count or given and #given or rank
    if count > rank then
      check.fail(caller, "expected an Array of %d or more axes, got shape %s", count, Shape.show(view.shape))
    end
    for i = 1, count do
      axes[i] = rank - count + i
    end
  end
  axes = Shape.axes(caller, view.shape, axes)
  if #axes == 0 then
    check.fail(caller, "expected at least one axis")
  elseif given and #given ~= #axes then
    check.fail(caller, "s: expected a length for each of %d axes, got %s", #axes, Shape.show(given))
  end
  for i, length in ipairs(given or {}) do
    lengths[i] = length ~= -1 and read_length(caller, "s", length) or nil
  end
  return axes, lengths, options.norm
end

for name, kind in pairs(KINDS) do
  for suffix, read in pairs { [""] = read_one, ["2"] = read_several, n = read_several } do
    local caller = "cl.fft." .. name .. suffix
    ---@param array luacl.Array
    ---@param along? any
    ---@param options? table
    ---@return luacl.Array
    fft[name .. suffix] = function(array, along, options)
      local view = handle.numbers(caller, array)
      local axes, lengths, norm = read(caller, view, along, options, suffix == "2" and 2 or nil)
      return transform(caller, view, kind, axes, lengths, read_norm(caller, norm, kind.is_inverse))
    end
  end
end

---@param array luacl.Array
---@param axis? any
---@param options? table
---@return luacl.Array
function fft.hfft(array, axis, options)
  local caller = "cl.fft.hfft"
  local axes, lengths, norm = read_one(caller, handle.numbers(caller, array), axis, options)
  local view = handle.view(caller, conjugate(array))
  return transform(caller, view, KINDS.irfft, axes, lengths, read_norm(caller, norm, false))
end

---@param array luacl.Array
---@param axis? any
---@param options? table
---@return luacl.Array
function fft.ihfft(array, axis, options)
  local caller = "cl.fft.ihfft"
  local view = handle.numbers(caller, array)
  local axes, lengths, norm = read_one(caller, view, axis, options)
  return conjugate(transform(caller, view, KINDS.rfft, axes, lengths, read_norm(caller, norm, true)))
end

for name, is_half in pairs { fftfreq = false, rfftfreq = true } do
  local caller = "cl.fft." .. name
  ---@param n integer
  ---@param type_arg? any
  ---@param settings? table
  ---@return luacl.Array
  fft[name] = function(n, type_arg, settings)
    n = read_length(caller, "n", n)
    if type(type_arg) == "number" then
      check.fail(caller, "the spacing goes in the options, as {d = %s}", check.describe(type_arg))
    end
    local stream, dtype, options = create.settings(caller, type_arg, settings, FREQUENCY_OPTIONS)
    local spacing = options.d or 1
    dtype = dtype or DType.named.float
    if dtype.kind ~= "float" then
      check.fail(caller, "expected a float type, got %s", dtype.name)
    elseif spacing == 0 or not check.is_finite(spacing) then
      check.mismatch(caller .. ": d", "a finite number other than 0", spacing)
    end
    ---@type any
    local k = handle.wrap(lazy.positions(stream, Shape.unchecked { is_half and math.floor(n / 2) + 1 or n }))
    k = is_half and k or (2 * k):lt(n):where(k, k - n)
    return (k:astype(dtype.computed) / (n * spacing)):astype(dtype.name)
  end
end

for name, sign in pairs { fftshift = 1, ifftshift = -1 } do
  local caller = "cl.fft." .. name
  ---@param array any
  ---@param along? any
  ---@return luacl.Array
  fft[name] = function(array, along)
    local shape, shifts = handle.view(caller, array).shape, {}
    local axes = Shape.axes_or_all(caller, shape, along)
    for i, axis in ipairs(axes) do
      shifts[i] = sign * math.floor(shape[axis] / 2)
    end
    return array:roll(shifts, axes)
  end
end

---@param n integer
---@return integer
function fft.next_fast_len(n)
  return factors.fast_length(read_length("cl.fft.next_fast_len", "n", n))
end

return fft
