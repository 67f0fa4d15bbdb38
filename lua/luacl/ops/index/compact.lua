--- Keeps what a mask picks, in order: counts each chunk, scans the counts, and then fills each chunk's part.

local element = require "luacl.graph.dtype"
local home = require "luacl.engine.stream"
local internal = require("luacl.core").internal
local move = require "luacl.engine.transfer"
local node = require "luacl.graph.node"
local prefix = require "luacl.engine.scan"
local render = require "luacl.codegen.render"
local run = require "luacl.engine.eval"
local schedule = require "luacl.graph.linearize"
local shape = require "luacl.graph.shape"
local template = require "luacl.base.template"

local compact = {}

local LONG = element.named.long
--- How many flags a work-item of a GPU takes: one `uchar16`.
local RUN = 16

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
  sums[0][item] = total;
  for (int reach = 1; reach < $group; reach *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item >= reach) total += sums[side][item - reach];
    side ^= 1;
    sums[side][item] = total;
  }]]

local BODIES = {
  -- The places are listed in local memory first, so that neighbours write side by side.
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

---@param tuning luacl.Tuning
---@return integer
local function chunk_length(tuning)
  return tuning.kind == "cpu" and tuning.span or tuning.group * RUN
end

--- The kernels `count` and `pick`, which keeps elements of the type `of`, or without one their places. Pure.
---@param of? luacl.Element
---@param tuning luacl.Tuning
---@return string
function compact.source(of, tuning)
  ---@type table<string, any>
  local holes = { group = tuning.group, chunk = chunk_length(tuning), gather = {} }
  for lane = 0, RUN - 1 do
    holes.gather[lane + 1] = ("bits |= (%s != 0) << %d;"):format(render.lane("flags", lane, RUN), lane)
  end
  holes.value, holes.rank = of and "in[offset + i]" or "i + 1", template(RANK, holes)
  holes.parameters = template(
    of and "global $T *restrict out, global const $T *restrict in, long offset" or "global $T *restrict out",
    { T = (of or LONG).stored }
  )
  for name, body in pairs(BODIES[tuning.kind]) do
    holes[name] = template(body, holes)
  end
  return render.preamble({ steps = {}, leaves = {}, constants = {} }, 1, { of })
    .. "\n"
    .. render.indent(template(KERNELS, holes))
end

local MOVERS =
  { element.named.uchar, element.named.ushort, [4] = element.named.uint, [8] = element.named.ulong }

--- The type as which elements are moved, so that scalars of one size share their kernels.
---@param of luacl.Element
---@return luacl.Element
function compact.mover(of)
  return of.kind == "blob" and of or MOVERS[of.size]
end

--- The elements of `source` where `mask` is true, or without a source their places, from 1.
---@param mask luacl.View of bool
---@param source? luacl.View with as many elements, on the same queue
---@return luacl.View
function compact.run(mask, source)
  local at, size, of = mask.home, mask.shape.size, source and source.element or LONG
  if size == 0 then
    return run.allocate(at, of, shape.unchecked { 0 })
  end
  local mover = source and compact.mover(of)
  local form = schedule.follow(schedule.follow(at.forms, compact), mover and mover.stored or "places")
  form.kernels = form.kernels or home.build(at, compact.source(mover, at.tuning))
  local flags, group = run.packed(mask, true).storage.buffer, at.tuning.group
  local units = math.ceil(size / chunk_length(at.tuning))
  local counts = run.allocate(at, LONG, shape.unchecked { units })
  internal.launch(at.queue, form.kernels.count, units * group, group, flags, size, counts.storage.buffer)
  local ends = units > 1 and prefix.run(at, prefix.SUM, node.leaf(counts), counts.shape, 1) or counts
  local result = run.allocate(at, of, shape.unchecked { move.element(ends, units - 1) })
  local function pick(...)
    local bounds, out = ends.storage.buffer, result.storage.buffer
    internal.launch(at.queue, form.kernels.pick, units * group, group, flags, size, bounds, out, ...)
  end
  if result.shape.size > 0 and source then
    local packed = run.packed(source)
    pick(packed.storage.buffer, packed.offset)
  elseif result.shape.size > 0 then
    pick()
  end
  counts.storage.buffer:release()
  ends.storage.buffer:release()
  return result
end

return compact
