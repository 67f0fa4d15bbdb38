--- The sort's kernels for a CPU: groups of one work-item, each with a long loop.

local cpu = { group = 1, scans = false }

--- An element's rank is the number of those that go before it, found for eight at once without a branch.
cpu.short = [=[
typedef $lane lane;
typedef $lanes lanes;

kernel void sort_short(global const word *restrict from, ulong offset, global result *restrict to,
                       ulong rows, uint length, uint batch, uint order) {
  ulong first = get_global_id(0) * (ulong)batch, end = min(first + batch, rows);
  lane keys[SHORT + 8], ranks[8];
  for (uint i = length; i < length + 8; i++) keys[i] = 0;
  for (ulong row = first; row < end; row++) {
    global const word *in = from + offset + row * length;
    global result *out = to + row * length;
    // Signed, as processors compare those in one step.
    for (uint i = 0; i < length; i++) keys[i] = ordered(in[i], order) ^ (BITS >= 32 ? SIGN : 0);
    for (uint start = 0; start < length; start += 8) {
      uint stop = min(start + 8, length);
      lanes mine = vload8(0, keys + start), rank = start, later = (lanes)(0, 1, 2, 3, 4, 5, 6, 7);
      for (uint i = 0; i < start; i++) rank += keys[i] > mine;
      for (uint i = start; i < stop; i++, later -= 1) {
        rank -= keys[i] < mine | (keys[i] == mine & later > 0);
      }
      for (uint i = stop; i < length; i++) rank -= keys[i] < mine;
      vstore8(rank, 0, ranks);
      for (uint i = start; i < stop; i++) out[ranks[i - start]] = INDEXED ? i + 1 : in[i];
    }
  }
}
]=]

cpu.radix = [=[
// Each step does all its loads before its stores. A processor that does not speculate past a store, as
// is usual in a virtual machine, otherwise takes one key at a time.
#define STEP 8
#define EACH _Pragma("unroll") for (uint j = 0; j < STEP; j++)

// Such a function is copied for each kind of an argsort's passes, so that its loops need not ask.
#define SPECIALIZED static inline __attribute__((always_inline))

// The processor cannot follow 256 streams of writes by itself.
#define CACHED 32768
void fetch_ahead(global word *to, global place *origins, ulong at, uint shift) {
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define FETCH(pointer) __builtin_prefetch((const void *)((size_t)(pointer) + 64), 1)
  if (IS_FINAL) {
    FETCH((global long *)to + at);
  } else {
    FETCH((global carried *)to + at);
    if (INDEXED && !PACKED) FETCH(origins + at);
  }
#endif
}

#define KEY(i) key_at(from, first + (i), shift, order)
#define ORIGIN(i) (IS_CARRIED ? carried_origin(from, origins_from, first + (i)) : (i))

// Two tables, so that a run of equal digits does not wait on one counter.
SPECIALIZED void tally_keys(global const word *from, ulong first, ulong size, uint order, place *counts,
                            uint shift) {
  place tables[2][DIGITS + 16];
  for (uint d = 0; d < DIGITS; d++) tables[0][d] = tables[1][d] = 0;
  ulong i = 0;
  for (; i + STEP <= size; i += STEP) {
    uint digits[STEP];
    EACH digits[j] = digit_of(KEY(i + j), shift, order);
    EACH tables[j % 2][digits[j]]++;
  }
  for (; i < size; i++) tables[0][digit_of(KEY(i), shift, order)]++;
  for (uint d = 0; d < DIGITS; d++) counts[d] = tables[0][d] + tables[1][d];
}

void tally(global const word *from, ulong first, ulong size, uint shift, uint order, place *counts) {
  if (IS_FIRST) tally_keys(from, first, size, order, counts, 0);
  else tally_keys(from, first, size, order, counts, shift);
}

kernel void count(global const word *from, ulong offset, global place *counts,
                  ulong length, ulong chunk, uint chunks, uint shift, uint order) {
  ulong item = get_global_id(0), start = item % chunks * chunk;
  place found[DIGITS];
  tally(from, offset + item / chunks * length + start, min(chunk, length - start), shift, order, found);
  for (uint d = 0; d < DIGITS; d++) counts[item * DIGITS + d] = found[d];
}

// Moves a row's keys from `start` up to `end`, each to the `next` place for its digit.
SPECIALIZED void move(global const word *from, global const place *origins_from, ulong first,
                      global word *to, global place *origins_to, ulong row, ulong length,
                      ulong start, ulong end, const place *totals, place *next, uint order, uint shift) {
  // Where all keys share the digit, as small numbers do their upper ones, nothing changes places.
  if (totals[digit_of(KEY(0), shift, order)] == length) {
    for (ulong i = start; i < end; i++) deliver(to, origins_to, row, i, KEY(i), ORIGIN(i), shift);
    return;
  }
  ulong i = start;
  for (; i + STEP <= end; i += STEP) {
    word keys[STEP];
    place targets[STEP], origins[STEP];
    EACH keys[j] = KEY(i + j);
    EACH origins[j] = ORIGIN(i + j);
    EACH targets[j] = next[digit_of(keys[j], shift, order)]++;
    EACH deliver(to, origins_to, row, targets[j], keys[j], origins[j], shift);
    if (length > CACHED) EACH fetch_ahead(to, origins_to, row + targets[j], shift);
  }
  for (; i < end; i++) {
    word key = KEY(i);
    deliver(to, origins_to, row, next[digit_of(key, shift, order)]++, key, ORIGIN(i), shift);
  }
}

kernel void scatter(global const word *from, ulong offset, global word *to,
                    global const place *origins_from, global place *origins_to,
                    global const place *counts, global const place *unused,
                    ulong length, ulong chunk, uint chunks, uint shift, uint order) {
  ulong item = get_global_id(0), row = item / chunks * length, first = offset + row;
  uint part = item % chunks;
  ulong start = part * chunk, end = min(start + chunk, length);

  place totals[DIGITS], next[DIGITS];
  for (uint d = 0; d < DIGITS; d++) totals[d] = next[d] = 0;
  if (chunks == 1) {
    tally(from, first, length, shift, order, totals);
  } else {
    for (uint other = 0; other < chunks; other++) {
      global const place *found = counts + (item - part + other) * DIGITS;
      for (uint d = 0; d < DIGITS; d++) totals[d] += found[d], next[d] += other < part ? found[d] : 0;
    }
  }
  place below = 0;
  for (uint d = 0; d < DIGITS; d++) next[d] += below, below += totals[d];

#define MOVE(shift) \
  move(from, origins_from, first, to, origins_to, row, length, start, end, totals, next, order, shift)
  if (IS_FIRST) MOVE(0);
  else if (IS_FINAL) MOVE(BITS - 8);
  else MOVE(shift);
}
]=]

return cpu
