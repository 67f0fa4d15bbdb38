-- A team of a row's two devices.

local cases = require "bench.suites.team.cases"

require("bench.worker.worker").serve(cases.of(cases.team))
