--- luacl: OpenCL for Lua.

local core = require "luacl.core"

-- Errors pass over the lines of every file in this folder, and so start at the user's own.
core.internal.set_home(debug.getinfo(1, "S").source:match "^@.*[/\\]" or "=luacl")

---@class luacl
local cl = {}

for name, value in pairs(core) do
  if name ~= "internal" then
    cl[name] = value
  end
end

--- Arrays are loaded when a script first names something that the core lacks.
return setmetatable(cl, {
  __index = function(_, key)
    if type(key) ~= "string" or key:sub(1, 1) == "_" then
      return nil
    end
    local functions = require "luacl.array"
    setmetatable(cl, nil)
    for name, value in pairs(functions) do
      if cl[name] == nil then
        cl[name] = value
      end
    end
    return cl[key]
  end,
})
