-- What the binding costs over calling OpenCL from C.

local OPENCL_PEERS = { "C", "PyOpenCL" }

---@return bench.Row
local function launch(name, case, title)
  return {
    name = name,
    title = title,
    case = case,
    unit = "time",
    size = 64,
    repeats = { gpu = 1500, cpu = 4000 },
    peers = OPENCL_PEERS,
    targets = { { peers = { "C" }, at_most = { gpu = 1.05, cpu = 1.15 } } },
  }
end

---@return bench.Row
local function launch_and_wait(name, case, title)
  return {
    name = name,
    title = title,
    case = case,
    unit = "time",
    size = 64,
    repeats = 500,
    peers = OPENCL_PEERS,
    targets = { { peers = { "C" }, at_most = 1.15 } },
  }
end

---@return bench.Row
local function transfer(name, case, title)
  return {
    name = name,
    title = title,
    case = case,
    unit = "bandwidth",
    size = 64 * 1024 * 1024,
    repeats = { gpu = 6, cpu = 3 },
    peers = OPENCL_PEERS,
    targets = { { peers = { "C" }, at_least = 0.95 } },
  }
end

---@return bench.Row
local function conversion(name, case, title)
  return {
    name = name,
    title = title,
    case = case,
    unit = "time per element",
    size = 1000000,
    peers = { "raw API" },
    targets = { { peers = { "raw API" }, at_most = 1.5 } },
  }
end

---luacl's own layer on Lua's stack is worth keeping while mlua's userdata is over 5% slower.
---@param row bench.Row
---@return bench.Row
local function against_mlua(row)
  row.peers = { "mlua", "raw mlua" }
  row.targets = { { peers = { "mlua" }, at_least = 1.05 }, { peers = { "raw mlua" }, at_least = 1.05 } }
  return row
end

return {
  title = "The binding",
  peers = {
    { name = "C", file = "baseline.c" },
    { name = "raw API", file = "raw_api_worker.lua", native = "raw_api" },
    { name = "cache = false", file = "uncached_worker.lua" },
    { name = "mlua", file = "mlua_worker.lua", rust = "mlua_peer" },
    { name = "raw mlua", file = "raw_mlua_worker.lua", rust = "mlua_peer" },
    { name = "PyOpenCL", file = "pyopencl_worker.py", module = "pyopencl", install = "pyopencl" },
  },
  rows = {
    launch("launch", "launch", "launch with 4 arguments that all change, no event"),
    launch("launch-same", "launch_same", "launch with 4 unchanged arguments, no event"),
    launch("launch-group", "launch_group", "as launch, and naming the group"),
    launch("launch-event", "launch_event", "launch with 4 arguments that all change, and an event"),
    launch_and_wait("wait-event", "wait_event", "launch, then wait for its event"),
    launch_and_wait("wait-finish", "wait_finish", "launch with no event, then finish the queue"),
    {
      name = "idle",
      title = "share of a core used by a 2 s wait (the process on a GPU, the waiting thread on a CPU)",
      -- A CPU device computes in the process's own threads.
      case = { gpu = "idle_process", cpu = "idle_thread" },
      unit = "share",
      size = 2000,
      first_run = true,
      processes = 1,
      peers = { "C" },
      targets = { { at_most = 0.05 } },
    },
    transfer("upload", "upload", "upload 64 MiB from pinned memory"),
    transfer("download", "download", "download 64 MiB to pinned memory"),
    conversion("from-table", "from_table", "a table of a million floats to a Host, per element"),
    conversion("to-table", "to_table", "a Host of a million floats to a table, per element"),
    against_mlua(launch("mlua-launch", "launch", "as launch, beside mlua's userdata")),
    against_mlua(launch("mlua-launch-event", "launch_event", "as launch-event, beside mlua's userdata")),
    against_mlua {
      name = "mlua-index",
      title = "read an element of a Host, beside mlua's userdata",
      case = "index",
      unit = "time per element",
      size = 200000,
    },
    {
      name = "require",
      title = 'require "luacl" in a new process',
      case = "require",
      unit = "time",
      first_run = true,
      primed = true,
      processes = 9,
      peers = {},
      targets = { { at_most = 5e-3 } },
    },
    {
      name = "build",
      title = "build in a second process; C loads the binary from a file",
      case = "build",
      unit = "time",
      size = 64,
      first_run = true,
      primed = true,
      processes = 5,
      peers = OPENCL_PEERS,
      targets = { { peers = { "C" }, at_most = 1.5, plus = 2e-3 } },
    },
    {
      name = "first-run",
      title = "a process that builds 30 kernels and launches one, with empty caches, exit included",
      case = "first_run",
      unit = "time",
      size = 30,
      first_run = true,
      processes = 5,
      peers = { "cache = false" },
      targets = { { peers = { "cache = false" }, at_most = 1.3 } },
    },
  },
}
