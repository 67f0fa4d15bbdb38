--- Philox4x32-10 as steps of an expression, and the steps that turn its bits into numbers. Pure.
---
--- docs/random.md promises which bits each element gets, so none of this may change its results.

local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

local philox = {}

local suffix = render.suffix

--- A GPU is quickest with the two halves of a product apart. A CPU's vectors keep each word in the low half
--- of a `ulong`, which is where its wide multiply reads it.
local BLOCKS = [[
static __attribute__((always_inline)) void philox$n(ulong$n block, ulong seed, ulong stream, uint$n *words) {
#ifdef LUACL_GPU
  uint$n a = convert_uint$n(block), b = convert_uint$n(block >> 32);
  uint$n c = (uint)stream, d = (uint)(stream >> 32);
#else
  $S a = block, b = block >> 32, c = stream, d = stream >> 32;
#endif
  uint low = seed, high = seed >> 32;
  #pragma unroll
  for (int turn = 0; turn < 10; turn++, low += 0x9E3779B9u, high += 0xBB67AE85u) {
#ifdef LUACL_GPU
    const uint$n p = mul_hi(a, (uint$n)0xD2511F53u), q = mul_hi(c, (uint$n)0xCD9E8D57u);
    const uint$n p_low = a * 0xD2511F53u, q_low = c * 0xCD9E8D57u;
    a = q ^ b ^ low, b = q_low;
    c = p ^ d ^ high, d = p_low;
#else
    const ulong$n p = (a & 0xFFFFFFFFu) * 0xD2511F53ul, q = (c & 0xFFFFFFFFu) * 0xCD9E8D57ul;
    a = ($S)(q >> 32) ^ b ^ ($S)low, b = q;
    c = ($S)(p >> 32) ^ d ^ ($S)high, d = p;
#endif
  }
  words[0] = convert_uint$n(a), words[1] = convert_uint$n(b);
  words[2] = convert_uint$n(c), words[3] = convert_uint$n(d);
}]]

--- The bits at any indices, for a block each.
local ANYWHERE = [[
static __attribute__((always_inline)) $T$n anywhere_$T$n(long$n place, ulong seed, ulong stream) {
  uint$n words[4];
  philox$n(as_ulong$n(place) / $share, seed, stream, words);
  const $T$n part = convert_$T$n(place & (long)($share - 1));
  return $pick;
}]]

--- The bits at the indices from `first`, which starts a block, so that no word is wasted. Words are put in
--- order in pairs, which takes a CPU fewer shuffles.
local CONSECUTIVE = [[
static __attribute__((always_inline)) $T$n in_a_row_$T$n(long first, ulong seed, ulong stream) {
  uint$m words[4];
  philox$m((ulong)first / $share + (ulong$m)($steps), seed, stream, words);
  const ulong$m front = upsample(words[1], words[0]), back = upsample(words[3], words[2]);
  ulong$pairs pairs = (ulong$pairs)($items);
#ifndef __ENDIAN_LITTLE__
  if (sizeof($T) == 4) pairs = pairs << 32 | pairs >> 32;
#endif
  return as_$T$n(pairs);
}]]

--- A function `philoxN`, which puts the four words of each of N blocks into `words`.
---@param count integer
---@return string
function philox.blocks(count)
  return template(BLOCKS, { n = suffix(count), S = count > 1 and "ulong" .. suffix(count) or "uint" })
end

--- An operation on a position, a seed and a Philox stream, which calls `anywhere_T` or, where it can,
--- `in_a_row_T`.
---@param type string
---@param per_block integer how many elements share a block
---@param preamble fun(lanes: integer): string[] which defines those
---@return luacl.Primitive
local function sampler(type, per_block, preamble)
  local op = { name = "random " .. type, arity = 3, lane_bytes = 4, preamble = preamble }
  function op.render(lanes, names, access)
    local first = render.lane(names[1], 0, lanes)
    local key = render.lane(names[2], 0, lanes) .. ", " .. render.lane(names[3], 0, lanes)
    local anywhere = ("anywhere_%s%s(%s, %s)"):format(type, suffix(lanes), names[1], key)
    local in_a_row = ("in_a_row_%s%s(%s, %s)"):format(type, suffix(lanes), first, key)
    if lanes < per_block or access ~= "aligned" and access ~= "unit" then
      return anywhere
    end
    return access == "aligned" and in_a_row
      or ("%s %% %d == 0 ? %s : %s"):format(first, per_block, in_a_row, anywhere)
  end
  return op
end

---@param type "uint"|"ulong"
---@param per_block integer how many elements share a block
---@param pick string what the one numbered `part` takes of it
---@return luacl.Primitive
local function bits(type, per_block, pick)
  return sampler(type, per_block, function(lanes)
    local blocks = math.floor(lanes / per_block)
    local holes = { T = type, n = suffix(lanes), m = suffix(blocks), share = per_block, pick = pick }
    local pieces = { philox.blocks(lanes), template(ANYWHERE, holes) }
    if blocks > 0 then
      local steps, items = {}, {}
      for block = 0, blocks - 1 do
        steps[block + 1] = ("%d"):format(block)
        items[block + 1] = render.lane("front", block, blocks) .. ", " .. render.lane("back", block, blocks)
      end
      holes.steps = table.concat(steps, ", ")
      holes.items = table.concat(items, ", ")
      holes.pairs = 2 * blocks
      pieces[3], pieces[4] = philox.blocks(blocks), template(CONSECUTIVE, holes)
    end
    return pieces
  end)
