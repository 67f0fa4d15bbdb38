--- Generators of random Arrays. Each element is a function of the seed, the draw and its index, so a draw
--- is an expression like any other.

local arity = require "luacl.base.arity"
local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local core = require "luacl.core"
local pairs = require "luacl.base.pairs"
local printable = require "luacl.base.printable"
local counted = require("luacl.base.text").counted
local DType = require "luacl.graph.dtype"
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local Stream = require "luacl.engine.stream"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local lazy = require "luacl.engine.lazy"
local philox = require "luacl.codegen.philox"
local primitives = require "luacl.graph.primitives"
local tracing = require "luacl.engine.tracing"

---@class luacl.Random

---@class luacl.RandomState
---@field seed integer|string
---@field draws integer
---@field trace? luacl.Trace the one that it was made in
---@field is_released? boolean which the compiled functions that draw from it must know

local named = DType.named
local LONG, ULONG = named.long, named.ulong
local WORD = 4294967296

---@type table<luacl.Random, luacl.RandomState|false> false once released
local states = setmetatable({}, { __mode = "k" })

---@param caller string
---@param generator any
---@return luacl.RandomState
local function state_of(caller, generator)
  if states[generator] == nil then
    check.mismatch(caller, "a Random (call it with a colon)", generator)
  end
  return states[generator] or check.fail(caller, "the Random has been released") --[[@as luacl.RandomState]]
end

--- One call's arguments, checked.
---@class luacl.Draw
---@field state luacl.RandomState
---@field stream luacl.Stream
---@field dtype luacl.DType
---@field shape luacl.Shape

---@param caller string
---@param state luacl.RandomState
---@param shape any
---@param type_arg any
---@param is_float boolean
---@return luacl.Draw
local function prepare(caller, state, shape, type_arg, is_float)
  if type_arg and type(type_arg) == "number" then
    local scaling = is_float and ", and arithmetic on the result sets its range or spread" or ""
    check.fail(caller, "expected a type after the shape, got a number; %s%s", Shape.IN_A_LIST, scaling)
  end
  local parsed = Shape.parse(caller, shape)
  local dtype = DType.of(caller, type_arg == nil and (is_float and "float" or "long") or type_arg)
  if dtype.kind == "opaque" or dtype.part or (dtype.kind == "float") ~= is_float then
    check.fail(caller, "expected %s type, got %s", is_float and "a float" or "an integer", dtype.name)
  end
  local stream = Stream.default(caller)
  stream:check_supports(caller, dtype)
  return { state = state, stream = stream, dtype = dtype, shape = parsed }
end

---@param draw luacl.Draw
---@param op luacl.Primitive
---@param dtype luacl.DType
---@param ... luacl.Node
---@return luacl.Node
local function step(draw, op, dtype, ...)
  return lazy.step(draw.stream, op, dtype, draw.shape, ...)
end

--- Counts a draw, and gives its two Philox streams. In a trace they are words, unless the generator was made
--- there.
---@param state luacl.RandomState
---@return any first
---@return any second
local function count_draw(state)
  local trace = tracing.compiling()
  if trace and state.trace ~= trace then
    local first = trace:draw(state)
    return first, trace:word(function(words)
      return words[first.index] + 1
    end)
  end
  state.draws = state.draws + 1
  return 2 * state.draws - 2, 2 * state.draws - 1
end

--- Counts the draw, and gives what `op` makes of each of its two Philox streams.
---@param draw luacl.Draw
---@param op luacl.Primitive
---@param dtype luacl.DType
---@return luacl.Node
---@return luacl.Node
local function sample(draw, op, dtype)
  local state = draw.state
  local position = Node.position(draw.shape)
  local seed, first, second = Node.constant(ULONG, state.seed), count_draw(state)
  return step(draw, op, dtype, position, seed, Node.constant(ULONG, first)),
    step(draw, op, dtype, position, seed, Node.constant(ULONG, second))
end

