--- The generator of kernels that add values into the rows that indices pick. Pure.

local binning = require "luacl.codegen.binning"
local template = require "luacl.base.template"

--- How sums for one address are kept apart: by partitioning the work, or by atomics on the result or on a
--- tally for each group.
---@alias luacl.AddStrategy "partitioned"|"atomic"|"privatized"

---@class luacl.IndexAddSpec
---@field total luacl.DType of 4 or 8 bytes
---@field indices luacl.DType
---@field values luacl.DType
---@field strategy luacl.AddStrategy

local index_add = {}

local ceil = math.ceil

--- The compute capability that brought atomic sums of doubles.
local PASCAL = 60

local PARAMETERS = [[global $A *total, long rows, long width, global const $I *restrict indices, long start,
  long n, global const $V *restrict values, long offset, long step, global int *strayed, ]]

--- Each work-item adds one chunk of the indices to that chunk's own copy, and only to the rows that it owns.
local PARTITIONED = {
  parameters = PARAMETERS .. "long chunk, long owners",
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

--- A work-item keeps a sum while its index stays the same, so that repeats do not all wait for one address.
local ATOMIC = {
  parameters = PARAMETERS .. "int copies",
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

local CLOSE_TALLY = [[
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int each = item; each < rows * width; each += $group) {
    $A all = 0;
    for (int copy = 0; copy < copies; copy++) all += tally[each * copies + copy];
    if (all != 0) add_global(total + each, all);
  }]]

local ADD_FUNCTION = [[
  void add_$space(volatile $space $A *target, $A value) {
    $code
  }]]

local COMPARE_AND_SWAP = [[
  $U seen = 0, expected;
  do {
    expected = seen;
    seen = $exchange((volatile $space $U *)target, expected, as_$U(as_$A(expected) + value));
  } while (seen != expected);]]

local PTX_ADD = {
  float = [[asm volatile("red.$state.add.f32 [%0], %1;" : : "l"(target), "f"(value) : "memory");]],
  double = [[asm volatile("red.$state.add.f64 [%0], %1;" : : "l"(target), "d"(value) : "memory");]],
}

---@param dtype luacl.DType
---@param type string
---@param space "global"|"local"
---@param native boolean whether PTX can add these floats atomically
---@return string
local function atomic_add(dtype, type, space, native)
  local family = dtype.size == 8 and "atom" or "atomic"
  local holes =
    { A = type, U = dtype.size == 8 and "ulong" or "uint", space = space, exchange = family .. "_cmpxchg" }
  holes.code = dtype.kind ~= "float" and family .. "_add(target, value);"
    or native and template(PTX_ADD[type], { state = space == "local" and "shared" or space })
    or template(COMPARE_AND_SWAP, holes)
  return template(ADD_FUNCTION, holes)
end

--- How to add `n` rows of `width` into a result of `size` elements.
---@param target luacl.Target
---@param total luacl.DType
---@param size integer
---@param width integer
---@param n integer
---@return luacl.AddStrategy
---@return integer parts how many copies of the result are added into
---@return integer? chunk how many indices go to each, if it is partitioned
function index_add.plan(target, total, size, width, n)
  if target.prefers_atomics and (total.size == 4 or target.has_long_atomics) then
    return size <= binning.tally_capacity(target, total.size) and "privatized" or "atomic", 1
  end
  local chunk = ceil(math.max(target.binning.chunk, 16 * size) / width)
  return "partitioned", ceil(n / chunk), chunk
end

--- A tally holds as many copies of the result as fit.
---@param spec luacl.IndexAddSpec
---@param target luacl.Target
---@param holes table<string, any>
---@return luacl.Description
local function generate_atomic(spec, target, holes)
  local total, group, privatized = spec.total, target.group, spec.strategy == "privatized"
  local capacity = binning.tally_capacity(target, total.size)
  local tally = { A = holes.A, capacity = capacity, used = "rows * width * copies", group = group }
  local native = target.ptx and (total.size == 4 or target.compute_capability >= PASCAL)
  holes.group = group
  holes.open = privatized and template(binning.OPEN_TALLY, tally) or ""
  holes.close = privatized and template(CLOSE_TALLY, tally) or ""
  holes.add = privatized and "add_local(tally + (int)place * copies + (item & (copies - 1)), sum);"
    or "add_global(total + place, sum);"
  holes.helpers = {
    total.size == 8 and "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable" or "",
    atomic_add(total, holes.A, "global", native),
    atomic_add(total, holes.A, "local", native),
  }
  return binning.describe(ATOMIC, holes, { total, spec.values }, function(arguments)
    local copies = 1
    while 2 * copies <= group and 2 * copies * arguments.rows * arguments.width <= capacity do
      copies = 2 * copies
    end
    arguments.copies = copies
    return binning.group_count(target, arguments.n * arguments.width, 0) * group
  end)
end

--- The kernel `run`, which takes the `parts` and `chunk` of the plan, and sets `strayed` if an index is out
--- of range.
---@param spec luacl.IndexAddSpec
---@param target luacl.Target
---@return luacl.Description
function index_add.generate(spec, target)
  local total = spec.total
  -- Signed overflow is undefined in C.
  local type = total.kind == "int" and "u" .. total.stored or total.stored
  local holes = {
    A = type,
    I = spec.indices.stored,
    V = spec.values.stored,
    row = spec.indices.kind == "int" and "indices[i] < 0 ? indices[i] + rows : indices[i] - 1L"
      or "indices[i] - 1UL",
    value = ("(%s)%s"):format(type, binning.load(spec.values, total, "values", "at * step")),
  }
  if spec.strategy ~= "partitioned" then
    return generate_atomic(spec, target, holes)
  end
  holes.group = 1
  -- The rows are shared out too, where there are too few parts for the compute units.
  return binning.describe(PARTITIONED, holes, { total, spec.values }, function(arguments)
    local worthwhile = ceil(arguments.n * arguments.width / target.binning.chunk)
    arguments.owners = math.min(ceil(target.compute_units / arguments.parts), worthwhile, arguments.rows)
    return arguments.parts * arguments.owners
  end)
end

return index_add
