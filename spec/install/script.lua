-- Shell scripts for the install specs. In a script, each `{name}` stands for that value as one quoted
-- word, `{lua}` for the interpreter, and the checkout is not on Lua's search paths.
local shell = require "spec.support.shell"

local script = {}

---@param source string
---@param values table<string, string>
---@return string
local function expand(source, values)
  return "unset LUA_PATH LUA_CPATH\n"
    .. source:gsub("{(%a+)}", function(name)
      return shell.quote(assert(name == "lua" and os.getenv "LUACL_TEST_LUA" or values[name], name))
    end)
end

---@param source string
---@param values table<string, string>
---@return string output
---@return integer status
function script.try(source, values)
  return shell.try("sh", "-ec", expand(source, values))
end

---Runs a script that must succeed.
---@param source string
---@param values table<string, string>
---@return string output
function script.run(source, values)
  return shell.run("sh", "-ec", expand(source, values))
end

return script
