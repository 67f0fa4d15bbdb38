local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

describe("the example", function()
  it("conjugate_gradient.lua finds the answer that it chose", function()
    local path = shell.run "pwd" .. "/examples/conjugate_gradient.lua"
    local source = ("arg = { [0] = %q, '500' } dofile(arg[0])"):format(path)
    local result = shell.lua(helpers.PRELUDE .. source, { cwd = shell.folder() })
    assert.message(result.output).equal(0, result.status)
    helpers.contains(result.output, "500 unknowns", "The results are right")
  end)
end)
