local helpers = require "spec.support.helpers"

describe("luacl's pairs", function()
  -- The loops have the shape of those in the report that luacl.base.next names.
  it("visits every key, also after LuaJIT has given up compiling a loop", function()
    local said = helpers.child [[
      local pairs = require "luacl.base.pairs"
      local row = { 1, 2, 3, 4, 5 }
      local rows = { a = row, b = row, c = row, d = row, e = row }
      -- A trace ends in this, so the loops below start from the interpreter.
      local function idle(...)
        for _ = 1, 100 do end
      end
      for _ = 1, 100000 do
        idle()
        local count = 0
        for _, each in pairs(rows) do
          for _ in pairs(each) do end
          count = count + 1
        end
        assert(count == 5)
      end
      say "done"]]
    assert.same({ "done" }, said)
  end)
end)
