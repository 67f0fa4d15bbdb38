-- A team of only the first device, which shows what the second adds to a team's faster transfers.

local cases = require "bench.suites.team.cases"

require("bench.worker.worker").serve(cases.of(function(pair, work)
  return cases.team({ pair[1] }, work)
end))
