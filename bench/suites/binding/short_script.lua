-- Builds COUNT kernels from one source, and launches the last.
-- usage: lua short_script.lua COUNT cache|no-cache

local cl = require "luacl"
local worker = require "bench.worker.worker"

local count, lines = tonumber(arg[1]), {}
for i = 1, count do
  lines[i] = ("kernel void k%d(global int *out) { out[get_global_id(0)] = %d; }"):format(i, i)
end

local queue, host = worker.queue(), cl.host("int", 64)
local program = queue.context:program(table.concat(lines, "\n"), { cache = arg[2] == "cache" })
local out = queue.context:buffer(host)
queue:run(program:kernel("k" .. count), #host, out)
queue:read(out, host)
assert(host[#host] == count and not program.cached)
