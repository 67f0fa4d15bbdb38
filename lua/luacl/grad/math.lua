--- Stand-ins for the functions of `math`, which take the numbers of a tape. For any others they do what the
--- originals do, so no harm comes if an interrupt leaves one in place.

local check = require "luacl.base.check"
local next = require "luacl.base.next"
local pairs = require "luacl.base.pairs"
local functions = require("luacl.ops.elementwise").functions
local scalar = require "luacl.engine.scalar"
local tracing = require "luacl.engine.tracing"
local values = require "luacl.compiler.values"

--- What each function is where one of its arguments is an Array.
---@type table<string, function>
local OF_ARRAYS = { deg = functions.degrees, rad = functions.radians }

for name in ("abs acos asin atan2 cos cosh exp fmod log10 pow sin sinh sqrt tan tanh"):gmatch "%S+" do
  OF_ARRAYS[name] = functions[name]
end

function OF_ARRAYS.atan(y, x)
  return x and functions.atan2(y, x) or y:atan()
end

function OF_ARRAYS.log(x, base)
  local function log(value)
    return type(value) == "number" and math.log(value) or functions.log(value)
  end
  return base and log(x) / log(base) or log(x)
end

for name, pairwise in pairs { max = functions.maximum, min = functions.minimum } do
  OF_ARRAYS[name] = function(result, ...)
    for i = 1, select("#", ...) do
      local other = select(i, ...)
      result = (type(result) == "number" and type(other) == "number" and math[name] or pairwise)(
        result,
        other
      )
    end
    return result
  end
end

--- The stand-in for each original.
---@type table<function, function>
local STAND_INS = {}

---@param name string
---@param of_taped fun(tape: luacl.Tape, ...: any): ...
local function define(name, of_taped)
  local original = rawget(math, name)
  if original then
    local function stand_in(...)
      local tape = tracing.trace and scalar.trace_of(...)
      if tape and tape.lower then
        return of_taped(tape, ...)
      end
      return original(...)
    end
    STAND_INS[original], tracing.stands_for[stand_in] = stand_in, "math." .. name
  end
end

for name, of_arrays in pairs(OF_ARRAYS) do
  define(name, function(tape, ...)
    return tape:compute(of_arrays, ...)
  end)
end

-- A whole number has no slope, so it need not stay on the tape.
for name, sign in pairs { floor = 1, ceil = -1 } do
  define(name, function(tape, x)
    local lower = tape:lower_element(assert(scalar.peek(x)).view, 0)
    local state = scalar.peek(lower)
    return state and not state.trace.lower and lower - sign * (sign * lower % 1) or math[name](lower)
  end)
end

define("modf", function(tape, x)
  local whole = tape:compute(functions.trunc, x)
  return whole, x - whole
end)

--- Each call looks for copies of the functions in so many fields of a table, and in so many values in all. So
--- a data set among what a function has captured costs little.
local MAX_FIELDS, MAX_VALUES = 256, 4096

--- Where a function of `math` is: an upvalue of a function, or a field of a table.
---@alias luacl.MathPlace { holder: function|table, key: any, original: function }

--- Calls `visit` with the upvalues of a user's function, or with the fields of a table and its metatable.
---@param holder any
---@param visit fun(value: any, key?: any)
local function each_value(holder, visit)
  for _, inner in ipairs(tracing.functions_of[holder] or {}) do
    visit(inner)
  end
  if values.is_table(holder) then
    local count = 0
    for key, value in next, holder do
      count = count + 1
      if count > MAX_FIELDS then
        break
      elseif holder ~= _G or type(value) == "function" then
        visit(value, key)
      end
    end
    visit(debug.getmetatable(holder))
  elseif type(holder) == "function" and values.is_users(holder) then
    for number = 1, debug.getinfo(holder, "u").nups do
      visit(select(2, debug.getupvalue(holder, number)), number)
    end
  end
end

--- The places that hold a function of `math` which has a stand-in, among the nearest that `root` leads to.
---@param root table
---@return luacl.MathPlace[]
local function find_places(root)
  local pending, places = { math, _G, root }, {}
  local seen = { [math] = true, [_G] = true, [package.loaded.luacl or root] = true }
  for _, holder in ipairs(pending) do
    each_value(holder, function(value, key)
      if STAND_INS[value] and key ~= nil then
        places[#places + 1] = { holder = holder, key = key, original = value }
      elseif values.is_object(value) and not seen[value] and #pending < MAX_VALUES then
        seen[value], pending[#pending + 1] = true, value
      end
    end)
  end
  return places
end

--- Puts `new` in a place, unless the function has replaced `old` there with something of its own.
---@param place luacl.MathPlace
---@param old function
---@param new function
local function exchange(place, old, new)
  local holder, key = place.holder, place.key
  if type(holder) == "function" and select(2, debug.getupvalue(holder, key)) == old then
    debug.setupvalue(holder, key, new)
  elseif type(holder) == "table" and rawget(holder, key) == old then
    rawset(holder, key, new)
  end
end

--- Calls `body` while all that `root` leads to has the stand-ins, and gives what `pcall` does.
---@param root table
---@param body function
---@return any ...
return function(root, body)
  local places = find_places(root)
  for _, place in ipairs(places) do
    exchange(place, place.original, STAND_INS[place.original])
  end
  local outcome = check.pack(pcall(body))
  for _, place in ipairs(places) do
    exchange(place, STAND_INS[place.original], place.original)
  end
  return check.unpack(outcome, 1, outcome.n)
end
