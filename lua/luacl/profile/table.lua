--- A report as an aligned table. Pure.

local counted = require("luacl.base.text").counted
local width = require("luacl.base.text").width

--- `value` to three digits, in the first of `units` that keeps it under 1,000.
---@param value number
---@param units string[]
---@return string
local function scaled(value, units)
  local unit = 1
  while value >= 999.5 and unit < #units do
    value, unit = value / 1000, unit + 1
  end
  local whole = value >= 99.95 or unit == 1 and #units > 1
  return (whole and "%.0f" or value >= 9.995 and "%.1f" or "%.2f"):format(value) .. units[unit]
end

---@param seconds? number
---@return string
local function time(seconds)
  return seconds and scaled(seconds * 1e9, { " ns", " us", " ms", " s" }) or ""
end

local HEADINGS = { "name", "count", "time", "share", "mean", "bytes", "GB/s", "compile", "line" }

---@param row luacl.ProfileRow
---@param device_time number
---@return string[]
local function cells(row, device_time)
  local about = row.kind == "kernel" and "~" or ""
  local remarks = (row.line or ""):gsub("[^ -~\128-\255]", "?")
    .. (#row.lines > 1 and (" and %d more"):format(#row.lines - 1) or "")
    .. (row.failed > 0 and (" (%d failed)"):format(row.failed) or "")
    .. (row.untimed > 0 and (" (%d not timed)"):format(row.untimed) or "")
  return {
    row.name,
    ("%d"):format(row.count),
    time(row.mean and row.time),
    row.mean and device_time > 0 and ("%.0f%%"):format(100 * row.time / device_time) or "",
    time(row.mean),
    row.bytes > 0 and about .. scaled(row.bytes, { " B", " kB", " MB", " GB", " TB" }) or "",
    row.bandwidth and about .. scaled(row.bandwidth, { "" }) or "",
    time(row.compile_time > 0 and row.compile_time or nil),
    remarks,
  }
end

---@param line string[]
---@param widths integer[]
---@return string
local function align(line, widths)
  local padded = {}
  for column, cell in ipairs(line) do
    local gap = (" "):rep(widths[column] - width(cell))
    padded[column] = (column == 1 or column == #HEADINGS) and cell .. gap or gap .. cell
  end
  return (("  " .. table.concat(padded, "  ")):match "^(.*[^ ])")
end

---@param report luacl.Report
---@return string
local function summary(report)
  local text = ("Profile: %s in all, %s in %s"):format(
    time(report.wall_time),
    time(report.device_time),
    counted(report.count, "command")
  )
  local cached = 0
  for _, build in ipairs(report.builds) do
    cached = cached + (build.outcome == "cached" and 1 or 0)
  end
  if #report.builds > 0 then
    local builds = counted(#report.builds, "build")
    text = ("%s, %s in %s (%d cached)"):format(text, time(report.compile_time), builds, cached)
  end
  return text
end

---@param report luacl.Report
---@return string
return function(report)
  local widths, devices, lines, estimates = {}, {}, {}, false
  for column, heading in ipairs(HEADINGS) do
    widths[column] = #heading
  end
  for _, row in ipairs(report.rows) do
    if not lines[row.device] then
      devices[#devices + 1], lines[row.device] = row.device, { HEADINGS }
    end
    local line = cells(row, report.device_time)
    table.insert(lines[row.device], line)
    for column, cell in ipairs(line) do
      widths[column] = math.max(widths[column], width(cell))
    end
    estimates = estimates or row.kind == "kernel" and row.bytes > 0
  end
  local text = { summary(report) }
  for _, device in ipairs(devices) do
    text[#text + 1] = "\n" .. device
    for _, line in ipairs(lines[device]) do
      text[#text + 1] = align(line, widths)
    end
  end
  if estimates then
    text[#text + 1] = "\n~ as if the kernel read or wrote each of its buffers once, in full"
  end
  if report.omitted > 0 then
    text[#text + 1] = ("The trace leaves out the last %s."):format(counted(report.omitted, "command"))
  end
  return table.concat(text, "\n")
end
