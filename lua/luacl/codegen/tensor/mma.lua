--- Tensor cores by `mma.sync`, with which a warp multiplies fragments that it holds in registers. Pure.
---
--- A fragment has 16 lines and one step of 32 bytes of terms. Each work-item holds 16 bytes of it. One of the
--- left factor times half of one of the right gives 16 by 8 sums, of which a work-item holds a pair in row
--- `lane / 4` and a pair 8 rows below, from column `lane % 4 * 2`.

local template = require "luacl.base.template"

--- An engine multiplies the slabs of a tile. `loop` gives the statements that add up `sums`.
---@class luacl.TensorEngine
---@field swizzle string see luacl.codegen.tensor.slab
---@field busy_stages integer how many stages are being read while others are fetched
---@field loop fun(a: luacl.Slab, b: luacl.Slab, fetches: string[], target: luacl.Target): string
---@field only? integer the one compute capability that has it
---@field needs_rounded? boolean whether it takes floats only as TF32, in lines that run along memory
---@field rewrite? fun(ptx: string): string what must be done to a built program

---@type table<string, any>
local mma = {
  -- Four neighbouring rows take different pairs of vectors, which suits loads of single elements too.
  swizzle = "(row) % 4 * 2 + (row) / 4 % 2",
  busy_stages = 1,
}

local STEP_BYTES = 32
local HOPPER = 90

local WORDS = [[
asm volatile("mma.sync.aligned.$shape.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
  : "+f"($sums[0]), "+f"($sums[1]), "+f"($sums[2]), "+f"($sums[3])
  : "r"($left[0]), "r"($left[1]), "r"($left[2]), "r"($left[3]),
    "r"($right[$half * 2]), "r"($right[$half * 2 + 1]));]]

local DOUBLES = [[
asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
  "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
  : "+d"($sums[0]), "+d"($sums[1]), "+d"($sums[2]), "+d"($sums[3])
  : "d"($left[0]), "d"($left[1]), "d"($right[$half]));]]

local DOUBLES_BEFORE_HOPPER = [[
UNROLLED for (int n = 0; n < 2; n++)
  asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
    : "+d"($sums[2 * n]), "+d"($sums[2 * n + 1]) : "d"($left[n]), "d"($right[$half]));]]

local SHAPES = { half = "m16n8k16.row.col.f32.f16.f16", float = "m16n8k8.row.col.f32.tf32.tf32" }

--- A statement that adds to four `sums` the product of the fragment `left` and the `half` of `right`, 0 or 1.
---@param dtype luacl.DType
---@param target luacl.Target
---@param operands table<string, string> the expressions `sums`, `left`, `right` and `half`
---@return string
function mma.multiply(dtype, target, operands)
  operands.shape = SHAPES[dtype.name]
  local doubles = target.compute_capability >= HOPPER and DOUBLES or DOUBLES_BEFORE_HOPPER
  return template(operands.shape and WORDS or doubles, operands)
end

--- The declaration of fragments, such as `u[2][4]`.
---@param dtype luacl.DType
---@param declarator string
---@return string
local function declare_fragments(dtype, declarator)
  return (dtype.size == 8 and "double %s[2];" or "uint %s[4];"):format(declarator)
end

local LOAD_MATRICES = [[
asm volatile("ldmatrix.sync.aligned.m8n8.x4$transposed.shared.b16 {%0, %1, %2, %3}, [%4];"
  : "=r"($into[0]), "=r"($into[1]), "=r"($into[2]), "=r"($into[3])
  : "r"(SHARED($base + SHIFTED_BY($mine, $shift))) : "memory");]]

local LOAD_ELEMENTS = [[
UNROLLED for (int n = 0; n < $parts; n++) $into[n] = LOCAL($type, $base + SHIFTED_BY($mine, $shift));]]

--- Tensor cores would cut the other bits off, and so make every product a little too small.
local ROUND_TO_TF32 = [[

UNROLLED for (int n = 0; n < 4; n++) asm("cvt.$rounding.tf32.f32 %0, %0;" : "+r"($into[n]));]]

