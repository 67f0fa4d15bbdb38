--- What a trace assumes of its arguments: a pattern that later calls are matched against.
---
--- The place of an Array in its storage is no part of that, so the rows of a batch share a trace. Only how it
--- is aligned is.

local DType = require "luacl.graph.dtype"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local next = require "luacl.base.next"
local internal = require("luacl.core").internal
local merge = require "luacl.base.merge"
local scalar = require "luacl.engine.scalar"
local stand_ins = require "luacl.compiler.stand_ins"
local values = require "luacl.compiler.values"

--- One argument, or one field of a table among them.
---@class luacl.Pattern
---@field kind "array"|"scalar"|"table"|"again"|"value"
---@field name string
---@field value any
---@field slot integer its place among a call's `objects`, for an Array or a table, or for the one that it is
--- again
---@field view { dtype: luacl.DType, shape: luacl.Shape, strides: integer[], offset?: integer }
---@field grain? integer for an Array that is a part of its storage, what its start is a multiple of
---@field is_large boolean for such a one, whether its storage needs offsets of 64 bits
---@field word luacl.HostNumber
---@field is_integer boolean
---@field takes_whole boolean whether a whole number may stand for a float: see luacl.frontend.specializations
---@field keys any[]
---@field fields luacl.Pattern[] by key's number
---@field metatable any

--- The values of one call.
---@class luacl.Bound
---@field objects any[] its Arrays and tables
---@field views table<integer, luacl.View> by slot
---@field words any[]
---@field is_misplaced? boolean whether it differs from a pattern only in where an Array lies

---@class luacl.Signature
---@field patterns luacl.Pattern[]
---@field stream luacl.Stream
---@field pinned table<any, boolean> the objects that no twin may stand for
local signature = {}

local MAX_DEPTH, MAX_VALUES = 64, 10000
local VECTOR, LARGE = 4, 2 ^ 29

local peek, same = handle.peek, values.same

--- Gives the guard all that the arguments lead to and that gets no twin: keys, metatables and functions. Also
--- gives the stream of an Array among them.
---@param guard luacl.Guard
---@param arguments { n: integer }
---@return luacl.Stream?
function signature.survey(guard, arguments)
  local seen, count, stream = {}, 0, nil
  local function visit(value, name, depth)
    local view = peek(value)
    count, stream = count + 1, stream or view and view.stream or nil
    if count > MAX_VALUES then
      local format = "the arguments have more than %d values, with %s; pass such data as an Array"
      check.fail("cl.compile", format, MAX_VALUES, name)
    elseif not values.is_table(value) then
      guard:add(view == nil and value, name)
    elseif depth > MAX_DEPTH then
      check.fail("cl.compile", "%s is nested more than %d tables deep", name, MAX_DEPTH)
    elseif not (seen[value] or guard.seen[value]) then
      seen[value] = true
      guard:add(debug.getmetatable(value), "the metatable of " .. name)
      for key, item in next, value do
        guard:add_key(key, name)
        visit(item, values.path(name, key), depth + 1)
      end
    end
  end
  for i = 1, arguments.n do
    visit(arguments[i], "argument " .. i, 1)
  end
  return stream
end

--- What a walk over the arguments has made so far.
---@class luacl.SignatureBuilder
---@field trace luacl.Trace
---@field pinned table<any, boolean>
---@field guard luacl.Guard which gets the pinned objects that are arguments
---@field twins any[] by slot
---@field slots table<any, integer> by the user's object
local Builder = {}
Builder.__index = Builder

---@param pattern luacl.Pattern
---@param view luacl.View
---@return luacl.Array twin
function Builder:array(pattern, view)
  local trace, storage = self.trace:on(view.stream), eval.view(view)
  local external = trace:external(storage)
  table.insert(external.arguments, pattern.slot)
  pattern.kind, pattern.view = "array", { dtype = view.dtype, shape = view.shape, strides = view.strides }
  local twin = View.of(
    { stream = trace, dtype = view.dtype, storage = external.twin } --[[@as any]],
    view.shape,
    0,
    view.strides
  )
  if Node.is_whole(view) or view.shape.size == 0 then
    return handle.wrap(twin)
  end
  local least, greatest = Node.extent(view)
  pattern.grain = least % VECTOR == 0 and (greatest + 1) % VECTOR == 0 and VECTOR or 1
  pattern.is_large, pattern.word = storage.bytes / view.dtype.size >= LARGE / 2, trace:word(nil, 1)
  twin.offset = view.offset - least
  pattern.view.offset = twin.offset
  local count = math.floor((pattern.is_large and 2 ^ 52 or LARGE / 2) / pattern.grain)
  local shift =
    { index = { dtype = DType.named.long, word = pattern.word }, stride = pattern.grain, count = count }
  return handle.wrap(trace:window(twin, { shift }))
end

---@param pattern luacl.Pattern
---@param subject table
---@return table twin
function Builder:table(pattern, subject)
  local twin, keys = {}, values.sorted_keys(subject)
  self.twins[pattern.slot] = twin
  pattern.kind, pattern.keys, pattern.fields, pattern.metatable =
    "table", keys, {}, debug.getmetatable(subject)
  for i, key in ipairs(keys) do
    pattern.fields[i], twin[key] = self:describe(rawget(subject, key), values.path(pattern.name, key))
  end
  debug.setmetatable(twin, pattern.metatable)
  return twin
end

