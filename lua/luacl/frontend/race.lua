--- Catches the commonest races: work-items that each update one place, as in `total[1] = total[1] + x[i]`, or
--- that share a table for their working values.
---
--- The first work-item to write a place claims it, and any other that comes to write it fails. That needs a
--- word for each place, so of an Array only an element at a constant index is watched.

local DType = require "luacl.graph.dtype"
local Value = require "luacl.frontend.value"
local branch = require "luacl.frontend.branch"
local diagnostics = require "luacl.frontend.diagnostics"
local ir = require "luacl.codegen.ir"

local INT = DType.named.int

local race = {}

local MESSAGE = "several work-items update '%s', so one would spoil another's work; "
  .. "use a local, cl.atomic_add or cl.reduction"

--- The fields of an expression that hold other expressions.
local PARTS = { "object", "key", "left", "right", "operand", "inner", "callee" }

--- Calls `test` with the parts of `a`, and the same parts of `b`, until it gives `decisive`.
---@param a luacl.syntax.Node
---@param b luacl.syntax.Node?
---@param test fun(a: luacl.syntax.Node, b: luacl.syntax.Node?): boolean
---@param decisive boolean
---@return boolean
local function search(a, b, test, decisive)
  for _, part in ipairs(PARTS) do
    if a[part] and test(a[part], b and b[part]) == decisive then
      return decisive
    end
  end
  for position, argument in ipairs(a.arguments or {}) do
    if test(argument, b and b.arguments[position]) == decisive then
      return decisive
    end
  end
  return not decisive
end

--- Whether two expressions are written alike.
---@param a luacl.syntax.Node
---@param b? luacl.syntax.Node
---@return boolean
local function is_same(a, b)
  return b ~= nil
    and a.tag == b.tag
    and a.name == b.name
    and a.value == b.value
    and a.operator == b.operator
    and search(a, b, is_same, false)
end

--- Whether an expression has `target` in it.
---@param node luacl.syntax.Node
---@param target luacl.syntax.Node
---@return boolean
local function mentions(node, target)
  return is_same(node, target)
    or search(node, nil, function(part)
      return mentions(part, target)
    end, true)
end

--- Claims a word of `memory`, unless the work-item's last claim here was of the same.
---@param compiler luacl.Compiler
---@param memory luacl.ir.Memory
---@param index luacl.ir.Operand
local function claim(compiler, memory, index)
  local last = compiler:once({}, function()
    local variable = { dtype = ir.LONG, name = "claimed", mutable = true }
    return compiler:emit { kind = "declare", variable = variable, operands = { Value.long(-1) } }
  end)
  branch.choose(compiler, Value.scalar(compiler:apply("ne", last, index)), function()
    local me, nobody =
      compiler:cast(compiler:apply("add", compiler:item(), Value.long(1)), INT), ir.constant(INT, 0)
    local owner = compiler:atomic("compare_exchange", memory, { index, nobody, me })
    local is_mine =
      compiler:apply("bor", compiler:apply("eq", owner, nobody), compiler:apply("eq", owner, me))
    compiler:check(
      is_mine,
      MESSAGE:format(diagnostics.escape(diagnostics.path(compiler.node) or "this table"))
    )
    compiler:emit { kind = "assign", variable = last, operands = { index } }
  end)
end

--- Work-items may take turns at a place if there are barriers between them.
---@param compiler luacl.Compiler
---@return boolean
local function is_watching(compiler)
  return compiler.options.checked ~= false and not compiler.heap.has_barriers
end

--- Goes before a store in a plain table. Any work-items may store the same constant, as in `found.any =
--- true`.
---@param compiler luacl.Compiler
---@param place luacl.Cell
---@param value luacl.Value
function race.guard_cell(compiler, place, value)
  local column, is_constant = place.column, value.kind == "nil" or Value.constant(value) ~= nil
  if
    is_watching(compiler)
    and column.is_read
    and not (is_constant or place.is_own or column.class.spawned)
  then
    claim(compiler, place:memory(compiler, "owner", INT), place.index)
  end
end

--- Goes before the assignment of `value` to `target`, which is `object[key]`.
---@param compiler luacl.Compiler
---@param target luacl.syntax.Node
---@param value? luacl.syntax.Node
---@param object luacl.Value
---@param key luacl.Value
function race.guard_element(compiler, target, value, object, key)
  local is_fixed = object.kind == "array" and object.type.slot and Value.constant(key)
  if is_fixed and is_watching(compiler) and value and mentions(value, target) then
    local state = compiler:state(target)
    state.class = state.class or compiler.heap:new_spawned({ name = "owner", path = "owner" }, 1)
    state.class.spawned.pass = compiler
    claim(compiler, state.class.spawned.counter, Value.long(0))
  end
end

return race
