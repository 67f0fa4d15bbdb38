-- Gravity between every pair of bodies. The same two functions run in plain Lua, and then on a device.
-- usage: lua nbody.lua [BODIES [STEPS]]       LUACL_DEVICE=cpu picks another device

local cl = require "luacl"

local COUNT = tonumber(arg[1]) or 2048
local STEPS = tonumber(arg[2]) or 5
local DT, SOFTENING = 0.01, 0.01

---Adds the pull of all the bodies to one's velocity. Softening keeps the pull finite at close range.
local function accelerate(i, bodies, velocities)
  local me, ax, ay, az = bodies[i], 0, 0, 0
  for _, other in ipairs(bodies) do
    local dx, dy, dz = other.x - me.x, other.y - me.y, other.z - me.z
    local inverse = 1 / math.sqrt(dx * dx + dy * dy + dz * dz + SOFTENING)
    local pull = other.mass * inverse * inverse * inverse
    ax, ay, az = ax + dx * pull, ay + dy * pull, az + dz * pull
  end
  local v = velocities[i]
  v.x, v.y, v.z = v.x + ax * DT, v.y + ay * DT, v.z + az * DT
end

---A step of its own, so that no body moves while another still reads its position.
local function drift(i, bodies, velocities)
  local body, v = bodies[i], velocities[i]
  body.x, body.y, body.z = body.x + v.x * DT, body.y + v.y * DT, body.z + v.z * DT
end

---A spiral disc of bodies at rest.
local function galaxy()
  local bodies, velocities = {}, {}
  for i = 1, COUNT do
    local radius, angle = math.sqrt(i / COUNT), i * 2.4
    bodies[i] =
      { x = radius * math.cos(angle), y = radius * math.sin(angle), z = 0.1 * math.sin(i), mass = 1 / COUNT }
    velocities[i] = { x = 0, y = 0, z = 0 }
  end
  return bodies, velocities
end

local function simulate_in_lua(bodies, velocities)
  for _ = 1, STEPS do
    for _, step in ipairs { accelerate, drift } do
      for i = 1, COUNT do
        step(i, bodies, velocities)
      end
    end
  end
  return velocities
end

local Body = cl.struct("Body", { { "x", "float" }, { "y", "float" }, { "z", "float" }, { "mass", "float" } })
local Velocity = cl.struct("Velocity", { { "x", "float" }, { "y", "float" }, { "z", "float" } })
local kernels = { cl.kernel(accelerate), cl.kernel(drift) }

---The kernels would take the plain lists too, but Arrays stay on the device from one step to the next.
local function simulate_on_device(bodies, velocities)
  bodies, velocities = cl.array(bodies, Body), cl.array(velocities, Velocity)
  for _ = 1, STEPS do
    for _, step in ipairs(kernels) do
      step(COUNT, bodies, velocities)
    end
  end
  return velocities:totable() -- waits for the kernels
end

local function timed(simulate)
  local bodies, velocities = galaxy()
  local start = cl.clock()
  return simulate(bodies, velocities), cl.clock() - start
end

---The root mean square of the differences between two lists of velocities.
local function difference(actual, expected)
  local sum = 0
  for i, v in ipairs(actual) do
    sum = sum + (v.x - expected[i].x) ^ 2 + (v.y - expected[i].y) ^ 2 + (v.z - expected[i].z) ^ 2
  end
  return math.sqrt(sum / COUNT)
end

print(("%d bodies, %d steps, on %s"):format(COUNT, STEPS, cl.queue().device.name))

timed(simulate_on_device) -- the first call compiles the kernels
local actual, device_seconds = timed(simulate_on_device)
local expected, lua_seconds = timed(simulate_in_lua)

-- The device computes in float, and Lua in double.
local off_by = difference(actual, expected)
assert(off_by < 1e-6 * STEPS, "the device's velocities differ from plain Lua's by " .. off_by)

print(("plain Lua  %8.1f ms"):format(lua_seconds * 1000))
print(("luacl      %8.1f ms, with conversions and transfers"):format(device_seconds * 1000))
print(("The results are right (to %.0e). Speed-up: %.1fx"):format(off_by, lua_seconds / device_seconds))
