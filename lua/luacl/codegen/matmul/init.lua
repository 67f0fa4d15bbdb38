--- The kernel of a matrix product. Its bodies share their parameters, and the way to a unit of work. Pure.

local Kernel = require "luacl.codegen.kernel"
local pairs = require "luacl.base.pairs"
local ports = require "luacl.codegen.matmul.ports"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

---@class luacl.MatmulSpec
---@field dtype luacl.DType that of the sums
---@field a_dtype luacl.DType that too, or `half`
---@field b_dtype luacl.DType
---@field out_dtype? luacl.DType `half`, if the kernel rounds its sums to that
---@field body fun(spec: luacl.MatmulSpec, ports: luacl.MatmulPorts, target: luacl.Target): string
---@field takes_hooks? boolean whether that goes through its ports
---@field accumulates? boolean whether it adds up in `out`, even if a hook takes the result
---@field group integer
---@field team integer the work-items that share a unit
---@field lanes integer
---@field aligned? boolean whether vectors are read from aligned places only
---@field height? integer the most rows in a block
---@field width? integer the most columns
---@field depth? integer the terms that are held in local memory at once
---@field rows? integer of the sums that a work-item holds
---@field columns? integer
---@field a_access? string how a tile is read, such as "along aligned"
---@field b_access? string
---@field a_fold? string the macros of a folded factor, which only a body that takes hooks can read
---@field b_fold? string
---@field refetches? boolean whether the last slab is fetched twice, which spares a branch but takes registers
---@field lean? boolean whether a tile reads no term ahead, which spares registers
---@field update? "assign"|"subtract" what is done to a part of a larger matrix, which is then the result
---@field format luacl.TensorFormat only a kernel for tensor cores has this and a tile
---@field tile luacl.TensorTile

---@alias luacl.MatmulPorts { a: luacl.MatmulPort, b: luacl.MatmulPort, out: luacl.MatmulPort }

--- A hook, and the length of the runs of its data that no vector leaves.
---@alias luacl.MatmulHooks table<"a"|"b"|"out", { hook: luacl.Hook, run?: integer }>

local matmul = {}

local KERNEL = [[
#define UNROLLED _Pragma("unroll")
#define LANES $lanes
#define TEAM $team
#define LOAD(from) $load
#define STORE(value, to) $store

kernel __attribute__((reqd_work_group_size($group, 1, 1))) void $name(
    global $out_type *restrict out,
    global const $a_type *restrict a, long a_first, long a_lines, long a_line, long a_step, long a_out,
    long down, int height,
    global const $b_type *restrict b, long b_first, long b_lines, long b_line, long b_step, long b_out,
    long across, int width,
    long depth, long chunk, long parts, long matrices, long8 batch, long8 a_leaps, long8 b_leaps$more) {
#pragma OPENCL FP_CONTRACT ON
  typedef $type T;
  typedef $vector V;
  const int member = get_local_id(0) % TEAM;
  const long units = across * down * parts * matrices, given = $unit;
  // Spare work-items repeat the last unit, so as to meet the barriers, and store nothing.
  const bool live = given < units;
  const long unit = live ? given : units - 1;
  const long band = across > 1 ? unit / across : unit, layer = units > across * down ? band / down : 0;
  const long matrix = parts > 1 ? layer / parts : layer, part = layer - matrix * parts;
  const long top = (band - layer * down) * height, left = (unit - band * across) * width;$skip
  const long begin = part * chunk, end = begin + chunk < depth ? begin + chunk : depth;
  long rest = matrix;
  while (rest >= batch.s0 && rest > 0) {
    const long outer = rest / batch.s0, index = rest - outer * batch.s0;
    a_first += index * a_leaps.s0;
    b_first += index * b_leaps.s0;
    rest = outer, batch = batch.s12345670, a_leaps = a_leaps.s12345670, b_leaps = b_leaps.s12345670;
  }
  a_first += rest * a_leaps.s0;
  b_first += rest * b_leaps.s0;
  const long out_first = $out_first;
  a += a_first, b += b_first, out += out_first;

$body
}
]]

--- An update does not want the row `i` of its result before the column `i * slope`. A unit that lies there
--- takes one slab and stores nothing, since PoCL miscompiles a return ahead of barriers.
local SKIP = "\n  if (left + width <= top * slope) a_lines = 4, depth = min(depth, %dL);"

