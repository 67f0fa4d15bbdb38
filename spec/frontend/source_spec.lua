-- Each case runs in a child process, so that Lua 5.5 can be tried too.
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

local PRELUDE = [[local source = require "luacl.frontend.source"; ]]
  .. [[local support = require "spec.frontend.support"; local result, load = support.result, support.load; ]]
  .. [[local function write(path, text) local file = io.open(path, "wb") ]]
  .. [[file:write(text) file:close() return path end; ]]

--- Runs `code` in an empty folder, and gives what it said.
local function run(code, options)
  return helpers.child(PRELUDE .. code, options or { cwd = shell.folder() })
end

local version = helpers.once(function()
  return run("say(jit and 'JIT' or _VERSION:sub(5))")[1]
end)

local function is_one_of(versions)
  return versions:find(version(), 1, true) ~= nil
end

--- Declares a test on those Luas alone.
local function it_on(versions, name, test)
  if is_one_of(versions) then
    it(name, test)
  end
end

describe("a function's text is found", function()
  it("for every function of luacl that can be reached", function()
    local said = run [[
      require "luacl.array" require "luacl.cli.repl" require "luacl.cli.doctor"
      local seen, count = {}, 0
      local function visit(value)
        if type(value) ~= "table" and type(value) ~= "function" or seen[value] then return end
        seen[value] = true
        if type(value) == "table" then
          for _, item in next, value do visit(item) end
        elseif debug.getinfo(value, "S").source:find "^@" then
          local info, has_loop = debug.getinfo(value, "Su"), false
          for i = 1, info.nups do
            local name, captured = debug.getupvalue(value, i)
            has_loop = has_loop or name == "pairs" or name == "next"
            visit(captured)
          end
          -- LuaJIT rewrites the bytecode of such a loop, which no kernel can have.
          if not (jit and has_loop) then
            local node = assert(source.find(value))
            assert(node.line == info.linedefined and node.last_line == info.lastlinedefined)
            count = count + 1
          end
        end
      end
      collectgarbage "stop"
      visit(package.loaded)
      say(count)]]
    assert.is_true(tonumber(said[1]) > 500, said[1])
  end)

  it("after a #! line or a byte order mark, and with any line breaks", function()
    local said = run [[
      local starts = { "", "#!/usr/bin/env lua\n", "#!lua\r\n" }
      if jit or _VERSION > "Lua 5.1" then starts[4], starts[5] = "\239\187\191", "\239\187\191#!lua\n" end
      for i, start in ipairs(starts) do
        for j, eol in ipairs { "\n", "\r\n", "\r", "\n\r" } do
          local text = ("-- \255\nreturn function()\n  return [=[\na\n\233]=]\nend"):gsub("\n", eol)
          local fn = dofile(write(i .. j .. ".lua", start .. text))
          local node = assert(source.find(fn))
          assert(result(fn) == "'" .. fn() .. "'" and node.chunk.lines[node.line] == "return function()")
        end
      end
      say "done"]]
    assert.same({ "done" }, said)
  end)

  it("in a string, which may be the function itself", function()
    local said =
      run [[say(result(load "return function(x) return x + 1 end" ()), result(load "return 2 * ..."))]]
    assert.same({ "(binary + x 1)", "(binary * 2 (vararg))" }, said)
  end)

  it("in the interpreter's -e", function()
    local code = 'io.write(require "spec.frontend.support".result(function() return 7 end))'
    assert.equal("77", shell.run(os.getenv "LUACL_TEST_LUA", "-e", code, "-e" .. code))
  end)

  it("through LÖVE's file system", function()
    local said = run [[
      local files = { ["game/main.lua"] = "return function() return 'zipped' end" }
      love = { filesystem = { read = function(name) return files[name], "Could not open file" end } }
      say(result(load(files["game/main.lua"], "@game/main.lua")()), result(load("return 1", "@gone.lua")))]]
    assert.equal("'zipped'", said[1])
    helpers.contains(said[2], "gone.lua cannot be read")
  end)

  it_on("JIT", "after the working folder has changed", function()
    local said = run(
      [[
      local fn = dofile(write("a.lua", "return function() return 1 end"))
      local ffi = require "ffi"
      ffi.cdef "int chdir(const char *);"
      os.execute "mkdir other"
      assert(ffi.C.chdir "other" == 0)
      write("a.lua", "return function() return 2 end")
      say(result(fn))]],
      { cwd = shell.folder(), env = { PWD = false } }
    )
    assert.same({ "1" }, said)
  end)

  -- The script that starts Lua 5.5 sets PWD anew.
  it_on("5.1 5.2 5.3 5.4 JIT", "in the folder that the shell was in", function()
    local folder = shell.folder()
    shell.write(folder .. "/a.lua", "return function() return 1 end")
    local code = 'say(result(load("return function() return 1 end", "@a.lua")()))'
    assert.same({ "1" }, run(code, { env = { PWD = folder } }))
  end)

  it("however it is defined, and after it has run hot", function()
    local said = run [[
      local t = { u = {} }
      function t.u:method() return self end
      function t
        .split
        () return 1 end
      local late = function
        () return 2 end
      local function recursive(n) return n < 1 and 0 or 1 + recursive(n - 1) end
      local function loop(n) local s = { x = 1, y = n, z = 3 } for i = 1, n do s.x = s.x + i end return s end
      for _ = 1, 300 do loop(100) recursive(50) end
      for _, fn in ipairs { t.u.method, t.split, late, recursive, loop } do say(source.find(fn).name) end
      for i = 1, 1 do say(result(function() return (function() return i end) end)) end
      for _, v in ipairs { 1 } do say(result(function() return _, v, function() return _, v end end)) end]]
    local nested = "(paren (function [] [(return [i])]))"
    assert.same({ "t.u:method", "t.split", "late", "recursive", "loop", nested, "_" }, said)
  end)

  it("among others on its line, whose code may be alike", function()
    local said = run [[
      local text = "local a, b = 1, 2 return function() return a end, function() return b end, "
        .. "function(x) return x end, function(y) return y end, function(y) return y end, "
        .. "(function() return function() return a + b end end)()"
      for _, fn in ipairs { load(text)() } do say(result(fn)) end]]
    assert.same({ "a", "b", "x", "y", "y", "(binary + a b)" }, said)
  end)

  it_on("5.4 5.5", "with the constants that Lua folded into it", function()
    local said = run [[
      local text = "local A <const> = %d local B <const> = A * 2 local T <const> = {} local C <close> = nil\n"
        .. "return function() return B, function() return T, C end end"
      local first = dofile(write("a.lua", text:format(4)))
      local second = dofile(write("a.lua", text:format(5)))
      local b = source.find(second).body[1].values[1].declaration
      say(b.attribute, support.show(b.value), support.show(b.value.left.declaration.value), result(first))
      write("a.lua", "local B <const> = 1 // 0\nreturn function() return B end")
      say(result(first))]]
    assert.same({ "const", "(binary * A 2)", "5" }, { said[1], said[2], said[3] })
    helpers.contains(said[4], "a.lua has changed")
    helpers.contains(said[5], "a.lua has changed")
  end)

  it_on("5.2 5.3 5.4 5.5", "under a local _ENV", function()
    local said = run [[
      local fn = load "local _ENV = {} return function() return x end" ()
      say(source.find(fn).body[1].values[1].environment.name)]]
    assert.same({ "_ENV" }, said)
  end)

  it_on("5.5", "among Lua 5.5's global declarations", function()
    local said = run [[
      local text = "local x global x, y; global<const> * global function f(...rest) y = rest return x end "
      say(result(load(text .. "return f")()), result(load "return function(global) return global end" ()))
      say(result(load "return (function(...rest) return function() return rest end end)()" ()))]]
    assert.same({ "_G.x", "global", "rest" }, said)
  end)

  it_on("JIT", "beside LuaJIT's numerals", function()
    local said = run [[
      for _, numeral in ipairs { "5LL", "0xffffffffffffffffULL", "0b101", "2i" } do
        say(result(load("return function() local goto = 1 return " .. numeral .. " end")()))
      end]]
    assert.same({ "5", "-1", "5", "(unsupported an imaginary number)" }, said)
  end)
end)

