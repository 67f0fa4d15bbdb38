--- The generators of elementwise kernels: loops around an expression's statements. Pure.

local Kernel = require "luacl.codegen.kernel"
local render = require "luacl.codegen.render"
local strided = require "luacl.codegen.strided"
local template = require "luacl.base.template"

local ceil = math.ceil

---@class luacl.ElementwiseSpec
---@field expression luacl.Expression
---@field index "int"|"long"
---@field axes integer how many
---@field accesses luacl.Access[] by operand, along the last axis
---@field tile? integer the side of a tile
---@field turned? boolean[] by operand, whether it goes through a tile

local elementwise = {}

--- The parameters for each operand's stride: along a row, and down and across a tile.
elementwise.STEP, elementwise.DOWN, elementwise.ACROSS =
  Kernel.numbered "step", Kernel.numbered "down", Kernel.numbered "across"

local ROWS = {
  gpu = [[
    const $index unit = get_global_id(0);
    if (unit >= units) return;
    $locate
    if (i + $lanes <= n) {
      $vector
    } else {
      #pragma unroll 1
      for (; i < n; i++) {
        $scalar
      }
    }]],
  cpu = [[
    const $index first = get_global_id(0) * $batch, last = min(first + $batch, units);
    for ($index unit = first; unit < last; unit++) {
      $locate
      const $index end = min(i + $span, n);
      for (; i + $lanes <= end; i += $lanes) {
        $vector
      }
      #pragma unroll 1
      for (; i < end; i++) {
        $scalar
      }
    }]],
}

--- For packed operands. With the last, partial vector outside the loop, random numbers come a tenth sooner.
local TURNS = [[
  int unit = (int)get_group_id(0) * $turns * $group + (int)get_local_id(0);
  const int end = unit + $turns * $group;
  for (const int whole = min(end, n / $lanes); unit < whole; unit += $group) {
    const int i = unit * $lanes;
    $vector
  }
  if (unit < min(end, units)) {
    #pragma unroll 1
    for (int i = unit * $lanes; i < n; i++) {
      $scalar
    }
  }]]

