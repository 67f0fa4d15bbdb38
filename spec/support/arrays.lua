-- What the specs of Arrays share.
local assert = require "luassert"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local model = require "spec.support.array_model"
local scalar = require "spec.support.scalar_model"

local support = {}

--- Whether to try every type and shape. Each needs its own kernels, which some drivers build slowly.
support.WIDE = (os.getenv "LUACL_TEST_WIDE" or "") ~= ""

--- Whether the default device is Oclgrind, which can afford only small Arrays.
support.SIMULATED = cl.queue().device.name:find "Oclgrind" ~= nil

--- The first value, or the second in a wide run.
function support.choose(usual, wide)
  return support.WIDE and wide or usual
end

support.ALL_TYPES = { "bool", "half", "float", "double", helpers.unpack(scalar.INTEGERS) }

function support.has_type(name)
  return name ~= "double" or cl.queue().device:has "cl_khr_fp64"
end

--- Runs each spec of the calling `describe` on a queue of its own, which looks like that of a device without
--- double precision. Gives a function that returns the programs built there, by source.
function support.without_double()
  local busted, usual, stream = require "busted", nil, nil
  busted.before_each(function()
    usual = cl.queue()
    stream = require("luacl.engine.stream").of("spec", cl.use(usual.context:queue()))
    stream.has_double = false
  end)
  busted.after_each(function()
    cl.use(usual)
  end)
  return function()
    return stream.cache.programs
  end
end

--- Marks the running spec as pending if the default device lacks the type.
function support.need_type(name, pending)
  if not support.has_type(name) then
    pending "needs a device with double precision"
  end
end

--- How many kernels have been generated so far.
function support.builds()
  return require("luacl.engine.cache").builds
end

--- A Model's elements as a flat list of Lua values.
function support.values(expected)
  return helpers.list(#expected.cells, function(i)
    return scalar.plain(expected.cells[i].value, expected.type)
  end)
end

--- An Array that holds what a Model does. This builds no kernel.
function support.array(expected)
  if #expected.cells == 0 then
    return cl.empty(expected.shape, expected.type)
  end
  return cl.array(support.values(expected), expected.type):reshape(expected.shape)
end

--- An Array of small whole numbers that repeat only rarely, and its Model.
function support.sample(shape, name)
  local expected = model.new(name or "float", shape, function(i)
    return name == "bool" and i * i % 7 < 2 or i * 37 % 101
  end)
  return support.array(expected), expected
end

--- An Array of the numbers from 1, made with no kernel.
function support.counting(shape, name)
  return support.array(model.new(name or "float", type(shape) == "table" and shape or { shape }, tonumber))
end

local function show(value)
  value = type(value) == "table" and value.near or value
  return type(value) == "number" and ("%.17g"):format(value) or tostring(value)
end

--- Raises unless a value is the one in a Model's i-th cell.
function support.check_value(actual, expected, i, label)
  local wanted = expected.cells[i].value
  if not scalar.agrees(actual, wanted, expected.type) then
    local text = "%s: %s element %d is %s, not %s"
    error(text:format(label or "Array", expected.type, i, show(actual), show(wanted)), 2)
  end
end

--- Raises unless an Array has a Model's type, shape and elements. Gives those as a flat list.
function support.check(array, expected, label)
  assert.same({ expected.type, expected.shape }, { array.type, array.shape }, label)
  local actual = array:host():totable()
  assert.equal(#expected.cells, #actual, label)
  for i, value in ipairs(actual) do
    support.check_value(value, expected, i, label)
  end
  return actual
end

--- Asserts an Array's contents, and its type if one is given.
function support.holds(array, list, name)
  assert.same(list, array:totable())
  assert.equal(name or array.type, array.type)
end

--- The sum of a list's values, or of what `term` makes of each.
function support.total(values, term)
  local sum = 0
  for _, value in ipairs(values) do
    sum = sum + (term and term(value) or value)
  end
  return sum
end

return support
