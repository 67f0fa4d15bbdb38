-- Running sums and selection, beside the array libraries of Python.

local common = require "bench.suites.arrays.common"

local library_and = common.library_and

local peers = {}
for _, peer in ipairs(common.PEERS) do
  peers[#peers + 1] = peer.name ~= "C" and peer or nil
end

return {
  title = "Scans and selection of floats: 2^28 on a GPU, 2^24 on a CPU",
  peers = peers,
  rows = common.scaled_rows({
    name = "cumsum",
    title = "a:cumsum()",
    repeats = { gpu = 12, cpu = 2 },
    peers = library_and "PyOpenCL",
    targets = {
      gpu = { { peers = { "PyOpenCL", "CuPy" }, at_least = 1.6 } },
      cpu = { { peers = { "NumPy" }, at_least = 3 } },
    },
  }, {
    tenth = { repeats = { gpu = 100, cpu = 10 } },
    hundredth = { repeats = { gpu = 300, cpu = 50 } },
  }, {
    -- PyOpenCL's arrays take no mask as an index.
    {
      name = "mask",
      title = "a[a > 0.5]",
      repeats = { gpu = 8, cpu = 1 },
      peers = library_and(),
      targets = {},
    },
  }),
}
