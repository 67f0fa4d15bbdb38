--- Copies a body into the few forms that the vectoriser knows, and analyses it. Pure.

local DType = require "luacl.graph.dtype"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local uniform = require "luacl.codegen.ir.uniform"

local apply = ir.apply

---@class luacl.vectorize.Copy
---@field renamed table<any, any> the copy of each variable and label that the body defines
---@field ahead table<luacl.ir.Label, boolean> the labels that are yet to be placed
---@field exit? luacl.ir.Label that of the innermost loop
---@field retry? luacl.ir.Label where the scalar code takes over, for as long as nothing has been written
---@field retries? boolean whether any check goes there
---@field is_refused? boolean

---@param block luacl.ir.Block
---@param kind string
---@param fields table<string, any>
local function append(block, kind, fields)
  fields.kind = kind
  fields.operands = fields.operands or {}
  block[#block + 1] = fields
end

---@param block luacl.ir.Block
---@param condition luacl.ir.Operand
---@param body luacl.ir.Block
local function guard(block, condition, body)
  append(block, "if", { operands = { condition }, body = body, otherwise = {} })
end

---@param statement luacl.ir.Statement
---@return boolean
local function has_effect(statement)
  return statement.kind == "atomic"
    or statement.kind == "store" and statement.memory.space ~= "private"
    or statement.continues == true
end

---@param copy luacl.vectorize.Copy
---@param statement luacl.ir.Statement
---@return boolean
local function is_possible(copy, statement)
  local kind, memory, variable = statement.kind, statement.memory, statement.variable
  if variable and (variable.lanes or variable.dtype.kind == "opaque") then
    return false
  elseif memory then
    return memory.space == "global" or memory.space == "private" and not memory.base and kind ~= "atomic"
  elseif kind == "goto" or kind == "check" then
    return statement.continues or copy.ahead[statement.label]
  elseif kind == "assign" then
    return copy.renamed[variable] ~= nil
  elseif kind == "break" then
    return copy.exit ~= nil
  end
  return kind == "let" or kind == "declare" or kind == "label" or statement.body ~= nil
end

--- Until something is written, a failure needs no mask: the scalar code does the whole gang's items again.
---@param copy luacl.vectorize.Copy
---@param block luacl.ir.Block
---@param check luacl.ir.Statement
local function copy_check(copy, block, check)
  local fails, failure, label = apply(block, "bnot", check.operands[1]), {}, copy.retry or check.label
  if copy.retry then
    copy.retries = true
  else
    check.operands[1] = ir.constant(ir.BOOL, 0)
    append(failure, "check", { operands = check.operands, site = check.site, continues = true })
  end
  if not check.continues then
    append(failure, "goto", { label = label })
  end
  guard(block, fails, failure)
  block[#block].is_rare = true
end

local copy_block

---@param copy luacl.vectorize.Copy
---@param block luacl.ir.Block
---@param loop luacl.ir.Statement
local function copy_loop(copy, block, loop)
  if copy.retry then
    ir.walk(loop.body, function(statement)
      copy.retry = not has_effect(statement) and copy.retry or nil
    end)
  end
  local outer = copy.exit
  copy.exit = { name = "done" }
  loop.body = copy_block(copy, loop.body)
  loop.label = copy.exit
  block[#block + 1] = loop
  append(block, "label", { label = copy.exit })
  copy.exit = outer
end

---@param copy luacl.vectorize.Copy
---@param source luacl.ir.Block
---@return luacl.ir.Block
function copy_block(copy, source)
  local renamed, block = copy.renamed, {}
  for _, statement in ipairs(source) do
    if statement.kind == "label" then
      renamed[statement.label] = { name = statement.label.name }
      copy.ahead[statement.label] = true
    end
  end
  for _, original in ipairs(source) do
    local statement, kind, variable = merge({}, original), original.kind, original.variable
    copy.is_refused = copy.is_refused or not is_possible(copy, original)
    statement.operands = {}
    for i, operand in ipairs(original.operands) do
      statement.operands[i] = renamed[operand] or operand
    end
    if variable and kind ~= "assign" then
      renamed[variable] = merge({}, variable)
    end
    statement.variable = renamed[variable]
    statement.label = kind == "break" and copy.exit or renamed[original.label]
    copy.retry = not has_effect(original) and copy.retry or nil
    if kind == "check" then
      copy_check(copy, block, statement)
    elseif kind == "for" or kind == "loop" then
      copy_loop(copy, block, statement)
    else
      block[#block + 1] = statement
    end
    if kind == "if" then
      statement.body = copy_block(copy, original.body)
      statement.otherwise = copy_block(copy, original.otherwise or {})
    elseif kind == "label" then
      copy.ahead[original.label] = nil
    end
  end
  return block
end

--- Whether a counter must stop short of another step, computed so that nothing can overflow.
---@param block luacl.ir.Block
---@param counter luacl.ir.Operand
---@param last luacl.ir.Operand
---@param step luacl.ir.Operand
---@param rises luacl.ir.Operand
---@return luacl.ir.Operand
local function is_last_turn(block, counter, last, step, rises)
  if step.value == 1 or step.value == -1 then
    return apply(block, "eq", counter, last)
  end
  local function magnitude(value)
    local chosen = apply(block, "where", rises, value, apply(block, "neg", value))
    return ir.let(block, DType.unsigned[value.dtype.size], ir.CAST, chosen)
  end
  return apply(block, "lt", magnitude(apply(block, "sub", last, counter)), magnitude(step))
end

--- Makes a `for` a `loop` that each lane leaves in its own time. Its counter is as regular as its start.
---@param statement luacl.ir.Statement
---@return luacl.ir.Statement
local function open_loop(statement)
  local counter, setup, body, bounds = assert(statement.variable), {}, {}, {}
  local dtype = counter.dtype
  for i, operand in ipairs(statement.operands) do
    bounds[i] = operand.mutable and ir.let(setup, dtype, ir.CAST, operand) or operand
  end
  local first, last, step = bounds[1], bounds[2], bounds[3]
  local offset, long_step = { dtype = ir.LONG, mutable = true }, ir.let(setup, ir.LONG, ir.CAST, step)
  append(setup, "declare", { variable = offset })
  local rises = apply(setup, "gt", step, ir.constant(dtype, 0))
  local is_empty = step.value and apply(setup, tonumber(step.value) > 0 and "gt" or "lt", first, last)
    or apply(setup, "where", rises, apply(setup, "gt", first, last), apply(setup, "lt", first, last))
  guard(setup, is_empty, { { kind = "goto", label = statement.label, operands = {} } })

  local value = apply(body, "add", ir.let(body, ir.LONG, ir.CAST, first), offset)
  append(body, "let", { variable = counter, op = ir.CAST, operands = { value }, exact = true })
  for _, inner in ipairs(statement.body) do
    body[#body + 1] = inner
  end
  local leave = { kind = "break", label = statement.label, operands = {} }
  guard(body, is_last_turn(body, counter, last, step, rises), { leave })
  append(body, "assign", { variable = offset, operands = { apply(body, "add", offset, long_step) } })
  append(setup, "loop", { body = body, label = statement.label })
  return setup
end

---@param block luacl.ir.Block
---@param divergent table<luacl.ir.Statement, boolean>
---@return luacl.ir.Block
local function open_loops(block, divergent)
  local opened = {}
  for _, statement in ipairs(block) do
    statement.body = statement.body and open_loops(statement.body, divergent)
    statement.otherwise = statement.otherwise and open_loops(statement.otherwise, divergent)
    for _, part in ipairs(divergent[statement] and open_loop(statement) or { statement }) do
      opened[#opened + 1] = part
    end
  end
  return opened
end

---@class luacl.vectorize.Body
---@field block luacl.ir.Block in which a `check` only reports, and each `for` is uniform
---@field results luacl.ir.Operand[]
---@field facts luacl.ir.Uniformity
---@field retries? boolean whether it may jump to `retry`

--- Gives nothing if vectors cannot do what the body does.
---@param body luacl.ir.Block
---@param forms table<luacl.ir.Operand, luacl.ir.Form> those of the variables from outside
---@param results luacl.ir.Operand[]
---@param retry? luacl.ir.Label
---@return luacl.vectorize.Body?
return function(body, forms, results, retry)
  local copy, renamed = { renamed = {}, ahead = {}, retry = retry }, {}
  local block = copy_block(copy, body)
  for i, result in ipairs(results) do
    renamed[i] = copy.renamed[result] or result
  end
  local facts = not copy.is_refused and uniform.analyse(block, merge({}, forms), renamed)
  while facts and next(facts.divergent_loops) do
    block = open_loops(block, facts.divergent_loops)
    facts = uniform.analyse(block, merge({}, forms), renamed)
  end
  return facts and { block = block, results = renamed, facts = facts, retries = copy.retries } or nil
end
