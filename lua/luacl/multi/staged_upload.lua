--- Sends a Host to a device's Buffer, through pinned memory where that is faster.
---
--- A GPU's driver copies plain memory on one thread, where `host:set` uses several.

local core = require "luacl.core"

local staged_upload = {}

--- One stage is filled while the others are on their way.
local STAGES, STAGE_BYTES = 3, 16 * 1024 * 1024
--- Below these, the copying threads cost about what they save.
local MIN_WRITE, MIN_JOB = 4 * 1024 * 1024, 64 * 1024 * 1024

local ASYNC = { async = true }

--- Pinned memory, and the last write from it.
---@class luacl.multi.Stage
---@field host any
---@field event any

---@param stages luacl.multi.Stage[]
---@return luacl.multi.Stage?
local function free_stage(stages)
  for _, stage in ipairs(stages) do
    local status = stage.event and stage.event.status
    if not status or status == "complete" or status == "failed" then
      return stage
    end
  end
  return nil
end

--- Enqueues the writes, and adds their events to the chunk's.
---@param device luacl.multi.Device
---@param chunk luacl.team.Chunk
---@param buffer any
---@param bytes any a Host of uchar
function staged_upload.send(device, chunk, buffer, bytes)
  local queue, size = device.queue, #bytes
  if not device.staged or device.unified or size < MIN_WRITE or chunk.task.job.sent_bytes < MIN_JOB then
    chunk.events[#chunk.events + 1] = queue:write(buffer, bytes, ASYNC)
    return
  end
  device.stages = device.stages or {}
  for i = #device.stages + 1, STAGES do
    device.stages[i], chunk.cold =
      { host = core.host("uchar", STAGE_BYTES, { pinned = device.context }) }, true
  end
  local step = math.ceil(size / math.ceil(size / STAGE_BYTES))
  for offset = 0, size - 1, step do
    local source = bytes:sub(offset + 1, math.min(offset + step, size))
    -- Waiting for a stage might outlast the timeout, so without one the driver does the copying.
    local stage = free_stage(device.stages)
    if stage then
      source = stage.host:sub(1, #source):set(source)
    end
    local event = queue:write(buffer, source, { offset = offset, async = true })
    chunk.events[#chunk.events + 1] = event
    if stage then
      stage.event = event
    end
    source:release()
    queue:flush()
  end
end

--- Frees a device's pinned memory. The core keeps what a write still uses.
---@param device luacl.multi.Device
function staged_upload.close(device)
  for _, stage in ipairs(device.stages or {}) do
    stage.host:release()
  end
  device.stages = nil
end

return staged_upload
