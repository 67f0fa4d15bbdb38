--- An action's devices and waiting tasks. Tasks wait on the host, and are placed as devices have room.

local core = require "luacl.core"
local jobs = require "luacl.multi.action.job"
local member = require "luacl.multi.device"
local outcome = require "luacl.multi.action.completion"
local place = require "luacl.multi.action.placement"
local timings = require "luacl.multi.timings"
local worker = require "luacl.multi.action.worker"

local internal = core.internal

local pool = {}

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

--- The pools that have unfinished tasks.
---@type table<luacl.action.Pool, true>
local active = {}

--- Frees all that the pool has on its devices.
---@param self luacl.action.Pool
function pool.close(self)
  for _, each in ipairs(self.workers) do
    worker.close(each)
  end
  for _, kernel in ipairs(self.kernels) do
    member.release_kernel(kernel)
  end
  for _, each in ipairs(self.members) do
    member.close(each)
  end
  self.kernels = {}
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
    if not each and jobs.fail_if_hopeless(self, job) then
      left = left + 1
    elseif open == 0 then
      break
    elseif each and not closed[each] and worker.has_room(each, job.bytes) then
      if not outcome.send(self, each, job) then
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
    pcall(event.on_complete, event, function(ended)
      -- If ours was released, this is a new userdata, which would keep the context until it is collected.
      if ended ~= event then
        ended:release()
      end
      each.armed = each.armed ~= event and each.armed or nil
      pool.step(self)
    end)
  end
end

---@param self luacl.action.Pool
local function advance(self)
  for _, each in ipairs(self.workers) do
    if each.probe then
      outcome.check_probe(self, each)
    end
    while each.flights[1] and outcome.check_flight(self, each) do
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
  timings.save_if_due()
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
  jobs.link(job, self.waiting.before)
  pool.step(self)
  return job
end

return pool
