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

--- A smaller row. Its size is by default that part of the full row's.
---@alias bench.Part { repeats: table, size?: table, title?: string, name?: string }

--- The row `full`, the same with a tenth and a hundredth of the elements and no targets, and then `others`.
---@param full table
---@param parts { label?: string, tenth: bench.Part, hundredth: bench.Part } `label` starts their titles
---@param others table[]
---@return bench.Row[]
function common.scaled_rows(full, parts, others)
  local rows = { common.row(full) }
  for power, name in ipairs { "tenth", "hundredth" } do
    local part, divisor = parts[name], 10 ^ power
    rows[#rows + 1] = common.row {
      name = part.name or full.name .. "-" .. name,
      title = part.title or ("%s, a %s of the size"):format(parts.label or full.title, name),
      case = full.case,
      size = part.size
        or { gpu = math.floor(full.size.gpu / divisor), cpu = math.floor(full.size.cpu / divisor) },
      repeats = part.repeats,
      peers = full.peers,
      targets = {},
    }
  end
  for _, row in ipairs(others) do
    rows[#rows + 1] = common.row(row)
  end
  return rows
end

return common
