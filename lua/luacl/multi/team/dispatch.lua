--- One call of a team's kernel: hands out pieces, collects them, and redoes what fails or is late.

local check = require "luacl.base.check"
local core = require "luacl.core"
local enlist = require "luacl.multi.team.eligible"
local member = require "luacl.multi.device"
local model = require "luacl.multi.cost_model"
local piece = require "luacl.multi.team.chunk"
local plan = require "luacl.multi.team.partition"
local timings = require "luacl.multi.timings"

local clock = core.clock

--- A device that keeps failing sits out twice as many calls each time, up to this many.
local LONGEST_REST = 256

--- Some consecutive units. Several devices may be at work on them, and the first to finish counts.
---@class luacl.Task
---@field job luacl.Job?
---@field first integer from 0
---@field units integer
---@field given boolean? whether any device has had it
---@field done boolean?

---@class luacl.Run
---@field job luacl.Job
---@field workers luacl.Worker[]
---@field choice luacl.Choice
---@field free luacl.Task[] the units that nobody has
---@field left integer how many those are
---@field done integer
---@field started number
---@field typical boolean
---@field causes table<any, string> by Device
---@field warn fun(message: string)

---@param run luacl.Run
---@param worker luacl.Worker
---@return boolean whether it is at work on units that this call still needs
local function is_needed(run, worker)
  return worker.piece ~= nil and worker.piece.task.job == run.job and not worker.piece.task.done
end

--- Calls the devices that were left idle or were resting. The call's time then says nothing about the plan.
---@param run luacl.Run
local function open_to_all(run)
  run.choice, run.typical = {}, false
  for _, worker in ipairs(run.workers) do
    worker.out = worker.out ~= "resting" and worker.out or nil
  end
end

---@param run luacl.Run
---@param format string
---@param ... any
local function give_up(run, format, ...)
  local state = run.done == 0 and "the Hosts are unchanged"
    or ("only %d of %d units have been written"):format(run.done, run.job.count)
  check.fail(run.job.name, format, state, ...)
end

