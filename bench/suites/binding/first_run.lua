-- A whole process that builds many kernels and launches one, with luacl's cache and the driver's empty.

local shell = require "bench.harness.shell"

local SCRIPT = "bench/suites/binding/short_script.lua"

---@param mode "cache"|"no-cache"
---@return fun(size: integer): bench.Case
return function(mode)
  return function(size)
    local count, caches = tostring(size), shell.empty_caches():gsub("%%", "%%%%")
    local lua, succeeded = os.getenv "LUACL_TEST_LUA", false
    return {
      run = function()
        succeeded = shell.run(caches .. "%s %s %s %s", lua, SCRIPT, count, mode)
      end,
      check = function()
        return succeeded
      end,
    }
  end
end
