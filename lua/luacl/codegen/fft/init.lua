--- The kernels of a Fourier transform on a GPU. Each does one pass, or under `cl.compile` two with a hook
--- between them. Pure.

local Body = require "luacl.codegen.fft.body"
local Group = require "luacl.codegen.fft.group"
local Kernel = require "luacl.codegen.kernel"
local Printer = require "luacl.codegen.ir.print"
local pairs = require "luacl.base.pairs"
local plan = require "luacl.codegen.fft.plan"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

---@class luacl.FftKernel: luacl.Kernel
---@field pass luacl.FftPass

local fft = {}

--- The parameters for the tables of a pass, in their order. Those that it lacks are null.
fft.TABLES = { "twiddles", "chirp", "spectrum" }

local KERNEL = [[
#define UNROLLED _Pragma("unroll")
kernel __attribute__((reqd_work_group_size($items, 1, 1))) void $name(
    global $out_type *restrict out, global const $in_type *restrict in, long in_first, long lines,
    global const $complex *restrict twiddles, global const $complex *restrict chirp,
    global const $complex *restrict spectrum$more) {
#pragma OPENCL FP_CONTRACT ON
  typedef $complex T;
  typedef u$index I;
  local $cell cells[$cells];
  T v[$held] = {0};
  const uint id = get_local_id(0);
  const I first_line = get_group_id(0) * $lines, last_line = lines - 1;
  uint slot, member;
  I line;
  in += in_first;
  $body
}
]]

---@param hook? luacl.Hook
---@return luacl.FftPort
local function port_of(hook)
  return function(at, value)
    if hook then
      return hook:call { place = { at }, value = value }
    end
    return value and ("out[%s] = %s"):format(at, value) or ("in[%s]"):format(at)
  end
end

--- The source of a kernel, and how its groups share the lines. The parameters of the hooks come last.
---@param name string
---@param passes luacl.FftPass[]
---@param hooks (luacl.Hook|false)[] one before each pass, and one after the last
---@param printer luacl.Printer
---@return string
---@return luacl.FftGroup
function fft.define(name, passes, hooks, printer)
  local first, last, more = passes[1], passes[#passes], {}
  local group = Group.new(first, last, printer.target)
  local body = Body.new(printer, group, passes)
  for number, pass in ipairs(passes) do
    body:load(pass, port_of(hooks[number] or nil), number > 1)
    body:pass(pass)
  end
  body:store(last, port_of(hooks[#passes + 1] or nil))
  for _, hook in ipairs(hooks) do
    more[#more + 1] = hook and hook.declarations[1] and ",\n" .. table.concat(hook.declarations, ", ") or nil
  end
  local source = template(KERNEL, {
    name = name,
    more = table.concat(more),
    complex = first.dtype.computed,
    in_type = plan.stored_as(first.dtype, first.from).stored,
    out_type = plan.stored_as(first.dtype, last.to).stored,
    index = first.index == "long" and "long" or last.index,
    items = group.items,
    lines = group.lines,
    cell = group.cell.computed,
    cells = math.max(body.cells, 1),
    held = group.stages.held,
    body = body.lines,
  })
  return Kernel.without_macros(render.indent(source)), group
end

--- A text that is the same for passes that need the same code.
---@param pass luacl.FftPass
---@return string
function fft.key(pass)
  local fields = {}
  for name, value in pairs(pass) do
    fields[#fields + 1] = ("%s %s"):format(
      name,
      type(value) == "number" and ("%.17g"):format(value) or tostring(value)
    )
  end
  table.sort(fields)
  return table.concat(fields, ", ")
end

--- The kernels `pass_1`, `pass_2` and so on.
---@param spec luacl.FftSpec
---@param target luacl.Target
---@return luacl.Description
function fft.generate(spec, target)
  local printer, sources, kernels = Printer.new(target), {}, {}
  for number, pass in ipairs(plan.passes(spec, target)) do
    local name = ("pass_%d"):format(number)
    local source, group = fft.define(name, { pass }, {}, printer)
    local function geometry(arguments)
      return math.ceil(arguments.lines / group.lines) * group.items
    end
    sources[number], kernels[name] = source, { group = group.items, geometry = geometry, pass = pass }
  end
  local source = printer:preamble() .. "\n\n" .. table.concat(sources, "\n")
  return Kernel.describe { name = "fft", source = source, kernels = kernels }
end

return fft
