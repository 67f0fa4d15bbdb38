local cl = require "luacl"
local complete = require "luacl.cli.complete"
local helpers = require "spec.support.helpers"
local lex = require "luacl.cli.lex"
local open_history = require "luacl.cli.history"
local shell = require "spec.support.shell"
local support = require "spec.cli.support"

describe("piped input", function()
  local function pipe(input)
    return support.luacl({}, { input = input })
  end

  it("prints values, with no banner or prompt", function()
    local input =
      "\239\187\191#!luacl\r\n1 +\r\n2\n_ * 2, nil\n\n= 'a' -- c\n{ 1, 2 };\nx = 1\ncl.host('int', 3).nbytes"
    assert.same({ out = "3\n6\tnil\na\n{1, 2}\n12\n", err = "", status = 0 }, pipe(input))
  end)

  it("keeps the locals that are outside any block", function()
    local input = [[
      local n, none = 0
      local function count() local step = 2 n = n + step end
      count() count()
      do local n = 100 end
      n, none, step
      local n
      n]]
    assert.equal("4\tnil\tnil\nnil\n", pipe(input).out)
  end)

  it("lets a local hide a global from the prompt alone", function()
    local input =
      "local type, tostring = 'int', tostring\nlocal next\ny = 1\ntostring(cl.host(type, 2).nbytes)\n"
    assert.equal("8\nnil\tnumber\n", pipe(input .. "next, _G.type(_G.y)").out)
  end)

  it("describes names and values", function()
    local out = pipe("?zeros\nt = { h = cl.host('int', 1) }\n?t.h\n?t.h:totable\nhelp(cl.ones)").out
    helpers.contains(out, "cl.zeros(shape", "Host", "host:totable(", "cl.ones(shape")
  end)

  it("goes on after an error, names only the user's lines, and fails", function()
    local result =
      pipe 'function f()\n  error "deep"\nend\nf()\ncl.host(1)\n"open\n1 + * 2\nerror { 5 }\n7\nif x then'
    assert.same({ "7\n", 1 }, { result.out, result.status })
    helpers.contains(result.err, "stdin:2: deep\n  at stdin:2 in f\n  at stdin:4\nstdin:5: cl.host: ")
    helpers.contains(result.err, "stdin:6: unfinished string", "stdin:7: unexpected symbol near '*'")
    helpers.contains(result.err, "error: {5}\nstdin:10: 'end' expected")
    assert.is_nil(result.err:find "luacl")
  end)

  it("ends when its output is lost", function()
    local line = "yes 1 | timeout 60 " .. support.line {}
    assert.equal(
      "1\n141",
      shell.run(
        "bash",
        "-c",
        "trap '' PIPE; exec 3>&2 2>&-; " .. line .. " 2>&3 | head -500 | tail -1; echo ${PIPESTATUS[1]}"
      )
    )
    local output, status = shell.try("sh", "-c", line .. " >/dev/full")
    assert.equal(1, status)
    assert.matches("luacl: cannot write the output", output)
  end)
end)

describe("a local at the prompt", function()
  it("is rewritten only where it is code, outside blocks", function()
    for source, expected in pairs {
      ["local a <const>, b = 1"] = "a, b  = 1",
      ["local a,\nb (f)()"] = "a, b = nil;\n (f)()",
      ["if a then local b end local function f() end"] = "if a then local b end function f() end",
      ["a = 'do \\' local x' --[=[ do ]] ]=] local b"] = "a = 'do \\' local x' --[=[ do ]] ]=] b = nil;",
      ["local f <close> = g"] = false,
      ["repeat local a until a; locale = [[local b]] -- local c"] = false,
    } do
      assert.equal(expected or source, (lex.without_locals(source)))
    end
  end)
end)

describe("completion", function()
  local function names(text)
    return table.concat(select(2, complete(text)), " ")
  end

  before_each(function()
    _G.cl = cl
  end)

  after_each(function()
    _G.cl, _G.probe = nil, nil
  end)

  it("offers globals, keywords and fields, and nothing in a string", function()
    _G.probe = { { inner = setmetatable({ field = 1 }, { __index = { fun = print } }) } }
    assert.same({ 4, { "rawequal" } }, { complete "x = rawe" })
    assert.equal("while", names "whi")
    assert.equal("field fun", names "print(probe[1].inner.")
    assert.equal("fun", names "'a'..probe[1].inner:f")
    assert.equal("field", names "x..probe[1].inner.fi")
    assert.equal("probe", names "x..prob")
    assert.equal("", names "'prob" .. names "-- prob" .. names "f().x" .. names "nothing.a.b")
  end)

  it("offers the names of cl that are not loaded yet", function()
    local said = helpers.child [[_G.cl = cl
      for _, text in ipairs { "cl.zer", "cl.tea", "cl.acti" } do
        say(select(2, require "luacl.cli.complete"(text))[1])
      end]]
    assert.same({ "zeros", "team", "action" }, said)
  end)

  it("offers properties after a dot and methods after a colon, for each kind of object", function()
    _G.probe = { array = cl.empty(2), queue = cl.queue(), team = cl.team(), random = cl.random(1) }
    assert.equal("shape size strides", names "probe.array.s")
    assert.equal("reshape", names "probe.array:resh")
    assert.equal("max_work_group_size", names "probe.array.queue.device.max_work_g")
    assert.equal("finish", names "probe.queue:fin")
    assert.equal("vendor vendor_id", names "cl.device('x').vendor")
    assert.equal("devices", names "probe.team.dev")
    assert.equal("kernel_file", names "probe.team:kernel_")
    assert.equal("status", names "probe.queue:marker().stat")
    assert.equal("platform", names "cl.devices()[1].platf")
    assert.equal("release", names "cl.zeros(2):reshape(1, 2):rel")
    assert.equal("seed", names "probe.random.se")
    assert.equal("uniform", names "probe.random:uni")
    _G.probe.team:release()
  end)

  it("runs nothing", function()
    local calls = 0
    local function count()
      calls = calls + 1
    end
    _G.probe = { trap = setmetatable({}, { __index = count, __pairs = count }), call = count }
    _G.probe.lazy = cl.empty(3) + 1
    local handles = helpers.handles()
    for _, text in ipairs { "trap.", "trap.a.", "call().", "lazy.buffer.", "lazy[1].", "lazy:" } do
      complete("probe." .. text)
    end
    assert.same({ 0, handles }, { calls, helpers.handles() })
  end)
end)

describe("the history file", function()
  local HEADER = "# luacl repl history 1\n"

  it("is bounded, and shared by sessions side by side", function()
    local path = shell.write(shell.folder() .. "/history", HEADER .. ("old\n"):rep(1000))
    local _, first = open_history(path)
    local _, second = open_history(path)
    first "a\\n\nb"
    second "c"
    second(("x"):rep(20000))
    local entries = open_history(path)
    assert.same({ 1000, "a\\n\nb", "c" }, { #entries, entries[999], entries[1000] })
  end)

  it("is never written over another file", function()
    local path = shell.write(shell.folder() .. "/notes", "mine\n")
    local result = shell.lua(("select(2, require 'luacl.cli.history'(%q)) 'x'"):format(path))
    helpers.contains(result.output, "will not be saved", path)
    assert.equal("mine\n", shell.read(path))
  end)
end)
