-- The steps of a walk that make, lose, wait for and look at objects. Each takes the World.
local World = require "spec.core.random_walk.world"
local cl = require "luacl"
local errors = require "spec.core.random_walk.errors"
local model = require "spec.core.random_walk.model"
local random = require "spec.support.random"

local MOST = { queues = 4, buffers = 8, gates = 3 }

local steps = {}

--- Leaves an object to the collector, or releases it.
local function let_go(object)
  if random.one_in(2) then
    object:release()
    object:release()
    errors.expect("released", object.info, object)
  end
end

function steps.queue(world)
  world:add_queue()
  if #world.queues > MOST.queues then
    local queue = random.take(world.queues)
    queue.event = queue.object:marker()
    let_go(queue.object)
    queue.object = nil
    table.insert(world.orphans, queue)
  end
end

function steps.buffer(world)
  local whole, offset = random.pick(world.buffers), world.alignment * random.between(0, 1)
  if offset < whole.size and random.one_in(2) then
    local size = random.between(1, whole.size - offset)
    local object = whole.object:sub(offset, size)
    table.insert(
      world.buffers,
      { object = object, memory = whole.memory, start = whole.start + offset, size = size }
    )
  else
    world:add_buffer()
  end
  if #world.buffers > MOST.buffers then
    let_go(random.take(world.buffers).object)
  end
end

--- Replaces the kernel, and lets go of what made it.
function steps.kernel(world)
  let_go(world.kernel)
  world.kernel = world.program:kernel "add"
  let_go(world.program)
  let_go(world.context)
  world.program, world.context = world.kernel.program, world.kernel.context
end

function steps.open_gate(world)
  if #world.gates < MOST.gates then
    local gate = model.gate(world.context:user_event(), random.one_in(3))
    gate.watched = random.one_in(3) and gate.event:on_complete(model.tally()) ~= nil
    table.insert(world.gates, gate)
  end
end

function steps.close_gate(world)
  if #world.gates > 0 then
    World.close_gate(random.take(world.gates))
  end
end

local function is_blocked(node)
  for gate in pairs(node.gates) do
    if gate.open then
      return true
    end
  end
  return false
end

local function wait_on(node, wait, object)
  if is_blocked(node) then
    local ok, result = errors.try(wait, object, random.between(0, 1) / 5000)
    assert(ok or node.may_fail, result)
  else
    World.wait(node, wait, object)
  end
end

function steps.finish(world)
  local queue = random.pick(world.queues)
  wait_on(queue, queue.object.finish, queue.object)
end

function steps.wait(world)
  local command = random.pick(world.recent)
  if command then
    wait_on(command, random.one_in(2) and cl.wait or command.event.wait, command.event)
  end
end

function steps.await(world)
  local command = random.pick(world.recent)
  if command and not command.may_fail then
    local resume = coroutine.wrap(command.event.await)
    local deadline = cl.clock() + World.PATIENCE
    while not resume(command.event) and not is_blocked(command) do
      assert(cl.clock() < deadline, "an await of ungated work never ended")
    end
  end
end

function steps.poll(world)
  random.pick(world.queues).object:flush()
  cl.poll()
end

function steps.collect()
  collectgarbage(random.one_in(3) and "collect" or "step")
end

function steps.inspect(world)
  local node = random.pick(random.pick { world.queues, world.buffers, world.gates, world.recent })
  if node then
    local object = node.object or node.event
    assert(type(tostring(object)) == "string" and object:info().context == world.context)
    assert(not random.one_in(4) or object.handle == object.handle)
  end
end

function steps.settle(world)
  world:settle()
end

local function throw()
  error("thrown on purpose")
end

--- An error in each kind of function reaches one wait, and leaves the queue usable.
function steps.throw(world)
  world:settle()
  local queue, way = random.pick(world.queues).object, random.between(1, 3)
  if way == 1 then
    queue:call(throw)
  elseif way == 2 then
    queue:marker():on_complete(throw)
  else
    queue:native(throw)
  end
  local ok, err = pcall(queue.finish, queue, World.PATIENCE)
  assert(not ok and err:find("thrown on purpose", 1, true), "a function's error was lost")
  assert(queue:finish(World.PATIENCE))
end

return steps
