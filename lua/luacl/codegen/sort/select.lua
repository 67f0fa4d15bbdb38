--- The kernels of a radix select, which finds the elements that have given ranks in each row. Pure.
---
--- A search fixes one byte of its key in each pass, from the highest: `count` tallies that byte among the
--- keys that match so far, and `narrow` finds the one that holds the rank. Nothing is moved, so the work is
--- the same however the keys cluster, and the host need not wait to plan it.

local Kernel = require "luacl.codegen.kernel"
local keys = require "luacl.codegen.sort.keys"
local template = require "luacl.base.template"
local workgroup = require "luacl.codegen.workgroup"

local ceil = math.ceil

local generators = {}

--- How many values a digit has, and so how many counts a search.
generators.DIGITS = 256

local PREAMBLE = [[
#define GROUP $group
#define SPAN $span
#define GROUPED kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

]]

local SEARCH = [=[
#define DIGITS 256

// The bits of a key that the passes before the one at `shift` have fixed.
word known_bits(uint shift) {
  return (word)(~0ul << 8 << shift);
}

// The first of a row's searches that has come to the same keys as this one, and so counts for both.
uint leader_of(global const word *found, uint search, word known) {
  uint leader = 0;
  while (known && found[leader] != found[search]) leader++;
  return leader;
}

// The inverse of `ordered`, for one of the zeros and one of the NaNs.
word element_of(word key, uint order) {
$element
}

$tally
GROUPED void count(global const word *restrict from, ulong offset, global const word *restrict found,
                   global uint *restrict counts, uint length, uint chunk, uint chunks, uint searches,
                   uint shift, uint order) {
  local uint tallies[TALLIES];
  const ulong row = get_group_id(0) / chunks;
  const uint start = get_group_id(0) % chunks * chunk, size = min(chunk, length - start);
  const word known = known_bits(shift);
  from += offset + row * length + start, found += row * searches, counts += row * searches * DIGITS;
  for (uint search = 0; search < searches; search++) {
    if (leader_of(found, search, known) != search) continue;
    tally(from, size, known, known ? found[search] : 0, shift, order, tallies);
    for (uint digit = get_local_id(0); digit < DIGITS; digit += GROUP) {
      if (tallies[digit]) atomic_add(counts + search * DIGITS + digit, tallies[digit]);
    }
  }
}

// Leaves each rank as one among the keys that still match, and the counts as zeros. Leaders go last, as the
// others need their counts.
kernel void narrow(global word *restrict found, global uint *restrict ranks, global uint *restrict counts,
                   ulong rows, uint searches, uint shift, uint order) {
  const ulong row = get_global_id(0);
  const word known = known_bits(shift);
  if (row >= rows) return;
  found += row * searches, ranks += row * searches, counts += row * searches * DIGITS;
  for (uint search = searches; search-- > 0;) {
    const uint leader = leader_of(found, search, known), rank = ranks[search];
    global uint4 *tallies = (global uint4 *)(counts + leader * DIGITS);
    uint digit = 0, below = 0, total = 0;
#define PASS(tally) total += tally, digit += total < rank, below = total < rank ? total : below
    _Pragma("unroll 16") for (uint i = 0; i < DIGITS / 4; i++) {
      const uint4 four = tallies[i];
      PASS(four.x), PASS(four.y), PASS(four.z), PASS(four.w);
    }
    const word key = (known ? found[search] : 0) | (word)digit << shift;
    found[search] = shift ? key : element_of(key, order);
    ranks[search] = rank - below;
    for (uint i = 0; i < DIGITS / 4 && leader == search; i++) tallies[i] = 0;
  }
}
]=]

local INTEGER_ELEMENT = [[
  return ordered(key, order);]]

local FLOAT_ELEMENT = [[
  if (key == (word)~0ul) return key;
  if (order & 1) key = ~key;
  return key >= SIGN ? key - SIGN : SIGN | (SIGN - key);]]

--- Counts the digits of the keys whose `known` bits are those of `prefix`, into the first of the `tallies`.
local TALLY = {}

