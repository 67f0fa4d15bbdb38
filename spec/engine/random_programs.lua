-- Random programs, run side by side on Arrays and on their Models.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local model = require "spec.support.array_model"
local operations = require "spec.ops.elementwise_cases"
local random = require "spec.support.random"
local scalar = require "spec.support.scalar_model"
local support = require "spec.support.arrays"

local unpack, TYPES = helpers.unpack, scalar.TYPES

--- How many variables a program holds at once, and how many elements one may have.
local VARIABLES, LARGEST = 7, 400
local COUNTS = { 1, 2, 2, 3, 3, 3, 4, 4, 5, 17 }

local SOURCE = [[
  kernel void put(global T *x, uint at, T value) { x[at] = value; }
  kernel void mirror(global T *x, uint n) {
    uint i = get_global_id(0);
    T kept = x[i];
    x[i] = x[n - 1 - i];
    x[n - 1 - i] = kept;
  }
  kernel void take(global T *to, const global T *from) { to[get_global_id(0)] = from[get_global_id(0)]; }]]

--- A variable is `{name, array, model, depth}`, where depth counts its steps that may not have run yet.
local Program = {}
Program.__index = Program

local function show(value)
  if type(value) ~= "table" then
    return tostring(value)
  end
  return value.name
    or "{"
      .. table.concat(
        helpers.list(#value, function(i)
          return show(value[i])
        end),
        ", "
      )
      .. "}"
end

--- One side of an operand, which is a variable or a Lua value.
local function side(operand, which)
  return type(operand) == "table" and operand[which] or operand
end

local function sides(operands, which)
  return unpack(helpers.list(#operands, function(i)
    return side(operands[i], which)
  end))
end

--- Adds a line to the listing that a failure shows. Each `%s` takes a variable or a Lua value.
function Program:note(text, ...)
  local values = { ... }
  self.listing[#self.listing + 1] = text:format(unpack(helpers.list(#values, function(i)
    return show(values[i])
  end)))
end

