-- A whole process that builds many kernels and launches one, with luacl's cache and the driver's empty.

local shell = require "bench.harness.shell"

local SCRIPT = "bench/suites/binding/short_script.lua"
--- Where luacl, PoCL and NVIDIA's driver keep what they have compiled.
local EMPTY_CACHES = "LUACL_CACHE_DIR=%s/luacl POCL_CACHE_DIR=%s/pocl CUDA_CACHE_PATH=%s/cuda "

---@param mode "cache"|"no-cache"
---@return fun(size: integer): bench.Case
return function(mode)
  return function(size)
    local count = tostring(size)
    local folder = shell.words("mktemp -d %s", os.getenv "BENCH_SCRATCH" .. "/first-run.XXXXXX")[1]
    local lua, succeeded = os.getenv "LUACL_TEST_LUA", false
    return {
      run = function()
        succeeded = shell.run(EMPTY_CACHES .. "%s %s %s %s", folder, folder, folder, lua, SCRIPT, count, mode)
      end,
      check = function()
        return succeeded
      end,
    }
  end
end
