--- The kernel of a matrix product. Its bodies share their parameters, and the way to a unit of work. Pure.

local Kernel = require "luacl.codegen.kernel"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

---@class luacl.MatmulSpec
---@field dtype luacl.DType
---@field body fun(spec: luacl.MatmulSpec): string renders the statements for one unit
---@field group integer
---@field team integer the work-items that share a unit
---@field lanes integer
---@field aligned? boolean whether vectors are read from aligned places only
---@field height? integer the most rows in a block
---@field width? integer the most columns
---@field depth? integer the terms that are held in local memory at once
---@field rows? integer of the sums that a work-item holds
---@field columns? integer
---@field a_access? string how a tile is read, such as "along aligned"
---@field b_access? string
---@field refetches? boolean whether the last slab is fetched twice, which spares a branch but takes registers
---@field lean? boolean whether a tile reads no term ahead, which spares registers

local KERNEL = [[
$extension
#pragma OPENCL FP_CONTRACT ON
#define UNROLLED _Pragma("unroll")
#define LANES $lanes
#define TEAM $team
#define LOAD(from) $load
#define STORE(value, to) $store
typedef $type T;
typedef $vector V;

kernel __attribute__((reqd_work_group_size($group, 1, 1))) void matmul(
    global $type *restrict out,
    global const $type *restrict a, long a_first, long a_lines, long a_line, long a_step, long a_out,
    long down, int height,
    global const $type *restrict b, long b_first, long b_lines, long b_line, long b_step, long b_out,
    long across, int width,
    long depth, long chunk, long parts, long matrices, long8 batch, long8 a_leaps, long8 b_leaps) {
  const int member = get_local_id(0) % TEAM;
  const long units = across * down * parts * matrices, given = $unit;
  // Spare work-items repeat the last unit, so as to meet the barriers, and store nothing.
  const bool live = given < units;
  const long unit = live ? given : units - 1;
  const long band = across > 1 ? unit / across : unit, layer = units > across * down ? band / down : 0;
  const long matrix = parts > 1 ? layer / parts : layer, part = layer - matrix * parts;
  const long top = (band - layer * down) * height, left = (unit - band * across) * width;
  const long begin = part * chunk, end = begin + chunk < depth ? begin + chunk : depth;
  long rest = matrix;
  while (rest >= batch.s0 && rest > 0) {
    const long outer = rest / batch.s0, index = rest - outer * batch.s0;
    a_first += index * a_leaps.s0;
    b_first += index * b_leaps.s0;
    rest = outer, batch = batch.s12345670, a_leaps = a_leaps.s12345670, b_leaps = b_leaps.s12345670;
  }
  a += a_first + rest * a_leaps.s0;
  b += b_first + rest * b_leaps.s0;
  out += (part * matrices + matrix) * a_lines * b_lines;

$body
}
]]

--- The kernel `matmul`. A team takes a unit: one block of one matrix of the result, for a part of the depth.
---@param spec luacl.MatmulSpec
---@return luacl.Description
return function(spec)
  local lanes, is_scalar = spec.lanes, spec.lanes == 1
  -- Signed overflow is undefined, and unsigned arithmetic gives the same bits.
  local dtype = spec.dtype.kind == "int" and spec.dtype.bits or spec.dtype
  local source = template(KERNEL, {
    extension = render.enable_extension(dtype) or "",
    type = dtype.computed,
    vector = render.type(dtype, lanes),
    lanes = lanes,
    team = spec.team,
    group = spec.group,
    load = (is_scalar or spec.aligned) and "(*(global const V *)(from))"
      or ("vload%d(0, from)"):format(lanes),
    store = is_scalar and "(*(to) = (value))" or ("vstore%d(value, 0, to)"):format(lanes),
    unit = spec.team == spec.group and "get_group_id(0)"
      or ("(long)get_group_id(0) * (%d / TEAM) + get_local_id(0) / TEAM"):format(spec.group),
    body = spec.body(spec),
  })
  local function geometry(arguments)
    local items = arguments.down * arguments.across * arguments.parts * arguments.matrices * spec.team
    return items + -items % spec.group
  end
  local kernels = { matmul = { group = spec.group, geometry = geometry } }
  return Kernel.describe { name = "matmul", source = source, kernels = kernels }
end
