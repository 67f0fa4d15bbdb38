--- Names generated kernels by what they compute, for profiles.

local internal = require("luacl.core").internal
local schedule = require "luacl.array.schedule"

local LONGEST = 60
local LETTERS = "abcdefghijlm"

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

--- What the modules whose names would tell a user little are for.
local VERBS = { fold = "reduce", prefix = "scan" }

--- An expression as text. Arrays are `a`, `b` and so on, and numbers `k`, since one kernel serves them all.
---@param program luacl.Program
---@return string?
local function expression(program)
  local texts, binds = {}, {}
  local function operand(place, least)
    return binds[place] < least and "(" .. texts[place] .. ")" or texts[place]
  end
  for place, step in ipairs(program.steps) do
    local text, operands = "k", step.operands or {}
    local infix = step.op and INFIX[step.op.name]
    if infix then
      local left = operand(operands[1], infix[1] == "^" and ATOM or infix[2])
      text = ("%s %s %s"):format(left, infix[1], operand(operands[2], infix[2] + 1))
    elseif step.op then
      local parts = {}
      for number, from in ipairs(operands) do
        parts[number] = texts[from]
      end
      local converts = not (step.op.code or step.op.render)
      text = ("%s(%s)"):format(converts and step.element.name or step.op.name, table.concat(parts, ", "))
    elseif step.leaf then
      text = step.position and "index" or LETTERS:sub(step.leaf, step.leaf)
    end
    texts[place] = #text > LONGEST and text:sub(1, LONGEST - 3) .. "..." or text
    binds[place] = infix and infix[2] or ATOM
  end
  return texts[#texts]
end

--- Labels the `kernels` that the file `caller` has built, for the expression that is being walked, if any.
---@param kernels table<string, any>
---@param verb? string
---@param caller string
return function(kernels, verb, caller)
  local module = caller:match "[/\\]algorithm[/\\]([%w_]+)" or caller:match "[/\\]array[/\\]([%w_]+)"
  local text, several = expression(schedule.program()), next(kernels, (next(kernels))) ~= nil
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
