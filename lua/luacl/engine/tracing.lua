--- Whether a function is being compiled. Meanwhile Arrays stand for their twins in its trace, which is a
--- stream that records: see `luacl.compiler.trace`.

local internal = require("luacl.core").internal

local tracing = {}

---@type luacl.Trace|false
tracing.trace = false

--- The Lua functions inside luacl's own objects, whose captured values a compiled function depends on too.
---@type table<any, function[]>
tracing.functions_of = setmetatable({}, { __mode = "k" })

--- The names of the library functions that others stand in for during a trace.
---@type table<function, string>
tracing.stands_for = {}

--- Calls `fn` while `trace` records, or for false while commands really run, and gives its first result.
---@param trace luacl.Trace|false
---@param fn function
---@return any
function tracing.run(trace, fn)
  return internal.tracing(tracing, trace, fn)
end

return tracing
