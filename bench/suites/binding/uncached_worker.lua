local first_run = require "bench.suites.binding.first_run"
local worker = require "bench.worker.worker"

worker.serve { first_run = first_run "no-cache" }
