-- A little of everything about Arrays, for the Luas on which the specs of their kernels do not run. An Array
-- is a userdata on some Luas and a table on others, and only some have integers.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local kernels = require "spec.vendor.kernels"

describe("on this Lua, an Array", function()
  it("has a length, elements, views and operators", function()
    local a = cl.array { { 1, 2, 3 }, { 4, 5, 6 } }
    a[{ 2, 3 }] = 9
    a[1] = -a[2] * 2 + 1
    assert.same({ 2, { 2, 3 }, 9 }, { #a, a.shape, a[2][3] })
    assert.same({ { -7, -9, -17 }, { 4, 5, 9 } }, a:totable())
    assert.same({ 2, 2 }, a[{ {}, { 1, 3, 2 } }].shape)
    helpers.contains(tostring(a), -17, "float")
  end)

  it("keeps all 64 bits of an integer", function()
    local sum = cl.array({ "9007199254740993", 2 }, "long"):sum()
    assert.equal("9007199254740995", tostring(sum))
  end)

  it("is a kernel's argument, and a snippet's", function()
    local a = cl.array { 1, 2, 3 }
    cl.kernel "kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }"(3, a)
    cl.elementwise("float *x, float k", "x[i] += k")(a, 1)
    assert.same({ 3, 5, 7 }, a:totable())
  end)

  it("can be released, which leaves its expressions whole", function()
    local a = cl.array { 1, 2 }
    local later = a * 2 + 1
    a:release()
    helpers.fails(function()
      return nil, a:sum()
    end, "released")
    assert.same({ 3, 5 }, later:totable())
  end)

  it("gets the right values from each family of kernels", function()
    kernels.check "float"
  end)
end)
