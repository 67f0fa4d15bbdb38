--- Compiles loops. It adds them to the kinds of statement.

local Region = require "luacl.frontend.region"
local Slot = require "luacl.frontend.value.slot"
local Table = require "luacl.frontend.container.table"
local Value = require "luacl.frontend.value"
local branch = require "luacl.frontend.branch"
local expression = require "luacl.frontend.expression"
local index = require "luacl.frontend.index"
local ir = require "luacl.codegen.ir"
local number = require "luacl.frontend.number"
local scope = require "luacl.frontend.scope"
local statement = require "luacl.frontend.statement"
local trie = require "luacl.base.trie"
local union = require "luacl.frontend.value.union"

local KINDS, LONG, ONE, constant = statement.KINDS, ir.LONG, Value.integer(1), Value.constant

---@class luacl.Loop
---@field state? { unrolled?: boolean } which lasts from pass to pass
---@field turns? integer if they are known
---@field exit? luacl.Exit if it is unrolled
---@field broken? boolean

--- `ipairs` is unrolled over a list that the kernel has made, if it has no more items than this.
local MAX_UNROLLED_ITEMS = 8
--- A loop over floats with no more turns than this is counted as Lua would, in doubles.
local MAX_COUNTED_TURNS = 100000

KINDS["break"] = function(compiler)
  local region = compiler.region
  while not region.breaks do
    region = region.parent --[[@as luacl.Region]]
  end
  local loop = region.breaks ---@cast loop -?
  if loop.exit then
    branch.leave(compiler, loop.exit, {}, "loop_end")
  end
  loop.broken = true
  compiler:emit { kind = "break", operands = {} }
  compiler.unreachable()
end

---@param compiler luacl.Compiler
---@param condition luacl.Value
local function break_if(compiler, condition)
  branch.choose(compiler, condition, function()
    KINDS["break"](compiler, compiler.node)
  end)
end

--- Emits the statement of a loop, and compiles `body` into it.
---@param compiler luacl.Compiler
---@param header table
---@param loop luacl.Loop
---@param body fun()
local function repeat_body(compiler, header, loop, body)
  local region = Region.new(compiler.region, true)
  header.body, region.breaks = {}, loop
  compiler:emit(header)
  compiler:try(function()
    compiler.block, compiler.region = header.body, region
    body()
  end)
  region.closed = true
  if header.kind == "loop" and not loop.broken then
    compiler.unreachable()
  end
end

---@param compiler luacl.Compiler
---@param body fun()
local function forever(compiler, body)
  repeat_body(compiler, { kind = "loop", operands = {} }, {}, body)
end

--- Compiles `body` once for each turn.
---@param compiler luacl.Compiler
---@param loop luacl.Loop
---@param body fun(turn: integer)
local function unroll(compiler, loop, body)
  local outer = compiler.scope
  branch.block(compiler, function(exit)
    loop.exit, exit.region.breaks = exit, loop
    for turn = 0, loop.turns - 1 do
      compiler.scope, compiler.context = scope.new(outer), trie.follow(loop.state, turn)
      body(turn)
    end
  end)
end

--- Runs `body` for each integer from `first` to `last`.
---@param compiler luacl.Compiler
---@param first luacl.Value
---@param last luacl.Value
---@param step luacl.Value
---@param body fun(counter: luacl.Value)
---@param unrolls? boolean
local function count(compiler, first, last, step, body, unrolls)
  local from, to, by = constant(first), constant(last), constant(step)
  local loop = { state = compiler:state(compiler.node) }
  loop.turns = from and to and by and math.max(0, math.floor((to - from) / by) + 1)
  if loop.turns == 0 or loop.turns and (unrolls or loop.state.unrolled) then
    return unroll(compiler, loop, function(turn)
      body(Value.integer(from + turn * by))
    end)
  end
  local operands = { number.long(compiler, first), number.long(compiler, last), number.long(compiler, step) }
  local counter = Value.scalar { dtype = LONG }
  counter.greatest = loop.turns and math.max(from, to)
  repeat_body(compiler, { kind = "for", variable = counter.operand, operands = operands }, loop, function()
    body(counter)
  end)
end

KINDS["while"] = function(compiler, node)
  forever(compiler, function()
    break_if(compiler, union.negate(compiler, expression.test(compiler, node.condition)))
    statement.block(compiler, node.body)
  end)
end

KINDS["repeat"] = function(compiler, node)
  forever(compiler, function()
    statement.block(compiler, node.body)
    break_if(compiler, expression.test(compiler, node.condition))
  end)
end

---@param compiler luacl.Compiler
---@param node luacl.syntax.Node
---@param role string
---@return luacl.Value
local function bound(compiler, node, role)
  return union.apply(compiler, function(_, value)
    compiler.node = node
    return value.type == Value.NUMBER and value or compiler:fail(("'for' %s must be a number"):format(role))
  end, expression.value(compiler, node))
