--- Reads the subscripts of `einsum`. Pure.

local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"

--- What names an axis: a letter, or for one under an ellipsis its place from the end of that.
---@alias luacl.Label string|integer

local CALLER = "cl.einsum"

--- The labels of one term.
---@param term string
---@param ellipsis integer how many axes its ellipsis stands for, if it has one
---@return luacl.Label[]
local function read_labels(term, ellipsis)
  local before, dots, after = term:match "^([a-zA-Z]*)(%.*)([a-zA-Z]*)$"
  if dots ~= "" and dots ~= "..." then
    check.fail(CALLER, "a term is letters and at most one '...', and '%s' is not", term)
  end
  local labels = {}
  for letter in before:gmatch "." do
    labels[#labels + 1] = letter
  end
  for place = dots == "" and 0 or ellipsis, 1, -1 do
    labels[#labels + 1] = place
  end
  for letter in after:gmatch "." do
    labels[#labels + 1] = letter
  end
  return labels
end

--- The output that subscripts without `->` stand for: the letters that come once, sorted.
---@param inputs string
---@return string
local function implicit_output(inputs)
  local output = "..."
  for code = ("A"):byte(), ("z"):byte() do
    local letter = string.char(code)
    output = letter:find "[a-zA-Z]" and select(2, inputs:gsub(letter, "")) == 1 and output .. letter or output
  end
  return output
end

--- The labels of the output, which must be among those of the `inputs`.
---@param term string
---@param inputs string
---@param ellipsis integer
---@return luacl.Label[]
local function read_output(term, inputs, ellipsis)
  local labels, is_named = read_labels(term, ellipsis), {}
  for _, label in ipairs(labels) do
    if is_named[label] then
      check.fail(CALLER, "'%s' comes twice in the output", label)
    elseif type(label) == "string" and not inputs:find(label, 1, true) then
      check.fail(CALLER, "'%s' is in the output, but in no operand", label)
    end
    is_named[label] = true
  end
  if ellipsis > 0 and not is_named[1] then
    check.fail(CALLER, "the operands have axes under '...', so the output needs '...' too")
  end
  return labels
end

--- The label of each axis of each operand, and of the output.
---@param subscripts any
---@param shapes luacl.Shape[]
---@return luacl.Label[][] operands
---@return luacl.Label[] output
return function(subscripts, shapes)
  if type(subscripts) ~= "string" then
    check.mismatch(CALLER, "subscripts such as 'ij,jk->ik'", subscripts)
  end
  local text = subscripts:gsub("%s", "")
  local inputs, output = text:match "^(.-)%->(.*)$"
  inputs = inputs or text
  local count = select(2, inputs:gsub(",", "")) + 1
  if count ~= #shapes then
    check.fail(
      CALLER,
      "the subscripts '%s' are for %d operands, and there are %d",
      subscripts,
      count,
      #shapes
    )
  end
  local operands, widest = {}, 0
  for term in (inputs .. ","):gmatch "(.-)," do
    local shape = shapes[#operands + 1]
    local ellipsis = math.max(#shape - #read_labels(term, 0), 0)
    local labels = read_labels(term, ellipsis)
    -- No Array lacks axes, so one of shape {1} may stand for a number.
    if #labels ~= #shape and not (term == "" and Shape.equal(shape, { 1 })) then
      check.fail(
        CALLER,
        "'%s' does not match shape %s, of operand %d",
        term,
        Shape.show(shape),
        #operands + 1
      )
    end
    operands[#operands + 1] = labels
    widest = math.max(widest, term == "" and 0 or ellipsis)
  end
  return operands, read_output(output or implicit_output(inputs), inputs, widest)
end
