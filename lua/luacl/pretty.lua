--- Any Lua value as text for a person: `require "luacl.pretty"(value, [options])`.
--- It raises nothing for any value, and of a script's code it runs only `__tostring`.

local KEYWORDS = require "luacl.base.keywords"
local next = require "luacl.base.next"
local pairs = require "luacl.base.pairs"
local columns = require("luacl.base.text").width

--- `depth` counts nested tables, `items` one table's entries, `total` all entries, `text` a string's bytes.
local LIMITS = { width = 80, depth = 6, items = 200, total = 2000, text = 2000 }
--- No more keys than this are visited in all, so a huge table prints as quickly as a small one.
local MAX_KEYS = 100000

---@class luacl.PrettyOptions
---@field width? integer
---@field depth? integer
---@field items? integer
---@field total? integer
---@field text? integer
---@field raw? boolean passes over the `__tostring` of the outermost table

---@class luacl.PrettyState
---@field limits luacl.PrettyOptions
---@field open table<table, boolean> the tables being printed
---@field left integer entries
---@field keys integer

--- A piece of text, or a table of them.
---@class luacl.PrettyItem
---@field text? string
---@field label? string such as `name = `
---@field [integer] luacl.PrettyItem

local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\" }
local RANKS = { number = 1, string = 2, boolean = 3 }

---@param char string
---@return string
local function escape(char)
  return ESCAPES[char] or ("\\%03d"):format(char:byte())
end

--- Keeps a printable UTF-8 character, and escapes other bytes: a terminal might obey them.
---@param run string a byte above 127, and the continuation bytes after it
---@return string
local function character(run)
  local lead, second = run:byte(1, 2)
  local length = lead >= 0xF0 and 4 or lead >= 0xE0 and 3 or 2
  if lead < 0xC2 or lead > 0xF4 or #run ~= length or (lead == 0xC2 and second < 0xA0) then
    return (run:gsub(".", escape))
  end
  return run
end

