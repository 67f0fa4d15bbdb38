--- Scans across the work-items of a group, through local memory. Pure.
---
--- One takes a work-item's value in the variable `total`, and its local id in `item`. A group may be cut
--- into teams of `width` neighbours, a power of two, in which a work-item has the place `rank`. Every
--- work-item of the group must reach these statements.

local template = require "luacl.base.template"

local workgroup = {}

local SCAN = [[
  sums[0][item] = total;
  for (int reach = 1; reach < $width; reach *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if ($rank >= reach) $join;
    side ^= 1;
    sums[side][item] = total;
  }]]

--- Leaves in `total` and `sums[side][item]` the inclusive scan of each team. It needs `local T
--- sums[2][group]` and `int side = 0`.
---@param width string|integer
---@param rank string
---@param join string a statement that puts `$earlier` ahead of `total`
---@return string
function workgroup.scan(width, rank, join)
  join = template(join, { earlier = "sums[side][item - reach]" })
  return template(SCAN, { width = width, rank = rank, join = join })
end

return workgroup
