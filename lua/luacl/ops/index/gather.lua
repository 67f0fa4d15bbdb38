--- Reads and writes the rows of an Array that a list of indices picks.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local Stream = require "luacl.engine.stream"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local compact = require "luacl.ops.index.compact"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"
local gathers = require "luacl.codegen.gather"
local layout = require "luacl.graph.layout"
local transfer = require "luacl.engine.transfer"
local trie = require "luacl.base.trie"
local write = require "luacl.engine.write"

--- Rows of an Array, picked by indices that count through its `leading` axes.
---@class luacl.Selection
---@field array luacl.View
---@field indices luacl.View all of its storage, which is not the array's
---@field leading integer
---@field shape luacl.Shape that of the rows together
---@field distinct? boolean whether it is known that no index comes twice

local gather = {}

local ceil, follow, launch = math.ceil, trie.follow, core.internal.launch
local UINT, UINT_MAX = DType.named.uint, 4294967295

---@param stream luacl.Stream
---@param indices luacl.DType
---@return { kernels: table<string, any>, span: integer }
local function find_checks(stream, indices)
  local form = follow(follow(stream.cache.specs, gathers), indices)
  if not form.kernels then
    local source, span = gathers.checks(indices, stream.target)
    form.kernels, form.span = Stream.build(stream, source, "gather"), span
  end
  return form
end

---@param stream luacl.Stream
---@param count integer
---@param value integer
---@return luacl.View
local function uints(stream, count, value)
  local made = eval.allocate(stream, UINT, Shape.unchecked { count })
  core.internal.fill(stream.queue, made.storage.buffer, UINT.type(value), 0, count * UINT.size)
  return made
end

--- The first of the `indices` that is out of range for an axis of `length`, as text. Waits for the device.
---@param indices luacl.View all of its storage
---@param length integer
---@return string?
local function find_stray(indices, length)
  local stream, count = indices.stream, indices.shape.size
  if count == 0 then
    return nil
  end
  local found, report = find_checks(stream, indices.dtype), uints(stream, 1, UINT_MAX)
  local items, group = ceil(count / found.span), stream.target.group
  launch(
    stream.queue,
    found.kernels.check,
    items,
    group,
    indices.storage.buffer,
    count,
    length,
    report.storage.buffer
  )
  local block = transfer.read_element(report, 0)
  report.storage.buffer:release()
  if block == UINT_MAX then
    return nil
  end
  local first = block * gathers.BLOCK
  local part = View.of(indices, Shape.unchecked { math.min(gathers.BLOCK, count - first) }, first, { 1 })
  local host = core.host(indices.dtype.type, part.shape.size)
  transfer.download(part, host)
  for _, index in host:ipairs() do
    if type(index) == "string" then
      return index
    elseif index == 0 or index > length or index < -length then
      return ("%d"):format(index)
    end
  end
  error "the device found an index out of range that the host did not"
end

--- Raises if one of the `indices` names no row of the shape `shape`.
---@param caller string
---@param indices luacl.View all of its storage
---@param shape luacl.Shape
function gather.check(caller, indices, shape)
  local stray = find_stray(indices, shape[1])
  if stray then
    local format = "index %s is out of range 1 to %d, for axis 1 of shape %s"
    check.fail(caller, format, stray, shape[1], Shape.show(shape))
  end
end

--- The fewest axes that walk axes `first` to `last` of a view, and their count of elements.
---@param view luacl.View
---@param first integer
---@param last integer
---@return luacl.Axis[]
---@return integer
local function axes_of(view, first, last)
  local axes, size = { { count = 1, 0 } }, 1
  for axis = first, last do
    axes[#axes + 1], size = { count = view.shape[axis], view.strides[axis] }, size * view.shape[axis]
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
  local stream, mover, index = array.stream, compact.mover(array.dtype), layout.index_type(units, { array })
  local leading, length = axes_of(array, 1, selection.leading)
  local trailing, width = axes_of(array, selection.leading + 1, #array.shape)
  local form = follow(follow(follow(stream.cache.specs, gather), mover.stored), indices.dtype)
  form = follow(follow(follow(form, index), #leading), #trailing)
  if not form.kernels then
    local how =
      { dtype = mover, indices = indices.dtype, index = index, leading = #leading, trailing = #trailing }
    form.kernels = Stream.build(stream, gathers.moves(how, stream.target), "gather")
  end
  local span = stream.target.kind == "gpu" and 1 or in_order and units or stream.target.span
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
  launch(stream.queue, form.kernels[name], ceil(units / span), stream.target.group, check.unpack(list))
end

--- A copy of the picked rows.
---@param selection luacl.Selection
---@return luacl.View
function gather.read(selection)
  local array = selection.array
  local result = eval.allocate(array.stream, array.dtype, selection.shape)
  if selection.shape.size > 0 then
    Storage.sync(eval.view(array), array.stream, false)
    send("gather", selection, { result.storage.buffer })
  end
  return result
end

--- The table from which a GPU learns the last index that names each place.
---@param caller string
---@param selection luacl.Selection with one leading axis
---@return luacl.View
local function claim(caller, selection)
  local indices, length = selection.indices, selection.array.shape[1]
  local stream, count = indices.stream, indices.shape.size
  if count > UINT_MAX then
    check.fail(caller, "%d indices are too many to assign to at once; the limit is %d", count, UINT_MAX)
  end
  local claims = uints(stream, math.min(length, 2 * count), 0)
  local kernel, slots = find_checks(stream, indices.dtype).kernels.claim, claims.shape.size
  launch(
    stream.queue,
    kernel,
    count,
    stream.target.group,
    indices.storage.buffer,
    count,
    length,
    claims.storage.buffer,
    slots
  )
  return claims
end

--- Overwrites the picked rows, of which there are some. Where an index is repeated, the last one wins.
---@param caller string
---@param selection luacl.Selection
---@param values luacl.View|luacl.Node all of a storage other than the array's: one element, or one for each
function gather.write(caller, selection, values)
  local array, stream, buffer = selection.array, selection.array.stream, values.storage.buffer
  local claims = stream.target.kind == "gpu" and not selection.distinct and claim(caller, selection) or nil
  write.detach(array)
  Storage.sync(array.storage, stream, true)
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
