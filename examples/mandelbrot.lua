-- Draws the Mandelbrot set in the terminal. The device calls a plain Lua function for every point at once.
-- usage: lua mandelbrot.lua       LUACL_DEVICE=cpu picks another device

local cl = require "luacl"

local ROWS, COLUMNS, TURNS = 31, 79, 40
local SHADES = " .,:;-=+*%#"

---For how many turns the orbit of a point stays near the origin.
local function turns_near(row, column)
  local a, b = -2.1 + 2.8 * (column - 1) / (COLUMNS - 1), 1.15 - 2.3 * (row - 1) / (ROWS - 1)
  local x, y, turns = 0, 0, 0
  while turns < TURNS and x * x + y * y <= 4 do
    x, y, turns = x * x - y * y + a, 2 * x * y + b, turns + 1
  end
  return turns
end

local picture = cl.generate({ ROWS, COLUMNS }, turns_near):totable()

local differing = 0
for i, row in ipairs(picture) do
  local line = {}
  for j, turns in ipairs(row) do
    local shade = 1 + math.floor(turns / TURNS * (#SHADES - 1))
    line[j] = SHADES:sub(shade, shade)
    differing = differing + (turns == turns_near(i, j) and 0 or 1)
  end
  print((table.concat(line):gsub(" +$", "")))
end

-- Lua computes with doubles, so a few points on the very edge may differ.
local points = ROWS * COLUMNS
assert(differing <= points / 200, differing .. " points differ from plain Lua's")
print(("The results are right: %d of %d points match plain Lua's."):format(points - differing, points))
