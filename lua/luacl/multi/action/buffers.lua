--- A task's memory on a device, and the commands that take the task through it.

local check = require "luacl.base.check"
local core = require "luacl.core"
local pairs = require "luacl.base.pairs"

local Buffers = {}

--- The memory for one task, which later ones reuse.
---@class luacl.action.Buffers
---@field input? any
---@field result? any
---@field input_stage? any
---@field result_stage? any

---@param objects table<any, any>
local function release_all(objects)
  for _, object in pairs(objects) do
    object:release()
  end
end
Buffers.release_all = release_all

---@param buffers luacl.action.Buffers
---@return number
function Buffers.bytes(buffers)
  return buffers.input.size + buffers.result.size
end

--- The bytes of a task's result Buffer. Work-items of the padding that forget their bounds harm nothing.
---@param worker luacl.action.Worker
---@param job luacl.action.Job
---@return number
local function result_bytes(worker, job)
  local group = worker.group or 1
  return math.ceil(job.count / group) * group * job.result_type.size
end

--- Whether a task needs no new buffer.
---@param worker luacl.action.Worker
---@param job luacl.action.Job
---@param buffers luacl.action.Buffers
---@return boolean
function Buffers.fits(worker, job, buffers)
  return buffers.input.size >= job.input.nbytes and buffers.result.size >= result_bytes(worker, job)
end

--- Makes the input or the result hold `bytes`, with up to a quarter to spare, so that similar tasks fit too.
---@param worker luacl.action.Worker
---@param buffers table<string, any>
---@param side "input"|"result"
---@param bytes number
local function fit(worker, buffers, side, bytes)
  if buffers[side] and buffers[side].size >= bytes then
    return
  end
  local stage, context, step = side .. "_stage", worker.device.context, 256
  release_all { buffers[side], buffers[stage] }
  while step * 8 < bytes do
    step = step * 2
  end
  local size = math.max(bytes, math.min(math.max(1, math.ceil(bytes / step)) * step, worker.device.max_bytes))
  buffers[side] = context:buffer(size)
  buffers[stage] = worker.staged and core.host("uchar", size, { pinned = context }) or nil
end

--- The start of a stage, as elements. Views are released, as each would keep the context until collected.
---@param stage any
---@param bytes integer
---@param dtype any
---@return any
local function view(stage, bytes, dtype)
  local part = stage:sub(1, bytes)
  local typed = part:as(dtype)
  part:release()
  return typed
end

---@param worker luacl.action.Worker
---@param job luacl.action.Job
---@param buffers luacl.action.Buffers
---@param events any[]
---@return any result
function Buffers.enqueue(worker, job, buffers, events)
  local queue = worker.queue
  local input, count, dtype = job.input, job.count, job.result_type
  local bytes = count * dtype.size
  fit(worker, buffers, "input", input.nbytes)
  fit(worker, buffers, "result", result_bytes(worker, job))
  local result = worker.staged and view(buffers.result_stage, bytes, dtype) or core.host(dtype, count)

  -- An earlier task's result must not show through where the kernel writes nothing.
  local zero = core.type(bytes % 4 == 0 and "uint" or "uchar")(0)
  events[1] = queue:fill(buffers.result, zero, { size = bytes })
  if #input > 0 then
    local source = worker.staged and view(buffers.input_stage, input.nbytes, input.type):set(input) or input
    events[2] = queue:write(buffers.input, source, { async = true })
    release_all { worker.staged and source or nil }
  end
  if job.enqueue then
    job.verdict = job:enqueue(worker, buffers, events)
  else
    local range = { count, group = worker.group, pad = worker.group and true }
    local arguments = { buffers.input, #input, buffers.result, count, worker.data, worker.data_count }
    events[#events + 1] =
      queue:run(worker.build.kernel, range, check.unpack(arguments, 1, worker.data and 6 or 4))
  end
  events[#events + 1] = queue:read(buffers.result, result, { async = true })
  queue:flush()
  return result
end

return Buffers
