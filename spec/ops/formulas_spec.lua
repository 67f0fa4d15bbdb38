-- The elementwise functions that are made of others, and the limits of the primitives beside them.
local cl = require "luacl"
local numerical = require "spec.support.numerical"
local support = require "spec.support.arrays"

local holds, near, refused = support.holds, numerical.near, numerical.refused
local INFINITY, NAN = math.huge, 0 / 0

describe("on Arrays #kernels", function()
  it("sigmoid and logaddexp do not overflow", function()
    near({ 0, 0, 0.5, 1, 1, NAN }, cl.array({ -INFINITY, -1000, 0, 1000, INFINITY, NAN }):sigmoid())
    local a, b =
      cl.array { 1000, -INFINITY, INFINITY, INFINITY, NAN }, cl.array { 1000, -INFINITY, INFINITY, 0, 1 }
    near({ 1000 + math.log(2), -INFINITY, INFINITY, INFINITY, NAN }, a:logaddexp(b))
  end)

  it("frexp splits floats, and ldexp joins them", function()
    local values = { 0, 1, -6, 2 ^ 127, INFINITY }
    local mantissas, exponents = cl.array(values):frexp()
    holds(mantissas, { 0, 0.5, -0.75, 0.5, INFINITY })
    holds(exponents, { 0, 1, 3, 128, 0 }, "int")
    holds(mantissas:ldexp(exponents), values, "float")
  end)

  it("modf gives the fractions first, with their signs", function()
    local fractions, wholes = cl.array({ 2.25, -3, -INFINITY }):modf()
    holds(1 / fractions, { 4, -INFINITY, -INFINITY })
    holds(wholes, { 2, -3, -INFINITY })
  end)

  it("power keeps integers", function()
    local bases, exponents =
      cl.array({ 3, -2, 0, 2, -1, 2 }, "int"), cl.array({ 19, 3, 0, 32, -3, -1 }, "int")
    holds(bases:power(exponents), { 1162261467, -8, 1, 0, -1, 0 }, "int")
    holds(cl.array({ 3 }):power(2), { 9 }, "float")
  end)

  it("logic takes all but 0 as true", function()
    local a = cl.array { 0, 0.5, NAN }
    holds(a:logical_and(2), { false, true, true }, "bool")
    holds(cl.logical_xor(cl.array({ 2, 2, 0 }, "int"), a):logical_not(), { false, true, false }, "bool")
    holds(cl.logical_or(false, a), { false, true, true }, "bool")
  end)

  it("square, reciprocal and positive give new Arrays", function()
    local a = cl.array({ 2, -4 }, "int")
    holds(a:square():reciprocal(), { 0.25, 0.0625 }, "float")
    a:positive():set(0)
    a:clip():set(0)
    holds(a, { 2, -4 })
  end)

  it("clip takes either bound, and keeps the type", function()
    local a = cl.array({ 1, 5, 9 }, "uchar")
    holds(a:clip(nil, 5), { 1, 5, 5 }, "uchar")
    holds(a:clip(cl.array({ 2 }, "int"), 300), { 2, 5, 9 }, "uchar")
    assert.equal("float", a:clip(1.5).type)
  end)

  it("isclose has NumPy's rule", function()
    local a = cl.array { 1e6 + 9, 1e6 + 11, 1e-9, INFINITY, 1e38, NAN }
    local b = cl.array { 1e6, 1e6, 0, INFINITY, INFINITY, NAN }
    holds(a:isclose(b), { true, false, true, true, false, false })
    holds(a:isclose(b, { rtol = 1e-4, atol = 0, equal_nan = true }), { true, true, false, true, false, true })
    assert.same({ true, false }, { cl.ones(2):allclose(1 + 1e-6), cl.ones(2):allclose(1.1) })
  end)

  it("they are the same when they are compiled", function()
    numerical.agrees(function(x, n)
      local mantissas, exponents = x:frexp()
      return mantissas, n:power(exponents:abs()), x:isclose(x:max()), x:clip(nil, x:mean()):sigmoid():modf()
    end, numerical.wavy { 5 }, support.counting(5, "int"))
  end)

  refused("cl.square(2)", "square", "an Array")
  refused("a:logical_and(cl.empty(2))", "logical_and", "broadcast")
  refused("a:clip(2, 1)", "clip", "above")
  refused("a:isclose(a, { tol = 1 })", "isclose", "tol")
  refused("a:allclose(a, 1e-3)", "allclose", "options")
  refused("a:bitwise_right_shift(1)", "bitwise_right_shift", "float")
end)

describe("in a Lua kernel #kernels", function()
  it("they take numbers", function()
    local out, x, n = cl.zeros(12), cl.array { -2.5 }, cl.array({ -7 }, "int")
    cl.kernel(function(i)
      out[1], out[2] = cl.modf(x[i])
      out[3], out[4] = cl.frexp(x[i])
      out[5] = cl.ldexp(cl.positive(x[i]), 2)
      out[6] = cl.reciprocal(cl.square(x[i]))
      out[7] = cl.power(n[i], 3) + cl.power(x[i], 2)
      out[8] = cl.subtract(cl.bitwise_right_shift(n[i], 1), cl.pi)
      out[9] = cl.clip(x[i], nil, -3) + cl.clip(x[i], 1)
      out[10] = cl.logaddexp(x[i], -cl.inf) + cl.sigmoid(0)
      out[11] = cl.logical_and(x[i], true) and cl.logical_not(n[i] + 7) and 1 or 0
      out[12] = cl.isclose(x[i], -2, { atol = 0.6 }) and not cl.isclose(x[i], -2) and 1 or 0
    end)(1)
    near({ -0.5, -2, -0.625, 2, -10, 0.16, -343 + 6.25, -4 - math.pi, -2, -2, 1, 1 }, out)
  end)

  it("cl.map vectorises them", function()
    local powers = cl.map(function(n)
      return cl.power(n, n)
    end, support.counting(5, "int"))
    holds(powers, { 1, 4, 27, 256, 3125 })
  end)
end)
