-- Runs the cases on a driver that only writes their commands down, and adds its own lines to that log.
local Stream = require "luacl.engine.stream"
local cl = require "luacl"
local plan = require "spec.golden.plan"

local function note(line)
  local log = assert(io.open(os.getenv "POSE_LOG", "a"))
  log:write(line, "\n")
  log:close()
end

local function compute(run)
  local result = run.run(run.type)
  return result and result:eval()
end

local function note_rows(report)
  -- Generated kernels have a row for each line, which would tie the golden files to the layout of the cases.
  local counts, names = {}, {}
  for _, row in ipairs(report.rows) do
    local name = (row.generated and "generated " or "") .. row.name
    names[#names + 1] = not counts[name] and name or nil
    counts[name] = (counts[name] or 0) + row.count
    for _, place in ipairs(row.lines) do
      assert(place:find "^spec/golden/" or place:find "/spec/golden/", row.name .. " is placed at " .. place)
    end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    note(("profile %s (%d)"):format(name, counts[name]))
  end
end

--- No kernel runs here, so none could be proved. Nor is there any PTX to rewrite.
local function proves(spec)
  return not spec.tile.engine.rewrite
end

--- Each case starts with no kernels, so that it does the same whichever ran before it.
return function(device)
  for _, run in ipairs(plan.runs(device)) do
    if run.wanted then
      cl.trim()
      Stream.default("spec").target.proves = proves
      os.remove(os.getenv "POSE_REPLY")
      note("== " .. run.name)
      -- A write moves the expressions that read its target, even those that are garbage not yet collected.
      collectgarbage "stop"
      local ok, report = pcall(cl.profile, compute, run)
      collectgarbage "restart"
      if ok then
        note_rows(report)
      else
        note("error " .. tostring(report):match("[^\n]*"):gsub("^.-:%d+: ", ""))
      end
    end
  end
end
