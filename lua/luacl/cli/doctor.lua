--- `luacl doctor`: finds what is missing or broken. It loads no driver itself.

local advice = require "luacl.cli.install_hints"
local arguments = require "luacl.cli.arguments"
local check = require "luacl.base.check"
local cl = require "luacl"
local console = require "luacl.cli.console"
local internal = require("luacl.core").internal
local probe = require "luacl.cli.doctor_checks"
local samples = require "luacl.cli.doctor_samples"

local USAGE = [[
usage: luacl doctor [OPTION...]

Checks the OpenCL loader, the drivers and the cache, and the results of a test kernel, a fill,
a sum, a sort and a matrix product on each device. Says how to install what is missing.
Fails if there is no usable device, or if one does not work.

  -d, --device SELECTOR  test only the devices that match
  --timeout SECONDS      the limit for each test; 60 by default
  --system NAME          also show how to install OpenCL on debian, ubuntu, fedora, arch,
                         macos, windows or all]]

local COLOURS = { ok = "green", warning = "yellow", FAILED = "red" }

---@class luacl.Visit
---@field seconds number
---@field selector? string|integer
---@field counts table<string, integer> the lines of each verdict
---@field missing? "loader"|"driver"
---@field tested integer
---@field outdated? boolean whether a device's OpenCL is too old

---@param visit luacl.Visit
---@param verdict "ok"|"warning"|"FAILED"
---@param text string
---@param detail? string
local function report(visit, verdict, text, detail)
  visit.counts[verdict] = visit.counts[verdict] + 1
  console.say(console.paint(COLOURS[verdict], ("%-9s"):format(verdict)) .. text)
  for line in (detail or ""):gmatch "[^\n]+" do
    console.say((" "):rep(11) .. line)
  end
end

---@param name string
---@return string?
local function setting(name)
  local value = os.getenv(name)
  return value ~= "" and value or nil
end

