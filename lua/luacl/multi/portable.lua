--- A Lua function as the kernel of a team or an action. A call is bound once, and can then go to any device.

local DType = require "luacl.graph.dtype"
local Device = require "luacl.multi.device"
local Range = require "luacl.ops.kernel.range"
local Stream = require "luacl.engine.stream"
local check = require "luacl.base.check"
local core = require "luacl.core"
local launch = require "luacl.ops.kernel.launch"
local merge = require "luacl.base.merge"
local settings = require "luacl.ops.kernel.settings"
local species = require "luacl.frontend.heap.species"
local survey = require "luacl.codegen.ir.survey"

local portable = {}

portable.OPTIONS = settings.OPTIONS

--- The bytes in which a launch records a failed check.
local RECORD_BYTES = 128

---@class luacl.multi.Call: luacl.Call
---@field numbers luacl.Arguments the kernel's, as they were when it was bound

---@param caller string
---@param devices luacl.multi.Device[]
---@param fn function
---@param options table<string, any>
---@return luacl.multi.Build[] builds whose kernels are made when they are first launched
---@return table<any, string> errors by Device
---@return luacl.Settings
function portable.open(caller, devices, fn, options)
  local given = settings.read(caller, fn, options)
  local builds, errors = Device.each(caller, devices, function()
    return settings.text(given)
  end)
  return builds, errors, given
end

--- Stands for a Host among a call's values, until a device has a buffer for it.
---@param type any
---@param length integer
---@param is_part? boolean whether a device gets only a part of it
---@return luacl.Indexed
function portable.stand_in(type, length, is_part)
  local view =
    { dtype = DType.of("", type), shape = { length }, strides = { 1 }, offset = 0, storage = {}, root = {} }
  view.window = is_part and { 1, length } or nil
  return setmetatable(view, species.INDEXED)
end

--- Compiles a call for its values, which it then no longer depends on.
---@param given luacl.Settings
---@param range table a count with options
---@param values { n: integer }
---@return luacl.multi.Call
function portable.bind(given, range, values)
  local whole = Range.read(given.name, range, Range.OPTIONS)
  local forms = settings.specializations(given, { rank = 1, count = values.n, has_origins = true })
  local form, snapshot = forms:choose({ given.fn, check.unpack(values, 1, values.n) }, whole)
  local call = { caller = given.name, form = form, snapshot = snapshot, range = whole, random = given.random }
  if survey(form.program).uses_groups then
    whole:side(1)
  end
  launch.seed(call)
  call.numbers = merge({}, form.arguments)
  return call
end

--- Refuses a call that uses memory of one device, or writes a table, which no device can bring back.
---@param call luacl.multi.Call
---@param advice string
function portable.check(call, advice)
  for _, class in ipairs(call.form.arrays) do
    if getmetatable(call.snapshot[class.slot]) ~= species.INDEXED then
      check.fail(
        call.caller,
        "'%s' is an Array or a Buffer, which lives on one device; use a list or a Host",
        class.name
      )
    end
  end
  if call.form.columns[1] then
    check.fail(call.caller, "it writes to the plain table '%s'; %s", call.form.columns[1].class.name, advice)
  end
end

--- Whether the function writes to one of its stand-ins.
---@param call luacl.multi.Call
---@param stand_in luacl.Indexed
---@return boolean
function portable.writes(call, stand_in)
  for _, class in ipairs(call.form.arrays) do
    if call.snapshot[class.slot] == stand_in then
      return class.array.is_written
    end
  end
  return false
end

---@param build luacl.multi.Build
---@return { buffer: any, host: any }
local function take_record(build)
  local device = build.device
  return table.remove(build.records)
    or {
      buffer = device.context:buffer(RECORD_BYTES),
      host = core.host("uchar", RECORD_BYTES, { pinned = device.staged and device.context or nil }),
    }
end

--- Enqueues the work-items after the `first` of a call. Its checks do not go through the queue's waits, since
--- nobody waits there.
---@param build luacl.multi.Build
---@param call luacl.multi.Call
---@param first integer
---@param count integer
---@param parts table<luacl.Indexed, { buffer: any, first?: integer, count?: integer }> for the stand-ins
---@param events any[] which it appends to
---@return fun(): string? verdict the failed check, to be asked once the events have ended well
function portable.enqueue(build, call, first, count, parts, events)
  local queue, arguments = build.device.queue, merge(call.form.arguments, call.numbers)
  if not build.stream then
    build.stream, build.records = Stream.of(call.caller, queue), {}
    build.stream.target.options = build.stream.target.options .. " " .. (build.option or "")
  end
  for _, class in ipairs(call.form.arrays) do
    local array, view = class.array, call.snapshot[class.slot]
    local part = parts[view]
    view.storage.buffer, class.strides = part.buffer, false
    if array.window then
      arguments[array.offset.key] = -part.first
      arguments[array.window[1].key], arguments[array.window[2].key] = part.first + 1, part.first + part.count
    end
  end
  local range, record = Range.read(call.caller, count, {}), take_record(build)
  range.group, range.pad, range.origins = call.range.group, call.range.pad, { first }
  range.on, range.event, range.record = queue, true, record.buffer
  queue:fill(record.buffer, core.type "uint"(0), { event = false })
  local event, _, sites = launch.run {
    caller = call.caller,
    form = call.form,
    snapshot = call.snapshot,
    range = range,
    is_seeded = true,
  }
  events[#events + 1] = event
  events[#events + 1] = sites and queue:read(record.buffer, record.host, { async = true }) or nil
  return function()
    table.insert(build.records, record)
    return sites and core.internal.verdict(sites, record.host:bytes(), first) or nil
  end
end

return portable
