--- Interval analysis of a simplified program. It states what would make each statement cheaper, as claims
--- that a tape judges for each launch. Pure.

local Bounds = require "luacl.codegen.ir.bounds"
local Tape = require "luacl.codegen.ir.tape"
local interval = require "luacl.codegen.ir.interval"
local ir = require "luacl.codegen.ir"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"

local ANY, CAST, LONG = Bounds.ANY, ir.CAST, ir.LONG

--- Each table but the last has statements as keys.
---@class luacl.ir.Ranges
---@field tape luacl.ir.Tape
---@field proved table<any, luacl.ir.Proof> a check holds, or a comparison's limit is not negative
---@field exact table<any, luacl.ir.Claim> C's operator is right, or a counter can go a step past its end
---@field near table<any, luacl.ir.Claim> a `mod` is at most one divisor off, or a step is positive
---@field fits table<any, luacl.ir.Claim> all its `long`s fit an `int`; also for variables and parameters

---@class luacl.ir.RangeWalk: luacl.ir.Ranges
---@field bounds luacl.ir.Bounds
---@field assigned table<luacl.ir.Variable, luacl.ir.Step> all the values of each mutable variable so far

local NONE = {}

local INT_MIN, INT_MAX = -2 ^ 31, 2 ^ 31 - 1

local function fit(a, b, c)
  return a.low >= INT_MIN
    and a.high <= INT_MAX
    and (not b or b.low >= INT_MIN and b.high <= INT_MAX)
    and (not c or c.low >= INT_MIN and c.high <= INT_MAX)
end

local function never_wraps(result)
  return result.low > -math.huge or result.high < math.huge
end

local function is_natural(a)
  return a.low >= 0
end

local function is_positive(a)
  return a.low >= 1
end

local function divides_plainly(_, a, b)
  return a.low >= 0 and b.low >= 1
end

local function shifts_plainly(result, a, b)
  return a.low >= 0 and b.low >= 0 and b.high < 64 and result.low >= 0
end

local function shifts_in_int(result, a, b)
  return shifts_plainly(result, a, b) and b.high < 32 and fit(result, a)
end

local function is_near(a, b)
  return b.low >= 1 and a.low >= -b.low and a.high < 2 * b.low
end

--- For each operation: when C's own operator is right, and when it may be done in `int`.
local CLAIMS = {}
for names, claims in pairs {
  ["add sub mul neg"] = { never_wraps, fit },
  ["idiv mod"] = { divides_plainly, fit },
  ["shl shr"] = { shifts_plainly, shifts_in_int },
  ["abs minimum maximum band bor bxor bnot"] = { false, fit },
  ["popcount clz"] = {},
} do
  for name in names:gmatch "%S+" do
    CLAIMS[primitives[name]] = claims
  end
end

---@param self luacl.ir.RangeWalk
---@param statement luacl.ir.Statement
---@return luacl.ir.Step?
local function select_interval(self, statement)
  local bounds, operands, sides = self.bounds, statement.operands, {}
  local mark = bounds.flow.top
  for side = 1, 2 do
    bounds:assume(operands[1], side == 1)
    sides[side] = bounds:revised(operands[side + 1], 2)
    bounds.flow:undo(mark)
  end
  return self.tape:derive(interval.join, sides[1], sides[2])
end

--- The interval of a `let` that gives a `long`.
---@param self luacl.ir.RangeWalk
---@param statement luacl.ir.Statement
---@return luacl.ir.Step?
local function result_of(self, statement)
  local bounds, tape, op = self.bounds, self.tape, statement.op --[[@as luacl.Primitive]]
  local first, second, claims, result = statement.operands[1], statement.operands[2], CLAIMS[op], nil
  if claims then
    local a, b = bounds:of(first), second and bounds:of(second)
    result = tape:derive(interval[op.name], a, b)
    self.exact[statement] = claims[1] and tape:claim(claims[1], result, a, b)
    self.fits[statement] = claims[2] and tape:claim(claims[2], result, a, b)
    self.near[statement] = op == primitives.mod and tape:claim(is_near, a, b) or nil
    return result
  elseif op == ir.WITHIN then
    result = tape:derive(interval.below, bounds:of(first), bounds:of(second))
  elseif op == primitives.where then
    result = select_interval(self, statement)
  elseif op == CAST and first.dtype == LONG then
    return bounds:of(first)
  elseif op == CAST and first.dtype.kind ~= "float" and first.dtype.size < 8 then
    result = Tape.fixed(first.dtype.safe_least, first.dtype.safe_greatest)
  end
  self.fits[statement] = result and tape:claim(fit, result)
  return result
