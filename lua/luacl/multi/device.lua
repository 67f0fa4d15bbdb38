--- One of several devices that work together, with a context of its own, so that platforms may mix.

local check = require "luacl.base.check"
local core = require "luacl.core"
local printable = require "luacl.base.printable"
local timings = require "luacl.multi.timings"

local member = {}

member.BUILD_OPTIONS =
  { name = "string", defines = "any", headers = "any", include = "any", options = "any", cache = "boolean" }

--- For how many seconds a server's answer shows that it is there.
local FRESH = 0.1

---@class luacl.Member
---@field device any
---@field label string its name in messages, with its place if another has the same name
---@field key string its key in the history, which differs between equal devices
---@field on_cpu boolean
---@field remote boolean whether PoCL-Remote reaches it
---@field in_host boolean whether its buffers are in this process's memory
---@field unified boolean whether it shares the host's memory
---@field staged boolean whether its transfers gain from pinned memory
---@field compute_units integer
---@field max_bytes number the largest buffer
---@field context any nil until a build has opened it
---@field queue any in order; make more from `context`
---@field beacon any on a remote device, a Buffer whose reading shows that the server answers
---@field heard number when it was last seen to answer
---@field parts luacl.Part[]? the pinned memory that a team uploads through
---@field piece luacl.Piece? what a team's call last gave it, until that is seen to end
---@field slots table<integer, luacl.Slot>? the buffers that a team keeps between calls

