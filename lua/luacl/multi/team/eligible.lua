--- Which of a team's devices take part in a call, and how large their pieces may be.

local check = require "luacl.base.check"
local model = require "luacl.multi.cost_model"
local plan = require "luacl.multi.team.partition"
local timings = require "luacl.multi.timings"

--- The most that a piece's shares take together.
local PIECE_BYTES = 256 * 1024 * 1024

--- A kernel on one device, from call to call.
---@class luacl.Entry: luacl.Built
---@field max_group integer
---@field launched table<integer, boolean> the forms of launch that the driver has compiled
---@field failures integer in a row
---@field rest integer calls to sit out

--- An entry during one call.
---@class luacl.Worker
---@field entry luacl.Entry
---@field member luacl.Member
---@field key string
---@field model luacl.Model?
---@field rank integer its turn to be given work
---@field granule integer
---@field most integer the units of the largest piece
---@field slots table<integer, luacl.Slot>
---@field wholes table<luacl.Input, any> what it has been sent whole
---@field piece luacl.Piece? what it is busy with, perhaps from an earlier call
---@field piece_count integer?
---@field lending "all"|"shares"|false|nil which const Hosts a CPU may read in place
---@field out "resting"|"failed"|nil
---@field done integer units

--- The workers whose devices can hold the job, with their models.
---@param entries luacl.Entry[]
---@param job luacl.Job
---@param keys string[]
---@return luacl.Worker[]
return function(entries, job, keys)
  local granule, widest, largest = job.group or plan.granule(job.count), 1, 0
  for _, input in ipairs(job.inputs) do
    widest = input.items and math.max(widest, input.bytes) or widest
    largest = input.items and largest or math.max(largest, input.bytes)
  end
  local most = math.min(math.floor(PIECE_BYTES / math.max(job.unit_bytes, 1 / 8)), job.count)
  granule = (job.group or most >= granule) and granule or 1
  largest = math.max(largest, widest * granule)
  local workers, limit, awake = {}, 0, false
  for i, entry in ipairs(entries) do
    local each = entry.member
    limit = math.max(limit, each.max_bytes)
    if largest <= each.max_bytes then
      local m, out = model.valid(timings.get(keys[i])), entry.rest > 0 and "resting" or nil
      local worker = { entry = entry, member = each, key = keys[i], model = m, out = out, done = 0 }
      worker.piece, worker.slots, worker.wholes = each.piece, each.slots or {}, {}
      worker.rank = i + #entries * (m and (each.in_host and 1 or 2) or 0)
      workers[#workers + 1] = worker
      -- The call owns the slots, so that a call from inside it, or after Ctrl-C, makes others.
      each.slots, entry.rest, awake = nil, math.max(entry.rest - 1, 0), awake or not out
      most = math.min(most, math.floor(each.max_bytes / widest))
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
    worker.granule, worker.most, worker.out = granule, math.max(most, granule), awake and worker.out or nil
  end
  return workers
end