--- Reads along the axis where the turned operands are contiguous, and writes along the output's.
local TILES = [[
  $tiles
  const $index unit = get_group_id(0);
  const int column = get_local_id(0) % $columns, line = get_local_id(0) / $columns;
  const $index across = (n + $tile - 1) / $tile, down = (m + $tile - 1) / $tile;
  const $index left = unit % across * $tile, top = unit / across % down * $tile;
  $index row = unit / across / down;
  $places
  $unroll
  for (int step = 0; step < $tile; step += $lines) {
    for (int part = 0; part < $tile; part += $columns) {
      const int x = line + step, y = column + part;
      if (left + x < n && top + y < m) {
        $fill
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  $unroll
  for (int step = 0; step < $tile; step += $lines) {
    for (int part = 0; part < $tile; part += $columns) {
      const int y = line + step, x = column + part;
      if (left + x < n && top + y < m) {
        $scalar
      }
    }
  }]]

---@param expression luacl.Expression
---@param lanes integer
---@param places (luacl.Place|string)[] by operand
---@return string
local function compute(expression, lanes, places)
  local statements, result = render.values(expression, lanes, function(leaf)
    return places[leaf + 1]
  end)
  return statements .. "\n" .. render.store(expression.dtype, lanes, places[1] --[[@as luacl.Place]], result)
end

---@param expression luacl.Expression
---@param target luacl.Target
---@param parts { name: string, index: string, sizes: string[], body: string, kernel: luacl.Kernel }
---@return luacl.Description
local function describe(expression, target, parts)
  local parameters =
    strided.parameters(render.parameters(expression), expression.dtype, parts.index, parts.sizes)
  local preamble = render.preamble(expression, render.lanes(expression, target))
  return Kernel.describe {
    expression = expression,
    source = preamble .. "\n" .. Kernel.define(parts.name, parts.kernel.group, parameters, parts.body),
    kernels = { [parts.name] = parts.kernel },
  }
end

--- The holes that the loops over a row share. A unit is a `span` of the row.
---@param expression luacl.Expression
---@param target luacl.Target
---@param index string
---@param places luacl.Place[]
---@return table<string, any>
local function row_holes(expression, target, index, places)
  local lanes = render.lanes(expression, target)
  local span = math.max(target.span, lanes)
  return {
    index = index,
    group = target.group,
    lanes = lanes,
    span = span,
    locate = ("%s i = unit * %d;"):format(index, span),
    vector = compute(expression, lanes, places),
    scalar = lanes > 1 and compute(expression, 1, places) or "",
  }
end

--- The kernel `rows` for operands that are all packed, and have `n` elements.
---@param spec { expression: luacl.Expression, output: "aligned"|"streamed" }
---@param target luacl.Target
---@return luacl.Description
function elementwise.packed(spec, target)
  local expression, group, turns = spec.expression, target.group, target.turns
  local places = { strided.place(1, spec.output, "0", "i") }
  for number, leaf in ipairs(expression.leaves) do
    places[number + 1] = strided.place(number + 1, "aligned", "0", "i")
    turns = leaf.position and turns or nil
  end
  local holes = row_holes(expression, target, "int", places)
  local span = holes.span
  holes.turns, holes.batch = turns, 1
  local function geometry(arguments)
    local units = ceil(arguments.n / span)
    arguments.units = units
    return turns and ceil(units / (turns * group)) * group or units
  end
  return describe(expression, target, {
    name = "rows",
    index = "int",
    sizes = { "units", "n" },
    body = template(turns and TURNS or ROWS[target.kind], holes),
    kernel = { group = group, geometry = geometry, span = span },
  })
end

--- The kernel `rows` for any strides. It takes `strided.bind_rows`, the length `n` of a row, and `STEP`.
---@param spec luacl.ElementwiseSpec
---@param target luacl.Target
---@return luacl.Description
function elementwise.rows(spec, target)
  local sizes, places = { "units", "n", "spans", "batch" }, {}
  local locate_row = strided.locate_row(spec.index, #spec.accesses, spec.axes - 1, sizes)
  for operand, access in ipairs(spec.accesses) do
    places[operand] = strided.place(operand, access, "at" .. operand, "i", elementwise.STEP[operand])
    sizes[#sizes + 1] = places[operand].stride
  end
  local holes = row_holes(spec.expression, target, spec.index, places)
  local span = holes.span
  if spec.axes > 1 then
    holes.locate = template("$index row = unit / spans, i = (unit - row * spans) * $span;", holes)
  end
  holes.locate, holes.batch = holes.locate .. "\n" .. locate_row, "batch"
  local function geometry(arguments)
    arguments.spans, arguments.batch = ceil(arguments.n / span), target:batch(arguments.n)
    arguments.units = arguments.rows * arguments.spans
    return ceil(arguments.units / arguments.batch)
  end
  return describe(spec.expression, target, {
    name = "rows",
    index = spec.index,
    sizes = sizes,
    body = template(ROWS[target.kind], holes),
    kernel = { group = target.group, geometry = geometry },
  })
end

--- The kernel `tiles`, whose unit is a square of the last two axes. It takes `strided.bind_rows` for the
--- others, the lengths `m` and `n` of those two, and `DOWN` and `ACROSS`.
---@param spec luacl.ElementwiseSpec
---@param target luacl.Target
---@return luacl.Description
function elementwise.tiles(spec, target)
  local expression, side = spec.expression, assert(spec.tile)
  local sizes, tiles, fill, places = { "units", "m", "n" }, {}, {}, {}
  local locate_row = strided.locate_row(spec.index, #spec.turned, spec.axes - 2, sizes)
  for operand, is_turned in ipairs(spec.turned) do
    sizes[#sizes + 1] = elementwise.DOWN[operand]
    sizes[#sizes + 1] = elementwise.ACROSS[operand]
    local offset = template("at$n + (top + y) * down$n + (left + x) * across$n", { n = operand })
    places[operand] = strided.place(operand, "unit", offset)
    if is_turned then
      local dtype = expression.leaves[operand - 1].dtype
      -- The spare column spreads a column's elements over the banks of local memory.
      tiles[#tiles + 1] = ("local %s tile%d[%d][%d];"):format(dtype.computed, operand, side, side + 1)
      fill[#fill + 1] = ("tile%d[x][y] = %s;"):format(operand, render.load(dtype, 1, places[operand]))
      places[operand] = ("tile%d[x][y]"):format(operand)
    end
  end
  local is_gpu = target.kind == "gpu"
  local columns, lines = is_gpu and side or 1, math.min(target.tile_rows, side)
  local function geometry(arguments)
    arguments.units = arguments.rows * ceil(arguments.m / side) * ceil(arguments.n / side)
    return arguments.units * columns * lines
  end
  return describe(expression, target, {
    name = "tiles",
    index = spec.index,
    sizes = sizes,
    body = template(TILES, {
      index = spec.index,
      tile = side,
      columns = columns,
      lines = lines,
      unroll = is_gpu and "#pragma unroll" or "",
      tiles = tiles,
      places = locate_row,
      fill = fill,
      scalar = compute(expression, 1, places),
    }),
    kernel = { group = columns * lines, geometry = geometry },
  })
end

return elementwise
