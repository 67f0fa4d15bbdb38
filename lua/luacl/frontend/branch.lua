--- Control flow that comes together again: chains of conditions, and jumps to the end of a function.

local Region = require "luacl.frontend.region"
local TypeSet = require "luacl.frontend.value.typeset"
local Value = require "luacl.frontend.value"
local ir = require "luacl.codegen.ir"
local primitives = require "luacl.graph.primitives"
local storage = require "luacl.frontend.value.storage"

--- Values that come to a join, and the block at whose end they are stored.
---@alias luacl.Arrival { values: luacl.Values, block: luacl.ir.Block, region: luacl.Region }

--- The end of a stretch of code, to which that code may jump.
---@class luacl.Exit
---@field region luacl.Region
---@field arrivals luacl.Arrival[]
---@field label? luacl.ir.Label once there is a jump

--- Pairs of a union and what it then is, for a condition that holds and for one that does not.
---@alias luacl.Facts { [boolean]: luacl.Value[][] }
---@alias luacl.Narrowing { value: luacl.Value, region: luacl.Region, epoch: integer }

--- One `if` of a chain, with the regions of its two sides.
---@alias luacl.Link { statement: table, [boolean]: luacl.Region }

local branch = {}

local NONE = {}
--- A condition of no more statements than this is computed whether or not it is needed.
local MAX_EAGER = 12

---@param compiler luacl.Compiler
---@param values? luacl.Value[]
---@param block luacl.ir.Block
---@return luacl.Arrival
local function arrival(compiler, values, block)
  return { values = values or NONE, block = block, region = compiler.region }
end

