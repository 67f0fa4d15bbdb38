--- Finds what need not be printed, and what can be printed where it is used. Pure.

local uses = {}

--- The statements that do nothing but define their variable.
uses.PURE = { let = true, load = true, id = true }

---@class luacl.print.Uses
---@field unused table<luacl.ir.Statement, boolean> those whose variable is not used
---@field single table<luacl.ir.Statement, boolean> those whose variable is used once, and in their own block
---@field revisited table<luacl.ir.Label, boolean> the labels that a later statement jumps back to

---@param body luacl.ir.Block
---@param results luacl.ir.Operand[] which are used after it
---@return luacl.print.Uses
function uses.find(body, results)
  local unused, single, revisited, placed = {}, {}, {}, {}
  --- For each variable, the block of its one use so far, or true after more.
  local used = {}

  local function visit(block)
    for i = #block, 1, -1 do
      local statement = block[i]
      local kind, variable, label = statement.kind, statement.variable, statement.label
      if statement.body then
        visit(statement.otherwise or {})
        visit(statement.body)
      elseif kind == "label" then
        placed[label] = true
      elseif label and not placed[label] then
        revisited[label] = true
      end
      local is_live = used[variable] or not uses.PURE[kind]
      if variable and kind ~= "assign" then
        -- A statement may stand in several places, and must then suit them all.
        unused[statement] = not used[variable] and unused[statement] ~= false
        single[statement] = used[variable] == block and single[statement] ~= false
        used[variable] = nil
      end
      local operands = statement.operands
      for j = 1, is_live and #operands or 0 do
        used[operands[j]] = used[operands[j]] ~= nil or block
      end
    end
  end

  for _, result in ipairs(results) do
    used[result] = true
  end
  visit(body)
  return { unused = unused, single = single, revisited = revisited }
end

return uses
