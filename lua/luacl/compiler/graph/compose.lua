--- Builds the graph's own formulas out of maps, among them the checks that a device makes. Pure.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local primitives = require "luacl.graph.primitives"

local compose = {}

local BOOL, LONG = DType.named.bool, DType.named.long

--- The primitive `name` of views that have one shape, and of Lua numbers.
---@param graph luacl.Graph
---@param name string
---@param ... luacl.Ref|number
---@return luacl.Ref
function compose.apply(graph, name, ...)
  local op, operands, dtype, shape = primitives[name], { ... }, nil, nil
  for i, operand in ipairs(operands) do
    if type(operand) == "table" then
      shape = shape or operand.shape
      dtype = (i > 1 or not op.selects) and operand.dtype or dtype
    end
  end
  for i, operand in ipairs(operands) do
    operands[i] = type(operand) == "table" and operand or { dtype = dtype, value = operand }
  end
  return graph:map(
    op,
    op.gives_bool and BOOL or assert(dtype),
    Shape.unchecked(Shape.copy(assert(shape))),
    operands
  )
end

--- `value`, once the device has checked that `condition` holds. `$1` in the message stands for `detail`.
---@param graph luacl.Graph
---@param message string
---@param condition luacl.Ref
---@param detail luacl.Ref of `long`
---@param value luacl.Ref
---@return luacl.Ref
function compose.checked(graph, message, condition, detail, value)
  local op = { name = "check", arity = 3, site = { where = graph.locate(), message = message } }
  local checked =
    graph:map(op, value.dtype, condition.shape --[[@as luacl.Shape]], { condition, detail, value })
  table.insert(graph.checks, checked.source)
  return checked
end

--- Indices as `long` from 1 to `count`. A negative one counts from the end, and one that is out of range
--- fails a check and becomes 1.
---@param graph luacl.Graph
---@param indices luacl.Ref
---@param shape luacl.Shape theirs
---@param count integer
---@param message string
---@return luacl.Ref
function compose.index(graph, indices, shape, count, message)
  local given, origin = graph:copy(indices, shape, LONG), indices.source
  while origin and origin.kind == "map" and origin.op == graph.COPY and origin.dtype == LONG do
    origin = origin.operands[1].source
  end
  if origin and (origin.greatest_index or math.huge) <= count then
    return given
  end
  local function apply(...)
    return compose.apply(graph, ...)
  end
  local index = indices.dtype.kind == "int"
      and apply("where", apply("lt", given, 0), apply("add", given, count + 1), given)
    or given
  local is_valid = apply("band", apply("ge", index, 1), apply("le", index, count))
  return compose.checked(graph, message, is_valid, given, apply("where", is_valid, index, 1))
end

return compose
