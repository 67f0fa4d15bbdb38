-- The objects of a walk: one context with its queues, buffers and gates.
local cl = require "luacl"
local errors = require "spec.core.random_walk.errors"
local model = require "spec.core.random_walk.model"
local random = require "spec.support.random"

-- A fixed group keeps PoCL from compiling the kernels again for each range.
local SOURCE = [[
  #define ONE __attribute__((reqd_work_group_size(1, 1, 1)))
  kernel ONE void add(global uchar *bytes, int offset, uchar amount) {
    bytes[offset + get_global_id(0)] += amount;
  }
  kernel ONE void idle(global uchar *bytes, int count, float2 pair, local int *scratch) {}
]]

local World = {}
World.__index = World

--- Seconds after which a wait for ungated work counts as a hang. Valgrind needs many.
World.PATIENCE = 120
World.SOURCE = SOURCE

function World.new()
  local context = cl.context()
  local self = setmetatable({
    context = context,
    program = context:program(SOURCE),
    alignment = math.floor(context.devices[1].mem_base_addr_align / 8),
    queues = {},
    buffers = {},
    gates = {},
    mappings = {},
    -- Commands whose events are still held, and an event of each queue that was let go of.
    recent = {},
    orphans = {},
  }, World)
  self.kernel = self.program:kernel "add"
  self:add_queue()
  self:add_buffer()
  return self
end

function World:add_queue()
  local in_order = not random.one_in(3)
  local object = self.context:queue { out_of_order = not in_order, profiling = random.one_in(2) }
  table.insert(self.queues, { object = object, in_order = in_order, gates = {} })
end

function World:add_buffer()
  local size = random.between(1, 2 * self.alignment)
  local memory = { bytes = random.bytes(size) }
  local object = self.context:buffer(cl.host("uchar", memory.bytes))
  table.insert(self.buffers, { object = object, memory = memory, start = 0, size = size })
end

--- Part of a buffer that is not mapped, if the one drawn is not.
function World:region(most)
  local buffer = random.pick(self.buffers)
  local size = random.one_in(3) and buffer.size or random.between(1, buffer.size)
  size = math.min(size, most or size)
  local offset = random.between(0, buffer.size - size)
  local region = { object = buffer.object, memory = buffer.memory, offset = offset, size = size }
  region.start = buffer.start + offset
  return not buffer.memory.mapped and region or nil
end

--- Plans a command on any queue, now and then behind a gate or another command.
function World:plan(...)
  local after = {}
  for _, nodes in ipairs { self.gates, self.recent } do
    if random.one_in(6) then
      after[#after + 1] = random.pick(nodes)
    end
  end
  return model.plan(random.pick(self.queues), { ... }, after)
end

function World:record(command, event, effect)
  model.record(command, event, effect)
  if random.one_in(4) then
    local count = model.tally()
    event:on_complete(function(ended)
      assert(
        ended.status == "complete" or command.may_fail,
        "a callback saw a command that had not completed"
      )
      count()
    end)
  end
  self.recent[random.between(1, math.min(#self.recent + 1, 6))] = command
end

--- Ends a gate as its fate says. A gate that is released or collected while open fails.
function World.close_gate(gate)
  local way = random.between(1, 4)
  gate.open = false
  if not gate.must_fail then
    gate.event:complete()
  elseif way == 1 then
    gate.event:release()
  elseif way == 2 and not gate.watched then
    gate.event = nil
    collectgarbage()
    collectgarbage()
  else
    gate.event:fail(way == 3 and -random.between(1, 70) or nil)
  end
end

--- Waits for something that no gate blocks, by calling `wait(object, seconds)`.
function World.wait(node, wait, object)
  local ok, result = errors.try(wait, object, World.PATIENCE)
  assert(ok or node.may_fail, result)
  assert(result, "a wait for ungated work timed out")
  return ok
end

--- Closes a mapping, by a command of `queue`.
function World:unmap(mapping, queue)
  local memory = mapping.region.memory
  local command = model.plan(queue, { memory }, {})
  local view = mapping.host:sub(1, 1)
  self:record(command, queue.object:unmap(mapping.host, { wait = command.wait }))
  errors.expect("unmapped", view.totable, view)
  memory.mapped = false
end

local function drain(queue, object)
  -- A failure is raised once, and the wait may have been cut short by it.
  if not World.wait(queue, object.finish, object) then
    assert(object:finish(World.PATIENCE))
  end
end

--- Ends all work, and checks it against the model.
function World:settle()
  while #self.gates > 0 do
    World.close_gate(random.take(self.gates))
  end
  for _, queue in ipairs(self.orphans) do
    drain(queue, queue.event.queue)
  end
  for _, queue in ipairs(self.queues) do
    drain(queue, queue.object)
    queue.gates, queue.may_fail = {}, false
  end
  local queue = self.queues[1]
  while #self.mappings > 0 do
    local mapping = table.remove(self.mappings)
    mapping.region.memory.last = nil
    self:unmap(mapping, queue)
  end
  assert(queue.object:finish(World.PATIENCE))
  cl.poll()
  model.replay()
  self.recent, self.orphans = {}, {}
  for _, buffer in ipairs(self.buffers) do
    local host = cl.host("uchar", buffer.size)
    queue.object:read(buffer.object, host)
    model.compare(buffer, host, "a settled buffer")
    buffer.memory.last = nil
  end
end

return World
