-- busted's helper file. It keeps the specs out of the user's program cache: they get an empty one,
-- or the folder that LUACL_TEST_CACHE names, which several runs may share.
--
-- Lua cannot change its own environment, so this starts the run again with the variables set.
-- To stay in one process, as under a debugger, set LUACL_TEST_TEMP and LUACL_CACHE_DIR yourself.
local shell = require "spec.support.shell"

if not os.getenv "LUACL_TEST_TEMP" then
  local temp = shell.folder()
  local cache = os.getenv "LUACL_TEST_CACHE" or temp .. "/cache"
  local words = { "env", "LUACL_TEST_TEMP=" .. temp, "LUACL_CACHE_DIR=" .. cache }
  -- busted hides `arg` from its helper.
  local line = shell.read "/proc/self/cmdline"
  local from = 1
  while from <= #line do
    local stop = line:find("\0", from, true)
    words[#words + 1], from = line:sub(from, stop - 1), stop + 1
  end
  local result = os.execute(shell.join(words))
  shell.run("chmod", "-R", "u+w", temp)
  shell.run("rm", "-rf", temp)
  os.exit((result == true or result == 0) and 0 or 1)
end

-- A spec file that does not load has no place, and the gtest output crashes on that.
require("busted").subscribe({ "error", "file" }, function(file)
  file.trace = file.trace or { short_src = file.name, currentline = 0 }
  return nil, true
end, { priority = 1 })

-- busted forgets the modules that a spec file loads. Those loaded here are shared by all the files.
-- The specs of installation run with no core built.
if pcall(require, "luacl.core") then
  require "luacl.array"
  require "luacl.compiler"
  require "luacl.multi.team"
  require "spec.support.helpers"
  require "spec.support.async"
  require "spec.support.native"
  require "spec.support.leaks"
end
require "spec.support.collector"
