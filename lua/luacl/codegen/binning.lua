--- The source of the kernels that search, count and add by index. Pure.

local difference = require "luacl.codegen.difference"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

local source = {}

local KERNEL = [[
$preamble
kernel __attribute__((reqd_work_group_size($group, 1, 1)))
void run($parameters) {
$body
}]]

---@param text { parameters: string, body: string, helpers?: string }
---@param elements luacl.DType[] the types that it uses
---@param target { group: integer }
---@param holes table<string, any>
---@return string
local function kernel(text, elements, target, holes)
  holes.group = target.group
  return render.indent(template(KERNEL, {
    preamble = { render.preamble({ steps = {}, leaves = {}, constants = {} }, 1, elements), text.helpers },
    group = target.group,
    parameters = template(text.parameters, holes),
    body = template(text.body, holes),
  }))
end

---@param from luacl.DType
---@param to luacl.DType
---@param pointer string
---@param offset string
---@return string
local function load(from, to, pointer, offset)
  return render.cast(
    from,
    to,
    1,
    render.load(from, 1, { pointer = pointer, offset = offset, access = "unit" })
  )
end

--- Every search takes the same steps, without a branch, so several can wait for memory together.
local SEARCH = {
  parameters = [[global const $S *restrict sorted, long offset, long stride, $index n,
    global const $V *restrict values, long start, long count, global long *restrict out]],
  body = [[
    const long first = get_group_id(0) * (long)($group * $span) + get_local_id(0);
    const long last = min(first + $group * $span, count);
    sorted += offset, values += start;
    for (long i = first; i < last; i += $group * $ways) {
      $Y wanted[$ways];
      $index place[$ways];
      #pragma unroll
      for (int way = 0; way < $ways; way++) {
        wanted[way] = $value, place[way] = 0;
      }
      for ($index rest = n; rest > 0; rest /= 2) {
        const $index step = rest - rest / 2;
        #pragma unroll
        for (int way = 0; way < $ways; way++) {
          const $X x = $item;
          const $Y y = wanted[way];
          place[way] += step & -($index)($before);
        }
      }
      #pragma unroll
      for (int way = 0; way < $ways; way++) {
        if (i + way * $group < last) out[i + way * $group] = place[way] + 1;
      }
    }]],
}

--- Whether `x` goes before the place for `y`, with NaN last. Of a mixed pair, only one can be NaN.
local BEFORE = {
  left = { integer = "x < y", float = "!(x >= y) & (x == x)", mixed = "($difference < 0) | (y != y)" },
  right = { integer = "x <= y", float = "(x <= y) | (y != y)", mixed = "($difference <= 0) | (y != y)" },
}

---@param sorted luacl.DType
---@param values luacl.DType
---@param side "left"|"right"
---@param index "int"|"long"
---@param target luacl.Target
---@return string
function source.search(sorted, values, side, index, target)
  local common, op = difference.between(sorted, values)
  local text = { parameters = SEARCH.parameters, body = SEARCH.body }
  local x, y, before
  if op then
    x, y = op.takes[1], op.takes[2]
    before = template(BEFORE[side].mixed, { difference = op.render(1, { "x", "y" }) })
    text.helpers = op.preamble(1)[1]
  else
    ---@cast common luacl.DType
    x, y = common, common
    before = BEFORE[side][common.kind == "float" and "float" or "integer"]
  end
  return kernel(text, { sorted, values }, target, {
    S = sorted.stored,
    V = values.stored,
    X = x.computed,
    Y = y.computed,
    index = index,
    span = target.binning.search_span,
    ways = target.binning.search_ways,
    value = load(values, y, "values", ("min(i + way * %d, count - 1)"):format(target.group)),
    item = load(sorted, x, "sorted", ("(place[way] + step - 1) * (%s)stride"):format(index)),
    before = before,
  })
end

--- The edges have the last word, since the guess is rounded.
local HISTOGRAM = {
  helpers = [[
    // Not every device has 64-bit atomics, so this carries from one half to the other.
    void add_count(volatile global uint *halves, uint count) {
    #ifdef __ENDIAN_LITTLE__
      const int low = 0;
    #else
      const int low = 1;
    #endif
      if (atomic_add(halves + low, count) > ~count) atomic_inc(halves + 1 - low);
    }]],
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

local OPEN_TALLY = [[
  local $A tally[$room];
  for (int at = item; at < $used; at += $group) tally[at] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);]]

