--- How work-items work together: work-groups, their local memory, and atomic operations.

local Array = require "luacl.frontend.container.array"
local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Value = require "luacl.frontend.value"
local argument = require "luacl.frontend.library.argument"
local index = require "luacl.frontend.index"
local ir = require "luacl.codegen.ir"
local levels = require "luacl.frontend.container.levels"
local number = require "luacl.frontend.number"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"
local union = require "luacl.frontend.value.union"

local LONG = ir.LONG

---@type table<string, luacl.Builtin>
local groups = {}

--- More elements than any device's local memory has.
local MAX_LOCAL = 2 ^ 24

---@param compiler luacl.Compiler
local function require_groups(compiler)
  if compiler.options.rank == 0 then
    compiler:refuse(
      "a function of elements has no work-groups, so it cannot call %s; use cl.kernel",
      compiler.builtin
    )
  end
end

---@param compiler luacl.Compiler
---@param axis? luacl.Value
---@return integer
local function read_axis(compiler, axis)
  require_groups(compiler)
  local chosen, rank =
    argument.is_given(axis) and argument.constant(compiler, axis, 1) or 1, compiler.options.rank
  if chosen < 1 or chosen > rank then
    compiler:fail(argument.message(compiler, 1, ("the range has no axis %d"):format(chosen)))
  end
  return chosen
end

for _, action in ipairs { "local_id", "group_id" } do
  groups["cl." .. action] = function(compiler, axis)
    local id = {
      kind = "id",
      action = action,
      axis = read_axis(compiler, axis),
      variable = { dtype = LONG },
      operands = {},
    }
    local from_zero = compiler:emit(id) --[[@as luacl.ir.Operand]]
    if action == "group_id" and compiler.options.has_origins then
      local origin, size = compiler.program.axes[id.axis].origin, compiler:group_size(id.axis)
      from_zero =
        compiler:apply("add", from_zero, compiler:apply("idiv", origin --[[@as luacl.ir.Variable]], size))
    end
    return Value.scalar(compiler:apply("add", from_zero, Value.long(1)))
  end
end

groups["cl.group_size"] = function(compiler, axis)
  return Value.scalar(compiler:group_size(read_axis(compiler, axis)))
end

groups["cl.barrier"] = function(compiler)
  require_groups(compiler)
  compiler.stale, compiler.heap.has_barriers = compiler.stale or not compiler.heap.has_barriers, true
  compiler:emit { kind = "barrier", operands = {}, site = compiler:site "" }
end

for name, op in pairs { sum = primitives.add, min = primitives.minimum, max = primitives.maximum } do
  groups["cl.group_" .. name] = function(compiler, x)
    require_groups(compiler)
    x = argument.number(compiler, x, 1)
    local operand = (x.kind == "float" and number.real or number.long)(compiler, x)
    local variable = { dtype = operand.dtype }
    return Value.scalar(compiler:emit {
      kind = "reduce",
      op = op,
      variable = variable,
      operands = { operand },
      site = compiler:site "",
    })
  end
end

---@param compiler luacl.Compiler
---@param shape luacl.Value
---@return luacl.Shape
local function read_shape(compiler, shape)
  local is_list = shape.kind ~= "union" and Value.lua_type(shape) == "table"
  local lengths, size = {}, 1.0
  for axis = 1, is_list and argument.constant(compiler, index.length(compiler, shape), 1) or 1 do
    lengths[axis] =
      argument.constant(compiler, is_list and index.get(compiler, shape, Value.integer(axis)) or shape, 1)
    size = size * math.max(lengths[axis], 0)
  end
  if #lengths == 0 or #lengths > Shape.MAX_AXES or size < 1 or size > MAX_LOCAL then
    compiler:refuse(
      "a local array cannot have the shape %s; it needs at least one element, and must fit local memory",
      Shape.show(lengths)
    )
  end
  return Shape.unchecked(lengths)
end

groups["cl.local_array"] = function(compiler, shape, type)
  require_groups(compiler)
  if compiler.region.loops > 0 then
    compiler:refuse "a kernel cannot make a local array in a loop; make it before the loop"
  end
  local state, lengths = compiler:state(compiler.node), read_shape(compiler, shape or Value.NIL)
  local dtype = not argument.is_given(type) and compiler.real or DType.named[Value.constant(type)]
  if not dtype then
    compiler:refuse 'the type of a local array must be the name of a scalar type, such as "int"'
  end
  if not state.level then
    local memory = { dtype = dtype, name = "shared", space = "local", length = lengths.size }
    local array = { dtype = dtype, memory = memory, lengths = {}, strides = {}, offset = Value.long(0) }
    for axis, length in ipairs(lengths) do
      array.lengths[axis], array.strides[axis] = Value.long(length), Value.long(lengths.strides[axis])
    end
    state.level = levels.axis(compiler.heap, array, 1)
  end
  return Value.of(state.level, Value.long(0))
end

---@param compiler luacl.Compiler
---@param action string
---@param object luacl.Value
---@param key luacl.Value
---@param values luacl.Value[]
---@return luacl.Value
local function atomic(compiler, action, object, key, values)
  local address = index.container(compiler, object).address
  if not address then
    compiler:refuse(
      "a table that a kernel makes is its work-item's own, and needs no atomic operation; " .. "assign to it"
    )
  end
  local memory, place = address(compiler, object, key, values[#values])
  if not memory or memory.dtype.size < 4 then
    compiler:refuse(
      "%s needs an element that is an int, a uint, a long, a ulong, a float or a double",
      compiler.builtin
    )
  end
  local operands = { place }
  for position, value in ipairs(values) do
    operands[position + 1] = Array.operand(compiler, value, memory.dtype)
  end
  return Array.element(compiler, memory.dtype, compiler:atomic(action, memory, operands))
end

for action, count in pairs { add = 1, min = 1, max = 1, exchange = 1, compare_exchange = 2 } do
  groups["cl.atomic_" .. action] = function(compiler, object, key, ...)
    local values = {}
    for position = 1, count do
      values[position] = argument.number(compiler, (select(position, ...)), position + 2)
    end
    if select("#", ...) > count then
      compiler:refuse("%s takes one index; give several as a list, as in {i, j}", compiler.builtin)
    end
    if key.kind == "table" then
      local rank = argument.constant(compiler, index.length(compiler, key), 2)
      for axis = 1, rank - 1 do
        object = index.get(compiler, object, index.get(compiler, key, Value.integer(axis)))
      end
      key = index.get(compiler, key, Value.integer(rank))
    end
    return union.apply(compiler, function(_, variant, each)
      return atomic(compiler, action, variant, each, values)
    end, object, key)
  end
end

return groups
