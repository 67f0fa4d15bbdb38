--- An action's devices and waiting tasks. Tasks wait on the host, and are placed as devices have room.

local core = require "luacl.core"
local history = require "luacl.history"
local member = require "luacl.team.member"
local place = require "luacl.action.place"
local worker = require "luacl.action.worker"

local internal = core.internal

local pool = {}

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

---@class luacl.action.Pool
---@field name string
---@field form luacl.action.Form
---@field members luacl.Member[] also those that were left out
---@field kernels any[]
---@field workers luacl.action.Worker[]
---@field errors table<any, string> by Device
---@field timeout? number
---@field on_warning? fun(message: string)
---@field waiting table the head of a ring of the jobs that no device has
---@field started integer
---@field unfinished integer
---@field changed boolean whether placing the waiting jobs may now give another answer
---@field released boolean
---@field gate? any a user event for those who wait for all jobs
---@field thread? thread

--- How many waiting tasks a placement looks at. It bounds the cost of a step, and leaves a device idle
--- if it is more than this many times slower than the rest together.
local LOOKAHEAD = 100
--- A task that never ends would otherwise take every device in turn.
local MOST_TIMEOUTS = 2

--- The pools that have unfinished tasks.
---@type table<luacl.action.Pool, true>
local active = {}

---@param job luacl.action.Job
---@param before any
local function link(job, before)
  job.before, job.after = before, before.after
  before.after.before, before.after = job, job
end

---@param job luacl.action.Job
local function unlink(job)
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

--- The message of an error. Ctrl-C is nobody's failure, and goes on up.
---@param err any
---@return string
function pool.cause_of(err)
  if tostring(err):find "interrupted!$" then
    error(err, 0)
  end
  return member.cause(err)
end

--- Frees all that the pool has on its devices.
---@param self luacl.action.Pool
function pool.close(self)
  for _, each in ipairs(self.workers) do
    worker.close(each)
  end
  for _, kernel in ipairs(self.kernels) do
    kernel.program:release()
    kernel:release()
  end
  for _, each in ipairs(self.members) do
    for _, object in pairs { each.queue, each.context } do
      object:release()
    end
  end
  self.kernels = {}
end

--- Ends a job, unless it has ended.
---@param job luacl.action.Job
---@param outcome "complete"|"failed"|"cancelled"
---@param result? any
---@param message? string
function pool.finish(job, outcome, result, message)
  if job.outcome then
    return
  end
  local self = job.pool
  job.outcome, job.result, job.error, self.unfinished = outcome, result, message, self.unfinished - 1
  job.input, job.flight, job.refusals, self.changed = nil, nil, nil, true
  -- A Task that the script keeps must not keep the devices' memory.
  job.pool, job.worker = nil, nil
  unlink(job)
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
local function fail_if_hopeless(self, job)
  local refusals, causes = job.refusals or {}, {}
  for _, each in ipairs(self.workers) do
    local device = each.member.device
    local may_run = (each.state == "ready" or each.state == "doubted") and not refusals[device]
    if may_run and (job.timeouts or 0) < MOST_TIMEOUTS then
      return false
    end
    causes[device] = refusals[device] or self.errors[device]
  end
  pool.finish(job, "failed", nil, member.report(self.members, causes))
  return true
end

---@param job luacl.action.Job
---@param each luacl.action.Worker
---@param cause string
local function refuse(job, each, cause)
  job.refusals = job.refusals or {}
  job.refusals[each.member.device] = cause
end

