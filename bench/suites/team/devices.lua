-- The devices that the rows need. Each function gives nil if this machine lacks them.

local cl = require "luacl"

local devices = {}

---@return any[]? halves two equal sub-devices of a CPU
function devices.equal()
  for _, cpu in ipairs(cl.devices "cpu") do
    local ok, parts = pcall(cpu.partition, cpu, { equally = math.floor(cpu.max_compute_units / 2) })
    if ok and parts[2] then
      return { parts[1], parts[2] }
    end
  end
  return nil
end

---@return any[]? pair the default device, and a CPU of another platform
function devices.unequal()
  for _, cpu in ipairs(cl.devices "cpu") do
    if cpu.platform ~= cl.device().platform then
      return { cl.device(), cpu }
    end
  end
  return nil
end

return devices