--- The pattern of a value, and what the traced function gets in its place.
---@param value any
---@param name string
---@return luacl.Pattern
---@return any twin
function Builder:describe(value, name)
  local pattern, state = { name = name }, scalar.peek(value)
  if state then
    self.trace:on(state.trace or self.trace)
    pattern.kind, pattern.is_integer, pattern.word =
      "scalar", state.is_integer, self.trace:word(nil, state.value)
    pattern.takes_whole = not (state.is_integer or math.type) and internal.in_warm_up()
    return pattern, self.trace:number_of(pattern.word, state.is_integer)
  elseif peek(value) == nil and not values.is_table(value) or self.pinned[value] then
    pattern.kind, pattern.value = "value", value
    self.guard:add(self.pinned[value] and value, name)
    return pattern, stand_ins.of(value)
  elseif self.slots[value] then
    pattern.kind, pattern.slot = "again", self.slots[value]
    return pattern, self.twins[pattern.slot]
  end
  pattern.slot = #self.twins + 1
  self.slots[value] = pattern.slot
  self.twins[pattern.slot] = peek(value) == nil and self:table(pattern, value)
    or self:array(pattern, handle.view("cl.compile: " .. name, value))
  return pattern, self.twins[pattern.slot]
end

--- The signature of some arguments that `guard` has surveyed, and their twins.
---
--- A twin would not be the same as a captured table, or as a key. So such an object is pinned: it is passed
--- as it is, and counts as captured.
---@param trace luacl.Trace
---@param guard luacl.Guard
---@param arguments { n: integer }
---@param lasting luacl.Guard the one that later calls check
---@return luacl.Signature
---@return { n: integer } twins
function signature.of(trace, guard, arguments, lasting)
  local pinned = merge({}, guard.keys)
  for object in next, guard.seen do
    pinned[object] = pinned[object] or values.is_table(object) or nil
  end
  local builder =
    setmetatable({ trace = trace, pinned = pinned, guard = lasting, twins = {}, slots = {} }, Builder)
  local self, twins = { patterns = {}, stream = trace.real, pinned = pinned }, { n = arguments.n }
  trace.given, trace.captured = {}, guard.seen
  for i = 1, arguments.n do
    self.patterns[i], twins[i] = builder:describe(arguments[i], "argument " .. i)
  end
  for slot, twin in ipairs(builder.twins) do
    trace.given[twin] = slot
  end
  return self, twins
end

--- Counts matches, so that each can mark the views that it has met.
local turn = 0

--- Whether an Array that has the pattern's layout lies where the trace can take it.
---@param pattern luacl.Pattern
---@param view luacl.View
---@param bound luacl.Bound
---@return boolean
local function place(pattern, view, bound)
  local grain, size, room = pattern.grain, view.shape.size, view.storage.bytes / view.dtype.size
  if not grain then
    return room == size and view.offset == 0 or size == 0
  end
  local start = view.offset - pattern.view.offset
  bound.words[pattern.word.index] = math.floor(start / grain) + 1
  return start % grain == 0 and (pattern.is_large or room < LARGE / 2)
end

--- The pattern that a value does not match, or nil.
---@param pattern luacl.Pattern
---@param value any
---@param bound luacl.Bound
---@param self luacl.Signature
---@return luacl.Pattern?
local function mismatch(pattern, value, bound, self)
  local kind = pattern.kind
  if self.pinned[value] and kind ~= "value" then
    return pattern
  elseif kind == "array" then
    local view, expected = peek(value), pattern.view
    if not view or view.dtype ~= expected.dtype or view.stream ~= self.stream or view.turn == turn then
      return pattern
    elseif view.shape ~= expected.shape and not Shape.equal(view.shape, expected.shape) then
      return pattern
    end
    local _ = view.storage or eval.view(view)
    bound.objects[pattern.slot], bound.views[pattern.slot], view.turn = value, view, turn
    bound.is_misplaced = not place(pattern, view, bound) or bound.is_misplaced
    return view.strides ~= expected.strides and not Shape.equal(view.strides, expected.strides) and pattern
      or nil
  elseif kind == "scalar" then
    local state = scalar.peek(value)
    bound.words[pattern.word.index] = state and state.value
    local fits = state and state.value and (state.is_integer == pattern.is_integer or pattern.takes_whole)
    return not fits and pattern or nil
  elseif kind ~= "table" then
    return not same(value, kind == "again" and bound.objects[pattern.slot] or pattern.value) and pattern
      or nil
  elseif type(value) ~= "table" or debug.getmetatable(value) ~= pattern.metatable then
    return pattern
  end
  local count, keys = 0, pattern.keys
  for _ in next, value do
    count = count + 1
  end
  bound.objects[pattern.slot] = value
  for i = 1, count == #keys and count or 0 do
    local found = mismatch(pattern.fields[i], rawget(value, keys[i]), bound, self)
    if found then
      return found
    end
  end
  return count ~= #keys and pattern or nil
end

--- A call's values, or else nil and the name of an argument that differs, if it is more than where one lies.
---@param self luacl.Signature
---@param arguments { n: integer }
---@return luacl.Bound?
---@return string? difference
function signature.match(self, arguments)
  local patterns, bound = self.patterns, { objects = {}, views = {}, words = {} }
  if arguments.n ~= #patterns then
    return nil, "the number of arguments"
  end
  turn = turn + 1
  for i = 1, #patterns do
    local found = mismatch(patterns[i], arguments[i], bound, self)
    if found then
      return nil, found.name
    end
  end
  return not bound.is_misplaced and bound or nil, nil
end

return signature
