--- A CPU's attention. A work-item has one row in each lane of its vectors, so that no sum or maximum crosses
--- lanes.

local template = require "luacl.base.template"

local BODY = [[
enum { SPAN = 96, AT_ONCE = $at_once, PADDED = (WIDTH + AT_ONCE - 1) / AT_ONCE * AT_ONCE };
// The last block is moved back to end with the matrix.
const int start = min(top, ROWS - BLOCK);
float16 queries[DEPTH], sums[PADDED], weights[SPAN], peak = -INFINITY, total = 0;
for (int k = 0; k < DEPTH; k++) {
  float *lanes = (float *)(queries + k);
  for (int i = 0; i < BLOCK; i++) lanes[i] = query[(start + i) * $query_line + k * $query_step];
}
for (int c = 0; c < PADDED; c++) sums[c] = 0;

for (int first = 0; first < LENGTH; first += SPAN) {
  const int count = min((int)SPAN, LENGTH - first);
  float16 higher = peak;
  for (int j = 0; j < count; j += AT_ONCE) {
    float16 dots[AT_ONCE];
    global const float *keys[AT_ONCE];
    #pragma unroll
    for (int n = 0; n < AT_ONCE; n++) dots[n] = 0, keys[n] = key + min(first + j + n, LENGTH - 1) * $key_line;
    #pragma unroll 2
    for (int k = 0; k < DEPTH; k++) {
      #pragma unroll
      for (int n = 0; n < AT_ONCE; n++) dots[n] += queries[k] * keys[n][k * $key_step];
    }
    #pragma unroll
    for (int n = 0; n < AT_ONCE; n++) weights[j + n] = dots[n];
  }
  for (int j = 0; j < count; j++) {
    weights[j] = $score;
    higher = weights[j] > higher ? weights[j] : higher;
  }
  const float16 shift = higher == -INFINITY ? 0 : higher, scale = SHIFTED ? exp(peak - shift) : 1;
  float16 part = 0;
  for (int j = 0; j < count; j++) part += weights[j] = SHIFTED ? exp(weights[j] - shift) : weights[j];
  peak = higher, total = total * scale + part;

  for (int c = 0; c < WIDTH; c += AT_ONCE) {
    float16 parts[AT_ONCE];
    global const float *values[AT_ONCE];
    #pragma unroll
    for (int n = 0; n < AT_ONCE; n++) {
      parts[n] = 0, values[n] = value + first * $value_line + min(c + n, WIDTH - 1) * $value_step;
    }
    #pragma unroll 2
    for (int j = 0; j < count; j++) {
      #pragma unroll
      for (int n = 0; n < AT_ONCE; n++) parts[n] += weights[j] * values[n][j * $value_line];
    }
    #pragma unroll
    for (int n = 0; n < AT_ONCE; n++) sums[c + n] = sums[c + n] * scale + parts[n];
  }
}

// A row whose greatest score is minus infinity has weights that are not numbers.
const float16 fault = SHIFTED ? peak - peak : 0;
total += fault;
for (int i = top - start; i < BLOCK; i++) {
  totals[start + i] = ((float *)&total)[i];
  global float *to = out + (long)(start + i) * WIDTH;
  for (int c = 0; c < WIDTH; c++) to[c] = ((float *)(sums + c))[i] + ((float *)&fault)[i];
}]]

---@type luacl.AttentionBody
return {
  tile = function(_, target)
    return { rows = 16, group = 1, at_once = target.register_bytes == 64 and 8 or 6 }
  end,

  render = function(_, tile, operands, hook)
    local holes = {
      at_once = tile.at_once,
      score = hook:call {
        lanes = 16,
        axis = 2,
        place = { "matrix", "start", "first + j" },
        value = "weights[j]",
      },
    }
    for i, name in ipairs { "query", "key", "value" } do
      holes[name .. "_line"], holes[name .. "_step"] =
        ("%dL"):format(operands[i].line), ("%dL"):format(operands[i].step)
    end
    return template(BODY, holes)
  end,
}
