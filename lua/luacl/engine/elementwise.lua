--- Picks the loop for an expression and a target, finds its kernel, and launches it.

local home = require "luacl.engine.stream"
local internal = require("luacl.core").internal
local layout = require "luacl.graph.layout"
local loops = require "luacl.codegen.elementwise"
local pair = require "luacl.engine.binary_fast_path"
local render = require "luacl.codegen.render"
local schedule = require "luacl.graph.linearize"

local ceil, follow, unpack = math.ceil, schedule.follow, require("luacl.base.check").unpack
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
---@param target luacl.View|luacl.Node
---@return integer
function launch.gather(walk, list, target)
  local count, leaves, constants = 0, walk.leaves, walk.constants
  for leaf = 1, walk.leaf_count do
    local held = leaves[leaf].storage
    if held then
      count = count + 1
      list[count] = held.buffer
    end
  end
  for constant = 1, walk.constant_count do
    list[count + constant] = constants[constant]
  end
  count = count + walk.constant_count + 1
  list[count] = target.storage.buffer
  return count
end

--- The walk's program and its count of lanes, which are kept in its form.
---@param at luacl.Home
---@param walk luacl.Walk
---@return { program: luacl.Program, lanes: integer }
function launch.facts(at, walk)
  local facts = walk.form[FACTS]
  if not facts then
    local program = schedule.program()
    facts = { program = program, lanes = render.lanes(program, at.tuning) }
    walk.form[FACTS] = facts
  end
  return facts
end

---@param at luacl.Home
---@param kernel any
---@param items integer
---@param group integer
---@param count integer
local function run(at, kernel, items, group, count)
  local sending = at.rehearse or send
  sending(at.queue, kernel, items, group, unpack(arguments, 1, count))
  for slot = 1, count do
    arguments[slot] = false
  end
end

---@param at luacl.Home
---@param walk luacl.Walk
---@param output "aligned"|"streamed"
---@return luacl.PackedKernel
local function build_packed(at, walk, output)
  local facts, accesses = launch.facts(at, walk), { output }
  for operand = 2, walk.leaf_count + 1 do
    accesses[operand] = "aligned"
  end
  local loop = { index = "int", lanes = facts.lanes, axes = 0, accesses = accesses }
  loop.turns = at.tuning.unread_turns
  for _, leaf in ipairs(facts.program.leaves) do
    loop.turns = leaf.position and loop.turns or nil
  end
  local kernel = home.build(at, loops.rows(facts.program, loop, at.tuning)).rows
  local found = { kernel = kernel, span = math.max(at.tuning.span, facts.lanes), group = at.tuning.group }
  found.turns = loop.turns
  if output == "aligned" then
    pair.learn(at, walk.nodes[walk.count], found)
  end
  walk.form[output] = found
  return found
end

--- Moves the axis along which some leaves are contiguous next to the last, if they are strided there.
---@param at luacl.Home
---@param axes luacl.Axis[]
---@param operands luacl.Node[]
---@return integer? side of the tiles, if they pay
---@return table<integer, boolean>? turned
local function turn(at, axes, operands)
  local inner = axes[#axes]
  for number = inner.count >= SHORTEST_TILED and #axes - 1 or 0, 1, -1 do
    local axis, turned, bytes = axes[number], {}, 0
    for operand = 2, axis.count >= SHORTEST_TILED and #operands or 0 do
      if math.abs(axis[operand]) == 1 and math.abs(inner[operand]) > 1 and operands[operand].storage then
        turned[operand], bytes = true, bytes + math.max(operands[operand].element.size, 4)
      end
    end
    local side = at.tuning.tile
    while side >= SHORTEST_TILED and bytes * side * (side + 1) > at.local_memory / 2 do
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
---@param at luacl.Home
---@param walk luacl.Walk
---@param name "rows"|"tiles"
---@param loop luacl.Loop
---@return any
local function find(at, walk, name, loop)
  local form = follow(follow(follow(walk.form, loop.tile and TILES or ROWS), loop.index), loop.axes)
  for operand, access in ipairs(loop.accesses) do
    form = follow(form, loop.turned and (loop.turned[operand] and loop.tile or 0) or access)
  end
  form.kernel = form.kernel
    or home.build(at, loops[name](launch.facts(at, walk).program, loop, at.tuning))[name]
  return form.kernel
end

---@param at luacl.Home
---@param walk luacl.Walk
---@param target luacl.View|luacl.Node
local function launch_strided(at, walk, target)
  local operands, tuning = { target, unpack(walk.leaves, 1, walk.leaf_count) }, at.tuning
  local axes = layout.collapse(layout.order(layout.axes(target.shape, operands), 1))
  local lanes, inner = launch.facts(at, walk).lanes, axes[#axes]
  local loop = { index = layout.index_type(target.shape.size, operands), lanes = lanes, axes = #axes }
  loop.tile, loop.turned = turn(at, axes, operands)
  loop.accesses = layout.accesses(axes, inner, operands, tuning.kind == "gpu" and lanes or nil)
  local first = launch.gather(walk, arguments, target)
  local side = loop.tile
  if side then
    local down = axes[#axes - 1]
    local count, rows = launch.add_rows(arguments, first + 3, operands, axes, #axes - 2)
    local units = rows * ceil(down.count / side) * ceil(inner.count / side)
    arguments[first + 1], arguments[first + 2], arguments[first + 3] = units, down.count, inner.count
    for operand = 1, #operands do
      arguments[count + 1], arguments[count + 2], count = down[operand], inner[operand], count + 2
    end
    local columns, lines = loops.tile_group(side, tuning)
    run(at, find(at, walk, "tiles", loop), units * columns * lines, columns * lines, count)
    return
  end
  local span = math.max(tuning.span, lanes)
  local spans, batch = ceil(inner.count / span), ceil(span / inner.count)
  batch = tuning.kind == "cpu" and batch or 1
  local count, rows = launch.add_rows(arguments, first + 4, operands, axes, #axes - 1)
  arguments[first + 1], arguments[first + 2] = rows * spans, inner.count
  arguments[first + 3], arguments[first + 4] = spans, batch
  for operand, access in ipairs(loop.accesses) do
    if access == "strided" then
      arguments[count + 1], count = inner[operand], count + 1
    end
  end
  run(at, find(at, walk, "rows", loop), ceil(rows * spans / batch), tuning.group, count)
end

--- Computes the walk's expression into `target`, which no leaf of it overlaps.
---@param at luacl.Home
---@param walk luacl.Walk
---@param target luacl.View|luacl.Node
---@param packed boolean whether the target is all of its storage, and as large as the expression
function launch.elementwise(at, walk, target, packed)
  local size = target.shape.size
  if not (packed and walk.flat and size < NARROW_LIMIT) then
    return launch_strided(at, walk, target)
  end
  local output = size * walk.nodes[walk.count].element.size < at.tuning.streamed_bytes and "aligned"
    or "streamed"
  local found = walk.form[output] or build_packed(at, walk, output)
  local count, units = launch.gather(walk, arguments, target), ceil(size / found.span)
  arguments[count + 1], arguments[count + 2] = units, size
  local items = found.turns and ceil(units / (found.turns * found.group)) * found.group or units
  run(at, found.kernel, items, found.group, count + 2)
end

return launch
