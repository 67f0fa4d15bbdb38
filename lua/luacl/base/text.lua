--- Counts and widths in text for a person. Pure.

local text = {}

--- As in "1 file" and "2 files".
---@param count integer
---@param noun string
---@return string
function text.counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

--- The characters in a line of UTF-8.
---@param line string
---@return integer
function text.width(line)
  return #line:gsub("[\128-\191]", "")
end

return text
