--- What follows for a task and its device when the task is sent, ends, fails or runs out of time.

local Device = require "luacl.multi.device"
local Job = require "luacl.multi.action.job"
local Worker = require "luacl.multi.action.worker"
local core = require "luacl.core"

local internal = core.internal

local completion = {}

--- Takes a device out of use, and puts its tasks back at the head of the waiting list. A suspect one comes
--- back if its queue runs dry without an error.
---@param scheduler luacl.action.Scheduler
---@param worker luacl.action.Worker
---@param state "suspect"|"lost"
---@param cause string
local function suspend(scheduler, worker, state, cause)
  local ok, ping = false, nil
  if state == "suspect" then
    ok, ping = pcall(Device.ping, worker.device)
  end
  worker.state = ok and "suspect" or "lost"
  worker.ping = ok and ping or nil
  worker.since = core.clock()
  scheduler.errors[worker.device.handle], scheduler.changed = cause, true
  local message = ("%s: leaving out %s%s: %s"):format(
    scheduler.name,
    worker.device.label,
    ok and " for now" or "",
    cause
  )
  if scheduler.on_warning then
    internal.defer(function()
      scheduler.on_warning(message)
    end)
  else
    Device.warn(message)
  end
  local in_flight = Worker.abandon(worker)
  Worker.trim(worker)
  for i = #in_flight, 1, -1 do
    local job = in_flight[i].job
    if job.submission == in_flight[i] then
      job.submission, job.worker, job.device_handle, job.label = nil, nil, nil, nil
      Job.link(job, scheduler.waiting)
      Job.fail_if_unrunnable(scheduler, job)
    end
  end
end

---@param cause string
---@return boolean
local function is_device_lost(cause)
  return (core.parse_error(cause) or {}).name == "CL_DEVICE_NOT_AVAILABLE"
end

---@param scheduler luacl.action.Scheduler
---@param worker luacl.action.Worker
---@return boolean
local function is_late(scheduler, worker)
  return scheduler.timeout ~= nil and core.clock() - worker.since > scheduler.timeout
end

---@param scheduler luacl.action.Scheduler
---@param worker luacl.action.Worker
function completion.check_ping(scheduler, worker)
  local ping = worker.ping
  local status = ping.status
  if status == "complete" then
    worker.state = "ready"
    worker.device.last_seen = core.clock()
    scheduler.errors[worker.device.handle] = nil
  elseif status == "failed" then
    worker.state = "lost"
    if not scheduler.errors[worker.device.handle] then
      suspend(scheduler, worker, "lost", ping.error)
    end
  elseif worker.state == "suspect" and is_late(scheduler, worker) then
    if not scheduler.errors[worker.device.handle] then
      local cause = ("it did not answer within the timeout of %g s"):format(scheduler.timeout)
      suspend(scheduler, worker, "suspect", cause)
    end
    worker.state, scheduler.changed = worker.ping and "unresponsive" or "lost", true
    return
  else
    return
  end
  worker.ping, scheduler.changed = nil, true
  ping:release()
end

--- Deals with a device's oldest submission, and says whether it has ended well.
---@param scheduler luacl.action.Scheduler
---@param worker luacl.action.Worker
---@return boolean
function completion.check_submission(scheduler, worker)
  local job, ended, cause = worker.in_flight[1].job, Worker.poll(worker)
  if cause and is_device_lost(cause) then
    suspend(scheduler, worker, "lost", cause)
  elseif cause then
    -- Not tried elsewhere: a kernel that faults would do so on each device.
    Job.finish(job, "failed", nil, ("on %s: %s"):format(worker.device.label, cause))
    suspend(scheduler, worker, "suspect", cause)
  elseif ended then
    local ok, result = pcall(Worker.result, worker)
    if ok then
      Job.finish(job, "complete", result)
    else
      Job.finish(job, "failed", nil, Device.error_message(result))
    end
    local seconds = Worker.retire(worker)
    for _, other in ipairs(scheduler.workers) do
      other.idle_seconds = (other == worker or other.in_flight[1]) and 0 or other.idle_seconds + seconds
    end
    scheduler.changed = true
    return true
  elseif is_late(scheduler, worker) then
    cause = ("a task did not end within the timeout of %g s"):format(scheduler.timeout)
    job.timeouts = (job.timeouts or 0) + 1
    Job.refuse(job, worker, cause)
    suspend(scheduler, worker, "suspect", cause)
  end
  return false
end

--- Sends a job, and says whether that worked.
---@param scheduler luacl.action.Scheduler
---@param worker luacl.action.Worker
---@param job luacl.action.Job
---@return boolean
function completion.send(scheduler, worker, job)
  if Worker.may_hang(worker, job) and worker.in_flight[1] then
    worker.must_drain = true
    return false
  elseif Worker.may_hang(worker, job) then
    local ok, ping = pcall(Device.ping, worker.device)
    if ok then
      worker.state, worker.ping, worker.since = "suspect", ping, core.clock()
    else
      suspend(scheduler, worker, "lost", Device.error_message(ping))
    end
    return false
  end
  local submission, err = Worker.send(worker, job)
  if submission then
    job.submission = submission
    job.worker = worker
    job.device_handle = worker.device.handle
    job.label = worker.device.label
    Job.unlink(job)
    return true
  end
  local cause = Device.error_message(err)
  if is_device_lost(cause) or not worker.device.handle.available then
    suspend(scheduler, worker, "lost", cause)
  elseif Worker.trim(worker) or worker.in_flight[1] then
    -- It may only lack the memory that other tasks have.
    worker.must_drain = worker.in_flight[1] ~= nil
  else
    Job.refuse(job, worker, cause)
  end
  return false
end

return completion