end

---@type table<string, fun(self: luacl.ir.RangeWalk, statement: luacl.ir.Statement)>
local VISIT = {}

---@param self luacl.ir.RangeWalk
---@param block luacl.ir.Block
local function visit(self, block)
  local flow = self.bounds.flow
  local mark = flow.top
  for i = 1, #block do
    local statement = block[i]
    local rule = VISIT[statement.kind]
    if rule then
      rule(self, statement)
    elseif statement.kind == "label" then
      flow:place(statement, block, mark)
    elseif ir.JUMPS[statement.kind] then
      flow:leave(statement.label)
    end
  end
end

---@param self luacl.ir.RangeWalk
function VISIT.let(self, statement)
  local bounds, variable, a = self.bounds, statement.variable, statement.operands[1]
  ---@cast variable luacl.ir.Variable
  if variable.dtype == LONG then
    bounds.own[variable] = result_of(self, statement)
    bounds.definitions[variable] = statement
    return
  elseif variable.dtype == ir.BOOL then
    bounds.definitions[variable] = statement
  end
  if a and a.dtype == LONG and (statement.op == CAST or statement.op.gives_bool) then
    local b = statement.operands[2] and bounds:of(statement.operands[2])
    self.fits[statement] = self.tape:claim(fit, bounds:of(a), b)
    self.proved[statement] = statement.op == ir.BELOW and self.tape:claim(is_natural, b) or nil
  end
end

---@param self luacl.ir.RangeWalk
function VISIT.assign(self, statement)
  local variable = statement.variable --[[@as luacl.ir.Variable]]
  if variable.dtype == LONG then
    local step, earlier = self.bounds:of(statement.operands[1]), self.assigned[variable]
    self.bounds.flow:set(variable, step)
    self.assigned[variable] = earlier and self.tape:derive(interval.join, earlier, step) or step
  end
end
VISIT.declare = VISIT.assign

---@param self luacl.ir.RangeWalk
function VISIT.check(self, statement)
  local condition = statement.operands[1]
  self.proved[statement] = self.bounds:prove(condition)
  if not statement.continues then
    self.bounds:assume(condition, true)
    self.bounds.flow.is_reached = self.bounds.flow.is_reached and condition.value ~= 0
  end
end

VISIT["if"] = function(self, statement)
  local bounds, condition = self.bounds, statement.operands[1]
  local flow = bounds.flow
  local mark = flow.top
  bounds:assume(condition, true)
  visit(self, statement.body)
  flow:leave(statement)
  flow:resume(mark)
  bounds:assume(condition, false)
  visit(self, statement.otherwise or NONE)
  flow:arrive(statement)
end

--- The least and the most that `value` adds to some value that `variable` has in a loop, if that is all it
--- does.
---@param value luacl.ir.Operand
---@param variable luacl.ir.Variable
---@param definitions table<luacl.ir.Operand, luacl.ir.Statement> those in the loop
---@param depth integer
---@return number?, number?
local function increment(value, variable, definitions, depth)
  local definition = depth > 0 and definitions[value] or NONE
  local op, operands = definition.op, definition.operands
  if op == CAST and operands[1] == variable then
    return 0, 0
  elseif op == primitives.add and type(operands[2].value) == "number" then
    local least, most = increment(operands[1], variable, definitions, depth - 1)
    return least and least + 0.0 + operands[2].value, most and most + 0.0 + operands[2].value
  elseif op == primitives.where then
    local least, most = increment(operands[2], variable, definitions, depth - 1)
    local other_least, other_most = increment(operands[3], variable, definitions, depth - 1)
    if least and most and other_least and other_most then
      return math.min(least, other_least), math.max(most, other_most)
    end
  end
end

