local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

-- Says whether the program came from the cache, and what its kernel computed: 3 * VALUE.
local BUILD = [=[
local queue = cl.queue()
local function report(program)
  local host = cl.host("float", 1)
  local out = queue.context:buffer(host)
  queue:run(program:kernel(), 1, out, 3)
  queue:read(out, host)
  say(("%s %g"):format(program.cached and "cached" or "fresh", host[1]))
  return program
end
local function build(options, more)
  return report(queue.context:program([[
    typedef float real;
    #ifndef VALUE
    #define VALUE 1
    #endif
    kernel void k(global real *out, real x) { out[0] = x * VALUE; }]] .. (more or ""), options))
end
]=]

describe("the program cache #anylua", function()
  local cache

  before_each(function()
    cache = shell.folder()
  end)

  local function start(source, options)
    options = options or {}
    options.env = options.env or { LUACL_CACHE_DIR = cache }
    return helpers.start_child(BUILD .. source, options)
  end

  local function child(source, options)
    return start(source, options)()
  end

  it("gives the next process a program that behaves as a fresh one", function()
    local source = [[
      local program = build()
      local kernel = program:kernel()
      for _, arg in ipairs(kernel.args) do say(arg.name, arg.type, arg.address_space, arg.access) end
      say(program.log, program.source, table.concat(program.kernel_names, " "), #program.binaries)
      for index, wrong in ipairs { queue.context:buffer(cl.host("int", 1)), "text" } do
        say((select(2, pcall(kernel.set_arg, kernel, index, wrong)):match "argument .*"))
      end]]
    local first, second = child(source), child(source)
    assert.same({ "fresh 3", "cached 3" }, { table.remove(first, 1), table.remove(second, 1) })
    assert.same({ "out", "real*", "global", "none", "x", "real" }, { helpers.unpack(second, 1, 6) })
    assert.same(first, second)
  end)

  it("tells sources, defines and options apart", function()
    local said = child [[
      for _ = 1, 2 do
        build()
        build(nil, " // changed")
        build { defines = { VALUE = 2 } }
        build { options = "-DVALUE=3" }
      end]]
    assert.same(
      { "fresh 3", "fresh 3", "fresh 6", "fresh 9", "cached 3", "cached 3", "cached 6", "cached 9" },
      said
    )
  end)

  it("does not mind the order of defines", function()
    local source = "build { defines = { VALUE = 2, A = 1, B = 1, C = 1, D = 1, E = 1, F = 1 } }"
    assert.same({ { "fresh 6" }, { "cached 6" } }, { child(source), child(source) })
  end)

  it("tells devices apart", function()
    if #cl.devices "Portable Computing Language" == 0 then
      pending "the second device is PoCL's, which is not installed"
    end
    local source = "build() say(queue.device.name)"
    local first = child(source)
    local second = child(source, {
      env = {
        LUACL_CACHE_DIR = cache,
        POCL_DEVICES = "basic",
        LUACL_DEVICE = "Portable Computing Language",
      },
    })
    if first[2] == second[2] then
      pending "the default device is already PoCL's basic one"
    end
    assert.same({ "fresh 3", "fresh 3" }, { first[1], second[1] })
  end)

  it("is neither read nor written with cache = false", function()
    assert.same(
      { "fresh 3", "fresh 3", "fresh 3" },
      child "build { cache = false } build() build { cache = false }"
    )
  end)

  it("is in the user's cache folder without LUACL_CACHE_DIR", function()
    -- PoCL's own cache would move too, and start cold.
    local home = os.getenv "XDG_CACHE_HOME" or (os.getenv "HOME" or cache) .. "/.cache"
    local pocl = os.getenv "POCL_CACHE_DIR" or home .. "/pocl/kcache"
    child("build()", { env = { LUACL_CACHE_DIR = false, XDG_CACHE_HOME = cache, POCL_CACHE_DIR = pocl } })
    assert.is_true(#shell.files(cache .. "/luacl") > 0)
  end)

  it("sees a nested header change that keeps its size and time", function()
    local folder = shell.folder()
    shell.write(
      folder .. "/main.cl",
      '#include "lib/outer.h"\nkernel void k(global float *out, float x) { out[0] = x * VALUE; }'
    )
    shell.write(folder .. "/lib/outer.h", '#include "inner.h"\n')
    local function build(value, times)
      local header = shell.write(folder .. "/lib/inner.h", "#define VALUE " .. value .. "\n")
      shell.run("touch", "-t", "202001010000", header)
      return child(('report(queue.context:program_file "main.cl") '):rep(times), { cwd = folder })
    end
    assert.same({ "fresh 3", "cached 3" }, build(1, 2))
    assert.same({ "fresh 6" }, build(2, 1))
  end)

  it("sees a change in a header that only a macro or an option names", function()
    local source = [[
      local text = "\nkernel void k(global float *out, float x) { out[0] = x * VALUE; }"
      report(queue.context:program('#define HEADER "value.h"\n#include HEADER' .. text, { include = "lib" }))
      report(queue.context:program('#include "value.h"' .. text, { options = "-I lib" }))]]
    local folder = shell.folder()
    for value = 1, 2 do
      shell.write(folder .. "/lib/value.h", "#define VALUE " .. value .. "\n")
      local expected = "fresh " .. 3 * value
      assert.same({ expected, expected }, child(source, { cwd = folder }))
    end
  end)

  it("rebuilds an entry that is cut short, emptied or changed", function()
    assert.same({ "fresh 3" }, child "build()")
    local damages = {
      function(bytes)
        return bytes:sub(1, math.floor(#bytes / 2))
      end,
      function()
        return ""
      end,
      function(bytes)
        local middle = math.floor(#bytes / 2)
        return bytes:sub(1, middle) .. "damage" .. bytes:sub(middle + 7)
      end,
    }
    for _, damage in ipairs(damages) do
      for _, path in ipairs(shell.files(cache)) do
        shell.write(path, damage(shell.read(path)))
      end
      assert.same({ "fresh 3", "cached 3" }, child "build() build()")
    end
  end)

  it("is filled by 8 processes at once, of which one is killed", function()
    local source = "build() build { defines = { VALUE = 2 } }"
    local victim = shell.start_lua([[local cl, say = require "luacl", tostring ]] .. BUILD .. [[
      os.execute "(sleep 0.3; kill -KILL $PPID) &"
      while true do ]] .. source .. " end", { env = { LUACL_CACHE_DIR = cache } })
    local others = helpers.list(7, function()
      return start(source)
    end)
    assert.equal(9, victim().signal)
    for _, wait in ipairs(others) do
      assert.matches("^%a+ 3, %a+ 6$", table.concat(wait(), ", "))
    end
    assert.same({ "cached 3", "cached 6" }, child(source))
  end)

  it("still serves, and builds go on, when its folder is read-only", function()
    child "build()"
    shell.run("chmod", "-R", "a-w", cache)
    local options = {}
    if shell.run("id", "-u") == "0" then
      if not shell.can_mount() then
        pending "root ignores permissions, and may not make a mount namespace here"
      end
      options.mounts = { { "--bind", "-o", "ro", cache, cache } }
    end
    local said = child("build() for _ = 1, 2 do build { defines = { VALUE = 2 } } end", options)
    assert.same({ "cached 3", "fresh 6", "fresh 6" }, said)
  end)

  it("lets a kernel that requires its group run while its binary is read #anylua", function()
    -- PoCL aborts if the request comes while it compiles for the launch, so each source must be new to it.
    local said = child(("local SALT = %q"):format(cache) .. [=[
      local host = cl.host("float", 8)
      local out = queue.context:buffer(host)
      for round = 1, 6 do
        local program = queue.context:program(([[
          constant char salt[] = "%s";
          kernel __attribute__((reqd_work_group_size(8, 1, 1))) void k(global float *out, int n) {
            float x = 0;
            for (int i = 0; i < n; i++) x = cos(x);
            out[get_global_id(0)] = round(x) * %d;
          }]]):format(SALT, round))
        local kernel = program:kernel()
        queue:run(kernel, { 8, group = 8 }, out, 500000):wait(0.03 * round)
        if round % 2 == 0 then
          assert(#program.binaries[1] > 0)
        end
        kernel:release()
        program:release()
        queue:read(out, host)
        say(("%g"):format(host[8]))
      end]=])
    assert.same({ "1", "2", "3", "4", "5", "6" }, said)
  end)

  it("is done without when its folder cannot be made", function()
    cache = shell.write(cache .. "/a file", "") .. "/cache"
    assert.same({ "fresh 3", "fresh 3" }, child "build() build()")
  end)
end)
