--- Keeps a work-item that has returned or failed with its group, until the last barrier. Pure.
---
--- Such an item still does what all of its group do, so that it takes the same way to each barrier, and skips
--- whatever else could touch memory. The others' work might never end without it, so where a loop has no
--- count, the whole group stops if one item has failed or all have returned.

local DType = require "luacl.graph.dtype"
local divergence = require "luacl.codegen.ir.divergence"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local primitives = require "luacl.graph.primitives"

local BOOL, INT = ir.BOOL, DType.named.int
local append, apply = ir.append, ir.apply

---@class luacl.ir.Inert
---@field varying luacl.ir.Varying
---@field alive luacl.ir.Variable
---@field size luacl.ir.Constant that of a group
---@field gone luacl.ir.Memory counts 1 for each item that has returned, and `size` for each that has failed
---@field counts table<luacl.ir.Statement, boolean> the atomics that add to it
---@field polls? boolean whether that is read
---@field reduces? boolean whether a reduction has been met, whose result may have lacked some items

local NONE, FALSE, ZERO = {}, ir.constant(BOOL, 0), ir.constant(INT, 0)

--- What any work-item may run, whatever its values are.
local HARMLESS = { let = true, id = true, label = true, declare = true, assign = true, barrier = true }
local DIVISIONS = { [primitives.idiv] = true, [primitives.mod] = true }

---@param block luacl.ir.Block
---@param test fun(statement: luacl.ir.Statement): any
---@return boolean
local function contains(block, test)
  local found = false
  ir.walk(block, function(statement)
    found = found or test(statement) and true
  end)
  return found or false
end

---@param statement luacl.ir.Statement
---@return boolean
local function waits(statement)
  return statement.kind == "barrier" or statement.kind == "reduce"
end

--- Whether a loop does something that the whole group must do.
---@param self luacl.ir.Inert
---@param loop luacl.ir.Statement
---@return boolean
local function is_shared(self, loop)
  local own = {}
  ir.walk(loop.body, function(statement)
    local subject = statement.kind == "declare" and statement.variable
      or statement.kind == "label" and statement.label
    own[subject or own] = true
  end)
  return contains(loop.body, function(statement)
    local kind = statement.kind
    return waits(statement)
      or kind == "assign" and not (self.varying[statement.variable] or own[statement.variable])
      or kind == "goto" and not (self.varying[statement] or own[statement.label])
  end)
end

--- What a reduction takes from a work-item that has nothing to give.
---@param statement luacl.ir.Statement
---@return luacl.ir.Constant
local function identity(statement)
  local dtype, name = statement.variable.dtype, statement.op.name
  local is_least, is_greatest = name:find "max", name:find "min"
  return ir.constant(dtype, is_least and dtype.least or is_greatest and dtype.greatest or 0)
end

---@param self luacl.ir.Inert
---@param block luacl.ir.Block
---@param weight luacl.ir.Constant
local function stop(self, block, weight)
  append(block, "assign", { variable = self.alive, operands = { FALSE } })
  self.counts[append(block, "atomic", { action = "add", memory = self.gone, operands = { ZERO, weight } })] =
    true
end

--- Ends the whole group if it must not go on.
---@param self luacl.ir.Inert
---@param block luacl.ir.Block
local function poll(self, block)
  local gone = { dtype = INT }
  append(block, "barrier", {})
  append(block, "load", { variable = gone, memory = self.gone, operands = { ZERO } })
  append(block, "barrier", {})
  append(
    block,
    "if",
    { operands = { apply(block, "ge", gone, self.size) }, body = { append({}, "return", {}) } }
  )
  self.polls = true
end

