--- Takes the exits out of a GPU's short inner loops that still have checks, as of an index that is loaded.
--- Pure.
---
--- A loop that may leave at each turn cannot load ahead, and so waits for memory at each. So a copy runs
--- first that has no branches, and in which nothing changes from the first turn that fails. The loop itself
--- then starts at that turn, if there is one, and reports it.

local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local primitives = require "luacl.graph.primitives"

local append, apply = ir.append, ir.apply

--- A longer body has enough to do while it waits.
local LONGEST = 64

local EFFECTS = { assign = true, store = true, atomic = true }
local DIVISIONS = { [primitives.idiv] = true, [primitives.mod] = true }

--- Whether a loop's body is straight code with checks, which all come before its effects.
---@param loop luacl.ir.Statement
---@return boolean
local function suits(loop)
  if
    loop.kind ~= "for"
    or loop.unroll
    or not (loop.exact and loop.operands[3].value)
    or #loop.body > LONGEST
  then
    return false
  end
  local has_check, has_effect, results = false, false, {}
  for _, statement in ipairs(loop.body) do
    local kind, operands = statement.kind, statement.operands
    for _, operand in ipairs(operands) do
      if results[operand] then
        return false
      end
    end
    if kind == "check" and not has_effect and not statement.continues then
      has_check = true
    elseif EFFECTS[kind] then
      has_effect, results[kind == "atomic" and statement.variable or results] = true, true
    elseif
      kind ~= "load" and kind ~= "let" and kind ~= "declare"
      or DIVISIONS[statement.op] and not operands[2].value
    then
      return false
    end
  end
  return has_check
end

--- The body without its exits. `resume` is the first turn that has not been done.
---@param loop luacl.ir.Statement
---@param counter luacl.ir.Variable
---@param resume luacl.ir.Variable
---@return luacl.ir.Block
local function without_exits(loop, counter, resume)
  local body, renamed, holds, goes_on = {}, { [loop.variable] = counter }, nil, nil
  local function proceeds()
    goes_on = goes_on
      or apply(body, "band", holds, apply(body, "eq", ir.let(body, counter.dtype, ir.CAST, resume), counter))
    return goes_on
  end
  local function assign(variable, value)
    local chosen = apply(body, "where", proceeds(), value, ir.let(body, variable.dtype, ir.CAST, variable))
    append(body, "assign", { variable = variable, operands = { chosen } })
  end
  for _, original in ipairs(loop.body) do
    local statement, kind, operands = merge({}, original), original.kind, {}
    for i, operand in ipairs(original.operands) do
      operands[i] = renamed[operand] or operand
    end
    if original.variable and kind ~= "assign" then
      renamed[original.variable] = merge({}, original.variable)
    end
    statement.operands, statement.variable = operands, renamed[original.variable] or original.variable
    if kind == "check" then
      holds = holds and apply(body, "band", holds, operands[1]) or operands[1]
    elseif kind == "assign" then
      assign(statement.variable, operands[1])
    elseif EFFECTS[kind] then
      append(body, "if", { operands = { proceeds() }, body = { statement } })
    else
      -- Every memory has a first element.
      operands[1] = kind == "load"
          and holds
          and apply(body, "where", holds, operands[1], ir.constant(operands[1].dtype, 0))
        or operands[1]
      body[#body + 1] = statement
    end
  end
  local following = apply(body, "add", counter, loop.operands[3])
  body[#body].exact = true
  assign(resume, following)
  return body
end

---@param program luacl.ir.Program
---@return luacl.ir.Program
return function(program)
  local body = ir.rewrite(program.body, function(loop, block)
    if suits(loop) then
      local counter, bounds = merge({}, loop.variable), loop.operands
      local resume = { dtype = counter.dtype, name = "resume", mutable = true }
      append(block, "declare", { variable = resume, operands = { bounds[1] } })
      block[#block + 1] =
        merge(merge({}, loop), { variable = counter, body = without_exits(loop, counter, resume) })
      loop.operands, loop.unroll = { ir.let(block, counter.dtype, ir.CAST, resume), bounds[2], bounds[3] }, 1
    end
    block[#block + 1] = loop
  end)
  return ir.with_body(program, body)
end
