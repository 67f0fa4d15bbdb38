--- Runs programs of the kernel IR, as they are written or once they are mapped. It needs Lua 5.3's integers.
---
--- It raises an error for whatever a device would not forgive: a variable out of scope, an index out of
--- range, a barrier that a group does not reach together, or a value that an untrue `exact` has spoilt.

local ir = require "luacl.codegen.ir"

local interpreter = {}

local POISON = setmetatable({}, { __name = "poison" })

local OPERATIONS = {}
for name, code in pairs {
  add = "a + b",
  sub = "a - b",
  mul = "a * b",
  neg = "-a",
  idiv = "b == 0 and 0 or a // b",
  mod = "b == 0 and 0 or a % b",
  band = "a & b",
  bor = "a | b",
  bxor = "a ~ b",
  bnot = "~a",
  shl = "a << b",
  shr = "a >> b",
  abs = "math.abs(a)",
  minimum = "math.min(a, b)",
  maximum = "math.max(a, b)",
  lt = "a < b",
  le = "a <= b",
  gt = "a > b",
  ge = "a >= b",
  eq = "a == b",
  ne = "a ~= b",
  astype = "a",
  within = "assert(0 <= a and a < b, 'an id is out of its range') and a",
  below = "0 <= a and a < b",
} do
  OPERATIONS[name] = math.type and load("local a, b = ... return " .. code)
end

local function wrap(dtype, value)
  if dtype.size == 8 then
    return value
  end
  local modulus = math.floor(2 ^ (8 * dtype.size))
  return dtype.kind == "bool" and value % 2 or (value - dtype.least) % modulus + dtype.least
end

local function is_exact(name, dtype, a, b, result)
  if name == "idiv" or name == "mod" then
    assert(b ~= 0, "a division by zero")
    return a >= 0 and b > 0
  elseif name == "shl" or name == "shr" then
    return a >= 0 and b >= 0 and b < 8 * dtype.size and (name == "shr" or a * 2.0 ^ b == wrap(dtype, result))
  end
  local real = OPERATIONS[name](a + 0.0, b and b + 0.0)
  return wrap(dtype, result) == result and math.abs(real - result) < 2 ^ 60
end

