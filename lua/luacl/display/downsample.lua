--- Shrinks an Array to a small grid on its device, for drawing. Only the grid comes to the host.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local Stream = require "luacl.engine.stream"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"
local transfer = require "luacl.engine.transfer"

--- Rows, columns and channels of scalars in a view's storage.
---@class luacl.Sheet
---@field view luacl.View
---@field dtype luacl.DType
---@field counts integer[]
---@field strides integer[]
---@field black? number with `white`, a picture's scale. Its samples become 0 to 1, times their alpha.
---@field white? number

--- What lies under one channel of one place of the grid.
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
local FIELDS = 7

local SOURCE = [[
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
typedef $real real;

real load(global const $stored *x, long at) { return (real)($load); }

real level(real value, real black, real white) {
  return isnan(value) ? 0 : clamp((value - black) / (white - black), (real)0, (real)1);
}

kernel void shrink(global real *out, global const $stored *x, long offset, long4 counts, long4 strides,
                   long4 grid, real black, real white) {
  const long item = get_global_id(0), parts = grid.w;
  if (item >= grid.x * grid.y * grid.z * parts) return;
  const long part = item % parts, channel = item / parts % grid.z, cell = item / parts / grid.z;
  const long row = cell / grid.y, column = cell % grid.y;
  const long top = row * counts.x / grid.x, height = (row + 1) * counts.x / grid.x - top;
  const long left = column * counts.y / grid.y, width = (column + 1) * counts.y / grid.y - left;
  const long first = part * (height * width) / parts, count = (part + 1) * (height * width) / parts - first;
  const long to_alpha = counts.z % 2 == 0 ? counts.z - 1 - channel : 0;
  // Scaled so that the sum cannot overflow, and compensated so that it stays accurate.
  const real weight = (real)0.5f / (real)max(count, 1L);
  real least = INFINITY, greatest = -INFINITY, sum = 0, lost = 0;
  long finite = 0, above = 0, below = 0;
  for (long done = 0, r = first / width, c = first % width; done < count; done++) {
    const long at = offset + (top + r) * strides.x + (left + c) * strides.y + channel * strides.z;
    real value = load(x, at);
    if (black != white) {
      value = level(value, black, white);
      if (to_alpha) value *= level(load(x, at + to_alpha * strides.z), black, white);
    }
    if (isfinite(value)) {
      const real term = value * weight - lost, total = sum + term;
      lost = (total - sum) - term, sum = total;
      least = min(least, value), greatest = max(greatest, value), finite++;
    } else {
      above += value > 0, below += value < 0;
    }
    if (++c == width) c = 0, r++;
  }
  out += 7 * item;
  out[0] = least, out[1] = greatest;
  out[2] = finite ? clamp(sum / (weight * (real)finite), least, greatest) : 0;
  out[3] = finite, out[4] = count - finite - above - below, out[5] = above, out[6] = below;
}]]

---@param values number[]
---@param first integer
---@param parts integer
---@return luacl.Cell
local function join(values, first, parts)
  local cell = { min = math.huge, max = -math.huge, mean = 0, finite = 0, nan = 0, above = 0, below = 0 }
  for i = first, first + (parts - 1) * FIELDS, FIELDS do
    local finite = values[i + 3]
    if finite > 0 then
      cell.min, cell.max = math.min(cell.min, values[i]), math.max(cell.max, values[i + 1])
      cell.finite = cell.finite + finite
      local share = finite / cell.finite
      cell.mean = math.max(cell.min, math.min(cell.max, cell.mean * (1 - share) + values[i + 2] * share))
    end
    cell.nan, cell.above = cell.nan + values[i + 4], cell.above + values[i + 5]
    cell.below = cell.below + values[i + 6]
  end
  return cell
end

--- The cells of a grid that is no larger than the sheet, by row, column and channel.
---@param sheet luacl.Sheet
---@param rows integer
---@param columns integer
---@return luacl.Cell[]
return function(sheet, rows, columns)
  local dtype, view, shape, strides = sheet.dtype, sheet.view, sheet.counts, sheet.strides
  local stream, count = view.stream, rows * columns * shape[3]
  local exceeds_float = dtype.size >= 4 and dtype.name ~= "float"
  local real = DType.named[exceeds_float and stream.has_double and "double" or "float"]
  local load = render.load(dtype, 1, { pointer = "x", offset = "at", access = "unit" })
  local kernel = Stream.build(
    stream,
    template(SOURCE, { real = real.name, stored = dtype.stored, load = load }),
    "show",
    "sample"
  ).shrink
  local parts = math.ceil(math.min(ITEMS, shape[1] * shape[2] * shape[3] / 64) / count)
  local out = eval.allocate(stream, real, Shape.unchecked { count * parts * FIELDS })
  Storage.sync(view.storage, stream, false)
  core.internal.launch(
    stream.queue,
    kernel,
    count * parts,
    stream.target.group,
    out.storage.buffer,
    view.storage.buffer,
    view.offset * view.dtype.size / dtype.size,
    { shape[1], shape[2], shape[3], 0 },
    { strides[1], strides[2], strides[3], 0 },
    { rows, columns, shape[3], parts },
    sheet.black or 0,
    sheet.white or 0
  )
  local host = core.host(real.type, out.shape.size)
  transfer.download(out, host)
  local values, cells = host:totable(), {}
  for number = 1, count do
    cells[number] = join(values, (number - 1) * parts * FIELDS + 1, parts)
  end
  return cells
end
