--- A team's decisions: who works, and how much each takes next. Nothing here touches a device.

local model = require "luacl.multi.cost_model"

local plan = {}

--- Devices work together only if their models promise this gain.
local WORTH = 1.03
--- Devices slow each other in ways that their models miss, so a gain below this is put to the test.
local SURE = 1.5
--- A piece lasts this many times a device's fixed cost, if its share allows.
local OVERHEADS = 40
local SHORTEST_PIECE = 1e-3
--- How often a call with `progress` aims to report, in seconds.
local PROGRESS_EVERY = 0.1
--- A job shorter than this does not count on a device that is still busy with an earlier one.
local WORTH_WAITING = 0.2
local LONGEST_PATIENCE = 128

--- What is known of whole calls: their seconds alone and together (0 if unknown), the calls and seconds
--- since the other way was last tried, and how many calls to leave between such trials.
---@alias luacl.Record number[]

local ALONE, TOGETHER, CALLS, SPENT, PATIENCE = 1, 2, 3, 4, 5

---@param numbers number[]?
---@return luacl.Record
function plan.record(numbers)
  local usable = numbers and #numbers == PATIENCE and numbers[PATIENCE] <= LONGEST_PATIENCE
  return usable and numbers or { 0, 0, 0, 0, 16 }
end

--- The units that pieces are a multiple of, so that devices get good groups.
---@param count integer
---@return integer
function plan.granule(count)
  return count >= 65536 and 256 or count >= 4096 and 32 or 1
end

--- The worker that would be quickest alone, and its seconds.
---@param workers luacl.Worker[]
---@param count integer
---@return luacl.Worker?, number
local function quickest(workers, count)
  local best, least = nil, math.huge
  for _, worker in ipairs(workers) do
    local seconds = worker.model and model.predict(worker.model, count) or math.huge
    if seconds < least then
      best, least = worker, seconds
    end
  end
  return best, least
end

--- Whether a worker's model can be relied on for a job that the best device does in `solo` seconds.
---@param worker luacl.Worker
---@param count integer
---@param solo number
---@return boolean
local function is_measured(worker, count, solo)
  local m = worker.model
  if not m then
    return false
  end
  local samples, units = model.extent(m)
  local seconds = model.predict(m, units)
  -- Waking a CPU's threads can take milliseconds, so only a sample much longer than that shows its rate.
  local has_rate = model.has_slope(m) and units >= count / 64 or worker.member.on_cpu and seconds > 2e-2
  return has_rate or samples >= 4 or units >= count / 4 or seconds > solo / 2
end

--- Whether a worker's model can be relied on in this call.
---@param run luacl.Run
---@param worker luacl.Worker
---@return boolean
function plan.is_known(run, worker)
  return is_measured(worker, run.job.count, select(2, quickest(run.workers, run.job.count)))
end

---@class luacl.Choice
---@field solo luacl.Worker? the one that works alone
---@field exploring boolean? some device has yet to be measured
---@field trial boolean? the way that has seemed worse gets another chance