---@param text string
---@param max_bytes integer
---@return string
local function quote(text, max_bytes)
  -- Nobody reads far into binary data.
  max_bytes = text:sub(1, max_bytes):find("\0", 1, true) and math.min(max_bytes, 32) or max_bytes
  local shown =
    text:sub(1, max_bytes):gsub("[^ !#-Z%[%]^-~\128-\255]", escape):gsub("[\128-\255][\128-\191]*", character)
  return ('"%s"%s'):format(shown, #text > max_bytes and ("... (%d bytes)"):format(#text) or "")
end

---@param value any
---@return string
local function safe_tostring(value)
  if type(value) == "number" and value ~= value then
    return "nan"
  end
  local ok, text = pcall(tostring, value)
  if ok and type(text) == "string" then
    return text
  end
  return ("<%s whose __tostring failed%s>"):format(type(value), type(text) == "string" and ": " .. text or "")
end

--- Whether a table has its own way to print. luacl's printable tables use this file, and do not count.
---@param value table
---@return boolean
local function prints_itself(value)
  local metatable = debug.getmetatable(value)
  return metatable ~= nil
    and rawget(metatable, "__tostring") ~= nil
    and metatable ~= debug.getregistry()["luacl.printable"]
end

---@param a any
---@param b any
---@return boolean
local function key_order(a, b)
  local kind, other = type(a), type(b)
  if kind ~= other then
    local rank, other_rank = RANKS[kind] or 4, RANKS[other] or 4
    return rank < other_rank or (rank == other_rank and kind < other)
  elseif kind == "boolean" then
    return b and not a
  end
  return RANKS[kind] ~= nil and a < b
end

--- The keys of a table: those of its list, then the others in order. Also whether these are all.
---@param map table
---@param state luacl.PrettyState
---@return integer length, any[] others, boolean whole
local function keys_of(map, state)
  local length, others = 0, {}
  while rawget(map, length + 1) ~= nil and (state.keys > 0 or length < state.limits.items) do
    length, state.keys = length + 1, state.keys - 1
  end
  local is_complete, seen = true, 0
  for key in next, map do
    seen = seen + 1
    if type(key) ~= "number" or key < 1 or key > length or key % 1 ~= 0 then
      if state.keys <= 0 and seen > state.limits.items then
        is_complete = false
        break
      end
      -- A key that must be sorted costs far more than one of a list.
      others[#others + 1], state.keys = key, state.keys - 10
    end
  end
  table.sort(others, key_order)
  return length, others, is_complete
end

---@param item luacl.PrettyItem
---@return string
local function flat(item)
  local parts = {}
  for i, child in ipairs(item) do
    parts[i] = flat(child)
  end
  return (item.label or "") .. (item.text or ("{%s}"):format(table.concat(parts, ", ")))
end

---@param value any
---@param depth integer how many more levels of tables to open
---@param state luacl.PrettyState
---@param raw? boolean
---@return luacl.PrettyItem
local function build_item(value, depth, state, raw)
  if type(value) == "string" then
    return { text = quote(value, state.limits.text) }
  elseif type(value) ~= "table" or (not raw and prints_itself(value)) then
    return { text = safe_tostring(value) }
  elseif state.open[value] then
    return { text = "<cycle>" }
  elseif depth <= 0 or state.left <= 0 then
    return { text = next(value) == nil and "{}" or "{...}" }
  end
  state.open[value] = true
  local item, length, others, is_complete = {}, keys_of(value, state)
  local function add(count, entry)
    for i = 1, count do
      if i > state.limits.items or state.left <= 0 then
        item[#item + 1] =
          { text = ("... %s%d more"):format(is_complete and "" or "at least ", count - i + 1) }
        return
      end
      state.left = state.left - 1
      item[#item + 1] = entry(i)
    end
  end
  add(length, function(position)
    return build_item(rawget(value, position), depth - 1, state)
  end)
  add(#others, function(position)
    local key = others[position]
    local child = build_item(rawget(value, key), depth - 1, state)
    local bare = type(key) == "string"
      and #key < 80
      and key:find "^[A-Za-z_][A-Za-z0-9_]*$"
      and not KEYWORDS[key]
    child.label = (bare and key or "[" .. flat(build_item(key, math.min(depth - 1, 1), state)) .. "]")
      .. " = "
    return child
  end)
  state.open[value] = nil
  return item
end

--- A list's entries share lines if all are short. Every other entry has its own.
---@param item luacl.PrettyItem
---@param indent string
---@param width integer
---@return string
local function lay_out(item, indent, width)
  local line = flat(item)
  if item.text or #item == 0 then
    return (line:gsub("\n", "\n" .. indent))
  elseif not line:find "\n" and #indent + columns(line) + (indent == "" and 0 or 1) <= width then
    return line
  end
  local inner, lines, texts, shared = indent .. "  ", {}, {}, 0
  for i, child in ipairs(item) do
    texts[i] = lay_out(child, inner, width) .. ","
    if not child.label then
      shared = shared == i - 1 and columns(texts[i]) <= 24 and not texts[i]:find "\n" and i or -1
    end
  end
  for i, text in ipairs(texts) do
    if i > 1 and i <= shared and columns(lines[#lines]) + 1 + columns(text) <= width then
      lines[#lines] = lines[#lines] .. " " .. text
    else
      lines[#lines + 1] = inner .. text
    end
  end
  return ("%s{\n%s\n%s}"):format(item.label or "", table.concat(lines, "\n"), indent)
end

---@param value any
---@param options? luacl.PrettyOptions
---@return string
return function(value, options)
  local limits = {}
  for name, default in pairs(LIMITS) do
    limits[name] = options and options[name] or default
  end
  local state = { limits = limits, open = {}, left = limits.total, keys = MAX_KEYS }
  return lay_out(build_item(value, limits.depth, state, options and options.raw), "", limits.width)
end
