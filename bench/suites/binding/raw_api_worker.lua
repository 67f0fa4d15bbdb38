local conversions = require "bench.suites.binding.conversions"
local worker = require "bench.worker.worker"

local raw_api = require "raw_api"

worker.serve(conversions(raw_api.from_table, raw_api.to_table))
