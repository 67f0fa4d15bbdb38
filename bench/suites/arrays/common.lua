-- The peers, sizes and defaults of any suite about Arrays.

local common = {}

---@type bench.Peer[] each suite has workers of these names
common.PEERS = {
  { name = "C", file = "baseline.c" },
  -- PyOpenCL's reductions need Mako, which it does not install.
  { name = "PyOpenCL", file = "pyopencl_worker.py", module = "pyopencl mako", install = "pyopencl mako" },
  { name = "CuPy", file = "cupy_worker.py", module = "cupy" },
  { name = "NumPy", file = "numpy_worker.py", module = "numpy", install = "numpy" },
}

---@param ... string the peers that run on every device
---@return { gpu: string[], cpu: string[] } peers these, and the usual array library of each kind of device
function common.library_and(...)
  return { gpu = { "CuPy", ... }, cpu = { "NumPy", ... } }
end

---@param row table
---@return bench.Row row with the defaults filled in
function common.row(row)
  row.case = row.case or row.name:gsub("-", "_")
  row.unit = row.unit or "time"
  row.size = row.size or { gpu = 16384 * 16384, cpu = 4096 * 4096 }
  -- A GPU's timings are steady, and its peers are slow to start.
  row.processes = row.processes or { gpu = 2, cpu = 3 }
  row.targets = { gpu = row.targets.gpu or {}, cpu = row.targets.cpu or {} }
  return row
end

return common
