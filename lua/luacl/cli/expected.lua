--- Finds what luacl expects at the end of unfinished code: the options of a table, or the choices of a
--- string. The code is as `lex.blank` gives it.

local api = require "luacl.api"
local lex = require "luacl.cli.lex"
local pairs = require "luacl.base.pairs"
local resolve = require "luacl.cli.resolve"

local expected = {}

--- The function and the place of the argument that follows `code`. Nothing, if that is no call of luacl's.
---@param code string
---@return luacl.api.Entry?, integer?
local function call_at(code)
  -- A table or a string may follow its function with no parentheses.
  local entry = resolve.callee(code)
  if entry then
    return entry, 1
  end
  local before, bracket, items = lex.open_bracket(code)
  if bracket == "(" and not items[#items]:find "%S" then
    return resolve.callee(before), #items
  end
  return nil
end

--- The parameters that the argument at `place` may be, in any form and with optional ones left out.
---@param entry luacl.api.Entry
---@param place integer
---@return luacl.api.Field[]
local function parameters_at(entry, place)
  local found = {}
  for _, form in ipairs(entry.forms) do
    local list = form.parameters
    local is_variadic = list[1] and list[#list].names[1] == "..."
    for position = is_variadic and math.min(place, #list) or place, #list do
      found[#found + 1] = list[position]
      if not list[position].optional then
        break
      end
    end
  end
  return found
end

---@param name string a type's
---@return boolean
local function starts_with_list(name)
  for _, parent in ipairs(api.types[name].parents or {}) do
    if starts_with_list(parent) then
      return true
    end
  end
  return api.types[name].items ~= nil
end

--- The fields of the tables that `values` may be, by name, and whether such a table starts with a list.
---@param values luacl.api.Field[]
---@return table<string, luacl.api.Field>, boolean
local function fields_of(values)
  local fields, has_items = {}, false
  for _, value in ipairs(values) do
    for name in value.type:gmatch "%u%w*" do
      for key, field in pairs(api.types[name].fields and resolve.members(name) or {}) do
        fields[key] = field
      end
      has_items = has_items or starts_with_list(name)
    end
  end
  return fields, has_items
end

--- The parameters or fields that a value after `code` may be. An item of a list counts as the list.
---@param code string
---@return luacl.api.Field[]
local function values_at(code)
  local entry, place = call_at(code)
  if entry and place then
    return parameters_at(entry, place)
  end
  local before, bracket, items = lex.open_bracket(code)
  if bracket ~= "{" then
    return {}
  end
  local key = items[#items]:match "^%s*([%w_]+)%s*=%s*$"
  if key then
    return { fields_of(values_at(before))[key] }
  end
  return items[#items]:find "%S" and {} or values_at(before)
end

--- The options that may follow `code` and have not been given, as a set.
---@param code string
---@return table<string, any>
function expected.options(code)
  local before, bracket, items = lex.open_bracket(code)
  if bracket ~= "{" or items[#items]:find "%S" then
    return {}
  end
  local fields, has_items = fields_of(values_at(before))
  for _, item in ipairs(items) do
    fields[item:match "^%s*([%w_]+)%s*=" or ""] = nil
  end
  return has_items and #items == 1 and {} or fields
end

--- Adds the strings that a type spells out to a set.
---@param type string
---@param choices table<string, boolean>
local function add_choices(type, choices)
  for choice in type:gmatch "'(.-)'" do
    choices[choice] = true
  end
  for name in type:gsub("'.-'", ""):gmatch "%u%w*" do
    add_choices(api.types[name].type or "", choices)
  end
end

--- The strings that take their choices from their name, since their type is any string.
local BY_NAME = { type = "TypeName", fields = "TypeName" }

--- The strings that may follow `code`, as a set. Nil if any may, as for a path.
---@param code string
---@return table<string, boolean>?
function expected.choices(code)
  local choices = {}
  for _, value in ipairs(values_at(code)) do
    add_choices(value.type, choices)
    if value.names[1] == "subject" then
      return require("luacl.help.find").names
    elseif not next(choices) then
      add_choices(BY_NAME[value.names[1]] or "", choices)
    end
  end
  return next(choices) and choices or nil
end

return expected
