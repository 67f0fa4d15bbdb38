--- Compiles expressions.

local Key = require "luacl.frontend.container.key"
local Table = require "luacl.frontend.container.table"
local Value = require "luacl.frontend.value"
local branch = require "luacl.frontend.branch"
local index = require "luacl.frontend.index"
local operator = require "luacl.frontend.operator"
local pairs = require "luacl.base.pairs"
local scope = require "luacl.frontend.scope"
local union = require "luacl.frontend.value.union"

local expression = {}

--- The expressions with one value, and those with any number, by tag.
---@type table<string, fun(compiler: luacl.Compiler, node: luacl.syntax.Node): luacl.Value>
local SINGLE = {}
---@type table<string, fun(compiler: luacl.Compiler, node: luacl.syntax.Node): luacl.Values>
local MULTIPLE = {}

--- The first value of an expression.
---@param compiler luacl.Compiler
---@param node luacl.syntax.Node
---@return luacl.Value
function expression.value(compiler, node)
  local single = SINGLE[node.tag]
  return single and single(compiler, node) or MULTIPLE[node.tag](compiler, node)[1] or Value.NIL
end

local evaluate = expression.value

--- Appends the values of a list of expressions, of which the last may have any number.
---@param compiler luacl.Compiler
---@param nodes luacl.syntax.Node[]
---@param values? luacl.Values
---@return luacl.Values
function expression.values(compiler, nodes, values)
  values = values or {}
  for i, node in ipairs(nodes) do
    if i == #nodes and MULTIPLE[node.tag] then
      local last = MULTIPLE[node.tag](compiler, node)
      for _, value in ipairs(last) do
        values[#values + 1] = value
      end
      values.is_ragged = last.is_ragged
    else
      values[#values + 1] = evaluate(compiler, node)
    end
  end
  return values
end

---@param node luacl.syntax.Node
---@return luacl.syntax.Node
local function unwrap(node)
  return node.tag == "paren" and unwrap(node.inner) or node
end

--- The operands of `a or b or c`, or of a like chain of `and`.
---@param node luacl.syntax.Node
---@param symbol string
---@param list luacl.syntax.Node[]
---@return luacl.syntax.Node[]
local function chain_of(node, symbol, list)
  if node.operator == symbol then
    chain_of(unwrap(node.left), symbol, list)
  end
  list[#list + 1] = node.operator == symbol and node.right or node
  return list
end

--- Whether an expression is neither nil nor false.
---@param compiler luacl.Compiler
---@param node luacl.syntax.Node
---@return luacl.Value
function expression.test(compiler, node)
  node = unwrap(node)
  if node.operator == "not" then
    return union.negate(compiler, expression.test(compiler, node.operand))
  elseif node.operator ~= "and" and node.operator ~= "or" then
    return union.truth(compiler, evaluate(compiler, node))
  end
  local goes_on, left = node.operator == "and", expression.test(compiler, node.left)
  local right
  local sides = {
    [goes_on] = function()
      right = expression.test(compiler, node.right)
      return right
    end,
    [not goes_on] = function()
      return Value.boolean(not goes_on)
    end,
  }
  local result = Value.scalar(branch.choose(compiler, left, sides[true], sides[false]).operand)
  result.facts = { [goes_on] = {} }
  for _, side in ipairs { left, right } do
    for _, fact in ipairs(side.facts and side.facts[goes_on] or {}) do
      table.insert(result.facts[goes_on], fact)
    end
  end
  return result
end

---@param compiler luacl.Compiler
---@param node luacl.syntax.Node
---@return luacl.Value
local function conjunction(compiler, node)
  local left = evaluate(compiler, node.left)
  return branch.choose(compiler, union.truth(compiler, left), function()
    return evaluate(compiler, node.right)
  end, function()
    return union.assuming(left, false)
  end)
end

--- Whether an expression is plainly a condition, and so may well be false.
---@param node luacl.syntax.Node
---@return boolean
local function is_condition(node)
  local symbol = unwrap(node).operator or ""
  return symbol == "not" or symbol == "<" or symbol == ">" or symbol:find "=" ~= nil
end

--- `c and x or y` is compiled as an `if`, unless it turns out that `x` may be false.
---@param compiler luacl.Compiler
---@param node luacl.syntax.Node
---@return luacl.Value
local function disjunction(compiler, node)
  local operands, state = chain_of(node, "or", {}), compiler:state(node)
  local tested
  return branch.chain(compiler, #operands, function(case)
    local operand = unwrap(operands[case])
    local is_choice = operand.operator == "and" and not is_condition(operand.right) and not state[case]
    tested = not is_choice and evaluate(compiler, operand)
    return tested and union.truth(compiler, tested) or expression.test(compiler, operand.left)
  end, function(case)
    if case == #operands then
      return { evaluate(compiler, operands[case]) }
    elseif tested then
      return { union.assuming(tested, true) }
    end
    local value = evaluate(compiler, unwrap(operands[case]).right)
    if Value.constant(union.truth(compiler, value)) ~= true then
      state[case] = true
      compiler:retry()
    end
    return { value }
  end)[1]
end

function SINGLE.binary(compiler, node)
  if node.operator == "and" or node.operator == "or" then
    return (node.operator == "and" and conjunction or disjunction)(compiler, node)
  end
  local left = evaluate(compiler, node.left)
  local right = evaluate(compiler, node.right)
  compiler.node = node
  return operator.binary(compiler, node.operator, left, right)
end

function SINGLE.unary(compiler, node)
  if node.operator == "not" then
    return expression.test(compiler, node)
  end
  local operand = evaluate(compiler, node.operand)
  compiler.node = node
  return operator.unary(compiler, node.operator, operand)
end

for tag, value in pairs { ["nil"] = Value.NIL, ["true"] = Value.TRUE, ["false"] = Value.FALSE } do
  SINGLE[tag] = function()
    return value
  end
end

function SINGLE.integer(_, node)
  return Value.integer(node.value)
end

function SINGLE.float(compiler, node)
  return Value.float(compiler, node.value)
end

function SINGLE.string(compiler, node)
  return Value.string(compiler, node.value)
end

function SINGLE.paren(compiler, node)
  return evaluate(compiler, node.inner)
end

function SINGLE.unsupported(compiler, node)
  compiler.node = node
  return compiler:refuse("a kernel cannot have %s", node.what)
end

function SINGLE.name(compiler, node)
  compiler.node = node
  if node.declaration then
    return scope.read(compiler, node.declaration) or evaluate(compiler, node.declaration.value)
  end
  return scope.read_global(compiler, node)
end

function SINGLE.index(compiler, node)
  local object = evaluate(compiler, node.object)
  local key = evaluate(compiler, node.key)
  compiler.node = node
  return union.narrow(compiler, index.get(compiler, object, key))
end

SINGLE["function"] = function(compiler, node)
  local type = compiler:state(node)
  if not type.kind then
    type.kind, type.node = "closure", node
    compiler.heap:type(type)
  end
  type.scope, type.loops, type.pass = compiler.scope, compiler.region.loops, compiler
  return Value.of(type)
end

function SINGLE.table(compiler, node)
  local keys, fields, count = {}, {}, 0
  local function put(key, value)
    keys[#keys + 1] = not fields[key] and key or nil
    fields[key] = value
  end
  for i, item in ipairs(node.items) do
    if item.key then
      local key = evaluate(compiler, item.key)
      compiler.node = node
      key = key.kind ~= "union" and Value.constant(Key.normalize(compiler, key))
      if not key then
        compiler:refuse "the keys of a table that a kernel makes must be constants"
      end
      put(key, evaluate(compiler, item.value))
    else
      local values = i == #node.items and expression.values(compiler, { item.value })
      for _, value in ipairs(values or { evaluate(compiler, item.value) }) do
        count = count + 1
        put(count, value)
      end
    end
  end
  compiler.node = node
  return Table.new(compiler, keys, fields)
end

function MULTIPLE.vararg(compiler)
  return compiler.scope.varargs --[[@as luacl.Value[] ]]
end

function MULTIPLE.call(compiler, node)
  local callee = evaluate(compiler, node.callee)
  local arguments = expression.values(compiler, node.arguments)
  compiler.node = node
  return compiler:call(callee, arguments)
end

function MULTIPLE.method(compiler, node)
  local object = evaluate(compiler, node.object)
  compiler.node = node
  local method = index.get(compiler, object, Value.string(compiler, node.name))
  local arguments = expression.values(compiler, node.arguments, { object })
  compiler.node = node
  return compiler:call(method, arguments)
end

return expression
