--- The statements of a block, and its control flow. Pure.

local atomic = require "luacl.codegen.ir.print.atomic"
local fault = require "luacl.codegen.ir.fault"
local ir = require "luacl.codegen.ir"
local memory = require "luacl.codegen.ir.print.memory"
local operation = require "luacl.codegen.ir.print.operation"
local primitives = require "luacl.graph.primitives"
local syntax = require "luacl.codegen.ir.print.syntax"
local uses = require "luacl.codegen.ir.print.uses"
local vector = require "luacl.codegen.ir.print.vector"

---@class luacl.print.Loop
---@field last? luacl.ir.Label the label that ends its body, to which `continue` goes
---@field head? integer the number of its line, if that has no condition yet

--- Clang takes 256 nested brackets. Past the first depth an `if` is printed as jumps, which do not nest.
local DEEPEST_IF, DEEPEST_LOOP = 60, 240

local IDS = {
  global_id = "get_global_id",
  local_id = "get_local_id",
  group_id = "get_group_id",
  group_size = "get_local_size",
  global_size = "get_global_size",
  group_count = "get_num_groups",
}

--- It stops one short for the whole range of `long`, which no loop lives to see.
local COUNT_TURNS = [[
if (step > 0 ? first > last : first < last) return 0;
const ulong distance = step > 0 ? (ulong)last - first : (ulong)first - last;
return add_sat(distance / abs(step), 1UL);]]

---@type table<string, fun(writer: luacl.print.Writer, statement: luacl.ir.Statement)>
local PRINT = { load = memory.load, store = memory.store, atomic = atomic.print }

--- Prints the first `count` statements of a block, or all.
---@param writer luacl.print.Writer
---@param block luacl.ir.Block
---@param count? integer
local function print_block(writer, block, count)
  for i = 1, #block do
    if block[i].kind == "label" then
      writer.labels[block[i].label] = {}
    end
  end
  local unused = writer.uses.unused
  for i = 1, count or #block do
    local statement = block[i]
    if not (unused[statement] and uses.PURE[statement.kind]) then
      writer:begin()
      PRINT[statement.kind](writer, statement)
    end
  end
end

---@param writer luacl.print.Writer
---@param block luacl.ir.Block
local function print_nested(writer, block)
  writer.depth = writer.depth + 1
  print_block(writer, block)
  writer.depth = writer.depth - 1
end

---@param writer luacl.print.Writer
---@param number integer
---@param text string
local function rewrite(writer, number, text)
  writer.lines[number] = writer.lines[number]:match "^ *" .. text
end

function PRINT.let(writer, statement)
  writer:define(statement, operation(writer, statement))
end

function PRINT.id(writer, statement)
  local call = syntax.primary(("%s(%d)"):format(IDS[statement.action], statement.dimension))
  writer:define(statement, syntax.cast(statement.variable.dtype.name, call))
end

---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
---@return luacl.print.Term
local function assigned(writer, statement)
  local variable = statement.variable --[[@as luacl.ir.Variable]]
  local value = statement.operands[1] or ir.constant(variable.dtype, 0)
  return vector.widen(writer, value, variable.lanes or 1, writer:converted(value))
end

function PRINT.declare(writer, statement)
  writer:declare(statement.variable, assigned(writer, statement))
end

function PRINT.assign(writer, statement)
  writer:effect(writer:term(statement.variable).text .. " = " .. assigned(writer, statement).text .. ";")
end

function PRINT.barrier(writer, statement)
  local global = statement.action == "local" and "" or " | CLK_GLOBAL_MEM_FENCE"
  writer:effect("barrier(CLK_LOCAL_MEM_FENCE" .. global .. ");")
end

PRINT["return"] = function(writer)
  writer:effect "return;"
end

PRINT["break"] = function(writer)
  writer:effect "break;"
end

---@param writer luacl.print.Writer
---@param label luacl.ir.Label
---@return string
local function label_name(writer, label)
  local placed = writer.labels[label] or error "the IR jumps to a label outside its scope"
  placed.name = placed.name or writer.printer.names:fresh(label.name or "label")
  return placed.name
