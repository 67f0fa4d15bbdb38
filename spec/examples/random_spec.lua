local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

describe("the example", function()
  for _, name in ipairs { "pi", "kmeans" } do
    it(name .. ".lua checks its own answer", function()
      local path = ("%s/examples/%s.lua"):format(shell.run "pwd", name)
      local result = shell.lua(helpers.PRELUDE .. ("dofile(%q)"):format(path), { cwd = shell.folder() })
      assert.message(result.output).equal(0, result.status)
      helpers.contains(result.output, "The results are right")
    end)
  end
end)
