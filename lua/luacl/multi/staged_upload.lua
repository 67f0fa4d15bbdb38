--- Sends a Host to a device's Buffer, through pinned memory where that is faster.
---
--- A GPU's driver copies plain memory on one thread, where `host:set` uses several.

local core = require "luacl.core"

local upload = {}

--- One part is filled while the others are on their way.
local PARTS, PART_BYTES = 3, 16 * 1024 * 1024
--- Below these, the copying threads cost about what they save.
local MIN_WRITE, MIN_JOB = 4 * 1024 * 1024, 64 * 1024 * 1024

local ASYNC = { async = true }

--- Pinned memory, and the last write from it.
---@class luacl.Part
---@field host any
---@field event any

---@param parts luacl.Part[]
---@return luacl.Part?
local function free_part(parts)
  for _, part in ipairs(parts) do
    local status = part.event and part.event.status
    if not status or status == "complete" or status == "failed" then
      return part
    end
  end
  return nil
end

--- Enqueues the writes, and adds their events to the piece's.
---@param member luacl.Member
---@param p luacl.Piece
---@param buffer any
---@param bytes any a Host of uchar
function upload.send(member, p, buffer, bytes)
  local queue, size = member.queue, #bytes
  if not member.staged or member.unified or size < MIN_WRITE or p.task.job.sent_bytes < MIN_JOB then
    p.events[#p.events + 1] = queue:write(buffer, bytes, ASYNC)
    return
  end
  member.parts = member.parts or {}
  for i = #member.parts + 1, PARTS do
    member.parts[i], p.cold = { host = core.host("uchar", PART_BYTES, { pinned = member.context }) }, true
  end
  local step = math.ceil(size / math.ceil(size / PART_BYTES))
  for offset = 0, size - 1, step do
    local source = bytes:sub(offset + 1, math.min(offset + step, size))
    -- Waiting for a part might outlast the timeout, so without one the driver does the copying.
    local part = free_part(member.parts)
    if part then
      source = part.host:sub(1, #source):set(source)
    end
    local event = queue:write(buffer, source, { offset = offset, async = true })
    p.events[#p.events + 1] = event
    if part then
      part.event = event
    end
    source:release()
    queue:flush()
  end
end

--- Frees a member's pinned memory. The core keeps what a write still uses.
---@param member luacl.Member
function upload.close(member)
  for _, part in ipairs(member.parts or {}) do
    part.host:release()
  end
  member.parts = nil
end

return upload
