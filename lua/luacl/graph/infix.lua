--- Writes an expression as a user would. Pure.

--- Without a `precedence`, the text needs no brackets anywhere.
---@alias luacl.Term { text: string, precedence?: integer }

--- Each operator's sign and precedence.
local INFIX = {
  add = { "+", 1 },
  sub = { "-", 1 },
  mul = { "*", 2 },
  div = { "/", 2 },
  idiv = { "//", 2 },
  mod = { "%", 2 },
  pow = { "^", 3 },
}
local ATOM = 4

---@param operand luacl.Term
---@param least integer
---@return string
local function bracket(operand, least)
  return (operand.precedence or ATOM) < least and "(" .. operand.text .. ")" or operand.text
end

---@param step luacl.Step
---@param operands luacl.Term[]
---@return luacl.Term
local function apply(step, operands)
  local name, texts = step.op.name, {}
  if step.op.program then
    name = name:gsub("[^%w_.:]", "_")
  elseif INFIX[name] then
    local sign, precedence = INFIX[name][1], INFIX[name][2]
    local left, right =
      bracket(operands[1], sign == "^" and ATOM or precedence), bracket(operands[2], precedence + 1)
    return { text = ("%s %s %s"):format(left, sign, right), precedence = precedence }
  elseif name == "neg" then
    return { text = "-" .. bracket(operands[1], ATOM), precedence = 2 }
  elseif step.op.gathers then
    return { text = ("%s[%s]"):format(operands[1].text, operands[2].text) }
  elseif step.op.picks then
    return { text = ("%s[%d]"):format(operands[1].text, step.op.picks) }
  end
  for number, operand in ipairs(operands) do
    texts[number] = operand.text
  end
  name = name == "astype" and not step.op.program and step.dtype.name or name:gsub(" ", "_")
  return { text = ("%s(%s)"):format(name, table.concat(texts, ", ")) }
end

--- The text of an expression's last step.
---@param expression luacl.Expression
---@param name_input fun(step: luacl.Step, slot: integer): string for a leaf or a constant
---@param abbreviate fun(term: luacl.Term, slot: integer, operands: luacl.Term[]): luacl.Term for the others
---@return string
return function(expression, name_input, abbreviate)
  local terms = {}
  for slot, step in ipairs(expression.steps) do
    local operands = {}
    for number, operand in ipairs(step.operands or {}) do
      operands[number] = terms[operand]
    end
    terms[slot] = step.op and abbreviate(apply(step, operands), slot, operands)
      or { text = name_input(step, slot) }
  end
  return terms[#terms].text
end
