--- LuaJIT's `bit` and Lua 5.2's `bit32`. Both work on 32 bits, which the first gives with a sign.

local DType = require "luacl.graph.dtype"
local Value = require "luacl.frontend.value"
local argument = require "luacl.frontend.library.argument"
local ir = require "luacl.codegen.ir"
local number = require "luacl.frontend.number"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.graph.primitives"
local unpack = require("luacl.base.check").unpack

local INT, LONG, UINT = DType.named.int, ir.LONG, DType.named.uint

---@alias luacl.Word luacl.ir.Operand a `uint`
---@alias luacl.OnWords fun(compiler: luacl.Compiler, ...: luacl.Word): luacl.Word

---@param value integer
---@return luacl.Word
local function word(value)
  return ir.constant(UINT, value)
end

---@param compiler luacl.Compiler
---@param name "shl"|"shr"
---@param x luacl.Word
---@param count luacl.Word of which only five bits count
---@return luacl.Word
local function shift(compiler, name, x, count)
  count = count.value and word(count.value % 32) or compiler:apply("band", count, word(31))
  return compiler:emit {
    kind = "let",
    variable = { dtype = UINT },
    op = primitives[name],
    operands = { x, count },
    exact = true,
  }
end

--- What both libraries have, and then what only `bit` has, on words.
---@type table<string, luacl.OnWords>, table<string, luacl.OnWords>
local BOTH, BIT = {}, {}

for name, identity in pairs { band = 0xffffffff, bor = 0, bxor = 0 } do
  BOTH[name] = function(compiler, first, ...)
    for _, other in ipairs { ... } do
      first = compiler:apply(name, first, other)
    end
    return first or word(identity)
  end
end

function BOTH.bnot(compiler, x)
  return compiler:apply("bnot", x)
end

function BIT.tobit(_, x)
  return x
end

function BIT.lshift(compiler, x, count)
  return shift(compiler, "shl", x, count)
end

function BIT.rshift(compiler, x, count)
  return shift(compiler, "shr", x, count)
end

function BIT.arshift(compiler, x, count)
  local sign = compiler:apply("neg", shift(compiler, "shr", x, word(31)))
  return compiler:apply("bxor", shift(compiler, "shr", compiler:apply("bxor", x, sign), count), sign)
end

function BIT.rol(compiler, x, count)
  return compiler:apply(
    "bor",
    shift(compiler, "shl", x, count),
    shift(compiler, "shr", x, compiler:apply("neg", count))
  )
end

function BIT.ror(compiler, x, count)
  return BIT.rol(compiler, x, compiler:apply("neg", count))
end

function BIT.bswap(compiler, x)
  local even, odd = BIT.rol(compiler, x, word(8)), BIT.rol(compiler, x, word(24))
  return compiler:apply(
    "bor",
    compiler:apply("band", even, word(0x00ff00ff)),
    compiler:apply("band", odd, word(0xff00ff00))
  )
end

---@type table<string, luacl.Builtin>
local bits = {}

--- How many arguments a function needs, where that is not two.
local ARITIES = { band = 0, bor = 0, bxor = 0, bnot = 1, tobit = 1, bswap = 1 }

---@param name string
---@param fn function on words
---@param dtype luacl.DType as which its result is read
local function define(name, fn, dtype)
  local least = ARITIES[name:match "[^.]*$"] or 2
  bits[name] = function(compiler, ...)
    local words = { ... }
    for position = 1, math.max(least, #words) do
      local value = argument.number(compiler, words[position], position)
      if value.kind == "float" and not (value.whole or number.as_integer(value)) then
        -- Both libraries round a fraction.
        value = number.floored(compiler:apply("rint", value.operand))
      end
      local operand = argument.integer(compiler, value, position)
      words[position] = type(operand.value) == "number" and word(operand.value % 0x100000000)
        or compiler:cast(operand, UINT)
    end
    return Value.scalar(compiler:cast(compiler:cast(fn(compiler, unpack(words)), dtype), LONG))
  end
end

for name, fn in pairs(BOTH) do
  define("bit." .. name, fn, INT)
  define("bit32." .. name, fn, UINT)
end
for name, fn in pairs(BIT) do
  define("bit." .. name, fn, INT)
end
define("bit32.lrotate", BIT.rol, UINT)
define("bit32.rrotate", BIT.ror, UINT)

local ALL, ONE = Value.long(0xffffffff), Value.long(1)

--- The shifts of `bit32` take any count, as Lua 5.4's do.
for name, primitive in pairs { lshift = "shl", rshift = "shr" } do
  bits["bit32." .. name] = function(compiler, x, count)
    local low = compiler:apply("band", argument.integer(compiler, x, 1), ALL)
    return Value.scalar(
      compiler:apply("band", compiler:apply(primitive, low, argument.integer(compiler, count, 2)), ALL)
    )
  end
end

bits["bit32.arshift"] = function(compiler, x, count)
  local signed = compiler:cast(compiler:cast(argument.integer(compiler, x, 1), INT), LONG)
  local shifted = compiler:apply(
    "shr",
    signed,
    compiler:apply("minimum", argument.integer(compiler, count, 2), Value.long(31))
  )
  return Value.scalar(compiler:apply("band", shifted, ALL))
end

bits["bit32.btest"] = function(compiler, ...)
  return Value.scalar(compiler:apply("ne", bits["bit32.band"](compiler, ...).operand, Value.long(0)))
end

--- The place of a field of bits, and a mask that is as wide as it.
---@param compiler luacl.Compiler
---@param position integer that of the first of the two arguments
---@param first luacl.Value
---@param width? luacl.Value
---@return luacl.ir.Operand, luacl.ir.Operand
local function field(compiler, position, first, width)
  local from = argument.integer(compiler, first, position)
  local count = argument.is_given(width) and argument.integer(compiler, width, position + 1) or ONE
  local is_within =
    compiler:apply("band", compiler:apply("ge", from, Value.long(0)), compiler:apply("ge", count, ONE))
  local fits = compiler:apply("le", compiler:apply("add", from, count), Value.long(32))
  compiler:check(compiler:apply("band", is_within, fits), "trying to access non-existent bits")
  return from, compiler:apply("sub", compiler:apply("shl", ONE, count), ONE)
end

bits["bit32.extract"] = function(compiler, x, first, width)
  local from, mask = field(compiler, 2, first, width)
  return Value.scalar(
    compiler:apply("band", compiler:apply("shr", argument.integer(compiler, x, 1), from), mask)
  )
end

bits["bit32.replace"] = function(compiler, x, value, first, width)
  local from, mask = field(compiler, 3, first, width)
  local old, new =
    argument.integer(compiler, x, 1), compiler:apply("shl", argument.integer(compiler, value, 2), from)
  local changes = compiler:apply("band", compiler:apply("bxor", old, new), compiler:apply("shl", mask, from))
  return Value.scalar(compiler:apply("band", compiler:apply("bxor", old, changes), ALL))
end

return bits
