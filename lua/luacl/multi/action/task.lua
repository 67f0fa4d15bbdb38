--- Tasks: what `action:start` returns.

local can_yield = require "luacl.base.can_yield"
local check = require "luacl.base.check"
local class = require "luacl.base.class"
local internal = require("luacl.core").internal
local Job = require "luacl.multi.action.job"
local Scheduler = require "luacl.multi.action.scheduler"
local wait = require "luacl.multi.action.wait"

--- luacl.api.teams describes its members.
---@class luacl.action.Task

local Task = {}

---@param job luacl.action.Job
---@return luacl.action.Job
local function refreshed(job)
  if not job.final_status then
    Scheduler.step(job.scheduler)
  end
  return job
end

---@param job luacl.action.Job
---@return string
local function status_of(job)
  if job.final_status or not job.worker then
    return job.final_status or "queued"
  end
  return job.worker.in_flight[1] == job.submission and "running" or "submitted"
end

---@param job luacl.action.Job
---@return boolean
local function has_ended(job)
  return job.final_status ~= nil
end

--- Cancels a job that was not known to have started. The caller then steps its scheduler.
--- A device that has been sent it will still run it, but that has no effect.
---@param job luacl.action.Job
---@return boolean
function Task.cancel(job)
  local status = status_of(job)
  if status ~= "queued" and status ~= "submitted" then
    return false
  end
  job.device_handle, job.label = nil, nil
  Job.finish(job, "cancelled")
  return true
end

---@param job luacl.action.Job
---@return boolean
local function cancel(job)
  if job.final_status then
    return false
  end
  -- A step might send a queued job on its way.
  local scheduler = job.scheduler
  local cancelled = Task.cancel(job.worker and refreshed(job) or job)
  Scheduler.step(scheduler)
  return cancelled
end

---@param caller string
---@param job luacl.action.Job
---@param seconds any
---@return any, string?
local function result_of(caller, job, seconds)
  if not wait(caller, job.scheduler, job, has_ended, seconds) then
    return nil, "timeout"
  elseif job.final_status == "cancelled" then
    check.fail(caller, "task %d of %s was cancelled", job.number, job.name)
  elseif job.final_status == "failed" then
    check.fail(caller, "task %d of %s failed: %s", job.number, job.name, job.error)
  end
  return job.result
end

---@type fun(job: luacl.action.Job): luacl.action.Task
Task.wrap = class {
  name = "Task",
  release = cancel,

  describe = function(job)
    local status = status_of(refreshed(job))
    local where = job.label and " on " .. job.label or ""
    return ("%d of %s (%s%s)"):format(job.number, job.name, status, where)
  end,

  properties = {
    status = function(job)
      return status_of(refreshed(job))
    end,
    result = function(job)
      return refreshed(job).result
    end,
    error = function(job)
      return refreshed(job).error
    end,
    device = function(job)
      return refreshed(job).device_handle
    end,
  },

  methods = {
    cancel = cancel,

    wait = function(job, _, seconds)
      return result_of("task:wait", job, seconds)
    end,

    await = function(job)
      if can_yield() then
        while not wait("task:await", job.scheduler, job, has_ended, 0) do
          coroutine.yield()
        end
      end
      return result_of("task:await", job)
    end,

    on_complete = function(job, self, fn)
      if type(fn) ~= "function" then
        check.mismatch("task:on_complete", "a function", fn)
      end
      local function callback()
        fn(self)
      end
      if job.final_status then
        internal.defer(callback)
      else
        job.callbacks = job.callbacks or {}
        table.insert(job.callbacks, callback)
      end
      return self
    end,
  },
}

return Task
