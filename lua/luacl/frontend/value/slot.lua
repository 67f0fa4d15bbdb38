--- A Lua variable that is assigned to.
---
--- It remembers its value for as long as no other can have been stored. So in straight code it is as exact as
--- a variable that is never assigned, and only a loop or a branch makes a float of its integers.

local Region = require "luacl.frontend.region"
local TypeSet = require "luacl.frontend.value.typeset"
local Value = require "luacl.frontend.value"
local storage = require "luacl.frontend.value.storage"

---@class luacl.Slot: luacl.Holder
---@field known luacl.Value
---@field known_in luacl.Region
---@field epoch integer
local Slot = {}
Slot.__index = Slot

---@param compiler luacl.Compiler
---@param subject table what the slot is for, as a node or a declaration
---@param value luacl.Value
---@param lasts? boolean whether it must last to the end of the kernel
---@return luacl.Slot
function Slot.new(compiler, subject, value, lasts)
  local set = compiler:state(subject)
  local place = storage.variables(lasts and compiler.prologue or compiler:reserve(), subject.name)
  local slot =
    setmetatable({ set = set, place = place, region = lasts and Region.new() or compiler.region }, Slot)
  set.loops = compiler.region.loops
  slot:write(compiler, value)
  compiler.holders[#compiler.holders + 1] = set[Value.TABLE] and slot
  return slot
end

---@param compiler luacl.Compiler
---@param value luacl.Value
---@return luacl.Value
function Slot:remember(compiler, value)
  self.known, self.known_in, self.epoch = value, compiler.region, compiler.epoch
  return value
end

---@param compiler luacl.Compiler
---@return luacl.Value
function Slot:read(compiler)
  local region = self.known_in
  if self.epoch == compiler.epoch and region.loop == compiler.region.loop and Region.is_open(region) then
    return self.known
  end
  return self:remember(compiler, storage.read(compiler, self.set, self.place))
end

---@param compiler luacl.Compiler
---@param value luacl.Value
function Slot:write(compiler, value)
  TypeSet.widen(compiler, self.set, value)
  storage.write(compiler, self.set, self.place, value)
  self:remember(compiler, value)
end

return Slot
