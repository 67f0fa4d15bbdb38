--- How radix passes read and write their keys, on any device.
---
--- A sort's keys are its elements. An argsort's first pass makes them `ordered`, and gives each an origin:
--- its index in the row. Its final pass writes only the origins.

return [[
#define DIGITS 256
#define IS_FIRST (INDEXED && (BITS == 8 || shift == 0))
#define IS_CARRIED (INDEXED && !IS_FIRST)
#define IS_FINAL (INDEXED && (BITS == 8 || shift == BITS - 8))

// A key between passes, with its origin below it if PACKED. The first pass has spent the lowest byte,
// which is dropped where that makes room.
typedef $carried carried;
#define PACKED $packed
#define ORIGIN_BITS (sizeof(place) == 4 ? 32 : 40)
#define DROPPED (PACKED ? ORIGIN_BITS - 32 : BITS - 8 * sizeof(carried))

word first_key(word bits, uint order) {
  return INDEXED ? ordered(bits, order) : bits;
}

word carried_key(global const word *from, ulong at) {
  ulong bits = ((global const carried *)from)[at];
  return (PACKED ? bits >> ORIGIN_BITS : bits) << DROPPED;
}

place carried_origin(global const word *from, global const place *origins, ulong at) {
  return PACKED ? ((global const carried *)from)[at] % (1ul << ORIGIN_BITS) : origins[at];
}

word key_at(global const word *from, ulong at, uint shift, uint order) {
  return IS_CARRIED ? carried_key(from, at) : first_key(from[at], order);
}

uint digit_of(word key, uint shift, uint order) {
  return (uint)((INDEXED ? key : ordered(key, order)) >> shift) & (DIGITS - 1);
}

void deliver(global word *to, global place *origins, ulong row, place at,
             word key, place origin, uint shift) {
  if (IS_FINAL) {
    ((global long *)to + row)[at] = (long)origin + 1;
  } else if (PACKED) {
    ((global carried *)to + row)[at] = (ulong)(key >> DROPPED) << ORIGIN_BITS | origin;
  } else {
    ((global carried *)to + row)[at] = key >> DROPPED;
    if (INDEXED) (origins + row)[at] = origin;
  }
}

]]
