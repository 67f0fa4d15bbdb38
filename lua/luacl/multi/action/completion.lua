--- What follows for a task and its device when the task is sent, ends, fails or runs out of time.

local core = require "luacl.core"
local jobs = require "luacl.multi.action.job"
local member = require "luacl.multi.device"
local worker = require "luacl.multi.action.worker"

local internal = core.internal

local outcome = {}

--- Takes a device out of use, and puts its tasks back at the head of the line. A doubted one comes back
--- if its queue runs dry without an error.
---@param self luacl.action.Pool
---@param each luacl.action.Worker
---@param state "doubted"|"lost"
---@param cause string
local function suspend(self, each, state, cause)
  local ok, probe = false, nil
  if state == "doubted" then
    ok, probe = pcall(member.ping, each.member)
  end
  each.state, each.probe, each.since = ok and "doubted" or "lost", ok and probe or nil, core.clock()
  self.errors[each.member.device], self.changed = cause, true
  local message = ("%s: leaving out %s%s: %s"):format(
    self.name,
    each.member.label,
    ok and " for now" or "",
    cause
  )
  if self.on_warning then
    internal.defer(function()
      self.on_warning(message)
    end)
  else
    member.warn(message)
  end
  local flights = worker.abandon(each)
  worker.trim(each)
  for i = #flights, 1, -1 do
    local job = flights[i].job
    if job.flight == flights[i] then
      job.flight, job.worker, job.device, job.label = nil, nil, nil, nil
      jobs.link(job, self.waiting)
      jobs.fail_if_hopeless(self, job)
    end
  end
end

---@param cause string
---@return boolean
local function is_loss(cause)
  return (core.parse_error(cause) or {}).name == "CL_DEVICE_NOT_AVAILABLE"
end

---@param self luacl.action.Pool
---@param each luacl.action.Worker
---@return boolean
local function is_late(self, each)
  return self.timeout ~= nil and core.clock() - each.since > self.timeout
end

---@param self luacl.action.Pool
---@param each luacl.action.Worker
function outcome.check_probe(self, each)
  local probe = each.probe
  local status = probe.status
  if status == "complete" then
    each.state, each.member.heard, self.errors[each.member.device] = "ready", core.clock(), nil
  elseif status == "failed" then
    each.state = "lost"
    if not self.errors[each.member.device] then
      suspend(self, each, "lost", probe.error)
    end
  elseif each.state == "doubted" and is_late(self, each) then
    if not self.errors[each.member.device] then
      suspend(self, each, "doubted", ("it did not answer within the timeout of %g s"):format(self.timeout))
    end
    each.state, self.changed = each.probe and "silent" or "lost", true
    return
  else
    return
  end
  each.probe, self.changed = nil, true
  probe:release()
end

--- Deals with a device's oldest flight, and says whether it has ended well.
---@param self luacl.action.Pool
---@param each luacl.action.Worker
---@return boolean
function outcome.check_flight(self, each)
  local job, ended, cause = each.flights[1].job, worker.look(each)
  if cause and is_loss(cause) then
    suspend(self, each, "lost", cause)
  elseif cause then
    -- Not tried elsewhere: a kernel that faults would do so on each device.
    jobs.finish(job, "failed", nil, ("on %s: %s"):format(each.member.label, cause))
    suspend(self, each, "doubted", cause)
  elseif ended then
    local ok, result = pcall(worker.result, each)
    jobs.finish(
      job,
      ok and "complete" or "failed",
      ok and result or nil,
      not ok and member.cause(result) or nil
    )
    local seconds = worker.retire(each)
    for _, other in ipairs(self.workers) do
      other.passed = (other == each or other.flights[1]) and 0 or other.passed + seconds
    end
    self.changed = true
    return true
  elseif is_late(self, each) then
    cause = ("a task did not end within the timeout of %g s"):format(self.timeout)
    job.timeouts = (job.timeouts or 0) + 1
    jobs.refuse(job, each, cause)
    suspend(self, each, "doubted", cause)
  end
  return false
end

--- Sends a job, and says whether that worked.
---@param self luacl.action.Pool
---@param each luacl.action.Worker
---@param job luacl.action.Job
---@return boolean
function outcome.send(self, each, job)
  if worker.is_risky(each, job) and each.flights[1] then
    each.cramped = true
    return false
  elseif worker.is_risky(each, job) then
    local ok, probe = pcall(member.ping, each.member)
    if ok then
      each.state, each.probe, each.since = "doubted", probe, core.clock()
    else
      suspend(self, each, "lost", member.cause(probe))
    end
    return false
  end
  local flight, err = worker.send(each, job)
  if flight then
    job.flight, job.worker, job.device, job.label = flight, each, each.member.device, each.member.label
    jobs.unlink(job)
    return true
  end
  local cause = member.cause(err)
  if is_loss(cause) or not each.member.device.available then
    suspend(self, each, "lost", cause)
  elseif worker.trim(each) or each.flights[1] then
    -- It may only lack the memory that other tasks have.
    each.cramped = each.flights[1] ~= nil
  else
    jobs.refuse(job, each, cause)
  end
  return false
end

return outcome
