--- Some of a job's units on one device: sending them, and bringing the results home.
---
--- No driver ever writes to the user's Hosts. Results are copied there only once the whole piece has
--- succeeded, so a piece can be redone from intact input, or abandoned while it still runs.

local call = require "luacl.multi.team.arguments"
local check = require "luacl.base.check"
local core = require "luacl.core"
local members = require "luacl.multi.device"
local upload = require "luacl.multi.staged_upload"

local internal = core.internal

local piece = {}

--- What a device may keep between calls.
local MAX_KEPT = 512 * 1024 * 1024
--- From this size, lending a Host to a CPU is cheaper than copying it.
local MIN_LENT = 256 * 1024
--- PoCL compiles a kernel again for each group, and for ranges on each side of this.
local SMALL_RANGE = 65535

--- A Buffer that serves one argument from call to call, whatever its type.
---@class luacl.Slot
---@field buffer any
---@field size integer
---@field touched integer how many of its bytes have been used, on a CPU
---@field type any
---@field stage any a Host where results land, on their way to the user's

local Slot = {
  __cl_arg = function(self)
    return self.buffer, self.type
  end,
}

---@class luacl.Piece
---@field task luacl.Task
---@field events any[]
---@field ended integer how many of them are known to have
---@field started number
---@field sent number? when all its commands were enqueued
---@field expected number? seconds
---@field cold boolean whether its time includes compiling or allocating
---@field borrows boolean? whether the device reads the user's own memory, so that the call should see it end
---@field fills any[]? the Events that bring in fresh pages, which are no part of its time
---@field is_ping boolean? whether it only asks if a server answers, before the task is sent
---@field warned boolean?

--- The bytes that a worker's slot for `input` must have, if it lacks them.
---@param worker luacl.Worker
---@param input luacl.Input
---@return integer?
local function lacks(worker, input)
  local slot, size = worker.slots[input.index], math.max(1, input.bytes * (input.items and worker.most or 1))
  return (not slot or slot.size < size) and size or nil
end

