-- Counts the bytes of a file with atomics: each group counts in its local memory, and then adds its counts
-- to the result. `a:histogram` does this for you; this shows how to write one.
-- usage: lua histogram.lua [FILE]       By default it reads itself.

local cl = require "luacl"

local count = cl.kernel [=[
  kernel void count(global uint *counts, global const uchar *bytes, ulong n) {
    local uint own[256];
    for (int bin = get_local_id(0); bin < 256; bin += get_local_size(0)) own[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (ulong i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&own[bytes[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = get_local_id(0); bin < 256; bin += get_local_size(0)) atomic_add(&counts[bin], own[bin]);
  }]=]

local file = assert(io.open(arg[1] or arg[0], "rb"))
local text = assert(file:read "*a")
file:close()

local group = math.min(256, count:work_group_info().work_group_size)
local on_device = cl.zeros(256, "uint")
count(
  { 4 * group * cl.queue().device.max_compute_units, group = group },
  on_device,
  cl.array(cl.host("uchar", text)),
  #text
)

local counts, order = on_device:totable(), {}
for bin = 1, 256 do
  order[bin] = bin
end
table.sort(order, function(a, b)
  return counts[a] > counts[b] or counts[a] == counts[b] and a < b
end)
for place = 1, 10 do
  local bin = order[place]
  local name = string.char(bin - 1):match "^[!-~]$" or ("%02X"):format(bin - 1)
  local bar = ("#"):rep(math.ceil(50 * counts[bin] / math.max(1, counts[order[1]])))
  print(("%2s %9d %s"):format(name, counts[bin], bar))
end

for i = 1, #text do
  local bin = text:byte(i) + 1
  counts[bin] = counts[bin] - 1
end
for bin = 1, 256 do
  assert(counts[bin] == 0, "a wrong count for byte " .. bin - 1)
end
print "The results are right."
