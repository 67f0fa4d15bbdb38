--- Generates the kernel of a program of the IR. Pure.

local Printer = require "luacl.codegen.ir.print"
local map = require "luacl.codegen.ir.mapping"

---@type luacl.Generator
return function(spec, target)
  local variant = spec.variant
  local program, group, range = map(variant.program, variant.survey, variant.layout, target)
  local source, parameters, sites = Printer.kernel(program, target, { group = group })
  local kernel = { parameters = parameters, sites = sites, range = range }
  return { source = source, kernels = { [Printer.ENTRY] = kernel }, name = program.name }
end