TALLY.gpu = [=[
#define TALLIES DIGITS
#define STEP 16
#define EACH _Pragma("unroll") for (uint j = 0; j < STEP; j++)

// A run of one digit takes one atomic, so that equal keys do not all wait for one counter.
void tally(global const word *from, uint size, word known, word prefix, uint shift, uint order,
           local uint *tallies) {
  for (uint digit = get_local_id(0); digit < DIGITS; digit += GROUP) tallies[digit] = 0;
  SYNC;
  uint last = 0, run = 0;
  for (uint i = get_local_id(0); i < size; i += STEP * GROUP) {
    word elements[STEP];
    EACH elements[j] = i + j * GROUP < size ? from[i + j * GROUP] : 0;
    EACH {
      const word key = ordered(elements[j], order);
      const uint digit = key >> shift & (DIGITS - 1);
      if ((key & known) != prefix | i + j * GROUP >= size) continue;
      if (digit != last) atomic_add(tallies + last, run), last = digit, run = 0;
      run++;
    }
  }
  if (run) atomic_add(tallies + last, run);
  SYNC;
}
]=]

TALLY.cpu = [=[
#define STEP 32
#define TABLES 4
#define TABLE (DIGITS + STEP)
#define TALLIES (TABLES * TABLE)

// There are several tables, so that a run of equal digits does not wait on one counter. Keys that do not
// match go to spare counters, which saves a branch, unless a whole step can be skipped.
void tally(global const word *from, uint size, word known, word prefix, uint shift, uint order,
           local uint *tallies) {
  for (uint i = 0; i < TALLIES; i++) tallies[i] = 0;
  ulong i = 0;
  for (; i + STEP <= size; i += STEP) {
    uint places[STEP], matches = 0;
    _Pragma("clang loop vectorize_width(16) unroll(disable)") for (uint j = 0; j < STEP; j++) {
      const word key = ordered(from[i + j], order);
      const uint is_match = (key & known) == prefix;
      places[j] = j % TABLES * TABLE + (is_match ? (uint)(key >> shift) & (DIGITS - 1) : DIGITS + j);
      matches |= is_match;
    }
    for (uint j = 0; matches && j < STEP; j += TABLES) {
      const uint a = places[j], b = places[j + 1], c = places[j + 2], d = places[j + 3];
      const uint4 sums = (uint4)(tallies[a], tallies[b], tallies[c], tallies[d]);
      tallies[a] = sums.x + 1, tallies[b] = sums.y + 1, tallies[c] = sums.z + 1, tallies[d] = sums.w + 1;
    }
  }
  for (; i < size; i++) {
    const word key = ordered(from[i], order);
    tallies[key >> shift & (DIGITS - 1)] += (key & known) == prefix;
  }
  for (uint table = 1; table < TABLES; table++) {
    for (uint digit = 0; digit < DIGITS; digit++) tallies[digit] += tallies[table * TABLE + digit];
  }
}
]=]

