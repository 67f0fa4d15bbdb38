--- The sort's kernels for a GPU. A radix pass counts, scans and scatters, so no group waits for another.

--- A group has a work-item for each digit.
local gpu = { group = 256, scans = true }

local COMMON = [=[
#define GROUP 256
#define GROUPED kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#if PTX
#define UNROLL _Pragma("unroll")
#else
#define UNROLL
#endif

]=]

--- A merge sort in local memory. Keys stay with their work-items, which follow where each has got to.
gpu.short = COMMON
  .. [=[
#define ITEMS (SHORT / GROUP)

GROUPED void sort_short(global const word *restrict from, ulong offset, global result *restrict to,
                        ulong rows, uint length, uint batch, uint order) {
  local word merged[SHORT];
  local ushort origins[SHORT];
  uint me = get_local_id(0);
  ulong first = get_group_id(0) * (ulong)batch;
  uint size = min((ulong)batch, rows - first) * length;
  from += offset + first * length;
  to += first * length;

  word keys[ITEMS];
  uint row[ITEMS], at[ITEMS];
  UNROLL for (uint i = 0; i < ITEMS; i++) {
    uint mine = i * GROUP + me;
    keys[i] = mine < size ? ordered(from[mine], order) : 0;
    at[i] = mine % length;
    row[i] = mine - at[i];
  }
  for (uint run = 1; run < length; run *= 2) {
    UNROLL for (uint i = 0; i < ITEMS; i++) if (i * GROUP + me < size) merged[row[i] + at[i]] = keys[i];
    SYNC;
    UNROLL for (uint i = 0; i < ITEMS; i++) {
      if (i * GROUP + me >= size) continue;
      // Counts the keys of the other run that go first. Equal ones do if that run is the earlier.
      uint other = (at[i] ^ run) & -run, end = min(other + run, length), found = other;
      for (uint step = run; step; step /= 2) {
        word key = merged[row[i] + min(found + step, end) - 1];
        if (found + step <= end & (at[i] & run ? key <= keys[i] : key < keys[i])) found += step;
      }
      at[i] = (at[i] & ~run) + found - other;
    }
    SYNC;
  }
  UNROLL for (uint i = 0; i < ITEMS; i++) if (i * GROUP + me < size) origins[row[i] + at[i]] = i * GROUP + me;
  SYNC;
  UNROLL for (uint i = 0; i < ITEMS; i++) {
    uint mine = i * GROUP + me;
    if (mine < size) to[mine] = INDEXED ? origins[mine] - row[i] + 1 : from[origins[mine]];
  }
}
]=]

--- A warp is 32 neighbouring work-items. Only with PTX is anything assumed about how they run.
local WARPS = [=[
#define ITEMS (TILE / GROUP)
#define WARPS (GROUP / 32)

#if PTX
#define SYNC_WARP asm volatile("bar.warp.sync 0xffffffff;" ::: "memory")

// The lanes of the warp that hold the same digit. Eight votes are quicker than match.any.
uint find_peers(uint digit, local uint *masks) {
  uint peers = ~0u;
  UNROLL for (uint bit = 1; bit < DIGITS; bit *= 2) {
    uint alike;
    asm volatile("{ .reg .pred p; and.b32 %0, %1, %2; setp.ne.u32 p, %0, 0;"
                 "vote.sync.ballot.b32 %0, p, 0xffffffff; @!p not.b32 %0, %0; }"
                 : "=r"(alike) : "r"(digit), "r"(bit));
    peers &= alike;
  }
  return peers;
}

// The sum of `value` over the earlier work-items of the group.
place sum_before(place value, local place *sums) {
  uint me = get_local_id(0), sum = value;
  UNROLL for (uint step = 1; step < 32; step *= 2) {
    asm volatile("{ .reg .pred p; .reg .u32 r; shfl.sync.up.b32 r|p, %0, %1, 0, 0xffffffff;"
                 "@p add.u32 %0, %0, r; }" : "+r"(sum) : "r"(step));
  }
  if (me % 32 == 31) sums[me / 32] = sum;
  SYNC;
  UNROLL for (uint warp = 0; warp < WARPS - 1; warp++) sum += warp < me / 32 ? sums[warp] : 0;
  return sum - value;
}
#else
#define SYNC_WARP SYNC

uint find_peers(uint digit, local uint *masks) {
  atomic_or(masks + digit, 1u << get_local_id(0) % 32);
  SYNC_WARP;
  return masks[digit];
}

place sum_before(place value, local place *sums) {
  uint me = get_local_id(0);
  sums[me] = value;
  SYNC;
  place sum = 0;
  for (uint i = me & ~15; i < me; i++) sum += sums[i];
  SYNC;
  if (me % 16 == 15) sums[me / 16] = sum + value;
  SYNC;
  for (uint i = 0; i < me / 16; i++) sum += sums[i];
  return sum;
}
#endif

]=]

