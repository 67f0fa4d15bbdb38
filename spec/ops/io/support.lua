-- What the specs of files share.
local shell = require "spec.support.shell"

local support = {}

--- Each sample's name, and the type, shape and values that NumPy or Pillow read from it.
support.EXPECTED = require "spec.ops.io.samples.expected"

function support.sample(name)
  return "spec/ops/io/samples/" .. name
end

function support.bytes(name)
  return shell.read(support.sample(name))
end

--- An Array's elements as a flat list.
function support.flat(array)
  return array:host():totable()
end

--- The greatest difference between two lists of numbers.
function support.distance(a, b)
  assert(#a == #b, "the lengths differ")
  local greatest = 0
  for i = 1, #a do
    greatest = math.max(greatest, math.abs(a[i] - b[i]))
  end
  return greatest
end

return support
