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

  it("explains terms, and opens the manual", function()
    local result = pipe "?work-item\n?fusion\n?loops\nluacl docs cli#history\n luacl docs\n?matmul\n?zeroes"
    assert.same({ "", 0 }, { result.err, result.status })
    assert.matches(
      "^Work%-item\n.*\nFusion\n.*\nFrom Lua.*\nHistory\n.*\nThe luacl manual\n.*\ncl.matmul%(.*'zeros'",
      result.out
    )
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

  it("fails if an Array turns out to have no values when it is printed", function()
    local result = pipe "cl.generate(2, function(i) assert(i < 2, 'too far') return i end)"
    assert.same({ "", 1 }, { result.out, result.status })
    assert.matches("^[^<]*too far", result.err)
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

describe("a name that cl lacks", function()
  local function errors_of(input)
    return support.luacl({}, { input = input }).err
  end

  it("gets a hint after the error that it causes, however it was reached", function()
    local err = errors_of [[
      cl.zeroes(3)
      local lib = cl
      function later() return lib.linalg.slove() end
      later()
      cl.lnalg.det()
      cl.ravel()
      cl.map(cl.sqtr, cl.empty(1))
      cl.map(function(v) return cl.flor(v) end, cl.empty(1))
      cl.nothing_like_it()]]
    assert.matches(
      "^stdin:1: attempt to call [^\n]*\ncl has nothing named 'zeroes'; did you mean 'zeros'%?\n",
      err
    )
    helpers.contains(
      err,
      "\ncl.linalg has nothing named 'slove'; did you mean 'solve'?\n",
      "'lnalg'; did you mean 'linalg'?\n",
      "'ravel'; write a:reshape(-1)\n",
      "'flor'; did you mean 'floor'?\n",
      "'sqtr'; did you mean 'sqrt'?\n",
      "\ncl has nothing named 'nothing_like_it'\n"
    )
  end)

  it("gets a hint in a program, and when it is printed", function()
    local hint = "cl has nothing named 'zeroes'; did you mean 'zeros'?\n"
    assert.same({ out = "nil\n", err = hint, status = 0 }, support.luacl { "-e", "cl.zeroes" })
    helpers.contains(support.luacl({ shell.write(shell.folder() .. "/a.lua", "cl.zeroes(3)") }).err, hint)
  end)

  it("leads to what does have that name", function()
    helpers.contains(
      errors_of "cl.transpose()\ncl.shape()\ncl.uniform()\ncl.linalg.dot()",
      "'transpose'; write a:transpose(...)\n",
      "'shape'; write a.shape\n",
      "'uniform'; write cl.random():uniform(...)\n",
      "'dot'; write cl.dot(...)\n"
    )
  end)

  it("gets a hint if it is sought in cl.random, or is a property that is called", function()
    local err = errors_of "cl.random.uniform(3)\ncl.empty(1):size()\nio.stdout:shape()"
    helpers.contains(err, "write cl.random():uniform(shape)\n", "size is a property; write a.size\n")
    assert.is_nil(err:find "a.shape")
  end)

  it("gets one hint if it is a type's, though its nil causes no error", function()
    assert.equal(
      "cl has nothing named 'int'; write the type as the string \"int\"\n",
      errors_of "a = cl.empty(3, cl.int)\nb = cl.empty(3, cl.int)"
    )
  end)

  it("is nil, and is not blamed for another error", function()
    assert.equal("", errors_of "if cl.zeroes or cl.fft.ftt then error 'found' end\nnil\nassert(cl[1] == nil)")
    local err = errors_of "if not cl.zeroes then absent() end\nif not cl.zeroes then error 'old' end"
    helpers.contains(err, "absent", "old")
    assert.is_nil(err:find "zeroes")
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

  it("offers globals, keywords and fields, but not in a string or a comment", function()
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

  it("offers an Array's methods after an expression, an index or a reduction along an axis", function()
    _G.probe = cl.empty { 2, 2 }
    for _, text in ipairs { "(2 * probe)", "probe[{ {}, 1 }]", "probe:sum(1)", "(probe + 1):max(2)" } do
      assert.message(text).equal("reshape", names(text .. ":resh"))
    end
    assert.equal("", names "probe:sum():resh" .. names "(2 * 3):resh" .. names "(-probe):host():resh")
  end)

  it("offers the options of the call whose table is open, but for those already given", function()
    _G.probe = { array = cl.empty(2), queue = cl.queue(), sort = cl.sort, kernel = cl.kernel(function() end) }
    assert.same({ 13, { "descending = " } }, { complete "cl.sort(a, { de" })
    for text, expected in pairs {
      ["probe.array:sort {"] = "descending =  stable = ",
      ["probe.array:sort(1, { stable = f(1, { 2 }), "] = "descending = ",
      ["probe.sort(x, { de"] = "descending = ",
      ["(x + 1):sum { ke"] = "keep = ",
      ["cl.array { 1 }:astype('int', { c"] = "copy = ",
      ["cl.range(1, 4, { d"] = "device = ",
      ["cl.fft.rfft(x, { no"] = "norm = ",
      ["cl.load('a,b(', { sep"] = "separator = ",
      ["probe.queue:read(b, h, { as"] = "async = ",
      ["probe.queue.context:image{ wi"] = "width = ",
      ["probe.kernel({ 8, gr"] = "group = ",
      ["cl.kernel(function(i) local a, b = 1, 2; if a then return a, b end end, { ch"] = "checked = ",
      ["cl.meshgrid(x, y, z, { in"] = "indexing = ",
      -- Each of these wants a value.
      ["cl.generate({ pr"] = "print probe",
      ["cl.array { typ"] = "type",
      ["cl.sort(a, { descending = tr"] = "true",
      ["cl.sort(a, { pro"] = "probe",
      ["print({ descen"] = "",
      ["cl.sort(a, {}) t = { descen"] = "",
    } do
      assert.message(text).equal(expected, names(text))
    end
    assert.same({ 2, { "neutral = " } }, { complete("  neu", "cl.reduction {\n  map = f,") })
  end)

  it("offers in a string the types, or the other choices, that its place allows", function()
    _G.probe = cl.empty(2)
    for text, expected in pairs {
      ['probe:astype "ulong1'] = "ulong16",
      ["cl.host('b"] = "bool",
      ["cl.range(1, 4, 'cf"] = "cfloat",
      ["probe:sum { type = 'cd"] = "cdouble",
      ["cl.scalar(1, 'cd"] = "cdouble",
      ["cl.struct('S', { { 'x', 'half3"] = "half3",
      ["cl.use 'g"] = "gpu",
      ["cl.team { 'gpu', 'c"] = "cpu",
      ["probe:pad(1, { mode = 'm"] = "maximum mean median minimum",
      ["cl.isdtype(probe, 'real f"] = "real floating",
      ["cl.context():image { type = 'ha"] = "half_float",
      ["cl.help 'queue:read_"] = "queue:read_rect",
      ["cl.kernel [[spe"] = "",
    } do
      assert.message(text).equal(expected, names(text))
    end
    assert.same({ 13, { "cfloat" } }, { complete 'cl.zeros(3, "cf' })
  end)

  it("offers paths in any other string, as Lua must write them", function()
    local folder = shell.folder()
    for _, name in ipairs { "data/a.npy", "data set.csv", 'it\'s "x"/b', ".hidden", "bell\a" } do
      shell.write(folder .. "/" .. name, "")
    end
    local call = 'cl.load "' .. folder
    assert.same({ #call + 1, { "data set.csv", "data/", 'it\'s \\"x\\"/' } }, { complete(call .. "/") })
    assert.equal("a.npy", names(call .. "/data/"))
    assert.equal("b", names(call .. '/it\'s \\"x\\"/'))
    assert.equal(".hidden", names(call .. "/."))
    assert.equal("", names(call .. "/absent/"))
    assert.equal('it\\\'s "x"/', names("dofile('" .. folder .. "/i"))
    assert.equal("Makefile", names "local path = 'Makef")
    assert.equal("docs/", names "cl.zeros(3):save('do")
  end)

  it("never raises, wherever the cursor is", function()
    local source =
      [=[local k = cl.kernel(function(i, t) t[i] = ("a\"b"):len() end, { name = 'x'; real = "float" })
      k({ 2, group = { 1 } }, cl.array { { 1 } }:astype "int"[1]) --[[ c ]] } ) ] , cl.fft.fft{ [1] =
      x..y:z "é" }]=]
    for last = 0, #source do
      local start, found = complete(source:sub(1, last))
      assert.is_true(start >= 0 and start <= last and type(found) == "table")
    end
  end)

  it("runs nothing", function()
    local calls = 0
    local function count()
      calls = calls + 1
    end
    _G.probe = { trap = setmetatable({}, { __index = count, __pairs = count }), call = count }
    _G.probe.lazy = cl.empty(3) + 1
    local handles = helpers.handles()
    for _, text in ipairs {
      "trap.",
      "trap.a.",
      "call().",
      "lazy.buffer.",
      "lazy[1].",
      "lazy:",
      "call { ",
      "trap:a '",
    } do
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
