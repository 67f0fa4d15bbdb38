--- The CPU's kernel for large products. A work-item copies a block of the left factor, which stays in the
--- L2 cache, and strips of the right one, which stay in L1. Its sums fill the vector registers.

local template = require "luacl.base.template"

local BLOCKED = [[
  // OpenCL's own prefetch does nothing on PoCL, and compilers that go through SPIR lack Clang's.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define PREFETCH(from) __builtin_prefetch((const void *)(size_t)(from), 0, 2)
#else
#define PREFETCH(from)
#endif
  enum { HEIGHT = $height, DEPTH = $depth, ROWS = $rows, STRIP = 2 * LANES };
  local T block[HEIGHT][DEPTH];
  local V strip[DEPTH][2];
  const int rows = a_lines - top < height ? a_lines - top : height;
  const int share = DEPTH * ROWS / rows + 1;
  const long right = left + width < b_lines ? left + width : b_lines;

  for (long first = begin; first < end; first += DEPTH) {
    const int terms = end - first < DEPTH ? end - first : DEPTH;
    const long x = top * a_line + first * a_step;
    if (a_step == 1) {
      for (int i = 0; i < rows; i++) {
        int k = 0;
        for (; k + LANES <= terms; k += LANES) STORE($a_vector, block[i] + k);
        for (; k < terms; k++) block[i][k] = $a_element;
      }
    } else {
      int k = 0;
      for (; k + 8 <= terms; k += 8) for (int i = 0; i < rows; i++) {
        UNROLLED for (int n = 0; n < 8; n++) block[i][k + n] = $a_ahead;
      }
      for (; k < terms; k++) for (int i = 0; i < rows; i++) block[i][k] = $a_element;
    }
    for (int i = rows; i % ROWS != 0; i++) for (int k = 0; k < terms; k++) block[i][k] = 0;

    for (long column = left; column < right; column += STRIP) {
      const int columns = right - column < STRIP ? right - column : STRIP;
      const long y = column * b_line + first * b_step;
      if (b_line == 1 && columns == STRIP) {
        for (int k = 0; k < terms; k++) {
          strip[k][0] = $b_low;
          strip[k][1] = $b_high;
        }
      } else {
        for (int k = 0; k < terms && columns < STRIP; k++) strip[k][0] = strip[k][1] = 0;
        for (int j = 0; j < columns; j++) {
          for (int k = 0; k < terms; k++) ((local T *)strip[k])[j] = $b_element;
        }
      }

      for (int row = 0; row < rows; row += ROWS) {
        V low[ROWS], high[ROWS];
        UNROLLED for (int i = 0; i < ROWS; i++) low[i] = high[i] = 0;
        // These arrive during the sums: the result's old values, and a share of the next strip.
        UNROLLED for (int i = 0; i < ROWS; i++) {
          PREFETCH(out + (top + row + i) * b_lines + column);
          PREFETCH(out + (top + row + i) * b_lines + column + STRIP - 1);
        }
        for (int k = row / ROWS * share; b_line == 1 && k < (row / ROWS + 1) * share && k < terms; k++) {
          $prefetch
        }
        local const T *from = block[row];
        #pragma unroll 4
        for (long k = 0; k < terms; k++) {
          const V v = strip[k][0], w = strip[k][1];
          UNROLLED for (int i = 0; i < ROWS; i++) {
            const V u = from[i * DEPTH + k];
            low[i] += u * v;
            high[i] += u * w;
          }
        }
        UNROLLED for (int i = 0; i < ROWS; i++) {
          global T *to = out + (top + row + i) * b_lines + column;
          if (row + i < rows && columns == STRIP) {
            if (first > begin) low[i] += LOAD(to), high[i] += LOAD(to + LANES);
            STORE(low[i], to);
            STORE(high[i], to + LANES);
          } else if (row + i < rows) {
            T cells[STRIP];
            STORE(low[i], cells);
            STORE(high[i], cells + LANES);
            for (int j = 0; j < columns; j++) to[j] = first > begin ? to[j] + cells[j] : cells[j];
          }
        }
      }
    }
  }]]

--- The sums go to a hook once they are complete, while they are still in the cache.
local HAND_OVER = [[

  for (long row = top; row < top + rows; row++) {
    long to = row * b_lines + left;
    for (; to + LANES <= row * b_lines + right; to += LANES) $vector;
    for (; to < row * b_lines + right; to++) $element;
  }]]

---@param spec luacl.MatmulSpec
---@param ports luacl.MatmulPorts
---@return string
return function(spec, ports)
  local a, b, out = ports.a, ports.b, ports.out
  local body = template(BLOCKED, {
    height = spec.height,
    depth = spec.depth,
    rows = spec.rows,
    a_vector = a.load "x + i * a_line + k",
    a_element = a.get "x + i * a_line + k * a_step",
    a_ahead = a.get "x + i * a_line + (k + n) * a_step",
    b_low = b.load "y + k * b_step",
    b_high = b.load "y + k * b_step + LANES",
    b_element = b.get "y + j * b_line + k * b_step",
    prefetch = b.hook and "" or "PREFETCH(b + y + k * b_step + 2 * STRIP - 1);",
  })
  if not out.hook then
    return body
  end
  return body
    .. template(HAND_OVER, { vector = out.store("to", "LOAD(out + to)"), element = out.put("to", "out[to]") })
end
