-- What shares a kernel, on sizes that fit no vector.
local Module = require "luacl.codegen.fused"
local Stream = require "luacl.engine.stream"
local arrays = require "spec.support.arrays"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.compiler.support"

local KEEP, kernels, list, near, wavy =
  support.KEEP, support.kernels, helpers.list, support.near, support.wavy

local function sum(count, term)
  local total = 0
  for i = 1, count do
    total = total + term(i)
  end
  return total
end

local function matrix(rows, columns, element)
  return list(rows, function(i)
    return list(columns, function(j)
      return element(i, j)
    end)
  end)
end

local function softmax(x)
  local e = (x - x:max(-1, KEEP)):exp()
  return e / e:sum(-1, KEEP)
end

local function plain_softmax(row)
  local total = sum(#row, function(j)
    return math.exp(row[j])
  end)
  return list(#row, function(j)
    return math.exp(row[j]) / total
  end)
end

local function plain_product(a, b)
  return matrix(#a, #b[1], function(i, j)
    return sum(#b, function(k)
      return a[i][k] * b[k][j]
    end)
  end)
end

--- Asserts a function's count of kernels, and that its first result is what `expect` makes of the arguments'
--- lists.
local function check(count, fn, arguments, expect)
  local f, lists = cl.compile(fn), {}
  for i, argument in ipairs(arguments) do
    lists[i] = argument:totable()
  end
  near(expect(helpers.unpack(lists)), f(helpers.unpack(arguments)):totable(), 1e-4)
  assert.message(f:explain(helpers.unpack(arguments))).equal(count, kernels(f, helpers.unpack(arguments)))
end

--- Makes small products take the template, as large ones do.
local function use_templates()
  local target = Stream.default("spec").target
  local small_product, compute_units = target.small_product, target.compute_units
  target.small_product, target.compute_units = 0, 1
  finally(function()
    target.small_product, target.compute_units = small_product, compute_units
  end)
end

