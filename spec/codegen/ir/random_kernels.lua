--- Writes random kernels of integers as the frontend would, and arguments for them. No two items race.

local support = require "spec.codegen.ir.support"

local random_kernels = {}

--- Each item has this many cells of the output.
local CELLS = 4

local SMALL = { -2, -1, 0, 1, 1, 1, 2, 3, 4, 5, 8 }
local LARGE =
  { 31, 32, 63, 64, 65536, 2147483647, -2147483648, 2147483648, 9007199254740992, "9223372036854775807" }
local COMMON = { "add", "add", "add", "sub", "sub", "mul", "minimum", "maximum", "mod", "idiv" }
local RARE = { "band", "bor", "bxor", "shl", "shr" }
local COMPARISONS = { "lt", "le", "gt", "ge", "eq", "ne" }

--- A generator that gives the same on every Lua.
function random_kernels.generator(seed)
  local state = seed * 7919 % 2147483646 + 1
  return function(count)
    state = state * 48271 % 2147483647
    return math.floor(state / 256) % count + 1
  end
end

local Writer = {}
Writer.__index = Writer

function Writer:pick(list)
  return list[self.random(#list)]
end

function Writer:constant()
  local value = self:pick(self.random(12) == 1 and LARGE or SMALL)
  return self.b:cast("long", type(value) == "string" and { dtype = self.n.dtype, value = value } or value)
end

function Writer:value(depth)
  local b, choice = self.b, self.random(depth > 0 and 20 or 8)
  if choice <= 2 then
    return self:constant()
  elseif choice <= 8 then
    -- The newest values come up most often.
    return self.scope[#self.scope + 1 - self.random(self.random(#self.scope))]
  elseif choice <= 15 then
    return b[self:pick(COMMON)](b, self:value(depth - 1), self:value(depth - 1))
  elseif choice == 16 then
    return b[self:pick(RARE)](b, self:value(depth - 1), self:value(depth - 1))
  elseif choice == 17 then
    return b[self:pick { "neg", "abs", "bnot" }](b, self:value(depth - 1))
  elseif choice == 18 then
    return b:where(self:condition(0), self:value(depth - 1), self:value(depth - 1))
  end
  return self:element(depth - 1)
end

--- Most indices are in range, for one reason or another.
function Writer:element(depth)
  local b, index, choice = self.b, self:value(depth), self.random(8)
  if choice <= 3 then
    index = b:add(b:mod(index, self.n), 1)
  elseif choice <= 5 then
    index = b:minimum(b:maximum(index, 1), self.n)
  elseif choice <= 7 then
    index = b:add(self:pick(self.counters), self.random(3) - 1)
  end
  return b:cast("long", b:load(self.input, b:index(index, self.n)))
end

function Writer:condition(depth)
  local b, choice = self.b, self.random(depth > 0 and 6 or 3)
  if choice <= 3 then
    return b[self:pick(COMPARISONS)](b, self:value(0), self:value(depth))
  elseif choice == 4 then
    return b:bnot(self:condition(depth - 1))
  end
  return b[choice == 5 and "band" or "bor"](b, self:condition(depth - 1), self:condition(depth - 1))
end

function Writer:cell()
  return self.b:add(self.b:mul(self.item, CELLS), self.random(CELLS) - 1)
end

--- Writes statements in a scope of their own. `changes` hold for as long as they last.
function Writer:block(depth, changes)
  local inner = setmetatable({}, Writer)
  for key, value in pairs(self) do
    inner[key] = value
  end
  for _, key in ipairs { "scope", "variables", "labels", "counters" } do
    inner[key] = { (table.unpack or unpack)(self[key]) }
    inner[key][#inner[key] + 1] = changes and changes[key]
  end
  inner.in_loop = changes and changes.in_loop or self.in_loop
  inner.is_uniform = self.is_uniform and changes and changes.is_uniform
  for _ = 1, self.random(depth + 2) do
    inner:statement(depth)
  end
end

local SIMPLE, COMPOUND, SHARED = {}, {}, {}

function SIMPLE.declare(self)
  local variable = self.b:declare("long", self:value(1))
  table.insert(self.scope, variable)
  table.insert(self.variables, variable)
end

function SIMPLE.bind(self)
  table.insert(self.scope, self.b:cast("long", self:value(2)))
end

function SIMPLE.assign(self)
  self.b:assign(self:pick(self.variables), self:value(2))
end

function SIMPLE.increment(self)
  local variable = self:pick(self.variables)
  self.b:assign(variable, self.b:add(variable, self:pick(SMALL)))
end

function SIMPLE.store(self)
  local b, cell = self.b, self:cell()
  b:store(self.output, cell, b:add(b:mul(b:load(self.output, self:cell()), 3), self:value(2)))
end

function SIMPLE.read(self)
  local b = self.b
  b:atomic("add", self.output, self:cell(), b:add(self:element(1), self:pick(self.variables)))
end

function SIMPLE.jump(self)
  local b, choice = self.b, self.random(8)
  b:when(self:condition(1), function()
    if choice == 1 then
      b:check(false, self:value(0))
    elseif choice <= 4 and self.in_loop and not self.is_uniform then
      b:leave()
    else
      b:assign(self:pick(self.variables), self:value(0))
      b:jump(self.is_uniform and self.labels[1] or self:pick(self.labels))
    end
  end)
end

function COMPOUND.branch(self, depth)
  local function side()
    self:block(depth - 1)
  end
  self.b:when(self:condition(1), side, self.random(2) == 1 and side or nil)
end

function COMPOUND.call(self, depth)
  local label = { name = "done" }
  self:block(depth - 1, { labels = label })
  self.b:place(label)
end

function COMPOUND.count(self, depth)
  local b = self.b
  local first = self.random(2) == 1 and self:pick(self.counters) or b:cast("long", self:value(1))
  local step = self:pick { 1, 1, 1, 2, -1, b:add(b:band(self.t, 1), 1) }
  local last = self.random(3) == 1 and b:add(first, b:mul(b:mod(self:value(0), 4), step))
    or step ~= -1 and b:minimum(self.n, b:add(b:band(first, 7), 3))
    or b:sub(b:maximum(first, -5), 2)
  b:count(first, last, step, function(counter)
    b:when(b:gt(b:abs(b:sub(counter, first)), 9), function()
      b:leave()
    end)
    self:block(depth - 1, { scope = counter, counters = counter, in_loop = true })
  end)
end

function COMPOUND.repeats(self, depth)
  local b = self.b
  local turn, label = b:declare("long", 0), self.random(3) == 1 and { name = "again" }
  local function body()
    b:assign(turn, b:add(turn, 1))
    self:block(depth - 1, { scope = turn, counters = turn, in_loop = not label or nil })
    b:when(b[label and "lt" or "ge"](b, turn, self.random(3)), function()
      b[label and "jump" or "leave"](b, label)
    end)
  end
  if label then
    b:place(label)
    body()
  else
    b:loop(body)
  end
end

function SHARED.exchange(self)
  local b, member = self.b, self.member
  b:store(self.tile, member, self:value(1))
  b:barrier()
  table.insert(self.scope, b:load(self.tile, b:mod(b:add(member, self.t), 6)))
  b:barrier()
end

function SHARED.reduce(self)
  table.insert(self.scope, self.b:reduce(self:pick { "add", "minimum", "maximum" }, self:value(1)))
end

function SHARED.rounds(self, depth)
  local b = self.b
  b:count(1, self:pick { 2, b:band(self.t, 3) }, 1, function(counter)
    self:block(depth - 1, { scope = counter, counters = counter, is_uniform = true })
  end)
end

function SHARED.branch(self, depth)
  self.b:when(self.b:gt(self.t, self:pick(SMALL)), function()
    self:block(depth - 1, { is_uniform = true })
  end)
end

function Writer:statement(depth)
  local choice = self.random(10)
  if self.is_uniform and choice > 7 then
    SHARED[self:pick { "exchange", "reduce", depth > 0 and "rounds" or nil, depth > 0 and "branch" or nil }](
      self,
      depth
    )
  elseif choice <= 3 and depth > 0 then
    COMPOUND[self:pick { "branch", "branch", "call", "count", "count", "repeats" }](self, depth)
  else
    SIMPLE[self:pick { "declare", "bind", "assign", "increment", "store", "read", "jump" }](self)
  end
end

--- A kernel of this rank. If it `shares`, it has barriers, and groups of at most 6 items.
function random_kernels.program(random, rank, shares)
  local b, finish = support.builder(), { name = "finish" }
  local self = setmetatable({ b = b, random = random, labels = { finish }, is_uniform = shares }, Writer)
  self.n, self.t = b:parameter "n", b:parameter "t"
  self.input, self.output = b:memory("input", "int"), b:memory("output", "long")
  self.item, self.member, self.counters, self.scope =
    b:cast("long", 0), b:cast("long", 0), {}, { self.n, self.t }
  for axis = 1, rank do
    local index = b:axis("i", axis == 2)
    local count, origin = b.program.axes[axis].count, b.program.axes[axis].origin or 0
    self.item = b:add(b:mul(self.item, count), b:sub(b:sub(index, origin), 1))
    table.insert(self.counters, index)
    table.insert(self.scope, index)
    if shares then
      self.member = b:add(b:mul(self.member, b:id("group_size", axis)), b:id("local_id", axis))
      table.insert(self.scope, b:id("group_id", axis))
    end
  end
  self.tile = shares and b:memory("tile", "long", "local", 6)
  self.variables = { b:declare("long", 1), b:declare("long", self.counters[1]) }
  self.scope[#self.scope + 1], self.scope[#self.scope + 2] = self.variables[1], self.variables[2]
  for _ = 1, 5 do
    self:statement(3)
  end
  for _, value in ipairs(self.scope) do
    b:atomic("add", self.output, self:cell(), value)
  end
  b:place(finish)
  return b.program
end

--- Arguments for whole groups of this shape. Its memories are lists.
function random_kernels.arguments(random, shape)
  local t = random(3) == 1 and tonumber(LARGE[random(#LARGE)]) or SMALL[random(#SMALL)]
  local arguments, size =
    { n = 3 * random(6), t = t, origin2 = random(3) - 1, input = {}, output = {} }, CELLS
  for axis, side in ipairs(shape) do
    arguments["count" .. axis] = side * random(#shape > 2 and 2 or side > 1 and 2 or 4)
    size = size * arguments["count" .. axis]
  end
  for i = 1, arguments.n do
    arguments.input[i] = random(20) == 1 and -2147483648 or random(9) - 2
  end
  for i = 1, size do
    arguments.output[i] = i
  end
  return arguments
end

return random_kernels
