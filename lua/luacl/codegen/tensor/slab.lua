--- A slab is a box of a factor in local memory, as tensor cores read it. Pure.
---
--- Its rows are whichever of the factor's lines and terms run along global memory. They are cut into panels
--- that are 128 bytes wide, and the eight vectors in a panel's row are swizzled, which spreads a column over
--- the banks. All slabs lie in one local array, `pool`, and are known by their offsets in bytes.

local dimensions = require "luacl.codegen.matmul.dimensions"

local ceil, floor = math.ceil, math.floor

--- How a factor lies in global memory. "aligned" rows are whole, aligned vectors of 16 bytes, and "ragged"
--- ones may end within a vector.
---@alias luacl.SlabAccess "aligned"|"ragged"|"strided"

---@class luacl.Slab
---@field dtype luacl.DType
---@field lines integer
---@field along boolean whether its rows are lines, and not terms
---@field access luacl.SlabAccess
---@field rows integer
---@field columns integer
---@field bytes integer
local Slab = {}
Slab.__index = Slab

local PANEL_BYTES, VECTOR_BYTES = 128, 16

--- What a kernel with slabs starts with. `$swizzle` gives the vector that comes first in a row.
Slab.PRELUDE = [[
local uint4 pool[$pool / 16] __attribute__((aligned(1024)));
#define LOCAL(type, at) (*(local type *)((local uchar *)pool + (at)))
#define SHARED(at) ((uint)(size_t)pool + (at))
#define AT(rows, row, byte) ((byte) / 128 * (rows) * 128 + (row) * 128 + ((byte) % 128 ^ ($swizzle) * 16))
// The sum of two places that have no bit of a row or a column in common.
#define SHIFTED_BY(at, by) (((at) ^ ((by) & 0x70)) + ((by) & ~0x70))
#define PACK(into, low, high) asm volatile("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(into) : "f"(low), "f"(high))
#define COMMIT() asm volatile("cp.async.commit_group;" ::: "memory")
#define AWAIT(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")]]

--- The elements in a vector.
---@param dtype luacl.DType
---@return integer
function Slab.lanes(dtype)
  return floor(VECTOR_BYTES / dtype.size)
end

--- The elements in a row of a panel.
---@param dtype luacl.DType
---@return integer
function Slab.panel(dtype)
  return floor(PANEL_BYTES / dtype.size)
end

--- The bytes of local memory that a slab takes.
---@param dtype luacl.DType
---@param lines integer
---@param terms integer
---@param along boolean
---@return integer
function Slab.size(dtype, lines, terms, along)
  return (along and lines or terms) * ceil((along and terms or lines) / Slab.panel(dtype)) * PANEL_BYTES
end

--- How a factor lies in global memory, as in "along aligned".
---@param factor luacl.Factor
---@param depth integer
---@param dtype luacl.DType
---@return string
function Slab.layout(factor, depth, dtype)
  local along, lanes = dimensions.runs_along(factor), Slab.lanes(dtype)
  local access = not dimensions.starts_aligned(factor, along, lanes) and "strided"
    or (along and depth or factor.lines) % lanes == 0 and "aligned"
    or "ragged"
  return (along and "along " or "across ") .. access
end

--- Up to half a panel of columns must be a power of two. More are rounded up to whole panels.
---@param dtype luacl.DType
---@param lines integer
---@param terms integer
---@param layout string
---@return luacl.Slab
function Slab.new(dtype, lines, terms, layout)
  local direction, access = layout:match "(%a+) (%a+)"
  local along, panel = direction == "along", Slab.panel(dtype)
  local columns = along and terms or lines
  return setmetatable({
    dtype = dtype,
    lines = lines,
    along = along,
    access = access,
    rows = along and lines or terms,
    columns = columns <= panel / 2 and columns or ceil(columns / panel) * panel,
    bytes = Slab.size(dtype, lines, terms, along),
  }, Slab)
end

--- The offset of an element.
---@param line string
---@param term string
---@return string
function Slab:at(line, term)
  local row, column = self.along and line or term, self.along and term or line
  return ("AT(%d, (uint)(%s), (uint)(%s) * %d)"):format(self.rows, row, column, self.dtype.size)
end

return Slab
