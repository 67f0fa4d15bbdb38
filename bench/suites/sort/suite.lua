-- Sorts of random uint keys, beside the array libraries of Python.

local common = require "bench.suites.arrays.common"

local KEYS = { gpu = 8192 * 8192, cpu = 2048 * 2048 }

---@param divisor integer
---@return { gpu: integer, cpu: integer }
local function part(divisor)
  return { gpu = math.floor(KEYS.gpu / divisor), cpu = math.floor(KEYS.cpu / divisor) }
end

local row, library_and = common.row, common.library_and

return {
  title = "Sorting uint keys: 2^26 on a GPU, 2^22 on a CPU",
  peers = { common.PEERS[2], common.PEERS[3], common.PEERS[4] },
  rows = {
    row {
      name = "full",
      title = "a:sort()",
      case = "sort",
      size = KEYS,
      repeats = { gpu = 5, cpu = 1 },
      peers = library_and "PyOpenCL",
      targets = {
        gpu = { { peers = { "CuPy" }, at_most = 1.4 } },
        cpu = { { peers = { "NumPy" }, at_most = 1.5 } },
      },
    },
    row {
      name = "tenth",
      title = "a:sort(), a tenth of the size",
      case = "sort",
      size = part(10),
      repeats = { gpu = 30, cpu = 5 },
      peers = library_and "PyOpenCL",
      targets = {},
    },
    row {
      name = "hundredth",
      title = "a:sort(), a hundredth of the size",
      case = "sort",
      size = part(100),
      repeats = { gpu = 60, cpu = 40 },
      peers = library_and "PyOpenCL",
      targets = {},
    },
    -- PyOpenCL sorts along no axis.
    row {
      name = "rows",
      title = "a:sort() of rows of 64",
      size = KEYS,
      repeats = { gpu = 2, cpu = 1 },
      peers = library_and(),
      targets = {},
    },
    row {
      name = "argsort",
      title = "a:argsort(), which is stable",
      size = { gpu = KEYS.gpu, cpu = 1024 * 1024 },
      repeats = { gpu = 2, cpu = 1 },
      peers = library_and(),
      targets = {},
    },
  },
}
