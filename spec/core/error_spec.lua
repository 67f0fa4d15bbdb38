local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

local fails = helpers.fails

describe("an error", function()
  --- What a chunk named sim.lua raises.
  local function raised(source, ...)
    local ok, err = pcall(assert(helpers.load(source, "@sim.lua")), ...)
    assert.is_false(ok)
    return err
  end

  it("gives the line, the kernel, the parameter, the value and the code", function()
    local saxpy = cl.kernel "kernel void saxpy(global float *y, global const float *x, float a) {}"
    local buffer = cl.queue().context:buffer(4)
    local expected =
      "sim.lua:2: saxpy: argument 3 (float a): expected a number, got a Buffer [CL_INVALID_ARG_VALUE]"
    assert.equal(expected, raised("local saxpy, b = ...\nsaxpy(1, b, b, b)", saxpy, buffer))
    assert.equal(
      expected,
      raised("local q, saxpy, b = ...\nq:run(saxpy, 1, b, b, b)", cl.queue(), saxpy, buffer)
    )
  end)

  it("names the method", function()
    local err = raised("local queue = ...\n\nqueue:read(1, 2)", helpers.queue())
    assert.matches("^sim%.lua:3: queue:read: [^\n]+ %[CL_INVALID_[%u_]+%]$", err)
  end)

  it("starts at the user's line, once, also from the Lua layer", function()
    for _, call in ipairs {
      "cl.kernel(7)",
      "cl.kernel_file 'absent.cl'",
      "cl.use 'no such thing'",
      "cl.kernel('', { nmae = 1 })",
    } do
      local err = raised("local cl = ...\n" .. call, cl)
      assert.matches("^sim%.lua:2: ", err)
      assert.is_nil(err:find("%.lua:%d+:", 10))
    end
  end)

  it("is the same in a coroutine", function()
    local function fail()
      cl.host("int", { 1.5 })
    end
    assert.same({ false, fails(fail, 1.5) }, { coroutine.resume(coroutine.create(fail)) })
  end)

  it("shows a number the same on every Lua", function()
    for value, text in pairs { [300.0] = "300", [2 ^ 40] = "1099511627776", [0.1] = "0.1" } do
      local err = fails(function()
        cl.type "uchar"(value)
      end, text)
      assert.is_nil(err:find(text .. "[.%d]"))
    end
  end)

  it("stays short whatever the value", function()
    local long = ("x"):rep(100000)
    assert.is_true(#fails(function()
      cl.type "long"(long)
    end) < 500)
    assert.is_true(#fails(function()
      cl.type(long)
    end) < 500)
  end)

  it("explains a method called with a dot", function()
    local queue, host = helpers.queue(), cl.host("int", 1)
    fails(function()
      queue.finish()
    end, "Queue")
    fails(function()
      queue.read(helpers.context():buffer(4), host)
    end, "Queue", "Buffer")
    fails(function()
      host.totable()
    end, "Host")
    fails(function()
      host.totable(io.stdout)
    end, "Host")
  end)

  it("names the conversion that a bare noun stands for", function()
    fails(function()
      cl.host("int", 1):table()
    end, "did you mean 'totable'?")
  end)

  it("that nothing catches is printed by the interpreter, with a traceback", function()
    local result = shell.lua 'local cl = require "luacl"\ncl.host("int", { 1.5 })'
    assert.equal(1, result.status)
    helpers.contains(result.output, "child.lua:2: cl.host: ", 1.5, "stack traceback")
  end)
end)

describe("cl.parse_error", function()
  it("gives the name and the code", function()
    local err = fails(function()
      helpers.context():buffer(0)
    end)
    assert.same({ name = "CL_INVALID_BUFFER_SIZE", code = -61 }, cl.parse_error(err))
    assert.same({ name = "CL_INVALID_BUFFER_SIZE", code = -61 }, cl.parse_error(debug.traceback(err)))
  end)

  it("gives nil for any other error", function()
    for _, other in ipairs { "", "sim.lua:1: oops", "t[1]", "[CL_NO_SUCH_THING]", "\255", {}, 7, false } do
      assert.is_nil(cl.parse_error(other))
    end
    assert.is_nil(cl.parse_error(nil))
  end)
end)
