--- Argument checks for the Lua layer. Errors start at the user's line.

local cdata = require "luacl.base.cdata"
local import = require "luacl.base.import"
local merge = require "luacl.base.merge"
local pairs = require "luacl.base.pairs"
local printable = require "luacl.base.printable"
local internal = require("luacl.core").internal

local check = {}

---@type fun(value: any): string
check.describe = internal.describe

---@type (fun(value: any): string?)?
local math_type = rawget(math, "type")
---@type fun(value: number): integer
local to_integer = rawget(math, "tointeger") or function(value)
  return value
end

---@type fun(list: any[], first?: integer, last?: integer): ...
check.unpack = rawget(table, "unpack") or rawget(_G, "unpack")

---@param ... any
---@return { n: integer }
function check.pack(...)
  return { n = select("#", ...), ... }
end

--- What is said of an operation that only real numbers have.
check.NOT_COMPLEX = "not defined for complex numbers; apply it to their real, imag or abs"

--- Raises the error `caller: message`. If it names a vector that NumPy has as a scalar, it says so.
---@param caller string
---@param format string
---@param ... any
function check.fail(caller, format, ...)
  local caveat = ""
  for i = 1, select("#", ...) do
    caveat = caveat ~= "" and caveat or internal.type_caveat((select(i, ...)))
  end
  internal.raise(caller .. ": " .. format:format(...) .. caveat)
end

---@param caller string
---@param expected string
---@param value any
function check.mismatch(caller, expected, value)
  check.fail(caller, "expected %s, got %s", expected, check.describe(value))
end

--- The `__name` of `cl` and of its tables of functions. It is how every error, the core's too, describes the
--- argument that a colon slips in, as in `cl:zeros(3)`.
check.MODULE = "module (call its functions with '.', not ':')"

--- Refuses that argument, where the error would otherwise blame one of those that it has displaced.
---@param caller string
---@param first any
function check.no_colon(caller, first)
  local metatable = debug.getmetatable(first)
  if metatable and rawget(metatable, "__name") == check.MODULE then
    check.fail(caller, "did not expect %s", check.describe(first))
  end
end

--- Whether an error is the one that Ctrl-C raises.
---@param err any
---@return boolean
function check.is_interrupt(err)
  return type(err) == "string" and err:sub(-12) == "interrupted!"
end

--- The result of a call, or nil if it fails. Ctrl-C is no failure of the call's, and is raised again.
---@param fn function
---@param ... any
---@return any
function check.attempt(fn, ...)
  local ok, result = pcall(fn, ...)
  if not ok and check.is_interrupt(result) then
    error(result, 0)
  end
  return ok and result or nil
end

--- Makes a function that calls another, and raises its error anew as `caller`'s if it matches `pattern`.
---@param pattern string which captures the message
---@return fun(caller: string, fn: function, ...: any): any
local function renaming(pattern)
  return function(caller, fn, ...)
    local ok, result = pcall(fn, ...)
    if ok then
      return result
    end
    local message = type(result) == "string" and result:match(pattern)
    if message then
      check.fail(caller, "%s", message)
    end
    error(result, 0)
  end
end

--- Calls a function of the core, and gives its error the name `caller` in place of the function's own.
check.within = renaming "^.-:%d+: [%w_.:]+: (.*)$"
--- As `within`, for the core's internal functions, whose errors have no name.
check.naming = renaming "^.-:%d+: (.*%[CL_[%u_]+%])$"

--- Whether a number counts as an integer: before Lua 5.3, any whole number does.
---@param value number
---@return boolean
function check.is_integer(value)
  if math_type then
    return math_type(value) == "integer"
  end
  return value % 1 == 0
end

---@param value any
---@return boolean
function check.is_finite(value)
  return type(value) == "number" and value - value == 0
end

--- The value as an integer, if it is a whole number that every Lua holds exactly.
---@param value any
---@return integer?
function check.whole(value)
  local kind = type(value)
  if kind == "number" and value % 1 == 0 and value >= -2 ^ 53 and value <= 2 ^ 53 then
    return to_integer(value)
  end
  local narrowed = kind == "cdata" and cdata.narrow(value)
  return narrowed and type(narrowed) == "number" and narrowed or nil
end

---@param caller string
---@param name string
---@param value any
---@param least? integer
---@return integer
function check.integer(caller, name, value, least)
  local whole = check.whole(value)
  if not whole or (least and whole < least) then
    local expected = least and ("a whole number, %d or more"):format(least) or "a whole number"
    check.mismatch(caller .. ": " .. name, expected, value)
  end
  ---@cast whole integer
  return whole
end

---@param caller string
---@param name string
---@param value any
function check.finite(caller, name, value)
  if not check.is_finite(value) then
    local expected = cdata.is_integer(value) and "a number that Lua holds exactly" or "a finite number"
    check.mismatch(caller .. ": " .. name, expected, value)
  end
end

--- Whether `value` is an object of the core's class `name`.
---@param value any
---@param name string
---@return boolean
function check.is(value, name)
  local metatable = type(value) == "userdata" and getmetatable(value)
  return type(metatable) == "table" and rawget(metatable, "__name") == "luacl." .. name
end

--- The class of one of luacl's objects, as in "Array".
---@param value any
---@return string?
function check.class_of(value)
  local metatable = debug.getmetatable(value)
  local name = metatable and rawget(metatable, "__name")
  return type(name) == "string" and name:match "^luacl%.(%u%a*)$" or nil
end

--- An optional argument and the options after it, which may have come in its place. A list stays an argument.
---@param argument any
---@param options any
---@return any argument
---@return any options
function check.shift_options(argument, options)
  if options == nil and printable.is_plain(argument) and argument[1] == nil then
    return nil, argument
  end
  return argument, options
end

--- Checks a table of options against `kinds`, the Lua type of each. "any" leaves the check to the caller.
---@param caller string
---@param options any
---@param kinds table<string, string>
---@return table<string, any>
function check.options(caller, options, kinds)
  if options == nil then
    return {}
  elseif not printable.is_plain(options) then
    check.mismatch(caller, "a table of options", options)
  end
  for key, value in pairs(options) do
    if type(value) == "cdata" then
      value, options = cdata.narrow(value), merge({}, options)
      options[key] = value
    end
    if not kinds[key] then
      if key == 1 then
        check.fail(caller, "expected a table of options by name, got a list")
      end
      check.fail(caller, "unknown option %s", import("luacl.api.hints").option(caller, key, kinds))
    elseif kinds[key] ~= "any" and type(value) ~= kinds[key] then
      check.mismatch(caller .. ": " .. key, "a " .. kinds[key], value)
    end
  end
  return options
end

return check
