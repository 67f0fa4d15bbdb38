--- Draws the cells of a 1-D Array as a line. Pure.

local line_plot = {}

--- How many dots a character has across and down, and the strokes of the axes.
---@class luacl.Pen
---@field across integer
---@field down integer
---@field mark fun(bits: integer): string
---@field axis string
---@field tick string
---@field corner string
---@field rule string

---@type luacl.Pen
line_plot.BRAILLE = {
  across = 2,
  down = 4,
  mark = function(bits)
    return string.char(0xE2, 0xA0 + math.floor(bits / 64), 0x80 + bits % 64)
  end,
  axis = "│",
  tick = "┤",
  corner = "└",
  rule = "─",
}

---@type luacl.Pen
line_plot.ASCII = {
  across = 1,
  down = 1,
  mark = function()
    return "*"
  end,
  axis = "|",
  tick = "+",
  corner = "+",
  rule = "-",
}

--- The bit of each dot of a braille character, by column and row.
local BITS = { { 1, 2, 4, 64 }, { 8, 16, 32, 128 } }

--- The lowest and highest level under each column of dots, or false. Fewer cells are joined by lines.
---@param cells luacl.Cell[]
---@param count integer
---@param level fun(value: number): number
---@return (number[]|false)[]
local function spans(cells, count, level)
  local list, last = {}, nil
  for x = 1, count do
    list[x] = false
  end
  for number, cell in ipairs(cells) do
    local x = #cells > 1 and math.floor((number - 1) * (count - 1) / (#cells - 1) + 1.5) or 1
    if cell.finite + cell.above + cell.below > 0 then
      local low = cell.below > 0 and 0 or cell.finite > 0 and level(cell.min) or 1
      list[x] = { low, cell.above > 0 and 1 or cell.finite > 0 and level(cell.max) or 0 }
      for between = (last or x) + 1, x - 1 do
        local height = list[last][1] + (low - list[last][1]) * (between - last) / (x - last)
        list[between] = { height, height }
      end
    end
    last = list[x] and x or nil
  end
  return list
end

--- The lines of a plot, and of its axes.
---@param cells luacl.Cell[] at most one for each column of dots
---@param frame { columns: integer, rows: integer, top: string, bottom: string, last: string }
---@param level fun(value: number): number from 0 to 1
---@param pen luacl.Pen
---@return string[]
function line_plot.lines(cells, frame, level, pen)
  local list = spans(cells, frame.columns * pen.across, level)
  local height = frame.rows * pen.down
  local bits = {}
  for x, span in ipairs(list) do
    if span then
      local low, high = span[1], span[2]
      -- Neighbours meet half way, so that a steep line has no gaps.
      for _, other in ipairs { list[x - 1] or span, list[x + 1] or span } do
        low, high = math.min(low, (span[1] + other[2]) / 2), math.max(high, (span[2] + other[1]) / 2)
      end
      for y = math.floor((1 - high) * (height - 1) + 0.5), math.floor((1 - low) * (height - 1) + 0.5) do
        local position = math.floor(y / pen.down) * frame.columns + math.floor((x - 1) / pen.across)
        bits[position] = (bits[position] or 0) + BITS[(x - 1) % pen.across + 1][y % pen.down + 1]
      end
    end
  end
  local lines, margin = {}, math.max(#frame.top, #frame.bottom)
  local labels = { frame.top, [frame.rows] = frame.bottom }
  if frame.top == frame.bottom then
    labels = { [math.floor(frame.rows / 2) + 1] = frame.top }
  end
  for row = 1, frame.rows do
    local label, parts = labels[row] or "", {}
    for column = 1, frame.columns do
      local dots = bits[(row - 1) * frame.columns + column - 1]
      parts[column] = dots and pen.mark(dots) or " "
    end
    local start = (" "):rep(margin - #label) .. label .. " " .. (labels[row] and pen.tick or pen.axis)
    lines[row] = start .. table.concat(parts):gsub(" +$", "")
  end
  local indent = (" "):rep(margin + 1)
  local last = frame.last == "1" and ""
    or (" "):rep(math.max(frame.columns - 1 - #frame.last, 1)) .. frame.last
  lines[#lines + 1] = indent .. pen.corner .. pen.rule:rep(frame.columns)
  lines[#lines + 1] = indent .. " 1" .. last
  return lines
end

return line_plot
