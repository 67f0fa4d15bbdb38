--- Keeps what a mask picks, in order: counts each chunk, scans the counts, and then fills each chunk's part.

local DType = require "luacl.graph.dtype"
local Stream = require "luacl.engine.stream"
local internal = require("luacl.core").internal
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local eval = require "luacl.engine.eval"
local reducers = require "luacl.graph.reducers"
local render = require "luacl.codegen.render"
local scan = require "luacl.engine.scan"
local template = require "luacl.base.template"
local transfer = require "luacl.engine.transfer"
local trie = require "luacl.base.trie"

local compact = {}

local LONG = DType.named.long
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

---@param target luacl.Target
---@return integer
local function chunk_length(target)
  return target.kind == "cpu" and target.span or target.group * RUN
end

--- The kernels `count` and `pick`, which keeps elements of the type `dtype`, or without one their places.
--- Pure.
---@param dtype? luacl.DType
---@param target luacl.Target
---@return string
function compact.source(dtype, target)
  ---@type table<string, any>
  local holes = { group = target.group, chunk = chunk_length(target), gather = {} }
  for lane = 0, RUN - 1 do
    holes.gather[lane + 1] = ("bits |= (%s != 0) << %d;"):format(render.lane("flags", lane, RUN), lane)
  end
  holes.value, holes.rank = dtype and "in[offset + i]" or "i + 1", template(RANK, holes)
  holes.parameters = template(
    dtype and "global $T *restrict out, global const $T *restrict in, long offset"
      or "global $T *restrict out",
    { T = (dtype or LONG).stored }
  )
  for name, body in pairs(BODIES[target.kind]) do
    holes[name] = template(body, holes)
  end
  return render.preamble({ steps = {}, leaves = {}, constants = {} }, 1, { dtype })
    .. "\n"
    .. render.indent(template(KERNELS, holes))
end

local MOVERS = { DType.named.uchar, DType.named.ushort, [4] = DType.named.uint, [8] = DType.named.ulong }

--- The type as which elements are moved, so that scalars of one size share their kernels.
---@param dtype luacl.DType
---@return luacl.DType
function compact.mover(dtype)
  return dtype.kind == "opaque" and dtype or MOVERS[dtype.size]
end

--- The elements of `source` where `mask` is true, or without a source their places, from 1.
---@param mask luacl.View of bool
---@param source? luacl.View with as many elements, on the same queue
---@return luacl.View
function compact.run(mask, source)
  local stream, size, dtype = mask.stream, mask.shape.size, source and source.dtype or LONG
  if size == 0 then
    return eval.allocate(stream, dtype, Shape.unchecked { 0 })
  end
  local mover = source and compact.mover(dtype)
  local form = trie.follow(trie.follow(stream.cache.specs, compact), mover and mover.stored or "places")
  form.kernels = form.kernels or Stream.build(stream, compact.source(mover, stream.target), "compact")
  local flags, group = eval.packed(mask, true).storage.buffer, stream.target.group
  local units = math.ceil(size / chunk_length(stream.target))
  local counts = eval.allocate(stream, LONG, Shape.unchecked { units })
  internal.launch(stream.queue, form.kernels.count, units * group, group, flags, size, counts.storage.buffer)
  local ends = units > 1 and scan.run(stream, reducers.sum, Node.leaf(counts), counts.shape, 1) or counts
  local result = eval.allocate(stream, dtype, Shape.unchecked { transfer.read_element(ends, units - 1) })
  local function pick(...)
    local bounds, out = ends.storage.buffer, result.storage.buffer
    internal.launch(stream.queue, form.kernels.pick, units * group, group, flags, size, bounds, out, ...)
  end
  if result.shape.size > 0 and source then
    local packed = eval.packed(source)
    pick(packed.storage.buffer, packed.offset)
  elseif result.shape.size > 0 then
    pick()
  end
  counts.storage.buffer:release()
  ends.storage.buffer:release()
  return result
end

return compact
