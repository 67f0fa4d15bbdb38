--- One of several devices that work together, with a context of its own, so that platforms may mix.

local check = require "luacl.base.check"
local core = require "luacl.core"
local merge = require "luacl.base.merge"
local pairs = require "luacl.base.pairs"
local printable = require "luacl.base.printable"
local timings = require "luacl.base.timings"

local Device = {}

Device.BUILD_OPTIONS =
  { name = "string", defines = "any", headers = "any", include = "any", options = "any", cache = "boolean" }

--- For how many seconds a server's answer shows that it is there.
local LIVENESS_SECONDS = 0.1

---@class luacl.multi.Device
---@field handle any the public Device
---@field label string its name in messages, with its index if another has the same name
---@field key string its key in the stored timings, which differs between equal devices
---@field on_cpu boolean
---@field remote boolean whether PoCL-Remote reaches it
---@field in_process boolean whether its buffers are in this process's memory
---@field staged boolean whether its transfers gain from pinned memory
---@field compute_units integer
---@field max_bytes number the largest buffer
---@field context any nil until a build has opened it
---@field queue any in order; make more from `context`
---@field ping_buffer any on a remote device, a Buffer whose reading shows that the server answers
---@field last_seen number when it was last seen to answer
---@field chunk luacl.team.Chunk? what a team's call last gave it, until that is seen to end
---@field buffers table<integer, luacl.team.CachedBuffer>? the buffers that a team keeps between calls

