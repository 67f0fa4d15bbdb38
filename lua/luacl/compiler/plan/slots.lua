--- Gives temporaries their buffers. Those of about one size share a buffer if their lifetimes do not overlap.
--- Pure.

--- Numbers the memories of some launches that have no number yet, from `#sizes + 1` on.
---@param launches luacl.PlannedLaunch[]
---@param slots table<luacl.Memory, integer> which has the memories that are no temporaries, and gets the
--- others
---@param given integer how many buffers come before the temporaries
---@return integer[] sizes of the temporaries, in bytes
return function(launches, slots, given)
  local last, sizes, free = {}, {}, {}
  for number, launch in ipairs(launches) do
    for _, use in ipairs(launch.uses) do
      last[use.memory] = not slots[use.memory] and number or nil
    end
  end
  local function shelf_for(memory)
    local class = math.ceil(math.log(math.max(memory.bytes, 256)) / math.log(2) - 1e-9)
    free[class] = free[class] or {}
    return free[class]
  end
  for number, launch in ipairs(launches) do
    for _, use in ipairs(launch.uses) do
      local memory = use.memory
      if not slots[memory] then
        local temporary = table.remove(shelf_for(memory)) or #sizes + 1
        slots[memory], sizes[temporary] = given + temporary, math.max(sizes[temporary] or 0, memory.bytes)
      end
    end
    for _, use in ipairs(launch.uses) do
      if last[use.memory] == number then
        last[use.memory] = nil
        table.insert(shelf_for(use.memory), slots[use.memory] - given)
      end
    end
  end
  return sizes
end
