--- What the generators of searches, histograms and `index_add` share. Pure.

local Kernel = require "luacl.codegen.kernel"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

---@class luacl.BinningSizes
---@field search_span integer values that a work-item searches for
---@field search_ways integer how many of them at once
---@field tally_bytes integer the local memory in which a group counts or adds
---@field chunk integer the fewest elements that are worth a group
---@field groups_per_unit integer

local binning = {}

--- Describes the kernel `run`.
---@param text { parameters: string, body: string } its templates
---@param holes table<string, any> for those, with the `group` and any `helpers` to define first
---@param dtypes luacl.DType[] those that it uses
---@param geometry luacl.Geometry
---@return luacl.Description
function binning.describe(text, holes, dtypes, geometry)
  local preamble = render.type_preamble(dtypes)
  local parameters = { template(text.parameters, holes) }
  return Kernel.describe {
    name = "binning",
    source = render.indent(preamble .. "\n" .. table.concat(holes.helpers or {}, "\n"))
      .. Kernel.define("run", holes.group, parameters, template(text.body, holes)),
    kernels = { run = { group = holes.group, geometry = geometry } },
  }
end

--- An expression for one element in memory, as the type `to`.
---@param from luacl.DType
---@param to luacl.DType
---@param pointer string
---@param offset string
---@return string
function binning.load(from, to, pointer, offset)
  local element = render.load(from, 1, { pointer = pointer, offset = offset, access = "unit" })
  return render.cast(from, to, 1, element)
end

--- How many items of `bytes` fit in a tally: a group's private copy of the result, in local memory.
---@param target luacl.Target
---@param bytes integer
---@return integer
function binning.tally_capacity(target, bytes)
  return math.floor(math.min(target.binning.tally_bytes, target.local_memory / 2) / bytes)
end

--- Declares the `tally`, and clears the items that are `$used`.
binning.OPEN_TALLY = [[
  local $A tally[$capacity];
  for (int at = item; at < $used; at += $group) tally[at] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);]]

--- How many groups share `count` elements, if each should have at least `least`.
---@param target luacl.Target
---@param count integer
---@param least integer
---@return integer
function binning.group_count(target, count, least)
  local most = target.compute_units * target.binning.groups_per_unit
  return math.min(math.ceil(count / math.max(target.binning.chunk, least)), most)
end

return binning