local function compute(statement, a, b, c)
  local name, dtype, operands = statement.op.name, statement.variable.dtype, statement.operands
  assert(name == "astype" or operands[#operands].dtype == (operands[name == "where" and 2 or 1]).dtype, name)
  assert(
    name == "astype" or dtype == (statement.op.gives_bool and ir.BOOL or operands[#operands].dtype),
    name
  )
  if name == "where" and a ~= POISON then
    return a ~= 0 and b or c
  elseif a == POISON or b == POISON then
    return POISON
  elseif operands[1].dtype.name == "ulong" and name == "lt" then
    return math.ult(a, b) and 1 or 0
  end
  local result = OPERATIONS[name](a, b)
  if type(result) == "boolean" then
    return result and 1 or 0
  end
  return statement.exact and not is_exact(name, dtype, a, b, result) and POISON or wrap(dtype, result)
end

local function sound(value)
  assert(value ~= POISON, "an operation was not exact")
  return value
end

local function value_of(item, operand)
  return operand.value and math.tointeger(tonumber(operand.value))
    or item.values[operand]
    or error("a variable is out of scope: " .. tostring(operand.name))
end

local function element(item, statement, index)
  local memory = statement.memory
  local owner = memory.space == "global" and item.arguments or memory.space == "local" and item.shared or item
  local key = memory.key or memory
  if not owner[key] then
    owner[key] = {}
    for i = 1, memory.length do
      owner[key][i] = memory.space == "local" and item.is_mapped and POISON or 0
    end
  end
  assert(owner[key][sound(index) + 1], "an index is out of range")
  return owner[key], index + 1
end

local run_block

local function run_for(item, statement, first, last, step)
  local dtype = statement.variable.dtype
  assert(not statement.rises or step > 0, "a step is not positive")
  for counter = sound(first), sound(last), sound(step) do
    item.values[statement.variable] = counter
    local jump = run_block(item, statement.body)
    if jump then
      return jump ~= "break" and jump or nil
    end
    assert(not statement.exact or is_exact("add", dtype, counter, step, counter + step), "a counter wraps")
  end
end

--- Gives "break", "return" or a label if the statement jumps.
local function run(item, statement)
  local kind, variable, operands, values = statement.kind, statement.variable, {}, item.values
  for i, operand in ipairs(statement.operands) do
    operands[i] = value_of(item, operand)
  end
  local a, b, c = operands[1], operands[2], operands[3]
  item.launch.steps = item.launch.steps + 1
  assert(item.launch.steps < 1e6, "it does not end")
  if kind == "let" then
    values[variable] = compute(statement, a, b, c)
  elseif kind == "declare" or kind == "assign" then
    assert(kind == "declare" or values[variable], "an assignment is out of scope")
    assert(not a or statement.operands[1].dtype == variable.dtype, "an assignment changes the type")
    values[variable] = a or 0
  elseif statement.memory then
    local list, index = element(item, statement, a)
    values[variable or item] = list[index]
    list[index] = kind == "load" and list[index] or kind == "store" and sound(b) or list[index] + sound(b)
  elseif kind == "id" then
    values[variable] = item.ids[statement.action][statement.axis or statement.dimension + 1] or 0
  elseif kind == "barrier" or kind == "reduce" then
    values[variable or item] = coroutine.yield(statement, a)
  elseif kind == "check" and sound(a) == 0 then
    local number, failures = sound(operands[4] or item.number), item.launch.failures
    failures[number] = failures[number] or { statement.site.where, sound(b or 0), sound(c or 0) }
    return not statement.continues and (statement.label or "return") or nil
  elseif kind == "if" then
    return run_block(item, sound(a) ~= 0 and statement.body or statement.otherwise or {})
  elseif kind == "for" then
    return run_for(item, statement, a, b, c)
  elseif kind == "loop" then
    local jump
    repeat
      item.launch.steps = item.launch.steps + 1
      jump = run_block(item, statement.body)
    until jump
    return jump ~= "break" and jump or nil
  elseif ir.JUMPS[kind] then
    return statement.label or kind
  end
end

function run_block(item, block)
  local i, jump = 1, nil
  while block[i] and not jump do
    jump = run(item, block[i])
    for j = 1, jump and #block or 0 do
      if block[j].kind == "label" and block[j].label == jump then
        i, jump = j, nil
        break
      end
    end
    i = i + 1
  end
  for _, statement in ipairs(block) do
    item.values[statement.kind ~= "assign" and statement.variable or item] = nil
  end
  return jump
end

--- Runs the items of a group from barrier to barrier. Before they are mapped, those that end simply drop out.
local function run_group(items, body)
  local total
  repeat
    local waiting, reached, given = {}, nil, total
    total = nil
    for _, item in ipairs(items) do
      item.resume = item.resume or coroutine.wrap(function()
        run_block(item, body)
      end)
      local statement, value = item.resume(given)
      if statement then
        assert(statement == (reached or statement), "the work-items are at different barriers")
        reached = statement
        waiting[#waiting + 1] = item
        total = value and total and OPERATIONS[statement.op.name](total, value) or value
      end
    end
    assert(not items[1].is_mapped or #waiting == 0 or #waiting == #items, "some work-items missed a barrier")
    items = waiting
  until #items == 0
end

local function each_position(extents, visit, prefix)
  prefix = prefix or {}
  if #prefix == #extents then
    return visit(prefix)
  end
  for position = 0, extents[#prefix + 1] - 1 do
    local longer = { table.unpack(prefix) }
    longer[#longer + 1] = position
    each_position(extents, visit, longer)
  end
end

--- Gives each failed item's site and details, by its number. Memories are lists in `arguments`.
local function launch(program, arguments, counts, shape)
  local state, tiles = { failures = {}, steps = 0 }, {}
  for axis, count in ipairs(counts) do
    tiles[axis] = math.ceil(count / shape[axis])
  end
  each_position(tiles, function(group_id)
    local items, shared = {}, {}
    each_position(shape, function(local_id)
      local ids = { group_id = group_id, local_id = local_id, group_size = shape, global_id = {} }
      local item =
        { launch = state, arguments = arguments, shared = shared, ids = ids, values = {}, number = 0 }
      item.is_mapped = not program.axes
      for _, parameter in ipairs(program.parameters) do
        item.values[parameter] = math.tointeger(arguments[parameter.key])
        assert(wrap(parameter.dtype, item.values[parameter]) == item.values[parameter], "a parameter is cut")
      end
      for number, count in ipairs(counts) do
        local position, axis =
          group_id[number] * shape[number] + local_id[number], (program.axes or {})[number]
        ids.global_id[number] = position
        item.number = item.number * count + position
        if axis then
          item.values[axis.index] = position + 1 + (axis.origin and arguments[axis.origin.key] or 0)
        end
      end
      items[#items + 1] = item
    end)
    run_group(items, program.body)
  end)
  return state.failures
end

--- Runs a program with axes, in groups of this shape or of one item.
function interpreter.run(program, arguments, shape)
  local counts, ones = {}, {}
  for number, axis in ipairs(program.axes) do
    counts[number] = arguments[axis.count.key]
    ones[number] = 1
  end
  return launch(program, arguments, counts, shape or ones)
end

--- Runs a mapped program over what `range` gives.
function interpreter.run_mapped(program, arguments, range)
  local x, y, z, group_x, group_y, group_z = range(arguments)
  return launch(program, arguments, { x, y, z }, { group_x, y and group_y, z and group_z })
end

return interpreter
