--- The groups that are worth trying for a range, the likeliest first. Pure.

--- Each costs PoCL a compilation.
local MAX_CANDIDATES = 24
--- A group is left out if its penalty is this much above the best one's.
local MAX_EXTRA_PENALTY = 4
--- Groups of about this size, in whole warps and with rows this long, are good on most devices.
local LIKELY_ITEMS, WARP, LIKELY_ROW = 256, 32, 32

---@param value number
---@return number
local function log2(value)
  return math.log(value) / math.log(2)
end

--- The sizes that a group may have along an axis of `length`.
---@param length integer
---@param limit integer
---@param pad? boolean
---@return integer[]
local function sides(length, limit, pad)
  local allowed, side = {}, 1
  while side <= limit and side < (pad and 2 * length or length + 1) do
    if pad or length % side == 0 then
      allowed[#allowed + 1] = side
    end
    side = pad and side * 2 or side + 1
  end
  return allowed
end

--- How unlikely `group` is to be the fastest, in doublings.
---@param group integer[]
---@param items integer
---@return number
local function penalty(group, items)
  local short_rows = #group > 1 and math.max(log2(LIKELY_ROW / group[1]), 0) / 2 or 0
  local total = math.abs(log2(items / LIKELY_ITEMS)) + short_rows + (items % WARP == 0 and 0 or 0.75)
  -- Rounded, so that equal penalties are equal on every machine.
  return math.floor(total * 64 + 0.5) / 64
end

---@param sizes integer[] the range
---@param max_items integer in one group
---@param max_sides integer[]
---@param pad? boolean
---@return (integer|integer[])[] groups as a launch takes them
return function(sizes, max_items, max_sides, pad)
  local all = { { group = {}, items = 1 } }
  for axis, length in ipairs(sizes) do
    local longer, choices = {}, sides(length, math.min(max_items, max_sides[axis]), pad)
    for _, start in ipairs(all) do
      for _, side in ipairs(choices) do
        if start.items * side > max_items then
          break
        end
        local group = { start.group[1], start.group[2] }
        group[axis] = side
        longer[#longer + 1] = { group = group, items = start.items * side, index = #longer }
      end
    end
    all = longer
  end
  for _, candidate in ipairs(all) do
    candidate.penalty = penalty(candidate.group, candidate.items)
  end
  table.sort(all, function(a, b)
    return a.penalty < b.penalty or a.penalty == b.penalty and a.index > b.index
  end)
  local groups = {}
  for index = 1, math.min(#all, MAX_CANDIDATES) do
    if all[index].penalty <= all[1].penalty + MAX_EXTRA_PENALTY then
      groups[index] = #sizes == 1 and all[index].items or all[index].group
    end
  end
  return groups
end
