local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

--- Runs an example from an empty folder, and gives its output. Each checks its own results.
local function run(name, argument)
  local path = ("%s/examples/%s.lua"):format(shell.run "pwd", name)
  local source = ("arg = { [0] = %q, %q } dofile(arg[0])"):format(path, argument)
  local result = shell.lua(helpers.PRELUDE .. source, { cwd = shell.folder() })
  assert.message(result.output).equal(0, result.status)
  return result.output
end

describe("the example", function()
  it("stream.lua overlaps transfers with a kernel, and reports the gain", function()
    assert.matches("The results are right%. Gain: %d+%.%d+x", run("stream", "5"))
  end)

  it("frames.lua gets its pictures by polling alone", function()
    helpers.contains(run("frames", "4"), "4 pictures", "The results are right")
  end)
end)
