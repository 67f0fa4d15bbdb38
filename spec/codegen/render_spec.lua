-- These need no device. That the source computes the right values is shown by the other specs.
local helpers = require "spec.support.helpers"
local loops = require "luacl.codegen.elementwise"
local named = require("luacl.graph.dtype").named
local ops = require "luacl.graph.primitives"
local render = require "luacl.codegen.render"
local tuning = require "luacl.codegen.target"

local contains = helpers.contains

local function tuned(kind)
  return tuning {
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

--- The program for an operation on a leaf, a constant and the leaf again.
local function program(name, type)
  local op, of = ops[name], named[type]
  local leaf, constant = { element = of, leaf = 1 }, { element = of, constant = 1 }
  local operands = { helpers.unpack({ 1, 2, 1 }, 1, op.arity) }
  local result = { element = op.gives_bool and named.bool or of, op = op, operands = operands }
  return { steps = { leaf, constant, result }, leaves = { leaf }, constants = { constant } }
end

local function rows(name, type, access, index)
  local loop = { index = index or "int", lanes = 4, axes = 2, accesses = { access, access } }
  return loops.rows(program(name, type), loop, tuned "gpu")
end

describe("rendering #anylua", function()
  it("has code for the operations that the specs model, and fills every hole in it", function()
    local modelled = require "spec.ops.elementwise_cases"
    for name, op in pairs(ops) do
      assert.is_truthy(modelled[name] or name == "where", name)
      for type, of in pairs(named) do
        if op.code[of.kind] then
          local source = rows(name, type, "unit")
          assert.is_nil(source:find "%$", source)
          assert.equal(type == "double", source:find "double" ~= nil, source)
        end
      end
    end
  end)

  it("forbids contraction, and takes constants as parameters", function()
    contains(rows("mul", "float", "unit"), "#pragma OPENCL FP_CONTRACT OFF", "float k1")
  end)

  it("loads a vector as its elements lie", function()
    local function load(access)
      return render.load(named.int, 2, { pointer = "p", at = "i", access = access, stride = "s" })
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
      assert.equal(lanes, render.lanes(program("lt", type), shape))
    end
  end)

  it("takes a turned operand through local memory", function()
    local loop = { index = "int", lanes = 1, axes = 2, accesses = { "unit", "strided" } }
    loop.tile, loop.turned = 16, { [2] = true }
    contains(loops.tiles(program("add", "float"), loop, tuned "gpu"), "local float tile2[16][17]", "barrier(")
  end)
end)
