--- Finds what the description says of a name or a function.

local api = require "luacl.api"
local next = require "luacl.base.next"
local pairs = require "luacl.base.pairs"

local find = {}

local OPERATORS = {
  ["+"] = "add",
  ["-"] = "sub",
  ["*"] = "mul",
  ["/"] = "div",
  ["%"] = "mod",
  ["^"] = "pow",
  ["//"] = "idiv",
  ["&"] = "band",
  ["|"] = "bor",
  ["~"] = "bxor",
  ["<<"] = "shl",
  [">>"] = "shr",
  ["<"] = "lt",
  ["<="] = "le",
  [">"] = "gt",
  [">="] = "ge",
  ["=="] = "eq",
  ["~="] = "ne",
}

--- What each name may mean, with the likeliest first. Names are in lower case, with `.` for `:`.
---@type table<string, any[]>
local index = {}
--- The names as they are best written, for suggestions.
---@type table<string, boolean>
find.names = {}

---@param name string
---@return string
local function key_of(name)
  return (name:lower():gsub(":", "."))
end

---@param name string
---@param subject any
local function add(name, subject)
  local list = index[key_of(name)] or {}
  for _, other in ipairs(list) do
    if other == subject or other == subject.twin then
      return
    end
  end
  index[key_of(name)], list[#list + 1] = list, subject
end

local names = api.sorted_keys(api.types)
--- What stands for a class before a member's name.
---@type table<string, boolean>
local variables = {}
for _, member in ipairs(api.types.cl.members) do
  add(member.name, member)
end
for _, name in ipairs(names) do
  add(name, api.types[name])
  find.names[name] = true
end
for _, topic in ipairs(api.topics) do
  add(topic.title, topic)
  find.names[topic.title:lower()] = true
end
for _, name in ipairs(names) do
  local class = api.types[name]
  variables[name:lower()], variables[class.variable or ""] = true, true
  for _, member in ipairs(class.members and api.contents(name) or {}) do
    add(name .. "." .. member.name, member)
    add(class.variable .. "." .. member.name, member)
    if member.name ~= "" then
      add(member.name, member)
      find.names[member.name], find.names[api.label(member, name)] = true, true
    end
  end
end
-- An option leads to the functions that take it, unless its name means something else.
local taken = {}
for key in pairs(index) do
  taken[key] = true
end
for _, topic in ipairs(api.topics) do
  for _, entry in ipairs(topic.entries) do
    for option in pairs(api.options(entry)) do
      if not taken[option] then
        add(option, entry)
      end
    end
  end
end

--- The entries and topics that a name may mean, with the likeliest first.
---@param name string
---@return any[]
function find.named(name)
  name = name:match("^%s*(.-)%s*$"):gsub("^luacl$", "cl"):gsub("^luacl%.", "cl.")
  local called = name:match "^([%w_]+)%(%.*%)$"
  local call = called and index[key_of(called) .. "."]
  if call then
    return call
  end
  name = name:gsub("%(%.*%)$", "")
  -- The editors' types are `cl.Array` and so on.
  local exact = api.types[name:match "^cl%.(%u%w*)$" or name]
  if exact then
    return { exact }
  end
  local key = key_of(OPERATORS[name] and "cl." .. OPERATORS[name] or name)
  local variable, member = key:match "^(.+)%.([%w_]+)$"
  if index[key] or not variable or variables[variable] then
    return index[key] or {}
  end
  -- The script's own variable, as in `a:sum`, says only that this is a member.
  local matches = {}
  for _, entry in ipairs(index[member] or {}) do
    local own = entry.owner == "cl" and entry.twin or entry
    matches[#matches + 1] = own.owner and not api.types[own.owner].is_namespace and own.name == member and own
      or nil
  end
  return matches
end

local ROOT = require "luacl.base.source_root"

--- Whether luacl's Lua layer defines a function.
---@param fn function
---@return boolean
local function is_own(fn)
  return debug.getinfo(fn, "S").source:sub(1, #ROOT) == ROOT
end

--- The metatables of the classes in use, with their names. A method does not know its name, and an object to
--- ask may need a driver. So this seeks the core's in the registry, and the others through luacl's modules.
---@param cl table
---@return table<table, string>
local function metatables(cl)
  local classes, seen, pending = {}, {}, {}
  local function visit(value)
    if (type(value) == "table" or type(value) == "function" and is_own(value)) and not seen[value] then
      seen[value], pending[#pending + 1] = true, value
    end
  end
  local function note(value)
    local name = type(value) == "table" and rawget(value, "__name")
    if type(name) == "string" and rawget(value, "__index") then
      classes[value] = name:match "^luacl%.(%w+)$"
    end
  end
  for _, value in next, debug.getregistry() do
    note(value)
  end
  seen[_G] = true
  visit(cl)
  for name, module in pairs(package.loaded) do
    visit(type(name) == "string" and name:find "^luacl%." and not name:find "^luacl%.help" and module)
  end
  while pending[1] do
    local value = table.remove(pending)
    if type(value) == "table" then
      note(value)
      for key, field in next, value do
        visit(type(key) == "string" and field)
      end
    else
      for i = 1, debug.getinfo(value, "u").nups do
        visit((select(2, debug.getupvalue(value, i))))
      end
    end
  end
  return classes
end

--- The entry of a value in a namespace, or in one within it that is loaded.
---@param namespace luacl.api.Entry
---@param values table
---@param value any
---@return luacl.api.Entry?
local function member_of(namespace, values, value)
  local nested
  for _, member in ipairs(namespace.members) do
    local own, class = rawget(values, member.name), api.types[member.type]
    if rawequal(own, value) then
      return member
    elseif own and class and class.is_namespace then
      nested = nested or member_of(class, own, value)
    end
  end
  return nested
end

--- The entry of a function or a placeholder of the module, or of a method.
---@param value any
---@return luacl.api.Entry?
function find.member(value)
  local cl = require "luacl"
  local found = member_of(api.types.cl, cl, value)
  if found then
    return found
  end
  for metatable, name in pairs(type(value) == "function" and metatables(cl) or {}) do
    local methods = metatable.__index
    for _, member in ipairs(api.types[name] and api.contents(name) or {}) do
      if member.forms and member.name ~= "" then
        -- Looking up a method needs no object.
        local _, method = pcall(type(methods) == "table" and rawget or methods, methods, member.name)
        if rawequal(method, value) then
          return member
        end
      end
    end
  end
  return nil
end

return find
