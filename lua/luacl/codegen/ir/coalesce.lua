--- Reads mutable variables themselves again, in place of the copies that `simplify` gave them. The device's
--- compiler does not care, but the source then reads as the user's does. Pure.

local Flow = require "luacl.codegen.ir.flow"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"

local NONE = {}

local function join(a, b)
  return a == b and a
end

---@param program luacl.ir.Program
---@return luacl.ir.Program
return function(program)
  --- A variable holds a temporary for as long as the flow says so.
  local flow, holders, has_ended = Flow.new(join), {}, {}
  local facts = flow.facts

  local function hold(variable, value)
    flow:set(variable, value)
    if not (value.value or value.name) and (not holders[value] or facts[holders[value]] ~= value) then
      holders[value] = variable
    end
  end

  local function substitute(statement)
    local operands, copy = statement.operands, nil
    for i = 1, #operands do
      local holder = holders[operands[i]]
      if holder and facts[holder] == operands[i] and not has_ended[holder] then
        copy = copy or merge({}, operands)
        copy[i] = holder
      end
    end
    if copy or statement.body then
      statement = merge({}, statement)
      statement.operands = copy or operands
    end
    return statement
  end

  local function visit(block)
    local copy, start = {}, flow.top
    for i = 1, #block do
      local source = block[i]
      local statement, kind, first = substitute(source), source.kind, source.operands[1]
      if kind == "let" then
        if source.op == ir.CAST and first.mutable and first.dtype == source.variable.dtype then
          hold(first, source.variable)
        end
      elseif kind == "assign" or kind == "declare" then
        hold(source.variable, first or ir.constant(source.variable.dtype, 0))
      elseif kind == "if" then
        local mark = flow.top
        statement.body = visit(source.body)
        flow:leave(statement)
        flow:resume(mark)
        statement.otherwise = visit(source.otherwise or NONE)
        flow:arrive(statement)
      elseif source.body then
        flow:forget(source.body)
        local mark = flow.top
        statement.body = visit(source.body)
        flow:resume(mark)
      elseif kind == "label" then
        flow:place(source, block, start)
      elseif ir.JUMPS[kind] then
        flow:leave(source.label)
      end
      copy[i] = statement
    end
    for i = 1, #block do
      if block[i].kind == "declare" then
        has_ended[block[i].variable] = true
      end
    end
    return copy
  end

  return ir.with_body(program, visit(program.body))
end
