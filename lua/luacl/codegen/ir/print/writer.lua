--- The lines of a block as they are printed, and the C that stands for each operand. Pure.
---
--- A temporary with one use is held back, and printed inside the expression that uses it. If it reads memory
--- or a mutable variable, it is declared after all before any statement that could change those.

local literal = require "luacl.codegen.ir.print.literal"
local render = require "luacl.codegen.render"
local syntax = require "luacl.codegen.ir.print.syntax"

---@class luacl.print.Writer
---@field printer luacl.Printer
---@field uses luacl.print.Uses
---@field lines string[]
---@field depth integer
---@field loop? luacl.print.Loop the innermost
---@field labels table<luacl.ir.Label, { name?: string }>
---@field private held table<luacl.ir.Variable, integer> what each that is held back depends on
---@field private perishable luacl.ir.Variable[] those that depend on anything
---@field private dependence integer the most that the current statement's operands depend on
local Writer = {}
Writer.__index = Writer

local NOTHING, VARIABLES, MEMORY = 0, 1, 2

--- This keeps lines readable, the nesting shallow, and the time linear.
local LONGEST_FOLD = 80

---@param printer luacl.Printer
---@param uses luacl.print.Uses
---@return luacl.print.Writer
function Writer.new(printer, uses)
  local writer =
    { printer = printer, uses = uses, lines = {}, depth = 0, labels = {}, held = {}, perishable = {} }
  writer.dependence = NOTHING
  return setmetatable(writer, Writer)
end

--- The C type of a variable. A vector of bool is a mask, whose lanes are 0 or -1, as comparisons give them.
---@param dtype luacl.DType
---@param lanes? integer
---@return string
function Writer:type(dtype, lanes)
  self.printer:use(dtype, lanes)
  if dtype.kind == "bool" then
    return lanes and lanes > 1 and "int" .. render.suffix(lanes) or "bool"
  end
  return render.type(dtype, lanes or 1)
end

---@param text string
---@return integer number
function Writer:line(text)
  local lines = self.lines
  lines[#lines + 1] = ("  "):rep(self.depth) .. text
  return #lines
end

--- Gives a variable a name of its own.
---@param variable luacl.ir.Variable
---@return string
function Writer:christen(variable)
  local name = self.printer.names:fresh(variable.name)
  self.printer.terms[variable] = syntax.primary(name)
  self.held[variable] = nil
  return name
end

---@param variable luacl.ir.Variable
---@param term luacl.print.Term
function Writer:declare(variable, term)
  local type = (variable.mutable and "" or "const ") .. self:type(variable.dtype, variable.lanes)
  self:line(type .. " " .. self:christen(variable) .. " = " .. term.text .. ";")
end

--- Starts a statement.
function Writer:begin()
  self.dependence = NOTHING
end

--- Makes `term` the value of the statement's variable.
---@param statement luacl.ir.Statement
---@param term luacl.print.Term
function Writer:define(statement, term)
  local variable = statement.variable --[[@as luacl.ir.Variable]]
  if variable.name or not self.uses.single[statement] or #term.text > LONGEST_FOLD then
    return self:declare(variable, term)
  end
  local dependence = statement.kind == "load" and MEMORY or self.dependence
  self.printer:use(variable.dtype, variable.lanes)
  self.printer.terms[variable] = term
  self.held[variable] = dependence
  if dependence ~= NOTHING then
    self.perishable[#self.perishable + 1] = variable
  end
end

--- Declares all that is held back and could change. A statement calls it once it has its operands.
function Writer:flush()
  local perishable = self.perishable
  for i = 1, #perishable do
    if self.held[perishable[i]] then
      self:declare(perishable[i], self.printer.terms[perishable[i]])
    end
    perishable[i] = nil
  end
end

--- Prints a statement that has an effect.
---@param text string
function Writer:effect(text)
  self:flush()
  self:line(text)
end

--- An operand, to be printed once.
---@param operand luacl.ir.Operand
---@return luacl.print.Term
function Writer:term(operand)
  if operand.value then
    self.printer:use(operand.dtype)
    return literal.typed(operand --[[@as luacl.ir.Constant]])
  end
  local dependence = self.held[operand] or operand.mutable and VARIABLES or NOTHING
  if dependence > self.dependence then
    self.dependence = dependence
  end
  self.held[operand] = nil
  return self.printer.terms[operand]
    or error("the IR uses a variable outside its scope: " .. (operand.name or "?"))
end

--- An operand in a place where C converts it to its type.
---@param operand luacl.ir.Operand
---@return luacl.print.Term
function Writer:converted(operand)
  return operand.value
      and operand.dtype.kind == "int"
      and literal.converted(operand --[[@as luacl.ir.Constant]])
    or self:term(operand)
end

--- An operand that may be printed any number of times.
---@param operand luacl.ir.Operand
---@return luacl.print.Term
function Writer:shared(operand)
  if self.held[operand] then
    self:declare(operand --[[@as luacl.ir.Variable]], self.printer.terms[operand])
  end
  return self:term(operand)
end

--- An operand in a place that C may skip. A load there would cost a branch, and could not be started early.
---@param operand luacl.ir.Operand
---@return luacl.print.Term
function Writer:eager(operand)
  return self.held[operand] == MEMORY and self:shared(operand) or self:term(operand)
end

--- Declares a new temporary.
---@param type string
---@param term luacl.print.Term
---@return luacl.print.Term
function Writer:temporary(type, term)
  local name = self.printer.names:fresh()
  self:line(type .. " " .. name .. " = " .. term.text .. ";")
  return syntax.primary(name)
end

return Writer
