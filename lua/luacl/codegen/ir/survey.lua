--- What a program does at all, which decides how it is launched. Pure.

local ir = require "luacl.codegen.ir"

---@class luacl.ir.Survey
---@field uses_groups boolean whether it needs real work-groups
---@field synchronises boolean whether its work-items wait for each other
---@field has_loops boolean

---@param program luacl.ir.Program
---@return luacl.ir.Survey
return function(program)
  local kinds, has_local = {}, false
  ir.walk(program.body, function(statement)
    kinds[statement.kind] = true
    has_local = has_local or statement.memory ~= nil and statement.memory.space == "local"
  end)
  local synchronises = kinds.barrier or kinds.reduce or false
  return {
    uses_groups = synchronises or kinds.id or has_local,
    synchronises = synchronises,
    has_loops = kinds["for"] or kinds.loop or false,
  }
end
