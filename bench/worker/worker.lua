-- The worker's side of the protocol, for contestants written in Lua.

package.cpath = os.getenv "BENCH_MODULES" .. "/?.so;" .. package.cpath

---@class bench.Case
---@field run fun(repeats: integer): number? finishes the queue; a figure it returns replaces its time
---@field check fun(repeats: integer): boolean whether the first run gave the right result

local worker = {}

---@type { wall: (fun(): number), process: (fun(): number), thread: (fun(): number) }
worker.clocks = require "clocks"

local queue

---@return any queue on the device that every contestant uses
function worker.queue()
  if not queue then
    local cl = require "luacl"
    local p, d = assert(os.getenv "BENCH_DEVICE"):match "(%d+):(%d+)"
    local device = cl.platforms()[tonumber(p) + 1].devices[tonumber(d) + 1]
    assert(device.name == os.getenv "BENCH_DEVICE_NAME", "found another device: " .. device.name)
    queue = cl.context(device):queue()
  end
  return queue
end

---@param count integer
---@param limit integer at most 2^24, so that a float holds each
---@param scale? number
---@return number[] values whole numbers below `limit`, times `scale`
function worker.random_list(count, limit, scale)
  local values = {}
  for i = 1, count do
    values[i] = math.random(0, limit - 1) * (scale or 1)
  end
  return values
end

---@param a any[]
---@param b any[]
---@return boolean
function worker.same_list(a, b)
  for i = 1, math.max(#a, #b) do
    if a[i] ~= b[i] then
      return false
    end
  end
  return true
end

---Answers the harness until it says to quit.
---@param cases table<string, fun(size: integer): bench.Case>
function worker.serve(cases)
  local case
  local handlers = {}

  function handlers.open(name, size)
    case = assert(cases[name], "no such case")(math.floor(assert(tonumber(size))))
  end

  function handlers.run(word)
    local repeats = tonumber(word)
    collectgarbage()
    local start = worker.clocks.wall()
    local figure = case.run(repeats)
    return figure or (worker.clocks.wall() - start) / repeats
  end

  function handlers.check(repeats)
    assert(case.check(tonumber(repeats)), "wrong result")
  end

  function handlers.close()
    case = nil
    collectgarbage()
  end

  for line in io.lines() do
    local verb, first, second = line:match "^(%S+) ?(%S*) ?(%S*)"
    if verb == "quit" then
      break
    end
    local ok, value = pcall(handlers[verb], first, second)
    io.write(ok and "bench ok " or "bench error ", (tostring(value or ""):gsub("\n", " ")), "\n")
    io.flush()
  end
end

return worker
