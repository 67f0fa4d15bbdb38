local script = require "spec.install.script"
local shell = require "spec.support.shell"

describe("a stage of make test #install", function()
  local scratch

  ---@param source string a spec file
  ---@param seconds? string its time limit
  ---@return string counts passed, failed and skipped
  ---@return string output
  local function run_spec(source, seconds)
    local values = { scratch = scratch, seconds = seconds or "60" }
    values.spec = shell.write(scratch .. "/a_spec.lua", source)
    local output = script.run(
      [[STAGE_FOLDER={scratch} LUACL_TEST_TIMEOUT={seconds} \
          scripts/stage tests a scripts/spec {lua} --directory={scratch} --output=gtest {spec}]],
      values
    )
    return shell.run("cat", scratch .. "/a.count"), output
  end

  before_each(function()
    scratch = shell.folder()
  end)

  it("counts passes, failures, errors and pending specs", function()
    local counts, output = run_spec [[
      it("passes", function() end)
      it("fails", function() assert.equal(1, 2) end)
      it("raises", function() error "the reason" end)
      pending "waits"]]
    assert.equal("1 2 1", counts)
    assert.matches("the reason", output)
  end)

  it("fails on a crash, and names the spec", function()
    local counts, output = run_spec [[it("dies", function() os.execute "kill -KILL $PPID" end)]]
    assert.equal("0 1 0", counts)
    assert.matches("RUN.*dies", output)
  end)

  it("fails on a hang", function()
    local counts, output = run_spec([[it("hangs", function() os.execute "sleep 60" end)]], "1")
    assert.equal("0 1 0", counts)
    assert.matches("timed out", output)
  end)

  it("fails on an early exit with status 0", function()
    assert.equal("0 1 0", (run_spec [[it("leaves", function() os.exit(0) end)]]))
  end)
end)
