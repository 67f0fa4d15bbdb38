--- The elementwise kernel for transposed operands, whose unit is a square of the last two axes. It reads
--- them along the axis where they are contiguous, into local memory, and writes along the output's. Pure.

local DType = require "luacl.graph.dtype"
local Frame = require "luacl.codegen.elementwise.frame"
local Kernel = require "luacl.codegen.kernel"
local strided = require "luacl.codegen.strided"

local ceil = math.ceil
local INT, UINT = DType.named.int, DType.named.uint

local tiles = {}

--- The parameters for each operand's stride down and across a square.
tiles.DOWN, tiles.ACROSS = Kernel.numbered "down", Kernel.numbered "across"

--- A work-group's square, which it moves `lines` by `columns` elements at a time.
---@class luacl.Square
---@field side integer
---@field lines integer
---@field columns integer
---@field m luacl.ir.Operand
---@field n luacl.ir.Operand
---@field top luacl.ir.Operand
---@field left luacl.ir.Operand
---@field line luacl.ir.Operand the work-item's place among the `lines`
---@field column luacl.ir.Operand and among the `columns`
---@field offsets luacl.ir.Operand[] by operand, as are the strides `down` and `across`
---@field down luacl.ir.Operand[]
---@field across luacl.ir.Operand[]

---@param builder luacl.Builder
---@param spec luacl.ElementwiseSpec
---@param target luacl.Target
---@return luacl.Square
local function locate_square(builder, spec, target)
  local side = assert(spec.tile)
  local square = { side = side, down = {}, across = {} }
  square.columns = target.kind == "gpu" and side or 1
  square.lines = math.min(target.tile_rows, side)
  builder:size "units"
  square.m = builder:size "m"
  square.n = builder:size "n"
  local unit = builder:id("group_id", "unit")
  local item = builder:id("local_id", "item", UINT)
  square.column = builder:cast(builder:mod(item, square.columns), INT, "column")
  square.line = builder:cast(builder:idiv(item, square.columns), INT, "line")
  local wide = builder:idiv(builder:add(square.n, side - 1), side, "wide")
  local high = builder:idiv(builder:add(square.m, side - 1), side, "high")
  local band = builder:idiv(unit, wide, "band")
  square.left = builder:mul(builder:mod(unit, wide), side, "left")
  square.top = builder:mul(builder:mod(band, high), side, "top")
  square.offsets = strided.row_offsets(builder, builder:idiv(band, high, "row"), #spec.turned, spec.axes - 2)
  for operand = 1, #spec.turned do
    square.down[operand] = builder:size(tiles.DOWN[operand])
    square.across[operand] = builder:size(tiles.ACROSS[operand])
  end
  return square
end

--- The loops over a work-item's elements of a square. Neighbours lie down it if it is `turned`, else across.
---@param builder luacl.Builder
---@param square luacl.Square
---@param turned boolean
---@param body fun(slot: luacl.ir.Operand, offset: fun(operand: integer): luacl.ir.Operand)
local function each_element(builder, square, turned, body)
  local side = square.side
  --- The distances across and down the square, from those along its lines and columns.
  local function orient(slow, fast)
    return turned and slow or fast, turned and fast or slow
  end
  --- The spare column spreads a column's elements over the banks of local memory.
  local function slot(x, y)
    return builder:add(builder:mul(x, side + 1), y)
  end
  local first_slot = slot(orient(square.line, square.column))
  builder:count("step", { 0, side - 1, square.lines, unroll = square.columns > 1 or nil }, function(step)
    builder:count("part", { 0, side - 1, square.columns }, function(part)
      local x, y = orient(builder:add(square.line, step), builder:add(square.column, part))
      local i, j = builder:add(square.top, y, "i"), builder:add(square.left, x, "j")
      builder:when(builder:band(builder:lt(j, square.n), builder:lt(i, square.m)), function()
        body(builder:add(first_slot, slot(orient(step, part))), function(operand)
          local row = builder:add(square.offsets[operand], builder:mul(i, square.down[operand]))
          return builder:add(row, builder:mul(j, square.across[operand]))
        end)
      end)
    end)
  end)
end

--- The kernel `tiles`. It takes the lengths `m` and `n` of the last two axes, `DOWN` and `ACROSS`, and
--- `strided.bind_rows` for the other axes.
---@param spec luacl.ElementwiseSpec
---@param target luacl.Target
---@return luacl.Description
function tiles.generate(spec, target)
  local frame = Frame.new(spec.expression, target, spec.index)
  local builder, tile_of = frame.builder, {}
  local square = locate_square(builder, spec, target)
  local side, group = square.side, square.columns * square.lines
  each_element(builder, square, true, function(slot, offset)
    for operand, is_turned in ipairs(spec.turned) do
      if is_turned then
        local memory = frame.lowering.memories[operand - 1]
        local value = { dtype = memory.dtype }
        local tile = { dtype = memory.dtype, name = "tile", space = "local", length = side * (side + 1) }
        tile_of[operand] = tile
        frame.tiles[#frame.tiles + 1] = tile
        builder:emit { kind = "load", memory = memory, operands = { offset(operand) }, variable = value }
        builder:emit { kind = "store", memory = tile, operands = { slot, value } }
      end
    end
  end)
  builder:emit { kind = "barrier", action = "local" }
  each_element(builder, square, false, function(slot, offset)
    frame:compute(1, function(operand)
      local tile = tile_of[operand]
      return { memory = tile, index = tile and slot or offset(operand), access = "unit" }
    end)
  end)
  local function geometry(arguments)
    arguments.units = arguments.rows * ceil(arguments.m / side) * ceil(arguments.n / side)
    return arguments.units * group
  end
  return frame:describe("tiles", { group = group, geometry = geometry })
end

return tiles
