--- Tab completion. It calls none of the user's code, and reads no property that could start work.

local cl = require "luacl"
local internal = require("luacl.core").internal
local lex = require "luacl.cli.lex"
local scope = require "luacl.cli.scope"

--- The properties that only lead to another object, and its class.
local LINKS =
  { context = "Context", device = "Device", platform = "Platform", program = "Program", queue = "Queue" }

--- The class that each function of `cl` gives, so that `cl.device().` completes without the call.
local RESULTS = { context = "Context", device = "Device", host = "Host", kernel = "Kernel", queue = "Queue" }
for name in ("array empty eye full linspace load ones range zeros"):gmatch "%a+" do
  RESULTS[name] = "Array"
end

local MAX_KEYS, MAX_METATABLES = 10000, 8

--- A table that one of luacl's own `__index` functions looks in.
---@param index any
---@param name string
---@return table?
local function upvalue(index, name)
  for place = 1, type(index) == "function" and 255 or 0 do
    local found, value = debug.getupvalue(index, place)
    if not found or found == name then
      return type(value) == "table" and value or nil
    end
  end
  return nil
end

---@param name string
---@return { properties: table, methods: table }?
local function class_named(name)
  if name == "Array" then
    require "luacl.array"
    return (require "luacl.array.methods")
  end
  return internal.classes()[name]
end

---@param value any
---@return { properties: table, methods: table }?
local function class_of(value)
  local metatable = debug.getmetatable(value)
  local name = metatable and rawget(metatable, "__name")
  name = type(name) == "string" and name:match "^luacl%.(.*)"
  if not name then
    return nil
  end
  local index = rawget(metatable, "__index")
  local methods = upvalue(index, "methods")
  local properties = upvalue(index, "properties") or upvalue(index, "known") or {}
  return class_named(name) or methods and { methods = methods, properties = properties }
end

--- The tables in which indexing `value` looks, as far as no function takes part.
---@param value any
---@return table[]
local function tables_of(value)
  if rawequal(value, cl) then
    -- This loads Lua modules, and touches no driver.
    local index = getmetatable(cl).__index
    for name in pairs(upvalue(index, "MODULES") or {}) do
      pcall(index, cl, name)
    end
    index(cl, "array")
  end
  local tables = {}
  for _ = 1, MAX_METATABLES do
    tables[#tables + 1] = type(value) == "table" and value or nil
    local metatable = debug.getmetatable(value)
    value = metatable and rawget(metatable, "__index")
    if type(value) ~= "table" then
      break
    end
  end
  return tables
end

--- What a path such as `a.b[1]` leads to: a value, or only the class of one.
---@param path string
---@return any value, { properties: table, methods: table }? class
local function resolve(path)
  local made, rest = path:match "^cl%.(%l+)%b()(.*)$"
  ---@type any, any
  local value, class = scope.holder(path:match "^[%w_]*"), nil
  if made then
    value, class = nil, class_named(RESULTS[made] or "")
  else
    rest = "." .. path
  end
  while rest ~= "" do
    local key, after = rest:match "^%.([%a_][%w_]*)(.*)$"
    if not key then
      key, after = rest:match "^%[(%d+)%](.*)$"
      key = tonumber(key or "")
    end
    if not key then
      return nil, nil
    elseif class then
      value, class = nil, class.properties[key] and class_named(LINKS[key] or "") or nil
    else
      local tables = tables_of(value)
      value = nil
      for place = #tables, 1, -1 do
        local found = rawget(tables[place], key)
        value = found == nil and value or found
      end
      class = class_of(value)
    end
    rest = after
  end
  return value, class
end

--- The path that `code` ends with.
---@param code string
---@return string
local function last_path(code)
  local reversed, at = code:reverse(), 1
  while true do
    local after = reversed:match("^%b)(()", at) or reversed:match("^%b][()", at)
    after = after or reversed:match("^[%w_]+%.?()", at)
    if not after or reversed:find("^%.%.", after - 1) then
      return code:sub(#code - (after and after - 2 or at - 1) + 1)
    end
    at = after
  end
end

--- Gives how many bytes of `text` stay, and the sorted names that may follow them.
---@param text string the line up to the cursor
---@return integer, string[]
return function(text)
  local code, in_text = lex.blank(text)
  local prefix = code:reverse():match("^[%w_]*"):reverse()
  local start = #code - #prefix
  local before = code:sub(1, start)
  if in_text then
    return start, {}
  elseif prefix == "" and ("\n" .. text):find "\n *$" then
    return start, { "  " }
  end
  local names, seen = {}, {}
  local function offer(members, fits)
    local count = 0
    for name, value in next, members do
      count = count + 1
      if count > MAX_KEYS then
        break
      elseif type(name) == "string" and name:sub(1, #prefix) == prefix and name:find "^[%a_][%w_]*$" then
        if not seen[name] and (prefix ~= "" or name:sub(1, 1) ~= "_") and (not fits or fits(value, name)) then
          names[#names + 1], seen[name] = name, true
        end
      end
    end
  end
  local mark = not before:find "%.%.$" and before:match "[.:]$"
  if not mark then
    offer(scope.declared)
    offer(_G)
    offer(lex.KEYWORDS)
  else
    local value, class = resolve(last_path(before:sub(1, -2)))
    if class and mark == ":" then
      offer(class.methods)
    elseif class then
      offer(class.properties, function(_, name)
        return not class.methods[name]
      end)
    else
      for _, members in ipairs(tables_of(value)) do
        offer(members, function(member)
          return mark == "." or type(member) == "function"
        end)
      end
    end
  end
  table.sort(names)
  return start, names
end
