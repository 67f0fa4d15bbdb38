-- Moves between ordinary host memory and a device, beside the array libraries of Python.

local common = require "bench.suites.arrays.common"

local PEERS = { gpu = { "CuPy", "PyTorch", "JAX" }, cpu = { "NumPy" } }
local SIZES = { { mib = 256, repeats = 3 }, { mib = 16, repeats = 16 }, { mib = 1, repeats = 200 } }
local FLOATS_IN_MIB = 2 ^ 18

local rows = {}
for _, case in ipairs { { "upload", "cl.array(host), not pinned" }, { "download", "a:host()" } } do
  for _, size in ipairs(SIZES) do
    rows[#rows + 1] = common.row {
      name = ("%s-%d"):format(case[1], size.mib),
      title = ("%s, of %d MiB"):format(case[2], size.mib),
      case = case[1],
      size = size.mib * FLOATS_IN_MIB,
      repeats = size.repeats,
      peers = PEERS,
      targets = { gpu = size.mib == 256 and { { peers = PEERS.gpu, at_most = 0.5 } } or nil },
    }
  end
end

return {
  title = "Transfers of ordinary host memory",
  peers = {
    { name = "CuPy", file = "cupy_worker.py", module = "cupy" },
    { name = "PyTorch", file = "torch_worker.py", module = "torch" },
    { name = "JAX", file = "jax_worker.py", module = "jax" },
    { name = "NumPy", file = "numpy_worker.py", module = "numpy", install = "numpy" },
  },
  rows = rows,
}
