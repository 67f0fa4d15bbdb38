--- As much of Lua's syntax as the prompt needs. Pure.

local pairs = require "luacl.base.pairs"

local lex = {}

--- How each keyword changes the depth of blocks.
---@type table<string, integer>
lex.KEYWORDS = { ["do"] = 1, ["function"] = 1, ["if"] = 1, ["repeat"] = 1, ["end"] = -1, ["until"] = -1 }
for word in pairs(require "luacl.base.keywords") do
  lex.KEYWORDS[word] = lex.KEYWORDS[word] or 0
end

--- Where the string or comment that starts at `position` ends: nil if none starts, and false if it is open.
---@param source string
---@param position integer
---@return integer|false|nil
local function end_of_text(source, position)
  local level = source:match("^%[(=*)%[", position) or source:match("^%-%-%[(=*)%[", position)
  local quote = source:match("^[\"']", position)
  if level then
    return select(2, source:find("]" .. level .. "]", position, true)) or false
  elseif source:find("^%-%-", position) then
    return source:find("\n", position, true) or false
  elseif quote then
    local stop = source:find("[\\" .. quote .. "]", position + 1)
    while stop and source:sub(stop, stop) == "\\" do
      stop = source:find("[\\" .. quote .. "]", stop + 2)
    end
    return stop or false
  end
  return nil
end

--- The source with comments as spaces and strings as quotes, byte for byte. If it ends within one of those,
--- also where that starts.
---@param source string
---@return string, integer?
function lex.blank(source)
  local parts, from, position = {}, 1, source:find "[-[\"']"
  while position do
    local stop = end_of_text(source, position)
    if stop ~= nil then
      local filler = source:sub(position, position) == "-" and " " or '"'
      parts[#parts + 1] = source:sub(from, position - 1) .. filler:rep((stop or #source) - position + 1)
      if not stop then
        return table.concat(parts), position
      end
      from = stop + 1
    end
    position = source:find("[-[\"']", (stop or position) + 1)
  end
  return table.concat(parts) .. source:sub(from), nil
end

--- The path that blanked code ends with, such as `a.b[1]:c(2)` or `cl.zeros { 2 }`.
---@param code string
---@return string
function lex.last_path(code)
  local reversed, position = code:reverse(), 1
  while true do
    local after = reversed:match("^%b)(()", position) or reversed:match("^%b][()", position)
    after = after or reversed:match("^%b}{ ?()", position) or reversed:match('^"+ ?()', position)
    after = after or reversed:match("^[%w_]+[.:]?()", position)
    if not after or reversed:find("^%.%.", after - 1) then
      return code:sub(#code - (after and after - 2 or position - 1) + 1)
    end
    position = after
  end
end

--- Blanked code without the commas and semicolons in the bodies of its functions.
---@param code string
---@return string
local function without_inner_commas(code)
  local depth = 0
  return (
    code:gsub("([%w_]+)([^%w_]*)", function(word, gap)
      depth = depth + (lex.KEYWORDS[word] or 0)
      return depth > 0 and word .. gap:gsub("[,;]", " ") or nil
    end)
  )
end

--- The innermost bracket that is open at the end of blanked code.
---@param code string
---@return string before the code before it
---@return string? bracket
---@return string[] items what stands between the commas after it
function lex.open_bracket(code)
  local open = {}
  for position, mark in code:gmatch "()([(){}%[%]])" do
    if mark:find "[({%[]" then
      open[#open + 1] = position
    else
      open[#open] = nil
    end
  end
  local start, items = open[#open], {}
  if not start then
    return "", nil, items
  end
  local inside = code:sub(start + 1):gsub("%b()", "()"):gsub("%b{}", "{}")
  for item in (without_inner_commas(inside) .. ","):gmatch "([^,;]*)[,;]" do
    items[#items + 1] = item
  end
  return code:sub(1, start - 1), code:sub(start, start), items
end

local NAME = "[%w_\128-\255]+"

--- The names that `local` declares from `position` on, and where they end. None if one is to be closed.
---@param code string
---@param position integer
---@return string[]?, integer
local function declared(code, position)
  local names = {}
  while true do
    local name, after = code:match("^%s*(" .. NAME .. ")()", position)
    local attribute, past = code:match("^%s*<%s*(%a+)%s*>()", after or position)
    if not name or attribute == "close" then
      return nil, position
    end
    names[#names + 1], after = name, past or after
    position = code:match("^%s*,()", after)
    if not position then
      return names, after
    end
  end
end

--- Turns the `local` declarations outside any block into assignments, keeping the line numbers.
---@param source string valid Lua
---@return string, string[] names
function lex.without_locals(source)
  local code, parts, all, from, depth = lex.blank(source), {}, {}, 1, 0
  for start, word in code:gmatch("()(" .. NAME .. ")") do
    local position = start --[[@as integer]]
    depth = depth + (lex.KEYWORDS[word] or 0)
    if word == "local" and depth == 0 then
      local names, stop = declared(code, position + #word)
      if names then
        local text = table.concat(names, ", ") .. (code:find("^%s*=", stop) and " " or " = nil;")
        if names[1] == "function" then
          text, names = "function", { code:match(NAME, stop) }
        end
        for _, name in ipairs(names) do
          all[#all + 1] = name
        end
        parts[#parts + 1] = source:sub(from, position - 1)
          .. text
          .. source:sub(position, stop - 1):gsub("[^\n]", "")
        from = stop
      end
    end
  end
  return table.concat(parts) .. source:sub(from), all
end

return lex
