--- What a pass knows at each point as it goes forward through a body. Pure.
---
--- Facts are set by key, and undone on leaving the code in which they hold. Those about mutable variables and
--- memories differ from path to path, and are joined where paths meet. False stands for nothing known.

local ir = require "luacl.codegen.ir"
local pairs = require "luacl.base.pairs"

--- The facts at a jump, or at the end of a branch: those up to `mark`, but for `changes`.
---@alias luacl.ir.Path { mark: integer, changes: table<any, any>, goal: any }

---@class luacl.ir.Flow
---@field facts table<any, any>
---@field top integer how many facts are set, which serves as a mark for `undo`
---@field is_reached boolean false after a jump
---@field private join fun(a: any, b: any): any
---@field private keys any[]
---@field private olds any[]
---@field private paths luacl.ir.Path[] those that have not arrived, in the order of their marks
local Flow = {}
Flow.__index = Flow

---@param join fun(a: any, b: any): any of two facts. It also gets a fact that one path alone brings, twice.
---@return luacl.ir.Flow
function Flow.new(join)
  local flow = { facts = {}, top = 0, is_reached = true, join = join, keys = {}, olds = {}, paths = {} }
  return setmetatable(flow, Flow)
end

---@param key table
---@param fact any
function Flow:set(key, fact)
  local top, facts = self.top + 1, self.facts
  self.top = top
  self.keys[top] = key
  self.olds[top] = facts[key] or false
  facts[key] = fact
end

---@param mark integer
function Flow:undo(mark)
  local facts, keys, olds, paths = self.facts, self.keys, self.olds, self.paths
  for i = self.top, mark + 1, -1 do
    local key = keys[i]
    for j = (key.mutable or key.space) and #paths or 0, 1, -1 do
      if paths[j].mark < i then
        break
      elseif paths[j].changes[key] == nil then
        paths[j].changes[key] = facts[key]
      end
    end
    facts[key] = olds[i]
  end
  for j = #paths, 1, -1 do
    if paths[j].mark <= mark then
      break
    end
    paths[j].mark = mark
  end
  self.top = mark
end

--- Ends the path, which goes on where `arrive` is called with the same goal, or nowhere without one.
---@param goal? any
function Flow:leave(goal)
  if goal and self.is_reached then
    self.paths[#self.paths + 1] = { mark = self.top, changes = {}, goal = goal }
  end
  self.is_reached = false
end

--- Goes on from an earlier point.
---@param mark integer
function Flow:resume(mark)
  self:undo(mark)
  self.is_reached = true
end

--- Joins the paths to `goal` with the present one.
---@param goal any
function Flow:arrive(goal)
  local paths, first = self.paths, 1
  while paths[first] and paths[first].goal ~= goal do
    first = first + 1
  end
  if not paths[first] then
    return
  end
  self:leave(goal)
  self:resume(paths[first].mark)
  local arrivals, kept = {}, first
  for i = first, #paths do
    local path = paths[i]
    paths[i] = nil
    if path.goal == goal then
      arrivals[#arrivals + 1] = path.changes
    else
      paths[kept] = path
      kept = kept + 1
    end
  end
  local facts, joined = self.facts, {}
  for _, changes in ipairs(arrivals) do
    for key, fact in pairs(changes) do
      for i = 1, joined[key] and 0 or #arrivals do
        local other = arrivals[i][key]
        other = other == nil and facts[key] or other
        fact = fact and other and self.join(fact, other) or false
      end
      if not joined[key] then
        joined[key] = true
        self:set(key, fact)
      end
    end
  end
end

--- Forgets all that may change in `block`.
---@param block luacl.ir.Block
---@param forget? fun(statement: luacl.ir.Statement) for what is not an assignment
function Flow:forget(block, forget)
  ir.walk(block, function(statement)
    local kind = statement.kind
    if kind == "assign" or kind == "declare" then
      if self.facts[statement.variable] then
        self:set(statement.variable, false)
      end
    elseif forget and kind ~= "let" then
      forget(statement)
    end
  end)
end

--- Passes a label. One that is jumped back to knows only what holds throughout its block.
---@param statement luacl.ir.Statement
---@param block luacl.ir.Block
---@param mark integer from the start of the block
---@param forget? fun(statement: luacl.ir.Statement)
function Flow:place(statement, block, mark, forget)
  self:arrive(statement.label)
  if statement.is_revisited then
    self:resume(mark)
    self:forget(block, forget)
  end
end

return Flow
