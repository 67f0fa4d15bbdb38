-- The one kernel that the specs of teams share, and its result in plain Lua. Children load this too.
local cl = require "luacl"

local support = {}

--- It adds to `sums`, so a unit that is done twice, or from damaged input, shows.
support.SOURCE = [[
  kernel void add(global int *sums, global const int *pairs, constant int *table, uint first, uint count,
                  int turns) {
    size_t i = get_global_id(0);
    uint x = i + 1;
    for (int turn = 0; turn < turns; turn++) x ^= x << 13, x ^= x >> 17, x ^= x << 5;
    int whole = get_global_size(0) == count && get_global_offset(0) == 0 && x != 0;
    sums[i] += whole * (pairs[2 * i] * pairs[2 * i + 1] + table[(first + i) % 3] + first + i);
  }]]

--- Two devices, or nil. `cl.devices()` has two with POCL_DEVICES="pthread basic".
function support.pair()
  local ok, parts = pcall(cl.device().partition, cl.device(), { equally = 1 })
  local devices = ok and parts[2] and parts or cl.devices()
  return devices[2] and { devices[1], devices[2] } or nil
end

--- Makes the Hosts for `count` units. Gives a function that calls a kernel with them, one that counts
--- the units that have had `times` results added, and the sums.
function support.problem(count)
  local sums, twos, table =
    cl.host("int", count):fill(7), cl.host("int", 2 * count), cl.host("int", { 5, 50, 500 })
  for i = 1, 2 * count do
    twos[i] = i % 101
  end
  local function call(kernel, range, turns)
    kernel(
      range or count,
      cl.share(sums),
      cl.share(twos, 2),
      table,
      cl.share_offset,
      cl.share_count,
      turns or 0
    )
  end
  local function right(times)
    local found = 0
    for i = 1, count do
      local result = (2 * i - 1) % 101 * (2 * i % 101) + 5 * 10 ^ ((i - 1) % 3) + i - 1
      found = found + (sums[i] == 7 + times * result and 1 or 0)
    end
    return found
  end
  return call, right, sums
end

return support
