--- A function of elements, such as the one of a `cl.map`, as an operation in expressions. Pure.

local ir = require "luacl.codegen.ir"
local linearize = require "luacl.graph.linearize"
local merge = require "luacl.base.merge"
local vectorize = require "luacl.codegen.ir.vectorize"

local call = {}

--- However large a function is, it leaves half of a kernel to the expression around it.
local MAX_WEIGHT = math.floor(linearize.MAX_NODES / 2)
--- A function without loops is costly from this many operations on.
local COSTLY = 128

--- The statements that only compute, or check.
local PURE = {}
for kind in ("let declare assign if for loop break goto label check"):gmatch "%a+" do
  PURE[kind] = true
end

--- The key under which a program keeps its operation, which so lasts as long as it does.
local OPERATION = {}

---@param program luacl.ir.Program
---@return luacl.Primitive
local function new_operation(program)
  local op = { name = program.name, arity = #program.inputs + #program.parameters, program = program }
  op.impure = program.draws
  op.dtypes = {}
  op.vectorized = {}
  local count, seen = 0, {}
  local function note(operand)
    if operand and not seen[operand.dtype] then
      seen[operand.dtype] = true
      table.insert(op.dtypes, operand.dtype)
    end
  end
  ir.walk(program.body, function(statement)
    local kind = statement.kind
    op.impure = op.impure or not PURE[kind]
    op.checks = op.checks or kind == "check"
    op.costly = op.costly or kind == "for" or kind == "loop" or kind == "goto" and seen[statement.label]
    count = count + (kind == "let" and 1 or 0)
    if kind == "label" then
      seen[statement.label] = true
    end
    note(statement.variable)
  end)
  for _, parameter in ipairs(program.parameters) do
    note(parameter)
  end
  for _, result in ipairs(program.results) do
    note(result)
    op.gives = op.gives and op.gives.size >= result.dtype.size and op.gives or result.dtype
  end
  op.costly = op.costly or count >= COSTLY
  op.weight = math.min(count + 1, MAX_WEIGHT)
  return op
end

--- The operation that calls `program`, which is the same each time.
---@param program luacl.ir.Program
---@return luacl.Primitive
function call.define(program)
  program[OPERATION] = program[OPERATION] or new_operation(program)
  return program[OPERATION]
end

--- Appends a copy of `source` to `block`, with variables and labels of its own.
---@param block luacl.ir.Block
---@param source luacl.ir.Block
---@param rename fun(item: any): any
---@return luacl.ir.Block
local function copy_block(block, source, rename)
  for _, statement in ipairs(source) do
    local copy = merge({}, statement)
    copy.variable = rename(statement.variable)
    copy.label = rename(statement.label)
    copy.operands = {}
    for number, operand in ipairs(statement.operands) do
      copy.operands[number] = rename(operand)
    end
    copy.body = statement.body and copy_block({}, statement.body, rename)
    copy.otherwise = statement.otherwise and copy_block({}, statement.otherwise, rename)
    block[#block + 1] = copy
  end
  return block
end

--- Appends the body of `program` to `block`.
---@param block luacl.ir.Block
---@param program luacl.ir.Program
---@param arguments luacl.ir.Operand[] for its inputs, and then its parameters
---@return luacl.ir.Operand[] results
local function inline(block, program, arguments)
  local renamed, results = {}, {}
  for number, argument in ipairs(arguments) do
    renamed[program.inputs[number] or program.parameters[number - #program.inputs]] = argument
  end
  local function rename(item)
    if item and not renamed[item] then
      renamed[item] = merge({}, item)
    end
    return item and renamed[item]
  end
  copy_block(block, program.body, rename)
  for number, result in ipairs(program.results) do
    results[number] = rename(result)
  end
  return results
end

--- As `inline` for vectors of inputs, with a copy for each lane.
---@param block luacl.ir.Block
---@param program luacl.ir.Program
---@param arguments luacl.ir.Operand[]
---@param lanes integer
---@return luacl.ir.Operand[]
local function inline_lanes(block, program, arguments, lanes)
  local packs, results = {}, {}
  for number, result in ipairs(program.results) do
    results[number] = { dtype = result.dtype, lanes = lanes }
    packs[number] = { kind = "let", op = ir.PACK, operands = {}, variable = results[number] }
  end
  for lane = 1, lanes do
    local scalars = {}
    for number, argument in ipairs(arguments) do
      scalars[number] = argument.lanes
          and ir.let(block, argument.dtype, ir.LANE, argument, ir.constant(ir.LONG, lane - 1))
        or argument
    end
    for number, result in ipairs(inline(block, program, scalars)) do
      packs[number].operands[lane] = result
    end
  end
  for _, pack in ipairs(packs) do
    block[#block + 1] = pack
  end
  return results
end

--- The function of `op` on vectors, if the target gains from that.
---@param op luacl.Primitive
---@param lanes integer
---@param target luacl.Target
---@return luacl.ir.Program?
local function on_vectors(op, lanes, target)
  local key = ("%s %d %d"):format(target.kind, target.register_bytes, lanes)
  if op.vectorized[key] == nil then
    op.vectorized[key] = vectorize.elements(op.program, lanes, target) or false
  end
  return op.vectorized[key] or nil
end

--- Whether a kernel gains from giving `op` so many elements at once. A costly function that takes them lane
--- by lane would only take longer to build.
---@param op luacl.Primitive
---@param lanes integer
---@param target luacl.Target
---@return boolean
function call.takes_vectors(op, lanes, target)
  return not op.checks and (lanes == 1 or not op.costly or on_vectors(op, lanes, target) ~= nil)
end

--- Appends a call of `op` on so many elements to `block`.
---@param block luacl.ir.Block
---@param op luacl.Primitive
---@param arguments luacl.ir.Operand[] its inputs, which have `lanes`, and then its parameters
---@param lanes integer
---@param target luacl.Target
---@return luacl.ir.Operand[] results
function call.lower(block, op, arguments, lanes, target)
  local program = lanes == 1 and op.program or on_vectors(op, lanes, target)
  if program then
    return inline(block, program, arguments)
  end
  return inline_lanes(block, op.program, arguments, lanes)
end

return call
