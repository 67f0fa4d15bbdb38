-- Arrays, Lua kernels and teams with FFI arrays, LÖVE's Data objects and 64-bit integers.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"
local support = require "spec.support.ffi"

local fails, ffi, integer, list = helpers.fails, support.ffi, support.integer, support.list
local describe_ffi = support.describe(describe, pending)

describe_ffi("FFI arrays with Arrays", function()
  lazy_setup(function()
    ffi.cdef "typedef struct { float x, y; } spec_vertex; typedef struct { int id; float mass; } spec_atom;"
  end)

  it("give their type and their axes", function()
    local rows = ffi.new("int16_t[2][3]", { { 1, 2, 3 }, { 4, 5, 6 } })
    local a = cl.array(rows)
    rows[0][0] = 0
    assert.same({ "short", { { 1, 2, 3 }, { 4, 5, 6 } } }, { a.type, a:totable() })
    assert.same({ { 0, 2, 3 }, { 4, 5, 6 } }, cl.asarray(rows, "float"):totable())
    assert.same({ 4, 2 }, cl.array(ffi.new("float[?][2]", 4)).shape)
    assert.same({ 0 }, cl.array(ffi.new("float[?]", 0)).shape)
  end)

  it("of structs give those, or the numbers or vectors in them", function()
    local atoms = cl.array(ffi.new("spec_atom[2]", { { 1, 0.5 }, { 2, 1.5 } }))
    assert.same({ { id = 1, mass = 0.5 }, { id = 2, mass = 1.5 } }, atoms:totable())
    local vertices = ffi.new("spec_vertex[3]", { { 1, 2 }, { 3, 4 }, { 5, 6 } })
    local numbers, vectors = cl.array(vertices, "float"), cl.array(vertices, "float2")
    assert.same({ { 3, 2 }, { 3 } }, { numbers.shape, vectors.shape })
    assert.same({ { 1, 2 }, { 3, 4 }, { 5, 6 } }, numbers:totable())
    assert.same({ 3 }, cl.array(ffi.new "float[3][4]", "float4").shape)
    assert.same({ 2 }, cl.array(ffi.new "float[8]", "float4").shape)
    assert.same({ 3 }, cl.array(ffi.new "float[2][6]", "float4").shape)
    fails(function()
      cl.array(vertices, "int")
    end, "cannot convert")
  end)

  it("of three floats a row are not taken for float3, which has room for four", function()
    local rows = ffi.new "float[4][3]"
    helpers.refuses("cannot convert", cl.array, rows, "float3")
    helpers.refuses("of float3, got one of float", cl.host, "float3", rows)
    helpers.refuses("holds float, not float3", cl.host_over, rows, { type = "float3" })
  end)

  it("are filled by array:host, which checks their type and size", function()
    local a, vertices, numbers = cl.array { { 1, 2 }, { 3, 4 } }, ffi.new "spec_vertex[2]", ffi.new "float[4]"
    assert.is_true(rawequal(vertices, a:host { into = vertices }))
    select(2, a:host { into = numbers, async = true }):wait()
    assert.same({ 4, { 1, 2, 3, 4 } }, { vertices[1].y, list(numbers, 4) })
    for declaration, message in pairs {
      ["int[4]"] = "the Array holds float and the memory int",
      ["uint8_t[16]"] = "the Array holds float and the memory uchar",
      ["float[5]"] = "4 elements of float, and the memory holds 5",
      ["const float[4]"] = "const",
      ["float *"] = "has no size",
    } do
      fails(function()
        a:host { into = ffi.new(declaration) }
      end, "array:host", message)
    end
  end)

  it("hold files for cl.load_bytes", function()
    local text = "1,2\n3,4\n"
    assert.same({ { 1, 2 }, { 3, 4 } }, cl.load_bytes(ffi.new("char[8]", text), { type = "int" }):totable())
  end)

  it("are read again by a compiled function once they have changed", function()
    local weights = ffi.new("float[2]", 1, 2)
    local weigh = cl.compile(function(x)
      return x * cl.array(weights)
    end)
    local x = cl.array { 10, 10 }
    assert.same({ 10, 20 }, weigh(x):totable())
    weights[1] = 3
    assert.same({ 10, 30 }, weigh(x):totable())
  end)

  it("are watched by a compiled function that reads their elements, as Hosts are", function()
    local game = { wind = ffi.new("spec_vertex", 1), terrain = ffi.new("float[?]", 2 ^ 20) }
    local gains, given, x = ffi.new("float[1]", 1), ffi.new("float[1]", 1), cl.ones(1)
    local scale = cl.compile(function(a, more)
      return a * (game.wind.x * gains[0] * more[0])
    end)
    assert.equal(1, scale(x, given)[1])
    game.wind.x = 2
    assert.equal(2, scale(x, given)[1])
    gains[0] = 3
    assert.equal(6, scale(x, given)[1])
    given[0] = 5
    assert.same({ 30, 30, 4 }, { scale(x, given)[1], scale(x, given)[1], scale.traces })
    local copy = cl.compile(function()
      return cl.array(game.terrain)
    end)
    helpers.refuses("guard = false", copy)
  end)

  it("are shared by a team, and copied by an action", function()
    local team, values, table =
      cl.team(cl.device()), ffi.new("int[3]", 0, 1, 0), ffi.new("const int[2]", 7, 8)
    local look_up = team:kernel [=[kernel void look_up(global int *x, global const int *table) {
      x[get_global_id(0)] = table[x[get_global_id(0)]]; }]=]
    look_up(integer "3LL", cl.share(values), table)
    assert.same({ 7, 8, 7 }, list(values, 3))
    fails(function()
      look_up(2, cl.share(table), values)
    end, "read-only")
    local wide = team:kernel "kernel void wide(global int *x, global const int4 *v) { *x = v->w; }"
    local memory = ffi.new("int[?]", 2 ^ 20 + 1, 5)
    for _ = 1, 3 do
      wide(1, cl.share(values), cl.host_over(memory + 1, { owner = memory }))
    end
    assert.equal(5, values[0])
    values[0] = 7
    team:release()
    local action = cl.action(function(i, input, result, data)
      result[i] = input[i] + data[2]
    end, { data = table, devices = { cl.device() } })
    assert.same({ 15, 16, 15 }, action:start(values, 3):wait():totable())
    action:release()
  end)
end)