describe("fusion #kernels", function()
  it("makes softmax one kernel", function()
    for _, shape in ipairs(arrays.choose({ { 9, 67 } }, { { 9, 67 }, { 70, 3 }, { 2, 1100 }, { 1, 64 } })) do
      check(1, softmax, { wavy(shape) }, function(x)
        return list(#x, function(i)
          return plain_softmax(x[i])
        end)
      end)
    end
  end)

  it("makes layer norm one kernel", function()
    local function normalize(x, g)
      return (x - x:mean(2, KEEP)) / (x:var(2, KEEP) + 1e-5):sqrt() * g
    end
    check(1, normalize, { wavy { 6, 77 }, wavy({ 77 }, 1) }, function(x, g)
      return matrix(6, 77, function(i, j)
        local mean = sum(77, function(k)
          return x[i][k] / 77
        end)
        return (x[i][j] - mean)
          * g[j]
          / math.sqrt(1e-5 + sum(77, function(k)
            return (x[i][k] - mean) ^ 2 / 77
          end))
      end)
    end)
  end)

  it("sums over neighbouring axes in one loop, whatever is broadcast along both", function()
    local function by_channel(x, gain)
      return ((x * gain):maximum(0) + gain):sum { 2, 3 }
    end
    -- Rows that were summed first would be stored, at this size.
    local large = cl.compile(by_channel):explain(cl.empty { 2000, 9, 11 }, cl.empty { 2000, 1, 1 })
    helpers.contains(large, "1 kernel, with 0 bytes")
    check(1, by_channel, { wavy { 3, 9, 11 }, wavy({ 3, 1, 1 }, 1) }, function(x, gain)
      return list(3, function(i)
        return sum(99, function(k)
          local own = gain[i][1][1]
          return math.max(x[i][math.ceil(k / 11)][(k - 1) % 11 + 1] * own, 0) + own
        end)
      end)
    end)
  end)

  it("makes a stencil of rolled Arrays one kernel", function()
    local function around(u)
      return u:roll(1, 1) + u:roll(-2, 2) * u:roll({ 8, 1 }, { 1, 2 })
    end
    check(1, around, { wavy { 7, 19 } }, function(u)
      return matrix(7, 19, function(i, j)
        local above = u[(i - 2) % 7 + 1]
        return above[j] + u[i][(j + 1) % 19 + 1] * above[(j - 2) % 19 + 1]
      end)
    end)
  end)

  it("makes one kernel of Arrays that are stacked along a last axis", function()
    local function shuffled(points)
      local x, y, z = points[{ {}, 1 }], points[{ {}, 2 }], points[{ {}, 3 }]
      return cl.stack({ y * z, x:flip(), x + y }, 2)
    end
    check(1, shuffled, { wavy { 53, 3 } }, function(points)
      return list(53, function(i)
        local x, y, z = helpers.unpack(points[i])
        return { y * z, points[54 - i][1], x + y }
      end)
    end)
  end)

  it("does each element once where it overwrites rows that end within a vector", function()
    check(1, function(a, b)
      a[{ {}, { 1, 27 } }] = a[{ {}, { 1, 27 } }] + b
      return a
    end, { wavy { 5, 29 }, wavy({ 27 }, 1) }, function(a, b)
      return matrix(5, 29, function(i, j)
        return a[i][j] + (b[j] or 0)
      end)
    end)
  end)

  it("stores nothing between a reduction and the one that it feeds", function()
    local function nearest(x, c)
      local d = x:reshape(37, 1, 5) - c:reshape(1, 11, 5)
      return (d * d):sum(3):argmin(2)
    end
    check(1, nearest, { wavy { 37, 5 }, wavy({ 11, 5 }, 1) }, function(x, c)
      return list(37, function(i)
        local best, least = 0, math.huge
        for j = 1, 11 do
          local distance = sum(5, function(k)
            return (x[i][k] - c[j][k]) ^ 2
          end)
          best, least = distance < least and j or best, math.min(distance, least)
        end
        return best
      end)
    end)
  end)

  it("takes views, gathers and several results into one kernel", function()
    local function both(x, at)
      local shared = x[at]:exp()
      return shared[{ {}, { 2, -1 } }] - shared[{ {}, { 1, -2 } }], x[{ { 1, 3 }, { 1, -2 } }] * 2
    end
    check(1, both, { wavy { 6, 9 }, cl.array({ 6, 1, 6 }, "int") }, function(x, at)
      return matrix(3, 8, function(i, j)
        return math.exp(x[at[i]][j + 1]) - math.exp(x[at[i]][j])
      end)
    end)
  end)

  it("sweeps a stencil in place with one kernel", function()
    local function sweep(a)
      local mid = { 2, -2 }
      a[{ mid, mid }] = a[{ { 1, -3 }, mid }] + a[{ mid, { 3, -1 } }]
      return a
    end
    check(1, sweep, { wavy { 13, 19 } }, function(a)
      return matrix(13, 19, function(i, j)
        return (i % 12 == 1 or j % 18 == 1) and a[i][j] or a[i - 1][j] + a[i][j + 1]
      end)
    end)
  end)

  it("does the work before and after a product in its kernel", function()
    use_templates()
    local function layer(x, w, b)
      return ((x * 2):matmul(w:transpose()) + b):maximum(0)
    end
    check(1, layer, { wavy { 21, 18 }, wavy({ 35, 18 }, 1), wavy({ 35 }, 2) }, function(x, w, b)
      return matrix(21, 35, function(i, j)
        return math.max(0, b[j] + sum(18, function(k)
          return 2 * x[i][k] * w[j][k]
        end))
      end)
    end)
  end)

  it("stores no scores for attention, with a mask or without a softmax", function()
    use_templates()
    local variants = {
      { softmax, plain_softmax },
      {
        function(s)
          return softmax(cl.where(cl.range(1, 53):le(50), s * 0.5, -math.huge))
        end,
        function(row)
          return plain_softmax(list(53, function(j)
            return j <= 50 and row[j] * 0.5 or -math.huge
          end))
        end,
      },
      {
        cl.abs,
        function(row)
          return list(53, function(j)
            return math.abs(row[j])
          end)
        end,
      },
    }
    for number = 1, arrays.choose(1, #variants) do
      local weigh, plain_weigh = variants[number][1], variants[number][2]
      local f = cl.compile(function(q, k, v)
        return weigh(q:matmul(k)):matmul(v)
      end)
      local q, k, v = wavy { 19, 10 }, wavy({ 10, 53 }, 1), wavy({ 53, 13 }, 2)
      local scores = plain_product(q:totable(), k:totable())
      local weights = list(19, function(i)
        return plain_weigh(scores[i])
      end)
      near(plain_product(weights, v:totable()), f(q, k, v):totable(), 1e-4)
      assert.same(
        { true, false },
        { f:explain(q, k, v):find "attention" ~= nil, f:explain(q, k, v):find "matmul" ~= nil }
      )
    end
  end)

  it("stores no scores for attention in half either", function()
    use_templates()
    local function attend(q, k, v)
      return softmax(q:matmul(k) * 0.5):astype(v.type):matmul(v)
    end
    local compiled = cl.compile(attend)
    local q, k, v = wavy({ 19, 10 }, 0, "half"), wavy({ 10, 53 }, 1, "half"), wavy({ 53, 13 }, 2, "half")
    local found = compiled(q, k, v)
    assert.equal("half", found.type)
    near(attend(q:astype "float", k:astype "float", v:astype "float"):totable(), found:totable(), 2 ^ -9)
    assert.falsy(compiled:explain(q, k, v):find "matmul")
  end)

  it("stores no scores for attention that is written with cl.softmax and cl.einsum", function()
    use_templates()
    local function attend(q, k, v)
      return cl.einsum("hqk,hkd->hqd", cl.einsum("hqd,hkd->hqk", q, k):softmax(), v)
    end
    for _, name in ipairs(arrays.choose({ "half" }, { "half", "float" })) do
      local q, k, v = wavy({ 2, 19, 10 }, 0, name), wavy({ 2, 53, 10 }, 1, name), wavy({ 2, 53, 13 }, 2, name)
      local compiled = cl.compile(attend)
      near(attend(q, k, v):totable(), compiled(q, k, v):totable(), name == "half" and 2 ^ -8 or 1e-4)
      local explained = compiled:explain(q, k, v)
      assert.same({ true, false }, { explained:find "attention" ~= nil, explained:find "matmul" ~= nil })
    end
  end)

  it("divides weights that may be huge before it multiplies them", function()
    use_templates()
    local attend = cl.compile(function(q, k, v)
      local weights = q:matmul(k):exp()
      return (weights / weights:sum(2, KEEP)):matmul(v)
    end)
    near(
      100,
      attend(cl.ones { 16, 32 }, cl.full({ 32, 128 }, 2.5), cl.full({ 128, 16 }, 100))[{ 1, 1 }],
      1e-4
    )
  end)

  it("rounds to half in vectors of several widths", function()
    local wide, narrow = cl.compile(function(a, b)
      return a * 3 + 1, b * 3 + 1
    end)(cl.full(64, 683, "half"), cl.full(2, 683, "half"))
    assert.same({ 2048, 2048 }, { wide[64], narrow[2] })
  end)

  it("reduces a long axis in chunks, and finds the first of equal extremes", function()
    local count = arrays.SIMULATED and 70001 or 600011
    local x = cl.array(list(count, function(i)
      return i % 50000 == 0 and 9 or i % 3
    end))
    local total, at = cl.compile(function(a)
      return a:sum(), a:argmax()
    end)(x)
    assert.equal(50000, at)
    assert.equal(
      sum(count, function(i)
        return i % 50000 == 0 and 9 or i % 3
      end),
      total
    )
  end)

  it("lets writes compute their parts of a product, through the steps between", function()
    local function attend(x, w, bias, cache)
      local parts = (x:matmul(w) + bias):reshape(2, 8)
      cache[3] = parts[2]
      return softmax(cache:matmul(parts[1]))
    end
    local count =
      support.agrees(attend, wavy { 70 }, wavy({ 70, 16 }, 1), wavy({ 16 }, 2), wavy({ 70, 8 }, 3))
    assert.equal(2, count)
  end)

  it("stores a short sum that a reduction within a loop would unroll again and again", function()
    local function attend(parts, keys)
      return softmax(parts:sum(1):matmul(keys))
    end
    assert.equal(2, support.agrees(attend, wavy { 24, 32 }, wavy({ 32, 70 }, 1)))
  end)

  it("takes a long chain of tiny products", function()
    local function chain(x, w)
      for _ = 1, 14 do
        x = x:matmul(w)
      end
      return x:sum(2)
    end
    -- There are 4^14 paths through the kernel's terms.
    assert.equal(1, support.agrees(chain, wavy { 70, 4 }, wavy({ 4, 4 }, 1)))
  end)

  it("gives the turns of a loop over rows the same few kernels", function()
    local describe, distinct = Module.describe, nil
    finally(function()
      Module.describe = describe
    end)
    function Module:describe()
      distinct = #self.kernels
      return describe(self)
    end
    local function march(u, rate)
      for i = 2, #u do
        u[i] = u[i - 1] * rate + u[i]
      end
    end
    -- Long rows keep their alignment, which for these has four cases.
    for width, most in pairs { [7] = 3, [260] = 6 } do
      assert.equal(39, support.agrees(march, wavy { 40, width }, wavy({ width }, 1)))
      assert.is_true(distinct <= most, distinct)
    end
  end)

  it("lets temporaries share memory", function()
    local f = cl.compile(function(x)
      for _ = 1, 12 do
        x = x:cumsum(1) * 0.5
      end
      return x
    end)
    local bytes = tonumber(f:explain(wavy { 64 }):match "(%d+) bytes")
    assert.is_true(bytes <= 3 * 64 * 4, bytes)
  end)

  it("gives the same bits at each call", function()
    local f, x = cl.compile(softmax), wavy { 9, 67 }
    assert.same(f(x):totable(), f(x):totable())
  end)
end)
