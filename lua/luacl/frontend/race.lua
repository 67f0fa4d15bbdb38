--- Catches the commonest race: work-items that each update one place, as in `total[1] = total[1] + x[i]`.
---
--- The first work-item to update a place claims it, and any other that comes to update it fails. That needs a
--- word for each place, so of an Array only an element at a constant index is watched.

local DType = require "luacl.graph.dtype"
local Host = require "luacl.frontend.container.host"
local Value = require "luacl.frontend.value"
local diagnostics = require "luacl.frontend.diagnostics"
local ir = require "luacl.codegen.ir"

local INT = DType.named.int

local race = {}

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

--- The word by which a place is claimed, unless it is surely the work-item's own or is not watched.
---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key luacl.Value
---@return luacl.ir.Memory?
---@return luacl.ir.Operand? index
local function word_of(compiler, object, key)
  local axes = compiler.program.axes ---@cast axes -?
  if key.kind == "union" or key.operand == axes[1].index and not axes[2] then
    return nil
  elseif object.kind == "object" and not object.operand then
    return Host.word(compiler, object, key, "owner", INT)
  elseif object.kind == "array" and object.type.slot and Value.constant(key) then
    local state = compiler:state(key.type)
    state.class = state.class or compiler.heap:new_spawned({ name = "owner", path = "owner" }, 1)
    state.class.spawned.pass = compiler
    return state.class.spawned.counter, Value.long(0)
  end
  return nil
end

--- Goes before the assignment of `value` to `target`, which is `object[key]`.
---@param compiler luacl.Compiler
---@param target luacl.syntax.Node
---@param value? luacl.syntax.Node
---@param object luacl.Value
---@param key luacl.Value
function race.guard(compiler, target, value, object, key)
  if compiler.options.checked == false or not value or not mentions(value, target) then
    return
  end
  local memory, index = word_of(compiler, object, key)
  if memory then
    local me, nobody =
      compiler:cast(compiler:apply("add", compiler:item(), Value.long(1)), INT), ir.constant(INT, 0)
    local owner = compiler:atomic("compare_exchange", memory, { index, nobody, me })
    local is_mine =
      compiler:apply("bor", compiler:apply("eq", owner, nobody), compiler:apply("eq", owner, me))
    local name = diagnostics.escape(diagnostics.path(target) or "this")
    compiler:check(
      is_mine,
      ("several work-items update '%s', and updates would be lost; use cl.atomic_add or cl.reduction"):format(
        name
      )
    )
  end
end

return race
