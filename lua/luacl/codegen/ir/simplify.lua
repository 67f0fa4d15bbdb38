--- Folds constants, propagates copies, reuses values and loads, drops what cannot be reached, and turns small
--- branches into selections. It takes the result of `structure`, and leaves unused values to `sweep`. Pure.
---
--- Afterwards only a copy reads a mutable variable, and an `if` whose body ends in a jump has no other
--- branch.

local Values = require "luacl.codegen.ir.values"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local primitives = require "luacl.graph.primitives"

local BOOL = ir.BOOL

---@class luacl.ir.Simplifier
---@field values luacl.ir.Values
---@field flow luacl.ir.Flow
---@field renamed table<luacl.ir.Operand, luacl.ir.Operand>
---@field regions table<luacl.ir.Memory, luacl.ir.Memory> what a store to each may change
---@field clobber fun(statement: luacl.ir.Statement) forgets the loads that a statement may make stale

local NONE = {}

--- What costs less than a branch, and how much of it the two sides may have.
local CHEAP, MOST_SELECTED = { [ir.CAST] = true, [ir.BELOW] = true }, 8
for name in ("add sub mul neg abs band bor bxor bnot lt le gt ge eq ne where minimum maximum"):gmatch "%S+" do
  CHEAP[primitives[name]] = true
end

---@param self luacl.ir.Simplifier
---@param operand luacl.ir.Operand
---@return luacl.ir.Operand
local function resolve(self, operand)
  if operand.mutable then
    return self.values:read(operand --[[@as luacl.ir.Variable]])
  elseif operand.value then
    return self.values:constant(operand.dtype, operand.value)
  end
  operand = self.renamed[operand] or operand
  return self.flow.facts[operand] or operand
end

--- A copy of a statement, with its operands resolved.
---@param self luacl.ir.Simplifier
---@param statement luacl.ir.Statement
---@return luacl.ir.Statement
local function resolved(self, statement)
  local copy, operands = merge({}, statement), {}
  for i, operand in ipairs(statement.operands) do
    operands[i] = resolve(self, operand)
  end
  copy.operands = operands
  return copy
end

