-- Philox4x32-10 and the promises of docs/random.md, in arithmetic that every Lua has.
local philox = {}

local WORD, HALF = 4294967296, 65536
local floor = math.floor

local NIBBLES = {}
for pair = 0, 255 do
  local result = 0
  for _, bit in ipairs { 1, 2, 4, 8 } do
    result = result + (floor(pair / bit) + floor(pair / 16 / bit)) % 2 * bit
  end
  NIBBLES[pair] = result
end

local function xor(a, b)
  local result, unit = 0, 1
  for _ = 1, 8 do
    result, unit = result + NIBBLES[a % 16 * 16 + b % 16] * unit, unit * 16
    a, b = floor(a / 16), floor(b / 16)
  end
  return result
end

--- The high and low words of a product.
local function multiply(a, b)
  local upper = floor(a / HALF) * b
  local low = a % HALF * b + upper % HALF * HALF
  return floor(upper / HALF) + floor(low / WORD), low % WORD
end

function philox.block(a, b, c, d, low, high)
  for _ = 1, 10 do
    local p_high, p_low = multiply(a, 0xD2511F53)
    local q_high, q_low = multiply(c, 0xCD9E8D57)
    a, b, c, d = xor(xor(q_high, b), low), q_low, xor(xor(p_high, d), high), p_low
    low, high = (low + 0x9E3779B9) % WORD, (high + 0xBB67AE85) % WORD
  end
  return { a, b, c, d }
end

--- Word `j`, from 0, of a stream. The seed is its low and high words.
function philox.word(seed, stream, j)
  local block = floor(j / 4)
  return philox.block(block % WORD, floor(block / WORD), stream, 0, seed[1], seed[2])[j % 4 + 1]
end

function philox.uniform(seed, draw, i, type)
  if type == "double" then
    return philox.word(seed, 2 * draw, 2 * i + 1) / WORD
      + floor(philox.word(seed, 2 * draw, 2 * i) / 2048) / 2 ^ 53
  end
  local bits = type == "half" and 11 or 24
  return floor(philox.word(seed, 2 * draw, i) / 2 ^ (32 - bits)) / 2 ^ bits
end

--- How far element `i` lies above `low`, for a `count` of values below 2^53.
function philox.integer(seed, draw, i, count)
  local streams, digits, carry = count > WORD and { 2 * draw + 1, 2 * draw } or { 2 * draw }, {}, 0
  for _, stream in ipairs(streams) do
    digits[#digits + 1] = philox.word(seed, stream, 2 * i)
    digits[#digits + 1] = philox.word(seed, stream, 2 * i + 1)
  end
  for _, digit in ipairs(digits) do
    local high, low = multiply(digit, count % WORD)
    carry = digit * floor(count / WORD) + high + floor(carry / WORD) + floor((low + carry % WORD) / WORD)
  end
  return carry
end

return philox
