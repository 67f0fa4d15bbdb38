--- Actions: a kernel and its constant data on several devices, ready for tasks. See docs/actions.md.

local check = require "luacl.base.check"
local class = require "luacl.base.class"
local core = require "luacl.core"
local import = require "luacl.base.import"
local merge = require "luacl.base.merge"
local pairs = require "luacl.base.pairs"
local counted = require("luacl.base.text").counted
local Device = require "luacl.multi.device"
local Scheduler = require "luacl.multi.action.scheduler"
local Signature = require "luacl.multi.action.signature"
local Task = require "luacl.multi.action.task"
local Worker = require "luacl.multi.action.worker"
local wait = require "luacl.multi.action.wait"

--- luacl.api.teams describes its members.
---@class luacl.Action

local OPTIONS = { data = "any", group = "any", devices = "any", timeout = "number", on_warning = "function" }

---@param self luacl.action.Scheduler
---@return any[]
local function devices_of(self)
  local devices = {}
  for _, worker in ipairs(self.workers) do
    devices[#devices + 1] = not self.errors[worker.device.handle] and worker.device.handle or nil
  end
  return devices
end

---@param self luacl.action.Scheduler
---@return boolean
local function is_idle(self)
  return self.unfinished == 0
end

---@param self luacl.action.Scheduler
---@param param { label: string, type: any }
---@param count number
local function check_size(self, param, count)
  local limit = 0
  for _, worker in ipairs(self.workers) do
    limit = math.max(limit, worker.device.max_bytes)
  end
  local bytes = count * (param.type.size + 0.0)
  if bytes > limit then
    local format = "%s: %.0f elements take %.0f bytes, but the devices' largest buffer has %.0f"
    check.fail("action:start", format, param.label, count, bytes, limit)
  end
end

---@type fun(self: luacl.action.Scheduler): luacl.Action
local wrap = class {
  name = "Action",

  release = function(self)
    self.released = true
    Scheduler.step(self)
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
      Scheduler.step(self)
      return devices_of(self)
    end,
    errors = function(self)
      Scheduler.step(self)
      return merge({}, self.errors)
    end,
    unfinished = function(self)
      Scheduler.step(self)
      return self.unfinished
    end,
  },

  methods = {
    start = function(self, _, input, result_count)
      local caller = "action:start"
      local count = check.integer(caller, "result_count", result_count, 0)
      if self.settings then
        local lua_task = import "luacl.multi.action.lua_task"
        local copy = lua_task.copy(caller, self.settings, "input", input)
        local job = lua_task.bind(self, copy, count)
        check_size(self, { label = "result", type = job.result_type }, count)
        check_size(self, { label = "input", type = copy.type }, #copy)
        return Task.wrap(Scheduler.add(self, copy, count, job))
      end
      Signature.check_count(caller, self.signature.result, count)
      check_size(self, self.signature.result, count)
      local copy = Signature.copy(caller, self.signature.input, input)
      check_size(self, self.signature.input, #copy)
      return Task.wrap(Scheduler.add(self, copy, count, { result_type = self.signature.result.type }))
    end,

    finish = function(self, _, seconds)
      if wait("action:finish", self, self, is_idle, seconds) then
        return true
      end
      return nil, "timeout"
    end,

    cancel = function(self)
      local count = 0
      while self.waiting.next ~= self.waiting and Task.cancel(self.waiting.next) do
        count = count + 1
      end
      Scheduler.step(self)
      for _, worker in ipairs(self.workers) do
        for _, submission in ipairs(worker.in_flight) do
          count = count + (Task.cancel(submission.job) and 1 or 0)
        end
      end
      Scheduler.step(self)
      return count
    end,
  },
}

--- Builds OpenCL C on each device.
---@param caller string
---@param self luacl.action.Scheduler
---@param source any
---@param options table<string, any>
---@return luacl.multi.Build[]
---@return any data a copy, as a Host
local function build_source(caller, self, source, options)
  local build_options = {}
  for key in pairs(Device.BUILD_OPTIONS) do
    build_options[key] = options[key]
  end
  local builds
  builds, self.errors = Device.build(caller, self.devices, "program", source, build_options)
  for i, build in ipairs(builds) do
    self.kernels[i] = build.kernel
  end
  self.name, self.signature = builds[1].kernel.name, Signature.read(caller, builds[1].kernel)

  if self.signature.data and options.data == nil then
    local message = "the kernel %s takes %s, but the option data is missing"
    check.fail(caller, message, self.name, self.signature.data.label)
  elseif options.data ~= nil and not self.signature.data then
    check.fail(caller, "the option data is given, but the kernel %s has no parameters for it", self.name)
  end
  return builds, self.signature.data and Signature.copy(caller, self.signature.data, options.data)
end

--- As `build_source`, for a Lua function.
---@param caller string
---@param self luacl.action.Scheduler
---@param fn function
---@param options table<string, any>
---@return luacl.multi.Build[]
---@return any data
local function build_function(caller, self, fn, options)
  local portable = import "luacl.multi.portable"
  local builds, errors, settings = portable.open(caller, self.devices, fn, options)
  self.errors, self.settings = errors, settings
  local data = options.data ~= nil
      and import("luacl.multi.action.lua_task").copy(caller, self.settings, "data", options.data)
    or nil
  self.name, self.data = self.settings.name, data and portable.stand_in(data.type, #data)
  self.result_type = options.type ~= nil and check.within(caller .. ": type", core.type, options.type) or nil
  return builds, data
end

--- Builds the kernel on each device, and gives each its copy of the data.
---@param caller string
---@param self luacl.action.Scheduler
---@param source any
---@param options table<string, any>
local function open(caller, self, source, options)
  self.group = options.group ~= nil and check.integer(caller, "group", options.group, 1) or nil
  local builds, data = (type(source) == "function" and build_function or build_source)(
    caller,
    self,
    source,
    options
  )
  for _, build in ipairs(builds) do
    local ok, err = pcall(function()
      if build.kernel and not Signature.same(self.signature, Signature.read(caller, build.kernel)) then
        error("the kernel's parameters differ from those on " .. builds[1].device.label, 0)
      end
      self.workers[#self.workers + 1] = Worker.open(build, data, self.group)
    end)
    self.errors[build.device.handle] = not ok and Device.error_message(err) or nil
  end
  if data then
    data:release()
  end
  if not self.workers[1] then
    check.fail(caller, "no device can run %s; %s", self.name, Device.format_errors(self.devices, self.errors))
  end
end

--- Binds a kernel to constant data.
---@param source string|string[]|function
---@param options? table<string, any>
---@return luacl.Action
local function action(source, options)
  local caller = "cl.action"
  check.no_colon(caller, source)
  local in_lua = type(source) == "function"
  if not in_lua and type(source) ~= "string" and type(source) ~= "table" then
    check.mismatch(caller, "OpenCL C source, as a string or a list, or a Lua function", source)
  end
  local own = in_lua and merge({ type = "any" }, import("luacl.multi.portable").OPTIONS)
    or Device.BUILD_OPTIONS
  options = check.options(caller, options, merge(merge({}, own), OPTIONS))
  local timeout = options.timeout
  if timeout and (timeout <= 0 or timeout ~= timeout) then
    check.mismatch(caller .. ": timeout", "a number of seconds above 0", timeout)
  end
  local self = Scheduler.new(Device.select(caller .. ": devices", options.devices))
  self.timeout, self.on_warning = timeout, options.on_warning
  local ok, err = pcall(open, caller, self, source, options)
  if not ok then
    Scheduler.close(self)
    error(err, 0)
  end
  return wrap(self)
end

return { action = action }
