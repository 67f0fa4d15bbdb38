--- Drops the statements, labels, parameters and memories that no effect depends on. Pure.

local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local pairs = require "luacl.base.pairs"

--- These are needed only if their variable is. An endless `loop` is an effect, though an empty `for` is none.
local DEFINES = { let = true, load = true, id = true, declare = true, assign = true }
local CONTAINS = { ["if"] = true, ["for"] = true }

local NONE = {}

--- Adds to `live` what a block needs, from its end to its start.
---@param block luacl.ir.Block
---@param live table<any, boolean> the statements, operands, labels and memories that are needed
---@param passed table<luacl.ir.Variable, boolean> the variables with an assignment that was not needed
---@return boolean is_needed
local function mark(block, live, passed)
  local is_needed = false
  for i = #block, 1, -1 do
    local statement = block[i]
    local kind = statement.kind
    local is_live = kind ~= "label"
    if DEFINES[kind] then
      is_live = live[statement.variable]
      if not is_live and kind == "assign" then
        passed[statement.variable] = true
      end
    elseif statement.body then
      is_live = mark(statement.otherwise or NONE, live, passed)
      is_live = mark(statement.body, live, passed) or is_live or not CONTAINS[kind]
      live[statement] = is_live
    end
    if is_live then
      is_needed = true
      local operands = statement.operands
      for j = 1, #operands do
        live[operands[j]] = true
      end
      local subject = kind ~= "let" and (statement.memory or statement.label)
      if subject then
        live[subject] = true
        live[subject.base or subject] = true
      end
    end
  end
  return is_needed
end

---@param block luacl.ir.Block
---@param live table<any, boolean>
---@return luacl.ir.Block
local function filter(block, live)
  local copy, count = {}, 0
  for i = 1, #block do
    local statement = block[i]
    local kind, is_live = statement.kind, true
    if DEFINES[kind] then
      is_live = live[statement.variable]
    elseif kind == "label" then
      is_live = live[statement.label]
    elseif statement.body then
      is_live = live[statement]
      if is_live then
        statement = merge({}, statement)
        statement.body = filter(statement.body, live)
        statement.otherwise = statement.otherwise and filter(statement.otherwise, live)
      end
    end
    if is_live then
      count = count + 1
      copy[count] = statement
    end
  end
  return copy
end

---@generic T
---@param list T[]
---@param live table<any, boolean>
---@return T[]
local function needed(list, live)
  local kept = {}
  for _, item in ipairs(list) do
    kept[#kept + 1] = live[item] and item or nil
  end
  return kept
end

---@param program luacl.ir.Program
---@return luacl.ir.Program
return function(program)
  local live = {}
  -- A loop may read a variable above its assignment, which then takes another round.
  repeat
    local passed, is_done = {}, true
    mark(program.body, live, passed)
    for variable in pairs(passed) do
      is_done = is_done and not live[variable]
    end
  until is_done
  local swept = ir.with_body(program, filter(program.body, live))
  swept.parameters = needed(program.parameters, live)
  swept.memories = needed(program.memories, live)
  return swept
end
