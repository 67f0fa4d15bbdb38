--- What the environment says that a terminal can show.

local terminal = {}

---@return boolean
function terminal.is_dumb()
  return os.getenv "TERM" == "dumb"
end

--- Whether output to a terminal should have colour.
---@return boolean
function terminal.has_color()
  -- Windows' old console, which sets neither variable, would show the codes.
  local is_old_console = package.config:sub(1, 1) == "\\" and not (os.getenv "TERM" or os.getenv "WT_SESSION")
  return not terminal.is_dumb() and not is_old_console and (os.getenv "NO_COLOR" or "") == ""
end

return terminal
