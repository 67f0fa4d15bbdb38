-- Park and Miller's generator. Its products fit a double, so one seed gives one sequence on every Lua.
local MODULUS = 2147483647

local random = {}
local state = 1

--- A whole number from `low` to `high`.
function random.between(low, high)
  state = state * 48271 % MODULUS
  return low + state % (high - low + 1)
end

function random.seed(seed)
  state = seed % (MODULUS - 1) + 1
end

function random.one_in(count)
  return random.between(1, count) == 1
end

--- An item of a list, and its place.
function random.pick(list)
  local place = random.between(1, math.max(#list, 1))
  return list[place], place
end

--- Removes an item from a list, and gives it.
function random.take(list)
  local item, place = random.pick(list)
  return item and table.remove(list, place)
end

function random.bytes(count)
  local bytes = {}
  for i = 1, count do
    bytes[i] = random.between(0, 255)
  end
  return bytes
end

return random
