--- Picks the loop for an expression and a target, finds its kernel, and launches it.

local Stream = require "luacl.engine.stream"
local internal = require("luacl.core").internal
local layout = require "luacl.graph.layout"
local loops = require "luacl.codegen.elementwise"
local fast_path = require "luacl.engine.binary_fast_path"
local render = require "luacl.codegen.render"
local linearize = require "luacl.graph.linearize"

local ceil, follow, unpack = math.ceil, linearize.follow, require("luacl.base.check").unpack
local send, NARROW_LIMIT = internal.launch, layout.NARROW_LIMIT

---@alias luacl.PackedKernel { kernel: any, span: integer, group: integer, turns?: integer }

local launch = {}

--- Shorter axes than this gain nothing from tiles.
local SHORTEST_TILED = 16

--- Keys in a form that no token of an expression can equal.
local FACTS, ROWS, TILES = {}, {}, {}

local arguments = {}

--- Puts the program's own arguments and the output at the start of `list`, and gives their count.
---@param walk luacl.Walk
---@param list any[]
---@param output luacl.View|luacl.Node
---@return integer
function launch.gather(walk, list, output)
  local count, leaves, constants = 0, walk.leaves, walk.constants
  for leaf = 1, walk.leaf_count do
    local storage = leaves[leaf].storage
    if storage then
      count = count + 1
      list[count] = storage.buffer
    end
  end
  for constant = 1, walk.constant_count do
    list[count + constant] = constants[constant]
  end
  count = count + walk.constant_count + 1
  list[count] = output.storage.buffer
  return count
end

--- The walk's program and its count of lanes, which are kept in its form.
---@param stream luacl.Stream
---@param walk luacl.Walk
---@return { program: luacl.Expression, lanes: integer }
function launch.facts(stream, walk)
  local facts = walk.form[FACTS]
  if not facts then
    local expression = linearize.program()
    facts = { program = expression, lanes = render.lanes(expression, stream.target) }
    walk.form[FACTS] = facts
  end
  return facts
end

---@param stream luacl.Stream
---@param kernel any
---@param items integer
---@param group integer
---@param count integer
local function run(stream, kernel, items, group, count)
  local sending = stream.dry_run or send
  sending(stream.queue, kernel, items, group, unpack(arguments, 1, count))
  for slot = 1, count do
    arguments[slot] = false
  end
end

---@param stream luacl.Stream
---@param walk luacl.Walk
---@param access "aligned"|"streamed"
---@return luacl.PackedKernel
local function build_packed(stream, walk, access)
  local facts, accesses = launch.facts(stream, walk), { access }
  for operand = 2, walk.leaf_count + 1 do
    accesses[operand] = "aligned"
  end
  local loop = { index = "int", lanes = facts.lanes, axes = 0, accesses = accesses }
  loop.turns = stream.target.unread_turns
  for _, leaf in ipairs(facts.program.leaves) do
    loop.turns = leaf.position and loop.turns or nil
  end
  local kernel = Stream.build(stream, loops.rows(facts.program, loop, stream.target)).rows
  local found =
    { kernel = kernel, span = math.max(stream.target.span, facts.lanes), group = stream.target.group }
  found.turns = loop.turns
  if access == "aligned" then
    fast_path.learn(stream, walk.nodes[walk.count], found)
  end
  walk.form[access] = found
  return found
end

