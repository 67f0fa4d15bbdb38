local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

describe("on a device without double precision #anylua", function()
  local programs = support.without_double()

  it("floats stay floats, and no kernel holds a double", function()
    support.holds(cl.array { 1, 2 } * 0.5, { 0.5, 1 }, "float")
    support.holds(cl.range(0, 1, 0.5), { 0, 0.5, 1 })
    support.holds(cl.linspace(0, 1, 3), { 0, 0.5, 1 })
    assert.is_not_nil(next(programs()))
    for source in pairs(programs()) do
      assert.is_nil(source:find "double" or source:find "%d%.%d*[^%df]", source)
    end
  end)

  it("double is an error, however it comes about", function()
    local a, b = cl.empty(1, "long"), cl.empty(1, "ulong")
    for _, line in ipairs {
      "cl.zeros(1, 'double')",
      "cl.array({ 1 }, 'double')",
      "cl.array(cl.host('double', 1))",
      "a:astype 'double'",
      "a = a + b",
    } do
      local source = "local cl, a, b = ...; return function() " .. line .. " end"
      helpers.fails(helpers.load(source, "=user")(cl, a, b), "double")
    end
  end)
end)
