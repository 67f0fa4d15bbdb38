local cl = require "luacl"
local helpers = require "spec.support.helpers"
local philox = require "spec.ops.philox"
local support = require "spec.support.arrays"

local fails, list = helpers.fails, helpers.list

local SEED, WORDS = 0x1234 * 2 ^ 32 + 0x9ABCDEF0, { 0x9ABCDEF0, 0x1234 }

--- From Random123's kat_vectors: the counter, the key and the result.
local KNOWN = {
  "00000000 00000000 00000000 00000000 00000000 00000000 6627e8d5 e169c58d bc57ac4c 9b00dbd8",
  "ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff 408f276d 41c83b0e a20bc7c6 6d5451fd",
  "243f6a88 85a308d3 13198a2e 03707344 a4093822 299f31d0 d16cfe09 94fdcceb 5001e420 24126ea1",
}

local ANSWER = [[
  kernel void answer(global const uint *in, global uint *out) {
    const ulong block = upsample(in[1], in[0]), stream = upsample(in[3], in[2]);
    const ulong seed = upsample(in[5], in[4]);
    uint one[4];
    uint4 four[4];
    philox(block, seed, stream, one);
    philox4((ulong4)block, seed, stream, four);
    for (int i = 0; i < 4; i++) out[i] = one[i], out[4 + i] = four[i].s3;
  }]]

local function flat(array)
  return array:host():totable()
end

local function uniforms(draw, count, type)
  return list(count, function(i)
    return philox.uniform(WORDS, draw, i - 1, type)
  end)
end

describe("random integers #kernels", function()
  it("keep their values in an expression that is long enough for wide vectors", function()
    local offsets = cl.random(1):integers(-2000, 2000, 1000)
    local expected = offsets:copy():totable()
    local found = ((cl.range(1, 1000, 1, "long") / 2):astype "long" * 0 + cl.random(1)
      :integers(-2000, 2000, 1000)):astype "int"
    assert.same(expected, found:totable())
  end)
end)

