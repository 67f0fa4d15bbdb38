--- The OpenCL C of sums that neither overflow nor underflow on the way to a mean. Pure.
---
--- A work-item adds up its terms as they are. Only if its total comes out of range does it go over them
--- again, times a `scale`. It then multiplies the total by a `weight`, which keeps later passes in range.
--- Both are powers of two, and so round nothing. The last pass's `divisor` also undoes the weights.

local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

--- The holes are the type `$T`, its `RANGES`, and the values `$a` and `$b`.
---@class luacl.Scaling
---@field term string what an element `$a` adds to the total
---@field rescale string the scale for a second try after the total `$a`, or 1
---@field weigh string the partial result for the total `$a` of a second try
---@field join string the partial result of two work-items
---@field averages? boolean whether `join` also halves
---@field finish string statements that turn the partial result `$a` into the result

local scaled_sum = {}

--- The values of the parameter `finish`.
scaled_sum.PARTIAL, scaled_sum.QUOTIENT, scaled_sum.ROOT = 0, 1, 2

--- A sum of squares between `low` and `high` has lost nothing, even where subnormals are flushed, and can be
--- added to others. Multiplying the elements by `up` or `down` brings any other sum within range.
local RANGES = {
  float = { low = "0x1p-80f", high = "0x1p100f", up = "0x1p92f", down = "0x1p-92f" },
  double = { low = "0x1p-900", high = "0x1p900", up = "0x1p600", down = "0x1p-600" },
}

---@type luacl.Scaling
scaled_sum.mean = {
  term = "$a * scale",
  rescale = "isfinite($a) ? ($T)1 : ($T)weight",
  weigh = "scale == ($T)1 ? $a * weight : $a",
  join = "$a * ($T)0.5f + $b * ($T)0.5f",
  averages = true,
  finish = "$a /= divisor;",
}

local SQUARE = "($a * scale) * ($a * scale)"

--- A partial result is a sum of squares, or if that is out of range, minus its root.
---@param term string
---@return luacl.Scaling
local function sum_of_squares(term)
  return {
    term = term,
    rescale = "$a > ($T)$high ? ($T)$down : $a < ($T)$low ? ($T)$up : ($T)1",
    weigh = "scale == ($T)1 ? $a * weight : -sqrt($a * weight) / scale",
    join = "($a >= 0 && $b >= 0) || isnan($a + $b) ? $a + $b"
      .. " : -hypot($a < 0 ? $a : sqrt($a), $b < 0 ? $b : sqrt($b))",
    finish = [[
      const $T quotient = fabs($a) / ($a < ($T)0 ? ($T)sqrt(divisor) : ($T)divisor);
      if (finish == $root) {
        $a = $a < ($T)0 ? quotient : sqrt(quotient);
      } else {
        $a = $a < ($T)0 ? quotient * quotient : quotient;
      }]],
  }
end

scaled_sum.squares = sum_of_squares("(" .. SQUARE .. ")")
scaled_sum.partial_squares = sum_of_squares("($a < ($T)0 ? " .. SQUARE .. " : $a * scale * scale)")

local OPEN = [[
  $T scale = ($T)1;
  bool is_scaled = false;
  retry_$a:;]]

local CLOSE = [[
  if (is_scaled) {
    $a = $weigh;
  } else {
    scale = $rescale;
    $test
    if (is_scaled) goto retry_$a;
    $a *= weight;
  }]]

local FINISH = [[
  if (finish != $partial) {
    $finish
  }]]

--- Statements that set `is_scaled`. They go by halves, as some drivers' `any` branches on each lane.
---@param dtype luacl.DType
---@param lanes integer
---@return string[]
local function test_scale(dtype, lanes)
  local function mask(count)
    return ("const %s%s differs%d"):format(dtype.size == 8 and "long" or "int", render.suffix(count), count)
  end
  local lines = { ("%s = scale != (%s)1;"):format(mask(lanes), render.type(dtype, lanes)) }
  while lanes > 1 do
    local half = math.floor(lanes / 2)
    lines[#lines + 1] = ("%s = differs%d.lo | differs%d.hi;"):format(mask(half), lanes, lanes)
    lanes = half
  end
  lines[#lines + 1] = "is_scaled = differs1 != 0;"
  return lines
end

--- The parts of a kernel that adds up `lanes` totals of the type `dtype` in the variable `total`.
---@param scaling luacl.Scaling
---@param dtype luacl.DType
---@param lanes integer
---@param total string
---@return { open: string, close: string, finish: string }
function scaled_sum.statements(scaling, dtype, lanes, total)
  local holes = { T = render.type(dtype, lanes), a = total, test = test_scale(dtype, lanes) }
  holes.partial = scaled_sum.PARTIAL
  for _, part in ipairs { "weigh", "rescale", "finish" } do
    holes[part] = scaled_sum.fill(scaling[part], dtype, lanes, total)
  end
  return { open = template(OPEN, holes), close = template(CLOSE, holes), finish = template(FINISH, holes) }
end

--- Fills the holes of one part of a `luacl.Scaling`.
---@param text string
---@param dtype luacl.DType
---@param lanes integer
---@param a string
---@param b? string
---@return string
function scaled_sum.fill(text, dtype, lanes, a, b)
  local holes = { T = render.type(dtype, lanes), a = a, b = b, root = scaled_sum.ROOT }
  return template(text, setmetatable(holes, { __index = RANGES[dtype.name] }))
end

--- The parameters that such a kernel takes after its neutral value.
---@param dtype luacl.DType
---@return string
function scaled_sum.parameters(dtype)
  return template("$T weight, $T divisor, int finish", { T = dtype.computed })
end

return scaled_sum
