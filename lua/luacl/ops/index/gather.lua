--- Reads and writes the rows of an Array that a list of indices picks.

local check = require "luacl.base.check"
local compact = require "luacl.ops.index.compact"
local core = require "luacl.core"
local element = require "luacl.graph.dtype"
local gathers = require "luacl.codegen.gather"
local home = require "luacl.engine.stream"
local layout = require "luacl.graph.layout"
local move = require "luacl.engine.transfer"
local run = require "luacl.engine.eval"
local schedule = require "luacl.graph.linearize"
local shape = require "luacl.graph.shape"
local storage = require "luacl.engine.storage"
local view = require "luacl.engine.view"
local write = require "luacl.engine.write"

--- Rows of an Array, picked by indices that count through its `leading` axes.
---@class luacl.Selection
---@field array luacl.View
---@field indices luacl.View all of its storage, which is not the array's
---@field leading integer
---@field shape luacl.Shape that of the rows together
---@field distinct? boolean whether it is known that no index comes twice

local gather = {}

local ceil, follow, launch = math.ceil, schedule.follow, core.internal.launch
local UINT, UINT_MAX = element.named.uint, 4294967295

---@param at luacl.Home
---@param indices luacl.Element
---@return { kernels: table<string, any>, span: integer }
local function find_checks(at, indices)
  local form = follow(follow(at.forms, gathers), indices)
  if not form.kernels then
    local source, span = gathers.checks(indices, at.tuning)
    form.kernels, form.span = home.build(at, source), span
  end
  return form
end

---@param at luacl.Home
---@param count integer
---@param value integer
---@return luacl.View
local function uints(at, count, value)
  local made = run.allocate(at, UINT, shape.unchecked { count })
  core.internal.fill(at.queue, made.storage.buffer, UINT.type(value), 0, count * UINT.size)
  return made
end

--- The first of the `indices` that is out of range for an axis of `length`, as text. Waits for the device.
---@param indices luacl.View all of its storage
---@param length integer
---@return string?
local function find_stray(indices, length)
  local at, count = indices.home, indices.shape.size
  if count == 0 then
    return nil
  end
  local found, report = find_checks(at, indices.element), uints(at, 1, UINT_MAX)
  local items, group = ceil(count / found.span), at.tuning.group
  launch(
    at.queue,
    found.kernels.check,
    items,
    group,
    indices.storage.buffer,
    count,
    length,
    report.storage.buffer
  )
  local block = move.element(report, 0)
  report.storage.buffer:release()
  if block == UINT_MAX then
    return nil
  end
  local first = block * gathers.BLOCK
  local part = view.of(indices, shape.unchecked { math.min(gathers.BLOCK, count - first) }, first, { 1 })
  local host = core.host(indices.element.type, part.shape.size)
  move.download(part, host)
  for _, index in host:ipairs() do
    if type(index) == "string" then
      return index
    elseif index == 0 or index > length or index < -length then
      return ("%d"):format(index)
    end
  end
  error "the device found an index out of range that the host did not"
end

--- Raises if one of the `indices` names no row of the shape `counts`.
---@param what string
---@param indices luacl.View all of its storage
---@param counts luacl.Shape
function gather.check(what, indices, counts)
  local stray = find_stray(indices, counts[1])
  if stray then
    local format = "index %s is out of range 1 to %d, for axis 1 of shape %s"
    check.fail(what, format, stray, counts[1], shape.show(counts))
  end
end

--- The fewest axes that walk axes `first` to `last` of a view, and their count of elements.
---@param of luacl.View
---@param first integer
---@param last integer
---@return luacl.Axis[]
---@return integer
local function axes_of(of, first, last)
  local axes, size = { { count = 1, 0 } }, 1
  for axis = first, last do
    axes[#axes + 1], size = { count = of.shape[axis], of.strides[axis] }, size * of.shape[axis]
  end
  return layout.collapse(axes), size
end

--- Launches the kernel `name` with `list`, and after that the arguments that both kernels take.
---@param name "gather"|"scatter"
---@param selection luacl.Selection
---@param list any[]
---@param in_order? boolean whether a CPU must take the indices one after another
local function send(name, selection, list, in_order)
  local array, indices, units = selection.array, selection.indices, selection.shape.size
  local at, mover, index = array.home, compact.mover(array.element), layout.index_type(units, { array })
  local leading, length = axes_of(array, 1, selection.leading)
  local trailing, width = axes_of(array, selection.leading + 1, #array.shape)
  local form = follow(follow(follow(at.forms, gather), mover.stored), indices.element)
  form = follow(follow(follow(form, index), #leading), #trailing)
  if not form.kernels then
    local how =
      { element = mover, indices = indices.element, index = index, leading = #leading, trailing = #trailing }
    form.kernels = home.build(at, gathers.moves(how, at.tuning))
  end
  local span = at.tuning.kind == "gpu" and 1 or in_order and units or at.tuning.span
  for _, value in ipairs {
    array.storage.buffer,
    indices.storage.buffer,
    length,
    units,
    width,
    span,
    array.offset,
  } do
    list[#list + 1] = value
  end
  for _, axes in ipairs { leading, trailing } do
    for _, axis in ipairs(axes) do
      list[#list + 1], list[#list + 2] = axis.count, axis[1]
    end
  end
  launch(at.queue, form.kernels[name], ceil(units / span), at.tuning.group, check.unpack(list))
end

--- A copy of the picked rows.
---@param selection luacl.Selection
---@return luacl.View
function gather.read(selection)
  local array = selection.array
  local result = run.allocate(array.home, array.element, selection.shape)
  if selection.shape.size > 0 then
    storage.sync(run.view(array), array.home, false)
    send("gather", selection, { result.storage.buffer })
  end
  return result
end

--- The table from which a GPU learns the last index that names each place.
---@param what string
---@param selection luacl.Selection with one leading axis
---@return luacl.View
local function claim(what, selection)
  local indices, length = selection.indices, selection.array.shape[1]
  local at, count = indices.home, indices.shape.size
  if count > UINT_MAX then
    check.fail(what, "%d indices are too many to assign to at once; the limit is %d", count, UINT_MAX)
  end
  local claims = uints(at, math.min(length, 2 * count), 0)
  local kernel, slots = find_checks(at, indices.element).kernels.claim, claims.shape.size
  launch(
    at.queue,
    kernel,
    count,
    at.tuning.group,
    indices.storage.buffer,
    count,
    length,
    claims.storage.buffer,
    slots
  )
  return claims
end

--- Overwrites the picked rows, of which there are some. Where an index is repeated, the last one wins.
---@param what string
---@param selection luacl.Selection
---@param values luacl.View|luacl.Node all of a storage other than the array's: one element, or one for each
function gather.write(what, selection, values)
  local array, at, buffer = selection.array, selection.array.home, values.storage.buffer
  local claims = at.tuning.kind == "gpu" and not selection.distinct and claim(what, selection) or nil
  write.detach(array)
  storage.sync(array.storage, at, true)
  -- A kernel that reads no claims is given the values in their place.
  local list = { buffer, values.shape.size > 1 and 1 or 0, buffer, 0 }
  if claims then
    list[3], list[4] = claims.storage.buffer, claims.shape.size
  end
  send("scatter", selection, list, not selection.distinct)
  if claims then
    claims.storage.buffer:release()
  end
end

return gather
