--- A report in Chrome's trace event format. Pure.

local quote = require("luacl.base.json").quote

--- The host is one process, and each device another, with a thread for each of its queues.
local HOST = 0

--- Microseconds, without `%f`'s decimal point, which depends on the locale too.
---@param nanoseconds number
---@return string
local function micro(nanoseconds)
  local digits = ("%04.0f"):format(nanoseconds)
  return digits:sub(1, -4) .. "." .. digits:sub(-3)
end

---@param kind "process"|"thread"
---@param process integer
---@param thread integer
---@param name string
---@return string
local function name_event(kind, process, thread, name)
  local format = '{"ph":"M","name":"%s_name","pid":%d,"tid":%d,"args":{"name":%s}}'
  return format:format(kind, process, thread, quote(name))
end

--- An event up to the end of its last argument.
---@param name string
---@param category string
---@param process integer
---@param thread integer
---@param line? string
---@return string
local function event_prefix(name, category, process, thread, line)
  local format = '{"ph":"X","name":%s,"cat":"%s","pid":%d,"tid":%d,"args":{"line":%s'
  return format:format(quote(name), category, process, thread, line and quote(line) or "null")
end

---@param report luacl.Report
---@param recorded { tracks: table[], totals: table[], spans: integer[] }
---@return string
return function(report, recorded)
  local tracks, spans = recorded.tracks, recorded.spans
  local events = { name_event("process", HOST, 0, "Host"), name_event("thread", HOST, 0, "Builds") }
  for i, track in ipairs(tracks) do
    if track.first == i then
      events[#events + 1] = name_event("process", i, i, track.device)
    end
    events[#events + 1] = name_event("thread", track.first, i, ("Queue %d"):format(i))
  end
  for _, build in ipairs(report.builds) do
    events[#events + 1] = ('%s,"outcome":"%s"},"ts":%s,"dur":%s}'):format(
      event_prefix("build " .. build.name, "build", HOST, 0, build.line),
      build.outcome,
      micro(build.start * 1e9),
      micro(build.time * 1e9)
    )
  end
  local prefixes = {}
  for i, total in ipairs(recorded.totals) do
    prefixes[i] = event_prefix(total.name, total.kind, tracks[total.track].first, total.track, total.line)
      .. (total.kind == "kernel" and ',"argument_bytes":' or ',"bytes":')
  end
  for i = 1, #spans, 4 do
    local start, duration = micro(spans[i + 1]), micro(spans[i + 2])
    local prefix, bytes = prefixes[spans[i]], spans[i + 3]
    events[#events + 1] = ('%s%.0f},"ts":%s,"dur":%s}'):format(prefix, bytes, start, duration)
  end
  local head = '{"displayTimeUnit":"ns","otherData":{"omitted_commands":%d},"traceEvents":[\n'
  return head:format(report.omitted) .. table.concat(events, ",\n") .. "\n]}\n"
end
