-- Elementwise work, transposes and sums, beside the array libraries of Python.

local common = require "bench.suites.arrays.common"

local row, library_and = common.row, common.library_and

local NEAR_C = { { peers = { "C" }, at_most = 1.1 } }
local NEAR_CUPY = { { peers = { "CuPy" }, at_most = 1.1 } }
local FUSED = { { peers = { "PyOpenCL", "CuPy" }, at_least = 5 } }

---@param factor number
---@return bench.Target[]
local function ahead_of_numpy(factor)
  return { { peers = { "NumPy" }, at_least = factor } }
end

return {
  title = "Arrays of floats: 2^28 on a GPU, 2^24 on a CPU",
  peers = common.PEERS,
  rows = {
    row {
      name = "add",
      title = "a + b",
      repeats = { gpu = 12, cpu = 3 },
      peers = library_and("PyOpenCL", "C"),
      targets = { gpu = NEAR_C, cpu = NEAR_C },
    },
    row {
      name = "expression",
      title = "a*b + 2*sin(c) - a/(b+1)",
      repeats = { gpu = 6, cpu = 1 },
      peers = library_and "PyOpenCL",
      targets = { gpu = FUSED, cpu = ahead_of_numpy(3) },
    },
    row {
      name = "small",
      title = "v + v with 64 elements, each of 2,000 evaluations",
      size = 64,
      repeats = 2000,
      peers = library_and("PyOpenCL", "C"),
      targets = { gpu = { { peers = { "CuPy" }, at_most = 1 }, { peers = { "C" }, at_most = 1.3 } } },
    },
    -- PyOpenCL has no transposed copy, and no sum along an axis.
    row {
      name = "transpose",
      title = "a transposed copy of a square matrix",
      repeats = { gpu = 12, cpu = 1 },
      peers = library_and(),
      targets = { gpu = { { peers = { "CuPy" }, at_least = 2.5 } } },
    },
    row {
      name = "sum-all",
      title = "a:sum(), as a number on the host",
      case = "sum",
      repeats = { gpu = 30, cpu = 4 },
      peers = library_and "PyOpenCL",
      targets = { gpu = NEAR_CUPY, cpu = ahead_of_numpy(1.5) },
    },
    row {
      name = "sum-rows",
      title = "the sum of each row of a square matrix",
      repeats = { gpu = 30, cpu = 4 },
      peers = library_and(),
      targets = { gpu = NEAR_CUPY },
    },
    row {
      name = "sum-columns",
      title = "the sum of each column of a square matrix",
      repeats = { gpu = 30, cpu = 4 },
      peers = library_and(),
      targets = { gpu = NEAR_CUPY },
    },
    row {
      name = "distance",
      title = "((a-b)*(a-b)):sum(), as a number on the host",
      repeats = { gpu = 10, cpu = 2 },
      peers = library_and "PyOpenCL",
      targets = { gpu = FUSED, cpu = ahead_of_numpy(5) },
    },
  },
}