---@param self luacl.ir.Simplifier
---@param statement luacl.ir.Statement
local function emit(self, statement)
  local block = self.values.block
  block[#block + 1] = statement
end

--- Lets `value` stand for a variable, and take its name if it has none.
---@param self luacl.ir.Simplifier
---@param variable luacl.ir.Variable
---@param value luacl.ir.Operand
local function rename(self, variable, value)
  self.renamed[variable] = value
  if variable.name and not value.name and self.values.definitions[value] then
    value.name = variable.name
  end
end

---@param self luacl.ir.Simplifier
---@param condition luacl.ir.Operand
---@param truth integer
local function assume(self, condition, truth)
  if not condition.value then
    self.flow:set(condition, self.values:constant(BOOL, truth))
  end
end

---@type table<string, fun(self: luacl.ir.Simplifier, statement: luacl.ir.Statement)>
local VISIT = {}

--- For whatever has no rule of its own.
---@param self luacl.ir.Simplifier
---@param statement luacl.ir.Statement
local function keep(self, statement)
  local copy = resolved(self, statement)
  self.clobber(statement)
  if statement.variable then
    copy.variable = merge({}, statement.variable)
    self.renamed[statement.variable] = self.values:define(copy)
  else
    emit(self, copy)
  end
end

---@param self luacl.ir.Simplifier
---@param source luacl.ir.Block
local function visit(self, source)
  local flow = self.flow
  local mark = flow.top
  for i = 1, #source do
    local statement = source[i]
    local kind = statement.kind
    if kind == "label" then
      flow:place(statement, source, mark, self.clobber)
      emit(self, statement)
    elseif flow.is_reached then
      (VISIT[kind] or keep)(self, statement)
    end
  end
end

--- The new block for one that is entered from the present point.
---@param self luacl.ir.Simplifier
---@param source luacl.ir.Block
---@return luacl.ir.Block
local function nested(self, source)
  local outer, block = self.values.block, {}
  self.values.block = block
  visit(self, source)
  self.values.block = outer
  return block
end

---@param self luacl.ir.Simplifier
function VISIT.let(self, statement)
  local operands, variable = statement.operands, statement.variable --[[@as luacl.ir.Variable]]
  local a, b, c = operands[1], operands[2], operands[3]
  if not a or operands[4] then
    return keep(self, statement)
  end
  a = resolve(self, a)
  b = b and resolve(self, b)
  c = c and resolve(self, c)
  rename(self, variable, self.values:let(variable.dtype, statement.op, a, b, c, statement.exact))
end

---@param self luacl.ir.Simplifier
function VISIT.load(self, statement)
  local memory, index = assert(statement.memory), resolve(self, statement.operands[1])
  rename(self, statement.variable, self.values:load(memory, self.regions[memory], index))
end

---@param self luacl.ir.Simplifier
---@param kind string
---@param variable luacl.ir.Variable
---@param value luacl.ir.Operand
local function assign(self, kind, variable, value)
  if kind == "declare" or self.flow.facts[variable] ~= value then
    emit(self, { kind = kind, variable = variable, operands = { value } })
    self.flow:set(variable, value)
  end
end

---@param self luacl.ir.Simplifier
function VISIT.assign(self, statement)
  local variable, value = assert(statement.variable), statement.operands[1]
  assign(self, statement.kind, variable, resolve(self, value or ir.constant(variable.dtype, 0)))
end
VISIT.declare = VISIT.assign

---@param self luacl.ir.Simplifier
---@param check luacl.ir.Statement whose operands are resolved
local function emit_check(self, check)
  local condition = check.operands[1]
  if condition.value ~= 1 then
    emit(self, check)
  end
  if condition.value == 0 and not check.continues then
    self.flow:leave()
  elseif not check.continues then
    assume(self, condition, 1)
  end
end

--- A check's label ends the item, so nothing needs to be known there.
---@param self luacl.ir.Simplifier
function VISIT.check(self, statement)
  emit_check(self, resolved(self, statement))
end

VISIT["goto"] = function(self, statement)
  emit(self, statement)
  self.flow:leave(statement.label)
end
VISIT["break"] = VISIT["goto"]
VISIT["return"] = VISIT["goto"]

---@param self luacl.ir.Simplifier
function VISIT.loop(self, statement)
  local flow, loop = self.flow, resolved(self, statement)
  flow:forget(statement.body, self.clobber)
  local mark = flow.top
  loop.body = nested(self, statement.body)
  flow:resume(mark)
  emit(self, loop)
end
VISIT["for"] = VISIT.loop

--- How many operations a branch has, if it only computes cheap values and assigns them.
---@param block luacl.ir.Block
---@return number
local function cost(block)
  local total = 0
  for i = 1, #block do
    local statement = block[i]
    if statement.kind == "let" and CHEAP[statement.op] and not statement.exact then
      total = total + (statement.op == ir.CAST and 0 or 1)
    elseif statement.kind ~= "assign" and statement.kind ~= "declare" then
      return math.huge
    end
  end
  return total
end

--- Computes both branches, and then assigns what the condition selects.
---@param self luacl.ir.Simplifier
---@param condition luacl.ir.Operand
---@param branches luacl.ir.Block[]
local function select_values(self, condition, branches)
  local values, order, choices, is_local = self.values, {}, {}, {}
  for side, block in ipairs(branches) do
    for _, statement in ipairs(block) do
      local variable = statement.variable --[[@as luacl.ir.Variable]]
      if statement.kind == "let" then
        emit(self, statement)
      elseif statement.kind == "declare" then
        is_local[variable] = true
      elseif not is_local[variable] then
        order[#order + 1] = not choices[variable] and variable or nil
        choices[variable] = choices[variable] or {}
        choices[variable][side] = statement.operands[1]
      end
    end
  end
  for _, variable in ipairs(order) do
    local yes = choices[variable][1] or values:read(variable)
    local no = choices[variable][2] or values:read(variable)
    assign(self, "assign", variable, values:let(variable.dtype, primitives.where, condition, yes, no))
  end
end

--- Emits an `if` with a body that never ends, and goes on with the other branch.
---@param self luacl.ir.Simplifier
---@param condition luacl.ir.Operand
---@param body luacl.ir.Block
local function emit_exit(self, condition, body)
  local check = #body == 1 and body[1].kind == "check" and body[1]
  if check then
    check.operands[1] = self.values:let(BOOL, primitives.bnot, condition)
    emit_check(self, check)
  else
    emit(self, { kind = "if", operands = { condition }, body = body })
  end
  assume(self, condition, 0)
end

VISIT["if"] = function(self, statement)
  local flow, condition = self.flow, resolve(self, statement.operands[1])
  local first, second = assert(statement.body), statement.otherwise or NONE
  if condition.value then
    return visit(self, condition.value == 0 and second or first)
  elseif ir.ends_in_jump(second) and not ir.ends_in_jump(first) then
    first, second = second, first
    condition = self.values:let(BOOL, primitives.bnot, condition)
  end
  local mark, goal = flow.top, {}
  assume(self, condition, 1)
  local body = nested(self, first)
  local is_exit = not flow.is_reached
  flow:leave(goal)
  flow:resume(mark)
  if is_exit then
    emit_exit(self, condition, body)
    return visit(self, second)
  end
  assume(self, condition, 0)
  local otherwise = nested(self, second)
  flow:arrive(goal)
  if cost(body) + cost(otherwise) <= MOST_SELECTED then
    flow:undo(mark)
    return select_values(self, condition, { body, otherwise })
  end
  emit(self, { kind = "if", operands = { condition }, body = body, otherwise = otherwise[1] and otherwise })
end

---@param program luacl.ir.Program
---@return luacl.ir.Program
return function(program)
  local values, regions, everywhere = Values.new(), {}, { space = "global" }
  local flow = values.flow
  for _, memory in ipairs(program.memories) do
    regions[memory] = program.aliased and memory.space == "global" and everywhere or memory.base or memory
  end

  local function clobber(statement)
    local kind = statement.kind
    if kind == "store" then
      flow:set(regions[statement.memory], false)
    elseif kind == "atomic" or kind == "barrier" or kind == "reduce" then
      for _, memory in ipairs(program.memories) do
        if
          flow.facts[regions[memory]] and (kind ~= "atomic" or regions[memory] == regions[statement.memory])
        then
          flow:set(regions[memory], false)
        end
      end
    end
  end

  visit({ values = values, flow = flow, renamed = {}, regions = regions, clobber = clobber }, program.body)
  return ir.with_body(program, values.block)
end
