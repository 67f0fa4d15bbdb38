--- Makes the kernel of a program of the IR, in two halves. docs/compiler.md describes the passes. Pure.
---
--- The first half depends only on the layout. The second also depends on a verdict, which says what a
--- launch's values prove, and never on the values themselves.

local Printer = require "luacl.codegen.ir.print"
local coalesce = require "luacl.codegen.ir.coalesce"
local find_ranges = require "luacl.codegen.ir.ranges"
local import = require "luacl.base.import"
local interpreted = require "luacl.base.interpreted"
local layout = require "luacl.codegen.ir.layout"
local limits = require "luacl.codegen.ir.limits"
local map = require "luacl.codegen.ir.mapping"
local narrow = require "luacl.codegen.ir.narrow"
local simplify = require "luacl.codegen.ir.simplify"
local structure = require "luacl.codegen.ir.structure"
local sweep = require "luacl.codegen.ir.sweep"
local version = require "luacl.codegen.ir.version"

---@class luacl.ir.Plan
---@field program luacl.ir.Program mapped and simplified
---@field survey luacl.ir.Survey
---@field ranges luacl.ir.Ranges
---@field group integer[] in OpenCL's order
---@field range luacl.RangeOf

local kernel = {}

---@param program luacl.ir.Program
---@param survey luacl.ir.Survey
---@param chosen luacl.ir.Layout
---@param target luacl.Target
---@return luacl.ir.Plan
function kernel.plan(program, survey, chosen, target)
  local mapped, group, range = map(program, survey, chosen, target)
  local simplified, least = sweep(simplify(structure(mapped))), {}
  for _, axis in ipairs(program.axes) do
    least[axis.count.key] = 1
  end
  local varying = survey.synchronises and import "luacl.codegen.ir.divergence"(simplified) or nil
  local ranges = find_ranges(simplified, least, varying)
  return { program = simplified, survey = survey, ranges = ranges, group = group, range = range }
end

--- The program that is printed, unless it is vectorised first.
---@param plan luacl.ir.Plan
---@param verdict luacl.ir.Verdict
---@param target luacl.Target
---@return luacl.ir.Program
function kernel.lower(plan, verdict, target)
  local program = narrow(plan.program, plan.ranges, verdict)
  if plan.survey.synchronises then
    program = import "luacl.codegen.ir.inert"(program, layout.size(plan.group))
  elseif plan.survey.has_loops then
    program = import "luacl.codegen.ir.sink"(program, target)
  end
  if plan.survey.has_loops then
    program = version(program)
    program = target.kind == "gpu" and import "luacl.codegen.ir.defer"(program) or program
  end
  if target.ptx and program.contracts then
    program = import "luacl.codegen.ir.roots"(program)
  end
  if plan.survey.uses_groups then
    program = import "luacl.codegen.ir.collectives"(program, plan.group, target)
  end
  return sweep(coalesce(program))
end

--- A generator.
---@param spec { variant: { plan: luacl.ir.Plan, verdict: luacl.ir.Verdict } }
---@param target luacl.Target
---@return luacl.Description
function kernel.generate(spec, target)
  local plan = spec.variant.plan
  local program = kernel.lower(plan, spec.variant.verdict, target)
  limits(program, layout.size(plan.group), target)
  if target.kind == "cpu" and not plan.survey.uses_groups then
    program = import("luacl.codegen.ir.vectorize").loops(program, target)
  end
  local source, parameters, sites = Printer.kernel(program, target, { group = plan.group })
  -- Kernels with one source share their row of a profile, so the name must be part of it.
  source = ("// %s\n%s"):format(program.name:gsub("[^A-Za-z0-9_.:-]+", " "), source)
  local kernels = { [Printer.ENTRY] = { parameters = parameters, sites = sites, range = plan.range } }
  return { source = source, kernels = kernels, name = program.name }
end

kernel.plan, kernel.generate = interpreted(kernel.plan), interpreted(kernel.generate)

return kernel
