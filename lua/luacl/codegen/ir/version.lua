--- Takes checks out of inner loops. A check of an index that is affine in the counter holds at every turn if
--- it holds at the first and the last. So a copy of the loop without it runs where that is so, and elsewhere
--- the loop runs as it was, and fails at the right turn. It takes the result of `narrow`. Pure.

local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"

local CAST, LONG = ir.CAST, ir.LONG
local apply = ir.apply

--- What must hold before a loop, while it is worked out.
---@class luacl.ir.Entry
---@field loop luacl.ir.Statement
---@field inner table<luacl.ir.Operand, luacl.ir.Statement> what defines or assigns each variable in the loop
---@field block luacl.ir.Block
---@field tests luacl.ir.Operand[]
---@field leaves table<luacl.ir.Operand, luacl.ir.Operand> as `long`s

--- A longer loop gains little, and would take twice as long to build.
local LONGEST = 200

--- The ends are computed in `long`, from operands of 32 bits, in few enough steps that nothing wraps.
local LEAF_BITS, MOST_BITS, DEEPEST = 32, 63, 8

local ORDERS =
  { [primitives.lt] = true, [primitives.le] = true, [primitives.gt] = true, [primitives.ge] = true }
local SUMS = { [primitives.add] = true, [primitives.sub] = true }

local ZERO = ir.constant(LONG, 0)

--- The bits in an operand's magnitude, and its degree in the counter, if that is 0 or 1.
---@param entry luacl.ir.Entry
---@param operand luacl.ir.Operand
---@param depth integer
---@return number? bits
---@return integer? degree
local function measure(entry, operand, depth)
  local definition, dtype = entry.inner[operand], operand.dtype
  if dtype.kind ~= "int" or depth > DEEPEST then
    return nil
  elseif operand.value then
    return math.log(math.abs(tonumber(operand.value) + 0.0) + 1) / math.log(2), 0
  elseif not definition or definition == entry.loop then
    return LEAF_BITS - 1, definition and 1 or 0
  end
  local op, a, b = definition.op, definition.operands[1], definition.operands[2]
  if definition.kind ~= "let" or not (definition.exact or dtype == LONG) then
    return nil
  elseif op == CAST or op == primitives.neg then
    return measure(entry, a, depth + 1)
  elseif SUMS[op] or op == primitives.mul then
    local bits, degree = measure(entry, a, depth + 1)
    local other_bits, other_degree = measure(entry, b, depth + 1)
    if bits and degree and other_bits and other_degree then
      bits = SUMS[op] and math.log(2 ^ bits + 2 ^ other_bits) / math.log(2) or bits + other_bits
      degree = SUMS[op] and math.max(degree, other_degree) or degree + other_degree
      return bits < MOST_BITS - 0.1 and degree <= 1 and bits or nil, degree
    end
  end
end

