-- Complex numbers on the host, in Hosts, in print and in files.
local arrays = require "spec.support.arrays"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.ops.complex.support"

local C, HUGE, near = cl.complex, math.huge, support.near
local refuses = helpers.refuses

describe("a complex number", function()
  it("has parts, does arithmetic and prints", function()
    local z = C(1, 2)
    assert.same({ 1, 2 }, { z.re, z.im })
    assert.equal("1+2i -0.5-1i 3+0i", z .. " " .. -z / 2 .. " " .. tostring(C(3)))
    assert.equal("nan-infi", tostring(C(0 / 0, -HUGE)))
    assert.is_true(z * z == C(-3, 4) and 1 - z == C(0, -2) and 5 / z == z:conj() and z ~= C(1, 3))
    assert.is_true(C(0, 1) ^ 3 == C(0, -1) and C(0, 2) ^ -2 == C(-0.25) and C(0) ^ C(0) == C(1))
    assert.is_true(cl.scalar(2) * z == z + z and z * cl.scalar(2) == z + z)
  end)

  it("has NumPy's functions, on both sides of each branch cut", function()
    local numpy = support.numpy()
    for name, expected in pairs(numpy) do
      if name ~= "z" and name ~= "w" then
        local is_binary = name == "mul" or name == "div" or name == "pow"
        local actual = support.map(numpy.z, function(z, i)
          return cl[name](z, is_binary and numpy.w[i] or nil)
        end)
        -- NumPy's log1p loses digits near 0.
        near(expected, actual, name == "log1p" and 1e-12 or 1e-14, name)
      end
    end
    near(C(1e-20, 2e-20), C(1e-20, 2e-20):log1p(), 1e-15)
  end)

  it("has C's special values", function()
    local function shown(name, re, im)
      return tostring(cl[name](C(re, im)))
    end
    assert.equal("inf+infi", shown("sqrt", 0 / 0, HUGE))
    assert.equal("0+infi", shown("sqrt", -HUGE, 1))
    assert.equal("inf+0i", shown("exp", HUGE, 0))
    assert.equal("0+0i", shown("exp", -HUGE, HUGE))
    assert.equal("-inf+0i", shown("log", 0, 0))
    assert.equal("1+0i", shown("tanh", HUGE, HUGE))
    assert.equal("inf+0i", shown("atanh", 1, 0))
    assert.equal("inf-infi", tostring(C(1, -1) / 0))
  end)

  it("has the members that are described", function()
    local described, real = {}, { re = true, im = true }
    for _, member in ipairs(require("luacl.api").contents "Complex") do
      described[member.name] = true
    end
    for name in pairs(getmetatable(C(0)).__index) do
      real[name] = true
    end
    assert.same(described, real)
  end)

  it("refuses what has no meaning", function()
    refuses("operator <: not defined for complex numbers", function()
      return C(1) < C(2)
    end)
    refuses("floor: not defined for complex numbers", cl.floor, C(1))
    refuses("cl.complex: expected a real number or an Array, got a complex number", C, C(1), 1)
    refuses("operator +: expected a number or an Array, got a table", function()
      return C(1) + {}
    end)
  end)
end)

describe("a complex type", function()
  it("is held by Hosts, typed values and structs", function()
    local host = cl.host("cfloat", { C(1, -2), 0.5 })
    assert.equal("Host cfloat[2] {1-2i, 0.5+0i}", tostring(host))
    assert.equal(cl.host("float", { 1, -2, 0.5, 0 }):bytes(), host:bytes())
    host[2] = host[1] * host[1]
    assert.is_true(host:totable()[2] == C(-3, -4))
    assert.is_true(cl.type "cdouble"(C(0.1, 3)).value == C(0.1, 3))
    local Wave = cl.struct("Wave", { { "k", "int" }, { "z", "cfloat" } })
    helpers.contains(Wave.source, "float2 z;")
    assert.is_true(cl.host(Wave, { { k = 1, z = C(0, 1) } })[1].z ^ 2 == C(-1))
    refuses("expected a number, got a complex number", cl.host, "float", { C(1) })
    refuses(
      "expected a number, or a complex one from cl.complex, got a table",
      cl.host,
      "cfloat",
      { { 1, 2 } }
    )
    refuses("im: 1e300 does not fit float", cl.host, "cfloat", { C(0, 1e300) })
  end)

  it("prints in an Array", function()
    local text = tostring(cl.array { { C(1, 2), C(-10.5, -0.25) }, { 3, C(0, 0 / 0) } })
    helpers.contains(text, "  1.00+2.00i  -10.50-0.25i\n  3.00+0.00i     0.00+nani\n[cfloat {2, 2} on ")
  end)

  it("loads NumPy's files, and saves the same bytes", function()
    arrays.need_type("double", pending)
    local expected = helpers.list(6, function(i)
      return C(i - 1, -(i - 1) ^ 2) / 4
    end)
    local function bytes(path)
      local file = assert(io.open(path, "rb"))
      return file:read "*a", file:close()
    end
    for name, type in pairs {
      cfloat = "cfloat",
      cdouble = "cdouble",
      big_endian = "cfloat",
      fortran = "cdouble",
    } do
      local array, path = cl.load(support.path(name .. ".npy")), os.tmpname()
      assert.same({ type, { 2, 3 } }, { array.type, array.shape })
      near(expected, array, 0, name)
      array:save(path, { format = "npy" })
      assert.equal(bytes(support.path(type .. ".npy")), (bytes(path)))
      refuses("a picture cannot hold complex numbers", array.save, array, path, { format = "png" })
      os.remove(path)
    end
    near(expected, cl.load(support.path "cdouble.npy", { type = "cfloat" }))
    refuses("it holds complex numbers", cl.load, support.path "cfloat.npy", { type = "float" })
  end)
end)
