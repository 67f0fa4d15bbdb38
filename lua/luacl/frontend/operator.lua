--- Lua's operators on values of any type, with their metamethods.

local Table = require "luacl.frontend.container.table"
local TypeSet = require "luacl.frontend.value.typeset"
local Value = require "luacl.frontend.value"
local branch = require "luacl.frontend.branch"
local index = require "luacl.frontend.index"
local number = require "luacl.frontend.number"
local pairs = require "luacl.base.pairs"
local text = require "luacl.frontend.value.text"
local union = require "luacl.frontend.value.union"

local NUMBER = Value.NUMBER

local operator = {}

--- Calls the metamethod of either operand, or else `otherwise`.
---@param compiler luacl.Compiler
---@param event string
---@param a luacl.Value
---@param b luacl.Value
---@param otherwise fun(): luacl.Value?
---@return luacl.Value
local function metamethod(compiler, event, a, b, otherwise)
  local function try(operand, next)
    return union.apply(compiler, function(_, handler)
      if handler.kind == "nil" then
        return next()
      end
      return compiler:call(handler, { a, b })[1] or Value.NIL
    end, index.metamethod(compiler, operand, event))
  end
  return try(a, function()
    return try(b, otherwise)
  end)
end

--- As `metamethod`, for operands that must have one. The error blames the first that is no number.
---@param compiler luacl.Compiler
---@param name string
---@param verb string
---@param a luacl.Value
---@param b luacl.Value
---@return luacl.Value
local function overloaded(compiler, name, verb, a, b)
  local node = compiler.node
  return metamethod(compiler, "__" .. name, a, b, function()
    local is_fine = a.type == NUMBER or name == "concat" and Value.lua_type(a) == "string"
    local culprit = is_fine and b or a
    if culprit.kind == "array" and culprit.type.axis then
      compiler:refuse "a kernel computes with an Array's elements, not with all of it at once; index it"
    elseif Value.lua_type(culprit) == "string" then
      compiler:refuse "a kernel does no arithmetic on strings; convert them with tonumber beforehand"
    end
    index.fail(compiler, verb, culprit, node.operand or is_fine and node.right or node.left)
  end)
end

---@alias luacl.Operator
---| fun(compiler: luacl.Compiler, a: luacl.Value, b: luacl.Value, name: string): luacl.Value

---@type luacl.Operator
local function arithmetic(compiler, a, b, name)
  if a.type == NUMBER and b.type == NUMBER then
    return name == "unm" and number.negate(compiler, a) or number.arithmetic(compiler, name, a, b)
  end
  return overloaded(compiler, name, "perform arithmetic on", a, b)
end

---@type luacl.Operator
local function bitwise(compiler, a, b, name)
  if a.type ~= NUMBER or b.type ~= NUMBER then
    return overloaded(compiler, name, "perform bitwise operation on", a, b)
  end
  local x, y = number.exact(compiler, a), name ~= "bnot" and number.exact(compiler, b) or nil
  local count = name == "shl" and x.value and Value.constant(Value.scalar(y or x))
  if count and 0 <= count and count < 52 then
    return number.arithmetic(compiler, "mul", Value.scalar(x), Value.integer(2 ^ count))
  end
  return Value.scalar(compiler:apply(name, x, y))
end

---@type luacl.Operator
local function order(compiler, a, b, name)
  if a.type == NUMBER and b.type == NUMBER then
    return number.compare(compiler, name, a, b)
  elseif name == "gt" or name == "ge" then
    return order(compiler, b, a, name == "gt" and "lt" or "le")
  elseif a.kind == "string" and b.kind == "string" then
    return Value.boolean(a.type.text < b.type.text or name == "le" and a.type == b.type)
  end
  local result = metamethod(compiler, "__" .. name, a, b, function()
    local left, right = Value.lua_type(a), Value.lua_type(b)
    local operands = left == right and ("two %s values"):format(left) or ("%s with %s"):format(left, right)
    compiler:fail("attempt to compare " .. operands)
  end)
  return union.truth(compiler, result)
end

---@type luacl.Operator
local function concatenate(compiler, a, b)
  local function is_text(value)
    return value.type == NUMBER or Value.lua_type(value) == "string"
  end
  if is_text(a) and is_text(b) then
    return text.join(compiler, text.parts(a), text.parts(b))
  end
  return overloaded(compiler, "concat", "concatenate", a, b)
