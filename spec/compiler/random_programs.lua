-- Writes random functions of Arrays. All their values are small whole numbers, so every result is exact.
local helpers = require "spec.support.helpers"
local model = require "spec.support.array_model"
local random = require "spec.support.random"

local unpack = helpers.unpack

--- No stored element is past the first, and no operand past the second.
local SMALL, LARGE = 32, 2048

--- A variable is `{name, shape, bound}`. The function's parameters are its `inputs`, and then `n`, from 1 to
--- 2.
local Program = {}
Program.__index = Program

local function show(value)
  if type(value) ~= "table" or value.name then
    return type(value) == "table" and value.name or tostring(value)
  end
  return ("{%s}"):format(table.concat(
    helpers.list(#value, function(i)
      return show(value[i])
    end),
    ", "
  ))
end

local function format(text, values)
  return text:format(unpack(helpers.list(#values, function(i)
    if type(values[i]) == "table" and values[i].name then
      values[i].is_used = true
    end
    return show(values[i])
  end)))
end

function Program:define(shape, bound, text, ...)
  text = format(text, { ... })
  if bound > LARGE then
    text, bound = ("(%s) %% %d"):format(text, SMALL - 1), SMALL
  end
  local variable = { name = "v" .. #self.lines + 1, shape = shape, bound = math.max(bound, SMALL) }
  self.lines[#self.lines + 1] = ("local %s = %s"):format(variable.name, text)
  self.variables[#self.variables + 1] = variable
  return variable
end

function Program:input(shape)
  local variable = { name = "a" .. #self.inputs + 1, shape = shape, bound = SMALL }
  self.inputs[#self.inputs + 1], self.variables[#self.variables + 1] = variable, variable
  return variable
end

function Program:shape(rank)
  local shape = helpers.list(rank or random.between(1, 3), function()
    return (random.pick(self.counts))
  end)
  return model.size(shape) <= self.largest and shape or self:shape(rank)
end

--- A variable, more often a recent one or a large one.
function Program:pick()
  local count = #self.variables
  local recent, any =
    self.variables[math.max(random.between(count - 2, count), 1)], random.pick(self.variables)
  return 8 * model.size(recent.shape) < model.size(any.shape) and any or recent
end

function Program:small(x)
  return x.bound <= SMALL and x or self:define(x.shape, SMALL, "%s %% %s", x, SMALL - 3)
end

local function random_range(count, length)
  local step = random.between(1, length == 1 and 1 or math.min(2, math.floor((count - 1) / (length - 1))))
  local first = random.between(1, count - (length - 1) * step)
  local last = first + (length - 1) * step
  return random.one_in(6) and { last, first, -step } or { first, last, step }
end

--- A key that leaves at least one axis, and the shape of what it picks.
local function random_key(shape)
  local key, picked = {}, {}
  for axis, count in ipairs(shape) do
    local length = random.pick { count, count, math.max(count - 2, 1), random.between(1, count) }
    if (axis < #shape or picked[1]) and random.one_in(5) then
      key[axis] = count > 1 and random.one_in(2) and "n" or random.between(1, count)
    elseif length < count and random.one_in(6) then
      key[axis], picked[#picked + 1] = { "n", "n + " .. length - 1 }, length
    else
      key[axis], picked[#picked + 1] = random_range(count, length), length
    end
  end
  return key, picked
end

--- A variable that broadcasts to `shape`: if it can be, a view of `source`.
function Program:fitting(shape, source)
  local key, own = {}, {}
  if #source.shape > #shape then
    return self:input(shape)
  end
  for axis, count in ipairs(source.shape) do
    local wanted = shape[#shape - #source.shape + axis]
    own[axis] = wanted <= count and wanted or 1
    key[axis] = random_range(count, own[axis])
  end
  if table.concat(own, " ") == table.concat(source.shape, " ") and not random.one_in(6) then
    return source
  end
  return self:define(own, source.bound, "%s[%s]", source, key)
end

function Program:partner(x)
  local y = random.pick(self.variables)
  local shape = model.broadcast(x.shape, y.shape)
  if shape and model.size(shape) <= self.largest then
    return y, shape
  end
  return self:fitting(x.shape, y), x.shape
end

function Program:operate()
  local x = self:pick()
  local y, shape = self:partner(x)
  if random.one_in(4) then
    return self:define(x.shape, x.bound * 3, random.pick { "%s * 3", "%s - n", "(n + 1) * %s" }, x)
  elseif random.one_in(4) then
    return self:define(shape, x.bound * y.bound, "%s * %s", x, y)
  end
  local text = random.pick { "%s + %s", "%s - %s", "%s:maximum(%s)", "cl.where(%s:gt(%s), %s, %s + 1)" }
  return self:define(shape, x.bound + y.bound, text, x, y, y, x)
end

function Program:index()
  local x = self:pick()
  local key, shape = random_key(x.shape)
  self:define(shape, x.bound, "%s[%s]", x, key)
end

function Program:transpose()
  local x, axes, shape = self:pick(), {}, {}
  local left = helpers.list(#x.shape, tonumber)
  for i = 1, #left do
    axes[i] = random.take(left)
    shape[i] = x.shape[axes[i]]
  end
  self:define(shape, x.bound, "%s:transpose %s", x, axes)
end

function Program:reshape()
  local x, rows = self:pick(), random.pick(self.counts)
  local size = model.size(x.shape)
  local shape = { unpack(x.shape) }
  table.insert(shape, random.between(1, #shape + 1), 1)
  shape = size % rows == 0 and { rows, math.floor(size / rows) } or #shape <= 4 and shape or { size }
  self:define(shape, x.bound, "%s:copy():reshape %s", x, shape)
end

function Program:reduce()
  local x, name, keeps =
    self:small(self:pick()), random.pick { "sum", "sum", "max", "argmax" }, random.one_in(2)
  local axis, shape = random.between(1, #x.shape), { unpack(x.shape) }
  local bound = x.bound * shape[axis]
  if random.one_in(6) then
    return self:define(x.shape, 2 * SMALL, "%s + %s:%s() %% 7", self:small(x), x, name)
  elseif keeps or #shape == 1 then
    shape[axis] = 1
  else
    table.remove(shape, axis)
  end
  local result =
    self:define(shape, bound, "%s:%s(%s%s):astype(T)", x, name, axis, keeps and ", {keep = true}" or "")
  return keeps and self:define(x.shape, x.bound + result.bound, "%s - %s", x, result)
end

function Program:matmul()
  local x = self:pick()
  x = self:small(#x.shape == 2 and x or self:input(self:shape(2)))
  local shape = { x.shape[2], (random.pick(self.counts)) }
  local y = random.one_in(3) and self:define({ x.shape[2], x.shape[1] }, x.bound, "%s:transpose {2, 1}", x)
  shape = y and y.shape or shape
  if model.size(shape) * x.shape[1] <= 16 * self.largest and x.shape[1] * shape[2] <= self.largest then
    y = y or self:input(shape)
    y = random.one_in(2) and self:define(shape, SMALL, "%s %% 5 - n", y) or y
    self:define({ x.shape[1], shape[2] }, SMALL * SMALL * shape[1], "%s:matmul(%s)", x, y)
  end
end

function Program:gather()
  local x, indices = self:pick(), self:input(self:shape(1))
  local shape = { indices.shape[1], unpack(x.shape, 2) }
  if model.size(shape) <= self.largest then
    self:define(shape, x.bound, '%s[(%s %% %s + 1):astype "int"]', x, indices, x.shape[1])
  end
end

function Program:scan()
  local x = self:small(self:pick())
  local axis = random.between(1, #x.shape)
  self:define(x.shape, x.bound * x.shape[axis], "%s:cumsum(%s):astype(T)", x, axis)
end

function Program:concat()
  local x = self:pick()
  local axis, shape = random.between(1, #x.shape), { unpack(x.shape) }
  shape[axis] = 2 * shape[axis]
  if model.size(shape) <= self.largest then
    self:define(shape, x.bound + 1, "cl.concat({%s, %s + 1}, %s)", x, x, axis)
  end
end

--- Joins variables of one shape along a new last axis.
function Program:interleave()
  local x, alike = self:pick(), {}
  for _, variable in ipairs(self.variables) do
    alike[#alike + 1] = show(variable.shape) == show(x.shape) and variable or nil
  end
  local shape, count, bound = { unpack(x.shape) }, random.between(2, 5), 0
  if #shape < 4 and count * model.size(shape) <= self.largest then
    shape[#shape + 1] = 1
    local parts = helpers.list(count, function()
      local part = random.pick(alike)
      bound = math.max(bound, part.bound)
      return format("%s:copy():reshape %s", { part, shape })
    end)
    shape[#shape] = count
    self:define(shape, bound, "cl.concat(%s, %s)", parts, #shape)
  end
end

--- Half of the values come from the target itself, and so overlap it.
function Program:assign()
  local target = random.one_in(3) and random.pick(self.inputs) or self:pick()
  local key, shape = random_key(target.shape)
  local value = self:fitting(shape, random.one_in(2) and target or self:pick())
  local other = self:fitting(shape, random.one_in(2) and target or self:pick())
  local text = random.pick { "%s[%s] = (%s + %s) %% 31", "%s[%s] = (%s - %s) %% 31", "%s[%s] = n" }
  text = value.bound <= SMALL and random.one_in(3) and "%s[%s] = %s" or text
  self.lines[#self.lines + 1] = format(text, { target, key, value, other })
end

-- stylua: ignore
local DECK = {
  "operate", "operate", "operate", "operate", "operate", "index", "index", "transpose", "reshape", "reduce",
  "reduce", "reduce", "matmul", "matmul", "gather", "scan", "concat", "interleave", "assign", "assign",
  "assign",
}

--- The text of a chunk that takes `cl` and the type `T` and gives the function, and the shapes of its Arrays.
--- The plan has `seed`, `steps`, the `counts` that an axis may have, and the `largest` size.
return function(plan)
  local self = { counts = plan.counts, largest = plan.largest, lines = {}, variables = {}, inputs = {} }
  setmetatable(self, Program)
  random.seed(plan.seed * 7919)
  self:input(self:shape(random.between(2, 3)))
  for _ = 1, plan.steps do
    self[random.pick(DECK)](self)
  end
  local results, shapes = { (random.pick(self.variables)) }, {}
  for _, variable in ipairs(self.variables) do
    results[#results + 1] = not variable.is_used and variable or nil
  end
  for i, input in ipairs(self.inputs) do
    shapes[i] = input.shape
  end
  local parameters, body = show(self.inputs):sub(2, -2), table.concat(self.lines, "\n  ")
  local text = "local cl, T = ...\nreturn function(n, %s)\n  %s\n  return %s\nend"
  return text:format(parameters, body, show(results)), shapes
end
