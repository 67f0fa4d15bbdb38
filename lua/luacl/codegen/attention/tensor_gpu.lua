--- Attention in `half` on tensor cores. Each warp keeps the scores of its rows in registers, where they are
--- already laid out as the left factor of the second product. The values arrive while the keys are
--- multiplied, and the next keys while the values are.

local DType = require "luacl.graph.dtype"
local Slab = require "luacl.codegen.tensor.slab"
local check = require "luacl.base.check"
local fetch = require "luacl.codegen.tensor.fetch"
local mma = require "luacl.codegen.tensor.mma"
local ports = require "luacl.codegen.matmul.ports"
local template = require "luacl.base.template"
local tensor_plan = require "luacl.codegen.matmul.plan.tensor"

local ceil = math.ceil

local HALF = DType.named.half
local WARPS, SPAN = 4, 64

local BODY = [[
#define UNROLLED _Pragma("unroll")
#define FOR(i, count) UNROLLED for (int i = 0; i < (count); i++)
#define EXP(into, x) asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(into) : "f"((x) * $after))
// Among the four work-items that share a row.
#define COMBINE(value, expression) for (int apart = 1; apart < 4; apart *= 2) { float other; \
  asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;" : "=f"(other) : "f"(value), "r"(apart)); \
  value = expression; }
enum { EACH = $each, SPAN = $span, KEYS = SPAN / 8 };
enum { STEPS = (DEPTH + 15) / 16, COLUMNS = (WIDTH + 15) / 16 * 2 };
$prelude
const uint lane = get_local_id(0) % 32, warp_top = (uint)get_local_id(0) / 32 * EACH * 16;
float sums[EACH][COLUMNS][4], peaks[EACH][2], parts[EACH][2];
FOR(i, EACH) FOR(c, COLUMNS) FOR(n, 4) sums[i][c][n] = 0;
FOR(i, EACH) FOR(h, 2) peaks[i][h] = -INFINITY, parts[i][h] = 0;
$fetch_queries
$fetch_first_keys
COMMIT();

for (int first = 0; first < LENGTH; first += SPAN) {
  AWAIT(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  $fetch_values
  COMMIT();
  float scores[EACH][KEYS][4];
  FOR(i, EACH) FOR(j, KEYS) FOR(n, 4) scores[i][j][n] = 0;
  FOR(step, STEPS) {
    uint u[EACH][4], v[4];
    FOR(i, EACH) $load_queries
    FOR(j, KEYS / 2) {
      $load_keys
      FOR(i, EACH) FOR(h, 2) $multiply_keys
    }
  }
  AWAIT(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  $fetch_next_keys
  COMMIT();

  FOR(i, EACH) FOR(h, 2) {
    const int row = min(top + (int)(warp_top + i * 16 + h * 8 + lane / 4), ROWS - 1);
    float peak = -INFINITY;
    FOR(j, KEYS) FOR(n, 2) {
      const int at = first + j * 8 + lane % 4 * 2 + n, column = LENGTH % SPAN == 0 ? at : min(at, LENGTH - 1);
      const float score = $score;
      scores[i][j][2 * h + n] = LENGTH % SPAN == 0 || at < LENGTH ? score : SHIFTED ? -INFINITY : 0;
      peak = fmax(peak, scores[i][j][2 * h + n]);
    }
    if (SHIFTED) {
      COMBINE(peak, fmax(peak, other))
      peak = fmax(peaks[i][h], peak * $before);
      const float shift = peak == -INFINITY ? 0 : peak;
      float scale;
      EXP(scale, peaks[i][h] - shift);
      peaks[i][h] = peak, parts[i][h] *= scale;
      FOR(c, COLUMNS) FOR(n, 2) sums[i][c][2 * h + n] *= scale;
      FOR(j, KEYS) FOR(n, 2) EXP(scores[i][j][2 * h + n], fma(scores[i][j][2 * h + n], $before, -shift));
    }
    FOR(j, KEYS) FOR(n, 2) parts[i][h] += scores[i][j][2 * h + n];
  }

  FOR(step, SPAN / 16) {
    uint u[EACH][4], v[4];
    FOR(i, EACH) FOR(n, 4) {
      PACK(u[i][n], scores[i][2 * step + n / 2][n % 2 * 2], scores[i][2 * step + n / 2][n % 2 * 2 + 1]);
    }
    FOR(j, COLUMNS / 2) {
      $load_values
      FOR(i, EACH) FOR(h, 2) $multiply_values
    }
  }
}
AWAIT(0);

FOR(i, EACH) FOR(h, 2) {
  const int row = top + warp_top + i * 16 + h * 8 + lane / 4;
  // A row whose greatest score is minus infinity has weights that are not numbers.
  const float fault = SHIFTED ? peaks[i][h] - peaks[i][h] : 0;
  COMBINE(parts[i][h], parts[i][h] + other)
  if (row < ROWS && lane % 4 == 0) totals[row] = parts[i][h] + fault;
  FOR(c, COLUMNS) {
    const int column = c * 8 + lane % 4 * 2;
    const float2 sum = (float2)(sums[i][c][2 * h], sums[i][c][2 * h + 1]) + fault;
    global float *to = out + (long)row * WIDTH + column;
    if (row < ROWS && column < WIDTH && WIDTH % 2 == 0) {
      *(global float2 *)to = sum;
    } else if (row < ROWS) {
      if (column < WIDTH) to[0] = sum.x;
      if (column + 1 < WIDTH) to[1] = sum.y;
    }
  }
}]]

--- One of the three operands, in global memory and in local.
---@class luacl.AttentionFactor: luacl.Factor
---@field name string
---@field depth integer
---@field slab luacl.Slab
---@field base string the slab's offset

--- The lines and terms in the slabs of the queries, the keys and the values.
---@param sizes luacl.AttentionSizes
---@param rows integer
---@return integer[][]
local function slab_sizes(sizes, rows)
  local depth, width = ceil(sizes.depth / 16) * 16, ceil(sizes.width / 16) * 16
  return { { rows, depth }, { SPAN, depth }, { width, SPAN } }
end

--- The operands as factors.
---@param sizes luacl.AttentionSizes
---@param rows integer
---@param operands luacl.AttentionOperand[]
---@return luacl.AttentionFactor[]
---@return integer bytes of local memory
local function factors_of(sizes, rows, operands)
  local query, key, value, bytes = operands[1], operands[2], operands[3], 0
  ---@type table[]
  local factors = {
    { lines = sizes.rows, depth = sizes.depth, line_stride = query.line, depth_stride = query.step },
    { lines = sizes.length, depth = sizes.depth, line_stride = key.line, depth_stride = key.step },
    { lines = sizes.width, depth = sizes.length, line_stride = value.step, depth_stride = value.line },
  }
  for i, size in ipairs(slab_sizes(sizes, rows)) do
    local factor, ref = factors[i], operands[i].ref
    factor.name, factor.offset, factor.base = operands[i].name, ref.offset, ("%d"):format(bytes)
    factor.batch_strides = { check.unpack(ref.strides, 1, #ref.strides - 2) }
    factor.slab = Slab.new(HALF, size[1], size[2], Slab.layout(factor, factor.depth, HALF))
    bytes = bytes + factor.slab.bytes
  end
  return factors, bytes
end

--- Starts to copy a factor's slab, from a line and a term on.
---@param factor luacl.AttentionFactor
---@param line string
---@param term string
---@return string
local function fetch_from(factor, line, term)
  local line_stride, term_stride = ("%dL"):format(factor.line_stride), ("%dL"):format(factor.depth_stride)
  return fetch(factor.slab, {
    port = ports.of_memory(factor.name, HALF, Slab.lanes(HALF)),
    first = ("(%s) * %s + (%s) * %s"):format(line, line_stride, term, term_stride),
    line_stride = line_stride,
    term_stride = term_stride,
    lines = ("%d - (%s)"):format(factor.lines, line),
    terms = ("%d - (%s)"):format(factor.depth, term),
    into = factor.base,
    group = 32 * WARPS,
  })
end

---@type luacl.AttentionBody
return {
  tile = function(sizes, target)
    -- Two fragments of rows for each warp halve the loads of keys and values, if registers and groups
    -- suffice.
    local fills = sizes.matrices * ceil(sizes.rows / (32 * WARPS)) >= 2 * target.compute_units
    local each = fills and math.max(sizes.depth, sizes.width) <= 128 and 2 or 1
    local rows, bytes = 16 * each * WARPS, 0
    for _, size in ipairs(slab_sizes(sizes, rows)) do
      bytes = bytes
        + math.max(Slab.size(HALF, size[1], size[2], true), Slab.size(HALF, size[1], size[2], false))
    end
    return tensor_plan.has_mma(target, bytes) and { rows = rows, group = 32 * WARPS, each = each } or nil
  end,

  render = function(sizes, tile, operands, hook)
    local target, factors, bytes = hook.module.printer.target, factors_of(sizes, tile.rows, operands)
    local query, key, value = factors[1], factors[2], factors[3]
    local function load_right(factor)
      local place =
        { into = "v", base = factor.base, corner = "0", line = "j * 16", step = "step", is_right = true }
      return mma.load(factor.slab, target, place)
    end
    local function multiply(sums)
      return mma.multiply(
        HALF,
        target,
        { sums = sums .. "[i][2 * j + h]", left = "u[i]", right = "v", half = "h" }
      )
    end
    local queries = { into = "u[i]", base = query.base, corner = "warp_top", line = "i * 16", step = "step" }
    -- Scores go to base 2 in the step that shifts them, unless they may be so large that it would overflow.
    local is_bounded = hook.nest.result.dtype == HALF
    return template(BODY, {
      before = is_bounded and "M_LOG2E_F" or "1.0f",
      after = is_bounded and "1.0f" or "M_LOG2E_F",
      each = tile.each,
      span = SPAN,
      prelude = template(Slab.PRELUDE, { pool = bytes, swizzle = mma.swizzle }),
      fetch_queries = fetch_from(query, "top", "0"),
      fetch_first_keys = fetch_from(key, "0", "0"),
      fetch_next_keys = fetch_from(key, "first + SPAN", "0"),
      fetch_values = fetch_from(value, "0", "first"),
      load_queries = mma.load(query.slab, target, queries),
      load_keys = load_right(key),
      load_values = load_right(value),
      multiply_keys = multiply "scores",
      multiply_values = multiply "sums",
      score = hook:call {
        axis = 2,
        place = { "matrix", "row", "column" },
        value = "scores[i][j][2 * h + n]",
      },
    })
  end,
}