--- The .icd files that the loader reads, and where it looks. Windows and macOS have none.
---@return string[], string
local function icd_files()
  local folder = setting "OPENCL_VENDOR_PATH" or "/etc/OpenCL/vendors"
  local place, paths = setting "OCL_ICD_VENDORS" or folder, {}
  local names = internal.list_folder(place)
  if not names and place:find "%.icd$" then
    return { place:find "/" and place or folder .. "/" .. place }, place
  end
  for _, name in ipairs(names or {}) do
    paths[#paths + 1] = name:find "%.icd$" and place:gsub("/$", "") .. "/" .. name or nil
  end
  return paths, place
end

--- Checks that each .icd file names a driver that loads. Gives the variables that pick each good one alone.
---@param visit luacl.Visit
---@param paths string[]
---@return table<string, string[]>
local function check_drivers(visit, paths)
  local alone = {}
  for _, path in ipairs(paths) do
    local text, cause = console.read(path, 4096)
    local library = text and text:match "^[^\n]*"
    local fault = cause or not library:find "%S" and "it names no library" or nil
    if not fault and library:find "%s$" then
      fault = "its line ends in a space or a carriage return"
    end
    fault = fault or probe.run("library", library, visit.seconds).fault
    if fault then
      report(visit, "warning", path .. " is broken: " .. fault, "Reinstall that driver, or remove the file.")
    else
      report(visit, "ok", ("driver %s, from %s"):format(library, path))
      -- ocl-icd reads the first, and Khronos' loader the second.
      alone[path] = { "OCL_ICD_VENDORS=" .. path, "OCL_ICD_FILENAMES=" .. library }
    end
  end
  return alone
end

--- Checks the results that one device gives, up to the first that is wrong.
---@param visit luacl.Visit
---@param title string
---@param place string the device's, in the listing
---@param settings? string[]
local function check_results(visit, title, place, settings)
  -- The cache is off, so that the driver's compiler is tested too.
  local own = { "LUACL_DEVICE=" .. place, "LUACL_CACHE_SIZE=0", check.unpack(settings or {}) }
  visit.tested = visit.tested + 1
  for number, sample in ipairs(samples) do
    local found = probe.run("sample", number, visit.seconds, own)
    if found.fault then
      return report(visit, "FAILED", ("%s%s: %s"):format(title, sample.name, found.fault), found.chatter)
    end
  end
  report(visit, "ok", title .. "the test kernel ran; a fill, a sum, a sort and a product are right")
end

--- Checks each device of a listing, and gives how many it has.
---@param visit luacl.Visit
---@param listing luacl.Finding
---@param settings? string[]
---@return integer
local function check_devices(visit, listing, settings)
  local count = 0
  for _, row in ipairs(listing.rows) do
    local kind = row[1]
    if kind == "empty" then
      local hint = row[2] == "rusticl" and advice.RUSTICL or nil
      report(visit, "warning", ("platform %s has no device"):format(row[2]), hint)
    elseif kind == "other" then
      count = count + 1
    elseif kind == "device" or kind == "outdated" then
      count = count + 1
      local title = ("device %s%s (%s, %s): "):format(
        settings and "" or row[2] .. ", ",
        check.unpack(row, 3, 5)
      )
      if kind == "outdated" then
        visit.outdated = true
        report(visit, "warning", title .. row[6] .. " is too old, so luacl passes it over", advice.RUSTICL)
      else
        check_results(visit, title, row[2], settings)
      end
    end
  end
  return count
end

---@param visit luacl.Visit
local function check_opencl(visit)
  local listing = probe.run("list", visit.selector, visit.seconds)
  local chosen = setting "OPENCL_DYLIB_PATH"
  if listing.fault and listing.fault:find "CL_PLATFORM_NOT_FOUND_KHR" then
    visit.missing = "loader"
    return report(visit, "FAILED", listing.fault:match "^(.-); install one" or listing.fault)
  end
  report(visit, "ok", "OpenCL loader" .. (chosen and " " .. chosen .. ", from OPENCL_DYLIB_PATH" or ""))
  local paths, place = icd_files()
  local alone = check_drivers(visit, paths)
  if listing.fault then
    report(visit, "FAILED", "listing the devices: " .. listing.fault, listing.chatter)
    -- One bad driver takes the others with it, so each is tried alone.
    for _, path in ipairs(paths) do
      local own = alone[path] and probe.run("list", visit.selector, visit.seconds, alone[path])
      if own and own.fault then
        report(visit, "FAILED", path .. " alone: " .. own.fault, "Update that driver, or remove the file.")
      elseif own then
        check_devices(visit, own, alone[path])
      end
    end
  elseif check_devices(visit, listing) == 0 then
    visit.missing = "driver"
    if next(alone) or listing.rows[1][1] == "empty" then
      local hint = "A GPU also needs its kernel module, and the user needs access to it:\n"
        .. "the render and video groups, or the device passed into the container."
      report(visit, "FAILED", "no driver found a device", hint)
    else
      local where = internal.list_folder(place) and ": " .. place .. " has no working .icd file" or ""
      report(visit, "FAILED", "no OpenCL driver was found" .. where)
    end
  elseif visit.tested == 0 and visit.outdated then
    visit.missing = "driver"
    report(visit, "FAILED", "no device has OpenCL 1.2 or later")
  elseif visit.tested == 0 then
    report(visit, "FAILED", ("no device matches '%s'"):format(visit.selector), "luacl info lists them.")
  elseif setting "LUACL_DEVICE" then
    local found = probe.run("default", nil, visit.seconds)
    report(
      visit,
      found.fault and "FAILED" or "ok",
      found.fault or ("LUACL_DEVICE picks " .. found.rows[1][2])
    )
  end
end

---@param visit luacl.Visit
local function check_cache(visit)
  if internal.cache_limit() == 0 then
    return report(visit, "ok", "cache: off, as LUACL_CACHE_SIZE is 0")
  end
  local title, fault = "cache " .. (internal.cache_dir() or "folder"), internal.cache_fault()
  if fault then
    local hint = "Every run will build its kernels again. LUACL_CACHE_DIR picks another folder."
    report(visit, "warning", title .. " cannot be written: " .. fault, hint)
  else
    report(visit, "ok", title)
  end
end

---@param options table<string, any>
---@return integer
local function run(options)
  local seconds, system = tonumber(options.timeout or "60"), options.system and options.system:lower()
  if not (seconds and seconds > 0) then
    arguments.misuse("--timeout needs a number of seconds above 0, got '%s'", options.timeout)
  elseif system and system ~= "all" and not advice.SYSTEMS[system] then
    arguments.misuse("unknown system %s", internal.suggest(system, advice.SYSTEMS))
  end
  local counts = { ok = 0, warning = 0, FAILED = 0 }
  local visit = { seconds = seconds, selector = options.device, counts = counts, tested = 0 }
  report(visit, "ok", ("luacl %s on %s"):format(cl.version, console.LUA))
  check_cache(visit)
  check_opencl(visit)
  if visit.missing or system then
    console.say(advice.text(system or advice.this_system(), visit.missing ~= "driver"))
  end
  if counts.FAILED + counts.warning == 0 then
    console.say "\nEverything works."
  else
    console.say(("\nFailures: %d. Warnings: %d."):format(counts.FAILED, counts.warning))
  end
  return counts.FAILED > 0 and 1 or 0
end

---@type luacl.Command
return {
  usage = USAGE,
  options = { ["--device"] = "value", ["--timeout"] = "value", ["--system"] = "value" },
  run = run,
}