---@param run luacl.Run
---@param worker luacl.Worker
---@param task luacl.Task
---@param cause string
local function fail(run, worker, task, cause)
  local entry = worker.entry
  entry.failures = entry.failures + 1
  entry.rest = math.min(2 ^ (entry.failures - 1) - 1, LONGEST_REST)
  worker.out, worker.slots, run.causes[worker.member.device] = "failed", {}, cause
  open_to_all(run)
  local covered, members, hope = task.done, {}, false
  for i, other in ipairs(run.workers) do
    covered = covered or (other.piece and other.piece.task == task)
    members[i], hope = other.member, hope or not other.out
  end
  if not hope then
    give_up(run, "every device failed, and %s; %s", member.report(members, run.causes))
  elseif not covered then
    run.free[#run.free + 1], run.left = { first = task.first, units = task.units }, run.left + task.units
  end
  run.warn(
    ("%s: %s failed, so the others redo its share: %s"):format(run.job.name, worker.member.label, cause)
  )
end

--- Calls `step`. If the device is at fault it gives nil; a wrong argument or Ctrl-C is raised.
---@param run luacl.Run
---@param worker luacl.Worker
---@param task luacl.Task
---@param step function
---@param subject any
---@return any
local function attempt(run, worker, task, step, subject)
  local ok, result = pcall(step, worker, run.job, subject)
  if ok then
    return result
  end
  local status = type(result) == "string" and core.parse_error(result)
  if not status or result:find(run.job.name .. ": argument %d") then
    error(result, 0)
  end
  fail(run, worker, task, (member.cause(result):gsub("^" .. run.job.name .. ": ", "")))
  return nil
end

---@param run luacl.Run
---@param worker luacl.Worker
---@param task luacl.Task
local function start(run, worker, task)
  -- A piece that may be abandoned gets a copy, since the user is then free to change the Host.
  local choice = run.choice
  local is_planned = not choice.trial and not task.given and plan.is_known(run, worker)
  worker.lending = not run.job.timeout and (choice.solo and "all" or is_planned and "shares")
  task.given = true
  local p = attempt(run, worker, task, piece.start, task)
  if p then
    p.expected = worker.model and model.predict(worker.model, task.units)
    worker.piece, worker.member.piece, worker.piece_count = p, p, (worker.piece_count or 0) + 1
    run.typical = run.typical and not p.cold
  end
end

--- Cuts a task of about `wanted` units from the free ones.
---@param run luacl.Run
---@param worker luacl.Worker
---@param wanted number
---@return luacl.Task
local function take(run, worker, wanted)
  local free, granule = run.free[#run.free], worker.granule
  wanted = run.choice.solo and wanted or math.min(wanted, piece.most_shared(worker, run.job))
  local units = math.min(math.max(1, math.ceil(wanted / granule)) * granule, worker.most, free.units)
  if units > granule and units < run.job.count then
    units = units - units % granule
  end
  local task = { job = run.job, first = free.first, units = units }
  free.first, free.units, run.left = free.first + units, free.units - units, run.left - units
  if free.units == 0 then
    run.free[#run.free] = nil
  end
  return task
end

--- A task that is so late on every device that has it that `worker` should do it too.
---@param run luacl.Run
---@param worker luacl.Worker
---@param now number
---@return luacl.Task?
local function overdue(run, worker, now)
  local late = {}
  for _, other in ipairs(run.workers) do
    local p = other.piece
    if p and is_needed(run, other) then
      local is_late = plan.overtakes(p, worker, now) or now >= plan.stuck_at(p, run.job.timeout)
      late[p.task] = late[p.task] ~= false and is_late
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
---@param run luacl.Run
local function hand_out(run)
  local solo = run.choice.solo
  if solo and solo.piece and clock() >= plan.stuck_at(solo.piece, run.job.timeout) then
    open_to_all(run)
  end
  for _, worker in ipairs(run.workers) do
    if not worker.piece and not worker.out and (run.choice.solo or worker) == worker then
      local wanted = run.left > 0 and plan.next_units(run, worker, clock()) or 0
      local task = wanted > 0 and take(run, worker, wanted) or run.left == 0 and overdue(run, worker, clock())
      if task then
        start(run, worker, task)
      end
    end
  end
end

--- Deals with a worker's piece if it has ended, and says whether it had.
---@param run luacl.Run
---@param worker luacl.Worker
---@return boolean
local function collect(run, worker)
  local p, needed = worker.piece, is_needed(run, worker)
  ---@cast p luacl.Piece
  local ended, cause = piece.poll(p)
  if not ended then
    return false
  end
  local task, seen = p.task, clock()
  worker.piece, worker.member.piece = nil, worker.member.piece ~= p and worker.member.piece or nil
  if cause then
    fail(run, worker, task.job == run.job and task or { first = 0, units = 0, done = true }, cause)
    return true
  elseif needed then
    worker.member.heard = seen
  end
  if p.is_ping then
    if needed then
      start(run, worker, task)
    end
    return true
  elseif needed then
    local results = attempt(run, worker, task, piece.results, p)
    if not results then
      return true
    end
    piece.commit(p, results)
    task.done, worker.done, run.done = true, worker.done + task.units, run.done + task.units
    worker.entry.failures = 0
  end
  if task.job == run.job then
    local seconds = piece.seconds(worker, p, seen) + clock() - seen
    -- A device that does this much better in a trial was misjudged, and is measured afresh.
    local misjudged = run.choice.trial and p.expected and seconds < p.expected / 2
    worker.model = (p.cold and model.at_most or model.add)(
      not misjudged and worker.model or nil,
      task.units,
      seconds
    )
  end
  if needed and run.job.progress then
    run.job.progress(run.done, run.job.count)
  end
  return true
end

--- Sleeps on the piece that should end first, briefly if others may need attention.
---@param run luacl.Run
---@param deadline number
local function pause(run, deadline)
  local now, first, first_end, busy = clock(), nil, math.huge, {}
  for _, worker in ipairs(run.workers) do
    local p = worker.piece
    if p and not worker.out then
      local ends = is_needed(run, worker) and math.abs(p.started + (p.expected or 0) - now) or math.huge
      if not first or ends < first_end then
        first, first_end = p, ends
      end
      busy[#busy + 1] = worker.member.label
    end
  end
  if now >= deadline then
    give_up(
      run,
      "timed out, and %s; after %g s it still waited for %s",
      run.job.timeout,
      table.concat(busy, ", ")
    )
  elseif first then
    local seconds = run.choice.solo and 0.1 or math.max(2e-4, math.min((now - run.started) / 100, 0.1))
    piece.wait(first, math.min(seconds, (run.job.timeout or math.huge) / 20, deadline - now))
  end
end

--- Learns what it can from a piece that is left running, and warns once if it seems stuck.
---@param run luacl.Run
---@param worker luacl.Worker
local function leave(run, worker)
  local p, now = worker.piece, clock()
  ---@cast p luacl.Piece
  if p.task.job == run.job and not p.cold then
    worker.model = model.at_least(worker.model, p.task.units, now - p.started)
  end
  if not p.warned and now >= plan.stuck_at(p, run.job.timeout) then
    p.warned = true
    local message = "%s: %s has not answered for %.2g s, so the others do its share"
    run.warn(message:format(run.job.name, worker.member.label, now - p.started))
  end
end

--- Runs a job of one unit or more, and gives the units that each Device did.
---@param entries luacl.Entry[]
---@param job luacl.Job
---@param keys string[] in the history: of each entry's model, and then of the record
---@param warn fun(message: string)
---@return table<any, integer>
return function(entries, job, keys, warn)
  local workers, ready, started = enlist(entries, job, keys), {}, clock()
  for _, worker in ipairs(workers) do
    if worker.piece and piece.poll(worker.piece) and not select(2, piece.poll(worker.piece)) then
      worker.piece, worker.member.piece = nil, nil
    end
    ready[#ready + 1] = not worker.out and worker or nil
  end
  local record = plan.record(timings.get(keys[#keys]))
  local choice = plan.choose(ready, job.count, record)
  ---@type luacl.Run
  local run = {
    job = job,
    workers = workers,
    choice = choice,
    free = { { first = 0, units = job.count } },
    left = job.count,
    done = 0,
    started = started,
    typical = #ready == #workers,
    causes = {},
    warn = warn,
  }
  for _, worker in ipairs(ready) do
    run.typical = run.typical and (choice.solo ~= nil or not worker.piece)
    if worker.piece and choice.solo == worker then
      open_to_all(run)
    end
  end

  while run.done < job.count do
    hand_out(run)
    local any = false
    for _, worker in ipairs(workers) do
      any = worker.piece and not worker.out and run.done < job.count and collect(run, worker) or any
    end
    local deadline = started + (job.timeout or math.huge)
    if run.done < job.count and (not any or clock() >= deadline) then
      pause(run, deadline)
    end
  end

  local shares = {}
  for _, worker in ipairs(workers) do
    if worker.piece then
      leave(run, worker)
    end
    if worker.model and worker.piece_count then
      timings.put(worker.key, worker.model)
    end
    shares[worker.member.device], worker.member.slots = worker.done, piece.keep(worker.slots)
  end
  timings.put(keys[#keys], plan.note(record, choice, clock() - started, run.typical))
  timings.save_if_due()
  return shares
end
