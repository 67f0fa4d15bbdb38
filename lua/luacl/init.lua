--- luacl: OpenCL for Lua.

local this_lua = package.loaded.jit and "LuaJIT" or _VERSION

-- Another Lua's core may well load, and crash later.
local built_for = require "luacl.base.built_for"
if built_for and built_for ~= this_lua then
  local advice = "luacl was built for %s, but this is %s: run that one, or install luacl for this one"
  error(advice:format(built_for, this_lua), 3)
end

local loaded, core = pcall(require, "luacl.core")
if not loaded and tostring(core):find "undefined symbol: lua" then
  local advice = "luacl was built for another Lua than this %s: run that one, or build it for this one\n%s"
  error(advice:format(this_lua, core), 3)
elseif not loaded then
  error(core, 0)
end

-- Errors pass over the lines of luacl's own files, and so start at the user's.
core.internal.set_source_root((require "luacl.base.source_root"))

local check = require "luacl.base.check"
local import = require "luacl.base.import"

---@class luacl
local cl = {}

for name, value in pairs(core) do
  if name ~= "internal" then
    cl[name] = value
  end
end

--- The core builds OpenCL C, and the Lua layer compiles a function.
---@param source any
---@param ... any
---@return any
function cl.kernel(source, ...)
  if type(source) == "function" then
    import("luacl.base.arity").no_settings("cl.kernel", ...)
    return import("luacl.ops.kernel").kernel(source, ...)
  end
  check.no_colon("cl.kernel", source)
  return core.kernel(source, ...)
end

--- The module that has each of the other names. Any name that is not here may be the Arrays'.
---@type table<string, string>
local MODULES = {
  team = "luacl.multi.team",
  share = "luacl.multi.team",
  share_offset = "luacl.multi.team",
  share_count = "luacl.multi.team",
  action = "luacl.multi.action",
  compile = "luacl.compiler",
  grad = "luacl.grad",
  custom_grad = "luacl.grad",
  profile = "luacl.profile",
  help = "luacl.help",
}

for name in ("local_id group_id group_size local_array barrier group_sum group_min group_max"):gmatch "%S+" do
  MODULES[name] = "luacl.ops.kernel.intrinsics"
end
for action in ("add min max exchange compare_exchange"):gmatch "%S+" do
  MODULES["atomic_" .. action] = "luacl.ops.kernel.intrinsics"
end

--- The modules that are tables of functions within `cl`.
local NAMESPACES = { fft = "luacl.ops.fft", linalg = "luacl.ops.linalg" }

---@param key string one of `NAMESPACES`
---@return table<string, function>
local function namespace(key)
  -- Its functions give Arrays, whose class this puts together.
  import "luacl.array"
  local functions = import "luacl.base.merge"({}, import(NAMESPACES[key]))
  return setmetatable(import("luacl.base.arity").limit_all(("cl.%s."):format(key), functions), {
    __name = check.MODULE,
    __tostring = function()
      return ("cl.%s, a table of functions: try cl.help %q"):format(key, key)
    end,
    __call = function()
      check.fail("cl." .. key, "this is a table of functions; call one of those that cl.help %q lists", key)
    end,
  })
end

--- A module is loaded when a script first names something of it.
return setmetatable(cl, {
  __name = check.MODULE,
  __tostring = function()
    return ("luacl %s, OpenCL for Lua: try cl.devices(), cl.range(1, 10) or cl.help()"):format(core.version)
  end,
  __index = function(_, key)
    if type(key) ~= "string" or key:sub(1, 1) == "_" then
      return nil
    end
    local arity = import "luacl.base.arity"
    if NAMESPACES[key] then
      cl[key] = namespace(key)
      return cl[key]
    end
    for name, value in pairs(import(MODULES[key] or "luacl.array")) do
      if rawget(cl, name) == nil then
        cl[name] = arity.limit("cl." .. name, value)
      end
    end
    return rawget(cl, key)
  end,
})
