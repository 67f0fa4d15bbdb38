-- Arrays in plain Lua, computed one step at a time. A Model is `{type, shape, cells}`, with the cells in
-- row-major order. A view shares its cells, so nothing here knows of strides.
local operations = require "spec.ops.elementwise_cases"
local scalar = require "spec.support.scalar_model"

local unpack = table.unpack or unpack
local TYPES, UNKNOWN = scalar.TYPES, scalar.UNKNOWN

local model = {}

function model.size(shape)
  local size = 1
  for _, count in ipairs(shape) do
    size = size * count
  end
  return size
end

--- A Model whose i-th element is `value(i)`.
function model.new(name, shape, value)
  local cells = {}
  for i = 1, model.size(shape) do
    cells[i] = { value = scalar.narrow(value(i), name), place = i }
  end
  return { type = name, shape = shape, cells = cells }
end

--- A view of the given shape, whose element at each index is `source`'s at `locate(index)`.
local function view(source, shape, locate)
  local cells = {}
  for i = 1, model.size(shape) do
    local index, rest = {}, i - 1
    for axis = #shape, 1, -1 do
      index[axis], rest = rest % shape[axis] + 1, math.floor(rest / shape[axis])
    end
    local place = 0
    for axis, at in ipairs(locate(index)) do
      place = place * source.shape[axis] + at - 1
    end
    cells[i] = source.cells[place + 1]
  end
  return { type = source.type, shape = shape, cells = cells }
end

local function from_end(index, count)
  return index < 0 and count + index + 1 or index
end

