--- Jobs, the private side of Tasks: how they wait in line, and how they end.

local internal = require("luacl.core").internal
local member = require "luacl.multi.device"

local jobs = {}

--- The private side of a Task.
---@class luacl.action.Job
---@field pool luacl.action.Pool until it has ended
---@field name string of the kernel
---@field number integer
---@field input any until it has ended
---@field count integer of the result
---@field result_type any
---@field units number its size, for the model
---@field bytes number
---@field outcome? "complete"|"failed"|"cancelled"
---@field result? any
---@field error? string
---@field worker? luacl.action.Worker the one that has it
---@field device? any the one that has it, or ended it
---@field label? string of that device
---@field flight? luacl.action.Flight
---@field refusals? table<any, string> by Device, why it cannot run there
---@field timeouts? integer
---@field gate? any a user event for those who wait
---@field callbacks? function[]
---@field before? any
---@field after? any

--- A task that never ends would otherwise take every device in turn.
local MOST_TIMEOUTS = 2

---@param job luacl.action.Job
---@param before any
function jobs.link(job, before)
  job.before, job.after = before, before.after
  before.after.before, before.after = job, job
end

---@param job luacl.action.Job
function jobs.unlink(job)
  if job.after then
    job.before.after, job.after.before = job.after, job.before
    job.before, job.after = nil, nil
  end
end

---@param owner { gate: any }
local function open_gate(owner)
  local gate = owner.gate
  owner.gate = nil
  if gate then
    gate:complete()
    gate:release()
  end
end

--- Ends a job, unless it has ended.
---@param job luacl.action.Job
---@param outcome "complete"|"failed"|"cancelled"
---@param result? any
---@param message? string
function jobs.finish(job, outcome, result, message)
  if job.outcome then
    return
  end
  local self = job.pool
  job.outcome, job.result, job.error, self.unfinished = outcome, result, message, self.unfinished - 1
  job.input, job.flight, job.refusals, self.changed = nil, nil, nil, true
  -- A Task that the script keeps must not keep the devices' memory.
  job.pool, job.worker = nil, nil
  jobs.unlink(job)
  for _, callback in ipairs(job.callbacks or {}) do
    internal.defer(callback)
  end
  job.callbacks = nil
  open_gate(job)
  if self.unfinished == 0 then
    open_gate(self)
  end
end

--- Fails a waiting job if no device may yet run it.
---@param self luacl.action.Pool
---@param job luacl.action.Job
---@return boolean
function jobs.fail_if_hopeless(self, job)
  local refusals, causes = job.refusals or {}, {}
  for _, each in ipairs(self.workers) do
    local device = each.member.device
    local may_run = (each.state == "ready" or each.state == "doubted") and not refusals[device]
    if may_run and (job.timeouts or 0) < MOST_TIMEOUTS then
      return false
    end
    causes[device] = refusals[device] or self.errors[device]
  end
  jobs.finish(job, "failed", nil, member.report(self.members, causes))
  return true
end

---@param job luacl.action.Job
---@param each luacl.action.Worker
---@param cause string
function jobs.refuse(job, each, cause)
  job.refusals = job.refusals or {}
  job.refusals[each.member.device] = cause
end

return jobs
