local cases = require "bench.suites.binding.mlua_cases"
local worker = require "bench.worker.worker"

worker.serve(cases(true))
