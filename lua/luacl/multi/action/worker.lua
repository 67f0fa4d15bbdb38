--- One device of an action: its kernel, its copy of the data, and the tasks that it has been sent.

local core = require "luacl.core"
local timings = require "luacl.multi.timings"
local may_allocate = require("luacl.multi.device").may_allocate
local model = require "luacl.multi.cost_model"
local slots = require "luacl.multi.action.buffers"

local worker = {}

local release_all = slots.release_all

--- A task's commands on a device.
---@class luacl.action.Flight
---@field job luacl.action.Job
---@field slot luacl.action.Slot
---@field events any[]
---@field result any the Host that the last command fills
---@field bytes number
---@field expected number seconds

---@class luacl.action.Worker
---@field member luacl.Member
---@field kernel any
---@field queue any
---@field data? any
---@field data_count? integer
---@field group? integer
---@field staged boolean whether transfers go through pinned memory
---@field key string
---@field model? luacl.Model
---@field warm boolean whether a task has ended, and so the driver has compiled what it will
---@field flights luacl.action.Flight[] oldest first
---@field spare luacl.action.Slot[]
---@field since number when the oldest flight, or the probe, began
---@field seen number when the oldest flight was last seen unfinished
---@field state "ready"|"doubted"|"silent"|"lost"
---@field probe? any the Event that will show that a doubted or silent device works
---@field armed? any the Event that has the action's callback
---@field cramped boolean whether its flights must end before it takes another
---@field passed number the seconds of work that others have done since it last had any

--- A device holds two tasks, so that it has the next at hand. It takes more while they last less than
--- a frame, so that a script that polls once in each keeps it busy.
local LEAST_AHEAD, MOST_AHEAD, SECONDS_AHEAD, BYTES_AHEAD = 2, 32, 0.02, 64 * 2 ^ 20

