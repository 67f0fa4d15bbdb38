--- Runs schedules. One may have thousands of launches, so it is made once for each layout of the inputs, and
--- the core replays it.

local Schedule = require "luacl.ops.linalg.device.schedule"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local View = require "luacl.engine.view"
local eval = require "luacl.engine.eval"
local pairs = require "luacl.base.pairs"
local internal = require("luacl.core").internal
local prepared = require "luacl.engine.prepared"

--- What is kept of a schedule.
---@class luacl.Replay
---@field memories luacl.BlockMemory[]
---@field results luacl.Block[]
---@field plans { core: any, offsets: luacl.Block[] }[]

--- A script whose shapes keep changing starts afresh after so many plans.
local MAX_PLANS = 512
--- Ctrl-C is heard between plans, so none has more launches than this.
local PLAN_LAUNCHES = 128
--- A failed check names no work-item.
local NO_AXES = {}

--- The core's step for a launch. The blocks whose offsets it takes are added to `offsets`.
---@param stream luacl.Stream
---@param launch luacl.ScheduledLaunch
---@param results luacl.Block[]
---@param offsets luacl.Block[]
---@return table
local function step_for(stream, launch, results, offsets)
  local kernel, arguments, step, holes = launch.kernel, launch.arguments, { buffers = {}, results = {} }, {}
  for i, name in ipairs(kernel.parameters) do
    local memory, block = launch.buffers[name], launch.offsets[name]
    holes[i] = memory and true or block and "number"
    step.buffers[#step.buffers + 1], offsets[#offsets + 1] = memory and memory.slot, block
  end
  for i, block in ipairs(kernel.sites and results or {}) do
    step.results[i] = block.memory.slot
  end
  local range, sites = { kernel.geometry(arguments), group = kernel.group }, stream.reporter_for(kernel)
  step.launch = internal.record(kernel.handle, range, holes, sites, NO_AXES, nil, kernel.bind(arguments))
  return step
end

---@param schedule luacl.Schedule
---@return luacl.Replay
local function make_replay(schedule)
  local stream, launches, results, plans = schedule.stream, schedule.launches, schedule.results, {}
  for first = 1, #launches, PLAN_LAUNCHES do
    local steps, offsets = {}, {}
    for number = first, math.min(first + PLAN_LAUNCHES - 1, #launches) do
      steps[#steps + 1] = step_for(stream, launches[number], results, offsets)
    end
    plans[#plans + 1] = { core = internal.plan(stream.queue, steps, {}), offsets = offsets }
  end
  local known = stream.cache.prepared
  known[Schedule] = (known[Schedule] or 0) + #plans
  stream.cache.prepared = known[Schedule] <= MAX_PLANS and known or {}
  return { memories = schedule.memories, results = results, plans = plans }
end

---@param replay luacl.Replay
---@param views luacl.View[] one for each memory
local function send(replay, views)
  local buffers = {}
  for slot, view in ipairs(views) do
    buffers[slot] = view.storage.buffer
  end
  for _, plan in ipairs(replay.plans) do
    local numbers = {}
    for i, block in ipairs(plan.offsets) do
      numbers[i] = block.first + views[block.memory.slot].offset
    end
    internal.replay(plan.core, buffers, numbers)
  end
end

--- Gives the launches to a trace.
---@param schedule luacl.Schedule
---@param views luacl.View[] one for each memory
local function record(schedule, views)
  local options = { results = {}, counts = NO_AXES }
  for i, block in ipairs(schedule.results) do
    options.results[i] = views[block.memory.slot].storage
  end
  for _, launch in ipairs(schedule.launches) do
    local arguments = launch.arguments
    for name, memory in pairs(launch.buffers) do
      arguments[name] = views[memory.slot].storage.buffer
    end
    for name, block in pairs(launch.offsets) do
      arguments[name] = block.first + views[block.memory.slot].offset
    end
    if launch.kernel.sites then
      schedule.stream:run(launch.kernel, arguments, options)
    else
      schedule.stream:launch(launch.kernel, arguments)
    end
  end
end

--- Allocates the memories for `enqueue`, and gives a view of each result.
---@param work luacl.Schedule|luacl.Replay
---@param enqueue fun(work: any, views: luacl.View[])
---@param views luacl.View[] the inputs, to which the others are added
---@return luacl.View[]
local function perform(work, enqueue, views)
  local inputs, found, is_result = #views, {}, {}
  for slot = inputs + 1, #work.memories do
    views[slot] = eval.allocate(views[1].stream, work.memories[slot].dtype, work.memories[slot].shape)
  end
  enqueue(work, views)
  for i, block in ipairs(work.results) do
    local view, shape =
      views[block.memory.slot], Shape.unchecked { views[1].shape[1], block.rows, block.columns }
    found[i], is_result[view] =
      View.of(view, shape, block.first, { block.leap, block.down, block.across }), true
  end
  for slot = inputs + 1, #views do
    if not is_result[views[slot]] then
      views[slot].storage.buffer:release()
    end
  end
  return found
end

--- Enqueues the launches that `scheduler` adds, and gives a view of each block that it returns.
---@param scheduler luacl.Scheduler
---@param caller string
---@param how string
---@param a luacl.View
---@param b? luacl.View
---@return luacl.View[]
return function(scheduler, caller, how, a, b)
  local stream, views = a.stream, { a, b }
  for _, input in ipairs(views) do
    Storage.sync(eval.view(input), stream, false)
  end
  if stream.trace then
    return perform(Schedule.new(scheduler, caller, how, views), record, views)
  end
  local entry = prepared.of_pair(stream, scheduler, caller .. how .. a.dtype.name, a.shape, a, b)
  entry.replay = entry.replay or make_replay(Schedule.new(scheduler, caller, how, views))
  return perform(entry.replay, send, views)
end