--- Takes a device out of use, and puts its tasks back at the head of the line. A doubted one comes back
--- if its queue runs dry without an error.
---@param self luacl.action.Pool
---@param each luacl.action.Worker
---@param state "doubted"|"lost"
---@param cause string
local function suspend(self, each, state, cause)
  local ok, probe = false, nil
  if state == "doubted" then
    ok, probe = pcall(each.queue.marker, each.queue)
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
      link(job, self.waiting)
      fail_if_hopeless(self, job)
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
local function check_probe(self, each)
  local probe = each.probe
  local status = probe.status
  if status == "complete" then
    each.state, self.errors[each.member.device] = "ready", nil
  elseif status == "failed" then
    each.state = "lost"
  elseif each.state == "doubted" and is_late(self, each) then
    each.state, self.changed = "silent", true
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
local function check_flight(self, each)
  local job, ended, cause = each.flights[1].job, worker.look(each)
  if cause and is_loss(cause) then
    suspend(self, each, "lost", cause)
  elseif cause then
    -- Not tried elsewhere: a kernel that faults would do so on each device.
    pool.finish(job, "failed", nil, ("on %s: %s"):format(each.member.label, cause))
    suspend(self, each, "doubted", cause)
  elseif ended then
    local ok, result = pcall(worker.result, each)
    pool.finish(
      job,
      ok and "complete" or "failed",
      ok and result or nil,
      not ok and pool.cause_of(result) or nil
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
    refuse(job, each, cause)
    suspend(self, each, "doubted", cause)
  end
  return false
end

--- Sends a job, and says whether that worked.
---@param self luacl.action.Pool
---@param each luacl.action.Worker
---@param job luacl.action.Job
---@return boolean
local function send(self, each, job)
  local flight, err = worker.send(each, job)
  if flight then
    job.flight, job.worker, job.device, job.label = flight, each, each.member.device, each.member.label
    unlink(job)
    return true
  end
  local cause = pool.cause_of(err)
  if is_loss(cause) or not each.member.device.available then
    suspend(self, each, "lost", cause)
  elseif worker.trim(each) or each.flights[1] then
    -- It may only lack the memory that other tasks have.
    each.cramped = each.flights[1] ~= nil
  else
    refuse(job, each, cause)
  end
  return false
end

--- Plays the waiting jobs out on the devices, and sends those whose device has room now.
--- False means that a failure has changed things, and it must start again.
---@param self luacl.action.Pool
---@return boolean
local function dispatch(self)
  local now, free, closed, open = core.clock(), {}, {}, 0
  for _, each in ipairs(self.workers) do
    free[each], closed[each] = worker.backlog(each, now), not worker.has_room(each, 0)
    open = open + (closed[each] and 0 or 1)
  end
  local job, left = self.waiting.after, LOOKAHEAD
  while job ~= self.waiting and left > 0 do
    local after, each, finish = job.after, place(self.workers, job, free)
    if not each and fail_if_hopeless(self, job) then
      left = left + 1
    elseif open == 0 then
      break
    elseif each and not closed[each] and worker.has_room(each, job.bytes) then
      if not send(self, each, job) then
        return false
      end
      free[each], left = finish, left + 1
    elseif each then
      free[each], closed[each], open = finish, true, open - (closed[each] and 0 or 1)
    end
    job, left = after, left - 1
  end
  return true
end

--- Has waits and polls come back when a device moves on. There is one callback for each at a time, so
--- that they do not pile up in a script that only reads `status`.
---@param self luacl.action.Pool
---@param each luacl.action.Worker
local function arm(self, each)
  local event = worker.next_event(each)
  if event and not each.armed then
    each.armed = event
    pcall(event.on_complete, event, function()
      each.armed = each.armed ~= event and each.armed or nil
      pool.step(self)
    end)
  end
end

---@param self luacl.action.Pool
local function advance(self)
  for _, each in ipairs(self.workers) do
    if each.probe then
      check_probe(self, each)
    end
    while each.flights[1] and check_flight(self, each) do
    end
  end
  if self.changed then
    repeat
    until dispatch(self)
    self.changed = false
  end
  if self.unfinished > 0 then
    for _, each in ipairs(self.workers) do
      arm(self, each)
    end
    return
  end
  active[self] = nil
  if not next(active) then
    internal.set_heartbeat()
  end
  if self.released then
    pool.close(self)
  end
  history.save_if_due()
end

--- Collects what the devices have done, and sends them more. It never waits, and runs no callback.
---@param self luacl.action.Pool
function pool.step(self)
  -- The coroutine's status tells of a step under way, even after an error. Also, Ctrl-C strikes only
  -- the main thread of PUC Lua, and so cannot cut a step short.
  if not self.thread or coroutine.status(self.thread) == "dead" then
    self.thread = coroutine.create(advance)
    local ok, err = coroutine.resume(self.thread, self)
    if not ok then
      error(err, 0)
    end
  end
end

--- Notices timeouts and late tasks, and makes up for a callback that Ctrl-C has cut short.
local function beat()
  local pools = {}
  for self in pairs(active) do
    pools[#pools + 1] = self
  end
  for _, self in ipairs(pools) do
    for _, each in ipairs(self.workers) do
      if each.armed ~= worker.next_event(each) then
        each.armed = nil
      end
    end
    self.changed = true
    pool.step(self)
  end
end

--- A pool with no devices yet.
---@param members luacl.Member[]
---@return luacl.action.Pool
function pool.new(members)
  local self = { members = members, kernels = {}, workers = {}, errors = {}, started = 0, unfinished = 0 }
  self.waiting, self.changed, self.released = {}, false, false
  self.waiting.before, self.waiting.after = self.waiting, self.waiting
  return self
end

---@param self luacl.action.Pool
---@param input any
---@param count integer
---@return luacl.action.Job
function pool.add(self, input, count)
  local element = self.form.result.type
  self.started = self.started + 1
  local job = { name = self.name, number = self.started, count = count, result_type = element }
  if count == 0 then
    job.outcome, job.result = "complete", core.host(element, 0)
    return job
  end
  job.pool, job.input = self, input
  job.units, job.bytes = #input + count, input.nbytes + count * element.size
  if not next(active) then
    internal.set_heartbeat(beat)
  end
  active[self], self.unfinished, self.changed = true, self.unfinished + 1, true
  link(job, self.waiting.before)
  pool.step(self)
  return job
end

return pool
