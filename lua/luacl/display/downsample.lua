--- Shrinks an Array to a small grid on its device, for drawing. Only the grid comes to the host.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"
local generator = require "luacl.codegen.downsample"
local transfer = require "luacl.engine.transfer"

--- Rows, columns and channels of scalars in a view's storage.
---@class luacl.Raster
---@field view luacl.View
---@field dtype luacl.DType
---@field shape integer[]
---@field strides integer[]
---@field black? number with `white`, a picture's scale. Its samples become 0 to 1, times their alpha.
---@field white? number

--- What lies under one channel of one point of the grid.
---@class luacl.Cell
---@field min number of the finite values, like `max` and `mean`
---@field max number
---@field mean number
---@field finite number a count, like the next three
---@field nan number
---@field above number
---@field below number

--- A small grid's cells are cut into parts, so that about this many work-items share the reading.
local ITEMS = 8192
--- How many fields a luacl.Cell has.
local FIELDS = 7

---@param values number[]
---@param first integer
---@param parts integer
---@return luacl.Cell
local function merge_parts(values, first, parts)
  local cell = { min = math.huge, max = -math.huge, mean = 0, finite = 0, nan = 0, above = 0, below = 0 }
  for i = first, first + (parts - 1) * FIELDS, FIELDS do
    local finite = values[i + 3]
    if finite > 0 then
      cell.min, cell.max = math.min(cell.min, values[i]), math.max(cell.max, values[i + 1])
      cell.finite = cell.finite + finite
      local share = finite / cell.finite
      cell.mean = math.max(cell.min, math.min(cell.max, cell.mean * (1 - share) + values[i + 2] * share))
    end
    cell.nan = cell.nan + values[i + 4]
    cell.above = cell.above + values[i + 5]
    cell.below = cell.below + values[i + 6]
  end
  return cell
end

--- The cells of a grid that is no larger than the raster, by row, column and channel.
---@param raster luacl.Raster
---@param rows integer
---@param columns integer
---@return luacl.Cell[]
return function(raster, rows, columns)
  local dtype, view, stream = raster.dtype, raster.view, raster.view.stream
  local shape, strides = raster.shape, raster.strides
  local count = rows * columns * shape[3]
  local exceeds_float = dtype.size >= 4 and dtype.name ~= "float"
  local real = DType.named[exceeds_float and stream.has_double and "double" or "float"]
  local kernel = stream:kernels(generator, { dtype = dtype, real = real }).shrink
  local parts = math.ceil(math.min(ITEMS, shape[1] * shape[2] * shape[3] / 64) / count)
  local out = eval.allocate(stream, real, Shape.unchecked { count * parts * FIELDS })
  Storage.sync(view.storage, stream, false)
  stream:launch(kernel, {
    out = out.storage.buffer,
    x = view.storage.buffer,
    offset = view.offset * view.dtype.size / dtype.size,
    counts = { shape[1], shape[2], shape[3], 0 },
    strides = { strides[1], strides[2], strides[3], 0 },
    grid = { rows, columns, shape[3], parts },
    black = raster.black or 0,
    white = raster.white or 0,
  })
  local host = core.host(real.type, out.shape.size)
  transfer.download(out, host)
  local values, cells = host:totable(), {}
  for number = 1, count do
    cells[number] = merge_parts(values, (number - 1) * parts * FIELDS + 1, parts)
  end
  return cells
end
