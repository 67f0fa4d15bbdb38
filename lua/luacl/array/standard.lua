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

return standard
