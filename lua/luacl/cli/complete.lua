--- Tab completion, which has no side effects.

local api = require "luacl.api"
local expected = require "luacl.cli.expected"
local next = require "luacl.base.next"
local internal = require("luacl.core").internal
local lex = require "luacl.cli.lex"
local resolve = require "luacl.cli.resolve"
local scope = require "luacl.cli.scope"

local MAX_KEYS = 10000
--- No more of the input than this, at its end, is searched for the call that the cursor is in.
local MAX_CONTEXT = 4096

--- Gives a list, and a function that adds to it those keys of a table that start with `prefix` and fit.
---@param prefix string
---@return string[]
---@return fun(members: table, fits?: fun(value: any, name: string): any)
local function collector(prefix)
  local names, seen = {}, {}
  return names,
    function(members, fits)
      local count = 0
      for name, value in next, members do
        count = count + 1
        if count > MAX_KEYS then
          break
        elseif type(name) == "string" and name:sub(1, #prefix) == prefix and not seen[name] then
          if not fits or fits(value, name) then
            names[#names + 1], seen[name] = name, true
          end
        end
      end
    end
end

--- The variables, keywords or members that may follow `code`.
---@param code string
---@param prefix string
---@return string[]
local function lua_names(code, prefix)
  local names, offer = collector(prefix)
  local mark = not code:find "%.%.$" and code:match "[.:]$"
  local function fits(value, name)
    local is_shown = name:find "^[%a_][%w_]*$" and (prefix ~= "" or name:sub(1, 1) ~= "_")
    return is_shown and (mark ~= ":" or type(value) == "function")
  end
  local tables = { scope.declared, _G, lex.KEYWORDS }
  if mark then
    local value, class = resolve.path(lex.last_path(code:sub(1, -2)))
    tables = resolve.tables(value)
    offer(resolve.members(class or ""), function(member, name)
      return name ~= "" and (mark == ":") == api.is_method(member)
    end)
  end
  for _, members in ipairs(tables) do
    offer(members, fits)
  end
  return names
end

--- The options that may follow `code`, each with its `=`.
---@param code string
---@param prefix string
---@return string[]
local function option_names(code, prefix)
  local names, offer = collector(prefix)
  offer(expected.options(code:sub(-MAX_CONTEXT)))
  for i, name in ipairs(names) do
    names[i] = name .. " = "
  end
  return names
end

--- The files and folders that a path may go on to, as Lua writes them between `quote`s.
---@param folder string
---@param prefix string
---@param quote string
---@return string[]
local function file_names(folder, prefix, quote)
  local names = {}
  folder = folder:gsub("\\(.)", "%1")
  for _, name in ipairs(internal.list_folder(folder == "" and "." or folder) or {}) do
    local written = name:gsub("[\\" .. quote .. "]", "\\%0")
    -- A terminal might obey the control characters in a name.
    local is_shown = not name:find "%c" and (prefix ~= "" or name:sub(1, 1) ~= ".")
    if is_shown and written:sub(1, #prefix) == prefix and #names < MAX_KEYS then
      names[#names + 1] = written .. (internal.list_folder(folder .. name) and "/" or "")
    end
  end
  return names
end

--- Completes an open string with what its parameter allows, or else as a path.
---@param code string what comes before the string
---@param open_string string
---@return string prefix
---@return string[] names
local function in_string(code, open_string)
  local quote, typed = open_string:match "^([\"'])([^\n]*)$"
  if not quote then
    return "", {}
  end
  local choices = expected.choices(code:sub(-MAX_CONTEXT))
  if choices then
    local names, offer = collector(typed)
    offer(choices)
    return typed, names
  end
  local folder = typed:match "^.*/" or typed:match "^.*\\\\" or ""
  local prefix = typed:sub(#folder + 1)
  return prefix, file_names(folder, prefix, quote)
end

--- Completes a name. In a table of options, variables are offered only if no option fits.
---@param code string
---@return string prefix
---@return string[] names
local function in_code(code)
  local prefix = code:reverse():match("^[%w_]*"):reverse()
  local before = code:sub(1, #code - #prefix)
  local options = option_names(before, prefix)
  return prefix, options[1] and options or lua_names(before, prefix)
end

--- Gives how many bytes of `text` stay, and the sorted names that may follow them.
---@param text string the line up to the cursor
---@param earlier? string the lines before it, of a statement that is not finished
---@return integer, string[]
return function(text, earlier)
  local source = earlier and earlier .. "\n" .. text or text
  local code, text_start = lex.blank(source)
  local prefix, names
  if text_start then
    prefix, names = in_string(code:sub(1, text_start - 1), source:sub(text_start))
  elseif ("\n" .. text):find "\n *$" then
    prefix, names = "", { "  " }
  else
    prefix, names = in_code(code)
  end
  table.sort(names)
  return #text - #prefix, names
end
