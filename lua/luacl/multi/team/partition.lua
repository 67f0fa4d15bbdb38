--- A team's decisions: who works, and how much each takes next. Nothing here touches a device.

local CostModel = require "luacl.multi.cost_model"

local partition = {}

--- Devices work together only if their models promise this gain.
local MIN_GAIN = 1.03
--- Devices slow each other in ways that their models miss, so a gain below this is put to the test.
local CERTAIN_GAIN = 1.5
--- A chunk lasts this many times a device's fixed cost, if its share allows.
local AMORTIZATION = 40
local MIN_CHUNK_SECONDS = 1e-3
--- How often a call with `progress` aims to report, in seconds.
local PROGRESS_EVERY = 0.1
--- A job shorter than this does not count on a device that is still busy with an earlier one.
local SHORT_JOB = 0.2
local MAX_TRIAL_INTERVAL = 128

--- What is known of whole calls: their seconds alone and together (0 if unknown), the calls and seconds
--- since the other mode was last tried, and how many calls to leave between such trials.
---@alias luacl.team.CallStats number[]

local ALONE, TOGETHER, CALLS, SPENT, TRIAL_INTERVAL = 1, 2, 3, 4, 5

---@param numbers number[]?
---@return luacl.team.CallStats
function partition.stats(numbers)
  local usable = numbers and #numbers == TRIAL_INTERVAL and numbers[TRIAL_INTERVAL] <= MAX_TRIAL_INTERVAL
  return usable and numbers or { 0, 0, 0, 0, 16 }
end

--- The units that chunks are a multiple of, so that devices get good groups.
---@param count integer
---@return integer
function partition.grain(count)
  return count >= 65536 and 256 or count >= 4096 and 32 or 1
end

--- The worker that would be quickest alone, and its seconds.
---@param workers luacl.team.Worker[]
---@param count integer
---@return luacl.team.Worker?, number
local function fastest(workers, count)
  local best, least = nil, math.huge
  for _, worker in ipairs(workers) do
    local seconds = worker.model and CostModel.predict(worker.model, count) or math.huge
    if seconds < least then
      best, least = worker, seconds
    end
  end
  return best, least
end

--- Whether a worker's model can be relied on for a job that the best device does in `solo` seconds.
---@param worker luacl.team.Worker
---@param count integer
---@param solo number
---@return boolean
local function is_measured(worker, count, solo)
  local model = worker.model
  if not model then
    return false
  end
  local samples, units = CostModel.sample_stats(model)
  local seconds = CostModel.predict(model, units)
  -- Waking a CPU's threads can take milliseconds, so only a sample much longer than that shows its rate.
  local has_rate = CostModel.has_slope(model) and units >= count / 64
    or worker.device.on_cpu and seconds > 2e-2
  return has_rate or samples >= 4 or units >= count / 4 or seconds > solo / 2
end

--- Whether a worker's model can be relied on in this call.
---@param run luacl.team.Run
---@param worker luacl.team.Worker
---@return boolean
function partition.is_known(run, worker)
  return is_measured(worker, run.job.count, select(2, fastest(run.workers, run.job.count)))
end

---@class luacl.team.Strategy
---@field solo luacl.team.Worker? the one that works alone
---@field exploring boolean? some device has yet to be measured
---@field trial boolean? the mode that has seemed worse gets another chance