--- Where a warp finds a fragment. All are expressions.
---@class luacl.FragmentPlace
---@field into string
---@field base string the slab's offset
---@field corner string the warp's first line, which has no bit in common with the others
---@field line string from there, a constant
---@field step string a constant
---@field is_right? boolean

--- Statements that load a fragment. Its quarters are in the order that `mma.sync` takes them in.
---@param slab luacl.Slab
---@param target luacl.Target
---@param place luacl.FragmentPlace
---@return string
function mma.load(slab, target, place)
  local size = slab.dtype.size
  local terms = math.floor(STEP_BYTES / size)
  local by_matrices = size == 2 or size == 4 and slab.along
  local quarter = by_matrices and "lane / 8" or "n"
  local low, high = ("(%s) %% 2"):format(quarter), ("(%s) / 2"):format(quarter)
  if place.is_right and size < 8 then
    low, high = high, low
  end
  local mine = { line = ("%s * 8"):format(low), term = ("%s * %d"):format(high, math.floor(terms / 2)) }
  local shift = { line = place.line, term = ("(%s) * %d"):format(place.step, terms) }
  if by_matrices then
    local row = slab.along and "line" or "term"
    mine[row] = mine[row] .. " + lane % 8"
  else
    shift = { line = shift.line .. " + " .. mine.line, term = shift.term .. " + " .. mine.term }
    mine = { line = "lane / 4", term = "lane % 4" }
  end
  return template((by_matrices and LOAD_MATRICES or LOAD_ELEMENTS) .. (size == 4 and ROUND_TO_TF32 or ""), {
    into = place.into,
    base = place.base,
    mine = slab:at(place.corner .. " + " .. mine.line, mine.term),
    shift = slab:at(shift.line, shift.term),
    transposed = slab.along and "" or ".trans",
    type = size == 8 and "double" or "uint",
    parts = size == 8 and 2 or 4,
    rounding = target.compute_capability >= HOPPER and "rn" or "rna",
  })
end

--- Each step's fragments are loaded while those before are multiplied, also from one slab to the next.
local LOOP = [[
$fragments
AWAIT(AHEAD - 1);
barrier(CLK_LOCAL_MEM_FENCE);
{
  const int next = 0;
  $take
}
for (int slab = AHEAD; slab < slabs + AHEAD; slab++) {
  UNROLLED for (int step = 0; step < STEPS; step++) {
    const int next = (step + 1) % STEPS;
    if (next == 0) {
      COMMIT();
      AWAIT(AHEAD - 1);
      barrier(CLK_LOCAL_MEM_FENCE);
      ADVANCE(stage), ADVANCE(spare);
    }
    $take
    $fetches
    UNROLLED for (int i = 0; i < DOWN; i++) UNROLLED for (int j = 0; j < ACROSS; j++) {
      $multiply
    }
  }
}]]

local TAKE = [[
UNROLLED for (int i = 0; i < DOWN; i++) {
  $left
}
UNROLLED for (int j = 0; j < ACROSS / 2; j++) {
  $right
}]]

---@param a luacl.Slab
---@param b luacl.Slab
---@param fetches string[]
---@param target luacl.Target
---@return string
function mma.loop(a, b, fetches, target)
  local left =
    { into = "u[next % 2][i]", base = "stage", corner = "warp_top", line = "i * 16", step = "next" }
  local right = { into = "v[next % 2][j]", corner = "warp_left", line = "j * 16", step = "next" }
  right.base, right.is_right = ("stage + %d"):format(a.bytes), true
  return template(LOOP, {
    fragments = { declare_fragments(a.dtype, "u[2][DOWN]"), declare_fragments(a.dtype, "v[2][ACROSS / 2]") },
    take = template(TAKE, { left = mma.load(a, target, left), right = mma.load(b, target, right) }),
    fetches = fetches,
    multiply = mma.multiply(
      a.dtype,
      target,
      { sums = "sums[i][j]", left = "u[step % 2][i]", right = "v[step % 2][j / 2]", half = "j % 2" }
    ),
  })
end

return mma
