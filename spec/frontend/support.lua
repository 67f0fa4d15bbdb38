-- Shows syntax trees as text. It needs no busted, so that child processes on Lua 5.5 can use it.
local source = require "luacl.frontend.source"

local support = {}

support.load = loadstring or load

-- The fields that are shown, in order.
local FIELDS =
  [[operator object callee name key operand inner left right what declaration declarations targets
  parameters first last step condition clauses items arguments values value body otherwise]]

--- A tree in brackets, such as `(binary + x 1)`. A float has a point, and a global starts with `_G.`.
function support.show(node)
  if type(node) ~= "table" then
    return tostring(node)
  elseif node.tag == "integer" or node.tag == "float" then
    local digits = type(node.value) == "string" and node.value or ("%.17g"):format(node.value)
    return node.tag == "float" and digits:gsub("^%d+$", "%0.0") or digits
  elseif node.tag == "string" then
    return "'" .. node.value .. "'"
  elseif node.tag == "name" then
    return node.declaration and node.name or "_G." .. node.name
  elseif node.name and not node.tag then
    return node.name
  end
  local parts = { node.tag }
  for _, item in ipairs(node) do
    parts[#parts + 1] = support.show(item)
  end
  for field in FIELDS:gmatch "%S+" do
    parts[#parts + 1] = node[field] and support.show(node[field])
  end
  return (node.tag and "(%s)" or "[%s]"):format(table.concat(parts, " "))
end

--- What a function returns first, as its text has it, or else the reason that its text was not found.
function support.result(fn)
  local node, reason = source.find(fn)
  return node and support.show(node.body[#node.body].values[1]) or reason
end

return support