--- The `long` variables that a loop assigns, each with what one turn may add to it, or false.
---@param body luacl.ir.Block
---@return luacl.ir.Variable[]
---@return table<luacl.ir.Variable, luacl.ir.Interval|false>
---@return boolean is_flat whether a turn runs each statement at most once
local function find_counters(body)
  local variables, increments, definitions, is_flat = {}, {}, {}, true
  ir.walk(body, function(statement)
    local kind = statement.kind
    local variable = statement.variable --[[@as luacl.ir.Variable]]
    if kind == "let" then
      definitions[variable] = variable.dtype == LONG and statement or nil
    elseif kind == "assign" and variable.dtype == LONG then
      local sum, least, most =
        increments[variable], increment(statement.operands[1], variable, definitions, 6)
      if sum == nil then
        variables[#variables + 1] = variable
        sum = { low = 0, high = 0 }
      end
      increments[variable] = sum
          and least
          and most
          and Tape.fixed(sum.low + math.min(least, 0), sum.high + math.max(most, 0))
        or false
    elseif kind == "for" or kind == "loop" or statement.is_revisited then
      is_flat = false
    end
  end)
  return variables, increments, is_flat
end

--- The interval of a `for`'s counter.
---@param self luacl.ir.RangeWalk
---@param statement luacl.ir.Statement
---@return luacl.ir.Step
local function count(self, statement)
  local bounds, tape, operands = self.bounds, self.tape, statement.operands
  local first, last, step = bounds:of(operands[1]), bounds:of(operands[2]), bounds:of(operands[3])
  local ends, stride = tape:derive(interval.join, first, last), tonumber(operands[3].value or "")
  local beyond = tape:derive(interval.add, stride and last or ends, step)
  self.exact[statement] = tape:claim(never_wraps, beyond)
  local counter = not stride and ends
    or tape:derive(interval.span, stride > 0 and first or last, stride > 0 and last or first)
  self.fits[statement] =
    tape:claim(fit, counter, stride and tape:derive(interval.add, counter, step) or beyond, step)
  self.near[statement] = not stride and tape:claim(is_positive, step)
  return counter
end

--- A variable that only counts keeps an interval in the loop. After it, any has one of the values it was
--- given.
---@param self luacl.ir.RangeWalk
function VISIT.loop(self, statement)
  local bounds, tape, counter = self.bounds, self.tape, ANY
  local flow = bounds.flow
  if statement.variable and statement.variable.dtype == LONG then
    counter = count(self, statement)
    bounds.own[statement.variable] = counter
  end
  local variables, increments, is_flat = find_counters(statement.body)
  local outer, entries = self.assigned, {}
  for i, variable in ipairs(variables) do
    entries[i] = flow.facts[variable] or false
    local turns = increments[variable] and tape:derive(interval.turns, is_flat and counter or ANY)
    local growth = turns and tape:derive(interval.mul, turns, increments[variable] --[[@as luacl.ir.Step]])
    flow:set(variable, growth and tape:derive(interval.add, bounds:of(variable), growth))
  end
  local mark = flow.top
  self.assigned = {}
  visit(self, statement.body)
  flow:resume(mark)
  for i, variable in ipairs(variables) do
    flow:set(variable, entries[i] and tape:derive(interval.join, entries[i], self.assigned[variable]))
  end
  for variable, step in pairs(self.assigned) do
    outer[variable] = outer[variable] and tape:derive(interval.join, outer[variable], step) or step
  end
  self.assigned = outer
end
VISIT["for"] = VISIT.loop

---@param program luacl.ir.Program
---@param least? table<string, number> by a parameter's key, the least value with which anything runs
---@param varying? table<luacl.ir.Operand, boolean> in a kernel with barriers, what differs within a group
---@return luacl.ir.Ranges
return function(program, least, varying)
  local bounds = Bounds.new(varying)
  local tape = bounds.tape
  local self = { bounds = bounds, tape = tape, assigned = {}, proved = {}, exact = {}, near = {}, fits = {} }
  for _, parameter in ipairs(program.parameters) do
    if parameter.dtype == LONG and not parameter.is_late then
      bounds.own[parameter] = tape:input(parameter.key, (least or NONE)[parameter.key])
      self.fits[parameter] = tape:claim(fit, bounds.own[parameter])
    end
  end
  visit(self, program.body)
  for variable, step in pairs(self.assigned) do
    self.fits[variable] = tape:claim(fit, step)
  end
  return { tape = tape, proved = self.proved, exact = self.exact, near = self.near, fits = self.fits }
end
