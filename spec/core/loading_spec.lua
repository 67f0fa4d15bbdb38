local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

--- The path of the OpenCL loader in the process that runs this, if it has one.
local LOADER = [[(io.open "/proc/self/maps":read "*a":match "(/[^\n]*/libOpenCL%.so[^\n]*)")]]
local ROUND_TRIP = [[
  local queue, host = cl.queue(), cl.host("uchar", 2)
  queue:read(queue.context:buffer "ok", host)
  say(host:bytes())]]

describe("require 'luacl'", function()
  it("sets no global and prints nothing", function()
    local result = shell.lua [[
      setmetatable(_G, { __newindex = function(_, name) error("set the global " .. name) end })
      require "luacl"]]
    assert.same({ 0, "" }, { result.status, result.output })
  end)

  it("touches no driver, nor does work on the host", function()
    local said = helpers.child("cl.host('int', 4) cl.clock() say(" .. LOADER .. ")")
    assert.same({ "nil" }, said)
  end)

  it("may be done again, and the old objects still work", function()
    local said = helpers.child([[
      local old = cl.host("int", { 7 })
      for name in pairs(package.loaded) do
        if name:find "^luacl" then package.loaded[name] = nil end
      end
      cl = require "luacl"
      collectgarbage()
      say(old[1], cl.queue().context:buffer(old).size)]] .. ROUND_TRIP)
    assert.same({ "7", "4", "ok" }, said)
  end)

  it("says when the core was built for another Lua, and passes on other failures as they are", function()
    local result = shell.lua [[
      for _, reason in ipairs { "core.so: undefined symbol: lua_rotate", "core.so: invalid ELF header" } do
        package.loaded.luacl, package.loaded["luacl.core"] = nil, nil
        package.preload["luacl.core"] = function() error(reason, 0) end
        print((select(2, pcall(function() require "luacl" end))))
      end]]
    assert.matches("^[^\n]*child%.lua:4: luacl was built for another Lua than this Lua", result.output)
    assert.matches("\ncore.so: undefined symbol: lua_rotate\ncore.so: invalid ELF header\n$", result.output)
  end)

  it("has a version", function()
    assert.matches("^%d+%.%d+%.%d+", cl.version)
  end)

  describe("with a loader and no driver", function()
    it("lists nothing, and says what to install", function()
      local env = {
        OCL_ICD_VENDORS = shell.folder(),
        OCL_ICD_FILENAMES = false,
        OPENCL_DYLIB_PATH = false,
        LUACL_DEVICE = false,
      }
      local said = helpers.child(
        [[say(#cl.platforms(), #cl.devices())
        for _, make in ipairs { cl.device, cl.context, cl.queue } do say((select(2, pcall(make)))) end]],
        { env = env }
      )
      assert.same({ "0", "0" }, { said[1], said[2] })
      for i = 3, 5 do
        helpers.contains(said[i]:lower(), "driver", "install", "pocl")
        assert.is_nil(said[i]:find "libOpenCL")
      end
    end)
  end)

  describe("with OPENCL_DYLIB_PATH", function()
    it("reports a file that does not load", function()
      local folder = shell.folder()
      for _, path in ipairs { folder .. "/absent.so", shell.write(folder .. "/text.so", "not a library") } do
        local said = helpers.child("say(pcall(cl.device))", { env = { OPENCL_DYLIB_PATH = path } })
        assert.equal("false", said[1])
        helpers.contains(said[2], "OPENCL_DYLIB_PATH", path)
      end
    end)

    it("reports a library that is not OpenCL", function()
      local said = helpers.child("say(pcall(cl.device))", { env = { OPENCL_DYLIB_PATH = "libm.so.6" } })
      assert.equal("false", said[1])
      helpers.contains(said[2], "libm.so.6")
    end)
  end)

  describe("with the system's loaders hidden", function()
    local env = { OPENCL_DYLIB_PATH = false }

    --- Mounts that cover each loader that luacl finds, until it finds none.
    local covers = helpers.once(function()
      local mounts = {}
      for _ = 1, 8 do
        local path =
          helpers.child("pcall(cl.platforms) say(" .. LOADER .. ")", { env = env, mounts = mounts })[1]
        if path == "nil" then
          break
        end
        mounts[#mounts + 1] = { "--bind", "/dev/null", path }
      end
      return mounts
    end)

    it("works, and the first use says that the loader is missing", function()
      if not shell.can_mount() then
        pending "mount namespaces are not allowed here"
      end
      local said =
        helpers.child("say(#cl.host('int', 3), pcall(cl.device))", { env = env, mounts = covers() })
      assert.same({ "3", "false" }, { said[1], said[2] })
      helpers.contains(said[3]:lower(), "libopencl", "install")
    end)

    it("needs only libOpenCL.so.1", function()
      if not shell.can_mount() then
        pending "mount namespaces are not allowed here"
      end
      local folder = shell.folder()
      shell.run("cp", covers()[1][3], folder .. "/libOpenCL.so.1")
      local inherited = os.getenv "LD_LIBRARY_PATH"
      local only =
        { OPENCL_DYLIB_PATH = false, LD_LIBRARY_PATH = inherited and folder .. ":" .. inherited or folder }
      local said = helpers.child(ROUND_TRIP .. " say(" .. LOADER .. ")", { env = only, mounts = covers() })
      assert.same({ "ok", folder .. "/libOpenCL.so.1" }, said)
    end)
  end)
end)
