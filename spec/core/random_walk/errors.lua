-- What the walk demands of every error: a string that starts at the caller's line, and is no panic.
local errors = {}

local HERE = debug.getinfo(1, "S").source:sub(2)

local function call(fn, ...)
  local result = fn(...)
  return result
end

local PLACE = ("%s:%d: "):format(HERE, debug.getinfo(call, "S").linedefined + 1)

--- As `pcall`, with one result, for a call that may fail.
function errors.try(fn, ...)
  local ok, result = pcall(call, fn, ...)
  if not ok then
    assert(type(result) == "string", "an error is no string: " .. tostring(result))
    assert(result:sub(1, #PLACE) == PLACE, "an error is not at the caller's line: " .. result)
    assert(not result:find("a bug in luacl", 1, true), result)
  end
  return ok, result
end

--- Asserts that a call fails with `text` in its error.
function errors.expect(text, fn, ...)
  local ok, result = errors.try(fn, ...)
  assert(not ok and result:find(text, 1, true), ("expected %q, got %s"):format(text, tostring(result)))
end

return errors
