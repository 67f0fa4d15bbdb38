--- The generator of stream compaction, in which each group takes one chunk of a mask. Pure.

local Kernel = require "luacl.codegen.kernel"
local pairs = require "luacl.base.pairs"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"
local workgroup = require "luacl.codegen.workgroup"

local compact = {}

--- How many flags a work-item of a GPU takes: one `uchar16`.
local LANES = 16

local KERNELS = [[
  kernel __attribute__((reqd_work_group_size($group, 1, 1)))
  void count(global const uchar *restrict mask, long n, global long *restrict counts) {
    const long unit = get_group_id(0), first = unit * $chunk;
    $count
  }
  kernel __attribute__((reqd_work_group_size($group, 1, 1)))
  void pick(global const uchar *restrict mask, long n, global const long *restrict ends, $parameters) {
    const long unit = get_group_id(0), first = unit * $chunk;
    const long start = unit > 0 ? ends[unit - 1] : 0, end = ends[unit];
    $pick
  }]]

--- Leaves a work-item's flags in `bits`, and in `total` how many are set up to its last.
local RANK = [[
  local int sums[2][$group];
  const int item = get_local_id(0);
  const long mine = first + item * 16;
  uint bits = 0;
  if (mine + 16 <= n) {
    const uint4 words = *(global const uint4 *)(mask + mine);
    const uchar16 flags = as_uchar16(words);
    $gather
  } else {
    for (int k = 0; mine + k < n; k++) bits |= (mask[mine + k] != 0) << k;
  }
  int total = popcount(bits), side = 0;
  $scan]]

local BODIES = {
  -- The indices are listed in local memory first, so that neighbours write side by side.
  gpu = {
    count = [[
      $rank
      if (item == $group - 1) counts[unit] = total;]],
    pick = [[
      local ushort places[$chunk];
      $rank
      for (; bits != 0; bits ^= 1u << (31 - clz(bits))) places[--total] = item * 16 + 31 - clz(bits);
      barrier(CLK_LOCAL_MEM_FENCE);
      #pragma unroll 4
      for (int k = item; k < (int)(end - start); k += $group) {
        const long i = first + places[k];
        out[start + k] = $value;
      }]],
  },
  -- An element that is not picked is overwritten by the next, which spares a branch that cannot be predicted.
  cpu = {
    count = [[
      int total = 0;
      for (long i = first, last = min(first + $chunk, n); i < last; i++) total += mask[i] != 0;
      counts[unit] = total;]],
    pick = [[
      for (long i = first, k = start; k < end; i++) {
        out[k] = $value;
        k += mask[i] != 0;
      }]],
  },
}

---@param target luacl.Target
---@return integer
local function chunk_length(target)
  return target.group * math.max(target.span, LANES)
end

--- How many chunks a mask of `length` is cut into.
---@param target luacl.Target
---@param length integer
---@return integer
function compact.chunk_count(target, length)
  return math.ceil(length / chunk_length(target))
end

--- The kernels `count`, which fills the `counts` of the chunks, and `pick`, which takes their inclusive scan
--- as `ends`. It keeps elements of the `dtype`, or without one their indices.
---@param spec { dtype?: luacl.DType }
---@param target luacl.Target
---@return luacl.Description
function compact.generate(spec, target)
  local dtype, group = spec.dtype, target.group
  ---@type table<string, any>
  local holes = {
    group = group,
    chunk = chunk_length(target),
    gather = {},
    scan = workgroup.scan(group, "item", "total += $earlier"),
    value = dtype and "in[offset + i]" or "i + 1",
    parameters = dtype and template(
      "global $T *restrict out, global const $T *restrict in, long offset",
      { T = dtype.stored }
    ) or "global long *restrict out",
  }
  for lane = 0, LANES - 1 do
    holes.gather[lane + 1] = ("bits |= (%s != 0) << %d;"):format(render.lane("flags", lane, LANES), lane)
  end
  holes.rank = template(RANK, holes)
  for name, body in pairs(BODIES[target.kind]) do
    holes[name] = template(body, holes)
  end
  local function geometry(arguments)
    return compact.chunk_count(target, arguments.n) * group
  end
  local preamble = render.type_preamble({ dtype })
  return Kernel.describe {
    name = "compact",
    source = preamble .. "\n" .. render.indent(template(KERNELS, holes)),
    kernels = {
      count = { group = group, geometry = geometry },
      pick = { group = group, geometry = geometry },
    },
  }
end

return compact
