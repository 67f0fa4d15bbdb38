local cl = require "luacl"
local helpers = require "spec.support.helpers"

describe("an answer", function()
  local SOURCE = "kernel void fill(global float *x) { x[get_global_id(0)] = 1; }"

  it("prints its contents", function()
    local device, kernel, a = cl.device(), cl.kernel(SOURCE), cl.array { { 1, 2, 3 }, { 4, 5, 6 } }
    local pair = cl.struct("Pair", { { "a", "int" }, { "b", "int2" } })
    for expected, value in pairs {
      ["{2, 3}"] = a.shape,
      ["{3, 1}"] = a.strides,
      ["shape = {2, 3}"] = a:info(),
      [tostring(device)] = cl.devices(),
      [tostring(device.platform)] = cl.platforms(),
      [device.name] = kernel.context.devices,
      ["vendor_id = "] = device:info(),
      [device.extensions[1]] = device:info().extensions,
      ["peak = "] = cl.memory(),
      ['name = "x"'] = kernel.args,
      ['address_space = "global"'] = kernel.args[1],
      ["fill = Kernel"] = kernel.program:kernels(),
      ["log = "] = kernel.program:build_info(),
      ["work_group_size = "] = kernel:work_group_info(),
      ['{code = -30, name = "CL_INVALID_VALUE"}'] = cl.parse_error "[CL_INVALID_VALUE]",
      ["{a = 0, b = 8}"] = pair.offsets,
      ["{a = 0, b = {0, 0}}"] = cl.host(pair, 1)[1],
      ["{draws = 0, seed = 7}"] = cl.random(7):info(),
    } do
      helpers.contains(tostring(value), expected)
    end
  end)

  it("is plain data, which luacl takes back", function()
    local a = cl.array { { 1, 2 }, { 3, 4 } }
    assert.same({ 2, 2 }, a.shape)
    assert.same({ 1, 2 }, helpers.keys(a.shape))
    assert.same({ 2, 2 }, cl.empty(a.shape).shape)
    assert.same(a:totable(), cl.array({ 1, 2, 3, 4 }):reshape(a.shape):totable())
    assert.equal(4, a[a.shape])
    assert.same({ 1, 2 }, a[{ a.shape, {} }].shape)
    assert.same({ 2, 2 }, cl.array(a.shape):totable())
    local devices = cl.device().platform.devices
    assert.same(devices, cl.context(devices).devices)
    local team = cl.team(cl.queue().context.devices)
    assert.same({ cl.queue().device }, team.devices)
    helpers.contains(tostring(team.devices), cl.queue().device.name)
    team:release()
    assert.same({ "__tostring" }, helpers.keys(getmetatable(a.shape)))
  end)

  it("is not what totable gives", function()
    local rows, vectors = cl.array({ { 1 } }):totable(), cl.host("int2", 1):totable()
    for _, bare in ipairs { rows, rows[1], vectors, vectors[1] } do
      assert.is_nil(debug.getmetatable(bare))
    end
  end)
end)

describe("the prompt", function()
  it("names the module without loading more of it", function()
    local said = helpers.child [[say(cl, package.loaded["luacl.array"], package.loaded["luacl.pretty"])]]
    helpers.contains(said[1], "luacl " .. cl.version)
    assert.same({ "nil", "nil" }, { said[2], said[3] })
  end)

  it("names a function made from a snippet", function()
    local made = cl.elementwise("float *y,\n float a", "y[i] = a")
    assert.equal("Elementwise (global float *y, float a)", tostring(made))
  end)
end)

describe("an error", function()
  it("refuses extra arguments", function()
    local random, a = cl.random(1), cl.array { 1 }
    for what, call in pairs {
      ["array:nonzero"] = { a.nonzero, a, {}, 9 },
      ["array:explain"] = { a.explain, a, 9 },
      ["array:show"] = { a.show, a, {}, 9 },
      ["random:uniform"] = { random.uniform, random, 1, "float", 9 },
      ["random:normal"] = { random.normal, random, 1, "float", 9 },
      ["random:integers"] = { random.integers, random, 1, 2, 1, "int", 9 },
      ["random:info"] = { random.info, random, 9 },
    } do
      helpers.fails(function()
        call[1](helpers.unpack(call, 2))
      end, what .. ": too many arguments: did not expect 9")
    end
    assert.equal(0, random.draws)
  end)

  it("names the function that met an unmapped Svm", function()
    local ctx = cl.queue().context
    local made, svm = pcall(ctx.svm, ctx, "float", 1)
    if not made or not tostring(svm):find "not mapped" then
      return pending "needs a device with coarse-grained SVM"
    end
    helpers.fails(function()
      cl.array(svm)
    end, "cl.array: the Svm is not mapped")
    helpers.fails(function()
      cl.array({ 1 }):host { into = svm }
    end, "array:host: the Svm is not mapped")
  end)
end)