---@param workers luacl.team.Worker[]
---@param count integer
---@param stats luacl.team.CallStats
---@return luacl.team.Strategy
function partition.choose(workers, count, stats)
  if not workers[2] then
    return { solo = workers[1] }
  end
  local best, solo = fastest(workers, count)
  local models, trial_cost, busy = {}, 0, false
  for _, worker in ipairs(workers) do
    if worker.chunk and best and not best.chunk and solo < SHORT_JOB then
      busy = true
    elseif not is_measured(worker, count, solo) then
      return { exploring = true }
    else
      models[#models + 1] = worker.model
      trial_cost = math.max(trial_cost, CostModel.predict(worker.model, worker.grain))
    end
  end
  if busy and not models[2] then
    return { solo = best }
  end
  local gain = solo / CostModel.split(models, count)
  local together = gain >= MIN_GAIN
  if together and stats[TOGETHER] > 0 then
    if stats[ALONE] > 0 then
      together = stats[ALONE] > MIN_GAIN * stats[TOGETHER]
      gain = math.min(gain, stats[ALONE] / stats[TOGETHER])
    else
      together = gain >= CERTAIN_GAIN and solo > 0.1
    end
  end
  -- One slow call alone must not commit a new team to sharing, so its first checks come early.
  local is_new = together and stats[TOGETHER] > 0 and stats[TRIAL_INTERVAL] < MAX_TRIAL_INTERVAL
  local interval = stats[TRIAL_INTERVAL] / (is_new and 8 or 1)
  local trial = gain < CERTAIN_GAIN and stats[CALLS] >= interval and stats[SPENT] >= 50 * trial_cost
  return { solo = together == trial and best or nil, trial = trial }
end

--- The statistics after a call. Its `seconds` count only if it was `typical`: no compiling, and no failure.
---@param stats luacl.team.CallStats
---@param strategy luacl.team.Strategy
---@param seconds number
---@param typical boolean
---@return luacl.team.CallStats
function partition.update_stats(stats, strategy, seconds, typical)
  local new =
    { stats[ALONE], stats[TOGETHER], stats[CALLS] + 1, stats[SPENT] + seconds, stats[TRIAL_INTERVAL] }
  local mode = strategy.solo and ALONE or TOGETHER
  if typical and not strategy.exploring then
    local old = stats[mode]
    new[mode] = (old <= 0 or strategy.trial) and seconds or (old + math.min(seconds, 1.2 * old)) / 2
  end
  if strategy.trial then
    new[CALLS], new[SPENT] = 0, 0
    new[TRIAL_INTERVAL] = math.min(2 * stats[TRIAL_INTERVAL], MAX_TRIAL_INTERVAL)
  end
  return new
end

--- What a worker would be given if the rest were split now, and when all would end.
---@param run luacl.team.Run
---@param worker luacl.team.Worker
---@param now number
---@return number share, number seconds, number soonest when another could have done one grain
local function fair_share(run, worker, now)
  local models, ready, soonest = { worker.model }, { 0 }, math.huge
  for _, other in ipairs(run.workers) do
    local chunk = other.chunk
    if
      other ~= worker
      and other.model
      and not other.excluded
      and (not chunk or chunk.expected and not chunk.task.done)
    then
      -- A chunk that is late is taken to need as long again.
      local wait = chunk and math.abs(chunk.started + chunk.expected - now) or 0
      models[#models + 1], ready[#ready + 1] = other.model, wait
      soonest = math.min(soonest, wait + CostModel.predict(other.model, other.grain))
    end
  end
  local seconds, shares = CostModel.split(models, run.left, ready)
  return shares[1], seconds, soonest
end

--- How many units an idle worker should take now, before rounding. It may be 0.
---@param run luacl.team.Run
---@param worker luacl.team.Worker
---@param now number
---@return number
function partition.next_units(run, worker, now)
  local model, count, grain = worker.model, run.job.count, worker.grain
  local solo = run.strategy.solo
  if solo and not run.job.progress then
    return run.left
  elseif not model then
    -- The first chunk is small, so that a slow device holds nobody up.
    return math.max(grain, math.min(grain * worker.device.compute_units, count / 128))
  end
  local fixed, rate = CostModel.coefficients(model)
  local share, seconds, soonest = run.left, 0, math.huge
  if not solo then
    share, seconds, soonest = fair_share(run, worker, now)
  end
  if not partition.is_known(run, worker) then
    local _, typical_units = CostModel.sample_stats(model)
    return math.max(grain, math.min(8 * typical_units, run.left / 4, math.max(share, seconds / rate / 2)))
  elseif share < grain then
    if run.strategy.trial and not worker.chunk_count then
      return math.max(grain, math.min(count / 64, seconds / rate / 4))
    end
    return CostModel.predict(model, grain) <= math.max(seconds, soonest) and grain or 0
  end
  -- Taking a part of the share leaves room to correct a wrong guess, or for work that is uneven.
  local least = math.max(AMORTIZATION * fixed, MIN_CHUNK_SECONDS, (now - run.started + seconds) / 40) / rate
  local units = (solo or share < 1.5 * least) and share or math.max(share / 3, least)
  if run.strategy.exploring then
    -- A device that is being measured needs some left for its larger chunks.
    units = math.min(units, math.max(share / 2, count / 8))
  end
  if run.job.progress then
    units = math.min(units, math.max(PROGRESS_EVERY, AMORTIZATION / 2 * fixed) / rate)
  end
  return units
end

--- Whether an idle worker should redo a chunk that another has yet to finish: it would end well before
--- the other should, or it has waited for as long as redoing takes, which at most doubles the loss.
---@param chunk luacl.team.Chunk
---@param worker luacl.team.Worker
---@param now number
---@return boolean
function partition.should_speculate(chunk, worker, now)
  if chunk.is_zero_copy then
    return false
  end
  local cost = (worker.model and CostModel.predict(worker.model, chunk.task.units) or 0.05) + 2e-4
  local ends = chunk.started + (chunk.expected or 0)
  return now + 2 * cost < ends or now >= ends + (chunk.expected or 0) / 4 + cost
end

--- When a chunk's device no longer seems slow, but stuck.
---@param chunk luacl.team.Chunk
---@param timeout number?
---@return number
function partition.stuck_at(chunk, timeout)
  local expected = chunk.expected or 0
  local grace = 10 * expected + (chunk.cold and 10 or 1)
  return chunk.started + math.min(grace, math.max((timeout or math.huge) / 3, 1.5 * expected))
end

return partition
