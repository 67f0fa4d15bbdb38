-- What the walk expects of its commands, in plain Lua.
--
-- Each command follows the last one on the same memory, and a gate's fate is drawn when it is made.
-- So it is known beforehand which commands are blocked and which may fail, whatever the timing. Once
-- all have ended, replaying those that completed gives the contents of every buffer.
--
-- Gates, commands and queues are all "nodes", with these fields:
--   gates      the set of gates that it may have to wait for
--   may_fail   whether a gate that is to fail comes before it in any way
--   must_fail  whether such a gate comes before it through wait lists alone
local random = require "spec.support.random"

local model = {}

local commands, tallies = {}, {}

local function inherit(node, from)
  node.may_fail = node.may_fail or from.may_fail
  for gate in pairs(from.gates) do
    node.gates[gate] = gate.open or nil
  end
end

function model.gate(event, fails)
  local gate = { event = event, open = true, may_fail = fails, must_fail = fails }
  gate.gates = { [gate] = true }
  return gate
end

--- Plans a command of `queue` that uses `memories`, and waits for the nodes `after` besides.
--- Its field `wait` is the wait list to give, and `blocked` says whether a gate is in its way.
function model.plan(queue, memories, after)
  local command = { queue = queue, memories = memories, gates = {}, wait = {} }
  local function follow(node)
    inherit(command, node)
    command.must_fail = command.must_fail or node.must_fail
    command.wait[#command.wait + 1] = node.event
  end
  inherit(command, queue)
  for _, memory in ipairs(memories) do
    local in_line = memory.only_queue == queue and queue.in_order
    if memory.last and not (in_line and random.one_in(2)) then
      follow(memory.last)
    end
  end
  for _, node in ipairs(after) do
    follow(node)
  end
  command.blocked = next(command.gates) ~= nil
  return command
end

--- Notes that a planned command was given. `effect` is what it does to the model if it completes.
function model.record(command, event, effect)
  command.event, command.effect = event, effect
  inherit(command.queue, command)
  for _, memory in ipairs(command.memories) do
    memory.only_queue = (not memory.last or memory.only_queue == command.queue) and command.queue
    memory.last = command
  end
  command.wait, command.memories = nil, nil
  -- Where the outcome is certain the event is not kept, so that the collector gets at it early.
  commands[#commands + 1] = command.may_fail and command or { effect = effect }
end

--- A function that must have been called once by the next replay; or never, if `command` has failed.
function model.tally(command)
  local tally = { count = 0, command = command }
  tallies[#tallies + 1] = tally
  return function()
    tally.count = tally.count + 1
  end
end

local function completed(command)
  if not command.may_fail then
    return true
  end
  local status = command.event.status
  assert(status == "complete" or status == "failed", "a command is left " .. status)
  assert(status == "failed" or not command.must_fail, "ran behind a failed event: " .. command.event.command)
  assert((status == "failed") == (command.event.error ~= nil), "status and error disagree")
  return status == "complete"
end

--- Applies and checks all that was recorded. Every command must have ended.
function model.replay()
  for _, command in ipairs(commands) do
    if completed(command) and command.effect then
      command.effect()
    end
  end
  for _, tally in ipairs(tallies) do
    local expected = (not tally.command or completed(tally.command)) and 1 or 0
    assert(tally.count == expected, ("a function ran %d times, not %d"):format(tally.count, expected))
  end
  commands, tallies = {}, {}
end

--- Sets each byte of a region, `{memory, start, size}`, to `change(byte, position)`.
function model.update(region, change)
  local bytes = region.memory.bytes
  for i = 1, region.size do
    bytes[region.start + i] = change(bytes[region.start + i], i) % 256
  end
end

--- Asserts that the list `got` holds the bytes of a region.
function model.compare(region, got, what)
  model.update(region, function(byte, i)
    if got[i] ~= byte then
      error(("%s: byte %d is %s, not %d"):format(what, i, tostring(got[i]), byte))
    end
    return byte
  end)
end

return model
