--- The library functions that are replaced while a function is traced. Each stand-in does what the original
--- does at any other time, so no harm comes if an interrupt leaves one in place.

local check = require "luacl.base.check"
local tracing = require "luacl.engine.tracing"
local values = require "luacl.compiler.values"

local stand_ins = {}

local original_pairs, original_random = pairs, math.random

--- Goes in a fixed order, since that of the operations decides what is fused, and so how results are rounded.
---@param subject any
---@return ...
local function ordered_pairs(subject)
  if not (tracing.trace and values.is_table(subject)) or original_pairs(subject) ~= next then
    return original_pairs(subject)
  end
  local keys, done = values.sorted_keys(subject), 0
  return function()
    repeat
      done = done + 1
    until keys[done] == nil or rawget(subject, keys[done]) ~= nil
    return keys[done], keys[done] ~= nil and rawget(subject, keys[done])
  end,
    subject,
    nil
end

---@param ... any
---@return number
local function refusing_random(...)
  if tracing.trace then
    check.fail(
      "cl.compile",
      "math.random would give the same number at every call; draw from a cl.random generator, "
        .. "or pass cl.scalar(math.random()) as an argument"
    )
  end
  return original_random(...)
end

local REPLACEMENTS = { [original_pairs] = ordered_pairs, [original_random] = refusing_random }
local ORIGINALS = { [ordered_pairs] = original_pairs, [refusing_random] = original_random }

tracing.stands_for[ordered_pairs], tracing.stands_for[refusing_random] = "pairs", "math.random"

--- Puts the stand-ins, or the originals, wherever a guard has found the others.
---@param guard luacl.Guard
---@param is_tracing boolean
function stand_ins.install(guard, is_tracing)
  local others = is_tracing and REPLACEMENTS or ORIGINALS
  local function replace(_, now)
    return type(now) == "function" and others[now] or now
  end
  guard:rewrite(replace)
  rawset(math, "random", replace(nil, math.random))
  rawset(_G, "pairs", replace(nil, rawget(_G, "pairs")))
end

return stand_ins
