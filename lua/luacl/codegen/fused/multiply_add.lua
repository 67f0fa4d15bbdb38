--- `a * b + c`, which a device may round once. Pure.
---
--- Fused kernels contract only where the graph says so. A driver's own choice could differ between two
--- kernels that compute the same value, which would then not compare equal.

local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

local FUNCTION = [[
static __attribute__((always_inline)) $T multiply_add_$T($T a, $T b, $T c) {
#pragma OPENCL FP_CONTRACT ON
  return a * b + c;
}]]

--- The operation, by the name of its type.
---@type table<string, luacl.Primitive>
local multiply_add = {}

for _, type in ipairs { "float", "double" } do
  multiply_add[type] = {
    name = "fma",
    arity = 3,
    preamble = function(lanes)
      return { template(FUNCTION, { T = type .. render.suffix(lanes) }) }
    end,
    render = function(lanes, names)
      return ("multiply_add_%s%s(%s)"):format(type, render.suffix(lanes), table.concat(names, ", "))
    end,
  }
end

return multiply_add
