--- Names generated kernels by what they compute, for profiles.

local internal = require("luacl.core").internal
local infix = require "luacl.graph.infix"

local LONGEST = 60
local LETTERS = "abcdefghijlm"

--- An expression as text. Arrays are `a`, `b` and so on, and numbers `k`, since one kernel serves them all.
---@param expression luacl.Expression
---@return string
local function describe(expression)
  local spelt = {}
  for place, step in ipairs(expression.steps) do
    local made, operands = { text = "k" }, {}
    for number, from in ipairs(step.operands or {}) do
      operands[number] = spelt[from]
    end
    if step.op then
      made = infix(step --[[@as any]], operands)
    elseif step.leaf then
      made.text = step.position and "index" or LETTERS:sub(step.leaf, step.leaf)
    end
    made.text = #made.text > LONGEST and made.text:sub(1, LONGEST - 3) .. "..." or made.text
    spelt[place] = made
  end
  return spelt[#spelt].text
end

--- Labels the kernels that were built from a description.
---@param handles table<string, any>
---@param description luacl.Description
return function(handles, description)
  local text, name = description.expression and describe(description.expression), description.name
  if text and name then
    text = ("%s(%s)"):format(name, text)
  end
  text = text == "a" and "copy(a)" or text or name
  local several = next(handles, (next(handles))) ~= nil
  for own, handle in pairs(handles) do
    internal.label(handle, text and several and text .. ": " .. own:gsub("^luacl_", "") or text or own)
  end
end
