--- Finds what may differ among the work-items of a group, and refuses a barrier that only some may reach.
--- Pure.
---
--- A work-item that returns, or fails a check, is not counted as leaving the rest: `inert` keeps it with
--- them.

--- The variables whose values may differ, and the statements that only some of the work-items may run.
---@alias luacl.ir.Varying table<luacl.ir.Operand|luacl.ir.Statement, boolean>

local NONE = {}

local UNIFORM_IDS = { group_id = true, group_size = true }

local REASON = "%s must be reached by all the work-items of a group or by none, but here that depends on the"
  .. " work-item; move it out of the condition or loop, or return early from the kernel itself"

---@param statement luacl.ir.Statement
---@param varying luacl.ir.Varying
---@return boolean
local function has_varying_value(statement, varying)
  local kind = statement.kind
  if kind == "id" or kind == "reduce" then
    return kind == "id" and not UNIFORM_IDS[statement.action]
  elseif kind == "atomic" or kind == "load" and statement.memory.space == "private" then
    return true
  end
  for i = 1, kind == "check" and 1 or #statement.operands do
    if varying[statement.operands[i]] then
      return true
    end
  end
  return false
end

---@param program luacl.ir.Program
---@return luacl.ir.Varying
return function(program)
  --- `splits` has the loops that work-items leave at different turns, and the labels that only some jump to.
  local varying, splits, has_changed = {}, {}, true

  local function mark(set, key)
    has_changed = has_changed or not set[key]
    set[key] = true
  end

  --- `open` has the labels that some of the work-items are on their way to.
  local function visit(block, is_divergent, loop, open)
    for _, statement in ipairs(block) do
      local kind, label = statement.kind, statement.label
      if kind == "label" then
        open[label] = statement.is_revisited and splits[label] or nil
      end
      local is_partial = is_divergent or next(open) ~= nil
      local differs = is_partial or has_varying_value(statement, varying)
      varying[statement] = is_partial
      if differs and statement.variable then
        mark(varying, statement.variable)
      end
      if kind == "if" then
        visit(statement.body, differs, loop, open)
        visit(statement.otherwise or NONE, differs, loop, open)
      elseif statement.body then
        visit(statement.body, differs or splits[statement], statement, open)
        if next(open) or differs then
          mark(splits, statement)
        end
        if splits[statement] and statement.variable then
          mark(varying, statement.variable)
        end
      elseif is_partial and kind == "goto" then
        open[label] = true
        mark(splits, label)
      elseif is_partial and kind == "break" then
        mark(splits, loop)
      elseif is_partial and (kind == "barrier" or kind == "reduce") then
        local name = kind == "barrier" and "cl.barrier" or "a reduction over the work-group"
        error { site = statement.site, reason = REASON:format(name) }
      end
    end
    for _, statement in ipairs(block) do
      if statement.kind == "label" then
        open[statement.label] = nil
      end
    end
  end

  while has_changed do
    has_changed = false
    visit(program.body, false, nil, {})
  end
  return varying
end
