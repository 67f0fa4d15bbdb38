--- Teams: one kernel on several devices, of any platforms.

local call = require "luacl.multi.team.arguments"
local check = require "luacl.base.check"
local class = require "luacl.base.class"
local member = require "luacl.multi.device"
local run = require "luacl.multi.team.dispatch"
local timings = require "luacl.multi.timings"
local upload = require "luacl.multi.staged_upload"

---@param members luacl.Member[]
---@param field string
---@return any[]
local function each_of(members, field)
  local list = {}
  for i, each in ipairs(members) do
    list[i] = each[field]
  end
  return list
end

--- Counts a team's user out. The last one frees the devices' memory without waiting for the collector.
---@param team table
local function leave(team)
  team.users = team.users - 1
  for _, each in ipairs(team.users == 0 and team.members or {}) do
    for _, slot in pairs(each.slots or {}) do
      slot.buffer:release()
      if slot.stage then
        slot.stage:release()
      end
    end
    upload.close(each)
    member.close(each)
    each.slots, each.piece = nil, nil
  end
end

--- Sizes within a factor of two of each other share their history.
---@param size number
---@return integer
local function magnitude(size)
  return math.floor(math.log(size + 1) / math.log(2) + 0.5)
end

--- The history's keys for a job of this size: one for each device, and one for the team.
---@param state table
---@param job luacl.Job
---@return string[]
local function keys_for(state, job)
  local size = magnitude(job.count) * 10000 + magnitude(job.unit_bytes) * 100 + magnitude(job.whole_bytes)
  local keys = state.keys[size]
  if not keys then
    keys = {}
    for i, entry in ipairs(state.entries) do
      keys[i] = timings.key("team model", entry.key, size)
    end
    keys[#keys + 1] = timings.key("team record", check.unpack(keys))
    state.keys[size] = keys
  end
  return keys
end

---@param state table
---@return any[]
local function devices_of(state)
  return each_of(state.members, "device")
end

---@param state table
---@return string
local function labels_of(state)
  return table.concat(each_of(state.members, "label"), ", ")
end

local wrap_kernel = class {
  name = "TeamKernel",
  methods = {},

  call = function(state, range, ...)
    local job = call.job(state.signature, range, ...)
    state.shares = {}
    if job.count > 0 then
      state.shares = run(state.entries, job, keys_for(state, job), state.team.warn)
    end
  end,

  release = function(state)
    for _, entry in ipairs(state.entries) do
      member.release_kernel(entry.kernel)
    end
    leave(state.team)
  end,

  describe = function(state)
    return ("%s on %s"):format(state.signature.name, labels_of(state))
  end,

  properties = {
    name = function(state)
      return state.signature.name
    end,
    args = function(state)
      return state.entries[1].kernel.args
    end,
    team = function(state)
      return state.owner
    end,
    devices = devices_of,
    errors = function(state)
      local errors = {}
      for device, cause in pairs(state.errors) do
        errors[device] = cause
      end
      return errors
    end,
    shares = function(state)
      local shares = {}
      for _, each in ipairs(state.members) do
        shares[each.device] = state.shares[each.device] or 0
      end
      return shares
    end,
  },
}

---@param caller string
---@param method "program"|"program_file"
---@return function
local function builder(caller, method)
  return function(team, owner, source, options)
    local entries, errors = member.build(caller, team.members, method, source, options)
    for _, entry in ipairs(entries) do
      ---@cast entry luacl.Entry
      entry.max_group = entry.kernel:work_group_info().work_group_size
      entry.launched, entry.failures, entry.rest = {}, 0, 0
    end
    local state = {
      owner = owner,
      team = team,
      entries = entries,
      members = each_of(entries, "member"),
      signature = call.signature(entries[1].kernel),
      errors = errors,
      shares = {},
      keys = {},
    }
    team.users = team.users + 1
    return wrap_kernel(state)
  end
end

local wrap_team = class {
  name = "Team",
  release = leave,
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
  local warn = check.options("cl.team", options, { on_warning = "function" }).on_warning or member.warn
  return wrap_team { members = member.choose("cl.team", devices), warn = warn, users = 1 }
end

return { team = new, share = call.share, share_offset = call.OFFSET, share_count = call.COUNT }
