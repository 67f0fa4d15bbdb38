--- Which of a team's devices take part in a call, and how large their chunks may be.

local CostModel = require "luacl.multi.cost_model"
local check = require "luacl.base.check"
local partition = require "luacl.multi.team.partition"
local timings = require "luacl.base.timings"

--- The most that a chunk's shares take together.
local MAX_CHUNK_BYTES = 256 * 1024 * 1024

--- A kernel on one device, from call to call.
---@class luacl.team.Build: luacl.multi.Build
---@field max_group integer
---@field launched table<integer, boolean> the variants of launch that the driver has compiled
---@field failures integer in a row
---@field backoff integer calls to sit out

--- An entry during one call.
---@class luacl.team.Worker
---@field build luacl.team.Build
---@field device luacl.multi.Device
---@field key string
---@field model luacl.CostModel?
---@field rank integer its turn to be given work
---@field grain integer
---@field max_units integer the units of the largest chunk
---@field buffers table<integer, luacl.team.CachedBuffer>
---@field broadcasts table<luacl.team.Input, any> what it has been sent whole
---@field chunk luacl.team.Chunk? what it is busy with, perhaps from an earlier call
---@field chunk_count integer?
---@field zero_copy "all"|"shares"|false|nil which const Hosts a CPU may read in place
---@field excluded "backoff"|"failed"|nil
---@field done integer units

--- The workers whose devices can hold the job, with their models.
---@param builds luacl.team.Build[]
---@param job luacl.team.Job
---@param keys string[]
---@return luacl.team.Worker[]
return function(builds, job, keys)
  local grain, widest, largest = job.group or partition.grain(job.count), 1, 0
  for _, input in ipairs(job.inputs) do
    widest = input.items and math.max(widest, input.bytes) or widest
    largest = input.items and largest or math.max(largest, input.bytes)
  end
  local max_units = math.min(math.floor(MAX_CHUNK_BYTES / math.max(job.unit_bytes, 1 / 8)), job.count)
  grain = (job.group or max_units >= grain) and grain or 1
  largest = math.max(largest, widest * grain)
  local workers, limit, any_available = {}, 0, false
  for i, build in ipairs(builds) do
    local device = build.device
    limit = math.max(limit, device.max_bytes)
    if largest <= device.max_bytes then
      local model, excluded = CostModel.valid(timings.get(keys[i])), build.backoff > 0 and "backoff" or nil
      local worker =
        { build = build, device = device, key = keys[i], model = model, excluded = excluded, done = 0 }
      worker.chunk = device.chunk
      worker.buffers = device.buffers or {}
      worker.broadcasts = {}
      worker.rank = i + #builds * (model and (device.in_process and 1 or 2) or 0)
      workers[#workers + 1] = worker
      -- The call owns the buffers, so that a call from inside it, or after Ctrl-C, makes others.
      device.buffers = nil
      build.backoff = math.max(build.backoff - 1, 0)
      any_available = any_available or not excluded
      max_units = math.min(max_units, math.floor(device.max_bytes / widest))
    end
  end
  if not workers[1] then
    local message =
      "it needs a buffer of %.0f bytes, and no device allows more than %.0f [CL_INVALID_BUFFER_SIZE]"
    check.fail(job.name, message, largest, limit)
  end
  table.sort(workers, function(a, b)
    return a.rank < b.rank
  end)
  for _, worker in ipairs(workers) do
    worker.grain = grain
    worker.max_units = math.max(max_units, grain)
    worker.excluded = any_available and worker.excluded or nil
  end
  return workers
end
