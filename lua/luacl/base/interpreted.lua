--- Keeps LuaJIT from tracing code that runs once and branches everywhere, as a compiler's does. Tracing would
--- make it three times as slow.

---@param ok boolean
---@param ... any
---@return any ...
local function resume(ok, ...)
  jit.on()
  if not ok then
    error(..., 0)
  end
  return ...
end

--- The function, made to run with the tracer off.
---@generic F: function
---@param fn F
---@return F
return function(fn)
  if not jit then
    return fn
  end
  return function(...)
    if not jit.status() then
      return fn(...)
    end
    return resume(pcall(function(...)
      jit.off()
      return fn(...)
    end, ...))
  end
end