describe("a function's text is refused, with what to do,", function()
  it("if its file has changed or gone", function()
    local said = run [[
      local fn = dofile(write("a.lua", "local a, b = 1, 2\nreturn function(x) return x + a * 3 end"))
      for _, body in ipairs { "x - a * 3", "x + b * 3", "x + a * 4", "x + a *", "x + a * 3\n" } do
        write("a.lua", "local a, b = 1, 2\nreturn function(x) return " .. body .. " end")
        say(result(fn))
      end
      write("a.lua", "local b\nreturn function(x) return x + a * 3 end")
      say(result(fn))
      write("a.lua", string.dump(load "return 1"))
      say(result(fn))
      os.remove "a.lua"
      say(result(fn))]]
    for i = 1, 6 do
      assert.equal("a.lua has changed since it was loaded: load it again, or restart the program", said[i])
    end
    helpers.contains(said[7], "a.lua holds bytecode")
    helpers.contains(said[8], "a.lua cannot be read (no such file)")
  end)

  it("if only the spelling of a number tells it from another", function()
    local said = run [[
      local two, float = load "return function() return 2 end, function() return 2.0 end" ()
      say(result(two), result(float))]]
    if is_one_of "5.3 5.4 5.5" then
      assert.same({ "2", "2.0" }, said)
    else
      helpers.contains(said[2], ":1 has several functions", "put each on a line of its own")
    end
  end)

  it("if it is C, or was loaded under a name", function()
    local said = run [[
      say(result(print), result(string.len))
      say(result(load("return 1", "=mine")), result(load("return 1", "mine")))]]
    helpers.contains(said[1], "written in C")
    helpers.contains(said[2], "written in C")
    helpers.contains(said[3], "'mine'", "load(text) with no name")
    helpers.contains(said[4], '"mine"', "load(text) with no name")
  end)

  it_on("5.3 5.4 5.5 JIT", "if it was stripped", function()
    local said = run [[
      local fn = function(...) return ... end
      say(result(load(string.dump(fn, true))), result(load(string.dump(load "return 1", true))))
      say(result(load(string.dump(fn))))]]
    helpers.contains(said[1], "stripped", ".lua file")
    helpers.contains(said[2], "stripped")
    assert.equal("(vararg)", said[3])
  end)

  it("at the interpreter's own prompt", function()
    local line = 'print(require "spec.frontend.support".result(function() return 1 end))'
    local output = shell.run("sh", "-c", 'echo "$1" | "$LUACL_TEST_LUA" -i', "sh", line)
    helpers.contains(output, "from its prompt", "use the luacl command")
  end)

  it("past the limits on size and depth", function()
    local said = run [[
      collectgarbage "stop"
      local function sum(terms) return load("local x = ... return x" .. (" + x"):rep(terms)) end
      local long = "return function() return 1 end --" .. ("-"):rep(4 * 1024 * 1024)
      say(source.find(sum(990)).tag, result(sum(100000)))
      say(result(load(long)()), result(dofile(write("a.lua", long))))
      say(source.find(load("return " .. ("("):rep(150) .. "1" .. (")"):rep(150))).tag)]]
    assert.same({ "function", "function" }, { said[1], said[5] })
    helpers.contains(said[2], "line 1 nests or chains more than 1000 operations", "a smaller file")
    helpers.contains(said[3], "longer than 4 MiB")
    helpers.contains(said[4], "longer than 4 MiB")
  end)
end)

