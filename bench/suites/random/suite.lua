-- Random numbers, beside the generators of Python's array libraries.

local common = require "bench.suites.arrays.common"

local PEERS = common.library_and "PyOpenCL"

return {
  title = "Random floats: 2^28 on a GPU, 2^24 on a CPU",
  peers = { common.PEERS[2], common.PEERS[3], common.PEERS[4] },
  rows = common.scaled_rows({
    name = "uniform",
    title = "uniform in [0, 1)",
    repeats = { gpu = 20, cpu = 2 },
    peers = PEERS,
    targets = {
      gpu = { { peers = { "PyOpenCL", "CuPy" }, at_least = 1.5 } },
      cpu = { { peers = { "NumPy" }, at_least = 3 } },
    },
  }, {
    label = "uniform",
    tenth = { repeats = { gpu = 200, cpu = 10 } },
    hundredth = { repeats = { gpu = 2000, cpu = 100 } },
  }, {
    {
      name = "normal",
      title = "normal",
      repeats = { gpu = 8, cpu = 1 },
      peers = PEERS,
      targets = {},
    },
  }),
}
