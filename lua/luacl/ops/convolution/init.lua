--- Convolution and pooling, by their public names.

local functions = {}

local network = require "luacl.ops.convolution.network"
local pairs = require "luacl.base.pairs"
local pool = require "luacl.ops.convolution.pool"
local signal = require "luacl.ops.convolution.signal"

functions.convolve, functions.correlate = signal "convolve", signal "correlate"

for rank = 1, 3 do
  for name, define in pairs { conv = network, conv_transpose = network, max_pool = pool, avg_pool = pool } do
    functions[("%s%dd"):format(name, rank)] = define(name, rank)
  end
end

return functions
