-- Random numbers, beside the generators of Python's array libraries.

local common = require "bench.suites.arrays.common"

local PEERS = common.library_and "PyOpenCL"

---@param name string
---@param title string
---@param divisor integer
---@return bench.Row
local function smaller(name, title, divisor)
  return common.row {
    name = name,
    title = title,
    case = "uniform",
    size = { gpu = math.floor(2 ^ 28 / divisor), cpu = math.floor(2 ^ 24 / divisor) },
    repeats = { gpu = 20 * divisor, cpu = divisor },
    peers = PEERS,
    targets = {},
  }
end

return {
  title = "Random floats: 2^28 on a GPU, 2^24 on a CPU",
  peers = { common.PEERS[2], common.PEERS[3], common.PEERS[4] },
  rows = {
    common.row {
      name = "uniform",
      title = "uniform in [0, 1)",
      repeats = { gpu = 20, cpu = 2 },
      peers = PEERS,
      targets = {
        gpu = { { peers = { "PyOpenCL", "CuPy" }, at_least = 1.5 } },
        cpu = { { peers = { "NumPy" }, at_least = 3 } },
      },
    },
    smaller("uniform-tenth", "uniform, a tenth of the size", 10),
    smaller("uniform-hundredth", "uniform, a hundredth of the size", 100),
    common.row {
      name = "normal",
      title = "normal",
      repeats = { gpu = 8, cpu = 1 },
      peers = PEERS,
      targets = {},
    },
  },
}
