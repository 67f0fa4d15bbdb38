local shell = require "spec.support.shell"

describe("the core's methods that are written in Lua", function()
  it("load with the core alone, even after a first use that failed at any require", function()
    local result = shell.lua [[
      local core = require "luacl.core"
      local queue = core.queue()
      local event, real_require, failed = queue:marker(), require, {}
      function require(name)
        if not failed[name] then
          failed[name] = true
          package.preload[name] = function()
            package.preload[name] = nil
            error("interrupted!", 0)
          end
        end
        return real_require(name)
      end
      local tries = 0
      repeat
        tries = tries + 1
        local ok, failure = pcall(function() return event.await end)
        assert(ok or failure == "interrupted!", failure)
      until ok
      require = real_require
      local kernel = core.kernel "kernel void k() {}"
      print(tries > 3, event:await(), type(kernel.tune), tostring(core.memory()):sub(1, 1))
    ]]
    assert.equal("true\ttrue\tfunction\t{\n", result.output)
  end)
end)
