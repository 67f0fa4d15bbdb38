--- The step of a weighted choice without replacement. It uses only integers, so that every device makes the
--- same choice. Pure.

local DType = require "luacl.graph.dtype"
local suffix = require("luacl.codegen.render").suffix
local template = require "luacl.base.template"

local LONG, ULONG = DType.named.long, DType.named.ulong

local weights = {}

--- The binary logarithm of a positive number, times 2^digits. Each squaring gives the next digit.
local FIXED_LOG = [[
static ulong$n fixed_log$n(ulong$n value, int digits) {
  ulong$n result = 63ul - clz(value), rest = value << clz(value);
  for (int i = 0; i < digits; i++) {
    rest = (rest >> 32) * (rest >> 32) + ((rest >> 32) * (rest & 0xFFFFFFFFul) >> 31);
    result = result * 2ul + (rest >> 63);
    rest <<= 1ul - (rest >> 63);
  }
  return result;
}]]

--- The time is exponential with the weight as its rate. Short ones decide, so they get many digits.
local ARRIVAL = [[
static long$n arrival$n(ulong$n bits, long$n significand, long$n exponent) {
  const ulong$n time = (64ul << 52) - fixed_log$n(bits | 1ul, 52);
  const long$n rate = as_long$n(fixed_log$n(as_ulong$n(significand), 28)) + (exponent << 28);
  return significand == 0l ? (long$n)LONG_MAX : as_long$n(fixed_log$n(time, 28)) - rate;
}]]

--- From random bits and a weight, the logarithm of a time of arrival. Items arrive in the order in which
--- draws without replacement would pick them (Efraimidis and Spirakis), and those of weight 0 never.
---@type luacl.Primitive
weights.arrival = {
  name = "arrival",
  arity = 3,
  takes = { ULONG, LONG, LONG },
  gives = LONG,
  render = function(lanes, names)
    return ("arrival%s(%s)"):format(suffix(lanes), table.concat(names, ", "))
  end,
  preamble = function(lanes)
    return { template(FIXED_LOG, { n = suffix(lanes) }), template(ARRIVAL, { n = suffix(lanes) }) }
  end,
}

return weights
