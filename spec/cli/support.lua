-- Runs bin/luacl, through pipes or in a terminal.
local shell = require "spec.support.shell"

local support = {}

local COMMAND = shell.run "pwd" .. "/bin/luacl"

--- The command line. `env` holds variables to set, or to unset with `false`.
function support.line(words, env)
  local line = { "env" }
  for name, value in pairs(env or {}) do
    table.insert(line, value and #line + 1 or 2, value and name .. "=" .. value or "--unset=" .. name)
  end
  return shell.join(line)
    .. " "
    .. shell.join { os.getenv "LUACL_TEST_LUA", COMMAND }
    .. " "
    .. shell.join(words)
end

--- Gives `{out, err, status}`. Options: `input`, `env` and `cwd`.
function support.luacl(words, options)
  options = options or {}
  local folder = shell.folder()
  local input, errors = shell.write(folder .. "/in", options.input or ""), folder .. "/err"
  local line = 'cd "$1" && exec timeout 120 ' .. support.line(words, options.env) .. ' <"$2" 2>"$3"'
  local out, status = shell.try("sh", "-c", line, "sh", options.cwd or ".", input, errors)
  return { out = out, err = shell.read(errors), status = status }
end

--- The variables under which the loader reads only the .icd files in `folder`.
function support.vendors(folder)
  return {
    OCL_ICD_VENDORS = folder .. "/", -- CUDA's loader needs the slash
    OCL_ICD_FILENAMES = false,
    OPENCL_DYLIB_PATH = false,
    LUACL_DEVICE = false,
  }
end

--- Starts the prompt in a pseudo-terminal, which util-linux's `script` provides.
function support.terminal(env)
  local folder = shell.folder()
  local settings = { TERM = "xterm", NO_COLOR = "1", LUACL_HISTORY = folder .. "/history" }
  for name, value in pairs(env or {}) do
    settings[name] = value
  end
  shell.run("mkfifo", folder .. "/keys")
  local inner = shell.quote("stty cols 200 rows 50; exec " .. support.line({}, settings))
  local line = "SHELL=/bin/sh timeout -k 5 60 script -qefc %s /dev/null <%s 2>&1; echo status $?"
  local screen = assert(io.popen(line:format(inner, shell.quote(folder .. "/keys"))))
  -- Open for reading too, so that typing at a dead program raises no SIGPIPE.
  local keys = assert(io.open(folder .. "/keys", "r+"))
  -- The editor turns bracketed paste on once the terminal is raw.
  local ready = settings.TERM == "dumb" and "> " or "\27[?2004h"
  local terminal = {}

  function terminal.type(text)
    keys:write(text)
    keys:flush()
  end

  --- Gives all that is shown up to `text`.
  function terminal.wait(text)
    local shown = ""
    while shown:sub(-#text) ~= text do
      shown = shown .. (screen:read(1) or error(("%q never came, after %q"):format(text, shown), 2))
    end
    return (shown:gsub("\r", ""))
  end

  --- Types, and gives what is printed between the echo and the next prompt.
  function terminal.ask(text)
    terminal.type(text)
    local echo = settings.TERM == "dumb" and "" or terminal.wait "\27[?2004l"
    return terminal.wait(ready):sub(1, -#ready - 1):match "\n(.-)\n?$" or "", echo
  end

  --- Gives the rest of the output, which ends in the exit status.
  function terminal.close(text)
    if io.type(keys) ~= "file" then
      return ""
    end
    terminal.type(text or "")
    keys:close()
    local rest = screen:read "*a"
    screen:close()
    return rest
  end

  terminal.banner = terminal.wait(ready)
  return terminal
end

return support
