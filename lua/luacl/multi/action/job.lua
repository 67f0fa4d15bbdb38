--- Jobs, the private side of Tasks: how they are queued, and how they end.

local internal = require("luacl.core").internal
local Device = require "luacl.multi.device"

local Job = {}

--- The private side of a Task.
---@class luacl.action.Job
---@field scheduler luacl.action.Scheduler until it has ended
---@field name string of the kernel
---@field number integer
---@field input any until it has ended
---@field count integer of the result
---@field result_type any
---@field enqueue? function for a Lua function
---@field call luacl.multi.Call likewise, until it has ended
---@field stand_ins luacl.Indexed[] likewise
---@field verdict? fun(): string? that of its last submission
---@field units number its size, for the model
---@field bytes number
---@field final_status? "complete"|"failed"|"cancelled"
---@field result? any
---@field error? string
---@field worker? luacl.action.Worker the one that has it
---@field device_handle? any the one that has it, or ended it
---@field label? string of that device
---@field submission? luacl.action.Submission
---@field refusals? table<any, string> by Device, why it cannot run there
---@field timeouts? integer
---@field done_event? any a user event for those who wait
---@field callbacks? function[]
---@field previous? any
---@field next? any

--- A task that never ends would otherwise take every device in turn.
local MAX_TIMEOUTS = 2

---@param job luacl.action.Job
---@param previous any
function Job.link(job, previous)
  job.previous, job.next = previous, previous.next
  previous.next.previous, previous.next = job, job
end

---@param job luacl.action.Job
function Job.unlink(job)
  if job.next then
    job.previous.next, job.next.previous = job.next, job.previous
    job.previous, job.next = nil, nil
  end
end

---@param owner { done_event: any }
local function signal_done(owner)
  local done_event = owner.done_event
  owner.done_event = nil
  if done_event then
    done_event:complete()
    done_event:release()
  end
end

--- Ends a job, unless it has ended.
---@param job luacl.action.Job
---@param final_status "complete"|"failed"|"cancelled"
---@param result? any
---@param message? string
function Job.finish(job, final_status, result, message)
  if job.final_status then
    return
  end
  local scheduler = job.scheduler
  job.final_status = final_status
  job.result = result
  job.error = message
  scheduler.unfinished = scheduler.unfinished - 1
  job.input, job.submission, job.refusals = nil, nil, nil
  scheduler.changed = true
  -- A Task that the script keeps must not keep the devices' memory.
  job.scheduler, job.worker, job.call, job.stand_ins, job.verdict = nil, nil, nil, nil, nil
  Job.unlink(job)
  for _, callback in ipairs(job.callbacks or {}) do
    internal.defer(callback)
  end
  job.callbacks = nil
  signal_done(job)
  if scheduler.unfinished == 0 then
    signal_done(scheduler)
  end
end

--- Fails a waiting job if no device may yet run it.
---@param scheduler luacl.action.Scheduler
---@param job luacl.action.Job
---@return boolean
function Job.fail_if_unrunnable(scheduler, job)
  local refusals, causes = job.refusals or {}, {}
  for _, worker in ipairs(scheduler.workers) do
    local handle = worker.device.handle
    local may_run = (worker.state == "ready" or worker.state == "suspect") and not refusals[handle]
    if may_run and (job.timeouts or 0) < MAX_TIMEOUTS then
      return false
    end
    causes[handle] = refusals[handle] or scheduler.errors[handle]
  end
  Job.finish(job, "failed", nil, Device.format_errors(scheduler.devices, causes))
  return true
end

---@param job luacl.action.Job
---@param worker luacl.action.Worker
---@param cause string
function Job.refuse(job, worker, cause)
  job.refusals = job.refusals or {}
  job.refusals[worker.device.handle] = cause
end

return Job
