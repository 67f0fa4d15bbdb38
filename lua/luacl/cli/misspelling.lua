--- Hints for a name that `cl` lacks.
---
--- Reading such a name must give nil, since programs test for names. So the command only notes the last one
--- that was missed, and speaks once that nil has caused an error or been printed. A type's name is the
--- exception: in `cl.zeros(3, cl.int)` the nil would quietly stand for the default type.

local cl = require "luacl"
local console = require "luacl.cli.console"
local import = require "luacl.base.import"

local misspelling = {}

--- The tables of functions within `cl`, and their names in the API's description.
local NAMESPACES = { fft = "Fft", linalg = "Linalg" }

---@type { class: string, name: string }?
local missed
--- The types that have been looked for in `cl`, as a set.
---@type table<string, boolean>
local warned = {}

---@param name string a type's
local function warn_of_type(name)
  if not warned[name] then
    warned[name] = true
    local hint = ("cl has nothing named '%s'; write the type as the string %q"):format(name, name)
    console.print_error(console.paint("yellow", hint, true))
  end
end

---@param class string
---@param name any
local function note(class, name)
  missed = type(name) == "string" and { class = class, name = name } or missed
end

---@param namespace table
---@param class string
local function watch_namespace(namespace, class)
  getmetatable(namespace).__index = function(_, name)
    note(class, name)
  end
end

--- Starts to note the names that are missed.
function misspelling.watch()
  local metatable = getmetatable(cl)
  local load_name = metatable.__index
  function metatable.__index(_, name)
    local value = load_name(cl, name)
    if value == nil and type(name) == "string" and pcall(cl.type, name) then
      warn_of_type(name)
    elseif value == nil then
      note("cl", name)
    elseif NAMESPACES[name] then
      watch_namespace(value, NAMESPACES[name])
    end
    return value
  end
end

function misspelling.forget()
  missed = nil
end

--- What to write in place of a mistake that only Lua sees, since it indexes a function or calls a property.
---@param err string
---@return string?
local function usage(err)
  local called = err:match "attempt to call[^\n]*method '([%w_]+)'"
  if err:find "attempt to index[^\n]*field 'random'" and err:find "a function value" then
    return "cl.random is a function that makes a generator; write cl.random():uniform(shape)"
  elseif called and import("luacl.array.methods").properties[called] and not err:find "a nil value" then
    return ("an Array's %s is a property; write a.%s"):format(called, called)
  end
  return nil
end

--- A line about the last name that was missed, unless the error seems to have another cause.
---@param err? string
---@return string?
function misspelling.hint(err)
  if not missed or err and not err:find "%f[%w]nil%f[%W]" then
    return err and usage(err)
  end
  local class, name = import("luacl.api").types[missed.class], missed.name
  local named = import("luacl.api.hints").member(name, import("luacl.cli.resolve").members(class.name))
  -- Lua's own errors name the field or variable that was nil.
  local culprit = err and err:match "attempt to [^\n']*'[^\n']-([%w_]*)'"
  if culprit ~= name and err and (culprit or not named:find "'; ") then
    return nil
  end
  return ("%s has nothing named %s"):format(class.variable, named)
end

return misspelling