--- The view `source[key]`. With no axes left, it has one cell.
function model.index(source, key)
  local shape, picks = {}, {}
  for axis, count in ipairs(source.shape) do
    local part = key[axis] or {}
    if type(part) == "number" then
      picks[axis] = { from_end(part, count) }
    else
      local pick = { axis = #shape + 1 }
      local first, last = part[1] or 1, part[2] or part[1] or count
      for at = from_end(first, count), from_end(last, count), part[3] or 1 do
        pick[#pick + 1] = at
      end
      picks[axis], shape[pick.axis] = pick, #pick
    end
  end
  return view(source, shape, function(index)
    local at = {}
    for axis, pick in ipairs(picks) do
      at[axis] = pick[pick.axis and index[pick.axis] or 1]
    end
    return at
  end)
end

function model.transpose(source, axes)
  local shape = {}
  for i, axis in ipairs(axes) do
    shape[i] = source.shape[axis]
  end
  return view(source, shape, function(index)
    local at = {}
    for i, axis in ipairs(axes) do
      at[axis] = index[i]
    end
    return at
  end)
end

function model.astype(source, name)
  return model.new(name, source.shape, function(i)
    return scalar.cast(source.cells[i].value, source.type, name)
  end)
end

function model.reshape(source, shape)
  for i, cell in ipairs(source.cells) do
    if cell.place ~= source.cells[1].place + i - 1 then
      return model.reshape(model.astype(source, source.type), shape)
    end
  end
  return { type = source.type, shape = shape, cells = source.cells }
end

--- The shape that two broadcast to, or nil.
function model.broadcast(a, b)
  local shape, rank = {}, math.max(#a, #b)
  for axis = 1, rank do
    local x, y = a[#a - rank + axis] or 1, b[#b - rank + axis] or 1
    if x ~= y and x ~= 1 and y ~= 1 then
      return nil
    end
    shape[axis] = x == 1 and y or x
  end
  return shape
end

--- A copy of a Model or a Lua value, in the given type and shape.
local function spread(operand, name, shape)
  local source = type(operand) == "table" and model.astype(operand, name)
    or model.new(name, {}, function()
      return operand
    end)
  return view(source, shape, function(index)
    local at = {}
    for axis, count in ipairs(source.shape) do
      at[axis] = count == 1 and 1 or index[#shape - #source.shape + axis]
    end
    return at
  end)
end

function model.assign(target, value)
  for i, cell in ipairs(spread(value, target.type, target.shape).cells) do
    target.cells[i].value = cell.value
  end
end

--- The type and shape in which Models and Lua values meet.
function model.common(operands)
  local name, shape = "bool", {}
  for _, operand in ipairs(operands) do
    if type(operand) == "table" then
      name, shape = scalar.promote(name, operand.type), assert(model.broadcast(shape, operand.shape))
    end
  end
  for _, operand in ipairs(operands) do
    name = type(operand) == "table" and name or scalar.meet(name, operand)
  end
  return name, shape
end

--- Whether an operation is tried on a type.
function model.accepts(operation, name)
  local is_integer = TYPES[name].bits ~= nil
  return ({
    any = true,
    numbers = name ~= "bool",
    integers = is_integer,
    bits = is_integer or name == "bool",
  })[operations[operation].on]
end

local function compute(operation, name, inputs, i)
  local values = {}
  for k, input in ipairs(inputs) do
    values[k] = input.cells[i].value
    if type(values[k]) == "table" then
      return UNKNOWN
    end
  end
  values[#values + 1] = TYPES[name]
  local exact = operation.fn(unpack(values))
  return operation.inexact and exact ~= UNKNOWN and { near = exact } or exact
end

--- The result of `cl[operation_name](...)`.
function model.apply(operation_name, ...)
  local operation, inputs = operations[operation_name], { ... }
  local name, shape = model.common(inputs)
  name = operation.floats and not TYPES[name].digits and "float" or name
  local meet_in = name
  if operation.compares then
    -- A double holds each element here. A Lua number is rounded only beside floats.
    local own = (type(inputs[1]) == "table" and inputs[1] or inputs[2]).type
    meet_in = TYPES[own].digits and type(inputs[1]) ~= type(inputs[2]) and own or "double"
  end
  for k, operand in ipairs(inputs) do
    inputs[k] = spread(operand, meet_in, shape)
  end
  return model.new(operation.test and "bool" or name, shape, function(i)
    return compute(operation, name, inputs, i)
  end)
end

function model.where(condition, x, y)
  local name, shape = model.common { x, y }
  shape = assert(model.broadcast(condition.shape, shape))
  condition, x, y = spread(condition, "bool", shape), spread(x, name, shape), spread(y, name, shape)
  return model.new(name, shape, function(i)
    local holds = condition.cells[i].value
    return holds == UNKNOWN and UNKNOWN or (holds ~= 0 and x or y).cells[i].value
  end)
end

--- Two Models of one type, joined along an axis.
function model.concat(a, b, axis)
  local shape, key = { unpack(a.shape) }, {}
  shape[axis] = a.shape[axis] + b.shape[axis]
  local joined = model.new(a.type, shape, function()
    return UNKNOWN
  end)
  key[axis] = { 1, a.shape[axis] }
  model.assign(model.index(joined, key), a)
  key[axis] = { a.shape[axis] + 1, shape[axis] }
  model.assign(model.index(joined, key), b)
  return joined
end

local function fold(operation, name, cells)
  local values, scale = {}, 0
  for i, cell in ipairs(cells) do
    values[i] = cell.value
    if type(cell.value) == "table" then
      return UNKNOWN
    end
    scale = scale + math.abs(cell.value)
  end
  if operation == "sum" then
    local sum = 0
    for _, value in ipairs(values) do
      sum = sum + value
    end
    -- With large terms, the order of the additions decides what overflows.
    if scale >= (name == "half" and 2 ^ 15 or 2 ^ 53) then
      return UNKNOWN
    end
    return TYPES[name].digits and { near = sum, scale = scale } or sum
  end
  local best = 1
  for i, value in ipairs(values) do
    if values[best] == values[best] and (value ~= value or value > values[best]) then
      best = i
    end
  end
  -- Either zero may be the greatest.
  local greatest = TYPES[name].digits and values[best] == 0 and { near = 0 } or values[best]
  return operation == "argmax" and best or greatest
end

--- `source:sum(axis)`, `max` or `argmax`. With no axis, the result has no axes.
function model.reduce(operation, source, axis)
  local name = source.type
  if operation == "argmax" then
    name = "long"
  elseif operation == "sum" and not TYPES[name].digits then
    name = TYPES[name].low == 0 and "ulong" or "long"
  end
  local shape, order, length = {}, {}, #source.cells
  if axis then
    for other, count in ipairs(source.shape) do
      if other ~= axis then
        shape[#shape + 1], order[#order + 1] = count, other
      end
    end
    shape[1], order[#order + 1], length = shape[1] or 1, axis, source.shape[axis]
    source = model.transpose(source, order)
  end
  return model.new(name, shape, function(i)
    local cells = {}
    for k = 1, length do
      cells[k] = source.cells[(i - 1) * length + k]
    end
    return fold(operation, source.type, cells)
  end)
end

return model