describe("cl.random #kernels", function()
  it("gives Philox's published answers", function()
    local blocks = require("luacl.codegen.philox").blocks
    local stream = require("luacl.engine.stream").default "spec"
    local answer =
      cl.kernel(blocks(1) .. "\n" .. blocks(4) .. "\n" .. ANSWER, { options = stream.target.options })
    for _, line in ipairs(KNOWN) do
      local words, out = {}, cl.empty({ 2, 4 }, "uint")
      for word in line:gmatch "%x+" do
        words[#words + 1] = tonumber(word, 16)
      end
      local expected = { helpers.unpack(words, 7) }
      assert.same(expected, philox.block(helpers.unpack(words, 1, 6)))
      answer(1, cl.array(words, "uint"), out)
      assert.same({ expected, expected }, out:totable())
    end
  end)

  for _, type in ipairs(support.choose({ "float", "double" }, { "float", "double", "half" })) do
    it("gives the documented uniforms as " .. type, function()
      support.need_type(type, pending)
      local random = cl.random(SEED)
      for draw, count in ipairs { 0, 1, 35, type == "float" and 257 or 2 } do
        support.holds(random:uniform(count, type), uniforms(draw - 1, count, type), type)
      end
    end)
  end

  it("fills several groups", function()
    local values = cl.random(SEED):uniform(5003):totable()
    for i = 5003, 1, -41 do
      assert.equal(philox.uniform(WORDS, 0, i - 1), values[i])
    end
  end)

  it("gives the same numbers in any layout", function()
    local expected = uniforms(0, 3 * 21)
    local function draw()
      return cl.random(SEED):uniform { 3, 21 }
    end
    local padded, turned = cl.zeros { 3, 23 }, cl.zeros { 21, 3 }
    padded[{ {}, { 2, 22 } }] = draw()
    turned:transpose():set(draw())
    assert.same(expected, flat(padded[{ {}, { 2, 22 } }]))
    for place, value in ipairs(flat(turned)) do
      assert.equal(expected[(place - 1) % 3 * 21 + math.floor((place - 1) / 3) + 1], value)
    end
    if support.WIDE then
      local columns = flat(cl.zeros({ 3, 20 }):set(cl.random(SEED):uniform { 3, 1 }))
      assert.same({ expected[1], expected[2], expected[3] }, { columns[1], columns[30], columns[60] })
      for column, value in ipairs(draw():max(1):totable()) do
        assert.equal(math.max(expected[column], expected[21 + column], expected[42 + column]), value)
      end
    end
  end)

  it("gives the documented integers", function()
    local ranges = { { 1, 6, "int" }, { 7, 7, "int" }, { -2 ^ 31, 2 ^ 31 - 1, "int" }, { -5, 2 ^ 32 - 5 } }
    ranges[5] = { -2 ^ 50, 3 * 2 ^ 50 + 12345 }
    ranges[6] = support.WIDE and { 0, 255, "uchar" } or nil
    local random = cl.random(SEED)
    for draw, range in ipairs(ranges) do
      local low, high, type = helpers.unpack(range)
      local expected = list(35, function(i)
        return low + philox.integer(WORDS, draw - 1, i - 1, high - low + 1)
      end)
      support.holds(random:integers(low, high, 35, type), expected, type or "long")
    end
  end)

  it("fuses into a scan of a wider type", function()
    local total = 0
    local expected = list(300, function(i)
      total = total + philox.integer(WORDS, 0, i - 1, 6)
      return total
    end)
    support.holds(cl.random(SEED):integers(0, 5, 300):cumsum(), expected)
  end)

  it("takes seeds and ends of 64 bits", function()
    local seed = { 0xFFFFFFFF, 0xFFFFFFFF }
    local all = cl.random("18446744073709551615"):integers("-9223372036854775808", "9223372036854775807", 1)
    local expected = { philox.word(seed, 0, 0), (philox.word(seed, 0, 1) + 2 ^ 31) % 2 ^ 32 }
    assert.same(expected, all:host():as("uint"):totable())
  end)

  it("gives normals by Box and Muller's transform", function()
    for _, type in ipairs { "float", support.WIDE and support.has_type "double" and "double" or nil } do
      local function fraction(i)
        return type == "float" and (philox.word(WORDS, 0, i) + 0.5) / 2 ^ 32
          or philox.word(WORDS, 0, 2 * i + 1) / 2 ^ 32 + philox.word(WORDS, 0, 2 * i) / 2 ^ 64
      end
      local rows = support.WIDE and cl.zeros({ 3, 22 }, type)[{ {}, { 1, 21 } }] or cl.zeros({ 3, 21 }, type)
      for place, value in ipairs(flat(rows:set(cl.random(SEED):normal({ 3, 21 }, type)))) do
        local even, wave = place - 1 - (place - 1) % 2, place % 2 == 1 and math.cos or math.sin
        local expected = math.sqrt(-2 * math.log(fraction(even))) * wave(2 * math.pi * fraction(even + 1))
        assert.near(expected, value, type == "float" and 1e-5 or 1e-12)
      end
    end
  end)
end)

describe("cl.random", function()
  it("goes on through a long Array", function()
    local long = cl.random(SEED):uniform(1000003)
    for _, i in ipairs { 1, 8192, 8193, 500001, 1000000, 1000003 } do
      assert.equal(philox.uniform(WORDS, 0, i - 1), long[i])
    end
  end)

  it("gives normals of mean 0 and variance 1", function()
    local sums = { 0, 0, 0, 0 }
    for _, x in ipairs(cl.random(3):normal(100000):totable()) do
      for power = 1, 4 do
        sums[power] = sums[power] + x ^ power / 100000
      end
    end
    for power, moment in ipairs { 0, 1, 0, 3 } do
      assert.near(moment, sums[power], 0.01 * power * power)
    end
  end)

  it("fuses into a reduction, and compiles once for all seeds and draws", function()
    cl.random(1):uniform(1000003):sum()
    local builds, random = support.builds(), cl.random(2)
    helpers.collect()
    require("luacl.core").internal.reset_peak()
    local before = cl.memory().peak
    for _ = 1, 3 do
      assert.near(0.5, random:uniform(1000003):sum() / 1000003, 0.002)
    end
    assert.equal(builds, support.builds())
    assert.is_true(cl.memory().peak - before < 1000003)
  end)

  it("prints its seed and its count of draws", function()
    local random = cl.random(42)
    assert.equal("Random (Philox4x32-10, seed 42, 0 draws)", tostring(random))
    random:normal(3)
    assert.equal("Random (Philox4x32-10, seed 42, 1 draw)", tostring(random))
    assert.same({ seed = 42, draws = 1 }, random:info())
  end)

  it("can be released, and its draws keep working", function()
    local random = cl.random(7)
    local drawn = random:uniform(4)
    random:release()
    getmetatable(random).__close(random)
    assert.equal("Random (released)", tostring(random))
    fails(function()
      random:uniform(4)
    end, "random:uniform: the Random has been released")
    fails(function()
      local _ = random.seed
    end, "the Random has been released")
    assert.same(cl.random(7):uniform(4):totable(), drawn:totable())
  end)

  it("picks a seed that can be used again", function()
    local random = cl.random()
    assert.not_equal(random.seed, cl.random().seed)
    assert.same(random:uniform(4):totable(), cl.random(random.seed):uniform(4):totable())
  end)

  it("refuses bad arguments, and counts no draw for them", function()
    local random = cl.random(1)
    for _, case in ipairs {
      { "cl.random: seed", cl.random, 1.5 },
      { "cl.random: seed", cl.random, -1 },
      { "cl.random: seed", cl.random, "many" },
      { "cl.random: seed: expected a whole number", cl.random, {} },
      { "call it with a colon", random.uniform, 3 },
      { "random:uniform: shape", random.uniform, random, -1 },
      { "expected a float type, got int", random.normal, random, 3, "int" },
      { "expected an integer type, got float", random.integers, random, 1, 6, 3, "float" },
      { "low (2) is above high (1)", random.integers, random, 2, 1, 3 },
      { "is above high", random.integers, random, "-9223372036854775807", "-9223372036854775808", 3 },
      { "random:integers: high", random.integers, random, 0, 256, 3, "uchar" },
      { "random:integers: low", random.integers, random, 0.5, 2, 3 },
    } do
      fails(function()
        case[2](helpers.unpack(case, 3))
      end, case[1])
    end
    fails(function()
      random:unifrom(1)
    end, "uniform")
    fails(function()
      random.seed = 2
    end, "read-only")
    assert.equal(0, random.draws)
  end)
end)
