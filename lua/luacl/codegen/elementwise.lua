--- The source of elementwise kernels: loops around a program's statements. Pure.
---
--- Operand 1 is the output, and operand `n + 1` is leaf `n`. After the program's own parameters come
--- the output, `units`, the count of pieces of work, and what `rows` or `tiles` lists.

local render = require "luacl.codegen.render"
local template = require "luacl.base.template"
local unpack = require("luacl.base.check").unpack

--- What decides a kernel's source, besides the program.
---@class luacl.Loop
---@field index "int"|"long"
---@field lanes integer
---@field axes integer how many; 0 for operands that are all packed, which need no offsets or strides
---@field accesses luacl.Access[] by operand, along the last axis
---@field turns? integer how many units each work-item of a GPU takes, a group apart; by default one
---@field tile? integer the side of a tile
---@field turned? table<integer, boolean> the operands that go through a tile

local loops = {}

local KERNEL = [[
kernel __attribute__((reqd_work_group_size($group, 1, 1)))
void $name($parameters) {
$body
}]]

--- Runs `$body` for each `unit` that falls to a work-item.
loops.EACH_UNIT = {
  gpu = [[
    const $index unit = get_global_id(0);
    if (unit < units) {
      $body
    }]],
  cpu = [[
    const $index first = get_global_id(0) * batch, last = min(first + batch, units);
    for ($index unit = first; unit < last; unit++) {
      $body
    }]],
}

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

---@param operand integer
---@return string
local function pointer(operand)
  return operand == 1 and "out" or "in" .. operand - 1
end

