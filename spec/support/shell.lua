-- Files, folders and child processes. Loads no part of luacl.
local shell = {}

function shell.quote(text)
  return "'" .. tostring(text):gsub("'", [['\'']]) .. "'"
end

--- One command line, with each word quoted.
function shell.join(words)
  local quoted = {}
  for i, word in ipairs(words) do
    quoted[i] = shell.quote(word)
  end
  return table.concat(quoted, " ")
end

--- Starts a command line. The function returned waits for it, and gives its output and exit status.
local function start(line)
  -- Lua 5.1 does not report a pipe's exit status, so the shell prints it.
  local pipe = assert(io.popen("exec 2>&1 </dev/null; " .. line .. "; printf '\\n%d' $?"))
  return function()
    local output, status = pipe:read("*a"):match("^(.*)\n(%d+)$")
    pipe:close()
    return output, tonumber(status)
  end
end

--- Runs a program, and gives its output and exit status.
function shell.try(...)
  return start(shell.join { ... })()
end

--- Runs a program that must succeed, and gives its output without the last newline.
function shell.run(...)
  local output, status = shell.try(...)
  assert(status == 0, shell.join { ... } .. " failed: " .. output)
  return (output:gsub("\n$", ""))
end

function shell.read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

--- Writes a file, making its folder if need be, and gives its path.
function shell.write(path, text)
  shell.run("mkdir", "-p", path:match("^(.*)/"))
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  file:close()
  return path
end

--- The paths of the files in a folder, at any depth.
function shell.files(folder)
  local paths = {}
  for path in shell.run("find", folder, "-type", "f"):gmatch("[^\n]+") do
    paths[#paths + 1] = path
  end
  table.sort(paths)
  return paths
end

--- A new, empty folder, which setup.lua removes at the end of the run.
function shell.folder()
  return shell.run("mktemp", "-d", (os.getenv "LUACL_TEST_TEMP" or "/tmp") .. "/luacl.XXXXXX")
end

--- Whether a child may have a mount namespace of its own, as `mounts` needs.
function shell.can_mount()
  local _, status = shell.try("unshare", "-rm", "mount", "--bind", "/dev/null", "/dev/null")
  return status == 0
end

--- Starts Lua source in a child process. The function returned waits for it, and gives
--- `{output, status, signal, timed_out}`, where `output` holds both streams. Options:
---   env      variables to set, or to unset with `false`
---   timeout  seconds
---   cwd      the folder to start in
---   mounts   lists of arguments for `mount`, which only the child will see
function shell.start_lua(source, options)
  options = options or {}
  local unset, set = {}, {}
  for name, value in pairs(options.env or {}) do
    if value then
      set[#set + 1] = name .. "=" .. value
    else
      unset[#unset + 1] = "--unset=" .. name
    end
  end
  local lua = assert(os.getenv "LUACL_TEST_LUA", "LUACL_TEST_LUA is not set: use scripts/spec")
  local script = shell.write(shell.folder() .. "/child.lua", source)
  -- For a Lua that busted does not run on.
  local other = os.getenv "LUACL_TEST_CHILD_LUA"
  local words = other and { shell.run "pwd" .. "/scripts/lua", other, script } or { lua, script }
  local line = table.concat({ "env", shell.join(unset), shell.join(set), shell.join(words) }, " ")
  if options.mounts then
    local steps = {}
    for i, mount in ipairs(options.mounts) do
      steps[i] = "mount " .. shell.join(mount)
    end
    steps[#steps + 1] = "exec " .. line
    line = shell.join { "unshare", "-rm", "sh", "-c", table.concat(steps, " && ") }
  end
  local wait = start(
    ("cd %s && timeout -k 5 %s %s"):format(shell.quote(options.cwd or "."), options.timeout or 120, line)
  )
  return function()
    local output, status = wait()
    return {
      output = output,
      status = status,
      signal = status > 128 and status - 128 or nil,
      timed_out = status == 124,
    }
  end
end

--- Runs Lua source in a child process: see `start_lua`.
function shell.lua(source, options)
  return shell.start_lua(source, options)()
end

return shell