---@param entry luacl.ir.Entry
---@param name string
---@param a luacl.ir.Operand
---@param b luacl.ir.Operand
local function require_that(entry, name, a, b)
  entry.tests[#entry.tests + 1] = apply(entry.block, name, a, b)
end

--- An operand that `measure` accepts, as it is when the counter is `counter`.
---@param entry luacl.ir.Entry
---@param operand luacl.ir.Operand
---@param counter luacl.ir.Operand
---@return luacl.ir.Operand
local function evaluate(entry, operand, counter)
  operand = operand == entry.loop.variable and counter or operand
  local definition, block = entry.inner[operand], entry.block
  if operand.value then
    return ir.constant(LONG, operand.value)
  elseif not definition and not entry.leaves[operand] then
    entry.leaves[operand] = operand.dtype == LONG and operand or ir.let(block, LONG, CAST, operand)
    if operand.dtype == LONG then
      require_that(entry, "ge", operand, ir.constant(LONG, -2 ^ (LEAF_BITS - 1)))
      require_that(entry, "lt", operand, ir.constant(LONG, 2 ^ (LEAF_BITS - 1)))
    end
  elseif definition then
    local a, b = evaluate(entry, definition.operands[1], counter), definition.operands[2]
    if definition.op == CAST then
      return a
    end
    return ir.let(block, LONG, definition.op, a, b and evaluate(entry, b, counter))
  end
  return entry.leaves[operand]
end

--- The signed value behind an operand of an unsigned comparison.
---@param entry luacl.ir.Entry
---@param operand luacl.ir.Operand
---@return luacl.ir.Operand?
local function signed(entry, operand)
  local definition = entry.inner[operand]
  if operand.value then
    return type(operand.value) == "number" and ir.constant(LONG, operand.value) or nil
  end
  local source = definition and definition.op == CAST and definition.operands[1]
  return source and source.dtype.size == operand.dtype.size and source or nil
end

--- Adds the comparisons that a condition is made of to `list`, as a name and two operands.
---@param entry luacl.ir.Entry
---@param condition luacl.ir.Operand
---@param list any[][]
---@param depth integer
---@return boolean is_affine
local function comparisons(entry, condition, list, depth)
  local definition = entry.inner[condition]
  if not definition or definition.kind ~= "let" or depth > DEEPEST then
    return false
  end
  ---@type luacl.Primitive, any, any
  local op, a, b = definition.op, definition.operands[1], definition.operands[2]
  if op == primitives.band then
    return comparisons(entry, a, list, depth + 1) and comparisons(entry, b, list, depth + 1)
  elseif op == primitives.lt and a.dtype.kind == "uint" then
    a, b = signed(entry, a), signed(entry, b)
    list[#list + 1] = { "ge", a, ZERO }
  end
  list[#list + 1] = { op.name, a, b }
  return ORDERS[op] and a and b and measure(entry, a, 0) and measure(entry, b, 0) and true or false
end

--- A copy of a block with variables and labels of its own, and without the `dropped` statements.
---@param block luacl.ir.Block
---@param dropped table<luacl.ir.Statement, boolean>
---@param renamed table<any, any>
---@return luacl.ir.Block
local function clone(block, dropped, renamed)
  return ir.rewrite(block, function(statement, copy)
    if not dropped[statement] then
      statement = merge({}, statement)
      local operands = {}
      for i, operand in ipairs(statement.operands) do
        operands[i] = renamed[operand] or operand
      end
      statement.operands = operands
      statement.variable = renamed[statement.variable] or statement.variable
      statement.label = renamed[statement.label] or statement.label
      copy[#copy + 1] = statement
    end
  end)
end

--- What defines or assigns each variable of a short inner loop that has checks.
---@param loop luacl.ir.Statement
---@return table<any, luacl.ir.Statement>?
local function survey(loop)
  local inner, size, has_checks = { [loop.variable] = loop }, 0, false
  for _, statement in ipairs(loop.body) do
    has_checks = has_checks or statement.kind == "check"
  end
  ir.walk(has_checks and loop.body or {}, function(statement)
    local kind = statement.kind
    size = size
      + ((kind == "for" or kind == "loop" or kind == "barrier" or kind == "reduce") and LONGEST or 1)
    local subject = statement.variable or kind == "label" and statement.label
    if subject then
      inner[subject] = inner[subject] or statement
    end
  end)
  return has_checks and size < LONGEST and inner or nil
end

---@param loop luacl.ir.Statement
---@param block luacl.ir.Block
---@return luacl.ir.Statement
local function split(loop, block)
  local inner = survey(loop)
  local entry, dropped = { loop = loop, inner = inner, block = block, tests = {}, leaves = {} }, {}
  for _, statement in ipairs(inner and loop.body or {}) do
    local list = {}
    dropped[statement] = statement.kind == "check" and comparisons(entry, statement.operands[1], list, 0)
    for _, test in ipairs(dropped[statement] and list or {}) do
      for side = 1, 2 do
        local counter = loop.operands[side]
        require_that(entry, test[1], evaluate(entry, test[2], counter), evaluate(entry, test[3], counter))
      end
    end
  end
  local condition, renamed = entry.tests[1], {}
  if not condition then
    return loop
  end
  for i = 2, #entry.tests do
    condition = apply(block, "band", condition, entry.tests[i])
  end
  for subject, statement in pairs(entry.inner) do
    renamed[subject] = statement.kind ~= "assign" and merge({}, subject) or nil
  end
  local checked = merge({}, loop)
  checked.unroll = 1
  return {
    kind = "if",
    operands = { condition },
    body = clone({ loop }, dropped, renamed),
    otherwise = { checked },
  }
end

---@param program luacl.ir.Program
---@return luacl.ir.Program
return function(program)
  local body = ir.rewrite(program.body, function(statement, block)
    statement = statement.kind == "for" and not statement.parallel and split(statement, block) or statement
    block[#block + 1] = statement
  end)
  return ir.with_body(program, body)
end
