--- Teams: one kernel on several devices, of any platforms.

local answer = require "luacl.answer"
local call = require "luacl.team.call"
local check = require "luacl.check"
local history = require "luacl.history"
local internal = require("luacl.core").internal
local member = require "luacl.team.member"
local run = require "luacl.team.run"

--- The key under which an object keeps its state, which is false once it is released.
local STATE = {}

--- Makes a class that behaves as the core's do: read-only properties, `info`, `release` and `__close`.
---@param name string
---@param properties table<string, fun(state: any): any>
---@param methods table<string, function>
---@param describe fun(state: any): string
---@return table metatable, fun(what: string, object: any): any state_of
local function class(name, properties, methods, describe)
  local metatable, known = { __name = "luacl." .. name }, { info = true, release = true }
  ---@return any
  local function state_of(what, object)
    if getmetatable(object) ~= metatable then
      check.mismatch(what, ("a %s (call methods with ':')"):format(name), object)
    end
    return object[STATE] or check.fail(what, "the %s was released", name)
  end
  function methods.info(self)
    local state, info = state_of("info", self), {}
    for key, get in pairs(properties) do
      info[key] = answer.mark(get(state))
    end
    return answer.mark(info)
  end
  function methods.release(self)
    if getmetatable(self) ~= metatable or self[STATE] then
      local state = state_of("release", self)
      rawset(self, STATE, false)
      state.close()
    end
  end
  function metatable.__index(self, key)
    if properties[key] then
      return answer.mark(properties[key](state_of(key, self)))
    elseif not methods[key] and type(key) == "string" and key:sub(1, 1) ~= "_" then
      for _, names in ipairs { properties, methods } do
        for each in pairs(names) do
          known[each] = true
        end
      end
      check.fail(name, "unknown property %s", internal.suggest(key, known))
    end
    return methods[key]
  end
  function metatable.__newindex(_, key)
    check.fail(name, "%s cannot be set", check.describe(key))
  end
  function metatable.__tostring(self)
    return name .. " " .. (self[STATE] and describe(self[STATE]) or "(released)")
  end
  metatable.__close = methods.release
  return metatable, state_of
end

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
    for _, object in pairs { each.queue, each.context } do
      object:release()
    end
    each.slots, each.piece = nil, nil
  end
end

local Kernel, kernel_state = class("TeamKernel", {
  name = function(state)
    return state.signature.name
  end,
  args = function(state)
    return state.entries[1].kernel.args
  end,
  team = function(state)
    return state.owner
  end,
  devices = function(state)
    return each_of(state.members, "device")
  end,
  errors = function(state)
    return state.errors
  end,
  shares = function(state)
    local shares = {}
    for _, each in ipairs(state.members) do
      shares[each.device] = state.shares[each.device] or 0
    end
    return shares
  end,
}, {}, function(state)
  return ("%s on %s"):format(state.signature.name, table.concat(each_of(state.members, "label"), ", "))
end)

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
      keys[i] = history.key("team model", entry.key, size)
    end
    keys[#keys + 1] = history.key("team record", check.unpack(keys))
    state.keys[size] = keys
  end
  return keys
end

function Kernel.__call(self, range, ...)
  local state = kernel_state("kernel", self)
  local job = call.job(state.signature, range, ...)
  state.shares = {}
  if job.count > 0 then
    state.shares = run(state.entries, job, keys_for(state, job), state.team.warn)
  end
end

local methods = {}

local Team, team_state = class(
  "Team",
  {
    devices = function(state)
      return each_of(state.members, "device")
    end,
  },
  methods,
  function(state)
    return "of " .. table.concat(each_of(state.members, "label"), ", ")
  end
)

for name, method in pairs { kernel = "program", kernel_file = "program_file" } do
  local what = "team:" .. name
  methods[name] = function(self, source, options)
    local team = team_state(what, self)
    local entries, errors = member.build(what, team.members, method, source, options)
    for _, entry in ipairs(entries) do
      ---@cast entry luacl.Entry
      entry.max_group = entry.kernel:work_group_info().work_group_size
      entry.launched, entry.failures, entry.rest = {}, 0, 0
    end
    local state = {
      owner = self,
      team = team,
      entries = entries,
      members = each_of(entries, "member"),
      signature = call.signature(entries[1].kernel),
      errors = errors,
      shares = {},
      keys = {},
      close = function()
        for _, entry in ipairs(entries) do
          entry.kernel:release()
        end
        leave(team)
      end,
    }
    team.users = team.users + 1
    return setmetatable({ [STATE] = state }, Kernel)
  end
end

--- A team of the given devices, or of all.
---@param devices any a Device, a selector or a list of either
---@param options? { on_warning: fun(message: string) }
---@return table
local function new(devices, options)
  local warn = check.options("cl.team", options, { on_warning = "function" }).on_warning or member.warn
  local state = { members = member.choose("cl.team", devices), warn = warn, users = 1 }
  function state.close()
    leave(state)
  end
  return setmetatable({ [STATE] = state }, Team)
end

return { team = new, share = call.share, share_offset = call.OFFSET, share_count = call.COUNT }
