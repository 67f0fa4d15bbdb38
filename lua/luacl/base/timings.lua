--- What luacl has measured, kept between runs: short lists of numbers, by key.
---
--- It is only ever a shortcut, so every failure is a miss. docs/teams.md gives the format.

local check = require "luacl.base.check"
local core = require "luacl.core"
local pairs = require "luacl.base.pairs"

local internal = core.internal

local timings = {}

local HEADER = "luacl history 1\n"
--- A key's first two digits name its file, so these bound the folder without it ever being listed.
local MAX_ENTRIES, MAX_NUMBERS = 32, 16
local MAX_BYTES = 32 * 1024
--- A write waits for the disk, so the pause between two doubles, up to this many seconds.
local MAX_SAVE_INTERVAL = 120

--- By file, the entries that this Lua state knows.
---@type table<string, table<string, number[]>>
local loaded = {}
--- By file, the entries that it has yet to write.
---@type table<string, table<string, number[]>>
local unsaved = {}
local save_interval, next_save = 2, 0

---@param name string
---@return string?
local function path_of(name)
  local folder = tonumber(os.getenv "LUACL_CACHE_SIZE" or "") ~= 0 and internal.cache_dir()
  return folder and ("%s/history/%s.v1"):format(folder, name) or nil
end

--- The entries of a file by key, and their keys, newest first.
---@param name string
---@return table<string, number[]>, string[]
local function read(name)
  local path = path_of(name)
  local file = path and io.open(path, "rb")
  if not file then
    return {}, {}
  end
  local text = file:read(MAX_BYTES) or ""
  file:close()
  local body = text:sub(1, -34)
  if body:sub(1, #HEADER) ~= HEADER or text:sub(-33) ~= internal.hash(body) .. "\n" then
    return {}, {}
  end
  local entries, keys = {}, {}
  for key, fields in body:sub(#HEADER + 1):gmatch "(%x+)([^\n]*)\n" do
    local numbers = {}
    for field in fields:gmatch "%S+" do
      local number = tonumber(field)
      if not check.is_finite(number) then
        return {}, {}
      end
      numbers[#numbers + 1] = number
    end
    entries[key], keys[#keys + 1] = numbers, key
  end
  return entries, keys
end

--- Puts `updates` ahead of what the file holds now, which another process may have added to.
---@param name string
---@param updates table<string, number[]>
local function write(name, updates)
  local lines = {}
  local function add(key, numbers)
    local fields = { key }
    for i, number in ipairs(numbers) do
      fields[i + 1] = ("%.17g"):format(number):gsub(",", ".")
    end
    lines[#lines + 1] = table.concat(fields, " ") .. "\n"
  end
  for key, numbers in pairs(updates) do
    add(key, numbers)
  end
  local entries, keys = read(name)
  for _, key in ipairs(keys) do
    if not updates[key] then
      add(key, entries[key])
    end
  end
  local body = HEADER .. table.concat(lines, "", 1, math.min(#lines, MAX_ENTRIES))
  local path = path_of(name)
  if path then
    local ok, err = pcall(internal.write_file, path, body .. internal.hash(body) .. "\n", { parents = true })
    if not ok and check.is_interrupt(tostring(err)) then
      error(err, 0)
    end
  end
end

---@param key string
---@return table<string, number[]>
local function bucket_of(key)
  local name = key:sub(1, 2)
  loaded[name] = loaded[name] or read(name)
  return loaded[name]
end

--- One key for a list of strings and numbers. Keep it: making one costs more than using it.
---@param ... string|number
---@return string
function timings.key(...)
  local parts = { ... }
  for i, part in ipairs(parts) do
    local text = type(part) == "number" and ("%.17g"):format(part) or part
    parts[i] = #text .. ":" .. text
  end
  return internal.hash(table.concat(parts))
end

--- Equal devices have equal keys. A team tells them apart by their order: see luacl.multi.device.
---@param device any
---@return string
function timings.device_key(device)
  return timings.key(device.name, device.platform.name, device.driver_version, device.max_compute_units)
end

--- A key for a Kernel's code: its name, its source with headers and defines, and its build options.
---@param kernel any
---@return string
function timings.kernel_key(kernel)
  local program = kernel.program
  local code = program.source or program.il or table.concat(program.binaries or {})
  return timings.key(kernel.name, code, program:build_info(program.devices[1]).options or "")
end

--- The numbers under `key`, or nil. Do not change the list, and check that its values make sense.
---@param key string
---@return number[]?
function timings.get(key)
  return bucket_of(key)[key]
end

--- Writes now what `put` has put off.
function timings.flush()
  local files = unsaved
  unsaved = {}
  for name, updates in pairs(files) do
    write(name, updates)
  end
end

--- Remembers up to 16 finite numbers, and keeps the list. They reach the disk at a `flush`, at a later
--- `save_if_due`, or when the Lua state closes.
---@param key string
---@param numbers number[]
function timings.put(key, numbers)
  assert(#numbers <= MAX_NUMBERS, "too many numbers for the history")
  for _, number in ipairs(numbers) do
    assert(check.is_finite(number), "the history holds only finite numbers")
  end
  local name = key:sub(1, 2)
  unsaved[name] = unsaved[name] or {}
  bucket_of(key)[key], unsaved[name][key] = numbers, numbers
end

--- Flushes, ever more rarely. It is cheap enough to call after each launch.
function timings.save_if_due()
  if next(unsaved) and core.clock() >= next_save then
    timings.flush()
    next_save, save_interval = core.clock() + save_interval, math.min(save_interval * 2, MAX_SAVE_INTERVAL)
  end
end

-- Lua 5.1 and LuaJIT finalize only userdata.
local newproxy = rawget(_G, "newproxy")
timings.finalizer = newproxy and newproxy(true) or setmetatable({}, { __gc = true })
getmetatable(timings.finalizer).__gc = function()
  pcall(timings.flush)
end

return timings
