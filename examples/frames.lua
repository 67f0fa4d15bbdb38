-- A game's frame loop, which must never block. The device spreads heat along a rod in the background,
-- and each frame draws the newest picture that has arrived.
-- usage: lua frames.lua [PICTURES]       LUACL_DEVICE=cpu picks another device

local cl = require "luacl"

local PICTURES = tonumber(arg[1]) or 12
local CELLS, STEPS = 72, 20 -- steps between pictures
local FRAME_SECONDS = 1 / 60
local SHADES = " .:-=+*#%@"

local function spread(i, after, before)
  after[i] = (before[(i - 2) % CELLS + 1] + 2 * before[i] + before[i % CELLS + 1]) / 4
end

local diffuse = cl.kernel(spread)

local function hot_spots()
  local heat = {}
  for i = 1, CELLS do
    heat[i] = (i % 36 >= 12 and i % 36 < 24) and 1 or 0
  end
  return heat
end

local queue = cl.queue()
local picture = cl.host("float", hot_spots())
local front, back = queue.context:buffer(picture), queue.context:buffer(picture)

local newest, arrived = picture:totable(), 0

---Asks the device for the next picture, and returns at once.
local function request_picture()
  for _ = 1, STEPS do
    diffuse(CELLS, back, front)
    front, back = back, front
  end
  -- The function runs from cl.poll, on this thread, so it needs no lock.
  queue:read(front, picture, { async = true }):on_complete(function(event)
    assert(event.status == "complete", event.error)
    newest, arrived = picture:totable(), arrived + 1
    if arrived < PICTURES then
      request_picture()
    end
  end)
end

---@param heat number[]
local function draw(heat)
  local row = {}
  for i, value in ipairs(heat) do
    local shade = 1 + math.floor(value * (#SHADES - 1) + 0.5)
    row[i] = SHADES:sub(shade, shade)
  end
  print("|" .. table.concat(row) .. "|")
end

local frames, drawn, longest_poll = 0, 0, 0
request_picture()
while drawn < PICTURES do
  local start = cl.clock()
  cl.poll()
  longest_poll = math.max(longest_poll, cl.clock() - start)
  if arrived > drawn then
    draw(newest)
    drawn = arrived
  end
  frames = frames + 1
  -- Stands for the rest of a frame: input, sound, and waiting for the screen.
  repeat
  until cl.clock() - start >= FRAME_SECONDS
end

local expected = hot_spots()
for _ = 1, PICTURES * STEPS do
  local before = expected
  expected = {}
  for i = 1, CELLS do
    spread(i, expected, before)
  end
end
for i = 1, CELLS do
  assert(math.abs(newest[i] - expected[i]) < 1e-4, "the device differs from plain Lua at cell " .. i)
end

print(("%d pictures in %d frames, on %s"):format(PICTURES, frames, queue.device.name))
print(("The results are right. The longest poll took %.2f ms."):format(longest_poll * 1000))
