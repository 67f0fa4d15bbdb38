local shell = require "spec.support.shell"

describe("a random walk over the API", function()
  it("agrees with its model, and leaves nothing behind", function()
    -- A walk of a chosen length may take as long as it needs. The usual one takes two minutes on a busy GPU.
    local timeout = os.getenv "LUACL_WALK_STEPS" and 0 or 600
    local result = shell.lua([[require "spec.core.random_walk.main"]], { timeout = timeout })
    assert.message(result.output).equal(0, result.status)
    assert.matches("ok: seed", result.output, 1, true)
  end)
end)
