--- The words that Lua reserves, as a set.

---@type table<string, true>
local keywords = {}

local WORDS = [[and break do else elseif end false for function goto if in local nil not or repeat return then
  true until while]]
for word in WORDS:gmatch "%a+" do
  keywords[word] = true
end

return keywords
