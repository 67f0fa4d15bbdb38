--- The names that the Python Array API standard and NumPy add to luacl's own.

local View = require "luacl.engine.view"

local standard = {}

--- The standard's spellings of functions that luacl has under other names.
---@type table<string, string>
standard.ALIASES = {
  subtract = "sub",
  multiply = "mul",
  divide = "div",
  floor_divide = "idiv",
  negative = "neg",
  less = "lt",
  less_equal = "le",
  greater = "gt",
  greater_equal = "ge",
  equal = "eq",
  not_equal = "ne",
  bitwise_and = "band",
  bitwise_or = "bor",
  bitwise_xor = "bxor",
  bitwise_invert = "bnot",
  bitwise_left_shift = "shl",
}

--- The standard's data types are the names that `a.type` gives.
---@type table<string, any>
standard.CONSTANTS = {
  e = math.exp(1),
  pi = math.pi,
  inf = math.huge,
  nan = math.abs(0 / 0),
  newaxis = View.NEWAXIS,
  bool = "bool",
  int8 = "char",
  int16 = "short",
  int32 = "int",
  int64 = "long",
  uint8 = "uchar",
  uint16 = "ushort",
  uint32 = "uint",
  uint64 = "ulong",
  float16 = "half",
  float32 = "float",
  float64 = "double",
  complex64 = "cfloat",
  complex128 = "cdouble",
}

--- The functions that are loaded on first use, as in `luacl.array`.
---@type table<string, { methods?: string, functions?: string }>
standard.LAZY = {
  ["luacl.ops.covariance"] = { methods = "cov corrcoef" },
  ["luacl.ops.cumulative"] = { methods = "cumulative_sum cumulative_prod diff" },
  ["luacl.ops.einsum"] = { methods = "tensordot vecdot", functions = "einsum" },
  ["luacl.ops.formulas"] = {
    methods = [[allclose clip frexp isclose logical_and logical_not logical_or logical_xor modf positive power
      reciprocal square]],
  },
  ["luacl.ops.like"] = { methods = "empty_like full_like ones_like zeros_like", functions = "asarray" },
  ["luacl.ops.nan_reduce"] = {
    methods = "nanargmax nanargmin nanmax nanmean nanmin nanprod nanstd nansum nanvar",
  },
  ["luacl.ops.pad"] = { methods = "pad" },
  ["luacl.ops.rearrange"] = {
    methods = "meshgrid repeat_interleave roll tile tril triu",
    functions = "stack",
  },
  ["luacl.ops.softmax"] = { methods = "softmax log_softmax logsumexp" },
  ["luacl.ops.types"] = { methods = "can_cast finfo iinfo isdtype result_type" },
  ["luacl.ops.views"] = {
    methods = [[broadcast_arrays broadcast_to expand_dims flip matrix_transpose moveaxis permute_dims squeeze
      unstack]],
  },
}

return standard
