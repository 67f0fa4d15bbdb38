--- What a kernel can read of a table or a function of the host's, other than a field.

local next = require "luacl.base.next"

---@class luacl.Key
---@field name string
---@field read fun(object: any, key: luacl.Key): any
---@field index? integer that of an upvalue
---@field declaration? luacl.syntax.Declaration that of an upvalue that has been read

local getupvalue, type = debug.getupvalue, type

local keys = {}

--- The least and the greatest index of a table's items, and how many it has. The least is at most 1.
---@param list table
---@return integer first
---@return integer last
---@return integer count
function keys.extent(list)
  local first, last, count = 1, 0, 0
  for key in next, list do
    if type(key) == "number" and key % 1 == 0 then
      count = count + 1
      if key > last then
        last = key
      elseif key < first then
        first = key
      end
    end
  end
  return first, last, count
end

--- All of a table's items at once.
keys.ITEMS = { name = "item" }

---@type luacl.Key
keys.FIRST = {
  name = "first",
  read = function(list)
    return (keys.extent(list))
  end,
}

---@type luacl.Key
keys.LAST = {
  name = "last",
  read = function(list)
    return (select(2, keys.extent(list)))
  end,
}

---@type luacl.Key
keys.LENGTH = {
  name = "length",
  read = rawget(_G, "rawlen") or function(list)
    return #list
  end,
}

--- That of `cl` only loads the rest of it, and so is hidden.
---@type luacl.Key
keys.METATABLE = {
  name = "metatable",
  read = function(object)
    return not rawequal(object, package.loaded.luacl) and debug.getmetatable(object) or nil
  end,
}

--- A function's globals before Lua 5.2.
---@type luacl.Key
keys.ENVIRONMENT = { name = "_ENV", read = rawget(debug, "getfenv") }

---@param fn function
---@param key luacl.Key
---@return any
local function read_upvalue(fn, key)
  local _, value = getupvalue(fn, key.index)
  return value
end

local LITERALS = { integer = true, float = true, ["true"] = true, ["false"] = true }

--- Whether a key is that of an upvalue which is set once, to a literal.
---@param key any
---@return boolean
function keys.is_constant(key)
  local declaration = type(key) == "table" and key.declaration
  return declaration and not declaration.assigned and LITERALS[(declaration.value or {}).tag] or false
end

--- A key for each upvalue of a function, by its name.
---@param fn function
---@return table<string, luacl.Key>
function keys.upvalues(fn)
  local upvalues = {}
  for number = 1, debug.getinfo(fn, "u").nups do
    local name = getupvalue(fn, number)
    upvalues[name] = { name = name, read = read_upvalue, index = number }
  end
  return upvalues
end

---@param environment table
---@param name string
---@return any
local function index(environment, name)
  return environment[name]
end

--- A global that its environment inherits, as in a sandbox. The host looks it up, and an error there means
--- nil.
---@param name string
---@return luacl.Key
function keys.inherited(name)
  local function read(environment)
    local found, value = pcall(index, environment, name)
    if found then
      return value
    end
  end
  return { name = name, read = read }
end

--- The function that reads a key, which may also be that of a field.
---@param key luacl.Key|string|number
---@return fun(object: any, key: any): any
function keys.reader(key)
  return type(key) == "table" and key.read or rawget
end

return keys
