local CostModel = require "luacl.multi.cost_model"
local partition = require "luacl.multi.team.partition"

local COUNT = 2 ^ 20

local function worker(fixed, rate)
  local model = rate
    and CostModel.add(CostModel.add(nil, 256, fixed + 256 * rate), COUNT / 2, fixed + COUNT / 2 * rate)
  return { model = model, grain = 256, device = { compute_units = 4 } }
end

--- Makes calls that take `alone` or `together` seconds, and counts the latter.
local function calls_together(workers, calls, alone, together)
  local stats, found = partition.stats(), 0
  for _ = 1, calls do
    local strategy = partition.choose(workers, COUNT, stats)
    found = found + (strategy.solo and 0 or 1)
    stats = partition.update_stats(stats, strategy, strategy.solo and alone or together, true)
  end
  return found
end

local function next_units(workers, job)
  local run = { workers = workers, strategy = {}, job = job or { count = COUNT }, left = COUNT, started = 0 }
  return partition.next_units(run, workers[1], 0)
end

describe("a team's partition #anylua", function()
  it("keeps a small job on the device with the least fixed cost", function()
    local near, far = worker(1e-5, 1e-9), worker(1e-3, 1e-11)
    assert.equal(near, partition.choose({ far, near }, 1000, partition.stats()).solo)
  end)

  it("never runs a long job alone where sharing clearly pays", function()
    assert.equal(500, calls_together({ worker(0, 1e-6), worker(0, 1e-6) }, 500, 1, 0.5))
  end)

  it("tries a device that cannot help again, but rarely", function()
    local tries = calls_together({ worker(0, 1e-8), worker(0, 1e-5) }, 500, 0.01, 0.011)
    assert.is_true(tries >= 3 and tries <= 10)
  end)

  it("believes the clock over the models", function()
    local workers = { worker(0, 1e-8), worker(0, 4e-8) }
    assert.is_true(calls_together(workers, 500, 0.010, 0.012) <= 12)
    assert.is_true(calls_together(workers, 500, 0.010, 0.009) >= 488)
  end)

  it("soon gets over one slow call alone", function()
    local workers, stats, ways = { worker(0, 1e-8), worker(0, 4e-8) }, partition.stats(), ""
    for call = 1, 8 do
      local strategy = partition.choose(workers, COUNT, stats)
      ways = ways .. (strategy.solo and "a" or "t")
      stats =
        partition.update_stats(stats, strategy, call == 2 and 0.02 or strategy.solo and 0.01 or 0.015, true)
    end
    assert.equal("taaaaaaa", ways)
  end)

  it("does not take a CPU's time to wake for its rate, and leaves it work to be measured on", function()
    local gpu = worker(2e-3, 8e-8)
    local cpu = { model = CostModel.add(nil, 256, 3e-3), grain = 256, device = { on_cpu = true } }
    local strategy = partition.choose({ gpu, cpu }, COUNT, partition.stats())
    assert.is_true(strategy.exploring)
    local run =
      { workers = { gpu, cpu }, strategy = strategy, job = { count = COUNT }, left = COUNT, started = 0 }
    assert.is_true(partition.next_units(run, gpu, 0) <= COUNT / 2)
  end)

  it("starts an unknown device on a small chunk", function()
    local workers = { worker(), worker(0, 1e-8) }
    assert.is_true(partition.choose(workers, COUNT, partition.stats()).exploring)
    assert.equal(1024, next_units(workers))
  end)

  it("hands out a part of a share, and nothing to a device that would end last", function()
    assert.near(COUNT / 4, next_units { worker(0, 1e-6), worker(0, 3e-6) }, 1)
    assert.equal(0, next_units { worker(1, 1e-6), worker(0, 1e-8) })
    assert.near(1e5, next_units({ worker(0, 1e-6) }, { count = COUNT, progress = print }), 1)
  end)

  it("redoes a chunk that is late, or on a much slower device", function()
    local idle, task = worker(0, 1e-6), { units = 1e5 }
    assert.is_false(partition.should_speculate({ task = task, started = 0, expected = 0.1 }, idle, 0.11))
    assert.is_true(partition.should_speculate({ task = task, started = 0, expected = 0.1 }, idle, 0.3))
    assert.is_true(partition.should_speculate({ task = task, started = 0, expected = 5 }, idle, 0.1))
  end)
end)
