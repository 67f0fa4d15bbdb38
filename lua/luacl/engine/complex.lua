--- Complex numbers on the host: tables with the floats `re` and `im`. In a trace those may be traced numbers.
---
--- The core loads this module when a complex type is first named, as luacl.graph.dtype does while it loads.
--- So whatever needs that module is imported when it is used.

local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local import = require "luacl.base.import"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"

---@class luacl.Complex
---@field re number
---@field im number

local complex = {}

---@type table<string, function>
local methods = {}

--- Its name is not that of a class, since Lua kernels and `cl.compile` look into it as into any table.
---@type table<string, any>
local metatable = { __name = "complex number", __cl_complex = true, __index = methods }
complex.metatable = metatable
debug.getregistry()["luacl.complex"] = metatable

--- The operation that each method and metamethod does, by which Lua kernels know them.
---@type table<function, string>
complex.names = {}

---@param value any
---@return boolean
function complex.is(value)
  return getmetatable(value) == metatable
end

--- A Lua number as a float. A traced number stays as it is.
---@param caller string
---@param value any
---@param expected string
---@return any
local function read_part(caller, value, expected)
  if type(value) == "number" or cdata.is_integer(value) then
    return tonumber(value) * 1.0
  end
  local state = import("luacl.engine.scalar").peek(value)
  if not state then
    check.mismatch(caller, expected, value)
  end
  return state.value and state.value * 1.0 or value
end

---@param re any
---@param im any
---@return luacl.Complex
function complex.new(re, im)
  local caller, expected = "cl.complex", "a real number or an Array"
  return setmetatable(
    { re = read_part(caller, re, expected), im = read_part(caller, im, expected) },
    metatable
  )
end

---@param caller string
---@param value any
---@return any re
---@return any im
local function parts_of(caller, value)
  if complex.is(value) then
    return value.re, value.im
  end
  return read_part(caller, value, "a number or an Array"), 0.0
end

--- Applies a primitive to numbers, as complex ones.
---@param caller string
---@param op luacl.Primitive
---@param a any
---@param b? any
---@return luacl.Complex|number|boolean
function complex.apply(caller, op, a, b)
  if not op.code.complex then
    check.fail(caller, check.NOT_COMPLEX)
  end
  local formulas, parts = import "luacl.graph.complex", { parts_of(caller, a) }
  if op.arity == 2 then
    parts[3], parts[4] = parts_of(caller, b)
    op = formulas.specialize(op, parts[4] == 0 and parts[3])
  end
  for _, part in ipairs(parts) do
    if type(part) ~= "number" then
      return import("luacl.engine.scalar").trace_of(check.unpack(parts)):complex_arithmetic(op, parts)
    end
  end
  local re, im = formulas.evaluate(op, import "luacl.graph.complex.host", check.unpack(parts))
  return im and complex.new(re, im) or re
end

--- The function for an operator or a method. With an Array, it is the Array's own.
---@param name string
---@param caller string
---@return function
local function define(name, caller)
  local op = primitives[name]
  local function apply(a, b)
    if op.arity == 2 and check.class_of(b) == "Array" then
      return b[name](a, b)
    end
    return complex.apply(caller, op, a, b)
  end
  complex.names[apply] = name
  return apply
end

for name, op in pairs(primitives) do
  methods[name] = op.code.complex and not op.selects and define(name, name) or nil
end

-- stylua: ignore
for name, symbol in pairs {
  add = "+", sub = "-", mul = "*", div = "/", pow = "^", mod = "%", idiv = "//",
  band = "&", bor = "|", bxor = "~", shl = "<<", shr = ">>",
} do
  metatable["__" .. name] = define(name, "operator " .. symbol)
end
metatable.__unm = methods.neg

for name, symbol in pairs { lt = "<", le = "<=" } do
  metatable["__" .. name] = function()
    check.fail("operator " .. symbol, check.NOT_COMPLEX)
  end
  complex.names[metatable["__" .. name]] = name
end

function metatable.__eq(a, b)
  return complex.is(a) and complex.is(b) and methods.eq(a, b)
end
complex.names[metatable.__eq] = "eq"

---@param part any
---@return string
local function show(part)
  return type(part) ~= "number" and "?" or part ~= part and "nan" or ("%.14g"):format(part)
end

function metatable.__tostring(self)
  local im = show(self.im)
  return ("%s%s%si"):format(show(self.re), im:find "^%-" and "" or "+", im)
end
complex.names[metatable.__tostring] = "complex_tostring"

function metatable.__concat(a, b)
  return (complex.is(a) and tostring(a) or a) .. (complex.is(b) and tostring(b) or b)
end

return complex
