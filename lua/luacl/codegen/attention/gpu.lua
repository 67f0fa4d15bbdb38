--- A GPU's attention. A group keeps a block of queries in local memory, and the keys and values pass through
--- it a span at a time. Each work-item has a patch of the scores, and one of the result, in registers.

local merge = require "luacl.base.merge"
local template = require "luacl.base.template"

--- The work-items across and down a group, and the rows and keys that each has.
---@alias luacl.AttentionTile { across: integer, down: integer, each: integer, keys: integer }

local ceil, max = math.ceil, math.max

local BODY = [[
enum { ACROSS = $across, DOWN = $down, EACH = $each, KEYS = $keys };
enum { SPAN = ACROSS * KEYS, GROUP = ACROSS * DOWN };
enum { TERMS = (DEPTH + 3) / 4, COLUMNS = (WIDTH + 4 * ACROSS - 1) / (4 * ACROSS) };
// Lines are an odd number of vectors apart, which spreads them over the banks.
local float4 queries[BLOCK][TERMS | 1], slab[SPAN][$slab];
local float4 weights[BLOCK][SPAN / 4 | 1], shares[BLOCK][ACROSS / 4];
// Neighbours go in zigzag order, and so share most of what they read.
const int item = get_local_id(0), x = item / 2 % ACROSS, y = item % 2 + item / (2 * ACROSS) * 2;
float4 sums[EACH][COLUMNS];
float peaks[EACH], parts[EACH];
$EACH {
  peaks[i] = -INFINITY, parts[i] = 0;
  $COLUMNS sums[i][c] = 0;
}
$fetch_queries

for (int first = 0; first < LENGTH; first += SPAN) {
  $fetch_keys
  barrier(CLK_LOCAL_MEM_FENCE);
  float scores[EACH][KEYS];
  $EACH $KEYS scores[i][j] = 0;
  #pragma unroll 4
  for (int k = 0; k < TERMS; k++) {
    float4 keys[KEYS];
    $KEYS keys[j] = slab[x + j * ACROSS][k];
    $EACH {
      const float4 q = queries[y + i * DOWN][k];
      $KEYS scores[i][j] += q.x * keys[j].x;
      $KEYS scores[i][j] += q.y * keys[j].y;
      $KEYS scores[i][j] += q.z * keys[j].z;
      $KEYS scores[i][j] += q.w * keys[j].w;
    }
  }
  $EACH {
    const int row = min(top + y + i * DOWN, ROWS - 1);
    float peak = peaks[i];
    $KEYS {
      const int at = first + x + j * ACROSS, column = min(at, LENGTH - 1);
      const float score = $score;
      scores[i][j] = LENGTH % SPAN == 0 || at < LENGTH ? score : SHIFTED ? -INFINITY : 0;
      peak = fmax(peak, scores[i][j]);
    }
    if (SHIFTED) ((local float *)shares[y + i * DOWN])[x] = peak;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  $fetch_values
  $EACH {
    if (SHIFTED) {
      float4 four = shares[y + i * DOWN][0];
      $FOURS four = fmax(four, shares[y + i * DOWN][n]);
      const float peak = fmax(fmax(four.x, four.y), fmax(four.z, four.w));
      const float shift = peak == -INFINITY ? 0 : peak, scale = exp(peaks[i] - shift);
      peaks[i] = peak, parts[i] *= scale;
      $COLUMNS sums[i][c] *= scale;
      $KEYS scores[i][j] = exp(scores[i][j] - shift);
    }
    $KEYS parts[i] += ((local float *)weights[y + i * DOWN])[x + j * ACROSS] = scores[i][j];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  #pragma unroll 4
  for (int k = 0; k < SPAN / 4; k++) {
    float4 values[4][COLUMNS];
    _Pragma("unroll") for (int n = 0; n < 4; n++) $COLUMNS values[n][c] = slab[4 * k + n][x + c * ACROSS];
    $EACH {
      const float4 w = weights[y + i * DOWN][k];
      $COLUMNS sums[i][c] += w.x * values[0][c];
      $COLUMNS sums[i][c] += w.y * values[1][c];
      $COLUMNS sums[i][c] += w.z * values[2][c];
      $COLUMNS sums[i][c] += w.w * values[3][c];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

$EACH ((local float *)shares[y + i * DOWN])[x] = parts[i];
barrier(CLK_LOCAL_MEM_FENCE);
$EACH {
  const int row = top + y + i * DOWN;
  // A row whose greatest score is minus infinity has weights that are not numbers.
  const float fault = SHIFTED ? peaks[i] - peaks[i] : 0;
  float4 four = shares[y + i * DOWN][0];
  $FOURS four += shares[y + i * DOWN][n];
  if (row < ROWS && x == 0) totals[row] = four.x + four.y + four.z + four.w + fault;
  $COLUMNS {
    const int column = 4 * (x + c * ACROSS);
    const float4 sum = sums[i][c] + fault;
    global float *to = out + (long)row * WIDTH + column;
    if (row < ROWS && column < WIDTH && WIDTH % 4 == 0) {
      *(global float4 *)to = sum;
    } else if (row < ROWS) {
      if (column < WIDTH) to[0] = sum.x;
      if (column + 1 < WIDTH) to[1] = sum.y;
      if (column + 2 < WIDTH) to[2] = sum.z;
      if (column + 3 < WIDTH) to[3] = sum.w;
    }
  }
}]]

--- Copies lines to local memory, with zeros beyond the matrix.
local FETCH = [[
_Pragma("unroll") for (int n = 0; n < ($lines * $vectors + GROUP - 1) / GROUP; n++) {
  const int slot = item + n * GROUP, line = slot / ($vectors), k = slot % ($vectors) * 4;
  if ($lines * $vectors % GROUP == 0 || line < $lines) {
    global const float *from = $name + ($first + line) * $line + k * $step;
    $into[line][k / 4] = ($count % $lines == 0 || $first + line < $count) && k < $terms ? $load : (float4)0;
  }
}]]

local LOAD_SCALARS = [[
(float4)(from[0], k + 1 < $terms ? from[$step] : 0, k + 2 < $terms ? from[2 * $step] : 0,
  k + 3 < $terms ? from[3 * $step] : 0)]]

local UNROLLED = '_Pragma("unroll") for (int %s = %d; %s < %s; %s++)'

---@param counter string
---@param first integer
---@param limit string
---@return string
local function unrolled(counter, first, limit)
  return UNROLLED:format(counter, first, counter, limit, counter)
end

---@param operand luacl.AttentionOperand
---@param terms integer along a line
---@param holes table<string, any>
---@return string
local function fetch(operand, terms, holes)
  local ref = operand.ref
  local is_aligned = operand.step == 1 and operand.line % 4 == 0 and terms % 4 == 0 and ref.offset % 4 == 0
  for axis = 1, #ref.shape - 2 do
    is_aligned = is_aligned and ref.strides[axis] % 4 == 0
  end
  holes.terms, holes.line, holes.step = terms, ("%dL"):format(operand.line), ("%dL"):format(operand.step)
  holes.load = is_aligned and "*(global const float4 *)from" or template(LOAD_SCALARS, holes)
  return template(FETCH, holes)
end

--- The vectors in a line of keys or of values.
---@param sizes luacl.AttentionSizes
---@param tile luacl.AttentionTile
---@return integer
local function slab_line(sizes, tile)
  local vectors = max(ceil(sizes.depth / 4), ceil(sizes.width / 4 / tile.across) * tile.across)
  return vectors + 1 - vectors % 2
end

---@type luacl.AttentionBody
return {
  tile = function(sizes, target)
    for _, tile in ipairs(target.fused.attention_tiles) do
      local rows, span, columns =
        tile.down * tile.each, tile.across * tile.keys, ceil(sizes.width / 4 / tile.across)
      local vectors = rows * (ceil(sizes.depth / 4) + span / 4 + tile.across / 4 + 2)
        + span * slab_line(sizes, tile)
      local floats = tile.each * (4 * columns + tile.keys + 2) + 16 * columns
      local fits = 16 * vectors <= target.local_memory
        and 6 * floats <= target.private_bytes
        and tile.across * tile.down <= target.group
      if fits and (sizes.width > 2 * tile.across or tile.across <= 8) then
        return merge({ rows = rows, group = tile.across * tile.down }, tile)
      end
    end
    return nil
  end,

  render = function(sizes, tile, operands, hook)
    local function fetch_span(name, operand, terms, vectors)
      local holes =
        { name = name, into = "slab", lines = "SPAN", first = "first", count = "LENGTH", vectors = vectors }
      return fetch(operand, terms, holes)
    end
    local queries =
      { name = "query", into = "queries", lines = "BLOCK", first = "top", count = "ROWS", vectors = "TERMS" }
    return template(BODY, {
      across = tile.across,
      down = tile.down,
      each = tile.each,
      keys = tile.keys,
      slab = slab_line(sizes, tile),
      EACH = unrolled("i", 0, "EACH"),
      KEYS = unrolled("j", 0, "KEYS"),
      COLUMNS = unrolled("c", 0, "COLUMNS"),
      FOURS = unrolled("n", 1, "ACROSS / 4"),
      fetch_queries = fetch(operands[1], sizes.depth, queries),
      fetch_keys = fetch_span("key", operands[2], sizes.depth, "TERMS"),
      fetch_values = fetch_span("value", operands[3], sizes.width, "COLUMNS * ACROSS"),
      score = hook:call { axis = 2, place = { "matrix", "row", "column" }, value = "scores[i][j]" },
    })
  end,
}
