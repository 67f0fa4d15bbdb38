--- Adds values into rows that indices pick.

local assign = require "luacl.ops.assign"
local binning = require "luacl.ops.binning"
local check = require "luacl.base.check"
local core = require "luacl.core"
local element = require "luacl.graph.dtype"
local gather = require "luacl.ops.index.gather"
local home = require "luacl.engine.stream"
local move = require "luacl.engine.transfer"
local object = require "luacl.engine.handle"
local record = require "luacl.engine.lazy"
local reduce = require "luacl.ops.reduce"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local source = require "luacl.codegen.binning"
local view = require "luacl.engine.view"

local named, launch, ceil, floor, ONE =
  element.named, core.internal.launch, math.ceil, math.floor, shape.unchecked { 1 }

--- What an `index_add` adds, as packed data of type `of`: one value for all, or one for each of `counts`.
---@param what string
---@param at luacl.Home
---@param given luacl.Operand
---@param of luacl.Element
---@param counts luacl.Shape
---@return luacl.View
local function addends(what, at, given, of, counts)
  if type(given) ~= "table" then
    return binning.filled(at, of, ONE, element.constant(what, of, given))
  elseif not shape.equal(shape.broadcast(what, counts, given.shape) or {}, counts) then
    local format = "values of shape %s do not broadcast to shape %s, which is a row for each index"
    check.fail(what, format, shape.show(given.shape), shape.show(counts))
  elseif given.element == of and (given.shape.size == counts.size or given.shape.size == 1) then
    return run.packed(move.near(what, given, at))
  end
  local spread = run.allocate(at, of, given.shape.size == 1 and given.shape or counts)
  assign.set(what, spread, record.briefly(given))
  return spread
end

--- How an `index_add` runs.
---@class luacl.AddPlan: luacl.Adding
---@field parts? integer how many copies of the result are added into
---@field items? integer
---@field group? integer
---@field sizes? integer[] the kernel's last arguments

--- Without atomics, the work is shared out by chunks of indices, and by rows where that gives too few parts.
---@param at luacl.Home
---@param plan luacl.AddPlan
---@param size integer the result's
---@param width integer a row's
---@param count integer of indices
local function plan_owned(at, plan, size, width, count)
  local least = at.tuning.binning.chunk
  local chunk = ceil(math.max(least, 16 * size) / width)
  local parts = ceil(count / chunk)
  local owners = math.min(ceil(at.tuning.units / parts), ceil(count * width / least), floor(size / width))
  plan.parts, plan.items, plan.group, plan.sizes = parts, parts * owners, 1, { chunk, owners }
end

--- With atomics, a small result is first added up in each group, in as many copies as fit.
---@param at luacl.Home
---@param plan luacl.AddPlan
---@param size integer
---@param work integer
local function plan_atomic(at, plan, size, work)
  local room, copies, group = binning.tally_room(at, plan.total.size), 1, at.tuning.group
  while 2 * copies <= group and 2 * copies * size <= room do
    copies = 2 * copies
  end
  plan.room = size <= room and room or 0
  -- Atomic sums of doubles came with Pascal.
  plan.native = at.tuning.ptx and (plan.total.size == 4 or at.tuning.compute_capability >= 60)
  plan.parts, plan.items, plan.group, plan.sizes =
    1, binning.groups_for(at, work, 0) * group, group, { copies }
end

--- `base` with `values` added at `indices`, in a type of at least 4 bytes.
---@param what string
---@param base luacl.View which is not empty
---@param indices luacl.View packed, and not empty
---@param values luacl.View packed
---@return luacl.View
local function add_rows(what, base, indices, values)
  local at, of, size, rows, count =
    base.home, values.element, base.shape.size, base.shape[1], indices.shape.size
  local total, width =
    of.size >= 4 and of or of.kind == "float" and named.float or named.int, floor(size / rows)
  local plan = { total = total, indices = indices.element, values = of } ---@type luacl.AddPlan
  if at.tuning.kind == "gpu" and (total.size == 4 or at.queue.device:has "cl_khr_int64_base_atomics") then
    plan_atomic(at, plan, size, count * width)
  else
    plan_owned(at, plan, size, width, count)
  end
  local kernel = binning.find(at, { "add", of, indices.element, plan.room or "owned" }, function()
    return source.add(plan, at.tuning)
  end)
  local counts = shape.unchecked { plan.parts, size }
  local sums = plan.parts > 1 and binning.filled(at, total, counts, 0) or run.allocate(at, total, counts)
  local first, strayed =
    view.of(sums, base.shape, 0, base.shape.strides), binning.filled(at, named.int, ONE, 0)
  assign.set(what, first, record.briefly(base))
  -- stylua: ignore
  launch(at.queue, kernel, plan.items, plan.group,
    sums.storage.buffer, rows, width, indices.storage.buffer, indices.offset, count,
    values.storage.buffer, values.offset, values.shape.size > 1 and 1 or 0, strayed.storage.buffer,
    check.unpack(plan.sizes))
  if move.element(strayed, 0) ~= 0 then
    gather.check(what, run.packed(indices, true), base.shape)
  end
  binning.release_copy(strayed)
  if plan.parts == 1 then
    return first
  end
  local joined = object.view(what, reduce.sum(object.wrap(sums), 1))
  binning.release_copy(sums)
  return view.reshape(what, joined, shape.copy(base.shape))
end

---@param array luacl.Array
---@param indices luacl.Array
---@param values luacl.Array|number|boolean|string
---@return luacl.Array
local function index_add(array, indices, values)
  local what = "array:index_add"
  local base, places = object.scalars(what, array), object.view(what .. ": indices", indices)
  local at, given = base.home, object.operand(what .. ": values", values)
  if places.element.kind ~= "int" and places.element.kind ~= "uint" then
    check.fail(what, "indices must be integers, not %s; convert with :astype", places.element.name)
  end
  element.check_scalar(what, type(given) == "table" and given.element or base.element)
  local of = type(given) == "table" and element.promote(base.element, given.element)
    or element.with_value(base.element, given --[[@as number]])
  home.check_supports(what, at, of)
  local counts = shape.copy(places.shape)
  for axis = 2, #base.shape do
    counts[#counts + 1] = base.shape[axis]
  end
  local added = addends(what, at, given, of, shape.new(what, counts))
  local packed, result = run.packed(move.near(what, places, at)), nil
  if packed.shape.size > 0 and base.shape.size > 0 then
    result = add_rows(what, base, packed, added)
  elseif packed.shape.size > 0 then
    gather.check(what, run.packed(packed, true), base.shape)
  end
  binning.release_copy(added, given)
  binning.release_copy(packed, places)
  return object.wrap(result and result.element == of and result or record.convert(what, result or base, of))
end

return { index_add = index_add }
