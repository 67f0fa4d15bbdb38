--- Maps the range of a kernel onto a device's work-items, as a layout says. Pure.
---
--- It finds a work-item's indices in `long` and with no care for speed, since the other passes come after it.

local ir = require "luacl.codegen.ir"
local layout = require "luacl.codegen.ir.layout"
local merge = require "luacl.base.merge"

local apply, ceil, floor, max, min = ir.apply, math.ceil, math.floor, math.max, math.min

--- A kernel while it is mapped. Lists are in the range's order.
---@class luacl.ir.Mapping
---@field survey luacl.ir.Survey
---@field layout luacl.ir.Layout
---@field target luacl.Target
---@field counts luacl.ir.Variable[]
---@field block luacl.ir.Block where the next statements go
---@field parameters luacl.ir.Variable[]
---@field positions luacl.ir.Operand[] the work-item's indices from 0, without origins
---@field ids table<string, luacl.ir.Operand[]> what `id` gives, by action
---@field next_item? luacl.ir.Label where an item ends, if the device's work-item then goes on to another
---@field group integer[] in OpenCL's order
---@field range luacl.RangeOf

local ZERO, ONE = ir.constant(ir.LONG, 0), ir.constant(ir.LONG, 1)

--- PoCL's threads take groups by the dozen, so uneven work is balanced only if there are many.
local GROUPS_PER_UNIT = 512
--- A CPU's run is a multiple of the widest vector.
local LANES = 16
--- Fewer items than this, if they have no loops, are not worth a group of their own.
local LIGHT_RUN = 4096

--- Tells the later passes that `value` is from 0 to below `limit`.
---@param self luacl.ir.Mapping
---@param value luacl.ir.Operand
---@param limit luacl.ir.Operand
---@return luacl.ir.Variable
local function within(self, value, limit)
  return ir.let(self.block, ir.LONG, ir.WITHIN, value, limit)
end

