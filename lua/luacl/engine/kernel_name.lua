--- Names generated kernels by what they compute, for profiles.

local pairs = require "luacl.base.pairs"
local internal = require("luacl.core").internal
local infix = require "luacl.graph.infix"

local LONGEST = 60
local LETTERS = "abcdefghijlm"

--- Arrays are `a`, `b` and so on, and numbers `k`, since one kernel serves them all.
---@param step luacl.Step
---@return string
local function name_input(step)
  return step.position and "index" or step.leaf and LETTERS:sub(step.leaf, step.leaf) or "k"
end

---@param term luacl.Term
---@return luacl.Term
local function truncate(term)
  term.text = #term.text > LONGEST and term.text:sub(1, LONGEST - 3) .. "..." or term.text
  return term
end

--- Labels the kernels that were built from a description.
---@param handles table<string, any>
---@param description luacl.Description
return function(handles, description)
  local expression, name = description.expression, description.name
  local text = expression and infix(expression, name_input, truncate)
  if text and name then
    text = ("%s(%s)"):format(name, text)
  end
  text = text == "a" and "copy(a)" or text or name
  local several = next(handles, (next(handles))) ~= nil
  for identifier, handle in pairs(handles) do
    internal.label(
      handle,
      (description.kernels[identifier] or {}).label
        or text and several and text .. ": " .. identifier:gsub("^luacl_", "")
        or text
        or identifier
    )
  end
end
