--- Folds an expression along an axis or as a whole, pass by pass.

local check = require "luacl.base.check"
local folds = require "luacl.codegen.reduce"
local Stream = require "luacl.engine.stream"
local internal = require("luacl.core").internal
local launch = require "luacl.engine.elementwise"
local layout = require "luacl.graph.layout"
local Node = require "luacl.graph.node"
local render = require "luacl.codegen.render"
local eval = require "luacl.engine.eval"
local linearize = require "luacl.graph.linearize"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"

--- An associative and commutative operation. Kernels are kept under its preamble, or else under itself.
---@class luacl.Reducer
---@field op luacl.Primitive
---@field neutral fun(of: luacl.DType): number|string
---@field preamble? string for a user's operation, which also takes no vectors
---@field scaling? luacl.Scaling for a sum that must stay in range
---@field rest? luacl.Reducer what folds its partial results, if not itself

--- Gives the `scaling.parameters` of a pass in which `items` work-items add up to `terms` each into a total.
---@alias luacl.PassArguments fun(terms: integer, items: integer, is_last: boolean): number, number, integer

local fold = {}

local abs, ceil, follow = math.abs, math.ceil, linearize.follow

--- What profiles call a fold by each operation.
local VERBS = { add = "sum", mul = "prod", minimum = "min", maximum = "max" }

--- A kept axis shorter than this is not worth laying vectors along.
local SHORTEST_ACROSS = 16

--- How a fold along vectors shares out an axis of `length`: the chunk, and the kernel's `batch`.
---@param length integer
---@param lanes integer
---@param target luacl.Target
---@return integer chunk
---@return integer batch
function fold.share(length, lanes, target)
  if target.kind == "cpu" then
    local chunk = lanes * target.fold_block * target.fold_block
    return chunk, ceil(target.span / math.min(chunk, length))
  end
  local width = 1
  while width < target.group and width * lanes * 4 < length do
    width = width * 2
  end
  return width * lanes * target.fold_block, width
end

--- The work-items for `units` of a fold along vectors.
---@param units integer
---@param batch integer
---@param target luacl.Target
---@return integer
function fold.items(units, batch, target)
  return target.kind == "cpu" and ceil(units / batch) or units * batch
end

