--- Sorts each row of packed data: short rows in one kernel, others by radix passes from the lowest byte up.

local DType = require "luacl.graph.dtype"
local Stream = require "luacl.engine.stream"
local internal = require("luacl.core").internal
local eval = require "luacl.engine.eval"
local source = require "luacl.codegen.sort"
local trie = require "luacl.base.trie"

local rows = {}

local ceil, floor, min = math.ceil, math.floor, math.min
local follow, launch, lease = trie.follow, internal.launch, internal.lease

local DIGITS = 256
--- Longer rows need 64-bit places. The margin keeps a place plus a chunk from wrapping around.
local LONGEST_NARROW = 2 ^ 31

--- One sort under way.
---@class luacl.SortJob
---@field input luacl.View
---@field owned boolean whether the input's storage may be overwritten, and must be released
---@field length integer of a row
---@field rows integer
---@field order integer see `ordered` in the kernels
---@field plan luacl.SortPlan

--- The plan for a kind of sort, which also keeps its kernels.
---@param stream luacl.Stream
---@param dtype luacl.DType
---@param indexed boolean
---@param wide boolean
---@return luacl.SortPlan
local function find_plan(stream, dtype, indexed, wide)
  local form = follow(follow(follow(follow(stream.cache.specs, rows), dtype), indexed), wide)
  form.plan = form.plan or source.plan(dtype, indexed, wide, stream.target, stream.target.local_memory)
  return form.plan
end

---@param job luacl.SortJob
---@param part "short"|"radix"
---@return table<string, any>
local function find_kernels(job, part)
  local plan = job.plan
  plan.kernels[part] = plan.kernels[part] or Stream.build(job.input.stream, source.render(plan, part), "sort")
  return plan.kernels[part]
end

--- The results of a sort, not yet written.
---@param input luacl.View
---@param indexed boolean
---@return luacl.View
local function allocate(input, indexed)
  return eval.allocate(input.stream, indexed and DType.named.long or input.dtype, input.shape)
end

---@param job luacl.SortJob
---@return luacl.View
local function sort_short(job)
  local input, plan = job.input, job.plan
  local kernel, result = find_kernels(job, "short").sort_short, allocate(input, plan.indexed)
  local batch = floor(plan.batch / job.length)
  local items, from, to = ceil(job.rows / batch) * plan.group, input.storage.buffer, result.storage.buffer
  launch(
    input.stream.queue,
    kernel,
    items,
    plan.group,
    from,
    input.offset,
    to,
    job.rows,
    job.length,
    batch,
    job.order
  )
  if job.owned then
    from:release()
  end
  return result
end

--- How many elements of a row one group takes in a radix pass.
---@param job luacl.SortJob
---@return integer
local function choose_chunk(job)
  local plan, target = job.plan, job.input.stream.target
  local wanted = ceil(job.length / ceil(target.compute_units * target.sort.groups_per_unit / job.rows))
  return min(ceil(wanted / plan.tile), plan.most_tiles) * plan.tile
end

--- Gives a function that moves keys, and their places, into the order of one of their bytes.
---@param job luacl.SortJob
---@param scratch fun(bytes: integer): any
---@return fun(byte: integer, from: any, offset: integer, to: any, places_from: any, places_to: any)
local function radix_pass(job, scratch)
  local plan, queue, kernels = job.plan, job.input.stream.queue, find_kernels(job, "radix")
  local length, order, group, chunk = job.length, job.order, plan.group, choose_chunk(job)
  local chunks = ceil(length / chunk)
  local items, tally_bytes = job.rows * chunks * group, DIGITS * plan.place_size
  -- On a CPU, a work-item that has a whole row counts it by itself.
  local is_counted, is_scanned = chunks > 1 or plan.kind == "gpu", chunks > 1 and plan.kind == "gpu"
  local counts = scratch(is_counted and job.rows * chunks * tally_bytes or tally_bytes)
  local totals = is_scanned and scratch(job.rows * tally_bytes) or counts
  local sharers = 1
  while sharers < 64 and sharers * 8 < chunks do
    sharers = sharers * 2
  end
  return function(byte, from, offset, to, places_from, places_to)
    local shift = 8 * (byte - 1)
    if is_counted then
      launch(queue, kernels.count, items, group, from, offset, counts, length, chunk, chunks, shift, order)
    end
    if is_scanned then
      launch(queue, kernels.scan, job.rows * sharers * group, group, counts, totals, chunks, sharers)
    end
    -- stylua: ignore
    launch(queue, kernels.scatter, items, group, from, offset, to, places_from, places_to, counts, totals,
      length, chunk, chunks, shift, order)
  end
end

---@param job luacl.SortJob
---@return luacl.View
local function sort_radix(job)
  local input, plan = job.input, job.plan
  local size, passes = input.shape.size, input.dtype.size
  local from, offset = input.storage.buffer, assert(input.offset)
  local leases = {}
  local function scratch(bytes)
    leases[#leases + 1] = lease(input.stream.queue, bytes)
    return leases[#leases]
  end
  local pass = radix_pass(job, scratch)

  -- Passes write to the two buffers of a pair in turn. There is one pass or an even number, so the last
  -- writes to the second, and a copy of the input can serve as that.
  local result = job.owned and passes > 1 and not plan.indexed and input or allocate(input, plan.indexed)
  local last = result.storage.buffer
  local keys, places = { last, last }, { last, last }
  if passes > 1 then
    keys[1] = scratch(size * passes)
  end
  if passes > 1 and plan.indexed then
    places[1] = scratch(size * plan.place_size)
    keys[2] = (job.owned or passes == 2) and from or scratch(size * passes)
  end
  for byte = 1, passes do
    local side = 2 - byte % 2
    pass(byte, from, offset, keys[side], places[3 - side], places[side])
    from, offset = keys[side], 0
  end

  leases[#leases + 1] = job.owned and result ~= input and input.storage.buffer or nil
  for _, each in ipairs(leases) do
    each:release()
  end
  return result
end

--- Sorts along the last axis.
---@param input luacl.View packed, and ready to be read
---@param indexed boolean whether to give the indices in place of the elements
---@param descending boolean
---@param owned boolean whether `input` is a copy that nothing else uses
---@return luacl.View
function rows.sort(input, indexed, descending, owned)
  local dtype, size, length = input.dtype, input.shape.size, input.shape[#input.shape]
  if size == 0 then
    return allocate(input, indexed)
  end
  local job = {
    input = input,
    owned = owned,
    length = length,
    rows = floor(size / length),
    order = (descending and 1 or 0) + (dtype.kind == "int" and 2 or 0),
    plan = find_plan(input.stream, dtype, indexed, length > LONGEST_NARROW),
  }
  return length <= job.plan.short and sort_short(job) or sort_radix(job)
end

return rows
