--- Refuses a kernel that the device could not build or launch, so that no user sees a driver's log. Pure.

local DType = require "luacl.graph.dtype"
local ir = require "luacl.codegen.ir"

local DOUBLE = DType.named.double

--- A launch passes its arguments in one call, and Lua allows about 250.
local MAX_PARAMETERS = 200
--- The record of failed checks, and the launch's place in it.
local FAULT_BYTES = 16
--- OpenCL has no query for private memory. A CPU keeps that of a whole group on one thread's stack.
local MAX_PRIVATE_BYTES, MAX_STACK_BYTES = 2 ^ 18, 2 ^ 21

---@param program luacl.ir.Program
---@return boolean
local function uses_double(program)
  local found = false
  ir.walk(program.body, function(statement)
    local subject = statement.variable or statement.memory or statement.operands[1]
    found = found or subject ~= nil and subject.dtype == DOUBLE
    for _, operand in ipairs(statement.operands) do
      found = found or operand.dtype == DOUBLE
    end
  end)
  return found
end

---@param what string
---@param needed number
---@param most number
local function check_at_most(what, needed, most)
  if needed > most then
    error {
      reason = ("it needs %.0f %s, and at most %.0f fit this device [CL_OUT_OF_RESOURCES]"):format(
        needed,
        what,
        most
      ),
    }
  end
end

---@param program luacl.ir.Program
---@param group_size integer
---@param target luacl.Target
return function(program, group_size, target)
  if target.has_double == false and uses_double(program) then
    error {
      reason = "this device does not support its doubles (cl_khr_fp64) [CL_INVALID_OPERATION]",
    }
  end
  local bytes, count = { global = FAULT_BYTES, ["local"] = 0, private = 0 }, #program.parameters
  for _, memory in ipairs(program.memories) do
    if not memory.base then
      local element = DType.named[memory.dtype.computed] or memory.dtype
      local size = memory.space == "global" and 8 or (memory.length + 0.0) * element.size
      bytes[memory.space] = bytes[memory.space] + size
      count = count + (memory.space == "global" and 1 or 0)
    end
  end
  for _, parameter in ipairs(program.parameters) do
    local size = DType.named[parameter.dtype.computed].size
    bytes.global = bytes.global + -bytes.global % size + size
  end
  local most_private = target.kind == "cpu" and MAX_STACK_BYTES / group_size or math.huge
  check_at_most("buffers and numbers as arguments", count, MAX_PARAMETERS)
  check_at_most("bytes of arguments", bytes.global, target.max_parameter_bytes)
  check_at_most("bytes of local memory", bytes["local"], target.local_memory)
  check_at_most("bytes of lists in each work-item", bytes.private, math.min(most_private, MAX_PRIVATE_BYTES))
end