---@param self luacl.ir.Mapping
---@param action string
---@param dimension integer
---@param limit? luacl.ir.Operand what the id is less than
---@return luacl.ir.Variable
local function id(self, action, dimension, limit)
  local variable = { dtype = ir.LONG }
  self.block[#self.block + 1] =
    { kind = "id", variable = variable, action = action, dimension = dimension, operands = {} }
  return limit and within(self, variable, limit) or variable
end

--- Appends a statement, and goes on in its body.
---@param self luacl.ir.Mapping
---@param statement table
local function enter(self, statement)
  statement.body = {}
  self.block[#self.block + 1] = statement
  self.block = statement.body
end

--- Ends the work-items that are past the range along an axis.
---@param self luacl.ir.Mapping
---@param axis integer
local function guard(self, axis)
  local is_past = apply(self.block, "ge", self.positions[axis], self.counts[axis])
  local body = { { kind = "return", operands = {} } }
  self.block[#self.block + 1] = { kind = "if", operands = { is_past }, body = body }
end

---@param block luacl.ir.Block
---@param extents luacl.ir.Operand[]
---@param rank integer how many of them to multiply
---@return luacl.ir.Operand
local function volume(block, extents, rank)
  local size = extents[1]
  for axis = 2, rank do
    size = apply(block, "mul", size, extents[axis])
  end
  return size
end

--- Splits a row-major number into a position along each of the first `rank` extents.
---@param block luacl.ir.Block
---@param flat luacl.ir.Operand
---@param extents luacl.ir.Operand[]
---@param rank integer
---@return luacl.ir.Operand[]
local function unravel(block, flat, extents, rank)
  local positions = {}
  for axis = rank, 2, -1 do
    positions[axis] = apply(block, "mod", flat, extents[axis])
    flat = apply(block, "idiv", flat, extents[axis])
  end
  positions[1] = flat
  return positions
end

--- The row-major number of a position.
---@param block luacl.ir.Block
---@param positions luacl.ir.Operand[]
---@param extents luacl.ir.Operand[]
---@return luacl.ir.Operand
local function ravel(block, positions, extents)
  local flat = positions[1]
  for axis = 2, #positions do
    flat = apply(block, "add", apply(block, "mul", flat, extents[axis]), positions[axis])
  end
  return flat
end

--- How many pieces of the length `side` cover `count`.
---@param block luacl.ir.Block
---@param count luacl.ir.Operand
---@param side luacl.ir.Operand
---@return luacl.ir.Operand
local function pieces(block, count, side)
  return apply(block, "add", apply(block, "idiv", apply(block, "sub", count, ONE), side), ONE)
end

--- The product of the first `rank` counts of a launch, each rounded up to its side.
---@param arguments luacl.Arguments
---@param counts luacl.ir.Variable[]
---@param rank integer
---@param sides? integer[]
---@return integer
local function count_items(arguments, counts, rank, sides)
  local items = 1
  for axis = 1, rank do
    local count = arguments[counts[axis].key]
    items = items * (sides and count + -count % sides[axis] or count)
  end
  return items
end

--- Lays all of the range along one dimension.
---@param self luacl.ir.Mapping
---@param sides? integer[]
local function line_up(self, sides)
  local counts, size = self.counts, layout.size(self.layout.shape)
  self.group = { size }
  function self.range(arguments)
    return count_items(arguments, counts, #counts, sides), nil, nil, size
  end
end

---@type table<string, fun(self: luacl.ir.Mapping)>
local MAP = {}

---@param self luacl.ir.Mapping
function MAP.direct(self)
  local block, ids, rank, keys, group = self.block, self.ids, #self.counts, {}, {}
  local is_whole = self.survey.uses_groups and not self.layout.pads
  for axis, count in ipairs(self.counts) do
    local dimension, side = rank - axis, ids.group_size[axis]
    local tiles = pieces(block, count, side)
    self.positions[axis] =
      id(self, "global_id", dimension, is_whole and count or apply(block, "mul", tiles, side))
    ids.local_id[axis] = id(self, "local_id", dimension, side)
    ids.group_id[axis] = id(self, "group_id", dimension, tiles)
    keys[dimension + 1] = count.key
    group[dimension + 1] = side.value
  end
  for axis = 1, self.survey.uses_groups and 0 or rank do
    guard(self, axis)
  end
  local x, y, z, group_x, group_y, group_z = keys[1], keys[2], keys[3], group[1], group[2], group[3]
  self.group = group
  function self.range(arguments)
    return arguments[x], y and arguments[y], z and arguments[z], group_x, group_y, group_z
  end
end

---@param self luacl.ir.Mapping
function MAP.flat(self)
  local block, rank, size = self.block, #self.counts, ir.constant(ir.LONG, layout.size(self.layout.shape))
  local item = id(self, "global_id", 0, apply(block, "add", volume(block, self.counts, rank), size))
  self.positions = unravel(block, item, self.counts, rank)
  guard(self, 1)
  line_up(self)
end

---@param self luacl.ir.Mapping
function MAP.tiled(self)
  local block, ids, rank, tiles = self.block, self.ids, #self.counts, {}
  for axis, count in ipairs(self.counts) do
    tiles[axis] = pieces(block, count, ids.group_size[axis])
  end
  ids.local_id =
    unravel(block, id(self, "local_id", 0, volume(block, ids.group_size, rank)), ids.group_size, rank)
  ids.group_id = unravel(block, id(self, "group_id", 0, volume(block, tiles, rank)), tiles, rank)
  ids.group_id[1] = within(self, ids.group_id[1], tiles[1])
  for axis = 1, rank do
    local corner = apply(block, "mul", ids.group_id[axis], ids.group_size[axis])
    self.positions[axis] = apply(block, "add", corner, ids.local_id[axis])
  end
  line_up(self, self.layout.shape)
end

--- Loops over this work-item's share of the positions below `count`. The `range` sets its length.
---@param self luacl.ir.Mapping
---@param dimension integer
---@param name string that of the length
---@param count luacl.ir.Operand
---@return luacl.ir.Variable
local function each_position(self, dimension, name, count)
  local block, position = self.block, { dtype = ir.LONG, name = dimension == 0 and "item" or "row" }
  local parameter = { dtype = ir.LONG, name = name, key = "luacl_" .. name, is_late = true }
  self.parameters[#self.parameters + 1] = parameter
  local start = apply(block, "mul", id(self, "global_id", dimension), parameter)
  block[#block].exact = true
  local first, length = within(self, start, count), within(self, parameter, apply(block, "add", count, ONE))
  local last = apply(block, "sub", apply(block, "minimum", apply(block, "add", first, length), count), ONE)
  enter(
    self,
    { kind = "for", variable = position, operands = { first, last, ONE }, parallel = dimension == 0 }
  )
  return position
end

--- How many of the range's items one work-item of a CPU takes.
---@param items integer
---@param units integer
---@param is_heavy boolean
---@return integer
local function share(items, units, is_heavy)
  if is_heavy and items < LANES * units then
    return 1
  end
  local length = max(ceil(items / (GROUPS_PER_UNIT * units)), is_heavy and 1 or LIGHT_RUN)
  return length + -length % LANES
end

--- Where the last axis is short, a work-item takes a batch of rows.
---@param self luacl.ir.Mapping
function MAP.runs(self)
  local counts, rank, units, is_heavy =
    self.counts, #self.counts, self.target.compute_units, self.survey.has_loops
  if rank > 1 then
    local row = each_position(self, 1, "batch", volume(self.block, counts, rank - 1))
    self.positions = unravel(self.block, row, counts, rank - 1)
    self.positions[1] = rank > 2 and within(self, self.positions[1], counts[1]) or row
  end
  self.positions[rank] = each_position(self, 0, "run", counts[rank])
  self.next_item = { name = "next" }
  self.group = { 1 }

  local last, width, rows, run, batch, x, y = counts[rank].key, nil, nil, nil, nil, nil, nil
  function self.range(arguments)
    local new_width, new_rows = arguments[last], rank == 1 and 1 or count_items(arguments, counts, rank - 1)
    if new_width ~= width or new_rows ~= rows then
      width = nil
      local length = share(new_width * new_rows, units, is_heavy)
      run = max(1, min(length, new_width))
      batch = max(1, min(floor(length / run), new_rows))
      x = ceil(new_width / run)
      y = rank > 1 and ceil(new_rows / batch) or nil
      rows = new_rows
      width = new_width
    end
    arguments.luacl_run = run
    if y then
      arguments.luacl_batch = batch
    end
    return x, y, nil, 1, y and 1
  end
end

--- Copies the statements of an item, and gives them what only the mapping knows.
---@param self luacl.ir.Mapping
---@param body luacl.ir.Block
local function place_item(self, body)
  local item, exits = ravel(self.block, self.positions, self.counts), {}
  for i = #body, 1, -1 do
    if body[i].kind ~= "label" then
      break
    end
    exits[body[i].label] = true
  end
  ir.rewrite(body, function(statement, block)
    local kind, operands = statement.kind, statement.operands
    if kind == "id" then
      local value = self.ids[statement.action][statement.axis]
      statement = { kind = "let", variable = statement.variable, op = ir.CAST, operands = { value } }
    elseif kind == "check" then
      statement = merge({ label = self.next_item }, statement)
      statement.operands = { operands[1], operands[2] or ZERO, operands[3] or ZERO, item }
    elseif kind == "return" or kind == "goto" and exits[statement.label] then
      statement = { kind = self.next_item and "goto" or "return", label = self.next_item, operands = {} }
    end
    block[#block + 1] = statement
  end, self.block)
  self.block[#self.block + 1] = self.next_item and { kind = "label", label = self.next_item, operands = {} }
end

---@param program luacl.ir.Program
---@param survey luacl.ir.Survey
---@param chosen luacl.ir.Layout
---@param target luacl.Target
---@return luacl.ir.Program mapped
---@return integer[] group in OpenCL's order
---@return luacl.RangeOf
return function(program, survey, chosen, target)
  local mapped = ir.with_body(program, {})
  mapped.parameters = merge({}, program.parameters)
  mapped.axes = nil
  local self = { survey = survey, layout = chosen, target = target, counts = {}, positions = {} }
  self.block = mapped.body
  self.parameters = mapped.parameters
  self.ids = { local_id = {}, group_id = {}, group_size = {} }
  for number, axis in ipairs(program.axes) do
    self.counts[number] = axis.count
    self.ids.group_size[number] = ir.constant(ir.LONG, chosen.shape[number] or 1)
  end
  MAP[chosen.kind](self)
  for number, axis in ipairs(program.axes) do
    local position = apply(self.block, "add", self.positions[number], axis.origin or ZERO)
    apply(self.block, "add", position, ONE)
    self.block[#self.block].variable = axis.index
  end
  place_item(self, program.body)
  return mapped, self.group, self.range
end
