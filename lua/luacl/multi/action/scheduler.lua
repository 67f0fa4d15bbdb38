--- An action's devices and waiting tasks. Tasks wait on the host, and are placed as devices have room.

local Device = require "luacl.multi.device"
local Job = require "luacl.multi.action.job"
local Worker = require "luacl.multi.action.worker"
local choose_worker = require "luacl.multi.action.placement"
local completion = require "luacl.multi.action.completion"
local core = require "luacl.core"
local pairs = require "luacl.base.pairs"
local timings = require "luacl.base.timings"

local internal = core.internal

local Scheduler = {}

---@class luacl.action.Scheduler
---@field name string
---@field signature luacl.action.Signature
---@field devices luacl.multi.Device[] also those that were left out
---@field kernels any[]
---@field group? integer
---@field settings? luacl.Settings in place of a signature, for a Lua function
---@field data? luacl.Indexed what stands for its data
---@field result_type? any its option `type`
---@field workers luacl.action.Worker[]
---@field errors table<any, string> by Device
---@field timeout? number
---@field on_warning? fun(message: string)
---@field waiting table the head of a circular list of the jobs that no device has
---@field started integer
---@field unfinished integer
---@field changed boolean whether placing the waiting jobs may now give another answer
---@field released boolean
---@field done_event? any a user event for those who wait for all jobs
---@field thread? thread

--- How many waiting tasks a placement looks at. It bounds the cost of a step, and leaves a device idle
--- if it is more than this many times slower than the rest together.
local LOOKAHEAD = 100

--- The schedulers that have unfinished tasks.
---@type table<luacl.action.Scheduler, true>
local active = {}

--- Frees all that the scheduler has on its devices.
---@param self luacl.action.Scheduler
function Scheduler.close(self)
  for _, worker in ipairs(self.workers) do
    Worker.close(worker)
  end
  for _, kernel in ipairs(self.kernels) do
    Device.release_kernel(kernel)
  end
  for _, device in ipairs(self.devices) do
    Device.close(device)
  end
  self.kernels = {}
end

--- Simulates the waiting jobs on the devices, and sends those whose device has room now.
--- False means that a failure has changed things, and it must start again.
---@param self luacl.action.Scheduler
---@return boolean
local function dispatch(self)
  local now, free, closed, open = core.clock(), {}, {}, 0
  for _, worker in ipairs(self.workers) do
    free[worker], closed[worker] = Worker.backlog(worker, now), not Worker.has_room(worker, 0)
    open = open + (closed[worker] and 0 or 1)
  end
  local job, left = self.waiting.next, LOOKAHEAD
  while job ~= self.waiting and left > 0 do
    local following, worker, finish = job.next, choose_worker(self.workers, job, free)
    if not worker and Job.fail_if_unrunnable(self, job) then
      left = left + 1
    elseif open == 0 then
      break
    elseif worker and not closed[worker] and Worker.has_room(worker, job.bytes) then
      if not completion.send(self, worker, job) then
        return false
      end
      free[worker], left = finish, left + 1
    elseif worker then
      free[worker], closed[worker], open = finish, true, open - (closed[worker] and 0 or 1)
    end
    job, left = following, left - 1
  end
  return true
end

--- Has waits and polls come back when a device moves on. There is one callback for each at a time, so
--- that they do not pile up in a script that only reads `status`.
---@param self luacl.action.Scheduler
---@param worker luacl.action.Worker
local function watch(self, worker)
  local event = Worker.next_event(worker)
  if event and not worker.watched then
    worker.watched = event
    pcall(event.on_complete, event, function(ended)
      -- If ours was released, this is a new userdata, which would keep the context until it is collected.
      if ended ~= event then
        ended:release()
      end
      worker.watched = worker.watched ~= event and worker.watched or nil
      Scheduler.step(self)
    end)
  end
end

---@param self luacl.action.Scheduler
local function advance(self)
  for _, worker in ipairs(self.workers) do
    if worker.ping then
      completion.check_ping(self, worker)
    end
    while worker.in_flight[1] and completion.check_submission(self, worker) do
    end
  end
  if self.changed then
    repeat
    until dispatch(self)
    self.changed = false
  end
  if self.unfinished > 0 then
    for _, worker in ipairs(self.workers) do
      watch(self, worker)
    end
    return
  end
  active[self] = nil
  if not next(active) then
    internal.set_heartbeat()
  end
  if self.released then
    Scheduler.close(self)
  end
  timings.save_if_due()
end

--- Collects what the devices have done, and sends them more. It never waits, and runs no callback.
---@param self luacl.action.Scheduler
function Scheduler.step(self)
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
local function heartbeat()
  local schedulers = {}
  for self in pairs(active) do
    schedulers[#schedulers + 1] = self
  end
  for _, self in ipairs(schedulers) do
    for _, worker in ipairs(self.workers) do
      if worker.watched ~= Worker.next_event(worker) then
        worker.watched = nil
      end
    end
    self.changed = true
    Scheduler.step(self)
  end
end

--- A scheduler with no devices yet.
---@param devices luacl.multi.Device[]
---@return luacl.action.Scheduler
function Scheduler.new(devices)
  local self = { devices = devices, kernels = {}, workers = {}, errors = {}, started = 0, unfinished = 0 }
  self.waiting, self.changed, self.released = {}, false, false
  self.waiting.previous, self.waiting.next = self.waiting, self.waiting
  return self
end

---@param self luacl.action.Scheduler
---@param input any
---@param count integer
---@param job table which has its `result_type`, and what a Lua function needs
---@return luacl.action.Job
function Scheduler.add(self, input, count, job)
  local dtype = job.result_type
  self.started = self.started + 1
  job.name, job.number, job.count = self.name, self.started, count
  if count == 0 then
    job.final_status, job.result = "complete", core.host(dtype, 0)
    return job
  end
  job.scheduler, job.input = self, input
  job.units, job.bytes = #input + count, input.nbytes + count * dtype.size
  if not next(active) then
    internal.set_heartbeat(heartbeat)
  end
  active[self], self.unfinished, self.changed = true, self.unfinished + 1, true
  Job.link(job, self.waiting.previous)
  Scheduler.step(self)
  return job
end

return Scheduler
