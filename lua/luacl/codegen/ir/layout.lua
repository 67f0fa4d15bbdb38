--- Chooses how a launch's range lies on the device, and in which work-groups. Pure.
---
--- Shapes and counts are in the range's order.

--- | kind   | means |
--- |--------|-------|
--- | runs   | Each work-item of a CPU loops over a run of the last axis. |
--- | direct | Each axis is a dimension of OpenCL's range. |
--- | flat   | The work-items lie along one dimension, in row-major order. |
--- | tiled  | So do the groups, and the work-items in each. |
---@class luacl.ir.Layout
---@field kind "runs"|"direct"|"flat"|"tiled"
---@field shape integer[] that of a group
---@field pads? boolean whether the work-items that fill up the last groups run the program too
---@field key string which tells it from other layouts

local layout = {}

--- Work-items in a default group. A CPU has the same, so that a kernel acts alike on all devices.
local DEFAULT_SIZE = 256
--- For a range too small to give each compute unit a few groups of the default size.
local SMALL_SIZE = 64
--- A warp's width. A group of several axes takes this much of the last before it takes any of the others.
local ROW = 32
--- NVIDIA's GPUs take no more groups than this along the second and third dimensions.
local MAX_GROUPS = 65535

---@type luacl.ir.Layout
local RUNS = { kind = "runs", shape = { 1 }, key = "runs" }

---@param shape number[]
---@return number
function layout.size(shape)
  local size = 1
  for _, extent in ipairs(shape) do
    size = size * (extent + 0.0)
  end
  return size < 2 ^ 53 and math.floor(size) or size
end

--- Doubles the sides of a group, from the last axis on, for as long as `allows` says so.
---@param counts number[]
---@param most integer
---@param allows fun(count: number, side: integer): boolean
---@return integer[]
local function grow(counts, most, allows)
  local shape, rank, size = {}, #counts, 1
  for turn = rank, 0, -1 do
    local axis = turn == 0 and rank or turn
    local side, limit = turn == 0 and shape[rank] or 1, turn == rank and ROW or most
    while 2 * size <= most and side < limit and allows(counts[axis], side) do
      side = 2 * side
      size = 2 * size
    end
    shape[axis] = side
  end
  return shape
end

---@param count number
---@param side integer
---@return boolean
local function twice_divides(count, side)
  return count % (2 * side) == 0
end

---@param count number
---@param side integer
---@return boolean
local function falls_short(count, side)
  return side < count
end

---@param survey luacl.ir.Survey
---@param counts number[]
---@param must_divide boolean
---@param target luacl.Target
---@return integer[]
local function default_shape(survey, counts, must_divide, target)
  local size = target.kind == "gpu" and target.group or math.min(DEFAULT_SIZE, target.max_group)
  if must_divide then
    return grow(counts, size, twice_divides)
  elseif not survey.uses_groups and survey.has_loops then
    size = layout.size(counts) < 4 * size * target.compute_units and math.min(size, SMALL_SIZE) or size
  end
  return #counts == 1 and { size } or grow(counts, size, falls_short)
end

--- The group of a kernel that must know it before its device is known.
---@param counts integer[]
---@param pad? boolean
---@return integer[]
function layout.default_group(counts, pad)
  return pad and #counts == 1 and { DEFAULT_SIZE }
    or grow(counts, DEFAULT_SIZE, pad and falls_short or twice_divides)
end

---@param shape integer[]
---@return string
local function show(shape)
  local sides = {}
  for axis, side in ipairs(shape) do
    sides[axis] = ("%.0f"):format(side)
  end
  return table.concat(sides, " x ")
end

--- Refuses a group that the device or the range cannot have.
---@param shape integer[]
---@param counts integer[]
---@param must_divide boolean
---@param target luacl.Target
local function check_shape(shape, counts, must_divide, target)
  local most, reason = math.min(target.max_group, target.max_group_sizes[1]), nil
  if #shape ~= #counts then
    reason = ("must have as many axes as the range %s"):format(show(counts))
  elseif layout.size(shape) > most then
    reason = ("has more than the device's %d work-items"):format(most)
  end
  for axis, side in ipairs(not reason and must_divide and shape or {}) do
    if counts[axis] % side ~= 0 then
      local format = "does not divide the range %s; pass pad = true, and test the index in the kernel"
      reason = format:format(show(counts))
    end
  end
  if reason then
    error { reason = ("the group %s %s"):format(show(shape), reason) }
  end
end

---@param shape integer[]
---@param counts integer[]
---@param target luacl.Target
---@return boolean
local function fits_dimensions(shape, counts, target)
  local rank = #shape
  for axis = 1, rank - 1 do
    local side = shape[axis]
    if rank > 3 or side > target.max_group_sizes[rank - axis + 1] or counts[axis] > MAX_GROUPS * side then
      return false
    end
  end
  return true
end

--- A program that does not use its groups cannot tell what they are, so any group suits any range.
---@param survey luacl.ir.Survey
---@param counts integer[]
---@param group? integer[]
---@param pad? boolean
---@param target luacl.Target
---@return luacl.ir.Layout
function layout.choose(survey, counts, group, pad, target)
  local must_divide, pads = survey.uses_groups and not pad, survey.uses_groups and pad
  if group then
    check_shape(group, counts, must_divide, target)
  end
  if target.kind == "cpu" and not survey.uses_groups then
    return RUNS
  end
  local shape = {}
  for axis, side in ipairs(group or default_shape(survey, counts, must_divide, target)) do
    shape[axis] = math.floor(side)
  end
  local kind = fits_dimensions(shape, counts, target) and "direct" or survey.uses_groups and "tiled" or "flat"
  local key = kind .. (pads and " padded " or " ") .. table.concat(shape, " ")
  return { kind = kind, shape = shape, pads = pads, key = key }
end

return layout
