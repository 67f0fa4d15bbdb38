--- A region is a stretch of a kernel that runs as a whole: a branch, a loop's body, or an inlined function.
---
--- What the compiler learns in one holds until it is closed. A transparent region has turned out to run
--- whenever its parent does, and so counts as part of that.

---@class luacl.Region
---@field parent? luacl.Region
---@field loop? luacl.Region the body of the innermost loop around it, which may be itself
---@field loops integer how many loops are around it
---@field transparent? boolean
---@field rival? luacl.Region for the `else` of a branch, the side that runs in its place
---@field closed? boolean
---@field breaks? luacl.Loop the loop that a `break` leaves, if this is its body

local Region = {}

---@param parent? luacl.Region
---@param repeats? boolean whether it is a loop's body
---@return luacl.Region
function Region.new(parent, repeats)
  local region = { parent = parent, loop = parent and parent.loop, loops = parent and parent.loops or 0 }
  if repeats then
    region.loop = region
    region.loops = region.loops + 1
  end
  return region
end

--- The region that `region` counts as.
---@param region luacl.Region
---@return luacl.Region
function Region.resolve(region)
  while region.transparent do
    region = region.parent --[[@as luacl.Region]]
  end
  return region
end

---@param region luacl.Region
---@return boolean
function Region.is_open(region)
  return not Region.resolve(region).closed
end

--- Whether `region` runs only where the earlier `other` has not, within one turn of any loop.
---@param region? luacl.Region
---@param other? luacl.Region
---@return boolean
function Region.excludes(region, other)
  local around = {}
  while other do
    around[other], other = true, other.parent
  end
  while region and not around[region.rival] do
    region = region.parent
  end
  return region ~= nil
end

return Region
