--- Turns forward jumps back into branches and breaks where that needs no copy, and marks the labels that are
--- jumped back to. Pure.

local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"

local NONE = {}

--- A long chain of early returns stays flat past this depth.
local DEEPEST = 24

--- The places that a point of the program leads straight to, as a linked list of labels.
---@alias luacl.ir.Places { label: luacl.ir.Label, next: luacl.ir.Places? }

---@param places? luacl.ir.Places
---@param label luacl.ir.Label
---@return boolean
local function includes(places, label)
  while places and places.label ~= label do
    places = places.next
  end
  return places ~= nil
end

--- The labels that follow `block[i]` at once.
---@param block luacl.ir.Block
---@param i integer
---@param last integer
---@param tail? luacl.ir.Places those that follow `block[last]`
---@return luacl.ir.Places?
local function places_after(block, i, last, tail)
  if i == last then
    return tail
  end
  local following = block[i + 1]
  return following.kind == "label"
      and { label = following.label, next = places_after(block, i + 1, last, tail) }
    or nil
end

---@param block? luacl.ir.Block
---@return luacl.ir.Label?
local function final_jump(block)
  local last = block and block[#block]
  return last and last.kind == "goto" and last.label or nil
end

--- For an `if` with a branch that jumps over the statements after it, the last of those.
---@param block luacl.ir.Block
---@param i integer
---@param last integer
---@param tail? luacl.ir.Places
---@param label? luacl.ir.Label
---@return integer?
local function skipped_until(block, i, last, tail, label)
  if not label then
    return nil
  end
  local stop = i
  while stop < last and block[stop + 1].kind ~= "label" do
    stop = stop + 1
  end
  return stop > i and includes(places_after(block, stop, last, tail), label) and stop or nil
end

---@param program luacl.ir.Program
---@return luacl.ir.Program
return function(program)
  local placed, depth = {}, 0

  --- Appends the statements from `first` to `last`. `exits` are the labels that a `break` leads to.
  local function visit(copy, block, first, last, tail, exits)
    depth = depth + 1
    local i = first
    while i <= last do
      local statement = block[i]
      local kind, stop = statement.kind, i
      if kind == "label" then
        statement = merge({}, statement)
        placed[statement.label] = statement
      elseif kind == "goto" then
        if placed[statement.label] then
          placed[statement.label].is_revisited = true
        elseif includes(places_after(block, i, last, tail), statement.label) then
          statement = nil
        elseif includes(exits, statement.label) then
          statement = { kind = "break", operands = NONE }
        end
      elseif kind == "if" then
        local body, otherwise = statement.body, statement.otherwise or NONE
        local label = depth < DEEPEST and (final_jump(body) or final_jump(otherwise)) or nil
        stop = skipped_until(block, i, last, tail, label) or i
        local after = places_after(block, stop, last, tail)
        statement = { kind = "if", operands = statement.operands, body = {}, otherwise = {} }
        local takes_rest = stop > i and (final_jump(body) and statement.otherwise or statement.body)
        visit(statement.body, body, 1, #body, takes_rest ~= statement.body and after or nil, exits)
        visit(
          statement.otherwise,
          otherwise,
          1,
          #otherwise,
          takes_rest ~= statement.otherwise and after or nil,
          exits
        )
        visit(takes_rest, block, i + 1, stop, after, exits)
      elseif statement.body then
        local body = statement.body
        statement = merge({}, statement)
        statement.body = visit({}, body, 1, #body, nil, places_after(block, i, last, tail))
      end
      copy[#copy + 1] = statement
      i = stop + 1
    end
    depth = depth - 1
    return copy
  end

  return ir.with_body(program, visit({}, program.body, 1, #program.body))
end
