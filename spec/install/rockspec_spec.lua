local shell = require "spec.support.shell"

describe("the rockspecs #install", function()
  it("agree with each other and with Cargo.toml", function()
    local version = shell.read("Cargo.toml"):match '\nversion = "(.-)"'
    local expected = shell
      .read("rockspec/luacl-dev-1.rockspec")
      :gsub('version = "dev%-1"', ('version = "%s-1"'):format(version))
      :gsub("\n  url = [^\n]*", ('%%0\n  tag = "v%s",'):format(version))
    assert.equal(expected, shell.read(("rockspec/luacl-%s-1.rockspec"):format(version)))
  end)
end)
