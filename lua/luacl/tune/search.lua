--- Finds the fastest of some groups within a time limit. Pure, but for the functions that it is given.

--- Noise only ever adds time, so each group counts by its best run. Its first may include a compilation.
local FIRST_RUNS, MAX_RUNS = 2, 12
--- After this many runs, a group is dropped if it takes this many times as long as the best.
local PRUNE_AFTER, PRUNE_RATIO = 4, 1.5
--- The share of the time in which new groups may be started.
local EXPLORE_FRACTION = 0.75
--- The untuned launch is usually one of the groups in disguise, so it wins only by a clear margin.
local UNTUNED_MARGIN = 1.1

---@class luacl.Timing
---@field group? integer|integer[] nil for a launch that names none
---@field time number the seconds of its best run
---@field runs integer

---@param entries { group?: integer|integer[] }[]
---@param seconds number
---@param time fun(group?: integer|integer[]): number
---@param clock fun(): number
---@return integer|integer[]|nil group
---@return luacl.Timing[] timings the fastest first
return function(entries, seconds, time, clock)
  local start, timings, order, best = clock(), {}, {}, math.huge
  local function run(timing)
    timing.time, timing.runs = math.min(timing.time, time(timing.group)), timing.runs + 1
    best = math.min(best, timing.time)
  end
  for i, entry in ipairs(entries) do
    -- However short the time, two are compared.
    if i > 2 and clock() - start > seconds * EXPLORE_FRACTION then
      break
    end
    local timing = { group = entry.group, time = math.huge, runs = 0 }
    timings[i], order[timing] = timing, i
    for _ = 1, FIRST_RUNS do
      run(timing)
    end
  end
  -- In turns, so that a slow spell of the machine falls on all alike.
  for _ = FIRST_RUNS + 1, #timings > 1 and MAX_RUNS or 0 do
    for _, timing in ipairs(timings) do
      if clock() - start < seconds and (timing.runs < PRUNE_AFTER or timing.time <= best * PRUNE_RATIO) then
        run(timing)
      end
    end
  end
  table.sort(timings, function(a, b)
    return a.time < b.time or a.time == b.time and order[a] < order[b]
  end)
  local first, second = timings[1], timings[2]
  local close = not first.group and second and second.time <= first.time * UNTUNED_MARGIN
  return (close and second or first).group, timings
end
