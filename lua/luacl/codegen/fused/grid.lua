--- Spreads the outer variables of a loop nest over work-groups. Pure.
---
--- A unit of work has a number, whose digits give the values of those variables.

local Emitter = require "luacl.codegen.fused.emitter"
local STEPS = require("luacl.codegen.fused.mapping").STEPS
local loops = require "luacl.codegen.fused.loops"

--- Adds `weight` to a variable for each step.
---@alias luacl.Digit { variable: luacl.LoopVariable, count: integer, weight: integer }

--- Writes what the work-group with the number `group` does, and gives how many groups there are.
---@alias luacl.Grid fun(emitter: luacl.Emitter, survey: luacl.NestSurvey, group: luacl.ir.Operand): integer

---@type table<string, luacl.Grid>
local grid = {}

local ceil, floor, max, min = math.ceil, math.floor, math.max, math.min

--- The work-items of a GPU that lie across a tile of transposed operands, and down it.
local TILE_ACROSS, TILE_DOWN = 8, 32
--- A CPU's tile is tall and narrow. It reads a few long runs, which are prefetched, and which stay in the
--- cache even if they lie a power of two apart.
local TILE_HEIGHT = 512

--- The digits of a unit that has `tiles[variable]` values of some variables and one of each other, slowest
--- first.
---@param emitter luacl.Emitter
---@param tiles table<luacl.LoopVariable|false, integer>
---@return luacl.Digit[]
local function digits_for(emitter, tiles)
  local digits, across = {}, emitter.mapping.across
  local function add(variable)
    local tile = tiles[variable] or 1
    digits[#digits + 1] = { variable = variable, count = ceil(variable.extent / tile), weight = tile }
  end
  for _, variable in ipairs(emitter.nest.outer) do
    if variable ~= across then
      add(variable)
    end
  end
  if across then
    add(across)
  end
  return digits
end

---@param digits luacl.Digit[]
---@return integer
local function count_units(digits)
  local units = 1
  for _, digit in ipairs(digits) do
    units = units * digit.count
  end
  return units
end

--- The first value of each variable in a unit.
---@param builder luacl.Builder
---@param digits luacl.Digit[]
---@param unit luacl.ir.Operand
---@return table<luacl.LoopVariable, luacl.ir.Operand>
local function locate(builder, digits, unit)
  local starts = {}
  for number = #digits, 1, -1 do
    local digit = digits[number]
    local part = builder:mul(number > 1 and builder:mod(unit, digit.count) or unit, digit.weight, "i")
    starts[digit.variable] = starts[digit.variable] and builder:add(starts[digit.variable], part) or part
    unit = builder:idiv(unit, digit.count)
  end
  return starts
end

--- Loops over each of `variables` from its start to the end of its tile, and calls `body` with the point.
---@param emitter luacl.Emitter
---@param point luacl.Point
---@param variables luacl.LoopVariable[]
---@param tiles table<luacl.LoopVariable|false, integer>
---@param body fun(point: luacl.Point)
---@param number? integer that of the first to loop over
local function each_value(emitter, point, variables, tiles, body, number)
  local builder, variable = emitter.builder, variables[number or 1]
  if not variable then
    return body(point)
  end
  local first = point[variable].operand --[[@as luacl.ir.Operand]]
  local last = builder:minimum(builder:add(first, (tiles[variable] or 1) - 1), variable.extent - 1)
  builder:count(
    "j",
    { first, last, unroll = 1 },
    emitter:scoped(function(counter)
      local inner = Emitter.bind(point, variable, emitter:binding(counter, 0))
      each_value(emitter, inner, variables, tiles, body, (number or 1) + 1)
    end)
  )
end

--- A GPU's work-item takes one tile. One at an edge goes element by element.
---@param emitter luacl.Emitter
---@param digits luacl.Digit[]
---@param unit luacl.ir.Operand
---@param tiles table<luacl.LoopVariable|false, integer>
---@param reach table<luacl.LoopVariable|false, integer> the values that neighbouring units have together
local function take_tile(emitter, digits, unit, tiles, reach)
  local builder, mapping = emitter.builder, emitter.mapping
  local starts, point, tiled, is_whole = locate(builder, digits, unit), {}, {}, nil
  for _, variable in ipairs(emitter.nest.outer) do
    local tile = tiles[variable] or 1
    point[variable] = emitter:binding(starts[variable], 0, tile, variable == mapping.across and tile or 1)
    tiled[#tiled + 1] = reach[variable] and variable or nil
    if variable.extent % (reach[variable] or 1) ~= 0 then
      local fits = builder:le(starts[variable], variable.extent - tile)
      is_whole = is_whole and builder:band(is_whole, fits) or fits
    end
  end
  local function whole()
    local stepped = mapping.stepped
    loops.body(emitter, stepped and emitter:unroll({ point }, stepped, STEPS, starts[stepped]) or { point })
  end
  if not is_whole then
    return whole()
  end
  builder:when(is_whole, emitter:scoped(whole), function()
    each_value(emitter, point, tiled, tiles, function(single)
      loops.body(emitter, { single })
    end)
  end)
end

function grid.gpu(emitter, _, group)
  local builder, mapping, size = emitter.builder, emitter.mapping, emitter.target.group
  local across, turned, team = mapping.across, mapping.turned, mapping.team
  local tiles = { [mapping.stepped or false] = STEPS, [across or false] = mapping.lanes }
  local reach = { [mapping.stepped or false] = STEPS, [across or false] = mapping.lanes }
  if across and turned then
    reach[across], reach[turned] = TILE_ACROSS * mapping.lanes, TILE_DOWN * (tiles[turned] or 1)
  end
  local digits = digits_for(emitter, reach)
  if across and turned then
    digits[#digits + 1] = { variable = turned, count = TILE_DOWN, weight = tiles[turned] or 1 }
    digits[#digits + 1] = { variable = across, count = TILE_ACROSS, weight = mapping.lanes }
  end
  local units, teams, item = count_units(digits), floor(size / team), builder:id("local_id", "item")
  local slot = team == 1 and item or across and builder:band(item, teams - 1) or builder:idiv(item, team)
  local unit = builder:add(builder:mul(group, teams), slot, "unit")
  local is_live = units % teams ~= 0 and builder:lt(unit, units) or nil
  if team > 1 then
    local member = across and builder:idiv(item, teams, "member") or builder:band(item, team - 1, "member")
    local is_first = builder:eq(member, 0)
    emitter.team = {
      item = item,
      member = member,
      apart = across and teams or 1,
      is_live = is_live,
      is_leader = is_live and builder:band(is_live, is_first) or is_first,
    }
    take_tile(emitter, digits, is_live and builder:minimum(unit, units - 1) or unit, tiles, reach)
  elseif is_live then
    builder:when(is_live, function()
      take_tile(emitter, digits, unit, tiles, reach)
    end)
  else
    take_tile(emitter, digits, unit, tiles, reach)
  end
  return ceil(units / teams)
end

--- A CPU's work-item goes along a span of `across` in vectors. What is left takes one more vector, which
--- overlaps the one before, or else goes element by element.
---@param emitter luacl.Emitter
---@param point luacl.Point which has the first value of the span
---@param span integer
local function take_span(emitter, point, span)
  local builder, across, lanes = emitter.builder, emitter.mapping.across, emitter.mapping.lanes
  ---@cast across -?
  local first, extent = assert(point[across].operand), across.extent
  point = Emitter.bind(point, across, nil)
  for _, store in ipairs(emitter.nest.stores) do
    emitter:hoist(store.value, point)
  end
  local limit = builder:minimum(builder:add(first, span), extent, "limit")
  local function each(range, width)
    builder:count(
      "j",
      range,
      emitter:scoped(function(counter)
        loops.body(emitter, { Emitter.bind(point, across, emitter:binding(counter, 0, width, width)) })
      end)
    )
  end
  each({ first, builder:sub(limit, lanes), lanes }, lanes)
  if extent % lanes > 1 and extent % span > lanes and emitter.mapping.overlaps then
    builder:when(
      builder:eq(limit, extent),
      emitter:scoped(function()
        loops.body(emitter, { Emitter.bind(point, across, emitter:binding(nil, extent - lanes, 1, lanes)) })
      end)
    )
  elseif extent % lanes ~= 0 then
    each({ builder:band(limit, -lanes), builder:sub(limit, 1), unroll = 1 }, 1)
  end
end

function grid.cpu(emitter, survey, group)
  local builder, mapping, target = emitter.builder, emitter.mapping, emitter.target
  local across, turned, lanes = mapping.across, mapping.turned, mapping.lanes
  local work, costly = 0, false
  for _, access in ipairs(survey.accesses) do
    work = max(work, access.count)
  end
  for _, term in ipairs(emitter.nest.terms) do
    costly = costly or term.op ~= nil and term.op.costly == true
  end
  local wanted = max((costly and target.costly_span or target.span) / max(work, 1), 1)
  local height = turned and min(TILE_HEIGHT, turned.extent) or 1
  local span = across and ceil(min(wanted / height, across.extent) / lanes) * lanes or 1
  local tiles = { [turned or false] = height, [across or false] = span }
  local digits = digits_for(emitter, tiles)
  local units, batch = count_units(digits), ceil(wanted / span / height)
  local first = builder:mul(group, batch, "first")
  builder:count(
    "unit",
    { first, builder:minimum(builder:add(first, batch - 1), units - 1) },
    emitter:scoped(function(unit)
      local starts, point = locate(builder, digits, unit), {}
      for _, variable in ipairs(emitter.nest.outer) do
        point[variable] = emitter:binding(starts[variable], 0)
      end
      each_value(emitter, point, { turned }, tiles, function(row)
        if across then
          take_span(emitter, row, span)
        else
          loops.body(emitter, { row })
        end
      end)
    end)
  )
  return ceil(units / batch)
end

return grid
