--- Finds what a path of names leads to. It calls none of the user's code and reads no property: past one of
--- luacl's objects, it follows the types in the API's description.

local api = require "luacl.api"
local cl = require "luacl"
local lex = require "luacl.cli.lex"
local scope = require "luacl.cli.scope"

local resolve = {}

local MAX_METATABLES = 8

--- The name of the type of one of luacl's objects, or of `cl`.
---@param value any
---@return string?
local function type_of(value)
  local class = rawequal(value, cl) and api.types.cl or api.class_of(value)
  return class and class.name
end

--- The members of a class, or the fields of a result, by name.
---@param name string
---@return table<string, table>
function resolve.members(name)
  local members = {}
  for _, member in ipairs(api.types[name] and api.contents(name) or {}) do
    for _, alias in ipairs(member.name and { member.name } or member.names) do
      members[alias] = members[alias] or member
    end
  end
  return members
end

--- The tables in which indexing `value` looks, as far as no function takes part.
---@param value any
---@return table[]
function resolve.tables(value)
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

--- The type of a call's first result. A reduction gives an Array if it has arguments.
---@param forms luacl.api.Form[]
---@param has_arguments boolean
---@return string
local function result_of(forms, has_arguments)
  local first, second = forms[1].results[1] or "", forms[2] and forms[2].results[1]
  return has_arguments and second == "Array" and not api.types[first] and second or first
end

--- The type that a path such as `.devices[1]` or `:marker()` leads to from the type `name`.
---@param name string
---@param path string
---@return string
local function follow(name, path)
  name = name:gsub("%?$", "")
  if path == "" then
    return name
  elseif path:find "^%b[]" then
    return follow(name == "Array" and name or name:match "^(%w+)%[%]$" or "", path:match "^%b[](.*)$")
  end
  local key, rest = path:match "^[.:]([%w_]+)(.*)$"
  local member = resolve.members(name)[key]
  local after_call = member
    and (rest:match "^%b()(.*)$" or rest:match "^ ?%b{}(.*)$" or rest:match '^ ?"+(.*)$')
  if after_call and member.forms then
    return follow(result_of(member.forms, not rest:find "^%(%s*%)"), after_call)
  end
  return member and member.type and follow(member.type, rest) or ""
end

--- Whether a variable in an expression holds an Array, so that its value most likely is one.
---@param expression string
---@return boolean
local function has_array(expression)
  for name in expression:gmatch "[%w_.]+" do
    if type_of(scope.peek(name)) == "Array" then
      return true
    end
  end
  return false
end

--- What a path such as `a.b[1]` leads to: a plain value, or else only the name of a type.
---@param path string
---@return any, string?
function resolve.path(path)
  local expression, after_expression = path:match "^(%b())(.*)$"
  if expression and has_array(expression) then
    return nil, follow("Array", after_expression)
  end
  ---@type any, string
  local value, rest = scope.holder(path:match "^[%w_]*"), "." .. path
  while not type_of(value) do
    local key, after = rest:match "^%.([%a_][%w_]*)(.*)$"
    if not key then
      key, after = rest:match "^%[(%d+)%](.*)$"
      key = tonumber(key or "")
    end
    if not key then
      return rest == "" and value or nil
    end
    local tables = resolve.tables(value)
    value, rest = nil, after
    for i = #tables, 1, -1 do
      value = rawget(tables[i], key) or value
    end
  end
  return nil, follow(type_of(value) or "", rest)
end

--- The entry of the function that blanked code ends with, if that is one of luacl's.
---@param code string
---@return luacl.api.Entry?
function resolve.callee(code)
  local path = lex.last_path(code:reverse():match("^%s*(.*)$"):reverse())
  local value, class = resolve.path(path)
  ---@type luacl.api.Entry?
  local entry = resolve.members(class or "")[""]
  if type(value) == "function" then
    entry = require("luacl.help.find").member(value)
  elseif not entry then
    local owner, mark, name = path:match "^(.*)([.:])([%w_]+)$"
    value, class = resolve.path(owner or "")
    -- What has no known value, such as `(a + b)`, is most likely an Array.
    entry = resolve.members(class ~= "" and class or mark == ":" and value == nil and "Array" or "")[name]
  end
  return entry and entry.forms and entry or nil
end

return resolve
