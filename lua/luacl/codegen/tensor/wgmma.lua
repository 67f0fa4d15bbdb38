--- Hopper's tensor cores by `wgmma`, with which four warps multiply slabs as they lie in local memory.
--- Pure.
---
--- The instruction needs the target `sm_90a`, which NVIDIA's OpenCL compiler never names. So it is written as
--- a comment, and the built program's PTX is rewritten and loaded as a binary. Nothing documents that this
--- works, so it is proved before use, as every tile is. No other file knows of it.

local template = require "luacl.base.template"

---@type table<string, any>
local wgmma = { swizzle = "(row) % 8", busy_stages = 2, only = 90, needs_rounded = true }

---@param ptx string
---@return string
function wgmma.rewrite(ptx)
  return (ptx:gsub("//@wgmma", "wgmma"):gsub("(\n%.target%s+sm_90)%f[%W]", "%1a"))
end

--- A slab's products are started while those of the one before are under way. `PIN` keeps the compiler from
--- moving work on the sums across a wait.
local LOOP = [[
#define PIN() UNROLLED for (int i = 0; i < DOWN; i++) UNROLLED for (int j = 0; j < ACROSS; j++) \
  UNROLLED for (int n = 0; n < 4; n++) asm volatile("" : "+f"(sums[i][j][n]) :: "memory")
PIN();
for (int slab = AHEAD; slab < slabs + AHEAD; slab++) {
  AWAIT(AHEAD - 1);
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  barrier(CLK_LOCAL_MEM_FENCE);
  asm volatile("//@wgmma.fence.sync.aligned;" ::: "memory");
  UNROLLED for (int step = 0; step < STEPS; step++) {
    const ulong left = $left, right = $right;
    asm volatile("//@wgmma.mma_async.sync.aligned.$shape {$registers}, $descriptors, 1, 1, 1$transposes;"
      : $sums
      : "l"(left), "l"(right) : "memory");
    $fetches
  }
  asm volatile("//@wgmma.commit_group.sync.aligned;" ::: "memory");
  COMMIT();
  ADVANCE(stage), ADVANCE(spare);
  asm volatile("//@wgmma.wait_group.sync.aligned 1;" ::: "memory");
}
asm volatile("//@wgmma.wait_group.sync.aligned 0;" ::: "memory");
PIN();]]

--- A matrix descriptor has its address, the distance between panels, that between blocks of eight rows, all
--- in units of 16 bytes, and the kind of swizzle.
---@param slab luacl.Slab
---@param base string
---@return string
local function descriptor(slab, base)
  local panel = slab.rows * 8
  local format = "(ulong)(SHARED(%s) / 16 %% 0x4000 + %s / 16 + (%d << 16)) | 64UL << 32 | 1UL << 62"
  return format:format(base, slab:at("0", "step * (DEPTH / STEPS)"), slab.along and 1 or panel)
end

--- Each warp takes 16 rows of the tile, and all its columns.
---@param a luacl.Slab
---@param b luacl.Slab
---@param fetches string[]
---@return string
function wgmma.loop(a, b, fetches)
  local registers, sums = {}, {}
  for n = 0, b.lines / 2 - 1 do
    registers[#registers + 1] = ("%%%d"):format(n)
    sums[#sums + 1] = ('"+f"(sums[0][%d][%d])'):format(math.floor(n / 4), n % 4)
  end
  local is_half = a.dtype.name == "half"
  return template(LOOP, {
    shape = (is_half and "m64n%dk16.f32.f16.f16" or "m64n%dk8.f32.tf32.tf32"):format(b.lines),
    fetches = fetches,
    left = descriptor(a, "stage + " .. a:at("warp_top / 64 * 64", "0")),
    right = descriptor(b, ("stage + %d"):format(a.bytes)),
    registers = table.concat(registers, ", "),
    descriptors = ("%%%d, %%%d"):format(#sums, #sums + 1),
    transposes = is_half and (", %d, %d"):format(a.along and 0 or 1, b.along and 0 or 1) or "",
    sums = table.concat(sums, ", "),
  })
end

return wgmma