---@param caller string
---@param draw luacl.Draw
---@param root luacl.Node
---@return luacl.Array
local function finish(caller, draw, root)
  local view = lazy.view(draw.stream, root)
  return handle.wrap(lazy.coerce(caller, view, draw.dtype))
end

--- An integer as a multiple of 2^32 and a remainder, both of which every Lua holds exactly.
---@param value number|string
---@return number high
---@return number low
local function split(value)
  if type(value) == "number" then
    local low = value % WORD
    return (value - low) / WORD, low
  end
  local high, low, sign = 0, 0, value:find "^%-" and -1 or 1
  for digit in value:gmatch "%d" do
    low = low * 10 + sign * tonumber(digit)
    high, low = high * 10 + math.floor(low / WORD), low % WORD
  end
  return high, low
end

--- A whole number or a decimal string that fits `dtype`.
---@param caller string
---@param dtype luacl.DType
---@param value any
---@return integer|string
local function check_integer(caller, dtype, value)
  value = cdata.plain(value)
  if type(value) ~= "number" and type(value) ~= "string" then
    check.mismatch(caller, "a whole number", value)
  end
  local fitting = DType.constant(caller, dtype, value) --[[@as integer|string]]
  return check.whole(fitting) or fitting
end

local methods = {}

---@param generator luacl.Random
---@param shape integer|integer[]
---@param type_arg? any
---@return luacl.Array
function methods.uniform(generator, shape, type_arg)
  local caller = "random:uniform"
  local draw = prepare(caller, state_of(caller, generator), shape, type_arg, true)
  local dtype = draw.dtype
  local word = named[dtype.computed].bits
  local bits = sample(draw, philox.bits[word.size], word)
  return finish(caller, draw, step(draw, philox.uniform[dtype.name], dtype, bits))
end

---@param generator luacl.Random
---@param shape integer|integer[]
---@param type_arg? any
---@return luacl.Array
function methods.normal(generator, shape, type_arg)
  local caller = "random:normal"
  local draw = prepare(caller, state_of(caller, generator), shape, type_arg, true)
  local dtype = named[draw.dtype.computed]
  return finish(caller, draw, (sample(draw, philox.normal[dtype.name], dtype)))
end

---@param generator luacl.Random
---@param low integer|string
---@param high integer|string
---@param shape integer|integer[]
---@param type_arg? any
---@return luacl.Array
function methods.integers(generator, low, high, shape, type_arg)
  local caller = "random:integers"
  local draw = prepare(caller, state_of(caller, generator), shape, type_arg, false)
  low = check_integer(caller .. ": low", draw.dtype, low)
  high = check_integer(caller .. ": high", draw.dtype, high)
  local low_words, low_remainder = split(low)
  local high_words, high_remainder = split(high)
  -- Rounding can change neither its sign nor its side of 2^32.
  local distance = (high_words - low_words + 0.0) * WORD + (high_remainder - low_remainder)
  if distance < 0 then
    check.fail(caller, "low (%s) is above high (%s)", check.describe(low), check.describe(high))
  end
  local dtype = draw.dtype == ULONG and ULONG or LONG
  local least = Node.constant(dtype, low)
  local span = step(draw, primitives.sub, dtype, Node.constant(dtype, high), least)
  local first, second = sample(draw, philox.bits[8], ULONG)
  local offset = distance < WORD and step(draw, philox.narrow, ULONG, first, span)
    or step(draw, philox.wide, ULONG, first, second, span)
  return finish(caller, draw, step(draw, primitives.add, dtype, offset, least))
end

for _, name in ipairs { "permutation", "choice" } do
  methods[name] = function(...)
    return import("luacl.ops.sampling")[name](...)
  end
end

---@param state luacl.RandomState
local function check_untraced(state)
  if tracing.compiling() and state.trace ~= tracing.compiling() then
    check.fail(
      "Random",
      "its count of draws changes from call to call, so a compiled function cannot read it"
    )
  end
end

---@param generator luacl.Random
---@return luacl.RandomState
function methods.info(generator)
  local state = state_of("random:info", generator)
  check_untraced(state)
  return printable.mark { seed = state.seed, draws = state.draws }
