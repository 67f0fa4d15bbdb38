--- The control flow of a gang. Pure.
---
--- What is uniform stays as it is. Otherwise a block runs under a mask: that with which it was entered, less
--- the lanes that have since been parked at labels ahead. Only what is cheap and harmless ever runs with no
--- lane at all, so a uniform load or division is never made unless a work-item would make it.

local EMIT = require "luacl.codegen.ir.vectorize.values"
local cost = require "luacl.codegen.ir.vectorize.cost"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local uniform = require "luacl.codegen.ir.uniform"

local TRUE = ir.constant(ir.BOOL, 1)

local emit_block

---@param gang luacl.vectorize.Gang
---@param entry? luacl.ir.Variable
---@param labels luacl.ir.Label[]
---@return luacl.ir.Variable?
local function without_parked(gang, entry, labels)
  local mask = entry
  for _, label in ipairs(labels) do
    local others = gang:apply("bnot", gang.parked[label])
    mask = mask and gang:apply("band", mask, others) or others
  end
  if labels[1] then
    mask.name = "active"
  end
  return mask
end

---@param gang luacl.vectorize.Gang
---@param label? luacl.ir.Label where to go if no lane is left. Without it, that is out of the loop.
local function jump_if_none(gang, label)
  local is_empty = ir.apply(gang.block, "bnot", ir.let(gang.block, ir.BOOL, ir.ANY, gang.mask))
  local jump = { kind = label and "goto" or "break", label = label, operands = {} }
  gang:emit { kind = "if", operands = { is_empty }, body = { jump } }
end

--- Declares the lanes that wait at each of a block's labels, and gives the indices of those labels.
---@param gang luacl.vectorize.Gang
---@param block luacl.ir.Block
---@return integer[]
local function declare_parked(gang, block)
  local stops, awaited = {}, {}
  for i, statement in ipairs(block) do
    local label = statement.label
    for _, escape in ipairs(gang.facts.escapes[statement] or {}) do
      awaited[escape] = true
    end
    if label and statement.kind == "label" and awaited[label] then
      stops[#stops + 1] = i
      local variable =
        { dtype = ir.BOOL, lanes = gang.lanes, mutable = true, name = "at " .. (label.name or "label") }
      gang.parked[label] = gang:emit { kind = "declare", variable = variable }
    end
  end
  return stops
end

--- Emits a block under the current mask.
---@param gang luacl.vectorize.Gang
---@param block luacl.ir.Block
---@param is_loop? boolean whether it is a loop's body, which ends for good once no lane is left
function emit_block(gang, block, is_loop)
  local entry, pending, stops, stop = gang.mask, {}, declare_parked(gang, block), 1
  local past
  for i, statement in ipairs(block) do
    EMIT[statement.kind](gang, statement)
    stop = stops[stop] == i and stop + 1 or stop
    if uniform.pass(pending, statement, gang.facts.escapes) then
      gang.mask = without_parked(gang, entry, pending)
      local label = stops[stop] and block[stops[stop]].label
      if pending[1] and is_loop and not label then
        jump_if_none(gang)
      elseif
        pending[1] and cost.is_worth_skipping(block, i + 1, (stops[stop] or #block + 1) - 1, gang.facts)
      then
        past = past or not label and { name = "skip" } or nil
        jump_if_none(gang, label or past)
      end
    elseif statement.kind == "label" then
      -- A jump may have passed the definition of the mask.
      gang.mask = without_parked(gang, entry, pending)
    end
  end
  if past then
    gang:emit { kind = "label", label = past }
  end
  gang.mask = entry
end

---@param gang luacl.vectorize.Gang
---@param block luacl.ir.Block
---@param mask luacl.ir.Variable
---@param is_rare? boolean
local function emit_branch(gang, block, mask, is_rare)
  local outer = gang.mask
  gang.mask = mask
  if cost.is_worth_skipping(block, 1, #block, gang.facts) then
    gang:if_any(mask, function()
      emit_block(gang, block)
    end).is_rare = is_rare
  else
    emit_block(gang, block)
  end
  gang.mask = outer
end

EMIT["if"] = function(gang, statement)
  local condition, body, otherwise =
    gang:value(statement.operands[1]), assert(statement.body), assert(statement.otherwise)
  if condition.lanes then
    ---@cast condition luacl.ir.Variable
    local others = otherwise[1] and gang:restrict(gang:apply("bnot", condition))
    emit_branch(gang, body, gang:restrict(condition), statement.is_rare)
    if others then
      emit_branch(gang, otherwise, others)
    end
    return
  end
  local copy = merge({}, statement)
  copy.body = gang:nested(function()
    emit_block(gang, body)
  end)
  copy.otherwise = gang:nested(function()
    emit_block(gang, otherwise)
  end)
  gang:emit(copy)
end

function EMIT.loop(gang, statement)
  local entry, escapes, copy = gang.mask, gang.facts.escapes[statement], merge({}, statement)
  copy.label = nil
  copy.diverges = escapes and true
  copy.body = gang:nested(function()
    gang.mask = without_parked(gang, entry, escapes or {})
    emit_block(gang, statement.body, true)
  end)
  gang.mask = entry
  gang:emit(copy)
end

EMIT["for"] = EMIT.loop

EMIT["goto"] = function(gang, statement)
  if gang.facts.parks[statement] then
    local parked = gang.parked[statement.label]
    gang:emit {
      kind = "assign",
      variable = parked,
      operands = { gang:apply("bor", parked, gang.mask or TRUE) },
    }
  else
    gang:emit { kind = statement.kind, label = statement.kind == "goto" and statement.label or nil }
  end
end

EMIT["break"] = EMIT["goto"]

function EMIT.label(gang, statement)
  gang:emit(statement)
end

return emit_block
