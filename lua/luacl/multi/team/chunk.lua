--- Some of a job's units on one device: sending them, and bringing the results back.
---
--- No driver ever writes to the user's Hosts. Results are copied there only once the whole chunk has
--- succeeded, so a chunk can be redone from intact input, or abandoned while it still runs.

local Device = require "luacl.multi.device"
local arguments = require "luacl.multi.team.arguments"
local check = require "luacl.base.check"
local core = require "luacl.core"
local pairs = require "luacl.base.pairs"

local internal = core.internal

local Chunk = {}

--- What a device may keep between calls.
local MAX_CACHED = 512 * 1024 * 1024
--- From this size, letting a CPU read a Host in place is cheaper than copying it.
local MIN_ZERO_COPY = 256 * 1024
--- That of `double16`.
local WIDEST_ALIGNMENT = 128
--- PoCL compiles a kernel again for each group, and for ranges on each side of this.
local SMALL_RANGE = 65535

--- A Buffer that serves one argument from call to call, whatever its type.
---@class luacl.team.CachedBuffer
---@field buffer any
---@field size integer
---@field touched integer how many of its bytes have been used, on a CPU
---@field type any
---@field stage any a Host where results land, on their way to the user's

local CachedBuffer = {
  __cl_arg = function(self)
    return self.buffer, self.type
  end,
}

---@class luacl.team.Chunk
---@field task luacl.team.Task
---@field events any[]
---@field ended integer how many of them are known to have
---@field started number
---@field sent number? when all its commands were enqueued
---@field expected number? seconds
---@field cold boolean whether its time includes compiling or allocating
---@field is_zero_copy boolean? whether it reads the user's own memory, so that the call should see it end
---@field fills any[]? the Events that bring in fresh pages, which are no part of its time
---@field is_ping boolean? whether it only asks if a server answers, before the task is sent
---@field verdict? fun(): string? gives the check that failed in a Lua kernel
---@field warned boolean?

--- The bytes that a worker's buffer for `input` must have, if it lacks them.
---@param worker luacl.team.Worker
---@param input luacl.team.Input
---@return integer?
local function missing_size(worker, input)
  local cached = worker.buffers[input.index]
  local size = math.max(1, input.bytes * (input.items and worker.max_units or 1))
  return (not cached or cached.size < size) and size or nil
end