end

--- By the size of the element, in bytes.
philox.bits = {
  [4] = bits(
    "uint",
    4,
    "part < 2u ? (part == 0u ? words[0] : words[1]) : (part == 2u ? words[2] : words[3])"
  ),
  [8] = bits("ulong", 2, "part == 0ul ? upsample(words[1], words[0]) : upsample(words[3], words[2])"),
}

--- Box and Muller's transform, which gives two neighbours at once. The half keeps the logarithm finite.
local BOX_MULLER = [[
static __attribute__((always_inline)) $T$n polar_$T$n($U$n a, $U$n b, $T$n *odd) {
  const $T$n radius = sqrt(-2.0$f * log((convert_$T$n(a) + 0.5$f) * 0x1p-$bits$f));
  $T$n cosine;
  *odd = radius * sincos(convert_$T$n(as_$S$n(b)) * ($pi * 2.0$f * 0x1p-$bits$f), &cosine);
  return radius * cosine;
}]]

local NORMAL_ANYWHERE = [[
static __attribute__((always_inline)) $T$n anywhere_$T$n(long$n place, ulong seed, ulong stream) {
  const $U$n a = anywhere_$U$n(place & ~1L, seed, stream), b = anywhere_$U$n(place | 1L, seed, stream);
  $T$n odd, even = polar_$T$n(a, b, &odd);
  return convert_$S$n(place & 1L) == ($S)0 ? even : odd;
}]]

local NORMAL_CONSECUTIVE = [[
static __attribute__((always_inline)) $T$n in_a_row_$T$n(long first, ulong seed, ulong stream) {
  const $U$n bits = in_a_row_$U$n(first, seed, stream);
  $T$m odd;
  $T$n both;
  both.even = polar_$T$m(bits.even, bits.odd, &odd);
  both.odd = odd;
  return both;
}]]

---@param size integer of the float, in bytes
---@param holes table<string, any>
---@return luacl.Primitive
local function normal(size, holes)
  local per_block = math.floor(16 / size)
  local function fill(text, lanes)
    holes.n, holes.m = suffix(lanes), suffix(math.floor(lanes / 2))
    return template(text, holes)
  end
  return sampler(holes.T, per_block, function(lanes)
    local pieces = philox.bits[size].preamble(lanes)
    table.insert(pieces, fill(BOX_MULLER, lanes))
    table.insert(pieces, fill(NORMAL_ANYWHERE, lanes))
    if lanes >= per_block then
      table.insert(pieces, fill(BOX_MULLER, math.floor(lanes / 2)))
      table.insert(pieces, fill(NORMAL_CONSECUTIVE, lanes))
    end
    return pieces
  end)
end

philox.normal = {
  float = normal(4, { T = "float", U = "uint", S = "int", bits = 32, f = "f", pi = "M_PI_F" }),
  double = normal(8, { T = "double", U = "ulong", S = "long", bits = 64, f = "", pi = "M_PI" }),
}

---@param name string
---@param arity integer
---@param code string with the operands `$a`, `$b` and `$c`, and `$n` to make a type a vector
---@param helper? string a function that it calls
---@return luacl.Primitive
local function formula(name, arity, code, helper)
  return {
    name = name,
    arity = arity,
    render = function(lanes, names)
      return template(code, { n = suffix(lanes), a = names[1], b = names[2], c = names[3] })
    end,
    preamble = helper and function(lanes)
      return { template(helper, { n = suffix(lanes) }) }
    end,
  }
end

--- No more bits than the type holds, so that nothing is rounded, least of all to 1.
philox.uniform = {
  half = formula("uniform", 1, "convert_float$n(as_int$n($a >> 21)) * 0x1p-11f"),
  float = formula("uniform", 1, "convert_float$n(as_int$n($a >> 8)) * 0x1p-24f"),
  double = formula("uniform", 1, "convert_double$n(as_long$n($a >> 11)) * 0x1p-53"),
}

local SCALE_NARROW = [[
static __attribute__((always_inline)) ulong$n scale_narrow$n(ulong$n bits, ulong$n span) {
  const ulong$n high = bits >> 32, low = bits & 0xFFFFFFFFul, factor = span & 0xFFFFFFFFul;
  return (high * factor + high + ((low * factor + low) >> 32)) >> 32;
}]]

local SCALE_WIDE = [[
static __attribute__((always_inline)) ulong$n scale_wide$n(ulong$n high, ulong$n low, ulong$n span) {
  const ulong$n count = span + 1ul, middle = high * count;
  const ulong$n carry = middle + mul_hi(low, count) < middle ? (ulong$n)1 : (ulong$n)0;
  return count == 0ul ? high : mul_hi(high, count) + carry;
}]]

--- A fraction times `span + 1`, rounded down. The fraction has 64 bits for a span below 2^32, else 128.
philox.narrow = formula("integers", 2, "scale_narrow$n($a, as_ulong$n($b))", SCALE_NARROW)
philox.wide = formula("integers", 3, "scale_wide$n($a, $b, as_ulong$n($c))", SCALE_WIDE)

return philox
