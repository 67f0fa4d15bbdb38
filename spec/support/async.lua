-- What the specs of waits and lifetimes share. Children load it too, so it needs no part of busted.
local cl = require "luacl"

local async = {}

--- How often each way to exit is tried.
async.REPEAT = tonumber(os.getenv "LUACL_TEST_REPEAT") or 2
--- Whether the tests of memory run at full size, which takes a CPU minutes.
async.THOROUGH = async.REPEAT >= 100

async.SOURCE = [[
  kernel void add(global int *x, int n) { x[get_global_id(0)] += n; }

  // Keeps one work-item busy, then stores 42.
  kernel void spin(global int *x, uint rounds) {
    uint state = 1;
    for (uint round = 0; round < rounds; round++)
      for (int i = 0; i < 4096; i++) state = (state ^ (state >> 7)) * 2654435761u + i;
    x[1] = state;
    x[0] = 42;
  }]]

--- A new queue, with the kernels `add` and `spin` and a Buffer of the ints 1, 2, 3, 4.
function async.bench(context, options)
  context = context or cl.context()
  local program = context:program(async.SOURCE, options)
  return {
    context = context,
    queue = context:queue(),
    add = program:kernel "add",
    spin = program:kernel "spin",
    buffer = context:buffer(cl.host("int", { 1, 2, 3, 4 })),
  }
end

--- A Buffer of ints as text, such as "1 2 3 4".
function async.show(queue, buffer)
  local host = cl.host("int", buffer.size / 4)
  queue:read(buffer, host)
  return table.concat(host:totable(), " ")
end

local rounds_per_second

local function calibrate()
  local bench = async.bench()
  local function time(rounds)
    local start = cl.clock()
    bench.queue:run(bench.spin, 1, bench.buffer, rounds):wait()
    return cl.clock() - start
  end
  time(1)
  local rounds = 64
  while math.min(time(rounds), time(rounds)) < 0.02 do
    rounds = rounds * 2
  end
  return rounds / math.min(time(rounds), time(rounds), time(rounds))
end

--- The `rounds` that make `spin` take about `seconds` on the default device.
function async.rounds(seconds)
  rounds_per_second = rounds_per_second or calibrate()
  return math.ceil(seconds * rounds_per_second)
end

--- Polls until `done()`, and raises rather than hang.
function async.poll_until(done)
  local deadline = cl.clock() + 60
  while not done() do
    assert(cl.clock() < deadline, "polled for a minute in vain")
    cl.poll()
  end
end

--- A size from /proc/self/status, such as "VmRSS", in MiB.
function async.process_size(name)
  local file = assert(io.open "/proc/self/status")
  local kib = file:read("*a"):match(name .. ":%s*(%d+)")
  file:close()
  return kib and kib / 1024
end

--- Source that gives a child `async`, `show` and the fields of a bench, as locals.
async.SETUP = [[local async = require "spec.support.async"; local bench, show = async.bench(), async.show; ]]
  .. [[local context, queue, buffer = bench.context, bench.queue, bench.buffer; ]]
  .. [[local add, spin = bench.add, bench.spin; bench = nil; ]]

return async
