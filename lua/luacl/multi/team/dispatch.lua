--- One call of a team's kernel: hands out chunks, collects them, and redoes what fails or is late.

local Chunk = require "luacl.multi.team.chunk"
local CostModel = require "luacl.multi.cost_model"
local Device = require "luacl.multi.device"
local check = require "luacl.base.check"
local core = require "luacl.core"
local eligible_workers = require "luacl.multi.team.eligible"
local pairs = require "luacl.base.pairs"
local partition = require "luacl.multi.team.partition"
local timings = require "luacl.base.timings"

local clock = core.clock

--- A device that keeps failing sits out twice as many calls each time, up to this many.
local MAX_BACKOFF = 256

--- Some consecutive units. Several devices may be at work on them, and the first to finish counts.
---@class luacl.team.Task
---@field job luacl.team.Job?
---@field first integer from 0
---@field units integer
---@field assigned boolean? whether any device has had it
---@field done boolean?

---@class luacl.team.Run
---@field job luacl.team.Job
---@field workers luacl.team.Worker[]
---@field strategy luacl.team.Strategy
---@field free luacl.team.Task[] the units that nobody has
---@field left integer how many those are
---@field done integer
---@field started number
---@field typical boolean
---@field causes table<any, string> by Device
---@field warn fun(message: string)

---@param run luacl.team.Run
---@param worker luacl.team.Worker
---@return boolean whether it is at work on units that this call still needs
local function is_needed(run, worker)
  return worker.chunk ~= nil and worker.chunk.task.job == run.job and not worker.chunk.task.done
end

--- Calls the devices that were left idle or were backing off. The call's time then says nothing about the
--- strategy.
---@param run luacl.team.Run
local function use_all_workers(run)
  run.strategy, run.typical = {}, false
  for _, worker in ipairs(run.workers) do
    worker.excluded = worker.excluded ~= "backoff" and worker.excluded or nil
  end
end

---@param run luacl.team.Run
---@param format string
---@param ... any
local function abort(run, format, ...)
  local state = run.done == 0 and "the Hosts are unchanged"
    or ("only %d of %d units have been written"):format(run.done, run.job.count)
  check.fail(run.job.name, format, state, ...)
end

