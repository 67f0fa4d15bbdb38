-- Streams chunks of data through a kernel: first one step at a time, then double-buffered, so that one
-- chunk is on its way to or from the device while another is being computed.
-- usage: lua stream.lua [CHUNKS]       LUACL_DEVICE=cpu picks another device

local cl = require "luacl"

local context = cl.context()
local device = context.devices[1]

local CHUNKS = tonumber(arg[1]) or 16
local COUNT = device.type == "gpu" and 2 ^ 22 or 2 ^ 18 -- floats in a chunk
local RATE = 2.5

local grow = context
  :program([[
    // Steps the logistic map, which at this rate draws every population towards 0.6.
    kernel void grow(global float *populations, float rate, int steps, float offset) {
      size_t i = get_global_id(0);
      float start = populations[i], x = start;
      for (int step = 0; step < steps; step++) x = rate * x * (1 - x);
      populations[i] = x + start + offset;
    }]])
  :kernel()

-- A GPU copies pinned memory by itself, at full speed, while it runs kernels.
local input = cl.host("float", CHUNKS * COUNT, { pinned = context })
local output = cl.host("float", CHUNKS * COUNT, { pinned = context })
local buffers = { context:buffer(4 * COUNT), context:buffer(4 * COUNT) }

-- Commands of one queue run in turn, so each stage gets its own.
local uploads, launches, downloads = context:queue(), context:queue(), context:queue()

local function chunk(host, number)
  return host:sub((number - 1) * COUNT + 1, number * COUNT)
end

---@param steps integer
---@param offset number
local function serial(steps, offset)
  for number = 1, CHUNKS do
    launches:write(buffers[1], chunk(input, number), { async = true })
    launches:run(grow, COUNT, buffers[1], RATE, steps, offset)
    launches:read(buffers[1], chunk(output, number), { async = true })
  end
  launches:finish()
end

---@param steps integer
---@param offset number
local function double_buffered(steps, offset)
  local emptied = {} -- for each buffer, the download after which it may be filled again
  for number = 1, CHUNKS do
    local buffer = buffers[number % 2 + 1]
    local filled = uploads:write(buffer, chunk(input, number), { async = true, wait = emptied[buffer] })
    local computed = launches:run(grow, { COUNT, wait = filled }, buffer, RATE, steps, offset)
    emptied[buffer] = downloads:read(buffer, chunk(output, number), { async = true, wait = computed })
  end
  downloads:finish()
end

---Calls `visit` with indices spread over every chunk, as visiting them all would take Lua seconds.
---@param visit fun(index: integer)
local function sample(visit)
  for index = 1, #input, 1009 do
    visit(index)
  end
end

local function check(steps, offset)
  sample(function(index)
    local x = input[index]
    for _ = 1, math.min(steps, 40) do -- it has settled by then
      x = RATE * x * (1 - x)
    end
    local expected = x + input[index] + offset
    assert(math.abs(output[index] - expected) < 1e-4, "a wrong result at element " .. index)
  end)
end

local runs = 0

---The best time of three runs. Each has its own offset, so that none passes on another's results.
---@return number seconds
local function measure(stream, steps)
  local best = math.huge
  for _ = 1, 3 do
    runs = runs + 1
    local start = cl.clock()
    stream(steps, runs)
    best = math.min(best, cl.clock() - start)
  end
  check(steps, runs)
  return best
end

sample(function(index)
  input[index] = 0.1 + index % 800 / 1000
end)

-- Overlap gains most where computing takes as long as the transfers, so find that much work.
local transfers, steps = measure(serial, 0), 1
while measure(serial, steps) < 1.7 * transfers do
  steps = math.ceil(1.5 * steps)
end

local serial_seconds, overlapped_seconds = measure(serial, steps), measure(double_buffered, steps)

print(("%d chunks of %d MiB, %d steps, on %s"):format(CHUNKS, 4 * COUNT / 2 ^ 20, steps, device.name))
print(("transfers alone  %7.1f ms"):format(transfers * 1000))
print(("serial           %7.1f ms"):format(serial_seconds * 1000))
print(("double-buffered  %7.1f ms"):format(overlapped_seconds * 1000))
print(("The results are right. Gain: %.2fx"):format(serial_seconds / overlapped_seconds))
