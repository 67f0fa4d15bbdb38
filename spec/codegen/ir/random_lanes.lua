--- Writes random parallel loops, in which the items take different ways and never race.

local DType = require "luacl.graph.dtype"
local helpers = require "spec.support.helpers"
local ir = require "luacl.codegen.ir"
local random = require "spec.support.random"
local support = require "spec.codegen.ir.support"

local between, one_in, named = random.between, random.one_in, DType.named

--- A prime, so that there is a remainder, and multiplying by less than it permutes the items.
local ITEMS = 53
local SLOTS = 3
--- A load from this far away ends the process.
local FAR = 2 ^ 40
local TYPES = { "long", "long", "int", "float", "float", "uchar", "half", "bool" }
local OPERATIONS = {
  int = { "add", "sub", "mul", "idiv", "mod", "bxor", "minimum", "shr" },
  uint = { "add", "mul", "idiv", "bor" },
  float = { "add", "sub", "mul", "div", "maximum" },
  bool = { "band", "bor", "bxor" },
}

local function pick(list)
  return (random.pick(list))
end

local Writer = {}
Writer.__index = Writer

function Writer:exactly(variable)
  self.b.block[#self.b.block].exact = true
  return variable
end

--- An index below `SLOTS * ITEMS` that no other item has in that memory.
function Writer:own_index(memory)
  local b, slot = self.b, one_in(3) and self.b:mod(self:value("long", 1), SLOTS) or between(0, SLOTS - 1)
  local layout = self.layouts[memory]
  if layout == 1 then
    return b:add(b:mul(self.item, SLOTS), slot)
  end
  local place = layout == 2 and b:mod(b:mul(self.item, 7), ITEMS) or self.item
  return b:add(place, b:mul(slot, ITEMS))
end

function Writer:load(name, depth)
  local b, choice = self.b, between(1, 6)
  if choice == 1 then
    return b:load(self.outputs[name], self:own_index(self.outputs[name]))
  elseif choice == 2 and name == "long" then
    return b:load(self.private, one_in(2) and between(0, 2) or b:mod(self:value("long", depth), 3))
  end
  local index = choice == 3 and b:mod(self:value("long", depth), ITEMS)
    or choice == 4 and b:sub(b:mul(self.two, ITEMS), b:mul(self.item, self.two))
    or choice == 5 and self:exactly(b:add(self:exactly(b:cast("int", self.item)), between(0, 9)))
    or between(0, 9)
  return b:load(self.inputs[name], index)
end

function Writer:condition()
  local b, choice = self.b, between(1, 6)
  if choice == 1 then
    return b:lt(self.item, between(0, ITEMS))
  elseif choice == 2 then
    return b:lt(pick(self.counters), between(1, 3))
  elseif choice == 3 then
    return self:value("bool", 1)
  end
  local name = pick(TYPES)
  return b[pick { "lt", "ge", "ne" }](b, self:value(name, 1), self:value(name, 0))
end

function Writer:value(name, depth)
  local b, dtype, choice = self.b, named[name], between(1, depth > 0 and 10 or 4)
  if choice <= 2 then
    local variable = pick(self.variables)
    return b:cast(name, variable)
  elseif choice == 3 then
    return b:cast(name, one_in(2) and self.item or pick(self.counters))
  elseif choice == 4 then
    return ir.constant(dtype, between(0, name == "bool" and 1 or 9))
  elseif choice <= 6 then
    return self:load(name, depth - 1)
  elseif choice == 7 then
    return b:where(self:value("bool", depth - 1), self:value(name, depth - 1), self:value(name, 0))
  end
  return b[pick(OPERATIONS[dtype.kind])](b, self:value(name, depth - 1), self:value(name, depth - 1))
end

local SIMPLE, COMPOUND = {}, {}

function SIMPLE.assign(self)
  local variable = pick(self.variables)
  self.b:assign(variable, self:value(variable.dtype.name, 2))
end

function SIMPLE.count(self)
  local variable = pick(self.variables)
  self.b:assign(variable, self.b:add(variable, 1))
end

function SIMPLE.declare(self)
  local name = pick(TYPES)
  self.variables[#self.variables + 1] = self.b:declare(name, self:value(name, 1))
end

function SIMPLE.store(self)
  local name = pick(TYPES)
  if one_in(3) then
    self.b:store(
      self.private,
      one_in(2) and between(0, 2) or self.b:mod(self:value("long", 0), 3),
      self:value("long", 1)
    )
  elseif self.writes_early then
    self.b:store(self.outputs[name], self:own_index(self.outputs[name]), self:value(name, 1))
  end
end

function SIMPLE.atomic(self)
  local b, variable = self.b, pick(self.variables)
  if self.writes_early and one_in(3) then
    b:atomic("add", self.totals, between(0, 2), self:value("int", 0))
    local old = b:atomic("exchange", self.outputs.int, self:own_index(self.outputs.int), self:value("int", 0))
    b:assign(variable, b:cast(variable.dtype.name, old))
  end
end

--- Does what only the items that pass its test may do.
function SIMPLE.hazard(self)
  local b, variable = self.b, pick(self.variables)
  local key = b:mod(self:value("long", 1), 3)
  b:when(b:eq(key, 0), function()
    local value = one_in(2) and b:load(self.inputs.long, b:add(b:mul(key, FAR), one_in(2) and self.item or 0))
      or self:exactly(b:idiv(between(1, 99), b:cast("long", b:eq(key, 0))))
    b:assign(variable, b:cast(variable.dtype.name, value))
  end)
end

function SIMPLE.check(self)
  local b = self.b
  local holds =
    b:bor(self:condition(), b:ne(b:mod(one_in(4) and pick(self.counters) or self.item, 29), between(0, 28)))
  b:check(holds, self:value("long", 1), self.item)
  local check = b.block[#b.block]
  check.operands[4] = self.item
  check.continues = one_in(6) or nil
  check.label = self.labels[1]
end

function SIMPLE.jump(self)
  self.b:when(self:condition(), function()
    SIMPLE.count(self)
    if self.loops > 0 and one_in(2) then
      self.b:leave()
    else
      self.b:jump(self.labels[math.max(between(1, #self.labels), between(1, #self.labels))])
    end
  end)
end

function COMPOUND.branch(self, depth)
  local function fill()
    self:block(depth)
  end
  self.b:when(self:condition(), fill, one_in(2) and fill or nil)
end

function Writer:turn(counter, depth)
  self.counters[#self.counters + 1] = counter
  self.loops = self.loops + 1
  self:block(depth)
  self.loops = self.loops - 1
  self.counters[#self.counters] = nil
end

function COMPOUND.count(self, depth)
  local b = self.b
  local base = pick { ir.constant(ir.LONG, 1), self.two, self.item, self.b:mod(self:value("long", 1), 9) }
  local step = one_in(5) and b:sub(b:mul(b:mod(self:value("long", 0), 2), 3), 1) or pick { 1, 1, 2, -1 }
  local last = b:add(base, b:mul(step, one_in(2) and 3 or b:sub(b:mod(self:value("long", 0), 5), 1)))
  b:count(base, b:add(last, between(0, 1)), step, function(counter)
    self:turn(counter, depth)
  end)
end

function COMPOUND.loop(self, depth)
  local b = self.b
  local turns = b:declare "long"
  b:loop(function()
    b:assign(turns, b:add(turns, 1))
    b:when(b:gt(turns, one_in(2) and 3 or b:mod(self:value("long", 0), 5)), function()
      b:leave()
    end)
    self:turn(b:cast("long", turns), depth)
  end)
end

local SIMPLES =
  { "assign", "assign", "count", "declare", "store", "atomic", "hazard", "check", "jump", "jump" }

--- Some statements, among which are labels. What a jump may pass is forgotten at its label.
function Writer:block(depth)
  local variables, labels = self.variables, self.labels
  local known, outer = #variables, #labels
  for i = 1, between(0, 2) do
    labels[outer + i] = {}
  end
  local function forget()
    for i = #variables, known + 1, -1 do
      variables[i] = nil
    end
  end
  local count = between(1, 3)
  while count > 0 or #labels > outer do
    count = count - 1
    if depth > 0 and one_in(2) then
      COMPOUND[pick { "branch", "branch", "count", "loop" }](self, depth - 1)
    else
      SIMPLE[pick(SIMPLES)](self)
    end
    if #labels > outer and (count <= 0 or one_in(2)) then
      self.b:place(table.remove(labels))
      forget()
    end
  end
  forget()
end

function Writer:item_body(item)
  local b = self.b
  self.item, self.counters, self.labels, self.loops = item, { self.two }, { { name = "next" } }, 0
  self.writes_early = one_in(2)
  self.variables = {}
  for i = 0, 2 do
    b:store(self.private, i, i)
  end
  for i, name in ipairs { "long", "long", pick(TYPES), pick(TYPES) } do
    self.variables[i] = b:declare(name, one_in(2) and b:load(self.inputs[name], item) or nil)
  end
  self:block(2)
  self:block(2)
  -- A variable that is never read again may stay uniform for longer.
  for slot = 1, SLOTS do
    b:store(self.finals, b:add(item, (slot - 1) * ITEMS), b:cast("long", self.variables[slot]))
  end
  b:place(self.labels[1])
end

--- A program of `count` loops, of which the parameter `which` picks one, and the values for a run of it.
return function(count)
  local b, values = support.builder(), { two = 2 }
  local self = setmetatable({ b = b, inputs = {}, outputs = {}, layouts = {} }, Writer)
  local function memory(key, name)
    values[key] = helpers.list(SLOTS * ITEMS, function()
      return name == "bool" and between(0, 1) or between(name == "uchar" and 0 or -20, 20)
    end)
    return b:memory(key, name)
  end
  for _, name in ipairs(TYPES) do
    if not self.inputs[name] then
      self.inputs[name] = memory("in_" .. name, name)
      self.outputs[name] = memory("out_" .. name, name)
    end
  end
  self.totals, self.finals = memory("totals", "int"), memory("finals", "long")
  self.private, self.two = b:memory("list", "long", "private", 3), b:parameter "two"
  local which = b:parameter "which"
  for number = 1, count do
    for _, name in ipairs(TYPES) do
      self.layouts[self.outputs[name]] = between(1, 4)
    end
    b:when(b:eq(which, number), function()
      b:count(0, ITEMS - 1, 1, function(item)
        self:item_body(item)
      end)
      b.block[#b.block].parallel = true
    end)
  end
  return b.program, values
end
