--- Atomic operations on integers and floats of 32 and 64 bits. Pure.
---
--- OpenCL has them for integers. A float's, and what else a device lacks, is a loop that swaps the bits.

local syntax = require "luacl.codegen.ir.print.syntax"
local template = require "luacl.base.template"

local atomic = {}

--- The compute capability that brought atomic sums of doubles.
local PASCAL = 60

--- For each action: OpenCL's name for it, when it changes the `old` value, and to what.
local ACTIONS = {
  add = { builtin = "add", changes = "true", new = "old + value" },
  min = { builtin = "min", changes = "value < old", new = "value", is_extended = true },
  max = { builtin = "max", changes = "value > old", new = "value", is_extended = true },
  exchange = { builtin = "xchg", changes = "true", new = "value" },
  compare_exchange = { builtin = "cmpxchg", changes = "old == expected", new = "value" },
}

--- The first guess may be stale, as the swap corrects it. An unoptimised build, such as a race detector's,
--- reads it atomically.
local SWAP_LOOP = [[
#ifdef __NO_INLINE__
$T old = as_$T($swap((volatile $space $U *)target, 0, 0));
#else
$T old = *target;
#endif
while ($changes) {
  const $U seen = $swap((volatile $space $U *)target, as_$U(old), as_$U($new));
  if (seen == as_$U(old)) break;
  old = as_$T(seen);
}
return old;]]

local EXTENDED = [[
#ifdef cl_khr_int64_extended_atomics
return $builtin(target, value);
#else
$loop
#endif]]

local ENABLE_LONG = "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable"

local ENABLE_EXTENDED = [[
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif]]

local PTX_ADD = [[
$T old;
asm volatile("atom.global.add.f$bits %0, [%1], %2;"
  : "=$register"(old) : "l"(target), "$register"(value) : "memory");
return old;]]

---@param dtype luacl.DType
---@return string
local function family(dtype)
  return dtype.size == 8 and "atom_" or "atomic_"
end

--- The statements of a function that does what no builtin does.
---@param target luacl.Target
---@param statement luacl.ir.Statement
---@return string
local function emulation(target, statement)
  local dtype, space, action = statement.memory.dtype, statement.memory.space, ACTIONS[statement.action]
  local holes =
    { T = dtype.name, U = dtype.bits.name, space = space, changes = action.changes, new = action.new }
  holes.swap = family(dtype) .. "cmpxchg"
  if dtype.kind ~= "float" then
    return template(
      EXTENDED,
      { builtin = family(dtype) .. action.builtin, loop = template(SWAP_LOOP, holes) }
    )
  end
  local is_native = target.ptx and (dtype.size == 4 or target.compute_capability >= PASCAL)
  if is_native and space == "global" and statement.action == "add" then
    return template(PTX_ADD, { T = dtype.name, bits = 8 * dtype.size, register = dtype.name:sub(1, 1) })
  end
  return template(SWAP_LOOP, holes)
end

---@param target luacl.Target
---@param statement luacl.ir.Statement
local function check_support(target, statement)
  local dtype, reason = statement.memory.dtype, nil
  if dtype.size < 4 or dtype.kind == "opaque" then
    reason = "needs elements of int, uint, long, ulong, float or double, not " .. dtype.name
  elseif statement.memory.space == "private" then
    reason = "needs memory that work-items share"
  elseif dtype.size == 8 and not target.has_long_atomics then
    reason = ("of %s needs cl_khr_int64_base_atomics, which this device lacks"):format(dtype.name)
  end
  if reason then
    error { site = statement.site, reason = ("cl.atomic_%s %s"):format(statement.action, reason) }
  end
end

--- The name of the function that does the statement.
---@param printer luacl.Printer
---@param statement luacl.ir.Statement
---@return string
local function function_for(printer, statement)
  local dtype, space, action = statement.memory.dtype, statement.memory.space, ACTIONS[statement.action]
  local is_extended = dtype.size == 8 and action.is_extended
  if dtype.size == 8 then
    printer:include(ENABLE_LONG)
  end
  if dtype.kind ~= "float" and not is_extended then
    return family(dtype) .. action.builtin
  elseif dtype.kind ~= "float" then
    printer:include(ENABLE_EXTENDED)
  end
  local name = ("%s_%s_%s"):format(statement.action, space, dtype.name)
  printer:helper(name, function()
    local values = statement.action == "compare_exchange" and "$T expected, $T value" or "$T value"
    local signature = "$T $name(volatile $space $T *target, " .. values .. ")"
    return template(signature, { T = dtype.name, name = name, space = space }),
      emulation(printer.target, statement)
  end)
  return name
end

---@param writer luacl.print.Writer
---@param statement luacl.ir.Statement
function atomic.print(writer, statement)
  local printer, memory, operands = writer.printer, assert(statement.memory), statement.operands
  check_support(printer.target, statement)
  printer.written[memory.base or memory] = true
  local address = ("&%s[%s]"):format(printer:pointer(memory), writer:converted(operands[1]).text)
  local arguments = { syntax.primary(address) }
  for i = 2, #operands do
    arguments[i] = writer:term(operands[i])
  end
  local call = syntax.call(function_for(printer, statement), arguments)
  writer:flush()
  if statement.variable and not writer.uses.unused[statement] then
    writer:declare(statement.variable, call)
  else
    writer:line(call.text .. ";")
  end
end

return atomic
