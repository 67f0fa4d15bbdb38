-- The first of a row's devices, through the core.

local cases = require "bench.suites.team.cases"

require("bench.worker.worker").serve(cases.of(function(pair, work)
  return cases.alone(pair[1], work)
end))
