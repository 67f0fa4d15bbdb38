--- The interval of each `long` at one point of a program, and what follows from a condition there. Pure.

local Flow = require "luacl.codegen.ir.flow"
local Tape = require "luacl.codegen.ir.tape"
local interval = require "luacl.codegen.ir.interval"
local ir = require "luacl.codegen.ir"
local primitives = require "luacl.graph.primitives"

local LONG = ir.LONG
local ADD, BAND, BNOT, BOR = primitives.add, primitives.band, primitives.bnot, primitives.bor

--- One claim or both of two, or a single one.
---@alias luacl.ir.Proof luacl.ir.Claim|{ needs_both: boolean, [1]: luacl.ir.Proof, [2]: luacl.ir.Proof }

--- Its flow has the interval of a mutable variable, and that of any other if a condition has narrowed it.
---@class luacl.ir.Bounds
---@field tape luacl.ir.Tape
---@field flow luacl.ir.Flow
---@field definitions table<luacl.ir.Operand, luacl.ir.Statement>
---@field own table<luacl.ir.Operand, luacl.ir.Step> the interval of each where it is defined
---@field varying? table<luacl.ir.Operand, boolean> in a kernel with barriers, what differs within a group
local Bounds = {}
Bounds.__index = Bounds

Bounds.ANY = Tape.fixed(-math.huge, math.huge)

--- How far back the operands of a check are worked out again, and how deeply a condition is taken apart.
local REVISION_DEPTH, CONDITION_DEPTH = 4, 6

--- The comparison that holds where one fails, and the one that holds with the operands swapped.
local OPPOSITE = { lt = "ge", le = "gt", gt = "le", ge = "lt", eq = "ne", ne = "eq" }
local MIRRORED = { lt = "gt", le = "ge", gt = "lt", ge = "le", eq = "eq", ne = "ne" }

---@type table<string, fun(a: luacl.ir.Interval, b: luacl.ir.Interval): boolean>
local ALWAYS = {
  lt = function(a, b)
    return a.high < b.low
  end,
  le = function(a, b)
    return a.high <= b.low
  end,
  ne = function(a, b)
    return a.high < b.low or b.high < a.low
  end,
  eq = function(a, b)
    return a.high <= b.low and b.high <= a.low
  end,
  below = function(a, b)
    return a.low >= 0 and a.high < b.low
  end,
}

---@param varying? table<luacl.ir.Operand, boolean>
---@return luacl.ir.Bounds
function Bounds.new(varying)
  local tape = Tape.new()
  local function join(a, b)
    return a == b and a or tape:derive(interval.join, a, b)
  end
  return setmetatable(
    { tape = tape, flow = Flow.new(join), definitions = {}, own = {}, varying = varying },
    Bounds
  )
end

---@param operand luacl.ir.Operand
---@return luacl.ir.Step
function Bounds:of(operand)
  local step = self.flow.facts[operand] or self.own[operand]
  if not step and operand.value then
    local value = tonumber(operand.value) --[[@as number]]
    step = Tape.fixed(value, value)
    self.own[operand] = step
  end
  return step or Bounds.ANY
end

--- As `of`, but with what has since been learnt of the operand's own operands.
---@param operand luacl.ir.Operand
---@param depth integer
---@return luacl.ir.Step
function Bounds:revised(operand, depth)
  local step, own, definition = self:of(operand), self.own[operand], self.definitions[operand]
  if depth == 0 or not (definition and own and own.rule and own.rule == interval[definition.op.name]) then
    return step
  end
  local first, second = definition.operands[1], definition.operands[2]
  local a, b = self:revised(first, depth - 1), second and self:revised(second, depth - 1)
  if a == own.a and b == own.b then
    return step
  end
  return self.tape:derive(interval.eq, step, self.tape:derive(own.rule, a, b))
end

--- Narrows a variable, and the one that it only adds a constant to.
---@param self luacl.ir.Bounds
---@param variable luacl.ir.Operand
---@param step luacl.ir.Step
local function narrow(self, variable, step)
  self.flow:set(variable, step)
  local definition = self.definitions[variable]
  if
    definition
    and definition.op == ADD
    and definition.operands[2].value
    and not definition.operands[1].value
  then
    local base = definition.operands[1]
    local shifted = self.tape:derive(interval.sub, step, self:of(definition.operands[2]))
    self.flow:set(base, self.tape:derive(interval.eq, self:of(base), shifted))
  end
