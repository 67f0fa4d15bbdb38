-- The names in luacl's types for editors, and the list of those that were released.
--
-- A name is its kind, its owner and itself, as in "option cl.sort descending".
local shell = require "spec.support.shell"

local names = {}

names.LIST = "spec/released/names.txt"

--- The released names, each as `{ kind, owner, name }`.
function names.released()
  local list = {}
  for kind, owner, rest in shell.read(names.LIST):gmatch "\n(%l+) ([^ \n]+) ([^\n]*)" do
    for name in rest:gmatch "%S+" do
      list[#list + 1] = { kind = kind, owner = owner, name = name }
    end
  end
  return list
end

local function types_in(text)
  local list = {}
  for name in text:gmatch "cl%.(%u%w*)" do
    list[#list + 1] = name
  end
  return list
end

--- Each class and alias by name, with its `parents` and, by kind, what it declares.
local function read_types(text)
  local types = {}
  for block in (text .. "\n\n"):gmatch "(.-\n)\n" do
    local kind, name, rest = block:match "%-%-%-@(%l+) cl%.?(%w*)([^\n]*)"
    if kind == "class" or kind == "alias" then
      local type = { parents = kind == "class" and types_in(rest) or {} }
      for member, pattern in pairs { field = "@field ([%w_]+)", operator = "@operator (%l+)" } do
        type[member] = {}
        for found in block:gmatch(pattern) do
          table.insert(type[member], found)
        end
      end
      type.choice, type["function"] = {}, {}
      for choice in rest:gmatch '"([%w_]+)"' do
        table.insert(type.choice, choice)
      end
      type.call = block:match "@overload[^\n]*"
      types[name == "" and "cl" or name] = type
    end
  end
  return types
end

--- What a type declares of a kind, with what it inherits.
local function members(types, name, kind, list)
  list = list or {}
  for _, member in ipairs(types[name][kind]) do
    list[#list + 1] = member
  end
  for _, parent in ipairs(types[name].parents) do
    members(types, parent, kind, list)
  end
  return list
end

--- The set of the names that the file of types at `path` declares.
function names.declared(path)
  local text, set = shell.read(path), {}
  local types = read_types(text)
  local function add(kind, owner, list)
    for _, name in ipairs(list) do
      set[("%s %s %s"):format(kind, owner, name)] = true
    end
  end
  local function add_options(owner, parameters)
    for _, name in ipairs(types_in(parameters)) do
      local is_options = name:find "Options$" or name:find "Range$"
      add("option", owner, is_options and members(types, name, "field") or {})
    end
  end
  for block in (text .. "\n\n"):gmatch "(.-\n)\n" do
    local owner, mark, name = block:match "\nfunction (%w+)([.:])([%w_]+)"
    if owner then
      table.insert(types[owner]["function"], name)
      add_options(owner .. mark .. name, (block:gsub("@return[^\n]*", "")))
    end
  end
  for name, type in pairs(types) do
    add("type", "cl", { name ~= "cl" and name or nil })
    for _, kind in ipairs { "field", "function", "operator", "choice" } do
      add(kind, name, members(types, name, kind))
    end
    add("operator", name, { type.call and "call" })
    add_options(name .. "()", type.call or "")
  end
  return set
end

return names
