--- The prompt's variables: its locals, over the globals.
---
--- They are kept apart so that `local type = "float"` does not take `type` from every module.

local scope = {}

--- The names of the locals, as a set.
---@type table<string, boolean>
scope.declared = {}

local declared, globals, rawget, rawset = scope.declared, _G, rawget, rawset

--- What the prompt's chunks have as their globals. It holds the values of the locals.
scope.environment = setmetatable({}, {
  __index = function(_, name)
    if declared[name] then
      return nil
    end
    return globals[name]
  end,
  __newindex = function(environment, name, value)
    if declared[name] then
      rawset(environment, name, value)
    else
      globals[name] = value
    end
  end,
})

--- The table that holds a variable.
---@param name string
---@return table
function scope.holder(name)
  return declared[name] and scope.environment or globals
end

--- A variable's value, with no metamethod run.
---@param name string
---@return any
function scope.peek(name)
  return rawget(scope.holder(name), name)
end

--- Makes a local. It starts as the global, which `local print = print` reads.
---@param name string
function scope.declare(name)
  rawset(scope.environment, name, scope.peek(name))
  declared[name] = true
end

return scope