end

--- The comparison of two `long`s that holds where a definition has this truth.
---@param definition luacl.ir.Statement
---@param truth boolean
---@return string?
local function relation(definition, truth)
  local op = definition.op --[[@as luacl.Primitive]]
  if op == ir.BELOW then
    return truth and "below" or nil
  elseif op == primitives[op.name] and OPPOSITE[op.name] and definition.operands[1].dtype == LONG then
    return truth and op.name or OPPOSITE[op.name]
  end
end

---@param self luacl.ir.Bounds
---@param condition luacl.ir.Operand
---@param truth boolean
---@param only? table<luacl.ir.Operand, boolean> the variables that it may narrow
---@param depth integer
local function assume(self, condition, truth, only, depth)
  local definition = depth > 0 and self.definitions[condition]
  if not definition then
    return
  end
  local op, a, b, name =
    definition.op, definition.operands[1], definition.operands[2], relation(definition, truth)
  if op == BNOT then
    assume(self, a, not truth, only, depth - 1)
  elseif op == (truth and BAND or BOR) then
    assume(self, a, truth, only, depth - 1)
    assume(self, b, truth, only, depth - 1)
  elseif name then
    local left, right = self:of(a), self:of(b)
    if not a.value and (not only or only[a]) then
      narrow(self, a, self.tape:derive(interval[name], left, right))
    end
    if not b.value and (not only or only[b]) and MIRRORED[name] then
      narrow(self, b, self.tape:derive(interval[MIRRORED[name]], right, left))
    end
  end
end

--- Goes on where a condition has this truth. A work-item that has stopped still computes what its whole group
--- does, so a condition of its own says nothing about that.
---@param condition luacl.ir.Operand
---@param truth boolean
function Bounds:assume(condition, truth)
  local varying = self.varying
  assume(self, condition, truth, varying and varying[condition] and varying or nil, CONDITION_DEPTH)
end

---@param self luacl.ir.Bounds
---@param condition luacl.ir.Operand
---@param truth boolean
---@param depth integer
---@return luacl.ir.Proof
local function prove(self, condition, truth, depth)
  local definition = depth > 0 and self.definitions[condition]
  if not definition then
    return false
  end
  local op, a, b, name =
    definition.op, definition.operands[1], definition.operands[2], relation(definition, truth)
  if op == BNOT then
    return prove(self, a, not truth, depth - 1)
  elseif op == BAND or op == BOR then
    local needs_both = op == (truth and BAND or BOR)
    local first, mark = prove(self, a, truth, depth - 1), self.flow.top
    if not needs_both then
      self:assume(a, not truth)
    end
    local second = prove(self, b, truth, depth - 1)
    self.flow:undo(mark)
    return { first, second, needs_both = needs_both }
  elseif not name then
    return false
  elseif not ALWAYS[name] then
    a, b, name = b, a, MIRRORED[name]
  end
  local claim =
    self.tape:claim(ALWAYS[name], self:revised(a, REVISION_DEPTH), self:revised(b, REVISION_DEPTH))
  if type(claim) == "table" then
    claim.is_vital = true
  end
  return claim
end

--- What would show that a condition holds here.
---@param condition luacl.ir.Operand
---@return luacl.ir.Proof
function Bounds:prove(condition)
  return prove(self, condition, true, CONDITION_DEPTH)
end

---@param proof? luacl.ir.Proof
---@param verdict luacl.ir.Verdict
---@return boolean
function Bounds.holds(proof, verdict)
  if type(proof) ~= "table" then
    return proof == true
  elseif proof.number then
    return verdict[proof.number] == true
  elseif proof.needs_both then
    return Bounds.holds(proof[1], verdict) and Bounds.holds(proof[2], verdict)
  end
  return Bounds.holds(proof[1], verdict) or Bounds.holds(proof[2], verdict)
end

return Bounds
