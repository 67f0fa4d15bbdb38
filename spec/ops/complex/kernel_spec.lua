-- Complex numbers in Lua kernels, against the same functions in plain Lua.
local arrays = require "spec.support.arrays"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.ops.complex.support"

local C, I, map, near, sample = cl.complex, cl.complex(0, 1), support.map, support.near, support.sample

local function refuses(text, fn, ...)
  local ok, message = pcall(function(...)
    fn(...)
    cl.queue():finish()
  end, ...)
  assert.is_false(ok)
  helpers.contains(message, text)
end

describe("a Lua kernel with complex numbers #kernels", function()
  it("reads and writes their Arrays, and takes them as arguments", function()
    local function axpy(i, j, y, x, a)
      local z = x[j][i]
      y[i][j] = z.re > 0 and a * z:conj() + y[{ i, j }] or z.im
    end
    local kernel, y, rows = cl.kernel(axpy), sample { 5, 19 }
    local x, others = sample({ 19, 5 }, "cfloat", 1)
    for _, a in ipairs { C(2, -1), I } do
      kernel(y.shape, y, x, a)
      for i, row in ipairs(rows) do
        rows[i] = map(row, function(item, j)
          local z = others[j][i]
          return z.re > 0 and a * z:conj() + item or z.im
        end)
      end
      near(rows, y)
    end
  end)

  it("generates them, in loops that start from a real or a captured number", function()
    local c = C(-0.25, 0.5)
    local function orbit(i)
      local z, w = 0, c
      for _ = 1, i % 4 do
        z, w = z * z + c / i, -w * I
      end
      return z, i, w == c and cl.exp(C(0, i)) or cl.sqrt(w) ^ 3
    end
    local results = { cl.generate(21, orbit) }
    assert.same({ "cfloat", "long", "cfloat" }, { results[1].type, results[2].type, results[3].type })
    for i = 1, 21 do
      near({ orbit(i) }, { results[1][i], results[2][i], results[3][i] }, 2e-6)
    end
  end)

  it("maps them, alone, with checks and compiled", function()
    local z, list = sample { 33 }
    local function fused(v, x)
      return cl.where(x > 9, v * x, I), v:abs()
    end
    local function checked(v)
      if v == C(9, 9) then
        error "out of range"
      end
      return v * I
    end
    local function both(x)
      local products, magnitudes = cl.map(fused, z, x)
      return products + cl.map(checked, z), magnitudes
    end
    local expected = map(list, function(v, i)
      return (i > 9 and v * i or I) + v * I
    end)
    local sizes = map(list, function(v)
      return v:abs()
    end)
    near({ expected, sizes }, { both(arrays.counting(33)) }, 2e-6)
    near({ expected, sizes }, { cl.compile(both)(arrays.counting(33)) }, 2e-6)
  end)

  it("computes in double for cdouble", function()
    arrays.need_type("double", pending)
    local z = cl.array({ C(0.1, 0.7) }, "cdouble")
    local function invert(i, a)
      return 1 / a[i]
    end
    near(1 / C(0.1, 0.7), cl.generate(1, invert, z), 1e-15)
  end)

  it("keeps them in plain tables, structs and local arrays", function()
    local Wave = cl.struct("Wave", { { "k", "int" }, { "z", "cfloat" } })
    local waves, list = cl.array({ { k = 2, z = I }, { k = 3, z = C(1, 1) } }, Wave), { C(1, 2), C(3, 4) }
    local function swap(i)
      local shared = cl.local_array(2, "cfloat")
      shared[i] = shared[i] + list[i] * waves[i].k
      cl.barrier()
      list[i] = waves[i].z * I
      waves[i].z = shared[3 - i]
    end
    cl.kernel(swap) { 2, group = 2 }
    near({ C(9, 12), C(2, 4) }, { waves[1].z, waves[2].z })
    assert.is_true(list[1] == C(-1) and list[2] == C(-1, 1))
  end)

  it("refuses what has no meaning", function()
    local z, x = cl.array { I }, cl.zeros(1)
    local function order(i)
      return z[i] < 1
    end
    local function narrow(i)
      x[i] = z[i]
    end
    local function change(i)
      z[i].re = 1
    end
    local function fail(i)
      error("at " .. tostring(z[i]))
    end
    refuses("lt is not defined for complex numbers", cl.generate, 1, order)
    refuses("attempt to store a complex number in 'x', which holds float", cl.kernel(narrow), 1)
    refuses("a complex number is a value", cl.kernel(change), 1)
    refuses("at 0", cl.kernel(fail), 1)
  end)
end)
