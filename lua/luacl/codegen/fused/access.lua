--- The loads and stores of a fused kernel. They move whole vectors where they can, and else single lanes.
--- Pure.

local affine = require "luacl.graph.affine"
local ir = require "luacl.codegen.ir"
local primitives = require "luacl.graph.primitives"

--- A store at one point. Its lanes are `stride` apart, unless that varies.
---@class luacl.PendingStore
---@field store luacl.NestStore
---@field point luacl.Point
---@field value luacl.ir.Operand
---@field lanes integer
---@field stride? integer
---@field offset luacl.Offset that of its first lane
---@field is_done? boolean

local access = {}

local abs, floor = math.abs, math.floor

---@param offset luacl.Offset
---@param lanes integer
---@return boolean
function access.is_aligned(offset, lanes)
  return offset.multiple % lanes == 0 and offset.constant % lanes == 0
end

--- Loads neighbours from `more` past an offset.
---@param emitter luacl.Emitter
---@param buffer luacl.NestBuffer
---@param offset luacl.Offset
---@param more integer
---@param lanes integer
---@return luacl.ir.Operand
local function fetch(emitter, buffer, offset, more, lanes)
  local key = ("load %d %d+%d*%d"):format(
    buffer.number,
    emitter:id(offset.base),
    offset.constant + more,
    lanes
  )
  emitter.scope[key] = emitter.scope[key]
    or emitter.builder:emit {
      kind = "load",
      memory = emitter.memories[buffer.number],
      operands = { emitter:index(offset, more) },
      access = emitter.target.aligns and "aligned" or "unit",
      variable = { dtype = buffer.dtype, lanes = lanes > 1 and lanes or nil },
    }
  return emitter.scope[key]
end

--- One element. Where vectors must be aligned, it comes out of one if its place there is known, as its
--- neighbours are then mostly wanted too.
---@param emitter luacl.Emitter
---@param term luacl.NestTerm
---@param offset luacl.Offset
---@return luacl.ir.Operand
local function load_element(emitter, term, offset)
  local buffer, target = term.buffer, emitter.target
  local lanes = floor(target.vector_bytes / buffer.dtype.size)
  local widens = target.aligns
    and (lanes == 2 or lanes == 4)
    and buffer.dtype.kind ~= "opaque"
    and not buffer.is_written
    and offset.multiple % lanes == 0
    and term.address.least >= 0
    and term.address.greatest < buffer.size - buffer.size % lanes
  if not widens then
    return fetch(emitter, buffer, offset, 0, 1)
  end
  local lane = offset.constant % lanes
  return emitter:lane(fetch(emitter, buffer, offset, -lane, lanes), lane)
end

---@param emitter luacl.Emitter
---@param term luacl.NestTerm
---@param point luacl.Point
---@param lanes integer
---@return luacl.ir.Operand
local function gather(emitter, term, point, lanes)
  return emitter:pack(term.dtype, lanes, function(lane)
    return load_element(emitter, term, emitter:offset(term.address, point, lane))
  end)
end

--- Picks lanes that are `stride` apart out of whole vectors, of which the last ends with the last element.
---@param emitter luacl.Emitter
---@param term luacl.NestTerm
---@param first luacl.Offset
---@param stride integer
---@param lanes integer
---@return luacl.ir.Operand
local function deinterleave(emitter, term, first, stride, lanes)
  local least, reach = math.min(0, stride * (lanes - 1)), abs(stride) * (lanes - 1)
  return emitter:pack(term.dtype, lanes, function(lane)
    local place = lane * stride - least
    local start = math.min(place - place % lanes, reach + 1 - lanes)
    return emitter:lane(fetch(emitter, term.buffer, first, least + start, lanes), place - start)
  end)
end

--- Gathers, unless the indices turn out to be consecutive.
---@param emitter luacl.Emitter
---@param term luacl.NestTerm
---@param point luacl.Point
---@param indices luacl.ir.Operand
---@return luacl.ir.Operand
local function load_if_consecutive(emitter, term, point, indices)
  local builder, dtype, lanes = emitter.builder, indices.dtype, assert(indices.lanes)
  local ramp = emitter:let(dtype, lanes, ir.RAMP, emitter:lane(indices, 0), ir.constant(dtype, 1))
  local loaded = builder:variable("loaded", ir.constant(term.dtype, 0), lanes)
  builder:when(
    emitter:let(ir.BOOL, 1, ir.ALL, emitter:let(dtype, lanes, primitives.eq, indices, ramp)),
    emitter:scoped(function()
      builder:assign(loaded, fetch(emitter, term.buffer, emitter:offset(term.address, point, 0), 0, lanes))
    end),
    emitter:scoped(function()
      builder:assign(loaded, gather(emitter, term, point, lanes))
    end)
  )
  return loaded
end