describe("the cache of trees", function()
  it("serves every closure of a prototype without its file, and keeps none alive", function()
    local said = run [[
      local make = dofile(write("a.lua", "return function(k) return function() return k end end"))
      local weak = setmetatable({ make(1) }, { __mode = "v" })
      weak.node = source.find(weak[1] or make(1))
      os.remove "a.lua"
      collectgarbage() collectgarbage()
      say(weak[1], weak.node ~= nil and source.find(make(2)) == weak.node)]]
    assert.same({ "nil", "true" }, said)
  end)

  it("gives the new text of a file that is loaded again", function()
    local said = run [[
      for _, numeral in ipairs { "1", "2", (jit or math.type) and "2.0" or nil } do
        assert(result(dofile(write("a.lua", "return function() return " .. numeral .. " end"))) == numeral)
      end
      say "done"]]
    assert.same({ "done" }, said)
  end)

  it("lets go of old trees, but not of one that is in use", function()
    local said = run [[
      local function make() return function() end end
      local held, trees = source.find(make()), setmetatable({}, { __mode = "v" })
      for i = 1, 60 do
        trees[i] = source.find(load("return " .. i .. " --" .. ("-"):rep(100000)))
      end
      for _ = 1, 4 do collectgarbage() end
      say(trees[30], trees[60] ~= nil, source.find(make()) == held)]]
    assert.same({ "nil", "true", "true" }, said)
  end)
end)
