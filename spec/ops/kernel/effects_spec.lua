local cl = require "luacl"
local helpers = require "spec.support.helpers"

describe("math.random in a Lua kernel #kernels", function()
  local function draw()
    return math.random(), math.random(), math.random(6), math.random(-2 ^ 40, 2 ^ 40)
  end

  it("draws from a generator's stream, which advances at each call", function()
    local generator, twin = cl.random(7), cl.random(7)
    for _ = 1, 2 do
      local first, second = cl.generate({ 100, random = generator }, draw)
      assert.same(twin:uniform({ 2, 100 }):totable(), { first:totable(), second:totable() })
    end
    assert.equal(2, generator.draws)
  end)

  it("gives integers that cover their range", function()
    local _, _, dice, wide = cl.generate({ 6000, random = cl.random(1) }, draw)
    for face = 1, 6 do
      assert.near(1000, dice:eq(face):sum(), 120)
    end
    assert.is_true(
      wide:min() >= -2 ^ 40 and wide:min() < -2 ^ 39 and wide:max() > 2 ^ 39 and wide:max() <= 2 ^ 40
    )
  end)

  it("follows math.randomseed without a generator", function()
    math.randomseed(5)
    local first, second = cl.generate(4, draw):totable(), cl.generate(4, draw):totable()
    math.randomseed(5)
    assert.same(first, cl.generate(4, draw):totable())
    assert.not_same(first, second)
  end)
end)

describe("print in a Lua kernel", function()
  it("prints as Lua does, in the order of the work-items, up to a limit", function()
    local result = require("spec.support.shell").start_lua([[
      local cl = require "luacl"
      local load = loadstring or load
      load([=[local cl = ...
      local Point = { __tostring = function(p) return "(" .. p.x .. ")" end }
      cl.kernel(function(i)
        print("item", i, i / 2, i > 1, i > 1 and "far" or nil, setmetatable({ x = i }, Point))
        for j = 2, i do print(("%5.2f%% of %03d %s"):format(j / 3, j, "*/")) end
      end)(2)
      cl.kernel(function(i) print() end, { name = "noisy" })(10003)]=])(cl)]])()
    helpers.contains(
      result.output,
      "item\t1\t0.5\tfalse\tnil\t(1)\nitem\t2\t1.0\ttrue\tfar\t(2)\n 0.67% of 002 */\n\n",
      "\n(noisy printed 3 more lines, past the limit of 10000)\n"
    )
  end)
end)

describe("cl.map #kernels", function()
  local function elu(v)
    if v > 0 then
      return v
    end
    return math.exp(v) - 1
  end

  it("fuses with the expression around it", function()
    local x, total = cl.eval(cl.linspace(-1, 1, 9)), nil
    local report = cl.profile(function()
      total = cl.eval(cl.map(elu, x * 2) + 1)
    end)
    assert.equal(1, report.count)
    for i, value in ipairs(x:totable()) do
      assert.near(elu(value * 2) + 1, total[i], 1e-6)
    end
  end)

  it("broadcasts, passes other arguments whole, and gives an Array for each result", function()
    local rows, columns = cl.array({ { 1 }, { 2 } }, "int"), cl.array({ 1, 2, 3 }, "uchar")
    local products, larger = cl.map(function(a, options, b)
      return a * b + options.shift, a > b
    end, rows, { shift = 10 }, columns)
    assert.same({ { 11, 12, 13 }, { 12, 14, 16 } }, products:totable())
    assert.same({ { false, false, false }, { true, false, false } }, larger:totable())
    local looked_up = cl.map(function(a, b, list)
      return list[a + b]
    end, rows, columns, { 0, 20, 30, 40, 50 })
    assert.same({ { 20, 30, 40 }, { 30, 40, 50 } }, looked_up:totable())
  end)

  it("takes structs and vectors", function()
    local Point = cl.struct("MapPoint", { { "x", "int" }, { "weight", "float" } })
    local points = cl.array({ { x = 1, weight = 0.5 }, { x = 3, weight = 2 } }, Point)
    local found = cl.map(function(point, scale, pair)
      return point.x * point.weight * scale + pair[2]
    end, points, cl.array { { 1 }, { 10 } }, cl.array({ { 0, 100 } }, "int2"))
    assert.same({ { 100.5, 106 }, { 105, 160 } }, found:totable())
    helpers.fails(function()
      cl.map(function(point)
        point.x = 0
        return 0
      end, points)
    end, "it must only return values")
  end)

  it("keeps the captured values of the moment that it was called", function()
    local scale, x = 0.5, cl.array { 2, 4 }
    local function scaled(v)
      return v * scale
    end
    local first = cl.map(scaled, x)
    scale = 1.5
    assert.same({ { 3, 6 }, { 1, 2 } }, { cl.map(scaled, x):totable(), first:totable() })
  end)

  it("takes functions of the library, and the Arrays' functions on numbers", function()
    local x = cl.array { 0.25, -1.5, 4 }
    assert.same({ 0, -2, 4 }, cl.map(math.floor, x):totable())
    local found = cl.map(function(v)
      return cl.erf(v) + cl.clamp(v, 0, 1) + cl.where(cl.isnan(v), 0, cl.popcount(7)) + cl.sign(v)
    end, x)
    assert.is_true((found - (cl.erf(x) + cl.clamp(x, 0, 1) + 3 + cl.sign(x))):abs():max() < 1e-6)
  end)
end)