end

---@param generator luacl.Random
function methods.release(generator)
  if states[generator] ~= false then
    state_of("random:release", generator).is_released = true
    states[generator] = false
  end
end

--- For those who take `cl.random(3, 4)` for an Array.
local NOT_AN_ARRAY = "; cl.random(seed) gives a generator, and cl.random():uniform(shape) an Array"

local metatable = { __name = "luacl.Random", __close = methods.release }
arity.limit_all("random:", methods)

for event in ("add sub mul div mod pow unm"):gmatch "%S+" do
  metatable["__" .. event] = function()
    check.fail("Random", "it has no arithmetic%s", NOT_AN_ARRAY)
  end
end

function metatable.__index(generator, key)
  if key == "draws" then
    check_untraced(state_of("Random", generator))
  end
  local member = methods[key] or state_of("Random", generator)[key]
  if not member and type(key) == "string" and key:sub(1, 1) ~= "_" then
    local known = methods.info(generator) --[[@as table]]
    for name in pairs(methods) do
      known[name] = true
    end
    local suggestion = core.internal.suggest(key, known)
    local advice = suggestion:find "%?$" and "" or NOT_AN_ARRAY
    check.fail("Random", "there is no property or method %s%s", suggestion, advice)
  end
  return member
end

function metatable.__newindex(_, key)
  check.fail("Random", "cannot assign to %s: properties are read-only", check.describe(key))
end

function metatable.__tostring(generator)
  local state = states[generator]
  if not state then
    return "Random (released)"
  end
  local seed = type(state.seed) == "number" and ("%d"):format(state.seed) or state.seed
  return ("Random (Philox4x32-10, seed %s, %s)"):format(seed, counted(state.draws, "draw"))
end

--- A seed below 2^53 that differs from call to call. It leaves `math.random` alone.
---@return integer
local function fresh_seed()
  local file = io.open("/dev/urandom", "rb")
  local noise = file and file:read(8) or ("%d %.9f %s"):format(os.time(), core.clock(), tostring {})
  if file then
    file:close()
  end
  local high, low = 0, 0
  for i = 1, #noise do
    high, low = (high * 251 + noise:byte(i)) % 2097143, (low * 257 + noise:byte(i)) % 4294967291
  end
  return high * WORD + low
end

local functions = { check = state_of }

--- A draw of `ulong`, with every bit random.
---@param caller string
---@param generator luacl.Random
---@param count integer
---@return luacl.Array
function functions.bits(caller, generator, count)
  local draw = prepare(caller, state_of(caller, generator), count, "ulong", false)
  return finish(caller, draw, (sample(draw, philox.bits[8], ULONG)))
end

--- A draw of `long` from 0 up to a bound that only the device knows.
---@param caller string
---@param generator luacl.Random
---@param shape luacl.Shape
---@param greatest luacl.View of one `long`
---@return luacl.Array
function functions.up_to(caller, generator, shape, greatest)
  local draw = prepare(caller, state_of(caller, generator), Shape.copy(shape), "long", false)
  local first, second = sample(draw, philox.bits[8], ULONG)
  return finish(caller, draw, step(draw, philox.wide, ULONG, first, second, lazy.node(greatest)))
end

--- The seed and the stream for a kernel's launch, which counts as one draw.
---@param caller string
---@param generator luacl.Random
---@return integer|string seed
---@return integer stream
function functions.next_stream(caller, generator)
  local state = state_of(caller, generator)
  return state.seed, (count_draw(state))
end

---@param seed? integer|string
---@return luacl.Random
function functions.random(seed)
  if seed == nil and tracing.compiling() then
    check.fail(
      "cl.random",
      "a compiled function would keep one seed for every call; make the generator outside it"
    )
  end
  local generator = setmetatable({}, metatable)
  states[generator] =
    { seed = seed == nil and fresh_seed() or check_integer("cl.random: seed", ULONG, seed), draws = 0 }
  states[generator].trace = tracing.compiling()
  return generator
end

return functions
