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
  local first = 0
  while arg[first - 1] do
    first = first - 1
  end
  for i = first, #arg do
    words[#words + 1] = arg[i]
  end
  local result = os.execute(shell.join(words))
  shell.run("chmod", "-R", "u+w", temp)
  shell.run("rm", "-rf", temp)
  os.exit((result == true or result == 0) and 0 or 1)
end

-- busted forgets the modules that a spec file loads. Those loaded here are shared by all the files.
require "spec.support.helpers"
