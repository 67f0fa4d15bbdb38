-- Compares kernels with plain Lua.
local assert = require "luassert"
local cl = require "luacl"
local helpers = require "spec.support.helpers"

local support = {}

--- The widest floats of the default device, and the relative error that a short program may have in them.
support.real = cl.queue().device:has "cl_khr_fp64" and "double" or "float"
support.tolerance = support.real == "double" and 1e-9 or 1e-3

--- Whether two values agree, numbers within a tolerance and tables in all their fields.
function support.agree(expected, found, tolerance)
  if type(expected) == "table" and type(found) == "table" then
    for _, keys in ipairs { expected, found } do
      for key in pairs(keys) do
        if not support.agree(expected[key], found[key], tolerance) then
          return false
        end
      end
    end
    return getmetatable(expected) == getmetatable(found)
  elseif type(expected) ~= "number" or type(found) ~= "number" or expected == found then
    return expected == found
  end
  local is_exact = math.type and math.type(expected) == "integer" and math.type(found) == "integer"
  return expected ~= expected and found ~= found
    or not is_exact
      and math.abs(expected - found) <= (tolerance or support.tolerance) * math.max(1, math.abs(expected))
end

--- Asserts that `cl.generate` gives what `fn` gives for each index up to `count`.
function support.same_as_lua(count, fn, ...)
  local results = { cl.generate({ count, real = support.real }, fn, ...) }
  for position, array in ipairs(results) do
    results[position] = array:totable()
  end
  for i = 1, count do
    local expected = { fn(i, ...) }
    assert.equal(#expected, #results)
    for position, value in ipairs(expected) do
      local found = results[position][i]
      local message = ("result %d at %d is %s, and in Lua %s"):format(
        position,
        i,
        tostring(found),
        tostring(value)
      )
      assert(support.agree(value, found), message)
    end
  end
end

--- Runs a chunk that sees `cl` and the usual globals.
function support.run(text, ...)
  return assert(helpers.load("local cl = ...; " .. text))(cl, ...)
end

--- Asserts that `fn` raises, by the time that the queue has finished, an error that holds each part.
function support.raises(fn, ...)
  local ok, problem = pcall(function()
    fn()
    cl.finish()
  end)
  assert(not ok, "expected an error")
  helpers.contains(problem, ...)
  return problem
end

return support
