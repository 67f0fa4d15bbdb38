--- Writes what the work-items of a group do together: clearing local memory, and reductions. Pure.

local DType = require "luacl.graph.dtype"
local ir = require "luacl.codegen.ir"
local layout = require "luacl.codegen.ir.layout"
local merge = require "luacl.base.merge"

local INT = DType.named.int
local append, apply = ir.append, ir.apply

---@class luacl.ir.Group
---@field size integer
---@field member luacl.ir.Variable the work-item's number in it, from 0
---@field is_serial boolean whether its work-items take turns, so that each barrier costs a loop over them

---@param value integer
---@return luacl.ir.Constant
local function int(value)
  return ir.constant(INT, value)
end

---@param block luacl.ir.Block
---@param name string
---@param a luacl.ir.Operand
---@param b luacl.ir.Operand
---@return luacl.ir.Variable
local function exactly(block, name, a, b)
  local result = apply(block, name, a, b)
  block[#block].exact = true
  return result
end

---@param block luacl.ir.Block
---@param shape integer[] in OpenCL's order
---@return luacl.ir.Variable
local function find_member(block, shape)
  local member
  for dimension = #shape - 1, 0, -1 do
    local id =
      append(block, "id", { variable = { dtype = INT }, action = "local_id", dimension = dimension }).variable
    member = member and exactly(block, "add", exactly(block, "mul", member, int(shape[dimension + 1])), id)
      or id
  end
  member.name = "member"
  return member
end

--- Appends an `if` that the first `count` work-items enter, and gives its body.
---@param block luacl.ir.Block
---@param group luacl.ir.Group
---@param count integer
---@return luacl.ir.Block
local function first_members(block, group, count)
  if count >= group.size then
    return block
  end
  return append(block, "if", { operands = { apply(block, "lt", group.member, int(count)) }, body = {} }).body
end

---@param block luacl.ir.Block
---@param memory luacl.ir.Memory
---@param group luacl.ir.Group
local function clear(block, memory, group)
  local index = group.member
  if memory.length > group.size then
    local operands = { index, int(memory.length - 1), int(group.size) }
    index = { dtype = INT, name = "k" }
    block = append(block, "for", { variable = index, operands = operands, body = {}, exact = true }).body
  else
    block = first_members(block, group, memory.length)
  end
  append(block, "store", { memory = memory, operands = { index, ir.constant(memory.dtype, 0) } })
end

---@param block luacl.ir.Block
---@param memory luacl.ir.Memory
---@param index luacl.ir.Operand
---@return luacl.ir.Variable
local function load(block, memory, index)
  local variable = { dtype = memory.dtype }
  append(block, "load", { variable = variable, memory = memory, operands = { index } })
  return variable
end

--- Folds the upper half of the values onto the lower until one is left, in the same order on every device.
---@param block luacl.ir.Block
---@param statement luacl.ir.Statement
---@param scratch luacl.ir.Memory
---@param group luacl.ir.Group
local function reduce(block, statement, scratch, group)
  append(block, "store", { memory = scratch, operands = { group.member, statement.operands[1] } })
  append(block, "barrier", {})
  local count, leader = group.size, group.is_serial and first_members(block, group, 1)
  while count > 1 do
    local half, index = math.ceil(count / 2), group.member
    local body
    if leader then
      index = { dtype = INT, name = "k" }
      local operands = { int(0), int(count - half - 1), int(1) }
      body = append(leader, "for", { variable = index, operands = operands, body = {} }).body
    else
      body = first_members(block, group, count - half)
      append(block, "barrier", {})
    end
    local own, other = load(body, scratch, index), load(body, scratch, exactly(body, "add", index, int(half)))
    append(
      body,
      "store",
      { memory = scratch, operands = { index, ir.let(body, scratch.dtype, statement.op, own, other) } }
    )
    count = half
  end
  if leader then
    append(block, "barrier", {})
  end
  append(block, "load", { variable = statement.variable, memory = scratch, operands = { int(0) } })
  append(block, "barrier", {})
end

---@param program luacl.ir.Program
---@param shape integer[] that of a group, in OpenCL's order
---@param target luacl.Target
---@return luacl.ir.Program
return function(program, shape, target)
  local result, body, scratches = ir.with_body(program, {}), {}, {}
  local group =
    { size = layout.size(shape), member = find_member(body, shape), is_serial = target.kind == "cpu" }
  local start, memories = #body, merge({}, program.memories)
  for _, memory in ipairs(program.memories) do
    if memory.space == "local" and not memory.base then
      clear(body, memory, group)
    end
  end
  if #body > start then
    append(body, "barrier", {})
  end
  result.memories = memories
  result.body = ir.rewrite(program.body, function(statement, block)
    if statement.kind ~= "reduce" then
      block[#block + 1] = statement
      return
    end
    local dtype = statement.variable.dtype
    if not scratches[dtype] then
      scratches[dtype] = { dtype = dtype, name = "partial", space = "local", length = group.size }
      memories[#memories + 1] = scratches[dtype]
    end
    reduce(block, statement, scratches[dtype], group)
  end, body)
  return result
end
