--- The expression of a `let`. Pure.
---
--- A primitive whose code is one operator or one call is printed in place. Any other becomes a function, so
--- that each operand is printed once, and `mod_long(a, b)` says what is meant.

local DType = require "luacl.graph.dtype"
local elementary = require "luacl.codegen.ir.print.elementary"
local ir = require "luacl.codegen.ir"
local primitives = require "luacl.graph.primitives"
local render = require "luacl.codegen.render"
local syntax = require "luacl.codegen.ir.print.syntax"
local vector = require "luacl.codegen.ir.print.vector"

---@alias luacl.print.Operation
---| fun(writer: luacl.print.Writer, statement: luacl.ir.Statement, lanes: integer): luacl.print.Term

--- C's operators, for integers that wrap in C too or that are known not to wrap.
local WRAPPING = { add = "$a + $b", sub = "$a - $b", mul = "$a * $b", neg = "-$a" }
local EXACT = { idiv = "$a / $b", mod = "$a % $b", shl = "$a << $b", shr = "$a >> $b" }

local OPPOSITES = { ["<"] = ">=", ["<="] = ">", [">"] = "<=", [">="] = "<", ["=="] = "!=", ["!="] = "==" }

--- The operators on bools: for scalars, and for masks.
local LOGICAL = {
  [primitives.band] = { "&&", "&" },
  [primitives.bor] = { "||", "|" },
  [primitives.bxor] = { "!=", "^" },
}

--- If one of eight doubles is 0, PoCL can take seconds over their remainders, and gets the others' powers
--- wrong. It has no such fault with four.
local IN_FOURS = {}
for name in ("mod fmod remainder pow powr"):gmatch "%S+" do
  IN_FOURS[primitives[name]] = true
end

--- The shape of each piece of code.
---@type table<string, { binary?: string, unary?: string, call?: string }>
local FORMS = setmetatable({}, {
  __index = function(forms, code)
    local name, arguments = code:match "^([a-z0-9_]+)%((.*)%)$"
    local is_call = arguments == "$a" or arguments == "$a, $b" or arguments == "$a, $b, $c"
    forms[code] = {
      binary = code:match "^%$a ([-+*/%%<>=!&|^]+) %$b$",
      unary = code:match "^([-~]?)%$a$",
      call = is_call and name or nil,
    }
    return forms[code]
  end,
})

---@param statement luacl.ir.Statement
---@param dtype luacl.DType
---@return string
local function code_of(statement, dtype)
  local op = statement.op --[[@as luacl.Primitive]]
  local name = op == primitives[op.name] and (dtype.kind == "int" or dtype.kind == "uint") and op.name
  local wraps_alike = dtype.kind == "uint" and dtype.size >= 4
  return (statement.exact or wraps_alike) and WRAPPING[name]
    or statement.exact and EXACT[name]
    or op.code[dtype.kind]
    or error(("the IR has no %s of %s"):format(op.name, dtype.name))
end

--- Calls a function, which is defined on its first use.
---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
---@param lanes integer
---@param name string
---@param value fun(): string its result in terms of `a`, `b` and `c`
---@return luacl.print.Term
local function call_helper(writer, statement, lanes, name, value)
  local result, parameters, arguments = statement.variable.dtype, {}, {}
  for i, operand in ipairs(statement.operands) do
    local term = lanes == 1 and writer:converted(operand) or vector.widen(writer, operand, lanes)
    parameters[i] = render.type(operand.dtype, lanes) .. " " .. ("abc"):sub(i, i)
    arguments[i] = vector.to_elements(operand.dtype, lanes, term)
  end
  name = name .. render.suffix(lanes)
  writer.printer:helper(name, function()
    local signature = ("%s %s(%s)"):format(render.type(result, lanes), name, table.concat(parameters, ", "))
    return signature, "return " .. value() .. ";"
  end)
  return vector.from_elements(result, lanes, syntax.call(name, arguments))
end

---@param writer luacl.print.Writer
---@param operands luacl.ir.Operand[]
---@param operator string
---@param lanes integer
---@return luacl.print.Term
local function binary(writer, operands, operator, lanes)
  local a, b = operands[1], operands[2]
  local is_shift = operator == "<<" or operator == ">>"
  -- C broadcasts a scalar that meets a vector, and converts a literal that meets a variable.
  local left = (b.lanes or 1) == lanes and not is_shift and not b.value and writer:converted(a)
    or vector.widen(writer, a, lanes)
  local right = writer:converted(b)
  if operator == "+" and b.value and right.text:find "^%-" then
    return syntax.binary(left, "-", syntax.primary(right.text:sub(2)))
  end
  local term = syntax.binary(left, operator, right)
  local opposite = OPPOSITES[operator]
  if opposite and (a.dtype.kind ~= "float" or operator == "==" or operator == "!=") then
    term.opposite = syntax.binary(left, opposite, right)
  end
  return term
end

---@param writer luacl.print.Writer
---@param operands luacl.ir.Operand[]
---@param form { binary?: string, unary?: string, call?: string }
---@param lanes integer
---@return luacl.print.Term
local function in_place(writer, operands, form, lanes)
  if form.binary then
    return binary(writer, operands, form.binary, lanes)
  end
  local terms = {}
  for i, operand in ipairs(operands) do
    terms[i] = vector.widen(writer, operand, lanes)
  end
  return form.call and syntax.call(form.call, terms)
    or form.unary == "" and terms[1]
    or syntax.unary(form.unary, terms[1])
end

