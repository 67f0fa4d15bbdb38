--- The description of generated kernels: their source, the names of their parameters, and their geometry.
--- Pure.
---
--- A generator is a function of a spec and a target that gives a description. `stream:kernels` calls it once
--- for each spec, and `stream:launch` binds the arguments by name. So a parameter list is written only in the
--- source.

local pairs = require "luacl.base.pairs"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

--- A spec's fields are scalars, lists of scalars, or objects that last, such as a dtype or an expression.
---@alias luacl.Generator fun(spec: any, target: luacl.Target): luacl.Description

--- The values of a launch, by the parameters' names. It may have more, for the geometry to read, and
--- `work_items` once that is settled.
---@alias luacl.Arguments table<string, any>

--- Gives the count of work-items, and sets the arguments that only share the work out among them.
---@alias luacl.Geometry fun(arguments: luacl.Arguments): integer

---@class luacl.Description
---@field source string
---@field kernels table<string, luacl.Kernel> by their names in the source
---@field rewrite? fun(binary: string): string gives the program to load, from the one that was built
---@field name? string what profiles call the work
---@field expression? luacl.Expression what it is done to, for profiles

---@class luacl.Kernel
---@field group integer work-items in a group
---@field geometry luacl.Geometry
---@field label? string what profiles call it, if its description does not tell
---@field parameters? string[] their names, which `Kernel.describe` reads from the source
---@field handle? any the core's Kernel, once it is built
---@field bind? fun(arguments: luacl.Arguments): ... gives the arguments in order, once it is built
---@field range? luacl.RangeOf in place of `group` and `geometry`, for `stream:run`
---@field sites? luacl.ir.Site[] its checks, by number
---@field reporter? any the core's copy of those, or false if there are none, once it has run

--- Gives three global sizes and then three local ones, in OpenCL's order. Those of unused dimensions are nil,
--- as are all the local ones if the driver is to choose them.
---@alias luacl.RangeOf fun(arguments: luacl.Arguments): ...

local Kernel = {}

---@param source string
---@param name string
---@return string[]
function Kernel.parameter_names(source, name)
  local names = {}
  -- The last match, since a user's preamble may have anything in it.
  for declaration in (source:match("^.*void " .. name .. "(%b())"):sub(2, -2) .. ","):gmatch "(.-)," do
    names[#names + 1] = declaration:match "([%w_]+)%s*$"
  end
  return names
end

--- Completes a description with its kernels' parameters, and with a `range` for those that have checks.
---@param description luacl.Description
---@return luacl.Description
function Kernel.describe(description)
  for name, kernel in pairs(description.kernels) do
    kernel.parameters = Kernel.parameter_names(description.source, name)
    if kernel.sites and not kernel.range then
      function kernel.range(arguments)
        return kernel.geometry(arguments), nil, nil, kernel.group
      end
    end
  end
  return description
end

--- A table of arguments for one launch after another. It need not grow anew each time, and keeps no buffer
--- alive.
---@return luacl.Arguments
function Kernel.reusable_arguments()
  return setmetatable({}, { __mode = "v" })
end

--- The names `prefix1`, `prefix2` and so on, each made when it is first asked for, so that a launch need not
--- put them together.
---@param prefix string
---@param nested? boolean whether each item is itself such a list: `prefix1_1`, `prefix1_2` and so on
---@return any[]
function Kernel.numbered(prefix, nested)
  return setmetatable({}, {
    __index = function(names, number)
      names[number] = nested and Kernel.numbered(prefix .. number .. "_") or prefix .. number
      return names[number]
    end,
  })
end

--- The source with an `#undef` for each of its macros, so that another kernel can follow it.
---@param source string
---@return string
function Kernel.without_macros(source)
  local lines, seen = { source }, {}
  for macro in source:gmatch "#define ([%w_]+)" do
    lines[#lines + 1], seen[macro] = not seen[macro] and "#undef " .. macro .. "\n" or nil, true
  end
  return table.concat(lines)
end

local DEFINITION = [[
kernel __attribute__((reqd_work_group_size($group, 1, 1)))
void $name($parameters) {
$body
}]]

--- The source of one kernel.
---@param name string
---@param group integer
---@param parameters string[] their declarations
---@param body string
---@return string
function Kernel.define(name, group, parameters, body)
  local holes = { group = group, name = name, parameters = table.concat(parameters, ", "), body = body }
  return render.indent(template(DEFINITION, holes))
end

return Kernel
