-- Draws the Mandelbrot set in the terminal, iterating on every point at once.
-- usage: lua mandelbrot.lua       LUACL_DEVICE=cpu picks another device

local cl = require "luacl"

local ROWS, COLUMNS, TURNS = 31, 79, 40
local SHADES = " .,:;-=+*%#"

-- A row of real parts and a column of imaginary parts broadcast to the plane.
local real = cl.linspace(-2.1, 0.7, COLUMNS):eval()
local imaginary = cl.linspace(1.15, -1.15, ROWS):eval()
local column = imaginary:reshape(ROWS, 1)

local shape = { ROWS, COLUMNS }
local x, y, turns = cl.eval(cl.zeros(shape), cl.zeros(shape), cl.zeros(shape))
for _ = 1, TURNS do
  -- A point that has escaped runs off to infinity and then NaN, and neither counts as near.
  local near = (x * x + y * y):le(4)
  -- Evaluating what the loop carries makes every turn run the same kernels.
  x, y, turns = cl.eval(x * x - y * y + real, 2 * x * y + column, turns + near)
end

local picture = turns:totable()
for _, row in ipairs(picture) do
  local line = {}
  for j, count in ipairs(row) do
    local shade = 1 + math.floor(count / TURNS * (#SHADES - 1))
    line[j] = SHADES:sub(shade, shade)
  end
  print((table.concat(line):gsub(" +$", "")))
end

---The same for one point, in plain Lua.
local function turns_near(a, b)
  local u, v, count = 0, 0, 0
  while count < TURNS and u * u + v * v <= 4 do
    u, v, count = u * u - v * v + a, 2 * u * v + b, count + 1
  end
  return count
end

-- Lua computes with doubles, so a few points on the very edge may differ.
local reals, differing = real:totable(), 0
for i, b in imaginary:ipairs() do
  for j, a in ipairs(reals) do
    if picture[i][j] ~= turns_near(a, b) then
      differing = differing + 1
    end
  end
end
assert(differing <= turns.size / 200, differing .. " points differ from plain Lua's")
print(
  ("The results are right: %d of %d points match plain Lua's."):format(turns.size - differing, turns.size)
)
