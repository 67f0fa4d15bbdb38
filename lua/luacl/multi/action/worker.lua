--- One device of an action: its kernel, its copy of the data, and the tasks that it has been sent.

local core = require "luacl.core"
local timings = require "luacl.base.timings"
local may_allocate = require("luacl.multi.device").may_allocate
local Buffers = require "luacl.multi.action.buffers"
local CostModel = require "luacl.multi.cost_model"

local Worker = {}

local release_all = Buffers.release_all

--- A task's commands on a device.
---@class luacl.action.Submission
---@field job luacl.action.Job
---@field buffers luacl.action.Buffers
---@field events any[]
---@field result any the Host that the last command fills
---@field bytes number
---@field expected number seconds
---@field verdict? fun(): string? gives the check that failed in a Lua kernel

---@class luacl.action.Worker
---@field device luacl.multi.Device
---@field build luacl.multi.Build
---@field queue any
---@field data? any
---@field data_count? integer
---@field group? integer
---@field staged boolean whether transfers go through pinned memory
---@field key string
---@field model? luacl.CostModel
---@field warm boolean whether a task has ended, and so the driver has compiled what it will
---@field in_flight luacl.action.Submission[] oldest first
---@field free_buffers luacl.action.Buffers[]
---@field since number when the oldest submission, or the ping, began
---@field seen number when the oldest submission was last seen unfinished
---@field state "ready"|"suspect"|"unresponsive"|"lost"
---@field ping? any the Event that will show that a suspect or unresponsive device works
---@field watched? any the Event that has the action's callback
---@field must_drain boolean whether its submissions must end before it takes another
---@field idle_seconds number the seconds of work that others have done since it last had any

--- A device holds two tasks, so that it has the next at hand. It takes more while they last less than
--- a frame, so that a script that polls once in each keeps it busy.
local MIN_AHEAD = 2
local MAX_AHEAD = 32
local SECONDS_AHEAD = 0.02
local BYTES_AHEAD = 64 * 2 ^ 20

