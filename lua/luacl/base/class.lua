--- Makes objects written in Lua behave as the core's objects do: read-only properties, `info`, `release`.

local arity = require "luacl.base.arity"
local check = require "luacl.base.check"
local pairs = require "luacl.base.pairs"
local printable = require "luacl.base.printable"
local internal = require("luacl.core").internal

---@class luacl.Class
---@field name string
---@field properties table<string, fun(state: any): any>
---@field methods table<string, fun(state: any, object: any, ...: any): ...>
---@field describe fun(state: any): string
---@field release fun(state: any)
---@field call? fun(state: any, ...: any): ... for an object that is called as a function is
---@field run? fun(state: any, queue: any, ...: any): ... for an object that `queue:run` takes

--- Gives the function that wraps a private state in an object of the class.
---@param class luacl.Class
---@return fun(state: any): any
return function(class)
  local STATE, name = {}, class.name
  ---@type table<string, any>
  local metatable = { __name = "luacl." .. name }
  local methods, known = {}, {}

  --- The object's state, or false once it is released.
  local function peek(caller, object)
    if getmetatable(object) ~= metatable then
      local article = name:find "^[AEIOU]" and "an" or "a"
      check.fail(caller, "expected %s %s as self; call methods with ':', not '.'", article, name)
    end
    return rawget(object, STATE)
  end

  local function state_of(caller, object)
    return peek(caller, object) or check.fail(caller, "the %s has been released", name)
  end

  local function add_method(key, method)
    local caller = name:lower() .. ":" .. key
    methods[key] = function(object, ...)
      return method(state_of(caller, object), object, ...)
    end
  end

  for key, method in pairs(class.methods) do
    add_method(key, method)
  end

  add_method("info", function(state)
    local info = {}
    for key, property in pairs(class.properties) do
      info[key] = printable.mark(property(state))
    end
    return printable.mark(info)
  end)

  function methods.release(object)
    local state = peek(name:lower() .. ":release", object)
    if state then
      rawset(object, STATE, false)
      class.release(state)
    end
  end

  for _, members in ipairs { methods, class.properties } do
    for key in pairs(members) do
      known[key] = true
    end
  end

  function metatable.__index(object, key)
    if not known[key] then
      check.fail(name, "there is no property or method %s", internal.suggest(key, known))
    end
    return methods[key] or printable.mark(class.properties[key](state_of(name, object)))
  end

  function metatable.__newindex(_, key)
    check.fail(name, "cannot set %s, as properties are read-only", internal.suggest(key, {}))
  end

  function metatable.__tostring(object)
    local state = peek("tostring", object)
    return name .. " " .. (state and class.describe(state) or "(released)")
  end

  metatable.__close = methods.release
  arity.limit_all(name:lower() .. ":", methods)
  for event, handler in pairs { __call = class.call, __cl_run = class.run } do
    metatable[event] = function(object, ...)
      return handler(rawget(object, STATE) or state_of(name, object), ...)
    end
  end

  return function(state)
    return setmetatable({ [STATE] = state }, metatable)
  end
end
