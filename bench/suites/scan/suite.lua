-- Running sums and selection, beside the array libraries of Python.

local common = require "bench.suites.arrays.common"

local row, library_and = common.row, common.library_and

---@param divisor integer
---@return { gpu: integer, cpu: integer }
local function part(divisor)
  return { gpu = math.floor(2 ^ 28 / divisor), cpu = math.floor(2 ^ 24 / divisor) }
end

local peers = {}
for _, peer in ipairs(common.PEERS) do
  peers[#peers + 1] = peer.name ~= "C" and peer or nil
end

return {
  title = "Scans and selection of floats: 2^28 on a GPU, 2^24 on a CPU",
  peers = peers,
  rows = {
    row {
      name = "cumsum",
      title = "a:cumsum()",
      repeats = { gpu = 12, cpu = 2 },
      peers = library_and "PyOpenCL",
      targets = {
        gpu = { { peers = { "PyOpenCL", "CuPy" }, at_least = 1.6 } },
        cpu = { { peers = { "NumPy" }, at_least = 3 } },
      },
    },
    row {
      name = "cumsum-tenth",
      title = "a:cumsum(), a tenth of the size",
      case = "cumsum",
      size = part(10),
      repeats = { gpu = 100, cpu = 10 },
      peers = library_and "PyOpenCL",
      targets = {},
    },
    row {
      name = "cumsum-hundredth",
      title = "a:cumsum(), a hundredth of the size",
      case = "cumsum",
      size = part(100),
      repeats = { gpu = 300, cpu = 50 },
      peers = library_and "PyOpenCL",
      targets = {},
    },
    -- PyOpenCL's arrays take no mask as an index.
    row {
      name = "mask",
      title = "a[a > 0.5]",
      repeats = { gpu = 8, cpu = 1 },
      peers = library_and(),
      targets = {},
    },
  },
}
