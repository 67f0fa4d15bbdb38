-- Lua's errors, wherever they arise in the core, must reach the script and leave nothing behind.
local helpers = require "spec.support.helpers"
local native = require "spec.support.native"
local shell = require "spec.support.shell"

--- Runs `source` in a child that has `host`, `sweep` and `blocks`, and gives the two values that it returns.
--- The child loads only the core, which keeps collections short.
local function child(source)
  local host, reason = native.host()
  if not host then
    pending(reason)
  elseif select(2, shell.try("getconf", "GNU_LIBC_VERSION")) ~= 0 then
    pending "needs glibc, to count allocations"
  end
  local heap = native.library "heap"
  local result = shell.lua(host .. ([[
    local sweep, blocks = require "spec.unwind.sweep", assert(package.loadlib(%q, "heap_blocks"))
    blocks()
    local first, second = (function() %s end)()
    io.write("\1return ", tostring(first), ", ", tostring(second), "\2")
  ]]):format(heap, source), { env = { LD_PRELOAD = heap } })
  assert.message(result.output).equal(0, result.status)
  return helpers.load(helpers.said(result.output)[1])()
end

describe("a Lua error inside the core", function()
  it("would be seen to leak, if it did", function()
    assert.is_true(child [[
      local before = blocks()
      local kept = require("luacl.core").local_memory(1)
      return kept and blocks() - before
    ]] > 0)
  end)

  it("is ordinary when memory runs out for good, at any allocation", function()
    assert.is_true(child "return sweep.run(sweep.no_memory(host, 1e9), blocks)" > 100)
  end)

  it("is ordinary when any one allocation fails", function()
    -- From Lua 5.2 on, a failed allocation is tried once more.
    local source = "return sweep.run(sweep.no_memory(host, _VERSION == 'Lua 5.1' and 1 or 2), blocks)"
    assert.is_true(child(source) > 100)
  end)

  it("is ordinary when memory runs out while the core loads, or at its first use", function()
    local attempt = [[
      local capped, open = host.capped, assert(package.loadlib(%q, "luaopen_luacl_core"))
      local function use()
        assert(open().host("float2", { { 1, 2 } })[1][2] == 2)
      end
      local problem, succeeded = capped(use, %d, 1e9)
      use()
      return succeeded and "done" or problem
    ]]
    assert.is_true(child(([[
      local attempt, path = %q, package.cpath:match("[^;]*"):gsub("%%?", "luacl/core")
      local before = blocks()
      for n = 1, math.huge do
        local state = host.open()
        local outcome = host.run(state, attempt:format(path, n))
        host.close(state)
        assert(blocks() == before, "a leak at allocation " .. n)
        if outcome == "done" then return n end
        assert(outcome:find "not enough memory", outcome)
      end
    ]]):format((native.host() or "") .. attempt)) > 100)
  end)

  it("is ordinary when a hook raises it, at any call or return", function()
    assert.is_true(child "return sweep.run(sweep.hook, blocks)" > 100)
  end)

  it("is ordinary when a finalizer raises it, at any collection", function()
    local failures, raise = child "return sweep.run(sweep.finalizer, blocks), sweep.finalizers_raise()"
    assert.equal(raise, failures > 0)
  end)

  it("is ordinary when the stack overflows", function()
    assert.is_true(child "return sweep.run(sweep.overflow(), blocks)" > 0)
  end)

  it("is the very value that a finalizer raised while Hosts were made", function()
    local raised, same = child [[
      local cl, thrown, raise = require "luacl.core", {}, sweep.finalizers_raise()
      local succeeded, problem = pcall(function()
        sweep.doomed(function() error(thrown) end)
        for _ = 1, raise and 1e5 or 1e3 do cl.host("int", 1) end
      end)
      -- Lua 5.2 and 5.3 put a message of their own in its place.
      return raise, not succeeded and (problem == thrown or problem:find "__gc" ~= nil)
    ]]
    assert.equal(raised, same)
  end)
end)