---@param expression luacl.Expression
---@return luacl.DType
local function result_element(expression)
  return expression.steps[#expression.steps].dtype
end

---@param expression luacl.Expression
---@param lanes integer
---@param place fun(operand: integer): luacl.Place|string
---@return string
local function compute(expression, lanes, place)
  local statements, result = render.values(expression, lanes, function(leaf)
    return place(leaf + 1)
  end)
  return statements
    .. "\n"
    .. render.store(result_element(expression), lanes, place(1) --[[@as luacl.Place]], result)
end

--- Statements that split `row` over the `outer` axes, and find each operand's offset there as `atN`.
--- Adds their parameters: each operand's offset, then by axis its count and the operands' strides.
---@param loop luacl.Loop
---@param outer integer
---@param parameters string[]
---@return string
function loops.locate_row(loop, outer, parameters)
  local lines, sums = {}, {}
  for operand = 1, #loop.accesses do
    parameters[#parameters + 1], sums[operand] = "offset" .. operand, "offset" .. operand
  end
  for axis = 1, outer do
    parameters[#parameters + 1] = "count" .. axis
    for operand = 1, #sums do
      parameters[#parameters + 1] = ("stride%d_%d"):format(operand, axis)
      sums[operand] = ("%s + x%d * %s"):format(sums[operand], axis, parameters[#parameters])
    end
    local split = axis == 1 and "const $index x$axis = row;"
      or "const $index x$axis = row % count$axis; row /= count$axis;"
    table.insert(lines, 1, template(split, { index = loop.index, axis = axis }))
  end
  for operand, sum in ipairs(sums) do
    lines[#lines + 1] = ("const %s at%d = %s;"):format(loop.index, operand, sum)
  end
  return table.concat(lines, "\n")
end

--- Where an operand's elements are at place `index` of the axis that vectors lie along.
---@param operand integer
---@param access luacl.Access
---@param offset string its offset at the start of that axis
---@param index string
---@param stride string used if the access is "strided"
---@return luacl.Place
function loops.place(operand, access, offset, index, stride)
  if access == "strided" then
    return {
      pointer = pointer(operand),
      at = ("%s + %s * %s"):format(offset, index, stride),
      access = access,
      stride = stride,
    }
  end
  return {
    pointer = pointer(operand),
    at = access == "same" and offset or offset .. " + " .. index,
    access = access,
  }
end

---@class luacl.KernelParts
---@field preamble string
---@field name string
---@field group integer
---@field parameters string[] those before the output
---@field dtype luacl.DType the output's
---@field extra? string a parameter after the output
---@field index string
---@field sizes string[] the last parameters, of the index type
---@field body string

---@param parts luacl.KernelParts
---@return string
function loops.kernel(parts)
  local parameters = { unpack(parts.parameters) }
  parameters[#parameters + 1] = ("global %s *restrict out"):format(parts.dtype.stored)
  parameters[#parameters + 1] = parts.extra
  for _, size in ipairs(parts.sizes) do
    parameters[#parameters + 1] = parts.index .. " " .. size
  end
  local holes =
    { group = parts.group, name = parts.name, parameters = table.concat(parameters, ", "), body = parts.body }
  -- The preamble may be a user's text, which is left as it is.
  return parts.preamble .. "\n" .. render.indent(template(KERNEL, holes))
end

---@param expression luacl.Expression
---@param loop luacl.Loop
---@param name string
---@param group integer
---@param sizes string[]
---@param body string
---@return string
local function kernel(expression, loop, name, group, sizes, body)
  return loops.kernel {
    preamble = render.preamble(expression, loop.lanes),
    name = name,
    group = group,
    parameters = render.parameters(expression),
    dtype = result_element(expression),
    index = loop.index,
    sizes = sizes,
    body = body,
  }
end

--- A kernel `rows`, whose unit is a span of the last axis, of length `n`. Unless the operands are packed it
--- also takes `spans` in a row, the `batch` of units for a work-item, the parameters of `locate_row`, and
--- the last axis's stride for each operand that is "strided".
---@param expression luacl.Expression
---@param loop luacl.Loop
---@param target luacl.Target
---@return string
function loops.rows(expression, loop, target)
  local packed, span = loop.axes == 0, math.max(target.span, loop.lanes)
  local sizes = packed and { "units", "n" } or { "units", "n", "spans", "batch" }
  local locate = loop.axes <= 1 and "$index i = unit * $span;"
    or "$index row = unit / spans, i = (unit - row * spans) * $span;"
  locate = template(locate, { index = loop.index, span = span })
  if not packed then
    locate = locate .. "\n" .. loops.locate_row(loop, loop.axes - 1, sizes)
  end
  local places = {}
  for operand, access in ipairs(loop.accesses) do
    places[operand] = loops.place(operand, access, packed and "0" or "at" .. operand, "i", "step" .. operand)
    sizes[#sizes + 1] = places[operand].stride
  end
  local function place(operand)
    return places[operand]
  end
  local body = template(loop.turns and TURNS or ROWS[target.kind], {
    index = loop.index,
    turns = loop.turns,
    group = target.group,
    lanes = loop.lanes,
    span = span,
    batch = packed and "1" or "batch",
    locate = locate,
    vector = compute(expression, loop.lanes, place),
    scalar = loop.lanes > 1 and compute(expression, 1, place) or "",
  })
  return kernel(expression, loop, "rows", target.group, sizes, body)
end

--- The work-items in a group that moves tiles of `side`, across and down.
---@param side integer
---@param target luacl.Target
---@return integer
---@return integer
function loops.tile_group(side, target)
  return target.kind == "cpu" and 1 or side, math.min(target.tile_rows, side)
end

--- A kernel `tiles`, whose unit is a square of the last two axes, of lengths `m` and `n`. It also takes the
--- parameters of `locate_row`, and each operand's strides along those two.
---@param expression luacl.Expression
---@param loop luacl.Loop
---@param target luacl.Target
---@return string
function loops.tiles(expression, loop, target)
  local sizes, tiles, fill, places = { "units", "m", "n" }, {}, {}, {}
  local located = loops.locate_row(loop, loop.axes - 2, sizes)
  for operand = 1, #loop.accesses do
    sizes[#sizes + 1] = "down" .. operand
    sizes[#sizes + 1] = "across" .. operand
    local offset = template("at$n + (top + y) * down$n + (left + x) * across$n", { n = operand })
    places[operand] = { pointer = pointer(operand), at = offset, access = "unit" }
    if loop.turned[operand] then
      local dtype = expression.leaves[operand - 1].dtype
      -- The spare column spreads a column's elements over the banks of local memory.
      tiles[#tiles + 1] = ("local %s tile%d[%d][%d];"):format(
        dtype.computed,
        operand,
        loop.tile,
        loop.tile + 1
      )
      fill[#fill + 1] = ("tile%d[x][y] = %s;"):format(operand, render.load(dtype, 1, places[operand]))
      places[operand] = ("tile%d[x][y]"):format(operand)
    end
  end
  local columns, lines = loops.tile_group(loop.tile, target)
  local body = template(TILES, {
    index = loop.index,
    tile = loop.tile,
    columns = columns,
    lines = lines,
    unroll = target.kind == "gpu" and "#pragma unroll" or "",
    tiles = tiles,
    places = located,
    fill = fill,
    scalar = compute(expression, 1, function(operand)
      return places[operand]
    end),
  })
  return kernel(expression, loop, "tiles", columns * lines, sizes, body)
end

return loops
