local api = require "luacl.api"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.api.support"

--- What `cl.help` prints. It must return nothing, and keep to 80 columns.
local function help(...)
  local real, printed = _G.print, {}
  _G.print = function(text)
    printed[#printed + 1] = text
  end
  local results = { pcall(function(...)
    return select("#", cl.help(...))
  end, ...) }
  _G.print = real
  assert.same({ true, 0 }, results)
  local text = table.concat(printed, "\n")
  for line in text:gmatch "[^\n]+" do
    if #line > 80 then
      error("a line is too long: " .. line)
    end
  end
  return text
end

local function first_line(...)
  return (help(...):match "[^\n]*")
end

describe("cl.help", function()
  local objects = support.objects()

  it("gives an overview, whose every topic and class has a page", function()
    local overview = help()
    helpers.contains(overview, "luacl " .. cl.version, " zeros", " Queue", "reductions")
    assert.equal(overview, help(cl))
    assert.equal(overview, help "luacl")
    for topic in overview:match("Topics\n(.-)\n\n"):gsub("%s+", " "):gmatch " ([^,]+)" do
      assert.equal(topic, first_line(topic):lower())
    end
    for class in overview:match("Classes\n(.-)\n\n"):gmatch "%S+" do
      assert.equal(class, first_line(class))
    end
  end)

  it("shows a function's forms, parameters, options and page", function()
    assert.equal("cl.zeros(shape, [type], [options]) -> Array", first_line(cl.zeros))
    helpers.contains(help(cl.sort), "array:sort([axis], [options])", "descending", "luacl docs sorting")
    helpers.contains(help(cl.queue().read), "queue:read(from, into, [options]) -> Event", "async", "wait")
    helpers.contains(help(cl.memory), "live", "cached", "peak")
  end)

  it("shows the example of a function, of its method, and of just one of a family", function()
    helpers.contains(
      help "zeros",
      "\n\nExample\n  print(cl.zeros { 2, 3 })\n  --> 0  0  0\n  --> 0  0  0\n\n"
    )
    helpers.contains(help "a:sqrt", "\n\nExample\n  print(cl.sqrt(cl.array { 4, 9 })) --> 2  3\n\n")
    helpers.contains(help "kernel(...)", "\n    kernel void ramp(")
  end)

  it("knows every member by its name", function()
    for name, entry in pairs(api.types) do
      helpers.contains(first_line(name), name)
      for _, member in ipairs(entry.members or {}) do
        local label = api.label(member)
        assert.equal(label, first_line(member.name == "" and label .. "(...)" or label):sub(1, #label))
      end
    end
  end)

  it("knows functions and methods by their values", function()
    for _, name in ipairs { "host", "kernel", "sin", "scan", "profile", "team", "share_count", "help" } do
      assert.equal(help("cl." .. name), help(cl[name]))
    end
    local event = cl.queue():marker()
    assert.equal(help "event:await", help(event.await))
    for class, object in pairs(objects) do
      for _, member in ipairs(api.contents(class)) do
        if member.forms and member.name ~= "" and not member.twin then
          assert.equal(help(api.label(member)), help(object[member.name]))
        end
      end
    end
  end)

  it("takes a name in any usual spelling", function()
    for _, name in ipairs { "Queue:read", "queue.read", "q:read", "read", " queue:read() " } do
      assert.equal(first_line "queue:read", first_line(name))
    end
    assert.equal("array:sum() -> number", first_line "x:sum")
    assert.equal("cl.idiv(a, b) -> Array", first_line "//")
    assert.equal("Array", first_line "cl.Array")
    assert.equal(first_line "context:buffer", first_line "ctx:buffer")
    assert.equal(first_line "sort", first_line "descending")
    assert.equal(help "TypeName", help "float4")
    helpers.contains(help "wait", "cl.wait(events", "See also: event:wait, task:wait")
  end)

  it("suggests the nearest name", function()
    helpers.contains(help "argsrot", "did you mean 'argsort'?")
    helpers.contains(help "queue:raed", "did you mean 'queue:read'?")
    helpers.contains(help "queue:sum", "nothing named 'queue:sum'")
    helpers.contains(help(cl.zeroes), "nil")
  end)

  it("gives no hint rather than a wrong one, and luacl's form of another library's name", function()
    for _, name in ipairs { "loop", "guide", "gelu", "tutorial", "install", "hamming", "kron" } do
      assert.is_nil(help(name):find "did you mean")
      helpers.contains(help(name), "nothing named", "cl.help()")
    end
    helpers.contains(help "repeat", "a:repeat_interleave(")
    helpers.contains(help "np.identity", "cl.eye(")
    helpers.contains(help "float64", "'double'")
    helpers.contains(help "uint8", "'uchar'", "vector")
  end)

  it("has a sample that prints what its comments say", function()
    local sample, said, promised = help():match "\n\n(.-)\n\n", {}, {}
    for comment in sample:gmatch "print[^\n]-%-%- ([^\n]*)" do
      promised[#promised + 1] = comment:gsub("^.*: ", "")
    end
    assert(helpers.load("local cl, print = ...\n" .. sample))(cl, function(value)
      said[#said + 1] = tostring(value):match("[^\n]*"):gsub("%.0$", "")
    end)
    assert.same({ "30", "2  4  6  8" }, said)
    assert.same(said, promised)
  end)

  it("shows an object's class, also once it is released", function()
    local buffer, kernel = cl.queue().context:buffer(4), objects.Kernel:clone()
    buffer:release()
    kernel:release()
    assert.equal(help "Buffer", help(buffer))
    assert.equal(help "Kernel", help(kernel))
    for _, class in ipairs { "Array", "Random", "Report", "Team", "Action", "Task" } do
      assert.equal(help(class), help(objects[class]))
    end
    helpers.contains(help(cl.device()), "max_compute_units", "device:has(extension) -> boolean")
  end)

  it("shows a kernel's own signature, and what each parameter takes", function()
    local text = help(cl.kernel [[
      typedef struct { int id; float mass; } Body;
      typedef union { int i; float f; } Either;
      kernel void mix_up(global const float *x, int2 at, Body body, Either either,
                         local int *tile, uint n) {}]])
    helpers.contains(
      text:gsub("%s+", " "),
      "Kernel mix_up(global const float *x, int2 at,",
      "queue:run(mix_up, range, x, at, body, either, tile, n)",
      "x an Array, a Buffer or an Svm of float",
      "at a list of 2 numbers, as int",
      "body a table with the fields id, mass",
      "either a typed value of 4 bytes",
      "tile cl.local_memory(bytes)",
      "n a number, as uint"
    )
    helpers.contains(help(objects.TeamKernel), "pick(range, keys, key_count,", "cl.share(host)", "progress")
    helpers.contains(help(cl.elementwise("int *x", "x[i] = 1")), "int *x", "size")
  end)

  it("has a line for any other value, and runs none of its code", function()
    local hostile = setmetatable({}, { __index = error, __tostring = error, __eq = error, __metatable = 1 })
    helpers.contains(help(hostile), "A Lua table")
    helpers.contains(help(0 / 0), "A Lua number")
    helpers.contains(help(false), "A Lua boolean")
    helpers.contains(help(io.stdout), "A Lua userdata")
    helpers.contains(help(coroutine.create(function() end)), "A Lua thread")
    helpers.contains(help(help):gsub("%s+", " "), "not in luacl's API", "help_spec.lua:7")
    for _, text in ipairs { "", "\0", ("x"):rep(1e6), support.SOURCE } do
      helpers.contains(help(text), "no name of luacl")
    end
    helpers.contains(help "%[(.", "nothing named")
  end)

  it("is loaded only when it is used, and needs no driver", function()
    local said = helpers.child [[
      say(package.loaded["luacl.api"])
      print = function() end
      cl.help() cl.help "Device" cl.help(cl.zeros) cl.help(cl.host("int", 1).fill)
      say(io.open "/proc/self/maps":read "*a":match "libOpenCL")]]
    assert.same({ "nil", "nil" }, said)
  end)
end)
