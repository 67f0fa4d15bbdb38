--- The `luacl` command: picks a subcommand, and turns its outcome into an exit status.

local arguments = require "luacl.cli.arguments"
local cl = require "luacl"
local console = require "luacl.cli.console"
local internal = require("luacl.core").internal

---@class luacl.Command
---@field usage string
---@field options table<string, "flag"|"value"|"list">
---@field operands? number how many it takes at most
---@field run fun(options: table<string, any>, operands: string[]): integer?

local COMMANDS = { repl = true, run = true, info = true, doctor = true, check = true, cache = true }

local USAGE = [[
usage: luacl [COMMAND] [OPTION...]

OpenCL for Lua.

Commands:
  repl                   a Lua prompt with cl loaded; the default
  run FILE [ARG...]      run a Lua program with cl loaded; also luacl FILE.lua
  info [--json]          list the platforms and devices
  doctor                 say what is missing, and test each device
  check FILE.cl...       build kernels, and print their signatures or diagnostics
  cache [clear]          show or clear the cache

Options:
  -d, --device SELECTOR  gpu, cpu, accelerator, a number from luacl info, or part of a name
  -e CODE                run Lua code, and print its values
  -h, --help             print this; after a command, that command's help
  -V, --version          print the version

Exit status: 0 for success, 1 for a failure, 2 for a wrong command line, 130 after Ctrl-C.]]

local HELP, VERSION = { ["-h"] = true, ["--help"] = true }, { ["-V"] = true, ["--version"] = true }

--- Takes the command's name out of `words`. Only `--device` may come before it.
---@param words string[]
---@return string
local function take_command(words)
  local position = 1
  if words[1] == "-d" or words[1] == "--device" then
    position = 3
  elseif words[1] and (words[1]:find "^%-%-device=" or words[1]:find "^%-d.") then
    position = 2
  end
  local word = words[position]
  if COMMANDS[word] then
    return table.remove(words, position)
  elseif not word or word:find "^%-[^e]" then
    return "repl"
  elseif word:find "%.cl$" then
    arguments.misuse("%s is OpenCL C: use luacl check %s", word, word)
  elseif not (word:find "^%-" or word:find "[./\\]") then
    arguments.misuse("unknown command %s", internal.suggest(word, COMMANDS))
  end
  return "run"
end

---@param words string[]
---@return integer?
local function dispatch(words)
  if words[1] == "help" then
    words = words[2] and { words[2], "--help" } or { "--help" }
  end
  if HELP[words[1]] then
    return console.say(USAGE)
  elseif VERSION[words[1]] then
    return console.say(("luacl %s (%s)"):format(cl.version, console.LUA))
  end
  local name = take_command(words)
  ---@type luacl.Command
  local command = require("luacl.cli." .. name)
  local options, operands = arguments.parse(words, command, name == "run")
  if options.help then
    return console.say(command.usage)
  end
  return command.run(options, operands)
end

---@param arg string[] the interpreter's
return function(arg)
  local words = {}
  for place, word in ipairs(arg) do
    words[place] = word
  end
  require("luacl.cli.interpreter").note(arg)
  local ok, result = pcall(function()
    local status = dispatch(words)
    console.flush()
    return status or 0
  end)
  if not ok then
    local failure = type(result) == "table" and result or { message = console.reason(result) }
    result = failure.status or (console.is_interrupt(failure.message) and 130 or 1)
    if failure.message then
      io.stderr:write("luacl: ", failure.message, "\n")
    end
  end
  -- Lua 5.1 closes its state, and so saves what luacl has measured, only if the script returns.
  if result ~= 0 then
    os.exit(result, true)
  end
end