gpu.radix = COMMON
  .. WARPS
  .. [=[
// A warp takes a stretch of a tile. Each work-item has every 32nd element of that, from this one on.
#define MINE ((uint)get_local_id(0) / 32 * 32 * ITEMS + (uint)get_local_id(0) % 32)
#define EACH UNROLL for (int i = 0; i < ITEMS; i++)

// Reads a work-item's keys among the `left` from `first` on, and uses none before it has asked for all. Any
// others get the greatest digits, and so stay behind the real ones.
void load_keys(word *keys, global const word *from, ulong first, int left, uint shift, uint order) {
  if (IS_CARRIED) {
    EACH keys[i] = i * 32 < left ? carried_key(from, first + i * 32) : ~(word)0;
  } else {
    EACH keys[i] = i * 32 < left ? from[first + i * 32] : $filler;
    EACH keys[i] = first_key(keys[i], order);
  }
}

// The same with their origins, for the tile at `start` in a row.
void load_tile(word *keys, place *origins, global const word *from, global const place *origins_from,
               ulong row, place start, place end, uint shift, uint order) {
  int left = (int)min((place)TILE, end - start) - (int)MINE;
  ulong first = row + (start + MINE);
  if (IS_CARRIED) {
    EACH {
      keys[i] = ~(word)0, origins[i] = 0;
      if (i * 32 >= left) continue;
      keys[i] = carried_key(from, first + i * 32);
      origins[i] = carried_origin(from, origins_from, first + i * 32);
    }
  } else {
    load_keys(keys, from, first, left, shift, order);
    EACH origins[i] = start + MINE + i * 32;
  }
}

GROUPED void count(global const word *restrict from, ulong offset, global place *restrict counts,
                   ulong length, ulong chunk, uint chunks, uint shift, uint order) {
  local uint found[DIGITS];
  uint me = get_local_id(0), group = get_group_id(0);
  ulong start = group % chunks * chunk, first = offset + group / chunks * length + start;
  uint size = min(chunk, length - start), done = 0;
  found[me] = 0;
  SYNC;
  for (; done + TILE <= size; done += TILE) {
    word keys[ITEMS];
    load_keys(keys, from, first + done + MINE, TILE, shift, order);
    EACH atomic_inc(found + digit_of(keys[i], shift, order));
  }
  for (uint i = done + me; i < size; i += GROUP) {
    atomic_inc(found + digit_of(key_at(from, first + i, shift, order), shift, order));
  }
  SYNC;
  counts[(ulong)group * DIGITS + me] = found[me];
}

// Turns each count into the sum of those in the row's earlier chunks. Each digit has `sharers` work-items.
GROUPED void scan(global place *restrict counts, global place *restrict totals, uint chunks, uint sharers) {
  local place sums[GROUP];
  uint me = get_local_id(0), group = get_group_id(0), width = GROUP / sharers;
  uint digit = group % sharers * width + me % width, share = (chunks + sharers - 1) / sharers;
  uint first = me / width * share, end = min(first + share, chunks);
  ulong row = group / sharers;
  counts += row * chunks * DIGITS + digit;
  place sum = 0;
  for (ulong i = first; i < end; i++) sum += counts[i * DIGITS];
  sums[me] = sum;
  SYNC;
  sum = 0;
  for (uint i = me % width; i < me; i += width) sum += sums[i];
  for (ulong i = first; i < end; i += 8) {
    place found[8];
    UNROLL for (uint j = 0; j < 8; j++) found[j] = i + j < end ? counts[(i + j) * DIGITS] : 0;
    UNROLL for (uint j = 0; j < 8; j++) {
      if (i + j < end) counts[(i + j) * DIGITS] = sum;
      sum += found[j];
    }
  }
  if (me >= GROUP - width) totals[row * DIGITS + digit] = sum;
}

// Sorts each tile by its digits in local memory first, so that neighbours write to neighbouring places.
GROUPED void scatter(global const word *from, ulong offset, global word *to,
                     global const place *origins_from, global place *origins_to,
                     global const place *counts, global const place *totals,
                     ulong length, ulong chunk, uint chunks, uint shift, uint order) {
  local word staged[TILE];
  local place staged_origins[INDEXED ? TILE : 1], bases[DIGITS], sums[PTX ? WARPS : GROUP];
  local ushort tallies[WARPS][DIGITS];
  local uint masks[WARPS][PTX ? 1 : DIGITS];
  uint me = get_local_id(0), group = get_group_id(0), warp = me / 32, lane = me % 32;
  ulong row = group / chunks * length;
  place start = group % chunks * chunk, end = min(start + chunk, length);
  word keys[ITEMS];
  place origins[ITEMS];
  load_tile(keys, origins, from, origins_from, offset + row, start, end, shift, order);

  place next = sum_before(totals[(ulong)(group / chunks) * DIGITS + me], sums);
  if (chunks > 1) next += counts[(ulong)group * DIGITS + me];
  if (!PTX) for (uint w = 0; w < WARPS; w++) masks[w][me] = 0;

  for (; start < end; start += TILE) {
    uint size = min((place)TILE, end - start), ranks[ITEMS];
    UNROLL for (uint w = 0; w < WARPS; w++) tallies[w][me] = 0;
    SYNC;

    EACH {
      uint digit = digit_of(keys[i], shift, order), peers = find_peers(digit, masks[warp]);
      uint earlier = popcount(peers & ((1u << lane) - 1));
      ranks[i] = tallies[warp][digit] + earlier;
      SYNC_WARP;
      if (peers >> lane == 1) {
        tallies[warp][digit] = ranks[i] + 1;
        if (!PTX) masks[warp][digit] = 0;
      }
      SYNC_WARP;
    }
    SYNC;

    uint total = 0;
    UNROLL for (uint w = 0; w < WARPS; w++) total += tallies[w][me];
    uint first = sum_before(total, sums);
    bases[me] = next - first;
    next += total;
    UNROLL for (uint w = 0; w < WARPS; w++) {
      uint found = tallies[w][me];
      tallies[w][me] = first;
      first += found;
    }
    SYNC;

    EACH {
      uint at = tallies[warp][digit_of(keys[i], shift, order)] + ranks[i];
      staged[at] = keys[i];
      if (INDEXED) staged_origins[at] = origins[i];
    }
    // The registers are free, so the next tile can arrive while this one leaves.
    if (start + TILE < end) {
      load_tile(keys, origins, from, origins_from, offset + row, start + TILE, end, shift, order);
    }
    SYNC;

    EACH {
      uint at = i * GROUP + me;
      word key = staged[at];
      place target = bases[digit_of(key, shift, order)] + at;
      if (at < size) deliver(to, origins_to, row, target, key, INDEXED ? staged_origins[at] : 0, shift);
    }
  }
}
]=]

return gpu