--- The source of a kernel, which leaves no macro behind. The parameters of its hooks come last, in the order
--- `a`, `b`, `out`. A factor that has a hook may be null.
---@param name string
---@param spec luacl.MatmulSpec
---@param hooks luacl.MatmulHooks
---@param target luacl.Target
---@return string
function matmul.define(name, spec, hooks, target)
  local lanes, is_scalar, ways = spec.lanes, spec.lanes == 1, {}
  local more = { spec.update and ",\n    long out_offset, long out_leap, int slope" or nil }
  for _, port in ipairs { "a", "b", "out" } do
    local hook = hooks[port] and hooks[port].hook
    ways[port] = hook and ports.of_hook(port, hook, lanes, hooks[port].run)
      or ports.of_memory(port, spec[port .. "_dtype"] or spec.dtype, lanes, spec.aligned)
    more[#more + 1] = hook and hook.declarations[1] and ",\n    " .. table.concat(hook.declarations, ", ")
      or nil
  end
  local dtype = ports.unsigned(spec.dtype)
  return Kernel.without_macros(template(KERNEL, {
    name = name,
    more = table.concat(more),
    skip = spec.update and SKIP:format(spec.depth) or "",
    out_first = spec.update and "out_offset + (matrix * parts + part) * out_leap"
      or "(part * matrices + matrix) * a_lines * b_lines",
    a_type = ways.a.dtype.stored,
    b_type = ways.b.dtype.stored,
    out_type = ways.out.dtype.stored,
    type = dtype.computed,
    vector = render.type(dtype, lanes),
    lanes = lanes,
    team = spec.team,
    group = spec.group,
    load = (is_scalar or spec.aligned) and "(*(global const V *)(from))"
      or ("vload%d(0, from)"):format(lanes),
    store = is_scalar and "(*(to) = (value))" or ("vstore%d(value, 0, to)"):format(lanes),
    unit = spec.team == spec.group and "get_group_id(0)"
      or ("(long)get_group_id(0) * (%d / TEAM) + get_local_id(0) / TEAM"):format(spec.group),
    body = (spec.a_fold or "") .. (spec.b_fold or "") .. spec.body(spec, ways, target),
  }))
end

--- A text that is the same for specs that are alike.
---@param spec luacl.MatmulSpec
---@return string
function matmul.key(spec)
  local fields = {}
  for name, value in pairs(spec) do
    fields[#fields + 1] = name .. " " .. tostring(value)
  end
  table.sort(fields)
  return table.concat(fields, ", ")
end

--- What must be done to a program that has the kernel, once it is built.
---@param spec luacl.MatmulSpec
---@return (fun(binary: string): string)?
function matmul.rewrite(spec)
  return spec.tile and spec.tile.engine.rewrite
end

---@param list integer[]
---@return integer[]
local function as_long8(list)
  for i = #list + 1, 8 do
    list[i] = 0
  end
  return list
end

--- The kernel's arguments, but for its buffers.
---@param dims luacl.MatmulDimensions
---@param plan luacl.MatmulPlan
---@return luacl.Arguments
function matmul.arguments(dims, plan)
  local a, b = dims.a, dims.b
  -- stylua: ignore
  return {
    depth = dims.depth, chunk = plan.chunk, parts = math.ceil(dims.depth / plan.chunk),
    height = plan.height, down = math.ceil(a.lines / plan.height),
    width = plan.width, across = math.ceil(b.lines / plan.width),
    matrices = dims.matrices, batch = as_long8(dims.batch),
    a_first = a.offset, a_lines = a.lines, a_leaps = as_long8(a.batch_strides),
    a_line = a.line_stride, a_step = a.depth_stride, a_out = a.out_stride,
    b_first = b.offset, b_lines = b.lines, b_leaps = as_long8(b.batch_strides),
    b_line = b.line_stride, b_step = b.depth_stride, b_out = b.out_stride,
  }
end

--- The kernel `matmul`. A team takes a unit: one block of one matrix of the result, for a part of the depth.
---@param spec luacl.MatmulSpec
---@param target luacl.Target
---@return luacl.Description
function matmul.generate(spec, target)
  local source = render.type_preamble({ spec.a_dtype, spec.b_dtype }, { [spec.lanes] = true })
    .. "\n"
    .. matmul.define("matmul", spec, {}, target)
  local function geometry(arguments)
    local items = arguments.down * arguments.across * arguments.parts * arguments.matrices * spec.team
    return items + -items % spec.group
  end
  local kernels = { matmul = { group = spec.group, geometry = geometry } }
  local rewrite = matmul.rewrite(spec)
  return Kernel.describe { name = "matmul", source = source, kernels = kernels, rewrite = rewrite }
end

return matmul
