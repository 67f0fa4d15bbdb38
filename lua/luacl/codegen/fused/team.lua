--- Joins the partial results of the work-items that share a row, so that each of them has the whole. Pure.

local DType = require "luacl.graph.dtype"
local template = require "luacl.base.template"

--- A work-item's place in its team, whose members are `apart` from each other in the work-group.
---@class luacl.Team
---@field item luacl.ir.Operand
---@field member luacl.ir.Operand
---@field apart integer
---@field is_live? luacl.ir.Operand false for a spare team, which repeats the last row and stores nothing
---@field is_leader luacl.ir.Operand

---@alias luacl.Totals luacl.ir.Operand[]
---@alias luacl.JoinStates
---| fun(emitter: luacl.Emitter, job: luacl.ReduceJob, a: luacl.Totals, b: luacl.Totals): luacl.Totals

local teams = {}

local WARP, ULONG = 32, DType.named.ulong
--- How many members' results a work-item reads between two barriers.
local MOST_READ = 8
local MOST_SHARED_BYTES = 16384

local SHUFFLE = [[
static __attribute__((always_inline)) uint shuffle_word(uint value, int mask) {
  uint other;
  asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;" : "=r"(other) : "r"(value), "r"(mask));
  return other;
}
static __attribute__((always_inline)) uint2 shuffle_words(uint2 value, int mask) {
  return (uint2)(shuffle_word(value.x, mask), shuffle_word(value.y, mask));
}]]

local SHUFFLES = {
  [8] = "as_$T(shuffle_words(as_uint2(($T)$value), $mask))",
  [4] = "as_$T(shuffle_word(as_uint(($T)$value), $mask))",
  small = "($T)shuffle_word((uint)$value, $mask)",
}

--- The operation that gives the value of the work-item whose id in the warp differs by the bits of a mask.
---@param dtype luacl.DType
---@return luacl.Primitive
local function shuffle_for(dtype)
  return {
    name = "shuffle",
    arity = 2,
    preamble = function()
      return { SHUFFLE }
    end,
    render = function(_, names)
      return template(
        SHUFFLES[dtype.size] or SHUFFLES.small,
        { T = dtype.name, value = names[1], mask = names[2] }
      )
    end,
  }
end

--- A state of the same types and lanes, from what `fetch` gives for each of its scalars in turn.
---@param emitter luacl.Emitter
---@param job luacl.ReduceJob
---@param fetch fun(operand: luacl.ir.Operand, lane: integer): luacl.ir.Operand
---@return luacl.ir.Operand[]
local function gather(emitter, job, fetch)
  local state = {}
  for i, operand in ipairs(job.state) do
    state[i] = emitter:pack(operand.dtype, job.lanes, function(lane)
      return fetch(operand, lane)
    end)
  end
  return state
end

---@param emitter luacl.Emitter
---@param job luacl.ReduceJob
---@param mask integer
---@return luacl.ir.Operand[]
local function shuffled(emitter, job, mask)
  return gather(emitter, job, function(operand, lane)
    local dtype, builder = operand.dtype, emitter.builder
    local other = emitter:let(
      dtype,
      1,
      shuffle_for(dtype.part or dtype),
      emitter:lane(operand, lane),
      builder:cast(mask, builder.dtype)
    )
    -- A declaration stays where it is, and no branch may skip a shuffle.
    return builder:variable("other", other)
  end)
end

--- The kernel's local memory as `dtype`, with room for so many words of 8 bytes.
---@param emitter luacl.Emitter
---@param dtype luacl.DType
---@param words integer
---@return luacl.ir.Memory
local function shared(emitter, dtype, words)
  local locals = emitter.locals --[[@as table]]
  if not locals.shared then
    locals.shared = { dtype = ULONG, name = "shared", space = "local", length = 0 }
    locals[#locals + 1] = locals.shared
  end
  if not locals[dtype] then
    locals[dtype] = { dtype = dtype, name = "shared_" .. dtype.name, space = "local", base = locals.shared }
    locals[#locals + 1] = locals[dtype]
  end
  locals.shared.length = math.max(locals.shared.length, words)
  return locals[dtype]
end

--- Joins the states of each `count` members that are `apart`, through local memory.
---@param emitter luacl.Emitter
---@param jobs luacl.ReduceJob[]
---@param apart integer
---@param count integer
---@param join luacl.JoinStates
local function exchange(emitter, jobs, apart, count, join)
  local builder, group, item = emitter.builder, emitter.target.group, emitter.team.item
  local bytes, places = 0, {}
  for _, job in ipairs(jobs) do
    for _, operand in ipairs(job.state) do
      local size = operand.dtype.size
      local words = math.ceil((bytes + job.lanes * group * size) / 8)
      local place = { memory = shared(emitter, operand.dtype, words), first = math.floor(bytes / size) }
      places[operand], bytes = place, 8 * words
      for lane = 0, job.lanes - 1 do
        local operands = { builder:add(item, place.first + lane * group), emitter:lane(operand, lane) }
        builder:emit { kind = "store", memory = place.memory, operands = operands }
      end
    end
  end
  builder:emit { kind = "barrier", action = "local" }
  local first = builder:band(item, group - 1 - apart * (count - 1))
  for _, job in ipairs(jobs) do
    local total
    for member = 0, count - 1 do
      local state = gather(emitter, job, function(operand, lane)
        local place = places[operand]
        local index = builder:add(first, place.first + lane * group + member * apart)
        return builder:emit {
          kind = "load",
          memory = place.memory,
          operands = { index },
          variable = { dtype = operand.dtype },
        }
      end)
      total = total and join(emitter, job, total, state) or state
    end
    job.state = total
  end
  builder:emit { kind = "barrier", action = "local" }
end

--- The jobs in lists whose states fit local memory together.
---@param emitter luacl.Emitter
---@param jobs luacl.ReduceJob[]
---@return luacl.ReduceJob[][]
local function batches_of(emitter, jobs)
  local batches, room = {}, 0
  for _, job in ipairs(jobs) do
    local bytes = 0
    for _, operand in ipairs(job.state) do
      bytes = bytes + job.lanes * operand.dtype.size * emitter.target.group
    end
    if bytes > room then
      batches[#batches + 1], room = {}, math.min(emitter.target.local_memory / 2, MOST_SHARED_BYTES)
    end
    room = room - bytes
    table.insert(batches[#batches], job)
  end
  return batches
end

--- Gives each job the state of its whole team. Every work-item of the group must come here.
---@param emitter luacl.Emitter
---@param jobs luacl.ReduceJob[]
---@param join luacl.JoinStates
function teams.combine(emitter, jobs, join)
  local apart = emitter.team.apart
  local beyond = apart * emitter.mapping.team
  while emitter.target.ptx and apart < math.min(WARP, beyond) do
    for _, job in ipairs(jobs) do
      job.state = join(emitter, job, job.state, shuffled(emitter, job, apart))
    end
    apart = 2 * apart
  end
  while apart < beyond do
    local count = math.min(MOST_READ, math.floor(beyond / apart))
    for _, batch in ipairs(batches_of(emitter, jobs)) do
      exchange(emitter, batch, apart, count, join)
    end
    apart = apart * count
  end
end

return teams
