-- Sorts of random keys, beside the array libraries of Python.

local common = require "bench.suites.arrays.common"

local KEYS = { gpu = 8192 * 8192, cpu = 2048 * 2048 }
local GPU_LIBRARIES = { "CuPy", "PyTorch", "JAX" }

local library_and = common.library_and

return {
  title = "Sorting, by default of uint keys: 2^26 on a GPU, 2^22 on a CPU",
  peers = {
    common.PEERS[2],
    common.PEERS[3],
    common.PEERS[4],
    { name = "PyTorch", file = "torch_worker.py", module = "torch" },
    { name = "JAX", file = "jax_worker.py", module = "jax" },
  },
  rows = common.scaled_rows({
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
  }, {
    tenth = { name = "tenth", repeats = { gpu = 30, cpu = 5 } },
    hundredth = { name = "hundredth", repeats = { gpu = 60, cpu = 40 } },
  }, {
    -- PyOpenCL sorts along no axis.
    {
      name = "rows",
      title = "a:sort() of rows of 64",
      size = KEYS,
      repeats = { gpu = 2, cpu = 1 },
      peers = library_and(),
      targets = {},
    },
    {
      name = "argsort",
      title = "a:argsort(), which is stable",
      size = { gpu = KEYS.gpu, cpu = 1024 * 1024 },
      repeats = { gpu = 2, cpu = 1 },
      peers = library_and(),
      targets = {},
    },
    {
      name = "argsort-floats",
      title = "a:argsort() of floats: 2^25 on a GPU, 2^20 on a CPU",
      size = { gpu = 32 * 1024 * 1024, cpu = 1024 * 1024 },
      repeats = { gpu = 8, cpu = 1 },
      peers = { gpu = GPU_LIBRARIES, cpu = { "NumPy" } },
      targets = { gpu = { { peers = GPU_LIBRARIES, at_most = 1.1 } } },
    },
  }),
}
