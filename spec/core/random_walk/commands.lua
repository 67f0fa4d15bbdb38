-- The steps of a walk that give a queue a command. Each takes the World.
local cl = require "luacl"
local errors = require "spec.core.random_walk.errors"
local model = require "spec.core.random_walk.model"
local random = require "spec.support.random"

local commands = {}

local function is_clear(command)
  return not command.blocked and not command.may_fail
end

local function options(command, region)
  return { wait = command.wait, offset = region.offset, size = region.size }
end

local function transfer_options(command, region)
  local given = options(command, region)
  given.async = not is_clear(command) or random.one_in(2)
  return given
end

local function new_host(world, contents)
  return cl.host("uchar", contents, { pinned = random.one_in(8) and world.context or nil })
end

local function assign(region, bytes)
  return function()
    model.update(region, function(_, i)
      return bytes[i]
    end)
  end
end

local function increase(region, amount)
  return function()
    model.update(region, function(byte)
      return byte + amount
    end)
  end
end

--- Declares a step that uses one region. `give` returns the command's event and effect, or nothing.
local function on_region(name, give)
  commands[name] = function(world)
    local region = world:region()
    if region then
      local command = world:plan(region.memory)
      local object = region.object
      -- The effect keeps the region, and must not keep the Buffer alive.
      region.object = nil
      local event, effect = give(world, command, command.queue.object, object, region)
      if event then
        world:record(command, event, effect)
      end
    end
  end
end

on_region("write", function(world, command, queue, buffer, region)
  local bytes = random.bytes(region.size)
  local host = new_host(world, bytes)
  local event =
    queue:write(buffer, random.one_in(3) and host:bytes() or host, transfer_options(command, region))
  if random.one_in(2) then
    host:release()
  end
  return event, assign(region, bytes)
end)

on_region("read", function(world, command, queue, buffer, region)
  local host, given = new_host(world, region.size), transfer_options(command, region)
  local event = queue:read(buffer, host, given)
  if random.one_in(4) then
    return event
  end
  local got = given.async and host or host:totable()
  return event, function()
    model.compare(region, got, "a read")
  end
end)

-- Three bytes are a pattern that OpenCL itself refuses.
local Triple = cl.struct("Triple", { { "bytes", "uchar", 3 } })

on_region("fill", function(_, command, queue, buffer, region)
  local pattern = random.bytes(region.offset % 3 == 0 and region.size % 3 == 0 and 3 or 1)
  local value = #pattern == 3 and Triple { bytes = pattern } or pattern[1]
  return queue:fill(buffer, value, options(command, region)),
    function()
      model.update(region, function(_, i)
        return pattern[(i - 1) % #pattern + 1]
      end)
    end
end)

on_region("run", function(world, command, queue, buffer, region)
  local amount, kernel = random.between(0, 255), world.kernel
  local eventless = is_clear(command) and random.one_in(2)
  local range = { region.size, wait = command.wait, event = not eventless }
  local argument = not random.one_in(4) and buffer
    or setmetatable({}, {
      __cl_arg = function()
        return buffer
      end,
    })
  local event
  if random.one_in(3) then
    event = queue:run(kernel:set_args(argument, region.offset, amount), range)
  else
    event = queue:run(kernel, range, argument, region.offset, amount)
  end
  return event or queue:marker(), increase(region, amount)
end)

local function add_natively(bytes, offset, size, amount)
  for i = offset + 1, offset + size do
    bytes[i] = (bytes[i] + amount) % 256
  end
end

on_region("native", function(_, command, queue, buffer, region)
  -- It takes no wait list, so a barrier stands in. One that has already failed would hold nothing back.
  if not command.may_fail then
    local amount = random.between(0, 255)
    queue:barrier { wait = command.wait, event = false }
    return queue:native(add_natively, buffer, region.offset, region.size, amount), increase(region, amount)
  end
end)

on_region("map", function(world, command, queue, buffer, region)
  if not is_clear(command) then
    return
  end
  local given = options(command, region)
  given.access = random.pick { "read_write", "read_only" }
  local host, event = queue:map(buffer, "uchar", given)
  local got = host:totable()
  local bytes = given.access == "read_write" and random.bytes(region.size) or got
  if bytes == got then
    errors.expect("reading only", host.fill, host, 0)
  else
    host:set(bytes)
  end
  region.memory.mapped = true
  table.insert(world.mappings, { host = host, region = region })
  return event, function()
    model.compare(region, got, "a mapping")
    assign(region, bytes)()
  end
end)

function commands.unmap(world)
  local queue = random.pick(world.queues)
  if #world.mappings > 0 and not queue.may_fail then
    world:unmap(random.take(world.mappings), queue)
  end
end

function commands.copy(world)
  local from = world:region()
  local to = from and world:region(from.size)
  if not to then
    return
  end
  local command = world:plan(from.memory, to.memory)
  local queue, source, target = command.queue.object, from.object, to.object
  local given = { from_offset = from.offset, to_offset = to.offset, size = to.size, wait = command.wait }
  from.object, to.object = nil, nil
  if from.memory == to.memory and math.abs(from.start - to.start) < to.size then
    return errors.expect("overlap", queue.copy, queue, source, target, given)
  end
  world:record(command, queue:copy(source, target, given), function()
    model.update(to, function(_, i)
      return from.memory.bytes[from.start + i]
    end)
  end)
end

--- Declares a step that sends a region's bytes to other memory and on to another region.
--- `make(world, size)` gives that memory, and the options that make a copy fill it.
local function through(name, make)
  commands[name] = function(world)
    local from = world:region()
    local to = from and world:region(from.size)
    local other, given
    if to then
      other, given = make(world, to.size)
    end
    if not other then
      return
    end
    local command = world:plan(from.memory, to.memory)
    local queue = command.queue.object
    given.from_offset, given.wait = from.offset, command.wait
    local sent = queue:copy(from.object, other, given)
    local event = queue:copy(other, to.object, { to_offset = to.offset, wait = sent })
    from.object, to.object = nil, nil
    if random.one_in(2) then
      other:release()
    end
    world:record(command, event, function()
      local bytes = {}
      for i = 1, to.size do
        bytes[i] = from.memory.bytes[from.start + i]
      end
      assign(to, bytes)()
    end)
  end
end

through("image", function(world, size)
  local device = world.context.devices[1]
  if device.image_support and size <= device.image2d_max_width then
    local buffer = random.one_in(2) and world.context:buffer(size) or nil
    return world.context:image { width = size, order = "r", type = "unsigned_int8", buffer = buffer }, {}
  end
end)

through("svm", function(world, size)
  if table.concat(world.context.devices[1].svm_capabilities or {}, " "):find "coarse" then
    return world.context:buffer(world.context:svm("uchar", size), { use_host = true }), { size = size }
  end
end)

function commands.mark(world)
  local command = world:plan()
  local queue = command.queue.object
  world:record(command, queue[random.pick { "marker", "barrier" }](queue, { wait = command.wait }))
end

function commands.call(world)
  local command = world:plan()
  world:record(command, command.queue.object:call(model.tally(command), { wait = command.wait }))
end

return commands
