--- Writes JSON. Pure.

local pairs = require "luacl.base.pairs"

local json = {}

--- The core gives only valid UTF-8. The class is spelt out, as `%c` depends on the locale.
---@param text string
---@return string
function json.quote(text)
  local escaped = text:gsub("[^ !#-Z%[%]^-~\128-\255]", function(character)
    return ("\\u%04x"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

--- Indented text with sorted keys. A table with no string key is a list.
---@param value any plain data
---@param indent? string
---@return string
function json.encode(value, indent)
  if type(value) == "string" then
    return json.quote(value)
  elseif type(value) == "number" and value - value == 0 then
    return (("%.17g"):format(value):gsub(",", "."))
  elseif type(value) ~= "table" then
    return type(value) == "boolean" and tostring(value) or "null"
  end
  indent = indent or "\n"
  local inner, items, brackets = indent .. "  ", {}, "[]"
  if type(next(value)) == "string" then
    for key, item in pairs(value) do
      items[#items + 1] = json.quote(key) .. ": " .. json.encode(item, inner)
    end
    table.sort(items)
    brackets = "{}"
  else
    for i, item in ipairs(value) do
      items[i] = json.encode(item, inner)
    end
  end
  if #items == 0 then
    return brackets
  end
  return brackets:sub(1, 1) .. inner .. table.concat(items, "," .. inner) .. indent .. brackets:sub(2)
end

return json
