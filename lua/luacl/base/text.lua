--- Counts and widths in text for a person. Pure.

local words = {}

--- As in "1 file" and "2 files".
---@param count integer
---@param noun string
---@return string
function words.counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

--- The characters of UTF-8 text.
---@param text string
---@return integer
function words.width(text)
  return #text:gsub("[\128-\191]", "")
end

return words
