local CostModel = require "luacl.multi.cost_model"

--- A model of a device that takes exactly `fixed + rate * units`.
local function fitted(fixed, rate)
  local model
  for _, units in ipairs { 100, 800, 6400, 5000, 7000 } do
    model = CostModel.add(model, units, fixed + rate * units)
  end
  return model
end

describe("a device's model #anylua", function()
  it("finds the fixed cost and the rate", function()
    local fixed, rate = CostModel.coefficients(fitted(0.002, 1e-6))
    assert.near(0.002, fixed, 1e-9)
    assert.near(1e-6, rate, 1e-12)
    assert.near(1.002, CostModel.predict(fitted(0.002, 1e-6), 1e6), 1e-6)
  end)

  it("doubts one slow sample, and believes two", function()
    local once = CostModel.add(fitted(0, 1e-6), 6000, 0.6)
    assert.is_true(CostModel.predict(once, 6000) < 0.009)
    assert.near(0.6, CostModel.predict(CostModel.add(once, 6000, 0.6), 6000), 1e-6)
  end)

  it("believes a fast sample at once", function()
    assert.near(6e-5, CostModel.predict(CostModel.add(fitted(0, 1e-6), 6000, 6e-5), 6000), 1e-9)
  end)

  it("takes bounds only where they are news", function()
    local model = fitted(0, 1e-6)
    assert.equal(model, CostModel.add_upper_bound(model, 6000, 0.5))
    assert.is_nil(CostModel.add_upper_bound(nil, 6000, 0.5))
    assert.equal(model, CostModel.add_lower_bound(model, 6000, 0.001))
    assert.is_true(CostModel.predict(CostModel.add_upper_bound(model, 6000, 0.004), 6000) < 0.0059)
    assert.is_true(CostModel.predict(CostModel.add_lower_bound(model, 6000, 0.009), 6000) > 0.0061)
  end)

  it("stays valid and rising, whatever the samples", function()
    local model, seed = nil, 1
    for _ = 1, 2000 do
      seed = seed * 16807 % 2147483647
      model = CostModel.add(model, 2 ^ (seed % 31) - 1, seed % 7 * 10 ^ -(seed % 9))
      local fixed, rate = CostModel.coefficients(assert(CostModel.valid(model)))
      assert(fixed >= 0 and rate > 0 and rate < math.huge)
    end
    assert.is_nil(CostModel.valid { 1, 2, 3 })
    assert.is_nil(CostModel.valid { 1, 1, 0, 1, 1, 0 })
  end)

  it("splits work so that the devices end together", function()
    local seconds, shares = CostModel.split({ fitted(0, 1e-6), fitted(0, 3e-6) }, 4000)
    assert.near(0.003, seconds, 1e-9)
    assert.near(3000, shares[1], 1e-3)
    assert.near(1000, shares[2], 1e-3)
  end)

  it("gives nothing to a device that could not start in time", function()
    local near, far = fitted(1e-5, 1e-6), fitted(0.01, 1e-6)
    assert.equal(0, select(2, CostModel.split({ far, near }, 1000))[1])
    assert.equal(0, select(2, CostModel.split({ near, near }, 1000, { 0, 1 }))[2])
  end)
end)