--- A group takes a tile of a row. A long holds two counts: below, the keys before the row's `found` one, and
--- above, those equal to it.
local COLLECT = [=[
#define TILE (GROUP * SPAN)
#define BEFORE(pair) ((uint)(pair))
#define TIED(pair) ((uint)((pair) >> 32))

long count_pair(global const word *from, ulong first, ulong end, uint step, word bound, uint order) {
  uint before = 0, tied = 0;
#if GROUP > 1
#pragma unroll 8
#endif
  for (ulong i = first; i < end; i += step) {
    const word key = ordered(from[i], order);
    before += key < bound, tied += key == bound;
  }
  return upsample((int)tied, before);
}

GROUPED void survey(global const word *restrict from, ulong offset, global const word *restrict found,
                    global long *restrict pairs, uint length, uint tiles, uint order) {
  local uint sums[2];
  const ulong row = get_group_id(0) / tiles;
  const uint item = get_local_id(0), start = get_group_id(0) % tiles * TILE;
  if (item == 0) sums[0] = sums[1] = 0;
  SYNC;
  const long pair = count_pair(from + offset + row * length, start + item, min(start + TILE, length), GROUP,
                               ordered(found[row], order), order);
  if (BEFORE(pair)) atomic_add(sums, BEFORE(pair));
  if (TIED(pair)) atomic_add(sums + 1, TIED(pair));
  SYNC;
  if (item == 0) pairs[get_group_id(0)] = upsample((int)sums[1], sums[0]);
}

// Of the tied keys, a row keeps as many as its search has left in `ranks`.
GROUPED void collect(global const word *restrict from, ulong offset, global const word *restrict found,
                     global const uint *restrict ranks, global const long *restrict ends,
                     global word *restrict values, global long *restrict indices,
                     uint length, uint tiles, uint k, uint order) {
  local long sums[2][GROUP];
  const ulong unit = get_group_id(0), row = unit / tiles;
  const uint item = get_local_id(0), ties = ranks[row];
  const long start = unit % tiles ? ends[unit - 1] : 0, own = ends[unit] - start;
  if (BEFORE(own) == 0 && (TIED(own) == 0 || TIED(start) >= ties)) return;
  const uint first = unit % tiles * TILE + item * SPAN, end = min(first + SPAN, length);
  const word bound = ordered(found[row], order);
  from += offset + row * length, values += row * k, indices += row * k;
  const long mine = count_pair(from, first, end, 1, bound, order);
  long total = mine;
  int side = 0;
$scan
  uint before = BEFORE(start + total - mine), tied = TIED(start + total - mine);
  for (uint i = first; i < end; i++) {
    const word key = ordered(from[i], order);
    if (key < bound || key == bound && tied < ties) {
      const uint place = key < bound ? before++ : k - ties + tied++;
      // The counts are garbage if the device has failed an earlier command.
      if (place < k) values[place] = from[i], indices[place] = i + 1;
    }
  }
}
]=]

---@param dtype luacl.DType
---@param target luacl.Target
---@param body string
---@param kernels table<string, luacl.Kernel>
---@return luacl.Description
local function describe(dtype, target, body, kernels)
  local source = keys.source(dtype)
    .. template(PREAMBLE, { group = target.group, span = target.sort.select_span })
  return Kernel.describe { name = "select", source = source .. body, kernels = kernels }
end

--- How many tiles a row is cut into.
---@param target luacl.Target
---@param length integer
---@return integer
function generators.tile_count(target, length)
  return ceil(length / (target.group * target.sort.select_span))
end

--- The kernels of a pass: `count` and `narrow`.
---@param spec { dtype: luacl.DType }
---@param target luacl.Target
---@return luacl.Description
function generators.search(spec, target)
  local group = target.group
  local function group_per_chunk(arguments)
    local wanted = ceil(target.compute_units * target.sort.groups_per_unit / arguments.rows)
    local tiles = ceil(generators.tile_count(target, arguments.length) / wanted)
    arguments.chunk = tiles * group * target.sort.select_span
    arguments.chunks = ceil(arguments.length / arguments.chunk)
    return arguments.rows * arguments.chunks * group
  end
  local function item_per_row(arguments)
    return arguments.rows
  end
  local body = template(SEARCH, {
    element = spec.dtype.kind == "float" and FLOAT_ELEMENT or INTEGER_ELEMENT,
    tally = TALLY[target.kind],
  })
  return describe(spec.dtype, target, body, {
    count = { group = group, geometry = group_per_chunk },
    narrow = { group = math.min(group, 32), geometry = item_per_row },
  })
end

--- The kernels that fetch the first `k` of each row once the last of them is found: `survey` counts them in
--- each tile, and `collect` takes the inclusive scan of those counts as `ends`.
---@param spec { dtype: luacl.DType }
---@param target luacl.Target
---@return luacl.Description
function generators.collect(spec, target)
  local function group_per_tile(arguments)
    return arguments.rows * arguments.tiles * target.group
  end
  local body = template(COLLECT, { scan = workgroup.scan("GROUP", "item", "total += $earlier") })
  return describe(spec.dtype, target, body, {
    survey = { group = target.group, geometry = group_per_tile },
    collect = { group = target.group, geometry = group_per_tile },
  })
end

return generators
