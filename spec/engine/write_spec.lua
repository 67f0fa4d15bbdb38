local helpers = require "spec.support.helpers"

-- Each leaves `a[{n, 1}] == n`.
local LOOPS = {
  ["each row from the one before"] = "for i = 2, n do a[i] = a[i - 1] + 1 end",
  ["each row from the first and the one before"] = "for i = 2, n do a[i] = a[1] + a[i - 1] end",
  ["one row from another, again and again"] = "for i = 2, n do a[n] = a[n - 1] + (i - 1) end",
  ["each row from an expression that is still wanted"] = [[
    local t = {}
    for i = 1, n do t[i] = a[i] + (i - 2) end
    for i = 1, n do a[i] = t[i] + 1 end]],
}

-- With the collector stopped, garbage stays as it does beside a large heap.
local SOURCE = [[
  if jit then jit.off() end
  local function cost(n)
    local a, instructions, bytes = cl.ones { n, 4 }, 0, 0
    collectgarbage "stop"
    local report = cl.profile(function()
      debug.sethook(function() instructions = instructions + 100 end, "", 100)
      %s
      debug.sethook()
    end)
    collectgarbage "restart"
    assert(a[{ n, 1 }] == n)
    for _, row in ipairs(report.rows) do
      bytes = bytes + (row.name:find "copy" and row.bytes or 0)
    end
    return instructions, bytes
  end
  cost(100)
  local small, small_bytes = cost(200)
  local large, large_bytes = cost(800)
  say(large / small, large_bytes / small_bytes)
]]

describe("four times the rows #anylua take four times the instructions and copying, to write", function()
  for _, name in ipairs(helpers.keys(LOOPS)) do
    it(name, function()
      local said = helpers.child(SOURCE:format(LOOPS[name]), { env = { LUACL_TEST_GC = false } })
      assert.is_true(tonumber(said[1]) < 4.5, said[1])
      assert.is_true(tonumber(said[2]) < 4.5, said[2])
    end)
  end
end)
