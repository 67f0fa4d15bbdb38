--- Kernels for products with few columns, whose time is that of reading the left factor once.
--- A block that hangs over the edge reads the last line again, and does not store what comes of it.

local template = require "luacl.base.template"

local skinny = {}

--- How many terms of each column a GPU reads at once.
skinny.AHEAD = 8

local DOTS = [[
  enum { HEIGHT = $height, WIDTH = $width };
  global const $a_type *x[HEIGHT];
  global const $b_type *y[WIDTH];
  UNROLLED for (int i = 0; i < HEIGHT; i++) x[i] = a + (top + i < a_lines ? top + i : top) * a_line;
  UNROLLED for (int j = 0; j < WIDTH; j++) y[j] = b + (left + j < b_lines ? left + j : left) * b_line;
  $sum sums[HEIGHT][WIDTH];
  UNROLLED for (int i = 0; i < HEIGHT; i++) UNROLLED for (int j = 0; j < WIDTH; j++) sums[i][j] = 0;

  const long whole = end - (end - begin) % LANES;
  $unroll
  for (long k = begin + member * LANES; k < whole; k += TEAM * LANES) {
    V u[HEIGHT];
    UNROLLED for (int i = 0; i < HEIGHT; i++) u[i] = $u;
    UNROLLED for (int j = 0; j < WIDTH; j++) {
      const V v = $v;
      UNROLLED for (int i = 0; i < HEIGHT; i++) sums[i][j] = sums[i][j] + $products;
    }
  }
  T totals[HEIGHT][WIDTH];
  UNROLLED for (int i = 0; i < HEIGHT; i++) UNROLLED for (int j = 0; j < WIDTH; j++) {
    const $sum sum = sums[i][j];
    totals[i][j] = $total;
  }
  for (long k = whole + member; k < end; k += TEAM) {
    UNROLLED for (int i = 0; i < HEIGHT; i++) UNROLLED for (int j = 0; j < WIDTH; j++) {
      totals[i][j] += $x * $y;
    }
  }
$finish]]

local STORE_TOTALS = [[
  UNROLLED for (int i = 0; i < HEIGHT; i++) UNROLLED for (int j = 0; j < WIDTH; j++) {
    if (live && top + i < a_lines && left + j < b_lines) {
      out[(top + i) * a_out + (left + j) * b_out] = totals[i][j];
    }
  }]]

local REDUCE_TEAM = [[
  enum { CELLS = HEIGHT * WIDTH, RUN = TEAM < 16 ? TEAM : 16 };
  local T shared[CELLS][$group + 1];
  const int self = get_local_id(0), leader = self - member;
  UNROLLED for (int cell = 0; cell < CELLS; cell++) shared[cell][self] = totals[cell / WIDTH][cell % WIDTH];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int task = member; TEAM > RUN && task < CELLS * RUN; task += TEAM) {
    local T *own = shared[task / RUN] + leader + task % RUN;
    T total = 0;
    for (int other = 0; other < TEAM; other += RUN) total += own[other];
    *own = total;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int cell = member; cell < CELLS; cell += TEAM) {
    const long row = top + cell / WIDTH, column = left + cell % WIDTH;
    T total = 0;
    for (int other = 0; other < RUN; other++) total += shared[cell][leader + other];
    if (live && row < a_lines && column < b_lines) out[row * a_out + column * b_out] = total;
  }]]

local EACH_ROW_BLOCK = [[
  const long block_top = top, bottom = top + height < a_lines ? top + height : a_lines;
  for (long top = block_top; top < bottom; top += $height) {
$body
  }]]

--- `term` for each lane, added up.
---@param term string
---@param lanes integer
---@return string
local function sum_lanes(term, lanes)
  local terms = {}
  for lane = 1, lanes do
    terms[lane] = template(term, { lane = lanes > 1 and (".s%x"):format(lane - 1) or "" })
  end
  return table.concat(terms, " + ")
end

--- A team goes along a few rows. A GPU, whose vectors are only for loading, keeps its sums as scalars.
--- A CPU goes on to further rows, since short ones are less work than finding a unit.
---@param spec luacl.MatmulSpec
---@param ports luacl.MatmulPorts
---@return string
function skinny.dots(spec, ports)
  local scalar_sums, x, y = spec.aligned, ports.a.through "x[i]", ports.b.through "y[j]"
  local body = template(DOTS, {
    a_type = x.dtype.stored,
    b_type = y.dtype.stored,
    u = x.load(spec.lanes > 1 and "k" or "k * a_step"),
    v = y.load(spec.lanes > 1 and "k" or "k * b_step"),
    x = x.get "k",
    y = y.get "k",
    height = spec.height,
    width = spec.width,
    sum = scalar_sums and "T" or "V",
    unroll = scalar_sums and ("#pragma unroll %d"):format(spec.lanes > 1 and 2 or 4) or "",
    products = scalar_sums and sum_lanes("u[i]$lane * v$lane", spec.lanes) or "u[i] * v",
    total = scalar_sums and "sum" or sum_lanes("sum$lane", spec.lanes),
    finish = spec.team > 1 and template(REDUCE_TEAM, { group = spec.group }) or STORE_TOTALS,
  })
  return scalar_sums and body or template(EACH_ROW_BLOCK, { height = spec.height, body = body })
