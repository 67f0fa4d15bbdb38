--- `luacl info`: the platforms and their devices.

local cl = require "luacl"
local console = require "luacl.cli.console"
local json = require "luacl.base.json"

local USAGE = [[
usage: luacl info [--json] [--device SELECTOR]

Lists the platforms and their devices. A device's number selects it, and * marks the default.

  --json                 every fact of each, as JSON
  -d, --device SELECTOR  only the devices that match]]

local DOCTOR_HINT = "\nRun 'luacl doctor' to see what is missing."

--- The facts of each platform, with those of its devices.
---@param selector? string|integer
---@return table[]
local function gather(selector)
  local indices, platforms = {}, {}
  local _, default = pcall(cl.device)
  if selector then
    -- For its error, which lists the devices.
    cl.device(selector)
  end
  for index, device in ipairs(cl.devices()) do
    indices[device] = index
  end
  local chosen = cl.devices(selector)
  for _, platform in ipairs(cl.platforms()) do
    local facts = platform:info()
    facts.devices = {}
    for _, device in ipairs(chosen) do
      if device.platform == platform then
        local info = device:info()
        info.index = indices[device]
        info.default = device == default
        info.platform = facts.name
        info.parent_device = nil
        table.insert(facts.devices, info)
      end
    end
    platforms[#platforms + 1] = (not selector or facts.devices[1]) and facts or nil
  end
  return platforms
end

---@param device table
---@return string
local function features(device)
  local names = {}
  for _, feature in ipairs {
    { "double", device.double_fp_config },
    { "half", device.half_fp_config },
    { "images", device.image_support },
    { "SVM", device.svm_capabilities },
    { "SPIR-V", device.il_version },
    { "pipes", (tonumber(device.max_pipe_args) or 0) > 0 },
    { "sub-groups", (tonumber(device.max_num_sub_groups) or 0) > 0 },
  } do
    local fact = feature[2]
    names[#names + 1] = (fact == true or type(fact) == "table" and fact[1]) and feature[1] or nil
  end
  return names[1] and table.concat(names, ", ") or "none"
end

---@param device table
local function describe(device)
  local function row(label, format, ...)
    console.print(("       %-10s" .. format):format(label, ...))
  end
  local function size(name)
    return console.size(tonumber(device[name]) or 0)
  end
  local function text(name)
    return tostring(device[name] or "?")
  end
  console.print(
    ("%s %2d  %s (%s)"):format(device.default and "*" or " ", device.index, device.name, text "type")
  )
  row("version", "%s; %s", text "version", text "opencl_c_version")
  row("driver", "%s, from %s", text "driver_version", text "vendor")
  local compute = "%s units at %s MHz; groups of up to %s"
  row("compute", compute, text "max_compute_units", text "max_clock_frequency", text "max_work_group_size")
  local memory = "%s global, %s in one buffer, %s local"
  row("memory", memory, size "global_mem_size", size "max_mem_alloc_size", size "local_mem_size")
  row("features", "%s", features(device))
end

---@param options table<string, any>
---@return integer
local function run(options)
  local ok, platforms = pcall(gather, options.device)
  local count = 0
  if options.json then
    console.print(json.encode { version = cl.version, platforms = ok and platforms or {} })
  end
  if not ok then
    error(console.reason(platforms) .. (options.device and "" or DOCTOR_HINT), 0)
  end
  for _, platform in ipairs(platforms) do
    count = count + #platform.devices
    if not options.json then
      console.print(
        ("%s (%s)%s"):format(platform.name, platform.version, platform.devices[1] and "" or ": no device")
      )
      for _, device in ipairs(platform.devices) do
        describe(device)
      end
    end
  end
  if count == 0 then
    error("no OpenCL device was found" .. DOCTOR_HINT, 0)
  end
  return 0
end

---@type luacl.Command
return { usage = USAGE, options = { ["--json"] = "flag", ["--device"] = "value" }, run = run }
