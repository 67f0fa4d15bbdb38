-- luacl with only the kernels that every GPU gets, as under LUACL_VENDOR_CODE=0.

local cases = require "bench.suites.tensor.cases"

require("luacl.engine.stream").default("bench").target.ptx = false
require("bench.worker.worker").serve(cases)