---@param worker luacl.team.Worker
---@param chunk luacl.team.Chunk
---@param input luacl.team.Input
---@return luacl.team.CachedBuffer
local function buffer_for(worker, chunk, input)
  local device, size = worker.device, missing_size(worker, input)
  if size then
    worker.buffers[input.index] =
      setmetatable({ buffer = device.context:buffer(size), size = size, touched = 0 }, CachedBuffer)
    chunk.cold = chunk.cold or not device.in_process
    if input.sent then
      -- A GPU that was timed before its uploads are staged would seem three times as slow as it is.
      internal.prepare_staging(device.queue, size)
    end
  end
  local cached, used = worker.buffers[input.index], input.bytes * (input.items and chunk.task.units or 1)
  if device.in_process and used > cached.touched then
    -- Page faults would otherwise count as work. Filling the whole buffer could outlast several calls.
    local part = { offset = cached.touched, size = used - cached.touched }
    chunk.fills = chunk.fills or {}
    chunk.fills[#chunk.fills + 1] = device.queue:fill(cached.buffer, core.type "uchar"(0), part)
    cached.touched = used
  elseif input.returned and not cached.stage and not device.in_process then
    cached.stage = core.host("uchar", cached.size, { pinned = device.staged and device.context or nil })
    chunk.cold = true
  end
  cached.type = input.type
  return cached
end

--- The bytes of `input` that a task concerns.
---@param input luacl.team.Input
---@param task luacl.team.Task
---@return any
local function bytes_of(input, task)
  local bytes = input.host:as "uchar"
  return input.items and bytes:sub(task.first * input.bytes + 1, (task.first + task.units) * input.bytes)
    or bytes
end

--- Whether a Host is aligned for every type that a kernel could take its units as. An FFI array may not be.
---@param input luacl.team.Input
---@return boolean
local function is_aligned(input)
  local alignment = WIDEST_ALIGNMENT
  while input.bytes % alignment ~= 0 do
    alignment = alignment / 2
  end
  return tonumber(input.host.address) % alignment == 0
end

---@param worker luacl.team.Worker
---@param chunk luacl.team.Chunk
---@param input luacl.team.Input
---@return any argument
local function send(worker, chunk, input)
  local device, bytes = worker.device, bytes_of(input, chunk.task)
  local size = #bytes
  local may_alias = worker.zero_copy == "all"
    or worker.zero_copy == "shares" and input.items and not chunk.cold
  if
    may_alias
    and device.in_process
    and not input.returned
    and size >= MIN_ZERO_COPY
    and is_aligned(input)
  then
    local options = { use_host = true, access = "read_only", type = input.type }
    local ok, alias = pcall(device.context.buffer, device.context, bytes, options)
    if ok then
      chunk.is_zero_copy = true
      return alias
    elseif not core.parse_error(alias) then
      error(alias, 0)
    end
  end
  local cached = buffer_for(worker, chunk, input)
  if input.sent and size > 0 then
    chunk.events[#chunk.events + 1] = internal.upload_with_event(device.queue, cached.buffer, bytes)
  end
  return cached
end

--- The group for a launch, or nil to let the driver pick. On a CPU, a driver's pick depends on the
--- range, so each new size of chunk would be compiled afresh.
---@param worker luacl.team.Worker
---@param job luacl.team.Job
---@param units integer
---@return integer?
local function group_for(worker, job, units)
  if job.group or job.enqueue or not worker.device.on_cpu then
    return job.group
  elseif units % worker.grain == 0 then
    return worker.grain <= worker.build.max_group and worker.grain or 1
  end
  return units < worker.grain and 1 or nil
end

--- Launches that differ in this may each be compiled.
---@param worker luacl.team.Worker
---@param job luacl.team.Job
---@param units integer
---@return integer
local function variant_of(worker, job, units)
  local group = worker.device.on_cpu and group_for(worker, job, units) or 0
  return units < SMALL_RANGE and -group or group
end

--- The most units that a worker should take while others can do the rest. A chunk that waits for the
--- compiler needs a copy of its input and is often redone, so it is as small as its kind can be.
---@param worker luacl.team.Worker
---@param job luacl.team.Job
---@return integer
function Chunk.max_shared_units(worker, job)
  local least = math.ceil(SMALL_RANGE / worker.grain) * worker.grain
  local is_cold = worker.device.in_process and not worker.build.launched[variant_of(worker, job, least)]
  return is_cold and least or worker.max_units
end

--- Enqueues a task on a worker's device, or a ping if that might hang.
---@param worker luacl.team.Worker
---@param job luacl.team.Job
---@param task luacl.team.Task
---@return luacl.team.Chunk
function Chunk.start(worker, job, task)
  local queue, build, values = worker.device.queue, worker.build, {}
  local group, variant = group_for(worker, job, task.units), variant_of(worker, job, task.units)
  local chunk =
    { task = task, events = {}, ended = 0, started = core.clock(), cold = not build.launched[variant] }
  for _, input in ipairs(job.inputs) do
    if missing_size(worker, input) and not Device.may_allocate(worker.device) then
      chunk.events[1] = Device.ping(worker.device)
      chunk.is_ping = true
      chunk.cold = true
      queue:flush()
      return chunk
    end
  end
  for i = 1, job.arity do
    local value = job.values[i]
    values[i] = rawequal(value, arguments.OFFSET) and task.first
      or rawequal(value, arguments.COUNT) and task.units
      or value
  end
  for _, input in ipairs(job.inputs) do
    values[input.index] = worker.broadcasts[input] or send(worker, chunk, input)
    worker.broadcasts[input] = not input.items and values[input.index] or nil
  end
  if job.enqueue then
    job:enqueue(build, chunk, values)
  else
    local range = { task.units, group = group }
    chunk.events[#chunk.events + 1] = queue:run(build.kernel, range, check.unpack(values, 1, job.arity))
    internal.forget_arguments(build.kernel)
  end
  for _, input in ipairs(job.inputs) do
    if input.returned and not worker.device.in_process then
      local cached = worker.buffers[input.index]
      chunk.events[#chunk.events + 1] =
        queue:read(cached.buffer, cached.stage, { size = task.units * input.bytes, async = true })
    end
  end
  queue:flush()
  build.launched[variant], chunk.sent = true, core.clock()
  return chunk
end

--- Whether a chunk has ended, and why it failed if it did. It never blocks.
---@param chunk luacl.team.Chunk
---@return boolean, string?
function Chunk.poll(chunk)
  for i = chunk.ended + 1, #chunk.events do
    local status = chunk.events[i].status
    if status == "failed" then
      return true, chunk.events[i].error
    elseif status ~= "complete" then
      return false
    end
    chunk.ended = i
  end
  return true
end

--- The seconds from a chunk's start to its end, which was seen at `now`. That may be long after, if an
--- upload to a GPU blocked this thread, so a CPU's own clock is asked too.
---@param worker luacl.team.Worker
---@param chunk luacl.team.Chunk
---@param now number
---@return number
function Chunk.seconds(worker, chunk, now)
  local last = worker.device.in_process and chunk.events[#chunk.events].profile
  local queued, ended = tonumber(last and last.queued or ""), tonumber(last and last.ended or "")
  if queued and ended and ended > queued then
    now = math.min(now, chunk.sent + (ended - queued) * 1e-9)
  end
  for _, fill in ipairs(chunk.fills or {}) do
    now = now - (fill.duration or 0)
  end
  return math.max(now - chunk.started, 0)
end

--- Sleeps until a chunk ends or `seconds` pass. Ctrl-C and callbacks' errors come through.
---@param chunk luacl.team.Chunk
---@param seconds number
function Chunk.wait(chunk, seconds)
  local last = chunk.events[#chunk.events]
  local ok, err = pcall(last.wait, last, seconds)
  if not ok and last.status ~= "failed" then
    error(err, 0)
  end
end

--- The results of a chunk that has succeeded, as Hosts by input. This is the last step that can fail.
---@param worker luacl.team.Worker
---@param job luacl.team.Job
---@param chunk luacl.team.Chunk
---@return table<luacl.team.Input, any>
function Chunk.results(worker, job, chunk)
  local results = {}
  for _, input in ipairs(job.inputs) do
    if input.returned then
      local cached, size = worker.buffers[input.index], chunk.task.units * input.bytes
      results[input] = worker.device.in_process
          and worker.device.queue:map(cached.buffer, "uchar", { access = "read_only", size = size })
        or cached.stage:sub(1, size)
    end
  end
  return results
end

--- Copies the results into the user's Hosts.
---@param chunk luacl.team.Chunk
---@param results table<luacl.team.Input, any>
function Chunk.commit(chunk, results)
  for input, result in pairs(results) do
    bytes_of(input, chunk.task):set(result)
    -- This also unmaps.
    result:release()
  end
end

--- The buffers, if they are few enough to keep for the next call.
---@param buffers table<integer, luacl.team.CachedBuffer>
---@return table<integer, luacl.team.CachedBuffer>?
function Chunk.keep(buffers)
  local size = 0
  for _, cached in pairs(buffers) do
    size = size + cached.size
  end
  return size <= MAX_CACHED and buffers or nil
end

return Chunk
