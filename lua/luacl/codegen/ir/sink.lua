--- Moves long code that ends by leaving a loop to after that loop. It takes the result of `narrow`. Pure.
---
--- The lanes of a warp or of a vector leave a loop at different turns. In the loop, such code would run once
--- for each of those turns, and after it, it runs once for all the lanes.

local DType = require "luacl.graph.dtype"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"

local INT, append = DType.named.int, ir.append

--- Less work than this is cheaper than the variables that carry its operands.
local LEAST_WORK = 12

--- NVIDIA's compiler would follow the number of an exit back to it, and undo the move.
---@type luacl.Primitive
local HIDE = {
  name = "hide",
  arity = 1,
  render = function(_, names)
    return ("hide_exit(%s)"):format(names[1])
  end,
  preamble = function()
    return { 'int hide_exit(int number) {\n  asm volatile("" : "+r"(number));\n  return number;\n}' }
  end,
}

--- The variables and labels that a block defines.
---@param block luacl.ir.Block
---@return table<any, boolean>
local function defined_in(block)
  local defined = {}
  ir.walk(block, function(statement)
    local kind = statement.kind
    defined[kind == "label" and statement.label or kind ~= "assign" and statement.variable or defined] = true
  end)
  return defined
end

--- Whether a branch is long, and has no way back into its loop.
---@param side luacl.ir.Block
---@param inner table<any, boolean> what the loop defines
---@return boolean
local function is_long_exit(side, inner)
  if not ir.ends_in_jump(side) then
    return false
  end
  local own, work = defined_in(side), 0
  ir.walk(side, function(statement)
    local op, label = statement.op, statement.label
    work = work
      + (statement.body and LEAST_WORK / 2 or op and op.floats and 4 or op and op ~= ir.CAST and 1 or 0)
    work = inner[label] and not own[label] and -math.huge or work
  end)
  return work >= LEAST_WORK
end

---@class luacl.ir.Sinking
---@field inner table<any, boolean>
---@field before luacl.ir.Block for the declarations
---@field taken luacl.ir.Variable the number of the exit that was taken, or 0
---@field done luacl.ir.Label where the code after the exits starts
---@field exits luacl.ir.Block[]

--- Appends a copy of `source` to `block`, in which a `break` goes to `done`.
---@param block luacl.ir.Block
---@param source luacl.ir.Block
---@param rename fun(operand: luacl.ir.Operand): luacl.ir.Operand
---@param done? luacl.ir.Label
---@return luacl.ir.Block
local function copy_exit(block, source, rename, done)
  for _, original in ipairs(source) do
    local statement = merge(merge({}, original), { operands = {} })
    for i, operand in ipairs(original.operands) do
      statement.operands[i] = rename(operand)
    end
    statement.variable = original.variable and rename(original.variable)
    statement.body = original.body
      and copy_exit({}, original.body, rename, original.kind == "if" and done or nil)
    statement.otherwise = original.otherwise and copy_exit({}, original.otherwise, rename, done)
    block[#block + 1] = done and original.kind == "break" and { kind = "goto", label = done, operands = {} }
      or statement
  end
  return block
end

--- Takes an exit out of the loop, and gives what stays in its place.
---@param self luacl.ir.Sinking
---@param side luacl.ir.Block
---@return luacl.ir.Block
local function take(self, side)
  local own, renamed, stub, moved = defined_in(side), {}, {}, {}
  local function rename(operand)
    if self.inner[operand] and not own[operand] and not renamed[operand] then
      local dtype = operand.dtype
      local saved = append(
        self.before,
        "declare",
        { variable = { dtype = dtype, name = operand.name, mutable = true } }
      ).variable
      append(stub, "assign", {
        variable = saved,
        operands = { operand.mutable and ir.let(stub, dtype, ir.CAST, operand) or operand },
      })
      renamed[operand] = operand.mutable and saved or ir.let(moved, dtype, ir.CAST, saved)
    end
    return renamed[operand] or operand
  end
  for _, statement in ipairs(copy_exit({}, side, rename, self.done)) do
    moved[#moved + 1] = statement
  end
  table.insert(self.exits, moved)
  append(stub, "assign", { variable = self.taken, operands = { ir.constant(INT, #self.exits) } })
  append(stub, "break", {})
  return stub
end

---@param self luacl.ir.Sinking
---@param block luacl.ir.Block whose statements with blocks are copies
local function visit(self, block)
  for _, statement in ipairs(block) do
    local sides = statement.kind == "if" and { "body", statement.otherwise and "otherwise" } or {}
    for _, field in ipairs(sides) do
      if is_long_exit(statement[field], self.inner) then
        statement[field] = take(self, statement[field])
      else
        visit(self, statement[field])
      end
    end
  end
end

---@param program luacl.ir.Program
---@param target luacl.Target
---@return luacl.ir.Program
return function(program, target)
  local body = ir.rewrite(program.body, function(statement, block)
    if statement.kind ~= "for" and statement.kind ~= "loop" or statement.parallel then
      block[#block + 1] = statement
      return
    end
    local taken = { dtype = INT, name = "exit", mutable = true }
    local self = {
      inner = defined_in { statement },
      before = block,
      taken = taken,
      done = { name = "done" },
      exits = {},
    }
    visit(self, statement.body)
    block[#block + 1] = self.exits[1] and { kind = "declare", variable = taken, operands = {} }
    block[#block + 1] = statement
    local number = self.exits[1] and ir.let(block, INT, target.ptx and HIDE or ir.CAST, taken)
    for exit, moved in ipairs(self.exits) do
      append(
        block,
        "if",
        { operands = { ir.apply(block, "eq", number, ir.constant(INT, exit)) }, body = moved }
      )
    end
    block[#block + 1] = number and { kind = "label", label = self.done, operands = {} }
  end)
  return ir.with_body(program, body)
end
