--- What a reduction or a scan puts into its loop: how to get the values, and how to combine two. Pure.

local DType = require "luacl.graph.dtype"
local Lowering = require "luacl.codegen.lowering"
local import = require "luacl.base.import"
local ir = require "luacl.codegen.ir"
local render = require "luacl.codegen.render"

---@class luacl.ReduceBody
---@field dtype luacl.DType
---@field combine fun(a: string, b: string, lanes: integer): string
---@field values fun(lanes: integer, place: fun(leaf: integer): luacl.Place): string, string
---@field parameters string[] those that `values` uses
---@field captures? string[] those that `combine` uses, which must be the kernel's last
---@field sites? luacl.ir.Site[] the checks that `combine` has, once it is printed
---@field preamble fun(): string what must come before all that those have given

--- The body for an expression. `luacl.codegen.snippet` makes those for users' OpenCL C.
---@param spec luacl.ReduceSpec|luacl.ScanSpec
---@param target luacl.Target
---@return luacl.ReduceBody
return function(spec, target)
  local reducer, dtype = spec.reducer, spec.expression.dtype
  local lowering = Lowering.new(spec.expression, target)
  local printer = lowering.printer
  local body = { dtype = dtype, parameters = lowering:parameters() }

  ---@param text? string
  local function offset(text)
    return text and printer:external(DType.named[spec.index], text)
  end

  function body.values(lanes, locate)
    local block = {}
    local result = lowering:compute(block, lanes, function(leaf)
      local place = locate(leaf)
      return { index = offset(place.offset), stride = offset(place.stride), access = place.access }
    end)[1]
    if (result.lanes or 1) < lanes then
      result = ir.let(block, dtype, ir.CAST, result)
      result.lanes = lanes
    end
    local statements, values = printer:block(block, { result })
    return statements, values[1]
  end

  local combiner = reducer.op.program and import "luacl.codegen.combiner"
  body.captures = combiner and combiner.parameters(reducer.op)
  body.sites = reducer.op.checks and printer.sites or nil

  function body.combine(a, b, lanes)
    return combiner and combiner.apply(lowering, reducer.op, lanes, a, b)
      or render.apply(reducer.op, dtype, lanes, a, b)
  end

  function body.preamble()
    return printer:preamble() .. "\n" .. (reducer.preamble or "")
  end

  return body
end
