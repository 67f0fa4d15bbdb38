--- Actions: a kernel and its constant data on several devices, ready for tasks. See docs/actions.md.

local check = require "luacl.base.check"
local class = require "luacl.base.class"
local counted = require("luacl.base.text").counted
local form = require "luacl.multi.action.signature"
local member = require "luacl.multi.device"
local pool = require "luacl.multi.action.scheduler"
local task = require "luacl.multi.action.task"
local wait = require "luacl.multi.action.wait"
local worker = require "luacl.multi.action.worker"

---@class luacl.Action
---@field name string
---@field devices any[]
---@field errors table<any, string> by Device
---@field unfinished integer
---@field start fun(self: luacl.Action, input: any, result_count: integer): luacl.action.Task
---@field finish fun(self: luacl.Action, seconds?: number): true?, string?
---@field cancel fun(self: luacl.Action): integer
---@field info fun(self: luacl.Action): table<string, any>
---@field release fun(self: luacl.Action)

local OPTIONS = { data = "any", group = "any", devices = "any", timeout = "number", on_warning = "function" }
for key, kind in pairs(member.BUILD_OPTIONS) do
  OPTIONS[key] = kind
end

---@param self luacl.action.Pool
---@return any[]
local function devices_of(self)
  local devices = {}
  for _, each in ipairs(self.workers) do
    devices[#devices + 1] = not self.errors[each.member.device] and each.member.device or nil
  end
  return devices
end

---@param self luacl.action.Pool
---@return boolean
local function is_idle(self)
  return self.unfinished == 0
end

---@param self luacl.action.Pool
---@param pair luacl.action.Pair
---@param count number
local function check_size(self, pair, count)
  local most = 0
  for _, each in ipairs(self.workers) do
    most = math.max(most, each.member.max_bytes)
  end
  local bytes = count * (pair.type.size + 0.0)
  if bytes > most then
    local format = "%s: %.0f elements take %.0f bytes, but the devices' largest buffer has %.0f"
    check.fail("action:start", format, pair.label, count, bytes, most)
  end
end

---@type fun(self: luacl.action.Pool): luacl.Action
local wrap = class {
  name = "Action",

  release = function(self)
    self.released = true
    pool.step(self)
  end,

  describe = function(self)
    local devices, tasks = counted(#devices_of(self), "device"), counted(self.unfinished, "unfinished task")
    return ("%s (%s, %s)"):format(self.name, devices, tasks)
  end,

  properties = {
    name = function(self)
      return self.name
    end,
    devices = function(self)
      pool.step(self)
      return devices_of(self)
    end,
    errors = function(self)
      pool.step(self)
      local errors = {}
      for device, cause in pairs(self.errors) do
        errors[device] = cause
      end
      return errors
    end,
    unfinished = function(self)
      pool.step(self)
      return self.unfinished
    end,
  },

  methods = {
    start = function(self, _, input, result_count)
      local caller = "action:start"
      local count = check.integer(caller, "result_count", result_count, 0)
      form.check_count(caller, self.form.result, count)
      check_size(self, self.form.result, count)
      local copy = form.copy(caller, self.form.input, input)
      check_size(self, self.form.input, #copy)
      return task.wrap(pool.add(self, copy, count))
    end,

    finish = function(self, _, seconds)
      if wait("action:finish", self, self, is_idle, seconds) then
        return true
      end
      return nil, "timeout"
    end,

    cancel = function(self)
      local count = 0
      while self.waiting.after ~= self.waiting and task.cancel(self.waiting.after) do
        count = count + 1
      end
      pool.step(self)
      for _, each in ipairs(self.workers) do
        for _, flight in ipairs(each.flights) do
          count = count + (task.cancel(flight.job) and 1 or 0)
        end
      end
      pool.step(self)
      return count
    end,
  },
}

--- Builds the kernel on each device, and gives each its copy of the data.
---@param caller string
---@param self luacl.action.Pool
---@param source any
---@param options table<string, any>
local function open(caller, self, source, options)
  local group = options.group ~= nil and check.integer(caller, "group", options.group, 1) or nil
  local passed = {}
  for key in pairs(member.BUILD_OPTIONS) do
    passed[key] = options[key]
  end
  local built
  built, self.errors = member.build(caller, self.members, "program", source, passed)
  for i, each in ipairs(built) do
    self.kernels[i] = each.kernel
  end
  self.name, self.form = built[1].kernel.name, form.read(caller, built[1].kernel)

  if self.form.data and options.data == nil then
    check.fail(
      caller,
      "the kernel %s takes %s, but the option data is missing",
      self.name,
      self.form.data.label
    )
  elseif options.data ~= nil and not self.form.data then
    check.fail(caller, "the option data is given, but the kernel %s has no parameters for it", self.name)
  end
  local data = self.form.data and form.copy(caller, self.form.data, options.data)

  for _, each in ipairs(built) do
    local ok, err = pcall(function()
      if not form.same(self.form, form.read(caller, each.kernel)) then
        error("the kernel's parameters differ from those on " .. built[1].member.label, 0)
      end
      self.workers[#self.workers + 1] = worker.open(each, data, group)
    end)
    self.errors[each.member.device] = not ok and member.cause(err) or nil
  end
  if data then
    data:release()
  end
  if not self.workers[1] then
    check.fail(caller, "no device can run %s; %s", self.name, member.report(self.members, self.errors))
  end
end

--- Binds a kernel `(input, input_count, result, result_count [, data, data_count])` to constant data.
---@param source string|string[]
---@param options? table<string, any>
---@return luacl.Action
local function action(source, options)
  local caller = "cl.action"
  if type(source) ~= "string" and type(source) ~= "table" then
    check.mismatch(caller, "OpenCL C source, as a string or a list", source)
  end
  options = check.options(caller, options, OPTIONS)
  local timeout = options.timeout
  if timeout and (timeout <= 0 or timeout ~= timeout) then
    check.mismatch(caller .. ": timeout", "a number of seconds above 0", timeout)
  end
  local self = pool.new(member.choose(caller .. ": devices", options.devices))
  self.timeout, self.on_warning = timeout, options.on_warning
  local ok, err = pcall(open, caller, self, source, options)
  if not ok then
    pool.close(self)
    error(err, 0)
  end
  return wrap(self)
end

return { action = action }
