--- Teams: one kernel on several devices, of any platforms.

local Device = require "luacl.multi.device"
local arguments = require "luacl.multi.team.arguments"
local check = require "luacl.base.check"
local class = require "luacl.base.class"
local dispatch = require "luacl.multi.team.dispatch"
local import = require "luacl.base.import"
local merge = require "luacl.base.merge"
local pairs = require "luacl.base.pairs"
local timings = require "luacl.base.timings"

---@param devices luacl.multi.Device[]
---@param field string
---@return any[]
local function pluck(devices, field)
  local list = {}
  for i, device in ipairs(devices) do
    list[i] = device[field]
  end
  return list
end

--- Counts a team's user out. The last one frees the devices' memory without waiting for the collector.
---@param team table
local function unref(team)
  team.users = team.users - 1
  for _, device in ipairs(team.users == 0 and team.devices or {}) do
    for _, cached in pairs(device.buffers or {}) do
      cached.buffer:release()
      if cached.stage then
        cached.stage:release()
      end
    end
    Device.close(device)
    device.buffers, device.chunk = nil, nil
  end
end

--- Sizes within a factor of two of each other share their timings.
---@param size number
---@return integer
local function magnitude(size)
  return math.floor(math.log(size + 1) / math.log(2) + 0.5)
end

--- The stored timings' keys for a job of this size: one for each device, and one for the team.
---@param state table
---@param job luacl.team.Job
---@return string[]
local function keys_for(state, job)
  local size = magnitude(job.count) * 10000 + magnitude(job.unit_bytes) * 100 + magnitude(job.broadcast_bytes)
  local keys = state.keys[size]
  if not keys then
    keys = {}
    for i, build in ipairs(state.builds) do
      keys[i] = timings.key("team model", build.key, size)
    end
    keys[#keys + 1] = timings.key("team record", check.unpack(keys))
    state.keys[size] = keys
  end
  return keys
end

---@param state table
---@return any[]
local function devices_of(state)
  return pluck(state.devices, "handle")
end

---@param state table
---@return string
local function labels_of(state)
  return table.concat(pluck(state.devices, "label"), ", ")
end

local wrap_kernel = class {
  name = "TeamKernel",
  methods = {},

  call = function(state, range, ...)
    local job = state.job_of(range, ...)
    state.shares = {}
    if job.count > 0 then
      state.shares = dispatch(state.builds, job, keys_for(state, job), state.team.warn)
    end
  end,

  release = function(state)
    for _, build in ipairs(state.builds) do
      if build.kernel then
        Device.release_kernel(build.kernel)
      end
    end
    unref(state.team)
  end,

  describe = function(state)
    return ("%s on %s"):format(state.name, labels_of(state))
  end,

  properties = {
    name = function(state)
      return state.name
    end,
    args = function(state)
      return state.builds[1].kernel and state.builds[1].kernel.args
    end,
    team = function(state)
      return state.owner
    end,
    devices = devices_of,
    errors = function(state)
      return merge({}, state.errors)
    end,
    shares = function(state)
      local shares = {}
      for _, device in ipairs(state.devices) do
        shares[device.handle] = state.shares[device.handle] or 0
      end
      return shares
    end,
  },
}

--- Readies a kernel on each device, and gives its name and what makes a Job of a call.
---@param caller string
---@param devices luacl.multi.Device[]
---@param method "program"|"program_file"
---@param source any
---@param options any
---@return table state
local function open_kernel(caller, devices, method, source, options)
  local state, job_of = {}, arguments.job
  local subject
  if type(source) == "function" and method == "program" then
    local portable = import "luacl.multi.portable"
    state.builds, state.errors, subject =
      portable.open(caller, devices, source, check.options(caller, options, portable.OPTIONS))
    job_of = import "luacl.multi.team.lua_job"
  else
    state.builds, state.errors = Device.build(caller, devices, method, source, options)
    subject = arguments.signature(state.builds[1].kernel)
  end
  state.name = subject.name
  function state.job_of(...)
    return job_of(subject, ...)
  end
  return state
end

---@param caller string
---@param method "program"|"program_file"
---@return function
local function builder(caller, method)
  return function(team, owner, source, options)
    local state = open_kernel(caller, team.devices, method, source, options)
    for _, build in ipairs(state.builds) do
      build.max_group = build.kernel and build.kernel:work_group_info().work_group_size
      build.launched, build.failures, build.backoff = {}, 0, 0
    end
    team.users = team.users + 1
    return wrap_kernel(
      merge(
        state,
        { owner = owner, team = team, devices = pluck(state.builds, "device"), shares = {}, keys = {} }
      )
    )
  end
end

local wrap_team = class {
  name = "Team",
  release = unref,
  properties = { devices = devices_of },
  methods = {
    kernel = builder("team:kernel", "program"),
    kernel_file = builder("team:kernel_file", "program_file"),
  },
  describe = function(state)
    return "of " .. labels_of(state)
  end,
}

--- A team of the given devices, or of all.
---@param devices any a Device, a selector or a list of either
---@param options? { on_warning: fun(message: string) }
---@return table
local function new(devices, options)
  check.no_colon("cl.team", devices)
  local warn = check.options("cl.team", options, { on_warning = "function" }).on_warning or Device.warn
  return wrap_team { devices = Device.select("cl.team", devices), warn = warn, users = 1 }
end

return { team = new, share = arguments.share, share_offset = arguments.OFFSET, share_count = arguments.COUNT }
