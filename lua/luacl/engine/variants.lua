--- The kernels of one program of the IR on one stream.
---
--- A launch's `arguments` have a Lua number for each parameter's key, with 0 or 1 for a bool, and a buffer for
--- each global memory's. Its `group` is in the range's order. A refusal is raised as `{ site?, reason }`.

local generate = require "luacl.codegen.ir.kernel"
local layout = require "luacl.codegen.ir.layout"
local survey = require "luacl.codegen.ir.survey"

local Variants = {}
Variants.__index = Variants

function Variants.new(stream, program)
  return setmetatable(
    { stream = stream, program = program, survey = survey(program), by_layout = {} },
    Variants
  )
end

local function find(self, arguments, group, pad)
  local counts = {}
  for number, axis in ipairs(self.program.axes) do
    counts[number] = arguments[axis.count.key]
  end
  local chosen = layout.choose(self.survey, counts, group, pad, self.stream.target)
  self.by_layout[chosen.key] = self.by_layout[chosen.key]
    or { variant = { program = self.program, survey = self.survey, layout = chosen } }
  return self.by_layout[chosen.key]
end

function Variants:kernel(arguments, group, pad)
  return select(2, next(self.stream:kernels(generate, find(self, arguments, group, pad))))
end

function Variants:source(arguments, group, pad)
  return generate(find(self, arguments, group, pad), self.stream.target).source
end

return Variants
