--- `luacl repl`: the prompt, and the same language for piped input.

local cl = require "luacl"
local console = require "luacl.cli.console"
local evaluate = require "luacl.cli.evaluate"
local internal = require("luacl.core").internal
local interrupt = require "luacl.cli.interrupt"
local misspelling = require "luacl.cli.misspelling"
local scope = require "luacl.cli.scope"

local USAGE = [[
usage: luacl [repl] [--device SELECTOR]

A Lua prompt with cl loaded. It also reads piped input.

  EXPRESSION     prints its values, and keeps the first in _
  local x = 1    lasts for the whole session
  ?NAME          explains a function, a value or a term; also help(value)
  luacl docs     opens the manual; luacl docs guide opens one page
  Tab            completes names, options, types and paths
  Up, Ctrl-R     recall and search earlier input
  Ctrl-C         cancels the input, a wait or a loop
  Ctrl-D, exit   leave]]

local INTERRUPTED_CALL = 4
--- Each statement is compiled behind as many empty lines as came before it, up to this many.
local MAX_MARGIN = 10000

---@param ... any
---@return ...
local function help(...)
  if select("#", ...) == 0 then
    return console.print(USAGE:match "\n(  EXP.*)$" .. "\n\n?cl lists what luacl offers.")
  end
  return cl.help(...)
end

--- The name that `?topic` asks about, or nil if it asks about a value.
---@param topic string
---@return string?
local function name_to_explain(topic)
  if not topic:find "^[%a_][%w_.:# -]*$" then
    return nil
  elseif scope.peek(topic:match "^[%w_]+") == nil then
    return topic
  end
  local path, member = topic:match "^(.*)[.:]([%w_]+)$"
  local class = path and select(2, require("luacl.cli.resolve").path(path)) or ""
  return class ~= "" and class .. "." .. member or nil
end

--- The Lua for one of the prompt's own commands, or else the source as it is.
---@param source string
---@return string
local function translate(source)
  local word, topic = source:match "^%s*(%l+)%s*$", source:match "^%s*%?%s*(.-)%s*$"
  local page = (source .. " "):match "^%s*luacl%s+docs%s+(.-)%s*$"
  if page then
    -- Each answer of `help` ends with this command, so people type it here. It is never valid Lua.
    return ('require("luacl.cli.manual").show(%q)'):format(page)
  elseif topic == "" or word == "help" and scope.peek(word) == help then
    return "help()"
  elseif topic then
    local name = name_to_explain(topic)
    return name and ('require("luacl.cli.manual").explain(%q)'):format(name) or "cl.help(" .. topic .. ")"
  end
  return source:match "^=(.*)" or source
end

---@param source string
---@return boolean
local function is_exit(source)
  local word = source:match "^%s*(%l+)%s*$" or source:match "^%s*(%l+)%(%)%s*$"
  return (word == "exit" or word == "quit") and scope.peek(word) == nil
end

--- Reads a line with no editing.
---@return string?, string?
local function read_plain()
  local line, cause, code = io.stdin:read "*l"
  if line then
    return (line:gsub("\r$", ""))
  elseif cause and code ~= INTERRUPTED_CALL then
    error("cannot read the input: " .. cause, 0)
  end
  return nil, cause and "interrupted" or "ended"
end

--- Runs each statement as soon as it is whole, and goes on after an error.
---@return integer
local function read_piped()
  local worst, count, lines = 0, 0, {}
  while true do
    local line = read_plain()
    if count + #lines == 0 then
      line = line and line:gsub("^\239\187\191", ""):gsub("^#!.*", "")
    end
    lines[#lines + 1] = line
    local source = table.concat(lines, "\n")
    if #lines == 0 or is_exit(source) then
      return worst
    end
    local margin = count % MAX_MARGIN
    local name = count == margin and "stdin" or ("stdin+%d"):format(count - margin)
    local chunk, err, unfinished = evaluate.compile(translate(source), name, margin)
    if chunk then
      worst = math.max(worst, evaluate.show(chunk))
    elseif not (unfinished and line) then
      console.print_error(tostring(err))
      worst = math.max(worst, 1)
    end
    if not line or worst > 1 then
      return worst
    elseif not unfinished then
      count, lines = count + #lines, {}
    end
  end
end

local function print_banner()
  console.print(("luacl %s on %s"):format(cl.version, console.LUA))
  local ok, queue = pcall(cl.queue)
  if ok then
    console.print(
      ("Device: %s (%s, %s)"):format(queue.device.name, queue.device.type, queue.device.platform.name)
    )
  else
    console.print(console.paint("yellow", "No device: " .. console.reason(queue)))
    console.print "Run 'luacl doctor' to see what is missing."
  end
  console.print "cl is loaded. Type ? for help, and Ctrl-D to leave."
end

--- Runs what was typed or pasted after `pending`. Gives what is left unfinished, and whether all went well.
---@param pending string?
---@param text string
---@param add_to_history fun(entry: string)
---@return string?, boolean
local function evaluate_input(pending, text, add_to_history)
  local source = pending and pending .. "\n" .. text or text
  local chunk, err, unfinished = evaluate.compile(translate(source), "stdin")
  if unfinished then
    return source, true
  elseif not chunk and text:find "\n" then
    -- A paste may mix statements with expressions. It stops at its first error.
    for line in (text .. "\n"):gmatch "(.-)\n" do
      local ok
      pending, ok = evaluate_input(pending, line, add_to_history)
      if not ok then
        return nil, false
      end
    end
    return pending, true
  end
  add_to_history(source)
  if not chunk then
    console.print_error(console.paint("red", tostring(err), true))
  end
  return nil, chunk ~= nil and interrupt.during(evaluate.show, chunk) == 0
end

local function read_interactive()
  print_banner()
  interrupt.follow_coroutines()
  -- From here on, a Ctrl-C between statements is harmless.
  internal.interruptible(function() end)
  local entries, add_to_history = require "luacl.cli.history"(os.getenv "LUACL_HISTORY")
  local complete, pending = require "luacl.cli.complete", nil
  while true do
    local prompt = pending and ">> " or "> "
    local text, reason
    console.flush()
    if console.can_edit then
      text, reason = internal.read_line(prompt, entries, function(line)
        return complete(line, pending)
      end)
    else
      io.stderr:write(prompt)
      text, reason = read_plain()
      io.stderr:write(text and "" or "\n")
    end
    if reason == "garbled" then
      console.print_error "luacl: the input is not UTF-8"
    end
    if not pending and (reason == "ended" or text and is_exit(text)) then
      return
    end
    pending = text and evaluate_input(pending, text:gsub("\r\n?", "\n"):gsub("\n$", ""), add_to_history)
  end
end

---@type luacl.Command
return {
  usage = USAGE,
  options = { ["--device"] = "value" },
  run = function(options)
    if options.device then
      cl.use(options.device)
    end
    misspelling.watch()
    rawset(_G, "cl", cl)
    rawset(_G, "help", help)
    return (console.is_interactive and read_interactive or read_piped)()
  end,
}
