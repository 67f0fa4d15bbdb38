-- Teams, after three runs with no history, beside each of their devices alone.

local devices = require "bench.suites.team.devices"

local FIRST, SECOND, SINGLE = "1st alone", "2nd alone", "team of 1st"
local ALL = { FIRST, SECOND, SINGLE }

---@param pair any[]?
---@param needs string
---@param row table
---@return bench.Row
local function on(pair, needs, row)
  row.case, row.unit, row.processes = row.name, "time", 2
  if not pair then
    row.title = ("%s: skipped, as it needs %s"):format(row.title, needs)
    row.case, row.peers, row.processes, row.rounds = "skipped", {}, 1, 1
  end
  return row
end

local unequal = devices.unequal()
local TWO = "a CPU on another platform than the default device's"
-- A CPU would take minutes over what keeps a GPU busy.
local FAST = { gpu = { FIRST, SINGLE }, cpu = ALL }

return {
  title = "Teams: two halves of a CPU; then the default device (1st) with a CPU of another platform (2nd)",
  peers = {
    { name = FIRST, file = "first_worker.lua" },
    { name = SECOND, file = "second_worker.lua" },
    { name = SINGLE, file = "single_worker.lua" },
  },
  rows = {
    on(devices.equal(), "a CPU that can be partitioned", {
      name = "halves",
      title = "a compute-bound kernel on two equal sub-devices",
      size = 2 ^ 18,
      peers = { FIRST },
      targets = { { peers = { FIRST }, at_least = 1.8 } },
    }),
    on(unequal, TWO, {
      name = "compute",
      title = "a compute-bound kernel",
      size = { gpu = 2 ^ 22, cpu = 2 ^ 18 },
      peers = FAST,
      targets = { { peers = FAST, at_most = 1.05 } },
    }),
    on(unequal, TWO, {
      name = "transfer",
      title = "a transfer-bound kernel",
      size = { gpu = 2 ^ 24, cpu = 2 ^ 23 },
      peers = ALL,
      targets = { { peers = ALL, at_most = 1.05 } },
    }),
    on(unequal, TWO, {
      name = "both",
      title = "much input and some work on it, where a CPU can help a GPU",
      size = { gpu = 2 ^ 20, cpu = 2 ^ 17 },
      peers = ALL,
      targets = { gpu = { { peers = ALL, at_most = 1 } }, cpu = { { peers = ALL, at_most = 1.05 } } },
    }),
    on(unequal, TWO, {
      name = "level",
      title = "much input and output, where a CPU is nearly as quick as a GPU",
      size = { gpu = 2 ^ 24, cpu = 2 ^ 21 },
      peers = ALL,
      targets = { gpu = { { peers = ALL, at_most = 1 } }, cpu = { { peers = ALL, at_most = 1.05 } } },
    }),
    on(unequal, TWO, {
      name = "serial",
      title = "a compute-bound kernel that suits a GPU badly",
      size = { gpu = 2 ^ 15, cpu = 2 ^ 10 },
      peers = ALL,
      targets = { gpu = { { peers = ALL, at_most = 1 } }, cpu = { { peers = ALL, at_most = 1.05 } } },
    }),
  },
}
