-- Models behind the operators and methods of Arrays, so that one program's text runs on both.
local helpers = require "spec.support.helpers"
local model = require "spec.support.array_model"

local plain, methods, metatable = {}, {}, {}

local function wrap(expected)
  return setmetatable({ model = expected }, metatable)
end

local function unwrap(value)
  return type(value) == "table" and value.model or value
end

--- Sums of small whole numbers are exact.
local function exact(expected)
  for _, cell in ipairs(expected.cells) do
    cell.value = type(cell.value) == "table" and cell.value.near or cell.value
  end
  return expected
end

local function operation(name)
  return function(a, b)
    return wrap(model.apply(name, unwrap(a), unwrap(b)))
  end
end

for _, name in ipairs { "add", "sub", "mul", "mod" } do
  metatable["__" .. name] = operation(name)
end
methods.gt = operation "gt"

--- Either zero will do here.
function methods:maximum(other)
  return plain.where(self:gt(other), self, other)
end

for _, name in ipairs { "sum", "max", "argmax" } do
  methods[name] = function(self, axis, options)
    local result, shape = exact(model.reduce(name, self.model, axis)), { helpers.unpack(self.model.shape) }
    if not axis then
      return result.cells[1].value
    end
    shape[axis] = 1
    return wrap(options and model.reshape(result, shape) or result)
  end
end

for _, name in ipairs { "transpose", "reshape", "astype" } do
  methods[name] = function(self, argument)
    return wrap(model[name](self.model, argument))
  end
end

function methods:copy()
  return self:astype(self.model.type)
end

function methods:matmul(other)
  local rows, depth, columns = self.model.shape[1], self.model.shape[2], other.model.shape[2]
  local terms = self:copy():reshape { rows, depth, 1 } * other:copy():reshape { 1, depth, columns }
  return terms:sum(2):astype(self.model.type)
end

function methods:cumsum(axis)
  local result, key = self:copy(), {}
  for i = 2, self.model.shape[axis] do
    key[axis] = { i - 1, i - 1 }
    local earlier = result[key]
    key[axis] = { i, i }
    result[key] = result[key] + earlier
  end
  return result
end

function metatable:__index(key)
  if type(key) == "string" then
    return methods[key]
  elseif getmetatable(key) ~= metatable then
    return wrap(model.index(self.model, key))
  end
  local shape, rows = { helpers.unpack(self.model.shape) }, key.model.cells
  shape[1] = #rows
  local result = model.new(self.model.type, shape, tonumber)
  for i, row in ipairs(rows) do
    model.assign(model.index(result, { i }), model.index(self.model, { row.value }))
  end
  return wrap(result)
end

function metatable:__newindex(key, value)
  model.assign(model.index(self.model, key), unwrap(value))
end

plain.wrap = wrap

function plain.where(condition, x, y)
  return wrap(model.where(unwrap(condition), unwrap(x), unwrap(y)))
end

function plain.concat(list, axis)
  local joined = list[1].model
  for i = 2, #list do
    joined = model.concat(joined, list[i].model, axis)
  end
  return wrap(joined)
end

return plain