--- The values that arrive, in variables that are declared at `position` of the current block.
---@param compiler luacl.Compiler
---@param arrivals luacl.Arrival[]
---@param position integer
---@return luacl.Value[]
local function join(compiler, arrivals, position)
  local block, region, width, declarations, results = compiler.block, compiler.region, 0, {}, {}
  for _, each in ipairs(arrivals) do
    width = math.max(width, #each.values)
    results.is_ragged = results.is_ragged or each.values.is_ragged or #each.values ~= #arrivals[1].values
  end
  for i = 1, width do
    local set, place = { loops = region.loops }, storage.variables(declarations)
    for _, each in ipairs(arrivals) do
      TypeSet.widen(compiler, set, each.values[i] or Value.NIL)
    end
    for _, each in ipairs(arrivals) do
      compiler.block, compiler.region = each.block, each.region
      storage.write(compiler, set, place, each.values[i] or Value.NIL)
    end
    compiler.block, compiler.region = block, region
    results[i] = storage.read(compiler, set, place)
  end
  table.insert(block, position, { kind = "splice", body = declarations })
  return results
end

--- Goes on in one side of a link, with what its condition then says.
---@param compiler luacl.Compiler
---@param link luacl.Link
---@param side boolean
---@param parent luacl.Region
---@param facts? luacl.Facts
local function enter(compiler, link, side, parent, facts)
  link[side] = Region.new(parent)
  link[side].rival = not side and link[true] or nil
  compiler.block, compiler.region = side and link.statement.body or link.statement.otherwise, link[side]
  for _, fact in ipairs(facts and facts[side] or NONE) do
    local union = fact[1]
    union.narrowings = union.narrowings or {}
    table.insert(union.narrowings, { value = fact[2], region = link[side], epoch = compiler.epoch })
  end
end

--- Moves the one side of an `if` whose end can be reached to after it. If the other side only fails, what is
--- left is a check.
---@param link luacl.Link
---@param side boolean
local function flatten(link, side)
  local statement, body = link.statement, {}
  local kept, lost, condition = statement.body, statement.otherwise, statement.operands[1]
  if not side then
    kept, lost = lost, kept
  end
  local is_check = #lost == 1 and lost[1].kind == "check"
  if side ~= is_check then
    condition = ir.let(body, ir.BOOL, primitives.bnot, condition)
  end
  if is_check then
    lost[1].operands[1] = condition
  end
  body[#body + 1] = is_check and lost[1] or { kind = "if", operands = { condition }, body = lost }
  body[#body + 1] = { kind = "splice", body = kept }
  statement.kind, statement.body, statement.otherwise = "splice", body, nil
  link[side].transparent = true
end

---@param block luacl.ir.Block
---@param budget integer
---@return integer left what is negative if the block has effects, or is costly
local function afford(block, budget)
  for _, statement in ipairs(block) do
    local op = statement.op --[[@as luacl.Primitive]]
    local is_cheap = statement.kind == "let" and op.code and (not op.floats or op == primitives.div)
      or op == ir.CAST
      or statement.kind == "check" and not statement.operands[1].value
    budget = statement.kind == "splice" and afford(statement.body, budget) or is_cheap and budget - 1 or -1
  end
  return budget
end

--- Has the checks of a branch hold wherever it would not have run.
---@param block luacl.ir.Block
---@param is_skipped luacl.ir.Operand
local function excuse_checks(block, is_skipped)
  for position, statement in ipairs(block) do
    if statement.kind == "splice" then
      excuse_checks(statement.body, is_skipped)
    elseif statement.kind == "check" then
      local body = {}
      statement.operands[1] = ir.apply(body, "bor", is_skipped, statement.operands[1])
      block[position], body[2] = { kind = "splice", body = body, operands = NONE }, statement
    end
  end
end

--- Turns `a and b` or `a or b` of cheap conditions into one operation, in which later passes can see both.
---@param compiler luacl.Compiler
---@param statement table
---@param yes luacl.Value[]
---@param no luacl.Value[]
---@return luacl.Value[]?
local function merge_conditions(compiler, statement, yes, no)
  if #yes ~= 1 or #no ~= 1 or yes[1].kind ~= "boolean" or no[1].kind ~= "boolean" then
    return nil
  end
  local name = Value.constant(no[1]) == false and "band" or Value.constant(yes[1]) == true and "bor"
  if not name or afford(statement.otherwise, afford(statement.body, MAX_EAGER)) < 0 then
    return nil
  end
  local body = {}
  excuse_checks(statement.body, ir.apply(body, "bnot", statement.operands[1]))
  excuse_checks(statement.otherwise, statement.operands[1])
  body[2], body[3] =
    { kind = "splice", body = statement.body }, { kind = "splice", body = statement.otherwise }
  statement.kind, statement.body, statement.otherwise = "splice", body, nil
  return {
    Value.scalar(compiler:apply(name, statement.operands[1], (name == "band" and yes or no)[1].operand)),
  }
end

--- Runs the first of `count` cases whose test holds, or else the last, and gives its values.
---@param compiler luacl.Compiler
---@param count integer
---@param test fun(case: integer): luacl.Value a boolean
---@param body fun(case: integer): luacl.Value[]?
---@return luacl.Value[]
function branch.chain(compiler, count, test, body)
  local position, links, arrivals = #compiler.block + 1, {}, {}
  local survivor
  local function run(case, link)
    local completed, values = compiler:try(body, case)
    if completed then
      arrivals[#arrivals + 1] = arrival(compiler, values, compiler.block)
      survivor = link
    end
  end
  compiler:try(function()
    for case = 1, count do
      local condition = case < count and test(case) or Value.TRUE
      local known = Value.constant(condition)
      if known then
        return run(case)
      elseif known == nil then
        local parent = compiler.region
        local link =
          { statement = { kind = "if", operands = { condition.operand }, body = {}, otherwise = {} } }
        links[#links + 1] = link
        compiler:emit(link.statement)
        enter(compiler, link, true, parent, condition.facts)
        run(case, link)
        link[true].closed = true
        enter(compiler, link, false, parent, condition.facts)
      end
    end
  end)
  for _, link in ipairs(links) do
    link[false].closed = true
  end
  if #arrivals == 0 then
    compiler.unreachable()
  elseif #arrivals > 1 then
    return #links == 1
        and merge_conditions(compiler, links[1].statement, arrivals[1].values, arrivals[2].values)
      or join(compiler, arrivals, position)
  end
  for _, link in ipairs(links) do
    flatten(link, link == survivor)
    if link == survivor then
      break
    end
  end
  return arrivals[1].values
end

--- Chooses between two values.
---@param compiler luacl.Compiler
---@param condition luacl.Value a boolean
---@param yes fun(): luacl.Value?
---@param no? fun(): luacl.Value?
---@return luacl.Value
function branch.choose(compiler, condition, yes, no)
  local function test()
    return condition
  end
  return branch.chain(compiler, 2, test, function(case)
    local side = case == 1 and yes or no
    return { side and side() }
  end)[1] or Value.NIL
end

--- Runs `body`, which may jump to its end with `branch.leave`, and gives its values.
---@param compiler luacl.Compiler
---@param body fun(exit: luacl.Exit): luacl.Value[]?
---@return luacl.Value[]
function branch.block(compiler, body)
  local parent, position = compiler.region, #compiler.block + 1
  local exit = { region = Region.new(parent), arrivals = {} }
  exit.region.transparent = true
  compiler.region = exit.region
  local completed, values = compiler:try(body, exit)
  if completed and exit.label then
    table.insert(exit.arrivals, arrival(compiler, values, compiler:reserve()))
  end
  compiler.region = parent
  if not exit.label then
    return completed and (values or NONE) or compiler.unreachable()
  end
  exit.region.closed = true
  compiler:emit { kind = "label", label = exit.label, operands = {} }
  return join(compiler, exit.arrivals, position)
end

---@param compiler luacl.Compiler
---@param exit luacl.Exit
---@param values luacl.Value[]
---@param name string for the label
function branch.leave(compiler, exit, values, name)
  -- The code that follows must not change a table among these in place.
  for _, value in ipairs(values) do
    TypeSet.widen(compiler, { loops = exit.region.loops }, value)
  end
  exit.label = exit.label or { name = name }
  exit.region.transparent = false
  table.insert(exit.arrivals, arrival(compiler, values, compiler:reserve()))
  compiler:emit { kind = "goto", label = exit.label, operands = {} }
  compiler.unreachable()
end

return branch
