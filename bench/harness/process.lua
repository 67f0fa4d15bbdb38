-- A running worker, spoken to in the line protocol of bench/README.md.

local shell = require "bench.harness.shell"

---@class bench.Process
---@field requests file*
---@field replies file*
local Process = {}
Process.__index = Process

---@param contestant bench.Contestant
---@param device bench.Device
---@param empty_caches? boolean
---@return bench.Process
function Process.start(contestant, device, empty_caches)
  -- io.popen gives one direction only, so replies come back through a named pipe.
  local fifo = os.getenv "BENCH_SCRATCH" .. "/replies"
  assert(shell.run("mkfifo %s", fifo))
  local environment = shell.format(
    "BENCH_DEVICE=%s BENCH_DEVICE_NAME=%s BENCH_DEVICE_KIND=%s ",
    device.place,
    device.name,
    device.kind
  )
  environment = (empty_caches and shell.empty_caches() or "") .. environment
  local requests = assert(io.popen(environment .. contestant.command .. shell.format(" >%s", fifo), "w"))
  local replies = assert(io.open(fifo))
  os.remove(fifo)
  return setmetatable({ requests = requests, replies = replies }, Process)
end

---@param request string
function Process:send(request)
  self.requests:write(request, "\n")
  self.requests:flush()
end

---@return string? value
---@return string? error
function Process:receive()
  for line in self.replies:lines() do
    local status, text = line:match "^bench (%a+) ?(.*)"
    if status == "ok" then
      return text
    elseif status == "error" then
      return nil, text
    end
    io.stderr:write(line, "\n")
  end
  return nil, "the worker ended"
end

---@param request string
---@return string? value
---@return string? error
function Process:ask(request)
  self:send(request)
  return self:receive()
end

---@param processes table<any, bench.Process>
function Process.stop_all(processes)
  for _, process in pairs(processes) do
    process:send "quit"
  end
  for _, process in pairs(processes) do
    process.requests:close()
    process.replies:close()
  end
end

return Process
