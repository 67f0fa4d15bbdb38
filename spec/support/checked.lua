-- Handwritten kernels that report failed checks as generated ones do. It needs no part of busted.
local Kernel = require "luacl.codegen.kernel"
local Stream = require "luacl.engine.stream"
local cl = require "luacl"
local eval = require "luacl.engine.eval"
local fault = require "luacl.codegen.ir.fault"
local handle = require "luacl.engine.handle"
local template = require "luacl.base.template"

local checked = {}

-- Each item that is in the range adds 1 to an element, unless it is `first` or a multiple of `step` after it.
local SOURCE = [[
$preamble
kernel void increment(global int *y, const global int *x, long count, long first, long step, long base,
                      uint site, $parameters) {
  long row = get_global_id(2) * get_global_size(1) + get_global_id(1);
  long item = row * get_global_size(0) + get_global_id(0);
  if (item >= count) return;
  if (item >= first && (item - first) % step == 0) {
    luacl_fail($arguments, site, -item * 4294967297L, count, base + item);
    return;
  }
  y[item] = x[item] + 1;
}]]

local function range(arguments)
  return arguments.size_x, arguments.size_y, arguments.size_z, arguments.group
end

local function generate()
  local sites = {
    { where = "sim.lua:12", message = "index $1 is out of range for 'x' (1 to $2)" },
    { where = "lib.lua:3", message = "$$1 is not $2$$", trace = { "  in f", "  in g" } },
  }
  local source = template(SOURCE, {
    preamble = fault.PREAMBLE,
    parameters = table.concat(fault.PARAMETERS, ", "),
    arguments = table.concat(fault.ARGUMENTS, ", "),
  })
  return Kernel.describe { source = source, kernels = { increment = { range = range, sites = sites } } }
end

--- The storage of an Array.
function checked.storage(array)
  return eval.view(handle.view("", array))
end

--- Sets `y` to `x + 1`. The item `how.first`, from 0, fails. `how` also has the options of `stream:run`.
function checked.run(y, x, how)
  how = how or {}
  local stream, sizes = Stream.default "", how.sizes or { y.size }
  local arguments = {
    y = checked.storage(y).buffer,
    x = checked.storage(x).buffer,
    count = y.size,
    first = how.first or y.size,
    step = how.step or y.size,
    base = how.base or 0,
    site = how.site or 1,
    size_x = sizes[1],
    size_y = sizes[2],
    size_z = sizes[3],
    group = how.group,
  }
  return stream:run(stream:kernels(generate, {}).increment, arguments, how)
end

--- `x + 1` as a new Array, which is lost if the item `first` fails.
function checked.result(x, first, how)
  how = how or {}
  local y = cl.empty(x.size, "int")
  how.first, how.results = first, { checked.storage(y) }
  checked.run(y, x, how)
  return y
end

return checked
