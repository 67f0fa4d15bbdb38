--- The order of elements, as OpenCL C that sorts and selections share. Pure.

local template = require "luacl.base.template"

local keys = {}

--- The flags of the kernels' parameter `order`.
local DESCENDING, SIGNED = 1, 2

local SOURCE = [[
// Elements are moved as bits, so that every NaN and zero arrives as it was.
typedef $word word;
#define BITS (8 * (uint)sizeof(word))
#define SIGN ((word)((word)1 << (BITS - 1)))

// A key whose order as an unsigned number is the one wanted. In `order`, 1 is descending and 2 is signed.
word ordered(word bits, uint order) {
  word flip = order & 1 ? ~(word)0 : 0;
$ordered
}

]]

local ORDERED_INTEGER = [[
  return bits ^ (word)(flip ^ (order & 2 ? SIGN : 0));]]

local ORDERED_FLOAT = [[
  word size = bits & ~SIGN;
  word key = bits & SIGN ? SIGN - size : SIGN + size;
  return (key ^ flip) | -(word)(size > $infinity);]]

--- Defines the type `word` and the function `ordered`.
---@param dtype luacl.DType
---@return string
function keys.source(dtype)
  local infinity = dtype.infinity_bits
  return template(SOURCE, {
    word = dtype.bits.name,
    ordered = infinity and template(ORDERED_FLOAT, { infinity = infinity }) or ORDERED_INTEGER,
  })
end

--- The argument for `order`.
---@param dtype luacl.DType
---@param descending boolean
---@return integer
function keys.order(dtype, descending)
  return (descending and DESCENDING or 0) + (dtype.kind == "int" and SIGNED or 0)
end

return keys