---@param workers luacl.Worker[]
---@param count integer
---@param record luacl.Record
---@return luacl.Choice
function plan.choose(workers, count, record)
  if not workers[2] then
    return { solo = workers[1] }
  end
  local best, solo = quickest(workers, count)
  local models, dearest, busy = {}, 0, false
  for _, worker in ipairs(workers) do
    if worker.piece and best and not best.piece and solo < WORTH_WAITING then
      busy = true
    elseif not is_measured(worker, count, solo) then
      return { exploring = true }
    else
      models[#models + 1] = worker.model
      dearest = math.max(dearest, model.predict(worker.model, worker.granule))
    end
  end
  if busy and not models[2] then
    return { solo = best }
  end
  local gain = solo / model.split(models, count)
  local together = gain >= WORTH
  if together and record[TOGETHER] > 0 then
    if record[ALONE] > 0 then
      together = record[ALONE] > WORTH * record[TOGETHER]
      gain = math.min(gain, record[ALONE] / record[TOGETHER])
    else
      together = gain >= SURE and solo > 0.1
    end
  end
  -- One slow call alone must not commit a new team to sharing, so its first checks come early.
  local is_new = together and record[TOGETHER] > 0 and record[PATIENCE] < LONGEST_PATIENCE
  local patience = record[PATIENCE] / (is_new and 8 or 1)
  local trial = gain < SURE and record[CALLS] >= patience and record[SPENT] >= 50 * dearest
  return { solo = together == trial and best or nil, trial = trial }
end

--- The record after a call. Its `seconds` count only if it was `typical`: no compiling, and no failure.
---@param record luacl.Record
---@param choice luacl.Choice
---@param seconds number
---@param typical boolean
---@return luacl.Record
function plan.note(record, choice, seconds, typical)
  local new =
    { record[ALONE], record[TOGETHER], record[CALLS] + 1, record[SPENT] + seconds, record[PATIENCE] }
  local way = choice.solo and ALONE or TOGETHER
  if typical and not choice.exploring then
    local old = record[way]
    new[way] = (old <= 0 or choice.trial) and seconds or (old + math.min(seconds, 1.2 * old)) / 2
  end
  if choice.trial then
    new[CALLS], new[SPENT], new[PATIENCE] = 0, 0, math.min(2 * record[PATIENCE], LONGEST_PATIENCE)
  end
  return new
end

--- What a worker would be given if the rest were split now, and when all would end.
---@param run luacl.Run
---@param worker luacl.Worker
---@param now number
---@return number share, number seconds, number soonest when another could have done one granule
local function fair_share(run, worker, now)
  local models, ready, soonest = { worker.model }, { 0 }, math.huge
  for _, other in ipairs(run.workers) do
    local p = other.piece
    if other ~= worker and other.model and not other.out and (not p or p.expected and not p.task.done) then
      -- A piece that is late is taken to need as long again.
      local wait = p and math.abs(p.started + p.expected - now) or 0
      models[#models + 1], ready[#ready + 1] = other.model, wait
      soonest = math.min(soonest, wait + model.predict(other.model, other.granule))
    end
  end
  local seconds, shares = model.split(models, run.left, ready)
  return shares[1], seconds, soonest
end

--- How many units an idle worker should take now, before rounding. It may be 0.
---@param run luacl.Run
---@param worker luacl.Worker
---@param now number
---@return number
function plan.next_units(run, worker, now)
  local m, count, granule = worker.model, run.job.count, worker.granule
  local solo = run.choice.solo
  if solo and not run.job.progress then
    return run.left
  elseif not m then
    -- The first piece is small, so that a slow device holds nobody up.
    return math.max(granule, math.min(granule * worker.member.compute_units, count / 128))
  end
  local fixed, rate = model.line(m)
  local share, seconds, soonest = run.left, 0, math.huge
  if not solo then
    share, seconds, soonest = fair_share(run, worker, now)
  end
  if not plan.is_known(run, worker) then
    return math.max(
      granule,
      math.min(8 * select(2, model.extent(m)), run.left / 4, math.max(share, seconds / rate / 2))
    )
  elseif share < granule then
    if run.choice.trial and not worker.piece_count then
      return math.max(granule, math.min(count / 64, seconds / rate / 4))
    end
    return model.predict(m, granule) <= math.max(seconds, soonest) and granule or 0
  end
  -- Taking a part of the share leaves room to correct a wrong guess, or for work that is uneven.
  local least = math.max(OVERHEADS * fixed, SHORTEST_PIECE, (now - run.started + seconds) / 40) / rate
  local units = (solo or share < 1.5 * least) and share or math.max(share / 3, least)
  if run.choice.exploring then
    -- A device that is being measured needs some left for its larger pieces.
    units = math.min(units, math.max(share / 2, count / 8))
  end
  if run.job.progress then
    units = math.min(units, math.max(PROGRESS_EVERY, OVERHEADS / 2 * fixed) / rate)
  end
  return units
end

--- Whether an idle worker should redo a piece that another has yet to finish: it would end well before
--- the other should, or it has waited for as long as redoing takes, which at most doubles the loss.
---@param p luacl.Piece
---@param worker luacl.Worker
---@param now number
---@return boolean
function plan.overtakes(p, worker, now)
  if p.borrows then
    return false
  end
  local cost = (worker.model and model.predict(worker.model, p.task.units) or 0.05) + 2e-4
  local ends = p.started + (p.expected or 0)
  return now + 2 * cost < ends or now >= ends + (p.expected or 0) / 4 + cost
end

--- When a piece's device no longer seems slow, but stuck.
---@param p luacl.Piece
---@param timeout number?
---@return number
function plan.stuck_at(p, timeout)
  local expected = p.expected or 0
  local patience = 10 * expected + (p.cold and 10 or 1)
  return p.started + math.min(patience, math.max((timeout or math.huge) / 3, 1.5 * expected))
end

return plan