---@param stream luacl.Stream
---@param walk luacl.Walk
---@param reducer luacl.Reducer
---@param loop luacl.Loop
---@param across boolean
---@return any
local function find(stream, walk, reducer, loop, across)
  local form =
    follow(follow(follow(follow(walk.form, reducer.preamble or reducer), across), loop.index), loop.axes)
  for _, access in ipairs(loop.accesses) do
    form = follow(form, access)
  end
  if not form.kernel then
    local expression = launch.facts(stream, walk).program
    local dtype = expression.steps[#expression.steps].dtype
    local folding = {
      dtype = dtype,
      scaling = reducer.scaling,
      parameters = render.parameters(expression),
      preamble = render.preamble(expression, loop.lanes) .. "\n" .. (reducer.preamble or ""),
      combine = function(a, b, lanes)
        return render.apply(reducer.op, dtype, lanes, a, b)
      end,
      values = function(lanes, place)
        return render.values(expression, lanes, place)
      end,
    }
    form.kernel =
      Stream.build(stream, folds.source(folding, loop, across, stream.target), VERBS[reducer.op.name]).fold
  end
  return form.kernel
end

--- The operand whose memory the pass should follow: the first of the largest leaves.
---@param operands luacl.Node[]
---@return integer
local function principal(operands)
  local best, most = 2, -1
  for operand = 2, #operands do
    local size = operands[operand].storage and operands[operand].shape.size or 0
    if size > most then
      best, most = operand, size
    end
  end
  return best
end

--- The kept axis that is closer together in memory than the folded one, if there is a long one.
---@param axes luacl.Axis[]
---@param folded luacl.Axis
---@param main integer
---@return boolean
local function goes_across(axes, folded, main)
  for _, axis in ipairs(axes) do
    if
      axis ~= folded
      and axis.count >= SHORTEST_ACROSS
      and axis[main] ~= 0
      and abs(axis[main]) < abs(folded[main])
    then
      return true
    end
  end
  return false
end

--- Folds chunks of one axis of `root`: number `axis`, or if that is nil whichever suits its memory.
---@param stream luacl.Stream
---@param reducer luacl.Reducer
---@param root luacl.Node
---@param axis? integer
---@param arguments? luacl.PassArguments
---@return luacl.View partial with that axis shortened; without `axis`, of any shape
local function pass(stream, reducer, root, axis, arguments)
  local walk, target = eval.walk(stream, root), stream.target
  -- The output's strides are filled in below, once the chunk is known.
  local operands = { { shape = {}, offset = 0 }, check.unpack(walk.leaves, 1, walk.leaf_count) }
  local main, axes = principal(operands), layout.axes(root.shape, operands)
  axes = axis and axes or layout.collapse(layout.order(axes, main))
  local folded = axes[axis or #axes]
  local across, length = goes_across(axes, folded, main), folded.count
  local lanes = reducer.preamble and 1 or math.max(launch.facts(stream, walk).lanes, 4)
  local chunk, batch = fold.share(length, lanes, target)
  if across then
    chunk, batch = target.fold_run, target.kind == "cpu" and ceil(target.span / lanes) or 1
  end
  chunk = math.min(chunk, ceil(length / lanes) * lanes)

  local shape, chunks, kept = {}, { count = ceil(length / chunk) }, {}
  for number, each in ipairs(axes) do
    shape[number] = each == folded and chunks.count or each.count
  end
  local partial = eval.allocate(stream, root.dtype, Shape.unchecked(shape))
  for number, each in ipairs(axes) do
    each[1], kept[#kept + 1] = partial.strides[number], each ~= folded and each or nil
  end
  for operand, stride in ipairs(folded) do
    chunks[operand] = operand == 1 and stride or chunks.count > 1 and stride * chunk or 0
  end
  kept = #kept > 0 and layout.collapse(layout.order(kept, main)) or kept
  local inner = across and table.remove(kept) or folded
  kept[#kept + 1] = chunks

  operands[1], folded[1] = partial, 0
  local all = { inner, folded, check.unpack(kept) }
  local loop = {
    index = layout.index_type(root.shape.size, operands),
    lanes = lanes,
    axes = #kept,
    accesses = layout.accesses(all, inner, operands, target.kind == "gpu" and lanes or nil),
  }
  local list = {}
  local first = launch.gather(walk, list, partial) + 1
  list[first] = reducer.neutral(root.dtype)
  if arguments then
    local items = target.kind == "gpu" and batch or 1
    local terms = math.min(ceil(chunk / (items * lanes)) * lanes, length)
    local is_last = (axis and chunks.count or partial.shape.size) == 1
    list[first + 1], list[first + 2], list[first + 3] = arguments(terms, items, is_last)
    first = first + 3
  end
  local count, units = launch.add_rows(list, first + 4, operands, kept, #kept)
  for operand = 2, #operands do
    list[count + 1], count = folded[operand], count + 1
  end
  if across then
    list[count + 1], list[count + 2] = inner.count, ceil(inner.count / lanes)
    units = units * list[count + 2]
    for operand = 1, #operands do
      list[count + 2 + operand] = inner[operand]
    end
    count = count + 2 + #operands
  end
  list[first + 1], list[first + 2], list[first + 3], list[first + 4] = units, batch, length, chunk
  local kernel = find(stream, walk, reducer, loop, across)
  linearize.done(true)
  internal.launch(
    stream.queue,
    kernel,
    fold.items(units, batch, target),
    target.group,
    check.unpack(list, 1, count)
  )
  return partial
end

--- Folds what is left of `partial`, which nothing else uses.
---@param reducer luacl.Reducer
---@param partial luacl.View
---@param axis? integer
---@param arguments? luacl.PassArguments
---@return luacl.View
function fold.rest(reducer, partial, axis, arguments)
  while (axis and partial.shape[axis] or partial.shape.size) > 1 do
    local earlier = partial
    partial = pass(partial.stream, reducer.rest or reducer, Node.leaf(earlier), axis, arguments)
    earlier.storage.buffer:release()
  end
  return partial
end

--- Folds `root` along `axis`, which is left with length 1, or as a whole into one element.
---@param stream luacl.Stream
---@param reducer luacl.Reducer
---@param root luacl.Node which is not half
---@param axis? integer
---@param arguments? luacl.PassArguments for a fold with a `scaling`
---@return luacl.View
function fold.run(stream, reducer, root, axis, arguments)
  if root.shape.size > 0 then
    return fold.rest(reducer, pass(stream, reducer, root, axis, arguments), axis, arguments)
  end
  local shape = axis and Shape.copy(root.shape) or {}
  shape[axis or 1] = 1
  local result = eval.allocate(stream, root.dtype, Shape.unchecked(shape))
  eval.into(stream, Node.constant(root.dtype, reducer.neutral(root.dtype)), result)
  return result
end

--- The first element of each that `fold.run` would fold into one, for use before anything is written.
---@param stream luacl.Stream
---@param root luacl.Node which is not empty
---@param axis? integer
---@return luacl.Node
function fold.first(stream, root, axis)
  local lengths = {}
  for number, length in ipairs(root.shape) do
    lengths[number] = axis and number ~= axis and length or 1
  end
  local shape = Shape.unchecked(lengths)
  if root.storage and not root.op then
    return Node.leaf(View.of(root --[[@as luacl.View]], shape, root.offset, root.strides))
  end
  local first = eval.allocate(stream, root.dtype, shape)
  local walk = eval.walk(stream, root)
  launch.elementwise(stream, walk, first, false)
  -- So small a part is no reason to store the expression.
  linearize.done(false)
  return Node.leaf(first)
end

return fold
