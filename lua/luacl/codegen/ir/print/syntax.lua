--- C's expressions, with no more parentheses than they need. Pure.

---@class luacl.print.Term
---@field text string
---@field precedence integer
---@field opposite? luacl.print.Term for a condition, its negation, where that is simpler than `!`
---@field sized? table<integer, luacl.print.Term> for a mask, the same with lanes of another size in bytes

local syntax = {}

local PRIMARY, UNARY, CONDITIONAL = 13, 12, 1

-- stylua: ignore
local BINARY = {
  ["*"] = 11, ["/"] = 11, ["%"] = 11, ["+"] = 10, ["-"] = 10, ["<<"] = 9, [">>"] = 9,
  ["<"] = 8, ["<="] = 8, [">"] = 8, [">="] = 8, ["=="] = 7, ["!="] = 7,
  ["&"] = 6, ["^"] = 5, ["|"] = 4, ["&&"] = 3, ["||"] = 2,
}

--- Few readers know where these stand among the others.
local BITWISE = { ["<<"] = true, [">>"] = true, ["&"] = true, ["^"] = true, ["|"] = true }

---@param term luacl.print.Term
---@param precedence integer
---@return string
local function at_least(term, precedence)
  return term.precedence >= precedence and term.text or "(" .. term.text .. ")"
end

--- A name, or other text that binds as tightly.
---@param text string
---@return luacl.print.Term
function syntax.primary(text)
  return { text = text, precedence = PRIMARY }
end

--- Any expression.
---@param text string
---@return luacl.print.Term
function syntax.opaque(text)
  local is_primary = text:find "^[%w_]+$" or text:find "^[%w_]+%b()$" or text:find "^[%w_]+%b[]$"
  return { text = text, precedence = is_primary and PRIMARY or 0 }
end

--- The text of `term`, fit to stand before a dot or a bracket.
---@param term luacl.print.Term
---@return string
function syntax.tight(term)
  return at_least(term, PRIMARY)
end

---@param operator string which may be a cast
---@param term luacl.print.Term
---@return luacl.print.Term
function syntax.unary(operator, term)
  local would_decrement = operator == "-" and term.text:find "^%-"
  return { text = operator .. at_least(term, would_decrement and PRIMARY or UNARY), precedence = UNARY }
end

---@param type string a scalar type
---@param term luacl.print.Term
---@return luacl.print.Term
function syntax.cast(type, term)
  return syntax.unary("(" .. type .. ")", term)
end

---@param left luacl.print.Term
---@param operator string
---@param right luacl.print.Term
---@return luacl.print.Term
function syntax.binary(left, operator, right)
  local precedence = BINARY[operator]
  local needed = BITWISE[operator] and UNARY or precedence + 1
  local first = left.precedence == precedence and left.text or at_least(left, needed)
  return { text = first .. " " .. operator .. " " .. at_least(right, needed), precedence = precedence }
end

---@param condition luacl.print.Term
---@param yes luacl.print.Term
---@param no luacl.print.Term
---@return luacl.print.Term
function syntax.choice(condition, yes, no)
  local text = at_least(condition, CONDITIONAL + 1) .. " ? " .. at_least(yes, CONDITIONAL + 1)
  return { text = text .. " : " .. at_least(no, CONDITIONAL), precedence = CONDITIONAL }
end

---@param name string
---@param arguments luacl.print.Term[]
---@return luacl.print.Term
function syntax.call(name, arguments)
  local texts = {}
  for i = 1, #arguments do
    texts[i] = arguments[i].text
  end
  return { text = name .. "(" .. table.concat(texts, ", ") .. ")", precedence = PRIMARY }
end

--- A vector of the items, or of one item in every lane.
---@param type string
---@param items luacl.print.Term[]
---@return luacl.print.Term
function syntax.vector(type, items)
  return { text = syntax.call("(" .. type .. ")", items).text, precedence = UNARY }
end

---@param condition luacl.print.Term a scalar
---@return luacl.print.Term
function syntax.negate(condition)
  local source = condition.opposite or syntax.unary("!", condition)
  return { text = source.text, precedence = source.precedence, opposite = condition }
end

return syntax
