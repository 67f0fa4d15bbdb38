--- How a generated kernel reports a failed check. Pure.
---
--- Each launch has a record of 32 words, which start as zeros. `src/driver/queue/fault.rs` reads it.
---
--- | Words   | Hold |
--- |---------|------|
--- | 0       | the rank of the lowest item that has failed. A lower item has a higher rank. |
--- | 1       | the count of tickets, of which an item takes one when it raises that rank |
--- | 2 to 29 | a byte each of the item, the two details and the site, below the ticket of their writer |
---
--- An item writes only if it is still the lowest once it has its ticket, so the lowest of all has the highest
--- ticket of the writers, and `atomic_max` leaves its byte in every word. Thus the record is never torn,
--- though there is no lock, on which the items of one warp could wait for ever.

local fault = {}

--- The last parameters of a kernel that has checks. `stream:run` supplies their values.
fault.PARAMETERS = { "volatile global uint *luacl_faults", "uint luacl_launch" }

--- Their names, which are also the first arguments of `luacl_fail`.
fault.ARGUMENTS = { "luacl_faults", "luacl_launch" }

--- Defines `luacl_fail`, which returns. Its `site` counts from 1, and its `item` from 0 in row-major order.
---
--- The plain load keeps a launch quick in which millions of items fail. Ranks only grow, so a stale one does
--- no harm. An unoptimised build, such as a race detector's, goes without it.
fault.PREAMBLE = [[
void luacl_fail(volatile global uint *faults, uint launch, uint site, long detail1, long detail2, long item) {
  volatile global uint *record = faults + 32 * launch;
  const uint rank = ~(uint)min((ulong)item, (ulong)0xfffffffeu);
#ifndef __NO_INLINE__
  if (record[0] >= rank) return;
#endif
  if (atomic_max(record, rank) >= rank) return;
  const uint ticket = atomic_inc(record + 1) + 1;
  if (ticket > 0xffffffu || atomic_max(record, rank) != rank) return;
  for (uint i = 0; i < 28; i++) {
    const ulong field = i < 8 ? item : i < 16 ? detail1 : i < 24 ? detail2 : (long)site;
    atomic_max(record + 2 + i, ticket << 8 | (uint)(field >> i % 8 * 8 & 0xff));
  }
}]]

return fault