end

---@param writer luacl.print.Writer
---@param label luacl.ir.Label
---@return string
local function jump(writer, label)
  return writer.loop and writer.loop.last == label and "continue;"
    or "goto " .. label_name(writer, label) .. ";"
end

PRINT["goto"] = function(writer, statement)
  writer:effect(jump(writer, statement.label))
end

function PRINT.label(writer, statement)
  if writer.labels[statement.label].name or writer.uses.revisited[statement.label] then
    writer:effect(label_name(writer, statement.label) .. ":;")
  end
end

function PRINT.check(writer, statement)
  local operands, arguments = statement.operands, {}
  local fails = operands[1].value ~= 0 and syntax.negate(writer:term(operands[1]))
  for i = 1, 3 do
    arguments[i] = operands[i + 1] and writer:converted(operands[i + 1]).text or "0"
  end
  writer:flush()
  if fails then
    writer:line("if (" .. fails.text .. ") {")
  end
  local indent, record = fails and "  " or "", table.concat(fault.ARGUMENTS, ", ")
  local site = writer.printer:number_site(statement.site)
  writer:line(("%sluacl_fail(%s, %d, %s);"):format(indent, record, site, table.concat(arguments, ", ")))
  if not statement.continues then
    writer:line(indent .. (statement.label and jump(writer, statement.label) or "return;"))
  end
  if fails then
    writer:line "}"
  end
end

---@param writer luacl.print.Writer
---@param condition luacl.print.Term
---@param body luacl.ir.Block
---@param otherwise luacl.ir.Block
local function print_jumps(writer, condition, body, otherwise)
  local names = writer.printer.names
  local second, after = names:fresh "otherwise", #otherwise > 0 and names:fresh "after"
  writer:line("if (" .. syntax.negate(condition).text .. ") goto " .. second .. ";")
  print_block(writer, body)
  if after then
    writer:line("goto " .. after .. ";")
  end
  writer:line(second .. ":;")
  print_block(writer, otherwise)
  if after then
    writer:line(after .. ":;")
  end
end

