--- Turns any text into an identifier that is unique in its source, and that no driver has taken. Pure.
---
--- No list could hold every driver's keywords, builtins and macros. But none of those both starts with a
--- letter and ends with an underscore, bar headers' guards, and none is a letter with at most a digit.

---@class luacl.print.Names
---@field private taken table<string, boolean>
---@field private counts table<string, integer> how many names each stem has given
---@field private allows_short boolean
local Names = {}
Names.__index = Names

local LONGEST_STEM = 40

--- The classes are spelt out, as `%w` depends on the locale.
---@param text string
---@return string
local function stem_of(text)
  local stem = text:sub(1, LONGEST_STEM):gsub("[^A-Za-z0-9]+", "_"):gsub("^_", ""):gsub("_$", "")
  stem = stem:gsub("_H$", "_h")
  return stem:find "^[A-Za-z]" and stem or "v" .. stem
end

---@param allows_short boolean whether `i` and `x2` may stay as they are, as no template is around them
---@return luacl.print.Names
function Names.new(allows_short)
  return setmetatable({ taken = {}, counts = {}, allows_short = allows_short }, Names)
end

--- A name like `text`, or that of a temporary without it.
---@param text? string
---@return string
function Names:fresh(text)
  local stem = text and stem_of(text) or ""
  local name
  repeat
    local count = (self.counts[stem] or 0) + 1
    self.counts[stem] = count
    if not text then
      name = "t" .. count
    else
      name = count == 1 and stem or stem .. (stem:find "[0-9]$" and "_" or "") .. count
      name = self.allows_short and name:find "^[A-Za-z][0-9]?$" and name or name .. "_"
    end
  until not self.taken[name]
  self.taken[name] = true
  return name
end

return Names
