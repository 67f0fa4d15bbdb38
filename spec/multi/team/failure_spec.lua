local helpers = require "spec.support.helpers"
local native = require "spec.support.native"
local shell = require "spec.support.shell"
local support = require "spec.multi.team.support"

--- With no history, each device gets a piece of a job of a new size. So each job here has its own.
local PRELUDE = [[
  local support = require "spec.multi.team.support"
  require("luacl.core").internal.cache_dir = function() end
  local function fault(text)
    local file = assert(io.open(os.getenv "FLAKY_FILE", "w"))
    file:write(text)
    file:close()
  end
  local warnings
  local function new_kernel(options)
    warnings = {}
    local team = cl.team(support.pair(), { on_warning = function(text) warnings[#warnings + 1] = text end })
    return team:kernel(support.SOURCE, options)
  end
]]

--- Runs `source` over spec/support/flaky.c. Gives what it said, or nil if the test is now pending.
local function flaky(source)
  local env, reason = native.faulty()
  if not env or not support.pair() then
    return pending(reason or "needs two devices")
  end
  local loader = env.FAULTY_LOADER
  env.OPENCL_DYLIB_PATH = native.library("flaky", "-Wl,--no-as-needed,-rpath," .. loader:match "^.*/", loader)
  env.FLAKY_FILE = shell.folder() .. "/fault"
  return helpers.child(PRELUDE .. source, { env = env })
end

describe("a team with a faulty device #anylua", function()
  it("leaves it out if it cannot build, and keeps the reason", function()
    local said = flaky [[
      fault "build 2"
      local add = new_kernel { cache = false }
      local call, right = support.problem(100)
      call(add)
      local first, second = add.team.devices[1], add.team.devices[2]
      say(#add.devices, add.devices[1] == first, add.errors[first], right(1), add.errors[second])]]
    assert.same({ "1", "true", "nil", "100" }, { helpers.unpack(said, 1, 4) })
    helpers.contains(said[5], "CL_OUT_OF_RESOURCES")
  end)

  it("redoes its share from intact input, with a warning", function()
    local said = flaky [[
      for i, kind in ipairs { "launch", "kernel", "read" } do
        local add, count = new_kernel(), 30 * 4 ^ i
        local call, right = support.problem(count)
        fault(kind .. " 2")
        call(add)
        say(right(1) == count and add.shares[add.devices[2] ], warnings[1])
        for _ = 1, 19 do call(add) end
        say(right(20) == count, #warnings <= 5)
      end]]
    for at = 0, 8, 4 do
      assert.same({ "0", "true", "true" }, { said[at + 1], said[at + 3], said[at + 4] })
      helpers.contains(said[at + 2], "add: ", "failed, so the others redo its share", "CL_OUT_OF_RESOURCES")
    end
  end)

  it("raises an error if all fail, and works again once they do", function()
    local said = flaky [[
      local add = new_kernel()
      local call, right = support.problem(500)
      fault "read 3"
      say(select(2, pcall(call, add)), right(0))
      fault ""
      call(add)
      say(right(1))]]
    helpers.contains(said[1], "every device failed, and the Hosts are unchanged", "CL_OUT_OF_RESOURCES")
    assert.same({ "500", "500" }, { said[2], said[3] })
  end)

  it("finishes without one that hangs, times out if all do, and lets no late result in", function()
    local said = flaky [[
      local add = new_kernel()
      local call, right = support.problem(500)
      fault "hang 2"
      call(add)
      say(right(1), add.shares[add.devices[2] ])
      fault "hang 3"
      say(select(2, pcall(call, add, { 500, timeout = 0.1 })))
      fault ""
      support.problem(500)(add)
      say(right(1))
      call(add)
      say(right(2))]]
    helpers.contains(table.remove(said, 3), "add: timed out, and the Hosts are unchanged; after 0.1 s")
    assert.same({ "500", "0", "500", "500" }, said)
  end)

  it("wakes one that sits out when the other hangs", function()
    local said = flaky [[
      local add = new_kernel()
      local call, right = support.problem(500)
      for _, text in ipairs { "launch 2", "launch 2", "hang 1" } do
        fault(text)
        call(add)
      end
      fault ""
      say(right(3), add.shares[add.devices[2] ])]]
    assert.same({ "500", "500" }, said)
  end)

  it("warns of one that stays silent", function()
    local said = flaky [[
      local add = new_kernel()
      local call = support.problem(500)
      fault "hang 2"
      call(add)
      local deadline = cl.clock() + 20
      while not warnings[1] and cl.clock() < deadline do pcall(call, add, { 500, timeout = 0.3 }) end
      call(add)
      say(#warnings, warnings[1])]]
    assert.equal("1", said[1])
    helpers.contains(said[2], "has not answered")
  end)

  it("cuts shares to the largest buffer, and refuses a whole Host that none can hold", function()
    local said = flaky [[
      local add, count = new_kernel(), 2 ^ 19
      local call, right = support.problem(count)
      call(add)
      say(right(1) == count, #warnings)
      local small = cl.host("int", 2)
      say(select(2, pcall(add, 1, cl.share(cl.host("int", 1)), small, cl.host("int", count), 0, 0, 0)))]]
    assert.same({ "true", "0" }, { said[1], said[2] })
    helpers.contains(said[3], 2097152, 1048576)
  end)
end)