---@param caller string
---@param selector any
---@return any[]
local function matching(caller, selector)
  if check.is(selector, "Device") then
    return { selector }
  elseif
    selector ~= nil
    and type(selector) ~= "string"
    and type(selector) ~= "number"
    and not check.whole(selector)
  then
    check.mismatch(caller, "a Device, a selector or a list of them", selector)
  end
  local handles = {}
  for _, handle in ipairs(check.within(caller, core.devices, selector)) do
    handles[#handles + 1] = not core.internal.traits(handle).outdated and handle or nil
  end
  -- With no match, cl.device says what there is, or what to install.
  return handles[1] and handles or { check.within(caller, core.device, selector) }
end

--- Wraps the devices that a Device, a selector or a list of either names; for nil, all. A selector stands
--- for all its matches, and a device that is named twice joins once.
---@param caller string
---@param selector any
---@return luacl.multi.Device[]
function Device.select(caller, selector)
  local list, length = { selector }, 1
  if printable.is_plain(selector) then
    list, length = selector, 0
    for _ in pairs(list) do
      length = length + 1
    end
    for i = 1, math.max(length, 1) do
      if list[i] == nil then
        check.mismatch(caller, "a list of one or more Devices or selectors", selector)
      end
    end
  end
  local devices, seen, key_counts, name_counts = {}, {}, {}, {}
  for i = 1, length do
    for _, handle in ipairs(matching(caller, list[i])) do
      if not seen[handle] then
        local key = timings.device_key(handle)
        local name = handle.name
        local on_cpu = handle.type == "cpu"
        seen[handle] = true
        key_counts[key] = (key_counts[key] or 0) + 1
        name_counts[name] = (name_counts[name] or 0) + 1
        local is_remote = (name .. handle.version):lower():find("remote", 1, true) ~= nil
        devices[#devices + 1] = {
          handle = handle,
          label = name,
          key = timings.key(key, key_counts[key]),
          on_cpu = on_cpu,
          remote = is_remote,
          in_process = on_cpu and handle.host_unified_memory ~= false and not is_remote,
          staged = not on_cpu and not is_remote,
          last_seen = -math.huge,
          compute_units = handle.max_compute_units,
          max_bytes = tonumber(handle.max_mem_alloc_size),
        }
      end
    end
  end
  for index, device in ipairs(devices) do
    if name_counts[device.label] > 1 then
      device.label = ("%s #%d"):format(device.label, index)
    end
  end
  return devices
end

--- An error's message without the file and line that start it. Ctrl-C is nobody's failure, and goes on up.
---@param err any
---@return string
function Device.error_message(err)
  if check.is_interrupt(tostring(err)) then
    error(err, 0)
  end
  return (tostring(err):gsub("^[^\n]-:%d+: ", "", 1))
end

--- One text for the failures of several devices. Those that say the same are given once.
---@param devices luacl.multi.Device[]
---@param causes table<any, string> by Device
---@return string
function Device.format_errors(devices, causes)
  local lines, labels = {}, {}
  for _, device in ipairs(devices) do
    local cause = causes[device.handle]
    if cause and labels[cause] then
      labels[cause] = labels[cause] .. ", " .. device.label
    elseif cause then
      lines[#lines + 1], labels[cause] = cause, device.label
    end
  end
  for i, cause in ipairs(lines) do
    lines[i] = ("on %s: %s"):format(labels[cause], cause)
  end
  return table.concat(lines, "\n")
end

--- A Program's `options` and one more. A value of the wrong kind is left for the core to refuse.
---@param flags any
---@param option string
---@return any
local function with_option(flags, option)
  if type(flags) == "table" then
    return { option, check.unpack(flags) }
  elseif type(flags) == "string" then
    return option .. " " .. flags
  end
  return flags == nil and option or flags
end

---@param self luacl.multi.Device
local function open(self)
  self.context = self.context or core.context(self.handle)
  self.queue = self.queue or self.context:queue { profiling = self.in_process }
  if self.remote and not self.ping_buffer then
    local ping_buffer = self.context:buffer "\0"
    -- Its first use waits for the server, as a ping must not.
    self.queue:read(ping_buffer, core.host("uchar", 1), { event = false })
    self.ping_buffer = ping_buffer
  end
end

---@param self luacl.multi.Device
function Device.close(self)
  for _, object in pairs { self.ping_buffer, self.queue, self.context } do
    object:release()
  end
end

--- A new buffer waits inside the driver for a remote server, where no timeout reaches. So it is only
--- asked of one that has just answered.
---@param self luacl.multi.Device
---@return boolean
function Device.may_allocate(self)
  return not self.remote or core.clock() - self.last_seen < LIVENESS_SECONDS
end

--- An Event that ends well once the device has caught up, and answers.
---@param self luacl.multi.Device
---@return any
function Device.ping(self)
  return self.ping_buffer and self.queue:read(self.ping_buffer, core.host("uchar", 1), { async = true })
    or self.queue:marker()
end

--- Releases a Kernel that `build` gave, and its Program.
---@param kernel any
function Device.release_kernel(kernel)
  kernel.program:release()
  kernel:release()
end

---@class luacl.multi.Build
---@field device luacl.multi.Device
---@field kernel any that of OpenCL C
---@field key string for this kernel on this device, in the stored timings
---@field option? string a build option that this device needs
---@field stream? luacl.Stream which has the kernels of a Lua function
---@field records table[] where those report their checks, while no launch has them

--- Opens each device and calls `make` with its build, and leaves out those where that fails. It is an error
--- if all do.
---@param caller string
---@param devices luacl.multi.Device[]
---@param make fun(build: luacl.multi.Build): string which gives what tells the kernel from others
---@return luacl.multi.Build[] built, table<any, string> errors by Device
function Device.each(caller, devices, make)
  local builds, errors, shared_builds = {}, {}, 0
  for _, device in ipairs(devices) do
    local ok, err = pcall(function()
      local build = { device = device }
      -- PoCL aborts if two devices run one build at once, one of them over a small range and one over
      -- a large. An option of its own gives each device another build.
      if device.in_process and core.internal.traits(device.handle).races_on_shared_builds then
        shared_builds = shared_builds + 1
        build.option = shared_builds > 1 and "-DLUACL_MEMBER=" .. shared_builds or nil
      end
      open(device)
      build.key = timings.key(make(build), device.key)
      device.last_seen = core.clock()
      builds[#builds + 1] = build
    end)
    if not ok then
      errors[device.handle] = Device.error_message(err):gsub("^%a+:[%w_]+: ", "", 1)
    end
  end
  if not builds[1] then
    check.fail(caller, "no device could build the kernel; %s", Device.format_errors(devices, errors))
  end
  return builds, errors
end

--- Builds OpenCL C on each device.
---@param caller string
---@param devices luacl.multi.Device[]
---@param method "program"|"program_file"
---@param source any
---@param options any those of a Program but `devices`, and `name`
---@return luacl.multi.Build[] built, table<any, string> errors by Device
function Device.build(caller, devices, method, source, options)
  local program_options = merge({}, check.options(caller, options, Device.BUILD_OPTIONS))
  local name, flags = program_options.name, program_options.options
  program_options.name = nil
  return Device.each(caller, devices, function(build)
    local context = build.device.context
    program_options.options = build.option and with_option(flags, build.option) or flags
    build.kernel = context[method](context, source, program_options):kernel(name)
    return timings.kernel_key(build.kernel)
  end)
end

--- The default handler of warnings.
---@param message string
function Device.warn(message)
  io.stderr:write("luacl: warning: ", message, "\n")
end

return Device
