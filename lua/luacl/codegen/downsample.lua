--- The generator of the kernel that shrinks an Array to a grid of statistics, for drawing. Pure.

local Kernel = require "luacl.codegen.kernel"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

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

--- The kernel `shrink`. Its `grid` is the counts of rows, columns, channels, and parts of a cell. For each
--- part it writes the fields of a luacl.Cell in order, as the type `real`.
---@param spec { dtype: luacl.DType, real: luacl.DType }
---@param target luacl.Target
---@return luacl.Description
return function(spec, target)
  local load = render.load(spec.dtype, 1, { pointer = "x", offset = "at", access = "unit" })
  local function geometry(arguments)
    local grid = arguments.grid
    return grid[1] * grid[2] * grid[3] * grid[4]
  end
  return Kernel.describe {
    name = "show",
    source = template(SOURCE, { real = spec.real.name, stored = spec.dtype.stored, load = load }),
    kernels = { shrink = { group = target.group, geometry = geometry } },
  }
end