end

--- Equality without `__eq`, of values that are no unions.
---@param compiler luacl.Compiler
---@param a luacl.Value
---@param b luacl.Value
---@return luacl.Value
function operator.raw_equal(compiler, a, b)
  if Value.lua_type(a) ~= Value.lua_type(b) then
    return Value.FALSE
  elseif a.kind == "text" or b.kind == "text" or a.kind == "foreign" and a.type == b.type then
    compiler:refuse("a kernel cannot compare these two %s values", Value.lua_type(a))
  elseif a.type == NUMBER then
    return number.compare(compiler, "eq", a, b)
  elseif a.kind == "table" and b.kind == "table" then
    return Table.equal(compiler, a --[[@as luacl.Table]], b --[[@as luacl.Table]])
  elseif a.kind == "table" and b.type.spawned or b.kind == "table" and a.type.spawned then
    local form = TypeSet.find((a.kind == "table" and a or b) --[[@as luacl.Table]].form)
    form.is_compared = true
    if form.class then
      Table.publish(compiler, form)
    end
    return Value.FALSE
  elseif a.type ~= b.type then
    compiler.heap:keep_apart(a.type, b.type)
    return Value.FALSE
  elseif not a.operand or a.operand.value and b.operand.value then
    return Value.boolean(not a.operand or a.operand.value == b.operand.value)
  end
  return Value.scalar(compiler:apply("eq", a.operand, b.operand))
end

---@type luacl.Operator
local function equal(compiler, a, b)
  local is_same = operator.raw_equal(compiler, a, b)
  if Value.lua_type(a) ~= "table" or Value.lua_type(b) ~= "table" then
    return is_same
  end
  return branch.choose(compiler, is_same, function()
    return Value.TRUE
  end, function()
    local result = metamethod(compiler, "__eq", a, b, function()
      return Value.FALSE
    end)
    return union.truth(compiler, result)
  end)
end

--- Whether two values are equal. A union that is compared with nil or a string needs no branch.
---@param compiler luacl.Compiler
---@param a luacl.Value
---@param b luacl.Value
---@return luacl.Value
local function equal_any(compiler, a, b)
  if b.kind == "union" and a.kind ~= "union" then
    return equal_any(compiler, b, a)
  elseif b.kind == "nil" then
    return union.is_nil(compiler, a)
  elseif a.kind == "union" and b.kind == "string" then
    return Value.scalar(union.has_type(compiler, a, b.type))
  end
  return union.apply(compiler, equal, a, b)
end

--- Each binary operator's implementation, and the name that it is given.
---@type table<string, { [1]: luacl.Operator, [2]: string }>
local BINARY = { [".."] = { concatenate, "concat" } }
for implementation, names in pairs {
  [arithmetic] = { add = "+", sub = "-", mul = "*", div = "/", idiv = "//", mod = "%", pow = "^" },
  [bitwise] = { band = "&", bor = "|", bxor = "~", shl = "<<", shr = ">>" },
  [order] = { lt = "<", le = "<=", gt = ">", ge = ">=" },
} do
  for name, symbol in pairs(names) do
    BINARY[symbol] = { implementation, name }
  end
end

--- Applies any binary operator but `and` and `or`.
---@param compiler luacl.Compiler
---@param symbol string
---@param a luacl.Value
---@param b luacl.Value
---@return luacl.Value
function operator.binary(compiler, symbol, a, b)
  local entry = BINARY[symbol]
  if entry then
    return union.apply(compiler, entry[1], a, b, entry[2])
  end
  local is_equal = equal_any(compiler, a, b)
  return symbol == "==" and is_equal or union.negate(compiler, is_equal)
end

--- Applies `-`, `~` or `#`.
---@param compiler luacl.Compiler
---@param symbol string
---@param operand luacl.Value
---@return luacl.Value
function operator.unary(compiler, symbol, operand)
  if symbol == "#" then
    return index.length(compiler, operand)
  end
  return union.apply(compiler, function(_, value)
    return symbol == "-" and arithmetic(compiler, value, value, "unm")
      or bitwise(compiler, value, value, "bnot")
  end, operand)
end

return operator
