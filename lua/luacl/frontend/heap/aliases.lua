--- Keeps one table from being copied to the device twice, if a store to one copy should show in the other.

local keys = require "luacl.frontend.heap.keys"
local scan = require "luacl.frontend.heap.scan"

local aliases = {}

--- Whether two keys may mean the same field.
---@param a any
---@param b any
---@return boolean
local function may_meet(a, b)
  return a == b or a == keys.ITEMS and type(b) == "number" or b == keys.ITEMS and type(a) == "number"
end

--- Whether any two classes of a pair have a member in common. It gives the first such pair.
---@param pairs luacl.HostClass[][]
---@param snapshot luacl.Snapshot
---@return luacl.HostClass[]?
function aliases.find(pairs, snapshot)
  for _, pair in ipairs(pairs) do
    local a, b = scan.members(snapshot, pair[1]), scan.members(snapshot, pair[2])
    if #a > #b then
      a, b = b, a
    end
    for _, member in ipairs(a) do
      if b.numbers[member] then
        return pair
      end
    end
  end
  return nil
end

--- The pairs of classes that must have no member in common. If some do, the heap learns from that.
---@param heap luacl.Heap
---@return luacl.HostClass[][]
function aliases.resolve(heap)
  local rivals, seen = {}, {}
  local function add(a, b)
    local key = math.min(a.slot, b.slot) .. " " .. math.max(a.slot, b.slot)
    rivals[#rivals + 1] = not seen[key] and { a, b } or nil
    seen[key] = true
  end
  for _, pair in ipairs(heap.apart) do
    add(pair[1], pair[2])
  end
  for _, column in ipairs(heap.columns) do
    for _, other in ipairs(column.written and heap.columns or {}) do
      local meets = other ~= column and other.class ~= heap.root and may_meet(column.key, other.key)
      if meets and other.class == column.class then
        heap.lessons.lists[column.class.path], heap.is_outdated = true, true
      elseif meets then
        add(other.class, column.class)
      end
    end
  end
  local pair = aliases.find(rivals, heap.snapshot)
  if pair and pair[1].kind ~= "object" then
    heap.compiler:exceed(
      "a kernel cannot compare '%s' with '%s'; compare numbers that stand for them",
      pair[1].name,
      pair[2].name
    )
  elseif pair then
    heap:merge(pair)
  end
  return rivals
end

return aliases
