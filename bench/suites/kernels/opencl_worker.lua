-- The kernels of kernels.cl, launched through luacl on the same data.

local cl = require "luacl"

require("bench.worker.worker").serve(require "bench.suites.kernels.works"(function(name, work)
  local options = { name = name, defines = work.defines or { W = 1, H = 1 } }
  local kernel, range, arguments =
    cl.kernel_file("bench/suites/kernels/kernels.cl", options), work.range, work.arguments
  for _, extra in ipairs(work.extras or {}) do
    arguments[#arguments + 1] = extra
  end
  return kernel, range, arguments
end))
