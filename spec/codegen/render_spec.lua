-- These need no device. That the source computes the right values is shown by the other specs.
local elementwise = require "luacl.codegen.elementwise"
local helpers = require "spec.support.helpers"
local linearize = require "luacl.graph.linearize"
local named = require("luacl.graph.dtype").named
local Lowering = require "luacl.codegen.lowering"
local Target = require "luacl.codegen.target"
local primitives = require "luacl.graph.primitives"
local render = require "luacl.codegen.render"

local contains = helpers.contains

local function target(kind)
  return Target {
    single_fp_config = {},
    type = kind,
    has = function()
      return false
    end,
    local_mem_size = 65536,
    native_vector_width_float = 8,
    max_compute_units = 4,
    max_work_group_size = 1024,
    max_work_item_sizes = { 1024 },
  }
end

--- The expression for an operation on a leaf, a constant and the leaf again.
local function expression(name, type)
  local op, dtype = primitives[name], named[type]
  local leaf, constant = { dtype = dtype, leaf = 1 }, { dtype = dtype, constant = 1 }
  local operands = { helpers.unpack({ 1, 2, 1 }, 1, op.arity) }
  local result = { dtype = require("luacl.graph.dtype").result(op, dtype), op = op, operands = operands }
  local steps = { leaf, constant, result }
  return { steps = steps, leaves = { leaf }, constants = { constant }, dtype = result.dtype, lane_bytes = 4 }
end

local function rows(name, type, access, index)
  local spec =
    { expression = expression(name, type), index = index or "int", axes = 2, accesses = { access, access } }
  return elementwise.rows(spec, target "gpu").source
end

describe("rendering #anylua", function()
  it("has code for the operations that the specs model, and fills every hole in it", function()
    local modelled = require "spec.ops.elementwise_cases"
    for name, op in pairs(primitives) do
      assert.is_truthy(modelled[name] or name == "where" or name == "complex", name)
      for type, dtype in pairs(named) do
        if op.code[dtype.kind] then
          local source = rows(name, type, "unit")
          assert.is_nil(source:find "%$", source)
          assert.equal(dtype.extension ~= nil, source:find "double" ~= nil, source)
        end
      end
    end
  end)

  it("forbids contraction, and takes constants as parameters", function()
    contains(rows("mul", "float", "unit"), "#pragma OPENCL FP_CONTRACT OFF", "float k1")
  end)

  it("loads a vector as its elements lie", function()
    local function load(access)
      return render.load(named.int, 2, { pointer = "p", offset = "i", access = access, stride = "s" })
    end
    assert.equal("*(global const int2 *)(p + (i))", load "aligned")
    assert.equal("vload2(0, p + (i))", load "unit")
    assert.equal("(int2)(p[i])", load "same")
    assert.equal("(int2)(p[i], p[i + 1 * s])", load "strided")
  end)

  it("needs no extension for half", function()
    local source = rows("add", "half", "aligned")
    contains(source, "vload_half4", "vstore_half4")
    assert.is_nil(source:find "EXTENSION")
  end)

  it("uses one width for all offsets", function()
    assert.is_nil(rows("add", "float", "strided", "int"):find "%f[%w]long ")
    assert.is_nil(rows("add", "float", "strided", "long"):find "%f[%w]int ")
  end)

  it("fits the lanes to the widest element in memory", function()
    local shape = { vector_bytes = 16, max_lanes = 8 }
    for type, lanes in pairs { uchar = 8, half = 8, float = 4, long = 2 } do
      local leaf = { dtype = named[type], shape = { size = 1 }, strides = { 1 }, storage = {} }
      local root = { op = primitives.lt, dtype = named.bool, shape = leaf.shape, a = leaf, b = leaf }
      local compared = linearize.start(root, {}).expression
      linearize.finish(false)
      assert.equal(lanes, Lowering.lanes(compared, shape))
    end
  end)

  it("takes a turned operand through local memory", function()
    local spec = {
      expression = expression("add", "float"),
      index = "int",
      axes = 2,
      tile = 16,
      turned = { false, true },
    }
    contains(
      elementwise.tiles(spec, target "gpu").source,
      "local float tile_[272]",
      "barrier(CLK_LOCAL_MEM_FENCE)"
    )
  end)

  it("names a kernel's parameters, and shares out its work", function()
    local spec = { expression = expression("mul", "float"), output = "aligned" }
    local kernel, arguments = elementwise.packed(spec, target "cpu").kernels.rows, { n = 8193 }
    assert.same({ "in1", "k1", "out", "units", "n" }, kernel.parameters)
    assert.equal(2, kernel.geometry(arguments))
    assert.equal(2, arguments.units)
  end)
end)
