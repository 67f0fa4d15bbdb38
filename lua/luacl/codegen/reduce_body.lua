--- What a reduction or a scan puts into its loop: how to get the values, and how to combine two. Pure.

local render = require "luacl.codegen.render"

---@class luacl.ReduceBody
---@field dtype luacl.DType
---@field combine fun(a: string, b: string, lanes: integer): string
---@field values fun(lanes: integer, place: fun(leaf: integer): luacl.Place): string, string
---@field parameters string[] those that `values` uses
---@field preamble string

--- The body for an expression. `luacl.codegen.snippet` makes those for users' OpenCL C.
---@param expression luacl.Expression
---@param reducer luacl.Reducer
---@param widest integer the most lanes that it is asked for
---@return luacl.ReduceBody
return function(expression, reducer, widest)
  return {
    dtype = expression.dtype,
    parameters = render.parameters(expression),
    preamble = render.preamble(expression, widest) .. "\n" .. (reducer.preamble or ""),
    combine = function(a, b, lanes)
      return render.apply(reducer.op, expression.dtype, lanes, a, b)
    end,
    values = function(lanes, place)
      return render.values(expression, lanes, place)
    end,
  }
end