---@param worker luacl.Worker
---@param p luacl.Piece
---@param input luacl.Input
---@return luacl.Slot
local function slot_for(worker, p, input)
  local member, size = worker.member, lacks(worker, input)
  if size then
    worker.slots[input.index] =
      setmetatable({ buffer = member.context:buffer(size), size = size, touched = 0 }, Slot)
    p.cold = p.cold or not member.in_host
  end
  local slot, used = worker.slots[input.index], input.bytes * (input.items and p.task.units or 1)
  if member.in_host and used > slot.touched then
    -- Page faults would otherwise count as work. Filling the whole slot could outlast several calls.
    local part = { offset = slot.touched, size = used - slot.touched }
    p.fills = p.fills or {}
    p.fills[#p.fills + 1], slot.touched = member.queue:fill(slot.buffer, core.type "uchar"(0), part), used
  elseif input.returned and not slot.stage and not member.in_host then
    slot.stage, p.cold =
      core.host("uchar", slot.size, { pinned = member.staged and member.context or nil }), true
  end
  slot.type = input.type
  return slot
end

--- The bytes of `input` that a task concerns.
---@param input luacl.Input
---@param task luacl.Task
---@return any
local function bytes_of(input, task)
  local bytes = input.host:as "uchar"
  return input.items and bytes:sub(task.first * input.bytes + 1, (task.first + task.units) * input.bytes)
    or bytes
end

---@param worker luacl.Worker
---@param p luacl.Piece
---@param input luacl.Input
---@return any argument
local function send(worker, p, input)
  local member, bytes = worker.member, bytes_of(input, p.task)
  local size = #bytes
  local may_borrow = worker.lending == "all" or worker.lending == "shares" and input.items and not p.cold
  if may_borrow and member.in_host and not input.returned and size >= MIN_LENT then
    local options = { use_host = true, access = "read_only", type = input.type }
    local ok, lent = pcall(member.context.buffer, member.context, bytes, options)
    if ok then
      p.borrows = true
      return lent
    elseif not core.parse_error(lent) then
      error(lent, 0)
    end
  end
  local slot = slot_for(worker, p, input)
  if input.sent and size > 0 then
    upload.send(member, p, slot.buffer, bytes)
  end
  return slot
end

--- The group for a launch, or nil to let the driver pick. On a CPU, a driver's pick depends on the
--- range, so each new size of piece would be compiled afresh.
---@param worker luacl.Worker
---@param job luacl.Job
---@param units integer
---@return integer?
local function group_for(worker, job, units)
  if job.group or not worker.member.on_cpu then
    return job.group
  elseif units % worker.granule == 0 then
    return worker.granule <= worker.entry.max_group and worker.granule or 1
  end
  return units < worker.granule and 1 or nil
end

--- Launches that differ in this may each be compiled.
---@param worker luacl.Worker
---@param job luacl.Job
---@param units integer
---@return integer
local function variant_of(worker, job, units)
  local group = worker.member.on_cpu and group_for(worker, job, units) or 0
  return units < SMALL_RANGE and -group or group
end

--- The most units that a worker should take while others can do the rest. A piece that waits for the
--- compiler needs a copy of its input and is often redone, so it is as small as its kind can be.
---@param worker luacl.Worker
---@param job luacl.Job
---@return integer
function piece.most_shared(worker, job)
  local least = math.ceil(SMALL_RANGE / worker.granule) * worker.granule
  local is_cold = worker.member.in_host and not worker.entry.launched[variant_of(worker, job, least)]
  return is_cold and least or worker.most
end

--- Enqueues a task on a worker's device, or a ping if that might hang.
---@param worker luacl.Worker
---@param job luacl.Job
---@param task luacl.Task
---@return luacl.Piece
function piece.start(worker, job, task)
  local queue, entry, values = worker.member.queue, worker.entry, {}
  local group, variant = group_for(worker, job, task.units), variant_of(worker, job, task.units)
  local p =
    { task = task, events = {}, ended = 0, started = core.clock(), cold = not entry.launched[variant] }
  for _, input in ipairs(job.inputs) do
    if lacks(worker, input) and not members.may_allocate(worker.member) then
      p.events[1], p.is_ping, p.cold = members.ping(worker.member), true, true
      queue:flush()
      return p
    end
  end
  for i = 1, job.arity do
    local value = job.values[i]
    values[i] = rawequal(value, call.OFFSET) and task.first
      or rawequal(value, call.COUNT) and task.units
      or value
  end
  for _, input in ipairs(job.inputs) do
    values[input.index] = worker.wholes[input] or send(worker, p, input)
    worker.wholes[input] = not input.items and values[input.index] or nil
  end
  local range = { task.units, group = group }
  p.events[#p.events + 1] = queue:run(entry.kernel, range, check.unpack(values, 1, job.arity))
  internal.forget_arguments(entry.kernel)
  for _, input in ipairs(job.inputs) do
    if input.returned and not worker.member.in_host then
      local slot = worker.slots[input.index]
      p.events[#p.events + 1] =
        queue:read(slot.buffer, slot.stage, { size = task.units * input.bytes, async = true })
    end
  end
  queue:flush()
  entry.launched[variant], p.sent = true, core.clock()
  return p
end

--- Whether a piece has ended, and why it failed if it did. It never blocks.
---@param p luacl.Piece
---@return boolean, string?
function piece.poll(p)
  for i = p.ended + 1, #p.events do
    local status = p.events[i].status
    if status == "failed" then
      return true, p.events[i].error
    elseif status ~= "complete" then
      return false
    end
    p.ended = i
  end
  return true
end

--- The seconds from a piece's start to its end, which was seen at `now`. That may be long after, if an
--- upload to a GPU blocked this thread, so a CPU's own clock is asked too.
---@param worker luacl.Worker
---@param p luacl.Piece
---@param now number
---@return number
function piece.seconds(worker, p, now)
  local last = worker.member.in_host and p.events[#p.events].profile
  local queued, ended = tonumber(last and last.queued or ""), tonumber(last and last.ended or "")
  if queued and ended and ended > queued then
    now = math.min(now, p.sent + (ended - queued) * 1e-9)
  end
  for _, fill in ipairs(p.fills or {}) do
    now = now - (fill.duration or 0)
  end
  return math.max(now - p.started, 0)
end

--- Sleeps until a piece ends or `seconds` pass. Ctrl-C and callbacks' errors come through.
---@param p luacl.Piece
---@param seconds number
function piece.wait(p, seconds)
  local last = p.events[#p.events]
  local ok, err = pcall(last.wait, last, seconds)
  if not ok and last.status ~= "failed" then
    error(err, 0)
  end
end

--- The results of a piece that has succeeded, as Hosts by input. This is the last step that can fail.
---@param worker luacl.Worker
---@param job luacl.Job
---@param p luacl.Piece
---@return table<luacl.Input, any>
function piece.results(worker, job, p)
  local results = {}
  for _, input in ipairs(job.inputs) do
    if input.returned then
      local slot, size = worker.slots[input.index], p.task.units * input.bytes
      results[input] = worker.member.in_host
          and worker.member.queue:map(slot.buffer, "uchar", { access = "read_only", size = size })
        or slot.stage:sub(1, size)
    end
  end
  return results
end

--- Copies the results into the user's Hosts.
---@param p luacl.Piece
---@param results table<luacl.Input, any>
function piece.commit(p, results)
  for input, result in pairs(results) do
    bytes_of(input, p.task):set(result)
    -- This also unmaps.
    result:release()
  end
end

--- The slots, if they are few enough to keep for the next call.
---@param slots table<integer, luacl.Slot>
---@return table<integer, luacl.Slot>?
function piece.keep(slots)
  local size = 0
  for _, slot in pairs(slots) do
    size = size + slot.size
  end
  return size <= MAX_KEPT and slots or nil
end

return piece
