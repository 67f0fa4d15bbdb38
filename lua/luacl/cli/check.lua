--- `luacl check`: builds files, and prints their kernels or the compiler's diagnostics.

local arguments = require "luacl.cli.arguments"
local check = require "luacl.base.check"
local cl = require "luacl"
local console = require "luacl.cli.console"
local pairs = require "luacl.base.pairs"

local USAGE = [[
usage: luacl check [OPTION...] FILE.cl...

Builds each file on its own. Prints its kernels' signatures, and on standard error
its diagnostics, as FILE:LINE:COLUMN: error: MESSAGE.

  -D NAME[=VALUE]        define a macro
  -I FOLDER              look for headers there too
  --options TEXT         pass options to the compiler, such as -cl-std=CL3.0 or -Werror
  -d, --device SELECTOR  build for that device]]

local COLOURS = { error = "red", ["fatal error"] = "red", warning = "yellow" }

--- A line of a log as editors read it. PoCL puts the severity first, and a macro's location in the middle.
---@param line string
---@return string
local function normalise(line)
  local severity, location, rest = line:match "^([%l ]+): (.-:%d+:%d+)([: ].*)$"
  if COLOURS[severity] or severity == "note" then
    local spelling, message = rest:match "^ <Spelling=(.-:%d+:%d+)>: (.*)$"
    local note = spelling and "\n" .. spelling .. ": note: expanded from here" or ""
    line = ("%s: %s: %s%s"):format(location, severity, message or rest:sub(3), note)
  end
  return (
    line:gsub("^(.-:%d+:%d+: )([%l ]+):", function(head, word)
      return COLOURS[word] and head .. console.paint(COLOURS[word], word, true) .. ":"
    end)
  )
end

---@param log string
local function report(log)
  for line in log:gmatch "[^\n]+" do
    console.print_error(normalise(line))
  end
end

---@param context any
---@param path string
---@param settings table
---@param label string what each signature starts with
---@return boolean
local function build(context, path, settings, label)
  local ok, program = pcall(context.program_file, context, path, settings)
  if not ok then
    local reason = console.reason(program)
    if check.is_interrupt(reason) then
      error(reason, 0)
    end
    local summary, log = reason:match "^([^\n]*)\n?(.*)$"
    report(log)
    if not log:find ":%d+:%d+" or not log:find "error: " then
      local location, message = summary:match "^(.-:%d+): (.*)$"
      console.print_error(("%s: error: %s"):format(location and location .. ":1" or path, message or summary))
    end
    return false
  end
  report(program.log)
  local signatures = {}
  for _, kernel in pairs(program:kernels()) do
    signatures[#signatures + 1] = label .. tostring(kernel):gsub("^Kernel ", "kernel void ")
  end
  table.sort(signatures)
  if signatures[1] then
    console.print(table.concat(signatures, "\n"))
  else
    console.print_error(path .. ": note: it builds, but has no kernel")
  end
  return true
end

---@param options table<string, any>
---@param paths string[]
---@return integer
local function run(options, paths)
  if not paths[1] then
    arguments.usage_error "check needs a file"
  end
  local settings = { defines = {}, include = options.I, options = table.concat(options.options or {}, " ") }
  settings.cache = false
  for _, define in ipairs(options.D or {}) do
    local name, value = define:match "^(.-)=(.*)$"
    settings.defines[name or define] = value or 1
  end
  local context, status = cl.context(cl.device(options.device)), 0
  for _, path in ipairs(paths) do
    status = build(context, path, settings, paths[2] and path .. ": " or "") and status or 1
  end
  return status
end

---@type luacl.Command
return {
  usage = USAGE,
  options = { ["--device"] = "value", ["-D"] = "list", ["-I"] = "list", ["--options"] = "list" },
  operands = math.huge,
  run = run,
}
