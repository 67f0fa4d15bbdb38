--- What the commands print, and how.

local check = require "luacl.base.check"
local internal = require("luacl.core").internal
local terminal = require "luacl.base.terminal"

local console = {}

local BROKEN_PIPE = 32
local COLOURS = { red = 31, green = 32, yellow = 33 }

console.LUA = jit and jit.version or _VERSION
console.WINDOWS = package.config:sub(1, 1) == "\\"

local output, _, _, input, errors = internal.terminal()
--- The values of `TERM` for which the line editor does not work.
local NO_EDITING = { dumb = true, emacs = true, cons25 = true }

console.is_interactive = input
console.can_edit = input and output and not NO_EDITING[os.getenv "TERM"]

---@param colour "red"|"green"|"yellow"
---@param text string
---@param for_errors? boolean whether it goes to standard error
---@return string
function console.paint(colour, text, for_errors)
  if (for_errors and errors or not for_errors and output) and terminal.has_color() then
    return ("\27[%dm"):format(COLOURS[colour]) .. text .. "\27[0m"
  end
  return text
end

--- Ends the command if output was lost: quietly if its reader has left, as SIGPIPE would.
---@param ok any
---@param cause? string
---@param code? integer
local function check_written(ok, cause, code)
  if not ok then
    error(code == BROKEN_PIPE and { status = 141 } or { message = "cannot write the output: " .. cause }, 0)
  end
end

function console.flush()
  check_written(io.stdout:flush())
end

---@param line string
function console.print(line)
  check_written(io.stdout:write(line, "\n"))
  console.flush()
end

-- Compiled, a flush that fails is tried again, and then succeeds since its bytes were dropped.
if jit then
  jit.off(console.flush)
  jit.off(console.print)
end

---@param line string
function console.print_error(line)
  io.stdout:flush()
  io.stderr:write(line, "\n")
end

--- An error of the core, without the name of the function, which the user did not call.
---@param err any
---@return string
function console.reason(err)
  local text = tostring(err)
  if check.is_interrupt(text) then
    return "interrupted!"
  end
  return text:match "^cl%.[%l_]+: (.*)$" or text:match "^%l+:[%l_]+: (.*)$" or text
end

---@param bytes number
---@return string
function console.size(bytes)
  local unit = "B"
  for _, larger in ipairs { "KiB", "MiB", "GiB", "TiB" } do
    if bytes >= 1024 then
      bytes, unit = bytes / 1024, larger
    end
  end
  return ("%.1f"):format(bytes):gsub("%.0$", "") .. " " .. unit
end

--- The start of a file, or nil and the cause.
---@param path string
---@param limit integer bytes
---@return string?, string?
function console.read(path, limit)
  local file, cause = io.open(path, "rb")
  if not file then
    return nil, cause
  end
  local text, fault = file:read(limit)
  file:close()
  return text or not fault and "" or nil, fault
end

return console
