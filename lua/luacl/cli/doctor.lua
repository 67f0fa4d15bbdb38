--- `luacl doctor`: finds what is missing or broken. It loads no driver itself.

local arguments = require "luacl.cli.arguments"
local check = require "luacl.base.check"
local cl = require "luacl"
local console = require "luacl.cli.console"
local install_hints = require "luacl.cli.install_hints"
local internal = require("luacl.core").internal
local checks = require "luacl.cli.doctor_checks"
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

---@class luacl.DoctorState
---@field seconds number
---@field selector? string|integer
---@field counts table<string, integer> the lines of each verdict
---@field missing? "loader"|"driver"
---@field tested integer
---@field outdated? boolean whether a device's OpenCL is too old

---@param state luacl.DoctorState
---@param verdict "ok"|"warning"|"FAILED"
---@param text string
---@param detail? string
local function report(state, verdict, text, detail)
  state.counts[verdict] = state.counts[verdict] + 1
  console.print(console.paint(COLOURS[verdict], ("%-9s"):format(verdict)) .. text)
  for line in (detail or ""):gmatch "[^\n]+" do
    console.print((" "):rep(11) .. line)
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
  local location, paths = setting "OCL_ICD_VENDORS" or folder, {}
  local names = internal.list_folder(location)
  if not names and location:find "%.icd$" then
    return { location:find "/" and location or folder .. "/" .. location }, location
  end
  for _, name in ipairs(names or {}) do
    paths[#paths + 1] = name:find "%.icd$" and location:gsub("/$", "") .. "/" .. name or nil
  end
  return paths, location
end

--- Checks that each .icd file names a driver that loads. Gives the variables that pick each good one alone.
---@param state luacl.DoctorState
---@param paths string[]
---@return table<string, string[]>
local function check_drivers(state, paths)
  local settings_by_path = {}
  for _, path in ipairs(paths) do
    local text, cause = console.read(path, 4096)
    local library = text and text:match "^[^\n]*"
    local fault = cause or not library:find "%S" and "it names no library" or nil
    if not fault and library:find "%s$" then
      fault = "its line ends in a space or a carriage return"
    end
    fault = fault or checks.run("library", library, state.seconds).fault
    if fault then
      report(state, "warning", path .. " is broken: " .. fault, "Reinstall that driver, or remove the file.")
    else
      report(state, "ok", ("driver %s, from %s"):format(library, path))
      -- ocl-icd reads the first, and Khronos' loader the second.
      settings_by_path[path] = { "OCL_ICD_VENDORS=" .. path, "OCL_ICD_FILENAMES=" .. library }
    end
  end
  return settings_by_path
end

--- Checks the results that one device gives, up to the first that is wrong.
---@param state luacl.DoctorState
---@param title string
---@param index string the device's, in the listing
---@param settings? string[]
local function check_results(state, title, index, settings)
  -- The cache is off, so that the driver's compiler is tested too.
  local variables = { "LUACL_DEVICE=" .. index, "LUACL_CACHE_SIZE=0", check.unpack(settings or {}) }
  state.tested = state.tested + 1
  for number, sample in ipairs(samples) do
    local result = checks.run("sample", number, state.seconds, variables)
    if result.fault then
      return report(state, "FAILED", ("%s%s: %s"):format(title, sample.name, result.fault), result.output)
    end
  end
  report(state, "ok", title .. "the test kernel ran; a fill, a sum, a sort and a product are right")
end

--- Checks each device of a listing, and gives how many it has.
---@param state luacl.DoctorState
---@param listing luacl.CheckResult
---@param settings? string[]
---@return integer
local function check_devices(state, listing, settings)
  local count = 0
  for _, row in ipairs(listing.rows) do
    local kind = row[1]
    if kind == "empty" then
      local hint = row[2] == "rusticl" and install_hints.RUSTICL or nil
      report(state, "warning", ("platform %s has no device"):format(row[2]), hint)
    elseif kind == "other" then
      count = count + 1
    elseif kind == "device" or kind == "outdated" then
      count = count + 1
      local title = ("device %s%s (%s, %s): "):format(
        settings and "" or row[2] .. ", ",
        check.unpack(row, 3, 5)
      )
      if kind == "outdated" then
        state.outdated = true
        local text = title .. row[6] .. " is too old, so luacl passes it over"
        report(state, "warning", text, install_hints.RUSTICL)
      else
        check_results(state, title, row[2], settings)
      end
    end
  end
  return count
end

---@param state luacl.DoctorState
local function check_opencl(state)
  local listing = checks.run("list", state.selector, state.seconds)
  local chosen = setting "OPENCL_DYLIB_PATH"
  if listing.fault and listing.fault:find "CL_PLATFORM_NOT_FOUND_KHR" then
    state.missing = "loader"
    return report(state, "FAILED", listing.fault:match "^(.-); install one" or listing.fault)
  end
  report(state, "ok", "OpenCL loader" .. (chosen and " " .. chosen .. ", from OPENCL_DYLIB_PATH" or ""))
  local paths, location = icd_files()
  local settings_by_path = check_drivers(state, paths)
  if listing.fault then
    report(state, "FAILED", "listing the devices: " .. listing.fault, listing.output)
    -- One bad driver takes the others with it, so each is tried alone.
    for _, path in ipairs(paths) do
      local result = settings_by_path[path]
        and checks.run("list", state.selector, state.seconds, settings_by_path[path])
      if result and result.fault then
        report(state, "FAILED", path .. " alone: " .. result.fault, "Update that driver, or remove the file.")
      elseif result then
        check_devices(state, result, settings_by_path[path])
      end
    end
  elseif check_devices(state, listing) == 0 then
    state.missing = "driver"
    if next(settings_by_path) or listing.rows[1][1] == "empty" then
      local hint = "A GPU also needs its kernel module, and the user needs access to it:\n"
        .. "the render and video groups, or the device passed into the container."
      report(state, "FAILED", "no driver found a device", hint)
    else
      local where = internal.list_folder(location) and ": " .. location .. " has no working .icd file" or ""
      report(state, "FAILED", "no OpenCL driver was found" .. where)
    end
  elseif state.tested == 0 and state.outdated then
    state.missing = "driver"
    report(state, "FAILED", "no device has OpenCL 1.2 or later")
  elseif state.tested == 0 then
    report(state, "FAILED", ("no device matches '%s'"):format(state.selector), "luacl info lists them.")
  elseif setting "LUACL_DEVICE" then
    local result = checks.run("default", nil, state.seconds)
    local text = result.fault or ("LUACL_DEVICE picks " .. result.rows[1][2])
    report(state, result.fault and "FAILED" or "ok", text)
  end
end

---@param state luacl.DoctorState
local function check_cache(state)
  if internal.cache_limit() == 0 then
    return report(state, "ok", "cache: off, as LUACL_CACHE_SIZE is 0")
  end
  local title, fault = "cache " .. (internal.cache_dir() or "folder"), internal.cache_fault()
  if fault then
    local hint = "Every run will build its kernels again. LUACL_CACHE_DIR picks another folder."
    report(state, "warning", title .. " cannot be written: " .. fault, hint)
  else
    report(state, "ok", title)
  end
end

---@param options table<string, any>
---@return integer
local function run(options)
  local seconds, system = tonumber(options.timeout or "60"), options.system and options.system:lower()
  if not (seconds and seconds > 0) then
    arguments.usage_error("--timeout needs a number of seconds above 0, got '%s'", options.timeout)
  elseif system and system ~= "all" and not install_hints.SYSTEMS[system] then
    arguments.usage_error("unknown system %s", internal.suggest(system, install_hints.SYSTEMS))
  end
  local counts = { ok = 0, warning = 0, FAILED = 0 }
  local state = { seconds = seconds, selector = options.device, counts = counts, tested = 0 }
  report(state, "ok", ("luacl %s on %s"):format(cl.version, console.LUA))
  check_cache(state)
  check_opencl(state)
  if state.missing or system then
    console.print(install_hints.text(system or install_hints.this_system(), state.missing ~= "driver"))
  end
  if counts.FAILED + counts.warning == 0 then
    console.print "\nEverything works."
  else
    console.print(("\nFailures: %d. Warnings: %d."):format(counts.FAILED, counts.warning))
  end
  return counts.FAILED > 0 and 1 or 0
end

---@type luacl.Command
return {
  usage = USAGE,
  options = { ["--device"] = "value", ["--timeout"] = "value", ["--system"] = "value" },
  run = run,
}