--- Moves the axis along which some leaves are contiguous next to the last, if they are strided there.
---@param stream luacl.Stream
---@param axes luacl.Axis[]
---@param operands luacl.Node[]
---@return integer? side of the tiles, if they pay
---@return table<integer, boolean>? turned
local function turn(stream, axes, operands)
  local inner = axes[#axes]
  for number = inner.count >= SHORTEST_TILED and #axes - 1 or 0, 1, -1 do
    local axis, turned, bytes = axes[number], {}, 0
    for operand = 2, axis.count >= SHORTEST_TILED and #operands or 0 do
      if math.abs(axis[operand]) == 1 and math.abs(inner[operand]) > 1 and operands[operand].storage then
        turned[operand], bytes = true, bytes + math.max(operands[operand].dtype.size, 4)
      end
    end
    local side = stream.target.tile
    while side >= SHORTEST_TILED and bytes * side * (side + 1) > stream.local_memory / 2 do
      side = ceil(side / 2)
    end
    if bytes > 0 and side >= SHORTEST_TILED then
      table.insert(axes, #axes - 1, (table.remove(axes, number)))
      return side, turned
    end
  end
  return nil, nil
end

--- Adds the offsets, and the counts and strides of the first `outer` axes. Also gives their count of rows.
---@param list any[]
---@param count integer
---@param operands luacl.Node[]
---@param axes luacl.Axis[]
---@param outer integer
---@return integer count
---@return integer rows
function launch.add_rows(list, count, operands, axes, outer)
  local rows = 1
  for operand = 1, #operands do
    list[count + operand] = operands[operand].offset
  end
  count = count + #operands
  for number = 1, outer do
    local axis = axes[number]
    list[count + 1], rows = axis.count, rows * axis.count
    for operand = 1, #operands do
      list[count + 1 + operand] = axis[operand]
    end
    count = count + 1 + #operands
  end
  return count, rows
end

--- The kernel `name` for a loop, kept in the form under all that decides it.
---@param stream luacl.Stream
---@param walk luacl.Walk
---@param name "rows"|"tiles"
---@param loop luacl.Loop
---@return any
local function find(stream, walk, name, loop)
  local form = follow(follow(follow(walk.form, loop.tile and TILES or ROWS), loop.index), loop.axes)
  for operand, access in ipairs(loop.accesses) do
    form = follow(form, loop.turned and (loop.turned[operand] and loop.tile or 0) or access)
  end
  form.kernel = form.kernel
    or Stream.build(stream, loops[name](launch.facts(stream, walk).program, loop, stream.target))[name]
  return form.kernel
end

---@param stream luacl.Stream
---@param walk luacl.Walk
---@param output luacl.View|luacl.Node
local function launch_strided(stream, walk, output)
  local operands, target = { output, unpack(walk.leaves, 1, walk.leaf_count) }, stream.target
  local axes = layout.collapse(layout.order(layout.axes(output.shape, operands), 1))
  local lanes, inner = launch.facts(stream, walk).lanes, axes[#axes]
  local loop = { index = layout.index_type(output.shape.size, operands), lanes = lanes, axes = #axes }
  loop.tile, loop.turned = turn(stream, axes, operands)
  loop.accesses = layout.accesses(axes, inner, operands, target.kind == "gpu" and lanes or nil)
  local first = launch.gather(walk, arguments, output)
  local side = loop.tile
  if side then
    local down = axes[#axes - 1]
    local count, rows = launch.add_rows(arguments, first + 3, operands, axes, #axes - 2)
    local units = rows * ceil(down.count / side) * ceil(inner.count / side)
    arguments[first + 1], arguments[first + 2], arguments[first + 3] = units, down.count, inner.count
    for operand = 1, #operands do
      arguments[count + 1], arguments[count + 2], count = down[operand], inner[operand], count + 2
    end
    local columns, lines = loops.tile_group(side, target)
    run(stream, find(stream, walk, "tiles", loop), units * columns * lines, columns * lines, count)
    return
  end
  local span = math.max(target.span, lanes)
  local spans, batch = ceil(inner.count / span), ceil(span / inner.count)
  batch = target.kind == "cpu" and batch or 1
  local count, rows = launch.add_rows(arguments, first + 4, operands, axes, #axes - 1)
  arguments[first + 1], arguments[first + 2] = rows * spans, inner.count
  arguments[first + 3], arguments[first + 4] = spans, batch
  for operand, access in ipairs(loop.accesses) do
    if access == "strided" then
      arguments[count + 1], count = inner[operand], count + 1
    end
  end
  run(stream, find(stream, walk, "rows", loop), ceil(rows * spans / batch), target.group, count)
end

--- Computes the walk's expression into `output`, which no leaf of it overlaps.
---@param stream luacl.Stream
---@param walk luacl.Walk
---@param output luacl.View|luacl.Node
---@param packed boolean whether the target is all of its storage, and as large as the expression
function launch.elementwise(stream, walk, output, packed)
  local size = output.shape.size
  if not (packed and walk.flat and size < NARROW_LIMIT) then
    return launch_strided(stream, walk, output)
  end
  local access = size * walk.nodes[walk.count].dtype.size < stream.target.streamed_bytes and "aligned"
    or "streamed"
  local found = walk.form[access] or build_packed(stream, walk, access)
  local count, units = launch.gather(walk, arguments, output), ceil(size / found.span)
  arguments[count + 1], arguments[count + 2] = units, size
  local items = found.turns and ceil(units / (found.turns * found.group)) * found.group or units
  run(stream, found.kernel, items, found.group, count + 2)
end

return launch
