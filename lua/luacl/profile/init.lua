--- `cl.profile`: runs a function while the core records every command.

local check = require "luacl.base.check"
local internal = require("luacl.core").internal
local report = require "luacl.profile.report"

--- Passes on the yields of `thread`, until it ends as `pcall` would.
---@param thread thread
---@param ok boolean
---@param ... any
---@return boolean ok
---@return any ...
local function forward_yields(thread, ok, ...)
  if coroutine.status(thread) == "dead" then
    return ok, ...
  end
  return forward_yields(thread, coroutine.resume(thread, coroutine.yield(...)))
end

--- As `pcall`, which on Lua 5.1 alone lets no yield through.
---@param fn function
---@param ... any
---@return boolean ok
---@return any ...
local function yieldable_pcall(fn, ...)
  if _VERSION ~= "Lua 5.1" or rawget(_G, "jit") or not coroutine.running() or internal.in_callback() then
    return pcall(fn, ...)
  end
  local thread = coroutine.create(function(...)
    return fn(...)
  end)
  return forward_yields(thread, coroutine.resume(thread, ...))
end

---@param profiler any
---@param ok boolean
---@param ... any
---@return luacl.Report
---@return any ...
local function finish(profiler, ok, ...)
  if not ok then
    profiler:release()
    error((...), 0)
  end
  return report.new(internal.finish_profile(profiler)), ...
end

--- Calls `fn(...)`, and gives a report of its commands and builds, then `fn`'s own results.
---@param fn function
---@param ... any
---@return luacl.Report
---@return any ...
local function profile(fn, ...)
  local metatable = getmetatable(fn)
  if type(fn) ~= "function" and not (type(metatable) == "table" and metatable.__call) then
    check.mismatch("cl.profile", "a function", fn)
  end
  local profiler = internal.start_profile()
  return finish(profiler, yieldable_pcall(fn, ...))
end

return { profile = profile }
