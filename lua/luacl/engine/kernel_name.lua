--- Names generated kernels by what they compute, for profiles.

local internal = require("luacl.core").internal
local linearize = require "luacl.graph.linearize"
local infix = require "luacl.graph.infix"

local LONGEST = 60
local LETTERS = "abcdefghijlm"

--- What the modules whose names would tell a user little are for.
local VERBS = { fold = "reduce", prefix = "scan" }

--- An expression as text. Arrays are `a`, `b` and so on, and numbers `k`, since one kernel serves them all.
---@param expression luacl.Expression
---@return string?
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
  return spelt[1] and spelt[#spelt].text
end

--- Labels the `kernels` that the file `caller` has built, for the expression that is being walked, if any.
---@param kernels table<string, any>
---@param verb? string
---@param caller string
return function(kernels, verb, caller)
  local module = caller:match "[/\\]algorithm[/\\]([%w_]+)" or caller:match "[/\\]array[/\\]([%w_]+)"
  local text, several = describe(linearize.program()), next(kernels, (next(kernels))) ~= nil
  verb = verb or VERBS[module] or module
  if text and verb == "launch" then
    text = text == "a" and "copy(a)" or text
  else
    text = text and verb and ("%s(%s)"):format(verb, text) or verb
  end
  for name, kernel in pairs(kernels) do
    internal.label(kernel, text and several and text .. ": " .. name:gsub("^luacl_", "") or text or name)
  end
end
