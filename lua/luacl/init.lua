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

return cl
