-- Gravity between every pair of bodies, on an OpenCL device and again in plain Lua.
-- usage: lua nbody.lua [BODIES [STEPS]]       LUACL_DEVICE=cpu picks another device

local cl = require "luacl"

local COUNT = tonumber(arg[1]) or 2048
local STEPS = tonumber(arg[2]) or 5
local DT, SOFTENING = 0.01, 0.01

local folder = arg[0]:match "^.*[/\\]" or ""
local context = cl.context()
local queue = context:queue()
local program = context:program_file(folder .. "nbody.cl")
local accelerate, drift = program:kernel "accelerate", program:kernel "drift"

---@alias Vectors number[][]

---A spiral disc of bodies at rest.
---@return Vectors bodies each {x, y, z, mass}
---@return Vectors velocities each {x, y, z}
local function galaxy()
  local bodies, velocities = {}, {}
  for i = 1, COUNT do
    local radius, angle = math.sqrt(i / COUNT), i * 2.4
    bodies[i] = { radius * math.cos(angle), radius * math.sin(angle), 0.1 * math.sin(i), 1 / COUNT }
    velocities[i] = { 0, 0, 0 }
  end
  return bodies, velocities
end

---@param bodies Vectors
---@param velocities Vectors
---@return Vectors velocities after the last step
local function simulate_on_device(bodies, velocities)
  local host_velocities = cl.host("float3", velocities)
  local body_buffer = context:buffer(cl.host("float4", bodies))
  local velocity_buffer = context:buffer(host_velocities)

  for _ = 1, STEPS do
    -- Each argument is checked and converted by the kernel's own signature.
    queue:run(accelerate, COUNT, body_buffer, velocity_buffer, COUNT, SOFTENING, DT)
    queue:run(drift, COUNT, body_buffer, velocity_buffer, DT)
  end

  queue:read(velocity_buffer, host_velocities) -- waits for the kernels
  return host_velocities:totable()
end

---@param bodies Vectors
---@param velocities Vectors
---@return Vectors velocities after the last step
local function simulate_in_lua(bodies, velocities)
  local sqrt = math.sqrt
  for _ = 1, STEPS do
    for i, v in ipairs(velocities) do
      local x, y, z = bodies[i][1], bodies[i][2], bodies[i][3]
      local ax, ay, az = 0, 0, 0
      for j = 1, COUNT do
        local other = bodies[j]
        local dx, dy, dz = other[1] - x, other[2] - y, other[3] - z
        local squared = dx * dx + dy * dy + dz * dz + SOFTENING
        local pull = other[4] / (squared * sqrt(squared))
        ax, ay, az = ax + dx * pull, ay + dy * pull, az + dz * pull
      end
      v[1], v[2], v[3] = v[1] + ax * DT, v[2] + ay * DT, v[3] + az * DT
    end
    for i, body in ipairs(bodies) do
      for axis = 1, 3 do
        body[axis] = body[axis] + velocities[i][axis] * DT
      end
    end
  end
  return velocities
end

---@param simulate fun(bodies: Vectors, velocities: Vectors): Vectors
---@return Vectors velocities
---@return number seconds
local function timed(simulate)
  local bodies, velocities = galaxy()
  local start = cl.clock()
  return simulate(bodies, velocities), cl.clock() - start
end

---@param actual Vectors
---@param expected Vectors
---@return number difference root mean square
local function difference(actual, expected)
  local sum = 0
  for i = 1, COUNT do
    for axis = 1, 3 do
      sum = sum + (actual[i][axis] - expected[i][axis]) ^ 2
    end
  end
  return math.sqrt(sum / COUNT)
end

print(("%d bodies, %d steps, on %s"):format(COUNT, STEPS, queue.device.name))

timed(simulate_on_device) -- a driver may finish compiling a kernel at its first launch
local actual, device_seconds = timed(simulate_on_device)
local expected, lua_seconds = timed(simulate_in_lua)

-- The device computes in float, and Lua in double.
local off_by = difference(actual, expected)
assert(off_by < 1e-6 * STEPS, "the device's velocities differ from plain Lua's by " .. off_by)

print(("plain Lua  %8.1f ms"):format(lua_seconds * 1000))
print(("luacl      %8.1f ms, with conversions and transfers"):format(device_seconds * 1000))
print(("The results are right (to %.0e). Speed-up: %.1fx"):format(off_by, lua_seconds / device_seconds))