--- Prints an `if` without an `else`: as a loop's condition, on one line, or on several.
---@param writer luacl.print.Writer
---@param condition luacl.print.Term
---@param body luacl.ir.Block
local function print_guard(writer, condition, body)
  local lines, loop = writer.lines, writer.loop
  if loop and loop.head == #lines and #body == 1 and body[1].kind == "break" then
    rewrite(writer, #lines, "while (" .. syntax.negate(condition).text .. ") {")
    loop.head = nil
    return
  end
  local head = writer:line("if (" .. condition.text .. ") {")
  print_nested(writer, body)
  local last = body[#body]
  local is_simple = last
    and (last.kind == "store" or last.kind == "assign" or #body == 1 and not last.variable)
  if #lines == head + 1 and is_simple and not last.body and last.kind ~= "label" then
    rewrite(writer, head, "if (" .. condition.text .. ") " .. table.remove(lines):match "^ *(.*)")
  else
    writer:line "}"
  end
end

---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
---@param condition luacl.print.Term
local function print_if(writer, statement, condition)
  local body, otherwise = statement.body or {}, statement.otherwise or {}
  writer:flush()
  if #body == 0 then
    condition, body, otherwise = syntax.negate(condition), otherwise, body
  end
  if writer.depth >= DEEPEST_IF then
    return print_jumps(writer, condition, body, otherwise)
  elseif #otherwise == 0 then
    return print_guard(writer, condition, body)
  end
  writer:line("if (" .. condition.text .. ") {")
  repeat
    print_nested(writer, body)
    if #otherwise == 0 then
      break
    end
    local head, last = writer:line "} else {", otherwise[#otherwise]
    writer.depth = writer.depth + 1
    print_block(writer, otherwise, last.kind == "if" and #otherwise - 1 or nil)
    local test = last.kind == "if" and writer:term(last.operands[1])
    local is_chained = test and head == #writer.lines
    if test and is_chained then
      rewrite(writer, head, "} else if (" .. test.text .. ") {")
      body, otherwise = last.body, last.otherwise or {}
    elseif test then
      print_if(writer, last, test)
    end
    writer.depth = writer.depth - 1
  until not is_chained
  writer:line "}"
end

PRINT["if"] = function(writer, statement)
  print_if(writer, statement, writer:term(statement.operands[1]))
end

---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
---@param header string
local function print_loop(writer, statement, header)
  if writer.depth >= DEEPEST_LOOP then
    error { site = statement.site, reason = "its loops are nested more deeply than OpenCL's compilers allow" }
  end
  local outer, body = writer.loop, statement.body --[[@as luacl.ir.Block]]
  if statement.unroll then
    writer:line(
      statement.unroll == true and "#pragma unroll" or ("#pragma unroll %d"):format(statement.unroll)
    )
  end
  local head, last = writer:line(header .. " {"), body[#body]
  writer.loop = {
    head = statement.kind == "loop" and head or nil,
    last = last and last.kind == "label" and last.label or nil,
  }
  print_nested(writer, body)
  writer.loop = outer
  writer:line "}"
end

function PRINT.loop(writer, statement)
  writer:flush()
  print_loop(writer, statement, "while (true)")
end

--- An operand of a `for`, which is evaluated once.
---@param writer luacl.print.Writer
---@param operand luacl.ir.Operand
---@return luacl.print.Term
local function fixed(writer, operand)
  if operand.mutable then
    return writer:temporary("const " .. writer:type(operand.dtype), writer:term(operand))
  end
  return operand.value and writer:converted(operand) or writer:shared(operand)
end

--- Whether the counter can go one step past the last value.
---@param statement luacl.ir.Statement
---@return boolean
local function has_room(statement)
  local dtype, last, step = statement.variable.dtype, statement.operands[2].value, statement.operands[3].value
  local beyond = type(last) == "number" and type(step) == "number" and last + 0.0 + step
  return statement.exact or beyond and dtype.safe_least <= beyond and beyond <= dtype.safe_greatest
end

--- The header of a `for` that counts its turns first, as Lua does, so that its counter may wrap.
---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
---@return string
local function counted_header(writer, statement)
  local counter, operands = assert(statement.variable), statement.operands
  local first, last, step =
    fixed(writer, operands[1]), writer:converted(operands[2]), fixed(writer, operands[3])
  writer:flush()
  writer.printer:helper("count_turns", function()
    return "ulong count_turns(long first, long last, long step)", COUNT_TURNS
  end)
  local turns = writer:temporary("ulong", syntax.call("count_turns", { first, last, step })).text
  local name = writer:christen(counter)
  local sum = { kind = "let", variable = counter, op = primitives.add, operands = { counter, {} } }
  sum.operands[2].dtype = counter.dtype
  writer.printer.terms[sum.operands[2]] = step
  local format = "for (%s %s = %s; %s > 0; %s--, %s = %s)"
  return format:format(counter.dtype.name, name, first.text, turns, turns, name, operation(writer, sum).text)
end

PRINT["for"] = function(writer, statement)
  local counter, operands = assert(statement.variable), statement.operands
  local stride = tonumber(operands[3].value or "") or statement.rises and math.huge
  if not ((stride or statement.rises) and has_room(statement)) then
    return print_loop(writer, statement, counted_header(writer, statement))
  end
  local first, last, step =
    writer:converted(operands[1]), fixed(writer, operands[2]), fixed(writer, operands[3])
  writer:flush()
  local name = writer:christen(counter)
  local test = syntax.binary(syntax.primary(name), (stride or 1) > 0 and "<=" or ">=", last)
  local advance = stride == 1 and "++" or stride == -1 and "--" or " += " .. step.text
  local header = ("for (%s %s = %s; %s; %s%s)"):format(
    counter.dtype.name,
    name,
    first.text,
    test.text,
    name,
    advance
  )
  print_loop(writer, statement, header)
end

return print_block