--- Appends a statement that only live work-items run.
---@param self luacl.ir.Inert
---@param block luacl.ir.Block
---@param statement luacl.ir.Statement
local function predicate(self, block, statement)
  local failed, done, result, can_fail = { name = "failed" }, { name = "done" }, nil, false
  if statement.variable and not statement.body then
    result = statement.variable
    statement = merge(merge({}, statement), { variable = { dtype = statement.variable.dtype } })
  end
  local body = ir.rewrite({ statement }, function(inner, copy)
    if inner.kind == "return" then
      stop(self, copy, ir.constant(INT, 1))
      inner = { kind = "goto", label = done, operands = NONE }
    elseif inner.kind == "check" then
      inner = merge(merge({}, inner), { label = failed })
      can_fail = true
    end
    copy[#copy + 1] = inner
  end)
  local holder = result and { dtype = result.dtype, mutable = true }
  if holder then
    append(block, "declare", { variable = holder })
    append(body, "assign", { variable = holder, operands = { statement.variable } })
  elseif can_fail then
    append(body, "goto", { label = done })
    append(body, "label", { label = failed })
    stop(self, body, self.size)
  end
  append(body, "label", { label = done })
  append(block, "if", { operands = { self.alive }, body = body })
  if holder then
    append(block, "let", { variable = result, op = ir.CAST, operands = { holder } })
  end
end

--- A check that the whole group fails together, though only its live items report that.
---@param self luacl.ir.Inert
---@param block luacl.ir.Block
---@param statement luacl.ir.Statement
local function check_together(self, block, statement)
  local report, failure = merge({}, statement), {}
  report.operands = merge({}, statement.operands)
  report.operands[1] = FALSE
  report.continues = true
  append(failure, "if", { operands = { self.alive }, body = { report } })
  append(failure, "return", {})
  append(block, "if", { operands = { apply(block, "bnot", statement.operands[1]) }, body = failure })
end

---@param self luacl.ir.Inert
---@param block luacl.ir.Block
---@param source luacl.ir.Block
---@param last? integer
---@return luacl.ir.Block
local function visit(self, block, source, last)
  local varying = self.varying
  for i = 1, last or #source do
    local statement = source[i]
    local kind, first, copy = statement.kind, statement.operands[1], merge({}, statement)
    local is_uniform = not (varying[statement] or varying[statement.variable] or varying[first])
    if kind == "reduce" then
      copy.operands = { apply(block, "where", self.alive, first, identity(statement)) }
      self.reduces = true
    elseif HARMLESS[kind] then
      copy.exact = (is_uniform or not DIVISIONS[statement.op]) and statement.exact
    elseif not is_uniform or kind == "store" or kind == "atomic" then
      copy = predicate(self, block, statement)
    elseif kind == "check" then
      copy = check_together(self, block, statement)
    elseif kind == "if" then
      copy.body = visit(self, {}, statement.body)
      copy.otherwise = visit(self, {}, statement.otherwise or NONE)
    elseif statement.body and not is_shared(self, statement) then
      copy = predicate(self, block, statement)
    elseif statement.body then
      copy.body = {}
      if kind == "loop" or self.reduces and not (first.value and statement.operands[2].value) then
        poll(self, kind == "loop" and copy.body or block)
      end
      visit(self, copy.body, statement.body)
    end
    block[#block + 1] = copy
    if statement.is_revisited and not varying[statement] then
      poll(self, block)
    end
  end
  return block
end

--- How many statements of the body may come before a barrier.
---@param body luacl.ir.Block
---@return integer
local function count_waiting(body)
  local count = 0
  for i, statement in ipairs(body) do
    count = (statement.kind == "label" or contains({ statement }, waits)) and i or count
    if statement.is_revisited then
      return #body
    end
  end
  return count
end

---@param program luacl.ir.Program
---@param size integer the work-items in a group
---@return luacl.ir.Program
return function(program, size)
  local varying, count, stops_some = divergence(program), count_waiting(program.body), false
  for i = 1, count do
    stops_some = stops_some
      or contains({ program.body[i] }, function(statement)
        local kind = statement.kind
        return (kind == "check" or kind == "return")
          and (varying[statement] or varying[statement.operands[1]])
      end)
  end
  if not stops_some then
    return program
  end
  local self = {
    varying = varying,
    alive = { dtype = BOOL, name = "alive", mutable = true },
    size = ir.constant(INT, size),
    gone = { dtype = INT, name = "gone", space = "local", length = 1 },
    counts = {},
  }
  local body = {}
  append(body, "declare", { variable = self.alive, operands = { ir.constant(BOOL, 1) } })
  visit(self, body, program.body, count)
  append(body, "if", { operands = { apply(body, "bnot", self.alive) }, body = { append({}, "return", {}) } })
  for i = count + 1, #program.body do
    body[#body + 1] = program.body[i]
  end
  local result = ir.with_body(program, body)
  if self.polls then
    result.memories = merge({ [#program.memories + 1] = self.gone }, program.memories)
  else
    result.body = ir.rewrite(body, function(statement, block)
      block[#block + 1] = not self.counts[statement] and statement or nil
    end)
  end
  return result
end
