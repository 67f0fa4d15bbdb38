--- A task's memory on a device, and the commands that take the task through it.

local core = require "luacl.core"

local slots = {}

--- The memory for one task, which later ones reuse.
---@class luacl.action.Slot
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
slots.release_all = release_all

---@param slot luacl.action.Slot
---@return number
function slots.bytes(slot)
  return slot.input.size + slot.result.size
end

--- The bytes of a task's result Buffer. Work-items of the padding that forget their bounds harm nothing.
---@param worker luacl.action.Worker
---@param job luacl.action.Job
---@return number
local function result_room(worker, job)
  local group = worker.group or 1
  return math.ceil(job.count / group) * group * job.result_type.size
end

--- Whether a task needs no new buffer.
---@param worker luacl.action.Worker
---@param job luacl.action.Job
---@param slot luacl.action.Slot
---@return boolean
function slots.holds(worker, job, slot)
  return slot.input.size >= job.input.nbytes and slot.result.size >= result_room(worker, job)
end

--- Makes one side of a slot hold `bytes`, with up to a quarter to spare, so that similar tasks fit too.
---@param worker luacl.action.Worker
---@param slot table<string, any>
---@param side "input"|"result"
---@param bytes number
local function fit(worker, slot, side, bytes)
  if slot[side] and slot[side].size >= bytes then
    return
  end
  local stage, context, step = side .. "_stage", worker.member.context, 256
  release_all { slot[side], slot[stage] }
  while step * 8 < bytes do
    step = step * 2
  end
  local size = math.max(bytes, math.min(math.max(1, math.ceil(bytes / step)) * step, worker.member.max_bytes))
  slot[side] = context:buffer(size)
  slot[stage] = worker.staged and core.host("uchar", size, { pinned = context }) or nil
end

--- The start of a stage, as elements. Views are released, as each would keep the context until collected.
---@param stage any
---@param bytes integer
---@param element any
---@return any
local function view(stage, bytes, element)
  local part = stage:sub(1, bytes)
  local typed = part:as(element)
  part:release()
  return typed
end

---@param worker luacl.action.Worker
---@param job luacl.action.Job
---@param slot luacl.action.Slot
---@param events any[]
---@return any result
function slots.enqueue(worker, job, slot, events)
  local queue, input, count, element = worker.queue, job.input, job.count, job.result_type
  local bytes = count * element.size
  fit(worker, slot, "input", input.nbytes)
  fit(worker, slot, "result", result_room(worker, job))
  local result = worker.staged and view(slot.result_stage, bytes, element) or core.host(element, count)

  -- An earlier task's result must not show through where the kernel writes nothing.
  local zero = core.type(bytes % 4 == 0 and "uint" or "uchar")(0)
  events[1] = queue:fill(slot.result, zero, { size = bytes })
  if #input > 0 then
    local source = worker.staged and view(slot.input_stage, input.nbytes, input.type):set(input) or input
    events[2] = queue:write(slot.input, source, { async = true })
    release_all { worker.staged and source or nil }
  end
  local range = { count, group = worker.group, pad = worker.group and true }
  if worker.data then
    events[#events + 1] =
      queue:run(worker.kernel, range, slot.input, #input, slot.result, count, worker.data, worker.data_count)
  else
    events[#events + 1] = queue:run(worker.kernel, range, slot.input, #input, slot.result, count)
  end
  events[#events + 1] = queue:read(slot.result, result, { async = true })
  queue:flush()
  return result
end

return slots
