local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

local LIBRARY = os.getenv "LUACL_TEST_OCLGRIND" or "/usr/lib/oclgrind/liboclgrind-rt.so"

local SPEC = [[
  it("passes", function()
    local cl = require "luacl"
    cl.kernel "kernel void k(global float *x) { int i = get_global_id(0); %s; }"(3, cl.array { 1, 2, 3 })
    cl.finish()
  end)]]

describe("scripts/oclgrind #anylua", function()
  for _, case in ipairs {
    { "passes a sound kernel", "x[i] = 0" },
    { "fails on a write just past an Array", "x[i + 1] = 0", "Invalid write" },
    { "fails on a race", "x[i] = x[2 - i]", "data race" },
  } do
    it(case[1], function()
      if select(2, shell.try("test", "-f", LIBRARY)) ~= 0 then
        pending "needs Oclgrind"
      end
      local path = shell.write(shell.folder() .. "/planted_spec.lua", SPEC:format(case[2]))
      local output, status = shell.try("scripts/oclgrind", os.getenv "LUACL_TEST_LUA", path)
      helpers.contains(output, "1 success", case[3])
      assert.equal(case[3] and 1 or 0, status, output)
    end)
  end
end)
