-- What the specs of the numerical library share.
local assert = require "luassert"
local busted = require "busted"
local cl = require "luacl"
local compiled = require "spec.compiler.support"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

local numerical = { agrees = compiled.agrees, wavy = compiled.wavy }

--- Nested lists of a shape, whose elements `element` gives for each list of indices.
function numerical.tabulate(shape, element)
  local function build(index)
    if #index == #shape then
      return element(index)
    end
    local list = {}
    for i = 1, shape[#index + 1] do
      local longer = { helpers.unpack(index) }
      longer[#longer + 1] = i
      list[i] = build(longer)
    end
    return list
  end
  return build {}
end

--- The element of nested lists at a list of indices.
function numerical.at(list, index)
  for _, i in ipairs(index) do
    list = list[i]
  end
  return list
end

--- Asserts that an Array or a number is near to nested lists or a number. NaN is near to NaN.
function numerical.near(expected, found, tolerance)
  assert.equal(type(expected) == "table", getmetatable(found) ~= nil)
  compiled.near(expected, type(expected) == "table" and found:totable() or found, tolerance)
end

--- Declares that a line of Lua fails with each part in its message. It has a 2 by 3 `a`, and a `v` of 3.
function numerical.refused(line, ...)
  local parts = { ... }
  busted.it(line, function()
    local chunk =
      assert(helpers.load("local cl, a, v, _ = ...; return function() " .. line .. " end", "=user"))
    helpers.fails(chunk(cl, support.counting { 2, 3 }, support.counting(3)), helpers.unpack(parts))
  end)
end

return numerical
