--- The generator of histograms. Pure.

local binning = require "luacl.codegen.binning"
local mixed_compare = require "luacl.codegen.mixed_compare"
local template = require "luacl.base.template"

---@class luacl.HistogramSpec
---@field dtype luacl.DType
---@field edge luacl.DType
---@field privatized boolean whether each group counts in a tally first
---@field bounded boolean whether it takes the integers `low` and `high` to count between, and rounds none

local histogram = {}

--- The most bins, and the most elements that one group counts: both are `int` in the kernel.
histogram.MAX_COUNT = 1073741824

local ADD_COUNT = [[
  // Not every device has 64-bit atomics, so this carries from one half to the other.
  void add_count(volatile global uint *halves, uint count) {
  #ifdef __ENDIAN_LITTLE__
    const int low = 0;
  #else
    const int low = 1;
  #endif
    if (atomic_add(halves + low, count) > ~count) atomic_inc(halves + 1 - low);
  }]]

--- The edges have the last word, since the guess is rounded.
local HISTOGRAM = {
  parameters = [[global const $S *restrict in, long start, long n, long chunk,
    global const $T *restrict edges, int bins, $T scale, global uint *counts$bounds]],
  body = [[
    const int item = get_local_id(0);
    const long first = get_group_id(0) * chunk;
    const int length = min(chunk, n - first);
    const $T least = edges[0], greatest = edges[bins], top = bins - 1;
    in += start + first;
    $open
    #pragma unroll 4
    for (int i = item; i < length; i += $group) {
      const $T x = $value;
      if ($inside) {
        const $T guess = (x - least) * scale;
        int bin = guess < top ? (int)guess : bins - 1;
        while ($below) bin--;
        while ($reaches && bin < bins - 1) bin++;
        $count
      }
    }
    $close]],
}

local CLOSE_TALLY = [[
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = item; bin < bins; bin += $group) {
    if (tally[bin] != 0) add_count(counts + 2 * bin, tally[bin]);
  }]]

--- An expression for whether the element stands in the relation `sign` to an edge.
---@param op? luacl.Primitive which compares them, if the edge's type cannot
---@param sign string
---@param edge string
---@return string
local function against_edge(op, sign, edge)
  return op and ("%s %s 0"):format(op.render(1, { "in[i]", edge }), sign) or ("x %s %s"):format(sign, edge)
end

--- The most bins that a privatized kernel takes.
---@param target luacl.Target
---@return integer
function histogram.tally_capacity(target)
  return binning.tally_capacity(target, 4)
end

--- The kernel `run`, which adds `n` elements to the 64-bit `counts` of `bins`, with `scale` bins to a unit.
---@param spec luacl.HistogramSpec
---@param target luacl.Target
---@return luacl.Description
function histogram.generate(spec, target)
  local dtype, edge, privatized, group = spec.dtype, spec.edge, spec.privatized, target.group
  local tally = { A = "uint", capacity = histogram.tally_capacity(target), used = "bins", group = group }
  local op = spec.bounded and select(2, mixed_compare.between(dtype, edge)) or nil
  local holes = {
    S = dtype.stored,
    T = edge.stored,
    group = group,
    helpers = { ADD_COUNT, op and op.preamble(1)[1] },
    bounds = spec.bounded and template(", $S low, $S high", { S = dtype.stored }) or "",
    value = binning.load(dtype, edge, "in", "i"),
    inside = spec.bounded
        and template("$v >= low && $v <= high", { v = binning.load(dtype, dtype, "in", "i") })
      or "x >= least && x <= greatest",
    below = against_edge(op, "<", "edges[bin]"),
    reaches = against_edge(op, ">=", "edges[bin + 1]"),
    open = privatized and template(binning.OPEN_TALLY, tally) or "",
    close = privatized and template(CLOSE_TALLY, tally) or "",
    count = not privatized and "add_count(counts + 2 * (long)bin, 1);"
      or group > 1 and "atomic_inc(tally + bin);"
      or "tally[bin]++;",
  }
  return binning.describe(HISTOGRAM, holes, { dtype, edge }, function(arguments)
    local groups = binning.group_count(target, arguments.n, privatized and arguments.bins or 0)
    arguments.chunk = math.min(math.ceil(arguments.n / groups / group) * group, histogram.MAX_COUNT)
    return math.ceil(arguments.n / arguments.chunk) * group
  end)
end

return histogram
