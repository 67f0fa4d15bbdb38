local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

local fails = helpers.fails

local SAXPY = [[
kernel void saxpy(global float *y, global const float *x, float a) {
  size_t i = get_global_id(0);
  y[i] += a * x[i];
}]]
local TWO =
  "kernel void one(global int *out) { out[0] = N; }\nkernel void two(global int *out) { out[0] = 2 * N; }"

local function buffer(type, contents)
  return cl.queue().context:buffer(cl.host(type, contents))
end

local function read(from)
  return helpers.read(from, nil, cl.queue())
end

describe("the default queue", function()
  local original

  before_each(function()
    original = cl.queue()
  end)

  after_each(function()
    cl.use(original)
  end)

  it("is one plain queue on the default device", function()
    assert.equal(original, cl.queue())
    assert.equal(cl.device(), original.device)
    assert.same({ false, false }, { original.profiling, original.out_of_order })
  end)

  it("is changed by cl.use, to a Queue", function()
    local queue = helpers.context():queue { profiling = true }
    assert.equal(queue, cl.use(queue))
    assert.equal(queue, cl.queue())
    assert.equal(helpers.context(), cl.kernel(SAXPY).context)
  end)

  it("is changed by cl.use, to a Device or a selector", function()
    for _, choice in ipairs { cl.device(), cl.device().name } do
      cl.use(helpers.queue())
      local queue = cl.use(choice)
      assert.equal(queue, cl.queue())
      assert.equal(cl.device().name, queue.device.name)
    end
  end)

  it("stays as it was when cl.use fails", function()
    fails(function()
      cl.use "no such thing"
    end, "no such thing", cl.device().name)
    fails(function()
      cl.use(cl.host("int", 1))
    end, "Host")
    assert.equal(original, cl.queue())
  end)

  it("is waited for by cl.finish", function()
    local event = original:fill(original.context:buffer(2 ^ 22), cl.type "int"(1))
    cl.finish()
    assert.equal("complete", event.status)
  end)
end)

describe("cl.kernel", function()
  it("gives a Kernel that runs on the default queue when called", function()
    local n = 1000
    local x, y =
      helpers.list(n, function(i)
        return i / 4
      end), helpers.list(n, function(i)
        return n - i
      end)
    local saxpy, result = cl.kernel(SAXPY), buffer("float", y)
    assert.equal("saxpy", saxpy.name)
    saxpy(n, result, buffer("float", x), 2)
    assert.same(
      helpers.list(n, function(i)
        return y[i] + 2 * x[i]
      end),
      read(result)
    )
  end)

  it("makes an Event only with event = true", function()
    local saxpy, x, y = cl.kernel(SAXPY), buffer("float", { 1 }), buffer("float", 1)
    assert.is_nil((saxpy(1, y, x, 1)))
    assert.is_nil((saxpy({ 1, group = 1 }, y, x, 1)))
    local event = saxpy { 1, event = true }
    assert.equal(cl.queue(), event.queue)
    assert.same({ 3 }, read(y))
  end)

  it("follows cl.use to another queue of its context", function()
    local original, saxpy = cl.queue(), cl.kernel(SAXPY)
    finally(function()
      cl.use(original)
    end)
    local queue = cl.use(original.context:queue())
    local event = saxpy({ 1, event = true }, buffer("float", 1), buffer("float", 1), 1)
    assert.equal(queue, event.queue)
    assert.is_true(event:wait())
  end)

  it("takes a name and the options of a build, leaving the caller's table alone", function()
    local options, out = { name = "two", defines = { N = 21 } }, buffer("int", 1)
    cl.kernel(TWO, options)(1, out)
    assert.same({ 42 }, read(out))
    assert.same({ name = "two", defines = { N = 21 } }, options)
  end)

  it("lists the kernels when the name is missing or wrong", function()
    fails(function()
      cl.kernel(TWO, { defines = { N = 21 } })
    end, "one", "two")
    fails(function()
      cl.kernel(TWO, { name = "tow", defines = { N = 21 } })
    end, "tow", "one", "two")
    fails(function()
      cl.kernel(TWO, { nmae = "two" })
    end, "nmae", "'name'")
  end)

  it("raises a build's log at the caller's line", function()
    fails(function()
      cl.kernel(TWO, { name = "one" })
    end, "source:1:", "[CL_BUILD_PROGRAM_FAILURE]")
  end)
end)

describe("cl.kernel_file", function()
  it("builds a file as cl.kernel builds a string", function()
    local path, out = shell.write(shell.folder() .. "/two.cl", TWO), buffer("int", 1)
    cl.kernel_file(path, { name = "one", defines = { N = 21 } })(1, out)
    assert.same({ 21 }, read(out))
    fails(function()
      cl.kernel_file(path .. "x")
    end, path .. "x")
  end)
end)

describe("cl.clock", function()
  it("never goes back, and counts seconds spent asleep", function()
    local first, second = cl.clock(), cl.clock()
    shell.run("sleep", "0.05")
    assert.is_true(first <= second)
    assert.is_true(cl.clock() - second >= 0.05)
  end)
end)
