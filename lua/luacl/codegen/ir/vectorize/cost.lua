--- Estimates the time of scalar and vector code, in simple instructions. Pure.

local ir = require "luacl.codegen.ir"
local primitives = require "luacl.graph.primitives"

local cost = {}

--- How often a loop is taken to turn, if its bounds do not tell.
local TURNS = 16
--- Lanes that leave a loop at different times all wait for the last.
local DIVERGENCE = 1.5
--- How often a branch is taken by one work-item, and by any of a gang.
local SCALAR_ODDS, GANG_ODDS = 0.5, 0.8
--- A test of a mask is often mispredicted, so it must save at least this much.
local LEAST_SKIPPED = 24

local BRANCH, CALL, ATOMIC = 2, 25, 20
--- For each lane of a load or a store that is not consecutive.
local STRIDED, GATHERED = 1, 2

local WEIGHTS = { div = 5, sqrt = 6, rsqrt = 8, idiv = 8, mod = 8, floor = 4, ceil = 4 }
for name in ("fabs fmin fmax fma mix step copysign abs isnan isinf isfinite signbit"):gmatch "%S+" do
  WEIGHTS[name] = 1
end

---@param statement luacl.ir.Statement a `let`
---@return number
local function weight(statement)
  local op, dtype = assert(statement.op), statement.variable.dtype
  if op == primitives.mod and dtype.kind == "float" then
    return CALL
  end
  return WEIGHTS[op.name] or (op.floats or op.render) and CALL or 1
end

---@param statement luacl.ir.Statement
---@return boolean
local function divides_integers(statement)
  local op = statement.op
  return (op == primitives.idiv or op == primitives.mod) and statement.variable.dtype.kind ~= "float"
end

--- What a statement takes when no lane runs it: an endless time if it could do harm.
---@param statement luacl.ir.Statement
---@param facts luacl.ir.Uniformity
---@return number
local function waste(statement, facts)
  local kind = statement.kind
  if kind == "let" then
    return divides_integers(statement) and not statement.operands[2].value and math.huge or weight(statement)
  end
  local is_harmless = kind == "declare" or kind == "assign" or kind == "if" or kind == "label"
  return (is_harmless or facts.parks[statement]) and 1 or math.huge
end

--- Whether some statements of a block should be skipped when no lane runs them.
---@param block luacl.ir.Block
---@param first integer
---@param last integer
---@param facts luacl.ir.Uniformity
---@return boolean
function cost.is_worth_skipping(block, first, last, facts)
  local total = 0
  local function exceeds(statements, from, to)
    for i = from, to do
      local statement = statements[i]
      local body, otherwise = statement.body, statement.otherwise
      total = total + waste(statement, facts)
      if
        total >= LEAST_SKIPPED or body and (exceeds(body, 1, #body) or exceeds(otherwise, 1, #otherwise))
      then
        return true
      end
    end
    return false
  end
  return exceeds(block, first, last)
end

---@param statement luacl.ir.Statement
---@return number
local function turns(statement)
  local operands = statement.operands
  local first, last =
    operands[1] and tonumber(operands[1].value or ""), operands[2] and tonumber(operands[2].value or "")
  local step = first and last and tonumber(operands[3].value or "")
  local count = step and math.max(0, math.min(TURNS, (last + 0.0 - first) / step + 1)) or TURNS
  return statement.diverges and count * DIVERGENCE or count
end

--- The time of a statement without a body.
---@param statement luacl.ir.Statement
---@param register_bytes integer
---@return number
local function simple(statement, register_bytes)
  local kind, subject = statement.kind, statement.variable or statement.memory
  local lanes, size = statement.lanes or subject and subject.lanes or 1, subject and subject.dtype.size
  if kind == "atomic" then
    return ATOMIC
  elseif kind ~= "let" and kind ~= "load" and kind ~= "store" then
    return kind == "check" and 1 or 0
  elseif statement.access == "strided" then
    return lanes * STRIDED
  elseif kind ~= "let" and statement.operands[1].lanes then
    return lanes * GATHERED
  elseif divides_integers(statement) and size == 8 then
    return lanes * weight(statement)
  end
  return math.ceil(lanes * size / register_bytes) * (kind == "let" and weight(statement) or 1)
end

--- The time of a block.
---@param block luacl.ir.Block
---@param target luacl.Target
---@return number
function cost.estimate(block, target)
  local total, tests = 0, {}
  for _, statement in ipairs(block) do
    local body = statement.body
    if body and statement.kind == "if" then
      local odds = statement.is_rare and 0 or tests[statement.operands[1]] and GANG_ODDS or SCALAR_ODDS
      total = total
        + BRANCH
        + odds * (cost.estimate(body, target) + cost.estimate(statement.otherwise or {}, target))
    elseif body then
      total = total + turns(statement) * (BRANCH + cost.estimate(body, target))
    else
      total = total + simple(statement, target.register_bytes)
      tests[statement.variable or tests] = statement.op == ir.ANY
    end
  end
  return total
end

return cost