end

--- What `compute` gives for the direction of the step.
---@param compiler luacl.Compiler
---@param step luacl.Value
---@param compute fun(is_up: boolean): luacl.Value
---@return luacl.Value
local function by_direction(compiler, step, compute)
  return branch.choose(compiler, number.compare(compiler, "gt", step, Value.integer(0)), function()
    return compute(true)
  end, function()
    return compute(false)
  end)
end

--- The last integer that a loop may reach, for a limit that may be a float, or infinite.
---@param compiler luacl.Compiler
---@param last luacl.Value
---@param step luacl.Value
---@return luacl.Value
local function integer_limit(compiler, last, step)
  return by_direction(compiler, step, function(is_up)
    local rounded = number.round(compiler, is_up and "floor" or "ceil", last)
    return Value.scalar(compiler:cast(rounded.floored or rounded.operand, LONG))
  end)
end

--- How many turns Lua's own loop takes, if its bounds are known and it is short.
---@param first? number
---@param last? number
---@param step? number
---@return integer?
local function count_turns(first, last, step)
  if not (first and last and step) or (last - first) / step > MAX_COUNTED_TURNS then
    return nil
  end
  local turns = 0
  for _ = first * 1.0, last, step do
    turns = turns + 1
    if turns > 2 * MAX_COUNTED_TURNS then
      return nil
    end
  end
  return turns
end

--- A loop over floats multiplies its step, as adding up would lose more digits than Lua's doubles do.
---@param compiler luacl.Compiler
---@param first luacl.Value
---@param last luacl.Value
---@param step luacl.Value
---@param body fun(counter: luacl.Value)
local function count_floats(compiler, first, last, step, body)
  local turns = count_turns(constant(first), constant(last), constant(step))
  count(compiler, Value.integer(0), Value.integer(turns and turns - 1 or 2 ^ 62), ONE, function(turn)
    local value = number.arithmetic(compiler, "add", first, number.arithmetic(compiler, "mul", turn, step))
    if not turns then
      local goes_on = by_direction(compiler, step, function(is_up)
        return number.compare(compiler, is_up and "le" or "ge", value, last)
      end)
      break_if(compiler, union.negate(compiler, goes_on))
    end
    body(value)
  end)
end

KINDS["for"] = function(compiler, node)
  local first = bound(compiler, node.first, "initial value")
  local last = bound(compiler, node.last, "limit")
  local step = node.step and bound(compiler, node.step, "step") or ONE
  compiler.node = node
  branch.choose(compiler, number.compare(compiler, "eq", step, Value.integer(0)), function()
    compiler:fail "'for' step is zero"
  end)
  local function body(counter)
    scope.bind(compiler, node.declaration, counter)
    statement.block(compiler, node.body)
  end
  if first.kind == "integer" and step.kind == "integer" then
    count(compiler, first, integer_limit(compiler, last, step), step, body)
  else
    count_floats(compiler, first, last, step, body)
  end
end

--- Whether `ipairs` ends at or before a list's length, as it does unless a metamethod makes up more items.
---@param compiler luacl.Compiler
---@param list luacl.Value
---@return boolean
local function is_bounded(compiler, list)
  if list.kind == "union" or Value.lua_type(list) ~= "table" then
    return false
  end
  local handler = index.metamethod(compiler, list, "__index")
  return handler.kind == "nil" or handler.kind == "object"
end

function KINDS.for_in(compiler, node)
  local values = expression.values(compiler, node.values)
  local iterator, subject, start = values[1] or Value.NIL, values[2] or Value.NIL, values[3] or Value.NIL
  compiler.node = node
  local function body(results)
    for i, declaration in ipairs(node.declarations) do
      scope.bind(compiler, declaration, union.narrow(compiler, results[i] or Value.NIL))
    end
    statement.block(compiler, node.body)
  end
  if
    iterator.type == compiler.heap:builtin "ipairs iterator"
    and constant(start) == 0
    and is_bounded(compiler, subject)
  then
    local length = index.raw_length(compiler, subject)
    local unrolls = subject.kind == "table"
      and #Table.keys(compiler, subject --[[@as luacl.Table]]) <= MAX_UNROLLED_ITEMS
    return count(compiler, ONE, length, ONE, function(position)
      compiler.node = node
      local item = index.container(compiler, subject).get(compiler, subject, position)
      break_if(compiler, union.is_nil(compiler, item))
      body { position, item }
    end, unrolls)
  end
  local control = Slot.new(compiler, node, start)
  forever(compiler, function()
    local results = compiler:call(iterator, { subject, control:read(compiler) })
    break_if(compiler, union.is_nil(compiler, results[1] or Value.NIL))
    control:write(compiler, union.narrow(compiler, results[1]))
    body(results)
  end)
end