---@param build luacl.multi.Build
---@param data any
---@param group? integer
---@return luacl.action.Worker
function Worker.open(build, data, group)
  local device, kernel = build.device, build.kernel
  local limits = kernel and kernel:work_group_info() or { work_group_size = math.huge }
  local required = limits.compile_work_group_size and limits.compile_work_group_size[1] or 0
  local limit = math.min(limits.work_group_size, device.handle.max_work_item_sizes[1])
  if group and required > 0 and group ~= required then
    error(("the group is %d, but the kernel requires %d"):format(group, required), 0)
  elseif group and required == 0 and group > limit then
    error(("the group is %d, but the kernel's limit is %d"):format(group, limit), 0)
  end
  device.queue:release()
  device.queue = device.context:queue { profiling = true }
  local key = timings.key("action", build.key, data and #data or 0, group or 0)
  local buffer = data
    and device.context:buffer(#data > 0 and data or 1, { access = "read_only", type = false })
  return {
    device = device,
    build = build,
    queue = device.queue,
    data = buffer,
    data_count = data and #data,
    group = group or (required > 0 and required or nil),
    -- With pageable memory, NVIDIA's asynchronous transfers block behind a running kernel.
    staged = device.staged,
    key = key,
    model = CostModel.valid(timings.get(key)),
    warm = false,
    in_flight = {},
    free_buffers = {},
    since = 0,
    seen = 0,
    state = "ready",
    must_drain = false,
    idle_seconds = 0,
  }
end

--- Lets go of the memory that no submission uses, and says whether there was any.
---@param self luacl.action.Worker
---@return boolean
function Worker.trim(self)
  local free_buffers = self.free_buffers
  self.free_buffers = {}
  for _, buffers in ipairs(free_buffers) do
    release_all(buffers)
  end
  return #free_buffers > 0
end

--- Gives up its submissions, and returns them. The core keeps what their commands still use.
---@param self luacl.action.Worker
---@return luacl.action.Submission[]
function Worker.abandon(self)
  local in_flight = self.in_flight
  self.in_flight, self.must_drain = {}, false
  for _, submission in ipairs(in_flight) do
    release_all(submission.buffers)
    release_all(submission.events)
    release_all { self.staged and submission.result or nil }
  end
  return in_flight
end

---@param self luacl.action.Worker
function Worker.close(self)
  Worker.abandon(self)
  Worker.trim(self)
  release_all { self.data, self.ping }
  self.state, self.ping, self.watched = "lost", nil, nil
end

--- Whether it may be sent one more task, of `bytes`. One that has not been timed takes one at a time.
---@param self luacl.action.Worker
---@param bytes number
---@return boolean
function Worker.has_room(self, bytes)
  local count, seconds = #self.in_flight, 0
  if self.state ~= "ready" or count >= MAX_AHEAD or (count > 0 and (self.must_drain or not self.model)) then
    return false
  end
  for _, submission in ipairs(self.in_flight) do
    seconds, bytes = seconds + submission.expected, bytes + submission.bytes
  end
  return count < MIN_AHEAD or (seconds < SECONDS_AHEAD and bytes <= BYTES_AHEAD)
end

--- The seconds until its submissions end. One that is late is taken to need as long again as it is late.
---@param self luacl.action.Worker
---@param now number
---@return number
function Worker.backlog(self, now)
  local seconds = 0
  for i, submission in ipairs(self.in_flight) do
    seconds = seconds + (i == 1 and math.abs(submission.expected - (now - self.since)) or submission.expected)
  end
  return seconds
end

--- Whether sending a task might hang, as it needs a new buffer.
---@param self luacl.action.Worker
---@param job luacl.action.Job
---@return boolean
function Worker.may_hang(self, job)
  if may_allocate(self.device) then
    return false
  end
  local buffers = self.free_buffers[#self.free_buffers]
  return not buffers or not Buffers.fits(self, job, buffers)
end

--- Sends a task. Gives its submission, or nil and the error.
---@param self luacl.action.Worker
---@param job luacl.action.Job
---@return luacl.action.Submission?, any
function Worker.send(self, job)
  local buffers, events = table.remove(self.free_buffers) or {}, {}
  local ok, result = pcall(Buffers.enqueue, self, job, buffers, events)
  if not ok then
    release_all(buffers)
    release_all(events)
    return nil, result
  end
  if not self.in_flight[1] then
    self.since = core.clock()
  end
  local expected = self.model and CostModel.predict(self.model, job.units) or 0
  local submission = { job = job, buffers = buffers, events = events, result = result, expected = expected }
  submission.bytes, submission.verdict = job.bytes, job.verdict
  self.in_flight[#self.in_flight + 1], self.idle_seconds = submission, 0
  return submission
end

--- The Event whose end it next needs attention for.
---@param self luacl.action.Worker
---@return any
function Worker.next_event(self)
  local events = self.in_flight[1] and self.in_flight[1].events
  return self.ping or events and events[#events]
end

--- Whether the oldest submission has ended, and its error if it failed.
---@param self luacl.action.Worker
---@return boolean, string?
function Worker.poll(self)
  local events, now = self.in_flight[1].events, core.clock()
  local status = events[#events].status
  if status ~= "complete" and status ~= "failed" then
    self.seen = now
    return false
  end
  for _, event in ipairs(events) do
    if event.status == "failed" then
      return true, event.error
    end
  end
  return true
end

--- The result of the oldest submission, whose commands have ended well. A failed check is raised.
---@param self luacl.action.Worker
---@return any
function Worker.result(self)
  local result, verdict = self.in_flight[1].result, self.in_flight[1].verdict
  local failure = verdict and verdict()
  if failure then
    -- The first place in a message is dropped, as it is usually one of luacl's.
    error(failure)
  end
  return self.staged and core.host(result.type, result) or result
end

---@param events any[]
---@return number
local function device_seconds(events)
  return events[1].duration + core.elapsed(events[1], events[#events])
end

--- Takes off the oldest submission, which has ended well, and learns from it. Gives its seconds.
---@param self luacl.action.Worker
---@return number
function Worker.retire(self)
  local submission = table.remove(self.in_flight, 1)
  local timed, seconds = pcall(device_seconds, submission.events)
  -- PoCL-Remote mixes its machines' clocks. Ours also counts the time until the script looked.
  if not timed or self.device.remote then
    seconds = core.clock() - self.since
  end
  -- A device's own clock misses other programs' work.
  seconds = math.max(seconds, self.seen - self.since)
  local update = self.warm and CostModel.add or CostModel.add_upper_bound
  self.model = update(self.model, submission.job.units, seconds)
  if self.model then
    timings.put(self.key, self.model)
  end
  self.warm = true
  self.since = core.clock()
  self.must_drain = self.must_drain and #self.in_flight > 0
  self.device.last_seen = self.since
  release_all { self.staged and submission.result or nil }
  release_all(submission.events)

  local bytes = Buffers.bytes(submission.buffers)
  for _, buffers in ipairs(self.free_buffers) do
    bytes = bytes + Buffers.bytes(buffers)
  end
  for _, other in ipairs(self.in_flight) do
    bytes = bytes + Buffers.bytes(other.buffers)
  end
  if #self.free_buffers + #self.in_flight < MIN_AHEAD or bytes <= 2 * BYTES_AHEAD then
    self.free_buffers[#self.free_buffers + 1] = submission.buffers
  else
    release_all(submission.buffers)
  end
  return seconds
end

return Worker
