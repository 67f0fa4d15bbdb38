--- Compiles and runs the user's Lua, and shows its values and errors.

local check = require "luacl.base.check"
local console = require "luacl.cli.console"
local import = require "luacl.base.import"
local internal = require("luacl.core").internal
local lex = require "luacl.cli.lex"
local misspelling = require "luacl.cli.misspelling"
local pretty = require "luacl.pretty"
local scope = require "luacl.cli.scope"

local evaluate = {}

---@type fun(text: string, name: string, mode: string, environment: table): function?, string?
local load_text = setfenv and rawget(_G, "loadstring") or load
local ROOT = require "luacl.base.source_root"
local MAX_FRAMES = 10

---@param message string?
---@return boolean
local function ends_early(message)
  return message ~= nil and message:find "<eof>'?$" ~= nil
end

--- Compiles an expression or statements. Otherwise gives nil, the error, and whether more lines may mend it.
---@param source string
---@param name string
---@param lines_before? integer
---@return function?, string?, boolean?
function evaluate.compile(source, name, lines_before)
  -- LuaJIT would skip a first line that starts with #.
  local margin = ("\n"):rep(lines_before or 0) .. " "
  local function try(text)
    local chunk, err = load_text(margin .. text, "=" .. name, "t", scope.environment)
    return chunk and setfenv and setfenv(chunk, scope.environment) or chunk, err
  end
  -- Lua forgets the text of a named chunk, and any function in it may become a kernel.
  local function accept(text)
    if source:find("function", 1, true) and try(text) then
      name = import("luacl.frontend.entries").keep(name, lines_before or 0, " " .. text, source)
    end
    return (try(text))
  end
  -- The newline makes a string that is left open an error, and not a wait for more.
  local text = select(2, lex.blank(source)) and source .. "\n" or source
  local chunk, as_expression = try("return " .. text)
  if chunk then
    -- A tail call would lose the line that errors start with.
    return accept("return (...)(" .. text:gsub(";%s*$", "") .. ")") or accept("return " .. text)
  end
  local as_statement
  chunk, as_statement = try(text)
  if chunk then
    local rewritten, names = lex.without_locals(text)
    for _, variable in ipairs(names) do
      scope.declare(variable)
    end
    return accept(rewritten) or accept(text)
  end
  local first = lex.blank(source):match "^%s*([%w_]*)"
  local is_statement = lex.KEYWORDS[first] or tostring(as_expression):find "<eof>'? expected"
  local unfinished = ends_early(as_statement) or ends_early(as_expression)
  return nil, is_statement and as_statement or as_expression, unfinished
end

--- An error's text, and the calls in the user's own code that led to it, if there is more than one.
---@param err any
---@return string
local function traceback(err)
  local frames, level = {}, 2
  while #frames <= MAX_FRAMES do
    local frame = debug.getinfo(level, "Slnf")
    if not frame or frame.func == evaluate.call then
      break
    elseif frame.currentline > 0 and frame.source:sub(1, #ROOT) ~= ROOT then
      local file = frame.source:match "^@(.*)" or frame.short_src
      local location = ("  at %s:%d"):format(file, frame.currentline)
      local is_named = frame.what ~= "main" and frame.name and frame.name ~= "?"
      frames[#frames + 1] = is_named and location .. " in " .. frame.name or location
    end
    level = level + 1
  end
  if check.is_interrupt(err) then
    return "interrupted!"
  end
  frames[MAX_FRAMES + 1] = frames[MAX_FRAMES + 1] and "  ..."
  local text = type(err) == "string" and err or "error: " .. pretty(err)
  return #frames > 1 and text .. "\n" .. table.concat(frames, "\n") or text
end

---@param err? string
local function print_hint(err)
  local hint = misspelling.hint(err)
  if hint then
    console.print_error(console.paint("yellow", hint, true))
  end
end

--- Calls `fn`, and prints its error. Gives an exit status, and the values if that is 0.
---@param fn function
---@return integer, table?
function evaluate.call(fn)
  misspelling.forget()
  local ok, result = xpcall(function()
    return check.pack(fn())
  end, traceback)
  if ok then
    return 0, result
  elseif result == "error in error handling" and internal.was_interrupted() then
    -- A Ctrl-C that ends a coroutine goes on to stop `traceback` too.
    result = "interrupted!"
  end
  console.print_error(console.paint("red", tostring(result), true))
  print_hint(tostring(result))
  return check.is_interrupt(result) and 130 or 1
end

---@param ... any
---@return ...
local function identity(...)
  return ...
end

--- A value as the prompt shows it. Printing an Array computes it, and `pretty` would hide an error in that.
---@param value any
---@return string
local function text_of(value)
  local metatable = debug.getmetatable(value)
  if metatable and rawget(metatable, "__name") == "luacl.Array" then
    return tostring(value)
  end
  return type(value) == "string" and value or pretty(value)
end

--- Keeps the first of the values in `_`, and gives the text of them all.
---@param values table
---@return string
local function keep_and_format(values)
  rawset(scope.holder "_", "_", values[1])
  local texts, separator = {}, "\t"
  for i = 1, values.n do
    texts[i] = text_of(values[i])
    separator = texts[i]:find "\n" and "\n" or separator
  end
  return table.concat(texts, separator)
end

--- Runs what `compile` gave, prints its values and keeps the first in `_`.
---@param chunk function
---@return integer status
function evaluate.show(chunk)
  local status, shown = evaluate.call(function()
    local values = check.pack(chunk(identity))
    return values.n > 0 and keep_and_format(values), values[1]
  end)
  if shown and shown[1] then
    console.print(shown[1])
    if shown[2] == nil then
      print_hint()
    end
  end
  return status
end

return evaluate
