--- The kernel of a matrix product. Its bodies share their parameters, and the way to a unit of work. Pure.

local Kernel = require "luacl.codegen.kernel"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

---@class luacl.MatmulSpec
---@field dtype luacl.DType
---@field body fun(spec: luacl.MatmulSpec, ports: luacl.MatmulPorts): string gives one unit's statements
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
---@field refetches? boolean whether the last slab is fetched twice, which spares a branch but takes registers
---@field lean? boolean whether a tile reads no term ahead, which spares registers

--- How a body reaches the elements of a factor or of the result, by their offsets in the unit's matrix.
---@class luacl.MatmulPort
---@field hook? luacl.Hook what stands in for the memory
---@field through? fun(pointer: string): luacl.MatmulPort without a hook, the same by another pointer
---@field get fun(at: string): string
---@field load fun(at: string, is_aligned?: boolean): string a vector
---@field put fun(at: string, value: string): string
---@field store fun(at: string, value: string, is_aligned?: boolean): string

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
    global $type *restrict out,
    global const $type *restrict a, long a_first, long a_lines, long a_line, long a_step, long a_out,
    long down, int height,
    global const $type *restrict b, long b_first, long b_lines, long b_line, long b_step, long b_out,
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
  const long top = (band - layer * down) * height, left = (unit - band * across) * width;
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
  const long out_first = (part * matrices + matrix) * a_lines * b_lines;
  a += a_first, b += b_first, out += out_first;

$body
}
]]

---@param name string
---@return luacl.MatmulPort
local function memory_port(name)
  local function get(at)
    return ("%s[%s]"):format(name, at)
  end
  local function vector_at(at)
    return ("*(global %sV *)(%s + %s)"):format((name == "a" or name == "b") and "const " or "", name, at)
  end
  return {
    through = memory_port,
    get = get,
    load = function(at, is_aligned)
      return is_aligned and vector_at(at) or ("LOAD(%s + %s)"):format(name, at)
    end,
    put = function(at, value)
      return ("%s = %s"):format(get(at), value)
    end,
    store = function(at, value)
      return ("%s = %s"):format(vector_at(at), value)
    end,
  }
end

---@param name string
---@param spec luacl.MatmulSpec
---@param hook luacl.Hook
---@param run? integer
---@return luacl.MatmulPort
local function hook_port(name, spec, hook, run)
  -- The kernel computes integers unsigned.
  local own, theirs = spec.dtype.kind == "int" and spec.dtype.bits, spec.dtype
  local function call(lanes, at, value, is_aligned)
    local text = hook:call {
      lanes = lanes,
      place = { ("%s_first + %s"):format(name, at) },
      run = lanes > 1 and (is_aligned and lanes or run) or nil,
      is_aligned = is_aligned or nil,
      value = own and value and ("as_%s(%s)"):format(render.type(theirs, lanes), value) or value,
    }
    return own and not value and ("as_%s(%s)"):format(render.type(own, lanes), text) or text
  end
  return {
    hook = hook,
    get = function(at)
      return call(1, at)
    end,
    load = function(at, is_aligned)
      return call(spec.lanes, at, nil, is_aligned)
    end,
    put = function(at, value)
      return call(1, at, value)
    end,
    store = function(at, value, is_aligned)
      return call(spec.lanes, at, value, is_aligned)
    end,
  }
end

--- The source of a kernel, which leaves no macro behind. The parameters of its hooks come last, in the order
--- `a`, `b`, `out`. A factor that has a hook may be null.
---@param name string
---@param spec luacl.MatmulSpec
---@param hooks luacl.MatmulHooks
---@return string
function matmul.define(name, spec, hooks)
  local lanes, is_scalar, ports, more = spec.lanes, spec.lanes == 1, {}, {}
  for _, port in ipairs { "a", "b", "out" } do
    local hook = hooks[port] and hooks[port].hook
    ports[port] = hook and hook_port(port, spec, hook, hooks[port].run) or memory_port(port)
    more[#more + 1] = hook and hook.declarations[1] and ",\n    " .. table.concat(hook.declarations, ", ")
      or nil
  end
  -- Signed overflow is undefined, and unsigned arithmetic gives the same bits.
  local dtype = spec.dtype.kind == "int" and spec.dtype.bits or spec.dtype
  local source = template(KERNEL, {
    name = name,
    more = table.concat(more),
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
    body = spec.body(spec, ports),
  })
  local lines, seen = { source }, {}
  for macro in source:gmatch "#define ([%w_]+)" do
    lines[#lines + 1], seen[macro] = not seen[macro] and "#undef " .. macro .. "\n" or nil, true
  end
  return table.concat(lines)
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
---@return luacl.Description
function matmul.generate(spec)
  local source = (render.enable_extension(spec.dtype) or "") .. "\n" .. matmul.define("matmul", spec, {})
  local function geometry(arguments)
    local items = arguments.down * arguments.across * arguments.parts * arguments.matrices * spec.team
    return items + -items % spec.group
  end
  local kernels = { matmul = { group = spec.group, geometry = geometry } }
  return Kernel.describe { name = "matmul", source = source, kernels = kernels }
end

return matmul