local CLOSE_COUNTS = [[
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

---@param dtype luacl.DType
---@param edge luacl.DType
---@param room integer how many bins a group counts in local memory; 0 to count in global memory
---@param bounded boolean whether it also takes the least and greatest integer to count, and rounds none
---@param target luacl.Target
---@return string
function source.histogram(dtype, edge, room, bounded, target)
  local tally = { A = "uint", room = room, used = "bins", group = target.group }
  local op = bounded and select(2, difference.between(dtype, edge)) or nil
  local helpers = op and HISTOGRAM.helpers .. "\n" .. op.preamble(1)[1] or HISTOGRAM.helpers
  local text = { parameters = HISTOGRAM.parameters, body = HISTOGRAM.body, helpers = helpers }
  return kernel(text, { dtype, edge }, target, {
    S = dtype.stored,
    T = edge.stored,
    bounds = bounded and template(", $S low, $S high", { S = dtype.stored }) or "",
    value = load(dtype, edge, "in", "i"),
    inside = bounded and template("$v >= low && $v <= high", { v = load(dtype, dtype, "in", "i") })
      or "x >= least && x <= greatest",
    below = against_edge(op, "<", "edges[bin]"),
    reaches = against_edge(op, ">=", "edges[bin + 1]"),
    open = room > 0 and template(OPEN_TALLY, tally) or "",
    close = room > 0 and template(CLOSE_COUNTS, tally) or "",
    count = room == 0 and "add_count(counts + 2 * (long)bin, 1);"
      or target.group > 1 and "atomic_inc(tally + bin);"
      or "tally[bin]++;",
  })
end

local ADD_PARAMETERS =
  [[global $A *total, long rows, long width, global const $I *restrict indices, long start,
  long n, global const $V *restrict values, long offset, long step, global int *strayed, ]]

--- Each work-item adds one chunk of the indices to that chunk's own copy, and only to the rows that it owns.
local ADD_OWNED = {
  parameters = ADD_PARAMETERS .. "long chunk, long owners",
  body = [[
    const long part = get_global_id(0) / owners, share = (rows + owners - 1) / owners;
    const ulong least = get_global_id(0) % owners * share;
    const long last = min((part + 1) * chunk, n);
    total += part * rows * width, indices += start, values += offset;
    for (long i = part * chunk; i < last; i++) {
      const ulong row = $row;
      if (row >= (ulong)rows) {
        atomic_or(strayed, 1);
      } else if (row - least >= (ulong)share) {
        continue;
      } else if (width == 1) {
        const long at = i;
        total[row] += $value;
      } else {
        for (long column = 0, at = i * width; column < width; column++, at++) {
          total[row * width + column] += $value;
        }
      }
    }]],
}

--- A work-item keeps a sum while its place stays the same, so that repeats do not all wait for one address.
local ADD_ATOMIC = {
  parameters = ADD_PARAMETERS .. "int copies",
  body = [[
    const int item = get_local_id(0);
    const long items = get_global_size(0), down = items / width, across = items % width;
    long at = get_global_id(0), i = at / width, column = at % width, place = -1;
    $A sum = 0;
    indices += start, values += offset;
    $open
    for (; i < n; at += items) {
      const ulong row = $row;
      const $A value = $value;
      if (row >= (ulong)rows) {
        atomic_or(strayed, 1);
      } else if (row * width + column == place) {
        sum += value;
      } else {
        if (place >= 0) $add
        place = row * width + column, sum = value;
      }
      i += down, column += across;
      if (column >= width) i++, column -= width;
    }
    if (place >= 0) $add
    $close]],
}

local CLOSE_SUMS = [[
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int each = item; each < rows * width; each += $group) {
    $A all = 0;
    for (int copy = 0; copy < copies; copy++) all += tally[each * copies + copy];
    if (all != 0) add_global(total + each, all);
  }]]

local ATOMIC = [[
  void add_$space(volatile $space $A *target, $A value) {
    $code
  }]]

local EXCHANGE = [[
  $U seen = 0, expected;
  do {
    expected = seen;
    seen = $exchange((volatile $space $U *)target, expected, as_$U(as_$A(expected) + value));
  } while (seen != expected);]]

local REDUCE = {
  float = [[asm volatile("red.global.add.f32 [%0], %1;" : : "l"(target), "f"(value) : "memory");]],
  double = [[asm volatile("red.global.add.f64 [%0], %1;" : : "l"(target), "d"(value) : "memory");]],
}

---@param dtype luacl.DType
---@param type string
---@param space "global"|"local"
---@param native boolean
---@return string
local function atomic_add(dtype, type, space, native)
  local family = dtype.size == 8 and "atom" or "atomic"
  local holes =
    { A = type, U = dtype.size == 8 and "ulong" or "uint", space = space, exchange = family .. "_cmpxchg" }
  holes.code = dtype.kind ~= "float" and family .. "_add(target, value);"
    or native and space == "global" and REDUCE[type]
    or template(EXCHANGE, holes)
  return template(ATOMIC, holes)
end

--- What decides the kernel of an `index_add`.
---@class luacl.Adding
---@field total luacl.DType of 4 or 8 bytes
---@field indices luacl.DType
---@field values luacl.DType
---@field room? integer how many sums a group keeps in local memory, or 0; nil to do without atomics
---@field native? boolean whether PTX can add these floats atomically

---@param adding luacl.Adding
---@param target luacl.Target
---@return string
function source.add(adding, target)
  local total, room = adding.total, adding.room
  -- Signed overflow is undefined in C.
  local type = total.kind == "int" and "u" .. total.stored or total.stored
  local holes = {
    A = type,
    I = adding.indices.stored,
    V = adding.values.stored,
    row = adding.indices.kind == "int" and "indices[i] < 0 ? indices[i] + rows : indices[i] - 1L"
      or "indices[i] - 1UL",
    value = ("(%s)%s"):format(type, load(adding.values, total, "values", "at * step")),
  }
  if not room then
    return kernel(ADD_OWNED, { total, adding.values }, { group = 1 }, holes)
  end
  local tally = { A = type, room = room, used = "rows * width * copies", group = target.group }
  holes.open = room > 0 and template(OPEN_TALLY, tally) or ""
  holes.close = room > 0 and template(CLOSE_SUMS, tally) or ""
  holes.add = room > 0 and "add_local(tally + (int)place * copies + (item & (copies - 1)), sum);"
    or "add_global(total + place, sum);"
  local helpers = {
    total.size == 8 and "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable" or "",
    atomic_add(total, type, "global", adding.native or false),
    atomic_add(total, type, "local", false),
  }
  local text =
    { parameters = ADD_ATOMIC.parameters, body = ADD_ATOMIC.body, helpers = table.concat(helpers, "\n") }
  return kernel(text, { total, adding.values }, target, holes)
end

return source
