-- Servers for the specs of PoCL-Remote, which run inside scripts/remote.
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

local support = {}

--- Each server takes three ports. Modules are loaded afresh for each file, so the first is found anew.
local function free_port()
  local port = 12000
  while shell.run("ss", "-Htan", ("sport = %d"):format(port)) ~= "" do
    port = port + 10
  end
  return port
end

--- Runs `source` in a child whose two `devices` are on servers of its own, and gives what it said.
--- There, `signal(n, name)` sends a signal to the server of device `n`. A child that hangs fails.
function support.with_servers(source)
  -- A cache of its own, so that it has no timings from a server that another spec froze.
  local pids, env = {}, { POCL_DEVICES = "remote remote", LUACL_CACHE_DIR = shell.folder() }
  for i = 1, 2 do
    local port = free_port()
    pids[i] = shell.run("scripts/remote", "--serve", port)
    env[("POCL_REMOTE%d_PARAMETERS"):format(i - 1)] = ("127.0.0.1:%d/0#-"):format(port)
  end
  local setup = [[
    local devices = cl.devices()
    -- On a busy machine, a server's threads go on for a moment after the signal.
    local function signal(n, name)
      os.execute(("kill -%%s %%d; sleep 0.3"):format(name, select(n, %d, %d)))
    end
  ]]
  local ok, said = pcall(helpers.child, setup:format(pids[1], pids[2]) .. source, { env = env, timeout = 40 })
  shell.try("sh", "-c", "kill -KILL " .. table.concat(pids, " "))
  return ok and said or error(said, 0)
end

return support
