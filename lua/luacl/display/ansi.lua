--- Turns a grid of pixels into lines for a terminal. Pure.

--- Red, green and blue from 0 to 1, and the character that stands for it where there is no colour.
---@alias luacl.Pixel { [1]: number, [2]: number, [3]: number, char: string, index: integer? }
---@alias luacl.ColorMode "truecolor"|"256"|false

local ansi = {}

local SHADES = " .:-=+*#%@"
--- From dark to light, so that it also reads in grey: violet, blue, green, yellow.
local STOPS = {
  { 0.27, 0.00, 0.33 },
  { 0.25, 0.27, 0.53 },
  { 0.16, 0.47, 0.56 },
  { 0.13, 0.66, 0.52 },
  { 0.48, 0.82, 0.32 },
  { 0.99, 0.91, 0.14 },
}
--- The same in 256 colours, where the nearest to each would not grow steadily lighter.
local RAMP = { 53, 54, 55, 25, 31, 36, 42, 77, 113, 149, 185, 226 }
--- The levels of each channel in the cube of a 256-colour terminal.
local CUBE = { 0, 95, 135, 175, 215, 255 }

---@type table<string, luacl.Pixel>
ansi.NOT_FINITE = {
  nan = { 1, 0.2, 0.2, char = "?" },
  above = { 1, 1, 1, char = "^" },
  below = { 0, 0, 0, char = "v" },
}

---@param value number
---@return integer
local function round(value)
  return math.floor(value + 0.5)
end

---@param level number from 0 to 1
---@return string
local function shade(level)
  local position = math.min(math.floor(level * #SHADES) + 1, #SHADES)
  return SHADES:sub(position, position)
end

--- The colour map's pixel for a level from 0 to 1.
---@param level number
---@return luacl.Pixel
function ansi.mapped(level)
  local position = level * (#STOPS - 1)
  local stop = math.min(math.floor(position), #STOPS - 2)
  local from, to = STOPS[stop + 1], STOPS[stop + 2]
  local pixel = { char = shade(level), index = RAMP[round(level * (#RAMP - 1)) + 1] }
  for channel = 1, 3 do
    pixel[channel] = from[channel] + (to[channel] - from[channel]) * (position - stop)
  end
  return pixel
end

---@param red number
---@param green number
---@param blue number
---@return luacl.Pixel
function ansi.rgb(red, green, blue)
  return { red, green, blue, char = shade(0.3 * red + 0.59 * green + 0.11 * blue) }
end

--- The nearest of a 256-colour terminal's cube and greys.
---@param bytes integer[]
---@return integer
local function nearest(bytes)
  local step = math.max(0, math.min(23, round(((bytes[1] + bytes[2] + bytes[3]) / 3 - 8) / 10)))
  local index, cube_error, grey_error = 0, 0, 0
  for _, byte in ipairs(bytes) do
    local level = byte < 48 and 0 or byte < 115 and 1 or math.floor((byte - 35) / 40)
    index = index * 6 + level
    cube_error = cube_error + (CUBE[level + 1] - byte) ^ 2
    grey_error = grey_error + (8 + 10 * step - byte) ^ 2
  end
  return grey_error < cube_error and 232 + step or 16 + index
end

---@param layer 38|48 the foreground or the background
---@param pixel luacl.Pixel
---@param mode luacl.ColorMode
---@return string
local function code(layer, pixel, mode)
  local bytes = { round(pixel[1] * 255), round(pixel[2] * 255), round(pixel[3] * 255) }
  if mode == "256" then
    return ("%d;5;%d"):format(layer, pixel.index or nearest(bytes))
  end
  return ("%d;2;%d;%d;%d"):format(layer, bytes[1], bytes[2], bytes[3])
end

--- In colour a line holds two rows of pixels, and without it one.
---@param rows integer
---@param columns integer
---@param pixel_at fun(row: integer, column: integer): luacl.Pixel
---@param mode luacl.ColorMode
---@return string[]
function ansi.lines(rows, columns, pixel_at, mode)
  local lines = {}
  for row = 1, rows, mode and 2 or 1 do
    local parts, last = {}, nil
    for column = 1, columns do
      local upper = pixel_at(row, column)
      if mode then
        local style = code(38, upper, mode)
        style = row < rows and style .. ";" .. code(48, pixel_at(row + 1, column), mode) or style
        parts[column] = style == last and "▀" or "\27[" .. style .. "m▀"
        last = style
      else
        parts[column] = upper.char
      end
    end
    lines[#lines + 1] = table.concat(parts) .. (mode and "\27[0m" or "")
  end
  return lines
end

--- The colour map from end to end, on one line.
---@param length integer
---@param mode luacl.ColorMode
---@return string
function ansi.bar(length, mode)
  return ansi.lines(mode and 2 or 1, length, function(_, column)
    return ansi.mapped((column - 1) / (length - 1))
  end, mode)[1]
end

return ansi
