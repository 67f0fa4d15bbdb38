-- What the specs of actions share. Children load it too, so it needs no part of busted.
local Worker = require "luacl.multi.action.worker"
local cl = require "luacl"

-- busted loads modules afresh for each file, and `cl.action` may be an earlier file's.
local make = require("luacl.multi.action").action

local support = {}

--- It adds to the result, and so also shows that each starts as zeros.
support.SOURCE = [[
  kernel void weigh(global const int *in, uint n, global int *out, ushort m, global const int *w, ulong k) {
    size_t i = get_global_id(0);
    for (ulong j = 0; i < m && j < k && i + j < n; j++) out[i] += in[i + j] * w[j];
  }]]

support.WEIGHTS = { 3, -1, 2 }

--- The input of the task with this number.
function support.input(number, length)
  local input = {}
  for i = 1, length or 20 do
    input[i] = (number * 31 + i * i) % 101
  end
  return input
end

--- What the kernel gives, in plain Lua.
function support.expected(input, count)
  local result = {}
  for i = 1, count do
    result[i] = 0
    for j, weight in ipairs(support.WEIGHTS) do
      result[i] = result[i] + (input[i + j - 1] or 0) * weight
    end
  end
  return result
end

--- Starts the task with this number.
function support.start(action, number)
  return action:start(support.input(number), 20)
end

--- Raises unless `result` is that of the task with this number.
function support.check(result, number)
  local got = table.concat(assert(result, "no result"):totable(), " ")
  local wanted = table.concat(support.expected(support.input(number), 20), " ")
  assert(got == wanted, ("task %d gave %s, not %s"):format(number, got, wanted))
end

--- An action, by default of the kernel above on the default device. Also gives its private workers, which
--- have no timings yet, and the list that its warnings go to.
function support.open(options, source)
  local workers, warnings, open = {}, {}, Worker.open
  local all = { devices = cl.device(), group = 8, data = not source and support.WEIGHTS or nil }
  function all.on_warning(message)
    warnings[#warnings + 1] = message
  end
  for key, value in pairs(options or {}) do
    all[key] = value or nil
  end
  Worker.open = function(...)
    workers[#workers + 1] = open(...)
    -- Nor need a remote one prove that it answers, which would make statuses depend on timing.
    workers[#workers].model, workers[#workers].device.last_seen = nil, math.huge
    return workers[#workers]
  end
  local ok, action = pcall(make, source or support.SOURCE, all)
  Worker.open = open
  return ok and action or error(action, 0), workers, warnings
end

--- Stalls a worker's device until the user event that this returns has ended.
function support.hold(worker)
  local gate = worker.queue.context:user_event()
  worker.queue:barrier { wait = gate, event = false }
  return gate
end

--- Makes a worker expect `seconds` for a task of `start`.
function support.rate(worker, seconds)
  worker.model = require("luacl.multi.cost_model").add(nil, 40, seconds)
end

function support.statuses(tasks)
  local statuses = {}
  for i, task in ipairs(tasks) do
    statuses[i] = task.status
  end
  return table.concat(statuses, " ")
end

return support
