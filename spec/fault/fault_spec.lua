local helpers = require "spec.support.helpers"
local native = require "spec.support.native"

local SOURCE = [[
  local counts, problems = require "spec.fault.main"(%q)
  local total = 0
  for _, count in pairs(counts) do total = total + count end
  say(total, table.concat(problems, "\n"))
]]

-- Each kind of fault, and how many there must be at the least.
local KINDS = {
  ["an error at any instruction"] = 20000,
  ["an error while kernels are generated"] = 5000,
  ["a failed command ahead"] = 50,
  ["a refused driver call"] = 300,
  ["a refused driver call in a build"] = 30,
  ["a refused call of a held command"] = 300,
  ["no memory"] = 300,
  ["a command that fails on the device"] = 100,
}

describe("every Array operation is all or nothing #faults, after", function()
  for _, kind in ipairs(helpers.keys(KINDS)) do
    it(kind, function()
      helpers.context()
      local env, reason = native.faulty "failing"
      if not env then
        pending(reason)
      end
      -- This device of PoCL's has no threads to wait for.
      env.POCL_DEVICES = "basic"
      local said = helpers.child(SOURCE:format(kind), { env = env, timeout = 600 })
      assert.equal("", said[2])
      assert.is_true(os.getenv "LUACL_FAULT_SCENARIO" ~= nil or tonumber(said[1]) >= KINDS[kind], said[1])
    end)
  end
end)
