--- `math.random`. Draw `n` of a work-item, from 0, is at the place `item + n * items` of a Philox stream.

local DType = require "luacl.graph.dtype"
local Value = require "luacl.frontend.value"
local argument = require "luacl.frontend.library.argument"
local ir = require "luacl.codegen.ir"
local philox = require "luacl.codegen.philox"

local LONG, ULONG = ir.LONG, DType.named.ulong

--- The launch gives these. Floats come from its stream, and integers from the one after.
local SEED = { dtype = ULONG, name = "seed", key = "seed" }
local STREAM = { dtype = LONG, name = "stream", key = "stream", is_late = true }
local ITEMS = { dtype = LONG, name = "items", key = "items" }

---@param compiler luacl.Compiler
---@param dtype luacl.DType
---@param stream integer 0 or 1
---@return luacl.ir.Operand
local function draw(compiler, dtype, stream)
  local place =
    compiler:apply("add", compiler:item(), compiler:apply("mul", compiler:count "draws", compiler:use(ITEMS)))
  local number = compiler:cast(compiler:apply("add", compiler:use(STREAM), Value.long(stream)), ULONG)
  compiler.program.draws = true
  return compiler:let(dtype, philox.bits[dtype.size], place, compiler:use(SEED), number)
end

---@type luacl.Builtin
local function random(compiler, ...)
  local count, real = select("#", ...), compiler.real
  if count == 0 then
    return Value.scalar(compiler:let(real, philox.uniform[real.name], draw(compiler, real.bits, 0)))
  elseif count > 2 then
    compiler:fail "wrong number of arguments"
  end
  local low = count == 1 and Value.long(1) or argument.integer(compiler, ..., 1)
  local high = argument.integer(compiler, select(count, ...), count)
  if count == 1 and high.value == 0 then
    return Value.scalar(compiler:cast(draw(compiler, ULONG, 1), LONG))
  end
  compiler:check(compiler:apply("le", low, high), argument.message(compiler, count, "interval is empty"))
  local span, bits = compiler:apply("sub", high, low), draw(compiler, ULONG, 1)
  local is_narrow = low.value and high.value and tonumber(high.value) - (tonumber(low.value) + 0.0) < 2 ^ 32
  local offset = is_narrow and compiler:let(ULONG, philox.narrow, bits, span)
    or compiler:let(ULONG, philox.wide, bits, draw(compiler, ULONG, 1), span)
  -- The bounds change nothing, but let later passes prove that an index is in range.
  local drawn = compiler:apply("add", compiler:cast(offset, LONG), low)
  return Value.scalar(compiler:apply("minimum", compiler:apply("maximum", drawn, low), high))
end

return { ["math.random"] = random }
