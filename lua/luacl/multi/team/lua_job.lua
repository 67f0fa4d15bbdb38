--- The job of a team's kernel that is written in Lua. Its indices, and those of its shares, are the whole
--- job's.

local arguments = require "luacl.multi.team.arguments"
local check = require "luacl.base.check"
local pairs = require "luacl.base.pairs"
local portable = require "luacl.multi.portable"
local species = require "luacl.frontend.heap.species"

--- Enqueues a task, for which `values` has the buffers.
---@param job luacl.team.Job
---@param build luacl.multi.Build
---@param chunk luacl.team.Chunk
---@param values any[]
local function enqueue(job, build, chunk, values)
  local task, parts = chunk.task, {}
  for _, input in ipairs(job.inputs) do
    local value, items = values[input.index], input.items
    parts[job.stand_ins[input.index]] = {
      buffer = type(value) == "table" and value.buffer or value,
      first = items and task.first * items,
      count = items and task.units * items,
    }
  end
  chunk.verdict = portable.enqueue(build, job.call, task.first, task.units, parts, chunk.events)
end

---@param given luacl.Settings
---@param range any
---@param ... any
---@return luacl.team.Job
return function(given, range, ...)
  local signature, values = { name = given.name, params = {} }, { n = select("#", ...), ... }
  local whole, stand_ins = arguments.read_range(signature, range), {}
  for index = 1, values.n do
    local label, value = ("%s: argument %d"):format(given.name, index), values[index]
    local host, is_share = arguments.host_of(label, value)
    if rawequal(value, arguments.OFFSET) or rawequal(value, arguments.COUNT) then
      check.fail(label, "a Lua kernel has the whole job's indices, and so takes no %s", value.name)
    end
    stand_ins[index] = host and portable.stand_in(host.type, #host, is_share)
    values[index], signature.params[index] =
      stand_ins[index] or value, { label = label, is_pointer = (host or species.view(value)) ~= nil }
  end
  local call = portable.bind(given, { whole.count, group = whole.group }, values)
  for index, stand_in in pairs(stand_ins) do
    signature.params[index].is_const = not portable.writes(call, stand_in)
  end
  signature.group = call.range.group and call.range.group[1]
  local job = arguments.job(signature, range, ...)
  portable.check(call, "pass cl.share of a Host in its place")
  job.call, job.stand_ins, job.enqueue = call, stand_ins, enqueue
  return job
end
