-- Checks that an operation is all or nothing: runs it once for each point at which a fault can come, and
-- looks at the Arrays afterwards. It knows no operation and no kind of fault.
--
-- A scenario is a function that makes its inputs and returns the operation. It is given a table of:
--   array(a)        watches an Array, which must hold its old values or its new ones, and returns it
--   expression(e)   watches a lazy Array, which must keep its values whatever happens to its operands
--   queue()         gives a second queue of the default context
--   not_atomic()    says that the operation is a user's command, which a failure ahead of it cancels
--
-- A fault is a table of:
--   points(trial)         gives an iterator over the points to try. `trial()` makes a fresh operation.
--   inject(point, work)   calls `work` with the fault at that point. It returns whether the fault came, and
--                         then what `pcall` would.
--   prepare()             optional: runs before each operation
--   may_lose              whether it can leave values unproduced, which must then raise at every read
local cl = require "luacl"

local harness = {}

local LOST = "lost"
local second_queue

--- Waits for all the queues, and forgets their failures.
function harness.drain()
  pcall(cl.finish)
  if second_queue then
    pcall(second_queue.finish, second_queue)
  end
end

local function is_array(value)
  return (getmetatable(value) or {}).__name == "luacl.Array"
end

--- A value as text, or LOST for an Array whose values were never produced.
local function read(value)
  if not is_array(value) then
    return type(value) == "table" and require "luacl.pretty"(value) or tostring(value)
  end
  local ok, host = pcall(value.host, value)
  if ok then
    return table.concat(host:as("uchar"):totable(), " ", 1, math.min(host.nbytes, 256))
  end
  assert(tostring(host):find "never produced", host)
  assert(not pcall(value.host, value), "a lost Array was read at the second try")
  return LOST
end

local function read_all(values)
  local texts = {}
  for i, value in ipairs(values) do
    texts[i] = read(value)
  end
  return texts
end

local function matches(texts, expected, may_lose)
  for i = 1, math.max(#texts, #expected) do
    if texts[i] ~= expected[i] and not (may_lose and texts[i] == LOST) then
      return false
    end
  end
  return true
end

local function expect(what, texts, expected, may_lose)
  if not matches(texts, expected, may_lose) then
    error(
      ("%s: got %s, expected %s"):format(what, table.concat(texts, "; "), table.concat(expected, "; ")),
      0
    )
  end
end

--- Makes the scenario's inputs, and waits for them.
local function set_up(scenario)
  local world, given = { arrays = {}, expressions = {} }, {}
  function given.array(array)
    table.insert(world.arrays, array)
    return array
  end
  function given.expression(array)
    table.insert(world.expressions, array)
    return array
  end
  function given.queue()
    second_queue = second_queue or cl.queue().context:queue()
    return second_queue
  end
  function given.not_atomic()
    world.is_cancellable = true
  end
  local operation = scenario(given)
  function world.work()
    return { operation() }
  end
  harness.drain()
  return world
end

--- What the scenario gives without a fault. The other specs check that against plain Lua.
local function learn(scenario)
  local before, after = set_up(scenario), set_up(scenario)
  return {
    old = read_all(before.arrays),
    expressions = read_all(before.expressions),
    results = read_all(after.work()),
    new = read_all(after.arrays),
  }
end

local function copy_all(arrays)
  local copies = {}
  for i, array in ipairs(arrays) do
    -- Once the user has an Array's Buffer, a copy is made at once.
    local ok, copy = pcall(array.copy, array)
    copies[i] = ok and copy or assert(tostring(copy):find "never produced" and LOST, copy)
  end
  return copies
end

--- Checks the world after an operation that gave `results`, or that raised if there are none.
local function verify(world, truth, results, may_lose)
  -- Reading computes, and so could hide an expression that a write would change.
  local copies = copy_all(world.arrays)
  local values = read_all(world.arrays)
  if results then
    expect("the results", read_all(results), truth.results, may_lose or world.is_cancellable)
  end
  if (not results or world.is_cancellable) and matches(values, truth.old) then
    expect("the results of a second try", read_all(world.work()), truth.results, may_lose)
    expect("the Arrays after a second try", read_all(world.arrays), truth.new, may_lose)
  elseif not (may_lose and not results and matches(values, truth.old, true)) then
    expect("the Arrays", values, truth.new, may_lose)
  end
  for _, array in ipairs(world.arrays) do
    array:set(1)
    assert(read(array) ~= LOST, "an Array was still lost after all of it was written")
  end
  expect("the expressions made afterwards", read_all(copies), values, may_lose)
  expect("the expressions made before", read_all(world.expressions), truth.expressions, may_lose)
end

--- Tries `scenario` under `fault`, and gives the count of faults. Raises at the first that does harm.
function harness.check(scenario, fault)
  local truth, count = learn(scenario), 0
  local function trial()
    local world = set_up(scenario)
    if fault.prepare then
      fault.prepare()
    end
    return world.work, world
  end
  for point in fault.points(trial) do
    local work, world = trial()
    local came, ok, outcome = fault.inject(point, work)
    harness.drain()
    assert(came or ok, outcome)
    local sound, problem = pcall(verify, world, truth, ok and outcome or nil, fault.may_lose)
    if not sound then
      error(("%s\n  after fault %d: %s"):format(problem, point, ok and "no error" or outcome), 0)
    elseif not came then
      break
    end
    count = count + 1
  end
  return count
end

return harness