---@param built luacl.Built
---@param data any
---@param group? integer
---@return luacl.action.Worker
function worker.open(built, data, group)
  local member, kernel = built.member, built.kernel
  local limits = kernel:work_group_info()
  local required = limits.compile_work_group_size and limits.compile_work_group_size[1] or 0
  local most = math.min(limits.work_group_size, member.device.max_work_item_sizes[1])
  if group and required > 0 and group ~= required then
    error(("the group is %d, but the kernel requires %d"):format(group, required), 0)
  elseif group and required == 0 and group > most then
    error(("the group is %d, but the kernel's limit is %d"):format(group, most), 0)
  end
  member.queue:release()
  member.queue = member.context:queue { profiling = true }
  local key = timings.key("action", built.key, data and #data or 0, group or 0)
  local buffer = data
    and member.context:buffer(#data > 0 and data or 1, { access = "read_only", type = false })
  return {
    member = member,
    kernel = kernel,
    queue = member.queue,
    data = buffer,
    data_count = data and #data,
    group = group or (required > 0 and required or nil),
    -- With pageable memory, NVIDIA's asynchronous transfers block behind a running kernel.
    staged = member.staged,
    key = key,
    model = model.valid(timings.get(key)),
    warm = false,
    flights = {},
    spare = {},
    since = 0,
    seen = 0,
    state = "ready",
    cramped = false,
    passed = 0,
  }
end

--- Lets go of the memory that no flight uses, and says whether there was any.
---@param self luacl.action.Worker
---@return boolean
function worker.trim(self)
  local spare = self.spare
  self.spare = {}
  for _, slot in ipairs(spare) do
    release_all(slot)
  end
  return #spare > 0
end

--- Gives up its flights, and returns them. The core keeps what their commands still use.
---@param self luacl.action.Worker
---@return luacl.action.Flight[]
function worker.abandon(self)
  local flights = self.flights
  self.flights, self.cramped = {}, false
  for _, flight in ipairs(flights) do
    release_all(flight.slot)
    release_all(flight.events)
    release_all { self.staged and flight.result or nil }
  end
  return flights
end

---@param self luacl.action.Worker
function worker.close(self)
  worker.abandon(self)
  worker.trim(self)
  release_all { self.data, self.probe }
  self.state, self.probe, self.armed = "lost", nil, nil
end

--- Whether it may be sent one more task, of `bytes`. One that has not been timed takes one at a time.
---@param self luacl.action.Worker
---@param bytes number
---@return boolean
function worker.has_room(self, bytes)
  local count, seconds = #self.flights, 0
  if self.state ~= "ready" or count >= MOST_AHEAD or (count > 0 and (self.cramped or not self.model)) then
    return false
  end
  for _, flight in ipairs(self.flights) do
    seconds, bytes = seconds + flight.expected, bytes + flight.bytes
  end
  return count < LEAST_AHEAD or (seconds < SECONDS_AHEAD and bytes <= BYTES_AHEAD)
end

--- The seconds until its flights end. One that is late is taken to need as long again as it is late.
---@param self luacl.action.Worker
---@param now number
---@return number
function worker.backlog(self, now)
  local seconds = 0
  for i, flight in ipairs(self.flights) do
    seconds = seconds + (i == 1 and math.abs(flight.expected - (now - self.since)) or flight.expected)
  end
  return seconds
end

--- Whether sending a task might hang, as it needs a new buffer.
---@param self luacl.action.Worker
---@param job luacl.action.Job
---@return boolean
function worker.is_risky(self, job)
  if may_allocate(self.member) then
    return false
  end
  local slot = self.spare[#self.spare]
  return not slot or not slots.holds(self, job, slot)
end

--- Sends a task. Gives its flight, or nil and the error.
---@param self luacl.action.Worker
---@param job luacl.action.Job
---@return luacl.action.Flight?, any
function worker.send(self, job)
  local slot, events = table.remove(self.spare) or {}, {}
  local ok, result = pcall(slots.enqueue, self, job, slot, events)
  if not ok then
    release_all(slot)
    release_all(events)
    return nil, result
  end
  if not self.flights[1] then
    self.since = core.clock()
  end
  local expected = self.model and model.predict(self.model, job.units) or 0
  local flight = { job = job, slot = slot, events = events, result = result, expected = expected }
  flight.bytes = job.bytes
  self.flights[#self.flights + 1], self.passed = flight, 0
  return flight
end

--- The Event whose end it next needs attention for.
---@param self luacl.action.Worker
---@return any
function worker.next_event(self)
  local events = self.flights[1] and self.flights[1].events
  return self.probe or events and events[#events]
end

--- Whether the oldest flight has ended, and its error if it failed.
---@param self luacl.action.Worker
---@return boolean, string?
function worker.look(self)
  local events, now = self.flights[1].events, core.clock()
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

--- The result of the oldest flight, which has ended well.
---@param self luacl.action.Worker
---@return any
function worker.result(self)
  local result = self.flights[1].result
  return self.staged and core.host(result.type, result) or result
end

---@param events any[]
---@return number
local function device_seconds(events)
  return events[1].duration + core.elapsed(events[1], events[#events])
end

--- Takes off the oldest flight, which has ended well, and learns from it. Gives its seconds.
---@param self luacl.action.Worker
---@return number
function worker.retire(self)
  local flight = table.remove(self.flights, 1)
  local timed, seconds = pcall(device_seconds, flight.events)
  -- PoCL-Remote mixes its machines' clocks. Ours also counts the time until the script looked.
  if not timed or self.member.remote then
    seconds = core.clock() - self.since
  end
  -- A device's own clock misses other programs' work.
  seconds = math.max(seconds, self.seen - self.since)
  self.model = (self.warm and model.add or model.at_most)(self.model, flight.job.units, seconds)
  if self.model then
    timings.put(self.key, self.model)
  end
  self.warm, self.since, self.cramped = true, core.clock(), self.cramped and #self.flights > 0
  self.member.heard = self.since
  release_all { self.staged and flight.result or nil }
  release_all(flight.events)

  local bytes = slots.bytes(flight.slot)
  for _, slot in ipairs(self.spare) do
    bytes = bytes + slots.bytes(slot)
  end
  for _, other in ipairs(self.flights) do
    bytes = bytes + slots.bytes(other.slot)
  end
  if #self.spare + #self.flights < LEAST_AHEAD or bytes <= 2 * BYTES_AHEAD then
    self.spare[#self.spare + 1] = flight.slot
  else
    release_all(flight.slot)
  end
  return seconds
end

return worker
