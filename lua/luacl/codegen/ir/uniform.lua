--- Finds what differs among work-items that run side by side, one in each lane of a vector. Pure.
---
--- A value is uniform if all lanes have the same, linear if it grows by a uniform stride from lane to lane,
--- and otherwise varying. Lanes that take another way than the rest are parked until the rest catch up: at
--- the other branch of an `if`, after it, or at a label. All jumps go forward, so lanes only wait ahead.
---
--- Each `break` must have a label that follows its loop, and no statement or variable may be defined twice.

local ir = require "luacl.codegen.ir"
local primitives = require "luacl.graph.primitives"

local uniform = {}

---@alias luacl.ir.Form "linear"|"varying"

---@class luacl.ir.Uniformity
---@field forms table<luacl.ir.Operand|luacl.ir.Memory, luacl.ir.Form> but for those that are uniform
---@field blends table<luacl.ir.Statement, boolean> the assignments that must spare parked lanes
---@field parks table<luacl.ir.Statement, boolean> the jumps that would pass parked lanes, and so only park
---@field escapes table<luacl.ir.Statement, luacl.ir.Label[]> where each parks lanes, beyond its own end
---@field divergent_loops table<luacl.ir.Statement, boolean> the `for`s whose bounds are not uniform

---@class luacl.ir.Positions
---@field ends table<luacl.ir.Block|luacl.ir.Label, integer> in the order of the text
---@field readers table<luacl.ir.Variable|luacl.ir.Memory, number|luacl.ir.Block> the last, or its loop's body

--- Real programs need a few. This keeps the time linear for any other.
local MAX_ROUNDS = 16

local NONE = {}