end

local COLUMNS = [[
  enum { WIDTH = $width };
  global const $b_type *y[WIDTH];
  V sums[WIDTH];
  UNROLLED for (int j = 0; j < WIDTH; j++) {
    y[j] = b + (left + j < b_lines ? left + j : left) * b_line;
    sums[j] = 0;
  }
  a += top * a_line;
  // The parts take turns, so that neighbours read side by side even when the columns are short.
  long k = part;
  for (; k + ($ahead - 1) * parts < depth; k += $ahead * parts) {
    V u[$ahead];
    UNROLLED for (int n = 0; n < $ahead; n++) u[n] = $u_ahead;
    UNROLLED for (int n = 0; n < $ahead; n++) UNROLLED for (int j = 0; j < WIDTH; j++) {
      sums[j] += u[n] * $y_ahead;
    }
  }
  for (; k < depth; k += parts) {
    const V u = $u;
    UNROLLED for (int j = 0; j < WIDTH; j++) sums[j] += u * $y;
  }
  UNROLLED for (int j = 0; j < WIDTH; j++) {
    T cells[LANES];
    STORE(sums[j], cells);
    UNROLLED for (int i = 0; i < LANES; i++) {
      if (live && left + j < b_lines) out[(top + i) * a_out + (left + j) * b_out] = cells[i];
    }
  }]]

--- On a GPU, each work-item takes one vector of every column.
---@param spec luacl.MatmulSpec
---@param ports luacl.MatmulPorts
---@return string
function skinny.columns(spec, ports)
  local y = ports.b.through "y[j]"
  return template(COLUMNS, {
    width = spec.width,
    ahead = skinny.AHEAD,
    b_type = y.dtype.stored,
    u_ahead = ports.a.load "(k + n * parts) * a_step",
    y_ahead = y.get "(k + n * parts) * b_step",
    u = ports.a.load "k * a_step",
    y = y.get "k * b_step",
  })
end

local SWEEPS = [[
  enum { HEIGHT = $height, WIDTH = $width, AHEAD = 4 };
  // The last vector is moved back to end with the column, which is never shorter than one.
  const int count = a_lines - top < HEIGHT ? a_lines - top : HEIGHT, vectors = (count + LANES - 1) / LANES;
  const int last = count - LANES;
  V sums[HEIGHT / LANES][WIDTH];
  global const $b_type *y[WIDTH];
  UNROLLED for (int j = 0; j < WIDTH; j++) {
    y[j] = b + (left + j < b_lines ? left + j : left) * b_line;
    for (int i = 0; i < vectors; i++) sums[i][j] = 0;
  }
#define SWEEP(terms) { \
    T scales[terms][WIDTH]; \
    UNROLLED for (int n = 0; n < terms; n++) UNROLLED for (int j = 0; j < WIDTH; j++) { \
      scales[n][j] = $y; \
    } \
    for (int i = 0; i < vectors; i++) { \
      global const $a_type *from = a + k * a_step + top + (i * LANES < last ? i * LANES : last); \
      V u[terms]; \
      UNROLLED for (int n = 0; n < terms; n++) u[n] = $u; \
      UNROLLED for (int j = 0; j < WIDTH; j++) { \
        V sum = sums[i][j]; \
        UNROLLED for (int n = 0; n < terms; n++) sum += u[n] * scales[n][j]; \
        sums[i][j] = sum; \
      } \
    } \
  }
  long k = begin;
  for (; k + AHEAD <= end; k += AHEAD) SWEEP(AHEAD)
  for (; k < end; k++) SWEEP(1)

  for (int j = 0; j < WIDTH && left + j < b_lines; j++) {
    for (int i = 0; i < vectors; i++) {
      const int start = i * LANES < last ? i * LANES : last;
      T cells[LANES];
      STORE(sums[i][j], cells);
      for (int n = i * LANES - start; n < LANES; n++) {
        out[(top + start + n) * a_out + (left + j) * b_out] = cells[n];
      }
    }
  }]]

--- On a CPU, a work-item sweeps down long stretches of a few columns at once, with its sums in the cache.
---@param spec luacl.MatmulSpec
---@param ports luacl.MatmulPorts
---@return string
function skinny.sweeps(spec, ports)
  return template(SWEEPS, {
    height = spec.height,
    width = spec.width,
    a_type = ports.a.dtype.stored,
    b_type = ports.b.dtype.stored,
    u = ports.a.through("from").load "n * a_step",
    y = ports.b.through("y[j]").get "(k + n) * b_step",
  })
end

return skinny