--- Names the result of the line noted last.
function Program:keep(array, expected, depth)
  local line = #self.listing
  local variable = { name = "v" .. line, array = array, model = expected, depth = depth or 0 }
  self.listing[line] = ("%s = %s"):format(variable.name, self.listing[line])
  self.variables[#self.variables + 1] = variable
  return variable
end

--- A variable, more often a recent one.
function Program:pick()
  local count = #self.variables
  return self.variables[math.max(random.between(1, count), random.between(1, count))]
end

local function random_value(name, with_extremes)
  local format = TYPES[name]
  local extreme = with_extremes and random.one_in(12)
  if name == "bool" then
    return random.one_in(2)
  elseif format.digits then
    return extreme and random.pick { math.huge, -math.huge, 0 / 0, 60000 } or random.between(-90, 90) / 10
  elseif extreme then
    return math.floor(random.pick { math.max(format.low, -2 ^ 40), math.min(format.high, 2 ^ 40) })
  end
  return random.between(format.low < 0 and -9 or 0, 9)
end

local function random_shape()
  local shape = helpers.list(random.between(1, 4), function()
    return random.one_in(60) and 0 or (random.pick(COUNTS))
  end)
  return model.size(shape) <= LARGEST and shape or random_shape()
end

--- A range of `length` places on an axis of `count`, which may have gaps or run backwards.
local function random_range(count, length)
  if length == 0 then
    return count == 0 and {} or { 1, 0 }
  end
  local step = random.between(1, length == 1 and 1 or math.min(3, math.floor((count - 1) / (length - 1))))
  local first = random.between(1, count - (length - 1) * step)
  local last = first + (length - 1) * step
  return random.one_in(4) and { last, first, -step }
    or { first, last - (count + 1) * random.between(0, 1), step }
end

local function random_key(shape)
  return helpers.list(random.between(1, #shape), function(axis)
    local count = shape[axis]
    if count == 0 or random.one_in(4) then
      return {}
    elseif random.one_in(4) then
      return random.between(1, count) - (count + 1) * random.between(0, 1)
    end
    return random_range(count, math.max(random.between(1, count), random.between(1, count)))
  end)
end

function Program:fresh(name, shape)
  local expected = model.new(name, shape, function()
    return random_value(name, true)
  end)
  self:note("array(%s, %s, %s)", name, shape, support.values(expected))
  return self:keep(support.array(expected), expected)
end

function Program:slice(source, key)
  self:note("%s[%s]", source, key)
  return self:keep(source.array[key], model.index(source.model, key))
end

--- A variable that broadcasts to `shape`: if it can be, a view of `source`.
function Program:fitting(shape, source)
  local own, key = source.model.shape, {}
  if #own <= #shape and table.concat(model.broadcast(own, shape) or {}, " ") == table.concat(shape, " ") then
    if not random.one_in(3) then
      return source
    end
  end
  for axis, count in ipairs(own) do
    local wanted = shape[#shape - #own + axis]
    if count == 0 or wanted == 0 then
      return self:fresh(source.model.type, shape)
    end
    key[axis] = wanted and random_range(count, wanted <= count and wanted or 1) or random.between(1, count)
  end
  return self:slice(source, key)
end

--- A variable to combine with `first`, or sometimes a Lua value.
function Program:partner(first)
  if random.one_in(4) then
    local mixes = #self.types > 1 and random.one_in(4)
    return mixes and random.between(-4, 4) + 0.3 or random_value(first.model.type)
  end
  local other = self:pick()
  local shape = model.broadcast(first.model.shape, other.model.shape)
  if shape and model.size(shape) <= LARGEST then
    return other
  end
  return self:fitting(first.model.shape, other)
end

--- The depth of a step on these operands, after computing those that are too deep.
function Program:depth(operands)
  local depth = 0
  for _, operand in ipairs(operands) do
    if type(operand) == "table" then
      if operand.depth >= self.deepest then
        self:eval(operand)
      end
      depth = math.max(depth, operand.depth)
    end
  end
  return depth + 1
end

--- Whether the operands' common type can hold the Lua values among them, and the device has it.
local function can_meet(operands)
  local name = model.common { sides(operands, "model") }
  for _, operand in ipairs(operands) do
    if
      type(operand) == "boolean" and name ~= "bool"
      or type(operand) == "number" and operand < 0 and TYPES[name].low == 0
    then
      return nil
    end
  end
  return support.has_type(name) and name
end

function Program:check(variable)
  variable = variable or self:pick()
  self:note("check(%s)", variable)
  local actual = support.check(variable.array, variable.model, variable.name)
  variable.depth = 0
  for i, cell in ipairs(variable.model.cells) do
    local tally = cell.value == scalar.UNKNOWN and "unknown" or "known"
    self[tally] = self[tally] + 1
    -- Later steps start from what the device gave, and so can be exact again.
    if type(cell.value) == "table" and type(actual[i]) ~= "string" then
      cell.value = scalar.narrow(actual[i], variable.model.type)
    end
  end
end

function Program:eval(variable)
  variable = variable or self:pick()
  self:note("%s:eval()", variable)
  variable.array:eval()
  variable.depth = 0
end

function Program:make()
  local shape = #self.variables > 0 and random.one_in(2) and self:pick().model.shape or random_shape()
  local name = random.pick(self.types)
  if not random.one_in(4) then
    return self:fresh(name, shape)
  end
  local value = random_value(name)
  self:note("cl.full(%s, %s, %s)", shape, value, name)
  local expected = model.new(name, shape, function()
    return value
  end)
  return self:keep(cl.full(shape, value, name), expected, 1)
end

function Program:operate(first)
  first = first or self:pick()
  local name, operands = random.pick(self.operations), { first }
  if operations[name].arity > 1 then
    table.insert(operands, random.between(1, 2), self:partner(first))
  end
  if operations[name].arity > 2 then
    -- The high bound of `clamp`, which is above any Lua value that is its low one.
    operands[3] = random.between(9, 12)
  end
  local common = can_meet(operands)
  if not (common and model.accepts(name, common)) then
    return first
  end
  local depth = self:depth(operands)
  self:note("cl.%s(unpack %s)", name, operands)
  local result = cl[name](sides(operands, "array"))
  result = self:keep(result, model.apply(name, sides(operands, "model")), depth)
  if operations[name].inexact and not random.one_in(4) then
    self:check(result)
  end
  return result
end

function Program:where()
  local x = self:pick()
  local operands = { x, self:partner(x) }
  if can_meet(operands) then
    local _, shape = model.common { sides(operands, "model") }
    table.insert(operands, 1, self:astype(self:fitting(shape, self:pick()), "bool"))
    local depth = self:depth(operands)
    self:note("cl.where(unpack %s)", operands)
    self:keep(cl.where(sides(operands, "array")), model.where(sides(operands, "model")), depth)
  end
end

function Program:astype(source, name)
  source, name = source or self:pick(), name or random.pick(self.types)
  local depth = self:depth { source }
  self:note("%s:astype(%s)", source, name)
  return self:keep(source.array:astype(name), model.astype(source.model, name), depth)
end

function Program:copy()
  local source = self:pick()
  self:note("%s:copy()", source)
  self:keep(source.array:copy(), model.astype(source.model, source.model.type), source.depth)
end

function Program:index()
  local source = self:pick()
  local key = random_key(source.model.shape)
  local expected = model.index(source.model, key)
  if #expected.shape > 0 then
    self:slice(source, key)
  else
    self:note("check(%s[%s])", source, key)
    support.check_value(source.array[key], expected, 1)
  end
end

function Program:transpose()
  local source = self:pick()
  local left = helpers.list(#source.model.shape, tonumber)
  local axes = helpers.list(#left, function()
    return random.take(left)
  end)
  self:note("%s:transpose(%s)", source, axes)
  self:keep(source.array:transpose(axes), model.transpose(source.model, axes))
end

function Program:reshape()
  local source = self:pick()
  local size, rows = #source.model.cells, random.between(1, 5)
  local shape = size % rows == 0 and { rows, math.floor(size / rows) } or { size }
  self:note("%s:reshape(%s)", source, shape)
  self:keep(source.array:reshape(shape), model.reshape(source.model, shape))
end

function Program:concat()
  local a = self:pick()
  local b = self:fresh(a.model.type, a.model.shape)
  local axis = random.between(1, #a.model.shape)
  if #a.model.cells > 0 and #a.model.cells * 2 <= LARGEST then
    self:note("cl.concat({%s, %s}, %s)", a, b, axis)
    self:keep(cl.concat({ a.array, b.array }, axis), model.concat(a.model, b.model, axis))
  end
end

--- Half of the Arrays assigned come from the target itself, and so overlap it.
function Program:assign()
  local target = self:pick()
  local key = random.one_in(4) and { {} } or random_key(target.model.shape)
  local part = model.index(target.model, key)
  local value = random_value(part.type)
  if #part.shape > 0 and not random.one_in(4) then
    local source = random.one_in(2) and target or self:pick()
    value = self:fitting(part.shape, random.one_in(3) and self:operate(source) or source)
    if random.one_in(2) and value.depth < self.deepest then
      local depth = self:depth { value, value }
      self:note("%s + %s", value, value)
      value = self:keep(value.array + value.array, model.apply("add", value.model, value.model), depth)
    end
  end
  self:note("%s[%s] = %s", target, key, value)
  target.array[key] = side(value, "array")
  model.assign(part, side(value, "model"))
end

function Program:kernels(name)
  local element = ({ bool = "uchar", half = false })[name]
  if element == false then
    return nil -- a kernel cannot hold a half on every device
  end
  self.built[name] = self.built[name]
    or cl.queue().context:program(SOURCE, { defines = { T = element or name } }):kernels()
  return self.built[name]
end

function Program:launch()
  local target = self:pick()
  local kernels, size = self:kernels(target.model.type), #target.model.cells
  if not kernels or size < 2 then
    return
  end
  if random.one_in(2) then
    self:note("mirror(%s)", target)
    kernels.mirror(math.floor(size / 2), target.array, size)
    local flat = { type = target.model.type, shape = { size }, cells = target.model.cells }
    model.assign(flat, model.index(flat, { { -1, 1, -1 } }))
  else
    local to = self:fresh(target.model.type, target.model.shape)
    self:note("take(%s, %s)", to, target)
    random.pick(self.queues):run(kernels.take, size, to.array, target.array)
    model.assign(to.model, target.model)
  end
end

--- Writes the first element behind luacl's back.
function Program:poke()
  local target = self:pick()
  local name, array = target.model.type, target.array
  if name ~= "bool" and self:kernels(name) and #target.model.cells > 0 then
    local value, buffer = random_value(name), array.buffer
    self:note("put(%s.buffer, %s.offset, %s)", target, target, value)
    array.queue:run(self:kernels(name).put, 1, buffer, array.offset, value)
    array.queue:finish()
    target.model.cells[1].value = scalar.narrow(value, name)
  end
end

function Program:move()
  local source = self:pick()
  local queue = self.queues[source.array.queue == self.queues[1] and 2 or 1]
  self:note("%s:to(another queue)", source)
  self:keep(source.array:to(queue), model.astype(source.model, source.model.type))
end

function Program:reduce()
  local source, name = self:pick(), random.pick { "sum", "max", "argmax" }
  local axis = random.between(0, #source.model.shape)
  if #source.model.cells == 0 then
    return
  elseif axis == 0 then
    self:note("check(%s:%s())", source, name)
    support.check_value(source.array[name](source.array), model.reduce(name, source.model), 1)
  else
    self:note("%s:%s(%s)", source, name, axis)
    self:keep(source.array[name](source.array, axis), model.reduce(name, source.model, axis))
  end
end

function Program:collect()
  self:note "collectgarbage()"
  collectgarbage()
end

--- Lets go of variables until few enough are left: by release, or by leaving them to the collector.
function Program:forget()
  while #self.variables > VARIABLES do
    local variable = random.take(self.variables)
    if random.one_in(3) then
      self:note("%s:release()", variable)
      variable.array:release()
    end
  end
end

local function run(self, deck, steps)
  self:make()
  for _ = 1, steps do
    self[random.pick(deck)](self)
    self:forget()
  end
  for _, variable in ipairs(self.variables) do
    self:check(variable)
  end
end

--- Runs one program, and gives the counts of elements that were checked and that the Model left open.
--- A failure shows the program. The plan has:
---   seed, steps
---   types, operations  lists of the names to draw from
---   weights            how often to take each step, by the name of its method
---   deepest            the most steps that an expression may stack
return function(plan)
  local deck = {}
  for _, name in ipairs(helpers.keys(plan.weights)) do
    for _ = 1, plan.weights[name] do
      deck[#deck + 1] = name
    end
  end
  local self = setmetatable({
    types = plan.types,
    operations = plan.operations,
    deepest = plan.deepest,
    queues = { cl.queue(), cl.queue().context:queue() },
    built = plan.built,
    variables = {},
    listing = {},
    known = 0,
    unknown = 0,
  }, Program)
  random.seed(plan.seed * 7919)
  local ok, err = xpcall(function()
    run(self, deck, plan.steps)
  end, function(err)
    return debug.traceback(tostring(err))
  end)
  if not ok then
    error(("seed %d:\n%s\n%s"):format(plan.seed, table.concat(self.listing, "\n"), err), 0)
  end
  return self.known, self.unknown
end
