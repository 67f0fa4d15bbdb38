-- Generated sources are much alike, so a golden file refers to lines that an earlier source has, as in
-- `//= lines 4 to 30 of cpu sum: float #1`. Specs compare the whole texts.
local repeats = {}

--- Fewer lines than this are easier to read in place.
local SHORTEST = 4

local function split(text)
  local lines = {}
  for line in (text .. "\n"):gmatch "(.-)\n" do
    lines[#lines + 1] = line
  end
  return lines
end

--- Of the `places` where earlier sources have line `first` of `lines`, the one from which they agree longest.
local function longest_run(places, lines, first)
  local best, most = nil, 0
  for _, place in ipairs(places or {}) do
    local count = 0
    while lines[first + count] and lines[first + count] == place.lines[place.number + count] do
      count = count + 1
    end
    if count > most then
      best, most = place, count
    end
  end
  return best, most
end

--- A function that gives the source `name` with references to those that it was given before.
function repeats.shortener()
  local places = {}
  return function(name, text)
    local lines, kept, number = split(text), {}, 1
    while lines[number] do
      local place, count = longest_run(places[lines[number]], lines, number)
      if count >= SHORTEST then
        kept[#kept + 1] = ("//= lines %d to %d of %s"):format(
          place.number,
          place.number + count - 1,
          place.name
        )
        number = number + count
      else
        kept[#kept + 1] = lines[number]
        number = number + 1
      end
    end
    for each, line in ipairs(lines) do
      places[line] = places[line] or {}
      table.insert(places[line], { name = name, lines = lines, number = each })
    end
    return table.concat(kept, "\n")
  end
end

--- The whole of a shortened source, given the whole of the `earlier` ones by name.
function repeats.expand(text, earlier)
  return (
    text:gsub("//= lines (%d+) to (%d+) of ([^\n]*)", function(first, last, name)
      return table.concat(split(earlier[name]), "\n", tonumber(first), tonumber(last))
    end)
  )
end

return repeats
