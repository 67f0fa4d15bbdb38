--- Breaks text into lines.

--- Fills lines of at most `width` bytes. A word that is longer than a line is cut.
---@param text string
---@param width integer
---@param first string what starts the first line
---@param later string what starts the others
---@return string
return function(text, width, first, later)
  local lines, line, gap = {}, first, ""
  for word in text:gmatch "%S+" do
    if gap ~= "" and #line + 1 + #word > width then
      lines[#lines + 1], line, gap = line, later, ""
    end
    line, gap = line .. gap .. word, " "
    while #line > width do
      lines[#lines + 1], line = line:sub(1, width), later .. line:sub(width + 1)
    end
  end
  lines[#lines + 1] = line
  return table.concat(lines, "\n")
end