---@type luacl.ComputeTerm
function access.load(emitter, term, point, lanes, laned)
  local target, first = emitter.target, emitter:offset(term.address, point, 0)
  local stride = lanes > 1 and affine.stride(term.address, laned)
  local index = lanes > 1 and not target.aligns and affine.leading_index(term.address, laned)
  if stride == 1 and (access.is_aligned(first, lanes) or not target.aligns) then
    return fetch(emitter, term.buffer, first, 0, lanes)
  elseif stride and abs(stride) <= target.shuffled_stride and not term.buffer.is_written then
    return deinterleave(emitter, term, first, stride, lanes)
  elseif index and not index.reads_memory then
    -- Indices that come from positions alone, as a roll's do, are mostly consecutive.
    return load_if_consecutive(emitter, term, point, emitter:value(index, point))
  end
  return gather(emitter, term, point, lanes)
end

--- The statement that stores a vector, or one element, at an offset.
---@param emitter luacl.Emitter
---@param pending luacl.PendingStore
---@param offset luacl.Offset
---@param value luacl.ir.Operand
---@param lanes integer
---@return table
local function put(emitter, pending, offset, value, lanes)
  local buffer = pending.store.buffer
  local is_streamed = buffer.size * buffer.dtype.size >= emitter.target.streamed_bytes and not buffer.is_read
  return {
    kind = "store",
    memory = emitter.memories[buffer.number],
    operands = { emitter:index(offset), value },
    access = not access.is_aligned(offset, pending.lanes) and "unit"
      or is_streamed and "streamed"
      or "aligned",
    lanes = lanes > 1 and lanes or nil,
  }
end

--- What tells apart the stores that go `more` past this one.
---@param emitter luacl.Emitter
---@param pending luacl.PendingStore
---@param more integer
---@return string
local function place_of(emitter, pending, more)
  local offset, number = pending.offset, pending.store.buffer.number
  return ("%d %d+%d*%d"):format(number, emitter:id(offset.base), offset.constant + more, pending.stride or 0)
end

--- The stores that fill the gaps between the lanes of `first`, in order and with that one, if all are there.
---@param emitter luacl.Emitter
---@param first luacl.PendingStore
---@param by_place table<string, luacl.PendingStore>
---@return luacl.PendingStore[]?
local function find_interleaved(emitter, first, by_place)
  local stride, group = first.stride or 0, {}
  for i = 1, stride <= emitter.target.shuffled_stride and stride or 0 do
    group[i] = by_place[place_of(emitter, first, i - 1)]
    if not group[i] or group[i].is_done then
      return nil
    end
  end
  return group[1] and group
end

--- Adds the statements for a store, and for any that it is interleaved with.
---@param emitter luacl.Emitter
---@param pending luacl.PendingStore
---@param by_place table<string, luacl.PendingStore>
---@param statements table[]
local function add_statements(emitter, pending, by_place, statements)
  local lanes, first = pending.lanes, pending.offset
  if lanes == 1 or pending.stride == 1 then
    return table.insert(statements, put(emitter, pending, first, pending.value, lanes))
  end
  local group = find_interleaved(emitter, pending, by_place)
  if not group then
    for lane = 0, lanes - 1 do
      local offset = emitter:offset(pending.store.address, pending.point, lane)
      table.insert(statements, put(emitter, pending, offset, emitter:lane(pending.value, lane), 1))
    end
    return
  end
  for number, member in ipairs(group) do
    local start = (number - 1) * lanes
    local vector = emitter:pack(pending.value.dtype, lanes, function(lane)
      return emitter:lane(group[(start + lane) % #group + 1].value, floor((start + lane) / #group))
    end)
    local offset = { base = first.base, constant = first.constant + start, multiple = first.multiple }
    table.insert(statements, put(emitter, pending, offset, vector, lanes))
    member.is_done = true
  end
end

--- Does some stores at some points, each once, if `condition` holds. All values are computed first, as one
--- may be loaded from where another goes.
---@param emitter luacl.Emitter
---@param stores luacl.NestStore[]
---@param points luacl.Point[]
---@param condition? luacl.ir.Operand
function access.store(emitter, stores, points, condition)
  local all, seen, by_place, statements = {}, {}, {}, {}
  for _, point in ipairs(points) do
    for number, store in ipairs(stores) do
      local key, lanes, laned = emitter.key_at(store.address.free, point)
      local pending =
        { store = store, point = point, lanes = lanes, value = emitter:value(store.value, point) }
      if not seen[number .. key] then
        pending.stride = lanes > 1 and affine.stride(store.address, laned) or nil
        pending.offset = emitter:offset(store.address, point, 0)
        all[#all + 1], by_place[place_of(emitter, pending, 0)], seen[number .. key] = pending, pending, true
      end
    end
  end
  for _, pending in ipairs(all) do
    if not pending.is_done then
      add_statements(emitter, pending, by_place, statements)
      pending.is_done = true
    end
  end
  if condition and statements[1] then
    statements = { { kind = "if", operands = { condition }, body = statements } }
  end
  for _, statement in ipairs(statements) do
    emitter.builder:emit(statement)
  end
end

return access
