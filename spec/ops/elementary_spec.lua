-- The functions of floats that luacl computes itself on a CPU, against Lua's doubles.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local operations = require "spec.ops.elementwise_cases"

local list, INFINITY, NAN = helpers.list, math.huge, 0 / 0
local ZERO = tonumber "0.0"
local IS_CPU = cl.device().type == "cpu"
--- In units of the last place. Elsewhere the driver computes them, within OpenCL's bound.
local MOST_ERROR = IS_CPU and 2 or 16
local EDGES =
  { ZERO, -ZERO, 1, -1, 0.5, -0.5, 2, -2, 3, -3, 2.5, 2 ^ 24 - 1, 2 ^ 30, INFINITY, -INFINITY, NAN }

local function log2(x)
  return math.log(x) / math.log(2)
end

local REFERENCES = {
  log2 = log2,
  erf = function(x)
    return math.abs(x) > 5 and (x > 0 and 1 or -1) or x == 0 and x or operations.erf.fn(x)
  end,
  tanh = function(x)
    local e = math.exp(-2 * math.abs(x))
    return math.abs(x) < 1e-4 and x or (x < 0 and -1 or 1) * (1 - e) / (1 + e)
  end,
}

local function check(expected, found, label)
  if expected ~= expected then
    return assert.message(label).is_true(found ~= found)
  elseif math.abs(expected) >= 2 ^ 128 then
    return assert.message(label).equal(expected * INFINITY, found)
  end
  local unit = 2 ^ math.max(math.floor(log2(math.abs(expected))) - 23, -149)
  assert.message(label).near(expected, found, MOST_ERROR * unit)
  assert.message(label).equal(1 / expected < 0, 1 / found < 0)
end

--- The edges, some subnormal numbers, every magnitude, and many values near the ends of the polynomials.
local function samples()
  local values = { helpers.unpack(EDGES) }
  for i = 1, 277 do
    values[#values + 1] = 2 ^ (i - 150) * (1 + math.sin(i) ^ 2 * 0.99)
    values[#values + 1] = (i - 100) / 41
  end
  return cl.array(values, "float")
end

describe("an elementary function of floats #kernels", function()
  for _, name in ipairs(helpers.keys(REFERENCES)) do
    it("is accurate at every magnitude: " .. name, function()
      local x = samples()
      local results = cl[name](x):totable()
      for i, value in ipairs(x:totable()) do
        check(REFERENCES[name](value), results[i], ("%s(%s) = %s"):format(name, value, results[i]))
      end
    end)
  end

  it("has the powers that C has, for each pair of edges and for others", function()
    local bases, exponents = {}, {}
    for i = 0, #EDGES * #EDGES + 200 do
      local base = EDGES[math.floor(i / #EDGES) + 1]
      bases[#bases + 1] = base or 10 ^ (3 * math.sin(i))
      exponents[#bases] = base and EDGES[i % #EDGES + 1] or 12 * math.cos(i * i)
    end
    local a, b = cl.array(bases, "float"), cl.array(exponents, "float")
    local results = (a ^ b):totable()
    bases, exponents = a:totable(), b:totable()
    for i, result in ipairs(results) do
      check(bases[i] ^ exponents[i], result, ("%s ^ %s = %s"):format(bases[i], exponents[i], result))
    end
  end)

  it("is exact on a CPU where a float can hold the result", function()
    if not IS_CPU then
      return pending "needs a CPU"
    end
    local exponents = list(277, function(i)
      return i - 150
    end)
    local powers = (2 ^ cl.array(exponents, "float")):eval()
    assert.same(exponents, powers:log2():totable())
    assert.same({ 243, -343, 1e10, 3 }, (cl.array { 3.0, -7, 10, 9 } ^ cl.array { 5, 3, 10, 0.5 }):totable())
  end)
end)