--- Numbers the statements. What a loop reads is needed until that loop ends, unless it is declared there.
---@param body luacl.ir.Block
---@param results luacl.ir.Operand[]
---@return luacl.ir.Positions
local function find_positions(body, results)
  local ends, readers, depths, loops, position = {}, {}, {}, {}, 0
  local function visit(block)
    for _, statement in ipairs(block) do
      local kind = statement.kind
      position = position + 1
      for _, operand in ipairs(statement.operands) do
        if operand.mutable then
          readers[operand] = loops[(depths[operand] or 0) + 1] or position
        end
      end
      if kind == "load" then
        readers[statement.memory] = loops[1] or position
      elseif kind == "declare" then
        depths[statement.variable] = #loops
      elseif kind == "label" then
        ends[statement.label] = position
      elseif kind == "if" then
        visit(statement.body)
        visit(statement.otherwise)
      elseif statement.body then
        loops[#loops + 1] = statement.body
        visit(statement.body)
        loops[#loops] = nil
      end
    end
    position = position + 1
    ends[block] = position
  end
  visit(body)
  for _, result in ipairs(results) do
    readers[result] = position + 1
  end
  return { ends = ends, readers = readers }
end

--- Whether a `let` with a linear operand and no varying one is linear. A narrow type must not wrap.
---@param statement luacl.ir.Statement
---@param forms table<any, luacl.ir.Form>
---@return boolean
local function is_linear(statement, forms)
  local op, dtype, a, b = statement.op, statement.variable.dtype, statement.operands[1], statement.operands[2]
  if dtype.kind ~= "int" and dtype.kind ~= "uint" then
    return false
  elseif op == ir.CAST then
    return statement.exact or dtype.size == 8 or dtype == a.dtype
  end
  return (statement.exact or dtype.size == 8)
    and (
      op == primitives.add
      or op == primitives.sub
      or op == primitives.neg
      or op == primitives.mul and not (forms[a] and forms[b])
    )
end

---@param list luacl.ir.Label[]
---@param label luacl.ir.Label
---@return integer?
local function find(list, label)
  for i = 1, #list do
    if list[i] == label then
      return i
    end
  end
end

--- Updates the labels at which a block has lanes parked, for its next statement.
---@param pending luacl.ir.Label[]
---@param statement luacl.ir.Statement
---@param escapes table<luacl.ir.Statement, luacl.ir.Label[]>
---@return boolean changed
function uniform.pass(pending, statement, escapes)
  local count, index = #pending, statement.kind == "label" and find(pending, statement.label)
  if index then
    table.remove(pending, index)
  end
  for _, label in ipairs(escapes[statement] or NONE) do
    pending[find(pending, label) or #pending + 1] = label
  end
  return #pending ~= count or escapes[statement] ~= nil
end

--- Goes once over the body.
---@param facts luacl.ir.Uniformity
---@param body luacl.ir.Block
---@param positions luacl.ir.Positions
---@return boolean changed
local function propagate(facts, body, positions)
  local forms, escapes, ends, changed = facts.forms, facts.escapes, positions.ends, false

  local function nearest(resume, labels)
    for i = 1, #labels do
      resume = math.min(resume, ends[labels[i]])
    end
    return resume
  end

  local function is_needed(subject, resume)
    local reader = positions.readers[subject]
    return reader ~= nil and (ends[reader] or reader) >= resume
  end

  local function vary(subject)
    changed = changed or not forms[subject]
    forms[subject] = "varying"
  end

  local visit

  --- `resume` is the position of the nearest parked lanes.
  local function visit_statement(statement, resume)
    local kind, form, memory = statement.kind, nil, statement.memory
    for _, operand in ipairs(statement.operands) do
      form = form ~= "varying" and forms[operand] or form
    end
    if kind == "let" then
      forms[statement.variable] = form == "linear" and not is_linear(statement, forms) and "varying" or form
    elseif kind == "load" or kind == "atomic" then
      forms[statement.variable or NONE] = (form or forms[memory] or kind == "atomic") and "varying" or nil
    elseif kind == "declare" or kind == "assign" then
      facts.blends[statement] = kind == "assign" and is_needed(statement.variable, resume)
      if form or facts.blends[statement] then
        vary(statement.variable)
      end
    elseif kind == "store" then
      if memory.space == "private" and (form or is_needed(memory, resume)) then
        vary(memory)
      end
    elseif kind == "goto" or kind == "break" then
      -- A label outside the body is where all the lanes give up together.
      facts.parks[statement] = resume < (ends[statement.label] or 0)
      escapes[statement] = facts.parks[statement] and { statement.label } or nil
    elseif kind == "if" then
      local pending = visit(statement.body, form and ends[statement.body] + 0.5 or resume)
      local others = visit(statement.otherwise, form and ends[statement.otherwise] + 0.5 or resume)
      for _, label in ipairs(others) do
        pending[find(pending, label) or #pending + 1] = label
      end
      escapes[statement] = pending[1] and pending
    elseif statement.body then
      local known = escapes[statement] or NONE
      local pending = visit(statement.body, nearest(resume, known))
      changed = changed or #pending ~= #known
      escapes[statement] = pending[1] and pending
      facts.divergent_loops[statement] = form and true
    end
  end

  function visit(block, outer)
    local pending, resume = {}, outer
    for _, statement in ipairs(block) do
      visit_statement(statement, resume)
      if uniform.pass(pending, statement, escapes) then
        resume = nearest(outer, pending)
      end
    end
    return pending
  end

  visit(body, math.huge)
  return changed
end

--- Gives nothing if the body is too tangled.
---@param body luacl.ir.Block in which each `if` has an `otherwise`
---@param forms table<luacl.ir.Operand, luacl.ir.Form> those of the variables from outside, to which it adds
---@param results luacl.ir.Operand[] which are read after the body
---@return luacl.ir.Uniformity?
function uniform.analyse(body, forms, results)
  local facts = { forms = forms, blends = {}, parks = {}, escapes = {}, divergent_loops = {} }
  local positions = find_positions(body, results)
  for _ = 1, MAX_ROUNDS do
    if not propagate(facts, body, positions) then
      return facts
    end
  end
end

return uniform