describe_ffi("64-bit integers with Arrays", function()
  it("are exact as operands, elements and fills", function()
    local odd, greatest = integer "9007199254740993LL", integer "18446744073709551615ULL"
    local a = cl.array({ odd, 2 }, "long")
    assert.same({ "18014398509481986", "9007199254740995" }, (a + odd):totable())
    a[integer "2LL"] = -odd
    assert.equal("-9007199254740993", a[integer "2ULL"])
    assert.same({ "18446744073709551615" }, cl.full(integer "1LL", greatest, "ulong"):totable())
    assert.same({ "9007199254740993" }, cl.asarray(odd):totable())
    assert.same({ 2 ^ 53 }, (cl.zeros(1) + odd):totable())
    fails(function()
      return cl.zeros(1, "int") + odd
    end, "does not fit int")
    helpers.refuses("would round 9007199254740993", cl.scalar, odd)
    fails(function()
      return cl.scalar(1.5) + odd
    end, "would round 9007199254740993")
    helpers.refuses("holds exactly, got 9007199254740993", cl.arange, 0, odd)
  end)

  it("are shapes, indices, axes and options", function()
    local one, two = integer "1LL", integer "2ULL"
    local a = cl.zeros { two, two + 1 }
    assert.same({ 3, 2 }, a:transpose(one, two).shape)
    assert.same({ 6 }, a:reshape(two * 3).shape)
    assert.same({ 2 }, a[{ one, { one, two } }].shape)
    assert.same({ 4, 5 }, a:pad(one).shape)
    assert.same({ 2, 2 }, cl.eye(two, two, { k = one }).shape)
    assert.same({ 2 }, cl.range(one, two, one).shape)
    assert.equal(3, (cl.scalar(one) + two).value)
  end)

  it("are items of the lists that functions take", function()
    local one, two, a = integer "1LL", integer "2ULL", cl.array { 3, 5 }
    assert.same({ 5 }, a:quantile({ one }):totable())
    assert.same({ 3, 5, 5 }, a:repeat_interleave({ one, two }):totable())
    assert.same({ 1, 1, 4 }, a:reshape(1, 1, 2):conv1d(cl.ones { 1, 1, 1 }, { padding = { one } }).shape)
    local clear = cl.kernel(function(i, x)
      x[i] = 0
    end)
    assert.equal(2, (clear:tune({ 2, groups = { two }, seconds = 0 }, a)))
    assert.same({ 2 }, (clear:tune({ 2, groups = { { two } }, seconds = 0 }, a)))
  end)

  it("are parameters of cl.grad, and neutral values", function()
    local gradients = cl.grad(function(parameters)
      return parameters.k * parameters.k
    end) { k = integer "3LL" }
    assert.same({ k = 6 }, gradients)
    local least = cl.reduction { reduce = math.min, neutral = integer "9223372036854775807LL" }
    assert.equal("9223372036854775807", least(cl.zeros(0, "long")))
  end)

  it("are seeds", function()
    assert.equal(tostring(cl.random "18446744073709551615"), tostring(cl.random(integer "-1ULL")))
    assert.equal(tostring(cl.random(7)), tostring(cl.random(integer "7LL")))
  end)

  it("are exact as a Lua kernel's arguments, upvalues and items", function()
    local captured, items, out = integer "4611686018427387905LL", { 1, integer "-1ULL" }, cl.empty(2, "long")
    local kernel = cl.kernel(function(i, result, given)
      result[i] = captured - given + items[i]
    end)
    for _, case in ipairs {
      { "4611686018427387904ULL", { 2, 0 } },
      { "1LL", { "4611686018427387905", "4611686018427387903" } },
    } do
      kernel(integer "2LL", out, integer(case[1]))
      assert.same(case[2], out:totable())
    end
    captured, items[1] = integer "5LL", integer "9007199254740993LL"
    kernel(2, out, 3)
    assert.same({ "9007199254740995", 1 }, out:totable())
  end)

  it("that are equal share a trace", function()
    local add = cl.compile(function(x, n)
      return x + n
    end)
    for _, literal in ipairs { "9007199254740993LL", "9007199254740993LL", "9007199254740995LL" } do
      assert.same({ literal:match "%d+" }, add(cl.zeros(1, "long"), integer(literal)):totable())
    end
    assert.equal(2, add.traces)
  end)
end)

describe_ffi("LÖVE's Data objects", function()
  it("stand for Hosts, and outlast their release", function()
    if select(2, shell.try("love", "--version")) ~= 0 then
      return pending "needs LÖVE"
    end
    local game = shell.folder()
    shell.write(game .. "/conf.lua", [[function love.conf(t) t.window, t.modules.audio = false, false end]])
    shell.write(game .. "/main.lua", shell.read "spec/support/love_data.lua")
    local output, status = shell.try("timeout", "60", "love", game)
    assert.message(output).same({ 0, "done" }, { status, output:match "(done)\n" })
  end)
end)
