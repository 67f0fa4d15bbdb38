local search = require "luacl.tune.search"

describe("the tuner's search #anylua", function()
  --- Times the untuned launch and the groups 1 to `count`, on a clock that only `cost(group, run)` moves.
  local function run(count, seconds, cost)
    local now, runs, entries = 0, {}, { {} }
    for group = 1, count do
      entries[group + 1] = { group = group }
    end
    local group, timings = search(entries, seconds, function(group)
      runs[group or 0] = (runs[group or 0] or 0) + 1
      local time = cost(group, runs[group or 0])
      now = now + time
      return time
    end, function()
      return now
    end)
    return group, #timings, now
  end

  it("sees through compilation and noise", function()
    assert.equal(3, (run(5, 100, function(group, number)
      return (group == 3 and 0.001 or 0.002)
        + (number == 1 and 0.5 or 0)
        + (group == 3 and number % 3 > 0 and 0.1 or 0)
    end)))
  end)

  it("keeps to its time, but always compares two", function()
    local function cost()
      return 0.125
    end
    assert.same({ 1, 7, 2 }, { run(24, 2, cost) })
    assert.same({ 1, 2, 0.5 }, { run(24, 0, cost) })
  end)

  it("prefers the untuned launch only by a clear margin", function()
    for time, winner in pairs { [0.95] = 1, [0.8] = false } do
      assert.equal(winner, run(2, 1000, function(group)
        return group or time
      end) or false)
    end
  end)
end)
