--- The groups that a Lua kernel has been tuned to, which its launches use when they name none.

local pairs = require "luacl.base.pairs"
local settings = require "luacl.ops.kernel.settings"
local timings = require "luacl.base.timings"

local tuned = {}

--- A group serves ranges whose size is within this many powers of two of its own.
local REACH = 2
--- As many as the store takes under one key.
local MAX_NUMBERS = 16

local NONE = {}

--- The tuner tries groups for ranges of up to this many axes.
tuned.MAX_RANK = 3

--- Under it, the store lists a size class and then the sides, for each group from the newest.
---@param kernel luacl.LuaKernel
---@param stream luacl.Stream
---@param rank integer
---@return string
local function key_of(kernel, stream, rank)
  local keys = kernel.tuning_keys[stream] or {}
  kernel.tuning_keys[stream] = keys
  keys[rank] = keys[rank]
    or timings.key("group", settings.text(kernel), timings.device_key(stream.queue.device), rank)
  return keys[rank]
end

---@param range luacl.Range
---@return integer
local function class_of(range)
  return math.floor(math.log(math.max(range.size, 1) + 0.5) / math.log(2))
end

--- The group for a range, if one of a like size has been tuned.
---@param kernel luacl.LuaKernel
---@param stream luacl.Stream
---@param range luacl.Range
---@return integer[]?
function tuned.find(kernel, stream, range)
  local rank = #range.counts
  local stored, best, distance = timings.get(key_of(kernel, stream, rank)) or NONE, nil, REACH + 1
  for first = 1, #stored - rank, rank + 1 do
    local group, size, gap = {}, 1, math.abs(stored[first] - class_of(range))
    for axis = 1, rank do
      group[axis] = math.floor(stored[first + axis])
      size = size * math.max(group[axis], 0)
    end
    if gap < distance then
      best, distance = size >= 1 and size <= stream.target.max_group and group or nil, gap
    end
  end
  return best
end

--- Makes a group, or none, the choice for ranges like this one.
---@param kernel luacl.LuaKernel
---@param stream luacl.Stream
---@param range luacl.Range
---@param group? integer[]
function tuned.remember(kernel, stream, range, group)
  local rank, class = #range.counts, class_of(range)
  local key, numbers = key_of(kernel, stream, rank), { class }
  for axis = 1, rank do
    numbers[axis + 1] = group and group[axis] or 0
  end
  local stored = timings.get(key) or {}
  for first = 1, #stored - rank, rank + 1 do
    for offset = 0, stored[first] ~= class and #numbers + rank < MAX_NUMBERS and rank or -1 do
      numbers[#numbers + 1] = stored[first + offset]
    end
  end
  timings.put(key, numbers)
  timings.flush()
end

--- Forgets the groups on the devices that the kernel has met, and on this one.
---@param kernel luacl.LuaKernel
---@param stream luacl.Stream
function tuned.forget(kernel, stream)
  key_of(kernel, stream, 1)
  for met in pairs(kernel.tuning_keys) do
    for rank = 1, tuned.MAX_RANK do
      local key = key_of(kernel, met, rank)
      if timings.get(key) then
        timings.put(key, {})
      end
    end
  end
  timings.flush()
end

return tuned