---@param caller string
---@param wanted any
---@return any[]
local function matching(caller, wanted)
  if check.is(wanted, "Device") then
    return { wanted }
  elseif wanted ~= nil and type(wanted) ~= "string" and type(wanted) ~= "number" then
    check.mismatch(caller, "a Device, a selector or a list of them", wanted)
  end
  local devices = {}
  for _, device in ipairs(check.within(caller, core.devices, wanted)) do
    devices[#devices + 1] = not core.internal.traits(device).outdated and device or nil
  end
  -- With no match, cl.device says what there is, or what to install.
  return devices[1] and devices or { check.within(caller, core.device, wanted) }
end

--- The members for a Device, a selector or a list of either; for nil, all devices. A selector stands
--- for all its matches, and a device that is named twice joins once.
---@param caller string
---@param wanted any
---@return luacl.Member[]
function member.choose(caller, wanted)
  local list, length = { wanted }, 1
  if printable.is_plain(wanted) then
    list, length = wanted, 0
    for _ in pairs(list) do
      length = length + 1
    end
    for i = 1, math.max(length, 1) do
      if list[i] == nil then
        check.mismatch(caller, "a list of one or more Devices or selectors", wanted)
      end
    end
  end
  local members, seen, twins, namesakes = {}, {}, {}, {}
  for i = 1, length do
    for _, device in ipairs(matching(caller, list[i])) do
      if not seen[device] then
        local key, name, on_cpu = timings.device_key(device), device.name, device.type == "cpu"
        seen[device], twins[key], namesakes[name] = true, (twins[key] or 0) + 1, (namesakes[name] or 0) + 1
        local is_remote = (name .. device.version):lower():find("remote", 1, true) ~= nil
        members[#members + 1] = {
          device = device,
          label = name,
          key = timings.key(key, twins[key]),
          on_cpu = on_cpu,
          remote = is_remote,
          in_host = on_cpu and device.host_unified_memory ~= false and not is_remote,
          unified = device.host_unified_memory == true,
          staged = not on_cpu and not is_remote,
          heard = -math.huge,
          compute_units = device.max_compute_units,
          max_bytes = tonumber(device.max_mem_alloc_size),
        }
      end
    end
  end
  for place, each in ipairs(members) do
    if namesakes[each.label] > 1 then
      each.label = ("%s #%d"):format(each.label, place)
    end
  end
  return members
end

--- An error's message without the file and line that start it. Ctrl-C is nobody's failure, and goes on up.
---@param err any
---@return string
function member.cause(err)
  if tostring(err):find "interrupted!$" then
    error(err, 0)
  end
  return (tostring(err):gsub("^[^\n]-:%d+: ", "", 1))
end

--- One text for the failures of several members. Those that say the same are given once.
---@param members luacl.Member[]
---@param causes table<any, string> by Device
---@return string
function member.report(members, causes)
  local lines, labels = {}, {}
  for _, each in ipairs(members) do
    local cause = causes[each.device]
    if cause and labels[cause] then
      labels[cause] = labels[cause] .. ", " .. each.label
    elseif cause then
      lines[#lines + 1], labels[cause] = cause, each.label
    end
  end
  for i, cause in ipairs(lines) do
    lines[i] = ("on %s: %s"):format(labels[cause], cause)
  end
  return table.concat(lines, "\n")
end

--- A Program's `options` and one more. A value of the wrong kind is left for the core to refuse.
---@param given any
---@param option string
---@return any
local function with_option(given, option)
  if type(given) == "table" then
    return { option, check.unpack(given) }
  elseif type(given) == "string" then
    return option .. " " .. given
  end
  return given == nil and option or given
end

---@param self luacl.Member
local function open(self)
  self.context = self.context or core.context(self.device)
  self.queue = self.queue or self.context:queue { profiling = self.in_host }
  if self.remote and not self.beacon then
    local beacon = self.context:buffer "\0"
    -- Its first use waits for the server, as a ping must not.
    self.queue:read(beacon, core.host("uchar", 1), { event = false })
    self.beacon = beacon
  end
end

---@param self luacl.Member
function member.close(self)
  for _, object in pairs { self.beacon, self.queue, self.context } do
    object:release()
  end
end

--- A new buffer waits inside the driver for a remote server, where no timeout reaches. So it is only
--- asked of one that has just answered.
---@param self luacl.Member
---@return boolean
function member.may_allocate(self)
  return not self.remote or core.clock() - self.heard < FRESH
end

--- An Event that ends well once the device has caught up, and answers.
---@param self luacl.Member
---@return any
function member.ping(self)
  return self.beacon and self.queue:read(self.beacon, core.host("uchar", 1), { async = true })
    or self.queue:marker()
end

--- Releases a Kernel that `build` gave, and its Program.
---@param kernel any
function member.release_kernel(kernel)
  kernel.program:release()
  kernel:release()
end

---@class luacl.Built
---@field member luacl.Member
---@field kernel any
---@field key string for this kernel on this device, in the history

--- Builds a kernel on each member, and leaves out those where that fails. It is an error if all do.
---@param caller string
---@param members luacl.Member[]
---@param method "program"|"program_file"
---@param source any
---@param options any those of a Program but `devices`, and `name`
---@return luacl.Built[] built, table<any, string> errors by Device
function member.build(caller, members, method, source, options)
  local name, passed = check.options(caller, options, member.BUILD_OPTIONS).name, {}
  for key, value in pairs(options or {}) do
    if key ~= "name" then
      passed[key] = value
    end
  end
  local built, errors, given, racers = {}, {}, passed.options, 0
  for _, each in ipairs(members) do
    local ok, err = pcall(function()
      -- PoCL aborts if two devices run one build at once, one of them over a small range and one over
      -- a large. An option of its own gives each device another build.
      passed.options = given
      if each.in_host and core.internal.traits(each.device).races_on_shared_builds then
        racers = racers + 1
        passed.options = racers > 1 and with_option(given, "-DLUACL_MEMBER=" .. racers) or given
      end
      open(each)
      local kernel = each.context[method](each.context, source, passed):kernel(name)
      local key = timings.key(timings.kernel_key(kernel), each.key)
      each.heard = core.clock()
      built[#built + 1] = { member = each, kernel = kernel, key = key }
    end)
    if not ok then
      errors[each.device] = member.cause(err):gsub("^%a+:[%w_]+: ", "", 1)
    end
  end
  if not built[1] then
    check.fail(caller, "no device could build the kernel; %s", member.report(members, errors))
  end
  return built, errors
end

--- The default place for warnings.
---@param message string
function member.warn(message)
  io.stderr:write("luacl: warning: ", message, "\n")
end

return member
