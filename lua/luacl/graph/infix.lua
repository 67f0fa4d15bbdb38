--- Writes the steps of an expression as a user would. Pure.

--- `bind` is how tightly the text holds together: by default, wholly.
---@alias luacl.Spelt { text: string, bind?: integer }

--- Each operator's sign, and how tightly it binds.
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

---@param operand luacl.Spelt
---@param least integer
---@return string
local function held(operand, least)
  return (operand.bind or ATOM) < least and "(" .. operand.text .. ")" or operand.text
end

---@param step { op: luacl.Primitive, element: luacl.DType }
---@param operands luacl.Spelt[]
---@return luacl.Spelt
return function(step, operands)
  local name, texts = step.op.name, {}
  if INFIX[name] then
    local sign, bind = INFIX[name][1], INFIX[name][2]
    local left, right = held(operands[1], sign == "^" and ATOM or bind), held(operands[2], bind + 1)
    return { text = ("%s %s %s"):format(left, sign, right), bind = bind }
  elseif name == "neg" then
    return { text = "-" .. held(operands[1], ATOM), bind = 2 }
  end
  for number, operand in ipairs(operands) do
    texts[number] = operand.text
  end
  name = name == "astype" and step.dtype.name or name:gsub(" ", "_")
  return { text = ("%s(%s)"):format(name, table.concat(texts, ", ")) }
end