---@param run luacl.team.Run
---@param worker luacl.team.Worker
---@param task luacl.team.Task
---@param cause string
local function handle_failure(run, worker, task, cause)
  local build = worker.build
  build.failures = build.failures + 1
  build.backoff = math.min(2 ^ (build.failures - 1) - 1, MAX_BACKOFF)
  worker.excluded = "failed"
  worker.buffers = {}
  run.causes[worker.device.handle] = cause
  use_all_workers(run)
  local covered, devices, has_worker = task.done, {}, false
  for i, other in ipairs(run.workers) do
    covered = covered or (other.chunk and other.chunk.task == task)
    devices[i], has_worker = other.device, has_worker or not other.excluded
  end
  if not has_worker then
    abort(run, "every device failed, and %s; %s", Device.format_errors(devices, run.causes))
  elseif not covered then
    run.free[#run.free + 1], run.left = { first = task.first, units = task.units }, run.left + task.units
  end
  run.warn(
    ("%s: %s failed, so the others redo its share: %s"):format(run.job.name, worker.device.label, cause)
  )
end

--- Calls `step`. If the device is at fault it gives nil; a wrong argument or Ctrl-C is raised.
---@param run luacl.team.Run
---@param worker luacl.team.Worker
---@param task luacl.team.Task
---@param step function
---@param subject any
---@return any
local function attempt(run, worker, task, step, subject)
  local ok, result = pcall(step, worker, run.job, subject)
  if ok then
    return result
  end
  local status = type(result) == "string" and core.parse_error(result)
  local name = run.job.name:gsub("%p", "%%%0")
  if not status or result:find(name .. ": argument %d") then
    error(result, 0)
  end
  handle_failure(run, worker, task, (Device.error_message(result):gsub("^" .. name .. ": ", "")))
  return nil
end

---@param run luacl.team.Run
---@param worker luacl.team.Worker
---@param task luacl.team.Task
local function start(run, worker, task)
  -- A chunk that may be abandoned gets a copy, since the user is then free to change the Host.
  local strategy = run.strategy
  local is_planned = not strategy.trial and not task.assigned and partition.is_known(run, worker)
  worker.zero_copy = not run.job.timeout and (strategy.solo and "all" or is_planned and "shares")
  task.assigned = true
  local chunk = attempt(run, worker, task, Chunk.start, task)
  if chunk then
    chunk.expected = worker.model and CostModel.predict(worker.model, task.units)
    worker.chunk = chunk
    worker.device.chunk = chunk
    worker.chunk_count = (worker.chunk_count or 0) + 1
    run.typical = run.typical and not chunk.cold
  end
end

--- Cuts a task of about `wanted` units from the free ones.
---@param run luacl.team.Run
---@param worker luacl.team.Worker
---@param wanted number
---@return luacl.team.Task
local function take(run, worker, wanted)
  local free, grain = run.free[#run.free], worker.grain
  wanted = run.strategy.solo and wanted or math.min(wanted, Chunk.max_shared_units(worker, run.job))
  local units = math.min(math.max(1, math.ceil(wanted / grain)) * grain, worker.max_units, free.units)
  if units > grain and units < run.job.count then
    units = units - units % grain
  end
  local task = { job = run.job, first = free.first, units = units }
  free.first = free.first + units
  free.units = free.units - units
  run.left = run.left - units
  if free.units == 0 then
    run.free[#run.free] = nil
  end
  return task
end

--- A task that is so late on every device that has it that `worker` should do it too.
---@param run luacl.team.Run
---@param worker luacl.team.Worker
---@param now number
---@return luacl.team.Task?
local function find_straggler(run, worker, now)
  local late = {}
  for _, other in ipairs(run.workers) do
    local chunk = other.chunk
    if chunk and is_needed(run, other) then
      local is_late = partition.should_speculate(chunk, worker, now)
        or now >= partition.stuck_at(chunk, run.job.timeout)
      late[chunk.task] = late[chunk.task] ~= false and is_late
    end
  end
  for task, is_late in pairs(late) do
    if is_late then
      return task
    end
  end
  return nil
end

--- Gives work to the idle. Those with no model go first, or the others might leave them nothing.
--- CPUs come next, since sending to a GPU can block.
---@param run luacl.team.Run
local function assign_work(run)
  local solo = run.strategy.solo
  if solo and solo.chunk and clock() >= partition.stuck_at(solo.chunk, run.job.timeout) then
    use_all_workers(run)
  end
  for _, worker in ipairs(run.workers) do
    if not worker.chunk and not worker.excluded and (run.strategy.solo or worker) == worker then
      local wanted = run.left > 0 and partition.next_units(run, worker, clock()) or 0
      local task = wanted > 0 and take(run, worker, wanted)
        or run.left == 0 and find_straggler(run, worker, clock())
      if task then
        start(run, worker, task)
      end
    end
  end
end

--- Deals with a worker's chunk if it has ended, and says whether it had.
---@param run luacl.team.Run
---@param worker luacl.team.Worker
---@return boolean
local function collect(run, worker)
  local chunk, needed = worker.chunk, is_needed(run, worker)
  ---@cast chunk luacl.team.Chunk
  local ended, cause = Chunk.poll(chunk)
  if not ended then
    return false
  end
  local task, seen = chunk.task, clock()
  worker.chunk, worker.device.chunk = nil, worker.device.chunk ~= chunk and worker.device.chunk or nil
  if cause then
    handle_failure(run, worker, task.job == run.job and task or { first = 0, units = 0, done = true }, cause)
    return true
  elseif needed then
    worker.device.last_seen = seen
  end
  if chunk.is_ping then
    if needed then
      start(run, worker, task)
    end
    return true
  elseif needed then
    local failure = chunk.verdict and chunk.verdict()
    if failure then
      error(failure, 0)
    end
    local results = attempt(run, worker, task, Chunk.results, chunk)
    if not results then
      return true
    end
    Chunk.commit(chunk, results)
    task.done = true
    worker.done = worker.done + task.units
    run.done = run.done + task.units
    worker.build.failures = 0
  end
  if task.job == run.job then
    local seconds = Chunk.seconds(worker, chunk, seen) + clock() - seen
    -- A device that does this much better in a trial was misjudged, and is measured afresh.
    local misjudged = run.strategy.trial and chunk.expected and seconds < chunk.expected / 2
    local update = chunk.cold and CostModel.add_upper_bound or CostModel.add
    worker.model = update(not misjudged and worker.model or nil, task.units, seconds)
  end
  if needed and run.job.progress then
    run.job.progress(run.done, run.job.count)
  end
  return true
end

--- Sleeps on the chunk that should end first, briefly if others may need attention.
---@param run luacl.team.Run
---@param deadline number
local function wait_for_chunk(run, deadline)
  local now, first, first_end, busy = clock(), nil, math.huge, {}
  for _, worker in ipairs(run.workers) do
    local chunk = worker.chunk
    if chunk and not worker.excluded then
      local ends = is_needed(run, worker) and math.abs(chunk.started + (chunk.expected or 0) - now)
        or math.huge
      if not first or ends < first_end then
        first, first_end = chunk, ends
      end
      busy[#busy + 1] = worker.device.label
    end
  end
  if now >= deadline then
    local message = "timed out, and %s; after %g s it still waited for %s"
    abort(run, message, run.job.timeout, table.concat(busy, ", "))
  elseif first then
    local seconds = run.strategy.solo and 0.1 or math.max(2e-4, math.min((now - run.started) / 100, 0.1))
    Chunk.wait(first, math.min(seconds, (run.job.timeout or math.huge) / 20, deadline - now))
  end
end

--- Learns what it can from a chunk that is left running, and warns once if it seems stuck.
---@param run luacl.team.Run
---@param worker luacl.team.Worker
local function abandon(run, worker)
  local chunk, now = worker.chunk, clock()
  ---@cast chunk luacl.team.Chunk
  if chunk.task.job == run.job and not chunk.cold then
    worker.model = CostModel.add_lower_bound(worker.model, chunk.task.units, now - chunk.started)
  end
  if not chunk.warned and now >= partition.stuck_at(chunk, run.job.timeout) then
    chunk.warned = true
    local message = "%s: %s has not answered for %.2g s, so the others do its share"
    run.warn(message:format(run.job.name, worker.device.label, now - chunk.started))
  end
end

--- Runs a job of one unit or more, and gives the units that each Device did.
---@param builds luacl.team.Build[]
---@param job luacl.team.Job
---@param keys string[] in the stored timings: of each entry's model, and then of the calls' statistics
---@param warn fun(message: string)
---@return table<any, integer>
return function(builds, job, keys, warn)
  local workers = eligible_workers(builds, job, keys)
  local ready = {}
  local started = clock()
  for _, worker in ipairs(workers) do
    if worker.chunk and Chunk.poll(worker.chunk) and not select(2, Chunk.poll(worker.chunk)) then
      worker.chunk, worker.device.chunk = nil, nil
    end
    ready[#ready + 1] = not worker.excluded and worker or nil
  end
  local stats = partition.stats(timings.get(keys[#keys]))
  local strategy = partition.choose(ready, job.count, stats)
  ---@type luacl.team.Run
  local run = {
    job = job,
    workers = workers,
    strategy = strategy,
    free = { { first = 0, units = job.count } },
    left = job.count,
    done = 0,
    started = started,
    typical = #ready == #workers,
    causes = {},
    warn = warn,
  }
  for _, worker in ipairs(ready) do
    run.typical = run.typical and (strategy.solo ~= nil or not worker.chunk)
    if worker.chunk and strategy.solo == worker then
      use_all_workers(run)
    end
  end

  while run.done < job.count do
    assign_work(run)
    local any = false
    for _, worker in ipairs(workers) do
      any = worker.chunk and not worker.excluded and run.done < job.count and collect(run, worker) or any
    end
    local deadline = started + (job.timeout or math.huge)
    if run.done < job.count and (not any or clock() >= deadline) then
      wait_for_chunk(run, deadline)
    end
  end

  local shares = {}
  for _, worker in ipairs(workers) do
    if worker.chunk then
      abandon(run, worker)
    end
    if worker.model and worker.chunk_count then
      timings.put(worker.key, worker.model)
    end
    shares[worker.device.handle], worker.device.buffers = worker.done, Chunk.keep(worker.buffers)
  end
  timings.put(keys[#keys], partition.update_stats(stats, strategy, clock() - started, run.typical))
  timings.save_if_due()
  return shares
end
