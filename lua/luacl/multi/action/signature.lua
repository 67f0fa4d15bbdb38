--- The parameters of an action's kernel, and the conversion of Lua values to them.

local check = require "luacl.base.check"
local core = require "luacl.core"
local printable = require "luacl.base.printable"

local form = {}

--- A pointer parameter, with the count that follows it.
---@class luacl.action.Pair
---@field label string the pointer, as messages name it
---@field type any of the elements; `uchar` for a void pointer
---@field is_void boolean
---@field count_label string
---@field count_type any

---@class luacl.action.Form
---@field input luacl.action.Pair
---@field result luacl.action.Pair
---@field data? luacl.action.Pair

local ROLES = { "input", "result", "data" }
local WANTED = "(input, input_count, result, result_count [, data, data_count])"
local COUNTS = { int = true, uint = true, long = true, ulong = true, short = true, ushort = true }

---@param arg table<string, any>
---@return string
local function label(arg)
  return ("%s %s"):format(arg.type, arg.name)
end

--- Raises unless the kernel has an action's parameters.
---@param caller string
---@param kernel any
---@return luacl.action.Form
function form.read(caller, kernel)
  local args, name = kernel.args, kernel.name
  if #args ~= 4 and #args ~= 6 then
    check.fail(caller, "the kernel %s must take %s, but has %d parameters", name, WANTED, #args)
  end

  local function demand(holds, position, rule)
    if not holds then
      local role = ROLES[math.ceil(position / 2)] .. (position % 2 == 0 and "_count" or "")
      check.fail(
        caller,
        "%s: parameter %d (%s) is the %s, and must %s",
        name,
        position,
        label(args[position]),
        role,
        rule
      )
    end
  end

  local found = {}
  for i = 1, #args, 2 do
    local role, pointer, count = ROLES[math.ceil(i / 2)], args[i], args[i + 1]
    if not (pointer.type and count.type) then
      check.fail(caller, "the driver cannot describe the parameters of %s", name)
    end
    local space, is_void = pointer.address_space, pointer.type == "void*"
    local is_const = space == "constant" or table.concat(pointer.qualifiers or {}, " "):find "const"
    local is_pointer = (space == "global" or space == "constant") and (pointer.access or "none") == "none"
    demand(is_pointer, i, "be a global or constant pointer")
    demand(pointer.base_type or is_void, i, "point at a type whose size is known")
    demand(role ~= "result" or not is_const, i, "not be const")
    demand(role ~= "data" or is_const, i, "be const, since all tasks share it")
    local count_type = count.address_space == "private" and count.base_type
    demand(count_type and COUNTS[count_type.name], i + 1, "be an integer of 16 bits or more")
    found[role] = {
      label = ("%s (%s)"):format(role, label(pointer)),
      type = pointer.base_type or core.type "uchar",
      is_void = is_void,
      count_label = ("%s_count (%s)"):format(role, label(count)),
      count_type = count_type,
    }
  end
  return found
end

--- Whether two devices' kernels take the same bytes, which an #if may prevent.
---@param a luacl.action.Form
---@param b luacl.action.Form
---@return boolean
function form.same(a, b)
  for _, role in ipairs(ROLES) do
    local x, y = a[role], b[role]
    if x and y then
      if x.type.name ~= y.type.name or x.type.size ~= y.type.size then
        return false
      end
    elseif x or y then
      return false
    end
  end
  return true
end

--- The name of a scalar, or of a vector's.
---@param element any
---@return string?
local function lane(element)
  return not element.fields and element.name:match "^%a+" or nil
end

---@param caller string
---@param pair luacl.action.Pair
---@param count integer
function form.check_count(caller, pair, count)
  check.within(caller .. ": " .. pair.count_label, core.host, pair.count_type, { count })
end

--- A new Host with the elements of `value`, so that the script may go on to change its own.
---@param caller string
---@param pair luacl.action.Pair
---@param value any
---@return any
function form.copy(caller, pair, value)
  local where, element = caller .. ": " .. pair.label, pair.type
  local is_text = type(value) == "string" and element.size == 1
  if check.is(value, "Host") then
    value = check.within(where, function()
      local own = value.type
      local mixes = pair.is_void or (lane(own) and lane(own) == lane(element))
      return mixes and own ~= element and value:as(element) or value
    end)
  elseif not is_text and not printable.is_plain(value) then
    check.mismatch(where, element.size == 1 and "a Host, a list or a string" or "a Host or a list", value)
  end
  local host = check.within(where, core.host, element, value)
  form.check_count(caller, pair, #host)
  return host
end

return form
