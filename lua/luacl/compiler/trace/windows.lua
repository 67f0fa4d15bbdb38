--- Views whose place in their storage is known only when the function runs: those that a traced number picks,
--- and arguments that are a part of another Array.

local DType = require "luacl.graph.dtype"
local Node = require "luacl.graph.node"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local scalar = require "luacl.engine.scalar"

---@class luacl.Trace
local Trace = require "luacl.compiler.trace"

local LONG = DType.named.long

--- `view`, moved by some shifts. Its storage is just what it spans.
---@param view luacl.View
---@param shifts luacl.Shift[]
---@return luacl.View
function Trace.window(_, view, shifts)
  if view.shape.size == 0 then
    return view
  end
  local cell, least, greatest = view.storage.buffer, Node.extent(view)
  local all = { check.unpack(cell.shifts or {}) }
  for _, shift in ipairs(shifts) do
    all[#all + 1] = shift
  end
  local window =
    { base = cell.base or cell, origin = (cell.origin or 0) + least, shifts = all, dtype = view.dtype }
  window.size = greatest + 1 - least
  local moved = View.of(view, view.shape, view.offset - least, view.strides)
  moved.storage = { buffer = Trace.cell(window), bytes = window.size * view.dtype.size }
  return moved
end

--- The storage of a view, for elements of `dtype`. That of a window must move by whole elements of it.
---@param caller string
---@param view luacl.View
---@param dtype luacl.DType
---@return luacl.Storage
function Trace.storage_as(_, caller, view, dtype)
  local cell, bytes = view.storage.buffer, view.storage.bytes
  if not cell.base then
    return view.storage
  end
  local function rescale(count)
    if count * cell.dtype.size % dtype.size ~= 0 then
      local format = "in a later call this part of an Array may not start at a whole %s; "
        .. "take the view outside the compiled function"
      check.fail(caller, format, dtype.name)
    end
    return math.floor(count * cell.dtype.size / dtype.size)
  end
  local window = { base = cell.base, origin = rescale(cell.origin), shifts = {}, dtype = dtype }
  window.size = math.floor(bytes / dtype.size)
  for i, shift in ipairs(cell.shifts) do
    window.shifts[i] = { index = shift.index, stride = rescale(shift.stride), count = shift.count }
  end
  return { buffer = Trace.cell(window), bytes = window.size * dtype.size }
end

---@param value any
---@param words any[]
---@return any
local function value_in(value, words)
  local state = scalar.peek(value)
  return state and (state.value or words[state.word.index]) or value
end

--- The shift for an index that is a traced number.
---@param caller string
---@param base luacl.View
---@param axis integer
---@param item any
---@return luacl.Shift
function Trace:pick_index(caller, base, axis, item)
  local state, shape = assert(scalar.peek(item)), { shape = base.shape }
  local index = state.word
      and {
        dtype = LONG,
        word = self:on(state.trace):word(function(words)
          return View.read_index(caller, shape --[[@as luacl.View]], axis, value_in(item, words))
        end),
      }
    or self:check_indices(caller, self:number_as(caller .. ": index", state, LONG), base.shape, axis)
  return { index = index, stride = base.strides[axis], count = base.shape[axis] }
end

--- As `View.read_range` for a range whose ends are traced numbers, with the shift that moves it from there.
---@param caller string
---@param base luacl.View
---@param axis integer
---@param range table
---@return integer first
---@return integer count
---@return integer step
---@return luacl.Shift
function Trace:pick_range(caller, base, axis, range)
  local first, last, step = range[1], range[2] or range[1], scalar.unwrap(range[3])
  local from, to = scalar.peek(first), scalar.peek(last)
  if from == to and not scalar.peek(step) then
    return 1, 1, 1, self:pick_index(caller, base, axis, first)
  end
  if not (from and from.word and to and to.word) or scalar.peek(step) then
    local format = "a compiled function has fixed shapes, so a range can only move, "
      .. "with a cl.scalar at both ends; take the whole axis and mask it, "
      .. "as in cl.where(cl.range(1, %d, 'long'):le(t), a, 0)"
    check.fail(caller, format, base.shape[axis])
  end
  local shape = { shape = base.shape } --[[@as any]]
  local function read(words)
    return View.read_range(caller, shape, axis, { value_in(first, words), value_in(last, words), step })
  end
  local _, count, stride = read(self:on(assert(from).trace).samples)
  local span = math.max(count - 1, 0) * math.abs(stride)
  local least = stride > 0 and 1 or 1 + span
  local word = self:word(function(words)
    local start, now = read(words)
    if now ~= count then
      check.fail(caller, "the range had %d places when the function was traced, and has %d now", count, now)
    end
    return start - least + 1
  end)
  return least,
    count,
    stride,
    { index = { dtype = LONG, word = word }, stride = base.strides[axis], count = base.shape[axis] - span }
end
