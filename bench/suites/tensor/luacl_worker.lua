-- luacl as it comes.

require("bench.worker.worker").serve(require "bench.suites.tensor.cases")
