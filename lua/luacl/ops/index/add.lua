--- Adds values into rows that indices pick.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local assign = require "luacl.ops.assign"
local binning = require "luacl.ops.binning"
local check = require "luacl.base.check"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"
local gather = require "luacl.ops.index.gather"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local reduce = require "luacl.ops.reduce"
local source = require "luacl.codegen.binning"
local transfer = require "luacl.engine.transfer"

local named, launch, ceil, floor, ONE =
  DType.named, core.internal.launch, math.ceil, math.floor, Shape.unchecked { 1 }

--- What an `index_add` adds, as packed data of type `dtype`: one value for all, or one for each of `shape`.
---@param caller string
---@param stream luacl.Stream
---@param given luacl.Operand
---@param dtype luacl.DType
---@param shape luacl.Shape
---@return luacl.View
local function addends(caller, stream, given, dtype, shape)
  if type(given) ~= "table" then
    return binning.filled(stream, dtype, ONE, DType.constant(caller, dtype, given))
  elseif not Shape.equal(Shape.broadcast(caller, shape, given.shape) or {}, shape) then
    local format = "values of shape %s do not broadcast to shape %s, which is a row for each index"
    check.fail(caller, format, Shape.show(given.shape), Shape.show(shape))
  elseif given.dtype == dtype and (given.shape.size == shape.size or given.shape.size == 1) then
    return eval.packed(transfer.near(caller, given, stream))
  end
  local spread = eval.allocate(stream, dtype, given.shape.size == 1 and given.shape or shape)
  assign.set(caller, spread, lazy.borrow(given))
  return spread
end

--- How an `index_add` runs.
---@class luacl.AddPlan: luacl.Adding
---@field parts? integer how many copies of the result are added into
---@field items? integer
---@field group? integer
---@field sizes? integer[] the kernel's last arguments

--- Without atomics, the work is shared out by chunks of indices, and by rows where that gives too few parts.
---@param stream luacl.Stream
---@param plan luacl.AddPlan
---@param size integer the result's
---@param width integer a row's
---@param count integer of indices
local function plan_owned(stream, plan, size, width, count)
  local least = stream.target.binning.chunk
  local chunk = ceil(math.max(least, 16 * size) / width)
  local parts = ceil(count / chunk)
  local owners =
    math.min(ceil(stream.target.compute_units / parts), ceil(count * width / least), floor(size / width))
  plan.parts, plan.items, plan.group, plan.sizes = parts, parts * owners, 1, { chunk, owners }
end

--- With atomics, a small result is first added up in each group, in as many copies as fit.
---@param stream luacl.Stream
---@param plan luacl.AddPlan
---@param size integer
---@param work integer
local function plan_atomic(stream, plan, size, work)
  local room, copies, group = binning.tally_room(stream, plan.total.size), 1, stream.target.group
  while 2 * copies <= group and 2 * copies * size <= room do
    copies = 2 * copies
  end
  plan.room = size <= room and room or 0
  -- Atomic sums of doubles came with Pascal.
  plan.native = stream.target.ptx and (plan.total.size == 4 or stream.target.compute_capability >= 60)
  plan.parts, plan.items, plan.group, plan.sizes =
    1, binning.groups_for(stream, work, 0) * group, group, { copies }
end

--- `base` with `values` added at `indices`, in a type of at least 4 bytes.
---@param caller string
---@param base luacl.View which is not empty
---@param indices luacl.View packed, and not empty
---@param values luacl.View packed
---@return luacl.View
local function add_rows(caller, base, indices, values)
  local stream, dtype, size, rows, count =
    base.stream, values.dtype, base.shape.size, base.shape[1], indices.shape.size
  local total, width =
    dtype.size >= 4 and dtype or dtype.kind == "float" and named.float or named.int, floor(size / rows)
  local plan = { total = total, indices = indices.dtype, values = dtype } ---@type luacl.AddPlan
  if
    stream.target.kind == "gpu" and (total.size == 4 or stream.queue.device:has "cl_khr_int64_base_atomics")
  then
    plan_atomic(stream, plan, size, count * width)
  else
    plan_owned(stream, plan, size, width, count)
  end
  local kernel = binning.find(stream, { "add", dtype, indices.dtype, plan.room or "owned" }, function()
    return source.add(plan, stream.target)
  end)
  local shape = Shape.unchecked { plan.parts, size }
  local sums = plan.parts > 1 and binning.filled(stream, total, shape, 0)
    or eval.allocate(stream, total, shape)
  local first, strayed =
    View.of(sums, base.shape, 0, base.shape.strides), binning.filled(stream, named.int, ONE, 0)
  assign.set(caller, first, lazy.borrow(base))
  -- stylua: ignore
  launch(stream.queue, kernel, plan.items, plan.group,
    sums.storage.buffer, rows, width, indices.storage.buffer, indices.offset, count,
    values.storage.buffer, values.offset, values.shape.size > 1 and 1 or 0, strayed.storage.buffer,
    check.unpack(plan.sizes))
  if transfer.read_element(strayed, 0) ~= 0 then
    gather.check(caller, eval.packed(indices, true), base.shape)
  end
  binning.release_copy(strayed)
  if plan.parts == 1 then
    return first
  end
  local joined = handle.view(caller, reduce.sum(handle.wrap(sums), 1))
  binning.release_copy(sums)
  return View.reshape(caller, joined, Shape.copy(base.shape))
end

---@param array luacl.Array
---@param indices luacl.Array
---@param values luacl.Array|number|boolean|string
---@return luacl.Array
local function index_add(array, indices, values)
  local caller = "array:index_add"
  local base, places = handle.scalars(caller, array), handle.view(caller .. ": indices", indices)
  local stream, given = base.stream, handle.operand(caller .. ": values", values)
  if places.dtype.kind ~= "int" and places.dtype.kind ~= "uint" then
    check.fail(caller, "indices must be integers, not %s; convert with :astype", places.dtype.name)
  end
  DType.check_scalar(caller, type(given) == "table" and given.dtype or base.dtype)
  local dtype = type(given) == "table" and DType.promote(base.dtype, given.dtype)
    or DType.with_value(base.dtype, given --[[@as number]])
  stream:check_supports(caller, dtype)
  local shape = Shape.copy(places.shape)
  for axis = 2, #base.shape do
    shape[#shape + 1] = base.shape[axis]
  end
  local added = addends(caller, stream, given, dtype, Shape.new(caller, shape))
  local packed, result = eval.packed(transfer.near(caller, places, stream)), nil
  if packed.shape.size > 0 and base.shape.size > 0 then
    result = add_rows(caller, base, packed, added)
  elseif packed.shape.size > 0 then
    gather.check(caller, eval.packed(packed, true), base.shape)
  end
  binning.release_copy(added, given)
  binning.release_copy(packed, places)
  return handle.wrap(
    result and result.dtype == dtype and result or lazy.convert(caller, result or base, dtype)
  )
end

return { index_add = index_add }
