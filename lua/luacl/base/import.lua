--- `require` for the modules that are loaded on first use.
---
--- Lua 5.1 and LuaJIT put a sentinel in `package.loaded` while a module loads, and leave it if an error such
--- as Ctrl-C comes meanwhile. They would then refuse the module, and those that were loading it, for good.

local loaded = package.loaded

---@param module any
---@return boolean
local function is_sentinel(module)
  return type(module) == "userdata" or type(module) == "number"
end

---@param name string
---@return any
return function(name)
  if loaded[name] == nil or is_sentinel(loaded[name]) then
    for other, module in pairs(loaded) do
      if is_sentinel(module) and tostring(other):find "^luacl%." then
        loaded[other] = nil
      end
    end
  end
  return (require(name))
end