---@type luacl.print.Operation
local function arithmetic(writer, statement, lanes)
  local op, operands = assert(statement.op), statement.operands
  local dtype = operands[#operands].dtype
  local form = FORMS[code_of(statement, dtype)]
  local must_round = dtype.name == "half" and not op.gives_bool
  if not next(form) or must_round or dtype.kind == "bool" then
    return call_helper(writer, statement, lanes, writer.printer:stem(op) .. "_" .. dtype.name, function()
      return render.apply(op, dtype, lanes, "a", "b", "c")
    end)
  end
  local term = in_place(writer, operands, form, lanes)
  if op.gives_bool then
    return vector.mask(dtype, lanes, term)
  end
  -- C computes small scalars as `int`.
  return lanes == 1 and dtype.size < 4 and syntax.cast(dtype.name, term) or term
end

---@type luacl.print.Operation
local function logic(writer, statement, lanes)
  local a, b = statement.operands[1], statement.operands[2]
  local first = vector.widen(writer, a, lanes)
  if not b then
    return lanes == 1 and syntax.negate(first) or syntax.unary("~", first)
  end
  local operators = LOGICAL[statement.op]
  return lanes == 1 and syntax.binary(first, operators[1], writer:eager(b))
    or syntax.binary(first, operators[2], vector.widen(writer, b, lanes))
end

--- Whether an operand is not zero, at its own width.
---@param writer luacl.print.Writer
---@param operand luacl.ir.Operand
---@return luacl.print.Term
local function truth(writer, operand)
  local dtype, lanes = operand.dtype, operand.lanes or 1
  return dtype.kind == "bool" and writer:term(operand)
    or vector.mask(dtype, lanes, binary(writer, { operand, ir.constant(dtype, 0) }, "!=", lanes))
end

---@type luacl.print.Operation
local function where(writer, statement, lanes)
  local condition, yes, no = statement.operands[1], statement.operands[2], statement.operands[3]
  local dtype, test = no.dtype, truth(writer, condition)
  local is_vector = (condition.lanes or 1) > 1
  local take = is_vector and writer.term or writer.eager
  local term = syntax.choice(
    is_vector and vector.selector(dtype, lanes, test) or test,
    vector.widen(writer, yes, lanes, take(writer, yes)),
    vector.widen(writer, no, lanes, take(writer, no))
  )
  local is_promoted = lanes == 1 and dtype.size < 4 and (dtype.kind == "int" or dtype.kind == "uint")
  return is_promoted and syntax.cast(dtype.name, term) or term
end

---@type luacl.print.Operation
local function cast(writer, statement, lanes)
  local operand = statement.operands[1]
  local from, to = operand.dtype, statement.variable.dtype
  if from == to or from.name == "half" and to.name == "float" then
    return vector.widen(writer, operand, lanes)
  elseif to.kind == "bool" then
    return vector.widen(writer, { dtype = to, lanes = operand.lanes }, lanes, truth(writer, operand))
  elseif to.name == "half" or from.kind == "float" and to.kind ~= "float" and not statement.exact then
    return call_helper(writer, statement, lanes, from.name .. "_to_" .. to.name, function()
      return render.cast(from, to, lanes, "a")
    end)
  elseif lanes == 1 then
    return syntax.cast(to.computed, writer:term(operand))
  end
  local term = vector.widen(writer, operand, lanes)
  return vector.convert(to.computed, lanes, from.kind == "bool" and syntax.unary("-", term) or term)
end

---@type luacl.print.Operation
local function own_function(writer, statement, lanes)
  local dtype, name = statement.variable.dtype, elementary.define(writer.printer, assert(statement.op), lanes)
  local term = in_place(writer, statement.operands, { call = name }, lanes)
  return dtype.name == "half" and syntax.opaque(render.cast(DType.named.float, dtype, lanes, term.text))
    or term
end

---@type luacl.print.Operation
local function in_fours(writer, statement, lanes)
  local op, dtype = assert(statement.op), statement.variable.dtype
  return call_helper(writer, statement, lanes, op.name .. "_double", function()
    local parts = {}
    for first = 0, lanes - 1, 4 do
      local four = (".s%x%x%x%x"):format(first, first + 1, first + 2, first + 3)
      parts[#parts + 1] = render.apply(op, dtype, 4, "a" .. four, "b" .. four)
    end
    return ("(%s)(%s)"):format(render.type(dtype, lanes), table.concat(parts, ", "))
  end)
end

--- An operation that prints itself, from the names of its operands.
---@type luacl.print.Operation
local function custom(writer, statement, lanes)
  local op, names = assert(statement.op), {}
  for i, operand in ipairs(statement.operands) do
    local term = vector.widen(writer, operand, lanes, writer:shared(operand))
    names[i] = syntax.tight(vector.to_elements(operand.dtype, lanes, term))
  end
  local term = syntax.opaque(op.render(lanes, names, statement.access --[[@as luacl.Access]]))
  return vector.from_elements(statement.variable.dtype, lanes, term)
end

---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
---@return luacl.print.Term
return function(writer, statement)
  local op, lanes = assert(statement.op), statement.variable.lanes or 1
  for _, piece in ipairs(op.preamble and op.preamble(lanes) or {}) do
    writer.printer:include(piece)
  end
  local is_logic = (LOGICAL[op] or op == primitives.bnot) and statement.variable.dtype.kind == "bool"
  local dtype, target = statement.variable.dtype, writer.printer.target
  local print = vector.OPERATIONS[op]
    or dtype.computed == "float" and elementary.has(op, lanes, target) and own_function
    or IN_FOURS[op] and target.kind == "cpu" and lanes > 4 and dtype.name == "double" and in_fours
    or op.render and custom
    or not op.code and cast
    or op.selects and where
    or is_logic and logic
    or arithmetic
  return print(writer, statement, lanes)
end
