-- Runs the scenarios under one kind of fault. A driver's faults need spec/support/failing.c.
-- Gives each scenario's count of faults, and a list of what went wrong.
local faults = require "spec.fault.faults"
local harness = require "spec.fault.harness"
local scenarios = require "spec.fault.scenarios"

if jit then
  jit.off() -- compiled code calls no hooks
end

return function(kind)
  local fault, names = assert(faults[kind], kind), {}
  for name in pairs(fault.only or scenarios) do
    names[#names + 1] = name:find(os.getenv "LUACL_FAULT_SCENARIO" or "", 1, true) and name or nil
  end
  table.sort(names)
  local counts, problems = {}, {}
  for _, name in ipairs(names) do
    local ok, result = pcall(harness.check, scenarios[name], fault)
    counts[name] = ok and result or 0
    problems[#problems + 1] = not ok and ("%s: %s"):format(name, result) or nil
  end
  return counts, problems
end
